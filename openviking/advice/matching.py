"""Which lessons a tool call sets off.

A hook runs this after every tool call, so it imports little and defines no dataclass.
"""

import re
from collections.abc import Sequence
from typing import NamedTuple

from openviking.advice.lessons import CardId, ReadLesson
from openviking.advice.moments import ToolUse
from openviking.advice.told import Told
from openviking.domain.gaps import GAP, has_error
from openviking.domain.tool_calls import without_server

# An error with this much fixed text is the same one, whichever program passes it on.
_UNMISTAKABLE_CHARS = 25
# A service's error is short. A longer result is data, which may quote one.
_LONGEST_ERROR = 2000
_MOST_FIXES = 2
# What these print is some other text, such as a file's or a log's.
_VIEWERS = (
    r"(?:cat|bat|head|tail|less|[ef]?grep|rg|ag|awk|sed|jq|diff|nl|sort|uniq|cut|wc|ls|find|cd|echo"
    r"|ov|git (?:diff|log|show|blame|grep|status)|gh (?:api|\w+ (?:view|diff|list)))\b"
)


class Triggers(NamedTuple):
    """All that it takes to tell whether a call needs an answer."""

    lessons: list[ReadLesson]
    # By a tool's name, the one card that names it.
    signs: dict[str, CardId]
    # Of a person's rules, if the brief has no room for them all: see `subjects.py`.
    subjects: dict[str, list[tuple[int, float]]]


class Due(NamedTuple):
    # Pitfalls whose error has just struck.
    fixes: list[ReadLesson]
    # Other lessons whose trigger is met, and which are not yet told.
    reminders: list[ReadLesson]
    # The cards whose job the agent may be about to do, each with whether that is clear.
    cards: dict[CardId, bool]
    # The rules of a long policy that are on its subject, best first.
    policy: Sequence[ReadLesson] = ()


def due_after(triggers: Triggers, use: ToolUse, told: Told) -> Due:
    output = " ".join((use.output or "").split()).casefold()
    struck = [each for each in triggers.lessons if _strikes(each, use, output)]
    struck.sort(key=lambda lesson: (not _is_call_of(lesson.call, use), -lesson.support))
    fixes = [lesson for lesson in struck if _adds_a_fix(lesson, use)][:_MOST_FIXES]
    waiting = [lesson for lesson in told.new_among(triggers.lessons) if lesson not in fixes]
    reminders = [lesson for lesson in waiting if _is_set_off(lesson, use)]
    # Once a call has gone through, what should have preceded it comes too late.
    if use.output is None or use.is_flagged or struck:
        reminders += [lesson for lesson in waiting if _is_call_of(lesson.before_call, use)]
    policy = told.new_among(_policy_on(triggers, use))
    return Due(fixes, reminders, _cards_shown_by(triggers, use, told), policy)


def _policy_on(triggers: Triggers, use: ToolUse) -> list[ReadLesson]:
    """A service's record shows which case this is. A file or a log may hold any word."""
    if not triggers.subjects:
        return []
    from openviking.advice.subjects import rules_on

    text = use.subject
    if not (use.is_shell or use.is_on_files):
        text = f"{use.tool} {use.subject} {use.output or ''}"
    return rules_on(text, triggers.subjects, triggers.lessons, {})


def _cards_shown_by(triggers: Triggers, use: ToolUse, told: Told) -> dict[CardId, bool]:
    card = triggers.signs.get(use.tool)
    if not card or use.is_shell or use.is_on_files:
        return {}
    # It is a weak sign, and most likely serves a job that the agent has been advised on already.
    return {} if told.knows_any(triggers.signs.values()) else {card: False}


def has_words(words: str, text: str) -> bool:
    """Whether each word starts one of the text's. Commas separate alternatives."""
    text = text.casefold()

    def is_there(word: str) -> bool:
        return word in text and bool(re.search(rf"(?<![a-z0-9]){re.escape(word)}", text))

    choices = (choice.split() for choice in words.casefold().split(","))
    return any(choice and all(map(is_there, choice)) for choice in choices)


def _strikes(lesson: ReadLesson, use: ToolUse, output: str) -> bool:
    """`output` is on one line and in lower case, for a quick first look."""
    if not (lesson.error and use.output):
        return False
    error = lesson.error.casefold()
    if max((piece.strip() for piece in error.split(GAP)), key=len) not in output:
        return False
    lines = (" ".join(line.split()) for line in use.output.casefold().splitlines())
    return any(has_error(error, line) for line in lines) and _is_own_error(lesson, use)


def _is_own_error(lesson: ReadLesson, use: ToolUse) -> bool:
    """Whether the error is this call's, and not text that it shows."""
    is_same_call = _is_call_of(lesson.call, use)
    if not use.is_shell:
        is_short = not use.is_on_files and len(use.output or "") <= _LONGEST_ERROR
        is_reading = not is_same_call and bool(re.search("(?i)grep|glob|search|fetch", use.tool))
        return (is_same_call or not lesson.call) and (
            use.is_flagged or (is_short and not is_reading)
        )
    unquoted = re.sub(r"'[^']*'|\"[^\"]*\"", "_", use.subject)
    commands = [each.strip() for each in re.split(r"&&|[;|\n]", unquoted) if each.strip()]
    if all(re.match(_VIEWERS, each) for each in commands):
        return is_same_call and (use.is_flagged or len(use.output or "") <= _LONGEST_ERROR // 4)
    is_same_program = _is_call_of(lesson.call.partition(" ")[0], use)
    return is_same_program or not lesson.call or len(lesson.error) >= _UNMISTAKABLE_CHARS


def _is_call_of(call: str, use: ToolUse) -> bool:
    if not call or without_server(call).casefold() == use.tool.casefold():
        return bool(call)
    if not use.is_shell or call.partition(" ")[0] not in use.subject:
        return False
    # Options may stand between a program and its subcommand.
    words = r"(?: [^;|&\n]{0,200}?)? ".join(map(re.escape, call.split()))
    return bool(re.search(rf"(?<![\w.-]){words}(?![\w.-])", use.subject))


def _adds_a_fix(lesson: ReadLesson, use: ToolUse) -> bool:
    """It does not if the call had the fix already, or if the error names it."""
    if lesson.editing and not lesson.protected:
        return False
    spans = [
        span for span in lesson.text.split("`")[1::2] if span not in (lesson.call, lesson.words)
    ]
    news = [span for span in spans if span not in lesson.error and span != use.tool]
    output = use.output or ""
    return not news or any(span not in use.subject and span not in output for span in news)


def _is_set_off(lesson: ReadLesson, use: ToolUse) -> bool:
    if lesson.editing:
        endings = tuple(lesson.editing.lower().split())
        return any(file.lower().endswith(endings) for file in use.edited)
    if lesson.error or not lesson.has_trigger:
        return False
    if lesson.call and not _is_call_of(lesson.call, use):
        return False
    if not lesson.words:
        return True
    text = f"{use.tool} {use.subject} {use.output if use.is_flagged else ''}"
    return has_words(lesson.words, text) and (lesson.kind == "rule" or _adds_a_fix(lesson, use))
