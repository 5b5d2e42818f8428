"""Erasing sessions from the ledger, with all that they taught. For the lock's holder."""

import json
from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import filterfalse

from sqlalchemy import Connection, exists, or_, select

from openviking.domain.cards import Card, Change
from openviking.domain.digests import session_key
from openviking.domain.history import Link, Record, changes_between
from openviking.domain.lessons import Lesson, fingerprint, is_comment
from openviking.domain.names import folder_name
from openviking.domain.uris import Address, Scope
from openviking.domain.wordings import without_wordings
from openviking.store import documents, handbooks, publications
from openviking.store.cards import cards, lineage, reviews, revisions
from openviking.store.cards.cards import NewRevision
from openviking.store.db import schema
from openviking.store.db.rows import in_parts, update_row
from openviking.store.erasure import footprint, forgotten
from openviking.store.erasure.footprint import Footprint, Touched
from openviking.store.erasure.stand_ins import StandIns
from openviking.store.files.archive_files import SessionFolder
from openviking.store.scopes import erase_name, has_user, of_project
from openviking.store.sessions import imports, session_facts, sessions, sightings
from openviking.store.usage import exposures, stops, tellings, told
from openviking.store.work import handouts, tasks, transitions

AUTHOR = "forget"


@dataclass
class Remains:
    """What is still to do outside the ledger."""

    # Files and folders to remove, relative to the workspace.
    paths: list[str] = field(default_factory=list)
    # Documents whose files and vectors must be made again, or go.
    documents: list[int] = field(default_factory=list)

    def __add__(self, other: "Remains") -> "Remains":
        return Remains(self.paths + other.paths, self.documents + other.documents)


def erase_sessions(
    db: Connection,
    scope_id: int,
    scope: Scope,
    ids: Collection[int],
    found: Footprint,
    stand_ins: StandIns,
    folders: Collection[SessionFolder],
) -> Remains:
    names = {sessions.name_of(db, each) for each in ids}
    remains = Remains([Address(scope, "session", name).location for name in names if name])
    episodes = sessions.episode_ids(db, [a for each in ids for a in sessions.archives_of(db, each)])
    _erase_sessions(db, scope_id, ids, {folder.name: folder.imported for folder in folders})
    for document_id in episodes:
        documents.obliterate(db, document_id)
    keys = [session_key(name) for name in names]
    exposures.forget(db, scope_id, keys)
    told.forget(db, scope_id, keys)
    tellings.erase_texts(db, map(fingerprint, found.texts))
    stops.forget(db, scope_id, keys)
    doomed = {(card_id, n) for card_id, touched in found.cards.items() for n in touched.doomed}
    publications.forget(db, scope, doomed.__contains__)
    gone = _erase_trajectories(db, found.trajectories)
    for touched in found.cards.values():
        _erase_lessons(db, touched, found, stand_ins)
    for card_id, touched in found.cards.items():
        if not cards.by_id(db, card_id).exists:
            remains.paths.append(touched.stored.address.location)
            documents.mark_written(db, card_id, None, dirty=False)
            gone += _erase_names(db, card_id, touched, found)
    _erase_mentions(db, scope_id, gone)
    remains.paths += [address.location for address in gone]
    facts = [each.id for each in documents.parts_of(db, list(found.cards))]
    remains.documents = [*found.trajectories, *found.cards, *episodes, *facts]
    return remains


def erase_project(db: Connection, scope: Scope) -> Remains:
    """Erase the scope's project, for every user of its account."""
    folder = folder_name(f"{scope.account}/{scope.project}")
    remains = Remains(paths=[folder])
    for scope_id in of_project(db, scope):
        remains.documents += _erase_scope(db, scope_id)
    publications.forget(db, scope, lambda _: True)
    noted = schema.hand_edits.c.path.startswith(f"{folder}/", autoescape=True)
    db.execute(schema.hand_edits.delete().where(noted))
    return remains


def erase_user(db: Connection, scope_id: int, scope: Scope) -> Remains:
    """Call it once the user's sessions have been erased from the shared scope."""
    folder = scope.folder.as_posix()
    remains = Remains([folder], _erase_scope(db, scope_id))
    erased = set(remains.documents)
    publications.forget(db, scope, lambda row: row[0] in erased)
    noted = schema.hand_edits.c.path.startswith(f"{folder}/", autoescape=True)
    db.execute(schema.hand_edits.delete().where(noted))
    db.execute(schema.api_keys.delete().filter_by(**vars(scope)))
    erase_name(db, scope_id)
    if not has_user(db, scope.account, scope.user):
        imports.disown(db, scope)
    return remains


def _erase_scope(db: Connection, scope_id: int) -> list[int]:
    """Returns its documents."""
    _erase_sessions(db, scope_id, footprint.sessions_named(db, scope_id, None), {})
    exposures.forget(db, scope_id, None)
    told.forget(db, scope_id, None)
    stops.forget(db, scope_id, None)
    handbooks.clear(db, scope_id)
    ours = select(schema.documents.c.id).where(schema.documents.c.scope_id == scope_id)
    revised = select(schema.revisions.c.id).where(schema.revisions.c.card_id.in_(ours))
    held = schema.revision_trajectories
    db.execute(held.delete().where(held.c.revision_id.in_(revised)))
    for table in (schema.revisions, schema.lesson_sources, schema.card_sources):
        db.execute(table.delete().where(table.c.card_id.in_(ours)))
    for table in (schema.origins, schema.sightings, schema.vocabulary):
        db.execute(table.delete().filter_by(scope_id=scope_id))
    emptied = schema.trajectories.update().values(body="", state="done")
    db.execute(emptied.where(schema.trajectories.c.id.in_(ours)))
    for document_id in (ids := list(db.scalars(ours))):
        _obliterate(db, document_id)
    return ids


def _erase_sessions(
    db: Connection, scope_id: int, ids: Collection[int], on_disk: Mapping[str, Sequence[str]]
) -> None:
    """`on_disk` has the imported identities that each session's folder lists, by its name."""
    # Which transcript a half-sent one is cannot be told. Its sender starts it again.
    db.execute(schema.staged.delete().filter_by(scope_id=scope_id))
    # The answers to these quote lessons.
    quoting = ("remember", "policy", handouts.TAKE_ACTION)
    answered = schema.requests.delete().where(schema.requests.c.action.in_(quoting))
    db.execute(answered.filter_by(scope_id=scope_id, state="done"))
    for session_id in ids:
        session_facts.delete(db, scope_id, session_id)
        name = sessions.name_of(db, session_id)
        forgotten.note(db, scope_id, session_id, name, on_disk.get(name, ()))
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
    sightings.remove(db, ids)
    for trajectory_id in ids:
        update_row(db, schema.trajectories, trajectory_id, body="", state="done")
        documents.obliterate(db, trajectory_id)
    for some in in_parts(ids):
        held = schema.revision_trajectories
        db.execute(held.delete().where(held.c.trajectory_id.in_(some)))
    return gone


def _erase_lessons(db: Connection, touched: Touched, found: Footprint, stand_ins: StandIns) -> None:
    card_id = touched.stored.id
    awaited = _awaited(touched, stand_ins)
    banned = {lesson.fingerprint for lesson in banned_by(touched, found)}

    def is_erased(link: Link) -> bool:
        return abs(link.lesson_id) in touched.doomed or link.trajectory_id in found.trajectories

    def is_kept_for_later(link: Link) -> bool:
        return link.lesson_id in awaited.values() and link.trajectory_id not in found.trajectories

    def cleaned(card: Card) -> Card:
        return card.without(touched.doomed).but(
            struck=tuple(lesson for lesson in card.struck if lesson.text not in found.texts),
            banned=card.banned | banned,
            awaited=awaited,
            prose=without_wordings(card.prose, found.texts),
        )

    for record in touched.records:
        details = record.details.but(
            linked=tuple(filterfalse(is_erased, record.details.linked)),
            unlinked=tuple(filterfalse(is_erased, record.details.unlinked)),
        )
        if details.frames:
            frames = (e.but(prose=without_wordings(e.prose, found.texts)) for e in details.frames)
            details = details.but(frames=tuple(frames))
        _rewrite(db, replace(record, details=details), touched, found)
    erased = filterfalse(is_kept_for_later, filter(is_erased, touched.links))
    unlinked = lineage.unlink(db, card_id, erased)
    for lesson_id in touched.doomed.intersection(awaited.values()):
        # If one of these is forgotten in turn, the lesson needs other stand-ins.
        lineage.mark_writers(db, card_id, lesson_id, stand_ins.chosen[card_id, lesson_id])
    stored = replace(touched.stored, card=cleaned(touched.stored.card))
    cards.save_state(db, card_id, stored.card)
    if stored.written_state:
        shown = Card.model_validate_json(stored.written_state)
        # Until its file is rewritten, a hand edit is merged against the lessons that it shows.
        is_kept = stored.exists and not touched.is_emptied
        shown = cleaned(shown).but(lessons=shown.lessons) if is_kept else cleaned(shown)
        update_row(db, schema.cards, card_id, written_state=shown.to_json())
    if any(each.kind == "routine" for each in touched.going):
        # Other sessions may have asked for the same.
        handbooks.note_requests(db, stored.scope_id)
    if any(map(is_comment, touched.going)):
        handbooks.note_comment(db, stored.scope_id, read_all_again=True)
    remark = f"a session was forgotten; lessons erased: {len(touched.going)}"
    if touched.is_emptied:
        cards.remove(db, stored, AUTHOR, remark=remark)
    elif stored.exists and (touched.is_changed or unlinked):
        card = stored.card
        if card.pinned and touched.going:
            # The pin moves to the lessons that stay, so that the others can be learned again.
            card = card.but(pinned=False, lessons=tuple(e.but(pinned=True) for e in card.lessons))
        cards.revise(
            db, stored, NewRevision(AUTHOR, card, changes_between(stored.card, card), remark=remark)
        )
    reviews.index_pending_card(db, card_id)


def banned_by(touched: Touched, found: Footprint) -> list[Lesson]:
    """Lessons that a person rejected, deleted or corrected, whose words go and whose ban must stay.

    One that they only polished may be learned again, since their own wording goes too.
    """
    card = touched.stored.card
    corrected = {e.lesson.id for record in touched.records for e in record.changes if e.reverses}
    going = (each for each in card.struck if each.text in found.texts)
    return [each for each in going if each.id in corrected or not card.lesson(each.id)]


def _awaited(touched: Touched, stand_ins: StandIns) -> dict[str, int]:
    """`Card.awaited` after the forget: the erased lessons that still have a stand-in."""
    known = touched.stored.card.awaited | {each.fingerprint: each.id for each in touched.going}
    return {
        mark: lesson_id
        for mark, lesson_id in known.items()
        if lesson_id not in touched.doomed or stand_ins.chosen.get((touched.stored.id, lesson_id))
    }


def kept_changes(record: Record, touched: Touched, found: Footprint) -> list[Change]:
    """What the sessions alone confirmed or proposed goes too. What they retired stays retired."""
    is_its_own = bool(record.roles) and record.authors <= found.trajectories
    return [
        change
        for change in record.changes
        if change.lesson.id not in touched.doomed
        if not (is_its_own and (change.op == "confirm" or record.review))
    ]


def _rewrite(db: Connection, record: Record, touched: Touched, found: Footprint) -> None:
    is_its_own = bool(record.roles) and record.authors <= found.trajectories
    changes = kept_changes(record, touched, found)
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
            awaited = cards.by_id(db, document.id).card.awaited
            _obliterate(db, document.id, Card(name="", awaited=awaited))
    return gone


def _obliterate(db: Connection, document_id: int, card: Card | None = None) -> None:
    """`card` is what to keep of its state."""
    documents.obliterate(db, document_id)
    db.execute(schema.cards.update().filter_by(successor_id=document_id).values(successor_id=None))
    state = (card or Card(name="")).but(name=f"/{document_id}").to_json()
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
