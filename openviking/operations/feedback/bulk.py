"""Takes many verdicts at once. The handbook step then reads their comments together."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from openviking.domain.lessons import is_comment
from openviking.domain.names import folded
from openviking.domain.text import count
from openviking.domain.uris import SHARED_USER, Scope
from openviking.engine import Engine
from openviking.errors import (
    InputError,
    LearningError,
    NotFoundError,
    PermissionDeniedError,
)
from openviking.operations.feedback.give import Given, Recorded, record
from openviking.operations.handbook.refresh import read_comments
from openviking.operations.lookup import session_name
from openviking.operations.sessions import lifecycle
from openviking.results.handbook import SkippedRow, VerdictRow, Verdicts
from openviking.store import handbooks
from openviking.store.cards import cards, lineage, reviews
from openviking.store.scopes import find_scope
from openviking.store.sessions import feedback, sessions

MOST_VERDICTS = 10_000
# Each scope's comments take a model call. Those of the others are read at their next commit.
_MOST_SCOPES_AT_ONCE = 5
_UNUSABLE = (InputError, NotFoundError, PermissionDeniedError)


class _Found(NamedTuple):
    row: VerdictRow
    engine: Engine
    name: str
    day: date


def give_all(engine: Engine, rows: Sequence[VerdictRow], *, share: bool) -> Verdicts:
    engine.require_open()
    if len(rows) > MOST_VERDICTS:
        raise InputError(f"There are over {MOST_VERDICTS:,} verdicts. Give them in several files.")
    if share and not engine.config.memory.shared_experience:
        raise InputError("Comments are shared only where memory.shared_experience is on.")
    report = Verdicts()
    found = []
    for number, row in enumerate(rows, 1):
        row = replace(row, row=row.row or f"verdict {number}")
        try:
            found.append(_find(engine, row))
        except _UNUSABLE as error:
            report.skipped.append(SkippedRow(row.row, str(error)))
    recorded: list[tuple[Scope, Recorded]] = []
    # The newer verdict wins, and a spreadsheet may be sorted any way.
    for row, view, name, _ in sorted(_joined(found), key=lambda each: each.day):
        given = Given(row.outcome, row.score, row.comment, share and bool(row.comment))
        try:
            done = record(view, name, given, in_bulk=True)
        except _UNUSABLE as error:
            report.skipped.append(SkippedRow(row.row, str(error)))
            continue
        report.taken += 1
        if row.comment:
            recorded.append((view.scope.shared if share else view.scope, done))
        for task_id in done.tasks:
            engine.follow(task_id)
    engine.await_files()
    engine.wait_for(engine.own_unfinished())
    _read_comments(engine, Counter(scope for scope, _ in recorded), report)
    _count_uses(engine, recorded, report)
    return report


def _find(engine: Engine, row: VerdictRow) -> _Found:
    if row.user and row.user != engine.scope.user:
        engine.access.require_operator("give feedback for another user")
        if folded(row.user) == SHARED_USER:
            raise InputError(f"{SHARED_USER} is no user.")
        engine = engine.within(replace(engine.scope, user=row.user))
    name = session_name(engine, row.session_id)
    with engine.ledger.read() as db:
        archives = sessions.archives_of(db, lifecycle.existing(db, engine, name))
    return _Found(row, engine, name, archives[-1].occurred_at.date() if archives else date.max)


def _joined(found: Sequence[_Found]) -> list[_Found]:
    """A session has one verdict. Of its several rows, the last outcome and every comment count."""
    by_session: dict[tuple[Scope, str], list[_Found]] = {}
    for each in found:
        by_session.setdefault((each.engine.scope, folded(each.name)), []).append(each)
    joined = []
    for own in by_session.values():
        rows = [each.row for each in own]
        rated = [each for each in rows if each.outcome or each.score is not None] or rows
        comment = " ".join(dict.fromkeys(each.comment for each in rows if each.comment)) or None
        joined.append(own[-1]._replace(row=replace(rated[-1], comment=comment)))
    return joined


def _read_comments(engine: Engine, comments: Counter[Scope], report: Verdicts) -> None:
    is_free = engine.learners[engine.config.learner].instant
    for scope, _ in comments.most_common(None if is_free else _MOST_SCOPES_AT_ONCE):
        try:
            report.calls += read_comments(engine.within(scope)).calls
        except LearningError as error:
            report.error = f"{error} `ov handbook --refresh` reads the comments."
            return
    if len(comments) > 1:
        report.notices.append(
            f"Each comment holds only for its own user, of {len(comments):,}. "
            "With --share they make one handbook for all."
        )
    with engine.ledger.read() as db:
        states = [handbooks.progress(db, find_scope(db, scope)) for scope in comments]
    if unread := sum(each.has_news for each in states):
        report.notices.append(
            f"The comments of {count(unread, 'user')} are read at their next commit."
        )


def _count_uses(
    engine: Engine, recorded: Sequence[tuple[Scope, Recorded]], report: Verdicts
) -> None:
    lines: dict[str, None] = {}
    with engine.ledger.read() as db:
        for _, done in recorded:
            taught = sorted(lineage.lessons_of_session(db, done.session))
            lessons = (cards.by_id(db, card_id).card.lesson(n) for card_id, n in taught)
            own = [each.text for each in lessons if each and is_comment(each)]
            lines |= dict.fromkeys(own)
            report.comments += bool(feedback.get(db, done.session).comment)
            report.unused += not own
        scopes = {scope for scope, _ in recorded}
        report.reviews = sum(reviews.count(db, find_scope(db, each)) for each in scopes)
    report.lines = list(lines)
