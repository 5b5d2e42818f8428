"""Changes the stored text of a scope in place, history included, to take secrets out of it."""

import json
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, Connection, Table, select

from openviking.domain.lessons import COMMENT_KEY
from openviking.domain.messages import Message
from openviking.store import documents
from openviking.store.cards import cards, revisions
from openviking.store.db import schema
from openviking.store.db.rows import update_row
from openviking.store.erasure.erasure import Remains
from openviking.store.sessions import live_messages, sessions


@dataclass(frozen=True)
class Cleaner:
    """One function for what was learned, and a more careful one for what a person wrote."""

    learned: Callable[[str], str]
    typed: Callable[[str], str]

    def json(self, value: Any, *, is_typed: bool = False) -> Any:
        if isinstance(value, dict):
            # A comment on a session was redacted when it was given, and is again.
            is_comment = str(value.get("key")).startswith(COMMENT_KEY)
            is_typed = is_typed or (value.get("by_hand") is True and not is_comment)
            return {
                key: self.json(item, is_typed=is_typed or key in ("prose", "own_yaml"))
                for key, item in value.items()
            }
        if isinstance(value, list):
            return [self.json(item, is_typed=is_typed) for item in value]
        if isinstance(value, str):
            return self.typed(value) if is_typed else self.learned(value)
        return value


class Rewrite(NamedTuple):
    table: Table
    row_id: Any
    column: str
    text: str


def messages_of(db: Connection, session_id: int) -> dict[int, Message]:
    """Archived or not, by their places in the session."""
    table = schema.messages.c
    rows = db.execute(
        select(table.seq, table.body).filter_by(session_id=session_id).order_by(table.seq)
    )
    return {row.seq: Message.model_validate_json(row.body) for row in rows}


def replace_messages(db: Connection, session_id: int, changed: Mapping[int, Message]) -> list[str]:
    """Returns the files to remove, so that they are written again."""
    archive_ids = set()
    for seq, message in changed.items():
        row = schema.messages.update().filter_by(session_id=session_id, seq=seq)
        row = row.values(body=message.to_json())
        archive_ids.add(db.scalar(row.returning(schema.messages.c.archive_id)))
    live_messages.recount(db, session_id)
    return [_refile(db, each, "messages.jsonl") for each in filter(None, archive_ids)]


def find(db: Connection, scope_id: int, cleaner: Cleaner) -> Iterator[Rewrite]:
    """What the cleaner would change in all that was derived from messages. Notes are left alone."""
    docs = schema.documents.c
    ours = select(docs.id).where(docs.scope_id == scope_id)
    is_learned = (docs.scope_id == scope_id) & docs.kind.in_(("trajectory", "experience"))
    our_sessions = select(schema.sessions.c.id).filter_by(scope_id=scope_id)
    our_steps = select(schema.task_steps.c.step_id).join(schema.tasks)
    our_steps = our_steps.where(schema.tasks.c.scope_id == scope_id)
    as_text: list[tuple[Table, str, ColumnElement[bool]]] = [
        (schema.documents, "content", is_learned & (docs.kind == "trajectory")),
        (schema.archives, "summary", schema.archives.c.session_id.in_(our_sessions)),
        (schema.tasks, "error", schema.tasks.c.scope_id == scope_id),
        (schema.tellings, "text", schema.tellings.c.scope_id == scope_id),
        (schema.feedback, "comment", schema.feedback.c.session_id.in_(our_sessions)),
    ]
    as_json: list[tuple[Table, str, ColumnElement[bool]]] = [
        (schema.documents, "cues", is_learned),
        (schema.trajectories, "body", schema.trajectories.c.id.in_(ours)),
        (schema.cards, "state", schema.cards.c.id.in_(ours)),
        (schema.cards, "written_state", schema.cards.c.id.in_(ours)),
        (schema.revisions, "changes", revisions.in_scope(scope_id)),
        (schema.revisions, "details", revisions.in_scope(scope_id)),
        (schema.tasks, "progress", schema.tasks.c.scope_id == scope_id),
        (schema.steps, "notes", schema.steps.c.id.in_(our_steps)),
    ]
    for table, column, where in as_text:
        for row_id, text in _filled(db, table, column, where):
            if (cleaned := cleaner.learned(text)) != text:
                yield Rewrite(table, row_id, column, cleaned)
    for table, column, where in as_json:
        for row_id, text in _filled(db, table, column, where):
            value = json.loads(text)
            if (cleaned_value := cleaner.json(value)) != value:
                compact = json.dumps(cleaned_value, ensure_ascii=False, separators=(",", ":"))
                yield Rewrite(table, row_id, column, compact)


def apply(db: Connection, rewrites: list[Rewrite]) -> Remains:
    remains = Remains()
    for table, row_id, column, text in rewrites:
        update_row(db, table, row_id, **{column: text})
        if table is schema.archives:
            remains.paths.append(_refile(db, row_id, "summary.md"))
            archive = sessions.get_archive(db, row_id)
            sessions.index_summary(db, archive)
            remains.documents += sessions.episode_ids(db, [archive])
    ids = {each.row_id for each in rewrites if each.table in (schema.documents, schema.cards)}
    for document in documents.by_ids(db, ids):
        if document.address.is_card and document.content is not None:
            cards.render(db, cards.by_id(db, document.id))
        else:
            documents.update(db, document.id, document.content, document.cues, document.dated)
    remains.documents += [*ids, *(part.id for part in documents.parts_of(db, list(ids)))]
    return remains


def _filled(
    db: Connection, table: Table, column: str, where: ColumnElement[bool]
) -> Iterator[tuple[Any, str]]:
    (key,) = table.primary_key
    for row_id, text in db.execute(select(key, table.c[column]).where(where)):
        if text:
            yield row_id, text


def _refile(db: Connection, archive_id: int, file: str) -> str:
    update_row(db, schema.archives, archive_id, filed=False)
    return f"{sessions.get_archive(db, archive_id).address.location}/{file}"
