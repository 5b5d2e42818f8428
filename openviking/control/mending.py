"""Applying a reflection's mends, as ordinary revisions and supersessions."""

from collections.abc import Sequence
from typing import Any

from openviking.control.bench import UnitOfWork
from openviking.domain.merges import CardMerge, apply_merge, basis_of
from openviking.errors import LearningError
from openviking.store import cards, lineage, reviews
from openviking.store.cards import NewRevision, StoredCard
from openviking.store.scopes import scope_by_id

AUTHOR = "reflect"


def mend(unit: UnitOfWork, mends: Sequence[dict[str, Any]], review: bool) -> dict[str, Any]:
    """Returns the places of those that no longer fit their cards, which are left out."""
    stale = [n for n, each in enumerate(mends) if not _applied(unit, CardMerge(**each), review)]
    return {"step": unit.step_id, "stale": stale}


def _applied(unit: UnitOfWork, mend: CardMerge, review: bool) -> bool:
    try:
        stored, *others = (
            _open(unit, name, review) for name in filter(None, (mend.card, mend.absorbs))
        )
    except LearningError:
        return False
    both = [stored, *others]
    if any(not e.exists or e.card.pinned for e in both) or mend.basis != basis_of(
        [e.card for e in both]
    ):
        return False
    old = next(iter(others), None)
    applied = apply_merge(stored.card, old.card if old else None, mend, unit.max_lessons)
    theirs = lineage.of_card(unit.db, old.id) if old else []
    same = {a: b for a, b in mend.same.items() if applied.card.lesson(b)}
    link = [
        each._replace(lesson_id=same[each.lesson_id]) for each in theirs if each.lesson_id in same
    ]
    revision = NewRevision(
        AUTHOR, applied.card, applied.changes, unit.step_id, supersedes=old, link=link
    )
    if review:
        reviews.propose(unit.db, stored, revision)
    else:
        cards.revise_or_remove(unit.db, stored, revision)
    return True


def _open(unit: UnitOfWork, name: str, review: bool) -> StoredCard:
    stored = cards.load(unit.db, unit.scope_id, scope_by_id(unit.db, unit.scope_id), name)
    stored = unit.open(stored.id) if stored.id else stored
    return reviews.draft(unit.db, stored) if review else stored
