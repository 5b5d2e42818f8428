"""Chooses the lessons that fit a budget: for a moment, and for a query."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from openviking.advice.cards import ReadCard, ReadCards
from openviking.advice.handbook import RULES, heading_of
from openviking.advice.lessons import ReadLesson
from openviking.advice.matching import Due, has_words
from openviking.advice.text import Block, Heading
from openviking.advice.told import Told
from openviking.domain.markdown import SECTIONS
from openviking.domain.text import terms

ADVICE_BUDGET = 800
MOST_RECALLED_FACTS = 8

# A card's pitfalls are told until it has taken this much. What decides its job is always told.
_CARD_TOKENS = 230
# The most that other cards' conditions for the same call take.
_SAME_CALL_TOKENS = 100
# The most that the reminders for one moment take.
_REMINDER_TOKENS = 320
# And those of a person's rules that are on its subject.
_POLICY_TOKENS = 400
_STATED = ("rule", "routine", "fact")

_FIXES = ("An earlier session met this error:",)
_REMINDERS = ("From earlier sessions:",)
_RECALLED_FACTS = ("What the user has said before:",)
_RECALLED = "\nLessons from earlier sessions. They may not fit this task."


class Selection(NamedTuple):
    block: Block
    # What was due and had no room, and is not to come later.
    passed_over: Sequence[ReadLesson] = ()


def for_moments(dues: Sequence[Due], cards: ReadCards, told: Told, budget: int) -> Selection:
    block = Block(budget)
    block.add(_FIXES, (lesson for due in dues for lesson in due.fixes))
    reminders = _by_standing(lesson for due in dues for lesson in due.reminders)
    for kind in _STATED:
        for lesson in (each for each in reminders if each.kind == kind):
            block.add(heading_of(lesson), [lesson])
    block.add(RULES, (lesson for due in dues for lesson in due.policy), most=_POLICY_TOKENS)
    others = [lesson for lesson in reminders if lesson.kind not in _STATED]
    others.sort(key=lambda lesson: _precedence(lesson)[0] if lesson.before_call else 0)
    passed_over = block.add(_REMINDERS, others, most=_REMINDER_TOKENS)

    asked = {card: is_clear for due in dues for card, is_clear in due.cards.items()}
    for card, is_clear in asked.items():
        passed_over += _add_card(block, cards.by_id[card], cards, told, is_clear=is_clear)
    for card in asked:
        _add_conditions_of_call(block, cards.by_id[card], cards, told)
    block.add(RULES, _untold(block, told, _rules_on_calls_in(block.lessons, cards.lessons)))
    return Selection(block, passed_over)


def for_query(
    query: str, facts: Sequence[ReadLesson], cards: Sequence[ReadCard], budget: int
) -> Selection:
    """Every card's conditions and pitfalls come before any card's plain steps."""
    block = Block(budget)
    block.add(_RECALLED_FACTS, facts[:MOST_RECALLED_FACTS], most=budget // 3 if cards else None)
    asked = set(terms(query))
    rest: list[tuple[ReadCard, list[ReadLesson]]] = []
    for card in cards:
        for section in SECTIONS:
            block.reserve(_heading_in_recall(card, section), card.lessons)
        situations = [lesson for lesson in card.lessons if lesson.kind == "situation"]
        advice = _by_worth(card, asked)
        deciding = [lesson for lesson in advice if lesson.protected or lesson.kind != "step"]
        # One line on when it applies is enough until every card has had room for its advice.
        _add_recalled(block, card, situations[:1])
        has_fitted = _add_recalled(block, card, [*advice[:1], *deciding])
        if advice and not (has_fitted or _add_recalled(block, card, advice)):
            block.remove(situations)
        else:
            rest.append((card, advice))
    for card, advice in rest:
        _add_recalled(block, card, advice)
    for card, _ in rest:
        _add_recalled(block, card, card.lessons)
    return Selection(block)


def _add_card(
    block: Block, card: ReadCard, cards: ReadCards, told: Told, *, is_clear: bool
) -> list[ReadLesson]:
    """Returns what is passed over. What decides the job stays due, as does a card with no room."""
    lessons = list(filter(comes_with_its_card, card.lessons))
    if not is_clear:
        lessons = [each for each in lessons if each.before_call or _decides(each)]
    # An error of the card's call helps beforehand, whichever card has it.
    lessons += [each for each in _of_other_cards(card, cards) if each.error]
    due = sorted(_untold(block, told, lessons), key=_precedence)
    heading = (f"From earlier sessions, on {card.name}:",)
    block.reserve(heading, lessons)
    room = block.room
    block.add(heading, filter(_decides, due))
    left_out = block.add(heading, due, most=_CARD_TOKENS - (room - block.room))
    if block.room == room:
        return []
    return [lesson for lesson in left_out if not _decides(lesson)]


def _add_conditions_of_call(block: Block, card: ReadCard, cards: ReadCards, told: Told) -> None:
    """One call may serve several jobs. Each one's conditions come under its own name."""
    conditions = [each for each in _of_other_cards(card, cards) if each.kind == "condition"]
    room = block.room
    for lesson in sorted(_untold(block, told, conditions), key=_precedence):
        heading = f"On {cards.by_id[lesson.card_id].name}, which also calls `{lesson.before_call}`:"
        block.add((heading,), [lesson], most=_SAME_CALL_TOKENS - (room - block.room))


def _rules_on_calls_in(
    advice: Sequence[ReadLesson], lessons: Iterable[ReadLesson]
) -> list[ReadLesson]:
    """Advice may lead to a call, and the rules for that call would then come after it."""
    named = " ".join(span for each in advice for span in each.text.split("`")[1::2])
    rules = (each for each in lessons if each.kind == "rule")
    return [each for each in rules if has_words(each.call or each.words, named)]


def _of_other_cards(card: ReadCard, cards: ReadCards) -> list[ReadLesson]:
    """Those that must precede the card's main call."""
    main = card.calls[:1]
    return [e for e in cards.triggers.lessons if e.before_call in main and e.card_id != card.id]


def _untold(block: Block, told: Told, lessons: Iterable[ReadLesson]) -> list[ReadLesson]:
    """Two cards, or two sources, may have the same lesson."""
    written = {lesson.text for lesson in block.lessons}
    return [lesson for lesson in told.new_among(lessons) if lesson.text not in written]


def comes_with_its_card(lesson: ReadLesson) -> bool:
    """Whether it is told unasked once its card's job is asked for."""
    if lesson.kind == "situation" or lesson.editing:
        return False
    if lesson.protected or lesson.before_call:
        return True
    if lesson.kind == "pitfall":
        # A command's pitfall waits for its error, unless it keeps striking.
        return not lesson.error or lesson.support > 1
    return lesson.kind != "step"


def _decides(lesson: ReadLesson) -> bool:
    return lesson.protected or lesson.kind == "condition"


def _precedence(lesson: ReadLesson) -> tuple[int, int]:
    """Lower is told first. A pitfall that a real error stands behind precedes a mere warning."""
    tests = (
        lesson.protected and not _is_remark(lesson),
        lesson.kind == "condition",
        bool(lesson.error),
        lesson.kind != "step" or lesson.protected,
        True,
    )
    return tests.index(True), -lesson.support


def _is_remark(lesson: ReadLesson) -> bool:
    """Whether it is a comment that was filed as no correction."""
    return lesson.kind == "step" and lesson.is_from_comments


def _by_standing(lessons: Iterable[ReadLesson]) -> list[ReadLesson]:
    """A person's first, then the most repeated. One with a trigger can wait for it."""
    return sorted(lessons, key=lambda each: (not each.protected, -each.support, each.has_trigger))


def _by_worth(card: ReadCard, asked: Collection[str]) -> list[ReadLesson]:
    """First comes any lesson that has most of the query's words, as when it quotes an error."""
    particular = set(asked) - set(terms(card.name))

    def is_asked_for(lesson: ReadLesson) -> bool:
        shared = particular.intersection(terms(lesson.text))
        return len(shared) > max(1, len(particular) / 2)

    advice = (lesson for lesson in card.lessons if lesson.kind != "situation")
    return sorted(advice, key=lambda lesson: (not is_asked_for(lesson), _precedence(lesson)))


def _add_recalled(block: Block, card: ReadCard, lessons: Iterable[ReadLesson]) -> bool:
    """Returns whether any of them fitted."""
    before = len(block.lessons)
    for lesson in lessons:
        block.add(_heading_in_recall(card, lesson.section), [lesson])
    return len(block.lessons) > before


def _heading_in_recall(card: ReadCard, section: str) -> Heading:
    name = card.uri.rpartition("/")[2].removesuffix(".md")
    return _RECALLED, f"\n# {name} ({card.uri})", f"{section}:"
