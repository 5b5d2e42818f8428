"""What the home page and a session's page sum up. It runs in the caller's thread."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from openviking.advice.handbook import BRIEF_BUDGET
from openviking.advice.lessons import ReadLesson
from openviking.domain.cards import Card
from openviking.domain.digests import session_key
from openviking.domain.lessons import Lesson
from openviking.domain.rivals import conflicts_of, rules_of
from openviking.domain.uris import PROFILE
from openviking.engine import Engine
from openviking.operations.read import stops
from openviking.operations.requests import sync_hand_edits
from openviking.recall.reader import Listener
from openviking.results.memories import Stops
from openviking.store import documents
from openviking.store.cards import cards, lineage
from openviking.store.sessions import sessions
from openviking.store.usage import exposures, told

_MOST_PITFALLS = 5


@dataclass(frozen=True)
class Overview:
    brief: str
    rules: list[Lesson]
    # By each rule's id, the rules that may conflict with it.
    conflicts: dict[int, list[Lesson]]
    # The ids of the rules that the brief has no room for.
    left_out: set[int]
    # Each with its card's URI.
    pitfalls: list[tuple[str, ReadLesson]]
    profile: Card
    # What all guards have stopped. It is None if there never was one to count.
    stops: Stops | None


@dataclass(frozen=True)
class CardLessons:
    uri: str
    lessons: list[Lesson]


@dataclass(frozen=True)
class SessionLessons:
    """Lessons have their wording of today. Those that are gone are left out."""

    taught: list[CardLessons]
    told: list[CardLessons]


def overview(engine: Engine) -> Overview:
    sync_hand_edits(engine, "profile")
    with engine.read_scope() as (db, scope_id):
        profile = cards.load(db, scope_id, engine.scope, PROFILE)
    rules = rules_of(profile.card)
    reader = engine.reader()
    pitfalls = [each for each in reader.cards.lessons if each.kind == "pitfall" and each.cost]
    pitfalls.sort(key=lambda each: -each.cost)
    stopped = stops.by_guard(engine)
    return Overview(
        reader.brief(BRIEF_BUDGET, Listener()).text,
        rules,
        {rule.id: conflicts_of(rule, rules) for rule in rules},
        {each.lesson for each in reader.left_out(BRIEF_BUDGET) if each.card == profile.id},
        [(reader.cards.by_id[each.card_id].uri, each) for each in pitfalls[:_MOST_PITFALLS]],
        profile.card,
        stops.summed(stopped.values()) if stopped or reader.given.guarded else None,
    )


def of_session(engine: Engine, name: str) -> SessionLessons:
    key = session_key(name)
    with engine.read_scope() as (db, scope_id):
        session_id = sessions.find_session(db, scope_id, name)
        taught = lineage.lessons_of_session(db, session_id) if session_id else []
        # The route `/used` records only cards.
        lots = exposures.withheld_by_card(db, scope_id, key)
        recalled = [card_id for card_id, is_withheld in lots.items() if not is_withheld]
        shown = told.shown_in(db, scope_id, key)
        return SessionLessons(_by_card(db, engine, taught), _by_card(db, engine, shown, recalled))


def _by_card(
    db: Connection, engine: Engine, wanted: Iterable[told.Row], whole: Iterable[int] = ()
) -> list[CardLessons]:
    ids = set(wanted)
    found = []
    for document in documents.by_ids(db, {card_id for card_id, _ in ids}.union(whole)):
        card: Card
        if document.address.scope in (engine.scope, engine.scope.personal) and document.content:
            uri, card = document.address.uri, cards.by_id(db, document.id).card
        elif shared := engine.shared_cards(db).of(document):
            uri, card = shared.address.uri, shared.card
        else:
            continue
        found.append(CardLessons(uri, [e for e in card.lessons if (document.id, e.id) in ids]))
    return sorted(found, key=lambda each: each.uri)
