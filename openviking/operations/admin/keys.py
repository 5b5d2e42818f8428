"""API keys and the scopes that they open, for a server and `ov keys`."""

import hmac

from openviking.domain.access import AGENT, Access
from openviking.domain.names import check_id
from openviking.domain.text import shorten, well_formed
from openviking.domain.uris import PERSONAL_PROJECT, SHARED_USER, Scope
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError
from openviking.results.work import ApiKey
from openviking.store import keys, scopes
from openviking.store.db.database import get_meta

_MAX_SCOPES = 500


def issue(engine: Engine, name: str, access: Access) -> ApiKey:
    for what, value in (("project", access.project), ("user", access.user)):
        if value is not None:
            check_id(what, value)
    if access.role not in (None, AGENT):
        raise InputError(f"{access.role!r} is not a role. The only one is {AGENT!r}.")
    if access.user == SHARED_USER:
        raise InputError(f"A key for {SHARED_USER} is an operator's, so it is limited to no user.")
    if access.project == PERSONAL_PROJECT:
        raise InputError(f"{PERSONAL_PROJECT} reaches every project, so no key is limited to it.")
    with engine.ledger.write() as db:
        return keys.issue(db, engine.scope.account, shorten(name, 200), access)


def listed(engine: Engine) -> list[ApiKey]:
    with engine.ledger.read() as db:
        return keys.listed(db)


def revoke(engine: Engine, key_id: str) -> None:
    with engine.ledger.write() as db:
        if not keys.revoke(db, well_formed(key_id).strip()):
            raise NotFoundError(
                "There is no such key in this workspace. `ov keys list` gives their ids."
            )


def find(engine: Engine, key: str) -> ApiKey | None:
    """None if the key is not valid."""
    with engine.ledger.read() as db:
        return keys.find(db, key)


def scopes_in_use(engine: Engine, account: str | None) -> list[Scope]:
    """The scopes that hold anything and that the caller may open. None means every account."""
    with engine.ledger.read() as db:
        return scopes.in_use(db, _MAX_SCOPES, **_limits(engine, account))


def scopes_with_cards(engine: Engine, account: str | None) -> dict[Scope, int]:
    with engine.ledger.read() as db:
        return scopes.with_cards(db, _MAX_SCOPES, **_limits(engine, account))


def _limits(engine: Engine, account: str | None) -> dict[str, str]:
    limits = {"account": account, "project": engine.access.project, "user": engine.access.user}
    return {part: name for part, name in limits.items() if name}


def form_token(engine: Engine, key: str) -> str:
    """A secret for the pages' forms. It is bound to the key and to this ledger."""
    with engine.ledger.read() as db:
        secret = str(get_meta(db, "ledger_id"))
    return hmac.new(secret.encode(), key.encode(errors="replace"), "sha256").hexdigest()
