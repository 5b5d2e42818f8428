"""The size of the job, and the order of its archives."""

import math
from collections import Counter
from collections.abc import Collection, Mapping
from itertools import accumulate

from sqlalchemy import Connection

from openviking.domain.friction import friction_in
from openviking.engine import Engine
from openviking.errors import ConflictError
from openviking.learning.learners import LEARNERS, learner_class
from openviking.learning.llm.condensed import render_lines
from openviking.operations.learn import tickets
from openviking.results.learn import LearningJob
from openviking.store.cards import relearn
from openviking.store.sessions import sessions
from openviking.store.work import handouts, tasks
from openviking.store.work.handouts import ArchiveNote
from openviking.transcripts.off import Off
from openviking.transcripts.projects import projects_in

# The most trajectories in one request.
BATCH = 8
_WORST_SHARE = 0.8
# What a request has room for of a transcript, and what consolidation then reads for that part.
_WINDOW_TOKENS = 5000
_TRAJECTORIES_PER_WINDOW = 2.2
_TOKENS_PER_TRAJECTORY = 500


def require_on(engine: Engine) -> None:
    """What was stored of a folder before it was switched off is handed to no agent."""
    off = Off(engine.config.file)
    if not off.folders:
        return
    projects = projects_in(engine.ledger.workspace.root, engine.scope.account, dry_run=True)
    if engine.scope.project in projects.wholly_within(off):
        raise ConflictError(f"The folder of the project {engine.scope.project!r} is off.")


def open_tasks(db: Connection, scope_id: int) -> dict[str, int]:
    """The tasks that an agent may learn from, each with its round. A session's are in order."""
    if relearn.under_way(db, scope_id):
        raise ConflictError("A relearning is under way. Finish it first, with `ov relearn`.")
    return relearn.learned_by(db, scope_id, [e for e in LEARNERS if learner_class(e).instant])


def measure(engine: Engine) -> None:
    """Note the friction and the size of each archive that is new."""
    engine.require_open()
    require_on(engine)
    with engine.read_scope() as (db, scope_id):
        known = handouts.notes(db, scope_id)
        rounds = open_tasks(db, scope_id)
    for task_id, round_ in rounds.items():
        if task_id in known and known[task_id].round == round_:
            continue
        with engine.ledger.read() as db:
            if not (task := tasks.get(db, task_id)):
                continue
            archive = sessions.get_archive(db, task.archive_id)
            is_repeat = sessions.repeats_earlier(db, archive)
            messages = [] if is_repeat else sessions.archived_messages(db, archive.id)
        tokens = sum(line.tokens for line in render_lines(messages))
        note = ArchiveNote(
            round=round_, session=archive.session_id, friction=friction_in(messages), tokens=tokens
        )
        with engine.ledger.write() as db:
            # Another agent may have measured it, and even read it, meanwhile.
            if not (other := handouts.note_of(db, task)) or other.round != round_:
                handouts.save_note(db, task, note)


def unread(db: Connection, scope_id: int) -> dict[str, ArchiveNote]:
    """By task. The sessions with the most friction come first, and of equal ones the newest."""
    notes = _notes(db, scope_id)
    left = {key: note for key, note in notes.items() if note.found is None and note.tokens}
    friction = _friction_by_session(left.values())
    order = sorted(left, key=lambda e: (-friction[left[e].session], -left[e].session))
    return {task_id: left[task_id] for task_id in order}


def size(engine: Engine) -> LearningJob:
    measure(engine)
    with engine.read_scope() as (db, scope_id):
        notes = _notes(db, scope_id)
        left = unread(db, scope_id).values()
        offered = len(handouts.offered(db, scope_id))
        counted = handouts.count(db, scope_id)
        out = [each.id for each in tickets.waiting(db, scope_id) if each.is_out]
        passed_over = relearn.count_archives(db, scope_id) - len(notes)
    friction = _friction_by_session(left)
    worst = _worst(friction)
    is_due = counted.replies > counted.edited
    trajectories = offered + _windows(left) * _TRAJECTORIES_PER_WINDOW
    return LearningJob(
        sessions=len(friction),
        sessions_read=len({e.session for e in notes.values() if e.found is not None} - {*friction}),
        worst_sessions=len(worst),
        requests=_requests(left, offered, is_due),
        tokens=sum(each.tokens for each in left) + round(trajectories * _TOKENS_PER_TRAJECTORY),
        worst_requests=_requests([e for e in left if e.session in worst], offered, is_due),
        handbook_due=is_due,
        out=out,
        passed_over=passed_over,
    )


def _notes(db: Connection, scope_id: int) -> dict[str, ArchiveNote]:
    known = handouts.notes(db, scope_id)
    rounds = open_tasks(db, scope_id).items()
    return {
        key: known[key] for key, round_ in rounds if key in known and known[key].round == round_
    }


def _friction_by_session(notes: Collection[ArchiveNote]) -> Counter[int]:
    friction: Counter[int] = Counter()
    for note in notes:
        friction[note.session] += note.friction
    return friction


def _worst(friction: Mapping[int, int]) -> set[int]:
    """`friction` has the sessions in the job's order."""
    wanted = sum(friction.values()) * _WORST_SHARE
    before = accumulate(friction.values(), initial=0)
    return {session for session, so_far in zip(friction, before, strict=False) if so_far < wanted}


def _windows(notes: Collection[ArchiveNote]) -> int:
    return sum(math.ceil(note.tokens / _WINDOW_TOKENS) for note in notes)


def _requests(notes: Collection[ArchiveNote], offered: int, is_due: bool) -> int:
    windows = _windows(notes)
    batches = math.ceil((offered + windows * _TRAJECTORIES_PER_WINDOW) / BATCH)
    return windows + batches + bool(batches or is_due)
