"""Adding messages, committing, hooks and the compressed context."""

import asyncio
import inspect
import json
import re
import threading

import pytest
from openai.types.chat import ChatCompletionMessage

from openviking import AsyncOpenViking, InputError, OpenViking, OpenVikingError
from openviking.testing import Response
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    agent,
    cards,
    chat,
    kinds,
    learn,
    tool,
    user,
)


def test_commit_returns_before_the_model_answers_and_survives_closing(open_llm, server):
    server.script = lambda request: Response(delay=PATIENCE)
    ov = open_llm()
    session = ov.session("a")
    session.add_messages(chat("ship_parcel"))
    task = session.commit()
    assert task.status in ("pending", "running")
    assert task.archive_uri == "viking://user/default/sessions/a/history/archive_001"
    with pytest.raises(TimeoutError):
        task.wait(0.01)
    ov.close(wait=False)
    with pytest.raises(OpenVikingError, match="closed"):
        task.wait()

    server.script = lambda request: None
    ov = open_llm()
    assert ov.status().pending == 1
    assert [task.wait().status for task in ov.retry()] == ["completed"]
    assert cards(ov) == ["ship_parcel"]


def test_closing_waits_for_own_tasks(open_llm):
    with open_llm() as ov:
        ov.session("a").add_messages(chat("ship_parcel"))
        task = ov.session("a").commit()
    assert task.status == "completed"


def test_commit_with_nothing_new_does_nothing(open_llm, server):
    ov = open_llm()
    learn(ov, "a", chat("ship_parcel"))
    for session_id in ("a", "never-used"):
        again = ov.session(session_id).commit().wait()
        assert (again.id, again.status) == (None, "skipped")
    assert kinds(server) == ["extraction", "single"]
    assert ov.status().sessions == 1


def test_later_commit_sends_only_what_is_new_with_the_earlier_summary(open_llm, server):
    ov = open_llm()
    session = ov.session("a")
    session.add_messages([*chat("ship_parcel", "first request"), agent("old reply")])
    session.commit()
    session.add_messages(chat("track_parcel", "second request"))
    assert session.commit().wait().archive_uri.endswith("archive_002")
    second = [request.text for request in server.requests if request.kind == "extraction"][1]
    assert "The user said: first request" in second
    assert "second request" in second
    assert "old reply" not in second


def test_keep_recent_count_leaves_whole_calls_live(open_llm, server):
    session = open_llm().session("a")
    session.add_messages([user("one"), agent("two"), *tool("three", result="its result")])
    assert session.commit(keep_recent_count=3).id is None
    session.commit(keep_recent_count=1).wait()
    assert "three" not in server.requests[0].text
    (kept,) = session.context(500).messages
    assert kept.tools[0].output == "its result"


def test_result_joins_its_call_across_appends_and_survives_a_commit_between(open_llm, server):
    session = open_llm().session("a")
    (call, result), (late_call, late_result) = tool("f", result="R1"), tool("g", None, "R2", "c2")
    for message in (call, result, late_call):
        session.add_messages([message])
    session.commit().wait()
    session.add_messages([late_result])
    session.commit().wait()
    first, second = (request.text for request in server.requests if request.kind == "extraction")
    assert "call f {}\n  result: R1" in first
    assert "result: R2" in second


def test_injected_context_is_not_stored_as_the_user_s_words(builtin):
    recap = "This session is being continued from a previous conversation. Summary: …"
    texts = [
        recap,
        "<environment_context>cwd</environment_context>",
        "<ide_selection>x</ide_selection> mine",
    ]
    builtin.session("a").add_messages(map(user, texts))
    assert builtin.session("a").context(100).text == "user: mine"


def test_sdk_objects_are_taken_as_they_are(builtin):
    session = builtin.session("a")
    session.add_messages([ChatCompletionMessage(role="assistant", content="hello")])
    assert session.context(100).text == "assistant: hello"


@pytest.mark.parametrize(
    "bad",
    [
        ["text"],
        [{"role": "pirate"}],
        [{"content": "x"}],
        [{"role": "user", "text": "x"}],
        [user("x", created_at="soon")],
    ],
)
def test_a_bad_message_stores_none_of_its_batch(builtin, bad):
    with pytest.raises(InputError, match="message 2"):
        builtin.session("a").add_messages([user("fine"), *bad])
    assert builtin.status().sessions == 0


@pytest.mark.parametrize(
    "bad", ["../x", "a/b", "a\\b", "CON", "nul.txt", "", "..", "汉" * 300, "a\n"]
)
def test_unsafe_ids_are_refused(builtin, workspace, bad):
    with pytest.raises(InputError, match="session id"):
        builtin.session(bad)
    with pytest.raises(InputError, match="project"):
        OpenViking(workspace, project=bad)


def test_ids_that_would_share_a_folder_are_kept_apart(builtin, workspace):
    learn(builtin, "Agent:main", chat("ship_parcel"))
    assert (workspace / "default/default/user/default/sessions/Agent%3Amain").is_dir()
    with pytest.raises(InputError, match="letter case"):
        builtin.session("agent:main").add_messages([user("x")])
    with OpenViking(workspace, user="DEFAULT") as other, pytest.raises(InputError, match="case"):
        other.ls()


def test_bad_commit_arguments(builtin):
    with pytest.raises(InputError, match="success, failure"):
        builtin.session("a").commit(outcome="great")
    with pytest.raises(InputError, match="keep_recent_count"):
        builtin.session("a").commit(keep_recent_count=-1)


@pytest.mark.parametrize("budget", [0, 20, 60, 150, 400, 5000])
def test_context_keeps_to_its_budget_and_prefers_the_newest(open_llm, budget):
    ov = open_llm()
    learn(ov, "a", chat("ship_parcel", "the first thing"))
    session = ov.session("a")
    session.add_messages([user(f"message {n} " + "word " * 40) for n in range(10)])
    context = session.context(budget)
    assert len(context.text) / 3.5 <= context.tokens <= budget
    numbers = [int(message.text.split()[1]) for message in context.messages]
    assert numbers == list(range(10))[10 - len(numbers) :]
    if budget >= 150:
        assert context.summaries == ["The user said: the first thing"]
        assert numbers[-1] == 9


def test_context_falls_back_on_messages_while_there_is_no_summary(open_llm, server):
    server.script = lambda request: Response.error(500, "down")
    ov = open_llm()
    learn(ov, "a", chat("ship_parcel"))
    roles = [message["role"] for message in ov.session("a").context(500).to_openai()]
    assert roles == ["user", "assistant", "tool", "assistant"]


def test_context_shortens_a_call_that_is_too_long_by_itself(builtin):
    session = builtin.session("a")
    session.add_messages(tool("write_file", {"path": "a.py", "content": "x = 1\n" * 5000}))
    context = session.context(200)
    arguments = json.loads(context.to_openai()[0]["tool_calls"][0]["function"]["arguments"])
    assert (arguments["path"], "cut" in arguments["content"]) == ("a.py", True)
    assert context.tokens <= 200


def test_context_answers_every_call_but_the_last_message_s(builtin):
    session = builtin.session("a")
    session.add_messages([tool("f")[0], user("Stop that."), tool("g", call_id="c2")[0]])
    chat = session.context(500).to_openai()
    assert [message["role"] for message in chat] == ["assistant", "tool", "user", "assistant"]


@pytest.mark.parametrize(
    ("command", "kept"),
    [
        ("ov find 'tests; lint'", False),
        ("cd app && .venv/bin/ov show a && ov show b | head", False),
        (["bash", "-lc", "uv run ov recall tests"], False),
        ("ov find tests; npm test", True),
        ("git commit -m 'Explain ov find better'", True),
    ],
)
def test_only_what_a_command_read_from_this_memory_is_dropped(builtin, command, kept):
    session = builtin.session("a")
    session.add_messages(tool("shell", {"command": command}, "the output"))
    assert ("the output" in session.context(500).text) == kept


def test_hooks_run_in_order_and_one_that_raises_harms_nothing(open_llm, server, caplog):
    ov, seen = open_llm(), []
    for event in ("archived", "completed", "failed"):
        ov.add_hook(event, lambda info: 1 / 0)
        ov.add_hook(event, lambda info, event=event: seen.append((event, info.session_id)))
    assert learn(ov, "good", chat("ship_parcel")).status == "completed"
    server.script = lambda request: Response.error(500, "down")
    assert learn(ov, "bad", chat("ship_parcel")).status == "failed"
    assert seen == [
        ("archived", "good"),
        ("completed", "good"),
        ("archived", "bad"),
        ("failed", "bad"),
    ]
    assert caplog.text.count("A hook for") == 4
    with pytest.raises(InputError, match="archived"):
        ov.add_hook("done", print)


@pytest.mark.parametrize("error", [asyncio.CancelledError, SystemExit, KeyboardInterrupt])
def test_no_error_in_a_hook_leaves_a_waiter_hanging(builtin, error):
    def hook(info):
        raise error

    builtin.add_hook("completed", hook)
    assert [learn(builtin, name, chat(name)).status for name in "ab"] == ["completed"] * 2


def test_a_hook_can_search_commit_and_wait(builtin):
    seen = []

    def hook(info):
        if info.session_id == "a":
            seen.append(len(builtin.find("ship parcel")))
            seen.append(learn(builtin, "b", chat("weigh_parcel")).status)

    builtin.add_hook("completed", hook)
    learn(builtin, "a", chat("ship_parcel"))
    assert seen == [1, "completed"]


async def test_async_client(workspace):
    threads = []

    async with AsyncOpenViking(workspace, config=KEYWORD_ONLY) as ov:

        async def commit(action):
            session = ov.session(action)
            await session.add_messages(chat(action))
            return await (await session.commit(outcome="success")).wait(PATIENCE)

        async def hook(info):
            threads.append(threading.current_thread())
            if info.session_id == "ship_parcel":
                await commit("label_parcel")

        ov.add_hook("completed", hook)
        tasks = await asyncio.gather(commit("ship_parcel"), commit("weigh_crate"))
        assert [task.status for task in tasks] == ["completed"] * 2
        assert "weigh_crate" in (await ov.recall("weigh a crate")).text
        assert (await ov.session("weigh_crate").context(300)).summaries
    assert threads == [threading.current_thread()] * 3


def test_the_async_client_has_every_method_with_the_same_parameters():
    for name in [n for n in vars(OpenViking) if not n.startswith("_") and n != "work"]:
        ours, theirs = (inspect.signature(getattr(c, name)) for c in (OpenViking, AsyncOpenViking))
        assert ours.parameters == theirs.parameters, name


def test_two_workspaces_and_two_scopes_stay_apart(tmp_path):
    places = [("one", "a"), ("one", "b"), ("two", "a")]
    clients = [OpenViking(tmp_path / w, config=KEYWORD_ONLY, project=p) for w, p in places]
    for number, ov in enumerate(clients):
        learn(ov, "same", chat("ship_parcel", f"Please ship the {'xyz'[number] * 4} parcel."))
    for number, ov in enumerate(clients):
        (hit,) = ov.find("ship parcel")
        assert [word for word in ("xxxx", "yyyy", "zzzz") if word in hit.content] == [
            "xyz"[number] * 4
        ]
        ov.close()


def test_a_result_finds_its_call_among_many_that_are_never_answered(builtin):
    session = builtin.session("a")
    calls = [tool("f", {"n": n}, f"result {n}", call_id) for n, call_id in enumerate("abac")]
    session.add_messages([call for call, _ in calls])
    for n in (2, 1, 0):
        session.add_messages([calls[n][1]])
    pairs = re.findall(r'"n":(\d)\}\)(?: -> result (\d))?', session.context(500).text)
    assert pairs == [("0", "0"), ("1", "1"), ("2", "2"), ("3", "")]


def test_a_long_session_s_backlog_does_not_hold_up_another_session(open_llm, server):
    ov, release = open_llm(max_concurrent=2), threading.Event()

    def script(request):
        if "Long" in request.text:
            release.wait(PATIENCE)

    server.script = script
    for n in range(12):
        ov.session("long").add_messages(chat("f", f"Long {n}."))
        ov.session("long").commit()
    assert learn(ov, "short", chat("ship_parcel")).status == "completed"
    release.set()
