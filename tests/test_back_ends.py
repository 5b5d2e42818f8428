"""One behavioural suite, on SQLite and on PostgreSQL."""

import pytest

from openviking import NotFoundError, OpenViking
from openviking.testing import Response
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    PATIENCE,
    card,
    cards,
    chat,
    entry,
    found,
    kinds,
    learn,
    lessons,
    names,
    replying,
    teach,
    user,
    write_sessions,
)

pytestmark = pytest.mark.usefixtures("both_back_ends")


def test_a_commit_is_learned_and_a_failed_one_is_retried(open_llm, server):
    ov, server.script = open_llm(), lambda request: Response.error(400, "no")
    task = learn(ov, "a\u00e9'%_", [*chat("ship_parcel"), user("C:\\x \x00 \ud800 :id %s")])
    assert (task.status, ov.status().failed) == ("failed", 1)
    server.script = lambda request: None
    assert ov.retry()[0].wait(PATIENCE).status == "completed"
    assert "Call `ship_parcel`." in ov.recall("ship a parcel").text
    assert ov.session("a\u00e9'%_").commit().status == "skipped"


@pytest.mark.parametrize(("mode", "asked"), [("per_trajectory", "single"), ("batch", "batch")])
def test_both_modes_give_each_card_its_own_sources(mode, asked, open_llm, server, tmp_path):
    sessions = [
        chat(action, f"Case {n}.") for n, action in enumerate(["ship_parcel", "pay_bill"] * 2)
    ]
    source, ov = write_sessions(tmp_path / "s.jsonl", sessions), open_llm(mode)
    assert ov.import_transcripts(source).completed == 4 and asked in kinds(server)
    assert {name: names(card(ov, name).source_trajectories) for name in cards(ov)} == {
        name: [name] * 2 for name in ("ship_parcel", "pay_bill")
    }
    assert ov.import_transcripts(source).already_imported == 4


def test_only_labels_of_the_request_become_sources(open_llm, server, tmp_path):
    ov = open_llm("batch")
    server.script = replying(
        ["ship"], entry("ship", "A.", labels=["T2", "T9"]), entry("ship", "B.", labels=[])
    )
    ov.import_transcripts(write_sessions(tmp_path / "s.jsonl", [chat("f"), chat("g")]), wait=False)
    ov.quiesce()
    assert [len(each["sources"]) for each in card(ov, "ship").lessons] == [1, 0]


def test_search_by_words_and_vectors_stays_in_its_scope(workspace, server, tmp_path):
    config, note = {"embedding": server.embedding()}, tmp_path / "note.md"
    note.write_text("退款 policy: l'été & (a | b)")
    with OpenViking(workspace, config=config) as ov:
        ov.import_transcripts([EXAMPLES, note])
        (hit,) = ov.find("refund an order", limit=1, explain=True)
        assert names([hit.uri]) == ["refund_order"] and hit.explanation.similarity
        assert found(ov, "退款 & ! ' :*", kind="note") == ["note"]
        assert ov.find("refund", until="2001-01-01") == []
        assert ov.rebuild_index().pending == [] and ov.find("refund an order", 1)[0].uri == hit.uri
    for scope in ({"account": "b"}, {"project": "b"}, {"user": "b"}):
        with OpenViking(workspace, config=config, **scope) as other:
            assert other.find("refund an order", kind="all") == [] and other.ls("session") == []


def test_undo_and_review(open_llm, server):
    ov = open_llm(memory={"review": True, "holdout_rate": 0.01})
    teach(ov, server, "a", entry("ship", "Tape it."))
    task = teach(ov, server, "b", entry("ship", "Shake it."))
    ov.approve("all")
    ov.undo(task.id)
    assert (lessons(ov, "ship"), found(ov, "shake"), len(ov.history("ship"))) == (
        ["Tape it."],
        [],
        3,
    )
    ov.recall("ship", session_id="c")
    teach(ov, server, "c", entry("ship", confirm=["L1"]))
    assert ov.effects().cards[0].success_rate == 1


def test_forget(builtin, tmp_path):
    source = write_sessions(
        tmp_path / "s.jsonl", [chat("ship_parcel", "A quokka."), chat("ship_parcel")]
    )
    builtin.import_transcripts(source)
    builtin.forget("s0")
    builtin.quiesce()
    assert builtin.find("quokka", kind="all") == [] and cards(builtin) == ["ship_parcel"]
    assert builtin.import_transcripts(source).forgotten == 1
    with pytest.raises(NotFoundError):
        builtin.show("viking://~/sessions/s0")


def test_the_server(serve):
    api = serve(KEYWORD_ONLY)
    assert api.learn("a", chat("ship_parcel", "Ship C:\\parcel"))["status"] == "completed"
    assert "ship_parcel" in api.ok("POST", "/recall", {"query": "ship a parcel"})["text"]
    assert api.ok("DELETE", "/fs", params={"uri": "viking://~", "recursive": True})
    assert api.ok("GET", "/system/status")["experiences"] == 0
