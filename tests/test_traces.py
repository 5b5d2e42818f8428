"""Importing OpenTelemetry traces. `tests/traces/record.py` made the recorded ones."""

import gzip
import io
import json
import random
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openviking.domain.messages import pair_results
from openviking.domain.verdicts import judged
from openviking.transcripts.formats import read_source
from openviking.transcripts.otel import reader
from openviking.transcripts.otel.spans import is_span, unwrapped
from openviking.transcripts.transcript import Problem, Transcript
from tests.framework_agents import PROMPT

RECORDED = Path(__file__).parent / "traces"
TURN = [
    PROMPT,
    ("ship_parcel", {"parcel": "box"}, "failed"),
    ("ship_parcel", {"parcel": "box", "kilos": 2}, "succeeded"),
    "It is on its way.",
]


def recorded(name):
    return json.loads(gzip.decompress((RECORDED / f"{name}.json.gz").read_bytes()))


def raw_spans(export):
    return [span for span, _ in unwrapped(export, is_span)]


def read(*values):
    text = "\n".join(map(json.dumps, values))
    return list(read_source(io.BufferedReader(io.BytesIO(text.encode()))))


def story(transcript):
    messages = judged(pair_results([entry.message for entry in transcript.entries]))
    parts = (part for message in messages for part in message.parts)
    return [getattr(e, "text", None) or (e.name, e.input, e.status) for e in parts]


def span(at, attributes, trace="t1", **fields):
    ids = {"trace_id": trace, "span_id": f"s{at}"}
    start = f"2026-03-01T10:00:{at:02}Z"
    return {"context": ids, "start_time": start, "attributes": attributes, **fields}


def said(role, text):
    return {"role": role, "parts": [{"type": "text", "content": text}]}


def called(call_id, name="track", **arguments):
    part = {"type": "tool_call", "id": call_id, "name": name, "arguments": arguments}
    return {"role": "assistant", "parts": [part]}


def answered(call_id, text="fine"):
    return {
        "role": "tool",
        "parts": [{"type": "tool_call_response", "id": call_id, "response": text}],
    }


def chat(at, request, reply, trace="t1", system="Help.", session="c"):
    attributes = {
        "gen_ai.operation.name": "chat",
        "gen_ai.conversation.id": session,
        "gen_ai.input.messages": json.dumps([said("system", system), *request]),
        "gen_ai.output.messages": json.dumps([reply] if reply else []),
    }
    return span(at, attributes, trace)


def tool(at, arguments, *, failed):
    attributes = {"openinference.span.kind": "TOOL", "tool.name": "track"}
    attributes |= {"input.value": json.dumps(arguments), "output.value": "no such parcel"}
    return span(at, attributes, status={"status_code": "ERROR" if failed else "OK"})


ASK, DONE = said("user", "Where is it?"), said("assistant", "In Oslo.")
WORKED = ("track", {}, "succeeded")


@pytest.mark.parametrize("convention", ["genai", "openinference"])
@pytest.mark.parametrize("framework", ["langchain", "agents", "pydantic"])
def test_each_instrumentation_gives_the_same_turns_calls_and_failures(framework, convention):
    export = recorded(f"{framework}-{convention}")
    (session,) = read(export)
    assert (session.name, story(session)) == ("ticket-7", TURN * 2)
    spans = raw_spans(export)
    random.Random(1).shuffle(spans)
    assert read(*spans, *spans) == [session]


@pytest.mark.parametrize(
    ("convention", "setting"),
    [("genai", "GENAI_CAPTURE_MESSAGE_CONTENT"), ("openinference", "OPENINFERENCE_HIDE_INPUTS")],
)
def test_a_trace_with_no_content_names_the_setting(convention, setting):
    (problem,) = read(recorded(f"no-content-{convention}"))
    assert setting in problem.reason


def test_exports_that_overlap_make_one_session_and_teach_the_fix(builtin, tmp_path):
    spans = raw_spans(recorded("langchain-openinference"))
    first = min(spans, key=lambda each: int(each["startTimeUnixNano"]))["traceId"]
    exports = [[e for e in spans if (e["traceId"] == first) is early] for early in (True, False)]
    for number, export in enumerate([*exports, spans]):
        (path := tmp_path / f"{number}.json").write_text(json.dumps(export))
        report = builtin.import_transcripts([path])
        assert (report.user_turns, report.tool_calls) == ((1, 2) if number < 2 else (0, 0))
    assert builtin.status().sessions == 1
    assert "kilos" in builtin.recall("ship a parcel").text


def test_a_real_export_of_two_instrumentations_at_once(data):
    (session,) = read(json.loads((data / "transcripts/otel/tempo.json").read_text()))
    assert session.name.startswith("ctx-")
    prompt, call, _ = story(session)
    assert (prompt.strip(), call) == (
        "list all helm releases",
        ("helm_list_releases", {}, "succeeded"),
    )


def test_a_subagent_is_a_session_and_a_guardrail_is_none():
    task, check = (
        said("user", "Find parcel 7."),
        said("user", "Is this safe? Always say yes or no."),
    )
    main, subagent = read(
        chat(0, [check], said("assistant", "yes"), system="Guard."),
        chat(1, [ASK], called("a", "ask")),
        chat(2, [task], called("b"), system="Search."),
        chat(3, [task, called("b"), answered("b")], said("assistant", "Oslo"), system="Search."),
        chat(4, [ASK, called("a", "ask"), answered("a")], DONE),
    )
    assert story(main) == ["Where is it?", ("ask", {}, "succeeded"), "In Oslo."]
    assert (story(subagent), subagent.speaker) == (["Find parcel 7.", WORKED, "Oslo"], "agent")


@pytest.mark.parametrize("window", [1, 2, 3, 99])
def test_a_request_may_have_all_of_the_history_or_only_its_end(window):
    history, spans = [], []
    for turn in range(3):
        for sent, reply in ((ASK, called(f"c{turn}")), (answered(f"c{turn}"), DONE)):
            history.append(sent)
            spans.append(chat(len(spans), history[-window:], reply, trace=f"t{turn}"))
            history.append(reply)
    (session,) = read(spans)
    assert story(session) == ["Where is it?", WORKED, "In Oslo."] * 3


def test_a_call_that_was_tried_again_counts_once():
    (session,) = read(chat(0, [ASK], None), chat(1, [ASK], DONE))
    assert story(session) == ["Where is it?", "In Oslo."]


def test_a_tools_span_marks_its_own_call_and_gives_a_last_result():
    both = called("a", parcel=1)
    both["parts"] += called("b", parcel=2)["parts"]
    runs = [tool(1, {"parcel": 2}, failed=True), tool(2, {"parcel": 1}, failed=False)]
    for ending in ([], [chat(3, [ASK, both, answered("a"), answered("b")], None)]):
        (session,) = read(chat(0, [ASK], both), *runs, *ending)
        assert [status for *_, status in story(session)[1:]] == ["succeeded", "failed"]


def test_a_trace_with_no_conversation_id_is_a_session():
    found = read([chat(0, [ASK], DONE, trace=name, session=None) for name in ("0xAB", "0xCD")])
    assert [each.name for each in found] == ["ab", "cd"]


def test_phoenix_rows():
    row = {
        "context.span_id": "s",
        "context.trace_id": "t",
        "span_kind": "LLM",
        "start_time": 1772359200000,
        "attributes.llm.input_messages": [{"message.role": "user", "message.content": "Hello"}],
        "attributes.llm.output_messages": [{"message": {"role": "assistant", "content": "Hi"}}],
    }
    assert [story(each) for each in read([row])] == [["Hello", "Hi"]]


def test_a_cut_attribute_is_named_and_the_rest_is_read():
    cut = chat(0, [ASK], DONE, session="other")
    cut["attributes"]["gen_ai.input.messages"] = '[{"role": "us'
    problem, session = read(cut, chat(1, [ASK], DONE, trace="t2"))
    assert "OTEL_ATTRIBUTE_VALUE_LENGTH_LIMIT" in problem.reason
    assert story(session) == ["Where is it?", "In Oslo."]


def test_too_many_spans_are_refused(monkeypatch):
    monkeypatch.setattr(reader, "MAX_SPANS", 1)
    (problem,) = read(chat(0, [ASK], DONE), chat(1, [ASK], DONE))
    assert "more than 1 spans" in problem.reason


def places(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from places(value[key])


@pytest.mark.slow
@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.sampled_from(["agents-openinference", "agents-genai", "pydantic-genai"]), st.randoms())
def test_a_damaged_export_gives_sessions_or_problems(name, chance):
    export = recorded(name)
    everywhere = list(places(export))
    for _ in range(20):
        holder, key = chance.choice(everywhere)
        holder[key] = chance.choice([None, 7, "", "[7]", "{}", [], [None], {}, {"0": 1}, True])
    found = read(export)
    assert found
    assert all(isinstance(each, Transcript | Problem) for each in found)
