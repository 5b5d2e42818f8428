"""Retention deletes old messages for good, and never a new one."""

import json

import pytest

from openviking import OpenViking
from openviking.domain.uris import Address
from openviking.operations.erase.delete import delete, expire
from tests.helpers import KEYWORD_ONLY, agent, files_holding, learn, user

pytestmark = pytest.mark.usefixtures("both_back_ends")

THEN = "2020-01-01T00:00:00Z"
OLD = [user("My teapot leaks.", created_at=THEN), agent("I am sorry.")]
NEW = [user("So does my vase."), agent("I will replace it.")]


@pytest.fixture
def ov(workspace):
    config = {**KEYWORD_ONLY, "memory": {"session_retention_days": 30}}
    with OpenViking(workspace, config=config) as client:
        yield client


def kept(ov):
    """The texts of all sessions, once the old ones have gone."""
    expire(ov._engine)
    with ov._engine.ledger.read() as db:
        return " ".join(db.exec_driver_sql("SELECT body FROM messages").scalars())


def as_chat(path, messages):
    path.write_text(json.dumps(messages))
    return path


def as_claude_code(path, messages):
    rows = [
        {"type": each["role"], "uuid": f"u{n}", "sessionId": "s", "message": each}
        | ({"timestamp": each["created_at"]} if "created_at" in each else {})
        for n, each in enumerate(messages)
    ]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.mark.parametrize(
    ("batches", "is_kept"),
    [([OLD], False), ([OLD, NEW], True), ([OLD + NEW], True), ([OLD, NEW[1:]], True)],
)
def test_an_undated_message_counts_from_when_it_was_added(ov, batches, is_kept):
    session = ov.session("s")
    for batch in batches:
        session.add_messages(batch)
    session.commit().wait()
    assert ("teapot" in kept(ov)) == is_kept


@pytest.mark.parametrize("write", [as_chat, as_claude_code])
def test_a_transcript_that_grows_after_its_session_expired_brings_only_the_rest(
    ov, tmp_path, write
):
    path = tmp_path / "chat.json"
    ov.import_transcripts(write(path, OLD))
    assert kept(ov) == ""
    assert ov.import_transcripts(path).sessions == 0
    ov.import_transcripts(write(path, OLD + NEW))
    assert ov.import_transcripts(path).sessions == 0
    ov.import_transcripts(write(path, [*OLD, *NEW, user("Thanks.")]))
    assert len(ov.ls("session")) == 1
    assert "vase" in kept(ov)
    assert "teapot" not in kept(ov)


def test_a_history_that_is_sent_again_whole_adds_only_its_new_messages(ov):
    history = [each | {"id": f"m{n}"} for n, each in enumerate(OLD + NEW)]
    learn(ov, "s", history[:2])
    assert kept(ov) == ""
    learn(ov, "s", history)
    assert "vase" in kept(ov)
    assert "teapot" not in kept(ov)


@pytest.mark.parametrize("write", [as_chat, as_claude_code])
def test_a_forget_still_bars_all_of_a_session_that_has_expired(ov, tmp_path, workspace, write):
    path = tmp_path / "chat.json"
    ov.import_transcripts(write(path, OLD))
    (session,) = ov.ls("session")
    expire(ov._engine)
    ov.forget(session.uri)
    assert ov.import_transcripts(write(path, OLD + NEW)).sessions == 0
    assert files_holding(workspace, "vase") == []


def test_a_session_that_is_resumed_after_it_was_listed_is_not_deleted(ov):
    learn(ov, "s", OLD)
    ov.session("s").add_messages(NEW)
    assert delete(ov._engine, [Address(ov._engine.scope, "session", "s")], cutoff=1.7e9) == 0
