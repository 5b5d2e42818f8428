"""Taking in another installation's memories. A file that has not changed adds nothing again."""

import json
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

from openviking.control.bench import UnitOfWork
from openviking.domain.cards import Change, Lesson, in_section_order
from openviking.domain.history import WHOLE, Link
from openviking.domain.names import digest
from openviking.domain.trajectories import parse_trajectory
from openviking.store import cards, notes, revisions
from openviking.store import trajectories as trajectory_store
from openviking.store.cards import NewRevision
from openviking.store.scopes import scope_by_id

AUTHOR = "import"

Items = Sequence[dict[str, Any]]


def move_in(
    unit: UnitOfWork, run: str | None, trajectories: Items = (), experiences: Items = ()
) -> dict[str, Any]:
    new = 0
    for is_card, items in ((False, trajectories), (True, experiences)):
        for item in items:
            origin, dated = item.pop("origin"), item.pop("dated")
            text = json.dumps(item | {"text": item.get("text", "").partition("\n---\n")[2]})
            known = notes.origin_of(unit.db, unit.scope_id, origin)
            if not known or known[1] != digest(text):
                take = partial(_card, run=run, origin=origin) if is_card else _trajectory
                notes.set_origin(unit.db, unit.scope_id, origin, take(unit, dated, **item), text)
                new += 1
    return {"new": new}


def _trajectory(unit: UnitOfWork, dated: float, name: str, text: str) -> int:
    trajectory = parse_trajectory(name, text).trajectory
    return trajectory_store.put(unit.db, unit.scope_id, name, text, trajectory, dated)


def _card(
    unit: UnitOfWork,
    dated: float,
    name: str,
    lessons: Sequence[tuple[Any, str]],
    prose: dict[str, str],
    sources: Sequence[str],
    run: str | None,
    origin: str,
) -> int:
    """Its sources are the card's. Which lesson came from which is not known, and is not guessed."""
    db = unit.db
    card_id = cards.ensure(db, cards.load(db, unit.scope_id, scope_by_id(db, unit.scope_id), name))
    stored = unit.open(card_id)
    card = stored.card
    as_of = datetime.fromtimestamp(dated, UTC)
    # What the same file gave before, and has no longer, goes unless others have come to rely on it.
    earlier = (e for e in revisions.of_card(db, card_id) if e.details.origin == origin)
    given = {change.lesson.id for record in earlier for change in record.changes}
    texts = {text for _, text in lessons}
    stale = [
        e
        for e in card.lessons
        if e.id in given and not (e.text in texts or e.protected or e.support)
    ]
    card = card.without({each.id for each in stale})
    known = {(each.section, each.text) for each in (*card.lessons, *card.struck)}
    fresh = (each for each in dict.fromkeys((s, t) for s, t in lessons) if each not in known)
    new = [
        Lesson(id=n, section=s, text=t, as_of=as_of) for n, (s, t) in enumerate(fresh, card.next_id)
    ]
    card = card.but(
        lessons=in_section_order([*card.lessons, *new]),
        next_id=card.next_id + len(new),
        prose=prose | card.prose,
        learners=tuple(sorted({*card.learners, AUTHOR})),
    )
    ids = [trajectory_store.ensure(db, unit.scope_id, each)[0] for each in sources]
    links = [Link(WHOLE, each, False) for each in ids]
    changes = [Change(op="carry", lesson=lesson) for lesson in new]
    changes += [Change(op="retire", lesson=lesson) for lesson in stale]
    cards.revise(
        db, stored, NewRevision(AUTHOR, card, changes, link=links, import_id=run, origin=origin)
    )
    return card_id
