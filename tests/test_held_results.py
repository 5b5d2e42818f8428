"""Chat files that hold each result inside its call."""

import pytest

from tests.test_traces import read, story

ASK = {"role": "user", "content": "Send my box."}
DONE = {"type": "text", "text": "Sent."}
LIGHT, HEAVY = {"kilos": 0}, {"kilos": 2}
ERROR = {"error": "no weight"}


def invocation(call_id, arguments, result):
    names = {"toolCallId": call_id, "toolName": "ship", "state": "result"}
    return {**names, "args": arguments, "result": result}


def part(call_id, state, arguments, **more):
    return {"type": "tool-ship", "toolCallId": call_id, "state": state, "input": arguments, **more}


INVOCATIONS = [invocation("a", LIGHT, ERROR), invocation("b", HEAVY, "sent")]
REPLIES = {
    "STATE-Bench": {
        "content": "Sent.",
        "tool_calls": [
            {"name": "ship", "arguments": LIGHT, "result": ERROR},
            {"name": "ship", "arguments": HEAVY, "result": []},
        ],
    },
    "AI SDK 3": {"content": "Sent.", "toolInvocations": INVOCATIONS},
    "AI SDK 4": {
        "content": "Sent.",
        "toolInvocations": INVOCATIONS,
        "parts": [*({"type": "tool-invocation", "toolInvocation": e} for e in INVOCATIONS), DONE],
    },
    "AI SDK 5": {
        "parts": [
            {"type": "step-start"},
            {"type": "reasoning", "text": "Hm."},
            part("a", "output-error", LIGHT, errorText="no weight"),
            part("b", "output-available", HEAVY, output=None, type="dynamic-tool", toolName="ship"),
            DONE,
        ]
    },
}


@pytest.mark.parametrize("key", ["conversation", "messages"])
@pytest.mark.parametrize("shape", REPLIES)
def test_the_calls_come_with_their_results_before_the_answer(shape, key):
    (session,) = read({key: [ASK, {"role": "assistant", **REPLIES[shape]}]})
    calls = [("ship", LIGHT, "failed"), ("ship", HEAVY, "succeeded")]
    assert story(session) == ["Send my box.", *calls, "Sent."]


@pytest.mark.parametrize(
    ("state", "more", "verdict"),
    [
        ("output-denied", {"approval": {"id": "1", "approved": False}}, "refused"),
        ("approval-requested", {"approval": {"id": "1"}}, "unknown"),
        ("output-available", {"output": "packing", "preliminary": True}, "unknown"),
    ],
)
def test_a_call_that_did_not_finish_did_not_work(state, more, verdict):
    reply = {"role": "assistant", "parts": [part("a", state, HEAVY, **more)]}
    (session,) = read({"messages": [ASK, reply]})
    assert story(session)[1] == ("ship", HEAVY, verdict)


def test_geminis_contents():
    contents = [
        {"role": "user", "parts": [{"text": "Send my box."}]},
        {"role": "model", "parts": [{"functionCall": {"name": "ship", "args": LIGHT}}]},
        {"role": "user", "parts": [{"functionResponse": {"name": "ship", "response": ERROR}}]},
    ]
    (session,) = read({"contents": contents})
    assert story(session) == ["Send my box.", ("ship", LIGHT, "failed")]
