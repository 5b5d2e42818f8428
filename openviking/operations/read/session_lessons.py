"""What a session taught, and what it was told at the time. It runs in the caller's thread."""

from collections.abc import Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import groupby
from typing import Literal

from sqlalchemy import Connection

from openviking.domain.digests import session_key, wording_key
from openviking.domain.lessons import Lesson
from openviking.engine import Engine
from openviking.errors import BusyError
from openviking.operations.read.receipts import take_of_session
from openviking.store import documents
from openviking.store.cards import cards, lineage, revisions
from openviking.store.documents import Document
from openviking.store.sessions import sessions
from openviking.store.usage import exposures, tellings, told
from openviking.store.usage.tellings import Telling

# What has become of a wording since. The last three have no text.
Fate = Literal["", "reworded", "removed", "forgotten", "private", "unknown"]


@dataclass(frozen=True)
class CardLessons:
    uri: str
    lessons: list[Lesson]


@dataclass(frozen=True)
class ToldLine:
    lesson: int
    # "brief", "advise", "recall" or "check". It is empty if that was not recorded.
    operation: str
    text: str
    fate: Fate


@dataclass(frozen=True)
class ToldCard:
    # None for a card that the user cannot open.
    uri: str | None
    source: Literal["own", "shared", "personal", "published"]
    # Empty if the agent only reported that it used the card.
    lines: list[ToldLine]


def taught_by(engine: Engine, name: str) -> list[CardLessons]:
    """The lessons that rest on it today."""
    found = []
    with engine.read_scope() as (db, scope_id):
        session_id = sessions.find_session(db, scope_id, name)
        ids = set(lineage.lessons_of_session(db, session_id) if session_id else ())
        for document in documents.by_ids(db, {card_id for card_id, _ in ids}):
            if card := _as_it_is(db, engine, document):
                lessons = [each for each in card.lessons if (document.id, each.id) in ids]
                found.append(CardLessons(card.uri, lessons))
    return sorted((each for each in found if each.lessons), key=lambda each: each.uri)


def told_to(engine: Engine, name: str) -> list[ToldCard]:
    key = session_key(name)
    with suppress(BusyError):
        take_of_session(engine, key)
    with engine.read_scope() as (db, scope_id):
        every = tellings.in_session(db, scope_id, key)
        worded = {each[:2] for each in every}
        every += [Telling(*row) for row in told.shown_in(db, scope_id, key) if row not in worded]
        # The route `/used` records only cards.
        lots = exposures.withheld_by_card(db, scope_id, key)
        by_card: dict[int, list[Telling]] = {card: [] for card, held in lots.items() if not held}
        stored = sorted((each for each in every if each.card_id > 0), key=lambda e: e.card_id)
        by_card |= {card: list(own) for card, own in groupby(stored, lambda each: each.card_id)}
        found = [_told_card(db, engine, e, by_card[e.id]) for e in documents.by_ids(db, by_card)]
    if published := [_published_line(each) for each in every if each.card_id < 0]:
        found.append(ToldCard(None, "published", published))
    return [each for each in found if each.uri or each.lines]


def _as_it_is(db: Connection, engine: Engine, document: Document) -> CardLessons | None:
    if document.address.scope in (engine.scope, engine.scope.personal) and document.content:
        return CardLessons(document.address.uri, list(cards.by_id(db, document.id).card.lessons))
    shared = engine.shared_cards(db).of(document)
    return CardLessons(shared.address.uri, list(shared.card.lessons)) if shared else None


def _told_card(
    db: Connection, engine: Engine, document: Document, own: Sequence[Telling]
) -> ToldCard:
    scope = document.address.scope
    source: Literal["own", "shared", "personal"] = "shared"
    if scope in (engine.scope, engine.scope.personal):
        source = "own" if scope == engine.scope else "personal"
    card = cards.by_id(db, document.id).card
    records = revisions.of_card(db, document.id)
    # A lesson that came with an older format may be in no revision but the one that reworded it.
    versions = [*card.lessons, *card.struck]
    for change in (each for record in records for each in record.changes):
        versions += [change.lesson, change.lesson.but(text=change.was or change.lesson.text)]
    wordings = {(each.id, wording_key(each.text)): each for each in reversed(versions)}
    ids = {each.id for each in versions}
    shared = engine.shared_cards(db)
    now = _as_it_is(db, engine, document)
    lines = []
    for telling in own:
        was = wordings.get((telling.lesson_id, telling.wording))
        fate: Fate
        if not was:
            fate = "unknown" if telling.lesson_id in ids else "forgotten"
        elif source == "shared" and not shared.may_read_again(card, was):
            was, fate = None, "private"
        else:
            fate = _fate(was, now.lessons if now else ())
        lines.append(ToldLine(telling.lesson_id, telling.operation, was.text if was else "", fate))
    return ToldCard(now.uri if now else None, source, lines)


def _fate(was: Lesson, standing: Collection[Lesson]) -> Fate:
    if any(each.text == was.text for each in standing):
        return ""
    return "reworded" if any(was.id in (e.id, e.replaces) for e in standing) else "removed"


def _published_line(telling: Telling) -> ToldLine:
    fate: Fate = ""
    if not telling.text:
        fate = "forgotten" if telling.text == tellings.FORGOTTEN else "unknown"
    return ToldLine(telling.lesson_id, telling.operation, telling.text or "", fate)
