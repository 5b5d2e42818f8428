"""What the home page and a session's page sum up. It runs in the caller's thread."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import Connection

from openviking.advice.adviser import BRIEF_BUDGET
from openviking.advice.playbook import Tip, TipId
from openviking.domain.cards import Card
from openviking.domain.digests import session_key
from openviking.domain.lessons import Lesson
from openviking.domain.markdown import RULE_SECTIONS
from openviking.domain.uris import PROFILE
from openviking.engine import Engine
from openviking.operations.requests import sync_hand_edits
from openviking.store import documents
from openviking.store.cards import cards, lineage
from openviking.store.scopes import find_scope
from openviking.store.sessions import sessions
from openviking.store.usage import exposures, told

_MOST_PITFALLS = 5


@dataclass(frozen=True)
class Overview:
    brief: str
    rules: list[Lesson]
    # The ids of the rules that the brief has no room for.
    left_out: set[int]
    # Each with its card's URI.
    pitfalls: list[tuple[str, Tip]]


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
    with engine.ledger.read() as db:
        adviser = engine.playbooks.current(db, engine.scope).adviser
        profile = cards.load(db, find_scope(db, engine.scope), engine.scope, PROFILE)
    playbook = adviser.playbook
    pitfalls = [tip for tip in playbook.tips if tip.kind == "pitfall" and tip.cost]
    pitfalls.sort(key=lambda tip: -tip.cost)
    return Overview(
        adviser.brief(BRIEF_BUDGET, lambda _: False).text,
        [lesson for lesson in profile.card.lessons if lesson.section in RULE_SECTIONS],
        {tip.lesson for tip in adviser.rules_left_out(BRIEF_BUDGET) if tip.card == profile.id},
        [(playbook.pages[tip.card].uri, tip) for tip in pitfalls[:_MOST_PITFALLS]],
    )


def of_session(engine: Engine, name: str) -> SessionLessons:
    with engine.ledger.read() as db:
        scope_id, key = find_scope(db, engine.scope), session_key(name)
        session_id = sessions.find_session(db, scope_id, name)
        taught = lineage.lessons_of_session(db, session_id) if session_id else []
        # A recall without the ledger, and `/used`, record only cards.
        lots = exposures.withheld_by_card(db, scope_id, key)
        recalled = [card_id for card_id, is_withheld in lots.items() if not is_withheld]
        shown = told.shown_in(db, scope_id, key)
        return SessionLessons(_by_card(db, engine, taught), _by_card(db, engine, shown, recalled))


def _by_card(
    db: Connection, engine: Engine, wanted: Iterable[TipId], whole: Iterable[int] = ()
) -> list[CardLessons]:
    ids = set(wanted)
    found = []
    for document in documents.by_ids(db, {card_id for card_id, _ in ids}.union(whole)):
        card: Card
        if document.address.scope == engine.scope and document.content:
            uri, card = document.address.uri, cards.by_id(db, document.id).card
        elif shared := engine.shared_cards(db).of(document):
            uri, card = shared.address.uri, shared.card
        else:
            continue
        found.append(CardLessons(uri, [e for e in card.lessons if (document.id, e.id) in ids]))
    return sorted(found, key=lambda each: each.uri)
