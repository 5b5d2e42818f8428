"""Erasing sessions from the ledger, with all that they taught. For the lock's holder."""

import json
from collections.abc import Collection
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection, exists, or_, select

from openviking.domain.cards import Card
from openviking.domain.history import Link, Record, changes_between
from openviking.domain.names import folder_name, session_key
from openviking.domain.uris import Address, Scope
from openviking.store import (
    cards,
    documents,
    exposures,
    footprint,
    forgotten,
    lineage,
    reviews,
    revisions,
    session_facts,
    sessions,
    tasks,
    trajectories,
    transitions,
)
from openviking.store.cards import NewRevision
from openviking.store.db import schema
from openviking.store.db.database import in_parts
from openviking.store.db.rows import update_row
from openviking.store.footprint import Footprint, Touched
from openviking.store.scopes import of_project

AUTHOR = "forget"


@dataclass
class Remains:
    """What is still to do outside the ledger."""

    # Files and folders to remove, relative to the workspace.
    paths: list[str] = field(default_factory=list)
    # Documents whose files and vectors must be made again, or go.
    documents: list[int] = field(default_factory=list)
    # The tasks that owe a consolidation again.
    tasks: list[str] = field(default_factory=list)


def erase_sessions(db: Connection, scope_id: int, scope: Scope, ids: Collection[int]) -> Remains:
    found = footprint.trace(db, ids)
    names = {sessions.name_of(db, each) for each in ids}
    remains = Remains([Address(scope, "session", name).location for name in names if name])
    episodes = [each for session_id in ids for each in _episodes(db, session_id)]
    _erase_sessions(db, scope_id, ids)
    for document_id in episodes:
        documents.obliterate(db, document_id)
    exposures.forget(db, scope_id, [session_key(name) for name in names])
    gone = _erase_trajectories(db, found.trajectories)
    for card_id, touched in found.cards.items():
        _erase_lessons(db, card_id, touched, found)
    for card_id, touched in found.cards.items():
        if not cards.by_id(db, card_id).exists:
            remains.paths.append(touched.stored.address.location)
            documents.mark_written(db, card_id, None, dirty=False)
            gone += _erase_names(db, card_id, touched, found)
    _erase_mentions(db, scope_id, gone)
    remains.paths += [address.location for address in gone]
    facts = [each.id for each in documents.parts_of(db, list(found.cards))]
    remains.documents = [*found.trajectories, *found.cards, *episodes, *facts]
    remains.tasks = trajectories.owe_again(db, found.again)
    return remains


def erase_project(db: Connection, scope: Scope) -> Remains:
    """Erase the scope's project, for every user of its account."""
    folder = folder_name(f"{scope.account}/{scope.project}")
    remains = Remains(paths=[folder])
    for scope_id in of_project(db, scope):
        remains.documents += _erase_scope(db, scope_id)
    noted = schema.hand_edits.c.path.startswith(f"{folder}/", autoescape=True)
    db.execute(schema.hand_edits.delete().where(noted))
    return remains


def _erase_scope(db: Connection, scope_id: int) -> list[int]:
    """Returns its documents."""
    _erase_sessions(db, scope_id, footprint.sessions_named(db, scope_id, None))
    exposures.forget(db, scope_id, None)
    ours = select(schema.documents.c.id).where(schema.documents.c.scope_id == scope_id)
    revised = select(schema.revisions.c.id).where(schema.revisions.c.card_id.in_(ours))
    held = schema.revision_trajectories
    db.execute(held.delete().where(held.c.revision_id.in_(revised)))
    for table in (schema.revisions, schema.lesson_sources, schema.card_sources):
        db.execute(table.delete().where(table.c.card_id.in_(ours)))
    db.execute(schema.origins.delete().filter_by(scope_id=scope_id))
    emptied = schema.trajectories.update().values(body="", state="done")
    db.execute(emptied.where(schema.trajectories.c.id.in_(ours)))
    for document_id in (ids := list(db.scalars(ours))):
        _obliterate(db, document_id)
    return ids


def _episodes(db: Connection, session_id: int) -> list[int]:
    found = (
        documents.find(db, each.scope_id, "episode", f"{each.address.name}/{each.address.number}")
        for each in sessions.archives_of(db, session_id)
    )
    return [document.id for document in found if document]


def _erase_sessions(db: Connection, scope_id: int, ids: Collection[int]) -> None:
    # Which transcript a half-sent one is cannot be told. Its sender starts it again.
    db.execute(schema.staged.delete().filter_by(scope_id=scope_id))
    for session_id in ids:
        forgotten.note(db, scope_id, session_id)
        session_facts.delete(db, scope_id, session_id)
        transitions.cancel(db, session_id, completed_too=True)
        update_row(db, schema.sessions, session_id, name="")
        ours = schema.archives.update().filter_by(session_id=session_id)
        db.execute(ours.values(digest="", outcome=None, filed=True))
        served = select(schema.task_steps.c.step_id).join(schema.tasks)
        served = served.where(schema.tasks.c.session_id == session_id)
        db.execute(schema.steps.update().where(schema.steps.c.id.in_(served)).values(notes="[]"))
        beside = select(schema.task_steps.c.task_id).where(schema.task_steps.c.step_id.in_(served))
        failed = schema.tasks.update().where(
            schema.tasks.c.id.in_(beside), schema.tasks.c.error != ""
        )
        db.execute(failed.values(error=tasks.FORGOTTEN_ERROR))


def _erase_trajectories(db: Connection, ids: Collection[int]) -> list[Address]:
    gone = [document.address for document in documents.by_ids(db, ids)]
    for trajectory_id in ids:
        update_row(db, schema.trajectories, trajectory_id, body="", state="done")
        documents.obliterate(db, trajectory_id)
    for some in in_parts(list(ids)):
        held = schema.revision_trajectories
        db.execute(held.delete().where(held.c.trajectory_id.in_(some)))
    return gone


def _erase_lessons(db: Connection, card_id: int, touched: Touched, found: Footprint) -> None:
    def is_erased(link: Link) -> bool:
        return link.lesson_id in touched.doomed or link.trajectory_id in found.trajectories

    def cleaned(card: Card) -> Card:
        struck = tuple(lesson for lesson in card.struck if lesson.text not in found.texts)
        return card.without(touched.doomed).but(struck=struck)

    for record in touched.records:
        links = ("linked", "unlinked")
        kept = {k: tuple(e for e in getattr(record.details, k) if not is_erased(e)) for k in links}
        _rewrite(db, replace(record, details=record.details.but(**kept)), touched, found)
    unlinked = lineage.unlink(db, card_id, filter(is_erased, touched.links))
    stored = replace(touched.stored, card=cleaned(touched.stored.card))
    cards.save_state(db, card_id, stored.card)
    if stored.written_state:
        shown = Card.model_validate_json(stored.written_state)
        # Until its file is rewritten, a hand edit is merged against the lessons that it shows.
        is_kept = stored.exists and not touched.is_emptied
        shown = cleaned(shown).but(lessons=shown.lessons) if is_kept else cleaned(shown)
        update_row(db, schema.cards, card_id, written_state=shown.to_json())
    remark = f"a session was forgotten; lessons erased: {len(touched.going)}"
    if touched.is_emptied:
        cards.remove(db, stored, AUTHOR, remark=remark)
    elif stored.exists and (touched.going or unlinked):
        card = stored.card
        if card.pinned and touched.going:
            # The pin moves to the lessons that stay, so that the others can be learned again.
            card = card.but(pinned=False, lessons=tuple(e.but(pinned=True) for e in card.lessons))
        cards.revise(
            db, stored, NewRevision(AUTHOR, card, changes_between(stored.card, card), remark=remark)
        )
    reviews.index_pending_card(db, card_id)


def _rewrite(db: Connection, record: Record, touched: Touched, found: Footprint) -> None:
    """What it alone confirmed or proposed goes too. What it retired stays retired."""
    is_its_own = bool(record.roles) and record.authors <= found.trajectories
    changes = [
        change
        for change in record.changes
        if change.lesson.id not in touched.doomed
        if not (is_its_own and (change.op == "confirm" or record.review))
    ]
    details = record.details
    is_changed = is_its_own or len(changes) < len(record.changes)
    supersedes = record.supersedes_id and not (is_its_own and record.review)
    if is_changed and not (changes or supersedes or details.frames or details.linked):
        revisions.delete(db, record.id)
    else:
        revisions.rewrite(db, record.id, changes, details)


def _erase_names(db: Connection, card_id: int, touched: Touched, found: Footprint) -> list[Address]:
    """A card that is gone loses the names that it had, if they came from these sessions alone."""
    first = touched.records[0] if touched.records else None
    is_theirs = first and (first.authors & found.trajectories or first.author == cards.HAND)
    if (
        touched.stored.address.kind == "profile"
        or not (is_theirs and touched.doomed)
        or reviews.of_card(db, card_id)
    ):
        return []
    signposts = select(schema.cards.c.id).where(
        schema.cards.c.successor_id == card_id,
        ~exists().where(schema.revisions.c.card_id == schema.cards.c.id),
    )
    gone, table = [], schema.documents.c
    for document in documents.by_ids(db, [card_id, *db.scalars(signposts)]):
        namesake = exists().where(
            table.scope_id == document.scope_id,
            table.kind == "trajectory",
            table.name.startswith(f"{document.address.name}-", autoescape=True),
        )
        if not db.scalar(select(namesake)):
            gone.append(document.address)
            _obliterate(db, document.id)
    return gone


def _obliterate(db: Connection, document_id: int) -> None:
    documents.obliterate(db, document_id)
    db.execute(schema.cards.update().filter_by(successor_id=document_id).values(successor_id=None))
    state = Card(name=f"/{document_id}").to_json()
    update_row(db, schema.cards, document_id, state=state, written_state=None, successor_id=None)


def _erase_mentions(db: Connection, scope_id: int, gone: Collection[Address]) -> None:
    """Of memories whose names are gone: in other tasks' remarks, and in other sessions' lists."""
    steps, used = schema.steps, schema.sessions.c.used
    ours = select(schema.task_steps.c.step_id).join(schema.tasks)
    ours = ours.where(schema.tasks.c.scope_id == scope_id)
    for address in gone:
        if address.kind == "experience":
            named = steps.c.notes.contains(json.dumps(address.name)[1:-1], autoescape=True)
            db.execute(steps.update().where(named, steps.c.id.in_(ours)).values(notes="[]"))
        db.execute(schema.hand_edits.delete().filter_by(path=address.location))
    files = [f"/{address.name}.md" for address in gone]
    for some in in_parts(files):
        listing = or_(*(used.contains(file, autoescape=True) for file in some))
        query = select(schema.sessions.c.id, used).filter_by(scope_id=scope_id).where(listing)
        for session_id, uris in db.execute(query).all():
            kept = (uri for uri in uris.split("\n") if not uri.endswith(tuple(some)))
            update_row(db, schema.sessions, session_id, used="\n".join(kept))
