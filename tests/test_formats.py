"""A workspace of every format version opens whole, and goes on learning."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from openviking import OpenViking
from openviking.store.files.workspace import FORMAT_VERSION
from tests.helpers import KEYWORD_ONLY, ROOT, card, chat, learn, query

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
    assert [(len(each["sources"]), each["by_hand"]) for each in found.lessons] == [(3, False)] * 3


def test_its_revisions_can_be_explained_undone_and_forgotten(old, workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        before, session = (
            card(ov, "ship_parcel"),
            ov.why("ship_parcel").lessons[0].sources[0].session,
        )
        ov.undo(ov.undo(ov.history("ship_parcel")[0].tasks[0]).revisions[0].id)
        assert card(ov, "ship_parcel") == before
        assert len(ov.forget(session).lessons) == 3 and ov.ls() == []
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
