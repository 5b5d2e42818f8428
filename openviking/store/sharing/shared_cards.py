"""Shared cards as one user sees them. Nothing of a shared scope reaches a user in any other way.

Each has only the lessons that the user may read, and an address in the user's own scope.

They are made when they are read, since copies for each user would make a commit's cost grow with
the users.
"""

from dataclasses import dataclass, replace
from functools import cached_property

from sqlalchemy import Connection

from openviking.domain import sharing
from openviking.domain.card_files import Listing, render_card
from openviking.domain.cards import Card
from openviking.domain.lessons import Lesson
from openviking.domain.patterns import regex
from openviking.domain.text import terms
from openviking.domain.uris import PROFILE, Address, Scope
from openviking.store import documents
from openviking.store.cards import cards
from openviking.store.cards.cards import StoredCard
from openviking.store.documents import Document
from openviking.store.scopes import UNUSED, find_scope

# The name under which a user sees the shared scope's profile, which holds the operator's rules.
RULES = "shared_rules"
# This follows a card's name if the user has a card of their own with that name.
_SUFFIX = "_shared"
# This stands in for a name that holds another user's word.
_ALIAS = regex(r"experience_(\d{1,15})")


@dataclass(frozen=True)
class SharedCard:
    card: Card
    # It has the id of the shared card, and the user's scope and address.
    document: Document

    @property
    def id(self) -> int:
        return self.document.id

    @property
    def address(self) -> Address:
        return self.document.address

    @property
    def text(self) -> str:
        return self.document.content or ""


class SharedCards:
    """The shared scope itself sees its cards as they are, so for it there are none here."""

    def __init__(self, db: Connection, scope: Scope, quorum: int) -> None:
        self._db = db
        self._scope = scope
        self._quorum = quorum
        self.shared_id = UNUSED if scope.is_shared else find_scope(db, scope.shared)

    @cached_property
    def _user(self) -> int:
        return find_scope(self._db, self._scope)

    def all(self, kind: str) -> list[SharedCard]:
        if not (self.shared_id and kind in ("experience", "profile")):
            return []
        found = filter(None, map(self.of, documents.live(self._db, self.shared_id, kind)))
        return sorted(found, key=lambda each: each.address.name)

    def at(self, address: Address) -> SharedCard | None:
        if not (self.shared_id and address.kind == "experience"):
            return None
        name = address.name.removesuffix(_SUFFIX)
        keys = [("experience", address.name), ("experience", name), ("profile", PROFILE)]
        found = [documents.find(self._db, self.shared_id, *key) for key in keys]
        if alias := _ALIAS.fullmatch(name):
            found += documents.by_ids(self._db, [int(alias[1])])
        views = filter(None, map(self.of, filter(None, found)))
        return next((view for view in views if view.address == address), None)

    def of(self, document: Document) -> SharedCard | None:
        """None unless it is a card of the shared scope with a lesson that this user may read."""
        address = document.address
        if document.scope_id != self.shared_id or not (address.is_card and document.content):
            return None
        stored = cards.load(self._db, self.shared_id, address.scope, address.name)
        card = self.seen(stored.card)
        if not card.lessons:
            return None
        own = self.address_of(stored)
        if card.name != PROFILE:
            card = card.but(name=own.name)
        cues = [cue.but(name=own.name, tools=()) for cue in document.cues if cue.name]
        seen = replace(
            document,
            scope_id=self._user,
            address=own,
            content=render_card(card, Listing()),
            cues_json=documents.cues_json(cues),
        )
        return SharedCard(card, seen)

    def seen(self, card: Card) -> Card:
        return sharing.seen_by(card, self._user, self._quorum)

    def may_read_again(self, card: Card, was: Lesson) -> bool:
        """For a wording that the user's agent says it was told, which may have left the card."""
        from openviking.domain import particulars
        from openviking.store.sharing.vocabulary import Vocabulary

        now = card.lesson(was.id)
        if now and now.text == was.text and sharing.may_read(card, now, self._user, self._quorum):
            return True
        private = Vocabulary(self._db, self.shared_id).private(particulars.in_lesson(was))
        return all(self._user in holders for holders in private.values())

    def standings(self, card_id: int) -> dict[int, str]:
        """Who gets each lesson of a card, by the lessons' ids. Only a shared card has any."""
        stored = cards.by_id(self._db, card_id)
        if stored.address.scope != self._scope.shared:
            return {}
        card = stored.card
        return {each.id: sharing.standing(card, each, self._quorum) for each in card.lessons}

    def address_of(self, stored: StoredCard) -> Address:
        name = stored.card.name
        if name == PROFILE:
            name = RULES
        elif name == RULES or not self._may_read_name(stored.card):
            name = f"experience_{stored.id}"
        if documents.cards_among(self._db, self._user, [name]):
            name += _SUFFIX
        return Address(self._scope, "experience", name)

    def _may_read_name(self, card: Card) -> bool:
        if sharing.may_read_name(card, self._user):
            return True
        shown = " ".join(lesson.text for lesson in self.seen(card).lessons)
        return bool(own := set(terms(card.name))) and own <= set(terms(shown))
