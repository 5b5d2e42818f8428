"""API keys and the scopes that they open, for a server and `ov keys`."""

import hmac

from openviking.domain.text import shorten, well_formed
from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.errors import NotFoundError
from openviking.results.work import ApiKey
from openviking.store import keys, scopes
from openviking.store.db.database import get_meta

_MAX_SCOPES = 500


def issue(engine: Engine, name: str) -> ApiKey:
    with engine.ledger.write() as db:
        return keys.issue(db, engine.scope.account, shorten(name, 200))


def listed(engine: Engine) -> list[ApiKey]:
    with engine.ledger.read() as db:
        return keys.listed(db)


def revoke(engine: Engine, key_id: str) -> None:
    with engine.ledger.write() as db:
        if not keys.revoke(db, well_formed(key_id).strip()):
            raise NotFoundError("There is no such key. `ov keys list` gives their ids.")


def account_of(engine: Engine, key: str) -> str | None:
    """The account that an issued key opens, or None if the key is not valid."""
    with engine.ledger.read() as db:
        return keys.account_of(db, key)


def scopes_in_use(engine: Engine, account: str | None) -> list[Scope]:
    """The scopes that hold anything, in one account or with None in all."""
    with engine.ledger.read() as db:
        return scopes.in_use(db, account, _MAX_SCOPES)


def form_token(engine: Engine, key: str) -> str:
    """A secret for the pages' forms. It is bound to the key and to this ledger."""
    with engine.ledger.read() as db:
        secret = str(get_meta(db, "ledger_id"))
    return hmac.new(secret.encode(), key.encode(errors="replace"), "sha256").hexdigest()
