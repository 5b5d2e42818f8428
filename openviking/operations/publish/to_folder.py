"""What a publish changes in a folder. It removes only what the same user once put there.

The memory may be on a server, so this needs no ledger.

Each lesson has a file named after its content, so git merges two people's additions with no merge
driver. The ledger records who published it, so two people who learned the same lesson write the
same file.
"""

import os
from pathlib import Path

from openviking.domain.bullets import render_bullet
from openviking.domain.lessons import fingerprint
from openviking.domain.published import (
    PublishedLesson,
    is_as_published,
    lessons_in,
    mark_of,
    not_told,
    wording_of,
)
from openviking.errors import InputError
from openviking.operations.publish.changes import Changes
from openviking.results.publishing import Publication, Publishable
from openviking.store.files import published
from openviking.store.files.published import README, Folder

_README = """\
# Memory for agents

`ov publish` wrote these lessons, one to a file. Agents that are connected to OpenViking memory are
told them, and their guards stop calls. `handbook/` holds across jobs, and `cards/` is for one job.

- To change a lesson, edit its file. A later publish keeps your wording.
- To keep a lesson out, empty its file. A file that is only deleted is published again.
- To add one, write a file that has `## Project` and a bullet under that.
"""
# The README, and the folders.
_OTHER_ENTRIES = 3
_FORGOTTEN = (0, 0)
_STAYS = (
    "{} stays, since a person has edited it, though your memory no longer publishes its lesson. "
    "Rename or delete it."
)
_DIFFERS = "{} stays as a person has edited it, and your memory's version is not published."


def changes_to(folder: Folder, offer: Publishable) -> Changes:
    root = Path(folder.path)
    changes = Changes(Publication(str(root), withheld=offer.withheld), root)
    present = _read(folder, changes.report)
    wanted = {each.path: each for each in offer.lessons}
    rows = {(each.card, each.lesson) for each in offer.lessons}
    said: set[object] = set()
    # The files that a person has edited, by the wording and by the lesson that they were made of.
    edited: dict[object, str] = {}
    for name, (text, lessons) in present.items():
        row = offer.earlier.get(mark_of(name))
        is_edited = bool(mark_of(name)) and not is_as_published(name, text)
        if row and name not in wanted and not is_edited:
            _remove(changes, name, text)
        elif row == _FORGOTTEN and name not in wanted:
            _erase_wording(changes, name, text, lessons)
        else:
            said |= {each.identity for each in lessons}
            if is_edited:
                edited |= {wording_of(name): name, row: name}
            if is_edited and lessons and row and row not in rows and name not in wanted:
                changes.report.notices.append(_STAYS.format(root / name))
    for name, each in wanted.items():
        row = (each.card, each.lesson)
        if name in present:
            if mark_of(name) in offer.earlier:
                changes.ours[mark_of(name)] = row
        elif other := edited.get(row) or edited.get(wording_of(name)):
            if present[other][1]:
                changes.report.notices.append(_DIFFERS.format(root / other))
        elif not (os.path.lexists(root / name) or _identity(name, each.text) in said):
            changes.files[root / name] = (None, each.text.encode())
            changes.report.added.append(name)
            changes.ours[mark_of(name)] = row
    if changes.report.added and not (root / README).exists():
        changes.files[root / README] = (None, _README.encode())
    _check_size(changes, present)
    return changes


def _read(folder: Folder, report: Publication) -> dict[str, tuple[str, list[PublishedLesson]]]:
    root = Path(folder.path)
    links = [each for each in (root / "handbook", root / "cards") if each.is_symlink()]
    if links or published.leads_out(folder):
        raise InputError(f"Cannot publish to {root}: {links[0] if links else 'it'} is a link.")
    if not root.exists():
        return {}
    listing = published.list_files(folder)
    refused = dict(listing.refused)
    if "" in refused:
        raise InputError(f"Cannot publish to {root}: {refused['']}.")
    present: dict[str, tuple[str, list[PublishedLesson]]] = {}
    for name in listing.files:
        try:
            present[name] = (text := published.read_file(folder, name), [])
            present[name] = (text, lessons_in(name, text))
        except InputError as error:
            refused[name] = str(error)
    report.notices += [not_told(root / name, why) for name, why in refused.items()]
    return present


def _remove(changes: Changes, name: str, text: str) -> None:
    changes.files[changes.base / name] = (text.encode(), None)
    changes.report.removed.append(name)


def _erase_wording(changes: Changes, name: str, text: str, lessons: list[PublishedLesson]) -> None:
    """Of a forgotten lesson's file that a person has edited, only their own bullets stay."""
    ours = [each.lesson for each in lessons if fingerprint(each.lesson.text) == wording_of(name)]
    if not text.strip() or (ours and len(ours) == len(lessons)):
        _remove(changes, name, text)
        return
    rest = text
    for lesson in ours:
        rest = f"{rest.rstrip()}\n".replace(f"\n{render_bullet(lesson)}\n", "\n", 1)
    if rest != text:
        changes.files[changes.base / name] = (text.encode(), rest.encode())
    changes.report.notices.append(_STAYS.format(changes.base / name))


def _identity(name: str, text: str) -> object:
    return lessons_in(name, text)[0].identity


def _check_size(changes: Changes, present: dict[str, tuple[str, list[PublishedLesson]]]) -> None:
    after: dict[Path, bytes | None] = {
        changes.base / name: text.encode() for name, (text, _) in present.items()
    }
    after |= {file: new for file, (_, new) in changes.files.items()}
    sizes = [len(each) for each in after.values() if each is not None]
    if len(sizes) + _OTHER_ENTRIES > published.MOST_FILES or sum(sizes) > published.MOST_BYTES:
        raise InputError(
            f"A published folder has at most {published.MOST_FILES:,} files and "
            f"{published.MOST_BYTES:,} bytes. `ov handbook --refresh` merges what cards repeat."
        )
