"""Routes that list, read and delete by URI."""

from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from openviking.domain.markdown import split_front_matter
from openviking.domain.text import iso_date, shorten
from openviking.domain.uris import Address
from openviking.errors import InputError
from openviking.operations.delete import delete
from openviking.server.envelope import Caller, Who, missing
from openviking.server.paths import Place, home, read_place
from openviking.server.tree import Node, Tree

MAX_NODES = 100_000
_DEEPEST = 10

router = APIRouter(tags=["files"])

Offset = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int, Query(ge=1, le=MAX_NODES)]


@router.get("/content/read")
def read(
    who: Who,
    uri: str,
    offset: Offset = 0,
    limit: Annotated[int, Query(ge=-1)] = -1,
    raw: bool = False,
) -> Response:
    """A file's text. `offset` and `limit` count lines, and `raw` keeps the front matter."""
    node = _node(who, uri)
    if node.text is None:
        raise InputError(f"{node.place.uri} is a folder. /fs/ls lists it.")
    is_memory = node.place.address is not None
    lines = (split_front_matter(node.text)[1] if is_memory and not raw else node.text).split("\n")
    return who.ok("\n".join(lines[offset : None if limit < 0 else offset + limit]))


@router.get("/fs/ls")
def ls(
    who: Who,
    uri: str,
    output: str = "agent",
    simple: bool = False,
    recursive: bool = False,
    node_limit: Limit = 1000,
    offset: Offset = 0,
) -> Response:
    """What a folder holds."""
    place, nodes = _walk(who, uri, _DEEPEST if recursive else 1, offset, node_limit)
    if simple:
        return who.ok([node.place.uri for node in nodes])
    return who.ok([_entry(node, output, place if recursive else None) for node in nodes])


@router.get("/fs/tree")
def tree(
    who: Who,
    uri: str,
    output: str = "agent",
    node_limit: Limit = 1000,
    level_limit: Annotated[int, Query(ge=0)] = 3,
    offset: Offset = 0,
) -> Response:
    """Everything under a folder, as one list."""
    place, nodes = _walk(who, uri, level_limit, offset, node_limit)
    return who.ok([_entry(node, output, place) for node in nodes])


@router.get("/fs/stat")
def stat(who: Who, uri: str) -> Response:
    """One file's or folder's size and date."""
    entry = _entry(_node(who, uri), "original", None)
    return who.ok({key: value for key, value in entry.items() if key != "abstract"})


@router.delete("/fs")
def remove(who: Who, uri: str, recursive: bool = False) -> Response:
    """Delete a memory, a session, or a folder of them. The lessons that they taught stay."""
    place = read_place(uri, who.engine.scope)
    doomed = list[Address]()
    with who.engine.ledger.read() as db:
        found = Tree(db, who.engine)
        if node := found.find(place):
            if node.text is None and not recursive:
                raise InputError(f"{place.uri} is a folder. Add recursive=true to delete it.")
            doomed = _within(found, place)
    return who.ok(
        {"uri": place.uri, "estimated_deleted_count": delete(who.engine, doomed) if doomed else 0}
    )


def _within(found: Tree, place: Place) -> list[Address]:
    if place.address and place.address.kind != "archive":
        return [place.address]
    memories, sessions = (home(place.scope).child(name) for name in ("memories", "sessions"))
    if sessions.holds(place) and place != sessions:
        raise InputError("A session's archives are deleted with it, and not one by one.")
    nodes: list[Node] = []
    if place.holds(memories) or memories.holds(place):
        nodes += found.walk(memories if place.holds(memories) else place, 3)
    nodes += found.children(sessions) if place.holds(sessions) else ()
    return [node.place.address for node in nodes if node.place.address]


def _node(who: Caller, uri: str) -> Node:
    place = read_place(uri, who.engine.scope)
    with who.engine.ledger.read() as db:
        if node := Tree(db, who.engine).find(place):
            return node
    raise missing("file", place.uri)


def _walk(who: Caller, uri: str, levels: int, offset: int, limit: int) -> tuple[Place, list[Node]]:
    node = _node(who, uri)
    if node.text is not None:
        raise InputError(f"{node.place.uri} is not a folder.")
    with who.engine.ledger.read() as db:
        nodes = Tree(db, who.engine).walk(node.place, levels)
        return node.place, list(islice(nodes, offset, offset + limit))


def _entry(node: Node, output: str, top: Place | None) -> dict[str, Any]:
    parts, text = node.place.parts, node.text or ""
    entry = {
        "uri": node.place.uri,
        "size": len(text.encode()),
        "isDir": node.text is None,
        "modTime": iso_date(node.changed_at),
        "abstract": shorten(split_front_matter(text[:5000])[1], 256) if node.place.address else "",
    }
    if output == "original":
        entry |= {"name": parts[-1] if parts else "", "mode": 0o755 if node.text is None else 0o644}
    return entry | {"rel_path": "/".join(parts[len(top.parts) :])} if top else entry
