"""Redaction. The secrets are made up here, so that none stands in the repository."""

import json
import random
import string

import pytest

from openviking import ConfigError, OpenViking
from openviking.transcripts.secrets import Redactor
from tests.helpers import KEYWORD_ONLY, everything_stored, learn, tool, user, write_sessions

chance = random.Random(3)


def noise(length, alphabet=string.ascii_letters + string.digits):
    return "".join(chance.choices(alphabet, k=length - 1)) + "7"


SECRETS = [
    ("export OPENAI_API_KEY=%s", "sk-" + noise(48)),
    ("my token is %s, keep it safe", "ghp_" + noise(36)),
    ("密钥 %s", "dop_v1_" + noise(64, "0123456789abcdef")),
    ("id %s", "AKIA" + noise(16, string.ascii_uppercase)),
    ("aws_secret_access_key = %s", noise(40)),
    ("curl -H 'Authorization: Bearer %s'", noise(30)),
    ("psql postgres://admin:%s@db.internal:5432/app", "p@ss-word"),
    ("redis://:%s@localhost", "swordfish"),
    ('{"password": "%s"}', "correcthorse"),
    ("My password is %s", "tr0ub4dor"),
    ("GET /hook?token=%s&x=1", noise(20)),
    ('{"token": "%s"}', noise(32, "0123456789abcdef")),
    ("Authorization: Token %s", noise(32, "0123456789abcdef")),
    ("login --password %s --verbose", "batterystaple"),
    ("AZURE_OPENAI_KEY=%s", noise(32, "0123456789abcdef")),
    ("DB_PASSWORD=%s", "nodigitsinthis"),
    ("API_KEY  = '%s'", noise(12)),
    ("postgres://app:%s@db", "Xk3/9aQ+zz1"),
    ("git clone https://%s@example.com/a.git", noise(30)),
    ("1→-----BEGIN " + "PRIVATE KEY-----\n     2→%s", noise(64)),
    ("cookie %s", f"eyJ{noise(20)}.eyJ{noise(30)}.{noise(30)}"),
    ("-----BEGIN RSA " + "PRIVATE KEY-----\n%s\n-----END RSA PRIVATE KEY-----", noise(64)),
    ("-----BEGIN " + "PRIVATE KEY-----\n%s", noise(64)),
]


@pytest.mark.parametrize("way", ["commit", "import"])
def test_no_secret_is_stored_or_sent(open_llm, server, workspace, tmp_path, way):
    messages = [*tool("login", {"user": "sam", "password": "plainword", "secret": 48151623})]
    for form, secret in SECRETS:
        text = form % secret
        messages += [user(text), *tool("bash", {"command": text}, {"stdout": f"out:\n{text}"})]
    ov = open_llm()
    if way == "commit":
        learn(ov, "a", messages)
    else:
        ov.import_transcripts(write_sessions(tmp_path / "a.jsonl", [messages]))
    kept = everything_stored(workspace) + json.dumps([r.body for r in server.requests]).encode()
    assert [
        s for _, s in [*SECRETS, ("", "plainword"), ("", "48151623")] if s[-8:].encode() in kept
    ] == []
    assert b"postgres://admin:[REDACTED]@db.internal" in kept


@pytest.mark.parametrize(
    "text",
    [
        "password = getpass.getpass()",
        'api_key = "${OPENAI_API_KEY}"',
        "api_key: str | None = None",
        "max_tokens = 100000",
        "token = tokens[0]; CACHE_KEY = 'user_v2'; next_token = lexer.next()",
        "commit 4be1c09a77d2e8f04be1c09a77d2e8f04be1c09a",
        "see http://localhost:8080/users/@me and git@example.com:a/b.git",
        "pip install scikit-learn-extra-long-package-name; task-runner-with-a-long-name-1",
        "The password is incorrect.",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert Redactor().text(text) == text


@pytest.mark.parametrize(
    ("settings", "left"),
    [
        ({"patterns": [r"ACME-\d+"]}, "[REDACTED] a://b:[REDACTED]@c"),
        ({"enabled": False}, "ACME-1 a://b:pw@c"),
    ],
)
def test_ov_conf_adds_patterns_or_turns_it_off(workspace, settings, left):
    with OpenViking(workspace, config={**KEYWORD_ONLY, "redaction": settings}) as ov:
        ov.session("a").add_messages([user("ACME-1 a://b:pw@c")])
        assert ov.session("a").context(100).text == f"user: {left}"


def test_a_bad_pattern_is_a_config_error(workspace):
    with pytest.raises(ConfigError, match=r"redaction\.patterns\.0.*regular expression"):
        OpenViking(workspace, config={"redaction": {"patterns": ["("]}})
