"""Importing the memories of another OpenViking installation."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from openviking.domain.notes import Note
from openviking.domain.text import well_formed
from openviking.engine import Engine
from openviking.errors import ConflictError, InputError
from openviking.operations.imports.report import note_unread
from openviking.operations.notes import put_note
from openviking.operations.requests import submit_and_wait
from openviking.results.work import ImportReport
from openviking.transcripts.foreign import as_card, as_trajectory, read_foreign
from openviking.transcripts.memories import (
    Installation,
    markdown_in,
    origin_of,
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
            dated = memory.date.timestamp() if memory.date else path.stat().st_mtime
            origin = origin_of(path)
            facts = {"origin": origin, "dated": dated}
            if kind == "trajectories":
                own_suffix = suffix if home.parts[-3] == "agent" else ""
                found[kind].append(facts | as_trajectory(path, memory, dated, own_suffix))
            elif kind == "experiences":
                found[kind].append(facts | as_card(path, memory, suffix))
            else:
                note = Note(path.stem, kind, well_formed(memory.body) + "\n", origin, dated)
                result = "added" if report.dry_run else put_note(engine, note)[1]
                report.notes[result] = report.notes.get(result, 0) + 1
    for kind, items in found.items():
        for start in range(0, len(items), _AT_ONCE):
            some = items[start : start + _AT_ONCE]
            new = (
                len(some)
                if report.dry_run
                else submit_and_wait(engine, "move_in", {kind: some, "run": report.import_id})[
                    "new"
                ]
            )
            report.moved_in[kind] = report.moved_in.get(kind, 0) + new


@contextmanager
def _reported(report: ImportReport, path: Path) -> Iterator[None]:
    try:
        yield
    except (InputError, ConflictError, OSError) as error:
        note_unread(report, well_formed(str(path)), Problem(str(error)))
