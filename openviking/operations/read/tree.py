"""A scope as a tree of folders and files, for the `/fs` routes. It runs in the caller's thread."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count, islice

from sqlalchemy import Connection

from openviking.domain.paths import VikingPath, home
from openviking.domain.uris import FOLDERS, Address
from openviking.engine import Engine
from openviking.errors import InputError, MissingError
from openviking.operations.erase.delete import delete
from openviking.store import documents
from openviking.store.documents import Document
from openviking.store.files.current import current_text
from openviking.store.scopes import find_scope
from openviking.store.sessions import session_facts, sessions
from openviking.store.sessions.sessions import Archive

_KINDS = {name: kind for kind, name in FOLDERS.items()}
_PAGE = 500
# The deepest memory is memories/notes/CATEGORY/NAME.md.
_MEMORY_LEVELS = 3


@dataclass(frozen=True)
class Node:
    path: VikingPath
    changed_at: float
    # None for a folder.
    text: str | None = None


def stat(engine: Engine, path: VikingPath) -> Node:
    with engine.ledger.read() as db:
        if node := _Tree(db, engine).find(path):
            return node
    raise MissingError("file", path.uri)


def walk(engine: Engine, path: VikingPath, levels: int, offset: int, limit: int) -> list[Node]:
    """One page of what a folder holds, down to `levels` below it."""
    if stat(engine, path).text is not None:
        raise InputError(f"{path.uri} is not a folder.")
    with engine.ledger.read() as db:
        return list(islice(_Tree(db, engine).walk(path, levels), offset, offset + limit))


def remove(engine: Engine, path: VikingPath, *, recursive: bool) -> int:
    """Delete a memory, a session or a folder of them. Returns how many were deleted."""
    with engine.ledger.read() as db:
        tree = _Tree(db, engine)
        node = tree.find(path)
        if node is None:
            return 0
        if node.text is None and not recursive:
            raise InputError(f"{path.uri} is a folder. Add recursive=true to delete it.")
        addresses = _deletable(tree, path)
    return delete(engine, addresses) if addresses else 0


def _deletable(tree: "_Tree", path: VikingPath) -> list[Address]:
    if path.address and path.address.kind != "archive":
        return [path.address]
    memories = home(path.scope).child("memories")
    all_sessions = home(path.scope).child("sessions")
    if all_sessions.holds(path) and path != all_sessions:
        raise InputError("A session's archives are deleted with it, and not one by one.")
    nodes: list[Node] = []
    if path.holds(memories):
        nodes += tree.walk(memories, _MEMORY_LEVELS)
    elif memories.holds(path):
        nodes += tree.walk(path, _MEMORY_LEVELS)
    if path.holds(all_sessions):
        nodes += tree.children(all_sessions)
    return [node.path.address for node in nodes if node.path.address]


class _Tree:
    def __init__(self, db: Connection, engine: Engine) -> None:
        self._db = db
        self._engine = engine
        self._scope_id = find_scope(db, engine.scope)
        self._now = time.time()

    def find(self, path: VikingPath) -> Node | None:
        match path.inside:
            case ("memories", *_) if address := path.address:
                found = documents.find(self._db, self._scope_id, address.kind, address.name)
                if found and (own := self._memory(path, found)):
                    return own
                shared = self._engine.shared_cards(self._db).at(address)
                return Node(path, shared.document.dated, shared.text) if shared else None
            case ("sessions", name):
                session_id = sessions.find_session(self._db, self._scope_id, name)
                if session_id is None:
                    return None
                return Node(path, session_facts.facts(self._db, session_id).updated_at)
        if not path.parts:
            return Node(path, self._now)
        parent = VikingPath(path.scope, path.parts[:-1])
        if (path.inside or ("",))[0] == "memories" and path.parts[-1].endswith(".md"):
            return None
        children = self.children(parent) if self.find(parent) else ()
        return next((node for node in children if node.path == path), None)

    def children(self, path: VikingPath) -> Iterator[Node]:
        db = self._db
        match path.inside:
            case None if path.parts in ((), ("user",)):
                yield Node(path.child(path.scope.user if path.parts else "user"), self._now)
            case ():
                yield from (Node(path.child(name), self._now) for name in ("memories", "sessions"))
            case ("memories",):
                yield from (Node(path.child(name), self._now) for name in _KINDS)
                yield from filter(None, [self.find(path.child("profile.md"))])
            case ("memories", "notes"):
                for name in documents.categories(db, self._scope_id):
                    yield Node(path.child(name), self._now)
            case ("memories", "notes", category):
                for note in documents.live(db, self._scope_id, "note"):
                    if note.address.name.startswith(f"{category}/"):
                        child = path.child(f"{note.address.name.partition('/')[2]}.md")
                        yield from filter(None, [self._memory(child, note)])
            case ("memories", name) if name in _KINDS:
                for offset in count(0, _PAGE):
                    page = documents.listing(db, self._scope_id, _KINDS[name], offset, _PAGE)
                    if not page:
                        break
                    nodes = (self._memory(path.child(f"{d.address.name}.md"), d) for d in page)
                    yield from filter(None, nodes)
                for each in self._engine.shared_cards(db).all(_KINDS[name]):
                    yield Node(
                        path.child(f"{each.address.name}.md"), each.document.dated, each.text
                    )
            case ("sessions",):
                listed = session_facts.listed(db, self._scope_id)
                yield from (Node(path.child(name), at) for name, at in listed.items())
            case ("sessions", _):
                yield Node(path.child("history"), self._now)
            case ("sessions", name, "history"):
                for archive in self._archives(name):
                    yield Node(
                        path.child(archive.address.path.name), archive.occurred_at.timestamp()
                    )
            case ("sessions", name, "history", number):
                for archive in self._archives(name):
                    if archive.address.path.name == number:
                        yield from self._files(path, archive)

    def walk(self, path: VikingPath, levels: int) -> Iterator[Node]:
        if not levels:
            return
        for node in self.children(path):
            yield node
            if node.text is None:
                yield from self.walk(node.path, levels - 1)

    def _memory(self, path: VikingPath, document: Document) -> Node | None:
        text = current_text(self._engine.ledger.workspace, document)
        return None if text is None else Node(path, document.dated, text)

    def _archives(self, session: str) -> list[Archive]:
        return sessions.archives_of(
            self._db, sessions.find_session(self._db, self._scope_id, session) or 0
        )

    def _files(self, path: VikingPath, archive: Archive) -> Iterator[Node]:
        at = archive.occurred_at.timestamp()
        messages = sessions.archived_messages(self._db, archive.id)
        yield Node(path.child("messages.jsonl"), at, "".join(m.to_json() + "\n" for m in messages))
        if archive.summary:
            yield Node(path.child("summary.md"), at, archive.summary + "\n")
