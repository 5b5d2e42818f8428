"""Where a forgotten session's words may remain, in text whose origin the ledger cannot know.

A forget erases only what it is sure of. It reports these places for a person to look at.
"""

import os
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from sqlalchemy import Connection, select

from openviking.domain.text import count
from openviking.domain.uris import FOLDERS, Address, Scope, card_address
from openviking.domain.wordings import Haystack, Resemblance
from openviking.store import documents
from openviking.store.cards import cards, lineage, revisions
from openviking.store.cards.cards import StoredCard
from openviking.store.cards.texts import CardTexts, of_live_cards
from openviking.store.db import schema
from openviking.store.erasure import footprint, forgotten
from openviking.store.erasure.footprint import Footprint, Touched
from openviking.store.files import hand_edits
from openviking.store.files.current import current_text
from openviking.store.files.workspace import Workspace
from openviking.store.sessions import imports
from openviking.store.sessions import sessions as session_rows

_MOST_FILE_BYTES = 2_000_000
_WITH_FILES = ("profile", *FOLDERS)


def find(
    db: Connection,
    workspace: Workspace,
    scope_id: int,
    scope: Scope,
    session_ids: Collection[int],
    found: Footprint,
) -> list[str]:
    """One sentence for each place. It names the place, and quotes nothing."""
    own = documents.by_ids(db, found.trajectories)
    resemblance = Resemblance([*found.texts, *(cue.task for each in own for cue in each.cues)])

    typed, learned, unlisted = [], [], []
    for card_id, name, words in of_live_cards(db, scope_id):
        if touched := found.cards.get(card_id):
            left = touched.stored.card.without(touched.doomed).but(prose=touched.prose)
            words = CardTexts.of(left.to_json())
        typed.append((f"What a person wrote in {card_address(scope, name).uri}", words.typed))
        learned.append(words.learned)
        if words.has_unlisted:
            unlisted.append(cards.load(db, scope_id, scope, name))
    still_taught = Haystack(learned)

    @cache
    def is_private(word: str) -> bool:
        """Whether no other session's lesson or trajectory has it."""
        if still_taught.has(word):
            return False
        table = schema.documents.c
        holders = select(table.id).where(table.scope_id == scope_id, table.kind == "trajectory")
        holders = holders.where(table.content.icontains(word, autoescape=True))
        return set(db.scalars(holders.limit(len(own) + 1))) <= found.trajectories

    texts = [
        *typed,
        *_in_notes(db, workspace, scope_id),
        *_in_stray_files(db, workspace, scope_id, scope, found),
    ]
    repeating = resemblance.sharing(Haystack(text for _, text in texts), is_private)
    return [
        *(f"{texts[each][0]} may repeat its words." for each in sorted(repeating)),
        *_untraced(db, unlisted, found),
        *_forks(db, scope_id, session_ids),
    ]


def _in_notes(db: Connection, workspace: Workspace, scope_id: int) -> Iterator[tuple[str, str]]:
    for note in documents.live(db, scope_id, "note"):
        yield f"The note {note.address.uri}", current_text(workspace, note) or ""


def _in_stray_files(
    db: Connection, workspace: Workspace, scope_id: int, scope: Scope, found: Footprint
) -> Iterator[tuple[str, str]]:
    """Broken files, and those that are no memory, such as an editor's or a merge's copies."""
    if not workspace.has_memories:
        return
    broken = {file.path for file in hand_edits.broken(db)}
    removed = {each.address.location for each in documents.by_ids(db, found.trajectories)}
    names = documents.all_names(db, scope_id)
    known = {Address(scope, kind, name).location for kind, name in names if kind in _WITH_FILES}
    strays = _files_under(workspace, str(scope.folder / "memories")) - removed - (known - broken)
    for location in sorted(strays, key=lambda each: each.split("/")):
        path = workspace.root / location
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= _MOST_FILE_BYTES:
                yield f"The file {location}", path.read_text(encoding="utf-8", errors="replace")


def _files_under(workspace: Workspace, location: str) -> set[str]:
    """Their locations."""
    found: set[str] = set()
    for folder, _, names in os.walk(workspace.root / location):
        parent = Path(folder).relative_to(workspace.root).as_posix()
        found.update(f"{parent}/{name}" for name in names)
    return found


def _untraced(db: Connection, unlisted: Iterable[StoredCard], found: Footprint) -> Iterator[str]:
    """Cards that the sessions may have written, for all that their files said."""
    own = documents.by_ids(db, found.trajectories)
    for stored in unlisted:
        if not any(footprint.came_before(each, stored) for each in own):
            continue
        touched = found.cards.get(stored.id)
        if not touched:
            touched = Touched(
                stored, revisions.of_card(db, stored.id), lineage.of_card(db, stored.id)
            )
        unknown = {each.id for each in stored.card.lessons} & touched.untraced - touched.doomed
        if unknown:
            yield (
                f"{stored.address.uri} has {count(len(unknown), 'lesson')} whose writers were lost "
                "with a ledger. `ov relearn` replaces them."
            )


def _forks(db: Connection, scope_id: int, session_ids: Collection[int]) -> Iterator[str]:
    """After a deletion, another import may have brought the same messages."""
    kept = [each for session in session_ids for each in forgotten.kept(db, scope_id, session)]
    holders = Counter(imports.sessions_holding(db, scope_id, kept).values())
    for session_id, shared in sorted(holders.items()):
        # Unrelated sessions can share one message by chance.
        if session_id not in session_ids and shared > 1:
            name = session_rows.name_of(db, session_id)
            yield f"The session {name} holds {shared} of the same messages. Forget that one too."
