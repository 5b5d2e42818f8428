"""What went wrong in a shell or with files. Which of it is a pitfall is decided in `promotion`."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from pathlib import PurePosixPath

from openviking.domain.digests import digest
from openviking.domain.gaps import GAP
from openviking.domain.invocations import Invocation
from openviking.domain.text import code_span, one_line, shorten
from openviking.domain.trajectories import Fix, Sighting
from openviking.domain.triggers import MAX_TRIGGER_CHARS, Trigger
from openviking.domain.trust.errors import stated_part
from openviking.domain.verdicts import cause_of, printed, refusal_reason
from openviking.learning.builtin.arguments import is_flag, is_particular
from openviking.learning.builtin.failures import failures_of, has_a_pattern, named_arguments
from openviking.learning.builtin.fixes import ending_of, repair_of
from openviking.learning.builtin.forms import form_of, is_named, key_of, name_of
from openviking.learning.builtin.jobs import FINDING_FILES, PURPOSES, card_of, card_of_tool
from openviking.learning.builtin.reading import CallLog
from openviking.learning.calls import Call
from openviking.learning.errors import fixed_part, is_located
from openviking.learning.lint import violations

# So that the cost of an archive is bounded, however much failed in it.
_MOST_SIGHTINGS = 100
_MOST_MESSAGES_OF_A_RULE = 3
_CALLS_TO_FIND_A_FILE = 4
_CALLS_TO_OBEY = 3
# The work itself is wrong, or not finished.
_IN_PROGRESS = re.compile(
    r"(?i:assert|\bexpect(?:ed)?\b[( :]|\bwant\b|CONFLICT|_test\.go:\d+|^(?:--- )?FAIL\b|^\(fail\)"
    r"|^not ok|^[✗✕✘×]|nothing to commit|(?:Name|Syntax|Indentation|Reference|Attribute)Error)"
)
# The project's own code states a rule that the new code broke.
_STATES_A_RULE = re.compile(
    r"(?!TypeError)(?:panic|[\w.]*(?:Error|Exception)|error): "
    r".*\b(?:must|can ?not (?:use|be used)|not allowed|may not)\b"
)
_MISSING = re.compile(r"(?i:does not exist|no such file|not found|ENOENT)")


def mishaps(log: CallLog, calls: Sequence[Call]) -> list[Sighting]:
    """What went wrong in these calls of the log."""
    found: dict[tuple[str, str], Sighting] = {}
    edited = {PurePosixPath(f).name for c in log.calls if c.kind == "edit" for f in c.files}
    for call in calls:
        if not call.part.went_wrong or len(found) >= _MOST_SIGHTINGS:
            continue
        if call.part.status == "refused":
            own = list(_refused_programs(log, call))
        elif call.runs:
            own = list(_broken_rules(call, edited)) or list(_errors(log, call))
        elif call.is_mcp:
            own = list(_service_errors(call)) if log.is_coding else []
        else:
            own = list(_wrong_paths(log, call))
        for sighting in own:
            _merge(found, sighting)
    return list(found.values())


def programs_that_worked(log: CallLog) -> list[Sighting]:
    """A pitfall fades when these go on and it does not recur."""
    worked = [call for call in log.calls if call.worked]
    pairs = [(card_of(run), run.call.partition(" ")[0]) for call in worked for run in call.runs]
    pairs += [(FINDING_FILES.card, call.tool) for call in worked if call.part.reads_a_file]
    return [
        Sighting(kind="worked", key=f"worked:{digest(card, name)}", card=card, text=name)
        for card, name in list(dict.fromkeys(pairs))[:_MOST_SIGHTINGS]
    ]


def _merge(found: dict[tuple[str, str], Sighting], new: Sighting) -> None:
    """An archive has one sighting of an error, and a few of a lint rule."""
    place = (new.key, new.text if new.trigger.editing else "")
    if old := found.get(place):
        best = new if new.fix and not old.fix else old
        found[place] = best.but(cost=old.cost + 1)
    elif sum(key == new.key for key, _ in found) < _MOST_MESSAGES_OF_A_RULE:
        found[place] = new


def _broken_rules(call: Call, edited: set[str]) -> Iterator[Sighting]:
    """A rule that is broken in a file that the session never touched is not the agent's mistake."""
    checks = (each for each in call.runs if each.job in ("lint", "typecheck"))
    run = next(checks, None) or next((e for e in call.runs if not e.is_chore), call.runs[0])
    for each in violations(printed(call.part)):
        file = PurePosixPath(each.file)
        if file.name in edited:
            yield Sighting(
                kind="check",
                key=f"check:{each.rule}",
                card=PURPOSES["typecheck" if run.job == "typecheck" else "lint"].card,
                text=shorten(each.message, MAX_TRIGGER_CHARS),
                trigger=Trigger(call=run.call, editing=file.suffix),
                cost=2,
                messages=(call.message,),
            )


def _errors(log: CallLog, call: Call) -> Iterator[Sighting]:
    for failure in failures_of(log, call):
        cause, error, run = failure.cause, failure.error, failure.suspects[0]
        if _IN_PROGRESS.search(cause):
            continue
        repair = repair_of(log, failure)
        states_a_rule = not repair and _STATES_A_RULE.match(cause) and not is_located(cause)
        if states_a_rule and (broken := _stated_rule(log, call, run, error)):
            yield broken
            continue
        run = repair.run if repair else run
        # A lookup's error is most often about one moment's state.
        is_specific = bool(named_arguments(run, error)) or _names_a_flag(run, error)
        if run.command.only_looks and not (repair or is_specific or has_a_pattern(run, cause)):
            continue
        shown = [call, *repair.calls] if repair else [call]
        ended_by = "" if repair else ending_of(log, failure)
        yield Sighting(
            kind="error",
            key=error_key(error),
            card=card_of(run),
            text=run.family,
            trigger=Trigger(
                call=_call_of(run, error, repair.fix.advice if repair else ""), error=error
            ),
            fix=repair.fix if repair else None,
            cost=1,
            messages=tuple(dict.fromkeys(each.message for each in shown)),
            ended_by="edit" if is_located(cause) else ended_by,
            is_specific=is_specific,
            notes=failure.notes,
            peers=key_of(name_of(run)),
            forms=(form_of(run, log.root),),
        )


def _names_a_flag(run: Invocation, error: str) -> bool:
    return any(is_flag(word) and is_named(word, error) for word in run.arguments)


def _call_of(run: Invocation, error: str, advice: str) -> str:
    """A program that is missing is so whatever it was to run, unless the fix is for that alone."""
    first = run.call.partition(" ")[0]
    is_starter = run.is_interpreted or (bool(run.runner) and f"{run.program}`" not in advice)
    return first if is_starter and is_named(first, error) else run.call


def _service_errors(call: Call) -> Iterator[Sighting]:
    if error := stated_part(fixed_part(cause_of(call.part))):
        yield Sighting(
            kind="error",
            key=error_key(f"{call.tool} {error}"),
            card=card_of_tool(call.tool),
            trigger=Trigger(call=call.tool, error=error),
            cost=1,
            messages=(call.message,),
            peers=key_of(call.tool),
        )


def error_key(error: str) -> str:
    return f"error:{digest(error)[:12]}"


def _stated_rule(log: CallLog, call: Call, run: Invocation, error: str) -> Sighting | None:
    """It counts if the job worked after an edit."""
    later = log.after(call)
    edit = next((each for each in later if each.kind == "edit" and each.files), None)
    again = (c for c in later if c.worked and any(other.job == run.job for other in c.runs))
    passed = next((c for c in again if edit and c.position > edit.position), None)
    if not (run.job and edit and passed):
        return None
    error = re.sub(r"""(["'`])[^"'`]*\1""", rf"\1{GAP}\1", error)
    return Sighting(
        kind="check",
        key=f"rule:{digest(error)[:12]}",
        card=card_of(run),
        text=error,
        trigger=Trigger(call=run.call, error=error, editing=PurePosixPath(edit.files[0]).suffix),
        cost=2,
        messages=(call.message, edit.message, passed.message),
    )


def _refused_programs(log: CallLog, call: Call) -> Iterator[Sighting]:
    """Most reasons hold for one case. One that names another program for the same job lasts."""
    reason = one_line(refusal_reason(call.part))
    refused = next((run for run in call.runs if run.job), None)
    if not refused or len(reason) > MAX_TRIGGER_CHARS:
        return
    others = set(reason.lower().replace("`", " ").replace(",", " ").rstrip(".!").split())
    others.discard(refused.program)
    for later in log.after(call)[:_CALLS_TO_OBEY]:
        starters = {run.call.partition(" ")[0] for run in later.runs if run.job == refused.job}
        if later.worked and starters & others:
            yield Sighting(
                kind="refusal",
                key=f"refusal:{digest(refused.call)[:12]}",
                card=card_of(refused),
                text=reason,
                trigger=Trigger(call=refused.call),
                cost=1,
                messages=(call.message, later.message),
            )
            return


def _wrong_paths(log: CallLog, call: Call) -> Iterator[Sighting]:
    if not (call.part.reads_a_file and call.files and _MISSING.search(cause_of(call.part))):
        return
    wrong = log.root.local(call.files[0])
    for later in log.after(call)[:_CALLS_TO_FIND_A_FILE]:
        if not (later.worked and later.part.reads_a_file and later.files):
            continue
        right = log.root.local(later.files[0])
        if _is_meant(wrong, right) and not is_particular(f"{wrong} {right}"):
            yield Sighting(
                kind="path",
                key=f"path:{digest(wrong)[:12]}",
                card=FINDING_FILES.card,
                text=wrong,
                trigger=Trigger(call=call.tool, words=wrong),
                fix=Fix(advice=f"read {code_span(right)}", needs_fixes=2),
                cost=1,
                messages=(call.message, later.message),
            )
            return


def _is_meant(wrong: str, right: str) -> bool:
    """Whether it is the same name in another folder, or with another ending."""
    is_moved = posixpath.basename(wrong) == posixpath.basename(right)
    is_retyped = posixpath.splitext(wrong)[0] == posixpath.splitext(right)[0]
    return wrong != right and (is_moved or is_retyped)
