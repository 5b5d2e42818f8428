"""A card's revisions, as a person reads them."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection

from openviking.domain.cards import Card
from openviking.domain.history import Record, diff, replay
from openviking.domain.text import iso_date
from openviking.engine import Engine
from openviking.operations.lookup import address_of, at_least, card_named
from openviking.operations.requests import sync_hand_edits
from openviking.results.control import Revision
from openviking.store import documents
from openviking.store.cards import cards, lineage, revisions
from openviking.store.sessions import trajectories
from openviking.store.sharing.shared_cards import SharedCard


def history(engine: Engine, card: str, limit: int, *, every: bool = True) -> list[Revision]:
    """Newest first. Unless `every`, revisions that only confirmed lessons are left out."""
    at_least(1, "limit", limit)
    sync_hand_edits(engine, card)
    with engine.ledger.read() as db:
        if shared := engine.shared_cards(db).at(address_of(engine, card)):
            return _of_shared(db, shared)[::-1][:limit]
        stored = card_named(db, engine, card, gone_too=True)
        records = revisions.of_card(db, stored.id)
        if not records:
            # A card that was only proposed has an id but no history. This raises for it.
            card_named(db, engine, card)
        wanted = [each.id for each in records if every or not _only_confirms(each)]
        return described(db, records, set(wanted[-limit:]))[::-1]


def _of_shared(db: Connection, shared: SharedCard) -> list[Revision]:
    """When each wording that the user can read now came. Only their own sources are named."""
    shown = {lesson.face for lesson in shared.card.lessons}
    links = lineage.own_links(db, shared.id, shared.document.scope_id)
    own = {link.trajectory_id for link in links}
    blank = Card(name=shared.card.name)
    found = []
    for record in revisions.of_card(db, shared.id):
        written = [each.lesson for each in record.changes if each.lesson.id in record.written]
        if lessons := tuple(lesson for lesson in written if lesson.face in shown):
            sources = record.sources & own
            revision = Revision(
                id=record.id,
                card=shared.address.uri,
                date=iso_date(record.created_at),
                author=record.author,
                remark="",
                diff=diff(blank, blank.but(lessons=lessons)),
                confirmed=0,
                sources=[each.address.uri for each in documents.by_ids(db, sources)],
                tasks=sorted(trajectories.owners(db, sources)),
                imports=[],
            )
            found.append(revision)
    return found


def _only_confirms(record: Record) -> bool:
    """One with a remark, such as that feedback caused it, has more to tell."""
    is_plain = bool(record.roles) and not record.details.remark
    return is_plain and all(change.op == "confirm" for change in record.changes)


def described(db: Connection, records: Sequence[Record], wanted: set[int]) -> list[Revision]:
    """`records` are one card's whole history."""
    if not records:
        return []
    address = cards.by_id(db, records[0].card_id).address
    found = []
    for record, before, after in replay(address.name, records):
        if record.id not in wanted:
            continue
        owners = trajectories.owners(db, record.authors)
        found.append(
            Revision(
                id=record.id,
                card=address.uri,
                date=iso_date(record.created_at),
                author=record.author,
                remark="; ".join(filter(None, _remarks(db, record))),
                diff=diff(before, after),
                confirmed=sum(change.op == "confirm" for change in record.changes),
                sources=[each.address.uri for each in documents.by_ids(db, record.sources)],
                tasks=sorted(owners),
                imports=sorted(filter(None, {*owners.values(), record.import_id})),
            )
        )
    return found


def _remarks(db: Connection, record: Record) -> Iterator[str]:
    yield record.details.remark
    if record.supersedes_id:
        old = cards.by_id(db, record.supersedes_id).card.name
        # A forgotten card's name starts with a slash.
        if not old.startswith("/"):
            yield f"supersedes {old}"
    if record.roles and not record.sources:
        yield "unattributed"
    if "fallback" in record.roles.values():
        yield "a fallback source"
