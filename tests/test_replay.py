"""`ov replay`: what a history repeated, and what a memory would have said in it."""

import json

import pytest

from openviking import InputError, OpenViking
from openviking_cli.main import main
from tests.coding import edit, fails, ok, session
from tests.helpers import KEYWORD_ONLY, ROOT, agent, write_sessions

HISTORY = ROOT / "examples" / "history.json"


def test_a_replay_goes_in_time_order_and_touches_no_memory(builtin, workspace, tmp_path):
    (backwards := tmp_path / "backwards.json").write_text(
        json.dumps(json.loads(HISTORY.read_text())[::-1])
    )
    stages = set()
    report = builtin.replay(backwards, progress=lambda so_far: stages.add(so_far.stage))
    assert (report, stages) == (builtin.replay(HISTORY), {"reading", "replaying"})
    assert (report.sessions, report.repeats, report.told_in_time) == (5, 4, 3)
    # A lint rule becomes a lesson only at its second session, which is too late for that one.
    assert [(e.sessions, e.told_in_time) for e in report.costliest] == [(2, 1), (2, 2)]
    assert not workspace.exists()


def test_a_replay_learns_nothing_from_a_session_that_is_still_running(builtin, tmp_path):
    sessions = json.loads(HISTORY.read_text())
    for each in sessions:
        each["messages"].append(agent("Done.") | {"created_at": "2027-01-01T00:00:00Z"})
    (overlapping := tmp_path / "overlapping.json").write_text(json.dumps(sessions))
    report = builtin.replay([overlapping, tmp_path / "none.json"])
    assert (report.sessions, report.repeats, report.tokens_per_session) == (5, 0, 0)
    assert len(report.skipped) == 1


def test_the_readme_s_replay_is_real(capsys):
    assert main(["replay", str(HISTORY)]) == 0
    assert capsys.readouterr().out in (ROOT / "README.md").read_text()


def test_an_error_costs_its_own_calls_and_counts_with_or_without_a_fix(builtin, tmp_path):
    broken = fails("make e2e", "error: the emulator does not answer")
    sessions = [session(broken, *[ok(f"cat {day}.md")] * 9, broken, day=day) for day in range(5)]
    unfinished = [fails("make", "error: a type is wrong"), edit(), ok("make")]
    sessions += [session(*unfinished, ok(f"cat {day}.md"), day=day) for day in range(5, 9)]
    report = builtin.replay(write_sessions(tmp_path / "s.jsonl", sessions))
    assert report.repeats == 4
    assert report.wasted_calls == 8
    # The line is written after the third session.
    assert report.told_in_time == 2


def test_it_counts_the_requests_typed_again_and_the_rules_restated(builtin, tmp_path):
    prompts = ["Always sign the release tags.", "you have to sign the release tags"]
    prompts += ["update the changelog and tidy the imports"] * 4
    for day, prompt in enumerate(prompts, 1):
        record = {"type": "user", "uuid": str(day), "sessionId": f"s{day}"}
        record |= {"timestamp": f"2026-01-0{day}T10:00:00Z", "parentUuid": None}
        record["message"] = {"role": "user", "content": prompt}
        (tmp_path / f"{day}.jsonl").write_text(json.dumps(record) + "\n")
    report = builtin.replay(sorted(tmp_path.glob("*.jsonl")))
    (request,), (rule,) = report.requests, report.rules
    assert (report.prompts_retyped, report.rules_restated) == (3, 1)
    assert (request.text, request.told_in_time) == (prompts[2], 1)
    assert (rule.text, rule.told_in_time) == (prompts[0], 1)


def test_against_two_memories_it_shows_what_would_be_told_differently(builtin, tmp_path):
    builtin.import_transcripts(HISTORY)
    builtin.export(backup := tmp_path / "before")
    files = {each: each.read_bytes() for each in backup.rglob("*") if each.is_file()}
    builtin.remember("Sign the release tags.")
    report = builtin.replay(HISTORY, against=[backup, "current"])
    assert report.told_in_time == report.second.told_in_time == report.repeats == 4
    assert [(e.lesson, e.first, e.second) for e in report.differences] == [
        ("Sign the release tags.", 0, 5)
    ]
    assert files == {each: each.read_bytes() for each in backup.rglob("*") if each.is_file()}


def test_against_an_empty_memory_nothing_is_told_or_learned(tmp_path):
    with OpenViking(tmp_path / "empty", config=KEYWORD_ONLY) as ov:
        report = ov.replay(HISTORY, against="current")
        assert (report.repeats, report.tokens_per_session) == (4, 0)
        assert ov.status().sessions == 0
        with pytest.raises(InputError, match="no workspace or backup"):
            ov.replay(HISTORY, against=tmp_path / "typo")
