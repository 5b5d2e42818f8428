"""Redaction. The secrets are made up here, so that none stands in the repository."""

import json
import random
import string

import pytest

from openviking import ConfigError, OpenViking
from openviking.operations.curate import edit
from openviking.transcripts.items import parse_messages
from openviking.transcripts.secrets import Redactor
from tests.helpers import (
    KEYWORD_ONLY,
    everything_stored,
    files_holding,
    learn,
    lessons,
    tool,
    user,
    write_card,
    write_sessions,
)
from tests.test_moving import foreign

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


WORD = "Vw4marlin9Qe"


def redacted(messages):
    return "".join(each.to_json() for each in Redactor().messages(parse_messages(messages)))


@pytest.mark.parametrize(
    "form",
    [
        "twine upload --password '%s' dist/*",
        'deploy --token "%s" --prod',
        "deploy --db-password=%s",
        "DB_PASSWORD='%s and more' make migrate",
        "DB_PASS=%s rake db:migrate",
        "export PGPASSWORD=%s; psql",
        "MYSQL_PWD=%s mysql",
        "mvn -Dsonar.password=%s verify",
        "mysql -u root -p%s shop",
        "mysqldump -e 'a; b' \\\n  -p'%s' shop",
        "sshpass -p %s ssh -p 22 host",
        "docker login -u me -p %s registry.example",
        "echo %s | docker login -u me --password-stdin",
        "echo '%s' | sudo -S true",
        "redis-cli -h db -a %s ping",
        "curl -su admin:%s https://example.com",
        "curl -H 'X-Api-Key: %s' https://example.com",
        "sqlcmd -S db -U sa -P %s",
        "openssl pkcs12 -in a.p12 -passin pass:%s",
        "keytool -list -storepass %s",
        "aws configure set aws_secret_access_key %s",
        "gh secret set DEPLOY --body %s",
        "CREATE USER a IDENTIFIED BY '%s';",
        "ALTER ROLE a WITH PASSWORD '%s';",
        "machine example.com login me password %s",
        "Server=db;User Id=sa;Pwd=%s;",
        "<password>%s</password>",
        '<ns:ClientSecret type="text"><![CDATA[%s]]></ns:ClientSecret>',
        '<add key="ApiKey" value="%s"/>',
        "<name>db.password</name>\n  <value>%s</value>",
        "- name: DB_PASSWORD\n  value: %s",
        '[{"value": "%s", "name": "DB_PASSWORD"}]',
        '{"password": {"value": "%s"}}',
        r'{"body": "{\"password\": \"%s\"}"}',
        'os.environ["SMTP_PASSWORD"] = "%s"',
        'run(["tool", "--password", "%s"])',
        "auth: { user: 'me', pass: '%s' }",
        "ldapctl --bindpw %s",
        "connect(user='me', pw='%s')",
        "smtp.pswd: %s",
        "wifi_psk=%s",
        "grafana_pass = '%s'",
        "KENNWORT=%s ./start",
        'export CLAVE_BD="%s"',
    ],
)
def test_a_secret_is_found_in_text(form):
    assert WORD not in Redactor().text(form % WORD)


@pytest.mark.parametrize(
    "form",
    [
        "db:\n  password: %s\n  port: 1",
        "password=%s\n",
        "mysql -p%s",
        "/in?user=a&password=%s&b",
        "GRAFANA_PW=%s make up",
        "ROOTPW=%s make up",
        "MAIL_PSWD=%s make up",
        "export SVC_PASSW=%s",
    ],
)
def test_a_plain_word_is_found_where_it_is_clearly_a_value(form):
    assert Redactor().text(form % "swordfish") == form % "[REDACTED]"


@pytest.mark.parametrize(
    "arguments",
    [
        {"command": ["flyway", "migrate", "--password", WORD]},
        {"command": ["flyway", "--password", f"{WORD} x;y"]},
        {"command": ["mysql", "-u", "root", f"-p{WORD}"]},
        {"command": ["bash", "-lc", f"sshpass -p '{WORD}' ssh host"]},
        {"password": {"value": WORD}},
        {"name": "DB_PASSWORD", "value": WORD},
        {"Parameters": [{"ParameterKey": "MasterUserPassword", "ParameterValue": WORD}]},
        {"selector": "#password", "text": WORD},
        {"headers": [["X-Api-Key", WORD]]},
        {"env": {"SMTP_PASS": WORD}},
        {"env": {"MOT_DE_PASSE": WORD}},
        {"adminPw": WORD},
    ],
)
def test_a_secret_is_found_by_structure(arguments):
    assert WORD not in redacted(tool("run", arguments))


def test_a_secret_that_is_repeated_with_no_name_goes_too():
    assert WORD not in redacted(tool("login", {"password": WORD}, f"Error: {WORD} was refused"))


@pytest.mark.parametrize(
    "number",
    ["4111111111111111", "4111 1111 1111 1111", "5555-5555-5555-4444", "3782 822463 10005"],
)
def test_card_numbers_go(number):
    assert Redactor().text(f"Charge {number}, please.") == "Charge [REDACTED], please."
    assert "1111" not in redacted(tool("pay", {"card": {"number": 4111111111111111}}))


def test_what_an_agent_needs_back_is_kept(builtin):
    cursor = noise(40)
    arguments = {
        "next_page_token": cursor,
        "pageToken": cursor,
        "idempotency_key": cursor,
        "order_id": "4111111111111111",
        "max_tokens": 5,
        "has_password": "later",
        "password": {"type": "string", "description": "At least 8 characters"},
    }
    builtin.session("a").add_messages(tool("list", arguments, arguments))
    text = builtin.session("a").context(2000).text
    assert "[REDACTED]" not in text and text.count(cursor) == 6


@pytest.mark.parametrize(
    "text",
    [
        "docker run --name mysql -p3306:3306 -p 80:80 mysql",
        "mysql -u root -p shop; mkdir -p out; ssh -p 2222 host",
        "sshpass -f file ssh -p 22 host",
        "docker login --password-stdin -u me; tool --password $DB_PASSWORD --token-file a1b2c3d4",
        "password: string\nsecret: bool\n",
        "connect(password=password, api_key=settings.api_key, token=token2)",
        '{"password": "must be at least 8 characters", "pass": 120, "key": "Enter"}',
        "PWD=/home/a1/project2 OLDPWD=/home/a1",
        "--- PASS: TestLogin2 (0.01s)",
        "use the --password flag, or the --token option",
        "4111111111111112 and 1700000000000000 and 0.4111111111111111",
        "fields = ['password', 'email2field']",
        "password = getpass.getpass()",
        'api_key = "${OPENAI_API_KEY}"',
        "api_key: str | None = None",
        "max_tokens = 100000",
        "token = tokens[0]; CACHE_KEY = 'user_v2'; next_token = lexer.next()",
        "commit 4be1c09a77d2e8f04be1c09a77d2e8f04be1c09a",
        "see http://localhost:8080/users/@me and git@example.com:a/b.git",
        "pip install scikit-learn-extra-long-package-name; task-runner-with-a-long-name-1",
        "The password is incorrect.",
        "LANG=en_US.UTF-8 CC=gcc-12 ARCH=aarch64 PYTHON=python3.11 CONFIG=Release64 make",
        "COMMIT=4be1c09a77d2 MODEL=Qwen2.5-7B JAVA_OPTS=-Xmx4g CHARSET=utf8mb4 NODE=node@18 make",
        "BUILD_ID=Ab3dE5fG7h TEST=TestE2eV2Login LED_PIN=13 PWDEBUG=1 PW_WORKERS=4 make",
        "pw = 640; shipping = 4500; mapping: v2beta1",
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


def test_relearn_cleans_what_was_stored_before(workspace):
    call = tool("bash", {"command": f"mysql -u root -p{WORD} shop"})
    with OpenViking(workspace, config={**KEYWORD_ONLY, "redaction": {"enabled": False}}) as ov:
        learn(ov, "a", [user(f"Migrate with {WORD}."), *call])
        learn(ov, "gone", [user("Sign in."), *tool("bash", {"command": f"gem --password {WORD}"})])
        ov.delete("gone")
        ov.session("live").add_messages(call)
    assert files_holding(workspace, WORD.lower())
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        assert ov.relearn().redacted == 2
        assert files_holding(workspace, WORD.lower()) == []
        assert "-p[REDACTED] shop" in next(workspace.rglob("messages.jsonl")).read_text()
        assert ov.relearn().redacted == 0


def test_a_pin_code_goes():
    assert Redactor().text("SIM_PIN=4821 ./dial") == "SIM_PIN=[REDACTED] ./dial"


@pytest.mark.parametrize("way", ["import", "import to a server", "route"])
def test_a_note_is_redacted(builtin, serve, workspace, tmp_path, way):
    text = f"# Test database\n\nDB_PASS={WORD}\n"
    (note := tmp_path / "db.md").write_text(text)
    if way == "route":
        serve().ok("POST", "/notes", {"name": "db", "content": text})
    elif way == "import":
        builtin.import_transcripts(note)
        assert builtin.import_transcripts(note, dry_run=True).notes == {"unchanged": 1}
    else:
        api = serve({**KEYWORD_ONLY, "redaction": {"enabled": False}})
        builtin.import_transcripts(note, url=api.url)
    (stored,) = builtin.ls("note")
    assert builtin.show(stored.uri).content == text.replace(WORD, "[REDACTED]")
    assert files_holding(workspace, WORD.lower()) == []


def test_another_installation_s_memories_are_redacted(builtin, workspace, tmp_path):
    home = tmp_path / "old" / "viking" / "default" / "user" / "ann" / "memories"
    for kind in ("experiences", "trajectories", "preferences"):
        foreign(home / kind / "deploy.md", f"## Approach\n\n- Set DB_PASS={WORD} first.")
    builtin.import_transcripts(tmp_path / "old")
    (held,) = builtin.reviews()
    assert "Set DB_PASS=[REDACTED] first." in held.diff
    assert files_holding(workspace, WORD.lower()) == []


def test_an_edit_in_the_page_is_redacted(builtin, workspace):
    write_card(workspace, "deploy", "Build it.")
    draft = edit.open_draft(builtin._engine, "deploy")
    body = f"The vault has DB_PASS={WORD}\n\n## Approach\n\n- Run `mysql -p{WORD}`.\n"
    edit.save(builtin._engine, draft, body, draft.basis)
    assert lessons(builtin, "deploy") == ["Run `mysql -p[REDACTED]`."]
    assert files_holding(workspace, WORD.lower()) == []


def test_no_secret_of_a_query_is_sent_to_be_embedded(server, workspace):
    with OpenViking(workspace, config={"embedding": server.embedding()}) as ov:
        learn(ov, "a", [user("Migrate it."), *tool("migrate")])
        ov.quiesce()
        ov.recall(f"recall DB_PASS={WORD}")
        ov.find(f"find DB_PASS={WORD}")
    sent = [text for texts in server.embedding_inputs for text in texts if "DB_PASS" in text]
    assert sent == ["recall DB_PASS=[REDACTED]", "find DB_PASS=[REDACTED]"]


def test_ones_own_pattern_also_takes_numbers_and_ids(workspace):
    config = KEYWORD_ONLY | {"redaction": {"patterns": [r"\b\d{9}\b"]}}
    arguments = {"national_id": "123456789", "number": 123456789, "seats": 2}
    with OpenViking(workspace, config=config) as ov:
        learn(ov, "a", [user("Enrol me."), *tool("enrol", arguments)])
    assert files_holding(workspace, "123456789") == []


def test_a_relearn_redacts_a_comment_that_was_given_as_feedback(workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        learn(ov, "a", [user("Ship it."), *tool("ship")])
        ov.feedback("a", comment="Do not use quokkacode again.")
    assert files_holding(workspace, "quokkacode")
    config = KEYWORD_ONLY | {"redaction": {"patterns": ["quokkacode"]}}
    with OpenViking(workspace, config=config) as ov:
        ov.relearn()
    assert files_holding(workspace, "quokkacode") == []
