"""The profile: facts that the user stated, as the lessons of one card."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from openviking.domain.cards import Card
from openviking.domain.edits import MOST_FACTS, Addition, Applied, Edit, apply_edit, is_newer
from openviking.domain.lessons import Lesson
from openviking.domain.text import terms
from openviking.domain.trajectories import Fact


def subject_of(lesson: Lesson) -> str:
    return lesson.key or f"fact_{lesson.id}"


def nearest(profile: Card, said: str, most: int) -> list[Lesson]:
    """The facts that these words are likeliest to confirm or contradict."""
    heard = set(terms(said))
    known = profile.without(profile.outgoing).lessons
    ranked = sorted(known, key=lambda e: (-len(heard & {*terms(f"{e.key} {e.text}")}), -e.id))
    return sorted(ranked[:most], key=lambda lesson: lesson.id)


def apply_facts(profile: Card, facts: Sequence[Fact], as_of: datetime) -> Applied:
    """A replacement is a new lesson, so that the old one's sources do not pass for its own."""
    total = Applied(profile)
    for fact in {each.subject: each for each in facts}.values():
        card, edit = total.card, Edit(profile.name)
        old = next((each for each in card.lessons if subject_of(each) == fact.subject), None)
        if old and old.text.casefold().rstrip(".") == fact.text.casefold().rstrip("."):
            edit = Edit(card.name, confirm=(old.id,))
        elif old and (old.protected or card.pinned):
            total.remarks.append(f"profile: kept {fact.subject}: it is pinned or a person's")
        elif old and is_newer(old, as_of, by=timedelta()) and old.id not in card.outgoing:
            total.remarks.append(f"profile: kept {fact.subject}: it rests on a newer session")
        else:
            edit = Edit(
                card.name, (Addition(fact.section, fact.text),), retire=(old.id,) if old else ()
            )
        applied = apply_edit(card, edit, as_of=as_of, max_lessons=MOST_FACTS)
        keyed = (
            e.but(key=fact.subject, about=fact.about) if e.id >= card.next_id else e
            for e in applied.card.lessons
        )
        total.card = applied.card.but(lessons=tuple(keyed))
        total.changes += [
            c.but(lesson=total.card.lesson(c.lesson.id) or c.lesson) for c in applied.changes
        ]
        total.remarks += applied.remarks
    return total
