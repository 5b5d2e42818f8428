"""The Markdown is the truth, and the ledger and the index follow it."""

import json
import os
import shutil
import threading
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openviking import NotFoundError, OpenViking, WorkspaceError
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    PATIENCE,
    card,
    card_file,
    cards,
    chat,
    entry,
    found,
    learn,
    lessons,
    lineage,
    query,
    replying,
    run_ov,
    tool,
    until,
    user,
    working,
    write_card,
    write_config,
)


@pytest.fixture
def ov(builtin):
    for name in ("ship_parcel", "reset_password", "close_account"):
        learn(builtin, name, chat(name))
    return builtin


def sources_by_lesson(ov, name):
    return [(each["text"], each["by_hand"], each["sources"]) for each in card(ov, name).lessons]


def memories(workspace):
    return {path: path.read_bytes() for path in workspace.glob("*/*/user/*/memories/*/*")}


def test_sync_takes_in_edits_new_files_and_deletions_and_rewrites_none(ov, workspace):
    edited = card_file(workspace, "ship_parcel")
    edited.write_text(edited.read_text().replace("kind:", "# mine\nkind:") + "* Mind the zebra\n")
    write_card(workspace, "Feed the llama", "Hay at noon.")
    card_file(workspace, "close_account").unlink()
    for stray in (".ship_parcel.md.swp", "ship_parcel.md~", ".#ship_parcel.md", "notes.txt"):
        edited.with_name(stray).write_text("not a card")
    before = memories(workspace)
    report = ov.sync_index()
    assert (report.added, report.edited, report.deleted, report.broken) == (1, 1, 1, [])
    assert [found(ov, q) for q in ("zebra", "hay", "close account")] == [
        ["ship_parcel"],
        ["Feed the llama"],
        [],
    ]
    assert card(ov, "Feed the llama").lessons[0]["by_hand"]
    assert memories(workspace) == before
    revisions = query(workspace, "SELECT count(*) FROM revisions")
    again = ov.sync_index()
    assert (again.files, again.added, again.edited, again.deleted) == (6, 0, 0, 0)
    assert query(workspace, "SELECT count(*) FROM revisions") == revisions


def test_a_running_worker_follows_the_files_into_new_folders(ov, workspace):
    write_card(workspace, "early", "Written before the aardvark started.")
    with working(ov), OpenViking(workspace, config=KEYWORD_ONLY, project="new") as other:
        until(lambda: found(ov, "aardvark") == ["early"])
        with card_file(workspace, "ship_parcel").open("a") as file:
            file.write("- Mind the zebra\n")
        until(lambda: found(ov, "zebra") == ["ship_parcel"])
        card_file(workspace, "ship_parcel").rename(card_file(workspace, "post_box"))
        until(lambda: found(ov, "zebra") == ["post_box"])
        file = write_card(workspace, "feed", "Hay at noon.", project="new")
        until(lambda: found(other, "hay") == ["feed"])
        shutil.rmtree(file.parent)
        write_card(workspace, "groom", "Brush at dusk.", project="new")
        until(lambda: found(other, "brush") == ["groom"])
        write_card(workspace, "groom", "Comb at dawn.", project="new")
        until(lambda: lessons(other, "groom") == ["Comb at dawn."])
        assert query(workspace, "SELECT content FROM documents WHERE name = 'feed'") == [(None,)]


@pytest.mark.parametrize("synced", [True, False])
def test_a_renamed_card_keeps_its_lineage_and_goes_on_learning(ov, workspace, synced):
    def session(*arguments):
        return [user("Please ship parcel."), *tool("ship_parcel", dict.fromkeys(arguments, "x"))]

    learn(ov, "second", session("weight"))
    before = card(ov, "ship_parcel")
    card_file(workspace, "ship_parcel").rename(card_file(workspace, "post_box"))
    if synced:
        ov.sync_index()
        assert card(ov, "post_box").lessons == before.lessons
    learn(ov, "third", session("size"))
    assert cards(ov) == ["close_account", "post_box", "reset_password"]
    assert card(ov, "post_box").source_trajectories[1:] == before.source_trajectories
    assert [len(each["sources"]) for each in card(ov, "post_box").lessons] == [3, 3]
    with pytest.raises(NotFoundError, match="post_box"):
        card(ov, "ship_parcel")


@pytest.mark.parametrize(
    "moves",
    [
        ["ship_parcel x", "close_account ship_parcel", "x close_account"],
        ["ship_parcel close_account"],
        ["ship_parcel what?", "sync", "what? close_account2"],
        ["ship_parcel x", "sync", "x ship_parcel", "sync", "ship_parcel x"],
    ],
)
def test_lineage_follows_a_file_wherever_it_is_moved(ov, workspace, moves):
    held = {name: sources_by_lesson(ov, name) for name in cards(ov)}
    for move in moves:
        if move == "sync":
            ov.sync_index()
            continue
        old, new = move.split()
        card_file(workspace, old).rename(card_file(workspace, new))
        held[new] = held.pop(old)
    assert ov.sync_index().broken == []
    assert {name: sources_by_lesson(ov, name) for name in cards(ov)} == held
    assert all(f"name: {name}\n" in card_file(workspace, name).read_text() for name in held)


def test_a_new_card_under_a_renamed_one_s_old_name_has_no_sources(ov, workspace):
    before = sources_by_lesson(ov, "ship_parcel")
    card_file(workspace, "ship_parcel").rename(card_file(workspace, "old"))
    write_card(workspace, "ship_parcel", "Mine.")
    ov.sync_index()
    assert (sources_by_lesson(ov, "old"), card(ov, "ship_parcel").source_trajectories) == (
        before,
        [],
    )


def test_undoing_an_edit_undoes_all_of_it(ov, workspace):
    before, file = sources_by_lesson(ov, "ship_parcel"), card_file(workspace, "ship_parcel")
    text = file.read_text()
    for _ in range(2):
        file.write_text(
            text.replace("- Call `ship_parcel`.\n", "").replace("user asked", "user wrote")
        )
        ov.sync_index()
        assert [each["by_hand"] for each in card(ov, "ship_parcel").lessons] == [True]
        file.write_text(text)
        ov.sync_index()
        assert sources_by_lesson(ov, "ship_parcel") == before


def test_memories_copied_from_another_workspace_keep_their_dates(ov, workspace, tmp_path):
    with OpenViking(tmp_path / "other", config=KEYWORD_ONLY) as other:
        for name in ("weigh_parcel", "ship_parcel"):
            learn(other, f"other_{name}", chat(name, created_at="2021-03-04T05:06:07Z"))
    shutil.copytree(tmp_path / "other/default", workspace / "default", dirs_exist_ok=True)
    ov.sync_index()
    assert found(ov, "parcel", since="2021-03-04", until="2021-03-04") == ["weigh_parcel"]
    assert len(card(ov, "ship_parcel").source_trajectories) == 2


def test_files_that_cannot_be_read_hold_up_no_other(ov, workspace):
    card_file(workspace, "loop").symlink_to("loop.md")
    os.mkfifo(card_file(workspace, "pipe"))
    write_card(workspace, os.fsdecode(b"caf\xe9"), "Latin.")
    write_card(workspace, "sound", "Hay at noon.")
    report = ov.sync_index()
    assert (len(report.broken), report.added, found(ov, "hay")) == (3, 1, ["sound"])


def test_a_model_edits_a_card_by_the_name_that_a_person_gave_it(open_llm, server, workspace):
    ov = open_llm()
    write_card(workspace, "Ship Parcel", "Mine.")
    server.script = replying(["ship_parcel"], entry("Ship Parcel", "Theirs."))
    learn(ov, "a", chat("f"))
    assert (cards(ov), lessons(ov, "Ship Parcel")) == (["Ship Parcel"], ["Mine.", "Theirs."])


def test_a_client_whose_ledger_is_removed_says_so(ov, workspace):
    shutil.rmtree(workspace / ".ledger")
    with pytest.raises(WorkspaceError, match="removed or replaced"):
        ov.find("parcel")
    ov.close(wait=False)


def test_a_card_that_is_taken_away_and_put_back_loses_nothing(ov, workspace, tmp_path):
    before, file = sources_by_lesson(ov, "ship_parcel"), card_file(workspace, "ship_parcel")
    file.rename(tmp_path / "away")
    assert ov.sync_index().deleted == 1
    (tmp_path / "away").rename(file)
    ov.sync_index()
    assert sources_by_lesson(ov, "ship_parcel") == before


@pytest.mark.parametrize(
    ("name", "content", "reason"),
    [
        ("ship_parcel.md", b"---\n: [\n---\n## Approach\n", "not YAML"),
        ("ship_parcel.md", b"", "none of the headings"),
        ("new.md", b"\xff\xfe#", "not UTF-8"),
        ("new.md", b"---\nsource_count: many\n---\n## Approach\n- a\n", "source_count"),
        ("new.md", b"---\na: " + b"[" * 1100 + b"\n---\n## Approach\n", "not YAML"),
        ("new.md", b"---\na: !!bool maybe\n---\n## Approach\n", "not YAML"),
        ("new.MD", b"## Approach\n- a\n", "lower-case .md"),
        ("what?.md", b"## Approach\n- a\n", "what%3F.md"),
    ],
    ids=range(8),
)
def test_a_broken_file_is_reported_and_left_alone(ov, workspace, name, content, reason):
    file = card_file(workspace, "any").with_name(name)
    good = file.read_bytes() if file.exists() else None
    file.write_bytes(content)
    write_card(workspace, "sound", "Hay at noon.")
    for report in (ov.sync_index(), ov.rebuild_index()):
        (broken,) = report.broken
        assert (workspace / broken.path, reason in broken.reason) == (file, True)
    assert (file.read_bytes(), found(ov, "hay")) == (content, ["sound"])
    assert "Call `ship_parcel`." in ov.recall("ship parcel").text
    assert any(name in notice for notice in ov.status().notices)
    file.write_bytes(good) if good else file.unlink()
    assert (ov.sync_index().broken, ov.status().notices) == ([], [])


def test_a_deleted_trajectory_leaves_its_lessons_and_is_marked(ov, workspace):
    learn(ov, "second", chat("ship_parcel", "Dispatch the harpsichord."))
    newest, oldest = card(ov, "ship_parcel").source_trajectories
    file = next(workspace.rglob(newest.rpartition("/")[2]))
    file.write_text(text := file.read_text().replace("harpsichord", "tuba"))
    ov.sync_index()
    assert found(ov, "tuba", kind="all") == ["ship_parcel"] * 2
    assert file.read_text() == text
    file.unlink()
    ov.sync_index()
    shown = card(ov, "ship_parcel")
    assert (shown.source_trajectories, shown.deleted_sources) == ([newest, oldest], [newest])
    assert (found(ov, "tuba", kind="trajectory"), ov.status().trajectories) == ([], 3)
    assert found(ov, "tuba") == []
    assert "deleted_sources" not in card_file(workspace, "ship_parcel").read_text()
    learn(ov, "third", chat("ship_parcel"))
    assert f"deleted_sources:\n- {newest}" in card_file(workspace, "ship_parcel").read_text()


def test_the_folder_alone_restores_every_memory(open_llm, server, workspace):
    first = open_llm()
    first.import_transcripts(EXAMPLES)
    for number in range(22):
        learn(first, "long", chat("ship_parcel", f"Ship parcel number {number}."))
    write_card(workspace, "mine", "Hay at noon.")
    first.quiesce()
    trajectories, sources = lineage(first)
    # A file lists the newest 20 sources, and any older one that wrote a lesson.
    sources = {
        uri: [each for each in own if Path(each).stem in first.show(uri).content]
        for uri, own in sources.items()
    }
    before = (first.status(), first.find("refund an order", kind="all"), first.ls("archive"))
    summary, files = first.session("long").context(200).summaries, memories(workspace)
    first.close()
    for folder in (".ledger", ".index"):
        shutil.rmtree(workspace / folder)
    server.requests.clear()

    ov = open_llm()
    assert (ov.status(), ov.find("refund an order", kind="all")) == before[:2]
    assert sorted(map(str, ov.ls("archive"))) == sorted(map(str, before[2]))
    assert lineage(ov) == (trajectories, sources)
    assert ov.session("long").context(200).summaries == summary
    assert ov.import_transcripts(EXAMPLES).sessions == 0
    assert (ov.retry(), server.requests, memories(workspace)) == ([], [], files)
    assert learn(ov, "long", chat("ship_parcel")).archive_uri.endswith("archive_023")
    assert "source_count: 23" in card(ov, "ship_parcel").content
    assert [each["by_hand"] for each in card(ov, "ship_parcel").lessons] == [False, False]
    assert card(ov, "mine").lessons[0]["by_hand"]


def test_the_builtin_learner_pools_into_restored_lessons(workspace, tmp_path):
    def session(*arguments):
        return [user("Please ship parcel."), *tool("ship_parcel", dict.fromkeys(arguments, "x"))]

    results = []
    for folder in (workspace, tmp_path / "never_lost"):
        with OpenViking(folder, config=KEYWORD_ONLY) as ov:
            learn(ov, "a", session("weight", "colour"))
        if folder == workspace:
            shutil.rmtree(workspace / ".ledger")
        with OpenViking(folder, config=KEYWORD_ONLY) as ov:
            learn(ov, "b", session("size"))
            results.append(card(ov, "ship_parcel").content)
    assert results[0] == results[1]


def test_a_commit_that_was_never_learned_is_still_owed_after_a_restore(open_llm, server, workspace):
    server.script = lambda request: "no" if request.kind == "single" else None
    first = open_llm()
    assert learn(first, "a", chat("ship_parcel")).status == "failed"
    first.close()
    shutil.rmtree(workspace / ".ledger")
    server.script = lambda request: None
    ov = open_llm()
    assert [task.wait().status for task in ov.retry()] == ["completed"]
    assert (ov.status().trajectories, len(card(ov, "ship_parcel").source_trajectories)) == (1, 1)


def test_sync_starts_no_learning_and_quiesce_finishes_it(open_llm, server, workspace):
    ov = open_llm()
    ov.import_transcripts(EXAMPLES, wait=False)
    write_card(workspace, "mine", "Hay at noon.")
    assert (ov.sync_index().added, server.requests) == (1, [])
    with OpenViking(workspace, config=KEYWORD_ONLY) as modelless:
        assert "cannot be done here" in modelless.quiesce().pending[0]
    assert (ov.quiesce().pending, ov.status().pending) == ([], 0)


def test_sync_and_quiesce_beside_another_client_s_call(open_llm, server, workspace, tmp_path):
    release = threading.Event()
    server.script = lambda request: release.wait(PATIENCE) and None
    busy, other = open_llm(), open_llm()
    busy.session("a").add_messages(chat("ship_parcel"))
    busy.session("a").commit()
    until(lambda: server.requests)
    write_card(workspace, "mine", "Hay at noon.")
    assert (other.sync_index().added, found(other, "hay")) == (1, ["mine"])
    assert "time ran out" in other.quiesce(timeout=0.2).pending[0]
    release.set()
    assert other.quiesce().pending == []
    shutil.copytree(workspace, tmp_path / "copy", ignore=shutil.ignore_patterns("*-wal", "*-shm"))
    assert (copy := open_llm(folder=tmp_path / "copy")).status().pending == 0
    assert lineage(copy) == lineage(busy)


@pytest.mark.slow
def test_the_commands(ov, workspace, tmp_path):
    flags = ["--workspace", workspace, "--config", write_config(tmp_path / "c", KEYWORD_ONLY)]
    card_file(workspace, "bad").write_text("just words")
    write_card(workspace, "mine", "Hay at noon.")
    done = run_ov("index", "sync", "--force-all", "--json", *flags)
    assert (done.returncode, json.loads(done.stdout)["added"]) == (1, 1)
    assert done.stderr.count("bad.md") == 1
    assert run_ov("index", "quiesce", *flags).returncode == 0
    assert run_ov("index", "rebuild", "--force-all", *flags).returncode == 2
    assert "text: hay" in run_ov("find", "hay", "--explain", *flags).stdout


NAMES = st.sampled_from(["ship_parcel", "reset_password", "mine"])


@pytest.mark.slow
@settings(max_examples=8)
@given(st.lists(st.tuples(st.sampled_from("ladrsp"), NAMES, NAMES), min_size=4, max_size=12))
def test_after_any_changes_a_sync_leaves_files_ledger_and_index_agreed(tmp_path_factory, moves):
    workspace = tmp_path_factory.mktemp("workspace")
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        for number, (move, name, other) in enumerate(moves):
            file = card_file(workspace, name)
            if move == "l":
                assert learn(ov, f"s{number}", chat(name)).status == "completed"
            elif move == "s":
                ov.sync_index()
            elif move == "p" or not file.exists():
                write_card(workspace, name, f"word{number}")
            elif move == "a":
                file.write_text(file.read_text() + f"- word{number}\n")
            else:
                file.rename(card_file(workspace, other)) if move == "r" else file.unlink()
        assert ov.sync_index().broken == []
        texts = {path.stem: path.read_text() for path in card_file(workspace, "x").parent.glob("*")}
        stored = "SELECT name, content FROM documents WHERE kind = 'experience' AND content != ''"
        assert dict(query(workspace, stored)) == texts
        for word in (f"word{number}" for number in range(len(moves))):
            assert set(found(ov, word)) == {n for n, t in texts.items() if f"- {word}\n" in t}
