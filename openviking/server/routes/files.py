"""Routes that list, read and delete by URI."""

from itertools import islice
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from openviking.domain.markdown import split_front_matter
from openviking.domain.text import iso_date, shorten
from openviking.domain.uris import Address
from openviking.errors import InputError
from openviking.operations.delete import delete
from openviking.server.envelope import Caller, CurrentCaller, missing
from openviking.server.paths import VikingPath, home, read_path
from openviking.server.tree import Node, Tree

MAX_NODES = 100_000
_DEEPEST = 10

router = APIRouter(tags=["files"])

Offset = Annotated[int, Query(ge=0, le=10**9)]
Limit = Annotated[int, Query(ge=1, le=MAX_NODES)]


@router.get("/content/read")
def read(
    caller: CurrentCaller,
    uri: str,
    offset: Offset = 0,
    limit: Annotated[int, Query(ge=-1)] = -1,
    raw: bool = False,
) -> Response:
    """A file's text. `offset` and `limit` count lines, and `raw` keeps the front matter."""
    node = _node(caller, uri)
    if node.text is None:
        raise InputError(f"{node.path.uri} is a folder. /fs/ls lists it.")
    is_memory = node.path.address is not None
    lines = (split_front_matter(node.text)[1] if is_memory and not raw else node.text).split("\n")
    return caller.ok("\n".join(lines[offset : None if limit < 0 else offset + limit]))


@router.get("/fs/ls")
def ls(
    caller: CurrentCaller,
    uri: str,
    output: str = "agent",
    simple: bool = False,
    recursive: bool = False,
    node_limit: Limit = 1000,
    offset: Offset = 0,
) -> Response:
    """What a folder holds."""
    path, nodes = _walk(caller, uri, _DEEPEST if recursive else 1, offset, node_limit)
    if simple:
        return caller.ok([node.path.uri for node in nodes])
    return caller.ok([_entry(node, output, path if recursive else None) for node in nodes])


@router.get("/fs/tree")
def tree(
    caller: CurrentCaller,
    uri: str,
    output: str = "agent",
    node_limit: Limit = 1000,
    level_limit: Annotated[int, Query(ge=0)] = 3,
    offset: Offset = 0,
) -> Response:
    """Everything under a folder, as one list."""
    path, nodes = _walk(caller, uri, level_limit, offset, node_limit)
    return caller.ok([_entry(node, output, path) for node in nodes])


@router.get("/fs/stat")
def stat(caller: CurrentCaller, uri: str) -> Response:
    """One file's or folder's size and date."""
    entry = _entry(_node(caller, uri), "original", None)
    return caller.ok({key: value for key, value in entry.items() if key != "abstract"})


@router.delete("/fs")
def remove(caller: CurrentCaller, uri: str, recursive: bool = False) -> Response:
    """Delete a memory, a session, or a folder of them. The lessons that they taught stay."""
    path = read_path(uri, caller.engine.scope)
    doomed = list[Address]()
    with caller.engine.ledger.read() as db:
        found = Tree(db, caller.engine)
        if node := found.find(path):
            if node.text is None and not recursive:
                raise InputError(f"{path.uri} is a folder. Add recursive=true to delete it.")
            doomed = _within(found, path)
    return caller.ok(
        {"uri": path.uri, "estimated_deleted_count": delete(caller.engine, doomed) if doomed else 0}
    )


def _within(found: Tree, path: VikingPath) -> list[Address]:
    if path.address and path.address.kind != "archive":
        return [path.address]
    memories, sessions = (home(path.scope).child(name) for name in ("memories", "sessions"))
    if sessions.holds(path) and path != sessions:
        raise InputError("A session's archives are deleted with it, and not one by one.")
    nodes: list[Node] = []
    if path.holds(memories) or memories.holds(path):
        nodes += found.walk(memories if path.holds(memories) else path, 3)
    nodes += found.children(sessions) if path.holds(sessions) else ()
    return [node.path.address for node in nodes if node.path.address]


def _node(caller: Caller, uri: str) -> Node:
    path = read_path(uri, caller.engine.scope)
    with caller.engine.ledger.read() as db:
        if node := Tree(db, caller.engine).find(path):
            return node
    raise missing("file", path.uri)


def _walk(
    caller: Caller, uri: str, levels: int, offset: int, limit: int
) -> tuple[VikingPath, list[Node]]:
    node = _node(caller, uri)
    if node.text is not None:
        raise InputError(f"{node.path.uri} is not a folder.")
    with caller.engine.ledger.read() as db:
        nodes = Tree(db, caller.engine).walk(node.path, levels)
        return node.path, list(islice(nodes, offset, offset + limit))


def _entry(node: Node, output: str, top: VikingPath | None) -> dict[str, Any]:
    parts, text = node.path.parts, node.text or ""
    entry = {
        "uri": node.path.uri,
        "size": len(text.encode()),
        "isDir": node.text is None,
        "modTime": iso_date(node.changed_at),
        "abstract": shorten(split_front_matter(text[:5000])[1], 256) if node.path.address else "",
    }
    if output == "original":
        entry |= {"name": parts[-1] if parts else "", "mode": 0o755 if node.text is None else 0o644}
    return entry | {"rel_path": "/".join(parts[len(top.parts) :])} if top else entry
