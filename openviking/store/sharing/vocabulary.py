"""Counts the sharing users whose sessions hold each particular. It stores digests, not words."""

import hashlib
from collections import defaultdict
from collections.abc import Collection, Iterable

from sqlalchemy import Connection, bindparam, select

from openviking.domain.particulars import is_identifier, is_phrase
from openviking.store.db.rows import in_parts, insert
from openviking.store.db.schema import vocabulary

# What this many users hold is nobody's own, and is not counted further.
COMMON_USERS = 8
# Two users may have an address or a booking in common, as in a family. It is still private.
_USERS_OF_AN_IDENTIFIER = 3

_KEYS = vocabulary.c.key.in_(bindparam("keys", expanding=True))
_HOLDERS = select(vocabulary).where(_KEYS)
_DELETE = vocabulary.delete().where(_KEYS)


class Vocabulary:
    """Users are the ids of their scopes."""

    def __init__(self, db: Connection, shared_id: int) -> None:
        self._db = db
        self._shared_id = shared_id

    def key(self, piece: str) -> int:
        text = f"{self._shared_id} {piece}".encode(errors="replace")
        return int.from_bytes(hashlib.blake2b(text, digest_size=8).digest(), signed=True)

    def note(self, user: int, pieces: Iterable[str]) -> None:
        keys = {self.key(piece) for piece in pieces}
        holders = self._holders(keys)
        new = [key for key in keys if holders[key].isdisjoint((user, self._shared_id))]
        common = {key for key in new if len(holders[key]) + 1 >= COMMON_USERS}
        for some in in_parts(common):
            self._db.execute(_DELETE, {"keys": some})
        rows = [{"key": key, "scope_id": self._shared_id if key in common else user} for key in new]
        insert(self._db, vocabulary, rows)

    def private(self, pieces: Iterable[str], known: Collection[int] = ()) -> dict[int, set[int]]:
        """The keys of the pieces that would give a user away, each with the users who hold it.

        Those `known` to be private stay so when their last holder is forgotten.
        """
        by_key = {self.key(piece): piece for piece in pieces}
        holders = self._holders(by_key)
        found = {}
        for key, piece in by_key.items():
            users = holders[key]
            is_held = bool(users) or key in known
            enough = _USERS_OF_AN_IDENTIFIER if is_identifier(piece) else 2
            is_rare = len(users) < enough or is_phrase(piece)
            if is_held and is_rare and self._shared_id not in users:
                found[key] = users
        return found

    def uncommon(self, pieces: Iterable[str]) -> dict[int, set[int]]:
        """As `private`, for a text from elsewhere: a word that no user holds may be anyone's."""
        given = set(pieces)
        return self.private(given, {self.key(each) for each in given if not is_phrase(each)})

    def widespread(self, pieces: Iterable[str], users: int) -> set[str]:
        """Those that at least so many users hold."""
        by_key = {self.key(piece): piece for piece in pieces}
        holders = self._holders(by_key).items()
        return {by_key[key] for key, own in holders if len(own) >= users or self._shared_id in own}

    def held_by(self, user: int) -> set[int]:
        return set(self._db.scalars(select(vocabulary.c.key).filter_by(scope_id=user)))

    def held_only_by(self, user: int, keys: Collection[int]) -> set[int]:
        return {key for key, users in self._holders(keys).items() if users == {user}}

    def drop(self, user: int, keys: Collection[int]) -> None:
        for some in in_parts(keys):
            self._db.execute(_DELETE.filter_by(scope_id=user), {"keys": some})

    def _holders(self, keys: Collection[int]) -> defaultdict[int, set[int]]:
        holders = defaultdict(set)
        for some in in_parts(keys):
            for key, user in self._db.execute(_HOLDERS, {"keys": some}):
                holders[key].add(user)
        return holders
