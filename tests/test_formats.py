"""A workspace of every format version opens whole, and goes on learning."""

import shutil
import sqlite3
from dataclasses import replace

import pytest

from openviking import OpenViking, diagnose
from tests.formats.kept import FORMATS, HERE, POSTGRES_FORMATS, put_database, put_workspace
from tests.helpers import KEYWORD_ONLY, card, chat, learn, lessons


@pytest.fixture(params=FORMATS)
def old(request, workspace):
    """It holds `source.jsonl` learned, one commit that is still owed, and one live message."""
    kept = HERE / str(request.param)
    put_workspace(kept, workspace)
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


@pytest.mark.parametrize("version", POSTGRES_FORMATS)
def test_a_postgres_database_opens_whole_and_goes_on(version, postgres, workspace):
    kept = HERE / str(version)
    url = put_database(kept, postgres)
    with OpenViking(workspace, config={**KEYWORD_ONLY, "storage": {"database_url": url}}) as ov:
        assert ov.session("live").context(100).text == "user: Not yet committed."
        assert [task.wait().status for task in ov.retry()] == ["completed"]
        assert ov.import_transcripts(kept / "source.jsonl").already_imported == 1
        learn(ov, "live", chat("ship_parcel"))
        assert len(card(ov, "ship_parcel").source_trajectories) == 3


def test_an_older_sqlite_is_named_as_the_cause(workspace, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    (check,) = (e for e in diagnose(workspace, config=KEYWORD_ONLY) if e.name == "workspace")
    assert not check.ok and "SQLite 3.31.1" in check.detail and "3.35" in check.detail
