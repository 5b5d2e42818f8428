"""The route of `ov status`, whose answer depends on the caller's key."""

from dataclasses import replace

from fastapi import APIRouter, Response

from openviking.server.envelope import CurrentCaller

router = APIRouter(tags=["memories"])


@router.get("/status")
def status(caller: CurrentCaller) -> Response:
    """As `ov status`. Only the root key is told where the workspace is."""
    found = caller.ov.status()
    return caller.ok(found if caller.is_root else replace(found, workspace="the server"))
