"""A session's running summary: that of its last archive, which takes in those before it.

An archive whose summary no later one has taken in is *unfolded*. With a model there is usually one.
"""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, false, func, select

from openviking.store.db.schema import archives, messages
from openviking.store.sessions.sessions import Archive

# Only this many of the newest are read, so that a turn's cost does not grow with the session.
MOST_UNFOLDED = 50
_MOST_CHARS_TO_FOLD = 4000

_OURS = archives.c.session_id == bindparam("owner")
_COLUMNS = select(archives.c.id, archives.c.number, archives.c.summary)
_IS_UNFOLDED = _OURS & (archives.c.is_folded == false())
_IS_EARLIER = archives.c.number < bindparam("number")
_UNFOLDED = _COLUMNS.where(_IS_UNFOLDED).order_by(archives.c.number.desc()).limit(MOST_UNFOLDED)
_LATEST = _COLUMNS.where(_OURS, _IS_EARLIER, archives.c.summary != "")
_LATEST = _LATEST.order_by(archives.c.number.desc()).limit(1)
_IS_SAID = ~messages.c.body.startswith('{"role":"system"')
_UNSUMMARIZED = select(archives.c.id).where(
    _IS_UNFOLDED, func.coalesce(archives.c.summary, "") == ""
)
_COUNT_UNSUMMARIZED = select(func.count()).where(messages.c.archive_id.in_(_UNSUMMARIZED), _IS_SAID)
_COUNT_LIVE = select(func.count()).where(
    messages.c.archive_id.is_(None), messages.c.session_id == bindparam("owner"), _IS_SAID
)
_COUNT_SUMMARIES = select(func.count()).where(_IS_UNFOLDED, archives.c.summary != "")


class Summary(NamedTuple):
    archive_id: int
    number: int
    # None until its archive is extracted.
    text: str | None


def unfolded(db: Connection, session_id: int) -> list[Summary]:
    """Newest first."""
    return [Summary(*row) for row in db.execute(_UNFOLDED, {"owner": session_id})]


def before(db: Connection, archive: Archive) -> list[Summary]:
    """What this archive's summary is to take in, oldest first."""
    which = {"owner": archive.session_id, "number": archive.address.number}
    rows = {*db.execute(_UNFOLDED.where(_IS_EARLIER), which), *db.execute(_LATEST, which)}
    found: list[Summary] = []
    room = _MOST_CHARS_TO_FOLD
    for row in sorted(rows, key=lambda row: -row.number):
        if row.summary and (room := room - len(row.summary)) >= 0:
            found.insert(0, Summary(*row))
    return found


def fold(db: Connection, archive_ids: Collection[int]) -> None:
    if archive_ids:
        # Their folders record it too.
        rows = archives.update().where(archives.c.id.in_(archive_ids), ~archives.c.is_folded)
        db.execute(rows.values(is_folded=True, filed=False))


def count_unsummarized(db: Connection, session_id: int) -> int:
    """The messages that no summary covers, without the system's."""
    queries = (_COUNT_LIVE, _COUNT_UNSUMMARIZED)
    return sum(db.scalar(query, {"owner": session_id}) or 0 for query in queries)


def count_unfolded(db: Connection, session_id: int) -> int:
    return db.scalar(_COUNT_SUMMARIES, {"owner": session_id}) or 0
