"""Handing a request to the lock's holder, and naming the card that it concerns."""

from collections.abc import Mapping
from typing import Any

from sqlalchemy import Connection

from openviking.domain.names import check_id
from openviking.domain.uris import PROFILE, Address, card_address, parse_uri
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError, OpenVikingError
from openviking.store import cards, documents, requests, sessions
from openviking.store.cards import StoredCard
from openviking.store.files import hand_edits
from openviking.store.requests import Action
from openviking.store.scopes import ensure_scope, find_scope


def submit_and_wait(engine: Engine, action: Action, arguments: Mapping[str, Any]) -> dict[str, Any]:
    """Returns its result, once the files and the keyword index show it."""
    engine.require_open()
    with engine.ledger.write() as db:
        request_id = requests.add(db, ensure_scope(db, engine.scope), action, arguments, "owed")
    return answer_to(engine, request_id)


def answer_to(engine: Engine, request_id: int) -> dict[str, Any]:
    def read() -> requests.Request:
        with engine.ledger.read() as db:
            if request := requests.get(db, request_id):
                return request
        raise OpenVikingError(
            "The answer was kept too short a time. `ov history` shows any change."
        )

    def is_answered() -> bool:
        return (request := read()).state == "done" or bool(request.error)

    engine.wait_for_holder(is_answered, engine.pause)
    if (request := read()).error:
        raise request.error
    return request.result


def sync_hand_edits(engine: Engine, card: str | None = None) -> None:
    """So that what a person has just saved is known: in one card, or in the whole scope."""
    engine.require_open()
    paths = [address_of(engine, card).location] if card else []
    memories = card_address(engine.scope, PROFILE).path.parent
    folders = [] if card else [memories, memories / "experiences", memories / "trajectories"]
    if hand_edits.look(engine.ledger, map(str, folders), paths).paths:
        engine.await_files()


def address_of(engine: Engine, card: str) -> Address:
    """`card` is a URI or a name."""
    if not isinstance(card, str) or "/" in card:
        address = parse_uri(str(card), engine.scope)
        if not address.is_card:
            raise InputError(f"{address.uri} is not a card. `ov ls` lists the cards.")
        return address
    name = check_id("name", card.strip().removesuffix(".md"))
    return card_address(engine.scope, PROFILE if name == "profile" else name)


def resolve(engine: Engine, given: str) -> Address:
    """A URI, or else the name of a card, a session or a note, in that order."""
    if not isinstance(given, str) or "/" in given:
        return parse_uri(str(given), engine.scope)
    card, name = address_of(engine, given), given.strip()
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
        if cards.load(db, scope_id, engine.scope, card.name).exists:
            return card
        if sessions.find_session(db, scope_id, name):
            return Address(engine.scope, "session", name)
        names = (f"{each}/{card.name}" for each in documents.categories(db, scope_id))
        found = (documents.find(db, scope_id, "note", each) for each in names)
        notes = [each.address for each in found if each and each.content is not None]
    if len(notes) > 1:
        raise InputError(f"Several notes are named so: {', '.join(e.uri for e in notes[:5])}.")
    return notes[0] if notes else card


def card_named(db: Connection, engine: Engine, card: str, *, gone_too: bool = False) -> StoredCard:
    address = address_of(engine, card)
    stored = cards.load(db, find_scope(db, engine.scope), engine.scope, address.name)
    if stored.exists or (gone_too and stored.id):
        return stored
    if stored.successor:
        raise NotFoundError(f"{address.uri} was renamed or superseded by {stored.successor}.")
    raise NotFoundError(f"{address.uri} does not exist. `ov ls` lists the cards.")
