"""Where a person sees a guard and its stops, and what becomes of them in storage."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import httpx
import pytest
from opentelemetry.sdk.metrics import MeterProvider
from opentelemetry.sdk.metrics.export import InMemoryMetricReader

from openviking import Guard, InputError, OpenViking, Stops, handle_hook
from openviking.domain.cards import Change
from openviking.domain.digests import digest
from openviking.operations.erase.delete import expire
from openviking.operations.read.receipts import take_receipts
from openviking.store import handbooks
from openviking.store.cards import cards
from openviking.store.cards.cards import NewRevision
from openviking_cli.main import main
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    chat,
    files_holding,
    learn,
    write_card,
    write_config,
)

RULE = "Keep the remote's history."
BAN = "git push --force"
MEANING = "Stops calls of `git push --force`."
FORCE = {"command": "git push -f"}
LEARNED = "Use the new Python.\n  - never type: `python`\n  - stops: once"
SHARING = {**KEYWORD_ONLY, "memory": {"shared_experience": True}}
TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"


@pytest.fixture
def config(tmp_path):
    return str(write_config(tmp_path / "ov.conf", KEYWORD_ONLY))


@pytest.fixture
def run(workspace, config, capsys):
    def run(*args, status=0):
        capsys.readouterr()
        assert main([*args, "--workspace", str(workspace), "--config", config]) == status
        return capsys.readouterr().out

    return run


@pytest.fixture
def hook(config, monkeypatch):
    monkeypatch.setattr("openviking.hooks.origin._MAKING_SECONDS", PATIENCE)
    monkeypatch.setattr("openviking.hooks.origin.SERVER_SECONDS", PATIENCE)

    def before_a_push(**where):
        event = {"hook_event_name": "PreToolUse", "session_id": "s"}
        event |= {"tool_name": "Bash", "tool_input": FORCE}
        return handle_hook(event, "claude-code", project="default", **{"config": config} | where)

    return before_a_push


def stop_in(ov, *sessions):
    for each in sessions:
        assert ov.check("Bash", FORCE, session_id=each).stop


def rows(ov):
    with ov._engine.ledger.read() as db:
        count = "SELECT count(*) FROM {}".format
        return [db.exec_driver_sql(count(table)).scalar() for table in ("stops", "told")]


@pytest.mark.parametrize(
    ("guard", "meaning"),
    [
        (Guard(call="a", first="b"), "Stops calls of `a` until `b` has been called."),
        (Guard(typed="a", unless="-b"), "Stops commands typed as `a` without `-b`."),
        (Guard(path="dist/"), "Stops edits of `dist/`."),
        (Guard(path=".py", text="print("), "Stops edits of `.py` that add `print(`."),
        (Guard(call="a", text="b"), "Stops calls of `a` and edits that add `b`."),
        (Guard(finish="make"), "Sends the agent back if `make` did not follow its last edit."),
    ],
)
def test_a_guard_in_plain_words(guard, meaning):
    assert guard.meaning == meaning


def test_what_the_agent_did_next_is_counted(workspace):
    write_card(workspace, "build", LEARNED)
    reader = InMemoryMetricReader()
    with OpenViking(workspace, config=KEYWORD_ONLY, meter_provider=MeterProvider([reader])) as ov:
        ov.sync_index()
        ov.remember(RULE, never=BAN)
        stop_in(ov, "a", "b", "b")
        stopped = [ov.check("Bash", "python a.py", session_id="c").stop for _ in range(2)]
        assert stopped == [True, False]
        assert ov.status().stops == Stops(calls=4, went_another_way=1, tried_again=1, went_on=1)
        assert ov.for_user("ann").status().stops == Stops()
        book = ov.handbook()
        own = {each.text: each.stops for each in (*book.lines, *book.advice)}
        assert own == {RULE: Stops(3, 1, 1, 0), "Use the new Python.": Stops(1, 0, 0, 1)}
    metrics = reader.get_metrics_data().resource_metrics[0].scope_metrics[0].metrics
    counted = {e.name: e.data.data_points[0].value for e in metrics if ".guards." in e.name}
    assert counted == {"openviking.guards.stopped": 4, "openviking.guards.overridden": 1}


@pytest.mark.slow
def test_a_hooks_stop_counts_at_once_and_only_once(builtin, workspace, hook):
    builtin.remember(RULE, never=BAN)
    for _ in range(3):
        assert RULE in hook(workspace=str(workspace))
    with ThreadPoolExecutor() as pool:
        takers = [pool.submit(take_receipts, builtin._engine, remote=False) for _ in range(4)]
        assert [each.result() for each in takers] == [None] * 4
    hook(workspace=str(workspace))
    assert builtin.status().stops == Stops(calls=4, tried_again=1)


@pytest.mark.slow
def test_a_server_counts_the_stops_that_this_machines_hooks_left(serve, hook, tmp_path):
    url = serve().url
    own = {**KEYWORD_ONLY, "storage": {"workspace": str(tmp_path / "laptop")}}
    config = str(write_config(tmp_path / "laptop.conf", own))
    with OpenViking(url=url, config=config) as ov:
        assert ov.remember(RULE, never=BAN).guard == Guard(call=BAN)
        assert RULE in hook(url=url, config=config)
        assert ov.status().stops == Stops(calls=1, went_another_way=1)
        hook(url=url, config=config)
        assert ov.handbook().lines[0].stops == Stops(calls=2, tried_again=1)


def test_the_commands_show_the_guard(run):
    assert MEANING in run("remember", RULE, "--never", BAN)
    assert MEANING in run("why", "profile")
    assert json.loads(run("show", "profile", "--json"))["lessons"][0]["guard"]["call"] == BAN
    assert f"{MEANING} Stopped so far: none." in run("handbook")
    assert RULE in run("check", "git push -f", "--session", "a", status=1)
    assert "1 call; the agent went another way in 1 session" in run("status")
    assert "Stopped so far: 1 call" in run("handbook")


def test_the_answer_names_a_guard_that_the_rules_own_words_earned(builtin):
    done = builtin.remember("Never run `git push --force`.")
    assert done.guard.call == BAN


def test_ov_check_takes_a_tool_or_a_command_line(builtin, run):
    builtin.remember(RULE, never=BAN)
    builtin.remember("Refund no gift.", never="refund_order kind=gift")
    for words, status in [
        (["cd a && git push -f"], 1),
        (["Bash", json.dumps(FORCE)], 1),
        (["Bash", "git push -f"], 1),
        (["git", "push -f"], 1),
        (["refund_order", '{"kind": "gift"}'], 1),
        (["refund_order", '{"kind": "book"}'], 0),
        (["echo git push -f"], 0),
        (["refund_order", '{"kind": '], 2),
        ([" "], 2),
    ]:
        run("check", *words, status=status)
    assert builtin.status().stops == Stops()


def test_only_a_guard_changes_the_mark_of_a_signed_lesson(builtin, workspace):
    builtin.remember(RULE)
    builtin.sign_off()
    with builtin._engine.read_scope() as (db, scope_id):
        (mark,) = handbooks.sign_off(db, scope_id).marks.values()
    assert mark == digest("rule", RULE, *[""] * 5)[:8]
    builtin.remember(RULE, never=BAN)
    assert builtin.handbook().lines[0].change == "changed"
    builtin.sign_off()
    (file,) = workspace.rglob("profile.md")
    file.write_text(file.read_text().replace(BAN, "git push"))
    assert builtin.handbook().lines[0].change == "changed"


def test_a_pinned_lessons_guard_is_shown_as_it_acts(builtin, workspace):
    write_card(workspace, "build", LEARNED)
    builtin.sync_index()
    assert "insists" in builtin.why("build").lessons[0].guard.meaning
    builtin.pin("build")
    assert builtin.why("build").lessons[0].guard == Guard(typed="python")


def test_the_handbook_has_a_guard_whose_lesson_the_checkout_repeats(workspace, tmp_path):
    (checkout := tmp_path / "shop").mkdir()
    (checkout / "AGENTS.md").write_text(f"- {RULE}\n")
    with OpenViking(workspace, config=KEYWORD_ONLY, checkout=checkout) as ov:
        ov.remember(RULE, never=BAN)
        book = ov.handbook()
    assert [each.guard for each in (*book.lines, *book.advice)] == [Guard(call=BAN)]


@pytest.mark.parametrize("known", ["never", "before", "proposed", "meanwhile"])
def test_a_proposed_guard_stops_calls_once_it_is_approved(known, builtin, run):
    if known in ("before", "proposed"):
        builtin.remember(RULE, propose=known == "proposed")
    proposal = builtin.remember(RULE, never=BAN, propose=True)
    assert proposal.status == "proposed"
    assert builtin.remember(RULE, never=BAN, propose=True).status == "waiting"
    if known == "meanwhile":
        builtin.remember(RULE)
    assert not builtin.check("Bash", FORCE).stop
    assert MEANING in run("review")
    builtin.approve("all")
    assert builtin.check("Bash", FORCE).stop
    assert [each["text"] for each in builtin.show("profile").lessons] == [RULE]


@pytest.mark.slow
def test_an_agents_key_checks_over_mcp(builtin, serve):
    url = serve(root_api_key="root-secret").url

    def call(key, tool, **arguments):
        body = {"jsonrpc": "2.0", "id": 1, "method": "tools/call"}
        body["params"] = {"name": tool, "arguments": arguments}
        headers = {
            "Authorization": f"Bearer {key}",
            "Accept": "application/json, text/event-stream",
        }
        answer = httpx.post(f"{url}/mcp", json=body, headers=headers, trust_env=False)
        return answer.json()["result"]["structuredContent"]

    proposal = call("root-secret", "remember", text=RULE, never=BAN)
    assert proposal["guard"] == MEANING
    key = builtin.issue_key(role="agent").key
    assert not call(key, "check", name="shell", arguments="git push -f")["stop"]
    builtin.approve(proposal["review"])
    assert call(key, "check", name="shell", arguments="git push -f")["stop"]
    assert RULE in call(key, "check", name="Bash", arguments=FORCE)["text"]


def test_a_backup_has_the_stops(builtin, tmp_path):
    builtin.remember(RULE, never=BAN)
    stop_in(builtin, "a", "a")
    builtin.export(tmp_path / "backup")
    with OpenViking(tmp_path / "new", config=KEYWORD_ONLY) as restored:
        restored.import_transcripts(tmp_path / "backup")
        assert restored.handbook().lines[0].stops == Stops(calls=2, tried_again=1)


@pytest.mark.usefixtures("both_back_ends")
def test_stops_stay_and_go_as_what_was_told_does(workspace):
    config = {**KEYWORD_ONLY, "memory": {"shared_experience": True, "session_retention_days": 30}}
    with OpenViking(workspace, config=config) as ov:
        ov.remember(RULE, never=BAN, share=True)
        ann, bob = ov.for_user("ann"), ov.for_user("bob")
        learn(ann, "old", chat("ship_parcel", created_at="2020-01-01T00:00:00Z"))
        learn(ann, "new", chat("ship_parcel"))
        stop_in(ann, "old", "new")
        stop_in(bob, "uncommitted")
        stop_in(ov.for_user("cy"), "a")
        with OpenViking(workspace, config=config, user="@shared") as shared:
            assert shared.handbook().lines[0].stops.calls == 4
            expire(ov._engine)
            shared.delete("profile")
        assert len(ann.ls("session")) == 1
        assert rows(ov) == [4, 4]
        ann.forget("new")
        assert rows(ov) == [3, 3]
        bob.forget_user()
        assert rows(ov) == [2, 2]
        ov.forget_project()
        assert rows(ov) == [0, 0]


def test_a_renamed_card_keeps_its_stops(builtin, workspace):
    file = write_card(workspace, "push", f"{RULE}\n  - never call: `{BAN}`")
    file.write_text(f"---\nname: push\n---\n\n{file.read_text()}")
    builtin.sync_index()
    stop_in(builtin, "a")
    shutil.move(file, file.with_name("publish.md"))
    builtin.sync_index()
    (line,) = builtin.handbook().advice
    assert line.card.endswith("publish.md")
    assert builtin.status().stops.calls == 1
    assert line.stops.calls == 1
    assert builtin.check("Bash", FORCE).stop


@pytest.mark.parametrize("how", ["never", "first", "never_edit", "never_write", "finish_with"])
def test_a_guards_secret_is_redacted(how, builtin, workspace):
    builtin.remember(RULE, when="deploy", **{how: f"login {TOKEN}"})
    builtin.remember("Another.", when="deploy", propose=True, **{how: f"login {TOKEN}"})
    assert files_holding(workspace, TOKEN.lower()) == []


def test_a_guard_that_names_a_user_is_not_shared(workspace):
    with OpenViking(workspace, config=SHARING) as ov:
        learn(ov.for_user("ann"), "a", chat("move_flight", "Move my booking K7Q2ZD."))
        with pytest.raises(InputError, match="cannot be shared"):
            ov.remember(RULE, never="move_flight booking=K7Q2ZD", share=True)


def test_a_shared_guard_goes_with_the_user_whose_words_it_has(workspace):

    with OpenViking(workspace, config=SHARING) as ov:
        ann = ov.for_user("ann")
        learn(ann, "a", chat("move_flight", "Move my booking K7Q2ZD."))
        ov.remember(RULE, share=True)
        shared = ov._engine.within(ov._engine.scope.shared)
        with shared.write_scope() as (db, scope_id):
            stored = cards.load(db, scope_id, shared.scope, ".profile")
            lesson = stored.card.lessons[0].but(guard=Guard(call="move_flight booking=K7Q2ZD"))
            changes = [Change(op="revise", lesson=lesson)]
            cards.revise(
                db, stored, NewRevision("llm", stored.card.but(lessons=(lesson,)), changes)
            )
        ann.forget_user()
    assert files_holding(workspace, "k7q2zd") == []
