"""What each format's own code stored opens whole, and goes on learning.

`tests/formats/fill.py` says what the dumps hold.
"""

import json
import shutil
import sqlite3
from contextlib import ExitStack
from dataclasses import replace

import pytest

from openviking import OpenViking, WorkspaceError, diagnose
from tests.formats import fill
from tests.formats.kept import FORMATS, HERE, POSTGRES_FORMATS, put_database, put_workspace
from tests.helpers import KEYWORD_ONLY, card, cards, chat, found, learn, lessons, query


class Upgraded:
    """One format's dump, opened by today's code."""

    def __init__(self, number, workspace, config):
        self.number = number
        self.kept = HERE / str(number)
        self.workspace = workspace
        self.config = config
        self.clients = ExitStack()

    def client(self, project="default", user="default"):
        ov = OpenViking(self.workspace, config=self.config, project=project, user=user)
        return self.clients.enter_context(ov)

    def assert_shows(self, file, but=()):
        """Every scope shows what it did to the code that wrote it, except for the keys in `but`."""
        ov = self.client()
        for scope, before in json.loads((self.kept / file).read_text()).items():
            now = fill.shown(self.client(*scope.split("/")), self.number)
            assert now.keys() == before.keys(), scope
            for key in before.keys() - set(but):
                assert now[key] == before[key], (scope, key)
        assert found(ov, "parcel", kind="experience") == ["ship_parcel"]


def config_for(url):
    return {**KEYWORD_ONLY, "storage": {"database_url": url}}


@pytest.fixture
def upgrade(request, workspace):
    """Opens a dump where it lies. Given a `backup` of that dump, it restores that instead."""
    opened = []

    def open_one(kind, number, backup=None):
        kept = HERE / str(number)
        config = KEYWORD_ONLY
        if kind == "postgres" and backup:
            config = config_for(request.getfixturevalue("postgres").new_database())
        elif kind == "postgres":
            config = config_for(put_database(kept, request.getfixturevalue("postgres")))
        elif not backup:
            put_workspace(kept, workspace)
        opened.append(Upgraded(number, workspace, config))
        if backup:
            folder = put_workspace(kept / backup, workspace.with_name("backup"))
            assert opened[-1].client().import_transcripts(folder, wait=False).skipped == []
        return opened[-1]

    yield open_one
    for each in opened:
        each.clients.close()


def each_dump(first=1):
    """Of the formats that need a migration. The rest of the suite runs on the newest."""
    older = range(first, FORMATS[-1])
    dumps = [pytest.param("sqlite", n) for n in older]
    slow = pytest.mark.slow
    dumps += [pytest.param("postgres", n, marks=slow) for n in POSTGRES_FORMATS if n in older]
    return pytest.mark.parametrize(("kind", "number"), dumps)


EDITED = "viking://user/default/memories/experiences/accept_parcel.md"


def without_the_edit_in_its_file(old):
    """`shown.json` was recorded before that edit."""
    file = old.workspace / "default/depot/user/default/memories/experiences/accept_parcel.md"
    file.write_text(file.read_text().replace(fill.ONLY_IN_THE_FILE, fill.DELETED_IN_THE_FILE))


def assert_keeps_what_people_did(ov, number, *, has_edit_in_file):
    by_text = {each["text"]: each for each in card(ov, "accept_parcel").lessons}
    assert by_text[fill.TAKEN_IN]["by_hand"]
    assert (fill.ONLY_IN_THE_FILE in by_text) == has_edit_in_file
    assert (fill.DELETED_IN_THE_FILE in by_text) != has_edit_in_file
    pinned = [text for text, lesson in by_text.items() if lesson["pinned"]]
    assert ["30 kg" in text for text in pinned] == [True] * (number >= 3)


@pytest.mark.parametrize("number", FORMATS)
def test_a_workspace_shows_what_it_showed(number, upgrade):
    old = upgrade("sqlite", number)
    without_the_edit_in_its_file(old)
    old.assert_shows("shown.json")


@pytest.mark.parametrize("backup", [None, "."])
@pytest.mark.parametrize("number", FORMATS[:4])
def test_an_older_card_gets_the_labels_that_its_wording_shows(number, backup, upgrade):
    ov = upgrade("sqlite", number, backup).client("depot")
    labels = [(e["kind"], e["before_call"]) for e in card(ov, "return_parcel").lessons]
    assert labels == [
        ("situation", ""),
        ("step", ""),
        ("condition", "return_parcel"),
        ("pitfall", "return_parcel"),
    ]


@pytest.mark.slow
@pytest.mark.parametrize("number", POSTGRES_FORMATS)
def test_a_database_shows_what_it_showed(number, upgrade):
    upgrade("postgres", number).assert_shows("postgres-shown.json")


@pytest.mark.parametrize("backup", ["backup", "postgres-backup"])
@each_dump(first=3)
def test_a_backup_restores_what_was_shown(kind, number, backup, upgrade):
    old = upgrade(kind, number, backup)
    old.assert_shows(backup.replace("backup", "shown.json"))
    assert_keeps_what_people_did(old.client("depot"), number, has_edit_in_file=False)


@pytest.mark.parametrize(
    ("kind", "number"),
    [
        *(("sqlite", each) for each in FORMATS),
        *(pytest.param("postgres", FORMATS[n], marks=pytest.mark.slow) for n in (0, -1)),
    ],
)
def test_a_copy_of_a_workspace_restores_it_with_the_edit_in_its_file(kind, number, upgrade):
    old = upgrade(kind, number, backup=".")
    old.assert_shows("shown.json", but=[EDITED])
    assert_keeps_what_people_did(old.client("depot"), number, has_edit_in_file=True)


@each_dump()
def test_hand_edits_and_pins_outlive_the_next_revision(kind, number, upgrade):
    ov = upgrade(kind, number).client("depot")
    sources = len(card(ov, "accept_parcel").source_trajectories)
    learn(ov, "new", chat("accept_parcel"))
    assert len(card(ov, "accept_parcel").source_trajectories) == sources + 1
    assert_keeps_what_people_did(ov, number, has_edit_in_file=kind == "sqlite")


@each_dump()
def test_unfinished_work_goes_on(kind, number, upgrade):
    old = upgrade(kind, number)
    ov = old.client()
    assert ov.session("live").context(100).text == "user: Not yet committed."
    assert [task.wait().status for task in ov.retry()] == ["completed"]
    learn(ov, "live", chat("ship_parcel"))
    learned = card(ov, "ship_parcel")
    assert len(learned.source_trajectories) == 3
    assert [len(each["sources"]) for each in learned.lessons][-2:] == [3, 3]
    waiting = old.client("depot").session("open")
    waiting.add_messages(fill.call("weigh_parcel", "7 kg")[1:])
    assert "weigh_parcel" in waiting.context(100).text.splitlines()[-1]
    assert len(waiting.context(100).messages) == 2


@each_dump()
def test_no_transcript_is_imported_twice(kind, number, upgrade):
    old = upgrade(kind, number)
    assert old.client().import_transcripts(old.kept / "source.jsonl").already_imported == 1
    report = old.client("coding").import_transcripts(old.kept / "coding")
    assert report.sessions == 0
    assert report.forgotten == (number >= 3)
    assert report.already_imported + report.forgotten == 3


@each_dump(first=3)
def test_a_waiting_review_can_be_approved(kind, number, upgrade):
    ov = upgrade(kind, number).client("depot")
    (review,) = ov.reviews()
    assert fill.IN_REVIEW in review.diff
    ov.approve(review.id)
    assert fill.IN_REVIEW in lessons(ov, "accept_parcel")
    assert_keeps_what_people_did(ov, number, has_edit_in_file=kind == "sqlite")


@pytest.mark.parametrize("backup", [None, "backup"])
@each_dump(first=4)
def test_a_pending_shared_task_still_teaches_the_shared_scope(kind, number, backup, upgrade):
    old = upgrade(kind, number, backup)
    stranger = old.client("support", "dee")
    assert cards(stranger) == ["refund_order"]
    assert [task.wait().status for task in old.client("support", "cy").retry()] == ["completed"]
    assert cards(stranger) == ["cancel_booking", "refund_order"]


@each_dump()
def test_a_model_s_pitfall_is_advised_when_its_error_comes(kind, number, upgrade):
    ov = upgrade(kind, number).client("depot")
    failed = fill.call("return_parcel", "Error: the parcel has no label")
    assert "If `return_parcel` fails" in ov.advise(failed).text


@pytest.mark.parametrize("number", FORMATS)
def test_its_revisions_can_be_explained_undone_and_forgotten(number, upgrade):
    old = upgrade("sqlite", number)
    ov = old.client()
    before = card(ov, "ship_parcel")
    session = ov.why("ship_parcel").lessons[0].sources[0].session
    learning = next(each for each in ov.history("ship_parcel") if each.tasks)
    ov.undo(ov.undo(learning.tasks[0]).revisions[0].id)
    after = card(ov, "ship_parcel")
    assert replace(after, content="") == replace(before, content="")
    assert after.content.rpartition("---")[2] == before.content.rpartition("---")[2]
    assert len(ov.forget(session).lessons) == len(before.lessons)
    assert ov.ls() == []
    assert ov.import_transcripts(old.kept / "source.jsonl", wait=False).forgotten == 1


@each_dump()
def test_undoing_a_confirmation_takes_its_source_off_the_card(kind, number, upgrade):
    ov = upgrade(kind, number).client("depot")
    confirmation = next(each for each in ov.history("accept_parcel") if each.tasks)
    assert len(card(ov, "accept_parcel").source_trajectories) == 2
    ov.undo(confirmation.id)
    assert len(card(ov, "accept_parcel").source_trajectories) == 1


@each_dump()
def test_its_summaries_are_found_as_episodes(kind, number, upgrade):
    assert upgrade(kind, number).client("depot").find("return parcel", kind="episode")


@pytest.mark.parametrize("number", FORMATS[1:])
def test_a_card_that_outlived_its_ledger_is_forgotten_with_its_session(number, upgrade):
    ov = upgrade("sqlite", number).client("restored")
    assert cards(ov) == ["renew_permit"]
    ov.forget("lost")
    assert cards(ov) == []


@pytest.mark.parametrize("number", FORMATS)
def test_relearn_replaces_the_lessons_of_an_earlier_learner(number, upgrade):
    ov = upgrade("sqlite", number).client()
    assert ("The task calls for `ship_parcel`." in lessons(ov, "ship_parcel")) == (number < 4)
    ov.quiesce()
    ov.relearn()
    assert [text[:6] for text in lessons(ov, "ship_parcel")] == ["A user", "Call `"]


@pytest.mark.parametrize("number", FORMATS)
def test_its_folder_then_restores_it(number, upgrade, workspace):
    old = upgrade("sqlite", number)
    with old.client() as ov:
        assert ov.quiesce().pending == []
        assert ov.find("parcel", since="2026-01-05", until="2026-01-05", kind="trajectory")
    shutil.rmtree(workspace / ".ledger")
    ov = old.client()
    assert ov.import_transcripts(old.kept / "source.jsonl").already_imported == 1
    assert len(card(ov, "ship_parcel").source_trajectories) == 2


def test_a_backup_of_a_newer_format_is_refused(builtin, workspace):
    backup = put_workspace(HERE / "4" / "backup", workspace.with_name("backup"))
    (backup / ".format").write_text("99\n")
    with pytest.raises(WorkspaceError, match=r"format version 99.*Upgrade"):
        builtin.import_transcripts(backup)
    assert query(workspace, "SELECT count(*) FROM sessions") == [(0,)]


def test_an_older_sqlite_is_named_as_the_cause(workspace, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 31, 1))
    (check,) = (e for e in diagnose(workspace, config=KEYWORD_ONLY) if e.name == "workspace")
    assert not check.ok
    assert "SQLite 3.31.1" in check.detail
    assert "3.35" in check.detail
