"""A coding session as the model sees it: what people said, what failed, and what followed.

Most of such a session is the contents of files, which teach nothing that the files do not.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from openviking.domain.diagnostics import read_lines
from openviking.domain.messages import Message
from openviking.domain.text import head_and_tail, one_line, shorten, whole_sentences
from openviking.domain.verdicts import answers_in, cause_of, printed, refusal_reason
from openviking.learning.calls import Call, is_coding, read_calls
from openviking.learning.folders import Root
from openviking.learning.llm.transcript import TranscriptLine, indented, whole_lines

# The most characters of each that are shown.
_USER = 3000
_REPLY = 600
_CALL = 160
_CAUSE = 200
_MOST_CAUSES = 3
_UNUSUAL = 300
_MOST_FILES = 6
# This many calls after a failure are shown, even if they only look or repeat an earlier one.
_AFTERMATH = 2
_RULED = re.compile(r"([^\w\s])\1{3,}")


def render_lines(messages: Sequence[Message]) -> list[TranscriptLine]:
    calls = read_calls(messages)
    return list(_Condenser(messages, calls).lines()) if is_coding(calls) else whole_lines(messages)


class _Condenser:
    def __init__(self, messages: Sequence[Message], calls: Sequence[Call]) -> None:
        self._messages = messages
        self._root = Root(calls)
        self._calls: dict[int, list[Call]] = defaultdict(list)
        for call in calls:
            self._calls[call.message].append(call)
        # The commands that are known to work, since they last failed.
        self._shown: set[str] = set()
        self._aftermath = 0
        self._edits: list[Call] = []

    def lines(self) -> Iterator[TranscriptLine]:
        # Of the agent's words, only those that the user answered or was left with are shown.
        reply: TranscriptLine | None = None
        for number, message in enumerate(self._messages, 1):
            if message.role == "user" and message.text:
                yield from self._edited()
                if reply:
                    yield reply
                text = indented(message.text, _USER)
                yield TranscriptLine(number, f"[{number}] user: {text}", opens_turn=True)
                reply = None
            elif message.role == "assistant" and message.text:
                text = one_line(whole_sentences(message.text, _REPLY))
                reply = TranscriptLine(number, f"[{number}] agent: {text}")
            for call in self._calls[number]:
                if call.kind == "edit" and call.files and call.worked:
                    self._edits.append(call)
                elif text := self._describe(call):
                    yield from self._edited()
                    yield TranscriptLine(number, f"[{number}] {text}", tool=call.tool)
                    reply = None
        yield from self._edited()
        if reply:
            yield reply

    def _edited(self) -> Iterator[TranscriptLine]:
        """One line for the edits since the last line."""
        edits, self._edits = self._edits, []
        names = list(dict.fromkeys(PurePosixPath(f).name for call in edits for f in call.files))
        if names:
            listed = one_line(", ".join(names[:_MOST_FILES]))
            more = " and more" if names[_MOST_FILES:] else ""
            first = edits[0]
            yield TranscriptLine(
                first.message, f"[{first.message}] edited {listed}{more}", tool=first.tool
            )

    def _describe(self, call: Call) -> str:
        """Nothing, for a call that is not worth showing."""
        part = call.part
        what = self._label(call)
        if answers := answers_in(part):
            asked = shorten(part.arguments, _REPLY)
            return f"agent asked {asked}\n  user: {indented(answers, _USER)}"
        if part.status == "refused":
            reason = refusal_reason(part)
            return f"REFUSED {what}" + (f"\n  user: {indented(reason, _USER)}" if reason else "")
        # An editor's complaints are about one edit's text.
        if part.status == "failed" and call.kind not in ("edit", "note"):
            self._aftermath = _AFTERMATH
            self._shown.discard(what)
            return f"FAILED {what}\n  {self._causes(call)}"
        if not call.worked or call.kind == "note":
            return ""
        self._aftermath -= 1
        is_new = call.kind != "lookup" and what not in self._shown
        if not (is_new or (self._aftermath >= 0 and (call.runs or part.reads_a_file))):
            return ""
        self._shown.add(what)
        return f"worked {what}"

    def _label(self, call: Call) -> str:
        if call.runs:
            texts = (run.command.text[:1000] for run in call.runs)
            folder = self._root.local(call.runs[0].folder)
            line = " && ".join([f"cd {folder}", *texts] if folder not in ("", ".") else texts)
            # A commit's message or a request's body follows on the next line.
            return "$ " + shorten(self._root.local(line).partition("\n")[0], _CALL)
        detail = " ".join(call.files) or call.part.arguments[:1000]
        return f"{call.tool} {shorten(self._root.local(detail), _CALL)}"

    def _causes(self, call: Call) -> str:
        others = (line.text for line in read_lines(printed(call.part)) if line.kind == "cause")
        causes = list(dict.fromkeys([cause_of(call.part), *others]))
        shown = [shorten(self._root.local(each), _CAUSE) for each in causes if each]
        unusual = self._root.local(_unusual(printed(call.part)))
        return "\n  ".join(shown[:_MOST_CAUSES]) or f"(it named no cause) {unusual}".rstrip()


def _unusual(output: str) -> str:
    """For a failure whose cause is not recognised. Lines that end as many others do are routine."""
    lines = [_RULED.sub(" … ", each.text) for each in read_lines(output)]
    endings = Counter(each.rpartition(" ")[2] for each in lines)
    rare = [each for each in lines if endings[each.rpartition(" ")[2]] <= _MOST_CAUSES]
    return head_and_tail(" | ".join(rare), _UNUSUAL)
