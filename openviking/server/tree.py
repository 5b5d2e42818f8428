"""A scope as a tree of folders and files, read from the ledger."""

import time
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from sqlalchemy import Connection

from openviking.domain.uris import FOLDERS
from openviking.engine import Engine
from openviking.server.paths import VikingPath
from openviking.store import documents, session_facts, sessions
from openviking.store.documents import Document
from openviking.store.files import folder
from openviking.store.scopes import find_scope
from openviking.store.sessions import Archive

_KINDS = {name: kind for kind, name in FOLDERS.items()}
_PAGE = 500


@dataclass(frozen=True)
class Node:
    path: VikingPath
    changed_at: float
    # None for a folder.
    text: str | None = None


class Tree:
    def __init__(self, db: Connection, engine: Engine) -> None:
        self._db = db
        self._engine = engine
        self._scope_id = find_scope(db, engine.scope)
        self._now = time.time()

    def find(self, path: VikingPath) -> Node | None:
        match path.inside:
            case ("memories", *_) if address := path.address:
                found = documents.find(self._db, self._scope_id, address.kind, address.name)
                return self._memory(path, found) if found else None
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
                    if not (
                        page := documents.listing(db, self._scope_id, _KINDS[name], offset, _PAGE)
                    ):
                        break
                    nodes = (self._memory(path.child(f"{d.address.name}.md"), d) for d in page)
                    yield from filter(None, nodes)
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
        for node in self.children(path) if levels else ():
            yield node
            if node.text is None:
                yield from self.walk(node.path, levels - 1)

    def _memory(self, path: VikingPath, document: Document) -> Node | None:
        text = folder.current_text(self._engine.ledger.workspace, document)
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
