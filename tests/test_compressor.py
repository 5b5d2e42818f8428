"""A long session stays within its budget, and forgets nothing in silence."""

import re

import pytest
from sqlalchemy import event

from openviking import InputError
from openviking.domain.text import estimate_tokens
from openviking.testing import Response
from tests.helpers import PATIENCE, agent, tool, user

ALLERGY = "I am allergic to peanuts."


def turn(number):
    said = ALLERGY if number == 1 else f"Tell me about dish {number}. " + "It looks good. " * 5
    return [
        user(said),
        *tool("look_up", {"dish": number}, call_id=f"c{number}"),
        agent("Fine. " * 9),
    ]


def summariser(request):
    """It knows only what its request tells it."""
    dishes = re.findall(r"dish (\d+)", request.text)
    summary = f"{ALLERGY * (ALLERGY in request.text)} They have got to dish {dishes[-1]}."
    return {"summary": summary, "trajectories": []}


def test_an_early_fact_outlasts_200_turns_at_a_steady_cost(open_llm, server):
    server.script = summariser
    ov = open_llm()
    session = ov.session("dinner", auto_commit_tokens=900)
    session.add_messages(turn(0))
    work = [0]

    def count_steps():
        work[-1] += 1

    def on_checkout(connection, *_):
        connection.set_progress_handler(count_steps, 10)

    event.listen(ov._engine.ledger._open(), "checkout", on_checkout)
    for number in range(1, 201):
        work.append(0)
        if task := session.add_messages(turn(number)):
            task.wait(PATIENCE)
        context = session.context(1000)
        assert max(context.tokens, estimate_tokens(context.text)) <= 1000
        assert ALLERGY in context.text
        assert (context.omitted_messages, context.omitted_summaries, context.is_cut) == (
            0,
            0,
            False,
        )
        assert context.messages[0].role == "user"
    assert len(context.summaries) == 1 and len(ov.ls("archive")) > 30
    sizes = [len(request.text) for request in server.requests]
    assert sizes[-1] < 1.1 * sizes[2]
    # SQLite's own steps, in the turns that commit nothing. The worker's polling is in the others.
    assert min(work[-20:]) <= 1.2 * min(work[10:30])


def test_a_summary_that_failed_is_taken_in_once_it_is_made(open_llm, server):
    ov = open_llm()
    session = ov.session("a")
    for number in range(3):
        server.script = (lambda _: Response.error(400, "no")) if number == 1 else summariser
        session.add_messages(turn(number))
        session.commit().wait(PATIENCE)
    assert ALLERGY in session.context(1000).text
    assert session.context(60).omitted_messages
    server.script = lambda request: summariser(request) | {"summary": f"{ALLERGY} dish 1"}
    ov.retry()[0].wait(PATIENCE)
    assert len(session.context(1000).summaries) == 2
    server.script = summariser
    session.add_messages(turn(3))
    session.commit().wait(PATIENCE)
    assert session.context(1000).summaries == [f"{ALLERGY} They have got to dish 3."]


def test_the_context_says_what_it_leaves_out(builtin):
    session = builtin.session("a")
    session.add_messages([{"role": "system", "content": "Be kind."}])
    session.add_messages([user(f"Message {number}. " * 5) for number in range(80)])
    context = session.context(600)
    assert 0 < len(context.messages) == 80 - context.omitted_messages < 80
    assert (context.is_cut, session.context(25).is_cut) == (False, True)
    for number in range(6):
        session.add_messages(turn(number))
        session.commit().wait(PATIENCE)
    context = session.context(200)
    assert 0 < len(context.summaries) == 6 - context.omitted_summaries < 6


def test_a_session_keeps_its_threshold_and_its_open_calls(builtin):
    call, result = tool("look_up", {"text": "x" * 2000})
    assert builtin.session("a", auto_commit_tokens=200).add_messages([user("Hi")]) is None
    session = builtin.session("a")
    assert session.add_messages([call]).wait(PATIENCE).status == "completed"
    session.add_messages([result])
    assert [part.output for part in session.context(2000).messages[0].tools] == ["ok"]
    assert builtin.session("a", auto_commit_tokens=0).add_messages(turn(5)) is None
    with pytest.raises(InputError):
        builtin.session("a", auto_commit_tokens=-1).add_messages(turn(6))


def test_a_threshold_can_be_given_over_http(serve):
    body = {"messages": [*turn(2), *turn(3)], "auto_commit_tokens": 200}
    answer = serve().ok("POST", "/sessions/a/messages/batch", body)
    assert answer["task_id"] and answer["message_count"] < 6


@pytest.mark.parametrize("convert", ["to_openai", "to_responses", "to_anthropic"])
def test_a_context_converts_to_each_api_and_reads_back(builtin, convert):
    session = builtin.session("a")
    session.add_messages([user("Hi"), *tool("f", {"n": 1}, "Error: no"), agent("Once more.")])
    session.add_messages([*tool("f", {"n": 2}), user("Thanks")])
    context = session.context(1000)
    builtin.session("b").add_messages(getattr(context, convert)())
    again = builtin.session("b").context(1000).messages
    assert [each.text for each in again if each.text] == ["Hi", "Once more.", "Thanks"]
    calls = [(part.input, part.output, part.went_wrong) for each in again for part in each.tools]
    assert calls == [({"n": 1}, "Error: no", True), ({"n": 2}, "ok", False)]


def test_anthropic_messages_begin_with_the_user_alternate_and_have_unique_ids(builtin):
    session = builtin.session("a")
    unanswered = tool("f", call_id="a.b")[0]
    session.add_messages([agent("Hello."), unanswered, agent("Well."), *tool("g", call_id="a:b")])
    turns = session.context(1000).to_anthropic()
    assert [each["role"] for each in turns] == ["user", "assistant"] * 2 + ["user"]
    blocks = [block for each in turns for block in each["content"]]
    ids = [block["id"] for block in blocks if block["type"] == "tool_use"]
    assert ids == [each["tool_use_id"] for each in blocks if each["type"] == "tool_result"]
    assert ids == ["a_b", "a_b_1"]
