"""What a card loses when a session that taught it turns out not to have succeeded."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from openviking.domain.cards import Card, arranged
from openviking.domain.history import Link, Record, without_doubles
from openviking.domain.lessons import Lesson, is_stated
from openviking.domain.trust.mentions import actions

# A pitfall holds however its session ended, but a fix does not.
_RESTING_ON_SUCCESS = ("Situation", "Approach")


class Withdrawal(NamedTuple):
    card: Card
    unlink: list[Link]
    link: list[Link]


def withdraw(
    card: Card, past: Sequence[Record], links: Sequence[Link], own: Collection[int], until: int
) -> Withdrawal:
    """Take the trajectories in `own` from behind the lessons that rested on their success.

    What they have taught since the revision `until`, with the new outcome known, stays.
    """
    theirs = [record for record in past if record.authors.intersection(own)]
    renewed = {c.lesson.id for record in theirs if record.id > until for c in record.changes}

    def is_open(lesson: Lesson) -> bool:
        is_free = not (lesson.protected or card.pinned or lesson.id in renewed)
        is_fix = lesson.kind != "routine" and not is_stated(lesson)
        is_fix = is_fix and bool(actions(lesson.text, lesson.failed_call))
        return is_free and (is_fix or lesson.section in _RESTING_ON_SUCCESS)

    lessons = {lesson.id: lesson for lesson in card.lessons}
    affected = {lesson.id for lesson in card.lessons if is_open(lesson)}
    unlink = [link for link in links if link.lesson_id in affected and link.trajectory_id in own]
    supported = {link.lesson_id for link in links if link.trajectory_id not in own}
    # The lessons whose present state a later revision has borne out or brought about.
    settled: set[int] = set()
    for record in reversed(past):
        is_theirs_alone = bool(record.authors) and record.authors.issubset(own)
        for change in record.changes:
            old = change.lesson
            if not is_theirs_alone or old.id in settled or not is_open(old):
                settled.add(old.id)
            elif change.op == "revise" and change.was and old.id in affected:
                lessons[old.id] = lessons[old.id].but(text=change.was)
            elif change.op == "retire" and old.id in supported:
                lessons[old.id] = old
            elif change.op == "add" and old.id in affected - supported:
                del lessons[old.id]
    for lesson_id in {link.lesson_id for link in unlink} - supported:
        lessons.pop(lesson_id, None)
    writers = [Link(-n, source, True) for n, source, wrote in unlink if wrote and n in lessons]
    after = card.but(lessons=arranged(lessons, card, ()))
    return Withdrawal(without_doubles(card, after), unlink, writers)
