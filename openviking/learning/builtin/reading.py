"""One archive, prepared for the rules."""

from collections import defaultdict
from collections.abc import Sequence

from openviking.domain.messages import Message
from openviking.domain.text import code_span
from openviking.learning.builtin.calls import Call, read_calls
from openviking.learning.builtin.requests import Requests
from openviking.learning.builtin.wording import Wording

# How many calls away a cause or a fix is looked for. It keeps the rules linear in the archive.
REACH = 40


class CallLog:
    def __init__(self, messages: Sequence[Message]) -> None:
        self.calls = read_calls(messages)
        self.requests = Requests(messages)
        self.wording = Wording(self.calls)

    def by_intent(self) -> list[list[Call]]:
        attempts: dict[str, list[Call]] = defaultdict(list)
        for call in self.calls:
            if call.kind != "note":
                attempts[call.intent].append(call)
        return list(attempts.values())

    def before(self, call: Call) -> list[Call]:
        near = self.calls[max(0, call.position - REACH) : call.position]
        return [other for other in near if other.kind != "note"]

    def after(self, call: Call) -> list[Call]:
        near = self.calls[call.position + 1 : call.position + 1 + REACH]
        return [other for other in near if other.kind != "note"]

    def label(self, call: Call) -> str:
        """A call as a lesson names it: its command line, or its tool."""
        return code_span(self.wording.code(call.runs.text) if call.runs else call.tool)

    def files(self, call: Call) -> list[str]:
        return [code_span(self.wording.code(file)) for file in call.files]
