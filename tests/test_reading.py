"""What people and agents really said, and what an older release made of the same files."""

import json
import warnings
from concurrent.futures import ThreadPoolExecutor

import pytest

from openviking import InputError, OpenViking
from openviking.domain.messages import pair_results
from openviking.domain.verdicts import judged
from openviking.operations.imports.dedupe import joined
from openviking.transcripts.dates import read_date
from openviking.transcripts.reading import read_messages
from openviking.transcripts.transcript import Problem, Transcript
from tests.formats.kept import put_workspace
from tests.helpers import KEYWORD_ONLY, ROOT, agent, cards, files_holding, learn, real_agents, user
from tests.samples import ASK, claude, codex, gemini, pi, write_lines
from tests.test_readers import lines, only, read

RELEASED = ROOT / "tests" / "formats" / "3" / "readings"


def messages(records):
    (found,) = only(Transcript, read(lines(records)))
    return judged(pair_results(joined(found.entries)))


def said(records):
    return [each.text for each in messages(records) if each.role == "user" and each.text]


def verdicts(records):
    return [(t.command_line or t.name, t.status) for m in messages(records) for t in m.tools]


def queue(operation, content=None):
    return {
        "type": "queue-operation",
        "sessionId": "s1",
        "operation": operation,
        "content": content,
    }


def prompt(uuid, parent, text):
    return {
        "type": "user",
        "uuid": uuid,
        "parentUuid": parent,
        "sessionId": "s1",
        "message": user(text),
    }


def test_a_prompt_that_was_typed_during_a_turn_is_kept_once():
    records = claude()
    attached = {"type": "queued_command", "prompt": "Both."}
    records[5:5] = [
        *(queue("enqueue", text) for text in ("Only queued.", "/model", "Both.", "Taken back.")),
        *[queue("remove")] * 3,
        queue("popAll"),
        {"type": "attachment", "uuid": "a", "sessionId": "s1", "attachment": attached},
    ]
    assert said(records) == [ASK, "Both.", "Only queued."]


def test_a_rewound_turn_is_left_out_but_a_second_terminal_s_is_not():
    forked = [*claude(), prompt("a", "s1-6", "Undone."), prompt("b", "s1-6", "Kept.")]
    assert said(forked) == [ASK, "Kept."]
    assert said([*forked, prompt("c", "a", "On.")]) == [ASK, "Undone.", "Kept.", "On."]


def test_injected_blocks_are_no_prompts():
    injected = "<recommended_plugins>a</recommended_plugins>"
    items = [user(injected), user("<system_instruction>b</system_instruction>\nMine.")]
    assert said(codex(items=items)) == ["Mine."]


def test_a_page_that_reads_like_a_refusal_is_not_one():
    records = claude()
    block = {"type": "tool_result", "tool_use_id": "b", "content": "The user rejected it."}
    records[-1]["message"]["content"] = [block]
    assert verdicts(records)[-1] == ("uv run pytest", "succeeded")


@pytest.mark.parametrize(
    ("name", "output"),
    [
        ({"name": "recall", "namespace": "mcp__openviking__"}, "Lessons."),
        ({"name": "mcp__memory__find"}, '{"hits": [{"uri": "viking://user/a"}]}'),
        ({"name": "commit_session"}, "ok"),
    ],
)
def test_this_memory_s_own_tools_teach_nothing(name, output, builtin):
    made = {"type": "function_call", "call_id": "1", "arguments": "{}", **name}
    answer = {"type": "function_call_output", "call_id": "1", "output": output}
    learn(builtin, "a", [user("Look it up."), made, answer])
    assert builtin.ls("trajectory") == []


def script(code, *printed, heading="Script completed"):
    texts = [{"type": "input_text", "text": text} for text in (heading, *printed)]
    return [
        {"type": "custom_tool_call", "call_id": "1", "name": "exec", "input": code},
        {"type": "custom_tool_call_output", "call_id": "1", "output": texts},
    ]


def test_code_mode_is_read_from_its_events():
    records = codex(items=[user(ASK), *script("await run(names)")])
    event = {"type": "CommandExecution", "command": ["bash", "-lc", "make"], "exit_code": 2}
    records.insert(-1, {"type": "event_msg", "payload": {"type": "item_completed", "item": event}})
    assert verdicts(records) == [("make", "failed")]


def test_code_mode_with_no_events_is_read_from_its_text():
    code = 'text(await tools.exec_command({cmd: "say \\"a\\""}))'
    items = [
        user(ASK),
        *script(code, json.dumps({"exit_code": 1, "output": "no"})),
        *script("await tools.exec_command({cmd: `make`})"),
        *script("nope()", "ReferenceError", heading="Script failed"),
    ]
    assert verdicts(codex(items=items)) == [
        ('say "a"', "failed"),
        ("make", "unknown"),
        ("script", "failed"),
    ]


@pytest.mark.slow
def test_a_session_of_the_real_codex_is_read_rightly(tmp_path):
    steps = ",".join(
        f"$(js_step '{each}')" for each in ("make test", "make test | tail", "make test DB=a")
    )
    copy = f"cp $(find $CODEX_HOME/sessions -name '*.jsonl') {tmp_path}/rollout.jsonl"
    real_agents(f"script \"[{steps}]\"\ncx 'Run the tests'\n{copy}", tmp_path)
    records = list(map(json.loads, (tmp_path / "rollout.jsonl").read_text().splitlines()))
    assert said(records) == ["Run the tests"]
    assert [status for _, status in verdicts(records)] == ["failed", "failed", "succeeded"]


VERCEL = [
    user("Cancel it."),
    agent([{"type": "tool-call", "toolCallId": "1", "toolName": "cancel", "input": {}}]),
    {
        "role": "tool",
        "content": [
            {
                "type": "tool-result",
                "toolCallId": "1",
                "output": {"type": "error-text", "value": "locked"},
            }
        ],
    },
]
BEDROCK = [
    user([{"text": "Cancel it."}]),
    agent([{"toolUse": {"toolUseId": "1", "name": "cancel", "input": {}}}]),
    user([{"toolResult": {"toolUseId": "1", "status": "error", "content": [{"text": "locked"}]}}]),
]


@pytest.mark.parametrize("session", [VERCEL, BEDROCK])
def test_other_sdks_blocks_are_read(session):
    assert verdicts([{"messages": session}]) == [("cancel", "failed")]


@pytest.mark.parametrize(
    "data",
    [
        lines([[user("Go."), agent("On it."), user("[execute_command for 'ls'] Result:\na")]]),
        lines([user("Go."), agent("```bash\nls\n```"), user("<returncode>0</returncode>")]),
        lines([{"role": "user", "message": {"content": "Hello."}}] * 2),
        lines([{"messages": [user([{"type": "text", "value": "Hello."}])]}]),
        lines([{"messages": [agent([{"type": "tool_call", "value": "{}"}])]}]),
        b"# a chat\n\n#### hello\n",
    ],
)
def test_another_format_is_refused_and_the_known_ones_are_listed(data):
    (problem,) = read(data)
    assert isinstance(problem, Problem) and "format" in problem.reason and "codex" in problem.reason


def test_a_live_message_is_never_emptied_in_silence(builtin, serve):
    with pytest.raises(InputError, match="not known"):
        builtin.session("a").add_messages([user([{"type": "text", "value": "Hello."}])])
    body = {"role": "user", "parts": [{"type": "text", "content": "Hello."}]}
    serve().ok("POST", "/sessions/a/messages", body)
    assert builtin.session("a").context(100).text == "user: Hello."


def test_the_usual_folders_of_gemini_cli_and_pi(builtin, home):
    folder = home / ".gemini" / "tmp" / "app"
    write_lines(folder / "chats" / "session-1.jsonl", gemini())
    write_lines(folder / "logs.json", [[{"message": "Not a chat."}]])
    (folder / ".project_root").write_text("/work/app")
    write_lines(home / ".pi" / "agent" / "sessions" / "--work-app--" / "1.jsonl", pi())
    report = builtin.import_transcripts(["gemini-cli", "pi"])
    assert (report.skipped, list(report.projects.values())) == ([], [2])


@pytest.fixture
def released(workspace):
    """What format 3 made of `sources`: a rewind, a queued prompt, code mode and more."""
    put_workspace(RELEASED, workspace)
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        yield ov


def taught(ov):
    return "".join(ov.show(each.uri).content for each in ov.ls())


def test_what_a_release_imported_is_not_imported_twice(released):
    report = released.import_transcripts(RELEASED / "sources")
    assert (report.sessions, report.already_imported, report.skipped) == (0, 3, [])


def test_reread_replaces_the_old_reading_and_its_lessons(released, workspace):
    assert "npm install" in taught(released) and "tools.exec_command" in taught(released)
    report = released.import_transcripts(RELEASED / "sources", reread=True)
    assert (report.sessions, report.reread, len(released.ls("session"))) == (0, 3, 3)
    assert "`npm install" not in taught(released) and "tools.exec_command" not in taught(released)
    assert "cancel_booking" in cards(released) and files_holding(
        workspace, "never update snapshots"
    )
    assert released.import_transcripts(RELEASED / "sources", reread=True).reread == 0


def test_an_approval_review_goes_with_the_session_that_it_quotes(released, workspace):
    assert len(released.forget("parent").sessions) == 2
    assert files_holding(workspace, "quokka") == []


def test_every_block_of_a_bedrock_result_is_kept():
    call = {"toolUse": {"toolUseId": "1", "name": "ship", "input": {}}}
    result = {"toolResult": {"toolUseId": "1", "content": [{"text": "first"}, {"text": "second"}]}}
    turns = [{"role": "assistant", "content": [call]}, {"role": "user", "content": [result]}]
    paired = pair_results([each.message for each in read_messages(turns)])
    assert json.loads(paired[0].tools[0].output) == ["first", "second"]


def test_reading_dates_in_threads_leaves_the_programs_warnings_alone():
    before = list(warnings.filters)
    with ThreadPoolExecutor(4) as pool:
        dates = set(pool.map(read_date, ["14 March 2026 9:30"] * 800))
    assert len(dates) == 1
    assert warnings.filters == before
