"""An import gives each session to the user whom its transcript names."""

import json

import pytest

from openviking import OpenViking
from openviking.operations.erase.purge import remove_files
from openviking.store.files import hand_edits
from tests.helpers import KEYWORD_ONLY, agent, chat, files_holding, user
from tests.test_traces import span

USERS = ("ann", "bob")
ASKED = chat("move_flight")


def traced(name, attribute):
    said = [{"role": "user", "parts": [{"type": "text", "content": "Move my flight."}]}]
    attributes = {"gen_ai.input.messages": json.dumps(said), "session.id": "t", attribute: name}
    return [span(1, attributes, trace=name)]


# Each gives both users the same messages under the same id, so only the user tells them apart.
SHAPES = {
    "user": lambda name: [{"session_id": "t", "user": name, "messages": ASKED}],
    "camel case": lambda name: [{"userId": name, "messages": ASKED}],
    "an object": lambda name: [{"customer": {"id": name}, "messages": ASKED}],
    "metadata": lambda name: [{"model": "m", "metadata": {"user_id": name}, "messages": ASKED}],
    "a request log": lambda name: [{"request": {"user": name, "messages": ASKED}}],
    "lines": lambda name: [{**ASKED[0], "user_id": name}, *ASKED[1:]],
    "user.id": lambda name: traced(name, "user.id"),
    "enduser.id": lambda name: traced(name, "enduser.id"),
}


@pytest.fixture
def write(tmp_path):
    def write(*records):
        (path := tmp_path / "past.jsonl").write_text("\n".join(map(json.dumps, records)))
        return path

    return write


@pytest.fixture(params=["local", "server"])
def run(request, builtin, serve):
    url = serve().url if request.param == "server" else None
    return lambda path, **options: builtin.import_transcripts(path, url=url, **options)


def session(name, messages=ASKED, **more):
    return {"session_id": "t", "user": name, "messages": messages, **more}


def counts(ov, *names):
    return [len(ov.for_user(name).ls("session")) for name in names]


@pytest.mark.parametrize("shape", SHAPES)
def test_each_session_goes_to_its_user(builtin, write, shape):
    path = write(*(record for name in USERS for record in SHAPES[shape](name)))
    assert builtin.import_transcripts(path, dry_run=True).users == {"ann": 1, "bob": 1}
    assert builtin.import_transcripts(path).users == {"ann": 1, "bob": 1}
    assert counts(builtin, "ann", "bob", "default") == [1, 1, 0]
    assert builtin.import_transcripts(path).already_imported == 2


def test_a_user_who_is_named_late_gets_the_whole_session(builtin, write):
    builtin.import_transcripts(write(agent("Hello."), user("Move it.", user_id=7)))
    assert counts(builtin, "7", "default") == [1, 0]


def test_a_name_that_cannot_be_taken_loses_only_its_session(builtin, run, write):
    report = run(write(*map(session, ["@shared", "ann", "Ann", "org/bob", None])))
    assert len(report.skipped) == 2
    assert report.sessions == report.completed == 3


def test_a_user_imports_for_nobody_else(builtin, write):
    report = builtin.for_user("ann").import_transcripts(write(*map(session, USERS)))
    assert "'bob'" in report.skipped[0]["reason"]
    assert counts(builtin, *USERS) == [1, 0]


@pytest.mark.parametrize(
    "limit, expected", [({"user": "ann"}, [1, 0]), ({"role": "agent"}, [1, 1])]
)
def test_a_key_imports_for_the_users_that_it_opens(
    builtin, serve, write, tmp_path, limit, expected
):
    key = builtin.issue_key(**limit).key
    url = serve(root_api_key="root").url
    with OpenViking(tmp_path / "sender", config=KEYWORD_ONLY) as sender:
        report = sender.import_transcripts(write(*map(session, USERS)), url=url, api_key=key)
    assert counts(builtin, *USERS) == expected
    assert len(report.skipped) == expected.count(0)


def test_what_the_default_user_was_given_before_is_not_imported_twice(builtin, run, write):
    run(write(session(None)))
    report = run(write(session("ann", outcome="failure")))
    assert report.with_default_user == report.already_imported == report.new_outcomes == 1
    assert counts(builtin, "ann", "default") == [0, 1]


def test_what_such_a_session_gains_goes_to_its_user(builtin, run, write):
    run(write(session(None)))
    grown = write(session("ann", [*ASKED, user("And add a bag.")]))
    assert run(grown).user_turns == 1
    assert run(grown).sessions == 0
    assert "bag" in builtin.for_user("ann").session("t").context(1000).text
    assert "bag" not in builtin.session("t").context(1000).text


def test_such_a_session_stays_forgotten_until_it_is_asked_for(builtin, run, write):
    run(write(session(None)))
    builtin.forget("t")
    path = write(session("ann"))
    assert run(path).forgotten == 1
    assert run(path, include_forgotten=True).users == {"ann": 1}


def test_a_forgotten_user_does_not_come_back(builtin, run, write, workspace):
    run(path := write(session("zqdana")))
    builtin.for_user("zqdana").forget_user()
    assert run(path).forgotten == 1
    assert files_holding(workspace, "zqdana") == []


def test_a_scan_in_the_midst_of_a_forget_brings_no_name_back(
    builtin, write, workspace, monkeypatch
):
    def scan_and_remove(folder, paths):
        hand_edits.scan_and_queue(builtin._engine.ledger, paths=cards)
        remove_files(folder, paths)

    builtin.import_transcripts(write(session("zqdana")))
    cards = [each.relative_to(workspace).as_posix() for each in workspace.rglob("experiences/*.md")]
    assert cards
    monkeypatch.setattr("openviking.operations.erase.purge.remove_files", scan_and_remove)
    builtin.for_user("zqdana").forget_user()
    assert files_holding(workspace, "zqdana") == []
