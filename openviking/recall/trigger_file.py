"""The trigger files under `.index/`, which hooks read in place of the ledger.

A file has three lines of JSON. The first is enough to tell whether a guard may be about a call, and
is short. The second has the triggers, and tells whether a finished call needs an
answer. The third has the cards. A hook loads this module at every tool call, so it uses `os` and
not `pathlib`, and loads what a line needs only to read that line.

A file is checked by the cards' file stamps, so the write path pays nothing for it. Prompts are
matched against it too: the keyword index has whole shared cards, knows nothing of trust, and may be
on another machine.
"""

import json
import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, NamedTuple

from openviking.domain.digests import Holdout, digest
from openviking.store.files.hook_sessions import TRIGGER_FILES

if TYPE_CHECKING:
    from openviking.advice.cards import ReadCard, ReadCards
    from openviking.advice.lessons import ReadLesson
    from openviking.advice.matching import Triggers
    from openviking.store.files.published import FileList

_VERSION = 5
# These stamps come first: those of `watched_locations`.
_QUICK_STAMPS = 5
_UNREADABLE = (OSError, ValueError, TypeError, LookupError)


class TriggerFile(NamedTuple):
    cards: "list[ReadCard]"
    # A server's own, in a copy of its cards.
    holdout: Holdout | None
    # Whether no card's file has changed since it was written.
    is_fresh: bool
    stamps: Mapping[str, int] = {}


def name_of(scope: Iterable[str], url: str | None) -> str:
    """`scope` is the account, the project and the user."""
    return digest(*scope, url or "")


def name_with(root: str, name: str, listings: "list[FileList]") -> str:
    """Of the file that has the cards of the file `name`, and those of these published folders."""
    if not listings:
        return name
    folders = digest(*(each.folder.path for each in listings))[:8]
    own = stamp_of(root, f"{TRIGGER_FILES}/{name}")
    return f"{name}+{folders}-{digest(str(own), *(each.stamp for each in listings))}"


def stamp_of(root: str, location: str) -> int:
    return stamp_at(f"{root}/{location}")


def stamp_at(path: str) -> int:
    """It changes when the file or folder does, and is 0 if there is none."""
    try:
        found = os.stat(path)
    except (OSError, ValueError):
        return 0
    return found.st_mtime_ns + found.st_size


def write(
    root: str,
    name: str,
    cards: "list[ReadCard]",
    stamps: Mapping[str, int],
    holdout: Holdout | None = None,
    told: "ReadCards | None" = None,
) -> None:
    """`told` is what a reader makes of the cards, if some of them are published."""
    from pathlib import Path

    from openviking.advice.cards import ReadCards
    from openviking.guarding.stopping import needles_for
    from openviking.store.files.disk import make_folder
    from openviking.store.files.privacy import prepare_workspace

    every = ReadCards(cards)
    guards = [each.guard for each in every.guarded]
    needles = [each for guard in guards for each in needles_for(guard)]
    has_finish = any(guard.finish for guard in guards)
    quick = [list(stamps.items())[:_QUICK_STAMPS], needles, has_finish]
    head = [_VERSION, list(stamps.items()), holdout, (told or every).triggers]
    prepare_workspace(Path(root))
    make_folder(Path(root, TRIGGER_FILES))
    partial = f"{root}/{TRIGGER_FILES}/{name}.{os.getpid()}.tmp"
    with open(partial, "w", encoding="utf-8") as file:
        file.write("".join(f"{json.dumps(each)}\n" for each in (quick, head, cards)))
    os.replace(partial, f"{root}/{TRIGGER_FILES}/{name}")


def read(root: str, name: str) -> TriggerFile | None:
    """None if it is missing, damaged or another release's. A card that has changed is left out."""
    try:
        with open(f"{root}/{TRIGGER_FILES}/{name}", "rb") as file:
            file.readline()
            version, stamps, holdout, _ = json.loads(file.readline())
            if version != _VERSION:
                return None
            cards = cards_in(json.loads(file.readline()))
        changed = {location for location, stamp in stamps if stamp_of(root, location) != stamp}
    except _UNREADABLE:
        return None
    unchanged = [card for card in cards if card.location not in changed]
    return TriggerFile(unchanged, holdout and Holdout(*holdout), not changed, dict(stamps))


def needles(root: str, name: str) -> tuple[list[list[str]], bool] | None:
    """Those of all guards, and whether one is about finishing. None as for `triggers`."""
    try:
        with open(f"{root}/{TRIGGER_FILES}/{name}", "rb") as file:
            stamps, found, has_finish = json.loads(file.readline())
        is_fresh = all(stamp_of(root, at) == stamp for at, stamp in stamps)
    except _UNREADABLE:
        return None
    return (found, has_finish) if is_fresh else None


def triggers(root: str, name: str) -> "Triggers | None":
    """None if the file cannot be read, or a card has come, gone or been written since."""
    from openviking.advice.lessons import CardId
    from openviking.advice.matching import Triggers

    try:
        with open(f"{root}/{TRIGGER_FILES}/{name}", "rb") as file:
            file.readline()
            version, stamps, _, (lessons, signs, subjects) = json.loads(file.readline())
        is_fresh = all(stamp_of(root, at) == stamp for at, stamp in stamps[:_QUICK_STAMPS])
        if version != _VERSION or not is_fresh:
            return None
        cards = {tool: CardId(*card) for tool, card in signs.items()}
        return Triggers(_lessons_in(lessons), cards, subjects)
    except _UNREADABLE:
        return None


def _lessons_in(rows: list[list[Any]]) -> "list[ReadLesson]":
    from openviking.advice.lessons import ReadLesson

    lessons = (ReadLesson(*fields) for fields in rows)
    return [each._replace(guard_fields=tuple(each.guard_fields)) for each in lessons]


def cards_in(value: Any) -> "list[ReadCard]":
    """From JSON, as this file or a server has them."""
    from openviking.advice.cards import ReadCard
    from openviking.domain.entries import IndexEntry

    return [
        ReadCard(source, name, uri, _lessons_in(lessons), IndexEntry(*entry), *rest)
        for source, name, uri, lessons, entry, *rest in value
    ]
