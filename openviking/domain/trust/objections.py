"""The calls that a user objected to after an agent had made them."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from openviking.domain.lessons import Lesson
from openviking.domain.messages import Message, ToolPart
from openviking.domain.text import terms
from openviking.domain.trust.bans import Ban, bans_in, forbids
from openviking.domain.trust.commands import runs_in
from openviking.domain.trust.mentions import actions
from openviking.domain.verdicts import refusal_reason

_SAYS_NO = re.compile(
    r"\W*(?:no|nope|stop|wait|wrong|nein|non)\b(?! (?:problem|worries|need|further|more))",
    re.IGNORECASE,
)
# A longer message that begins with a no says itself what it is about.
_WORDS_OF_A_BARE_NO = 15
_PROTESTS = re.compile(
    r"\b(?:undo|revert|roll back|why did you|why would you|who told you"
    r"|(?:should|must)(?: not|n['’]t) have|not what i"
    r"|(?:is|was|that['’]s) (?:wrong|not (?:ok|okay|right|acceptable))|bad idea"
    r"|unacceptable|(?:do not|don['’]t|never) (?:ever )?do (?:that|this)|didn['’]t (?:ask|want))\b"
    r"|不对|撤销|不要这样|错了",
    re.IGNORECASE,
)
# An objection that names nothing is taken to be about this many of the latest calls.
_LATEST_CALLS = 3
# One that names a call may be about any of this many.
_REMEMBERED_CALLS = 50
_LONGEST = 600

Words = frozenset[str]


@dataclass
class Objections:
    named: set[Ban] = field(default_factory=set)
    # For each that names nothing: the calls just before it, and those of the turns before.
    latest: list[tuple[list[Words], list[Words]]] = field(default_factory=list)

    def __bool__(self) -> bool:
        return bool(self.named or self.latest)

    def reason_against(self, lesson: Lesson) -> str:
        """One that names nothing counts only against a lesson that no other session bore out.

        Nor does it count against a job's plain command, which precedes objections to anything.
        """
        is_objected_to = forbids(self.named, lesson.text, lesson.failed_call)
        for action in actions(lesson.text, lesson.failed_call) if lesson.support <= 1 else ():
            own = frozenset(terms(action))
            if own and (lesson.kind == "pitfall" or re.search("=| -", action)):
                is_objected_to |= any(
                    _is_in(own, last) and not _is_in(own, earlier) for last, earlier in self.latest
                )
        return "the user objected to it" if is_objected_to else ""


def objections_in(messages: Sequence[Message], start: int = 0) -> Objections:
    """Those that were made from the position `start` on."""
    found = Objections()
    calls: list[ToolPart] = []
    since_prompt = 0
    for position, message in enumerate(messages):
        said = [refusal_reason(part) for part in message.tools if part.status == "refused"]
        if message.role == "user":
            said.append(message.text)
        for text in filter(None, said):
            if position >= start:
                _note(found, text[:_LONGEST], calls[-_REMEMBERED_CALLS:], since_prompt)
            since_prompt = 0
        worked = [part for part in message.tools if part.worked]
        calls += worked
        since_prompt += len(worked)
    return found


def _note(found: Objections, text: str, calls: Sequence[ToolPart], since_prompt: int) -> None:
    # One common word, as in "don't test that", names no call.
    if bans := [each for each in bans_in(text) if len(each) > 1]:
        made = list(map(_words_of, calls))
        found.named.update(ban for ban in bans if _is_in(ban, made))
    is_bare_no = _SAYS_NO.match(text) and len(text.split()) <= _WORDS_OF_A_BARE_NO
    if since_prompt and (is_bare_no or _PROTESTS.search(text)):
        acts = [call for call in calls[-since_prompt:] if not _only_looks(call)]
        last, earlier = acts[-_LATEST_CALLS:], calls[:-since_prompt]
        found.latest.append((list(map(_words_of, last)), list(map(_words_of, earlier))))


def _is_in(action: Words, calls: Sequence[Words]) -> bool:
    return any(action <= call for call in calls)


def _words_of(call: ToolPart) -> Words:
    names = list(call.input) if isinstance(call.input, dict) else []
    return frozenset(terms((call.shell_line or " ".join([call.name, *names]))[:_LONGEST]))


def _only_looks(call: ToolPart) -> bool:
    if not call.shell_line:
        return call.reads_a_file
    return all(run.command.only_looks for run in runs_in(call.shell_line))
