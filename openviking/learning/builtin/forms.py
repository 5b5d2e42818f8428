"""The ways in which one command is typed, and what sets those that fail apart from the rest."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from openviking.domain.digests import digest
from openviking.domain.invocations import Invocation
from openviking.domain.text import code_span
from openviking.domain.trajectories import CommandForm, Fix, Sighting
from openviking.learning.builtin.arguments import (
    arguments_of,
    is_flag,
    is_particular,
    is_path,
    typed,
)
from openviking.learning.builtin.jobs import card_of, card_of_tool
from openviking.learning.builtin.reading import CallLog
from openviking.learning.folders import Root

_MOST_COMMANDS = 60
_MOST_FORMS = 5
_MOST_PARTS = 20
_LONGEST_PART = 80
_FOLDER, _SCRIPT = "cd ", "script "


def name_of(run: Invocation) -> str:
    """What is the same whichever runner or interpreter starts it."""
    return run.program.rstrip("0123456789.") if run.is_interpreted else run.family


def key_of(name: str) -> str:
    return f"forms:{digest(name)[:12]}"


def start_of(run: Invocation, root: Root) -> str:
    return root.local(typed([*run.runner, run.words[0]]))


def form_of(run: Invocation, root: Root) -> CommandForm:
    parts = [root.local(each) for each in run.variables]
    if (folder := root.local(run.folder)) not in ("", "."):
        parts.append(_FOLDER + folder)
    if run.is_interpreted and run.family != run.program:
        parts.append(_SCRIPT + run.family)
    arguments = arguments_of(run, root)
    for flag, value in zip(arguments.tokens, (*arguments.tokens[1:], "-"), strict=False):
        if is_flag(flag):
            parts.append(flag)
            if not (value.startswith("-") or is_path(value)):
                parts.append(typed(arguments.as_typed([flag, value])))
    short = sorted({each for each in parts if len(each) <= _LONGEST_PART})
    return CommandForm(start=start_of(run, root), parts=tuple(short[:_MOST_PARTS]))


def forms_that_worked(log: CallLog) -> list[Sighting]:
    found: dict[tuple[str, str], dict[CommandForm, None]] = defaultdict(dict)
    for call in filter(log.has_done_its_job, log.calls):
        if call.is_mcp:
            found[call.tool, card_of_tool(call.tool)] = {}
        for run in call.runs if call.kind == "command" else ():
            if len(forms := found[name_of(run), card_of(run)]) < _MOST_FORMS:
                forms[form_of(run, log.root)] = None
    return [
        Sighting(kind="forms", key=key_of(name), card=card, forms=tuple(forms))
        for (name, card), forms in list(found.items())[:_MOST_COMMANDS]
    ]


def is_named(word: str, error: str) -> bool:
    """Whether the error names this program, flag or variable."""
    bare = re.split(r"[ =]", word)[0].lstrip("-")
    return bool(bare and re.search(rf"(?<![\w.]){re.escape(bare)}(?![\w-]|\.\w)", error))


def always_had(failing: Sequence[CommandForm], working: Sequence[CommandForm]) -> list[str]:
    """The parts that every failing form has, and no working one."""
    return _shortest(_common(failing) - _any(working))


def difference(
    failing: Sequence[CommandForm], working: Sequence[CommandForm], error: str
) -> Fix | None:
    """The one thing that tells them apart. Of several, only one that the error names will do."""
    if not (failing and working):
        return None
    # Each is some advice, and whether the error bears it out.
    found = [(_to_drop(each), is_named(each, error)) for each in always_had(failing, working)]
    lacking = _common(working) - _any(failing)
    for part in _shortest(lacking):
        # A flag that takes a value is a fix only if it always had the same one.
        whole = max((each for each in _any(working) if _extends(each, part)), default=part)
        found.append((_to_add(whole) if whole in lacking else "", is_named(part, error)))
    starts = Counter(each.start for each in working)
    if starts.keys().isdisjoint(each.start for each in failing):
        is_missing = all(is_named(each.start, error) for each in failing)
        found.append((f"use {code_span(max(sorted(starts), key=starts.__getitem__))}", is_missing))
    named = [each for each in found if each[1]]
    if len(named or found) != 1:
        return None
    advice = (named or found)[0][0]
    if not advice or is_particular(advice):
        return None
    return Fix(advice=advice, needs_errors=2 if named else 3, needs_fixes=1 if named else 2)


def _common(forms: Sequence[CommandForm]) -> set[str]:
    return {part for part in _any(forms) if all(part in each.parts for each in forms)}


def _any(forms: Sequence[CommandForm]) -> set[str]:
    return {part for each in forms for part in each.parts}


def _extends(part: str, flag: str) -> bool:
    return part.startswith((f"{flag} ", f"{flag}="))


def _shortest(parts: set[str]) -> list[str]:
    return sorted(each for each in parts if not any(_extends(each, other) for other in parts))


def _to_drop(part: str) -> str:
    return f"leave out {code_span(part)}" if is_flag(part) else ""


def _to_add(part: str) -> str:
    if part.startswith(_FOLDER):
        return f"run it in {code_span(part.removeprefix(_FOLDER))}"
    if part.startswith(_SCRIPT):
        return ""
    return f"{'add' if is_flag(part) else 'set'} {code_span(part)}"
