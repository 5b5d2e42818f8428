"""Goes through a history in time order, in a scratch workspace. It runs in the caller's thread.

A session is told what memory had at its start, and is learned once the history has passed its end.
"""

import heapq
import pickle
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path

from openviking.domain.messages import Message, pair_results
from openviking.domain.text import well_formed
from openviking.domain.trajectories import Sighting
from openviking.domain.uris import Scope
from openviking.domain.verdicts import judged
from openviking.engine import Engine
from openviking.learning.builtin.pitfalls import mishaps
from openviking.learning.builtin.reading import CallLog
from openviking.operations.evaluate.replay.session import ReplayedSession
from openviking.operations.evaluate.replay.tally import Tally
from openviking.operations.evaluate.scratch import scratch_engine
from openviking.operations.imports.dedupe import joined
from openviking.operations.imports.local import LocalDestination, Offer
from openviking.operations.imports.report import ImportOptions
from openviking.operations.imports.run import redacted
from openviking.results.evaluation import Replay
from openviking.transcripts.projects import Projects
from openviking.transcripts.sources import Sources
from openviking.transcripts.transcript import Problem, Transcript

Progress = Callable[[Replay], object]


@dataclass
class _Spooled:
    """A session that waits on disk for its turn, in one part or several."""

    project: str
    stem: str
    start: float
    end: float
    parts: list[Path] = field(default_factory=list)
    mishaps: list[Sighting] = field(default_factory=list)

    def transcripts(self) -> Iterator[Transcript]:
        """The files are this process's own, in a folder that only its user can open."""
        return (pickle.loads(path.read_bytes()) for path in self.parts)


def replay(engine: Engine, sources: Sources, progress: Progress) -> Replay:
    engine.require_open()
    report = Replay()
    with tempfile.TemporaryDirectory(prefix="ov-replay-") as folder:
        sessions = _spool(engine, sources, Path(folder), report, progress)
        report.stage = "replaying"
        with scratch_engine() as scratch:
            replayer = _Replayer(scratch, report)
            for session in sorted(sessions, key=lambda each: each.start):
                replayer.play(session)
                progress(report)
    report.stage = "done"
    return report


def _spool(
    engine: Engine, sources: Sources, folder: Path, report: Replay, progress: Progress
) -> list[_Spooled]:
    project_of = lru_cache(1000)(Projects(folder, "default", dict, dry_run=True).of)
    sessions: list[_Spooled] = []
    # By the identity of its last entry so far.
    open_ends: dict[str, _Spooled] = {}
    for number, (source, item) in enumerate(sources):
        if isinstance(item, Problem) and not item.harmless:
            path = well_formed(str(source.path))
            report.skipped.append({"path": path, "line": item.line, "reason": item.reason})
        if not isinstance(item, Transcript):
            continue
        dates = [at.timestamp() for each in item.entries if (at := each.message.created_at)] or [0]
        if not (session := open_ends.pop(item.after or "", None)):
            project = "default"
            if source.by_repository and item.folder:
                project = project_of(item.folder, item.remote, item.branch)
            session = _Spooled(project, source.path.name.partition(".")[0], min(dates), 0)
            sessions.append(session)
        session.end = max(session.end, *dates)
        open_ends[item.entries[-1].identity] = session
        session.parts.append(part := folder / f"{number}.pickle")
        part.write_bytes(pickle.dumps(redacted(engine, item)))
        report.found = len(sessions)
        progress(report)
    return sessions


class _Replayer:
    def __init__(self, engine: Engine, report: Replay) -> None:
        self._engine = engine
        options = ImportOptions(wait=True, live=True)
        self._destination = LocalDestination(engine, engine.plan("batch"), options)
        self._tally = Tally(report)
        # Sessions that have begun and are not learned yet, by their ends.
        self._running: list[tuple[float, int, _Spooled]] = []
        self._played = 0
        # A resumed session's file repeats the entries of the one that it continues.
        self._seen: set[str] = set()

    def play(self, session: _Spooled) -> None:
        while self._running and self._running[0][0] <= session.start:
            self._learn(heapq.heappop(self._running)[2])
        replayed = ReplayedSession(self._engine.within(Scope(project=session.project)).reader())
        for transcript in session.transcripts():
            if not (messages := self._unseen(transcript)):
                continue
            said = list(replayed.said_in(messages))
            call_log = CallLog(judged(messages))
            found = mishaps(call_log, call_log.calls)
            session.mishaps += found
            self._tally.add(session.project, said, found)
        self._played += 1
        heapq.heappush(self._running, (session.end, self._played, session))

    def _unseen(self, transcript: Transcript) -> list[Message]:
        entries = transcript.entries
        if transcript.keyed:
            entries = [each for each in entries if each.identity not in self._seen]
            self._seen.update(each.identity for each in entries)
        return [each for each in pair_results(joined(entries)) if each.parts]

    def _learn(self, session: _Spooled) -> None:
        scope = Scope(project=session.project)
        for transcript in session.transcripts():
            self._destination.take(Offer(scope, transcript, session.stem, (), lambda *_: False))
        self._engine.wait_for(self._engine.tracker.unfinished())
        self._tally.learn(session.project, session.mishaps)
