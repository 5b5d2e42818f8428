"""A forget holds when the ledger and the files disagree, and its preview is true."""

import re
import shutil

import pytest

from openviking import OpenViking
from openviking.testing import Response
from openviking_cli.main import main
from tests.helpers import (
    KEYWORD_ONLY,
    ROOT,
    card,
    card_file,
    cards,
    chat,
    entry,
    files_holding,
    kinds,
    learn,
    lessons,
    teach,
    write_card,
    write_config,
    write_sessions,
)
from tests.samples import claude, write_lines

MARKER = "quokka"
PRIVATE = chat("ship_parcel", "Please ship my quokka to Oslo.")
HOME = "default/default/user/default"


def opened(workspace):
    return OpenViking(workspace, config=KEYWORD_ONLY)


def lose_ledger(workspace, _):
    shutil.rmtree(workspace / ".ledger")


def restore_older_ledger(workspace, older):
    lose_ledger(workspace, older)
    shutil.copytree(older / ".ledger", workspace / ".ledger")


def tear_archive(workspace, older):
    (file,) = (workspace / HOME / "sessions" / "private").rglob("messages.jsonl")
    file.write_text(file.read_text()[:-9])
    lose_ledger(workspace, older)


def check_out_again(workspace, older):
    shutil.copytree(workspace / "default", older / "files")
    with opened(workspace) as ov:
        ov.forget("private")
    shutil.copytree(older / "files", workspace / "default", dirs_exist_ok=True)


def check_out_the_card_alone(workspace, _):
    text = card_file(workspace, "ship_parcel").read_text()
    with opened(workspace) as ov:
        ov.forget("private")
    card_file(workspace, "ship_parcel").write_text(text)


def delete_and_lose_ledger(workspace, older):
    with opened(workspace) as ov:
        ov.delete("private")
    lose_ledger(workspace, older)


def switch_branch_and_back(workspace, older):
    (workspace / "default").rename(older / "away")
    with opened(workspace) as ov:
        ov.sync_index()
    (older / "away").rename(workspace / "default")


@pytest.mark.parametrize("lists_writers", [True, False])
@pytest.mark.parametrize(
    "fault",
    [
        lose_ledger,
        restore_older_ledger,
        tear_archive,
        check_out_again,
        check_out_the_card_alone,
        delete_and_lose_ledger,
        switch_branch_and_back,
    ],
)
def test_its_words_go_and_the_others_lessons_stay(fault, lists_writers, workspace, tmp_path):
    with opened(workspace) as ov:
        learn(ov, "other", chat("ship_parcel", "Please ship this crate."))
        before = sorted(lessons(ov, "ship_parcel"))
    shutil.copytree(workspace, tmp_path / "older")
    with opened(workspace) as ov:
        learn(ov, "private", PRIVATE)
    if not lists_writers:
        as_format_3(card_file(workspace, "ship_parcel"))
    fault(workspace, tmp_path / "older")
    with opened(workspace) as ov:
        assert ov.forget("private").done
        ov.quiesce()
        assert sorted(lessons(ov, "ship_parcel")) == before
    assert files_holding(workspace, MARKER) == []


def as_format_3(file):
    file.write_text(re.sub(r"lesson_writers:.*\n(  .*\n)*", "", file.read_text()))


def test_a_file_keeps_who_wrote_each_lesson(open_llm, server, workspace):
    with open_llm() as ov:
        teach(ov, server, "a", entry("ship", "Tape it."))
        teach(ov, server, "b", entry("ship", "Pad it."))
    file = card_file(workspace, "ship")
    file.write_text(file.read_text().replace("- Pad it.", "- Pad it.\n- Mine."))
    lose_ledger(workspace, None)
    ov = open_llm()
    assert [each.text for each in ov.forget("b").lessons] == ["Pad it."]
    kept = [(each["text"], each["by_hand"]) for each in card(ov, "ship").lessons]
    assert kept == [("Tape it.", False), ("Mine.", True)]


@pytest.mark.parametrize("lists_writers", [True, False])
def test_a_source_too_old_to_be_listed(lists_writers, workspace, tmp_path):
    with opened(workspace) as ov:
        learn(ov, "private", PRIVATE)
        ov.import_transcripts(write_sessions(tmp_path / "s.jsonl", crates(21)))
    if not lists_writers:
        as_format_3(card_file(workspace, "ship_parcel"))
    lose_ledger(workspace, None)
    with opened(workspace) as ov:
        ov.forget("private")
        ov.quiesce()
        assert "Call `ship_parcel`." in lessons(ov, "ship_parcel")
    assert files_holding(workspace, MARKER) == []


def crates(number):
    return [chat("ship_parcel", f"Please ship crate {n}.") for n in range(number)]


def test_a_bullet_that_was_moved_goes_from_wherever_it_is(builtin, workspace):
    learn(builtin, "other", chat("ship_parcel"))
    learn(builtin, "private", PRIVATE)
    file = card_file(workspace, "ship_parcel")
    (line,) = (each for each in file.read_text().split("\n") if MARKER in each)
    file.write_text(file.read_text().replace(f"{line}\n", "") + f"\n## Examples\n\n{line}\n")
    mine = write_card(workspace, "mine", "Mine.")
    mine.write_text(f"{mine.read_text()}\n## Seen\n\nOnce: {line[2:]} Odd.\n")
    report = builtin.forget("private")
    assert report.done and len(report.copied_lines) == 2
    assert files_holding(workspace, MARKER) == [] and "Once:" in mine.read_text()


@pytest.mark.parametrize(
    ("path", "text"),
    [
        ("experiences/mine.md", "## Approach\n- Someone wanted to ship a quokka."),
        ("experiences/ship_parcel.md.orig", "- Please ship my quokka to Oslo."),
        ("experiences/broken.md", "Please ship my quokka to Oslo."),
    ],
)
def test_what_it_cannot_be_sure_of_is_named_and_exits_1(path, text, workspace, tmp_path, capsys):
    with opened(workspace) as ov:
        learn(ov, "other", chat("ship_parcel"))
        learn(ov, "private", PRIVATE)
    write_card(workspace, "harmless", "A user asked to ship a parcel.")
    (workspace / HOME / "memories" / path).write_text(text)
    assert forget("private", workspace, write_config(tmp_path / "c", KEYWORD_ONLY)) == 1
    said = capsys.readouterr().out
    assert path in said and "harmless" not in said and "Forgotten" not in said


def forget(session, workspace, config):
    return main(["forget", session, "--yes", f"--workspace={workspace}", f"--config={config}"])


def test_a_deleted_session_that_is_forgotten_is_not_brought_back_by_a_fork(
    builtin, workspace, tmp_path
):
    records = claude("a", ask="Feed the quokka.")
    builtin.import_transcripts(write_lines(tmp_path / "a.jsonl", records))
    builtin.delete("a")
    builtin.forget("a")
    fork = [{**record, "sessionId": "b"} for record in records]
    builtin.import_transcripts(write_lines(tmp_path / "b.jsonl", fork))
    assert files_holding(workspace, MARKER) == []


def test_a_fork_that_came_between_the_deletion_and_the_forget_is_named(builtin, tmp_path):
    records = claude("a", ask="Feed the quokka.")
    builtin.import_transcripts(write_lines(tmp_path / "a.jsonl", records))
    builtin.delete("a")
    fork = [{**record, "sessionId": "b"} for record in records]
    builtin.import_transcripts(write_lines(tmp_path / "b.jsonl", fork))
    report = builtin.forget("a")
    assert not report.done and "The session b holds" in report.unreached[0]


def test_the_cost_follows_the_lessons_and_their_support_comes_back(builtin, tmp_path):
    learn(builtin, "private", PRIVATE)
    builtin.import_transcripts(write_sessions(tmp_path / "s.jsonl", crates(12)))
    report = builtin.forget("private")
    fates = {each.text: each.relearned_from for each in report.lessons}
    assert report.consolidated_again == 3 and fates["Call `ship_parcel`."] == 3
    assert [MARKER in text for text, again in fates.items() if not again] == [True]
    builtin.quiesce()
    found = card(builtin, "ship_parcel")
    (call,) = (each for each in found.lessons if each["text"] == "Call `ship_parcel`.")
    assert len(call["sources"]) == len(found.source_trajectories) == 12


def test_forgetting_the_stand_ins_in_turn_loses_nothing(open_llm, server):
    ov = open_llm()
    teach(ov, server, "s0", entry("ship", "Tape it."))
    for n in range(1, 6):
        teach(ov, server, f"s{n}", entry("ship", confirm=["L1"]))
    server.script = lambda request: {"experiences": [entry("ship", "Use tape on each side.")]}
    for name in ("s0", "s5", "s4", "s3", "s2"):
        server.requests.clear()
        ov.forget(name)
        ov.quiesce()
        assert lessons(ov, "ship") == ["Use tape on each side."] and len(kinds(server)) <= 3


def test_the_preview_says_what_review_loses_and_a_rejection_holds(open_llm, server):
    ov = open_llm(memory={"review": True})
    teach(ov, server, "a", entry("ship", "Tape it."))
    teach(ov, server, "b", entry("ship", confirm=["L1"]))
    ov.approve("all")
    teach(ov, server, "a", entry("ship", "Drop it."), request="More.")
    ov.reject("all")
    teach(ov, server, "a", entry("ship", "Weigh it."), request="Yet more.")
    preview = ov.forget("a", dry_run=True)
    assert [(each.text, each.relearned_from) for each in preview.lessons] == [("Tape it.", 1)]
    assert [each.text for each in preview.dropped_edits] == ["Weigh it."]
    assert preview.rejections == 1
    assert "1 call to the model" in preview.needs[0] and "approval" in preview.needs[1]
    server.script = lambda request: {"experiences": [entry("ship", "Drop it.", "Tape it.")]}
    ov.forget("a")
    ov.quiesce()
    ov.approve("all")
    assert lessons(ov, "ship") == ["Tape it."]


def test_a_shared_lesson_that_cannot_come_back_is_listed_as_gone_for_good(open_llm, server):
    ov = open_llm()
    teach(ov, server, "a", entry("ship", "Tape it."))
    teach(ov, server, "b", entry("ship", confirm=["L1"]))
    ov.delete("b")
    (lesson,) = ov.forget("a", dry_run=True).lessons
    assert (lesson.relearned_from, lesson.supporters) == (0, 1)


def test_with_the_model_down_the_command_says_what_is_missing(
    open_llm, server, workspace, tmp_path, capsys
):
    with open_llm() as ov:
        teach(ov, server, "a", entry("ship", "Tape it."))
        teach(ov, server, "b", entry("ship", confirm=["L1"]))
    server.script = lambda request: Response(status=503, body={})
    assert forget("a", workspace, write_config(tmp_path / "c", server.config(max_retries=0))) == 1
    assert "lessons are missing until 1 of their tasks" in capsys.readouterr().err
    server.script = lambda request: {"experiences": [entry("ship", "Tape it.")]}
    with open_llm() as ov:
        ov.retry()
    assert cards(open_llm()) == ["ship"]


@pytest.mark.parametrize(
    ("old", "new", "returns"),
    [("sqlite://`", "postgres://db/test`", False), ("fails with", "still fails with", True)],
    ids=["corrected", "polished"],
)
def test_a_forget_does_not_bring_back_what_a_person_corrected(
    old, new, returns, builtin, workspace
):
    builtin.import_transcripts(ROOT / "examples" / "history.json")
    (learned,) = [each for each in lessons(builtin, "run_tests") if "fails with" in each]
    file = card_file(workspace, "run_tests")
    file.write_text(file.read_text().replace(learned, learned.replace(old, new)))
    builtin.forget("ledgerly-2")
    builtin.quiesce()
    assert (learned in lessons(builtin, "run_tests")) == returns
