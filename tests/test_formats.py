"""A workspace of every format version opens whole, and goes on learning."""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest
from procrastinate.schema import SchemaManager

from openviking import OpenViking, diagnose
from openviking.store.files.workspace import FORMAT_VERSION
from tests.helpers import KEYWORD_ONLY, ROOT, card, chat, learn, lessons, query
from tests.postgres import sql

TABLES = "SELECT type, name, sql FROM sqlite_master ORDER BY name"


@pytest.fixture(params=range(1, FORMAT_VERSION + 1))
def old(request, workspace):
    """It holds `source.jsonl` learned, one commit that is still owed, and one live message."""
    kept = ROOT / "tests" / "formats" / str(request.param)
    shutil.copytree(kept / "workspace", workspace)
    (workspace / ".ledger").mkdir()
    with closing(sqlite3.connect(workspace / ".ledger" / "ledger.db")) as db:
        db.executescript((kept / "ledger.sql").read_text())
    return kept


def test_it_opens_whole_and_goes_on(old, workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        assert (ov.status().sessions, ov.status().pending) == (3, 1)
        assert "ship_parcel" in ov.find("parcel")[0].uri
        assert ov.session("live").context(100).text == "user: Not yet committed."
        assert [task.wait().status for task in ov.retry()] == ["completed"]
        assert ov.import_transcripts(old / "source.jsonl").already_imported == 1
        learn(ov, "new", chat("ship_parcel"))
        found = card(ov, "ship_parcel")
    assert len(found.source_trajectories) == 3
    assert [(len(each["sources"]), each["by_hand"]) for each in found.lessons][-2:] == [
        (3, False)
    ] * 2


def test_status_names_the_cards_of_an_earlier_learner_and_relearn_replaces_them(old, workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        is_outdated = "The task calls for `ship_parcel`." in lessons(ov, "ship_parcel")
        assert is_outdated == (old.name < "4")
        assert (
            any("`ov relearn` will replace" in each for each in ov.status().notices) == is_outdated
        )
        ov.quiesce()
        ov.relearn()
        assert ov.status().notices == []
        assert [text[:6] for text in lessons(ov, "ship_parcel")] == ["A user", "Call `"]


def test_its_revisions_can_be_explained_undone_and_forgotten(old, workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        before, session = (
            card(ov, "ship_parcel"),
            ov.why("ship_parcel").lessons[0].sources[0].session,
        )
        ov.undo(ov.undo(ov.history("ship_parcel")[0].tasks[0]).revisions[0].id)
        after = card(ov, "ship_parcel")
        assert replace(after, content="") == replace(before, content="")
        assert after.content.rpartition("---")[2] == before.content.rpartition("---")[2]
        assert len(ov.forget(session).lessons) == len(before.lessons) and ov.ls() == []
        assert ov.import_transcripts(old / "source.jsonl", wait=False).forgotten == 1


def test_its_folder_then_restores_it(old, workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        assert ov.quiesce().pending == []
        assert ov.find("parcel", since="2026-01-05", until="2026-01-05", kind="trajectory")
    shutil.rmtree(workspace / ".ledger")
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        assert ov.import_transcripts(old / "source.jsonl").already_imported == 1
        assert len(card(ov, "ship_parcel").source_trajectories) == 2


def test_its_tables_end_up_as_a_new_workspace_s(old, workspace, tmp_path):
    for folder in (workspace, tmp_path / "new"):
        with OpenViking(folder, config=KEYWORD_ONLY) as ov:
            ov.status()
    assert query(workspace, TABLES) == query(tmp_path / "new", TABLES)


COLUMNS = """SELECT table_name, column_name, data_type, is_nullable, column_default
    FROM information_schema.columns WHERE table_schema = 'public' AND table_name !~ '^search_'
    UNION SELECT tablename, indexdef, '', '', '' FROM pg_indexes
    WHERE schemaname = 'public' AND tablename !~ '^search_' ORDER BY 1, 2"""


@pytest.mark.parametrize("version", range(3, FORMAT_VERSION + 1))
def test_a_postgres_database_opens_whole_and_goes_on(version, postgres, workspace):
    kept = ROOT / "tests" / "formats" / str(version)
    url, new = postgres.new_database(), postgres.new_database()
    sql(url, f"CREATE EXTENSION vector; {SchemaManager.get_schema()}")
    sql(url, (kept / "postgres.sql").read_text())
    with OpenViking(workspace, config={**KEYWORD_ONLY, "storage": {"database_url": url}}) as ov:
        assert ov.session("live").context(100).text == "user: Not yet committed."
        assert [task.wait().status for task in ov.retry()] == ["completed"]
        assert ov.import_transcripts(kept / "source.jsonl").already_imported == 1
        learn(ov, "live", chat("ship_parcel"))
        assert len(card(ov, "ship_parcel").source_trajectories) == 3
    with OpenViking(workspace, config={**KEYWORD_ONLY, "storage": {"database_url": new}}) as ov:
        ov.status()
    assert sql(url, COLUMNS) == sql(new, COLUMNS)


def test_an_older_sqlite_is_named_as_the_cause(workspace, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    (check,) = (e for e in diagnose(workspace, config=KEYWORD_ONLY) if e.name == "workspace")
    assert not check.ok and "SQLite 3.31.1" in check.detail and "3.35" in check.detail
