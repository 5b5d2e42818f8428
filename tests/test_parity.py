"""Python and HTTP run the same operations, and so leave the same ledger."""

import pytest

from openviking import OpenViking
from tests.helpers import KEYWORD_ONLY, chat, learn, query, user
from tests.serving import serving

pytestmark = pytest.mark.slow

DATE = "2026-01-05T10:00:00Z"
SESSIONS = {
    "a": chat("ship_parcel"),
    "b": chat("ship_parcel", "Send this box."),
    "c": chat("cancel_booking"),
    "d": chat("refund_order"),
}
# Everything but ids that are drawn at random, and times of day.
CONTENTS = [
    "SELECT name, last_seq, deleted FROM sessions",
    "SELECT session_id, seq, archive_id, body FROM messages",
    "SELECT session_id, number, digest, outcome, summary, occurred_at FROM archives",
    "SELECT session_id, archive_id, bulk, learner, mode, status, phase FROM tasks ORDER BY 2",
    "SELECT id, kind, name, content, cues FROM documents",
    "SELECT * FROM cards",
    "SELECT * FROM card_sources ORDER BY 1, 2",
    "SELECT * FROM lesson_sources ORDER BY 1, 2, 3",
    "SELECT id, card_id, author, changes, details FROM revisions",
    "SELECT * FROM exposures",
    "SELECT * FROM forgotten",
]


def dated(messages):
    return [{**message, "created_at": DATE} for message in messages]


def test_one_scenario_leaves_the_same_ledger(tmp_path):
    with OpenViking(tmp_path / "python", config=KEYWORD_ONLY) as ov:
        for name, messages in SESSIONS.items():
            learn(ov, name, dated(messages))
        recalled = ov.recall("ship a parcel", session_id="next").text
        ov.pin("ship_parcel", 1)
        ov.undo("cancel_booking")
        ov.delete("viking://~/sessions/a")
        ov.forget("d")
    with serving(tmp_path / "http", KEYWORD_ONLY) as api:
        for name, messages in SESSIONS.items():
            api.learn(name, dated(messages))
        body = {"query": "ship a parcel", "session_id": "next"}
        assert api.ok("POST", "/recall", body)["text"] == recalled != ""
        api.ok("POST", "/pin", {"uri": "ship_parcel", "lesson": 1})
        api.ok("POST", "/undo", {"target": "cancel_booking"})
        api.ok("DELETE", "/sessions/a")
        api.ok("POST", "/forget", {"uri": "d", "confirm": True})
    for sql in CONTENTS:
        assert query(tmp_path / "python", sql) == query(tmp_path / "http", sql) != [], sql


@pytest.fixture
def sent_twice(builtin, tmp_path):
    """The bodies that are stored when one message with an id is sent twice, by each way in."""
    message = user("Hello.", id="m1")
    with serving(tmp_path / "http", KEYWORD_ONLY) as api:
        for _ in range(2):
            builtin.session("s").add_messages([message])
            api.ok("POST", "/sessions/s/messages", message)
    folders = {"python": tmp_path / "workspace", "http": tmp_path / "http"}
    return {way: query(folder, "SELECT body FROM messages") for way, folder in folders.items()}


def test_both_drop_a_message_that_they_have_seen(sent_twice):
    assert (len(sent_twice["python"]), len(sent_twice["http"])) == (1, 1)


def test_only_http_dates_a_message_that_has_no_date(sent_twice):
    assert "created_at" not in sent_twice["python"][0][0]
    assert "created_at" in sent_twice["http"][0][0]


def test_only_http_refuses_to_commit_a_session_that_does_not_exist(builtin, tmp_path):
    assert builtin.session("none").commit().status == "skipped"
    with serving(tmp_path / "http", KEYWORD_ONLY) as api:
        assert api.refused("POST", "/sessions/none/commit") == (404, "NOT_FOUND")
