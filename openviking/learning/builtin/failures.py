"""Reads a failed command line: which errors it met, and which of its commands is to blame."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from openviking.domain import shell
from openviking.domain.diagnostics import cause_in, failed_checks
from openviking.domain.invocations import Invocation, invocation_of, invocations
from openviking.domain.trust.errors import stated_part
from openviking.domain.verdicts import printed
from openviking.learning.builtin.forms import is_named
from openviking.learning.builtin.reading import CallLog
from openviking.learning.calls import Call
from openviking.learning.errors import fixed_part

_MOST_CHECKS = 3
_MOST_NOISY_LINES = 3


@dataclass(frozen=True)
class Mishap:
    call: Call
    # The line as it was printed, and its fixed part.
    cause: str
    error: str
    # The commands that may have printed it, the likeliest first.
    suspects: Sequence[Invocation]
    notes: tuple[str, ...] = ()


def failures_of(log: CallLog, call: Call) -> Iterator[Mishap]:
    output = printed(call.part)
    checks = list(failed_checks(output))[:_MOST_CHECKS]
    for lines in checks or [[_own_cause(log, call, output)]]:
        stated = [(line, error) for line in lines if (error := stated_part(fixed_part(line)))]
        if stated:
            (cause, error), *notes = stated
            suspects = _suspects(call, "" if checks else cause)
            yield Mishap(call, cause, error, suspects, tuple(text for _, text in notes))


def every_run(call: Call) -> list[Invocation]:
    """Also those that only look, or filter another's output."""
    line = call.part.shell_line or ""
    filters = (invocation_of(each) for each in shell.parse(line) if each.is_filter)
    return [*invocations(line), *filters]


def _own_cause(log: CallLog, call: Call, output: str) -> str:
    """A line that commands print when they work too, as a broken profile's is, causes nothing."""
    nearby = (*log.before(call), *log.after(call))
    quiet = [each.part.output or "" for each in nearby if each.worked and each.kind == "command"]
    for _ in range(_MOST_NOISY_LINES):
        cause = cause_in(output)
        if not (cause and any(cause in each for each in quiet)):
            return cause
        output = output.replace(cause, "")
    return ""


def _suspects(call: Call, cause: str) -> Sequence[Invocation]:
    """The one that the error names. In `a && b`, the last is likeliest, since it had to be run."""
    every = [run for run in every_run(call) if is_named((*run.runner, *run.words)[0], cause)]
    named = [run for run in every if run in call.runs or cause.startswith(f"{run.program}:")]
    if named:
        return named[:1]
    working = [run for run in reversed(call.runs) if not run.is_chore]
    return working or call.runs
