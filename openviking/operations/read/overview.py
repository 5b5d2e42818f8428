"""What the pages sum up besides the handbook's lines. It runs in the caller's thread."""

from openviking.advice.lessons import ReadLesson
from openviking.domain.rivals import conflicts_of, rules_of
from openviking.domain.uris import PROFILE
from openviking.engine import Engine
from openviking.store.cards import cards

_MOST_PITFALLS = 5


def conflicts(engine: Engine) -> dict[tuple[str, int], list[str]]:
    """By the profile's URI and each rule's id, the rules that may conflict with it."""
    with engine.read_scope() as (db, scope_id):
        profile = cards.load(db, scope_id, engine.scope, PROFILE)
    rules = rules_of(profile.card)
    uri = profile.address.uri
    return {(uri, rule.id): [each.text for each in conflicts_of(rule, rules)] for rule in rules}


def costliest_pitfalls(engine: Engine) -> list[tuple[str, ReadLesson]]:
    """Each with its card's URI."""
    every = engine.reader().cards
    pitfalls = [each for each in every.lessons if each.kind == "pitfall" and each.cost]
    pitfalls.sort(key=lambda each: -each.cost)
    return [(every.by_id[each.card_id].uri, each) for each in pitfalls[:_MOST_PITFALLS]]
