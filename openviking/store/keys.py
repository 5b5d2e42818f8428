"""Keys that open one account on a server. Only a key's hash is stored."""

import hashlib
import secrets
import time

from sqlalchemy import Connection, bindparam, select

from openviking.domain.text import iso_date
from openviking.results.work import ApiKey
from openviking.store.db.rows import insert
from openviking.store.db.schema import api_keys

_ACCOUNT = select(api_keys.c.account).where(api_keys.c.digest == bindparam("hashed"))


def issue(db: Connection, account: str, name: str) -> ApiKey:
    key_id, now = secrets.token_hex(4), time.time()
    key = f"ovk_{key_id}_{secrets.token_hex(24)}"
    row = {"id": key_id, "digest": _hash(key), "account": account, "name": name, "created_at": now}
    insert(db, api_keys, row)
    return ApiKey(key_id, account, name, iso_date(now), key)


def listed(db: Connection) -> list[ApiKey]:
    rows = db.execute(select(api_keys).order_by(api_keys.c.created_at))
    return [ApiKey(row.id, row.account, row.name, iso_date(row.created_at)) for row in rows]


def revoke(db: Connection, id_or_key: str) -> bool:
    which = (api_keys.c.id == id_or_key) | (api_keys.c.digest == _hash(id_or_key))
    return bool(db.execute(api_keys.delete().where(which)).rowcount)


def account_of(db: Connection, key: str) -> str | None:
    account: str | None = db.scalar(_ACCOUNT, {"hashed": _hash(key)})
    return account


def _hash(key: str) -> str:
    """A key is 192 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
