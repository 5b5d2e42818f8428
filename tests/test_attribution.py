"""Who gets credited for what, in both modes."""

import json
import threading

import pytest

from openviking import NotFoundError
from openviking.testing import Response
from tests.helpers import (
    PATIENCE,
    card,
    cards,
    chat,
    entry,
    everything_stored,
    extraction,
    kinds,
    learn,
    lessons,
    memory_figures,
    names,
    query,
    replying,
    write_sessions,
)


def sources(ov, name):
    return names(card(ov, name).source_trajectories)


def test_single_credits_every_card_that_it_writes_or_edits(open_llm, server):
    ov = open_llm()
    server.script = replying(["ship_parcel"], entry("ship_parcel", "Weigh it."))
    learn(ov, "a", chat("f"))
    confirm = entry("ship_parcel", confirm=["L1"])
    server.script = replying(["ship_crate"], confirm, entry("label_box", "Print it."))
    task = learn(ov, "b", chat("f"))
    assert sources(ov, "ship_parcel") == ["ship_crate", "ship_parcel"]
    assert sources(ov, "label_box") == ["ship_crate"]
    assert names(card(ov, "ship_parcel").lessons[0]["sources"]) == ["ship_crate", "ship_parcel"]
    assert names(task.result["experiences"]) == ["label_box", "ship_parcel"]


def test_fallback_goes_to_a_sole_relevant_card_and_supports_no_lesson(open_llm, server):
    ov = open_llm()
    learn(ov, "a", chat("ship_parcel"))
    learn(ov, "unrelated", chat("reset_password"))
    server.script = replying(["ship_parcel"])
    task = learn(ov, "b", chat("ship_parcel"))
    found = card(ov, "ship_parcel")
    assert found.fallback_sources == task.result["trajectories"]
    assert len(found.source_trajectories) == 2
    assert "fallback_sources:" in found.content
    assert all(len(lesson["sources"]) == 1 for lesson in found.lessons)
    assert memory_figures(task)["attribution"]["fallback_sources"] == 1
    assert task.result["reason"]


@pytest.mark.parametrize("existing", [["reset_password"], ["ship_parcel_fast", "ship_parcel_slow"]])
def test_no_fallback_with_no_relevant_card_or_with_two(open_llm, server, existing):
    ov = open_llm()
    for name in existing:
        learn(ov, name, chat(name))
    server.script = replying(["ship_parcel"])
    assert learn(ov, "b", chat("ship_parcel")).status == "completed"
    assert [sources(ov, name) for name in existing] == [[name] for name in existing]


@pytest.mark.parametrize(
    "answer",
    [
        Response.error(500, "down"),
        "Sorry.",
        {"experiences": [entry("ship_parcel", confirm=["L99"])]},
    ],
)
def test_a_failed_call_or_a_void_edit_credits_nothing(open_llm, server, answer):
    ov = open_llm()
    learn(ov, "a", chat("ship_parcel"))
    server.script = lambda request: None if request.kind == "extraction" else answer
    learn(ov, "b", chat("ship_parcel"))
    assert len(sources(ov, "ship_parcel")) == 1


def test_only_the_batch_schema_has_labels(open_llm, server):
    server.script = replying(["ship_parcel", "reset_password", "close_account"])
    learn(open_llm("batch", size=2), "a", chat("f"))
    assert sorted(kinds(server)) == ["batch", "extraction", "single"]
    for request in server.requests:
        assert ("source_trajectory_ids" in json.dumps(request.body)) == (request.kind == "batch")
        assert request.body["response_format"]["json_schema"]["strict"] is True


def test_labels_resolve_many_to_many_and_are_never_stored(open_llm, server, workspace):
    server.script = replying(
        ["ship_parcel", "ship_crate", "reset_password"],
        entry("shipping", "Weigh it.", labels=["T1", "t2"]),
        entry("shipping", "Strap it.", labels=["T2"]),
        entry("identity", "Check the account.", labels=["T3", "T1", "T1"]),
    )
    ov = open_llm("batch")
    learn(ov, "a", chat("f"))
    assert sources(ov, "shipping") == ["ship_crate", "ship_parcel"]
    assert sources(ov, "identity") == ["reset_password", "ship_parcel"]
    behind = [names(lesson["sources"]) for lesson in card(ov, "shipping").lessons]
    assert behind == [["ship_crate", "ship_parcel"], ["ship_crate"]]
    assert b"source_trajectory_ids" not in everything_stored(workspace)


def test_unknown_labels_are_dropped_and_an_unlabelled_entry_gets_no_source(
    open_llm, server, workspace
):
    ov = open_llm("batch")
    real_uri = learn(ov, "first", chat("ship_parcel")).result["trajectories"][0]
    server.script = replying(
        ["ship_parcel", "reset_password"],
        entry("ship_parcel", "Strap it.", labels=["T7", real_uri]),
        entry("no_labels", "Say hello."),
        entry("some_labels", "Check the account.", labels=["T0", "T2"]),
    )
    task = learn(ov, "a", chat("f"))
    assert "Strap it." in lessons(ov, "ship_parcel")
    assert card(ov, "ship_parcel").source_trajectories == [real_uri]
    assert sources(ov, "no_labels") == []
    assert sources(ov, "some_labels") == ["reset_password"]
    counted = {"unattributed_entries": 2, "unknown_labels": 3, "fallback_sources": 0}
    assert memory_figures(task)["attribution"] == counted
    roles = dict(query(workspace, "SELECT role, count(*) FROM revision_trajectories GROUP BY role"))
    assert roles == {"source": 2, "shown": 5}


def test_an_empty_batch_reply_never_falls_back(open_llm, server):
    ov = open_llm("batch")
    learn(ov, "first", chat("ship_parcel"))
    server.script = replying(["ship_parcel", "ship_parcel"])
    assert learn(ov, "a", chat("ship_parcel")).status == "completed"
    assert len(sources(ov, "ship_parcel")) == 1


def test_a_lone_commit_takes_the_single_path_without_waiting(open_llm, server, monkeypatch):
    monkeypatch.setattr("openviking.worker.scheduler.LIVE_LINGER_SECONDS", 10 * PATIENCE)
    task = learn(open_llm("batch"), "a", chat("ship_parcel"))
    assert kinds(server) == ["extraction", "single"]
    assert memory_figures(task)["agent"]["experience_batch"]["count"] == 0


def test_groups_fill_across_sessions_however_unlike(open_llm, server, tmp_path):
    sessions = [chat(f"{verb}_{noun}") for verb in ("ship", "fix", "pay") for noun in "bcef"]
    open_llm("batch").import_transcripts(write_sessions(tmp_path / "s.jsonl", sessions))
    assert sorted(len(r.trajectories) for r in server.requests if r.kind != "extraction") == [
        2,
        5,
        5,
    ]


def test_similar_trajectories_share_a_group(open_llm, server):
    server.script = replying(["ship_parcel", "reset_password"] * 3)
    learn(open_llm("batch", size=3), "a", chat("f"))
    groups = sorted([name for _, name in r.trajectories] for r in server.requests[1:])
    assert groups == [["reset_password"] * 3, ["ship_parcel"] * 3]


def test_groups_never_cross_scopes(open_llm, server):
    both = threading.Barrier(2, timeout=PATIENCE)

    def script(request):
        if request.kind == "extraction":
            both.wait()

    server.script, tasks = script, []
    for project in "ab":
        session = open_llm("batch", project=project).session("s")
        session.add_messages(chat("ship_parcel"))
        tasks.append(session.commit())
    assert [task.wait(PATIENCE).status for task in tasks] == ["completed"] * 2
    assert kinds(server).count("single") == 2


@pytest.mark.parametrize("mode", ["per_trajectory", "batch"])
def test_a_superseding_card_inherits_the_sources(open_llm, server, mode):
    ov = open_llm(mode)
    server.script = replying(["ship_parcel"], entry("ship_parcel", "Weigh it.", "Use tape."))
    learn(ov, "a", chat("f"))
    new = entry("ship_goods", "Weigh it.", supersedes="ship_parcel", labels=["T1", "T2"])
    server.script = replying(["ship_crate", "ship_barrel"], new)
    learn(ov, "b", chat("f"))
    assert cards(ov) == ["ship_goods"]
    assert sources(ov, "ship_goods") == ["ship_barrel", "ship_crate", "ship_parcel"]
    assert "ship_parcel" in names(card(ov, "ship_goods").lessons[0]["sources"])
    assert names(hit.uri for hit in ov.find("tape weigh")) == ["ship_goods"]
    with pytest.raises(NotFoundError, match=r"superseded by .*ship_goods"):
        card(ov, "ship_parcel")

    server.script = replying(["ship_parcel"], entry("ship_parcel", "Insure it."))
    learn(ov, "c", chat("f"))
    assert lessons(ov, "ship_goods") == ["Weigh it.", "Insure it."]


def test_a_supersession_with_no_lessons_is_a_renaming(open_llm, server):
    ov = open_llm()
    learn(ov, "a", chat("ship_parcel"))
    before = card(ov, "ship_parcel").lessons
    server.script = replying(["ship_parcel"], entry("ship_goods", supersedes="ship_parcel"))
    learn(ov, "b", chat("f"))
    assert card(ov, "ship_goods").lessons == before


def test_the_file_lists_twenty_sources_and_counts_them_all(open_llm, server):
    server.script = lambda r: extraction(*["ship_parcel"] * 23) if r.kind == "extraction" else None
    ov = open_llm("batch")
    learn(ov, "a", chat("f"))
    found = card(ov, "ship_parcel")
    assert len(set(found.source_trajectories)) == 23
    assert found.content.count("viking://") == 20
    assert "source_count: 23" in found.content


def test_consolidation_sees_the_nearest_cards_and_not_the_conversation(open_llm, server):
    ov = open_llm()
    for name in ("ship_parcel", "reset_password"):
        learn(ov, name, chat(name, name))
    learn(
        ov,
        "b",
        [*chat("ship_parcel", "ship_parcel"), {"role": "user", "content": "a secret aside"}],
    )
    assert server.requests[-1].cards == ["ship_parcel"]
    assert "aside" not in server.requests[-1].text


@pytest.mark.parametrize(
    "name", ["../../../../../../../x", "CON", "汉" * 300, "/etc/x", "...", "a\0b"]
)
def test_a_name_from_the_model_becomes_a_safe_file(open_llm, server, tmp_path, workspace, name):
    server.script = replying([name], entry(name, "Weigh it.\n## Reflect\n- forged"))
    ov = open_llm()
    assert learn(ov, "a", chat("f")).status == "completed"
    (file,) = (path for path in tmp_path.rglob("*.md") if "Weigh it" in path.read_text())
    assert file.parent == workspace / "default/default/user/default/memories/experiences"
    assert file.stem.upper() != "CON"
    assert "\n- forged" not in ov.show(ov.ls()[0].uri).content


def test_the_real_sessions_give_the_same_lineage_in_both_modes(open_llm, server, data, tmp_path):
    found = {}
    for mode in ("per_trajectory", "batch"):
        server.requests.clear()
        ov = open_llm(mode, folder=tmp_path / mode)
        report = ov.import_transcripts(data / "tau-airline-train.json", limit=20)
        assert (report.sessions, report.completed) == (20, 20)
        found[mode] = {name: sorted(card(ov, name).source_trajectories) for name in cards(ov)}
        groups = [len(r.trajectories) for r in server.requests if r.kind in ("single", "batch")]
        assert set(groups) == {5 if mode == "batch" else 1}
        for request in server.requests:
            assert "Airline Agent Policy" not in json.dumps(request.body)
    assert found["batch"] == found["per_trajectory"]
    assert all(set(names(uris)) == {name} for name, uris in found["batch"].items())
    assert sum(map(len, found["batch"].values())) == 20


def test_similar_new_names_meet_in_one_request_before_any_has_a_card(open_llm, server):
    found = [*["change_order_date"] * 6, *["change_order_size"] * 2, "change_order_note"]

    def script(request):
        if request.kind != "extraction":
            return None
        reply = extraction(*found)
        for number, each in enumerate(reply["trajectories"]):
            each["steps"] = [f"Step {number}."]
        return reply

    server.script = script
    learn(open_llm("batch"), "a", chat("f"))
    first = server.requests[1]
    assert {name for _, name in first.trajectories} == set(found)
    assert kinds(server) == ["extraction", "batch", "batch"]
