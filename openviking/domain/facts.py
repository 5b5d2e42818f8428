"""The profile: facts that the user stated, as the lessons of one card."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from openviking.domain.cards import Card, Citations
from openviking.domain.edits import MOST_FACTS, Addition, Applied, Edit, apply_edit, is_newer
from openviking.domain.lessons import Lesson
from openviking.domain.markdown import RULE_SECTIONS
from openviking.domain.messages import Message
from openviking.domain.own_words import own_words
from openviking.domain.retractions import takes_back
from openviking.domain.rivals import rules_of
from openviking.domain.rules import are_for_other_cases, bears_out, overturns, says_the_same
from openviking.domain.sentences import is_for_a_while
from openviking.domain.text import terms
from openviking.domain.trajectories import STATEMENT, Fact, Source, Trajectory

# A longer message holds the words of almost any rule.
_LONGEST_REMARK = 500


def subject_of(lesson: Lesson) -> str:
    return lesson.key or f"fact_{lesson.id}"


def nearest(profile: Card, said: str, most: int) -> list[Lesson]:
    """The facts that these words are likeliest to confirm or contradict."""
    heard = set(terms(said))
    known = [e for e in profile.without(profile.outgoing).lessons if e.kind != "pitfall"]
    ranked = sorted(known, key=lambda e: (-len(heard & {*terms(f"{e.key} {e.text}")}), -e.id))
    return sorted(ranked[:most], key=lambda lesson: lesson.id)


def statement(facts: Sequence[Fact]) -> list[Trajectory]:
    """One trajectory that holds the facts, or none."""
    if not facts:
        return []
    places = [fact.message for fact in facts]
    trajectory = Trajectory(
        name=STATEMENT,
        task="The user stated facts about themselves, their preferences or their project.",
        outcome="unknown",
        steps=tuple(fact.text or fact.about or f"Took back {fact.subject}." for fact in facts),
        first_message=min(places),
        last_message=max(places),
        facts=tuple(facts),
    )
    return [trajectory]


def borne_out(proposed: Sequence[Lesson], messages: Sequence[Message]) -> list[Fact]:
    """Those of an agent's proposed rules that the user's own words state."""
    remarks = [
        (number, text)
        for number, text in (own_words(messages) if proposed else ())
        if len(text) <= _LONGEST_REMARK and not text.rstrip().endswith("?")
        if not is_for_a_while(text)
    ]
    found = []
    for rule in proposed:
        if place := next((n for n, text in remarks if bears_out(text, rule.text)), None):
            subject = f"proposed_{rule.id}"
            found.append(
                Fact(section="Preferences", subject=subject, text=rule.text, message=place)
            )
    return found


def apply_facts(profile: Card, source: Source) -> Applied:
    """A replacement is a new lesson, so that the old one's sources do not pass for its own."""
    total = Applied(profile)
    as_of = source.occurred_at
    for fact in _standing(source.trajectory.facts):
        card = total.card
        edit = _edit_for(card, fact, as_of, {source.id: (fact.message,)} if fact.message else {})
        if isinstance(edit, str):
            total.remarks.append(f"profile: kept {fact.subject}: {edit}")
            continue
        applied = apply_edit(card, edit, as_of=as_of, max_lessons=MOST_FACTS)
        key = fact.subject
        if any(each.key == key for each in applied.card.lessons):
            # It is a rule for another case. One subject for both would take both back at once.
            key = f"{key}_{card.next_id}"
        keyed = (
            e.but(key=key, about=fact.about) if e.id >= card.next_id else e
            for e in applied.card.lessons
        )
        total.card = applied.card.but(lessons=tuple(keyed))
        total.changes += [
            c.but(lesson=total.card.lesson(c.lesson.id) or c.lesson) for c in applied.changes
        ]
        total.remarks += applied.remarks
    return total


def _standing(facts: Sequence[Fact]) -> list[Fact]:
    """Those that no later one of the same session replaces."""
    return [
        fact
        for place, fact in enumerate(facts, 1)
        if not any(_settles(later, fact.subject, fact.text) for later in facts[place:])
    ]


def _settles(fact: Fact, subject: str, text: str) -> bool:
    """A model may give one subject to the rules for two parts of a project."""
    is_rule = bool(fact.text and text) and fact.section in RULE_SECTIONS
    return fact.subject == subject and not (is_rule and are_for_other_cases(fact.text, text))


def _edit_for(card: Card, fact: Fact, as_of: datetime, cited: Citations) -> Edit | str:
    """The edit, or else why the profile stays as it is."""
    is_rule = fact.section in RULE_SECTIONS
    for lesson in card.lessons:
        is_same = lesson.text.casefold().rstrip(".") == fact.text.casefold().rstrip(".")
        if is_same or (is_rule and says_the_same(lesson.text, fact.text)):
            return Edit(card.name, confirm=(lesson.id,), cited={lesson.id: cited})
    if any(says_the_same(each.text, fact.text) for each in card.struck):
        return "a person removed what the session says"
    replaced = [each for each in card.lessons if _settles(fact, subject_of(each), each.text)]
    if not fact.text:
        learned = (e for e in card.lessons if e.section in RULE_SECTIONS and not e.protected)
        replaced += [e for e in learned if e not in replaced and takes_back(fact.about, e.text)]
    if is_rule:
        overturned = [each for each in rules_of(card) if overturns(fact.text, each.text)]
        # A session's rule has no trigger, so it does not replace one that has.
        replaced += [e for e in overturned if e not in replaced and (e.protected or not e.trigger)]
    for old in replaced:
        if old.protected or card.pinned:
            return "it is pinned or a person's"
        if is_newer(old, as_of, by=timedelta()) and old.id not in card.outgoing:
            return "it rests on a newer session"
    addition = Addition(fact.section, fact.text, cited=cited)
    return Edit(card.name, (addition,), retire=tuple(old.id for old in replaced))
