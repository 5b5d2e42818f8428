"""Works out who supports and who may read each lesson of a shared card, whenever it is revised."""

import re
from collections.abc import Collection

from sqlalchemy import Connection, bindparam, select

from openviking.domain import particulars, sharing
from openviking.domain.cards import Audience, Card
from openviking.domain.digests import digest
from openviking.domain.sharing import MOST_USERS, NAME
from openviking.domain.text import terms
from openviking.domain.trajectories import COMMENT, Cue
from openviking.store.cards import lineage
from openviking.store.db.schema import documents, lesson_sources
from openviking.store.sharing.vocabulary import Vocabulary

# A card's cues are its latest users' requests, less the words that fewer users than this hold.
_USERS_OF_A_CUE_WORD = 3
_SOURCES_FOR_CUES = 200

_SUPPORTERS = (
    select(documents.c.scope_id)
    .join(lesson_sources, lesson_sources.c.trajectory_id == documents.c.id)
    .where(lesson_sources.c.card_id == bindparam("card"))
    .where(lesson_sources.c.lesson_id == bindparam("lesson"))
    .distinct()
    .limit(MOST_USERS)
)


def refreshed(
    db: Connection, shared_id: int, card_id: int, card: Card, gained: Collection[int] | None
) -> Card:
    """`gained` are the lessons with new sources. With None, any lesson may have lost some."""
    vocabulary = Vocabulary(db, shared_id)
    name = digest(card.name)[:8]
    pieces = particulars.in_text(card.name)
    has_copies = any(lesson.copied for lesson in card.lessons)
    audiences = {NAME: _checked(vocabulary, card.audiences.get(NAME), name, pieces, has_copies)}
    for lesson in card.lessons:
        old = card.audiences.get(lesson.id)
        wording = sharing.wording_of(lesson)
        audience = sharing.audience_of(card, lesson)
        if not audience or audience.private:
            pieces = particulars.in_lesson(lesson)
            audience = _checked(vocabulary, old, wording, pieces, lesson.copied)
        if not old or gained is None or (lesson.id in gained and len(old.users) < MOST_USERS):
            users = db.scalars(_SUPPORTERS, {"card": card_id, "lesson": lesson.id})
            audience = audience.but(users=tuple(sorted(users)))
        audiences[lesson.id] = audience
    return card.but(audiences=audiences)


def _checked(
    vocabulary: Vocabulary, old: Audience | None, wording: str, pieces: set[str], is_copied: bool
) -> Audience:
    """A piece that was no user's own when it was written is not checked again.

    Otherwise one user could take a lesson from everyone, by repeating its words.
    """
    audience = old or Audience(wording="")
    if audience.wording == wording:
        pieces = {piece for piece in pieces if vocabulary.key(piece) in audience.private}
    if is_copied:
        private = vocabulary.uncommon(pieces)
    else:
        private = vocabulary.private(pieces, audience.private)
    readers = set.intersection(*private.values()) if private else set()
    return audience.but(wording=wording, private=tuple(private), readers=tuple(sorted(readers)))


def cues(db: Connection, shared_id: int, card_id: int, card: Card) -> list[Cue]:
    """What search knows of the card. The last has no name, and holds what any user could read."""
    latest = lineage.cues_by_user(db, card_id, _SOURCES_FOR_CUES, MOST_USERS)
    latest = [cue for cue in latest if cue.name != COMMENT]
    said = {term for cue in latest for term in terms(cue.task)}
    common = Vocabulary(db, shared_id).widespread(said, _USERS_OF_A_CUE_WORD)

    def general(task: str) -> str:
        own = re.findall(r"[^\W\d_]+", task)
        return " ".join(word for word in own if (found := terms(word)) and common >= set(found))

    texts = [] if card.audiences[NAME].private else [card.name.replace("_", " ")]
    clean = [lesson for lesson in card.lessons if sharing.is_clean(card, lesson)]
    clean.sort(key=lambda lesson: len(card.audiences[lesson.id].users) < 2)
    summary = Cue(name="", task="\n".join([*texts, *(e.text for e in clean)]), outcome="unknown")
    return [*(cue.but(task=general(cue.task)) for cue in latest), summary]
