"""Writes the merge of one card into another, for a reflection or the handbook."""

from dataclasses import replace

from sqlalchemy import Connection

from openviking.domain.merges import CardMerge, apply_merge
from openviking.store.cards import cards, lineage, reviews
from openviking.store.cards.cards import NewRevision, StoredCard


def write_merge(
    db: Connection,
    stored: StoredCard,
    old: StoredCard | None,
    merge: CardMerge,
    stamp: NewRevision,
    *,
    review: bool,
) -> None:
    """`stamp` gives the revision's author and what it is undone with."""
    applied = apply_merge(stored.card, old.card if old else None, merge)
    inherited = []
    if old:
        same = {theirs: ours for theirs, ours in merge.same.items() if applied.card.lesson(ours)}
        for link in lineage.of_card(db, old.id):
            if link.lesson_id in same:
                inherited.append(link._replace(lesson_id=same[link.lesson_id]))
    revision = replace(
        stamp, card=applied.card, changes=applied.changes, supersedes=old, link=inherited
    )
    if review:
        reviews.propose(db, stored, revision)
    else:
        cards.revise_or_remove(db, stored, revision)
