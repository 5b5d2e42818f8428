"""Preparing one corpus, and what the runs of both modes say together."""

import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks.tau2.settings import MODE, Settings
from openviking import InputError, OpenViking
from openviking.config.file import key_name, read_source
from openviking.connection import ServerLink
from openviking.domain.uris import Scope
from openviking.transport import HttpCall

# Card counts that differ by more than this show that the mode changes what a card is.
DRIFT = 0.2


@dataclass(frozen=True)
class Corpus:
    files: list[Path]
    settings: Settings
    out: Path
    project: str
    remote: ServerLink | None

    def project_of(self, mode: str) -> str:
        return f"{self.project}-{mode}"

    def require_empty(self, mode: str) -> None:
        """Figures from a corpus that is partly there would pass for the whole one's."""
        if self._counts(mode)["sessions"]:
            raise InputError(
                f"The project {self.project_of(mode)} has sessions already. Give another --project."
            )

    def prepare(self, mode: str) -> dict[str, Any]:
        remote, started = self.remote, time.perf_counter()
        address = {"url": remote.url, "api_key": remote.api_key} if remote else {}
        with self._client(mode) as ov:
            only = self.settings.only_successful
            report = ov.import_transcripts(self.files, mode=mode, only_successful=only, **address)
        seconds = time.perf_counter() - started - report.vector_seconds
        summary, counts = report.telemetry["summary"], self._counts(mode)
        phases, llm = summary["memory"]["agent"]["phase"], summary["llm"]
        applied = {} if remote else self.settings.expected
        return {
            "project": self.project_of(mode),
            "learner": report.learner,
            "actual_config": self.settings.in_force | applied | {MODE: report.mode},
            "sessions": report.sessions,
            "skipped_unsuccessful": report.not_successful,
            "unreadable": report.skipped,
            "failures": report.failures,
            "unfinished": report.pending,
            "wall_seconds": round(seconds, 2),
            "vector_seconds": None if remote else report.vector_seconds,
            "trajectories": counts["trajectories"],
            "experiences": counts["experiences"],
            "calls": {
                "extraction": llm["phase"]["trajectory"]["calls"],
                "single": llm["phase"]["experience_single"]["calls"],
                "batch": llm["phase"]["experience_batch"]["calls"],
            },
            "tokens": {kind: llm[f"{kind}_tokens"] for kind in ("input", "output", "cached")},
            "phases": {name: figures for name, figures in phases.items() if name != "count"},
            "single_card_batches": report.single_card_batches,
        }

    def _counts(self, mode: str) -> dict[str, Any]:
        if remote := self.remote:
            scope = Scope(project=self.project_of(mode))
            return remote.send(scope, HttpCall("GET", "/system/status", {}, is_repeatable=True))
        with self._client(mode) as ov:
            return vars(ov.status())

    def _client(self, mode: str) -> OpenViking:
        raw = {key_name(name): section for name, section in read_source(None)[0].items()}
        memory = {k: v for k, v in self.settings.in_force.items() if not self.remote}
        config = raw | {"memory": memory | self.settings.expected}
        return OpenViking(self.out / "workspace", config=config, project=self.project_of(mode))


def flags(runs: dict[str, dict[str, Any]]) -> list[str]:
    found = []
    if len(runs) == 2:
        single, batch = (runs[mode]["experiences"] for mode in ("per_trajectory", "batch"))
        if abs(batch - single) > DRIFT * single:
            found.append(f"Granularity drift: {single} cards one at a time, {batch} in batches.")
    for run in runs.values():
        for each in run["single_card_batches"]:
            names = sorted({name.rpartition("-")[0] for name in each["trajectories"]})
            found.append(
                f"All {len(each['trajectories'])} trajectories of a batch went to {each['card']}: "
                + (f"they had one name, {names[0]}." if len(names) == 1 else f"{', '.join(names)}.")
            )
    return found
