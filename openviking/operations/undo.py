"""Telling what a person wants undone, and asking for it."""

import re

from openviking.control import relearning
from openviking.domain.text import well_formed
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError
from openviking.operations.history import described, history
from openviking.operations.requests import submit_and_wait
from openviking.results.control import Undone
from openviking.store import revisions, tasks
from openviking.store.scopes import find_scope

_MOST_DIGITS = 15


def undo(engine: Engine, target: int | str) -> Undone:
    if isinstance(target, bool) or not (text := well_formed(str(target)).strip()):
        raise InputError("Name a revision, a card, a task or an import to undo.")
    if text.isdecimal() and len(text) <= _MOST_DIGITS:
        what: dict[str, object] = {"revision": int(text) or -1}
    elif found := re.fullmatch(r"reflection-([1-9]\d{0,14})", text):
        what = {"step": int(found[1])}
    else:
        what = _task_or_import(engine, text.lower()) or {"revision": _newest(engine, text)}
    result = submit_and_wait(engine, "abandon" if what.pop("under_way", False) else "undo", what)
    with engine.ledger.read() as db:
        made = revisions.of_step(db, result["step"])
        shown = [
            revision
            for record in made
            for revision in described(db, revisions.of_card(db, record.card_id), {record.id})
        ]
    return Undone(shown, result["kept"], result["rejected"], result.get("abandoned", False))


def _task_or_import(engine: Engine, text: str) -> dict[str, object]:
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
        if relearning.under_way(db, scope_id) == text:
            return {"run": text, "under_way": True}
        if tasks.is_in_scope(db, scope_id, id=text):
            return {"task": text}
        if tasks.is_in_scope(db, scope_id, import_id=text) or revisions.of_import(
            db, scope_id, text
        ):
            return {"run": text}
    return {}


def _newest(engine: Engine, card: str) -> int:
    try:
        return history(engine, card, 1)[0].id
    except NotFoundError:
        raise NotFoundError(
            f"{card[:200]!r} is no revision, card, task or import of the project "
            f"{engine.scope.project!r}. `ov history CARD` gives their ids."
        ) from None
