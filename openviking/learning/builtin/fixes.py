"""Finds the smallest change after which a failed command's job worked."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from openviking.domain.gaps import GAP, has_error, without_colours
from openviking.domain.invocations import Invocation, invocations
from openviking.domain.text import code_span
from openviking.domain.trajectories import Fix
from openviking.domain.trust.commands import is_plain_wrapper
from openviking.domain.trust.errors import is_wall
from openviking.domain.verdicts import printed
from openviking.learning.builtin.arguments import is_particular, typed
from openviking.learning.builtin.changes import UNCHANGED, Attempt
from openviking.learning.builtin.failures import Mishap, every_run
from openviking.learning.builtin.forms import name_of
from openviking.learning.builtin.reading import CallLog
from openviking.learning.calls import Call
from openviking.learning.errors import is_located

_MOST_STEPS = 2
# A call with more is a script, in which no one change can be told to be the fix.
_MOST_COMMANDS = 10
_MOST_ADVICE_CHARS = 200
# These come and go by themselves, so whatever was changed meanwhile seems to have helped.
_TRANSIENT = re.compile(
    r"(?i:timed? ?out|deadline|temporar|rate.?limit|try again|reset by peer|ECONNRESET|HTTP 5\d\d"
    r"|unavailable|already in use|is locked|\.lock\b|killed)"
)
_PREPARING_CHORES = re.compile(r"git (?:fetch|submodule|lfs)|gh auth.*|mkdir|chmod")
_SETS_UP_THE_SHELL = re.compile(r"export|source|\.|unset")
_SUBAGENTS = ("Task", "Agent", "spawn_agent")


@dataclass(frozen=True)
class Repair:
    fix: Fix
    # The command that it was made for.
    run: Invocation
    # The steps that were taken, and then the call that worked.
    calls: Sequence[Call]


def repair_of(log: CallLog, failure: Mishap) -> Repair | None:
    """Only the first go at which the error was gone shows what ended it."""
    later = log.after(failure.call)
    for place, call in enumerate(later):
        found = _change(log, failure.suspects, call, failure.error, failure.cause)
        if not (found and _is_past(failure, call)):
            continue
        run, change = found
        proof = call if call.worked else _went_on_to_work(log, call, later[place + 1 :])
        if proof and log.has_done_its_job(proof):
            return _repair(log, failure, run, change, later[: place + 1], proof)
        if change == UNCHANGED:
            return None
    return None


def ending_of(log: CallLog, failure: Mishap) -> Literal["", "edit", "retry"]:
    """An error that an edit ends is in the work. So is one whose file was then edited."""
    ours = {run.job or name_of(run) for run in failure.suspects}
    later = log.after(failure.call)
    for place, call in enumerate(later, 1):
        if ours.isdisjoint(run.job or name_of(run) for run in call.runs):
            continue
        if not _is_past(failure, call):
            continue
        if _has_edit(later[:place]):
            return "edit"
        found = _change(log, failure.suspects, call, failure.error, failure.cause)
        is_same = found and found[1] == UNCHANGED and not _steps(failure.call, later[:place])
        return "retry" if is_same and call.worked else ""
    output = printed(failure.call.part)
    edited = (file for call in later if call.kind == "edit" for file in call.files)
    return "edit" if any(PurePosixPath(file).name in output for file in edited) else ""


def _is_past(failure: Mishap, call: Call) -> bool:
    if call.part.status not in ("succeeded", "failed"):
        return False
    lines = without_colours(printed(call.part)).splitlines()
    return not any(has_error(failure.error, " ".join(line.split())) for line in lines)


def _change(
    log: CallLog, runs: Sequence[Invocation], call: Call, error: str = "", cause: str = ""
) -> tuple[Invocation, Fix] | None:
    """`call` must do all that `runs` were to do, with a change to at most one of them."""
    if not call.runs or max(len(runs), len(call.runs)) > _MOST_COMMANDS:
        return None
    changed = []
    for run in runs:
        attempt = Attempt(run, error, cause, log.root)
        changes = [each for later in every_run(call) if (each := attempt.change_in(later))]
        if not changes:
            return None
        if UNCHANGED not in changes:
            changed.append((run, changes[0]))
    if not runs or len(changed) > 1:
        return None
    return changed[0] if changed else (runs[0], UNCHANGED)


def _went_on_to_work(log: CallLog, retry: Call, later: Sequence[Call]) -> Call | None:
    """A retry may get past the error and meet another. It counts if it works in the end."""
    for call in later:
        found = _change(log, retry.runs, call) if call.worked else None
        if found and found[1] == UNCHANGED:
            return call
    return None


def _repair(
    log: CallLog, failure: Mishap, run: Invocation, change: Fix, since: Sequence[Call], proof: Call
) -> Repair | None:
    """`since` are the calls after the failure, up to the retry."""
    failed, cause = failure.call, failure.cause
    steps = _steps(failed, since)
    wrappers = {word for each in since[-1].runs for word in each.wrappers}
    # It took something, such as `sudo`, that the advice would not name.
    if not all(map(is_plain_wrapper, wrappers.difference(run.wrappers))):
        return None
    # A script that is in the line itself is no other cause for the way in which it is started.
    is_edited = _has_edit(since[:-1] if run.is_throwaway else since)
    if is_edited and change != UNCHANGED and len(failure.suspects) > 1:
        return None
    is_muddled = is_edited or _has_user_helped(log, failed, since)
    if _TRANSIENT.search(cause) and "timeout" not in change.advice.lower():
        return None
    if change == UNCHANGED:
        # Formatting is a habit. It is the fix only for a check that looks at the format.
        is_checked = is_wall(cause) or "format" in cause.lower()
        if run.job not in ("lint", "format") and not is_checked:
            steps = [(call, step) for call, step in steps if step.job != "format"]
        named = list(dict.fromkeys(_as_advice(log, step) for _, step in steps))
        if not 0 < len(named) <= _MOST_STEPS or not all(_prepares(step) for _, step in steps):
            return None
        fix = Fix(advice=f"run {' and then '.join(named)} first", needs_fixes=len(named))
        # Any agent thinks of installing. It is a pitfall only if checkouts keep lacking that.
        if all(step.job == "install" for _, step in steps):
            fix = fix.but(needs_errors=2)
    else:
        fix = change
        is_muddled = is_muddled or bool(steps)
        steps = []
    if is_particular(fix.advice) or len(fix.advice) > _MOST_ADVICE_CHARS:
        return None
    # A chore's trouble is most often with one moment's state.
    is_passing = run.is_chore and fix.needs_errors == 1
    if is_muddled or is_passing or is_located(cause):
        fix = fix.but(needs_fixes=max(fix.needs_fixes, 2))
    # A line that had to be cut short may be the program's advice, and not its error.
    is_unclear = failure.error.endswith(GAP)
    if is_unclear or _is_suggested(fix, failed):
        fix = fix.but(needs_errors=max(fix.needs_errors, 2))
    return Repair(fix, run, [*(call for call, _ in steps), proof])


def _steps(failed: Call, since: Sequence[Call]) -> list[tuple[Call, Invocation]]:
    """What was run in between that may have changed something."""
    ours = {run.family for run in failed.runs}
    had = {run.words for run in invocations(failed.part.shell_line or "")}
    found = []
    for call in since:
        is_retry = call is since[-1]
        if not (call.part.shell_line and (call.worked or is_retry)):
            continue
        every = invocations(call.part.shell_line)
        if is_retry:
            ends = (n for n, run in enumerate(every) if run.family in ours)
            every = every[: next(ends, 0)]
        # What the failed line had too did not help it.
        every = tuple(run for run in every if run.words not in had)
        for run in every:
            is_check = run.job in ("test", "lint", "typecheck") or run.family in ours
            is_idle = run.command.only_looks and not _SETS_UP_THE_SHELL.fullmatch(run.program)
            if not (is_check or is_idle or run.only_asks or _is_edit(run)):
                found.append((call, run))
    return found


def _prepares(step: Invocation) -> bool:
    """Most chores, such as a commit or a move, deal with one moment's state."""
    return not step.is_chore or bool(_PREPARING_CHORES.fullmatch(step.family))


def _as_advice(log: CallLog, step: Invocation) -> str:
    command = code_span(log.root.local(typed([*step.command.prefix, *step.command.words])))
    folder = log.root.local(step.folder)
    return command if folder in ("", ".") else f"{command} in {code_span(folder)}"


def _has_edit(calls: Sequence[Call]) -> bool:
    """Whether an edit, a script or a subagent may have changed the work."""
    return any(
        call.kind in ("edit", "action") or any(map(_is_edit, call.runs)) or call.tool in _SUBAGENTS
        for call in calls
    )


def _has_user_helped(log: CallLog, failed: Call, since: Sequence[Call]) -> bool:
    said = log.requests.between(failed.message, since[-1].message)
    # A user who names the new command has given the fix, and not made one.
    named = (run.family.rpartition(" ")[2] for run in since[-1].runs)
    known = {run.family.rpartition(" ")[2] for run in failed.runs}
    return bool(said) and not any(name in said for name in named if name not in known)


def _is_edit(run: Invocation) -> bool:
    return run.is_throwaway or run.writes_files or run.adds_a_package


def _is_suggested(fix: Fix, failed: Call) -> bool:
    """Whether the failure's own output names the fix."""
    output = printed(failed.part)
    return all(each in output for each in re.findall(r"`([^`]+)`", fix.advice))
