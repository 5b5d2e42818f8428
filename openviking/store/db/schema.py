"""The ledger's tables. Changing one needs a new format version and a migration."""

from sqlalchemy import Boolean, Column, Double, Index, MetaData, Table, UniqueConstraint

from openviking.store.db.columns import Integer, Text, link, numbered, required

metadata = MetaData()

meta = Table("meta", metadata, Column("key", Text, primary_key=True), required("value", Text))

counters = Table(
    "tallies", metadata, Column("name", Text, primary_key=True), required("value", Integer)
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
    # "owner" or "agent", if its transcript says whose words its prompts are.
    Column("speaker", Text),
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
    # A digest of the paths that it was given, until it or a later import has read them to the end.
    Column("unread", Text),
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
    # "extract", "consolidate", "handbook", "publish" or "done". A failed task keeps its phase.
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
    # One that an agent extracted through `ov learn` is "offered" in place of "owed".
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

# What each guard did in each session.
stops = Table(
    "stops",
    metadata,
    link("scope_id", "scopes", primary_key=True),
    # A digest of the session's id.
    Column("session", Text, primary_key=True),
    # A published card's is negative, and is in no table.
    Column("card_id", Integer, primary_key=True),
    Column("lesson_id", Integer, primary_key=True),
    # The calls that it stopped, and whether the agent then made such a call all the same.
    required("calls", Integer),
    required("is_overridden", Boolean),
    # Whether the call that it asks for first has been made.
    required("is_cleared", Boolean),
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
    # A published card's is negative, and is in no table.
    Column("card_id", Integer, primary_key=True),
    Column("lesson_id", Integer, primary_key=True),
    # False if it did not fit, or was held out.
    required("shown", Boolean),
    # False after a compaction, when the agent no longer has it.
    required("is_current", Boolean),
    # A digest of the messages that it was advice for, by which a repeated request is known.
    Column("turn", Text),
    sqlite_with_rowid=False,
)

# Each wording that a session was told, in their order. The words are in the card's history, so that
# a forget has only one place to erase them from.
tellings = Table(
    "tellings",
    metadata,
    numbered(),
    link("scope_id", "scopes"),
    required("session", Text),
    required("card_id", Integer),
    required("lesson_id", Integer),
    # A digest of the lesson's text.
    required("wording", Text),
    # "brief", "advise", "recall" or "check".
    required("operation", Text),
    # Only a published lesson's, which has no history here. It is empty once that is forgotten.
    Column("text", Text),
    Index("tellings_by_session", "scope_id", "session"),
)

# Each file or line that was ever published. It holds no word of a lesson, and outlasts a forget,
# so that the next publish knows what is its own to remove.
publications = Table(
    "publications",
    metadata,
    # Digests of the account with the project, and of the user.
    Column("project", Text, primary_key=True),
    Column("publisher", Text, primary_key=True),
    # The digest in the file's name, or that of the line.
    Column("mark", Text, primary_key=True),
    # The folder or file that it went to. Once its lesson is forgotten, the ids are 0.
    Column("place", Text, primary_key=True),
    required("card_id", Integer),
    required("lesson_id", Integer),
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
