"""Writes the dumps of one format, with that format's own code.

    python -m tests.formats.write      this checkout's format
    python -m tests.formats.write 3    an earlier format, from its commit in the git history

`fill.py` says what they hold, and `kept.py` puts them back.
"""

import os
import re
import shutil
import sqlite3
import subprocess
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from openviking.store.files.workspace import FORMAT_VERSION
from tests.formats.kept import FIRST_ON_POSTGRES, HERE
from tests.helpers import ROOT
from tests.postgres import Postgres, programs, sql

COMMITS = {1: "e483507", 2: "9df6370", 3: "cd25755", 4: "442781b", 5: "cb1893b", 6: "0d2cd32"}


def code_of(number, scratch):
    if number == FORMAT_VERSION:
        return ROOT
    archive = subprocess.check_output(["git", "archive", COMMITS[number]], cwd=ROOT)
    (code := scratch / "code").mkdir()
    subprocess.run(["tar", "-x"], input=archive, cwd=code, check=True)
    return code


def fill(number, code, folder, *url):
    folder.mkdir()
    command = [sys.executable, "-P", HERE / "fill.py", str(number), folder, *url]
    subprocess.run(command, env=os.environ | {"PYTHONPATH": str(code)}, check=True)
    return folder


def keep_workspace(workspace, number, target):
    assert int((workspace / ".format").read_text()) == number
    shutil.rmtree(target / "workspace", ignore_errors=True)
    derived = shutil.ignore_patterns(".ledger", ".index", ".inbox", ".gitignore")
    shutil.copytree(workspace, target / "workspace", ignore=derived)
    with closing(sqlite3.connect(workspace / ".ledger" / "ledger.db")) as db:
        (target / "ledger.sql").write_text("\n".join(db.iterdump()) + "\n")


def keep_database(url, target):
    sql(url, "DELETE FROM meta WHERE key = 'keyword index'")
    # The job queue's tables are procrastinate's own, and the index is made again.
    flags = ["--no-owner", "--inserts", "-t", "public.*", "-T", "procrastinate*|search_*"]
    dump = subprocess.check_output([programs() / "pg_dump", *flags, url], text=True)
    comments = r"(?m)^--(?: (?:Name|Data for Name|Dumped|PostgreSQL).*)?\n"
    settings = r"(?m)^(?:\\(?:un)?restrict |SET |SELECT pg_catalog\.set_config).*\n"
    dump = re.sub(settings, "", re.sub(comments, "", dump))
    (target / "postgres.sql").write_text(re.sub(r";\n\n+", ";\n", dump).lstrip())


def write(number, scratch, target):
    code = code_of(number, scratch)
    made = fill(number, code, scratch / "sqlite")
    shutil.copytree(
        made, target, dirs_exist_ok=True, ignore=shutil.ignore_patterns("workspace", "backup")
    )
    keep_workspace(made / "workspace", number, target)
    if number < FIRST_ON_POSTGRES:
        return
    keep_workspace(made / "backup", number, target / "backup")
    with Postgres() as server:
        url = server.new_database()
        made = fill(number, code, scratch / "postgres", url)
        keep_database(url, target)
    shutil.copy(made / "shown.json", target / "postgres-shown.json")
    keep_workspace(made / "backup", number, target / "postgres-backup")


if __name__ == "__main__":
    wanted = int(sys.argv[1]) if sys.argv[1:] else FORMAT_VERSION
    with tempfile.TemporaryDirectory() as folder:
        write(wanted, Path(folder), HERE / str(wanted))
