"""Listing and showing what a scope holds, in the caller's thread. It starts no learning."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from typing import Any

from sqlalchemy import Connection

from openviking.domain.card_files import render_body
from openviking.domain.cards import Card
from openviking.domain.messages import Message
from openviking.domain.text import MAX_QUERY_CHARS, well_formed
from openviking.domain.uris import Address, card_address
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError
from openviking.operations.lookup import card_named, resolve
from openviking.operations.read import published
from openviking.recall.checkout.workplace import Workplace
from openviking.results.context import Context
from openviking.results.memories import Entry, Memory
from openviking.store import documents
from openviking.store.cards import cards, lineage
from openviking.store.files import hand_edits
from openviking.store.files.current import current_text
from openviking.store.scopes import find_scope
from openviking.store.sessions import live_messages, sessions
from openviking.store.sessions.sessions import Archive
from openviking.store.sharing.shared_cards import SharedCard

KINDS = ("experience", "trajectory", "session", "archive", "episode", "note", "profile")


@dataclass(frozen=True)
class ListItem:
    uri: str
    content: str
    date: float | None = None
    score: float | None = None


@dataclass(frozen=True)
class CardView:
    card: Card
    id: int
    exists: bool
    # The URI of the card that replaced it, if any.
    successor: str | None
    sources: int
    # Why its file cannot be read, if it cannot.
    broken: list[str]
    # Whether it is a shared card, which this user can only read.
    is_shared: bool = False
    # Whether it is only in the published folder.
    is_published: bool = False
    # For a card of the shared scope: who gets each lesson, by the lessons' ids.
    standings: dict[int, str] = field(default_factory=dict)


@dataclass(frozen=True)
class SessionView:
    archives: list[Archive]
    # The archive that `messages` are from, or None if they are not committed yet.
    archive: Archive | None
    messages: list[Message]


def check_kind(kind: str, allowed: tuple[str, ...] = KINDS) -> str:
    singular = {"card": "experience", "cards": "experience", "trajectories": "trajectory"}
    name = singular.get(str(kind).lower(), str(kind).lower().removesuffix("s"))
    if name not in allowed:
        raise InputError(f"{kind!r} is not a kind here. Use one of {', '.join(allowed)}.")
    return name


def entries(engine: Engine, kind: str, workplace: Workplace | None = None) -> list[Entry]:
    kind = check_kind(kind)
    with engine.read_scope() as (db, scope_id):
        if kind == "session":
            names = sessions.session_names(db, scope_id)
            found = [Address(engine.scope, "session", name) for name in names]
        elif kind == "archive":
            found = [archive.address for archive in sessions.archives_in(db, scope_id)]
        else:
            # A file that a person has just deleted is not listed, though the ledger still has it.
            found = [
                document.address
                for document in documents.live(db, scope_id, kind)
                if current_text(engine.ledger.workspace, document) is not None
            ]
            found += [each.address for each in engine.shared_cards(db).all(kind)]
            in_files = (card_address(engine.scope, e) for e in published.names(engine, workplace))
            found += [each for each in in_files if each.kind == kind and each not in found]
            found.sort(key=lambda address: address.name)
    return [Entry(address.uri, kind) for address in found]


def is_empty(engine: Engine) -> bool:
    with engine.read_scope() as (db, scope_id):
        if documents.any_in(db, scope_id) or sessions.count_sessions(db, scope_id):
            return False
        return not engine.shared_cards(db).all("experience")


def listing(engine: Engine, kind: str, offset: int, limit: int) -> tuple[int, list[ListItem]]:
    """How many there are of a kind, and one page of them with their text."""
    items = []
    with engine.read_scope() as (db, scope_id):
        if kind == "session":
            for name, changed_at, summary in sessions.listing(db, scope_id, offset, limit):
                items.append(
                    ListItem(Address(engine.scope, "session", name).uri, summary, changed_at)
                )
            return sessions.count_sessions(db, scope_id), items
        for document in documents.listing(db, scope_id, kind, offset, limit):
            if text := current_text(engine.ledger.workspace, document):
                items.append(ListItem(document.address.uri, text, document.dated))
        own = documents.count(db, scope_id, kind)
        shared = engine.shared_cards(db).all(kind)
        for each in shared[max(0, offset - own) : max(0, offset + limit - own)]:
            items.append(ListItem(each.address.uri, each.text, each.document.dated))
        return own + len(shared), items


def named_like(engine: Engine, kind: str, text: str, limit: int) -> list[ListItem]:
    """Those with this text in their names."""
    text = well_formed(text.strip()[:MAX_QUERY_CHARS]).replace("\0", "")
    with engine.read_scope() as (db, scope_id):
        if kind == "session":
            return [
                ListItem(Address(engine.scope, "session", name).uri, summary, changed_at)
                for name, changed_at, summary in sessions.listing(db, scope_id, 0, limit, text)
            ]
        part = "_".join(text.lower().split())
        found = documents.named_like(db, scope_id, kind, part, limit)
        found += [e.document for e in engine.shared_cards(db).all(kind) if part in e.address.name]
    return [ListItem(each.address.uri, each.content or "", each.dated) for each in found]


def view_card(engine: Engine, address: Address) -> CardView:
    """It may be a card that was deleted or superseded."""
    from openviking.operations.requests import sync_hand_edits

    sync_hand_edits(engine, address.uri)
    with engine.ledger.read() as db:
        if shared := engine.shared_cards(db).at(address):
            links = lineage.own_links(db, shared.id, shared.document.scope_id)
            sources = len({link.trajectory_id for link in links})
            view = CardView(shared.card, shared.id, True, None, sources, [], is_shared=True)
            return replace(view, standings=engine.shared_cards(db).standings(shared.id))
        in_files = published.card_named(engine, None, address.name)
        own = cards.load(db, find_scope(db, engine.scope), engine.scope, address.name)
        if in_files and not own.exists:
            return CardView(in_files, 0, True, None, 0, [], is_published=True)
        stored = card_named(db, engine, address.uri, gone_too=True)
        return CardView(
            card=stored.card,
            id=stored.id,
            exists=stored.exists,
            successor=card_address(engine.scope, stored.successor).uri
            if stored.successor
            else None,
            sources=lineage.count_sources(db, stored.id) + stored.card.unlisted,
            broken=[each.reason for each in hand_edits.broken(db, address.location)],
            standings=engine.shared_cards(db).standings(stored.id),
        )


def view_session(engine: Engine, address: Address) -> SessionView:
    """An archive's messages. For a session, the uncommitted ones, or else its first archive's."""
    with engine.read_scope() as (db, scope_id):
        row = sessions.find_session(db, scope_id, address.name)
        if row is not None:
            archives = sessions.archives_of(db, row)
            if address.kind == "session":
                live = list(live_messages.load(db, row).values())
                if live or not archives:
                    return SessionView(archives, None, live)
            for archive in archives:
                if address.number in (0, archive.address.number):
                    return SessionView(
                        archives, archive, sessions.archived_messages(db, archive.id)
                    )
    raise NotFoundError(f"{address.uri} does not exist.")


def show(engine: Engine, uri: str, workplace: Workplace | None = None) -> Memory:
    address = resolve(engine, uri)
    with engine.read_scope() as (db, scope_id):
        if address.kind in ("session", "archive"):
            text = _session_text(db, scope_id, address)
        else:
            document = documents.find(db, scope_id, address.kind, address.name)
            text = current_text(engine.ledger.workspace, document) if document else None
        if address.is_card:
            stored = cards.load(db, scope_id, engine.scope, address.name)
            if text is not None:
                return _card(db, stored, text)
            if shared := engine.shared_cards(db).at(address):
                return _shared_card(db, shared)
            if card := published.card_named(engine, workplace, address.name):
                return Memory(
                    address.uri, address.kind, render_body(card), [], [], _lessons(card, {})
                )
            if stored.successor:
                successor = Address(engine.scope, "experience", stored.successor).uri
                raise NotFoundError(f"{address.uri} was renamed or superseded by {successor}.")
    if text is None and address.kind == "profile":
        raise NotFoundError(
            "There is no profile yet. `ov remember` adds a rule to it, and sessions add to it "
            "where memory.user_memory is on."
        )
    if text is None:
        raise NotFoundError(
            f"{address.uri} does not exist. `ov ls --kind {address.kind}` lists them."
        )
    return Memory(address.uri, address.kind, text)


def _card(db: Connection, stored: cards.StoredCard, text: str) -> Memory:
    links = lineage.citations(db, stored.id)
    lessons = _lessons(stored.card, lineage.sources_by_lesson(db, stored.id))
    sources = [link.address.uri for link in links]
    fallbacks = [link.address.uri for link in links if link.fallback]
    deleted = [link.address.uri for link in links if not link.cue]
    return Memory(
        stored.address.uri, stored.address.kind, text, sources, fallbacks, lessons, deleted
    )


def _shared_card(db: Connection, shared: SharedCard) -> Memory:
    """Of its sources, only the user's own are named."""
    links = lineage.own_links(db, shared.id, shared.document.scope_id)[::-1]
    own = {each.id: each.address for each in documents.by_ids(db, {e.trajectory_id for e in links})}
    behind: dict[int, list[Address]] = {}
    for link in links:
        behind.setdefault(link.lesson_id, []).append(own[link.trajectory_id])
    sources = list(dict.fromkeys(own[link.trajectory_id].uri for link in links))
    address = shared.address
    return Memory(
        address.uri, address.kind, shared.text, sources, [], _lessons(shared.card, behind)
    )


def _lessons(card: Card, behind: Mapping[int, Sequence[Address]]) -> list[dict[str, Any]]:
    return [
        {
            "id": lesson.id,
            "section": lesson.section,
            "text": lesson.text,
            "kind": lesson.kind,
            "before_call": lesson.before_call,
            "by_hand": lesson.by_hand,
            "pinned": lesson.pinned,
            "trigger": lesson.trigger and asdict(lesson.trigger),
            "guard": (guard := card.guard_of(lesson)) and asdict(guard),
            "sources": [source.uri for source in behind.get(lesson.id, ())],
        }
        for lesson in card.lessons
    ]


def _session_text(db: Connection, scope_id: int, address: Address) -> str | None:
    session_id = sessions.find_session(db, scope_id, address.name)
    if session_id is None:
        return None
    archives = sessions.archives_of(db, session_id)
    if address.kind == "session":
        parts = [f"## {a.address.uri}\n\n{a.summary or '(no summary)'}" for a in archives]
        if live := list(live_messages.load(db, session_id).values()):
            parts.append(f"## Not yet committed\n\n{Context(messages=live).text}")
        return "\n\n".join(parts)
    for archive in archives:
        if archive.address != address:
            continue
        messages = sessions.archived_messages(db, archive.id)
        numbered = (f"[{n}] {Context(messages=[m]).text}" for n, m in enumerate(messages, 1))
        summary = archive.summary or "(no summary)"
        return f"## Summary\n\n{summary}\n\n## Messages\n\n" + "\n".join(numbered)
    return None
