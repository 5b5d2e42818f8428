"""The tables of scopes, sessions, imports and API keys, and of the worker's tasks and requests."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    Index,
    Table,
    UniqueConstraint,
)

from openviking.store.db.schema.columns import Integer, Text, link, metadata, numbered, required

meta = Table("meta", metadata, Column("key", Text, primary_key=True), required("value", Text))

counters = Table(
    "counters", metadata, Column("name", Text, primary_key=True), required("value", Integer)
)

scopes = Table(
    "scopes",
    metadata,
    numbered(),
    required("account", Text),
    required("project", Text),
    required("user", Text),
    # For a user who was forgotten, it is a digest, and `user` is a placeholder.
    Column("folded", Text, nullable=False, unique=True),
    Index("scopes_by_project", "account", "project"),
)

sessions = Table(
    "sessions",
    metadata,
    numbered(),
    link("scope_id", "scopes"),
    required("name", Text),
    # Its name as a disk that ignores letter case sees it.
    required("folded", Text),
    required("last_seq", Integer, 0),
    # The number and the bytes of its uncommitted messages.
    required("live_messages", Integer, 0),
    required("live_bytes", Integer, 0),
    # Past this many tokens of them, it commits by itself.
    Column("auto_commit_tokens", Integer),
    # The identity of the last message that was imported into it.
    Column("head", Text),
    # The memories that its agent was shown, one URI to a line.
    Column("used", Text),
    # A deleted session loses its content. Its row stays, with those of its archives and tasks,
    # because revisions and running steps refer to them.
    required("deleted", Boolean, False),
    required("created_at", Double),
    required("updated_at", Double, 0),
    UniqueConstraint("scope_id", "folded"),
    sqlite_autoincrement=True,
)

archives = Table(
    "archives",
    metadata,
    numbered(),
    link("session_id", "sessions"),
    required("number", Integer),
    required("digest", Text),
    Column("outcome", Text),
    Column("summary", Text),
    required("occurred_at", Double),
    # The identities that its import added to `seen`, one to a line.
    Column("imported", Text),
    # Null if a release before format 4 read it, "replaced" from when it is read again
    # until its relearning begins, and otherwise "current".
    Column("reading", Text),
    # Whether a later archive's summary has taken in its own.
    required("is_folded", Boolean, False),
    # Whether its folder is up to date.
    Column("filed", Boolean, nullable=False, default=False, index=True),
    UniqueConstraint("session_id", "number"),
    Index("archives_by_folding", "session_id", "is_folded", "number"),
    Index("archives_by_digest", "session_id", "digest", "number"),
    sqlite_autoincrement=True,
)

messages = Table(
    "messages",
    metadata,
    link("session_id", "sessions", primary_key=True),
    Column("seq", Integer, primary_key=True),
    link("archive_id", "archives", nullable=True),
    required("body", Text),
    Index("messages_by_archive", "archive_id", "session_id", "seq"),
)

# What was said of a session after its commit. Its outcome is in each of its archives.
feedback = Table(
    "feedback",
    metadata,
    link("session_id", "sessions", primary_key=True),
    Column("score", Double),
    required("comment", Text),
    # Whether the comment is for the project's other users too.
    required("is_shared", Boolean),
    # The outcome that its transcript last gave, so that importing that again overrules nothing.
    Column("imported_outcome", Text),
    # How often its outcome has changed.
    required("changes", Integer),
)

# The calls in uncommitted messages that still wait for their results.
open_calls = Table(
    "open_calls",
    metadata,
    link("session_id", "sessions", primary_key=True),
    # A digest of the call's id.
    Column("call", Text, primary_key=True),
    Column("seq", Integer, primary_key=True),
    sqlite_with_rowid=False,
)

# The identity of every message that was imported or came with an id, so that none is added twice.
seen = Table(
    "seen",
    metadata,
    link("scope_id", "scopes", primary_key=True),
    Column("identity", Text, primary_key=True),
    link("session_id", "sessions"),
    sqlite_with_rowid=False,
)

# The message identities of forgotten sessions, and a digest of each session's id, so that a later
# import does not bring them back.
forgotten = Table(
    "forgotten",
    metadata,
    link("scope_id", "scopes", primary_key=True),
    Column("identity", Text, primary_key=True),
    link("session_id", "sessions"),
    # Whether this identifies the whole session, as its id and its last message do.
    required("whole", Boolean),
    sqlite_with_rowid=False,
)

# Sessions that hold a copy of another: Codex's approval reviews, which no import takes any more.
quotations = Table(
    "quotations",
    metadata,
    link("quoted_id", "sessions", primary_key=True),
    link("session_id", "sessions", primary_key=True),
)

# The pieces of a transcript that a remote import has sent and not yet committed.
staged = Table(
    "staged",
    metadata,
    link("scope_id", "scopes", primary_key=True),
    Column("part", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    required("body", Text),
    Column("created_at", Double, nullable=False, index=True),
)

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    required("account", Text),
    required("name", Text),
    # Each is null unless the key is limited to it. The one role is "agent".
    Column("project", Text),
    Column("user", Text),
    Column("role", Text),
    required("created_at", Double),
)

imports = Table(
    "imports",
    metadata,
    Column("id", Text, primary_key=True),
    required("account", Text),
    required("user", Text),
    # "reading", "read", "done" or "stopped".
    required("state", Text),
    # When its process last showed that it was alive.
    required("heard_at", Double),
    required("created_at", Double),
)

tasks = Table(
    "tasks",
    metadata,
    Column("id", Text, primary_key=True),
    link("scope_id", "scopes"),
    link("session_id", "sessions"),
    link("archive_id", "archives", unique=True),
    # The scope whose cards it teaches: its own, or its project's shared scope.
    required("card_scope_id", Integer),
    link("import_id", "imports", nullable=True),
    required("bulk", Boolean),
    required("learner", Text),
    required("mode", Text),
    required("batch_size", Integer),
    required("review", Boolean, False),
    required("user_memory", Boolean, False),
    # How often its archive has been relearned.
    required("round", Integer, 0),
    # During a relearning, `import_id` names the relearning, and this keeps the original import.
    Column("former_import_id", Text),
    required("status", Text, "pending"),
    # "extract", "consolidate", "publish" or "done". A failed task keeps the one that failed.
    required("phase", Text, "extract"),
    required("paused", Boolean, False),
    required("attempts", Integer, 0),
    Column("cause", Text),
    Column("error", Text),
    Column("retry_at", Double, index=True),
    # What its extraction had done when it was paused.
    Column("progress", Text),
    # The W3C traceparent of its commit, so that its steps join that trace in any process.
    Column("trace", Text),
    # Its place in the order of finishing; null while it is pending or running.
    Column("finished", Integer, index=True),
    required("created_at", Double),
    # When it was created, or last queued again.
    required("queued_at", Double),
    required("updated_at", Double),
    Index("tasks_by_phase", "phase", "finished", "paused", "bulk", "archive_id"),
    Index("tasks_by_session", "session_id", "phase", "bulk", "archive_id"),
    Index("tasks_by_scope", "scope_id", "status"),
    Index("tasks_by_card_scope", "card_scope_id", "status"),
    Index("tasks_by_import", "import_id", "status"),
)

steps = Table(
    "steps",
    metadata,
    numbered(),
    required("bucket", Text),
    required("figures", Text),
    # The step's remarks. They have nothing to do with the notes that are memories.
    required("notes", Text),
    Column("reason", Text),
    Column("cause", Text),
    required("started_at", Double),
)

task_steps = Table(
    "task_steps",
    metadata,
    link("task_id", "tasks", primary_key=True),
    link("step_id", "steps", primary_key=True),
)

# Changes that callers have asked the worker to make, such as an undo or a forget.
requests = Table(
    "requests",
    metadata,
    numbered(),
    link("scope_id", "scopes"),
    required("action", Text),
    required("arguments", Text),
    # "waiting" for other work to end, "owed" when it is ready to run, "applied" when it is in the
    # ledger but not yet in the files, or "done".
    required("state", Text),
    Column("result", Text),
    Column("error_kind", Text),
    Column("error", Text),
    required("not_before", Double, 0),
    required("created_at", Double),
    sqlite_autoincrement=True,
)
