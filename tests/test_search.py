"""find and recall."""

import os
from datetime import date

import pytest

from openviking import InputError, OpenViking
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    ROOT,
    chat,
    found,
    learn,
    lessons,
    names,
    run_ov,
    tool,
    write_card,
)


@pytest.fixture(scope="module")
def learned(tmp_path_factory):
    """Shared by the tests that only search."""
    with OpenViking(tmp_path_factory.mktemp("learned"), config=KEYWORD_ONLY) as ov:
        ov.import_transcripts(EXAMPLES)
        yield ov


def test_a_completed_task_is_findable_by_keyword_at_once(builtin):
    learn(builtin, "a", chat("ship_parcel"))
    (hit,) = builtin.find("shipping parcels")
    assert (hit.kind, hit.uri) == (
        "experience",
        "viking://user/default/memories/experiences/ship_parcel.md",
    )
    assert 0 < hit.score <= 1
    assert hit.content.startswith("## Situation")
    assert names(h.uri for h in builtin.find("parcel", kind="trajectory")) == ["ship_parcel"]


@pytest.mark.parametrize(
    "query", ['"refund', "refund AND (order", "text:refund/*", "-refund^2 ~", "refund\ud800"]
)
def test_operators_in_a_query_are_text(learned, query):
    assert names([learned.find(query)[0].uri]) == ["refund_order"]


def test_chinese_is_searchable(builtin):
    learn(builtin, "a", chat("ship_parcel", "请帮我把包裹寄到北京"))
    learn(builtin, "b", chat("reset_password", "我想重置密码"))
    assert names(hit.uri for hit in builtin.find("寄包裹")) == ["ship_parcel"]


@pytest.mark.parametrize("budget", [0, 30, 120, 200, 800])
def test_recall_gives_whole_lessons_within_its_budget(learned, budget):
    recalled = learned.recall("refund an order", budget)
    assert len(recalled.text) / 3.5 <= recalled.tokens <= budget
    assert bool(recalled.text) == (budget >= 120)
    whole = {text for name in names(recalled.uris) for text in lessons(learned, name)}
    bullets = (line[2:] for line in recalled.text.split("\n") if line.startswith("- "))
    assert {each.partition(" (seen only ")[0] for each in bullets} <= whole
    assert all(uri in recalled.text for uri in recalled.uris)


def test_bad_queries(learned):
    assert learned.recall("the moons of Jupiter").text == ""
    for arguments in ((" ",), ("x", 0)):
        with pytest.raises(InputError):
            learned.find(*arguments)
    for only in (
        {"outcome": "won"},
        {"since": "soon"},
        {"since": "2026-02-02", "until": "2026-01-01"},
    ):
        with pytest.raises(InputError):
            learned.find("refund", **only)


def test_vectors_find_what_shares_no_word(local_model, workspace):
    query = "reimburse purchase, product shattered"
    with OpenViking(workspace) as ov:
        ov.import_transcripts(EXAMPLES)
        assert names([ov.find(query)[0].uri])[0] in ("refund_order", "create_return")
        assert ov.recall("the moons of Jupiter").text == ""
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        assert ov.find(query) == []


@pytest.mark.slow
def test_without_the_model_keywords_serve_with_one_notice(workspace, tmp_path):
    env = {**os.environ, "HF_HOME": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    done = run_ov("import", EXAMPLES, "--workspace", workspace, env=env)
    assert (done.returncode, done.stderr.count("keyword only")) == (0, 1)
    searched = run_ov("find", "refund", "--workspace", workspace, env=env)
    assert "refund_order" in searched.stdout
    assert searched.stderr.count("keyword only") == 1


def test_japanese_is_searchable(builtin):
    learn(builtin, "a", chat("ship_parcel", "荷物を東京へ送ってください"))
    learn(builtin, "b", chat("reset_password", "パスワードを変更したい"))
    assert found(builtin, "パスワード") == ["reset_password"]


def test_a_query_meets_the_requests_that_led_to_a_card(open_llm):
    ov = open_llm()
    learn(ov, "a", chat("ship_parcel", "Dispatch the harpsichord."))
    (hit,) = ov.find("harpsichords", explain=True)
    assert "harpsichord" not in hit.content
    assert hit.explanation.matched == {"name": [], "requests": ["harpsichords"], "text": []}


def test_evidence_breaks_ties(open_llm):
    ov = open_llm()
    for number, name in enumerate(["move_a", "move_b", "move_b", "move_c"]):
        learn(ov, f"s{number}", chat(name.replace("_", "_x"), "Shift the crate."))
    assert found(ov, "crate") == ["move_xb", "move_xa", "move_xc"]


@pytest.mark.parametrize("vectors", [False, True])
@pytest.mark.parametrize(
    ("only", "expected"),
    [
        ({"outcome": "Failure"}, ["drop_parcel"]),
        ({"since": "2026-02-01"}, ["drop_parcel", "weigh_parcel"]),
        ({"until": "1 Feb 2026"}, ["drop_parcel", "ship_parcel"]),
        ({"until": "2026-02-01T00:00"}, ["ship_parcel"]),
        ({"outcome": "success", "since": date(2026, 2, 1)}, ["weigh_parcel"]),
    ],
)
def test_filters_reach_past_the_best_matches(server, workspace, vectors, only, expected):
    config = {"embedding": server.embedding()} if vectors else KEYWORD_ONLY
    with OpenViking(workspace, config=config) as ov:
        for month, name in enumerate(["ship_parcel", "drop_parcel", "weigh_parcel"], 1):
            outcome = "failure" if name == "drop_parcel" else "success"
            asked, *rest = chat(name, created_at=f"2026-0{month}-01T09:00:00Z")
            # A session that failed teaches only its errors.
            error = tool(name, result="Error: the parcel is too heavy", call_id="c0")
            learn(ov, name, [asked, *(error if outcome == "failure" else rest)], outcome)
        for number in range(0 if list(only) == ["since"] else 40):
            write_card(workspace, f"parcel_{number}", "Parcel.")
        ov.sync_index()
        for kind in ("experience", "trajectory"):
            assert sorted(found(ov, "parcel", kind=kind, **only)) == expected
        assert names(ov.recall("parcel", **only).uris) == expected


@pytest.mark.parametrize("query", ["yes", "ok, go ahead", "I need help", "call"])
def test_small_talk_recalls_nothing(learned, query):
    assert learned.recall(query).text == ""


def test_recall_explains_what_it_left_out(learned):
    recalled = learned.recall("refund the moons of Jupiter and Saturn", explain=True)
    assert recalled.text == ""
    assert [hit.explanation.relevant for hit in recalled.considered[:1]] == [False]


def test_recall_on_real_sessions(data, local_model, workspace):
    off_topic = (ROOT / "benchmarks/recall/off_topic.txt").read_text().splitlines()
    with OpenViking(workspace) as ov:
        ov.import_transcripts(data / "tau-airline-train.json")
        assert sum(bool(ov.recall(query).text) for query in off_topic) <= 2
        for query, name in [
            ("Please call off my trip and cancel the booking", "cancel_reservation"),
            ("I want two more suitcases checked", "update_reservation_baggages"),
            ("not enough seats on flight", "update_reservation_flights"),
        ]:
            assert name in names(ov.recall(query).uris)


def test_a_reader_sees_what_another_client_learns(builtin, workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as reader:
        for name in ("ship_parcel", "weigh_parcel"):
            learn(builtin, name, chat(name))
            assert name in reader.find(name)[0].uri
