"""Langfuse's exports, with the fields that its API and its export jobs write."""

import csv
import io
import json

import pytest

from tests.test_traces import read, story

ASK = {"role": "user", "content": "Send my box,\nplease."}
CALL = {"id": "a", "type": "function", "function": {"name": "ship", "arguments": '{"kilos": 0}'}}
ASKING = {"role": "assistant", "content": "", "additional_kwargs": {"tool_calls": [CALL]}}
OFFERED = {"role": "tool", "content": {"type": "function", "function": {"name": "ship"}}}
RESULT = {"role": "tool", "content": "no weight", "tool_call_id": "a"}
STORY = [ASK["content"], ("ship", {"kilos": 0}, "failed"), "How heavy is it?"]
OWNER = {"userId": "ann", "sessionId": "ticket-7"}
TRACE = {"id": "t", "timestamp": "2026-03-01T10:00:00.000Z", "bookmarked": False, **OWNER}


def observation(at, kind, given, output, name="ChatOpenAI", level="DEFAULT"):
    return {
        "id": f"o{at}",
        "traceId": "t",
        "parentObservationId": None,
        "type": kind,
        "name": name,
        "startTime": f"2026-03-01T10:00:0{at}.000Z",
        "level": level,
        "input": given,
        "output": output,
        "metadata": {},
    }


OBSERVATIONS = [
    observation(3, "GENERATION", [ASK, ASKING, RESULT, OFFERED], "How heavy is it?"),
    observation(2, "TOOL", {"kilos": 0}, None, "ship", "ERROR"),
    observation(1, "GENERATION", [ASK, OFFERED], ASKING),
]
ROWS = [each | OWNER for each in OBSERVATIONS]


def as_text(row):
    return {k: json.dumps(v) if isinstance(v, dict | list) else v for k, v in row.items()}


def as_csv(**dialect):
    writer = csv.DictWriter(text := io.StringIO(), ROWS[0], **dialect)
    writer.writeheader()
    writer.writerows(map(as_text, ROWS))
    return text.getvalue()


EXPORTS = {
    "api.json": json.dumps(TRACE | {"observations": OBSERVATIONS}),
    "page.json": json.dumps({"data": ROWS, "meta": {"page": 1}}),
    "download.json": json.dumps({"trace": TRACE, "observations": list(map(as_text, OBSERVATIONS))}),
    "table.json": json.dumps(ROWS, indent=1),
    "table.jsonl": "\n".join(map(json.dumps, ROWS)),
    "table.csv": as_csv(quoting=csv.QUOTE_ALL, lineterminator="\n"),
    "saved again.CSV": "\ufeff" + as_csv(delimiter=";"),
}


def test_every_export_of_a_trace_is_the_same_session(builtin, tmp_path):
    (folder := tmp_path / "exports").mkdir()
    for name, text in {**EXPORTS, "prices.csv": "id,price\n1,2\n"}.items():
        (folder / name).write_bytes(text.encode())
    report = builtin.import_transcripts(folder)
    assert report.skipped == []
    assert report.users == {"ann": 1}
    assert report.already_imported == len(EXPORTS) - 1
    assert (report.user_turns, report.tool_calls, report.failed_tool_calls) == (1, 1, 1)


def test_a_tool_that_was_only_offered_is_no_result():
    (session,) = read(ROWS)
    assert (session.name, story(session)) == ("ticket-7", STORY)


@pytest.mark.parametrize(
    ("given", "output"),
    [
        ({"messages": [ASK], "tools": []}, {"choices": [{"message": {"content": "Sent."}}]}),
        ({"input": [ASK]}, {"output": [{"role": "assistant", "content": [{"text": "Sent."}]}]}),
        ({"system": "Help.", "messages": [ASK]}, [{"type": "text", "text": "Sent."}]),
        (
            {"contents": ASK["content"]},
            {"candidates": [{"content": {"parts": [{"text": "Sent."}]}}]},
        ),
        ([{"type": "human", "content": ASK["content"]}], {"type": "ai", "content": "Sent."}),
        (f"system: Help.\nuser: {ASK['content']}", '"Sent."'),
    ],
)
def test_each_providers_input_and_output(given, output):
    (session,) = read(observation(1, "GENERATION", given, output))
    said = [(each.message.role, each.message.text) for each in session.entries]
    assert said == [("user", ASK["content"]), ("assistant", "Sent.")]


def test_a_table_of_traces_gives_each_prompt_and_answer():
    (session,) = read([TRACE | {"input": "Send my box.", "output": "Sent."}])
    assert (session.user, story(session)) == ("ann", ["Send my box.", "Sent."])


def test_a_trace_with_no_messages_says_what_to_export():
    (problem,) = read([TRACE | {"input": {"order": 7}, "output": None}])
    assert "Export the observations" in problem.reason
