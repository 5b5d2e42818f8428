"""Scopes in the ledger."""

from collections import Counter
from dataclasses import astuple
from functools import lru_cache
from typing import Any

from sqlalchemy import Connection, Row, bindparam, exists, func, select

from openviking.domain.names import folded
from openviking.domain.uris import Scope
from openviking.errors import InputError
from openviking.store.db.rows import insert_numbered
from openviking.store.db.schema import documents, scopes, sessions

# No row has this id, so queries in a scope that was never written to find nothing.
UNUSED = 0

_checked_scope = lru_cache(1000)(Scope)

_BY_KEY = select(scopes).where(scopes.c.folded == bindparam("key"))

_HOLDS_ANYTHING = exists().where(
    sessions.c.scope_id == scopes.c.id, ~sessions.c.deleted
) | exists().where(documents.c.scope_id == scopes.c.id, documents.c.content.is_not(None))

SCOPE_COLUMNS = (scopes.c.account, scopes.c.project, scopes.c.user)


def scope_of(row: Row[*tuple[Any, ...]]) -> Scope:
    return _checked_scope(row.account, row.project, row.user)


def find_scope(db: Connection, scope: Scope) -> int:
    row = db.execute(_BY_KEY, {"key": _key(scope)}).first()
    if row and scope_of(row) != scope:
        raise InputError(
            f"The scope {'/'.join(astuple(scope))} differs only in letter case from the existing "
            f"{'/'.join(astuple(scope_of(row)))}, and on many disks they would share a folder."
        )
    return int(row.id) if row else UNUSED


def ensure_scope(db: Connection, scope: Scope) -> int:
    new = {**vars(scope), "folded": _key(scope)}
    return find_scope(db, scope) or insert_numbered(db, scopes, new)


def _key(scope: Scope) -> str:
    return folded(f"{scope.account}/{scope.project}/{scope.user}")


def projects_of(db: Connection, scope: Scope) -> list[str]:
    """Every project of this account and user that holds anything."""
    ours = (scopes.c.account == scope.account) & (scopes.c.user == scope.user)
    ours &= _HOLDS_ANYTHING
    return list(db.scalars(select(scopes.c.project).where(ours).order_by(scopes.c.project)))


def in_use(db: Connection, account: str | None, limit: int) -> list[Scope]:
    """Of one account, or of all."""
    query = select(scopes).where(_HOLDS_ANYTHING).order_by(scopes.c.folded).limit(limit)
    return [
        scope_of(row) for row in db.execute(query.filter_by(account=account) if account else query)
    ]


def all_scopes(db: Connection) -> list[Scope]:
    return [scope_of(row) for row in db.execute(select(scopes))]


def of_project(db: Connection, scope: Scope) -> dict[int, Scope]:
    """The scopes of every user of this project."""
    ours = (scopes.c.account == scope.account) & (scopes.c.project == scope.project)
    return {row.id: scope_of(row) for row in db.execute(select(scopes).where(ours))}


def scope_by_id(db: Connection, scope_id: int) -> Scope:
    return scope_of(db.execute(select(scopes).where(scopes.c.id == scope_id)).one())


def sessions_by_project(db: Connection, account: str) -> dict[str, int]:
    """For every project of the account that holds anything."""
    live = select(func.count()).where(sessions.c.scope_id == scopes.c.id, ~sessions.c.deleted)
    query = select(scopes.c.project, live.scalar_subquery()).filter_by(account=account)
    counts: Counter[str] = Counter()
    for project, number in db.execute(query.where(_HOLDS_ANYTHING)):
        counts[project] += number
    return counts
