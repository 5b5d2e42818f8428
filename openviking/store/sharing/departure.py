"""What leaves the shared scope with a user's sessions, besides the lessons that they wrote."""

import json
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cache

from sqlalchemy import Connection, select

from openviking.domain import particulars
from openviking.domain.guards import Guard
from openviking.domain.uris import Scope
from openviking.store.db.schema import documents, revisions
from openviking.store.erasure import footprint
from openviking.store.scopes import find_scope
from openviking.store.sessions import feedback, sessions, trajectories
from openviking.store.sharing.vocabulary import Vocabulary


@dataclass(frozen=True)
class Departure:
    shared_id: int = 0
    # The keys of the particulars that the user will no longer hold.
    keys: Collection[int] = ()
    # By card, the lessons that have had a particular which no other user holds.
    tainted: dict[int, set[int]] = field(default_factory=dict)


def of_sessions(
    db: Connection, scope: Scope, session_ids: Collection[int], *, whole_user: bool
) -> Departure:
    """A model that saw shared cards may have copied a user's words into any of its lessons."""
    user, shared_id = find_scope(db, scope), find_scope(db, scope.shared)
    if not shared_id or scope.is_shared:
        return Departure()
    vocabulary = Vocabulary(db, shared_id)
    keys = vocabulary.held_by(user)
    if keys and not whole_user:
        staying = set(footprint.sessions_named(db, user, None)).difference(session_ids)
        leaving = particulars_of(db, session_ids) - particulars_of(db, staying)
        keys &= set(map(vocabulary.key, leaving))
    gone = vocabulary.held_only_by(user, keys)

    @cache
    def is_tainted(text: str) -> bool:
        return not gone.isdisjoint(map(vocabulary.key, particulars.in_text(text)))

    tainted = defaultdict(set)
    shared = select(revisions.c.card_id, revisions.c.changes)
    shared = shared.join(documents, documents.c.id == revisions.c.card_id)
    for card_id, changes in db.execute(shared.filter_by(scope_id=shared_id)) if gone else ():
        for lesson in (change["lesson"] for change in json.loads(changes)):
            texts = [lesson["text"], *(lesson.get("trigger") or {}).values()]
            texts += Guard(**lesson.get("guard") or {}).literals.values()
            if any(map(is_tainted, texts)):
                tainted[card_id].add(lesson["id"])
    return Departure(shared_id, keys, dict(tainted))


def particulars_of(db: Connection, session_ids: Collection[int]) -> set[str]:
    found: set[str] = set()
    for task in (task for each in session_ids for task in feedback.tasks_of(db, each)):
        messages = sessions.archived_messages(db, task.archive_id)
        found |= particulars.in_archive(messages, trajectories.of_tasks(db, [task.id]).values())
    return found
