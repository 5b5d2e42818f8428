"""The labelled coding histories, unpacked and read, for the benchmarks that use them."""

import csv
import json
import tarfile
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from openviking.domain.messages import Message, pair_results
from openviking.domain.verdicts import judged
from openviking.operations.imports.dedupe import joined
from openviking.transcripts.sources import Sources
from openviking.transcripts.transcript import Transcript

# Those with labelled rules and pitfalls.
LABELLED = ("chkit", "entireio-cli")


@dataclass
class History:
    name: str
    folder: Path
    labels: Path

    def labelled(self, kind: str) -> list[dict]:
        """`kind` is "rules", "oneoffs" or "pitfalls"."""
        lines = (self.labels / f"{self.name}.{kind}.jsonl").read_text().splitlines()
        return list(map(json.loads, lines))

    @cached_property
    def files(self) -> list[Path]:
        """In time order."""
        with (self.folder / "sessions.tsv").open() as listing:
            return [self.folder / row["file"] for row in csv.DictReader(listing, delimiter="\t")]


@contextmanager
def unpacked(labels: Path, names: Sequence[str] = LABELLED) -> Iterator[list[History]]:
    with tempfile.TemporaryDirectory() as scratch:
        found = []
        for name in names:
            with tarfile.open(labels / f"{name}.tar.xz") as archive:
                archive.extractall(scratch, filter="data")
            found.append(History(name, Path(scratch, name), labels))
        yield found


def messages_of(file: Path) -> list[Message]:
    """As the learner gets them."""
    return judged(unjudged_messages_of(file))


def unjudged_messages_of(file: Path) -> list[Message]:
    """With only the failures that the agent's harness flagged, as hooks get them."""
    parts = (item for _, item in Sources([file], None) if isinstance(item, Transcript))
    entries = [entry for part in parts for entry in part.entries]
    return [each for each in pair_results(joined(entries)) if each.parts]
