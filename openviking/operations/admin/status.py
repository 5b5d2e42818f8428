"""How a scope and a server are doing: `ov status` and `/ready`. It runs in the caller's thread."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from openviking.advice.handbook import BRIEF_BUDGET
from openviking.config.loading import mistakes_in
from openviking.domain.text import count, quoted
from openviking.engine import Engine
from openviking.errors import OpenVikingError
from openviking.operations.lookup import for_operator
from openviking.operations.read import published, stops
from openviking.operations.read.browse import entries
from openviking.operations.waiting import task_notices
from openviking.recall.checkout.workplace import Workplace
from openviking.recall.reader import Reader
from openviking.results.memories import Status
from openviking.store import documents
from openviking.store.cards import relearn, reviews
from openviking.store.files import hand_edits, inbox
from openviking.store.scopes import projects_of
from openviking.store.sessions import sessions
from openviking.store.work import backlog, requests

_PROBE_SECONDS = 0.2


@dataclass(frozen=True)
class Readiness:
    is_ready: bool
    # Each part's "ok" or its problem, then the backlog's counts.
    checks: dict[str, object]


def status(engine: Engine, workplace: Workplace | None = None) -> Status:
    waiting = count_reviews(engine)
    stopped = stops.summed(stops.by_guard(engine).values())
    reader = engine.reader(workplace)
    with engine.read_scope() as (db, scope_id):
        counts = backlog.count_by_status(db, scope_id=scope_id)
        found = Status(
            workspace=engine.ledger.place,
            project=engine.scope.project,
            learner=engine.config.learner,
            mode=engine.plan().mode,
            sessions=sessions.count_sessions(db, scope_id),
            trajectories=documents.count(db, scope_id, "trajectory"),
            experiences=len(entries(engine, "experience")),
            notes=documents.count(db, scope_id, "note"),
            pending=counts["pending"] + counts["running"],
            paused=backlog.count_paused(db, scope_id),
            failed=counts["failed"],
            reviews=waiting,
            projects=[
                e for e in projects_of(db, engine.scope) if engine.access.project in (None, e)
            ],
            notices=[],
            stops=stopped,
            published={each.folder: len(each.files) for each in engine.published(workplace)},
        )
        found.notices.extend(_notices(db, engine, scope_id, found, reader))
    found.notices.extend(_conflicts(reader))
    found.notices.extend(published.notices(engine, workplace, reader))
    return found


def count_reviews(engine: Engine) -> int:
    engine = for_operator(engine)
    engine.await_holds()
    with engine.read_scope() as (db, scope_id):
        return reviews.count(db, scope_id)


def _notices(
    db: Connection, engine: Engine, scope_id: int, found: Status, reader: Reader
) -> Iterator[str]:
    yield from config_notices(engine)
    yield from task_notices(db, engine, scope_id)
    if backlog.any_waiting(db, scope_id, list(engine.config.learners)):
        yield "If no process is working on the pending tasks, run `ov worker`."
    if found.failed:
        yield "`ov tasks` says why tasks failed, and `ov retry` resumes them."
    if left_out := reader.left_out(BRIEF_BUDGET):
        yield (
            f"The brief's {BRIEF_BUDGET} tokens have no room for {count(len(left_out), 'line')} of "
            "the handbook. Each is told when its trigger or its subject comes up. `ov handbook` "
            "lists them."
        )
    if found.reviews:
        held = reviews.count(db, scope_id, only_held=True)
        why = f", {held:,} held back as possibly unsafe" if held else ""
        yield f"{count(found.reviews, 'edit')} to approve or reject{why}: see `ov review`."
    if any(relearn.under_way(db, each) for each in (scope_id, engine.shared_cards(db).shared_id)):
        yield "A relearning is under way. `ov relearn` goes on with it."
    for request in requests.unfinished(db, scope_id, requests.FORGET_ACTION):
        yield str(request.error or "A forget is being finished.")
    if engine.access.is_operator:
        yield from inbox_notices(engine.ledger.workspace.root, engine.scope.account)
    yield from map(str, hand_edits.broken(db, f"{engine.scope.folder}/"))


def _conflicts(reader: Reader) -> Iterator[str]:
    for lesson, overlap in reader.overlaps().items():
        if overlap.reason == "conflict":
            card = reader.cards.by_id[lesson.card_id].name
            fate = (
                "A person wrote or pinned it, so it is still told"
                if overlap.is_told
                else "It is not told"
            )
            yield (
                f"{quoted(lesson.text)} ({card} L{lesson.lesson}) conflicts with {overlap.place}: "
                f"{quoted(overlap.text)} {fate}. Change the one that is wrong."
            )


def config_notices(engine: Engine) -> list[str]:
    """A command prints these as it starts. A server's go to its log, which its users do not see."""
    is_wanted = engine.worker.long_running and engine.access.is_operator
    return mistakes_in(engine.config.file) if is_wanted and engine.config.file else []


def inbox_notices(workspace: Path, account: str | None) -> Iterator[str]:
    def number(ending: str) -> int:
        events = inbox.due(workspace / inbox.FOLDER, ending).values()
        return sum(account in (None, event.account) for event in events)

    log = f"{inbox.FOLDER}/worker.log"
    if waiting := number("json"):
        yield (
            f"Hooks have left {count(waiting, 'transcript')} to commit, which takes a worker a "
            f"few seconds. If this stays, {log} says why."
        )
    if failed := number("failed"):
        yield (
            f"{count(failed, 'event')} of hooks could not be committed; {log} or the server's log "
            f"says why. Rename a .failed file in {inbox.FOLDER} to .json to retry, or delete it."
        )


def readiness(engine: Engine) -> Readiness:
    """Whether a server is storing and learning. Anyone may ask, so no error's text is quoted."""
    checks: dict[str, object] = {"ledger": "ok", "worker": "ok", "backlog": "ok"}
    counts: dict[str, object] = {}
    try:
        with engine.ledger.read() as db:
            found = backlog.measure(db)
    except OpenVikingError:
        checks["ledger"] = "it cannot be read; see the log"
    else:
        checks["backlog"] = found.stuck(engine.config.server.stuck_seconds) or "ok"
        counts = {
            "pending": found.pending + found.running,
            "paused": found.paused,
            "failed": found.failed,
            "oldest_seconds": round(found.oldest_seconds),
        }
    if engine.ledger.is_blocked:
        # Only a write that succeeds clears the flag, and an idle server makes none.
        with suppress(OpenVikingError), engine.ledger.write(seconds=_PROBE_SECONDS):
            pass
    if engine.ledger.is_blocked:
        checks["ledger"] = "another process keeps it locked"
    if engine.worker.error or not engine.worker.long_running:
        checks["worker"] = "it is not working; see the log"
    is_ready = set(checks.values()) == {"ok"}
    checks["embedder"] = "down, so search is by keyword" if engine.index.outage else "ok"
    return Readiness(is_ready, checks | counts)
