"""Reads a failed command line: which errors it met, and which of its commands is to blame."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from openviking.domain import shell
from openviking.domain.diagnostics import cause_in, failed_checks, read_lines
from openviking.domain.gaps import GAP
from openviking.domain.invocations import Invocation, invocation_of, invocations
from openviking.domain.trust.errors import stated_part
from openviking.domain.verdicts import printed
from openviking.learning.builtin.arguments import is_flag
from openviking.learning.builtin.forms import is_named
from openviking.learning.builtin.reading import CallLog
from openviking.learning.calls import Call
from openviking.learning.errors import fixed_part

_MOST_CHECKS = 3
_MOST_ARGUMENTS = 50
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
        suspects = _suspects(call, "" if checks else lines[0])
        general = (fixed_part(_without_operands(line, suspects[0])) for line in lines)
        stated = [pair for pair in zip(lines, map(stated_part, general), strict=True) if pair[1]]
        if stated:
            (cause, error), *notes = stated
            yield Mishap(call, cause, error, suspects, tuple(text for _, text in notes))


def named_arguments(run: Invocation, text: str) -> list[str]:
    """Those that the text has as a whole word, or as one item of a list."""
    items = (item for word in run.arguments[:_MOST_ARGUMENTS] for item in word.split(","))
    return [each for each in items if len(each) > 1 and _whole(each).search(text)]


def _whole(word: str) -> re.Pattern[str]:
    return re.compile(rf"(?:^|(?<=[\s'\"`‘“])){re.escape(word)}(?=$|[\s'\"`’”]|[:,.](?:\s|$))")


def _without_operands(line: str, run: Invocation) -> str:
    """What a command was run on differs each time. What was looked for is the very point."""
    if run.command.only_looks and line.startswith(f"{run.program}:"):
        return line
    pairs = zip(("", *run.arguments), run.arguments[:_MOST_ARGUMENTS], strict=False)
    for last, word in pairs:
        # A plain word may as well be one of the error's own.
        is_set_off = not word.isalpha() or re.search(rf"['\"`‘“]{re.escape(word)}['\"`’”]", line)
        if word in line and is_set_off and len(word) > 1 and not (is_flag(word) or is_flag(last)):
            line = _whole(word).sub(GAP, line)
    return line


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
        cause = cause_in(output) or _objection(call, output)
        if not (cause and any(cause in each for each in quiet)):
            return cause
        output = output.replace(cause, "")
    return ""


def _objection(call: Call, output: str) -> str:
    """The first line, if it quotes one of the call's own arguments."""
    first = next((each.text for each in read_lines(output) if each.kind != "noise"), "")
    quotations = " ".join(re.findall(r"""['"`][^'"`]+['"`]""", first))
    return first if any(named_arguments(run, quotations) for run in call.runs) else ""


def has_a_pattern(run: Invocation, cause: str) -> bool:
    """Whether the error ends with one of its words that a shell would try to expand."""
    return any(cause.endswith(word) for word in run.arguments if re.search(r"[?*\[]", word))


def _suspects(call: Call, cause: str) -> Sequence[Invocation]:
    """The one that the error names. In `a && b`, the last is likeliest, since it had to be run."""
    every = [run for run in every_run(call) if is_named((*run.runner, *run.words)[0], cause)]
    named = [run for run in every if run in call.runs or cause.startswith(f"{run.program}:")]
    named = named or [run for run in every_run(call) if has_a_pattern(run, cause)]
    if named:
        return named[:1]
    working = [run for run in reversed(call.runs) if not run.is_chore]
    return working or call.runs
