"""What a forget means for other people: lessons that stop being shared, and published copies."""

from collections.abc import Collection, Iterable

from sqlalchemy import Connection

from openviking.domain import sharing
from openviking.domain.history import Record
from openviking.domain.lessons import Lesson, is_own
from openviking.engine import Engine
from openviking.results.control import ErasedLesson, Forgetting, PublishedCopy
from openviking.store import documents, publications
from openviking.store.cards import cards, lineage, revisions
from openviking.store.cards.cards import StoredCard
from openviking.store.erasure.footprint import Footprint, Touched
from openviking.store.scopes import find_scope

_UNREADABLE = "(a shared lesson)"


def add_footprint(db: Connection, engine: Engine, report: Forgetting, found: Footprint) -> None:
    places = publications.places(db, engine.scope)
    shared = engine.shared_cards(db)
    for touched in found.cards.values():
        stored = touched.stored
        uri = stored.address.uri
        texts = _wordings(stored, touched.records)
        going = set(touched.doomed)
        if stored.scope_id == shared.shared_id:
            uri = shared.address_of(stored).uri
            texts = {each.id: each.text for each in shared.seen(stored.card).lessons}
            for lesson in _unshared(db, engine, touched, found.trajectories):
                going.add(lesson.id)
                report.unshared.append(ErasedLesson(uri, lesson.text, is_own(lesson), False))
        report.published += [
            PublishedCopy(uri, texts.get(number, _UNREADABLE), places[stored.id, number])
            for number in sorted(going)
            if (stored.id, number) in places
        ]


def add_scopes(db: Connection, engine: Engine, report: Forgetting, ids: Collection[int]) -> None:
    """For scopes that go whole."""
    by_card: dict[int, dict[int, list[str]]] = {}
    for (card_id, number), places in sorted(publications.places(db, engine.scope).items()):
        by_card.setdefault(card_id, {})[number] = places
    for document in documents.by_ids(db, by_card):
        if document.scope_id in ids and document.address.is_card:
            stored = cards.by_id(db, document.id)
            texts = _wordings(stored, revisions.of_card(db, stored.id))
            report.published += [
                PublishedCopy(stored.address.uri, texts[number], places)
                for number, places in by_card[stored.id].items()
                if number in texts
            ]


def _wordings(stored: StoredCard, records: Iterable[Record]) -> dict[int, str]:
    """Also of lessons that have left the card, since a published copy may outlast them."""
    past = [change.lesson for record in records for change in record.changes]
    return {each.id: each.text for each in (*past, *stored.card.lessons)}


def _unshared(
    db: Connection, engine: Engine, touched: Touched, leaving: Collection[int]
) -> list[Lesson]:
    card, quorum = touched.stored.card, engine.config.memory.shared_min_users
    links = lineage.own_links(db, touched.stored.id, find_scope(db, engine.scope))
    lost = {each.lesson_id for each in links}
    lost -= {each.lesson_id for each in links if each.trajectory_id not in leaving}
    return [
        lesson
        for lesson in card.lessons
        if lesson.id in lost - touched.doomed and not lesson.is_vouched_for
        if sharing.is_shared(card, lesson, quorum)
        and not sharing.is_shared(card, lesson, quorum + 1)
    ]
