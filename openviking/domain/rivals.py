"""Which of a profile's rules a new rule replaces, and which it may only conflict with."""

from collections.abc import Sequence

from openviking.domain.cards import Card
from openviking.domain.lessons import Lesson
from openviking.domain.markdown import RULE_SECTIONS
from openviking.domain.rules import (
    amends,
    chooses_otherwise,
    may_conflict,
    overturns,
    says_the_same,
)
from openviking.domain.triggers import Trigger


def rules_of(profile: Card) -> list[Lesson]:
    return [lesson for lesson in profile.lessons if lesson.section in RULE_SECTIONS]


def replaced_by(rule: Lesson, profile: Card) -> list[Lesson]:
    """What a person's new rule replaces. A rule with another trigger is about something else."""
    peers = [e for e in rules_of(profile) if e.id != rule.id and e.trigger == rule.trigger]
    stated = [e for e in peers if not e.by_hand and overturns(rule.text, e.text)]
    written = [e for e in peers if e.by_hand and _is_successor(rule, e)]
    # Several that stand side by side were meant to, so the new rule is one more of them.
    return stated + written if len(written) == 1 else stated


def restated_by(rule: Lesson, profile: Card) -> list[Lesson]:
    """The rules to which this one only adds a person's guard."""
    peers = (e for e in rules_of(profile) if e.id != rule.id and e.trigger == rule.trigger)
    lacking = (each for each in peers if not each.guard or each.guard.once)
    return [each for each in lacking if rule.guard and says_the_same(rule.text, each.text)]


def conflicts_of(rule: Lesson, rules: Sequence[Lesson]) -> list[Lesson]:
    """Those for a person to look at."""
    others = (e for e in rules if e.id != rule.id and _may_meet(e.trigger, rule.trigger))
    return [each for each in others if may_conflict(rule.text, each.text)]


def _is_successor(new: Lesson, old: Lesson) -> bool:
    """By giving both one trigger, the person has said that two choices are for the same case."""
    return amends(new.text, old.text) or bool(new.trigger and chooses_otherwise(new.text, old.text))


def _may_meet(a: Trigger | None, b: Trigger | None) -> bool:
    if not (a and b) or a == b:
        return True
    return not set(a.editing.split()).isdisjoint(b.editing.split())
