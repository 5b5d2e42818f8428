"""Importing the memories of another OpenViking installation.

The files are read in the caller's thread, and the worker stores them. A file that has not changed
since it was last imported adds nothing.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from openviking.domain.cards import Change, in_section_order
from openviking.domain.digests import digest
from openviking.domain.history import WHOLE, Link
from openviking.domain.lessons import Lesson
from openviking.domain.markdown import Section
from openviking.domain.notes import Note
from openviking.domain.text import well_formed
from openviking.domain.trajectories import parse_trajectory
from openviking.engine import Engine
from openviking.errors import ConflictError, InputError
from openviking.operations.curate.notes import put_note
from openviking.operations.imports.report import note_unread
from openviking.operations.requests import submit_and_wait
from openviking.results.work import ImportReport
from openviking.store import notes
from openviking.store.cards import cards, revisions
from openviking.store.cards.cards import NewRevision
from openviking.store.sessions import trajectories
from openviking.transcripts.foreign import as_card, as_trajectory, read_foreign
from openviking.transcripts.memories import (
    Installation,
    markdown_in,
    origin_of,
)
from openviking.transcripts.transcript import Problem
from openviking.worker.requests import Handler, UnitOfWork

AUTHOR = "import"
_AT_ONCE = 100

# One file: its `origin` and `dated`, and the fields of `as_trajectory` or `as_card`. It stays a
# plain dict, because the digest that recognises an unchanged file depends on its keys' order.
Item = dict[str, Any]


@dataclass(frozen=True)
class MoveInArguments:
    run: str | None
    trajectories: list[Item] = field(default_factory=list)
    experiences: list[Item] = field(default_factory=list)


@dataclass(frozen=True)
class MoveInResult:
    new: int


def move_in(engine: Engine, installation: Installation, report: ImportReport) -> None:
    """A single owner's memories go to the caller's scope. Several owners each keep their own."""
    homes = [home for home in installation.homes if any(markdown_in(home))]
    users = {(home.parts[-4], home.parts[-2]) for home in homes if home.parts[-3] == "user"}
    agents = {(home.parts[-4], home.parts[-2]) for home in homes} - users
    has_several_owners = len(users) > 1 or len(agents) > 1
    for home in homes:
        with _reporting_errors(report, home):
            if has_several_owners:
                scope = replace(engine.scope, account=home.parts[-4], user=home.parts[-2])
                _move_home(engine.within(scope), home, "", report)
                report.notices.append(
                    f"{home} is under --account {scope.account} --user {scope.user}."
                )
            else:
                # A user and an agent that share a scope may have trajectories of one name.
                _move_home(engine, home, "-agent" if users and agents else "", report)


def _move_home(engine: Engine, home: Path, suffix: str, report: ImportReport) -> None:
    found: dict[str, list[Item]] = {"trajectories": [], "experiences": []}
    for path in markdown_in(home):
        kind = path.relative_to(home).parts[0].removesuffix(".md")
        with _reporting_errors(report, path):
            memory = read_foreign(path)
            memory = replace(memory, body=engine.redact_text(well_formed(memory.body)))
            dated = memory.date.timestamp() if memory.date else path.stat().st_mtime
            origin = origin_of(path)
            facts = {"origin": origin, "dated": dated}
            if kind == "trajectories":
                own_suffix = suffix if home.parts[-3] == "agent" else ""
                found[kind].append(facts | as_trajectory(path, memory, dated, own_suffix))
            elif kind == "experiences":
                found[kind].append(facts | as_card(path, memory, suffix))
            else:
                note = Note(path.stem, kind, memory.body + "\n", origin, dated)
                result = "added" if report.dry_run else put_note(engine, note)[1]
                report.notes[result] = report.notes.get(result, 0) + 1
    for kind, items in found.items():
        for start in range(0, len(items), _AT_ONCE):
            some = items[start : start + _AT_ONCE]
            new = len(some)
            if not report.dry_run:
                arguments = MoveInArguments(report.import_id, **{kind: some})
                new = submit_and_wait(engine, MOVE_IN, arguments).new
            report.moved_in[kind] = report.moved_in.get(kind, 0) + new


@contextmanager
def _reporting_errors(report: ImportReport, path: Path) -> Iterator[None]:
    try:
        yield
    except (InputError, ConflictError, OSError) as error:
        note_unread(report, well_formed(str(path)), Problem(str(error)))


def _apply(unit: UnitOfWork, arguments: MoveInArguments) -> MoveInResult:
    new = 0
    for is_card, items in ((False, arguments.trajectories), (True, arguments.experiences)):
        for item in items:
            origin = item.pop("origin")
            dated = item.pop("dated")
            # The front matter holds a date that a mere copy of the file changes.
            body = item.get("text", "").partition("\n---\n")[2]
            content = json.dumps(item | {"text": body})
            known = notes.origin_of(unit.db, unit.scope_id, origin)
            if known and known[1] == digest(content):
                continue
            if is_card:
                document_id = _store_card(unit, dated, run=arguments.run, origin=origin, **item)
            else:
                document_id = _store_trajectory(unit, dated, **item)
            notes.set_origin(unit.db, unit.scope_id, origin, document_id, content)
            new += 1
    return MoveInResult(new)


def _store_trajectory(unit: UnitOfWork, dated: float, name: str, text: str) -> int:
    trajectory = parse_trajectory(name, text).trajectory
    return trajectories.put(unit.db, unit.scope_id, name, text, trajectory, dated)


def _store_card(
    unit: UnitOfWork,
    dated: float,
    name: str,
    lessons: Sequence[tuple[Section, str]],
    prose: dict[str, str],
    sources: Sequence[str],
    run: str | None,
    origin: str,
) -> int:
    """The sources are linked to the whole card, since the file does not say which taught what."""
    db = unit.db
    stored = unit.open_or_create(name)
    card_id = stored.id
    # Remove what this file gave before and has no longer, unless others now rely on it.
    earlier = (e for e in revisions.of_card(db, card_id) if e.details.origin == origin)
    given_before = {change.lesson.id for record in earlier for change in record.changes}
    texts = {text for _, text in lessons}
    stale = [
        each
        for each in stored.card.lessons
        if each.id in given_before and not (each.text in texts or each.protected or each.support)
    ]
    card = stored.card.without({each.id for each in stale})
    known = {(each.section, each.text) for each in (*card.lessons, *card.struck)}
    as_of = datetime.fromtimestamp(dated, UTC)
    new: list[Lesson] = []
    for section, text in lessons:
        if (section, text) not in known:
            known.add((section, text))
            lesson = Lesson(id=card.next_id + len(new), section=section, text=text, as_of=as_of)
            new.append(lesson.but(copied=unit.scope.is_shared))
    card = card.but(
        lessons=in_section_order([*card.lessons, *new]),
        next_id=card.next_id + len(new),
        prose=prose | card.prose,
        learners=tuple(sorted({*card.learners, AUTHOR})),
    )
    ids = [trajectories.ensure(db, unit.scope_id, each) for each in sources]
    links = [Link(WHOLE, each, False) for each in ids]
    changes = [Change(op="carry", lesson=lesson) for lesson in new]
    changes += [Change(op="retire", lesson=lesson) for lesson in stale]
    revision = NewRevision(AUTHOR, card, changes, link=links, import_id=run, origin=origin)
    cards.revise(db, stored, revision)
    return card_id


MOVE_IN = Handler("move_in", MoveInArguments, MoveInResult, _apply)
