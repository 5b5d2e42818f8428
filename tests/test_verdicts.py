"""What became of a call, and the line that names the cause. The outputs are model-written."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openviking.domain.messages import pair_results
from openviking.domain.shell import parse
from openviking.domain.verdicts import cause_of, judged, refusal_reason
from openviking.transcripts.reading import read_messages
from tests.helpers import tool, user


def calls(messages):
    read = [each.message for each in read_messages(messages)]
    return [each for message in judged(pair_results(read)) for each in message.tools]


def ran(command, output, is_error=False):
    made, result = tool("Bash", {"command": command}, output)
    return calls([made, {**result, "is_error": is_error}])[0]


HIDDEN = [
    (
        "pytest -q | tail -5",
        "E   KeyError: 'id'\n=== 1 failed, 3 passed in 0.2s ===",
        "KeyError: 'id'",
    ),
    (
        "python -m app || true",
        'Traceback (most recent call last):\n  File "a.py", line 1\nOSError: full',
        "OSError: full",
    ),
    (
        "cargo build 2>&1 | tail",
        "error[E0425]: no value `x`\nerror: could not compile `a`",
        "E0425",
    ),
    ("npx tsc --noEmit | head", "src/a.ts(3,1): error TS2304: Cannot find name 'x'.", "TS2304"),
    (
        "npx eslint .; echo done",
        "  3:1  error  Unexpected var  no-var\n✖ 1 problem (1 error, 0 warnings)",
        "no-var",
    ),
    ("npm run lint 2>&1 | tail", 'npm error Missing script: "lint"\nnpm error', "Missing script"),
    ("pip install nope | tail -1", "ERROR: No matching distribution found for nope", "No matching"),
    (
        "go test ./... | tail",
        "--- PASS: TestA\n--- FAIL: TestB\n    b_test.go:9: got 1, want 2\nFAIL",
        "want 2",
    ),
    (
        "mvn test | tail",
        "[ERROR] /src/A.java:[3,1] cannot find symbol\n[INFO] BUILD FAILURE",
        "symbol",
    ),
    ("bundle exec rspec | tail", "3 examples, 1 failure", ""),
    (
        "make 2>&1 | tail",
        "a.c:3:1: warning: unused\na.c:4:2: error: no `;`\nmake: *** [a] Error 1",
        "no `;`",
    ),
    ("make > log 2>&1; tail log", "a.c:4:2: error: no `;`", "no `;`"),
    ("ruff check . | tail", "F401 [*] `os` imported but unused\nFound 1 error.", "F401"),
    (
        "turbo test | tail",
        "@a/b:test: \x1b[31merror: Missing DB_URL\x1b[0m",
        "error: Missing DB_URL",
    ),
    ("fmtx . | tail", "bash: fmtx: command not found", "command not found"),
    ("cat nope | head", "cat: nope: No such file or directory", "No such file"),
    ("git push; git status", "fatal: no upstream branch\nOn branch a", "no upstream"),
]


@pytest.mark.parametrize(("command", "output", "cause"), HIDDEN)
def test_a_failure_is_seen_behind_exit_status_0(command, output, cause):
    call = ran(command, output)
    assert call.status == "failed" and cause in cause_of(call)


@pytest.mark.parametrize(
    ("command", "output", "status"),
    [
        ("cat build.log | tail", "a.c:4:2: error: no `;`\nFAIL", "succeeded"),
        ("grep -rn error . | head", "a.go:3:1: error: x", "succeeded"),
        ("git stash; git diff", "error: kept\n+FAIL", "succeeded"),
        ("gh run view 1 --log | tail", "--- FAIL: TestB", "succeeded"),
        ("make test", "error: logged by a test\n3 passed", "succeeded"),
        ("make test | tail", "error: logged by a test\n3 passed", "succeeded"),
        ("pytest | tail -1", "=== 3 passed, 0 failed in 0.1s ===", "succeeded"),
        ("ruff check --fix | tail", "Found 2 errors (2 fixed, 0 remaining).", "succeeded"),
        ("npx eslint . | tail", "✖ 2 problems (0 errors, 2 warnings)", "succeeded"),
        ("go build ./... 2>&1 | head", "", "succeeded"),
        ("make test 2>&1 | grep slow", "", "unknown"),
        ("go test -v | head -2", "=== RUN TestA\n--- PASS: TestA", "unknown"),
        ("npm run dev &", "", "unknown"),
        ("make test", "Command running in background with ID: b1. Output is in x", "unknown"),
    ],
)
def test_text_that_only_shows_errors_is_no_failure(command, output, status):
    assert ran(command, output).status == status


@pytest.mark.parametrize(
    ("command", "output", "status"),
    [
        ("grep -r needle .", "Exit code 1", "succeeded"),
        ("make && grep a b", "Exit code 1\nmake: *** [a] Error 1", "failed"),
        ("ls", "<tool_use_error>Sibling tool call errored</tool_use_error>", "never_ran"),
        ("sleep 9", "Exit code 137\n[Request interrupted by user for tool use]", "refused"),
    ],
)
def test_what_a_flagged_error_means(command, output, status):
    assert ran(command, output, True).status == status


@pytest.mark.parametrize(
    ("result", "more", "status"),
    [
        ("booked", {}, "succeeded"),
        ("locked", {"status": "error"}, "failed"),
        ('{"success": false}', {"is_error": False}, "failed"),
        ("{'error': 'locked'}", {}, "failed"),
        ('{"errors": [{"message": "locked"}]}', {}, "failed"),
        ("An error occurred while running the tool. Please try again.", {}, "failed"),
        ("Tool execution was not approved.", {}, "refused"),
        ("User rejected the tool call for `book`", {"status": "error"}, "refused"),
    ],
)
def test_the_frameworks_failures(result, more, status):
    made, answer = tool("book", {}, result)
    assert calls([made, answer | more])[0].status == status


NOTICE = (
    "<task-notification><task-id>b1</task-id><status>{}</status><summary>Background command "
    '"a" ended (exit code {})</summary></task-notification>\n'
    "Read the output file to retrieve the result: /tmp/b1.output"
)
STARTED = tool("Bash", {"command": "make"}, "Command running in background with ID: b1.")
SLOW = tool("exec_command", {"cmd": "make"}, "Process running with session ID 7\nOutput:\nerror: a")


def poll(output):
    return tool("write_stdin", {"session_id": 7}, output, "c2")


@pytest.mark.parametrize(
    ("messages", "status"),
    [
        ([*STARTED, user(NOTICE.format("failed", 2))], "failed"),
        ([*STARTED, user(NOTICE.format("completed", 0))], "succeeded"),
        ([*STARTED, *tool("TaskOutput", {"task_id": "b1"}, "<exit_code>1</exit_code>")], "failed"),
        ([*SLOW, *poll("Process running with session ID 7")], "unknown"),
        ([*SLOW, *poll("Process running with"), *poll("Process exited with code 1")], "failed"),
        ([*SLOW, *poll(json.dumps({"exit_code": 0, "output": "done"}))], "succeeded"),
    ],
)
def test_a_command_that_goes_on_is_judged_by_its_end(messages, status):
    first, *later = calls(messages)
    assert first.status == status and not any(each.went_wrong for each in later)


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("Exit code 1\nNo such branch.\n\nFor more options, run:\n  a --help", "No such branch."),
        ("Exit code 2\nusage: a [-h]\na: error: no --stat", "a: error: no --stat"),
        ("Exit code 1\n<persisted-output>\nfatal: bad\n</persisted-output>", "fatal: bad"),
        ("Exit code 1\n--- PASS: TestA\nFAIL\nFAIL\ta/b\t1s", ""),
    ],
)
def test_the_cause_is_never_a_wrapper_a_usage_line_or_a_bare_verdict(output, cause):
    assert cause_of(ran("a", output, True)) == cause


def test_a_refusal_keeps_its_reason():
    said = "The user doesn't want to proceed. To tell you how to proceed, the user said:\nUse pnpm."
    assert refusal_reason(ran("npm i", said, True)) == "Use pnpm."
    assert refusal_reason(ran("cat notes", said)) == ""


@pytest.mark.parametrize(
    ("line", "masked"),
    [
        ("a && b", []),
        ("a && b 2>&1 | c", ["b"]),
        ("a && b; c", ["a", "b"]),
        ("a || b", ["a"]),
        ("set -o pipefail && a | b", []),
        ("CI=1 timeout 5 a | b # c; d", ["a"]),
        ("bash -lc 'a; b' && c $(d | e)", ["a"]),
        ("a <<EOF | b\nc; d\nEOF", ["a"]),
    ],
)
def test_whose_exit_status_is_lost(line, masked):
    assert [each.program for each in parse(line) if each.is_masked] == masked


PIECES = [
    "make",
    " ",
    "|",
    "&",
    ";",
    "'",
    '"',
    "(",
    ")",
    "<<E",
    "\n",
    "2>",
    "head -",
    "sh -c ",
    "$",
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=3)).map("".join), st.text(), st.booleans()
)
def test_any_line_and_any_output_get_a_verdict(line, output, is_error):
    call = ran(line, output, is_error)
    assert is_error or call.status in ("succeeded", "failed", "unknown")
    assert "\n" not in cause_of(call)


@pytest.mark.parametrize(
    ("name", "result", "status"),
    [
        ("book_room", {"status": "rejected", "reason": "No rooms."}, "failed"),
        ("charge_card", {"result": "DECLINED"}, "failed"),
        ("charge_card", {"charge": {"id": "c1", "state": "denied"}}, "failed"),
        ("refund_order", {"refund_status": "not_eligible"}, "failed"),
        ("grant_leave", {"approved": False}, "failed"),
        ("post_invoice", {"statusCode": 422, "body": "No such tax code"}, "failed"),
        ("get_room", {"status": "forbidden", "message": "Staff only."}, "failed"),
        ("book_room", "Booking declined: the hotel is full.", "failed"),
        ("book_room", {"status": "abgelehnt"}, "unknown"),
        ("book_room", {"status": "needs_manager"}, "unknown"),
        ("book_room", {"status": "approval_required"}, "unknown"),
        ("send_mail", {"status": "bounced", "reason": "The mailbox is full."}, "unknown"),
        ("book_room", {"status": "reserved", "message": "See you soon."}, "succeeded"),
        ("return_order", {"status": "return requested"}, "succeeded"),
        ("cancel_order", {"status": "cancelled", "reason": "Nobody wants it."}, "succeeded"),
        ("reject_claim", {"status": "rejected"}, "succeeded"),
        ("deny_access", {"status": "denied"}, "succeeded"),
        ("get_claim", {"id": 7, "status": "rejected"}, "succeeded"),
        ("get_claim_status", {"status": "rejected"}, "succeeded"),
        ("set_address", {"city": "Austin", "state": "TX"}, "succeeded"),
        ("translate", {"result": "Bonjour Marie"}, "succeeded"),
        ("run_audit", {"result": "no error"}, "succeeded"),
        ("run_audit", "No error.", "succeeded"),
    ],
)
def test_a_services_answer_is_a_success_only_if_it_reads_as_one(name, result, status):
    assert calls(tool(name, {"id": 7}, result))[0].status == status


def test_a_state_that_the_call_asked_for_is_a_success():
    made = tool("update_ticket", {"to": "blocked"}, {"status": "blocked"})
    assert calls(made)[0].status == "succeeded"


def test_a_refusal_that_a_command_prints_is_no_success_unless_it_only_shows_a_file():
    answer = '{"status": "rejected"}'
    assert ran("./pay --order 7", answer).status == "unknown"
    assert ran("cat answer.json", answer).status == "succeeded"


@pytest.mark.parametrize(
    "said",
    [
        "PreToolUse:Bash hook error: [./guard.sh]: Not on Fridays, with reason: the rota.",
        "Hook PreToolUse:Bash denied this tool",
        "Command blocked by PreToolUse hook: Not on Fridays.",
        "Script failed\nOutput:\nScript error:\nDenied by preToolUse hook: No.",
        "Tool execution blocked: Not on Fridays.",
        "Tool execution denied by policy.",
    ],
)
def test_a_call_that_a_hook_denied_is_refused_and_not_by_the_user(said):
    call = ran("make release", said, is_error=True)
    assert call.status == "refused"
    assert refusal_reason(call) == ""


def test_a_command_that_ran_and_names_a_hook_has_failed():
    said = "PreToolUse handler is missing\nExit code: 1"
    assert ran("make test", said, is_error=True).status == "failed"
