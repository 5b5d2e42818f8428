"""What the hooks tell an agent, from files, as its session goes on."""

import json
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from openviking import OpenViking, handle_hook
from openviking.recall.trigger_file import cards_in
from openviking_cli.main import main
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    card_file,
    chat,
    files_holding,
    learn,
    query,
    real_agents,
    take_inbox,
    write_config,
)
from tests.test_advice import FIX, NO_DB, teach_fix, teach_lint
from tests.test_pitfalls import fails, ok, session

pytestmark = pytest.mark.slow

RULE = "Never push to main."
EDIT = {"tool_name": "Edit", "tool_input": {"file_path": "/a/b.py"}, "tool_response": {}}
LS = {"tool_name": "Bash", "tool_input": {"command": "ls"}, "tool_response": {"stdout": "a"}}
MAKE = {"tool_name": "Bash", "tool_input": {"command": "make test | tail"}}


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    monkeypatch.setattr("openviking.hooks.origin._MAKING_SECONDS", PATIENCE)
    monkeypatch.setattr("openviking.hooks.origin.SERVER_SECONDS", PATIENCE)
    monkeypatch.setattr("openviking.hooks.session._LOCK_SECONDS", PATIENCE)


@pytest.fixture
def config(tmp_path, workspace, request):
    storage = {}
    if "both_back_ends" in request.fixturenames and "postgres" in request.node.name:
        storage["database_url"] = request.getfixturevalue("on_postgres")[workspace]
    return str(write_config(tmp_path / "ov.conf", KEYWORD_ONLY | {"storage": storage}))


@pytest.fixture
def fire(workspace, config):
    def fire(kind, options=(), **fields):
        event = {"hook_event_name": kind, "session_id": "s", **fields}
        where = {"workspace": str(workspace), "config": config, "project": "default"}
        return handle_hook(event, "claude-code", **where | dict(options))

    return fire


@pytest.fixture
def taught(builtin):
    teach_fix(builtin)
    teach_lint(builtin)
    builtin.remember(RULE)
    return builtin


@pytest.mark.usefixtures("both_back_ends")
def test_a_session_from_start_to_end(taught, fire):
    assert fire("SessionStart", source="startup") == taught.brief().text != ""
    assert fire("UserPromptSubmit", prompt="yes") == ""
    notice = "<task-notification>Run the tests: done</task-notification>"
    assert fire("UserPromptSubmit", prompt=notice) == fire("PostToolUse", **LS) == ""
    assert FIX in fire("PostToolUse", **MAKE, tool_response={"stdout": NO_DB, "stderr": ""})
    assert FIX in fire("PostToolUse", **MAKE, tool_response=NO_DB)
    assert FIX in fire("PostToolUseFailure", **MAKE, error=f"Exit code 2\n{NO_DB}")
    with ThreadPoolExecutor() as pool:
        parallel = list(pool.map(lambda _: fire("PostToolUse", **EDIT), range(4)))
    assert sorted("B006" in text for text in parallel) == [False, False, False, True]

    assert RULE in fire("SubagentStart", agent_id="a")
    assert "B006" in fire("PostToolUse", **EDIT, agent_id="a")
    assert fire("SessionStart", source="resume") == ""
    assert RULE in fire("SessionStart", source="compact")
    assert [bool(fire("PostToolUse", **EDIT, **who)) for who in ({}, {"agent_id": "a"})] == [
        True,
        False,
    ]
    fire("SessionEnd")
    take_inbox(taught)
    assert [each.uses for each in taught.effects().cards] == [1, 1, 1]


def test_hooks_of_an_earlier_release_get_the_brief_with_a_prompt(taught, fire):
    told = [fire(kind, prompt="Hello.") for kind in ("UserPromptSubmit", "PreCompact") * 2]
    assert [RULE in text for text in told] == [True, False, True, False]
    assert [RULE in fire("UserPromptSubmit", prompt="Hello.") for _ in range(2)] == [True, False]


def test_changes_reach_a_running_session(taught, fire, workspace):
    fire("SessionStart")
    taught.remember("List with `ls -1`.", "ls")
    assert "ls -1" in fire("PostToolUse", **LS)
    path = card_file(workspace, "run_tests")
    path.write_text(path.read_text().replace(FIX, "DB=mine"))
    assert "DB=mine" in fire("PostToolUse", **MAKE, tool_response=NO_DB)
    assert fire("PostToolUse", {"project": "other"}, **MAKE, tool_response=NO_DB) == ""
    for damaged in workspace.glob(".index/playbooks/*"):
        damaged.write_text("[")
    assert "DB=mine" in fire("PostToolUse", **MAKE, tool_response=NO_DB)


def test_a_forget_reaches_the_hooks_files(builtin, fire, workspace):
    learn(
        builtin,
        "s",
        session(fails("make test", NO_DB), ok("PYTHONPATH=zanzibar make test", "3 passed")),
    )
    assert "zanzibar" in fire("PostToolUse", **MAKE, tool_response=NO_DB)
    builtin.forget("s")
    assert (files_holding(workspace, "zanzibar"), list(workspace.glob(".inbox/*/*"))) == ([], [])
    assert fire("PostToolUse", **MAKE, tool_response=NO_DB) == ""


def test_with_a_server_results_are_matched_here_and_only_ids_go_back(
    taught, serve, fire, tmp_path, workspace, config
):
    api = serve()
    laptop = {"workspace": str(tmp_path / "laptop"), "url": api.url}
    assert RULE in fire("SessionStart", laptop)
    assert fire("PostToolUse", laptop, **LS) == ""
    assert FIX in fire("PostToolUse", laptop, **MAKE, tool_response=NO_DB)
    fire("SessionEnd", laptop)
    assert list((tmp_path / "laptop").glob(".index/playbooks/*")) == []
    with OpenViking(tmp_path / "laptop", config=config) as ov:
        take_inbox(ov)
    assert query(workspace, "SELECT count(*) FROM told") == [(2,)]
    lines = api.get(f"{api.url}/metrics").text.splitlines()
    requests = [e for e in lines if e.startswith("openviking_http_request") and "_count" in e]
    assert [line.split()[-1] for line in requests if "playbook" in line or "told" in line] == [
        "1.0",
        "1.0",
    ]
    assert [e.split()[-1] for e in lines if '"advise"' in e and '"silent"' in e] == ["1.0"]


def test_a_receipt_cannot_name_another_scope_s_card(builtin, serve, workspace):
    learn(builtin, "a", chat("ship_parcel"))
    api = serve()
    (card,) = cards_in(api.ok("GET", "/playbook")["cards"])
    card_id = card.entry.id
    receipt = {"operation": "advise", "session": "a" * 32, "agent": "", "passed_over": []}
    receipt |= {"shown": [[card_id, 1, "rule"]], "lots": [[card_id, False]], "holdout_rate": 0}
    body = {"receipts": [receipt | {"tokens": 1, "silences": 0}]}
    api.ok("POST", "/told", body, headers={"X-OpenViking-Project": "other"})
    assert builtin.effects().cards[0].uses == 0
    api.ok("POST", "/told", body)
    assert builtin.effects().cards[0].uses == 1


def test_a_silent_hook_loads_next_to_nothing(taught, fire, workspace, config):
    fire("SessionStart")
    code = "import sys, openviking_cli.main as m; m.main(); print(*sys.modules)"
    flags = ["--workspace", workspace, "--config", config, "--project", "default", "--user-memory"]
    event = json.dumps({"hook_event_name": "PostToolUse", "session_id": "s", **LS})
    command = [sys.executable, "-c", code, "hook", "codex", *flags]
    done = subprocess.run(command, input=event, capture_output=True, text=True, timeout=PATIENCE)
    loaded = set(done.stdout.split())
    assert (done.stderr, "openviking.advice.matching" in loaded) == ("", True)
    assert not loaded & {
        "argparse",
        "dataclasses",
        "logging",
        "subprocess",
        "openviking.domain.text",
    }


def test_doctor_says_when_to_connect_again(home, workspace, config, capsys):
    old = [{"hooks": [{"type": "command", "command": "/venv/bin/ov hook codex --user-memory"}]}]
    (path := home / ".codex/hooks.json").parent.mkdir(parents=True)
    path.write_text(json.dumps({"hooks": dict.fromkeys(["UserPromptSubmit", "SessionEnd"], old)}))
    flags = ["--workspace", str(workspace), "--config", config]
    assert (main(["doctor", *flags]), "`ov connect codex` again" in capsys.readouterr().out) == (
        1,
        True,
    )
    assert (main(["connect", "codex", *flags]), main(["doctor", *flags])) == (0, 0)
    hooks = json.loads(path.read_text())["hooks"]
    assert ({len(groups) for groups in hooks.values()}, "PostToolUseFailure" in hooks) == (
        {1},
        False,
    )


SCENARIO = r"""
mkdir ~/.openviking; echo '{"embedding": {"dense": {"provider": "none"}}}' > ~/.openviking/ov.conf
ov connect claude-code >/dev/null 2>&1; ov connect codex >/dev/null 2>&1
script '[{"sh": "make test"}, {"sh": "make test DB=local"}]'
cc 'From now on, always sign release tags. Run the tests.' >/dev/null
ov index quiesce >/dev/null
rule='always sign release tags'; fix='An earlier session met this error.{1,120}DB=local'
# This session is not kept: a second one with the error would teach a guard, and that stops Codex.
script '[{"sh": "make test 2>&1 | tail -5"}]'
cc 'Is all well?' --no-session-persistence >/dev/null
echo "claude: $(sent "(?i)$rule" | wc -l) $(sent "$fix" | wc -l)"
script "[$(js_step 'make test')]"
cx 'Is all well?' >/dev/null 2>&1
echo "codex: $(sent "(?i)$rule" | wc -l) $(sent "$fix" | wc -l)"
ov index quiesce >/dev/null
"""


def test_a_rule_and_a_fix_reach_the_model_in_the_real_agents(tmp_path):
    assert real_agents(SCENARIO, tmp_path).splitlines() == ["claude: 1 1", "codex: 1 1"]


def test_a_receipt_under_another_letter_case_holds_nobody_up(workspace, fire):
    with OpenViking(workspace, config=KEYWORD_ONLY, user="ann") as ov:
        learn(ov, "a", chat("f"))
    fire("SessionStart", {"user": "Ann"})
    with OpenViking(workspace, config=KEYWORD_ONLY, user="bob") as ov:
        assert ov.quiesce(PATIENCE).pending == []
