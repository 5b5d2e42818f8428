"""Checking what callers pass to operations: names of memories, ids and numbers."""

import re
from typing import Any

from sqlalchemy import Connection

from openviking.domain.names import check_id
from openviking.domain.uris import (
    PERSONAL_PROJECT,
    PROFILE,
    SHARED_USER,
    Address,
    Scope,
    card_address,
    parse_uri,
)
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError
from openviking.store import documents
from openviking.store.cards import cards
from openviking.store.cards.cards import StoredCard
from openviking.store.scopes import find_scope
from openviking.store.sessions import sessions

_LARGEST_ID = 2**53


def at_least(minimum: int, name: str, value: int) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or value < minimum:
        raise InputError(f"{name} must be a whole number of at least {minimum}, not {value!r}.")
    return value


def row_id(what: str, given: Any) -> int:
    number = at_least(1, f"a {what}'s id", given)
    if number >= _LARGEST_ID:
        raise NotFoundError(f"There is no {what} {number}.")
    return number


def lesson_id(given: int | str | None) -> int | None:
    """A lesson is given as 3, "3" or "L3"."""
    if given is None:
        return None
    if isinstance(given, str) and (found := re.fullmatch(r"[Ll]?(\d{1,15})", given.strip())):
        given = int(found[1])
    return row_id("lesson", given)


def address_of(engine: Engine, card: str) -> Address:
    """`card` is a URI or a name."""
    if not isinstance(card, str) or "/" in card:
        address = parse_uri(str(card), engine.scope)
        if not address.is_card:
            raise InputError(f"{address.uri} is not a card. `ov ls` lists the cards.")
        return address
    name = check_id("name", card.strip().removesuffix(".md"))
    is_profile = name == "profile" or (name == PERSONAL_PROJECT and engine.scope.is_personal)
    return card_address(engine.scope, PROFILE if is_profile else name)


def session_name(engine: Engine, session: str) -> str:
    """`session` is a URI or an id."""
    if isinstance(session, str) and "/" not in session:
        return check_id("session id", session.strip())
    address = parse_uri(str(session), engine.scope)
    if address.kind != "session":
        raise InputError(
            f"{address.uri} is not a session. `ov why CARD` names those behind a lesson."
        )
    return address.name


def resolve(engine: Engine, given: str) -> Address:
    """`given` is a URI, or else the name of a card, a session or a note, tried in that order."""
    if not isinstance(given, str) or "/" in given:
        return parse_uri(str(given), engine.scope)
    card = address_of(engine, given)
    with engine.read_scope() as (db, scope_id):
        if cards.load(db, scope_id, engine.scope, card.name).exists:
            return card
        if sessions.find_session(db, scope_id, given.strip()):
            return Address(engine.scope, "session", given.strip())
        names = (f"{each}/{card.name}" for each in documents.categories(db, scope_id))
        found = (documents.find(db, scope_id, "note", each) for each in names)
        notes = [each.address for each in found if each and each.content is not None]
    if len(notes) > 1:
        raise InputError(f"Several notes are named so: {', '.join(e.uri for e in notes[:5])}.")
    return notes[0] if notes else card


def card_named(db: Connection, engine: Engine, card: str, *, gone_too: bool = False) -> StoredCard:
    """With `gone_too`, a card that was deleted or superseded is returned as well."""
    address = address_of(engine, card)
    stored = cards.load(db, find_scope(db, engine.scope), engine.scope, address.name)
    if stored.exists:
        return stored
    refuse_if_shared(db, engine, address)
    if gone_too and stored.id:
        return stored
    if stored.successor:
        raise NotFoundError(f"{address.uri} was renamed or superseded by {stored.successor}.")
    raise NotFoundError(f"{address.uri} does not exist. `ov ls` lists the cards.")


def refuse_if_shared(db: Connection, engine: Engine, address: Address) -> None:
    if engine.shared_cards(db).at(address):
        raise InputError(
            f"{address.name} is shared by the project's users. An operator changes it as the "
            f"user {SHARED_USER}, such as with `--user {SHARED_USER}`."
        )


def for_operator(engine: Engine) -> Engine:
    """The default user speaks for the project's shared scope, if it has one."""
    if engine.scope.user != Scope().user or not engine.access.is_operator:
        return engine
    with engine.ledger.read() as db:
        has_shared = find_scope(db, engine.scope.shared)
    return engine.within(engine.scope.shared) if has_shared else engine
