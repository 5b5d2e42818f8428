"""An unusable reply is never reported as success, and a usable one is never thrown away."""

import json

import pytest

from openviking.testing import Response, default_reply
from tests.helpers import (
    card,
    cards,
    chat,
    entry,
    everything_stored,
    extraction,
    kinds,
    learn,
    replying,
)

DRAFT = json.dumps({**extraction("secret_draft"), "experiences": [entry("secret_draft", "No.")]})


@pytest.fixture(autouse=True)
def quick_backoff(monkeypatch):
    monkeypatch.setattr("openviking.learning.llm.endpoint._FIRST_BACKOFF_SECONDS", 0.001)


@pytest.mark.parametrize(
    "wrapping",
    [
        "```json\n%s\n```",
        "Here it is {as asked}: %s Anything else?",
        f"<think>secret_draft: {DRAFT}</think>\n%s",
        f"secret_draft, maybe {DRAFT}</think>%s",
    ],
)
def test_wrapped_json_is_used_and_reasoning_is_not(open_llm, server, workspace, wrapping):
    server.script = lambda request: wrapping % json.dumps(default_reply(request))
    ov = open_llm()
    assert learn(ov, "a", chat("ship_parcel")).status == "completed"
    assert cards(ov) == ["ship_parcel"]
    assert len(server.requests) == 2
    assert b"secret_draft" not in everything_stored(workspace)


@pytest.mark.parametrize("phase", ["extraction", "single"])
@pytest.mark.parametrize(
    "answer",
    [
        Response(None),
        Response("  "),
        Response(body={"choices": []}),
        Response(body={"error": {"message": "overloaded"}}),
        Response(body="<html>a proxy's page</html>"),
        Response(body=[1]),
        Response(drop=True),
    ],
)
def test_no_content_is_retried_and_then_fails(open_llm, server, phase, answer):
    server.script = lambda request: answer if request.kind == phase else None
    ov = open_llm(max_retries=2)
    assert learn(ov, "a", chat("ship_parcel")).status == "failed"
    assert kinds(server).count(phase) == 3
    assert (ov.status().failed, cards(ov)) == (1, [])


@pytest.mark.parametrize(
    "answer",
    [
        "Happy to help!",
        f"<think>{DRAFT}</think>",
        f"<think>{DRAFT}",
        {"trajectories": "none"},
        {"trajectories": [{"trajectory_name": "x", "outcome": "great"}]},
        Response(body={"choices": [{"message": {"content": None, "refusal": "I cannot."}}]}),
    ],
)
def test_an_unusable_reply_is_asked_again_once_with_the_error(open_llm, server, answer):
    server.script = lambda request: answer
    task = learn(open_llm(max_retries=3), "a", chat("ship_parcel"))
    assert (task.status, task.info().cause) == ("failed", "unusable_reply")
    first, second = server.requests
    assert "trajectories" in second.text.removeprefix(first.text)


def test_lessons_under_the_wrong_key_are_not_taken_for_no_edit(open_llm, server):
    server.script = replying(["x"], {"experience_name": "x", "lessons": ["Do it."]})
    task = learn(open_llm(), "a", chat("f"))
    assert (task.status, "`lessons`" in server.requests[-1].text) == ("failed", True)


def test_the_second_asking_can_succeed(open_llm, server):
    server.script = lambda request: None if "could not be used" in request.text else "Sure!"
    ov = open_llm()
    assert learn(ov, "a", chat("ship_parcel")).status == "completed"
    assert cards(ov) == ["ship_parcel"]


def test_good_items_are_kept_and_the_invalid_one_is_reported(open_llm, server):
    good = [entry(name, "Do it.") for name in ("one", "two", "three")]
    server.script = replying(["x"], *good, {"experience_name": "four", "add": "everything"})
    ov = open_llm()
    task = learn(ov, "a", chat("f"))
    assert cards(ov) == ["one", "three", "two"]
    (note,) = task.result["remarks"]
    assert "experiences[3].add" in note


def test_a_cut_off_reply_is_never_applied_nor_repeated_and_its_tokens_count(open_llm, server):
    server.script = lambda request: Response(DRAFT, finish_reason="length")
    ov = open_llm(max_retries=3)
    task = learn(ov, "a", chat("ship_parcel", "word " * 1000))
    assert (task.status, task.info().cause, ov.status().trajectories) == ("failed", "cut_off", 0)
    sizes = [len(request.text) for request in server.requests]
    assert len(sizes) > 1
    assert sizes == sorted(set(sizes), reverse=True)
    assert task.result["telemetry"]["summary"]["llm"]["output_tokens"] > 20 * len(sizes)


@pytest.mark.parametrize(
    "answer",
    [Response("{", finish_reason="length"), Response.error(400, "maximum context length is 8192")],
)
def test_a_batch_that_is_too_much_is_halved(open_llm, server, answer):
    intents = ["ship_parcel", "reset_password", "close_account", "pay_bill", "book_room"]

    def script(request):
        if request.kind == "extraction":
            return extraction(*intents)
        return answer if len(request.trajectories) > 2 else None

    server.script = script
    ov = open_llm("batch")
    assert learn(ov, "a", chat("f")).status == "completed"
    assert [len(request.trajectories) for request in server.requests[1:]] == [5, 3, 2, 1, 2]
    assert [len(card(ov, name).source_trajectories) for name in intents] == [1] * 5


@pytest.mark.parametrize("found", [[], ["ship_parcel"]])
def test_an_empty_list_completes_with_a_reason(open_llm, server, found):
    server.script = replying(found)
    task = learn(open_llm(), "a", chat("f"))
    assert task.status == "completed"
    assert ("added nothing" if found else "no task") in task.result["reason"]
