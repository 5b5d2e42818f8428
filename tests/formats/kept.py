"""Puts back what an earlier format's own code wrote, from the dumps in this folder."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

from procrastinate.schema import SchemaManager

from tests.postgres import sql

HERE = Path(__file__).parent
FORMATS = sorted(int(each.name) for each in HERE.iterdir() if each.name.isdecimal())
# It also brought `ov export`. Before that, a backup was a copy of the workspace.
FIRST_ON_POSTGRES = 3
POSTGRES_FORMATS = [number for number in FORMATS if number >= FIRST_ON_POSTGRES]


def put_workspace(kept, target):
    """`kept` is a folder that holds `workspace/` and `ledger.sql`."""
    shutil.copytree(kept / "workspace", target, dirs_exist_ok=True)
    (target / ".ledger").mkdir()
    with closing(sqlite3.connect(target / ".ledger" / "ledger.db")) as db:
        db.executescript((kept / "ledger.sql").read_text())
    return target


def put_database(kept, postgres):
    url = postgres.new_database()
    sql(url, f"CREATE EXTENSION vector; {SchemaManager.get_schema()}")
    sql(url, (kept / "postgres.sql").read_text())
    return url
