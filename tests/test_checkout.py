"""What a checkout keeps from an agent: repeats of its instructions, conflicts, and what is gone."""

import json
import os
import subprocess

import pytest

from openviking import InputError, OpenViking, handle_hook
from openviking.advice.lessons import OWN, ReadLesson
from openviking.recall.checkout.overlaps import Checkout
from openviking.recall.checkout.workplace import Workplace
from openviking_cli.main import main
from tests.helpers import KEYWORD_ONLY, PATIENCE, files_holding, user, write_config
from tests.test_advice import FIX, NO_DB, teach_fix
from tests.test_pitfalls import fails

RULE = "Never edit files in `vendor/`."
MAKEFILE = "test:\n\tpytest\n"


def put(root, files):
    for name, text in files.items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_bytes(text.encode())


def git(root, *arguments):
    who = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
    subprocess.run(["git", "-C", root, *who, *arguments], check=True, capture_output=True)


@pytest.fixture
def repo(tmp_path):
    (root := tmp_path / "shop").mkdir()
    git(root, "init")
    return root


def fate(folder, text, agent="codex", **more):
    lesson = ReadLesson(OWN, 1, 1, "rule", "Preferences", text, **more)
    overlap = Checkout(Workplace(str(folder), agent)).overlap(lesson)
    return overlap.reason if overlap else "told"


@pytest.mark.parametrize(
    ("said", "lesson", "expected"),
    [
        (f"\ufeff# Shop\r\n\r\n* **{RULE}**\r\n", "Don't edit files in `vendor/`", "repeated"),
        ("- Never edit files\n  in `vendor/`. Be brief.", RULE, "repeated"),
        ("## Never\n\n- Commit to main", "Do not commit to main.", "repeated"),
        ("Use `prek` instead of `pre-commit` for hooks.", "Never use `pre-commit`.", "repeated"),
        ("- 不要使用 `pip`，请使用 `uv`。", "不要使用 `pip`。", "repeated"),
        ("Kirjoita kommentit suomeksi.", "Kirjoita kommentit suomeksi!", "repeated"),
        (f"<!-- {RULE} -->", RULE, "told"),
        (RULE, "Never edit files in `dist/`.", "told"),
        (RULE, f"{RULE} Patch them at build time.", "told"),
        ("Never force push to main.", "Never force push.", "told"),
        ("## In tests\n\n- Never use mocks.", "Never use mocks.", "told"),
        ("Run `make ci` before committing.", "Run `make ci` before pushing.", "told"),
        ("Do not use `flake8`: use `ruff`.", "Lint with `python -m flake8 .`.", "conflict"),
        ("Use `prek` instead of `pre-commit`.", "Lint with `uv run pre-commit run`.", "conflict"),
        ("Never pass `--no-verify`.", "If it fails, use `git commit --no-verify`.", "conflict"),
        ("Always run `ruff check`.", "Never use `ruff`.", "conflict"),
        ("Use pnpm, not npm.", "Use npm, not pnpm.", "conflict"),
        ("Keep lines under 100 characters.", "Keep lines under 120 characters.", "conflict"),
        ("Nunca uses `docker-compose`.", "Arranca con `docker-compose up -d`.", "conflict"),
        ("Do not use `flake8`: use `ruff`.", "Lint with `ruff check .`.", "told"),
        ("Never use `pip`; use `uv`.", "Install with `uv pip install -e .`.", "told"),
        ("Use `uv run` instead of `pytest`.", "Test with `uv run pytest -q`.", "told"),
        ("Use `pytest -n 2`, not `pytest`.", "Test with `pytest -n 2 -q`.", "told"),
        ("Never run `git push` on main.", "Publish with `git push -u origin`.", "told"),
        ("Never run `npm i` unless asked.", "When asked, run `npm i -D`.", "told"),
        ("CI does not run `mypy`.", "Check types with `mypy --strict`.", "told"),
        (RULE, "After an upgrade, run `go mod vendor`.", "told"),
        ("Deploy with `make deploy`.", "Never run `make deploy`.", "told"),
    ],
)
def test_a_lesson_against_an_instruction(tmp_path, said, lesson, expected):
    put(tmp_path, {"AGENTS.md": said})
    assert fate(tmp_path, lesson) == expected


@pytest.mark.parametrize(
    ("files", "readers"),
    [
        ({"CLAUDE.md": RULE}, ["claude-code"]),
        ({"AGENTS.md": RULE}, ["claude-code", "codex", None]),
        ({"AGENTS.md": RULE, "CLAUDE.md": "See `@AGENTS.md`."}, ["codex"]),
        (
            {"CLAUDE.md": "@doc/a.md", "doc/a.md": "@b.md", "doc/b.md": f"@a.md\n\n{RULE}"},
            ["claude-code"],
        ),
        ({"CLAUDE.md": "@../other.md", "../other.md": RULE}, []),
        ({".claude/rules/a/b.md": RULE}, ["claude-code"]),
        ({".claude/rules/b.md": f"---\r\npaths: ['*.go']\r\n---\r\n\r\n{RULE}"}, []),
        (
            {"CLAUDE.md": RULE, ".claude/settings.json": '{"claudeMdExcludes": ["**/CLAUDE.md"]}'},
            [],
        ),
        ({"../home/.claude/CLAUDE.md": RULE}, ["claude-code"]),
        ({"../home/.codex/AGENTS.md": RULE}, ["codex"]),
        ({"AGENTS.md": RULE, "AGENTS.override.md": "Be brief."}, ["claude-code"]),
        ({"AGENTS.md": "\n" * 33_000 + RULE}, ["claude-code"]),
        ({"AGENTS.md": RULE + "\n" * 300_000}, []),
        ({"web/AGENTS.md": RULE, "web/CLAUDE.md": RULE}, []),
    ],
)
def test_each_agent_reads_its_own_files(tmp_path, files, readers):
    put(root := tmp_path / "shop", files)
    agents = ("claude-code", "codex", None)
    assert [each for each in agents if fate(root, RULE, each) == "repeated"] == readers


def test_a_subfolder_has_the_roots_instructions_and_a_pipe_is_not_read(repo):
    put(repo, {"AGENTS.md": RULE, "web/a.js": ""})
    if hasattr(os, "mkfifo"):
        os.mkfifo(repo / "web/AGENTS.md")
    assert fate(repo / "web", RULE) == "repeated"


def test_what_is_gone(repo):
    files = {
        "Makefile": f"include more.mk\n{MAKEFILE}docs-%:\n\tx\n",
        "more.mk": "seed: test\n",
        "web/package.json": json.dumps({"scripts": {"build": "x"}}),
        "justfile": "@check *args:\n  x\n",
        "scripts/dev.sh": "",
        "src/new.py": "",
        "src/old.py": "",
        ".gitignore": "scripts/made.sh\n",
    }
    put(repo, files)
    git(repo, "add", ".")
    git(repo, "commit", "-m", "Start")
    git(repo, "rm", "src/old.py")
    gone = [
        "Run `make reset` and then `make test`.",
        "Run `npm run lint`.",
        "Vor dem Release `just ship` ausführen.",
        "Start it with `bash scripts/up.sh`.",
        "The settings are in `old.py`.",
        "The settings are in src/old.py.",
    ]
    told = [
        "Run `make test`, `make seed` and `make docs-html`.",
        "Run `make -C ../other reset`.",
        "Run `npm run build` and `just check`.",
        "Run `yarn tsc`.",
        "Run `scripts/made.sh`.",
        "Run `python path/to/script.py`.",
        "Write the plan to `src/plan.md`.",
        "Never bring back `src/old.py`.",
        "`src/old.py` is now `new.py`.",
        "If `make reset` fails, use `pytest --create-db`.",
    ]
    assert [each for each in gone + told if fate(repo, each) == "gone"] == gone


def test_nothing_is_gone_from_a_folder_that_git_does_not_know(tmp_path):
    put(tmp_path, {"Makefile": MAKEFILE})
    assert fate(tmp_path, "Run `make reset`.") == "told"


def test_the_checkout_is_read_whenever_a_lesson_is_told(builtin, workspace, repo):
    teach_fix(builtin, times=2)
    builtin.remember(RULE)
    with OpenViking(workspace, config=KEYWORD_ONLY, checkout=repo, agent="codex") as ov:

        def told():
            after_error = ov.advise(fails("make test", NO_DB)).text
            return [FIX in e for e in (ov.brief().text, after_error, ov.recall("run tests").text)]

        assert told() == [True, True, True]
        assert RULE in ov.advise([user("Edit the files in vendor.")]).text
        version = ov.handbook().version
        put(repo, {"AGENTS.md": f"- {RULE}\n- Never run `make test`.\n- Never use `{FIX}`."})
        assert told() == [False, False, False]
        assert RULE not in ov.advise([user("Edit the files in vendor.")]).text
        assert ov.handbook().version == version
    assert RULE in builtin.brief().text


def test_a_conflict_is_reported_and_a_persons_lesson_is_still_told(
    workspace, repo, tmp_path, monkeypatch, capsys
):
    def ov(*words):
        assert (
            main([*words, "--project", ".", "--workspace", str(workspace), "--config", config]) == 0
        )
        return "".join(capsys.readouterr())

    config = str(write_config(tmp_path / "ov.conf", KEYWORD_ONLY))
    monkeypatch.chdir(repo)
    put(repo, {"CLAUDE.md": f"# Shop\n\n- Never use `flake8`.\n- {RULE}\n"})
    ov("remember", "Lint with `flake8 .`.")
    ov("remember", RULE)
    assert "flake8 ." in ov("brief")
    assert RULE in ov("brief")
    assert RULE not in ov("brief", "--agent", "claude-code")
    assert "conflicts with CLAUDE.md:3" in ov("status")
    assert "still told; CLAUDE.md:3: Never use `flake8`." in ov("handbook")
    assert "CLAUDE.md:3" not in ov("handbook", "--agent", "codex")


@pytest.mark.parametrize(
    "given",
    [
        {"agent": "codex"},
        {"checkout": "no such folder"},
        {"checkout": ".", "agent": "claude"},
        {"checkout": ".", "url": "http://127.0.0.1:1"},
    ],
)
def test_a_checkout_that_cannot_count_is_refused(given):
    with pytest.raises(InputError):
        OpenViking(**given)


@pytest.mark.slow
def test_hooks(builtin, workspace, repo, tmp_path, monkeypatch):
    def fire(kind, agent="claude-code", **fields):
        event = {"hook_event_name": kind, "session_id": agent, "cwd": str(repo), **fields}
        return handle_hook(event, agent, workspace=str(workspace), config=config, project="default")

    monkeypatch.setattr("openviking.hooks.origin._MAKING_SECONDS", PATIENCE)
    config = str(write_config(tmp_path / "ov.conf", KEYWORD_ONLY))
    put(repo, {"CLAUDE.md": RULE, "scripts/other.sh": ""})
    builtin.remember(RULE)
    builtin.remember("First run `scripts/zebra.sh`.", "deploy")
    call = {"tool_name": "Bash", "tool_input": {"command": "deploy"}, "tool_response": "ok"}
    assert fire("SessionStart") == ""
    assert RULE in fire("SessionStart", "codex")
    assert RULE in fire("SubagentStart", agent_id="a", agent_type="Explore")
    assert not files_holding(workspace / ".inbox", "zebra")
    with monkeypatch.context() as quick:
        quick.delattr("openviking.hooks.answers.answer")
        assert fire("PostToolUse", **call) == ""
    with monkeypatch.context() as unread:
        unread.delattr("openviking.recall.checkout.overlaps.Checkout")
        assert fire("UserPromptSubmit", prompt="Hello there.") == ""
    put(repo, {"scripts/zebra.sh": ""})
    assert "zebra" in fire("PostToolUse", **call)
