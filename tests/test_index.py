"""The index stays healthy: embedding, repair and bounded growth."""

import os
import shutil
import sqlite3
import threading
from contextlib import closing
from pathlib import Path

import pytest

from openviking import OpenViking
from openviking.testing import Response
from openviking.testing.server import _embedding
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    PATIENCE,
    chat,
    found,
    learn,
    until,
    working,
    write_card,
)

DOWN = Response.error(503, "down", retry_after_ms="1")


@pytest.fixture
def open_ov(server, workspace, monkeypatch):
    opened = []
    monkeypatch.setattr("openviking.index.backfill.FIRST_REST_SECONDS", 0.1)
    monkeypatch.setattr("openviking.index.remote_embedder.QUERY_TIMEOUT_SECONDS", PATIENCE)
    for name in ("_REBUILD_SECONDS", "_STALLED_SECONDS"):
        monkeypatch.setattr(f"openviking.index.search.{name}", PATIENCE)

    def open_one(project="default", **settings):
        config = {"embedding": server.embedding(**settings)}
        opened.append(OpenViking(workspace, config=config, project=project))
        return opened[-1]

    yield open_one
    for ov in opened:
        ov.close(wait=False)


def write_cards(workspace, count):
    for number in range(count):
        write_card(workspace, f"card{number}", f"Mind topic{number}.")


def sizes(server):
    asked, server.embedding_inputs = sorted(map(len, server.embedding_inputs)), []
    return asked


def similarity(ov, text):
    return ov.find(text, explain=True)[0].explanation.similarity


def on_vectors(workspace, sql):
    with (
        closing(sqlite3.connect(max(workspace.glob(".index/*.db"), key=os.path.getmtime))) as db,
        db,
    ):
        return db.execute(sql).fetchall()


@pytest.mark.parametrize("max_concurrent", [1, 10])
def test_changed_entries_go_in_batches_and_only_once(open_ov, server, workspace, max_concurrent):
    ov = open_ov(max_concurrent=max_concurrent)
    ov.status()
    write_cards(workspace, 23)
    assert (ov.sync_index().embedded, sizes(server)) == (23, [3, 10, 10])
    ov.sync_index()
    ov.sync_index(force_all=True)
    assert sizes(server) == []
    on_vectors(workspace, "DELETE FROM passages WHERE rowid <= 2")
    on_vectors(workspace, "DELETE FROM vectors WHERE id > 20")
    ov.sync_index(force_all=True)
    assert (sizes(server), on_vectors(workspace, "SELECT count(*) FROM vectors")) == ([2], [(23,)])
    ov.rebuild_index()
    assert sizes(server) == [3, 10, 10]


def test_a_query_has_a_budget_of_its_own(open_ov, server, workspace):
    write_card(workspace, "first", "Mind the zebra.")
    ov = open_ov(batch_size=2, max_concurrent=3, query_max_concurrent=2)
    ov.sync_index()
    assert similarity(ov, "zebra")
    gates = {"card": threading.Event(), "slow": threading.Event()}
    server.embed = lambda texts: (gate := gates.get(texts[0][:4])) and gate.wait(PATIENCE) and None
    sizes(server)
    write_cards(workspace, 20)
    threads = [threading.Thread(target=ov.sync_index)]
    threads[0].start()
    until(lambda: len(server.embedding_inputs) == 3)
    assert similarity(ov, "the zebra")
    threads += [threading.Thread(target=ov.find, args=["slow"]) for _ in range(5)]
    for thread in threads[1:]:
        thread.start()
    until(lambda: server.embedding_inputs.count(["slow"]) == 2)
    threads[-1].join(0.3)
    assert sorted(map(len, server.embedding_inputs)) == [1, 1, 1, 2, 2, 2]
    for gate in gates.values():
        gate.set()
    for thread in threads:
        thread.join()
    assert server.embedding_inputs.count(["slow"]) == 5


@pytest.mark.parametrize("status", [400, 413, 500])
def test_an_endpoint_with_limits_still_gets_everything_indexed(open_ov, server, workspace, status):
    def embed(texts):
        refused = len(texts) > 10 or any(len(t) > 300 or "poison" in t for t in texts)
        return Response.error(status, "too much", retry_after_ms="1") if refused else None

    server.embed = embed
    write_cards(workspace, 60)
    write_card(workspace, "long", "Mind the giraffe. " * 40)
    write_card(workspace, "poison", "Mind the newt.")
    ov = open_ov(batch_size=64)
    assert ov.sync_index().pending == []
    assert on_vectors(workspace, "SELECT count(vector) FROM vectors") == [(61,)]
    assert similarity(ov, "giraffe " * 100) > 0.5
    assert (found(ov, "newt"), similarity(ov, "newt")) == (["poison"], None)


@pytest.mark.parametrize(
    "answer",
    [DOWN, Response.error(400, "no such model"), Response(body={"data": []}), Response(body="<")],
)
def test_while_the_embedder_is_down_keywords_answer(open_ov, server, workspace, answer, caplog):
    server.embed = lambda texts: answer
    ov, other = open_ov(), open_ov("other")
    assert learn(ov, "a", chat("ship_parcel")).status == "completed"
    write_card(workspace, "ship_parcel", "Mind the zebra.", project="other")
    assert "vectors are still to be made" in ov.sync_index().pending[0]
    recalled = ov.recall("ship parcel")
    assert (len(recalled.uris), "keyword only" in recalled.notice) == (1, True)
    assert caplog.text.count("keyword only") == 1

    server.embed = lambda texts: None
    until(lambda: similarity(ov, "ship parcel"))
    assert ov.recall("ship parcel").notice is None
    assert similarity(other, "zebra") > 0.2
    assert ov.find("zebra") == []


def test_a_query_that_cannot_be_embedded_is_answered(open_ov, server, workspace):
    write_cards(workspace, 2)
    ov = open_ov()
    ov.sync_index()
    server.embed = lambda texts: DOWN
    assert "down" in ov.recall("topic1").notice
    assert found(ov, "topic1") == ["card1"]


@pytest.mark.parametrize(("model", "size"), [("other", 256), ("other", 64), ("scripted", 64)])
def test_a_change_of_model_rebuilds_the_vectors(open_ov, server, workspace, model, size):
    with open_ov() as first:
        first.import_transcripts(EXAMPLES)
        made = sum(sizes(server))
    server.embed = lambda texts: [[*_embedding(t)[::-1][: size - 1], 0.1] for t in texts]
    ov = open_ov(model=model)
    assert similarity(ov, "refund an order") is not None
    assert sum(sizes(server)) >= made
    assert on_vectors(workspace, "SELECT DISTINCT length(vector) FROM vectors") == [(size * 4,)]
    assert server.requests == []


def test_a_model_that_finds_everything_alike_recalls_no_more(open_ov, server, workspace):
    server.embed = lambda texts: [[*_embedding(text), 6] for text in texts]
    write_cards(workspace, 3)
    ov = open_ov()
    ov.sync_index()
    assert ov.recall("the moons of Jupiter").text == ""
    assert len(ov.recall("mind topic1").uris) == 1


def scramble(pattern):
    def damage(folder):
        for path in folder.rglob(pattern):
            data = path.read_bytes()
            path.write_bytes(data[:8] + bytes(b ^ 85 for b in data[8:-80]) + data[-80:])

    return damage


DAMAGE = {
    "deleted": shutil.rmtree,
    "emptied": lambda folder: [p.write_bytes(b"") for p in folder.rglob("*") if p.is_file()],
    "a segment lost": lambda folder: next(folder.rglob("*.term")).unlink(),
    "postings": scramble("*.idx"),
    "stored": scramble("*.store"),
    "meta": scramble("meta.json"),
    "vectors": scramble("*.db"),
    "outdated": lambda folder: (folder / "keyword/state.json").write_text('{"cursor": 1}'),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_repairs_itself_once(open_ov, server, workspace, damage):
    with open_ov() as ov:
        ov.import_transcripts(EXAMPLES)
        before = ov.find("refund an order", kind="all", explain=True)
    DAMAGE[damage](workspace / ".index")
    assert open_ov().find("refund an order", kind="all", explain=True) == before
    state = (workspace / ".index/keyword/state.json").read_bytes()
    sizes(server)
    assert open_ov().find("refund an order", kind="all", explain=True) == before
    assert (sizes(server), (workspace / ".index/keyword/state.json").read_bytes()) == ([1], state)


def test_a_running_worker_rebuilds_a_deleted_index(open_ov, workspace):
    write_cards(workspace, 3)
    ov = open_ov()
    ov.sync_index()
    with working(ov):
        (workspace / ".index").rename(workspace / ".gone")
        until(lambda: list(workspace.glob(".index/*.db")))
        until(lambda: similarity(ov, "topic1"))


def test_an_index_that_is_ahead_of_a_restored_ledger_is_made_again(open_ov, workspace, tmp_path):
    with open_ov() as ov:
        learn(ov, "a", chat("ship_parcel"))
    shutil.copytree(workspace, tmp_path / "backup", ignore=shutil.ignore_patterns(".index"))
    with open_ov() as ov:
        learn(ov, "b", chat("reset_password"))
    shutil.copytree(workspace / ".index", tmp_path / "backup/.index")
    shutil.rmtree(workspace)
    shutil.copytree(tmp_path / "backup", workspace)
    ov = open_ov()
    learn(ov, "c", chat("close_account"))
    ov.sync_index()
    assert (found(ov, "reset password"), similarity(ov, "close account") > 0.5) == ([], True)


def test_one_name_in_two_projects_never_collides(open_ov, workspace):
    ours, theirs = open_ov("a"), open_ov("b")
    file = write_card(workspace, "deploy", "Mind the zebra.", project="a")
    write_card(workspace, "deploy", "Mind the walrus.", project="b")
    ours.sync_index()
    before = theirs.find("walrus", explain=True)
    assert (found(ours, "walrus"), found(theirs, "zebra"), len(before)) == ([], [], 1)
    write_card(workspace, "swim", "Walrus, walrus.", project="a")
    file.unlink()
    ours.sync_index(force_all=True)
    assert (found(ours, "deploy"), theirs.find("walrus", explain=True)) == ([], before)


def test_a_card_that_is_updated_again_and_again_leaves_nothing_behind(open_ov, workspace):
    def load():
        files = [path for path in (workspace / ".index").rglob("*") if path.is_file()]
        return sum(path.stat().st_size for path in files), len(os.listdir("/dev/fd"))  # noqa: PTH208

    ov, loads = open_ov(), []
    for number in range(30):
        write_card(workspace, "busy", f"Version{number} of the rule.")
        ov.sync_index()
        assert found(ov, f"version{number}") == ["busy"]
        loads.append(load())
    assert loads[-1][0] <= loads[10][0] * 1.1
    assert loads[-1][1] <= loads[10][1] + 4
    assert on_vectors(workspace, "SELECT count(*) FROM passages") == [(1,)]
    assert len(list(Path(workspace, ".index/keyword").iterdir())) < 20


def test_an_older_ledger_put_back_is_indexed_afresh_and_overwrites_nothing(workspace, tmp_path):
    def commit(request):
        with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
            ov.sync_index()
            learn(ov, "main", chat("ship_parcel", request))
            return [len(ov.find(w, kind="trajectory")) for w in ("apples", "mangoes", "plums")]

    commit("Ship apples.")
    shutil.copytree(workspace / ".ledger", tmp_path / "backup")
    commit("Ship mangoes.")
    shutil.rmtree(workspace / ".ledger")
    shutil.copytree(tmp_path / "backup", workspace / ".ledger")
    write_cards(workspace, 5)
    assert commit("Ship plums.") == [1, 1, 1]
    assert len(list(workspace.rglob("messages.jsonl"))) == 3


def test_two_models_share_a_workspace_until_one_is_abandoned(
    open_ov, server, workspace, monkeypatch
):
    write_cards(workspace, 3)
    old, new = open_ov(), open_ov(model="other")
    assert [ov.sync_index().embedded for ov in (old, new, old, new)] == [3, 3, 0, 0]
    for name in ("TIDY_SECONDS", "ABANDONED_SECONDS"):
        monkeypatch.setattr(f"openviking.index.vector_file.{name}", -1)
    monkeypatch.setattr("openviking.index.vectors.TIDY_SECONDS", -1)
    write_cards(workspace, 4)
    new.sync_index()
    assert len(list(workspace.glob(".index/*.db"))) == 1
    assert on_vectors(workspace, "SELECT count(*) FROM vectors") == [(4,)]


def test_a_hanging_embedder_holds_up_no_search(open_ov, server, workspace, monkeypatch, caplog):
    monkeypatch.setattr("openviking.index.search._STALLED_SECONDS", 0.1)
    release = threading.Event()
    server.embed = lambda texts: release.wait(PATIENCE) and None
    write_cards(workspace, 2)
    assert "still being made" in open_ov().recall("topic1").notice
    assert "keywords stand in" in caplog.text
    release.set()
