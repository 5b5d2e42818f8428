"""A PostgreSQL server of our own, on loopback, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import tempfile
import uuid
from pathlib import Path

import psycopg

from tests.helpers import ROOT

PASSWORD = "not-a-secret"


def programs():
    """The folder of `initdb`, which must have pgvector beside it."""
    given = os.environ.get("OPENVIKING_TEST_POSTGRES") or ROOT / ".venv" / "postgres" / "bin"
    return Path(given) if Path(given, "initdb").exists() else None


class Postgres:
    def __init__(self, *settings):
        self.folder = Path(tempfile.mkdtemp(prefix="openviking-postgres-"))
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.geteuid() == 0 else None
        (self.folder / "password").write_text(PASSWORD)
        if self._user:
            shutil.chown(self.folder, self._user)
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
        ours = [f"port={self.port}", "listen_addresses=127.0.0.1", "unix_socket_directories=''"]
        self._options = " ".join(f"-c {each}" for each in [*ours, "max_connections=200", *settings])
        flags = ["-U", "ov", "-E", "UTF8", "-A", "password", "--pwfile", "password", "--no-sync"]
        self._run("initdb", *flags, "--locale", "C")

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.crash()
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "-l", "log", "-o", self._options)

    def crash(self):
        self._run("pg_ctl", "stop", "-m", "immediate")

    def url(self, database="postgres"):
        return f"postgresql://ov:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self):
        name = f"d{uuid.uuid4().hex}"
        sql(self.url(), f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *args):
        command = [programs() / program, "-D", "data", *args]
        subprocess.run(
            command, cwd=self.folder, user=self._user, check=True, stdout=subprocess.DEVNULL
        )


def sql(url, statement):
    with psycopg.connect(url, autocommit=True) as db:
        found = db.execute(statement)
        return found.fetchall() if found.description else None
