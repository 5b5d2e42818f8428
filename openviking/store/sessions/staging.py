"""A transcript that arrives in batches. It enters its session whole or not at all."""

import time
from collections.abc import Sequence

from sqlalchemy import Connection, func, select

from openviking.domain.messages import Message
from openviking.store.db.rows import insert
from openviking.store.db.schema import staged

KEPT_SECONDS = 7 * 86_400


def put(
    db: Connection, scope_id: int, part: str, offset: int, new: Sequence[Message]
) -> tuple[int, int]:
    """Returns how many of the messages are new, and how many the part now has."""
    now = time.time()
    ours = (staged.c.scope_id == scope_id) & (staged.c.part == part)
    db.execute(staged.delete().where(staged.c.created_at < now - KEPT_SECONDS))
    places = staged.c.position.between(offset, offset + len(new) - 1)
    resent = db.execute(staged.delete().where(ours, places)).rowcount
    common = {"scope_id": scope_id, "part": part, "created_at": now}
    rows = [{**common, "position": n, "body": m.to_json()} for n, m in enumerate(new, offset)]
    insert(db, staged, rows)
    return len(new) - resent, db.scalar(select(func.count()).where(ours)) or 0


def take(db: Connection, scope_id: int, part: str, count: int) -> list[Message]:
    """The first `count` messages, or fewer if some have not arrived."""
    ours = (staged.c.scope_id == scope_id) & (staged.c.part == part)
    query = select(staged.c.body).where(ours, staged.c.position < count).order_by(staged.c.position)
    messages = list(map(Message.model_validate_json, db.scalars(query)))
    db.execute(staged.delete().where(ours))
    return messages
