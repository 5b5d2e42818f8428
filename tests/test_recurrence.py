"""Errors that come back: how they are grouped, and what the whole history says of their fix."""

import json

import pytest

from tests.coding import edit, fails, learned, ok, session, teach
from tests.helpers import card, learn, tool

NO_LIBRARY = "error: no library targets found in package `till`"
NO_QUEUE = "error: the queue emulator does not answer"


def test_a_fix_is_found_in_a_session_that_never_met_the_error(builtin):
    teach(builtin, fails("npm test", "error: SHOP_LOCALE is not set"), times=3)
    assert learned(builtin, "Reflect") == [
        "`npm test` keeps failing with “SHOP_LOCALE is not set”."
    ]
    learn(builtin, "other", session(ok("SHOP_LOCALE=en npm test")))
    lesson = builtin.why("run_tests").lessons[-1]
    assert lesson.text == "If `npm test` fails with “SHOP_LOCALE is not set”, set `SHOP_LOCALE=en`."
    assert len(card(builtin, "run_tests").lessons[-1]["sources"]) == 4


def test_dropping_a_flag_is_a_fix_whatever_the_command_was_run_on(builtin):
    for name in ("tax", "fees"):
        teach(builtin, ok(f"cargo test {name}", "test result: ok. 3 passed"))
    for name in ("cart", "sums", "pay"):
        teach(builtin, fails(f"cargo test --lib {name}", NO_LIBRARY))
    assert learned(builtin, "Reflect") == [
        "If `cargo test` fails with “no library targets found in package `till`”, "
        "leave out `--lib`."
    ]


def test_two_differences_are_no_fix(builtin):
    teach(builtin, ok("go test -short ./..."), times=2)
    teach(builtin, fails("go test -cover ./...", NO_QUEUE), times=3)
    assert learned(builtin, "Reflect") == [
        "`go test -cover` keeps failing with “the queue emulator does not answer”."
    ]


def test_a_dropped_safeguard_waits_for_review_and_only_its_error_is_told(builtin):
    stale = "error: the lock file needs to be updated"
    teach(builtin, fails("cargo build --locked", stale), ok("cargo build"), times=3)
    assert "leave out" not in builtin.brief().text
    assert "keeps failing" in builtin.brief().text
    assert len(builtin.reviews()) == 1


def test_an_error_that_edits_end_is_the_work_and_gets_no_line(builtin):
    broken = fails("cargo build", "error[E0308]: mismatched types")
    teach(builtin, broken, edit("src/a.rs"), ok("cargo build"), times=4)
    assert learned(builtin, "Reflect") == []


def test_an_unrelated_edit_does_not_hide_an_error(builtin):
    teach(builtin, fails("make e2e", NO_QUEUE), edit(), times=3)
    assert len(learned(builtin, "Reflect")) == 1


def test_a_line_with_no_fix_goes_once_its_error_has_become_rare(builtin):
    for day in range(3):
        teach(builtin, fails("make e2e", NO_QUEUE), ok("make e2e"), day=day)
    for day in range(3, 15):
        teach(builtin, ok("make e2e"), day=day)
    assert len(learned(builtin, "Reflect")) == 1
    teach(builtin, ok("make e2e"), day=15)
    assert learned(builtin, "Reflect") == []


def test_a_line_with_no_fix_goes_when_what_never_worked_works(builtin):
    for day in range(3):
        teach(builtin, fails("make e2e", NO_QUEUE), day=day)
    assert len(learned(builtin, "Reflect")) == 1
    teach(builtin, ok("make e2e"), day=3)
    assert learned(builtin, "Reflect") == []


def test_a_failed_check_is_one_error_whichever_program_ran_it(builtin):
    output = "sort imports.........Passed\ntidy yaml...........Failed\n- it rewrote some files\n"
    for command in ("pre-commit run -a", "pre-commit run -a", "git commit -m x"):
        teach(builtin, fails(command, output), ok(command))
    assert learned(builtin, "Reflect") == [
        "`pre-commit run` keeps failing with “tidy yaml … Failed; it rewrote some files”. "
        "It often passed when it was run again."
    ]


def test_a_service_s_tool_that_keeps_failing_gets_a_line_and_the_harness_s_does_not(builtin):
    calls = [
        tool("mcp__wiki__find_page", {"title": "a"}, "Error: the index is not built"),
        tool("Skill", {"name": "tidy"}, "Error: the skill is not known"),
        *[ok("ls")] * 3,
    ]
    teach(builtin, *calls, times=3)
    assert learned(builtin, "Reflect") == [
        "`mcp__wiki__find_page` keeps failing with “the index is not built”."
    ]


def test_the_brief_ranks_errors_by_the_calls_that_they_wasted(builtin):
    cheap = [fails("npm ci", "error: NPM_THEME is not set"), ok("NPM_THEME=plain npm ci")]
    teach(builtin, *cheap, *[fails("make e2e", NO_QUEUE)] * 3, times=3)
    brief = builtin.brief().text
    assert brief.index("queue emulator") < brief.index("NPM_THEME")


@pytest.mark.parametrize(
    ("output", "error"),
    [
        ("\x1b[31merror\x1b(B\x1b[m: \x1b[1mDB\x1b(B\x1b[m is not set", "DB is not set"),
        ("\x1b]8;;https://a.example\x07error\x1b]8;;\x07: DB is not set", "DB is not set"),
        (
            "Setting DB is missing\nnpm error Lifecycle script `test` failed with error:\n"
            "npm error workspace shop@1.0.0",
            "Setting DB is missing",
        ),
        ("profile.sh: line 3: alias: x: not found\nerror: DB is not set", "DB is not set"),
    ],
    ids=["colours", "a link", "a wrapper", "a noisy profile"],
)
def test_the_error_is_the_command_s_own(builtin, output, error):
    noise = "profile.sh: line 3: alias: x: not found"
    teach(builtin, fails("make test", output), ok("DB=local make test", noise))
    (lesson,) = learned(builtin, "Reflect")
    assert f"“{error}”" in lesson
    assert "DB=local" in builtin.advise(session(fails("make test", output))).text


@pytest.mark.parametrize(
    "complaint", ["bash: Zeile 1: python: Kommando nicht gefunden", "bash: python: 未找到命令"]
)
def test_a_shell_s_complaint_counts_in_any_language_though_a_pipe_hides_it(builtin, complaint):
    teach(builtin, ok("python sum.py | tail -3", complaint), ok("python3 sum.py | tail -3", "12"))
    (lesson,) = learned(builtin, "Reflect")
    assert lesson.endswith("use `python3`.")


def test_in_a_chain_no_command_is_blamed_for_what_an_edit_ended(builtin):
    before, after = "ruff format . && mypy src", "ruff format --no-cache . && mypy src"
    teach(builtin, fails(before, "error: a plugin is broken"), edit(), ok(after), times=2)
    assert learned(builtin, "Reflect") == []


def test_what_both_scripts_had_is_no_fix(builtin):
    script = "export QUIET=1\nfor n in 1 2; do\n  {}=$(jobctl show)\n  break\ndone"
    calls = [fails(script.format("status"), "zsh: read-only variable: status")]
    teach(builtin, *calls, ok(script.format("phase")), times=2)
    assert learned(builtin, "Reflect") == []


def test_a_check_of_the_format_and_a_run_of_no_tests_do_no_job(builtin):
    nothing = ok("go test -tags slow ./...", "ok  shop  0.01s [no tests to run]")
    teach(builtin, ok("black --check ."), nothing, times=2)
    teach(builtin, ok("black ."), ok("cargo test cart::sums", "test result: ok. 4 passed"))
    assert learned(builtin, "Approach") == [
        "Format the code with `black .`.",
        "Run the tests with `cargo test <name>`.",
    ]


def test_a_codex_script_that_prints_no_exit_status_still_shows_its_failure(builtin, tmp_path):
    def script(number, command, output):
        code = f"const r = await tools.exec_command({{cmd: {json.dumps(command)}}}); text(r.output)"
        texts = ("Script completed\nWall time 0.1 seconds\nOutput:\n", output)
        blocks = [{"type": "input_text", "text": each} for each in texts]
        return [
            {"type": "custom_tool_call", "call_id": number, "name": "exec", "input": code},
            {"type": "custom_tool_call_output", "call_id": number, "output": blocks},
        ]

    wait = {
        "type": "function_call",
        "call_id": "w",
        "name": "wait",
        "arguments": '{"cell_id": "1"}',
    }
    items = [
        {"type": "message", "role": "user", "content": [{"type": "input_text", "text": "Sum it."}]},
        *script("1", "python sum.py", "zsh:1: command not found: python"),
        *script("2", "python3 sum.py", "12"),
        wait,
        {"type": "function_call_output", "call_id": "w", "output": "Script completed"},
    ]
    records = [{"type": "session_meta", "payload": {"id": "c"}}]
    records += [{"type": "response_item", "payload": each} for each in items]
    (path := tmp_path / "rollout.jsonl").write_text("\n".join(map(json.dumps, records)) + "\n")
    builtin.import_transcripts(path)
    assert learned(builtin, "Approach") == []
    assert learned(builtin, "Reflect") == [
        "If `python` fails with “command not found: python”, use `python3`."
    ]


def test_an_error_that_quotes_another_operand_each_time_is_one_error(builtin):
    for first, second in (("cart", "tax"), ("sums", "fees"), ("pay", "post")):
        error = f"error: unexpected argument '{second}' found"
        teach(builtin, fails(f"cargo test {first} {second}", error), ok(f"cargo test {first}"))
    assert learned(builtin, "Reflect") == [
        "If `cargo test` fails with “unexpected argument '…' found”, "
        "give it one such argument at a time."
    ]


def test_quotes_are_a_fix(builtin):
    for path in ("repos/a/b/issues?page=2", "repos/a/b/tags?page=3"):
        error = f"zsh:1: no matches found: {path}"
        teach(builtin, fails(f"gh api {path}", error), ok(f"gh api '{path}'"))
    assert learned(builtin, "Reflect") == [
        "If `gh api` fails with “no matches found”, put quotes around the argument that it names."
    ]


def test_a_lookup_gets_a_line_only_for_an_argument_that_keeps_failing(builtin):
    fields = "\n".join(["Choose from:", *(f"  field{n}" for n in range(9))])
    for name in ("a.txt", "b.txt", "c.txt"):
        teach(
            builtin,
            fails("gh pr view --json title,votes", f'Odd field: "votes"\n{fields}'),
            fails(f"ls {name}", f"ls: {name}: No such file or directory"),
            fails("gh issue view 7", "error: the issue is not found"),
        )
    assert learned(builtin, "Reflect") == ['`gh pr view` keeps failing with “Odd field: "votes"”.']
