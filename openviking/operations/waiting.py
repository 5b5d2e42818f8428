"""Why a scope's tasks are not moving, for `ov status`, `ov tasks` and the activity page."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime

from sqlalchemy import Connection

from openviking.domain.text import count
from openviking.engine import Engine
from openviking.errors import WorkspaceError
from openviking.store.sessions import imports
from openviking.store.work import backlog, tasks, transitions

_WRITING_SECONDS = 0.5


def release_abandoned(engine: Engine) -> None:
    """Tasks that a dead process left as running are pending. PostgreSQL's queue sees to its own."""
    ledger = engine.ledger
    with engine.read_scope() as (db, scope_id):
        if ledger.is_postgres or not backlog.any_running(db, scope_id):
            return
    with suppress(WorkspaceError), ledger.try_lock() as has_no_worker:
        if has_no_worker:
            with ledger.write(seconds=_WRITING_SECONDS) as db:
                transitions.release_running(db, engine.context.task_filter)


def task_notices(db: Connection, engine: Engine, scope_id: int) -> Iterator[str]:
    if beyond := backlog.count_beyond(db, scope_id, list(engine.config.learners)):
        yield (
            f"{count(beyond, 'task')} can only be done by the llm learner, and this "
            "configuration has no [vlm] model."
        )
    at_limit = tasks.paused_at_limit(db, scope_id)
    if at_limit:
        yield limit_notice(*at_limit)
    cut_short = imports.cut_short(db, scope_id)
    has_paused = backlog.count_paused(db, scope_id) > (at_limit[0] if at_limit else 0)
    if cut_short or has_paused:
        what = "An import was stopped"
        if cut_short:
            began = _local_time(cut_short)
            what = f"The import of {began} was stopped before it had read everything"
        other_way = ", or `ov retry --paused` to learn from what it had read" if has_paused else ""
        yield f"{what}. Run it again to go on{other_way}."


def limit_notice(paused: int, until: float, reason: str) -> str:
    return (
        f"Learning is paused until {_local_time(until)}, for {count(paused, 'task')}. The next "
        f"hook or worker after that resumes it. {reason}"
    )


def _local_time(at: float) -> str:
    return f"{datetime.fromtimestamp(at, UTC).astimezone():%Y-%m-%d %H:%M %Z}"
