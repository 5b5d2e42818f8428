"""Reads what a person did to a memory's file into the ledger: an edit, a new file or a deletion.

It runs in the caller's write transaction, under the worker lock if the ledger has a worker. The
worker opens a card through it before changing that card, so that no hand edit is overwritten.
"""

import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from openviking.domain.card_files import (
    UNTRACED,
    Listing,
    as_copied,
    parse_card,
    parse_listing,
    take_hand_edit,
)
from openviking.domain.cards import Card, Change
from openviking.domain.digests import digest
from openviking.domain.history import WHOLE, Link
from openviking.domain.notes import check_note
from openviking.domain.trajectories import parse_trajectory
from openviking.domain.uris import PROFILE, Address, Scope, card_address, owner_of, parse_uri
from openviking.errors import Cause, InputError, LearningError, NotFoundError
from openviking.store import documents, notes
from openviking.store.cards import cards, lineage
from openviking.store.cards.cards import HAND, NewRevision, StoredCard
from openviking.store.documents import Document
from openviking.store.files import memory_file, renames
from openviking.store.files.workspace import Workspace
from openviking.store.scopes import find_scope
from openviking.store.sessions import trajectories
from openviking.store.usage import exposures
from openviking.store.work import tasks


def record_written(db: Connection, document: Document) -> None:
    """Record that the file holds this content, which later hand edits are compared with."""
    documents.record_written(db, document)
    if document.address.is_card:
        cards.mark_written(db, document.id)


class FileReconciler:
    """Reconciles one scope's files with the ledger, within one transaction.

    `restoring` means that a lost ledger is being rebuilt. Every card is then unknown, so an unknown
    card is not assumed to be written by hand.
    """

    def __init__(
        self,
        db: Connection,
        workspace: Workspace,
        scope_id: int,
        scope: Scope,
        *,
        restoring: bool = False,
    ) -> None:
        self._db = db
        self._workspace = workspace
        self._scope_id = scope_id
        self._scope = scope
        self._restoring = restoring
        self._load = partial(cards.load, db, scope_id, scope)
        # The cards that cite a trajectory whose file has changed.
        self._outdated: set[int] = set()
        self._has_followed_renames = False

    def open_card(self, name: str) -> StoredCard:
        """Load a card, first taking in any hand edit as a revision."""
        try:
            return self._reconcile_card(name)
        except InputError as error:
            path = self._workspace.path(card_address(self._scope, name))
            fix = "Mend or delete it, then run `ov retry`."
            message = f"{path} was left as it is, because {error}. {fix}"
            raise LearningError(Cause.BROKEN_CARD, message) from None

    def take(self, address: Address) -> None:
        """Read one file's changes into the ledger. Raises InputError if it is not a memory."""
        if address.is_card:
            self._reconcile_card(address.name)
        elif address.kind in ("note", "trajectory"):
            self._reconcile_record(address)

    def finish(self) -> None:
        """Update what search knows of the cards whose sources changed.

        Their files are not rewritten until their next revision.
        """
        for card_id in sorted(self._outdated):
            stored = cards.by_id(self._db, card_id)
            if stored.exists:
                (before,) = documents.by_ids(self._db, [stored.id])
                cards.render(self._db, stored)
                if not before.dirty:
                    documents.keep_as_written(self._db, stored.id, before.content)

    def _reconcile_record(self, address: Address) -> None:
        text = self._workspace.read(address)
        document = documents.find(self._db, self._scope_id, address.kind, address.name)
        if memory_file.digest_of(text) == (document.written_digest if document else None):
            return
        if document and text == document.content:
            # The ledger changed the file, and no person did.
            record_written(self._db, document)
        elif address.kind == "note":
            self._take_note(address, text)
        else:
            self._take_trajectory(address, document, text)

    def _take_note(self, address: Address, text: str | None) -> None:
        db = self._db
        if text is not None:
            check_note(text)
        note_id = notes.save(db, self._scope_id, address.name, text, time.time())
        documents.keep_as_written(db, note_id, text)

    def _take_trajectory(self, address: Address, known: Document | None, text: str | None) -> None:
        db = self._db
        if text is not None:
            file = parse_trajectory(address.name, text)
            row = {}
            with suppress(InputError, NotFoundError):
                archive = parse_uri(file.archive_uri, self._scope)
                if not (known and known.content):
                    row = {"task_id": tasks.id_of_archive(db, self._scope_id, archive)}
            dated = file.occurred_at.timestamp() if file.occurred_at else time.time()
            # The file has only whole seconds, so keep the ledger's finer date if the two agree.
            if known and 0 <= known.dated - dated < 1:
                dated = known.dated
            trajectory_id = trajectories.put(
                db, self._scope_id, address.name, text, file.trajectory, dated, None, **row
            )
        elif known:
            trajectories.remove(db, known)
            trajectory_id = known.id
        documents.keep_as_written(db, trajectory_id, text)
        self._outdated.update(lineage.cards_citing_any(db, [trajectory_id]))

    def _reconcile_card(self, name: str) -> StoredCard:
        db = self._db
        stored = self._load(name)
        text = self._workspace.read(stored.address)
        if memory_file.digest_of(text) == stored.written_digest:
            return stored
        document = documents.find(db, self._scope_id, stored.address.kind, name)
        if document and text == document.content:
            # The ledger wrote this text, but a crash or a running publish has yet to record that.
            record_written(db, document)
        elif (
            not self._has_followed_renames
            and name != PROFILE
            and _may_have_moved(name, text, document)
        ):
            self._has_followed_renames = True
            with self._workspace.guarded():
                renames.follow(db, self._workspace, self._scope_id, self._scope)
            return self._reconcile_card(name)
        elif text is None:
            # The card's `written_state` is kept, in case the file is put back.
            cards.remove(db, stored, HAND)
            documents.mark_written(db, stored.id, None, dirty=False)
        elif stored.exists or stored.written_digest:
            # Unless a revision is waiting to be written, the file stays exactly as it was saved.
            keep = bool(document and not document.dirty)
            edited = parse_card(name, text)
            self._merge(stored, stored.last_written, edited, text, keep=keep)
        else:
            self._add_card(stored, text)
        return self._load(name)

    def _merge(
        self, stored: StoredCard, written: Card, edited: Card, text: str, *, keep: bool
    ) -> None:
        """Store the changes from `written` to `edited` as a revision by hand.

        With `keep`, the file stays as the person saved it. Otherwise it will be written again.
        """
        listing = parse_listing(text)
        edit = take_hand_edit(stored.card, written, edited)
        if self._is_copy(stored, listing):
            edit = as_copied(edit, listing)
        merged, changes, shown = edit
        revision = self._traced(NewRevision(HAND, merged, changes), listing, shown)
        card_id = cards.revise(self._db, stored, revision)
        cards.mark_written(self._db, card_id, shown)
        if changes:
            exposures.reset_trial(self._db, self._scope_id, card_id)
        if keep:
            documents.keep_as_written(self._db, card_id, text)
        else:
            documents.mark_written(self._db, card_id, digest(text), dirty=True)

    def _is_copy(self, stored: StoredCard, listing: Listing) -> bool:
        """Whether a shared card's file lists other sources than the ledger wrote into it."""
        if not (self._scope.is_shared and listing.has_sources):
            return False
        if self._restoring:
            # A workspace that has only lost its ledger still has its users' sessions.
            return not tasks.is_in_scope(self._db, self._scope_id)
        (document,) = documents.by_ids(self._db, [stored.id])
        return not document.content or parse_listing(document.content) != listing

    def _add_card(self, stored: StoredCard, text: str) -> None:
        """Make a card from a file that is new, was put back, or has outlived its ledger."""
        edited = parse_card(stored.card.name, text)
        listing = parse_listing(text)
        card_id = cards.ensure(self._db, stored)
        stored = replace(stored, id=card_id)
        card = stored.card
        before = Card(name=edited.name)
        last = Card.model_validate_json(stored.written_state or before.to_json())
        last_texts = {lesson.text for lesson in last.lessons}
        is_put_back = any(lesson.text in last_texts for lesson in edited.lessons)
        learners = _learners(listing)
        if is_put_back:
            # The lessons of the deleted card get their ids and their sources back.
            before = last
            card = card.but(
                lessons=last.lessons,
                learners=last.learners,
                prose=last.prose,
                own_yaml=last.own_yaml,
                pinned=last.pinned,
                outgoing=last.outgoing,
            )
            lineage.relink_card(self._db, card_id, [lesson.id for lesson in last.lessons])
        elif self._restoring and learners and not self._is_copy(stored, listing):
            card = before = _restored(edited, listing).but(learners=learners)
        lineage.link(self._db, card_id, self._listed_sources(listing))
        unlisted = max(0, listing.source_count - lineage.count_sources(self._db, card_id))
        card = card.but(unlisted=unlisted)
        if card.lessons:
            carried = [Change(op="carry", lesson=lesson) for lesson in card.lessons]
            revision = NewRevision(HAND, card, carried)
            if not is_put_back:
                revision = self._traced(revision, listing, card)
            cards.revise(self._db, stored, revision)
            card = self._load(card.name).card
        is_renamed = is_put_back and listing.name not in ("", card.name)
        self._merge(replace(stored, card=card), before, edited, text, keep=not is_renamed)

    def _traced(self, revision: NewRevision, listing: Listing, shown: Card) -> NewRevision:
        """Add the lineage that the file lists for the card, and for the wordings that are new."""
        sources = self._listed_sources(listing)
        new = [each.lesson for each in revision.changes if each.op != "retire"]
        links = [
            Link(lesson.id, writer, True)
            for lesson in new
            for writer in self._trajectories_named(listing.writers_of(lesson))
        ]
        # A file that names only known sources was edited here, so its other lessons are a person's.
        is_foreign = trajectories.any_without_task(self._db, [e.trajectory_id for e in sources])
        untraced = listing.untraced(shown.lessons) if is_foreign or self._restoring else set()
        suspects = [lesson.id for lesson in new if lesson.id in untraced]
        return replace(revision, link=[*sources, *links], untraced=suspects)

    def _listed_sources(self, listing: Listing) -> list[Link]:
        fallbacks: dict[int, bool] = {}
        # Oldest first, so that sources of one date keep their order.
        for uri in reversed(listing.source_trajectories):
            for source in self._trajectories_at([uri]):
                fallbacks[source] = uri in listing.fallback_sources
        for writer in self._trajectories_named(listing.lesson_writers):
            fallbacks.setdefault(writer, False)
        return [Link(WHOLE, source, fallback) for source, fallback in fallbacks.items()]

    def _trajectories_named(self, names: Iterable[str]) -> Iterator[int]:
        """A shared file names them as `user/name`."""
        parts = (name.rpartition("/") for name in names if name != UNTRACED)
        return self._trajectories_at(
            f"viking://user/{user or self._scope.user}/memories/trajectories/{name}.md"
            for user, _, name in parts
        )

    def _trajectories_at(self, uris: Iterable[str]) -> Iterator[int]:
        for uri in uris:
            with suppress(InputError, NotFoundError):
                scope = owner_of(uri, self._scope) if self._scope.is_shared else self._scope
                address = parse_uri(uri, scope)
                if address.kind == "trajectory" and (scope_id := find_scope(self._db, scope)):
                    yield trajectories.ensure(self._db, scope_id, address.name)


def _restored(edited: Card, listing: Listing) -> Card:
    """A learner's file that outlived its ledger. Only what it shows to be typed counts as that."""
    untraced = listing.untraced(edited.lessons)
    lessons = tuple(
        lesson.but(by_hand=not (lesson.id in untraced or listing.writers_of(lesson)))
        for lesson in edited.lessons
    )
    return edited.but(lessons=lessons, next_id=len(lessons) + 1)


def _may_have_moved(name: str, text: str | None, document: Document | None) -> bool:
    """Whether the file is gone, or its front matter has begun to name another card."""
    before = renames.claimed_name(document.content if document else None)
    return text is None or renames.claimed_name(text) not in (name, before)


def _learners(listing: Listing) -> tuple[str, ...]:
    return tuple(name for name in listing.learner.replace(",", " ").split() if name != HAND)
