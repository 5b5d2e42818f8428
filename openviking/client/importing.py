"""An import from start to report."""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from openviking.client.engine import Engine
from openviking.domain.messages import pair_results
from openviking.errors import InputError
from openviking.session.importer import store_transcript
from openviking.session.reports import batch_limit
from openviking.store import imports, steps, tasks
from openviking.store.scopes import ensure_scope
from openviking.store.tasks import Plan
from openviking.telemetry.summary import summarize
from openviking.transcripts.files import read_file
from openviking.transcripts.transcript import Problem, Transcript

_MODES = ("per_trajectory", "batch")


@dataclass
class ImportReport:
    """Counts are of the sessions that brought something new. It is also the progress report."""

    learner: str
    mode: str
    # "reading", "learning", "embedding" or "done".
    stage: str = "reading"
    sessions: int = 0
    already_imported: int = 0
    not_successful: int = 0
    user_turns: int = 0
    tool_calls: int = 0
    failed_tool_calls: int = 0
    skipped: list[dict[str, Any]] = field(default_factory=list)
    completed: int = 0
    pending: int = 0
    failed: int = 0
    failures: list[dict[str, Any]] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    learning_seconds: float = 0
    vector_seconds: float = 0
    telemetry: dict[str, Any] = field(default_factory=dict)


class ImportRun:
    def __init__(
        self,
        engine: Engine,
        mode: str | None,
        only_successful: bool,
        progress: Callable[[ImportReport], object] | None,
    ) -> None:
        mode = mode and mode.strip().lower().replace("-", "_")
        if mode not in (None, *_MODES):
            raise InputError(f"{mode!r} is not a mode. Use one of {', '.join(_MODES)}.")
        self._engine = engine
        self._plan: Plan = engine.plan(mode)
        self._only_successful = only_successful
        self._progress = progress or (lambda report: None)
        self._futures: list[Future[None]] = []
        self._report = ImportReport(self._plan.learner, self._plan.mode)

    def run(self, paths: Iterable[str | os.PathLike[str]]) -> ImportReport:
        engine, report, started = self._engine, self._report, time.time()
        with engine.ledger.write() as db:
            self._scope_id, self._id = ensure_scope(db, engine.scope), imports.begin(db)
        try:
            for file in _files(paths):
                self._read(file)
        finally:
            with engine.ledger.write() as db:
                imports.end_reading(db, self._id)
        engine.wake()
        report.stage = "learning"
        engine.wait_for(self._futures, self._tick)
        learned = time.time()
        report.learning_seconds, report.stage = round(learned - started, 2), "embedding"
        engine.wait_for_vectors(self._tick)
        report.vector_seconds = round(time.time() - learned, 2)
        with engine.ledger.read() as db:
            done = list(steps.of_import(db, self._id, started))
            report.failures = [
                {"task": t.id, "session": t.archive.name, "cause": t.cause, "error": t.error}
                for t in tasks.of_import(db, self._id, "failed")
            ]
        report.notes = [note for step in done for note in step.notes]
        report.telemetry, report.stage = summarize(done, batch_limit(self._plan)), "done"
        self._tick()
        return report

    def _read(self, file: Path) -> None:
        for item in read_file(file):
            if isinstance(item, Transcript) and not item.messages:
                item = Problem("a session in it has no messages")
            if isinstance(item, Problem):
                self._report.skipped.append(
                    {"path": str(file), "line": item.line, "reason": item.reason}
                )
            elif self._only_successful and item.outcome != "success":
                self._report.not_successful += 1
            else:
                self._store(item, file.stem)
            self._progress(self._report)

    def _store(self, transcript: Transcript, stem: str) -> None:
        engine, report = self._engine, self._report
        with engine.ledger.write() as db:
            stored = store_transcript(db, self._scope_id, self._id, self._plan, transcript, stem)
        self._futures += map(engine.follow, stored.adopted)
        if not stored.task_id:
            report.already_imported += 1
            return
        self._futures.append(engine.follow(stored.task_id, archived=True))
        messages = pair_results(transcript.messages)
        calls = [tool for message in messages for tool in message.tools if tool.is_call]
        report.sessions += 1
        report.user_turns += sum(m.role == "user" and bool(m.text) for m in messages)
        report.tool_calls += len(calls)
        report.failed_tool_calls += sum(call.went_wrong for call in calls)

    def _tick(self) -> None:
        with self._engine.ledger.read() as db:
            counts = tasks.count_by_status(db, import_id=self._id)
        report = self._report
        report.completed, report.failed = counts["completed"], counts["failed"]
        report.pending = counts["pending"] + counts["running"]
        self._progress(report)


def _files(paths: Iterable[str | os.PathLike[str]]) -> Iterator[Path]:
    for path in map(Path, paths):
        found = sorted(p for p in path.rglob("*") if p.suffix.lower() in (".json", ".jsonl"))
        yield from found or [path]
