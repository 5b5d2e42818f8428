"""A session's uncommitted messages. An append costs the same however many there are."""

import time
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import Connection, bindparam, select

from openviking.domain.digests import digest
from openviking.domain.messages import Message, pair_results
from openviking.store.db.rows import insert, update_row
from openviking.store.db.schema import messages, open_calls, sessions

_OURS = messages.c.session_id == bindparam("owner")
_IS_LIVE = messages.c.archive_id.is_(None) & _OURS
_LIVE = select(messages.c.seq, messages.c.body).where(_IS_LIVE)
_LIVE = _LIVE.order_by(messages.c.session_id, messages.c.seq)
_OLDEST = _LIVE.limit(3)
_NEWEST = select(messages.c.seq, messages.c.body).where(
    _IS_LIVE, messages.c.seq < bindparam("place")
)
_NEWEST = _NEWEST.order_by(messages.c.session_id.desc(), messages.c.seq.desc()).limit(50)
_AT = _OURS & (messages.c.seq == bindparam("place"))
_BODY = select(messages.c.body).where(_AT)
_REWRITE = messages.update().where(_AT)
_ARCHIVE = messages.update().where(_IS_LIVE, messages.c.seq <= bindparam("last"))
_OPEN = open_calls.c.session_id == bindparam("owner")
_NAMED = _OPEN & (open_calls.c.call == bindparam("named"))
_NEWEST_OPEN = select(open_calls.c.seq).where(_NAMED)
_NEWEST_OPEN = _NEWEST_OPEN.order_by(open_calls.c.seq.desc()).limit(bindparam("most"))
_CLOSE = open_calls.delete().where(_NAMED, open_calls.c.seq == bindparam("place"))
_CLOSE_UP_TO = open_calls.delete().where(_OPEN, open_calls.c.seq <= bindparam("last"))
_SESSION = sessions.c.id == bindparam("owner")
_SIZE = select(sessions.c.live_messages, sessions.c.live_bytes).where(_SESSION)
_RESIZE = sessions.update().where(_SESSION)
_RESIZE = _RESIZE.values(
    live_messages=sessions.c.live_messages + bindparam("more"),
    live_bytes=sessions.c.live_bytes + bindparam("larger"),
)
_GROW = _RESIZE.values(last_seq=sessions.c.last_seq + bindparam("more"))
_GROW = _GROW.returning(sessions.c.last_seq)


def load(db: Connection, session_id: int) -> dict[int, Message]:
    """By their places in the session."""
    rows = db.execute(_LIVE, {"owner": session_id})
    return {row.seq: Message.model_validate_json(row.body) for row in rows}


def newest_first(db: Connection, session_id: int) -> Iterator[Message]:
    """They are read a few at a time, as far as the caller goes."""
    place = 2**62
    while rows := db.execute(_NEWEST, {"owner": session_id, "place": place}).all():
        yield from (Message.model_validate_json(row.body) for row in rows)
        place = rows[-1].seq


def has_dates(db: Connection, session_id: int) -> bool:
    """Whether they begin with dates, as a history does that was loaded."""
    rows = db.execute(_OLDEST, {"owner": session_id}).all()
    return any(Message.model_validate_json(row.body).created_at for row in rows)


def size(db: Connection, session_id: int) -> tuple[int, int]:
    """Their number and their bytes."""
    number, total = db.execute(_SIZE, {"owner": session_id}).one()
    return number, total


def append(db: Connection, session_id: int, new: Sequence[Message]) -> None:
    """Add messages. A result joins its call, unless that call is already archived."""
    waiting = _waiting_for(db, session_id, new)
    paired = pair_results([*waiting.values(), *new])
    for (seq, before), after in zip(waiting.items(), paired, strict=False):
        if after != before:
            _answer(db, session_id, seq, before, after)
    added = [message for message in paired[len(waiting) :] if message.parts]
    if not added:
        return
    bodies = [message.to_json() for message in added]
    larger = sum(len(body.encode()) for body in bodies)
    grown = {"owner": session_id, "more": len(added), "larger": larger, "updated_at": time.time()}
    first = db.execute(_GROW, grown).scalar_one() - len(added) + 1
    rows = [{"session_id": session_id, "seq": n, "body": b} for n, b in enumerate(bodies, first)]
    insert(db, messages, rows)
    _note_open_calls(db, session_id, dict(enumerate(added, first)))


def archive(
    db: Connection, session_id: int, frozen: Mapping[int, Message], archive_id: int
) -> None:
    """Move the oldest ones into an archive."""
    which = {"owner": session_id, "last": max(frozen)}
    db.execute(_ARCHIVE, {**which, "archive_id": archive_id})
    db.execute(_CLOSE_UP_TO, which)
    smaller = sum(map(_bytes, frozen.values()))
    db.execute(_RESIZE, {"owner": session_id, "more": -len(frozen), "larger": -smaller})


def recount(db: Connection, session_id: int) -> None:
    """Derive the open calls and the size anew, after the messages were changed some other way."""
    live = load(db, session_id)
    db.execute(open_calls.delete().where(_OPEN), {"owner": session_id})
    _note_open_calls(db, session_id, live)
    total = sum(map(_bytes, live.values()))
    update_row(db, sessions, session_id, live_messages=len(live), live_bytes=total)


def _waiting_for(db: Connection, session_id: int, new: Sequence[Message]) -> dict[int, Message]:
    """The stored messages whose calls these may answer."""
    if size(db, session_id) == (0, 0):
        return {}
    answers = Counter(tool.call_id for each in new for tool in each.tools if not tool.is_open)
    places: set[int] = set()
    for call_id, number in answers.items():
        which = {"owner": session_id, "named": digest(call_id), "most": number}
        places.update(db.scalars(_NEWEST_OPEN, which))
    waiting = {}
    for seq in sorted(places):
        body = db.execute(_BODY, {"owner": session_id, "place": seq}).scalar_one()
        waiting[seq] = Message.model_validate_json(body)
    return waiting


def _answer(db: Connection, session_id: int, seq: int, before: Message, after: Message) -> None:
    which = {"owner": session_id, "place": seq}
    db.execute(_REWRITE, {**which, "body": after.to_json()})
    db.execute(_RESIZE, {"owner": session_id, "more": 0, "larger": _bytes(after) - _bytes(before)})
    for call in _open_in(before) - _open_in(after):
        db.execute(_CLOSE, {**which, "named": call})


def _note_open_calls(db: Connection, session_id: int, added: Mapping[int, Message]) -> None:
    rows = [
        {"session_id": session_id, "call": call, "seq": seq}
        for seq, message in added.items()
        for call in _open_in(message)
    ]
    insert(db, open_calls, rows)


def _open_in(message: Message) -> set[str]:
    return {digest(tool.call_id) for tool in message.tools if tool.is_open}


def _bytes(message: Message) -> int:
    return len(message.to_json().encode())
