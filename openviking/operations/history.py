"""A card's revisions, as a person reads them."""

from collections.abc import Iterator, Sequence

from sqlalchemy import Connection

from openviking.domain.history import Record, diff, replay
from openviking.domain.text import iso_date
from openviking.engine import Engine
from openviking.operations.requests import card_named, sync_hand_edits
from openviking.results.control import Revision
from openviking.store import cards, documents, revisions, trajectories


def history(engine: Engine, card: str, limit: int, *, every: bool = True) -> list[Revision]:
    """Unless `every`, those in which a learner only confirmed lessons are left out."""
    sync_hand_edits(engine, card)
    with engine.ledger.read() as db:
        stored = card_named(db, engine, card, gone_too=True)
        if not (records := revisions.of_card(db, stored.id)):
            card_named(db, engine, card)
        wanted = [
            e.id
            for e in records
            if every or not e.roles or any(c.op != "confirm" for c in e.changes)
        ]
        return described(db, records, set(wanted[-limit:]))[::-1]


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
    # A forgotten card's name starts with a slash.
    if record.supersedes_id and (old := cards.by_id(db, record.supersedes_id).card.name)[0] != "/":
        yield f"supersedes {old}"
    if record.roles and not record.sources:
        yield "unattributed"
    if "fallback" in record.roles.values():
        yield "a fallback source"
