"""Where a forgotten session's words may remain, in text whose origin the ledger cannot know.

A forget erases only what it is sure of. It reports these places for a person to look at.
"""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from contextlib import suppress
from functools import cache

from sqlalchemy import Connection, select

from openviking.domain.cards import Card
from openviking.domain.text import count, without_filler
from openviking.domain.uris import PROFILE, Scope, address_at, card_address
from openviking.domain.wordings import Resemblance
from openviking.errors import InputError
from openviking.store import documents
from openviking.store.cards import cards, lineage, revisions
from openviking.store.cards.cards import StoredCard
from openviking.store.db import schema
from openviking.store.erasure import footprint, forgotten
from openviking.store.erasure.footprint import Footprint, Touched
from openviking.store.files import hand_edits
from openviking.store.files.current import current_text
from openviking.store.files.workspace import Workspace
from openviking.store.sessions import imports
from openviking.store.sessions import sessions as session_rows

_MOST_FILE_BYTES = 2_000_000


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

    live = cards.all_live(db, scope_id)
    left = list(_cards_left(live, found))
    learned = (each.text for _, card in left for each in card.lessons if not each.by_hand)
    still_taught = set(without_filler(" ".join(learned)).split())

    @cache
    def is_private(word: str) -> bool:
        """Whether no other session's lesson or trajectory has it."""
        if word in still_taught:
            return False
        table = schema.documents.c
        holders = select(table.id).where(table.scope_id == scope_id, table.kind == "trajectory")
        holders = holders.where(table.content.icontains(word, autoescape=True))
        return set(db.scalars(holders.limit(len(own) + 1))) <= found.trajectories

    places = []
    texts = [*_in_cards(left), *_in_notes(db, workspace, scope_id)]
    for place, text in [*texts, *_in_stray_files(db, workspace, scope_id, scope, found)]:
        shared = (word for line in text.split("\n") for word in resemblance.shared_words(line))
        if any(map(is_private, shared)):
            places.append(f"{place} may repeat its words.")
    return [*places, *_untraced(db, live, found), *_forks(db, scope_id, session_ids)]


def _cards_left(live: Iterable[StoredCard], found: Footprint) -> Iterator[tuple[str, Card]]:
    """Each card's URI, and the card as the forget leaves it."""
    for stored in live:
        card = stored.card
        if touched := found.cards.get(stored.id):
            card = card.without(touched.doomed).but(prose=touched.prose)
        yield stored.address.uri, card


def _in_cards(left: Iterable[tuple[str, Card]]) -> Iterator[tuple[str, str]]:
    for uri, card in left:
        typed = [lesson.text for lesson in card.lessons if lesson.by_hand]
        yield (
            f"What a person wrote in {uri}",
            "\n".join([*typed, *card.prose.values(), card.own_yaml]),
        )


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
    for path in sorted(workspace.path(card_address(scope, PROFILE)).parent.rglob("*")):
        location = path.relative_to(workspace.root).as_posix()
        if location in removed or (location not in broken and _is_memory(location, names)):
            continue
        with suppress(OSError):
            if path.is_file() and path.stat().st_size <= _MOST_FILE_BYTES:
                yield f"The file {location}", path.read_text(encoding="utf-8", errors="replace")


def _is_memory(location: str, names: Collection[tuple[str, str]]) -> bool:
    with suppress(InputError):
        address = address_at(location)
        return (address.kind, address.name) in names
    return False


def _untraced(db: Connection, live: Iterable[StoredCard], found: Footprint) -> Iterator[str]:
    """Cards that the sessions may have written, for all that their files said."""
    own = documents.by_ids(db, found.trajectories)
    for stored in live:
        if not (stored.card.unlisted and any(footprint.came_before(each, stored) for each in own)):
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
