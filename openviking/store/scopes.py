"""Scopes in the ledger."""

from collections import Counter
from dataclasses import astuple
from functools import lru_cache
from typing import Any

from sqlalchemy import CompoundSelect, Connection, Row, bindparam, exists, func, select

from openviking.domain.digests import digest
from openviking.domain.names import folded
from openviking.domain.uris import PERSONAL_PROJECT, SHARED_USER, Scope
from openviking.errors import InputError
from openviking.store.db.rows import insert_numbered, update_row
from openviking.store.db.schema import documents, scopes, sessions

# No row has this id, so queries in a scope that was never written to find nothing.
UNUSED = 0

_checked_scope = lru_cache(1000)(Scope)

_BY_KEY = select(scopes).where(scopes.c.folded.in_((bindparam("key"), bindparam("erased"))))
_SHARED = scopes.alias()

_HOLDS_ANYTHING = exists().where(
    sessions.c.scope_id == scopes.c.id, ~sessions.c.deleted
) | exists().where(documents.c.scope_id == scopes.c.id, documents.c.content.is_not(None))

SCOPE_COLUMNS = (scopes.c.account, scopes.c.project, scopes.c.user)


def scope_of(row: Row[*tuple[Any, ...]]) -> Scope:
    return _checked_scope(row.account, row.project, row.user)


def find_scope(db: Connection, scope: Scope) -> int:
    row = _row(db, scope)
    return int(row.id) if row else UNUSED


def _row(db: Connection, scope: Scope) -> Row[*tuple[Any, ...]] | None:
    key = _key(scope)
    row = db.execute(_BY_KEY, {"key": key, "erased": digest(key)}).first()
    if row and row.folded == key and scope_of(row) != scope:
        raise InputError(
            f"The scope {'/'.join(astuple(scope))} differs only in letter case from the existing "
            f"{'/'.join(astuple(scope_of(row)))}, and on many disks they would share a folder."
        )
    return row


def ensure_scope(db: Connection, scope: Scope) -> int:
    new = {**vars(scope), "folded": _key(scope)}
    if not (row := _row(db, scope)):
        if folded(scope.project) == PERSONAL_PROJECT and not scope.is_personal:
            raise InputError(f"The name {scope.project} is reserved. Write it {PERSONAL_PROJECT}.")
        return insert_numbered(db, scopes, new)
    if row.folded != new["folded"]:
        update_row(db, scopes, row.id, **new)
    return int(row.id)


def erase_name(db: Connection, scope_id: int) -> None:
    """The scope is still found by its name, so that an import leaves its sessions out."""
    key = _key(scope_by_id(db, scope_id))
    update_row(db, scopes, scope_id, user=f"(forgotten {scope_id})", folded=digest(key))


def is_erased(db: Connection, scope: Scope) -> bool:
    row = _row(db, scope)
    return row is not None and row.folded != _key(scope)


def has_user(db: Connection, account: str, user: str) -> bool:
    """In any project."""
    return bool(db.scalar(select(scopes.c.id).filter_by(account=account, user=user).limit(1)))


def covered_by(scope_id: int) -> CompoundSelect[int]:
    """A subquery of the scope's id and, if it is shared, of those of all its project's users."""
    same = (scopes.c.account == _SHARED.c.account) & (scopes.c.project == _SHARED.c.project)
    users = select(scopes.c.id).select_from(_SHARED.join(scopes, same))
    users = users.where(_SHARED.c.id == scope_id, _SHARED.c.user == SHARED_USER)
    return select(scopes.c.id).where(scopes.c.id == scope_id).union(users)


def _key(scope: Scope) -> str:
    return folded(f"{scope.account}/{scope.project}/{scope.user}")


def projects_of(db: Connection, scope: Scope) -> list[str]:
    """Every project of this account and user that holds anything."""
    ours = (scopes.c.account == scope.account) & (scopes.c.user == scope.user)
    ours &= _HOLDS_ANYTHING
    return list(db.scalars(select(scopes.c.project).where(ours).order_by(scopes.c.project)))


def in_use(db: Connection, limit: int, **names: str) -> list[Scope]:
    """Those with this account, project and user, as far as they are given."""
    query = select(scopes).where(_HOLDS_ANYTHING).order_by(scopes.c.folded).limit(limit)
    return [scope_of(row) for row in db.execute(query.filter_by(**names))]


def with_cards(db: Connection, limit: int, **names: str) -> dict[Scope, int]:
    """How many cards each has, with the most first. `names` are as for `in_use`."""
    is_card = documents.c.kind.in_(("experience", "profile")) & documents.c.content.is_not(None)
    cards = select(func.count()).where(documents.c.scope_id == scopes.c.id, is_card)
    number = cards.scalar_subquery()
    query = select(scopes, number.label("cards")).filter_by(**names).where(number > 0)
    rows = db.execute(query.order_by(number.desc(), scopes.c.folded).limit(limit))
    return {scope_of(row): row.cards for row in rows}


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
