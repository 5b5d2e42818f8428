"""Goes through a history in time order. It runs in the caller's thread.

Against existing memories, each session is told what they have now. Otherwise a scratch memory
grows: a session is told what that had at its start, and is learned once the history has passed
its end.
"""

import heapq
import pickle
import tempfile
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from openviking.domain.messages import Message, pair_results
from openviking.domain.text import well_formed
from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.operations.evaluate.replay.friction import Friction
from openviking.operations.evaluate.replay.session import ReplayedSession, Said
from openviking.operations.evaluate.replay.tally import Tally
from openviking.operations.evaluate.scratch import scratch_engine
from openviking.operations.imports.dedupe import joined
from openviking.operations.imports.local import LocalDestination, Offer
from openviking.operations.imports.report import ImportOptions
from openviking.operations.imports.run import projects_of, redacted
from openviking.results.evaluation import Replay
from openviking.transcripts.sources import Sources
from openviking.transcripts.transcript import SUBAGENT, Problem, Transcript
from openviking.transcripts.workplaces import Checkout, as_checkout, folders_worked_in

Progress = Callable[[Replay], object]


@dataclass
class _Spooled:
    """A session that waits on disk for its turn, in one part or several."""

    # Its checkout's folder, remote and branch, if each repository has a project of its own.
    checkout: Checkout | None
    stem: str
    start: float
    end: float
    parts: list[Path] = field(default_factory=list)

    def transcripts(self) -> Iterator[Transcript]:
        """The files are this process's own, in a folder that only its user can open."""
        return (pickle.loads(path.read_bytes()) for path in self.parts)


def replay(
    engine: Engine, sources: Sources, against: Sequence[Engine], progress: Progress
) -> Replay:
    engine.require_open()
    report = Replay(second=Replay(stage="done") if against[1:] else None)
    with tempfile.TemporaryDirectory(prefix="ov-replay-") as folder, ExitStack() as stack:
        sessions = _spool(engine, sources, Path(folder), report, progress)
        report.stage = "replaying"
        engines = against or [stack.enter_context(scratch_engine())]
        memories = list(map(_Memory, engines, map(Tally, filter(None, (report, report.second)))))
        replayer = _Replayer(memories, is_learning=not against)
        for played, session in enumerate(sorted(sessions, key=lambda each: each.start), 1):
            replayer.play(session)
            # So that all the sums together take no longer than two.
            if played.bit_count() == 1:
                memories[0].tally.sum_up()
            progress(report)
    for memory in memories:
        memory.tally.sum_up()
    if report.second:
        report.second.found = report.found
        report.differences = memories[0].tally.differences(memories[1].tally)
    report.stage = "done"
    return report


def _spool(
    engine: Engine, sources: Sources, folder: Path, report: Replay, progress: Progress
) -> list[_Spooled]:
    sessions: list[_Spooled] = []
    # By the identity of its last entry so far.
    open_ends: dict[str, _Spooled] = {}
    checkouts: dict[str, Checkout] = {}
    for number, (source, item) in enumerate(sources):
        if isinstance(item, Problem) and not item.harmless:
            path = well_formed(str(source.path))
            report.skipped.append({"path": path, "line": item.line, "reason": item.reason})
        if not isinstance(item, Transcript):
            continue
        dates = [at.timestamp() for each in item.entries if (at := each.message.created_at)] or [0]
        if not (session := open_ends.pop(item.after or "", None)):
            checkout = None
            if source.by_repository and item.folder:
                own = as_checkout(folders_worked_in(item)[0], item)
                parent, is_subagent, _ = item.name.partition(SUBAGENT)
                checkout = checkouts.get(parent) if is_subagent else None
                checkout = checkouts[item.name] = checkout or own
            session = _Spooled(checkout, source.path.name.partition(".")[0], min(dates), 0)
            sessions.append(session)
        session.end = max(session.end, *dates)
        open_ends[item.entries[-1].identity] = session
        session.parts.append(part := folder / f"{number}.pickle")
        part.write_bytes(pickle.dumps(redacted(engine, item)))
        report.found = len(sessions)
        progress(report)
    report.off = sources.off
    return sessions


class _Memory:
    def __init__(self, engine: Engine, tally: Tally) -> None:
        self.engine = engine
        self.tally = tally
        self._project_of = lru_cache(1000)(projects_of(engine, dry_run=True).of)

    def scope_of(self, session: _Spooled) -> Scope:
        own = self.engine.scope
        return (
            replace(own, project=self._project_of(*session.checkout)) if session.checkout else own
        )


class _Replayer:
    def __init__(self, memories: Sequence[_Memory], *, is_learning: bool) -> None:
        self._memories = memories
        self._destination = None
        if is_learning:
            engine, options = memories[0].engine, ImportOptions(wait=True, live=True)
            self._destination = LocalDestination(engine, engine.plan("batch"), options)
        # Sessions that have begun and are not learned yet, by their ends.
        self._running: list[tuple[float, int, _Spooled]] = []
        self._played = 0
        # A resumed session's file repeats the entries of the one that it continues.
        self._seen: set[str] = set()

    def play(self, session: _Spooled) -> None:
        while self._running and self._running[0][0] <= session.start:
            self._learn(heapq.heappop(self._running)[2])
        self._played += 1
        heapq.heappush(self._running, (session.end, self._played, session))
        project = self._memories[0].scope_of(session).project
        friction = Friction(self._played, project, session.start, session.end)
        readers = (each.engine.within(each.scope_of(session)).reader() for each in self._memories)
        hearings = [(ReplayedSession(reader), list[Said]()) for reader in readers]
        offset = 0
        for transcript in session.transcripts():
            if messages := self._unseen(transcript):
                for replayed, said in hearings:
                    said += replayed.said_in(messages)
                friction.add(messages, offset, is_owners=transcript.speaker == "owner")
                offset += len(messages)
        for memory, (replayed, said) in zip(self._memories, hearings, strict=True):
            memory.tally.add(friction, said, replayed)

    def _unseen(self, transcript: Transcript) -> list[Message]:
        entries = transcript.entries
        if transcript.keyed:
            entries = [each for each in entries if each.identity not in self._seen]
            self._seen.update(each.identity for each in entries)
        return [each for each in pair_results(joined(entries)) if each.parts]

    def _learn(self, session: _Spooled) -> None:
        if not self._destination:
            return
        (memory,) = self._memories
        scope = memory.scope_of(session)
        for transcript in session.transcripts():
            self._destination.take(Offer(scope, transcript, session.stem, (), lambda *_: False))
        memory.engine.wait_for(memory.engine.tracker.unfinished())
