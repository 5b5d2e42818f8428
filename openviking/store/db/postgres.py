"""The ledger in PostgreSQL, which any number of machines can share.

Advisory locks take the place of file locks, and one of them makes writers take turns as they do in
SQLite. A process that freezes while it holds a lock is disconnected, so that the others can go on.
"""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psycopg
from procrastinate.schema import SchemaManager
from psycopg.conninfo import conninfo_to_dict
from sqlalchemy import Connection, Engine, create_engine, func, inspect, select, text
from sqlalchemy.exc import DBAPIError

from openviking.errors import ConfigError, InputError, WorkspaceError
from openviking.store.db.database import SLICE_SECONDS, Ledger, get_meta, stamp
from openviking.store.db.migrations import migrate
from openviking.store.db.schema import meta, metadata
from openviking.store.files.workspace import FORMAT_VERSION, Job, Workspace, refuse_newer_format

# A process that freezes in the middle of a write loses its transaction and lock after this long.
FROZEN_SECONDS = 5
_FROZEN_EMBEDDER_SECONDS = 60
_IDLE_SECONDS = 60
_SESSION = f"""SET jit = off; SET default_transaction_isolation = 'read committed';
    SET idle_in_transaction_session_timeout = '{_IDLE_SECONDS}s';
    SET tcp_keepalives_idle = 5; SET tcp_keepalives_interval = 2; SET tcp_keepalives_count = 3"""
# Disconnects a frozen holder of a lock. The server's own time-out for idle transactions misses a
# client that freezes in the middle of sending several rows.
_END_FROZEN = text(
    """SELECT pg_terminate_backend(pid) FROM pg_locks JOIN pg_stat_activity USING (pid)
    WHERE locktype = 'advisory' AND granted AND objid = :key AND datname = current_database()
        AND usename = current_user AND wait_event IN ('ClientRead', 'ClientWrite')
        AND state_change < clock_timestamp() - make_interval(secs => :seconds)"""
)
_PGVECTOR = (0, 8)
_DEFAULTS = {
    "connect_timeout": 5,
    "application_name": "openviking",
    "client_encoding": "UTF8",
    "keepalives_idle": 5,
    "keepalives_interval": 2,
    "keepalives_count": 3,
    "tcp_user_timeout": 15_000,
}
# The advice for an error, by a phrase in its text. The empty phrase matches any other error.
_FIXES = {
    "password": "Check the user and the password in storage.database_url.",
    "does not exist": "Create it (`createdb`, `createuser`), or correct storage.database_url.",
    "permission denied": "Make this user the owner of the database.",
    "": "Check that the server is up and reachable, and that storage.database_url is right.",
}


def lock_key(name: str) -> int:
    return zlib.crc32(f"openviking {name}".encode())


class PostgresLedger(Ledger):
    is_postgres = True

    def __init__(self, root: Path, url: str) -> None:
        super().__init__(Workspace(root, has_memories=False))
        try:
            self.settings: dict[str, Any] = _DEFAULTS | conninfo_to_dict(url)
            float(str(self.settings["connect_timeout"]))
        except (psycopg.Error, ValueError):
            raise ConfigError(
                "storage.database_url is not like postgresql://USER:PASSWORD@HOST:5432/DATABASE. "
                "Percent-encode any @, / or % in the password."
            ) from None

    @property
    def exists(self) -> bool:
        return True

    @property
    def place(self) -> str:
        host, port, name = (self.settings.get(key) for key in ("host", "port", "dbname"))
        port_suffix = f":{port}" if port else ""
        return f"postgresql://{host or ''}{port_suffix}/{name or ''}"

    def check(self) -> None:
        with self.write() as db:
            if db.scalar(text("SHOW fsync")) != "on":
                raise WorkspaceError(f"{self.place} has fsync off, so commits are not durable.")

    def scrub(self) -> None:
        """Mark deleted rows as free space. Only the server's owner can erase their bytes."""
        with self._guarded(), self._open().connect() as db:
            names = [name for name in inspect(db).get_table_names() if name.startswith("search_")]
            db.rollback()
            db.execution_options(isolation_level="AUTOCOMMIT")
            db.exec_driver_sql(f"VACUUM {', '.join([*metadata.tables, *names])}")

    def after_copy(self, db: Connection) -> None:
        for table in metadata.sorted_tables:
            if (column := table.autoincrement_column) is not None:
                sequence = func.pg_get_serial_sequence(table.name, column.name)
                db.execute(select(func.setval(sequence, func.max(column))))

    @contextmanager
    def aside(self, lock: str | None = None) -> Iterator[Connection]:
        """Open a transaction for the index tables, without taking the ledger's write lock.

        With `lock`, it first waits for the advisory lock of that name.
        """
        with self._guarded(), self._open().connect() as db:
            while lock and not _lock(db, lock, 1, FROZEN_SECONDS):
                self.require_running()
            db.exec_driver_sql(f"SET LOCAL lock_timeout = '{2 * _IDLE_SECONDS}s'")
            yield db
            db.commit()

    @contextmanager
    def try_lock(self, job: Job = "worker", seconds: float = 0) -> Iterator[bool]:
        """Lock only "vectors", which one process makes at a time. Other jobs are always granted."""
        if job != "vectors":
            yield True
            return
        with self._guarded():
            db = self._open().connect()
        try:
            with self._guarded():
                held = _lock(db, job, seconds, _FROZEN_EMBEDDER_SECONDS)
            yield held
        finally:
            with suppress(DBAPIError):
                db.close()

    def explained(self, error: object) -> WorkspaceError:
        """Turn a driver's error into one that names the fix.

        Its text is safe to show: libpq quotes a password only from a URL that does not parse, and
        `__init__` refuses those.
        """
        cause = " ".join(str(error).split("\n")[0].split())[:300].rstrip(".")
        fix = next(fix for phrase, fix in _FIXES.items() if phrase in cause)
        return WorkspaceError(f"Cannot use {self.place}: {cause}. {fix}")

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            yield
        except (DBAPIError, psycopg.Error) as error:
            cause = error.orig if isinstance(error, DBAPIError) else error
            if isinstance(cause, psycopg.DataError):
                raise InputError(f"The database cannot hold this: {str(cause)[:200]}") from None
            transient = (psycopg.OperationalError, psycopg.InternalError, psycopg.InterfaceError)
            if not isinstance(cause, (*transient, psycopg.errors.InsufficientPrivilege)):
                raise
            raise self.explained(cause) from None

    def _connect(self) -> Engine:
        engine = create_engine(
            "postgresql+psycopg://",
            creator=self._connection,
            pool_size=5,
            max_overflow=15,
            pool_timeout=120,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        try:
            with engine.begin() as db:
                db.execute(select(func.pg_advisory_xact_lock(lock_key("schema"))))
                self._prepare(db)
        except BaseException:
            engine.dispose()
            raise
        return engine

    def _connection(self) -> psycopg.Connection[Any]:
        connection = psycopg.connect(**self.settings)
        # A commit is acknowledged only once it is durable, whatever the server's default.
        connection.execute(
            "SELECT set_config('synchronous_commit', 'on', false) "
            "WHERE current_setting('synchronous_commit') = 'off'"
        )
        connection.execute(_SESSION)
        connection.commit()
        return connection

    def _prepare(self, db: Connection) -> None:
        tables = inspect(db).get_table_names()
        version = get_meta(db, "format") if meta.name in tables else None
        if version:
            refuse_newer_format(self.place, int(version))
            if int(version) < FORMAT_VERSION:
                migrate(db)
            return
        if taken := sorted(set(tables) & set(metadata.tables)):
            raise WorkspaceError(
                f"{self.place} has a table {taken[0]} already. Use an empty database."
            )
        if db.scalar(text("SHOW server_encoding")) != "UTF8":
            raise WorkspaceError(f"{self.place} is not UTF-8. Make it with `createdb -E UTF8`.")
        self._require_pgvector(db)
        stamp(db)
        if "procrastinate_jobs" not in tables:
            db.connection.cursor().execute(SchemaManager.get_schema())

    def _require_pgvector(self, db: Connection) -> None:
        fix = "Install pgvector 0.8 or later on the server, and have a superuser run"
        try:
            db.exec_driver_sql("CREATE EXTENSION IF NOT EXISTS vector")
        except DBAPIError:
            raise WorkspaceError(
                f"{self.place} lacks pgvector. {fix} `CREATE EXTENSION vector` in this database."
            ) from None
        version = str(
            db.scalar(text("SELECT extversion FROM pg_extension WHERE extname = 'vector'"))
        )
        if tuple(map(int, version.split(".")[:2])) < _PGVECTOR:
            raise WorkspaceError(
                f"{self.place} has pgvector {version}. {fix} `ALTER EXTENSION vector UPDATE`."
            )

    def _begin_reading(self, db: Connection) -> None:
        db.execution_options(isolation_level="REPEATABLE READ")

    def _begin_writing(self, db: Connection) -> bool:
        return _lock(db, "ledger", 5 * SLICE_SECONDS, FROZEN_SECONDS)


def _lock(db: Connection, name: str, seconds: float, frozen_seconds: float) -> bool:
    """Try for `seconds` to take an advisory lock, which is then held until the transaction ends.

    On failure, disconnect the holder if it has been silent for `frozen_seconds`, so that the next
    try can succeed.
    """
    try:
        db.exec_driver_sql(
            f"SET LOCAL idle_in_transaction_session_timeout = '{frozen_seconds}s'; "
            f"SET LOCAL lock_timeout = {max(1, seconds * 1000):.0f}; "
            f"SELECT pg_advisory_xact_lock({lock_key(name)}); SET LOCAL lock_timeout = 0"
        )
    except DBAPIError as error:
        if not isinstance(error.orig, psycopg.errors.LockNotAvailable):
            raise
        db.rollback()
        db.execute(_END_FROZEN, {"key": lock_key(name), "seconds": frozen_seconds})
        db.rollback()
        return False
    return True
