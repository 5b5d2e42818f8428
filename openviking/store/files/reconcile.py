"""Taking what a person did to a memory's file into the ledger. For the lock's holder."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection

from openviking.domain.card_files import Listing, parse_card, parse_listing, take_hand_edit
from openviking.domain.cards import Card, Change
from openviking.domain.names import digest
from openviking.domain.notes import check_note
from openviking.domain.trajectories import parse_trajectory
from openviking.domain.uris import PROFILE, Address, Scope, card_address, parse_uri
from openviking.errors import Cause, InputError, LearningError, NotFoundError
from openviking.store import cards, documents, exposures, lineage, notes, tasks, trajectories
from openviking.store.cards import HAND, NewRevision, StoredCard
from openviking.store.documents import Document
from openviking.store.files import memory_file, renames
from openviking.store.files.workspace import Workspace


def record_written(db: Connection, document: Document) -> None:
    documents.record_written(db, document)
    if document.address.is_card:
        cards.mark_written(db, document.id)


class FileReconciler:
    """One scope's files, within one transaction.

    With `restoring`, the ledger is new, so a card that it does not know is no sign of a person.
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
        self._outdated: set[str] = set()
        self._followed = False

    def open_card(self, name: str) -> StoredCard:
        """Load a card, first taking in any hand edit as a revision."""
        try:
            return self._card(name)
        except InputError as error:
            path = self._workspace.path(card_address(self._scope, name))
            fix = "Mend or delete it, then run `ov retry`."
            message = f"{path} was left as it is, because {error}. {fix}"
            raise LearningError(Cause.BROKEN_CARD, message) from None

    def take(self, address: Address) -> None:
        """Raises InputError if the file is not a memory."""
        if address.is_card:
            self._card(address.name)
        elif address.kind == "note":
            self._note(address)
        elif address.kind == "trajectory":
            self._trajectory(address)

    def finish(self) -> None:
        """Search follows the cards' changed sources. Their files wait for their next revision."""
        for name in sorted(self._outdated):
            if (stored := self._load(name)).id and stored.exists:
                (before,) = documents.by_ids(self._db, [stored.id])
                cards.render(self._db, stored.id, self._scope, stored.card)
                if not before.dirty:
                    documents.keep_as_written(self._db, stored.id, before.content)

    def _is_news(self, document: Document | None, text: str | None) -> bool:
        if memory_file.digest_of(text) == (document.written_digest if document else None):
            return False
        if document and text == document.content:
            record_written(self._db, document)
            return False
        return True

    def _note(self, address: Address) -> None:
        db, text = self._db, self._workspace.read(address)
        if self._is_news(documents.find(db, self._scope_id, "note", address.name), text):
            if text is not None:
                check_note(text)
            note_id = notes.save(db, self._scope_id, address.name, text, time.time())
            documents.keep_as_written(db, note_id, text)

    def _trajectory(self, address: Address) -> None:
        db, text = self._db, self._workspace.read(address)
        document = documents.find(db, self._scope_id, "trajectory", address.name)
        if not self._is_news(document, text):
            return
        if text is not None:
            file, row = parse_trajectory(address.name, text), {}
            with suppress(InputError, NotFoundError):
                archive = parse_uri(file.archive_uri, self._scope)
                if not (document and document.content):
                    row = {"task_id": tasks.id_of_archive(db, self._scope_id, archive)}
            dated = file.occurred_at.timestamp() if file.occurred_at else time.time()
            # The file gives whole seconds.
            dated = document.dated if document and 0 <= document.dated - dated < 1 else dated
            found = file.trajectory
            own_id = trajectories.put(db, self._scope_id, address.name, text, found, dated, **row)
        elif document:
            trajectories.remove(db, document)
            own_id = document.id
        documents.keep_as_written(db, own_id, text)
        self._outdated.update(lineage.cards_citing(db, own_id))

    def _card(self, name: str) -> StoredCard:
        db, stored = self._db, self._load(name)
        text = self._workspace.read(stored.address)
        if memory_file.digest_of(text) == stored.written_digest:
            return stored
        document = documents.find(db, self._scope_id, stored.address.kind, name)
        if document and text == document.content:
            # It was written just before a crash, or by a publication that has not been recorded.
            record_written(db, document)
        elif not self._followed and name != PROFILE and _may_have_moved(name, text, document):
            self._followed = True
            with self._workspace.guarded():
                renames.follow(db, self._workspace, self._scope_id, self._scope)
            return self._card(name)
        elif text is None:
            # What the file last showed is kept, in case it is put back.
            cards.remove(db, stored, HAND)
            documents.mark_written(db, stored.id, None, dirty=False)
        elif stored.exists or stored.written_digest:
            # Unless a revision is waiting to be written, the file stays exactly as it was saved.
            keep = bool(document and not document.dirty)
            edited = parse_card(name, text)
            self._link(stored.id, parse_listing(text))
            self._merge(stored, _written(stored), edited, text, keep=keep)
        else:
            self._new(stored, text)
        return self._load(name)

    def _merge(
        self, stored: StoredCard, written: Card, edited: Card, text: str, *, keep: bool
    ) -> None:
        merged, changes, shown = take_hand_edit(stored.card, written, edited)
        card_id = cards.revise(self._db, stored, NewRevision(HAND, merged, changes))
        cards.mark_written(self._db, card_id, shown)
        if changes:
            exposures.reset_trial(self._db, self._scope_id, card_id)
        if keep:
            documents.keep_as_written(self._db, card_id, text)
        else:
            documents.mark_written(self._db, card_id, digest(text), dirty=True)

    def _new(self, stored: StoredCard, text: str) -> None:
        edited = parse_card(stored.card.name, text)
        listing = parse_listing(text)
        stored = replace(stored, id=(card_id := cards.ensure(self._db, stored)))
        card, before = stored.card, Card(name=edited.name)
        last = Card.model_validate_json(stored.written_state or before.to_json())
        if {each.text for each in last.lessons} & {each.text for each in edited.lessons}:
            before = last
            card = last.but(name=card.name, next_id=card.next_id, struck=card.struck)
            lineage.relink_card(self._db, card_id, [lesson.id for lesson in last.lessons])
        elif self._restoring and (learners := _learners(listing)):
            card = before = edited.but(next_id=len(edited.lessons) + 1, learners=learners)
        self._link(card_id, listing)
        card = card.but(
            unlisted=max(0, listing.source_count - lineage.count_links(self._db, card_id))
        )
        if card.lessons:
            carried = [Change(op="carry", lesson=lesson) for lesson in card.lessons]
            cards.revise(self._db, stored, NewRevision(HAND, card, carried))
        is_renamed = before is last and listing.name not in ("", card.name)
        self._merge(replace(stored, card=card), before, edited, text, keep=not is_renamed)

    def _link(self, card_id: int, listing: Listing) -> None:
        # Oldest first, so that sources of one date keep their order.
        for uri in reversed(listing.source_trajectories):
            with suppress(InputError, NotFoundError):
                if (address := parse_uri(uri, self._scope)).kind == "trajectory":
                    source = trajectories.ensure(self._db, self._scope_id, address.name)
                    fallback = uri in listing.fallback_sources
                    lineage.link_card(self._db, card_id, *source, fallback=fallback)


def _may_have_moved(name: str, text: str | None, document: Document | None) -> bool:
    before = renames.claimed_name(document.content if document else None)
    return text is None or renames.claimed_name(text) not in (name, before)


def _written(stored: StoredCard) -> Card:
    """What the person started from."""
    if stored.written_state and stored.written_digest:
        return Card.model_validate_json(stored.written_state)
    return Card(name=stored.card.name)


def _learners(listing: Listing) -> tuple[str, ...]:
    return tuple(name for name in listing.learner.replace(",", " ").split() if name != HAND)
