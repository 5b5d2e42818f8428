"""What the pages sum up besides the handbook's lines. It runs in the caller's thread."""

from dataclasses import dataclass

from openviking.advice.lessons import ReadLesson
from openviking.domain.rivals import conflicts_of, rules_of
from openviking.domain.uris import PROFILE
from openviking.engine import Engine
from openviking.operations.curate.lines import EditableLine
from openviking.store.cards import cards, revisions

_MOST_PITFALLS = 5


@dataclass(frozen=True)
class Rules:
    # The profile's, or None if it has no history yet.
    uri: str | None
    # By each rule's id, the rules that may conflict with it.
    conflicts: dict[int, list[str]]
    # By each rule's id, what a removal must quote to show that the rule has not changed.
    bases: dict[int, str]


def rules(engine: Engine) -> Rules:
    with engine.read_scope() as (db, scope_id):
        profile = cards.load(db, scope_id, engine.scope, PROFILE)
        has_history = revisions.newest(db, profile.id)
    every = rules_of(profile.card)
    conflicts = {rule.id: [each.text for each in conflicts_of(rule, every)] for rule in every}
    bases = {rule.id: EditableLine.of(rule).basis for rule in every}
    return Rules(profile.address.uri if has_history else None, conflicts, bases)


def costliest_pitfalls(engine: Engine) -> list[tuple[str, ReadLesson]]:
    """Each with its card's URI."""
    every = engine.reader().cards
    pitfalls = [each for each in every.lessons if each.kind == "pitfall" and each.cost]
    pitfalls.sort(key=lambda each: -each.cost)
    return [(every.by_id[each.card_id].uri, each) for each in pitfalls[:_MOST_PITFALLS]]
