"""Learning through Claude Code's and Codex's own command lines."""

import fcntl
import json
import sys

import pytest
from opentelemetry.sdk.trace import TracerProvider

from openviking import ConfigError, OpenViking, handle_hook
from openviking.config.loading import load_config
from openviking_cli.main import main
from tests.helpers import KEYWORD_ONLY, chat, learn, query, real_agents, until, write_sessions

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("no_login")]


@pytest.fixture
def standing_in(tmp_path, workspace):
    """Opens a client whose agent is a Python script. Its errors are worded as the real ones'."""
    opened = []

    def open_client(provider, code, tracer_provider=None, **vlm):
        program = tmp_path / "agent"
        listing = "if sys.argv[1] == 'mcp': print('[]'); sys.exit()"
        program.write_text(f"#!{sys.executable}\nimport json, os, sys, time\n{listing}\n{code}\n")
        program.chmod(0o700)
        settings = {"provider": provider, "command": str(program), "max_retries": 0, **vlm}
        config = KEYWORD_ONLY | {"vlm": settings}
        opened.append(OpenViking(workspace, config=config, tracer_provider=tracer_provider))
        return opened[-1]

    yield open_client
    for ov in opened:
        ov.close(wait=False)


def claude_error(text):
    return f"print(json.dumps({ {'is_error': True, 'result': text} })); sys.exit(1)"


def codex_error(text):
    return (
        f"print(json.dumps({ {'type': 'turn.failed', 'error': {'message': text}} })); sys.exit(1)"
    )


@pytest.mark.parametrize(
    ("provider", "code", "settings", "cause", "fix"),
    [
        ("codex", "", {"command": "/no/such/codex"}, "not_installed", "vlm.command"),
        ("claude-code", claude_error("Not logged in"), {}, "not_signed_in", "claude auth login"),
        (
            "codex",
            codex_error("unexpected status 401 Unauthorized"),
            {},
            "not_signed_in",
            "codex login",
        ),
        ("claude-code", claude_error("You've hit your limit · resets 4pm"), {}, "allowance", "4pm"),
        ("codex", codex_error("You've hit your usage limit."), {}, "allowance", "in an hour"),
        (
            "claude-code",
            "sys.exit(\"error: unknown option '--safe-mode'\")",
            {},
            "wrong_version",
            "--safe-mode",
        ),
        ("codex", "sys.exit('Error: Unknown feature flag: hooks')", {}, "wrong_version", "Update"),
        ("claude-code", "time.sleep(600)", {"timeout": 0.5}, "timeout", "vlm.timeout"),
        (
            "claude-code",
            claude_error("API Error: 529 Overloaded"),
            {},
            "server_error",
            "Overloaded",
        ),
        ("codex", "print('nonsense')", {}, "server_error", "exit status 0"),
    ],
)
def test_each_failure_has_its_cause_and_the_work_waits(
    standing_in, workspace, provider, code, settings, cause, fix
):
    info = learn(standing_in(provider, code, **settings), "a", chat("f")).info()
    assert (info.cause, fix in info.error, info.paused) == (cause, True, cause == "allowance")
    assert query(workspace, "SELECT phase, retry_at > 0 FROM tasks") == [("extract", 1)]


def test_the_child_gets_its_login_and_nothing_else_of_the_session(
    standing_in, tmp_path, monkeypatch
):
    kept = ["ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_BASE_URL", "VAULT_ADDR", "https_proxy"]
    for name in (*kept, "OPENAI_API_KEY", "AWS_PROFILE", "CLAUDE_CODE_EFFORT_LEVEL", "ANY_OTHER"):
        monkeypatch.setenv(name, "inherited")
    seen = tmp_path / "seen.json"
    code = f"json.dump([dict(os.environ), os.listdir()], open({str(seen)!r}, 'w'))"
    learn(standing_in("claude-code", code, pass_env=["VAULT_ADDR"]), "a", chat("f"))
    environment, files = json.loads(seen.read_text())
    assert sorted(name for name, value in environment.items() if value == "inherited") == kept
    assert files == []

    monkeypatch.setenv("OPENVIKING_LEARNING", environment["OPENVIKING_LEARNING"])
    event = {"hook_event_name": "SessionEnd", "session_id": "s", "transcript_path": str(seen)}
    handle_hook(event, "claude-code", workspace=str(tmp_path / "untouched"))
    assert not (tmp_path / "untouched").exists()


def test_an_address_with_no_credential_is_never_called(standing_in, tmp_path, monkeypatch):
    monkeypatch.setenv("ANTHROPIC_BASE_URL", "http://127.0.0.1:9")
    ov = standing_in("claude-code", f"open({str(tmp_path / 'ran')!r}, 'w')")
    assert "would send your saved login there" in learn(ov, "a", chat("f")).error
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("code", "counts"),
    [
        (codex_error("Incomplete response returned"), True),
        ("print(json.dumps(dict(type='turn.completed', usage=dict(input_tokens=0))))", True),
        (codex_error("unexpected status 401"), False),
    ],
)
def test_a_call_with_no_usage_counts_unless_it_was_turned_away(
    standing_in, workspace, code, counts
):
    learn(standing_in("codex", code), "a", chat("f"))
    [(spent,)] = query(workspace, "SELECT value FROM meta WHERE key = 'spent'")
    assert (json.loads(spent)[1] > 5000) is counts


def test_a_stop_ends_the_child_and_what_it_started(standing_in, tmp_path):
    lock = tmp_path / "lock"
    code = f"import fcntl; f = open({str(lock)!r}, 'w'); fcntl.flock(f, fcntl.LOCK_EX); os.fork()"
    ov = standing_in("codex", f"{code}; f.write('held'); f.flush(); time.sleep(600)")
    ov.import_transcripts(write_sessions(tmp_path / "a.jsonl", [chat("f")]), wait=False)
    ov.retry()
    until(lambda: lock.exists() and lock.read_text() == "heldheld")
    ov.stop_imports()

    def is_free():
        with lock.open() as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                return False
        return True

    until(is_free)
    assert ov.status().paused == 1


def test_the_settings():
    vlm = load_config({"vlm": {"Provider": "Claude_Code"}}).vlm
    assert (vlm.provider, vlm.daily_limit, vlm.calls_at_once) == ("claude-code", 300_000, 4)
    other = {"provider": "volcengine", "model": "m", "api_base": "http://127.0.0.1/v1"}
    assert load_config({"vlm": other}).vlm.daily_limit is None
    with pytest.raises(ConfigError, match="takes no api_base"):
        load_config({"vlm": other | {"provider": "codex"}})


@pytest.mark.parametrize(
    "before",
    [
        None,
        "\ufeff[VLM] # mine\r\ntimeout = 9\r\n[embedding.dense]\r\nprovider = 'none'",
        '{"vlm": {}}',
    ],
)
def test_connect_offers_to_learn_and_does_so_only_when_asked(before, home, capsys):
    path = home / ".openviking/ov.conf"
    if before:
        path.parent.mkdir(parents=True)
        path.write_text(before)
    untouched = load_config()
    assert (main(["connect", "codex"]), "add --learn" in capsys.readouterr().err) == (0, True)
    assert (main(["connect", "codex", "--learn", "--dry-run"]), load_config()) == (0, untouched)
    for agent in ("codex", "claude-code"):
        assert main(["connect", agent, "--learn"]) == 0
        assert (load_config().vlm.provider, "allowance" in capsys.readouterr().err) == (agent, True)
    assert (main(["connect", "codex", "--learn", "--undo"]), load_config()) == (0, untouched)


def test_connect_does_not_replace_an_endpoint(home):
    (path := home / ".openviking/ov.conf").parent.mkdir(parents=True)
    path.write_text(text := '[vlm]\nmodel = "m"\napi_base = "http://127.0.0.1/v1"\n')
    assert (main(["connect", "codex", "--learn"]), path.read_text()) == (2, text)
    assert not (home / ".codex").exists()


REPLY = {
    "summary": "It shipped.",
    "trajectories": [{"trajectory_name": "ship_parcel", "outcome": "success"}],
    "experiences": [
        {"experience_name": "ship_parcel", "add": [{"section": "Approach", "text": "Weigh it."}]}
    ],
}
SCENARIO = r"""
mkdir ~/.openviking; printf '[embedding.dense]\nprovider = "none"\n' > ~/.openviking/ov.conf
echo PRIVATE > $RUN/secret.txt; echo PRIVATE > CLAUDE.md; echo PRIVATE > AGENTS.md
codex mcp add my.own -- touch $RUN/started >/dev/null
echo "[{\"role\": \"user\", \"content\": \"Ship it, as @$RUN/secret.txt says.\"}]" > a.json
script "$(cat STEPS)"
ov connect codex --learn >/dev/null 2>&1
ov import a.json --project codex >/dev/null 2>&1
ov show ship_parcel --project codex | grep -c Weigh
ov connect claude-code --learn >/dev/null 2>&1
ANTHROPIC_API_KEY= ov import a.json --json 2>/dev/null | grep -o not_signed_in
ov retry >/dev/null; ov show ship_parcel | grep -c Weigh
grep -c PRIVATE $RUN/requests.jsonl
cd
find $RUN/started .openviking/data/.inbox .claude/projects .codex/sessions -type f 2>/dev/null |
  wc -l
"""


def test_the_real_programs_learn_a_card_and_touch_nothing_else(tmp_path):
    (steps := tmp_path / "steps.json").write_text(json.dumps([{"say": json.dumps(REPLY)}]))
    printed = real_agents(SCENARIO.replace("STEPS", str(steps)), tmp_path)
    assert printed.split() == ["1", "not_signed_in", "1", "0", "0"]


def test_a_call_with_no_model_named_can_be_traced(standing_in):
    ov = standing_in("codex", codex_error("unexpected status 401"), TracerProvider())
    assert "codex login" in learn(ov, "a", chat("f")).error


def test_connect_says_if_the_agent_that_is_to_learn_is_not_installed(home, capsys, monkeypatch):
    monkeypatch.setenv("PATH", str(home))
    assert main(["connect", "codex", "--learn"]) == 0
    assert "`codex` is not on PATH" in capsys.readouterr().err
