"""Finding the files that an import names, and reading them one after another."""

import copy
import io
import os
import re
from collections import deque
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

from openviking.domain.notes import Note
from openviking.errors import InputError
from openviking.store.files.backups import is_workspace
from openviking.transcripts import agents, opencode_database
from openviking.transcripts.csv_rows import MAX_HEADER_BYTES, delimiter_of
from openviking.transcripts.formats import FormatReader, read_source, reader_named
from openviking.transcripts.memories import (
    MARKDOWN,
    Backup,
    Installation,
    installation_at,
    markdown_in,
    read_note,
)
from openviking.transcripts.screening import OffScreen
from openviking.transcripts.transcript import Problem, Reference, Transcript, Unknown

STDIN = "-"

Found = Transcript | Note | Installation | Backup | Problem | Unknown

_TRANSCRIPT = re.compile(r"\.(?:json|jsonl|ndjson)(?:\.gz|\.zst)?$", re.IGNORECASE)
_SIDE_FILES = re.compile(r"\.meta\.json$|^sessions-index\.json$|^\.")
_SIDE_FOLDERS = re.compile(r"\..*|node_modules|tool-results")
# Each read gives up the interpreter's lock, and then waits for it behind the learning thread.
_BUFFER_BYTES = 1 << 20


@dataclass(frozen=True)
class SourceFile:
    path: Path
    # References from it must stay inside this folder.
    fence: Path
    # Whether each repository gets a project of its own.
    by_repository: bool = False
    # Whether every note in `fence` is imported with it.
    is_whole_folder: bool = False

    @property
    def home(self) -> str:
        """The name of the folder that holds it, just inside the fence."""
        return next((p.name for p in self.path.parents if p.parent == self.fence), "")

    @property
    def can_be_read_again(self) -> bool:
        """A pipe cannot. A session in a database has a path below that file."""
        return str(self.path) != STDIN and any(map(os.path.isfile, (self.path, self.path.parent)))

    @property
    def size(self) -> int:
        return self.path.stat().st_size if self.path.is_file() else 0


def _files(path: Path, *, notes: bool = False) -> list[Path]:
    """A folder's transcripts and Claude Code memories. An unreadable one is listed itself."""
    found: list[Path] = []

    def unreadable(error: OSError) -> None:
        found.append(Path(error.filename))

    for folder, folders, names in os.walk(path, onerror=unreadable):
        folders[:] = sorted(name for name in folders if not _SIDE_FOLDERS.fullmatch(name))
        wanted = (
            name
            for name in names
            if not _SIDE_FILES.search(name)
            and (_TRANSCRIPT.search(name) or _is_table_of_traces(Path(folder, name)))
        )
        found += [Path(folder, name) for name in sorted(wanted)]
        if notes and ("MEMORY.md" in names or Path(folder).name == "memory"):
            found += markdown_in(Path(folder))
    return found


def _is_table_of_traces(path: Path) -> bool:
    if path.suffix.lower() == ".csv" and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return delimiter_of(file.readline(MAX_HEADER_BYTES)) is not None
    return False


def _workspace_at(folder: Path) -> Backup | Installation | None:
    with suppress(OSError):
        return Backup(folder) if is_workspace(folder) else installation_at(folder)
    return None


class Sources:
    """Yields each source's items, and then None for it. What `screen` stops is left out."""

    def __init__(
        self,
        paths: Iterable[str | os.PathLike[str]],
        reader: FormatReader | None,
        screen: OffScreen | None = None,
    ) -> None:
        self._reader = reader
        self._queue: deque[SourceFile] = deque()
        self._listed: set[str] = set()
        self._wholes: dict[Path, Backup | Installation] = {}
        self._screen = screen
        self.count = self.bytes = self.bytes_read = 0
        # The sessions and notes that were left out, since they are off.
        self.off = 0
        for given in paths:
            agent = given.strip().lower() if isinstance(given, str) else ""
            usual = agents.usual_folders(agent)
            listed = (
                (f, folder) for folder in usual for f in _files(folder, notes=agent != "gemini-cli")
            )
            found = [(file, folder) for file, folder in listed if agents.is_history(agent, file)]
            for file, folder in found or [(folder, folder) for folder in usual[:1]]:
                self._add(SourceFile(file, folder, by_repository=True, is_whole_folder=True))
            if not usual:
                self._add_path(Path(os.path.expanduser(given)))  # noqa: PTH111 - never raises

    def __iter__(self) -> Iterator[tuple[SourceFile, Found | None]]:
        if not (screen := self._screen):
            yield from self._items()
            return
        if screen.has_folders:
            self._look_ahead(screen)
        for source, item in self._items():
            if isinstance(item, Transcript) and screen.stops_session(source.path, item):
                self.off += not item.after
            elif isinstance(item, Note) and screen.stops_note(source.path):
                self.off += 1
            else:
                yield source, item

    def _look_ahead(self, screen: OffScreen) -> None:
        """Only a session's last part, or its subagent, may show that it is off."""
        ahead = copy.copy(self)
        ahead._queue = deque(each for each in self._queue if each.can_be_read_again)
        ahead._listed = set(self._listed)
        for source, item in ahead._items():
            if isinstance(item, Transcript):
                screen.stops_session(source.path, item)

    def _items(self) -> Iterator[tuple[SourceFile, Found | None]]:
        while self._queue:
            source = self._queue.popleft()
            try:
                if whole := self._wholes.get(source.path):
                    yield source, whole
                elif MARKDOWN.fullmatch(source.path.name) and not self._reader:
                    yield source, read_note(source.path, source.fence)
                else:
                    yield from ((source, item) for item in self._read(source))
            except InputError as error:
                yield source, Problem(str(error))
            except IsADirectoryError:
                yield source, Problem("the folder holds no .json, .jsonl or .md files")
            except OSError as error:
                yield source, Problem(error.strerror or str(error))
            yield source, None

    def _add_path(self, path: Path) -> None:
        is_folder = str(path) != STDIN and os.path.isdir(path)  # noqa: PTH112 - never raises
        notes = not self._reader
        if is_folder and notes and (whole := _workspace_at(path)):
            self._wholes[path] = whole
            self._add(SourceFile(path, path))
            return
        files = _files(path, notes=notes) if is_folder else []
        # Beside transcripts, a stray README is no memory.
        written = list(markdown_in(path)) if is_folder and notes else []
        if len(written) > sum(bool(_TRANSCRIPT.search(file.name)) for file in files):
            files += written
        files = files or [path]
        # A Claude Code session keeps its subagents in a folder of the session's name.
        subagents = path.parent / path.name.partition(".")[0] / "subagents"
        if not is_folder and os.path.isdir(subagents):  # noqa: PTH112
            files += _files(subagents)
        for file in files:
            self._add(
                SourceFile(file, path if is_folder else path.parent, is_whole_folder=is_folder)
            )

    def _add(self, source: SourceFile) -> None:
        if (key := os.path.realpath(source.path)) not in self._listed:
            self._listed.add(key)
            self._queue.append(source)
            self.count += 1
            with suppress(OSError):
                self.bytes += source.size

    def _read(self, source: SourceFile) -> Iterator[Transcript | Problem | Unknown]:
        is_stdin = str(source.path) == STDIN
        before = self.bytes_read
        if not is_stdin and (database := opencode_database.database_of(source.path)):
            items = opencode_database.read(database, source.path)
            yield from (item for item in items if not isinstance(item, Reference))
            self.bytes_read += source.size
            return
        file = io.FileIO(os.dup(0) if is_stdin else source.path)
        stream: io.BufferedReader = io.BufferedReader(file, _BUFFER_BYTES)
        with stream:
            changed = datetime.fromtimestamp(os.fstat(stream.fileno()).st_mtime, UTC)
            for item in read_source(stream, self._reader):
                self.bytes_read = before + (stream.tell() if stream.seekable() else 0)
                if isinstance(item, Reference):
                    yield from self._follow(source, item)
                    continue
                if isinstance(item, Transcript) and item.speaker != "unknown":
                    item = replace(item, folder=item.folder or agents.recorded_folder(source.path))
                if isinstance(item, Transcript) and not item.date and stream.seekable():
                    yield _dated(item, changed)
                else:
                    yield item

    def _follow(self, source: SourceFile, reference: Reference) -> Iterator[Problem]:
        name = ascii(reference.path)[:200]
        try:
            path = (source.path.parent / reference.path).resolve()
            inside = str(source.path) != STDIN and path.is_relative_to(source.fence.resolve())
            files = (_files(path) if path.is_dir() else [path] * path.is_file()) if inside else []
        except (OSError, ValueError, RuntimeError):
            files = []
        if not files:
            yield Problem(f"{reference.what} {name}, which is not in the imported folder")
        for file in files:
            self._add(replace(source, path=file))


def _dated(transcript: Transcript, date: datetime) -> Transcript:
    """The file's own date is nearer the truth than the day of the import."""
    entries = [
        e.with_messages(m.but(created_at=date) for m in e.messages) for e in transcript.entries
    ]
    return replace(transcript, entries=entries)


def sources_at(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]],
    format: str | None,
    screen: OffScreen | None = None,
) -> Sources:
    every = [paths] if isinstance(paths, str | os.PathLike) else paths
    return Sources(every, reader_named(format), screen)
