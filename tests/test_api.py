"""The public API, run against a client with a workspace and against a client of a server."""

import asyncio
import inspect
import json
import re
import subprocess
import sys
from contextlib import ExitStack
from dataclasses import replace
from datetime import date
from pathlib import Path

import pytest

from openviking import (
    AsyncOpenViking,
    ConfigError,
    ConflictError,
    InputError,
    NotFoundError,
    OpenViking,
    OpenVikingError,
    PermissionDeniedError,
    ServerError,
    Session,
    Trigger,
)
from openviking.client.declaration import declarations
from openviking.client.sync import Operations
from openviking.testing import Response
from openviking_cli.main import main
from openviking_cli.parser import commands
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    PATIENCE,
    ROOT,
    agent,
    cards,
    chat,
    entry,
    learn,
    lessons,
    teach,
    tool,
    user,
    write_config,
)
from tests.proxy import losing_answers
from tests.serving import serving
from tests.test_feedback import refund

pytestmark = pytest.mark.slow


@pytest.fixture(params=["local", "remote"])
def reach(request, workspace):
    """Gives the arguments with which a client reaches a memory of this configuration."""
    with ExitStack() as stack:

        def arguments(config=KEYWORD_ONLY):
            if request.param == "local":
                return {"workspace": workspace, "config": config}
            return {"url": stack.enter_context(serving(workspace, config)).url}

        yield arguments


def test_sessions_tasks_and_hooks(reach, server):
    with OpenViking(**reach(server.config(max_retries=0))) as ov:
        heard = []
        for event in ("archived", "completed", "failed"):
            ov.add_hook(event, lambda info, event=event: heard.append((event, info.session_id)))
        assert ov.session("none").commit().status == "skipped"
        assert ov.session("none").context(100).text == ""
        task = learn(ov, "ticket #1 ü?", chat("ship_parcel"))
        assert (task.status, cards(ov)) == ("completed", ["ship_parcel"])
        assert ov.task(task.id).info() == ov.tasks()[0] == task.info()
        server.script = lambda _: Response.error(400, "no")
        failed = learn(ov, "b", chat("weigh_crate"))
        assert (failed.status, failed.info().cause) == ("failed", "rejected")
        server.script = lambda _: None
        assert [each.wait(PATIENCE).status for each in ov.retry()] == ["completed"]
        session = ov.session("long")
        with pytest.raises(InputError, match="message 151"):
            session.add_messages([*(user(f"{n}") for n in range(150)), {"role": "nobody"}])
        assert session.context(100).messages == []
        ov.session("last").add_messages(chat("print_label"))
        ov.session("last").commit()
    assert heard == [
        *(("archived", "ticket #1 ü?"), ("completed", "ticket #1 ü?")),
        *(("archived", "b"), ("failed", "b"), ("completed", "b")),
        *(("archived", "last"), ("completed", "last")),
    ]
    with pytest.raises(OpenVikingError, match="closed"):
        session.add_messages([user("Hello")])


def test_a_history_that_is_sent_again_adds_only_what_is_new(reach):
    history = []
    for number in range(2):
        call, result = tool("f", {"n": number}, call_id=f"c{number}")
        history += [user("Again.", id=f"u{number}"), {**call, "id": f"a{number}"}, result]
    with OpenViking(**reach()) as ov:
        session = ov.session("a")
        for end in (1, 2, 3, 5, 6, 6):
            session.add_messages(history[:end])
        assert [len(each.tools) for each in session.context(1000).messages] == [0, 1, 0, 1]
        session.commit().wait(PATIENCE)
        session.add_messages([*history, agent("No id."), agent("No id.")])
        assert [each.text for each in session.context(1000).messages] == ["No id."] * 2


def test_learning_controlling_and_forgetting(reach, server, tmp_path):
    config = server.config() | {"memory": {"review": True}}
    with OpenViking(**reach(config), project="shop", user="zoë") as ov:
        teach(ov, server, "a", entry("refund", "Check the order.", "Ask for a yes."))
        teach(ov, server, "b", entry("ship", "Weigh it."))
        first, second = ov.reviews()
        assert ov.reviews(second.id) == [second]
        assert (ov.reject(second.id).decided, ov.approve("all").decided) == (
            [second.id],
            [first.id],
        )
        with pytest.raises(ConflictError):
            ov.approve(second.id)
        assert ov.pin("refund", "L1").lesson == 1
        assert ov.undo("refund").revisions[0].author == "undo"
        assert ov.why("refund", lesson=2, limit=0).lessons[0].text == "Ask for a yes."
        assert ov.remember("Be brief.", Trigger(words="email")).status == "added"
        assert "Be brief." in ov.brief(session_id="s").text
        assert ov.advise(iter([user("Refund it")]), session_id="s").text == ""
        assert "Be brief." in ov.advise(iter([user("Send an email")]), session_id="t").text
        assert "Check the order." in ov.recall("Refund it", session_id="s").text
        assert ov.export_skills(tmp_path / "skills", 1).written == ["refund"]
        assert ov.reflect(dry_run=True).cards_before == 1
        assert ov.relearn(dry_run=True).archives == 2
        assert ov.feedback(ov.session("b").uri, score=0.5).outcome == "partial"
        (tmp_path / "style.md").write_text("# Style\n\nUse short words.")
        assert ov.import_transcripts(tmp_path / "style.md").notes == {"added": 1}
        moved = ov.move("style", "guides")
        assert ov.delete(moved) == moved
        assert ov.forget("a", dry_run=True).done is False
        assert ov.forget("a").cards == ["viking://user/zoë/memories/experiences/refund.md"]
        learn(ov.for_user("ann"), "c", chat("f"))
        assert ov.forget_user().sessions == ["viking://user/zoë/sessions/b"]
        assert ov.forget_project().sessions == ["viking://user/ann/sessions/c"]


def test_imports_the_index_and_keys(reach):
    with OpenViking(**reach()) as ov:
        assert ov.import_transcripts(EXAMPLES).sessions == ov.status().sessions > 0
        assert ov.stop_imports() == 0
        seen = []
        assert ov.relearn(progress=seen.append).done and seen
        assert ov.sync_index(force_all=True).files == ov.rebuild_index().files > 0
        assert ov.quiesce(PATIENCE).pending == []
        assert ov.replay(ROOT / "examples" / "history.json").sessions == 5
        key = ov.issue_key("ci", role="agent")
        assert ov.keys() == [replace(key, key=None)]
        assert (ov.revoke_key(key.id), ov.keys()) == (None, [])


def test_the_async_client(reach):
    async def run(arguments):
        async with AsyncOpenViking(**arguments) as ov:
            session = ov.for_user("ann").session("a")
            await session.add_messages(refund())
            task = await (await session.commit("success")).wait(PATIENCE)
            return task.status, (await ov.for_user("ann").recall("refund my order")).uris

    uri = "viking://user/ann/memories/experiences/refund_order.md"
    assert asyncio.run(run(reach())) == ("completed", (uri,))


def outcome_of(call, ov):
    try:
        return call(ov)
    except OpenVikingError as error:
        return type(error), str(error)


def test_both_clients_give_the_same_results_and_errors(serve, builtin):
    builtin.import_transcripts(EXAMPLES)
    builtin.session("live").add_messages(refund())
    task_id = builtin.tasks()[0].id
    calls = [
        lambda ov: ov.find("refund", 3, kind="all", explain=True, since=date(2001, 1, 1)),
        lambda ov: ov.recall("refund an order", explain=True),
        lambda ov: ov.recall("refund an order", sys.maxsize),
        lambda ov: (ov.ls(), ov.ls("sessions"), ov.show("refund_order"), ov.status()),
        lambda ov: (ov.why("refund_order", full=True), ov.history("refund_order", 5000)),
        lambda ov: (ov.tasks(), ov.task(task_id).info(), ov.effects(), ov.reviews()),
        lambda ov: (ov.session("live").context(60), ov.forget("live", dry_run=True)),
    ]
    failing = [
        lambda ov: ov.find(" "),
        lambda ov: ov.find("a", kind="cheese"),
        lambda ov: ov.recall("a", since="never"),
        lambda ov: ov.show("nothing"),
        lambda ov: ov.show("viking://user/other/memories/profile.md"),
        lambda ov: ov.task("nothing"),
        lambda ov: ov.retry("nothing"),
        lambda ov: ov.tasks("sleeping"),
        lambda ov: ov.undo(999),
        lambda ov: ov.pin("refund_order", 99),
        lambda ov: ov.reviews(7),
        lambda ov: ov.remember(""),
        lambda ov: ov.feedback("live", score=1.5),
        lambda ov: ov.feedback("nothing", score=1),
        lambda ov: ov.forget("nothing"),
        lambda ov: ov.relearn(mode="fast"),
        lambda ov: ov.revoke_key("nothing"),
        lambda ov: ov.advise("text"),
        lambda ov: ov.session("a/b"),
        lambda ov: ov.session("LIVE").add_messages([user("Hi")]),
        lambda ov: ov.session("live").add_messages(user("Hi")),
        lambda ov: ov.session("live").commit("meh"),
        lambda ov: ov.session("live").context(-1),
    ]
    with OpenViking(serve().url) as remote:
        for call in calls:
            assert call(remote) == call(builtin)
        for call in failing:
            kind, message = outcome_of(call, builtin)
            assert issubclass(kind, InputError | NotFoundError)
            assert outcome_of(call, remote) == (kind, message)
        # The server's own check of a type or a range has other words.
        for call in (lambda ov: ov.recall("a", -1), lambda ov: ov.find("a", None)):
            assert outcome_of(call, remote)[0] is outcome_of(call, builtin)[0] is InputError


# Each public method's route, if its declaration has none, and its command. Or why it has none.
NO_ROUTE = {
    **dict.fromkeys(("off", "on"), "The folders are on the caller's machine."),
    "session": "It only makes a handle.",
    "for_user": "Each request names its user in a header.",
    "add_hook": "The client polls its tasks, and calls its hooks itself.",
    "close": "It ends the client.",
    "compare": "It reads this machine's files into scratch workspaces.",
    "replay": "It reads this machine's files into a scratch workspace.",
    "export": "A backup is written on the machine that has the workspace.",
    "work": "A server is its own worker.",
}
OTHER_ROUTES = {
    "import_transcripts": "POST /imports",
    "stop_imports": "POST /imports/stop",
    "export_skills": "GET /skills",
    "publish": "GET /publication",
    "feedback_file": "POST /verdicts",
    "remember_file": "POST /policy",
    "task": "GET /work/task",
    "retry": "POST /tasks/retry",
    "add_messages": "POST /sessions/{session_id}/append",
    "commit": "POST /sessions/{session_id}/commit",
    "context": "GET /sessions/{session_id}/compressed",
}
NO_COMMAND = {
    **dict.fromkeys(("session", "add_hook", "close"), "Only a running program has a use for it."),
    **dict.fromkeys(("add_messages", "commit", "context"), "An agent calls it as it runs."),
    "for_user": "Every command takes --user.",
}
OTHER_COMMANDS = {
    **dict.fromkeys(("sync_index", "rebuild_index", "quiesce"), "index"),
    **{"feedback_file": "feedback", "remember_file": "remember", "sign_off": "handbook"},
    **{"feedback_all": "feedback", "remember_policy": "remember"},
    **dict.fromkeys(("learn_next", "learn_read", "learn_reply", "learn_size"), "learn"),
    **dict.fromkeys(("issue_key", "revoke_key"), "keys"),
    **dict.fromkeys(("reviews", "approve", "reject"), "review"),
    **dict.fromkeys(("forget_user", "forget_project"), "forget"),
    **{"import_transcripts": "import", "stop_imports": "stop", "task": "tasks", "move": "mv"},
    **{"delete": "rm", "export_skills": "export", "work": "worker"},
}


def public(kind):
    return {name for name, _ in inspect.getmembers(kind, callable) if not name.startswith("_")}


def test_every_method_has_a_route_and_a_command_or_a_reason(serve):
    api = serve()
    paths = api.get(f"{api.url}/openapi.json").json()["paths"]
    served = {f"{m.upper()} {p.removeprefix('/api/v1')}" for p, own in paths.items() for m in own}
    methods = public(OpenViking) | public(Session)
    declared = [each for each in declarations(Operations) if each.route and each.name in methods]
    routes = {each.name: each.route.address for each in declared} | OTHER_ROUTES
    assert sorted([*routes, *NO_ROUTE]) == sorted(methods)
    assert set(routes.values()) <= served
    assert {OTHER_COMMANDS.get(name, name) for name in methods - set(NO_COMMAND)} <= set(commands())
    assert public(AsyncOpenViking) == public(OpenViking)
    with OpenViking(url=api.url) as ov, pytest.raises(InputError, match="server's machine"):
        ov.export("backup")


def test_a_lost_answer_does_nothing_twice(serve, builtin, monkeypatch):
    monkeypatch.setattr("openviking.connection.RETRY_SECONDS", (0, 0))
    with losing_answers(serve().url) as proxy, OpenViking(url=proxy.url) as ov:
        session = ov.session("a")
        proxy.to_lose = 2
        session.add_messages(refund())
        assert len(session.context(1000).messages) == 4
        proxy.to_lose = 2
        assert session.commit("success").wait(PATIENCE).status == "completed"
        ov.pin("refund_order")
        proxy.to_lose = 1
        with pytest.raises(ServerError, match="may have been done"):
            ov.undo("refund_order")
        assert [each.author for each in ov.history("refund_order")] == ["undo", "pin", "builtin"]
    with OpenViking(url=proxy.url) as ov, pytest.raises(ServerError, match="could not be reached"):
        ov.ls()
    assert len(builtin.ls("archive")) == 1


def test_keys_open_a_remote_client(serve, monkeypatch):
    url = serve(root_api_key="root").url
    with OpenViking(url=url) as ov, pytest.raises(ServerError) as refusal:
        ov.ls()
    assert refusal.value.status == 401
    monkeypatch.setenv("OPENVIKING_API_KEY", "root")
    with (
        OpenViking(url=url) as root,
        OpenViking(url=url, api_key=root.issue_key(role="agent").key) as ov,
    ):
        assert learn(ov, "a", refund()).status == "completed"
        assert ov.recall("refund my order").text
        assert lessons(root, "refund_order")
        for denied in (ov.ls, ov.issue_key, ov.quiesce):
            with pytest.raises(PermissionDeniedError):
                denied()


def test_a_remote_client_opens_no_workspace_and_loads_no_index(serve, tmp_path, home):
    program = f"""
import sys
from openviking import OpenViking
with OpenViking({serve().url!r}) as ov:
    ov.session("a").add_messages({refund()!r})
    ov.session("a").commit().wait()
    assert ov.recall("refund my order").text and ov.session("a").context(500).summaries
print([m for m in ("sqlalchemy", "tantivy", "numpy", "onnxruntime", "openai") if m in sys.modules])
"""
    (folder := tmp_path / "empty").mkdir()
    done = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, cwd=folder
    )
    assert (done.stdout, done.stderr) == ("[]\n", "")
    assert (list(folder.iterdir()), home.exists()) == ([], False)


def test_a_url_is_never_taken_for_a_folder(tmp_path):
    for given in ("postgresql://db/memory", Path("http://host")):
        with pytest.raises(ConfigError, match="begins a URL"):
            OpenViking(given)
    for arguments in ({"workspace": tmp_path, "url": "http://a"}, {"api_key": "k"}, {"url": "a"}):
        with pytest.raises(InputError):
            OpenViking(**arguments)


def test_commands_reach_a_server_by_flag_or_by_the_environment(
    serve, tmp_path, monkeypatch, capsys, home
):
    url = serve().url

    def run(*words):
        status = main([*map(str, words), "--json"])
        return status, json.loads(capsys.readouterr().out)

    assert run("import", EXAMPLES, "--url", url)[0] == 0
    monkeypatch.setenv("OPENVIKING_URL", url)
    session = run("ls", "--kind", "session")[1][0]["uri"]
    for line in re.findall(
        r"\w[^;]*",
        f"""status; doctor; tasks; retry; effects; brief; find refund;
        recall zzz; show refund_order; why refund_order; history refund_order; review --all;
        pin refund_order; undo refund_order; remember Smile; feedback {session} --score 1; reflect;
        relearn --yes; index sync; keys issue; export --skills {tmp_path}/skills; stop;
        forget {session} --yes; rm profile --yes""",
    ):
        status, said = run(*line.split())
        assert status == 0, f"{line}: {said}"
    assert not (home / ".openviking").exists()
    local = (
        "--workspace",
        tmp_path / "own",
        "--config",
        write_config(tmp_path / "c", KEYWORD_ONLY),
    )
    assert run("ls", *local) == (0, [])
    for words in (
        ("worker", "--url", url),
        ("ls", "--url", url, *local),
        ("export", tmp_path / "b"),
    ):
        assert run(*words)[0] == 2
