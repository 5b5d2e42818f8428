"""Which login a learner's agent is given. An address and its credential are never parted."""

import json

import pytest

from openviking import ConfigError, diagnose
from openviking.config.loading import load_config
from openviking.learning.llm.endpoint import AGENTS
from openviking_cli.main import main
from tests.helpers import KEYWORD_ONLY

pytestmark = pytest.mark.usefixtures("no_login")

URL, TOKEN, KEY = "ANTHROPIC_BASE_URL", "ANTHROPIC_AUTH_TOKEN", "ANTHROPIC_API_KEY"
GATEWAY = {URL: "https://ann:secret@a.invalid/secret", TOKEN: "secret"}
OTHER = {URL: "https://b.invalid", TOKEN: "of-b"}
BEDROCK = {"CLAUDE_CODE_USE_BEDROCK": "1", "AWS_PROFILE": "p", "AWS_BEARER_TOKEN_BEDROCK": "secret"}
VERTEX = {"CLAUDE_CODE_USE_VERTEX": "1", "GOOGLE_APPLICATION_CREDENTIALS": "f"}
FOUNDRY = {"CLAUDE_CODE_USE_FOUNDRY": "true", "ANTHROPIC_FOUNDRY_API_KEY": "secret"}
USER, PROJECT = ".claude/settings.json", "app/.claude/settings.local.json"
CODEX = ".codex/config.toml"
PROVIDER = 'model_provider = "g"\n[model_providers.g]\nbase_url = "https://a.invalid/v1"\n'
HEADER = 'env_http_headers = { "X-Team" = "TEAM" }\n'


@pytest.fixture
def login(home, monkeypatch):
    def find(agent, variables, files, **vlm):
        monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(home / "app"))
        for name, value in variables.items():
            monkeypatch.setenv(name, value)
        for name, content in files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            text = content if isinstance(content, str) else json.dumps(content)
            (home / name).write_text(f"\ufeff{text}")
        return AGENTS[agent](load_config({"vlm": {"provider": agent, **vlm}}).vlm).login()

    return find


@pytest.mark.parametrize(
    ("variables", "files", "left_out", "payer"),
    [
        ({"AWS_PROFILE": "p"}, {}, ["AWS_PROFILE"], "subscription"),
        (GATEWAY | {"ANTHROPIC_CUSTOM_HEADERS": "a: b"}, {}, [], f"{TOKEN}, at a.invalid"),
        ({KEY: "secret"}, {}, [], KEY),
        (
            {KEY: "k"},
            {".claude.json": {"customApiKeyResponses": {"rejected": ["k"]}}},
            [KEY],
            "own",
        ),
        ({TOKEN: "secret"}, {USER: {"env": {URL: OTHER[URL]}}}, [], "at b.invalid"),
        ({URL: OTHER[URL], "MINE": "k"}, {USER: {"apiKeyHelper": "echo $MINE"}}, [], "Helper"),
        (GATEWAY, {USER: {"env": OTHER}}, [URL, TOKEN], "at b.invalid"),
        (BEDROCK | {"AZURE_CLIENT_SECRET": "s"}, {}, ["AZURE_CLIENT_SECRET"], "Bedrock"),
        ({"AWS_PROFILE": "p"}, {USER: {"env": {"CLAUDE_CODE_USE_BEDROCK": 1}}}, [], "Bedrock"),
        (VERTEX, {}, [], "Vertex"),
        (FOUNDRY, {}, [], "Foundry"),
    ],
)
def test_claude_code_gets_the_user_s_login_whole(login, variables, files, left_out, payer):
    found = login("claude-code", variables, files)
    assert found.variables == {k: v for k, v in variables.items() if k not in left_out}
    assert payer in found.payer
    assert "secret" not in found.payer
    assert bool(found.terms) is ("subscription" in found.payer)


@pytest.mark.parametrize(
    ("agent", "variables", "files", "vlm"),
    [
        ("claude-code", {URL: OTHER[URL], "CLAUDE_CODE_OAUTH_TOKEN": "t"}, {}, {}),
        ("claude-code", {}, {"../managed/managed-settings.json": {"env": {URL: OTHER[URL]}}}, {}),
        ("claude-code", GATEWAY, {USER: {"env": {URL: OTHER[URL]}}}, {}),
        ("claude-code", GATEWAY, {USER: {"env": {TOKEN: "of-b"}}}, {}),
        (
            "claude-code",
            {URL: "b"},
            {USER: {"apiKeyHelper": "a"}, PROJECT: {"apiKeyHelper": "b"}},
            {},
        ),
        ("claude-code", GATEWAY, {}, {"api_key": "of-anthropic"}),
        ("claude-code", {}, {USER: "{"}, {}),
        ("claude-code", {"CLAUDE_CODE_USE_NEW": "1", "ANTHROPIC_NEW_BASE_URL": "b"}, {}, {}),
        ("codex", {}, {CODEX: f'{PROVIDER}env_key = "G_KEY"'}, {"api_key": "of-openai"}),
        ("codex", {}, {CODEX: f"{PROVIDER}{HEADER}requires_openai_auth = true"}, {}),
        ("codex", {}, {CODEX: "["}, {}),
    ],
)
def test_a_login_that_is_not_known_to_be_whole_is_refused(login, agent, variables, files, vlm):
    with pytest.raises(ConfigError):
        login(agent, variables, files, **vlm)


def test_a_key_in_ov_conf_replaces_the_session_s_and_goes_to_a_gateway_only_if_told(login):
    assert login("claude-code", {TOKEN: "t"}, {}, api_key="ours").variables == {KEY: "ours"}
    told = login("claude-code", OTHER, {}, api_key="ours", pass_env=[URL])
    assert told.variables == {KEY: "ours", URL: OTHER[URL]}


@pytest.mark.parametrize(
    ("files", "given", "payer"),
    [
        ({}, ["CODEX_API_KEY"], "CODEX_API_KEY"),
        ({CODEX: f'{PROVIDER}{HEADER}env_key = "G_KEY"'}, ["G_KEY", "TEAM"], "at a.invalid"),
        ({CODEX: f'{PROVIDER}env_key = "SAVED"', ".codex/.env": "SAVED=k"}, [], "SAVED"),
        ({CODEX: 'model_provider = "amazon-bedrock"'}, ["AWS_PROFILE"], "Bedrock"),
    ],
)
def test_codex_gets_the_variables_of_its_provider_only(login, files, given, payer):
    names = ("CODEX_API_KEY", "OPENAI_API_KEY", "G_KEY", "TEAM", "AWS_PROFILE", "CODEX_THREAD_ID")
    found = login("codex", dict.fromkeys(names, "set"), files)
    assert sorted(found.variables) == given
    assert payer in found.payer


def test_connect_and_doctor_say_what_pays(home, capsys, monkeypatch):
    assert main(["connect", "claude-code", "--learn", "--dry-run"]) == 0
    assert "legal-and-compliance" in capsys.readouterr().err
    monkeypatch.setenv(URL, OTHER[URL])
    assert main(["connect", "claude-code", "--learn"]) == 2
    assert not (home / ".openviking/ov.conf").exists()
    monkeypatch.setenv(TOKEN, "t")
    config = KEYWORD_ONLY | {"vlm": {"provider": "claude-code", "command": "/no/such/claude"}}
    [check] = [each for each in diagnose(config=config) if each.name == "login"]
    assert f"{TOKEN}, at b.invalid" in check.detail
    assert "legal" not in check.detail
