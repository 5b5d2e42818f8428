"""Keys that open one account on a server. Only a key's hash is stored."""

import hashlib
import secrets
import time
from typing import Any

from sqlalchemy import Connection, bindparam, select

from openviking.domain.access import Access
from openviking.domain.text import iso_date
from openviking.results.work import ApiKey
from openviking.store.db.rows import insert
from openviking.store.db.schema import api_keys

_BY_DIGEST = select(api_keys).where(api_keys.c.digest == bindparam("hashed"))


def issue(db: Connection, account: str, name: str, access: Access) -> ApiKey:
    key_id, now = secrets.token_hex(4), time.time()
    key = f"ovk_{key_id}_{secrets.token_hex(24)}"
    row = {"id": key_id, "digest": _hash(key), "account": account, "name": name, "created_at": now}
    insert(db, api_keys, row | vars(access))
    return ApiKey(key_id, account, name, iso_date(now), key, **vars(access))


def listed(db: Connection) -> list[ApiKey]:
    rows = db.execute(select(api_keys).order_by(api_keys.c.created_at))
    return list(map(_key, rows))


def revoke(db: Connection, id_or_key: str) -> bool:
    which = (api_keys.c.id == id_or_key) | (api_keys.c.digest == _hash(id_or_key))
    return bool(db.execute(api_keys.delete().where(which)).rowcount)


def find(db: Connection, key: str) -> ApiKey | None:
    row = db.execute(_BY_DIGEST, {"hashed": _hash(key)}).first()
    return _key(row) if row else None


def _key(row: Any) -> ApiKey:
    issued = iso_date(row.created_at)
    return ApiKey(row.id, row.account, row.name, issued, None, row.project, row.user, row.role)


def _hash(key: str) -> str:
    """A key is 192 random bits, so a slow hash would add nothing."""
    return hashlib.sha256(key.encode(errors="replace")).hexdigest()
