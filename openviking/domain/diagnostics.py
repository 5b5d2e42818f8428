"""What a program's output says went wrong: test runners, compilers, linters, installers, shells."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import takewhile
from typing import Literal

from openviking.domain.gaps import without_colours
from openviking.domain.patterns import regex
from openviking.domain.tool_calls import both_ends

_MAX_LINE_CHARS = 500

# "cause" names what is wrong, "verdict" says only that something failed, and "pass" that all is
# well.
Kind = Literal["cause", "verdict", "pass", "noise", "other"]

_ERROR_TAG = regex(r"</?tool_use_error>")
# What task runners and logs put before each line of a job's output.
_PREFIX = regex(
    r"(?:\[(?!(?i:error|fatal|fail|warn|info|pass))[\w:./@-]{1,40}\] "
    r"|(?!(?i:error|fatal|npm))[@\w/.-]{2,60}[: ][a-z][\w:-]{1,30}: (?<!error: )(?<!warning: )"
    r"|\d{4}-\d\d-\d\dT[\d:.]+Z |#\d+ [\d.]+ )"
)
_CHECK_FAILED = r"[^.].{0,70}?\.{5,} ?(?i:failed)$"
_FILE = r"[\w@~./\\-]*[\w-]\.[A-Za-z]\w{0,6}"
_SHELL_SAYS = (
    r"command not found|not found$|no such file or directory|permission denied|is a directory"
    r"|not a directory|operation not permitted|syntax error|parse error|no matches found"
    r"|bad substitution|unbound variable|unexpected EOF|cannot |can't |could not |couldn't "
    r"|unable to |failed to |invalid |illegal |unrecognized |unknown (?:option|flag|command)"
    r"|missing operand|unterminated|unmatched|too many arguments|read-only|no space left"
)
# A program's own complaint, under its name.
_COMPLAINT = regex(
    r"(?!(?i:warn|note|hint|info|debug))(\(eval\)"
    rf"|[\w./+-]{{1,60}}):(?:\w+:){{0,2}} (?i:.*?(?:{_SHELL_SAYS}))"
)
# A shell says nothing under its own name but complaints, in whatever language.
_SHELL_COMPLAINT = regex(r"(?:/\S+/)?((?:ba|z|da)?sh|\(eval\)) ?[:：](?!.*(?i:warning)).*[:：]")
# In the order in which they are tried. Each is matched at the start of a line.
_PATTERNS: dict[Kind, tuple[str, ...]] = {
    "noise": (
        r"\W*$",
        r"</?[\w-]+>$",
        r"(?:\S+: )?(?:\(pass\)|[✓✔]) ",
        r"(?i:exit code:? \d+$|wall time|chunk id|output:$|process exited|original token"
        r"|total output|process group|script (?:completed|failed|error:)|preview \("
        r"|output too large"
        r"|command (?:finished|completed|exited))",
        r"(?i:usage:|try ['`]|run ['`].{0,60}(?:--help|for usage)|for more |see ['`])",
        r"(?i:(?:npm )?warn(?:ing)?\b|hint:|note:|help:|=+ (?:RUN|PAUSE|CONT|NAME))",
        rf"{_FILE}[:(]\d+[:,\d)]* ?(?:- )?(?:warning|note|info)\b",
        r"Traceback \(most|File \".*\", line \d+|at \S.*:\d+\)?$|\d+ +[|│]|\$ |> \S+"
        r"|# \S+( \[\S+\])?$",
        r"npm (?:ERR!|error) (?:A complete log|[a-z]+ \S+$|command |$)",
    ),
    "verdict": (
        r"(?:--- )?FAIL(?:ED|URES?)?\b(?!.* - \S)(?!: 0\b)|\(fail\) |not ok \d"
        r"|[✗✕✖✘×] (?!.*: |.*\(0 errors)",
        r"(?:g?make|ninja)(?:\[\d+\])?: (?:\*\*\* (?!No )|build stopped)",
        r"(?:.*[=,:|.] )?\s*[1-9]\d* (?:tests? |specs? )?(?:fail|failed|failing|failures?|errors?)"
        r"(?:$|[,|;. ](?! ?(?:fixed|remaining)).{0,100}$)(?<!fixed\))(?<!0 remaining\)\.)",
        r"(?:Found|✖) [1-9]\d* (?:errors?|problems? \((?!0 errors))(?!.*\b0 remaining)",
        r"[1-9]\d* issues?[:.]$|Tests run: .*(?:Failures|Errors): [1-9]|Failed! "
        r"|test result: FAILED",
        r"(?:\[\w+\] )?(?i:build|compilation) (?:FAILURE|FAILED|failed)",
        r"(?:ELIFECYCLE|ERROR:?|Failed:|error:?) .*(?:task failed|run failed|exited (?:with code "
        r"|\()"
        r"\d|[Cc]ommand (?:failed|finished with)|could not compile|aborting due|test failed"
        r"|Recipe .* failed)",
        r"Failed: +\S+#\w+|ELIFECYCLE|exit status [1-9]\d*$",
        _CHECK_FAILED,
        r"npm (?:ERR!|error) (?:Lifecycle script|Failed at|Exit status|.* script failed)",
        r"Automatic merge failed|Some errors were emitted|.* failed with exit code [1-9]",
        r"(?:EXIT|Exit|exit)(?:[ _](?:CODE|code|status))?[:=] ?[1-9]\d*$",
    ),
    "cause": (
        rf"(?:vet: )?{_FILE}(?::\d+(?::\d+)?|\(\d+,\d+\)):? (?:- )?(?:fatal )?(?i:error)\b",
        rf"(?:vet: )?{_FILE}:\d+:\d+:? (?!━)\S",
        rf"{_FILE}:\d+: .*\([\w/-]+\)$",
        r"\d+:\d+ +error +\S|[A-Z]{1,4}\d{3,4} (?:\[\*\] )?[A-Z`]",
        r"(?:[\w./-]+:? )?(?:error|Error|ERROR|fatal|FATAL|panic)(?:\[\w+\]| [A-Z]+\d+)?: ?\S",
        r"(?:\w+ )?ERROR +\S|\[(?:ERROR|FATAL)\] \S|npm (?:ERR!|error) \S|ERR_PNPM_\w+"
        r"|E {2,}\S|E: ",
        r"(?:Uncaught |Caused by: |Exception in thread \S+ )?[\w.:$]*(?:Error"
        r"|Exception)\b(?: \[\w+\])?: \S",
        r"FAILED .* - \S|thread '.*' .*panicked|CONFLICT \(|! \[(?:remote )?rejected\]",
        r"g?make(?:\[\d+\])?: \*\*\* No |[✗✕✖✘×] .*: |Segmentation fault",
        r"unknown (?:flag|command|shorthand flag|option)|flag provided but not defined"
        r"|gh: .*HTTP [45]",
        r"(?:go: )?(?:package|pattern) \S+.*(?:is not in|build constraints|does not contain"
        r"|no such)",
        r"no required module provides|no Go files in|Would reformat: |Diff in \S+:\d+",
    ),
    "pass": (
        r"ok\s+\S+\s|PASS$|test result: ok|OK(?: \(.*\))?$|0 issues\.|All checks passed|Success: ",
        r"(?:.*[=,:] )?\s*\d+ (?:tests? )?(?:pass|passed|passing)\b|0 fail$|.*\b0 failures",
        r"Tasks: +(\d+) successful|(?:\[INFO\] )?BUILD SUCCESS|Finished (?:in|`)|Done in "
        r"|.*built in \d",
    ),
}
# A Go test's complaint looks like its log, and counts only if the run failed.
_TEST_COMPLAINT = regex(r"\w+_test\.go:\d+: (?i:.*\b(?:want|expected|got|should|error|failed)\b)")
_SHORT_OUTPUT_LINES = 5
_SOUNDS_WRONG = regex(
    rf"(?!--- |[✓✔]|\(pass\)|\S+:\d+: ).{{0,200}}?\b(?:{_SHELL_SAYS}|not found|no such"
    r"|denied|refused"
    r"|timed out|does not exist|is required|not set|missing\b|already exists|not allowed|must )",
    re.IGNORECASE,
)
_NAMES_A_TEST = regex(r"--- FAIL: |\(fail\) |FAILED \S+::|not ok \d|[✗✕✘×] ")


@dataclass(frozen=True)
class Line:
    text: str
    kind: Kind
    # The program that complains, if the line begins with its name.
    speaker: str | None = None


def read_lines(output: str) -> Iterator[Line]:
    """Each line that is not blank, without colours and a task runner's prefix."""
    plain = _ERROR_TAG.sub("", without_colours(both_ends(output)))
    for raw in re.split(r"[\r\n]+", plain):
        if text := raw[:_MAX_LINE_CHARS].strip():
            yield _read_line(text)


@lru_cache(maxsize=20_000)
def _read_line(text: str) -> Line:
    """A job that is run again prints most of its lines again."""
    line = _classified(text)
    if line.kind == "other" and (prefix := _PREFIX.match(f"{text} ")):
        inner = _classified(text[prefix.end() :].strip())
        return line if inner.kind == "other" else inner
    return line


@cache
def _kinds() -> dict[Kind, re.Pattern[str]]:
    return {kind: re.compile("|".join(patterns)) for kind, patterns in _PATTERNS.items()}


def _classified(text: str) -> Line:
    for kind, pattern in _kinds().items():
        if pattern.match(text):
            return Line(text, kind)
    if complaint := _SHELL_COMPLAINT.match(text) or _COMPLAINT.match(text):
        return Line(text, "cause", complaint[1].rpartition("/")[2])
    return Line(text, "other")


def cause_in(output: str) -> str:
    """The one line of a failure's output that says most about why, or nothing if none does."""
    lines = list(read_lines(output))
    causes = [line.text for line in lines if line.kind == "cause"]
    if causes:
        # Python names the cause last. Most other programs name it first.
        return causes[-1] if "Traceback (most" in output else causes[0]
    if complaints := [line.text for line in lines if _TEST_COMPLAINT.match(line.text)]:
        return complaints[0]
    others = [line.text for line in _before_any_usage(lines) if line.kind == "other"]
    if telling := next(filter(_SOUNDS_WRONG.search, others), None):
        return telling
    # In a long log, a line that is picked by its place alone is as likely to mislead.
    if others and len(others) <= _SHORT_OUTPUT_LINES and not has_kind(lines, "verdict"):
        return others[0]
    named = (
        line.text for line in lines if line.kind == "verdict" and _NAMES_A_TEST.match(line.text)
    )
    return next(named, "")


def failed_checks(output: str) -> Iterator[list[str]]:
    """Where a runner lists its checks: each line that says one failed, and those that explain."""
    lines = list(read_lines(output))
    for place, line in enumerate(lines):
        if line.kind == "verdict" and re.match(_CHECK_FAILED, line.text):
            notes = takewhile(lambda each: each.text.startswith("- "), lines[place + 1 : place + 3])
            yield [line.text, *(each.text[2:] for each in notes)]


def ran_nothing(output: str) -> bool:
    """Whether it says that all is well, and each time counts no test."""
    passes = [line.text for line in read_lines(output) if line.kind == "pass"]
    counts = [re.search(r"\b(\d+|no) (?!fail)[a-z]", each) for each in passes]
    found = [each[1] for each in counts if each]
    has_uncounted = len(found) < len(counts) and "0" not in found
    return bool(found) and set(found) <= {"0", "no"} and not has_uncounted


def has_kind(lines: Sequence[Line], kind: Kind) -> bool:
    return any(line.kind == kind for line in lines)


def _before_any_usage(lines: list[Line]) -> Iterator[Line]:
    for line in lines:
        if re.match(r"(?i:usage:|for more )", line.text):
            return
        yield line
