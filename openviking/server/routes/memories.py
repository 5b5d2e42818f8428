"""Routes that list, show and delete memories as the commands do."""

from dataclasses import replace

from fastapi import APIRouter, Response

from openviking.operations.admin import export
from openviking.server.envelope import CurrentCaller

router = APIRouter(tags=["memories"])


@router.get("/memories")
def listing(caller: CurrentCaller, kind: str = "experience") -> Response:
    """As `ov ls`."""
    return caller.ok(caller.ov.ls(kind))


@router.get("/memory")
def show(caller: CurrentCaller, uri: str) -> Response:
    """As `ov show`."""
    return caller.ok(caller.ov.show(uri))


@router.delete("/memory")
def remove(caller: CurrentCaller, uri: str) -> Response:
    """As `ov rm`."""
    return caller.ok({"uri": caller.ov.delete(uri)})


@router.get("/status")
def status(caller: CurrentCaller) -> Response:
    """As `ov status`. Only the root key is told where the workspace is."""
    found = caller.ov.status()
    return caller.ok(found if caller.is_root else replace(found, workspace="the server"))


@router.get("/skills")
def skills(caller: CurrentCaller, min_sources: int = 3) -> Response:
    """The texts that `ov export --skills` writes."""
    return caller.ok(export.skills(caller.engine, min_sources))
