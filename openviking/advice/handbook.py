"""Which lessons make the handbook, in which order, and its text.

The order depends on the lessons alone and not on the clock, so the text changes only when they do.
"""

from collections.abc import Sequence

from openviking.advice.lessons import PERSONAL, ReadLesson
from openviking.advice.text import Block, Heading
from openviking.domain.markdown import PROFILE_SECTIONS

BRIEF_BUDGET = 900

RULES = ("The user has set these rules:",)
PERSONAL_RULES = ("The user's rules for all projects. A rule of this project wins a conflict:",)
ROUTINES = (
    "The user's habits. Expect these requests, and work as they say. They are no permission: "
    "merge, push, deploy or delete only when asked.",
)
FACTS = ("The user has said before:",)
FINDINGS = ("Known from earlier sessions:",)
PITFALLS = ("These went wrong in earlier sessions:",)
HEADINGS = (RULES, PERSONAL_RULES, ROUTINES, FACTS, FINDINGS, PITFALLS)
_BY_KIND: dict[str, Heading] = {"routine": ROUTINES, "fact": FACTS, "pitfall": PITFALLS}

# For a person to say something again costs as much as this many wasted calls.
_CALLS_FOR_A_REMARK = 3
# A lesson that last mattered this many days before the newest one weighs half.
_HALF_LIFE_DAYS = 180
# However many rules a person has written, they leave this share for the costliest pitfalls.
_PITFALL_SHARE = 0.2
# Those of single cards, which the handbook step has not merged or judged.
_MOST_CARD_PITFALLS = 5
# This many of the costliest have their share.
_FIRST_PITFALLS = 3


def ranked(lessons: Sequence[ReadLesson]) -> list[ReadLesson]:
    """All that belongs in the handbook. A person's come first, and then the weightiest."""
    newest = max((each.day for each in lessons), default=0)

    def rank(lesson: ReadLesson) -> tuple[bool, bool, float]:
        age = newest - lesson.day if lesson.day else 0
        is_persons = lesson.protected and lesson.kind != "pitfall"
        # A person's rule with a trigger can wait for it.
        can_wait = is_persons and lesson.has_trigger
        return not is_persons, can_wait, -_weight(lesson) * 0.5 ** (age / _HALF_LIFE_DAYS)

    general = [each for each in lessons if _holds_across_jobs(each)]
    known = {each.error for each in general if each.error}
    local: list[ReadLesson] = []
    for lesson in sorted(filter(_keeps_striking, lessons), key=rank):
        if lesson.error not in known and len(local) < _MOST_CARD_PITFALLS:
            local.append(lesson)
            known |= {lesson.error} - {""}
    return sorted([*general, *local], key=rank)


def written(lines: Sequence[ReadLesson], budget: int) -> Block:
    """What does not fit is still due, when its trigger or its subject comes up."""
    block = Block(budget)
    for heading in HEADINGS:
        block.reserve(heading, lines)
    pitfalls = [each for each in lines if each.kind == "pitfall"]
    block.add(PITFALLS, pitfalls[:_FIRST_PITFALLS], most=round(budget * _PITFALL_SHARE))
    for lesson in lines:
        block.add(heading_of(lesson), [lesson])
    return block


def heading_of(lesson: ReadLesson) -> Heading:
    if lesson.kind == "fact" and lesson.section != "User":
        return FINDINGS
    return _BY_KIND.get(lesson.kind, PERSONAL_RULES if lesson.source == PERSONAL else RULES)


def _weight(lesson: ReadLesson) -> float:
    """In wasted calls."""
    times = max(lesson.support, 1)
    if lesson.kind == "pitfall":
        return max(lesson.cost, times)
    # With a trigger it is told anyway, if a little late.
    return (times * _CALLS_FOR_A_REMARK + lesson.cost) / (2 if lesson.has_trigger else 1)


def _holds_across_jobs(lesson: ReadLesson) -> bool:
    """What came up once waits for its trigger, if it has one. So does a fact about the user."""
    if lesson.kind != "rule" and lesson.section not in PROFILE_SECTIONS:
        return False
    if lesson.kind == "fact" and lesson.section == "User":
        return lesson.support > 1
    return lesson.protected or lesson.support > 1 or not lesson.has_trigger


def _keeps_striking(lesson: ReadLesson) -> bool:
    """Whether it is a card's pitfall that is worth knowing early. A lint rule waits for an edit."""
    is_on_card = lesson.kind == "pitfall" and lesson.section not in PROFILE_SECTIONS
    is_recurring = lesson.support > 1 or lesson.protected
    return is_on_card and is_recurring and lesson.has_trigger and not lesson.editing
