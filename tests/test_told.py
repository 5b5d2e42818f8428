"""The record of what a session was told, in the words of that time, as lines are corrected."""

import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from openviking import ConflictError, OpenViking
from openviking.advice.receipts import Receipt, ToldLesson
from openviking.domain.digests import session_key, wording_key
from openviking.domain.uris import Scope
from openviking.operations.curate import lines
from openviking.operations.curate.lines import EditableLine
from openviking.operations.read.history import history
from openviking.operations.read.receipts import record_all
from openviking.operations.read.session_lessons import told_to
from openviking.recall.reader import Listener
from openviking.store.files import receipts
from tests.helpers import KEYWORD_ONLY, chat, condition, entry, files_holding, learn, query, teach

FIX = "Feed the quokka before you ship."


def told(ov, session="s"):
    found = told_to(ov._engine, session)
    return [(card.source, line.text, line.fate) for card in found for line in card.lines]


def reword(ov, text, card="profile"):
    lines.correct(ov._engine, card, 1, EditableLine(text), lines.read(ov._engine, card, 1).basis)


def leave_as_a_hook(ov, workspace):
    receipt = ov._engine.reader().brief(900, Listener("s")).receipt
    receipts.leave(workspace, receipts.LeftReceipt(receipt, Scope(), None, None))


@pytest.mark.usefixtures("both_back_ends")
def test_each_wording_is_kept_also_from_a_receipt_that_arrives_late(workspace, tmp_path):
    (folder := tmp_path / "published").mkdir()
    (folder / "a.md").write_text("## Project\n- Use tape.\n")
    config = {**KEYWORD_ONLY, "memory": {"published": str(folder)}}
    with OpenViking(workspace, config=config) as ov:
        ov.remember("Ship parcels on Monday.")
        ov.remember("Answer briefly.", everywhere=True)
        leave_as_a_hook(ov, workspace)
        reword(ov, "Ship parcels on Friday.")
        with OpenViking(workspace, config=config, project="@personal") as personal:
            reword(personal, "Answer very briefly.")
        (folder / "a.md").unlink()
        assert len(told(ov)) == 3
        for _ in range(2):
            ov.recall("ship parcels", session_id="s")
        assert told(ov) == [
            ("own", "Ship parcels on Monday.", "reworded"),
            ("own", "Ship parcels on Friday.", ""),
            ("personal", "Answer briefly.", "reworded"),
            ("published", "Use tape.", ""),
        ]
        assert not list(workspace.glob(".inbox/*/told-*"))


def test_a_forget_erases_what_others_were_told_even_from_a_published_file(
    open_llm, server, workspace, tmp_path
):
    ov = open_llm()
    teach(ov, server, "a", condition("ship", FIX, "ship"))
    ov.publish(folder := tmp_path / "published")
    reader = open_llm(project="other", memory={"published": str(folder)})
    for client in (ov, reader):
        assert FIX in client.recall("ship", session_id="s").text
    late = Receipt(
        "advise",
        session_key("late"),
        "",
        [ToldLesson(-5, 1, "step", "published", wording_key(FIX), FIX)],
    )
    receipts.leave(workspace, receipts.LeftReceipt(late, Scope(), None, None))
    ov.forget("a")
    assert files_holding(workspace, "quokka") == []
    assert FIX in reader.recall("ship", session_id="after").text
    assert told(ov) == [("own", "", "forgotten")]
    assert told(reader) == told(reader, "after") == [("published", "", "forgotten")]
    assert told(ov, "late") == [("published", "", "unknown")]
    assert files_holding(workspace, "quokka") == []


def test_a_user_sees_a_shared_wording_only_if_it_was_theirs_to_read(open_llm, server, workspace):
    ov = open_llm(memory={"shared_experience": True})
    for name in ("ann", "bob", "cy"):
        teach(ov.for_user(name), server, "a", entry("ship", "Tape it."))
    secret = "Send it to the account ZX99812."
    teach(ov.for_user("bob"), server, "b", entry("ship", secret), request="I am ZX99812.")
    dan = ov.for_user("dan")
    dan.recall("ship", session_id="s")
    with OpenViking(workspace, config=KEYWORD_ONLY, user="@shared") as operator:
        reword(operator, "Tape it twice.", "ship")
    ((card,),) = query(workspace, "SELECT card_id FROM tellings")
    guess = ToldLesson(card, 2, "step", "shared", wording_key(secret))
    record_all(dan._engine, [Receipt("advise", session_key("s"), "", [guess])])
    assert told(dan) == [("shared", "Tape it.", "reworded"), ("shared", "", "private")]


def test_a_row_from_before_wordings_were_kept_says_so(builtin, workspace):
    builtin.remember("Ship on Monday.")
    builtin.brief(session_id="s")
    with closing(sqlite3.connect(workspace / ".ledger/ledger.db")) as db, db:
        db.execute("DELETE FROM tellings")
    assert told(builtin) == [("own", "", "unknown")]


def test_a_line_that_changed_meanwhile_is_not_overwritten(builtin):
    builtin.remember("Ship on Monday.")
    basis = lines.read(builtin._engine, "profile", 1).basis
    reword(builtin, "Ship on Friday.")
    with pytest.raises(ConflictError, match="It now says: Ship on Friday"):
        lines.correct(builtin._engine, "profile", 1, EditableLine("Ship on Sunday."), basis)


def test_a_line_in_wholly_new_words_is_still_forgotten_with_its_session(
    open_llm, server, workspace
):
    teach(ov := open_llm(), server, "a", entry("ship", FIX))
    was = lines.read(ov._engine, "ship", 1)
    lines.correct(ov._engine, "ship", 1, replace(was, text="Something else."), was.basis)
    assert lines.read(ov._engine, "ship", 1).text == "Something else."
    ov.forget("a")
    assert files_holding(workspace, "something else") == []


def test_history_shows_a_change_of_outcome_that_only_confirmed(builtin):
    for name in "abc":
        learn(builtin, name, chat("ship_parcel"))
    for outcome in ("failure", "success"):
        builtin.feedback("c", outcome=outcome)
        builtin.quiesce()
    newest = history(builtin._engine, "ship_parcel", 1, every=False)[0]
    assert "outcome was changed to success" in newest.remark
