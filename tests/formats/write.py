"""Writes the dumps of this release's format: `python -m tests.formats.write`."""

import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from openviking import OpenViking
from tests.helpers import KEYWORD_ONLY, chat, user, write_sessions
from tests.postgres import Postgres, programs, sql

HERE = Path(__file__).parent


def fill(workspace, config, source):
    """`source` is learned, one commit is still owed, and one message is not committed."""
    with OpenViking(workspace, config=config) as ov:
        ov.import_transcripts(source)
    ov = OpenViking(workspace, config=config)
    ov._engine.worker.stop()
    ov.session("owed").add_messages(chat("ship_parcel", created_at="2026-01-06T09:00:00Z"))
    ov.session("owed").commit()
    ov.session("live").add_messages([user("Not yet committed.")])
    ov.close(wait=False)


def main(scratch):
    sessions = [chat("ship_parcel", created_at="2026-01-05")]
    source = write_sessions(scratch / "source.jsonl", sessions)
    fill(scratch / "workspace", KEYWORD_ONLY, source)
    target = HERE / (scratch / "workspace" / ".format").read_text().strip()
    shutil.rmtree(target, ignore_errors=True)
    shutil.copytree(scratch, target, ignore=shutil.ignore_patterns(".ledger", ".index"))
    with closing(sqlite3.connect(scratch / "workspace" / ".ledger" / "ledger.db")) as db:
        (target / "ledger.sql").write_text("\n".join(db.iterdump()) + "\n")
    with Postgres() as server:
        url = server.new_database()
        fill(scratch / "other", {**KEYWORD_ONLY, "storage": {"database_url": url}}, source)
        sql(url, "DELETE FROM meta WHERE key = 'keyword index'")
        # The job queue's tables are procrastinate's own, and the index is made again.
        flags = ["--no-owner", "--inserts", "-t", "public.*", "-T", "procrastinate*|search_*"]
        dump = subprocess.check_output([programs() / "pg_dump", *flags, url], text=True)
    unwanted = ("--", "\\", "SET ", "SELECT pg_catalog.set_config")
    lines = [line for line in dump.splitlines() if not line.startswith(unwanted) or line == "---"]
    (target / "postgres.sql").write_text("\n".join(lines).replace("\n\n\n", "\n") + "\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(folder))
