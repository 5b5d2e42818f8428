"""One archive, prepared for the rules."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import groupby

from openviking.domain.diagnostics import ran_nothing
from openviking.domain.messages import Message
from openviking.domain.text import code_span, shorten
from openviking.domain.verdicts import printed
from openviking.learning.builtin.requests import Requests
from openviking.learning.builtin.wording import Wording
from openviking.learning.calls import Call, is_coding, read_calls
from openviking.learning.folders import Root

# How many calls away a cause or a fix is looked for. It keeps the rules linear in the archive.
REACH = 40
_MOST_STEPS = 30
_STEP_CHARS = 160


class CallLog:
    def __init__(self, messages: Sequence[Message]) -> None:
        self.calls = read_calls(messages)
        self.requests = Requests(messages)
        self.root = Root(self.calls)
        self.is_coding = is_coding(self.calls)

    @cached_property
    def wording(self) -> Wording:
        return Wording([call for call in self.calls if not call.is_on_machine])

    def before(self, call: Call) -> list[Call]:
        return self.calls[max(0, call.position - REACH) : call.position]

    def after(self, call: Call) -> list[Call]:
        return self.calls[call.position + 1 : call.position + 1 + REACH]

    def has_done_its_job(self, call: Call) -> bool:
        """A run of no tests passes, and shows nothing."""
        is_test = call.worked and any(run.job == "test" for run in call.runs)
        return call.worked and not (is_test and ran_nothing(printed(call.part)))

    def steps(self, calls: Iterable[Call]) -> tuple[str, ...]:
        """The latest of these calls, as a trajectory lists them."""
        runs = ((step, len(list(same))) for step, same in groupby(map(self._describe, calls)))
        return tuple(step + (f" ×{times}" if times > 1 else "") for step, times in runs)[
            -_MOST_STEPS:
        ]

    def _describe(self, call: Call) -> str:
        status = f": {call.part.status}" if call.part.went_wrong else ""
        if call.runs and not call.files:
            line = " && ".join(run.command.text for run in call.runs)
            return code_span(shorten(self.root.local(line[:1000]), _STEP_CHARS)) + status
        files = [code_span(self.root.local(file)) for file in call.files]
        detail = ", ".join(files or call.arguments)
        return code_span(call.tool) + (f" ({detail})" if detail else "") + status
