"""The receipts that hooks leave in `.inbox/told/`, and the clearing of all that they keep."""

import json
import os
import shutil
import time
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from openviking.advice.receipts import Receipt, read_receipt
from openviking.domain.uris import Scope
from openviking.store.files import hook_sessions
from openviking.store.files.disk import write_atomically

MOST_AT_ONCE = 500
_LOCK = ".inbox/told.lock"
_LOCK_SECONDS = 2
_KEPT_SECONDS = 30 * 86_400
# Up to format 4, hooks named files here after their sessions. Nothing reads them now.
_SHOWN = ".inbox/shown"


class LeftReceipt(NamedTuple):
    receipt: Receipt
    scope: Scope
    # As in an inbox event: the server that it is for, and a digest of the hook's key.
    url: str | None
    key_mark: str | None


def leave(root: Path, left: LeftReceipt) -> None:
    receipt = left.receipt
    path = root / hook_sessions.RECEIPTS / receipt.session / f"{time.time_ns()}-{os.getpid()}.json"
    if texts := {each.wording: each.text for each in receipt.shown if each.text}:
        write_atomically(_texts_file(root, path), json.dumps(texts))
        receipt = _with_texts(receipt, {})
    write_atomically(path, json.dumps([receipt, vars(left.scope), left.url, left.key_mark]))


def _texts_file(root: Path, receipt: Path) -> Path:
    """A receipt's words lie with the trigger files, which a forget removes."""
    return root / hook_sessions.TRIGGER_FILES / f"told-{receipt.name}"


def _with_texts(receipt: Receipt, texts: Mapping[str, str]) -> Receipt:
    shown = [each._replace(text=texts.get(each.wording, "")) for each in receipt.shown]
    return receipt._replace(shown=shown)


def _made_whole(root: Path, path: Path, receipt: Receipt) -> Receipt:
    try:
        return _with_texts(receipt, json.loads(_texts_file(root, path).read_bytes()))
    except (OSError, ValueError):
        return receipt


def waiting(root: Path) -> dict[Path, LeftReceipt]:
    found = {}
    for path in sorted(root.glob(f"{hook_sessions.RECEIPTS}/*/[0-9]*.json")):
        with suppress(FileNotFoundError, ValueError, TypeError):
            receipt, scope, url, key_mark = json.loads(path.read_bytes())
            found[path] = LeftReceipt(read_receipt(*receipt), Scope(**scope), url, key_mark)
    return found


def hand_over(
    root: Path,
    is_wanted: Callable[[LeftReceipt], bool],
    deliver: Callable[[Scope, str | None, Sequence[Receipt]], bool],
) -> None:
    """Deliver and delete the wanted ones. They stay if `deliver` returns False.

    Processes take turns, since a stop that two of them delivered would count twice.
    """
    from filelock import FileLock, Timeout  # A hook only leaves receipts, and has no time for it.

    if not any(map(is_wanted, waiting(root).values())):
        return
    with suppress(Timeout), FileLock(root / _LOCK, timeout=_LOCK_SECONDS):
        groups: dict[tuple[Scope, str | None], list[tuple[Path, Receipt]]] = defaultdict(list)
        for path, left in waiting(root).items():
            if is_wanted(left):
                groups[left.scope, left.url].append((path, _made_whole(root, path, left.receipt)))
        for (scope, url), every in groups.items():
            for start in range(0, len(every), MOST_AT_ONCE):
                batch = dict(every[start : start + MOST_AT_ONCE])
                if not deliver(scope, url, list(batch.values())):
                    break
                for path in batch:
                    with suppress(OSError):
                        path.unlink()
                        _texts_file(root, path).unlink(missing_ok=True)
                        path.parent.rmdir()


def remove_trigger_files(root: Path) -> None:
    """They quote lessons, so a forget removes them all. The next hook has its own made again."""
    with suppress(FileNotFoundError):
        shutil.rmtree(root / hook_sessions.TRIGGER_FILES)


def remove_sessions(root: Path, sessions: Iterable[str]) -> None:
    with suppress(FileNotFoundError):
        shutil.rmtree(root / _SHOWN)
    for session in sessions:
        for folder in (hook_sessions.FOLDER, hook_sessions.RECEIPTS):
            with suppress(FileNotFoundError):
                shutil.rmtree(root / folder / session)


def remove_old(root: Path) -> None:
    """What is left of sessions that have been quiet for a month."""
    folders = (hook_sessions.FOLDER, hook_sessions.RECEIPTS, hook_sessions.TRIGGER_FILES, _SHOWN)
    for folder in folders:
        for path in root.glob(f"{folder}/*"):
            with suppress(OSError):
                if path.stat().st_mtime > time.time() - _KEPT_SECONDS:
                    continue
                if path.is_dir():
                    shutil.rmtree(path)
                else:
                    path.unlink()
