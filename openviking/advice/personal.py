"""Settles a user's personal lines against a project's lessons.

What both say is told once, and the project wins where they contradict each other.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from openviking.advice.cards import ReadCard
from openviking.advice.lessons import OWN, PERSONAL, SHARED, ReadLesson
from openviking.domain.lessons import UNSOLVED
from openviking.domain.personal.twins import key_of
from openviking.domain.rules import contradicts, says_the_same, topics
from openviking.domain.triggers import Trigger

_KINDS = ("rule", "pitfall")


class Contest(NamedTuple):
    """A personal line and a project's lesson, of which only one is told."""

    winner: ReadLesson
    loser: ReadLesson
    # If not, they say the same.
    is_conflict: bool


def settled(cards: Sequence[ReadCard]) -> list[ReadCard]:
    """Settling them again changes nothing, so a hook may settle its copy."""
    lost = {each.loser: each for each in contests(e for card in cards for e in card.lessons)}
    if not lost:
        return list(cards)

    def left_of(lesson: ReadLesson) -> ReadLesson | None:
        return _guard_of_loser(lost[lesson]) if lesson in lost else lesson

    return [card._replace(lessons=[*filter(None, map(left_of, card.lessons))]) for card in cards]


def contests(lessons: Iterable[ReadLesson]) -> Iterator[Contest]:
    every = [each for each in lessons if each.kind in _KINDS]
    if not (personal := [each for each in every if each.source == PERSONAL]):
        return
    # A published lesson is a stranger's word, which lifts no guard. It is settled apart.
    ours = [each for each in every if each.source in (OWN, SHARED)]
    holders = defaultdict(list)
    for lesson in ours:
        for mark in _marks(lesson):
            holders[mark].append(lesson)
    for line in personal:
        near = dict.fromkeys(
            lesson for mark in (line.key, *_marks(line)) for lesson in holders[mark]
        )
        found = list(filter(None, (_contest(line, lesson) for lesson in near)))
        conflicts = [each for each in found if each.is_conflict]
        # A line that is overruled takes no lesson's place.
        yield from conflicts[:1] or found


def moved_key(lesson: ReadLesson) -> str:
    """The key that a personal line has if this lesson has moved there."""
    return key_of(lesson.kind, lesson.text, _trigger(lesson))


@lru_cache(maxsize=4096)
def _marks(lesson: ReadLesson) -> tuple[str, ...]:
    """Two lessons that share none of these have nothing to do with each other."""
    calls = (lesson.guard.call, lesson.guard.typed, lesson.guard.first, lesson.guard.finish)
    said = topics(" ".join([lesson.text, *calls])) if lesson.kind == "rule" else set()
    return tuple(filter(None, [moved_key(lesson), lesson.error, *sorted(said)]))


def _contest(line: ReadLesson, ours: ReadLesson) -> Contest | None:
    is_original = line.key in _marks(ours)[:1] and not ours.protected
    if is_original or _are_twins(line, ours):
        is_wider = ours.has_trigger and not line.has_trigger and not is_original
        if is_wider or (line.protected > ours.protected and (is_original or _covers(line, ours))):
            return Contest(line, ours, is_conflict=False)
        return Contest(ours, line, is_conflict=False)
    return Contest(ours, line, is_conflict=True) if _overrules(ours, line) else None


def _are_twins(line: ReadLesson, ours: ReadLesson) -> bool:
    is_same = line.kind == ours.kind and says_the_same(line.text, ours.text)
    return is_same and (_covers(line, ours) or _covers(ours, line))


def _overrules(ours: ReadLesson, line: ReadLesson) -> bool:
    if line.kind != ours.kind:
        return False
    if line.kind == "pitfall":
        is_same_program = ours.call.split()[:1] == line.call.split()[:1]
        is_same_error = bool(line.error) and ours.error == line.error and is_same_program
        return is_same_error and not (ours.key.endswith(UNSOLVED) or line.protected)
    if _stops_what_it_needs(line, ours) or _stops_what_it_needs(ours, line):
        return True
    call = "" if line.guard.first else line.guard.call
    demands = [line.text, f"Never use {call}"] if call else [line.text]
    return _covers(ours, line) and any(contradicts(ours.text, each) for each in demands)


def _stops_what_it_needs(one: ReadLesson, other: ReadLesson) -> bool:
    """Whether one's guard forbids the call that the other's guard asks for."""
    if not (one.guard_fields and other.guard_fields):
        return False
    stopped = set() if one.guard.first or one.guard.once else set(one.guard.call.split())
    needed = (other.guard.first, other.guard.finish)
    return bool(stopped) and any(stopped.issubset(each.split()) for each in needed)


def _covers(one: ReadLesson, other: ReadLesson) -> bool:
    """Whether it holds wherever the other does."""
    return not one.has_trigger or _trigger(one) == _trigger(other)


def _trigger(lesson: ReadLesson) -> Trigger:
    return Trigger(call=lesson.call, error=lesson.error, editing=lesson.editing, words=lesson.words)


def _guard_of_loser(contest: Contest) -> ReadLesson | None:
    """A twin's own guard still stops calls. As a situation with no trigger, it is never told."""
    winner, loser, is_conflict = contest
    if is_conflict or loser.guard_fields in ((), winner.guard_fields):
        return None
    untriggered = loser._replace(before_call="", call="", error="", editing="", words="")
    return untriggered._replace(kind="situation", section="Situation")
