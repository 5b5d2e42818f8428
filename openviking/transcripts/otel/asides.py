"""Tells a conversation from the calls that its program makes on the side.

A guardrail, a router and a summariser have prompts of their own, and the conversation does not go
on from their replies.
"""

import re
from collections import defaultdict
from collections.abc import Sequence
from itertools import pairwise

from openviking.transcripts.otel.calls import TracedCall
from openviking.transcripts.otel.pieces import Piece
from openviking.transcripts.otel.voices import is_same_voice

_LABEL = re.compile(r"[\w-]{1,30}|(?:```\w*\s*)?[{\[].*", re.ASCII | re.DOTALL)
# LangChain's, which is known even if the call that wrote it is in another file.
_SUMMARY = "Here is a summary of the conversation to date:"
# A shorter text may be part of another by chance.
_QUOTE_CHARS = 12
# A call is compared with this many of the calls around it.
_NEAR = 8


class OuterCalls:
    """The model calls of one session that are made inside no tool, in order."""

    def __init__(self, calls: Sequence[TracedCall]) -> None:
        self._calls = calls
        self._places = {call: place for place, call in enumerate(calls)}
        # By each two pieces that follow each other in a request, the last call that sent them.
        self._sent: dict[tuple[str, str], int] = {}
        for place, call in enumerate(calls):
            for pair in pairwise(["", *(piece.shape for piece in call.request)]):
                self._sent[pair] = place
        self._continued = set(filter(self._is_continued, calls))

    def without_asides(self) -> list[TracedCall]:
        """Summaries of the conversation are taken out of the requests of the calls that remain."""
        turns = defaultdict(list)
        for call in self._calls:
            if not self._is_plain_aside(call):
                turns[call.trace].append(call)
        every = [call for calls in turns.values() for call in calls]
        leads = [call for call in every if call in self._continued or call.is_output]
        if every and not leads:
            leads = [max(every, key=self.rank)]
        voices = list(dict.fromkeys(call.system for call in reversed(leads)))[:_NEAR]
        kept = {call for calls in turns.values() for call in self._kept(calls, set(leads), voices)}
        self._drop_summaries(kept)
        return [call for call in self._calls if call in kept and (call.request or call.reply)]

    def rank(self, call: TracedCall) -> tuple[object, ...]:
        """Of several calls, the highest is the likeliest to speak with the user."""
        is_label = bool(_LABEL.fullmatch(call.answer)) or not call.answer
        return (
            call in self._continued,
            call.is_output,
            not self._quotes(call, answers_only=True),
            not is_label,
            call.offers_tools,
            call.is_input,
            not self._quotes(call, answers_only=False),
            len(call.answer),
        )

    def _near(self, call: TracedCall) -> list[TracedCall]:
        place = self._places[call]
        near = self._calls[max(0, place - _NEAR) : place + _NEAR + 1]
        return [each for each in near if each is not call]

    def _later(self, call: TracedCall) -> Sequence[TracedCall]:
        place = self._places[call] + 1
        return self._calls[place : place + _NEAR]

    def _is_continued(self, call: TracedCall) -> bool:
        if not call.reply:
            return False
        if self._sent.get((call.request[-1].shape, call.reply[0].shape), -1) > self._places[call]:
            return True
        # The next request may have only the end of the history, or another form of the prompt.
        shapes = {piece.shape for piece in call.reply}
        has_calls = any(piece.tool for piece in call.reply)
        for later in self._later(call):
            if has_calls or is_same_voice(call.system, later.system):
                if any(piece.shape in shapes for piece in later.request):
                    return True
                if has_calls and later.request[0].is_result:
                    return is_same_voice(call.system, later.system)
        return False

    def _is_plain_aside(self, call: TracedCall) -> bool:
        if call.is_check:
            return not call.is_output
        if call in self._continued:
            return False
        rivals = (each for each in self._near(call) if each in self._continued)
        if call.answer and not call.is_output and any(_is_asked_alike(call, e) for e in rivals):
            return True
        return any(self._has_summary(later, call) for later in self._later(call))

    def _has_summary(self, later: TracedCall, writer: TracedCall) -> bool:
        """Whether `later` goes on from a summary, as the agent that spoke before `writer`."""
        if not _holds(later.request[0].text + later.system, writer.answer):
            return False
        is_going_on = len(later.request) > 1 or later in self._continued
        before = (each for each in self._near(writer) if each.start < writer.start)
        has_spoken = any(is_same_voice(each.system, later.system) for each in before)
        is_other = writer.trace == later.trace or not is_same_voice(writer.system, later.system)
        return is_other and (is_going_on or (has_spoken and later.offers_tools))

    def _kept(
        self, calls: Sequence[TracedCall], leads: set[TracedCall], voices: Sequence[str]
    ) -> list[TracedCall]:
        """Those of one trace."""
        kept = [each for each in calls if each in leads or self._speaks_as(each, voices)]
        known = set(kept)
        others = [each for each in calls if each not in known]
        if kept:
            return kept + [each for each in others if _takes_over(each, kept)]
        best = max(others, key=self.rank)
        return [] if self._is_about_another(best) else [best]

    def _speaks_as(self, call: TracedCall, voices: Sequence[str]) -> bool:
        if not any(is_same_voice(call.system, voice) for voice in voices):
            return False
        return bool(call.system) or call.has_history or not self._quotes(call, answers_only=False)

    def _quotes(self, call: TracedCall, *, answers_only: bool) -> bool:
        """Whether its prompt wraps what the user or the agent said in another call."""
        for other in self._near(call):
            is_earlier_turn = other.trace != call.trace and other.start < call.start
            if is_earlier_turn and is_same_voice(other.system, call.system):
                continue
            if other.start <= call.start and _holds(call.prompt, other.answer):
                return True
            is_wrapped = call.prompt != other.prompt and _holds(call.prompt, other.prompt)
            if is_wrapped and not answers_only:
                return True
        return False

    def _is_about_another(self, call: TracedCall) -> bool:
        """For a call that is alone in its trace, and that nothing went on from."""
        others = [each for each in self._near(call) if not is_same_voice(each.system, call.system)]
        if any(each.prompt == call.prompt for each in others) and not call.request[-1].is_result:
            return True
        if not call.has_history:
            return self._quotes(call, answers_only=False)
        said = [piece.shape for piece in call.request if piece.is_agents][-1:]
        later = (each for each in self._later(call) if each in others)
        return any(piece.shape in said for each in later for piece in each.request)

    def _drop_summaries(self, kept: set[TracedCall]) -> None:
        summaries: set[str] = set()
        begun: set[str] = set()
        for call in self._calls:
            if call not in kept:
                continue
            first = call.request[0]
            writers = (e for e in self._near(call) if e not in kept and e.start <= call.start)
            # A request that is only a rewritten question has nothing else to stand for the prompt.
            is_alone = len(call.request) == 1 and call.trace not in begun
            begun.add(call.trace)
            if is_alone:
                continue
            if any(_holds(first.text, each.answer) for each in writers):
                summaries.add(first.key)
            call.request = [each for each in call.request if not _is_summary(each, summaries)]


def _is_asked_alike(call: TracedCall, other: TracedCall) -> bool:
    same_place = call.trace == other.trace and len(call.request) == len(other.request)
    return same_place and call.request[-1].is_prompt and call.prompt == other.prompt


def _takes_over(call: TracedCall, kept: Sequence[TracedCall]) -> bool:
    """Whether another agent was handed the conversation, and gave the answer."""
    last = kept[-1]
    if call.start < last.start or not last.reply or call.request[-1].is_prompt:
        return False
    if any(piece.tool for piece in last.reply):
        return call.request[-1].is_result
    return bool(_LABEL.fullmatch(last.answer)) and not _LABEL.fullmatch(call.answer)


def _holds(text: str, quote: str) -> bool:
    return quote in text if len(quote) >= _QUOTE_CHARS else bool(quote) and quote == text


def _is_summary(piece: Piece, summaries: set[str]) -> bool:
    return piece.key in summaries or (piece.is_prompt and piece.text.startswith(_SUMMARY))
