"""Taking what a person did to a memory's file into the ledger. For the lock's holder."""

import time
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

from sqlalchemy import Connection

from openviking.domain.card_files import Listing, parse_card, parse_listing, take_hand_edit
from openviking.domain.cards import Card, Change
from openviking.domain.names import digest
from openviking.domain.trajectories import parse_trajectory
from openviking.domain.uris import Address, Scope, address_at, parse_uri
from openviking.errors import Cause, InputError, LearningError, NotFoundError
from openviking.store import cards, documents, files, lineage, tasks, trajectories
from openviking.store.cards import HAND, Revision, StoredCard
from openviking.store.documents import Document
from openviking.store.workspace import Workspace


def record_written(db: Connection, document: Document) -> None:
    documents.mark_written(db, document.id, files.digest_of(document.content), dirty=False)
    if document.address.kind == "experience":
        cards.mark_written(db, document.id)


class Intake:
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

    def open_card(self, name: str) -> StoredCard:
        """Load a card, first taking in any hand edit as a revision."""
        try:
            return self._card(name)
        except InputError as error:
            path = self._workspace.path(Address(self._scope, "experience", name))
            fix = "Mend or delete it, then run `ov retry`."
            message = f"{path} was left as it is, because {error}. {fix}"
            raise LearningError(Cause.BROKEN_CARD, message) from None

    def take(self, address: Address) -> None:
        """Raises InputError, having changed nothing, if the file is not a memory."""
        if address.kind == "experience":
            self._card(address.name)
        else:
            self._trajectory(address)

    def finish(self) -> None:
        """Bring up to date the cards whose sources were changed."""
        for name in sorted(self._outdated):
            if (stored := self._load(name)).id and stored.stands:
                cards.render(self._db, stored.id, self._scope, stored.card)

    def _read(self, address: Address) -> str | None:
        with self._workspace.guarded():
            return files.read(self._workspace.path(address))

    def _trajectory(self, address: Address) -> None:
        db, text = self._db, self._read(address)
        document = documents.find(db, self._scope_id, "trajectory", address.name)
        if files.digest_of(text) == (document.written_digest if document else None):
            return
        if document and text == document.content:
            record_written(db, document)
            return
        if text is not None:
            file, row = parse_trajectory(address.name, text), {}
            with suppress(InputError, NotFoundError):
                archive = parse_uri(file.archive_uri, self._scope)
                if not (document and document.content):
                    row = {"task_id": tasks.id_of_archive(db, self._scope_id, archive)}
            dated = file.occurred_at.timestamp() if file.occurred_at else time.time()
            found = file.trajectory
            own_id = trajectories.put(db, self._scope_id, address.name, text, found, dated, **row)
        elif document:
            trajectories.remove(db, document)
            own_id = document.id
        documents.keep_as_written(db, own_id, text)
        self._outdated.update(lineage.cards_citing(db, own_id))

    def _card(self, name: str) -> StoredCard:
        db, stored = self._db, self._load(name)
        text = self._read(stored.address)
        if files.digest_of(text) == stored.written_digest:
            return stored
        document = documents.find(db, self._scope_id, "experience", name)
        if document and text == document.content:
            # It was written just before a crash, or by a publication that has not been recorded.
            record_written(db, document)
        elif text is None:
            self._missing(stored)
        elif stored.stands or stored.written_digest:
            # Unless a revision is waiting to be written, the file stays exactly as it was saved.
            keep = bool(document and not document.dirty)
            self._merge(stored, _written(stored), parse_card(name, text), text, keep=keep)
        else:
            self._new(stored, text)
        return self._load(name)

    def _merge(
        self, stored: StoredCard, written: Card, edited: Card, text: str, *, keep: bool
    ) -> None:
        merged, changes, shown = take_hand_edit(stored.card, written, edited)
        card_id = cards.revise(self._db, stored, Revision(HAND, merged, changes))
        cards.mark_written(self._db, card_id, shown)
        if keep:
            documents.keep_as_written(self._db, card_id, text)
        else:
            documents.mark_written(self._db, card_id, digest(text), dirty=True)

    def _missing(self, stored: StoredCard) -> None:
        if renamed_to := self._strays.get(stored.card.name):
            with suppress(InputError):
                self._card(renamed_to)
            stored = self._load(stored.card.name)
        if stored.id and stored.written_digest:
            # What the file last showed is kept, in case it is put back.
            cards.remove(self._db, stored, HAND)
            documents.mark_written(self._db, stored.id, None, dirty=False)

    @cached_property
    def _strays(self) -> dict[str, str]:
        """The cards' files that the ledger does not know, by the name in their front matter."""
        known = documents.written_digests(self._db, self._scope_id, "experience")
        folder, found = Address(self._scope, "experience", "any").path.parent, {}
        for file in files.listed(self._workspace.root / folder):
            if file.removesuffix(".md") not in known:
                with suppress(InputError):
                    address = address_at(f"{folder}/{file}")
                    found[parse_listing(self._read(address) or "").name] = address.name
        return found

    def _new(self, stored: StoredCard, text: str) -> None:
        edited, listing = parse_card(stored.card.name, text), parse_listing(text)
        old = self._load(listing.name)
        if old.stands and old.written_digest and not self._workspace.path(old.address).exists():
            self._rename(old, stored, edited, text)
            return
        stored = replace(stored, id=(card_id := cards.ensure(self._db, stored)))
        card, before = stored.card, Card(name=edited.name)
        last = Card.model_validate_json(stored.written_state or before.to_json())
        if {each.text for each in last.lessons} & {each.text for each in edited.lessons}:
            before = last
            card = last.but(next_id=card.next_id, struck=card.struck)
            lineage.relink_card(self._db, card_id, [lesson.id for lesson in last.lessons])
        elif self._restoring and (learners := _learners(listing)):
            card = before = edited.but(next_id=len(edited.lessons) + 1, learners=learners)
        self._link(card_id, listing)
        card = card.but(
            unlisted=max(0, listing.source_count - lineage.count_links(self._db, card_id))
        )
        if card.lessons:
            carried = [Change(op="carry", lesson=lesson) for lesson in card.lessons]
            cards.revise(self._db, stored, Revision(HAND, card, carried))
        self._merge(replace(stored, card=card), before, edited, text, keep=True)

    def _link(self, card_id: int, listing: Listing) -> None:
        # Oldest first, so that sources of one date keep their order.
        for uri in reversed(listing.source_trajectories):
            with suppress(InputError, NotFoundError):
                if (address := parse_uri(uri, self._scope)).kind == "trajectory":
                    source = trajectories.ensure(self._db, self._scope_id, address.name)
                    fallback = uri in listing.fallback_sources
                    lineage.link_card(self._db, card_id, *source, fallback=fallback)

    def _rename(self, old: StoredCard, stored: StoredCard, edited: Card, text: str) -> None:
        """The old name is superseded, so learners that write to it reach the new one."""
        offset = stored.card.next_id - 1

        def moved(card: Card) -> Card:
            lessons = tuple(each.but(id=each.id + offset, support=0) for each in card.lessons)
            return card.but(name=edited.name, lessons=lessons, next_id=card.next_id + offset)

        card = moved(old.card)
        carried = [Change(op="carry", lesson=lesson) for lesson in card.lessons]
        cards.revise(self._db, stored, Revision(HAND, card, carried, supersedes=old))
        documents.mark_written(self._db, old.id or 0, None, dirty=False)
        self._merge(self._load(edited.name), moved(_written(old)), edited, text, keep=False)


def _written(stored: StoredCard) -> Card:
    """What the person started from."""
    if stored.written_state and stored.written_digest:
        return Card.model_validate_json(stored.written_state)
    return Card(name=stored.card.name)


def _learners(listing: Listing) -> tuple[str, ...]:
    return tuple(name for name in listing.learner.replace(",", " ").split() if name != HAND)
