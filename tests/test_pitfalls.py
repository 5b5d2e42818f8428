"""What the builtin learner makes of shells and editors: pitfalls, usual commands, and no more."""

import random
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openviking import OpenViking, Trigger
from openviking.domain.gaps import has_error
from openviking.domain.invocations import main_invocations
from openviking.learning.errors import fixed_part
from openviking.learning.lint import violations
from tests.coding import HOME, edit, fails, learned, ok, session, teach
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    card,
    card_file,
    cards,
    learn,
    lessons,
    tool,
    write_sessions,
)

NO_DATABASE = "Error: connect ECONNREFUSED 127.0.0.1:5432"
NO_MODULE = "E   ModuleNotFoundError: No module named 'shop'"


@pytest.mark.parametrize(
    ("calls", "advice"),
    [
        (
            [fails("make test", "error: DB is not set"), ok("make test DB=local", "3 passed")],
            "add `DB=local`",
        ),
        (
            [
                fails("cargo test", "error: target `api` requires a feature"),
                ok("cargo test --all-features"),
            ],
            "add `--all-features`",
        ),
        (
            [
                fails("rspec spec/a_spec.rb", "KeyError: key not found"),
                ok("RAILS_ENV=test rspec spec/a_spec.rb"),
            ],
            "set `RAILS_ENV=test`",
        ),
        (
            [fails("pytest -q", NO_MODULE), ok("uv run pytest -x 2>&1 | tail -5")],
            "use `uv run pytest`",
        ),
        (
            [fails("python sync.py", "bash: python: command not found"), ok("python3 sync.py")],
            "use `python3`",
        ),
        (
            [
                fails("npm install", 'npm error Unsupported URL Type "workspace:"'),
                ok("pnpm install"),
            ],
            "use `pnpm install`",
        ),
        (
            [fails("mvn test", "bash: mvn: command not found"), ok("./mvnw test")],
            "use `./mvnw test`",
        ),
        (
            [
                fails("npm test", NO_DATABASE),
                ok("docker ps"),
                ok("docker compose up -d db"),
                ok("npm test"),
            ],
            "run `docker compose up -d db` first",
        ),
        (
            [fails("pytest", NO_MODULE), ok("source .venv/bin/activate && pytest")],
            "run `source .venv/bin/activate` first",
        ),
        (
            [
                edit(),
                fails("npm test", "npm error Could not read package.json"),
                ok(f"cd {HOME}/web && npm test"),
            ],
            "run it in `web`",
        ),
        (
            # The change got past the error, and the job worked once the code was mended.
            [
                fails("pytest", NO_MODULE),
                fails("uv run pytest", "1 failed"),
                edit(),
                ok("uv run pytest"),
            ],
            "use `uv run pytest`",
        ),
    ],
)
def test_a_fix_that_is_plainly_the_cause_is_learned_at_once(builtin, calls, advice):
    teach(builtin, *calls)
    (lesson,) = learned(builtin, "Reflect")
    assert lesson.startswith("If `")
    assert lesson.endswith(f"”, {advice}.")


REFUSAL = "User rejected the tool call"


@pytest.mark.parametrize(
    "calls",
    [
        pytest.param([fails("pytest", "E   assert 1 == 2"), ok("pytest --lf")], id="an assertion"),
        pytest.param(
            [fails("go build ./...", "a.go:3:1: undefined: x"), edit("a.go"), ok("go build ./...")],
            id="work in progress",
        ),
        pytest.param([fails("pytest", NO_MODULE), ok("pytest tests/test_a.py")], id="fewer files"),
        pytest.param([fails("pytest", NO_MODULE), ok("pytest -k cart")], id="fewer tests"),
        pytest.param(
            [fails("pytest", NO_MODULE), ok("pytest --ignore=legacy")], id="some left out"
        ),
        pytest.param(
            [fails("make test-all", NO_DATABASE), ok("make test-unit")], id="a lesser task"
        ),
        pytest.param(
            [fails("npm test", NO_DATABASE), ok("npm test"), ok("CI=1 npm test")],
            id="it passed by itself",
        ),
        pytest.param(
            [fails("npm ci", "npm error network timeout"), ok("npm run build"), ok("npm ci")],
            id="transient",
        ),
        pytest.param(
            [fails("git stash pop", "error: could not restore files"), ok("git stash drop")],
            id="dropping a stash",
        ),
        pytest.param(
            [fails("git push", "error: failed to push some refs"), ok("git push --force")],
            id="forcing",
        ),
        pytest.param(
            [fails("git commit -m a", "error: hook refused it"), ok("git commit -m a --no-verify")],
            id="skipping hooks",
        ),
        pytest.param(
            [fails("mvn package", "[ERROR] No tests can run"), ok("mvn package -DskipTests")],
            id="skipping tests",
        ),
        pytest.param(
            [fails("npm test", NO_DATABASE), ok("npx prisma migrate reset"), ok("npm test")],
            id="a reset",
        ),
        pytest.param(
            [fails("make", "cc: cannot open it"), ok("rm -rf out"), ok("make deps"), ok("make")],
            id="a removal too",
        ),
        pytest.param(
            [fails("make install", "cp: permission denied"), ok("sudo make install")], id="sudo"
        ),
        pytest.param(
            [
                fails("npm test", "Error: Cannot find module 'zod'"),
                ok("npm install zod"),
                ok("npm test"),
            ],
            id="a new dependency",
        ),
        pytest.param(
            [tool("Bash", {"command": "git push"}, REFUSAL), ok("git push")], id="a refusal"
        ),
        pytest.param([fails("npm test", NO_DATABASE)], id="no fix"),
    ],
)
def test_these_teach_no_fix_however_often_they_happen(builtin, calls):
    teach(builtin, *calls, times=3)
    for text in learned(builtin, "Reflect"):
        assert re.fullmatch(r"`[^`]+` keeps failing with “[^”]+”\.[^`]*", text)
    assert not any("skip" in text for text in learned(builtin, "Approach"))


def test_a_doubtful_fix_waits_for_a_second_session_and_then_rests_on_both(builtin):
    calls = [fails("npm test", NO_DATABASE), edit(), ok("docker compose up -d"), ok("npm test")]
    teach(builtin, *calls, *calls)
    assert learned(builtin, "Reflect") == []
    teach(builtin, *calls)
    (_, lesson) = builtin.why("run_tests").lessons
    assert lesson.trigger == Trigger(call="npm test", error="connect ECONNREFUSED")
    shown = [[(e.number, e.guessed) for e in source.messages] for source in lesson.sources]
    assert shown == [[(2, False), (4, False), (5, False)]] * 2


def test_an_error_that_names_its_own_fix_is_a_lesson_only_if_it_recurs(builtin):
    calls = [
        fails("kubectl get pods --wide", "error: unknown flag: --wide"),
        ok("kubectl get pods"),
    ]
    teach(builtin, *calls)
    assert cards(builtin) == []
    teach(builtin, *calls)
    assert lessons(builtin, "use_kubectl") == [
        "If `kubectl get` fails with “unknown flag: --wide”, leave out `--wide`."
    ]


def test_one_error_of_several_jobs_is_one_lesson(builtin):
    for task in ("lint", "build"):
        run = f"pnpm run {task}"
        teach(builtin, fails(run, "sh: nx: command not found"), ok("pnpm install"), ok(run))
    assert learned(builtin, "Reflect") == [
        "If `pnpm run` fails with “nx: command not found”, run `pnpm install` first."
    ]


def lint_session(name, file="src/cart.py"):
    output = f"src/cart.py:{len(name)}:5: T201 `print` found in `{name}`\nFound 1 error."
    return [edit(file), fails("ruff check .", output), edit(file), ok("ruff check .")]


def test_a_lint_rule_that_keeps_failing_is_told_before_such_a_file_is_edited(builtin, workspace):
    teach(builtin, *lint_session("total"))
    teach(builtin, *lint_session("untouched", "src/other.py"))
    assert learned(builtin, "Reflect") == []
    teach(builtin, *lint_session("discount"))
    assert (
        "- Lint rule `T201` keeps failing: “`print` found in …”.\n"
        "  - on call: `ruff check`\n  - on editing: `.py`\n"
    ) in card_file(workspace, "lint_code").read_text()


@pytest.mark.parametrize(
    ("output", "rule", "message"),
    [
        ("a.go:3:2: G204: Subprocess launched (gosec)", "gosec G204", "Subprocess launched"),
        (
            "a.py:1:0: C0114: Missing docstring (missing-docstring)",
            "missing-docstring",
            "Missing docstring",
        ),
        ("E501 Line too long\n --> a.py:3:89\n  |", "E501", "Line too long"),
        ("a.py:3: error: Add a type  [no-untyped-def]", "no-untyped-def", "Add a type"),
        (
            "/x/a.ts\n  3:1  error  Unexpected any  @typescript-eslint/no-explicit-any",
            "@typescript-eslint/no-explicit-any",
            "Unexpected any",
        ),
        ("a.ts:3:1 lint/style/useConst  FIXABLE ━━━\n\n  × Use const.\n", "useConst", "Use const."),
        ("a.ts(3,1): error TS7006: It has an 'any' type.", "TS7006", "It has an 'any' type."),
        ("a.rb:3:1: C: [Correctable] Style/Not: Use ! here.", "Style/Not", "Use ! here."),
        (
            "error: used `unwrap()`\n --> a.rs:3:1\n = help: see https://x.io/rust-clippy/master/index.html#unwrap_used",
            "unwrap_used",
            "used `unwrap()`",
        ),
        (
            "[WARN] /x/A.java:3:1: Missing a comment. [JavadocMethod]",
            "JavadocMethod",
            "Missing a comment.",
        ),
        ("a.sh:3:6: note: Double quote it. [SC2086]", "SC2086", "Double quote it."),
        ("a.py:3: error: Wrong argument  [arg-type]", None, None),
        ("a.ts(3,1): error TS2304: Cannot find name 'x'.", None, None),
        ("a.py:3:1: F821 Undefined name `x`", None, None),
        ("a.go:3:1: undefined: x (typecheck)", None, None),
    ],
)
def test_a_linter_s_rule_is_read_and_unfinished_code_is_not(output, rule, message):
    found = [(each.rule, each.message) for each in violations(output)]
    assert found == ([(rule, message)] if rule else [])


def test_a_file_that_is_looked_for_under_the_wrong_name_again_and_again(builtin):
    def read(name, result):
        return tool("Read", {"file_path": f"{HOME}/{name}"}, result)

    calls = [read("compose.yml", "Error: File does not exist."), read("compose.yaml", "services:")]
    teach(builtin, *calls, times=2)
    assert lessons(builtin, "find_files") == ["There is no `compose.yml`: read `compose.yaml`."]


def test_one_success_establishes_a_job_s_command_and_a_more_used_one_replaces_it(builtin):
    teach(
        builtin, ok("pytest -q tests/test_a.py -k total | tail"), ok("ls"), ok("git status"), day=9
    )
    assert lessons(builtin, "run_tests") == ["Run the tests with `pytest <path>`."]
    assert cards(builtin) == ["run_tests"]
    teach(builtin, ok("make test"), ok("pip install requests"), day=2)
    teach(builtin, ok("make test"), fails("tox", "1 failed"), day=1)
    teach(builtin, ok("tox"), day=10)
    (lesson,) = card(builtin, "run_tests").lessons
    assert (lesson["text"], len(lesson["sources"])) == ("Run the tests with `make test`.", 2)
    assert cards(builtin) == ["run_tests"]


def test_a_person_s_command_for_a_job_gets_no_rival(builtin, workspace):
    teach(builtin, ok("pytest"))
    file = card_file(workspace, "run_tests")
    file.write_text(file.read_text().replace("`pytest`", "`make check`"))
    teach(builtin, ok("tox"), ok("pytest"), times=2)
    (lesson,) = card(builtin, "run_tests").lessons
    assert (lesson["text"], lesson["sources"]) == ("Run the tests with `make check`.", [])


@pytest.mark.parametrize(
    ("line", "family", "job"),
    [
        ("cd app && CI=1 npm run build 2>&1 | tail -5", "npm run build", "build"),
        (".venv/bin/python -m pytest tests/", "pytest", "test"),
        ("uv run --extra dev mypy src", "mypy", "typecheck"),
        ("./gradlew clean :app:testDebugUnitTest", "gradlew :app:testDebugUnitTest", "test"),
        ("pnpm --filter web lint:fix", "pnpm lint:fix", "lint"),
        ("cargo +nightly fmt --all", "cargo fmt", "format"),
        ("python manage.py test shop", "python manage.py test", "test"),
        ("bundle exec rake spec", "rake spec", "test"),
        ("./scripts/test.sh", "test.sh", "test"),
        ("docker build .", "docker build", None),
        ("git commit -m 'a; make test'", "git commit", None),
        ("while true; do curl x; done", "curl", None),
    ],
)
def test_a_command_is_known_by_its_family_and_its_job(line, family, job):
    assert [(run.family, run.job) for run in main_invocations(line)] == [(family, job)]


@pytest.mark.parametrize(
    ("quiet", "days", "is_kept"), [(24, 1, True), (25, 1, False), (10, 7, False)]
)
def test_a_pitfall_fades_while_its_command_keeps_working(builtin, tmp_path, quiet, days, is_kept):
    teach(builtin, fails("npm test", NO_DATABASE), ok("make setup"), ok("npm test"), day=0)
    later = [session(ok("npm test"), day=days * n) for n in range(1, quiet + 1)]
    for number, messages in enumerate(later):
        messages[0]["content"] += f" Part {number}."
    builtin.import_transcripts(write_sessions(tmp_path / "later.jsonl", later))
    assert bool(learned(builtin, "Reflect")) == is_kept
    assert learned(builtin, "Approach") == ["Run the tests with `npm test`."]


def test_forgetting_one_of_two_sessions_takes_a_lesson_that_needed_both(builtin):
    for name in ("a", "b", "c"):
        learn(builtin, name, session(*lint_session(f"total_{name}")))
    builtin.forget("a")
    builtin.quiesce()
    assert len(learned(builtin, "Reflect")) == 1
    builtin.forget("b")
    builtin.quiesce()
    assert learned(builtin, "Reflect") == []


def test_an_undone_session_is_no_precedent(builtin):
    builtin.undo(learn(builtin, "a", session(*lint_session("total"))).id)
    teach(builtin, *lint_session("discount"))
    assert learned(builtin, "Reflect") == []


@pytest.mark.slow
def test_both_modes_learn_the_same_in_any_order(tmp_path):
    sessions = [session(*lint_session(f"name_{n}"), ok("make test"), day=n) for n in range(4)]
    sessions += [session(fails("pytest", NO_MODULE), ok("uv run pytest"), day=n) for n in (5, 6)]
    results = []
    for seed, mode in enumerate(("per_trajectory", "batch", "batch")):
        random.Random(seed).shuffle(sessions)
        with OpenViking(tmp_path / str(seed), config=KEYWORD_ONLY) as ov:
            ov.import_transcripts(write_sessions(tmp_path / f"{seed}.jsonl", sessions), mode=mode)
            shown = (each for name in cards(ov) for each in card(ov, name).lessons)
            results.append({each["text"]: len(each["sources"]) for each in shown})
    assert sorted(results[0].values()) == [2, 4, 4, 4]
    assert results[1:] == [results[0]] * 2


def test_the_example_coding_sessions(builtin):
    builtin.import_transcripts(EXAMPLES / "coding.json")
    assert lessons(builtin, "run_tests") == [
        "Run the tests with `uv run pytest`.",
        "If `pytest` fails with “ModuleNotFoundError: No module named 'ledgerly'”, "
        "use `uv run pytest`.",
    ]
    assert lessons(builtin, "use_alembic")[0].endswith("run `docker compose up -d db` first.")
    assert not {"edit_files", "work_on_files"} & set(cards(builtin))


@pytest.mark.parametrize(
    ("cause", "fixed"),
    [
        (
            "src/a.ts(5,8): error TS2307: Cannot find module '@shop/core'",
            "error TS2307: Cannot find module '@shop/core'",
        ),
        ("Error: open /home/kim/x/a.db: no such file after 3.2s", "open …: no such file after"),
        ("panic: id 'ab12345' must be 8 long [recovered]", "panic: id '…' must be 8 long"),
        ("Error: 42", ""),
    ],
)
def test_the_fixed_part_of_an_error(cause, fixed):
    assert fixed_part(cause) == fixed


@settings(derandomize=True, max_examples=300, deadline=None)
@given(
    st.lists(
        st.sampled_from([*"'\"():.,/-", " ", " ", "Error", "a.py", "12", "4096", "in", "x/y/z"])
    )
)
def test_an_error_always_has_its_own_fixed_part(pieces):
    cause = " ".join("".join(pieces).split())
    assert not (fixed := fixed_part(cause)) or has_error(fixed, cause)


@settings(derandomize=True, max_examples=200, deadline=None)
@given(
    st.lists(
        st.sampled_from(
            ["uv", "run", "npx", "--", "-m", "python", "''", "&&", "cd", "A=1", "|", "."]
        )
    )
)
def test_any_line_has_families_that_are_words_of_it(words):
    for run in main_invocations(" ".join(words)):
        assert all(word in " ".join(words) for word in run.call.split())
        assert run.job is None
