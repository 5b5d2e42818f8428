"""A request that a released version stored, and did not carry out, is carried out by this one."""

import json
import sqlite3
from contextlib import closing

import pytest

from openviking import OpenViking
from openviking.domain.digests import digest
from tests.helpers import KEYWORD_ONLY, card, card_file, cards, chat, learn, lessons, query

PLAN = {"learner": "builtin", "mode": "batch", "batch_size": 5, "review": False}


@pytest.fixture
def ov(builtin):
    learn(builtin, "a", chat("ship_parcel"))
    learn(builtin, "b", chat("cancel_booking"))
    return builtin


@pytest.fixture
def stored(ov, workspace):
    """Writes a request's row as formats 3 and 4 have it, and returns its result once it is done."""

    def store(action, arguments, state="owed", result=None):
        with closing(sqlite3.connect(workspace / ".ledger" / "ledger.db")) as db, db:
            row = db.execute(
                "INSERT INTO requests (scope_id, action, arguments, state, result, not_before, "
                "created_at) VALUES (1, ?, ?, ?, ?, 0, 0)",
                (action, json.dumps(arguments), state, result and json.dumps(result)),
            ).lastrowid
        assert ov.quiesce().pending == []
        sql = f"SELECT state, error, result FROM requests WHERE id = {row}"
        ((state, error, result),) = query(workspace, sql)
        assert (state, error) == ("done", None)
        return json.loads(result)

    return store


def card_id(workspace, name):
    return query(workspace, f"SELECT id FROM documents WHERE name = '{name}'")[0][0]


@pytest.mark.parametrize("target", ["revision", "task"])
def test_undo(target, ov, stored):
    (revision,) = ov.history("ship_parcel")
    result = stored("undo", {target: revision.id if target == "revision" else revision.tasks[0]})
    assert (result.keys(), cards(ov)) == ({"step", "kept", "rejected"}, ["cancel_booking"])


def test_edit(ov, stored, workspace):
    body = card_file(workspace, "ship_parcel").read_text().split("---\n\n")[1].rstrip()
    arguments = {"card": card_id(workspace, "ship_parcel"), "basis": digest(body)}
    assert stored("edit", arguments | {"body": "## Approach\n- Tape it."}) == {"changed": True}
    assert lessons(ov, "ship_parcel") == ["Tape it."]


def test_pin(ov, stored, workspace):
    stored("pin", {"card": card_id(workspace, "ship_parcel"), "lesson": 1, "pinned": True})
    assert [each["id"] for each in card(ov, "ship_parcel").lessons if each["pinned"]] == [1]


def test_decide(ov, stored, workspace):
    with OpenViking(workspace, config={**KEYWORD_ONLY, "memory": {"review": True}}) as reviewed:
        learn(reviewed, "c", chat("refund_order"))
    assert stored("decide", {"ids": [ov.reviews()[0].id], "approve": True}) == {"lapsed": []}
    assert "refund_order" in cards(ov)


@pytest.mark.parametrize(("sessions", "left"), [([1], ["cancel_booking"]), (None, [])])
def test_forget(sessions, left, ov, stored):
    assert stored("forget", {"sessions": sessions}).keys() >= {"paths", "documents", "tasks"}
    assert cards(ov) == left


def test_a_forget_that_had_only_its_files_left(stored, workspace):
    (left := workspace / "left.md").write_text("Words.")
    result = {"paths": ["left.md"], "documents": [], "tasks": [], "written": []}
    stored("forget", {}, "applied", result)
    assert not left.exists()


def test_mend(ov, stored):
    shown = card(ov, "ship_parcel").lessons
    basis = digest(*(f"ship_parcel {each['id']} {each['text']}" for each in shown))
    mend = {"card": "ship_parcel", "revise": [[1, "Reworded."]], "retire": [], "absorbs": None}
    result = stored("mend", {"mends": [mend | {"same": {}, "basis": basis}], "review": False})
    assert (result["stale"], lessons(ov, "ship_parcel")[0]) == ([], "Reworded.")


def test_move_in(ov, stored):
    item = {"origin": "f" * 32, "dated": 1.0, "name": "bake_bread", "prose": {}, "sources": []}
    item["lessons"] = [["Approach", "Let it rise."]]
    assert stored("move_in", {"experiences": [item], "run": None}) == {"new": 1}
    assert lessons(ov, "bake_bread") == ["Let it rise."]


def test_relearn_and_its_conclusion(ov, stored, workspace):
    before = ov.ls("trajectory")
    assert stored("relearn", {"plan": PLAN | {"user_memory": False}}).keys() == {"run"}
    assert query(workspace, "SELECT state FROM requests WHERE action = 'conclude'") == [("done",)]
    assert len(ov.ls("trajectory")) == 2 and not set(before) & set(ov.ls("trajectory"))


def test_abandon(ov, stored):
    run = ov.relearn(wait=False).import_id
    stored("abandon", {"run": run})
    assert ov.status().notices == []
    assert cards(ov) == ["cancel_booking", "ship_parcel"]


def test_an_abandon_that_had_only_its_files_left(stored):
    result = {"step": 1, "kept": [], "rejected": 0, "abandoned": True}
    assert stored("abandon", {}, "applied", result) == result


def test_remember(ov, stored):
    stored("remember", {"text": "Weigh it first.", "trigger": {"call": "ship_parcel"}})
    assert "Weigh it first." in ov.brief().text


def test_restore(ov, stored, workspace):
    with OpenViking(workspace, config={**KEYWORD_ONLY, "memory": {"review": True}}) as reviewed:
        learn(reviewed, "c", chat("refund_order"))
    (review,) = ov.reviews()
    ov.reject(review.id)
    stored("restore", {"ids": [review.id]})
    assert [each.card for each in ov.reviews()] == [review.card]


def test_redact(ov, stored, workspace):
    stored("redact", {"sessions": [1], "patterns": ["ship parcel"]})
    assert query(workspace, "SELECT body FROM messages WHERE body LIKE '%ship parcel%'") == []


def test_withdraw(ov, stored):
    (revision,) = ov.history("ship_parcel")
    arguments = {"tasks": revision.tasks, "outcome": "failure", "until": revision.id}
    assert stored("withdraw", arguments)["lessons"]
    assert cards(ov) == ["cancel_booking"]


def test_comment(ov, stored, workspace):
    with closing(sqlite3.connect(workspace / ".ledger" / "ledger.db")) as db, db:
        db.execute(
            "INSERT INTO feedback (session_id, comment, is_shared, changes) "
            "VALUES (1, 'Ask for the postcode first.', false, 0)"
        )
    stored("comment", {"session": 1})
    assert any("Ask for the postcode first." in text for text in lessons(ov, "ship_parcel"))
