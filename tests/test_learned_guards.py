"""Guards that memory learns, the backtest that they must pass, and how they retire."""

import pytest

from openviking import OpenViking
from tests.coding import fails, ok, session, teach
from tests.helpers import KEYWORD_ONLY, agent, learn, tool, user, write_sessions

NO_PYTHON = [fails("python sum.py", "bash: python: command not found"), ok("python3 sum.py")]


@pytest.fixture
def ov(workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY | {"memory": {"user_memory": True}}) as ov:
        yield ov


def stops(ov, line, session_id=None):
    return ov.check("Bash", {"command": line}, session_id=session_id).stop


def test_a_call_that_failed_in_two_sessions_is_stopped_once_with_its_fix(ov):
    teach(ov, *NO_PYTHON)
    assert not stops(ov, "python new.py")
    teach(ov, *NO_PYTHON)
    assert not stops(ov, "python3 new.py", "a")
    assert not stops(ov, "uv run python new.py", "a")
    assert "use `python3`" in ov.check("Bash", {"command": "python b.py"}, session_id="a").text
    assert not stops(ov, "python b.py", "a")
    assert stops(ov, "python b.py", "b")


def test_with_no_session_the_messages_show_that_it_has_stopped_the_call(ov):
    teach(ov, *NO_PYTHON, times=2)
    call = {"command": "python b.py"}
    stopped = tool("Bash", call, ov.check("Bash", call).text)
    assert not ov.check("Bash", call, messages=session(stopped)).stop


@pytest.mark.parametrize(
    ("calls", "stopped", "allowed"),
    [
        (
            [fails("make test", "error: DB is not set"), ok("DB=local make test")],
            "make test",
            "DB=other make test",
        ),
        (
            [fails("cargo test --lib", "error: no library targets found"), ok("cargo test")],
            "cargo test cart --lib",
            "cargo test cart",
        ),
        (
            [fails("npm test", "Error: no fixtures found"), ok("make fixtures"), ok("npm test")],
            "npm test",
            "make fixtures && npm test",
        ),
    ],
    ids=["a variable", "a flag", "a step"],
)
def test_a_call_that_has_the_fix_is_let_through(ov, calls, stopped, allowed):
    teach(ov, *calls, times=2)
    assert stops(ov, stopped)
    assert not stops(ov, allowed)


@pytest.mark.parametrize("is_earlier", [True, False])
def test_a_guard_that_would_have_stopped_a_working_call_is_dropped(ov, is_earlier):
    for calls in ([ok("python sum.py")], NO_PYTHON, NO_PYTHON)[:: 1 if is_earlier else -1]:
        teach(ov, *calls)
    assert not stops(ov, "python sum.py")
    assert "python3" in ov.brief().text


def test_a_guard_that_agents_keep_overriding_retires(ov, workspace):
    teach(ov, *NO_PYTHON, times=2)
    for name in "abc":
        assert [stops(ov, "python a.py", name) for _ in range(2)] == [True, False]
    assert not stops(ov, "python a.py", "d")
    teach(ov, ok("ls"))
    assert "never type" not in next(workspace.rglob("run_scripts.md")).read_text()


def test_a_pinned_one_always_stops_and_a_deleted_one_does_not_return(ov, workspace):
    teach(ov, *NO_PYTHON, times=2)
    ov.pin("run_scripts")
    assert stops(ov, "python a.py", "a")
    assert stops(ov, "python a.py", "a")
    ov.pin("run_scripts", pinned=False)
    file = next(workspace.rglob("run_scripts.md"))
    file.write_text(file.read_text().replace("  - never type: `python`\n  - stops: once\n", ""))
    teach(ov, *NO_PYTHON, times=2)
    assert not stops(ov, "python a.py")


@pytest.mark.parametrize(
    ("rule", "stopped", "allowed"),
    [
        ("Never run `git push --force`.", "git push -f", "git push"),
        ("Never use --no-verify.", "git commit --no-verify", "git commit"),
        ("不要使用 `npm install`。", "npm install", "npm test"),
        ("Always run `make lint` before `git push`.", "git push", "make lint; git push"),
        ("Never edit files in `vendor/`.", "echo a > vendor/a.c", "echo a > src/a.c"),
    ],
)
def test_a_rule_that_names_a_call_gets_a_guard(ov, rule, stopped, allowed):
    ov.remember(rule)
    assert stops(ov, stopped, "a")
    assert not stops(ov, stopped, "a")
    assert not stops(ov, allowed, "b")


@pytest.mark.parametrize(
    "rule",
    [
        "Never use emojis.",
        "Never run `make deploy` unless I ask.",
        "Never run `pytest` on the shared host.",
        "Always use `make deploy`.",
    ],
)
def test_these_rules_stop_nothing(ov, workspace, rule):
    ov.remember(rule)
    assert "stops: once" not in next(workspace.rglob("profile.md")).read_text()


def test_a_rule_in_prose_gets_the_guard_of_the_call_that_it_objected_to(ov):
    opened = ok("gh pr create --title Tax --base stable")
    said = [user("Never open PRs against stable."), agent("Sorry.")]
    teach(ov, ok("gh pr create --base main"), opened, said)
    assert stops(ov, "gh pr create --base stable --title Fees")
    assert not stops(ov, "gh pr create --base main --title stable")


def test_verdicts_make_a_guard_that_the_judged_sessions_do_not_refute(ov):
    refund = tool("refund_order", {"id": 7}, '{"refunded": true}')
    learn(ov, "good", session(tool("get_order", {"id": 7}, '{"id": 7}'), refund), None)
    for name in "ab":
        learn(ov, name, session(refund), None)
        ov.feedback(name, outcome="failure", comment="Call get_order before refund_order.")
    assert "Call `get_order` first." in ov.check("refund_order", {"id": 8}, session_id="c").text


def test_a_model_s_guard_is_backtested_too(open_llm, server):
    ov = open_llm()
    learn(ov, "a", session(tool("close_ticket", {"silent": True}, "closed")), None)
    learn(ov, "b", session(tool("close_ticket", {"silent": False}, "closed")), None)
    usual = server.script
    lines = [
        {"kind": "rule", "rests_on": "V1", "text": text, "never": never}
        for text, never in (
            ("Tell the customer.", "close_ticket silent=true"),
            ("Wait.", "close_ticket"),
        )
    ]
    server.script = lambda request: (
        {"lines": lines} if request.kind == "handbook" else usual(request)
    )
    ov.feedback("a", outcome="failure", comment="close_ticket must tell the customer.")
    assert ov.check("close_ticket", {"silent": True}).stop
    assert not ov.check("close_ticket", {"silent": False}).stop


def test_a_replay_counts_what_guards_would_have_stopped(builtin, tmp_path):
    sessions = [session(*NO_PYTHON, ok(f"cat {day}.md"), day=day) for day in range(4)]
    report = builtin.replay(write_sessions(tmp_path / "s.jsonl", sessions))
    assert (report.foreseeable, report.prevented) == (2, 2)
    assert [(each.call, each.status) for each in report.stops] == [("python sum.py", "failed")] * 2


def test_undoing_an_import_takes_a_lesson_back_with_its_guard(ov, tmp_path):
    sessions = [session(*NO_PYTHON, ok(f"ls {name}")) for name in "ab"]
    report = ov.import_transcripts(write_sessions(tmp_path / "s.jsonl", sessions))
    assert stops(ov, "python b.py")
    ov.undo(report.import_id)
    assert not stops(ov, "python b.py")
    assert ov.brief().text == ""


def test_a_rule_that_asks_for_a_flag_stops_only_the_call_without_it(ov):
    ov.remember("Never run `pytest` without `-x`.")
    assert not stops(ov, "pytest -x tests", "a")
    assert stops(ov, "pytest tests", "a")
