"""What is told where published lessons and stored ones meet.

A published rule stands as an instruction file's does: above what was learned, and below what a
person wrote here. This decides only the telling. No guard is lifted by it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from openviking.advice.cards import ReadCard
from openviking.advice.lessons import PERSONAL, ReadLesson
from openviking.domain.instructions.comparison import Instructions
from openviking.domain.instructions.statements import Statement, sentences_of


class Conflict(NamedTuple):
    published: ReadLesson
    other: ReadLesson

    @property
    def loser(self) -> ReadLesson | None:
        """Between two published rules, a person must choose."""
        if self.other.is_published:
            return None
        # A published rule is the project's own. A rule whose guard still holds must be told.
        gives_way = self.other.source == PERSONAL and not self.other.guard_fields
        if gives_way or not self.other.protected:
            return self.other
        return self.published if self.other.kind == "rule" else None


class Settled(NamedTuple):
    cards: list[ReadCard]
    conflicts: list[Conflict]


def settle(cards: Sequence[ReadCard]) -> Settled:
    """The stored cards come first."""
    twins: dict[tuple[str, ...], list[ReadLesson]] = {}
    for card in cards:
        for lesson in card.lessons:
            twins.setdefault(_identity(lesson, card), []).append(lesson)
    untold = {lesson for same in twins.values() for lesson in _superfluous(same)}
    # What both sides say is not in dispute between them.
    alone = [same[0] for same in twins.values() if same[0].is_published == same[-1].is_published]
    conflicts = list(_conflicts(alone))
    lost = {each.loser for each in conflicts}
    untold.update(lesson for same in twins.values() if same[0] in lost for lesson in same)
    kept = [card._replace(lessons=[e for e in card.lessons if e not in untold]) for card in cards]
    return Settled(_folded(kept), conflicts)


def _identity(lesson: ReadLesson, card: ReadCard) -> tuple[str, ...]:
    """A lesson that nothing but its card brings up is another lesson on another card."""
    home = "" if card.is_profile or lesson.has_trigger or lesson.before_call else card.name
    case = (lesson.editing, lesson.words) if lesson.protected else ("", "")
    return home, lesson.wording, *case


def _superfluous(same: Sequence[ReadLesson]) -> Sequence[ReadLesson]:
    """A stored lesson has its sources, so it stays unless the published one is told sooner."""
    stored = [each for each in same if not each.is_published]
    published = [each for each in same if each.is_published]
    if not published:
        return []
    best = max(published, key=lambda each: (each.protected, each.cost, each.support))
    if all(_is_told_sooner(best, each) for each in stored):
        return [each for each in same if each is not best]
    return published


def _is_told_sooner(published: ReadLesson, stored: ReadLesson) -> bool:
    if stored.protected:
        return False
    waits = stored.has_trigger and stored.support <= 1
    return published.protected or (waits and published.support > 1)


def _conflicts(lessons: Sequence[ReadLesson]) -> Iterator[Conflict]:
    rules = [each for each in lessons if each.is_published and each.kind == "rule"]
    if not rules:
        return
    instructions = Instructions(
        Statement(sentence, (), "", place)
        for place, rule in enumerate(rules)
        for sentence in sentences_of(rule.text)
    )
    seen = set()
    for lesson in lessons:
        if lesson.kind == "situation" or (lesson.is_published and lesson.kind != "rule"):
            continue
        if found := instructions.against(lesson.text, lesson.call):
            rule = rules[found.line]
            if rule is not lesson and (lesson, rule) not in seen and _may_meet(rule, lesson):
                seen.add((rule, lesson))
                yield Conflict(rule, lesson)


def _may_meet(rule: ReadLesson, lesson: ReadLesson) -> bool:
    """A person's rule for some files or some topic says nothing of the others."""
    cases = [(e.editing, e.words) if e.protected else ("", "") for e in (rule, lesson)]
    return cases[0] == cases[1]


def _folded(cards: Sequence[ReadCard]) -> list[ReadCard]:
    """Two cards for one job would each weaken the other's match. So the first takes all lessons."""
    folded = list(cards)
    first: dict[str, int] = {}
    for place, card in enumerate(cards):
        home = first.setdefault(card.name, place)
        if home != place and card.is_published and not card.is_profile:
            host = folded[home]
            entry = host.entry._replace(text_terms=host.entry.text_terms + card.entry.text_terms)
            folded[home] = host._replace(lessons=[*host.lessons, *card.lessons], entry=entry)
            folded[place] = card._replace(lessons=[])
    return folded
