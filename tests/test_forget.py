"""Forgetting a session or a project."""

import json
import shutil
import sqlite3
import subprocess
import sys
import threading
import time

import pytest

from openviking import ConflictError, InputError, NotFoundError, OpenViking
from openviking.testing import Response
from openviking.testing.script import default_reply
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    ROOT,
    agent,
    card,
    card_file,
    cards,
    chat,
    entry,
    extraction,
    files_holding,
    found,
    learn,
    lessons,
    names,
    query,
    replying,
    teach,
    tool,
    until,
    user,
    write_card,
    write_config,
    write_sessions,
)
from tests.samples import claude, write_lines

MARKER = "quokka"
SECRET = [
    user("Ship the quokka to Oslo."),
    *tool("ship_parcel", {"what": "quokka"}, "Error: no quokka may travel"),
    *tool("feed_quokka", call_id="c2"),
    agent("The quokka stays."),
]


def test_written_lessons_go_confirmed_ones_stay_and_others_are_consolidated_again(open_llm, server):
    ov = open_llm()
    teach(ov, server, "a", entry("ship", "Tape it."))
    teach(
        ov, server, "b", entry("ship", "Add a quokka.", confirm=["L1"]), entry("pet", "A quokka.")
    )
    task = teach(ov, server, "c", entry("ship", confirm=["L2"]))
    preview = ov.forget("viking://~/sessions/b", dry_run=True)
    assert [each.text for each in preview.lessons] == ["A quokka.", "Add a quokka."]
    assert (len(preview.cards), preview.weakened, preview.consolidated_again) == (1, 1, 1)
    assert cards(ov) == ["pet", "ship"]
    server.script = lambda request: {"experiences": [entry("ship", "Pad it.")]}
    assert ov.forget("b").done
    assert task.wait(PATIENCE).status == "completed" and MARKER not in server.requests[-1].text
    assert (cards(ov), lessons(ov, "ship")) == (["ship"], ["Tape it.", "Pad it."])
    assert [len(each["sources"]) for each in card(ov, "ship").lessons] == [1, 1]
    assert ov.forget("b").sessions == []
    with pytest.raises(NotFoundError):
        ov.forget("never")
    with pytest.raises(InputError, match="not a session"):
        ov.forget("viking://~/memories/experiences/ship.md")


def test_copies_and_rejected_words_go_and_what_it_displaced_comes_back(open_llm, server, workspace):
    ov = open_llm()
    teach(ov, server, "a", entry("ship", "Tape it."))
    teach(ov, server, "a2", entry("pack", "Box it."))
    teach(ov, server, "b", entry("pack", "Add a quokka.", retire=["L1"]))
    reworded = [{"lesson_id": "L1", "text": "Tape the quokka."}]
    # A client that reviews does so for all the work that it does, so it is closed again.
    with open_llm(memory={"review": True}) as reviewed:
        edit = entry("ship", "Pet a quokka.", revise=reworded)
        teach(reviewed, server, "b", edit, request="More.")
    ov.reject("all")
    teach(ov, server, "c", entry("ship", "Stamp it."), entry("mail", "Add a quokka."))
    write_card(workspace, "mine", "Add a quokka.", "Mine.")
    ov.pin("mine")
    server.script = lambda request: {"experiences": [entry("pack", "Box it.")]}
    assert ov.forget("b").consolidated_again == 2
    ov.quiesce()
    assert {name: lessons(ov, name) for name in cards(ov)} == {
        "mine": ["Mine."],
        "pack": ["Box it."],
        "ship": ["Tape it.", "Stamp it."],
    }
    assert ov.why("mine").lessons[0].pinned and files_holding(workspace, MARKER) == []


def test_a_session_s_subagents_go_with_it(builtin, data, workspace):
    builtin.import_transcripts(data / "transcripts" / "claude-code-subagents")
    parent = min((each.uri for each in builtin.ls("session")), key=len)
    assert len(builtin.forget(parent).sessions) > 1
    assert files_holding(workspace, parent.rpartition("/")[2]) == []


def test_unattributed_lessons_of_its_batch_go(open_llm, server, tmp_path, workspace):
    ov = open_llm("batch")
    batch = {"experiences": [entry("f", "A quokka.", labels=[]), entry("g", "Go.", labels=["T2"])]}
    server.script = lambda request: batch if request.kind == "batch" else None
    ov.import_transcripts(write_sessions(tmp_path / "s.jsonl", [chat("f"), chat("g")]))
    first = ov.why("g").lessons[0].sources[0].session
    (other,) = (each.uri for each in ov.ls("session") if each.uri != first)
    assert ov.forget(other).consolidated_again == 1
    ov.quiesce()
    assert "Go." in lessons(ov, "g") and files_holding(workspace, MARKER) == []


def test_no_byte_stays_wherever_a_lesson_has_been(open_llm, server, workspace):
    config = server.config() | {"embedding": server.embedding()}
    with OpenViking(workspace, config=config) as ov:
        teach(ov, server, "a", entry("ship_parcel", "Tape it."))
        written = [f"Quokka rule {word}." for word in ("one", "two", "three", "four")]
        own = entry("ship_parcel", *written, retire=["quokka"]), entry("pet_quokka", "Pet it.")
        server.script = lambda r: (
            extraction("ship_quokka") if r.kind == "extraction" else {"experiences": own}
        )
        learn(ov, "quokka-1", SECRET)
        file = card_file(workspace, "ship_parcel")
        text = file.read_text().replace("- Quokka rule one.\n", "").replace("two.", "two, amended.")
        file.write_text(text)
        card_file(workspace, "copy").write_text(text)
        ov.sync_index()
        ov.pin("ship_parcel", 4)
        teach(
            ov, server, "c", entry("ship_parcel", revise=[{"lesson_id": "L5", "text": "Quokka!"}])
        )
        teach(ov, server, "d", entry("ship_parcels", "Box it.", supersedes="ship_parcel"))
        ov.quiesce()
        with open_llm(memory={"review": True}) as reviewed:
            teach(reviewed, server, "quokka-1", entry("ship_parcels", "A pending quokka."))
        ov.recall("ship parcels", session_id="quokka-1")
        passages = len(digests(workspace))
        server.script = default_reply
        ov.forget("quokka-1")
        assert len(digests(workspace)) < passages
        ov.quiesce()
        assert files_holding(workspace, MARKER) == []
        assert "ship_parcels" in found(ov, "box")
        assert ov.history("ship_parcel")[-1].diff == "## Approach\n+ Tape it."


def digests(workspace):
    (file,) = workspace.glob(".index/vectors-*.db")
    return [row[0] for row in sqlite3.connect(file).execute("SELECT digest FROM passages")]


@pytest.mark.slow
@pytest.mark.parametrize(
    "moment",
    [
        "before store.erasure.erasure:_erase_mentions",
        "before operations.erase.purge:remove_files",
        "before store.files.folder:publish_cards",
        "before operations.erase.purge:purge",
    ],
)
def test_a_forget_that_is_killed_is_finished_by_the_next_process(moment, workspace, tmp_path):
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        learn(ov, "a", chat("ship_parcel"))
        learn(ov, "b", SECRET)
    flags = ["--workspace", workspace, "--config", write_config(tmp_path / "c", KEYWORD_ONLY)]
    killer = [sys.executable, ROOT / "tests" / "die_at.py", *moment.split()]
    died = subprocess.run([*killer, "forget", "b", "--yes", *flags], capture_output=True)
    assert died.returncode == -9 and files_holding(workspace, MARKER)
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        ov.ls()
    assert files_holding(workspace, MARKER) == []
    assert query(workspace, "SELECT state FROM requests") == [("done",)]


@pytest.mark.parametrize("held", ["extraction", "single"])
def test_work_in_flight_cannot_bring_it_back(held, open_llm, server, workspace):
    ov, release = open_llm(), threading.Event()

    def script(request):
        if request.kind == held:
            release.wait(PATIENCE)
        made = [entry("quokka", "Quokka.", retire=["quokka"])]
        return extraction("quokka") if request.kind == "extraction" else {"experiences": made}

    server.script, session = script, ov.session("b")
    session.add_messages(SECRET)
    task = session.commit()
    until(lambda: any(request.kind == held for request in server.requests))
    open_llm().forget("b")
    release.set()
    ov.quiesce()
    assert (task.status, cards(ov), files_holding(workspace, MARKER)) == ("cancelled", [], [])


def test_a_reply_to_another_session_that_saw_its_lesson_is_asked_again(open_llm, server, workspace):
    ov, release = open_llm(), threading.Event()
    teach(ov, server, "b", entry("ship", "A quokka."))

    def echo(request):
        if request.kind == "extraction":
            return extraction("ship")
        release.wait(PATIENCE)
        return {"experiences": [entry("send", "A quokka." if MARKER in request.text else "Go.")]}

    server.script, session = echo, ov.session("c")
    session.add_messages(chat("f"))
    task = session.commit()
    until(lambda: len(server.requests) == 4)
    ov.forget("b")
    release.set()
    task.wait(PATIENCE)
    assert (lessons(ov, "send"), files_holding(workspace, MARKER)) == (["Go."], [])


@pytest.mark.parametrize("remote", [False, True])
def test_an_import_leaves_it_out_unless_asked(remote, builtin, serve, tmp_path, workspace):
    where = {"url": serve().url} if remote else {}
    opening = [user("Hello."), agent("Hello, how can I help?")]
    sessions = [[*opening, *SECRET], [*opening, *chat("ship_crate")]]
    source = tmp_path / "s.jsonl"

    def run(sessions, **options):
        source.write_text("\n".join(json.dumps({"messages": e}) for e in sessions))
        report = builtin.import_transcripts(source, **where, **options)
        return report.sessions, report.already_imported, report.forgotten

    run(sessions)
    builtin.forget(builtin.ls("session")[0].uri)
    assert run(sessions) == (0, 1, 1)
    assert run([[*sessions[0], user("More.")], [*opening, *chat("ship_box")]]) == (1, 0, 1)
    assert files_holding(workspace, MARKER) == []
    assert run(sessions, include_forgotten=True) == (1, 1, 0)
    assert run(sessions) == (0, 2, 0) and "feed_quokka" in cards(builtin)


def test_a_session_that_was_stored_under_another_name_stays_forgotten_when_it_grows(
    builtin, tmp_path
):
    builtin.import_transcripts(write_lines(tmp_path / "a.jsonl", claude("job")))
    records = claude("JOB", ask="Feed the quokka.")
    builtin.import_transcripts(write_lines(tmp_path / "b.jsonl", records[:-2]))
    (uri,) = (each.uri for each in builtin.ls("session") if "job-" in each.uri)
    builtin.forget(uri)
    report = builtin.import_transcripts(write_lines(tmp_path / "b.jsonl", records))
    assert (report.sessions, report.forgotten) == (0, 1)


def test_a_deleted_session_s_lessons_can_still_be_forgotten(builtin, serve, workspace):
    learn(builtin, "b", SECRET)
    serve().ok("DELETE", "/sessions/b")
    assert builtin.forget("b").lessons and files_holding(workspace, MARKER) == []


def test_cards_restored_without_lesson_lineage_lose_every_lesson_it_may_have_written(workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        learn(ov, "b", SECRET)
    shutil.rmtree(workspace / ".ledger")
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        ov.forget("b")
    assert files_holding(workspace, MARKER) == []


def test_a_broken_card_stops_it_before_anything_is_erased(builtin, workspace):
    learn(builtin, "b", SECRET)
    card_file(workspace, "feed_quokka").write_text("no headings, only a quokka")
    with pytest.raises(ConflictError, match="Mend or delete it"):
        builtin.forget("b")
    assert builtin.status().sessions == 1


def test_a_project_goes_for_every_user_and_spares_the_others(builtin, workspace):
    learn(builtin, "a", chat("ship_parcel"))
    for name in ("ann", "bob"):
        with OpenViking(workspace, config=KEYWORD_ONLY, project="zoo", user=name) as ov:
            learn(ov, "b", SECRET)
    with OpenViking(workspace, config=KEYWORD_ONLY, project="zoo") as ov:
        assert len(ov.forget_project().sessions) == 2
        assert ov.status().projects == ["default"]
    assert files_holding(workspace, MARKER) == [] and found(builtin, "parcel") == ["ship_parcel"]


def test_a_forget_does_not_cancel_another_sessions_new_extraction(open_llm, server):
    ov = open_llm()
    server.script = replying(["refund"], entry("refund", "Check the order."))
    learn(ov, "a", chat("refund"))
    learn(ov, "b", chat("refund", "Money back, please."), outcome="failure")
    server.script = lambda request: Response.error(503, "down")
    ov.feedback("b", outcome="success")
    ov.forget("a")

    def slow_to_extract(request):
        if request.kind == "extraction":
            time.sleep(0.5)  # so that a consolidation, if one were owed, would end first
            return extraction("pay_back")
        return None

    server.script = slow_to_extract
    for task in ov.retry():
        task.wait(PATIENCE)
    assert "pay_back" in names(each.uri for each in ov.ls("trajectory"))
