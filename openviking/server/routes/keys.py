"""Routes that issue, list and revoke keys. They need the root key."""

from fastapi import APIRouter, Response

from openviking.server.envelope import CurrentCaller, StrictBody

router = APIRouter(prefix="/keys", tags=["keys"])


class NewKey(StrictBody):
    name: str = ""
    project: str | None = None
    user: str | None = None
    role: str | None = None


class Revoking(StrictBody):
    key_id: str


@router.post("")
def issue(caller: CurrentCaller, body: NewKey) -> Response:
    """A key for the caller's account, or for one project, user or role in it."""
    caller.require_root()
    key = caller.ov.issue_key(body.name, project=body.project, user=body.user, role=body.role)
    return caller.ok(key)


@router.get("")
def listing(caller: CurrentCaller) -> Response:
    """Those of every account."""
    caller.require_root()
    return caller.ok(caller.ov.keys())


@router.post("/revoke")
def revoke(caller: CurrentCaller, body: Revoking) -> Response:
    """It opens nothing from the next request on."""
    caller.require_root()
    caller.ov.revoke_key(body.key_id)
    return caller.ok({"revoked": True})
