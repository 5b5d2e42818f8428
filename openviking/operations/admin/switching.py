"""`ov off` and `ov on`. They change files of this machine, and need no ledger."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from openviking.config.file import ConfigSource
from openviking.domain.digests import session_key
from openviking.errors import ConfigError, ConflictError, InputError
from openviking.store.files import hook_sessions, inbox, receipts
from openviking.store.files.disk import write_atomically
from openviking.store.files.hook_sessions import SessionFiles
from openviking.transcripts.layouts import checkout_of, main_of
from openviking.transcripts.off import (
    LIST,
    Off,
    listed_in,
    prepare_store,
    stores,
    visits_of,
    why_off,
)

_MOST_FOLDERS = 200


def switch_off(given: str | os.PathLike[str], config: ConfigSource) -> list[str]:
    """Returns the folder. For a worktree, the same place in its main checkout follows."""
    folder = _resolved(given)
    if Path(folder).is_file():
        raise InputError(f"{folder} is a file. Name a folder.")
    folders = [folder]
    # It is listed too, since the worktree may be removed.
    if (top := checkout_of(folder)) and (main := main_of(top)) != top:
        folders.append(str(Path(main, os.path.relpath(folder, top))))
    if not all(each.isprintable() and each == each.strip() for each in folders):
        raise InputError(f"The name {folder!a} cannot be listed. Switch off the folder above it.")
    known = Off(config).folders
    if len({*known, *folders}) > _MOST_FOLDERS:
        raise InputError(
            f"At most {_MOST_FOLDERS} folders can be off. Name one that holds several."
        )
    first, *others = stores(config)
    # ov.conf may be in a folder that this user cannot write to.
    is_read_only = Path(first).parent.exists() and not os.access(Path(first).parent, os.W_OK)
    with _listing(others[0] if is_read_only and others else first) as listed:
        listed += [each for each in folders if each not in listed]
    return folders


def switch_on(given: str | os.PathLike[str], config: ConfigSource) -> list[str]:
    """Returns the folder."""
    folder = _resolved(given)
    off = Off(config)
    names = off.names_of(folder)
    same = {each for each in off.folders if names & off.names_of(each)}
    for other in off.folders.keys() - same:
        if any(Path(name).is_relative_to(above) for name in names for above in off.names_of(other)):
            raise ConflictError(f"{folder} is off because {other} is. Run `ov on` for that one.")
    for store in stores(config):
        if same.intersection(listed_in(store)):
            with _listing(store) as listed:
                listed[:] = [each for each in listed if each not in same]
            for each in same:
                shutil.rmtree(visits_of(store, each), ignore_errors=True)
    return [folder]


def drop_waiting(root: Path, off: Off) -> None:
    """Remove what hooks have left of the sessions that began in a folder that is now off."""
    if not off.folders:
        return
    events = inbox.every_event(root / inbox.FOLDER).items()
    keys = {path: session_key(event.session) for path, event in events if event.session}
    told = (each.name for each in root.glob(f"{hook_sessions.RECEIPTS}/*"))
    dropped = set()
    for key in {*keys.values(), *told}:
        if folder := off.covering(SessionFiles(str(root), key).home() or ""):
            off.note_visit(folder, [key])
            dropped.add(key)
    for path, key in keys.items():
        if key in dropped:
            path.unlink(missing_ok=True)
    if dropped:
        receipts.remove_sessions(root, dropped)


def leave_behind(
    root: Path, account: str, folders: list[str], config: ConfigSource
) -> dict[str, bool]:
    """Drop what waits. Returns the folders' projects, and whether other folders share each."""
    off = Off(config)
    drop_waiting(root, off)
    from openviking.transcripts.projects import projects_in

    projects = projects_in(root, account, dry_run=True)
    found = dict.fromkeys(projects.within(Off(config, only=folders)), False)
    for folder in folders:
        found |= dict.fromkeys([projects.of(folder), *projects.possible_for(folder)], False)
    whole = projects.wholly_within(off)
    return {project: project not in whole for project in found}


def state_here(config: ConfigSource) -> tuple[list[str], str | None]:
    """The folders that are off, and why memory is off for this process, if it is."""
    folders = []
    with suppress(ConfigError):
        folders = list(Off(config).folders)
    return folders, why_off(os.curdir, config)


def _resolved(given: str | os.PathLike[str]) -> str:
    name = os.fspath(given)
    if not name.strip() or "\0" in name:
        raise InputError("Name a folder. `.` is the current one.")
    return os.path.realpath(os.path.expanduser(name))  # noqa: PTH111 - never raises


@contextmanager
def _listing(store: str) -> Iterator[list[str]]:
    """The list, to change in place."""
    try:
        prepare_store(store)
        with FileLock(Path(store, "lock")):
            listed = listed_in(store)
            yield listed
            write_atomically(Path(store, LIST), "".join(f"{each}\n" for each in listed))
    except OSError as error:
        raise ConfigError(f"{store} cannot be written: {error.strerror}.") from None
