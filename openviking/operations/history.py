"""A card's revisions, as a person reads them."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection

from openviking.domain.history import Record, diff, replay
from openviking.domain.text import iso_date
from openviking.engine import Engine
from openviking.operations.lookup import at_least, card_named
from openviking.operations.requests import sync_hand_edits
from openviking.results.control import Revision
from openviking.store import cards, documents, revisions, trajectories


def history(engine: Engine, card: str, limit: int, *, every: bool = True) -> list[Revision]:
    """Newest first. Unless `every`, revisions that only confirmed lessons are left out."""
    at_least(1, "limit", limit)
    sync_hand_edits(engine, card)
    with engine.ledger.read() as db:
        stored = card_named(db, engine, card, gone_too=True)
        records = revisions.of_card(db, stored.id)
        if not records:
            # A card that was only proposed has an id but no history. This raises for it.
            card_named(db, engine, card)
        wanted = [each.id for each in records if every or not _only_confirms(each)]
        return described(db, records, set(wanted[-limit:]))[::-1]


def _only_confirms(record: Record) -> bool:
    return bool(record.roles) and all(change.op == "confirm" for change in record.changes)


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
