"""Routes that list, read and delete by URI."""

from typing import Annotated, Any

from fastapi import APIRouter, Query, Response

from openviking.domain.markdown import split_front_matter
from openviking.domain.paths import VikingPath
from openviking.domain.text import iso_date, shorten
from openviking.errors import InputError
from openviking.operations.read import tree as files
from openviking.operations.read.tree import Node
from openviking.server.envelope import CurrentCaller
from openviking.server.paths import read_path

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
    node = files.stat(caller.engine, read_path(uri, caller.engine.scope))
    if node.text is None:
        raise InputError(f"{node.path.uri} is a folder. /fs/ls lists it.")
    text = node.text
    if node.path.address and not raw:
        text = split_front_matter(text)[1]
    end = None if limit < 0 else offset + limit
    return caller.ok("\n".join(text.split("\n")[offset:end]))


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
    path = read_path(uri, caller.engine.scope)
    nodes = files.walk(caller.engine, path, _DEEPEST if recursive else 1, offset, node_limit)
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
    path = read_path(uri, caller.engine.scope)
    nodes = files.walk(caller.engine, path, level_limit, offset, node_limit)
    return caller.ok([_entry(node, output, path) for node in nodes])


@router.get("/fs/stat")
def stat(caller: CurrentCaller, uri: str) -> Response:
    """One file's or folder's size and date."""
    entry = _entry(files.stat(caller.engine, read_path(uri, caller.engine.scope)), "original", None)
    return caller.ok({key: value for key, value in entry.items() if key != "abstract"})


@router.delete("/fs")
def remove(caller: CurrentCaller, uri: str, recursive: bool = False) -> Response:
    """Delete a memory, a session, or a folder of them. The lessons that they taught stay."""
    path = read_path(uri, caller.engine.scope)
    deleted = files.remove(caller.engine, path, recursive=recursive)
    return caller.ok({"uri": path.uri, "estimated_deleted_count": deleted})


def _entry(node: Node, output: str, top: VikingPath | None) -> dict[str, Any]:
    parts = node.path.parts
    text = node.text or ""
    entry = {
        "uri": node.path.uri,
        "size": len(text.encode()),
        "isDir": node.text is None,
        "modTime": iso_date(node.changed_at),
        "abstract": shorten(split_front_matter(text[:5000])[1], 256) if node.path.address else "",
    }
    if output == "original":
        entry |= {"name": parts[-1] if parts else "", "mode": 0o755 if node.text is None else 0o644}
    if top:
        entry["rel_path"] = "/".join(parts[len(top.parts) :])
    return entry
