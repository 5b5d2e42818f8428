"""Importing a whole workspace: another OpenViking's, or a backup of ours."""

import re
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from sqlalchemy import func, select

from openviking.client.asking import ask
from openviking.client.engine import Engine
from openviking.client.import_report import ImportReport, note_unread
from openviking.client.notes import put_note
from openviking.domain.front_matter import with_front_matter
from openviking.domain.markdown import SECTIONS, read_body
from openviking.domain.names import safe_name
from openviking.domain.notes import Note, segment
from openviking.domain.text import iso_date, well_formed
from openviking.domain.trajectories import OUTCOMES
from openviking.errors import ConflictError, InputError
from openviking.store import backups, schema, tasks
from openviking.store.rows import insert
from openviking.transcripts.dates import date_if_any
from openviking.transcripts.memories import (
    Backup,
    Foreign,
    Installation,
    markdown_in,
    origin_of,
    read_foreign,
)
from openviking.transcripts.transcript import Problem

_AT_ONCE = 100


def move_in(engine: Engine, installation: Installation, report: ImportReport) -> None:
    """One owner's memories go to the caller. Several owners' are kept apart, under their names."""
    homes = [home for home in installation.homes if any(markdown_in(home))]
    owners = {(home.parts[-4], home.parts[-2]) for home in homes if home.parts[-3] == "user"}
    agents = {(home.parts[-4], home.parts[-2]) for home in homes} - owners
    is_shared = len(owners) > 1 or len(agents) > 1
    for home in homes:
        with _reported(report, home):
            scope = (
                replace(engine.scope, account=home.parts[-4], user=home.parts[-2])
                if is_shared
                else engine.scope
            )
            # A user and an agent that share a scope may have trajectories of one name.
            suffix = "-agent" if owners and agents and not is_shared else ""
            _move_home(engine.within(scope), home, suffix, report)
            if is_shared:
                report.notices.append(
                    f"{home} is under --account {scope.account} --user {scope.user}."
                )


def _move_home(engine: Engine, home: Path, suffix: str, report: ImportReport) -> None:
    found: dict[str, list[dict[str, Any]]] = {"trajectories": [], "experiences": []}
    for path in markdown_in(home):
        kind = path.relative_to(home).parts[0].removesuffix(".md")
        with _reported(report, path):
            memory = read_foreign(path)
            dates = (memory.fields.get(key) for key in ("updated_at", "created_at"))
            date = next(filter(None, map(date_if_any, dates)), None)
            dated, origin = date.timestamp() if date else path.stat().st_mtime, origin_of(path)
            if kind in found:
                own = (
                    _trajectory(path, memory, dated)
                    if kind == "trajectories"
                    else _card(path, memory)
                )
                if kind == "trajectories":
                    own["name"] += suffix if home.parts[-3] == "agent" else ""
                else:
                    own["sources"] = [_source_name(uri, suffix) for uri in memory.sources]
                found[kind].append({"origin": origin, "dated": dated, **own})
            else:
                note = Note(path.stem, kind, well_formed(memory.body) + "\n", origin, dated)
                result = "added" if report.dry_run else put_note(engine, note)[1]
                report.note_files[result] = report.note_files.get(result, 0) + 1
    for kind, items in found.items():
        for start in range(0, len(items), _AT_ONCE):
            some = items[start : start + _AT_ONCE]
            new = (
                len(some)
                if report.dry_run
                else ask(engine, "move_in", {kind: some, "run": report.import_id})["new"]
            )
            report.moved_in[kind] = report.moved_in.get(kind, 0) + new


def _trajectory(path: Path, memory: Foreign, dated: float) -> dict[str, Any]:
    outcome = str(memory.fields.get("outcome")).strip().lower()
    fields = {
        "name": safe_name(str(memory.fields.get("trajectory_name") or path.stem)),
        "kind": "trajectory",
        "learner": "import",
        "outcome": outcome if outcome in OUTCOMES else "unknown",
        "date": iso_date(dated),
    }
    return {
        "name": _trajectory_name(path.name),
        "text": with_front_matter(fields, memory.body or "(empty)"),
    }


def _trajectory_name(file: str) -> str:
    return segment(well_formed(file).removesuffix(".md")) or "unnamed"


def _source_name(uri: str, suffix: str) -> str:
    name = _trajectory_name(unquote(uri.rpartition("/")[2]))
    return name + suffix if uri.startswith("viking://agent/") else name


def _card(path: Path, memory: Foreign) -> dict[str, Any]:
    """A paragraph under one of the headings is a lesson too, since only lessons are recalled."""
    lines, is_inside, fenced = list[str](), False, False
    for line in memory.body.split("\n"):
        is_code = fenced or line.startswith(("```", "~~~"))
        fenced ^= line.startswith(("```", "~~~"))
        if is_code and is_inside:
            # It belongs to the step before it.
            lines += (
                [] if any(e.strip() and not e.startswith("#") for e in lines[-2:]) else ["- Run:"]
            )
            line = f"  {line}"
        elif not fenced and (heading := re.match(r"#{1,2}\s+(.*)", line)):
            is_inside = heading[1].strip(" #:").capitalize() in SECTIONS
        elif is_inside and not fenced and re.match(r"(?![-*+]\s|\d{1,3}[.)]\s|[#`~]{3})\S", line):
            line = f"- {line}" if not lines[-1].strip() or lines[-1].startswith("#") else line
        lines.append(line)
    bullets, prose = read_body("\n".join(lines))
    return {
        "name": safe_name(str(memory.fields.get("experience_name") or path.stem)),
        "lessons": [(section, "\n".join(own)) for section, own in bullets],
        "prose": {place: text for place, own in prose.items() if (text := "\n".join(own).strip())},
    }


@contextmanager
def _reported(report: ImportReport, path: Path) -> Iterator[None]:
    try:
        yield
    except (InputError, ConflictError, OSError) as error:
        note_unread(report, well_formed(str(path)), Problem(str(error)))


def restore(
    engine: Engine, backup: Backup, report: ImportReport, import_id: str, *, wait: bool
) -> dict[str, Future[None]]:
    """Returns the tasks that the backup owed, which this import then sees through."""
    with engine.ledger.read() as db:
        own = db.execute(select(schema.imports).filter_by(id=import_id)).one()._asdict()
    backups.restore(engine.ledger, backup.folder)
    with engine.ledger.write() as db:
        insert(db, schema.imports, own)
        owed = tasks.unfinished(db, list(engine.learners))
        table = schema.documents.c
        counts = (
            select(table.kind, func.count()).where(table.content.is_not(None)).group_by(table.kind)
        )
        kinds = dict(db.execute(counts).all())
        sessions = db.scalar(select(func.count()).where(~schema.sessions.c.deleted)) or 0
    report.moved_in = {"sessions": sessions, "trajectories": kinds.get("trajectory", 0)}
    report.moved_in |= {"experiences": kinds.get("experience", 0), "notes": kinds.get("note", 0)}
    report.notices += [f"The backup owed {len(owed):,} tasks, which go on here."] if owed else []
    engine.await_files()
    return {task_id: engine.follow(task_id) for task_id in owed if wait}
