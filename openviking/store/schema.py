"""The ledger's tables. Changing one needs a new format version and a migration."""

from typing import Any

import sqlalchemy
from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    MetaData,
    Table,
    UniqueConstraint,
)

metadata = MetaData()

# The same on both databases: 64 bits, and ordered by bytes.
Integer = sqlalchemy.Integer().with_variant(sqlalchemy.BigInteger(), "postgresql")
Text = sqlalchemy.Text().with_variant(sqlalchemy.Text(collation="C"), "postgresql")


def _id() -> Column[int]:
    return Column("id", Integer, primary_key=True)


def _required(name: str, kind: Any, default: object = None) -> Column[Any]:
    return Column(name, kind, nullable=False, default=default)


def _link(name: str, table: str, **options: Any) -> Column[Any]:
    return Column(name, ForeignKey(f"{table}.id"), **{"nullable": False, **options})


meta = Table("meta", metadata, Column("key", Text, primary_key=True), _required("value", Text))

counters = Table(
    "counters", metadata, Column("name", Text, primary_key=True), _required("value", Integer)
)

scopes = Table(
    "scopes",
    metadata,
    _id(),
    _required("account", Text),
    _required("project", Text),
    _required("user", Text),
    Column("folded", Text, nullable=False, unique=True),
)

sessions = Table(
    "sessions",
    metadata,
    _id(),
    _link("scope_id", "scopes"),
    _required("name", Text),
    _required("folded", Text),
    _required("last_seq", Integer, 0),
    # The identity of the last message that was imported into it.
    Column("head", Text),
    # The memories that its agent was shown, one URI to a line.
    Column("used", Text),
    # A deleted session keeps its row and its archives' and tasks', with none of their content.
    _required("deleted", Boolean, False),
    _required("created_at", Double),
    _required("updated_at", Double, 0),
    UniqueConstraint("scope_id", "folded"),
    sqlite_autoincrement=True,
)

archives = Table(
    "archives",
    metadata,
    _id(),
    _link("session_id", "sessions"),
    _required("number", Integer),
    _required("digest", Text),
    Column("outcome", Text),
    Column("summary", Text),
    _required("occurred_at", Double),
    # The identities that its import added to `seen`, one to a line.
    Column("imported", Text),
    # Whether its folder is up to date.
    Column("filed", Boolean, nullable=False, default=False, index=True),
    UniqueConstraint("session_id", "number"),
    sqlite_autoincrement=True,
)

messages = Table(
    "messages",
    metadata,
    _link("session_id", "sessions", primary_key=True),
    Column("seq", Integer, primary_key=True),
    _link("archive_id", "archives", nullable=True),
    # Whether it holds a call that still waits for its result.
    _required("open", Boolean),
    _required("body", Text),
    Index("messages_by_archive", "archive_id", "session_id", "seq"),
)

# The identity of every message that was imported or came with an id, so that none is added twice.
seen = Table(
    "seen",
    metadata,
    _link("scope_id", "scopes", primary_key=True),
    Column("identity", Text, primary_key=True),
    _link("session_id", "sessions"),
    sqlite_with_rowid=False,
)

# What `seen` held of forgotten sessions, and a digest of each one's id, so no import revives it.
forgotten = Table(
    "forgotten",
    metadata,
    _link("scope_id", "scopes", primary_key=True),
    Column("identity", Text, primary_key=True),
    _link("session_id", "sessions"),
    # Whether it stands for the whole session: its id, or its last message.
    _required("whole", Boolean),
    sqlite_with_rowid=False,
)

# What a remote import has sent of one transcript and not yet committed.
staged = Table(
    "staged",
    metadata,
    _link("scope_id", "scopes", primary_key=True),
    Column("part", Text, primary_key=True),
    Column("position", Integer, primary_key=True),
    _required("body", Text),
    Column("created_at", Double, nullable=False, index=True),
)

api_keys = Table(
    "api_keys",
    metadata,
    Column("id", Text, primary_key=True),
    Column("digest", Text, nullable=False, unique=True),
    _required("account", Text),
    _required("name", Text),
    _required("created_at", Double),
)

imports = Table(
    "imports",
    metadata,
    Column("id", Text, primary_key=True),
    _required("account", Text),
    _required("user", Text),
    # "reading", "read", "done" or "stopped".
    _required("state", Text),
    # When its process last showed that it was alive.
    _required("heard_at", Double),
    _required("created_at", Double),
)

tasks = Table(
    "tasks",
    metadata,
    Column("id", Text, primary_key=True),
    _link("scope_id", "scopes"),
    _link("session_id", "sessions", index=True),
    _link("archive_id", "archives", unique=True),
    _link("import_id", "imports", nullable=True),
    _required("bulk", Boolean),
    _required("learner", Text),
    _required("mode", Text),
    _required("batch_size", Integer),
    _required("review", Boolean, False),
    _required("user_memory", Boolean, False),
    # How often its archive has been relearned.
    _required("round", Integer, 0),
    # While it is being relearned, the import that it belongs to otherwise.
    Column("former_import_id", Text),
    _required("status", Text, "pending"),
    # "extract", "consolidate", "publish" or "done". A failed task keeps the one that failed.
    _required("phase", Text, "extract"),
    _required("paused", Boolean, False),
    _required("attempts", Integer, 0),
    Column("cause", Text),
    Column("error", Text),
    Column("retry_at", Double, index=True),
    # The W3C traceparent of its commit, under which its steps are traced in whichever process.
    Column("trace", Text),
    # Its place in the order of finishing; null while it is pending or running.
    Column("finished", Integer, index=True),
    _required("created_at", Double),
    _required("updated_at", Double),
    Index("tasks_by_phase", "phase", "finished", "paused", "bulk", "archive_id"),
    Index("tasks_by_scope", "scope_id", "status"),
    Index("tasks_by_import", "import_id", "status"),
)

# Every memory as Markdown. The folder and the index both follow this table.
documents = Table(
    "documents",
    metadata,
    _id(),
    _link("scope_id", "scopes"),
    _required("kind", Text),
    _required("name", Text),
    # Null once the memory is gone.
    Column("content", Text),
    _required("cues", Text),
    # The date of its session, or of a card's newest source.
    _required("dated", Double, 0),
    # Its place in the order of changes, which followers keep as their cursor.
    Column("change", Integer, nullable=False, unique=True),
    # The digest of the file as last written or taken in, and whether `content` is ahead of it.
    Column("written_digest", Text),
    Column("dirty", Boolean, nullable=False, index=True),
    # Set for a part of a note or of the profile.
    Column("parent_id", Integer, index=True),
    # Whether a holdout has shown that it does harm.
    Column("harmful", Boolean, nullable=False, default=False, index=True),
    UniqueConstraint("scope_id", "kind", "name"),
    Index("documents_by_change", "scope_id", "kind", "change"),
    sqlite_autoincrement=True,
)

# The files that notes and moved-in memories were imported from.
origins = Table(
    "origins",
    metadata,
    _link("scope_id", "scopes", primary_key=True),
    # A digest of the file's path, and one of its text when it was last imported.
    Column("origin", Text, primary_key=True),
    _required("digest", Text),
    _link("document_id", "documents", index=True),
)

# Files that differ from what the ledger last wrote. One with no problem is still to be taken in.
hand_edits = Table(
    "hand_edits",
    metadata,
    _id(),
    Column("path", Text, nullable=False, unique=True),
    Column("problem", Text, index=True),
    sqlite_autoincrement=True,
)

trajectories = Table(
    "trajectories",
    metadata,
    _link("id", "documents", primary_key=True),
    # Null if it is known only from a file.
    _link("task_id", "tasks", nullable=True),
    _required("body", Text),
    _required("bulk", Boolean),
    # "owed", "paused", "failed" or "done"; then perhaps "undone", or "outdated" by a relearning.
    _required("state", Text, "owed"),
    # Failed calls that it may have caused. After a few it is consolidated alone.
    _required("strikes", Integer, 0),
    Index("trajectories_by_state", "state", "bulk", "id"),
    Index("trajectories_by_task", "task_id", "state"),
)

cards = Table(
    "cards",
    metadata,
    _link("id", "documents", primary_key=True),
    _required("state", Text),
    # The state that its file showed when last written: the base of a hand edit.
    Column("written_state", Text),
    _link("successor_id", "documents", nullable=True),
)

card_sources = Table(
    "card_sources",
    metadata,
    _link("card_id", "cards", primary_key=True),
    _link("trajectory_id", "trajectories", primary_key=True),
    _required("fallback", Boolean),
    _required("occurred_at", Double),
    Index("card_sources_by_date", "card_id", "occurred_at", "trajectory_id"),
    Index("card_sources_by_trajectory", "trajectory_id"),
)

lesson_sources = Table(
    "lesson_sources",
    metadata,
    _link("card_id", "cards", primary_key=True),
    Column("lesson_id", Integer, primary_key=True),
    _link("trajectory_id", "trajectories", primary_key=True),
    # True if the trajectory wrote or revised the lesson, false if it only confirmed it.
    _required("wrote", Boolean),
)

steps = Table(
    "steps",
    metadata,
    _id(),
    _required("bucket", Text),
    _required("figures", Text),
    _required("notes", Text),
    Column("reason", Text),
    Column("cause", Text),
    _required("started_at", Double),
)

task_steps = Table(
    "task_steps",
    metadata,
    _link("task_id", "tasks", primary_key=True),
    _link("step_id", "steps", primary_key=True),
)

revisions = Table(
    "revisions",
    metadata,
    _id(),
    _link("card_id", "cards", index=True),
    _link("step_id", "steps", nullable=True, index=True),
    # A learner's name, "hand", or the command that made it.
    _required("author", Text),
    _required("changes", Text),
    # Null in those of formats 1 and 2.
    Column("details", Text),
    _link("supersedes_id", "cards", nullable=True),
    # Null if it was applied. A proposal is "pending", then "approved" or "rejected"; one that only
    # confirms pending lessons is "waiting".
    Column("review", Text),
    _required("created_at", Double),
    Index("revisions_by_review", "review", "card_id"),
    sqlite_autoincrement=True,
)

# Every trajectory that a revision's request held.
revision_trajectories = Table(
    "revision_trajectories",
    metadata,
    _link("revision_id", "revisions", primary_key=True),
    _link("trajectory_id", "trajectories", primary_key=True),
    # "source", "fallback", or "shown" for one that the revision does not cite.
    _required("role", Text),
)

# What people have asked of the lock's holder.
requests = Table(
    "requests",
    metadata,
    _id(),
    _link("scope_id", "scopes"),
    _required("action", Text),
    _required("arguments", Text),
    # "waiting" for its moment, "owed", "applied" but not yet in the files, or "done".
    _required("state", Text),
    Column("result", Text),
    Column("error_kind", Text),
    Column("error", Text),
    _required("not_before", Double, 0),
    _required("created_at", Double),
    sqlite_autoincrement=True,
)

# The cards that matched a session's recall.
exposures = Table(
    "exposures",
    metadata,
    _link("scope_id", "scopes", primary_key=True),
    # A digest of the session's id, since a recall comes before the session's first message.
    Column("session", Text, primary_key=True),
    _link("card_id", "cards", primary_key=True),
    _required("withheld", Boolean),
    # The chance that it had of being withheld.
    _required("rate", Double),
    # Null until a commit gives the outcome.
    Column("succeeded", Boolean),
    sqlite_with_rowid=False,
)

# The sums of the exposures that have a rate and an outcome.
trials = Table(
    "trials",
    metadata,
    _link("scope_id", "scopes", primary_key=True),
    _link("card_id", "cards", primary_key=True),
    Column("rate", Double, primary_key=True),
    Column("withheld", Boolean, primary_key=True),
    _required("sessions", Integer),
    _required("successes", Integer),
)
