"""Learns the same sessions in each consolidation mode, in scratch workspaces."""

from collections.abc import Callable, Iterable
from os import PathLike
from typing import get_args

from openviking.config.settings import Mode
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.operations.evaluate.scratch import scratch_engine
from openviking.operations.imports.report import ImportOptions
from openviking.operations.imports.run import run_import, screen_of
from openviking.operations.lookup import at_least
from openviking.results.evaluation import ModeTrial
from openviking.results.work import ImportReport
from openviking.store.cards import cards
from openviking.store.scopes import all_scopes, find_scope
from openviking.transcripts.sources import STDIN, sources_at

Source = str | PathLike[str]


def compare(
    engine: Engine,
    paths: Source | Iterable[Source],
    format: str | None,
    limit: int,
    progress: Callable[[ImportReport], object] | None,
    *,
    dry_run: bool,
) -> list[ModeTrial]:
    engine.require_open()
    every = [paths] if isinstance(paths, str | PathLike) else list(paths)
    if STDIN in map(str, every):
        raise InputError("A comparison reads its sessions twice, so give it files and not stdin.")
    at_least(1, "limit", limit)
    options = ImportOptions(limit=limit, dry_run=dry_run, wait=True, by_repository=True)
    trials = []
    for mode in get_args(Mode):
        with scratch_engine(engine) as scratch:
            sources = sources_at(every, format, screen_of(engine))
            report = run_import(scratch, sources, mode, options, None, progress)
            trials.append(ModeTrial(report, _lessons(scratch)))
        if report.stage == "stopped":
            break
    return trials


def _lessons(engine: Engine) -> dict[str, list[str]]:
    found: dict[str, list[str]] = {}
    with engine.ledger.read() as db:
        for scope in all_scopes(db):
            for stored in cards.all_live(db, find_scope(db, scope)):
                texts = (lesson.text for lesson in stored.card.lessons)
                found.setdefault(stored.card.name, []).extend(texts)
    return found
