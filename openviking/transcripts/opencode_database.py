"""OpenCode's SQLite database, read as the exports of its sessions.

The path DATABASE/ID stands for one session with its subagents.
"""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from openviking.errors import InputError
from openviking.transcripts import opencode
from openviking.transcripts.transcript import Item, JsonRecord, Problem

_MAGIC = b"SQLite format 3\0"
_SESSIONS = """
    WITH RECURSIVE wanted(id) AS (
        SELECT id FROM session WHERE :id IN ('', id)
        UNION SELECT session.id FROM session JOIN wanted ON parent_id = wanted.id
    )
    SELECT id, parent_id, directory, revert FROM session WHERE id IN wanted ORDER BY time_created
"""
_MESSAGES = "SELECT id, data FROM message WHERE session_id = ? ORDER BY time_created, id"
_PARTS = "SELECT data FROM part WHERE message_id = ? ORDER BY id"


def database_of(path: Path) -> Path | None:
    for file in filter(Path.is_file, (path, path.parent)):
        with file.open("rb") as stream:
            return file if stream.read(len(_MAGIC)) == _MAGIC else None
    return None


def read(database: Path, path: Path) -> Iterator[Item]:
    address = f"{database.absolute().as_uri()}?mode=ro"
    try:
        with closing(sqlite3.connect(address, uri=True, check_same_thread=False)) as db:
            wanted = {"id": "" if path == database else path.name}
            for session in db.execute(_SESSIONS, wanted).fetchall():
                try:
                    export = _export(db, *session)
                except (ValueError, TypeError, RecursionError):
                    yield Problem(f"its session {session[0]!a} is damaged")
                else:
                    yield from opencode.read(iter([JsonRecord(1, export)]))
    except sqlite3.Error as error:
        raise InputError(f"it cannot be read as OpenCode's database: {error}") from None


def _export(
    db: sqlite3.Connection, own: str, parent: str | None, folder: str, revert: str | None
) -> dict[str, Any]:
    info = {
        "id": own,
        "parentID": parent,
        "directory": folder,
        "revert": json.loads(revert or "{}"),
    }
    messages = [
        {
            "info": json.loads(data) | {"id": message},
            "parts": [json.loads(part) for (part,) in db.execute(_PARTS, [message]).fetchall()],
        }
        for message, data in db.execute(_MESSAGES, [own]).fetchall()
    ]
    return {"info": info, "messages": messages}
