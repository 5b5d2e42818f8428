"""The tables of memories, their sources and revisions, and the outcomes of recalling them."""

from sqlalchemy import (
    Boolean,
    Column,
    Double,
    Index,
    Table,
    UniqueConstraint,
)

from openviking.store.db.schema.columns import Integer, Text, link, metadata, numbered, required

# Every memory as Markdown. The folder and the index both follow this table.
documents = Table(
    "documents",
    metadata,
    numbered(),
    link("scope_id", "scopes"),
    required("kind", Text),
    required("name", Text),
    # Null once the memory is gone.
    Column("content", Text),
    required("cues", Text),
    # The date of its session, or of a card's newest source.
    required("dated", Double, 0),
    # The number of its latest change. An index keeps the last number that it saw as its cursor.
    Column("change", Integer, nullable=False, unique=True),
    # The digest of the file when the ledger last wrote it or read a hand edit from it.
    Column("written_digest", Text),
    # Whether `content` has changes that are not in the file yet.
    Column("dirty", Boolean, nullable=False, index=True),
    # For a note's section or a profile's fact, the document that it is part of.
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
    link("scope_id", "scopes", primary_key=True),
    # A digest of the file's path.
    Column("origin", Text, primary_key=True),
    # A digest of the file's text when it was last imported.
    required("digest", Text),
    link("document_id", "documents", index=True),
    # A digest of the folder's path, if a whole folder was imported.
    Column("folder", Text),
)

# Files that differ from what the ledger last wrote. A row with no `problem` is waiting for the
# worker. A row with one is a broken file, which the worker could not read as a memory.
hand_edits = Table(
    "hand_edits",
    metadata,
    numbered(),
    Column("path", Text, nullable=False, unique=True),
    Column("problem", Text, index=True),
    sqlite_autoincrement=True,
)

trajectories = Table(
    "trajectories",
    metadata,
    link("id", "documents", primary_key=True),
    # Null if it is known only from a file.
    link("task_id", "tasks", nullable=True),
    required("body", Text),
    required("bulk", Boolean),
    # "owed", "paused", "failed" or "done"; then perhaps "undone", or "outdated" by a relearning.
    required("state", Text, "owed"),
    # How many failed model calls it may have caused. After a few, it is consolidated alone.
    required("strikes", Integer, 0),
    Index("trajectories_by_state", "state", "bulk", "id"),
    Index("trajectories_by_task", "task_id", "state"),
)

# The keys of each trajectory's sightings. They are digests, and hold no words.
sightings = Table(
    "sightings",
    metadata,
    link("trajectory_id", "trajectories", primary_key=True),
    Column("key", Text, primary_key=True),
    link("scope_id", "scopes"),
    required("occurred_at", Double),
    Index("sightings_by_key", "scope_id", "key", "occurred_at"),
    sqlite_with_rowid=False,
)

cards = Table(
    "cards",
    metadata,
    link("id", "documents", primary_key=True),
    required("state", Text),
    # The state that its file showed when last written. A hand edit is merged against this.
    Column("written_state", Text),
    link("successor_id", "documents", nullable=True),
)

card_sources = Table(
    "card_sources",
    metadata,
    link("card_id", "cards", primary_key=True),
    link("trajectory_id", "trajectories", primary_key=True),
    required("fallback", Boolean),
    required("occurred_at", Double),
    Index("card_sources_by_date", "card_id", "occurred_at", "trajectory_id"),
    Index("card_sources_by_trajectory", "trajectory_id"),
)

lesson_sources = Table(
    "lesson_sources",
    metadata,
    link("card_id", "cards", primary_key=True),
    Column("lesson_id", Integer, primary_key=True),
    link("trajectory_id", "trajectories", primary_key=True),
    # True if the trajectory wrote or revised the lesson, false if it only confirmed it.
    required("wrote", Boolean),
    Index("lesson_writers", "card_id", "wrote", "lesson_id"),
)

revisions = Table(
    "revisions",
    metadata,
    numbered(),
    link("card_id", "cards", index=True),
    link("step_id", "steps", nullable=True, index=True),
    # Set if an import moved it in, or if it ended a relearning. A learned revision's import is
    # found through its task.
    Column("import_id", Text, index=True),
    # A learner's name, "hand", or the command that made it.
    required("author", Text),
    required("changes", Text),
    required("details", Text),
    link("supersedes_id", "cards", nullable=True),
    # Null if it was applied. A proposal is "pending", then "approved" or "rejected"; one that only
    # confirms pending lessons is "waiting".
    Column("review", Text),
    required("created_at", Double),
    Index("revisions_by_review", "review", "card_id"),
    sqlite_autoincrement=True,
)

# Every trajectory that the learner was given when it proposed a revision, cited or not.
revision_trajectories = Table(
    "revision_trajectories",
    metadata,
    link("revision_id", "revisions", primary_key=True),
    link("trajectory_id", "trajectories", primary_key=True),
    # "source", "fallback", or "shown" for one that the revision does not cite.
    required("role", Text),
)

# The cards that matched a session's recall.
exposures = Table(
    "exposures",
    metadata,
    link("scope_id", "scopes", primary_key=True),
    # A digest of the session's id, since a recall comes before the session's first message.
    Column("session", Text, primary_key=True),
    link("card_id", "cards", primary_key=True),
    required("withheld", Boolean),
    # The probability with which the card could have been withheld from this session.
    required("rate", Double),
    # Null until a commit gives the outcome.
    Column("succeeded", Boolean),
    sqlite_with_rowid=False,
)

# The lessons that were due to each agent of a session, by a brief, advice or a recall.
told = Table(
    "told",
    metadata,
    link("scope_id", "scopes", primary_key=True),
    # Digests of the session's id and of a subagent's. The main agent's is empty.
    Column("session", Text, primary_key=True),
    Column("agent", Text, primary_key=True),
    link("card_id", "cards", primary_key=True),
    Column("lesson_id", Integer, primary_key=True),
    # False if it did not fit, or was held out.
    required("shown", Boolean),
    # False after a compaction, when the agent no longer has it.
    required("is_current", Boolean),
    sqlite_with_rowid=False,
)

# Running totals of the exposures that have both a holdout rate and an outcome.
trials = Table(
    "trials",
    metadata,
    link("scope_id", "scopes", primary_key=True),
    link("card_id", "cards", primary_key=True),
    Column("rate", Double, primary_key=True),
    Column("withheld", Boolean, primary_key=True),
    required("sessions", Integer),
    required("successes", Integer),
)

# The sessions that had learned memory due, while some sessions get none of it.
controls = Table(
    "controls",
    metadata,
    link("scope_id", "scopes", primary_key=True),
    Column("session", Text, primary_key=True),
    required("withheld", Boolean),
    required("rate", Double),
    Column("succeeded", Boolean),
    sqlite_with_rowid=False,
)

# Which users' shared sessions hold each particular. A key digests the shared scope and the text.
# A row for the shared scope itself says that many users have it.
vocabulary = Table(
    "vocabulary",
    metadata,
    Column("key", Integer, primary_key=True, autoincrement=False),
    link("scope_id", "scopes", primary_key=True, index=True),
    sqlite_with_rowid=False,
)
