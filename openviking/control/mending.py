"""Applying a reflection's mends, as ordinary revisions and supersessions."""

from collections.abc import Sequence
from typing import Any

from openviking.control.bench import Bench
from openviking.domain.merges import Mend, apply_mend, basis_of
from openviking.errors import LearningError
from openviking.store import cards, lineage, reviews
from openviking.store.cards import Revision, StoredCard
from openviking.store.scopes import scope_by_id

AUTHOR = "reflect"


def mend(bench: Bench, mends: Sequence[dict[str, Any]], review: bool) -> dict[str, Any]:
    """Returns the places of those that no longer fit their cards, which are left out."""
    stale = [n for n, each in enumerate(mends) if not _applied(bench, Mend(**each), review)]
    return {"step": bench.step_id, "stale": stale}


def _applied(bench: Bench, mend: Mend, review: bool) -> bool:
    try:
        stored, *others = (
            _open(bench, name, review) for name in filter(None, (mend.card, mend.absorbs))
        )
    except LearningError:
        return False
    both = [stored, *others]
    if any(not e.stands or e.card.pinned for e in both) or mend.basis != basis_of(
        [e.card for e in both]
    ):
        return False
    old = next(iter(others), None)
    applied = apply_mend(stored.card, old.card if old else None, mend, bench.max_lessons)
    theirs = lineage.of_card(bench.db, old.id) if old else []
    same = {a: b for a, b in mend.same.items() if applied.card.lesson(b)}
    link = [
        each._replace(lesson_id=same[each.lesson_id]) for each in theirs if each.lesson_id in same
    ]
    revision = Revision(
        AUTHOR, applied.card, applied.changes, bench.step_id, supersedes=old, link=link
    )
    if review:
        reviews.propose(bench.db, stored, revision)
    else:
        cards.revise_or_remove(bench.db, stored, revision)
    return True


def _open(bench: Bench, name: str, review: bool) -> StoredCard:
    stored = cards.load(bench.db, bench.scope_id, scope_by_id(bench.db, bench.scope_id), name)
    stored = bench.open(stored.id) if stored.id else stored
    return reviews.draft(bench.db, stored) if review else stored
