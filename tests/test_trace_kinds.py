"""Traces as programs write them: times, roles, users, doubled calls and calls on the side."""

import json

import pytest

from openviking.transcripts.transcript import Problem
from tests.test_traces import ASK, DONE, WORKED, answered, called, chat, read, said, span, story

STORY = ["Where is it?", WORKED, "In Oslo."]
SECONDS = 1_772_359_200


def under(parent, child, **attributes):
    child["attributes"] |= attributes
    return {**child, "parent_id": parent["context"]["span_id"]}


def inference(at, request, reply, *, has_ids=True, trace="t1", session="c"):
    """The same call as `chat` gives, in OpenInference's attributes."""
    attributes = {"openinference.span.kind": "LLM", "session.id": session}
    for side, messages in (("input", [said("system", "Help."), *request]), ("output", [reply])):
        for number, message in enumerate(messages):
            (part,) = message["parts"]
            call_id = part.get("id") if has_ids else None
            fields = {"role": message["role"], "content": part.get("content", part.get("response"))}
            if part["type"] == "tool_call":
                function = {"name": part["name"], "arguments": json.dumps(part["arguments"])}
                fields["tool_calls"] = [{"tool_call": {"id": call_id, "function": function}}]
            else:
                fields["tool_call_id"] = call_id
            attributes[f"llm.{side}_messages.{number}.message"] = fields
    return span(at, attributes, trace)


def turn(at=10, **options):
    return [
        chat(at, [ASK], called("a"), **options),
        chat(at + 10, [ASK, called("a"), answered("a")], DONE, **options),
    ]


def doubled(whole, **options):
    spans = []
    for length in range(1, len(whole), 2):
        call = (whole[:length], whole[length])
        spans += [inference(length * 2, *call, **options), chat(length * 2 + 1, *call)]
    return spans


@pytest.mark.parametrize(
    "time",
    [
        *({"start_time": SECONDS * 1000**power} for power in range(4)),
        *({"startTime": str(SECONDS * 1000**power)} for power in range(4)),
        {"start_time": "1.7723592e18"},
        {"start_time": "2026-03-01 11:00:00.000000001 +01:00"},
        {"startTimeUnixNano": SECONDS * 1000},
        {"startTimeUnixNano": SECONDS * 1e9},
        {"start_time_ns": SECONDS * 10**9},
        {"startTime": [SECONDS, 0]},
        {"start_time": {"seconds": str(SECONDS), "nanos": 0}},
    ],
)
def test_a_time_in_any_unit(time):
    call = chat(0, [ASK], DONE)
    del call["start_time"]
    (session,) = read(call | time)
    assert session.date.timestamp() == SECONDS


@pytest.mark.parametrize("has_ids", [True, False])
def test_two_instrumentations_count_once_and_two_like_calls_twice(has_ids):
    whole = [ASK, called("a"), answered("a"), called("b"), answered("b"), DONE]
    (session,) = read(doubled(whole, has_ids=has_ids))
    assert story(session) == ["Where is it?", WORKED, WORKED, "In Oslo."]


def test_an_instrumentation_that_begins_its_own_traces_adds_no_session():
    outer = turn(session=None)
    inner = [
        inference(10, [ASK], called("a"), trace="t2", session=None),
        inference(20, [ASK, called("a"), answered("a")], DONE, trace="t3", session=None),
    ]
    assert [story(each) for each in read(outer + inner)] == [STORY]


def test_two_customers_who_say_the_same_at_once_are_two_sessions():
    assert len(read([chat(0, [ASK], DONE, trace=name, session=None) for name in "xy"])) == 2


def test_a_failure_that_one_of_two_tool_spans_saw_counts():
    genai = {"gen_ai.operation.name": "execute_tool", "gen_ai.tool.call.id": "a"}
    outer = span(11, {"openinference.span.kind": "TOOL", "tool.name": "track"}, status_code="ERROR")
    (session,) = read([*turn(), outer, under(outer, span(12, genai))])
    assert story(session)[1] == ("track", {}, "failed")


def test_parallel_calls_with_no_ids_keep_their_own_results():
    both = called(None, parcel=1)
    both["parts"] += called(None, parcel=2)["parts"]
    results = [answered(None, "Error: lost"), answered(None)]
    (session,) = read(chat(0, [ASK], both), chat(1, [ASK, both, *results], DONE))
    assert [status for *_, status in story(session)[1:3]] == ["failed", "succeeded"]


@pytest.mark.parametrize("role", ["model", "AI", "CHATBOT", "MessageRole.ASSISTANT", "ROLE_AGENT"])
def test_other_names_of_the_assistants_role(role):
    history = [said("human", "Hi"), said(role, "Hello."), ASK]
    (session,) = read(inference(0, history, said(role, "In Oslo.")))
    assert [each.message.role for each in session.entries] == ["user", "assistant"] * 2


def test_an_unknown_role_is_reported_once_and_the_rest_is_read():
    odd = said("pirate", "Arr.")
    spans = [
        chat(0, [odd, ASK], called("a")),
        chat(1, [odd, ASK, called("a"), answered("a")], DONE),
    ]
    problem, session = read(spans)
    assert "'pirate'" in problem.reason
    assert story(session) == STORY


@pytest.mark.parametrize(
    "attributes",
    [
        {"user.id": "ann"},
        {"enduser.pseudo.id": "ann"},
        {"metadata": '{"user_id": "ann"}'},
        {"llm.invocation_parameters": '{"user": "ann"}'},
        {"ai.telemetry.metadata.userId": "ann"},
        {"langfuse.trace.metadata.langfuse_user_id": "ann"},
    ],
)
@pytest.mark.parametrize("place", ["span", "parent", "resource"])
def test_the_user_is_found(attributes, place):
    root = span(0, attributes if place == "parent" else {})
    call = under(root, chat(1, [ASK], DONE), **attributes if place == "span" else {})
    resource = {"attributes": attributes if place == "resource" else {}}
    export = {"resourceSpans": [{"resource": resource, "scopeSpans": [{"spans": [root, call]}]}]}
    assert [each.user for each in read(export)] == ["ann"]


def test_one_trace_that_serves_two_customers_keeps_them_apart():
    spans = []
    for at, name in ((0, "ann"), (10, "bob")):
        parent = span(at, {"user.id": name})
        spans += [parent, under(parent, chat(at + 1, [said("user", f"I am {name}.")], DONE))]
    assert {each.user: story(each)[0] for each in read(spans)} == {
        "ann": "I am ann.",
        "bob": "I am bob.",
    }


TASK = said("user", "Find parcel 7. Always answer in one word.")


def searching(at, **options):
    history = [TASK, called("b"), answered("b")]
    return [
        chat(at, [TASK], called("b"), system="Search.", **options),
        chat(at + 1, history, said("assistant", "Oslo"), system="Search.", **options),
    ]


def test_a_subagent_under_a_tool_is_never_the_main_session():
    run = span(1, {"openinference.span.kind": "TOOL", "tool.name": "finder"})
    inner = [under(run, each, **{"user.id": "tmp_user"}) for each in searching(2)]
    root = span(0, {"user.id": "ann"})
    main, subagent = read([root, under(root, run), *inner, under(root, chat(9, [ASK], DONE))])
    assert story(main) == ["Where is it?", "In Oslo."]
    assert (subagent.speaker, subagent.user) == ("agent", "ann")


def test_a_subagent_under_an_agent_that_calls_no_tool():
    lead = span(0, {"gen_ai.operation.name": "invoke_agent"})
    worker = under(lead, span(9, {"gen_ai.operation.name": "invoke_agent"}))
    inner = [under(worker, each) for each in searching(2)]
    main, subagent = read([lead, worker, *inner, under(lead, chat(1, [ASK], DONE))])
    assert story(main) == ["Where is it?", "In Oslo."]
    assert subagent.speaker == "agent"


@pytest.mark.parametrize("session", ["c", None])
def test_a_subagent_in_a_trace_of_its_own(session):
    asking = called("a", "finder", task=TASK["parts"][0]["content"])
    spans = [
        chat(0, [ASK], asking, session=session),
        *searching(1, trace="t2", session=session),
        chat(9, [ASK, asking, answered("a")], DONE, session=session),
    ]
    assert [each.speaker for each in read(spans)] == ["unknown", "agent"]


def test_a_subagent_whose_caller_was_cut_off_is_still_a_subagent():
    asking = called("a", "finder", task=TASK["parts"][0]["content"])
    main, subagent = read(chat(0, [ASK], asking), *searching(1))
    assert story(main)[0] == "Where is it?"
    assert subagent.speaker == "agent"


def test_a_guardrail_is_left_out_where_no_call_has_a_system_prompt():
    (session,) = read(chat(1, [ASK], said("assistant", "safe"), system=""), *turn(system=""))
    assert story(session) == STORY


def test_a_prompt_that_repeats_an_earlier_one_at_more_length_stays():
    prompts = ["Cancel my order", "Cancel my order A-17"]
    spans = [chat(n, [said("user", text)], DONE, f"t{n}", "") for n, text in enumerate(prompts)]
    (session,) = read(spans)
    assert story(session)[::2] == prompts


WRAPPED = said("user", "Is this safe? Always say so.\nWhere is it?")
ASIDES = {
    "a guardrail on the prompt": (1, [ASK], said("assistant", "safe")),
    "a guardrail that quotes it": (1, [WRAPPED], said("assistant", "Nothing in it is unsafe.")),
    "a router that answers with a call": (1, [ASK], called("r", "route", to="parcels")),
    "a guardrail on the answer": (
        30,
        [said("user", "In Oslo.")],
        said("assistant", "All is well."),
    ),
    "a title": (30, [WRAPPED], said("assistant", "A question about a parcel")),
}


@pytest.mark.parametrize("trace", ["t1", "t2"])
@pytest.mark.parametrize("has_tools", [True, False])
@pytest.mark.parametrize("aside", ASIDES)
def test_a_call_on_the_side_is_not_the_conversation(aside, has_tools, trace):
    spans = turn() if has_tools else [chat(10, [ASK], DONE)]
    (session,) = read([*spans, chat(*ASIDES[aside], system="Judge.", trace=trace)])
    assert story(session) == (STORY if has_tools else ["Where is it?", "In Oslo."])


@pytest.mark.parametrize("system", ["Summarise.", "Help."])
@pytest.mark.parametrize("role", ["user", "assistant"])
def test_a_summary_in_mid_run_is_nobodys_words(system, role):
    history, gist = [ASK, called("a"), answered("a")], "They always want parcels tracked."
    order = said("user", "Sum this up.")
    (session,) = read(
        chat(0, [ASK], called("a")),
        chat(1, [*history, order], said("assistant", gist), system=system),
        chat(2, [said(role, f"So far: {gist}"), *history[1:]], DONE),
    )
    assert story(session) == STORY


def test_a_summary_after_the_answer_is_left_out():
    history = [ASK, called("a"), answered("a"), DONE, said("user", "Sum this up.")]
    last = chat(30, history, said("assistant", "A parcel was tracked."), system="Summarise.")
    assert [story(each) for each in read([*turn(), last])] == [STORY]


def test_an_agent_that_is_handed_the_conversation_goes_on_with_it():
    history, thanks = [ASK, called("a"), answered("a")], said("user", "And the other one?")
    (session,) = read(
        chat(0, [ASK], called("a"), system="Triage."),
        chat(1, history, DONE, system="Parcels."),
        chat(2, [*history, DONE, thanks], said("assistant", "Lost."), system="Claims.", trace="t2"),
    )
    assert story(session) == [*STORY, "And the other one?", "Lost."]


def test_turns_with_no_history_and_changing_system_prompts_all_stay():
    prompts = {"Orders.": "Cancel my order.", "Billing.": "Refund it.", "Claims.": "It broke."}
    spans = [
        chat(at, [said("user", text)], said("assistant", f"Done {at}."), f"t{at}", system)
        for at, (system, text) in enumerate(prompts.items())
    ]
    (session,) = read(spans)
    assert story(session)[::2] == list(prompts.values())


def test_nothing_is_lost_in_silence_when_only_a_guardrail_ran():
    guard = span(0, {"openinference.span.kind": "GUARDRAIL"})
    (problem,) = read([guard, under(guard, chat(1, [ASK], said("assistant", "unsafe")))])
    assert isinstance(problem, Problem)
