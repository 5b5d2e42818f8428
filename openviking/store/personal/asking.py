"""Asks the worker to bring a user's personal profile up to date with their projects."""

from collections.abc import Iterable

from sqlalchemy import Connection, select

from openviking.domain.lessons import Lesson
from openviking.domain.personal.twins import may_move
from openviking.domain.uris import PERSONAL_PROJECT, Scope
from openviking.store.db.schema import scopes
from openviking.store.work import requests

MOVE_ACTION = "move"


def projects_of_user(db: Connection, scope: Scope) -> dict[int, str]:
    """By the ids of the user's scopes in them."""
    query = select(scopes.c.id, scopes.c.project).filter_by(account=scope.account, user=scope.user)
    return dict(db.execute(query.where(scopes.c.project != PERSONAL_PROJECT)).all())


def ask_to_move(db: Connection, scope_id: int, scope: Scope, changed: Iterable[Lesson]) -> None:
    """Have the worker compare the user's projects, if a rule or an error with a fix has changed."""
    if scope.is_shared or scope.is_personal or not any(map(may_move, changed)):
        return
    if len(projects_of_user(db, scope)) > 1:
        ask_once(db, scope_id)


def ask_once(db: Connection, scope_id: int) -> None:
    if all(each.state != "owed" for each in requests.unfinished(db, scope_id, MOVE_ACTION)):
        requests.add(db, scope_id, MOVE_ACTION, {}, "owed")
