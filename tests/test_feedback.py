"""A verdict that comes after the commit."""

import json
import sqlite3
import threading
from contextlib import closing

import pytest

from openviking import InputError, NotFoundError, OpenViking
from openviking.testing import Response
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    agent,
    card,
    cards,
    chat,
    entry,
    extraction,
    files_holding,
    kinds,
    learn,
    lessons,
    query,
    replying,
    run_ov,
    teach,
    tool,
    until,
    user,
    write_config,
)

RULE = "Delays are compensated only if the booking is changed."
OFFER = "If the flight was delayed, offer a certificate."


def refund(order="A1001"):
    return [
        user("Please refund my order."),
        *tool("get_order", {"order_id": order}, {"order_id": order, "payment_id": f"pay_{order}"}),
        *tool("refund_order", {"payment_id": f"pay_{order}"}, call_id="c2"),
        agent("It is refunded."),
    ]


def approach(ov, name="refund_order"):
    if name not in cards(ov):
        return []
    return [each["text"] for each in card(ov, name).lessons if each["section"] == "Approach"]


def outcomes(ov):
    found = (ov.show(each.uri).content for each in ov.ls("trajectory"))
    return sorted(text.partition("outcome: ")[2].split()[0] for text in found)


@pytest.mark.usefixtures("both_back_ends")
def test_a_late_failure_withdraws_what_rested_on_success_and_says_why(workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        learn(ov, "a", refund())
        taught, every = approach(ov), lessons(ov, "refund_order")
        assert taught
        done = ov.feedback("a", outcome="failure")
        assert (done.outcome, done.withdrawn, approach(ov)) == ("failure", every, [])
        assert outcomes(ov) == ["failure"]
        why = ov.why("refund_order").withdrawn
        assert [each.text for each in why] == every
        assert why[0].sessions == ["viking://user/default/sessions/a"]
        assert "to failure" in why[0].reason
        assert any(why[0].reason == each.remark for each in ov.history("refund_order"))
        # The latest holds.
        assert ov.feedback("a", score=0.9).outcome == "success"
        assert (approach(ov), outcomes(ov)) == (taught, ["success"])
        assert ov.why("refund_order").withdrawn == []
        assert {each.source_count for each in ov.why("refund_order").lessons} == {1}


def test_a_lesson_that_another_session_supports_stays(builtin):
    learn(builtin, "a", refund())
    learn(builtin, "b", refund("B2002"))
    taught = approach(builtin)
    assert builtin.feedback("a", outcome="failure").withdrawn == []
    kept = [each for each in builtin.why("refund_order").lessons if each.section == "Approach"]
    assert [each.text for each in kept] == taught
    assert {source.session[-1] for each in kept for source in each.sources} == {"b"}


def test_what_a_failed_session_reworded_or_retired_comes_back_without_the_model(open_llm, server):
    ov = open_llm()
    teach(ov, server, "a", entry("refund", "Check the order.", "Ask for a yes."))
    revise = [{"lesson_id": "L1", "text": "Skip the order."}]
    pitfall = [{"section": "Reflect", "text": "The limit is ten."}]
    teach(ov, server, "b", {**entry("refund"), "revise": revise, "retire": ["L2"], "add": pitfall})
    server.script = lambda _: Response.error(400, "down")
    done = ov.feedback("b", outcome="failure", comment=RULE)
    assert ov.task(done.tasks[0]).status == "failed"
    assert set(lessons(ov, "refund")) == {
        RULE,
        "Check the order.",
        "Ask for a yes.",
        "The limit is ten.",
    }


@pytest.mark.parametrize("score, outcome", [(0, "failure"), (0.5, "partial"), (1, "success")])
def test_a_score_implies_an_outcome(builtin, score, outcome):
    learn(builtin, "a", refund(), outcome=None)
    assert outcomes(builtin) == ["unknown"]
    done = builtin.feedback("a", score=score)
    assert (done.score, done.outcome, outcomes(builtin)) == (score, outcome, [outcome])


def test_bad_feedback_is_refused_and_changes_nothing(builtin):
    learn(builtin, "a", refund())
    before = approach(builtin)
    bad = [{}, {"outcome": "meh"}, {"comment": 5}, {"comment": "x" * 5001}]
    bad += [{"score": each} for each in (-0.1, 5, True, "1", float("nan"))]
    bad += [{"outcome": "failure", "share": True}, {"comment": RULE, "share": True}]
    for given in bad:
        with pytest.raises(InputError):
            builtin.feedback("a", **given)
    with pytest.raises(NotFoundError):
        builtin.feedback("b", outcome="failure")
    assert approach(builtin) == before


def test_a_comment_is_a_lesson_that_is_replaced_taken_back_and_forgotten(builtin, workspace):
    session = builtin.session("a")
    session.add_messages(refund())
    done = builtin.feedback(session.uri, comment=f"{RULE} DB_PASS=hunter2hunter2")
    assert done.card.endswith("refund_order.md")
    assert RULE in builtin.recall("refund my order").text
    assert builtin.why("refund_order").lessons[1].origin == "feedback"
    assert builtin.feedback("a", outcome="success").comment.startswith(RULE)
    assert not files_holding(workspace, "hunter2")
    builtin.feedback("a", comment="Refund only to the zebrawood card.")
    assert RULE not in builtin.recall("refund my order").text
    builtin.relearn()
    assert "zebrawood" in approach(builtin)[0]
    builtin.feedback("a", comment="")
    assert "zebrawood" not in card(builtin, "refund_order").content
    builtin.feedback("a", comment="Refund only to the zebrawood card.")
    assert builtin.forget("a").done
    assert not files_holding(workspace, "zebrawood")


def test_the_same_comment_on_two_sessions_is_one_lesson_until_both_take_it_back(builtin):
    for name in "ab":
        learn(builtin, name, refund())
        builtin.feedback(name, comment=RULE)
    for name, left in (("a", 1), ("b", 0)):
        assert approach(builtin).count(RULE) == 1
        builtin.feedback(name, comment="")
        assert approach(builtin).count(RULE) == left


def test_a_comment_on_a_session_with_no_card_is_a_rule(builtin):
    learn(builtin, "a", [user("Hello"), agent("Hi")])
    assert builtin.feedback("a", comment=RULE).card.endswith("profile.md")
    assert RULE in builtin.brief().text


def test_a_model_corrects_what_a_comment_contradicts_however_old_the_session(open_llm, server):
    ov = open_llm()
    server.script = replying(["compensate"], entry("compensate", OFFER))
    learn(ov, "old", chat("f", created_at="2020-01-01T00:00:00Z"))
    teach(ov, server, "new", entry("compensate", confirm=["L1"]))
    server.script = replying(["compensate"], entry("compensate", retire=["L1"]))
    server.requests.clear()
    ov.feedback("old", comment=RULE)
    assert kinds(server) == ["extraction", "single", "handbook"]
    assert all(RULE in request.text for request in server.requests)
    assert "[newer" not in server.requests[1].text
    assert lessons(ov, "compensate") == [RULE]
    assert "comment on its session" in ov.history("compensate")[1].remark


def test_the_learner_sees_what_a_failed_session_was_told(open_llm, server):
    ov = open_llm()
    teach(ov, server, "a", entry("compensate_delay", OFFER))
    assert OFFER in ov.recall("compensate a delay", session_id="b").text
    teach(ov, server, "b", entry("book_seat", "Pick a seat."))
    assert "Told" not in server.requests[-1].text
    ov.feedback("b", outcome="failure")
    assert OFFER in server.requests[-1].text
    assert "Told to the agent before it failed: compensate_delay L1." in server.requests[-1].text


@pytest.mark.parametrize("kind", ["extraction", "single"])
def test_a_reply_from_before_the_feedback_is_dropped(open_llm, server, kind):
    release = threading.Event()

    def script(request):
        has_failed = "fail" in request.text
        if request.kind == kind and not has_failed:
            release.wait(PATIENCE)
        if request.kind == "extraction":
            found = extraction("refund")
            found["trajectories"][0]["outcome"] = "failure" if has_failed else "success"
            return found
        return {"experiences": [] if has_failed else [entry("refund", OFFER)]}

    server.script = script
    ov = open_llm()
    ov.session("a").add_messages(chat("f"))
    task = ov.session("a").commit("success")
    until(lambda: kind in kinds(server))
    ov.feedback("a", outcome="failure", wait=False)
    release.set()
    assert task.wait(PATIENCE).status == "completed"
    assert (cards(ov), outcomes(ov)) == ([], ["failure"])


def test_a_commits_outcome_covers_the_earlier_archives(builtin):
    session = builtin.session("a")
    session.add_messages([*refund(), user("Thanks."), agent("Bye.")])
    session.commit(keep_recent_count=2).wait(PATIENCE)
    assert approach(builtin)
    session.commit("failure").wait(PATIENCE)
    builtin.quiesce()
    assert approach(builtin) == []
    only_outcome = session.commit("success").wait(PATIENCE)
    builtin.quiesce()
    assert (only_outcome.status, bool(approach(builtin))) == ("completed", True)
    assert session.commit("success").status == "skipped"


def test_outcomes_that_alternate_do_not_relearn_a_long_session_again_and_again(open_llm, server):
    ov = open_llm()
    for number in range(10):
        learn(ov, "a", chat("f", f"Case {number}."), ["success", "failure"][number % 2])
        ov.quiesce()
    assert kinds(server).count("extraction") == 10 + 1 + 2 + 3


@pytest.mark.parametrize("remote", [False, pytest.param(True, marks=pytest.mark.slow)])
def test_importing_again_with_outcomes_gives_that_feedback(builtin, tmp_path, request, remote):
    options = {"url": request.getfixturevalue("serve")().url} if remote else {}

    def run(**outcome):
        path = tmp_path / "sessions.jsonl"
        path.write_text(json.dumps({"id": "a", "messages": refund(), **outcome}))
        report = builtin.import_transcripts(path, **options)
        builtin.quiesce()
        return report.sessions, report.new_outcomes, bool(approach(builtin))

    assert run() == (1, 0, True)
    assert run(outcome="failure") == (0, 1, False)
    builtin.feedback("a", outcome="success")
    assert run(outcome="failure") == (0, 0, True)


def test_effects_count_late_outcomes_and_measure_memory_as_a_whole(workspace):
    config = {**KEYWORD_ONLY, "memory": {"holdout_all_rate": 0.5}}
    with OpenViking(workspace, config=config) as ov:
        learn(ov, "teacher", refund())
        ov.remember("Never promise a date.")
        told = []
        for name in (f"s{n}" for n in range(60)):
            has_memory = bool(ov.recall("refund my order", session_id=name).text)
            assert bool(ov.advise([user("Refund my order")], session_id=name).text) <= has_memory
            assert "Never promise" in ov.brief(session_id=name).text
            ov.session(name).add_messages([user("Hello")])
            ov.session(name).commit("failure" if has_memory else None)
            ov.feedback(name, score=int(has_memory), wait=False)
            told.append(has_memory)
        report = ov.effects()
    overall = report.overall
    assert (overall.outcomes, overall.withheld) == (told.count(True), told.count(False))
    assert (overall.success_rate, overall.withheld_success_rate) == (1, 0)
    assert overall.verdict == "helps"
    (effect,) = report.cards
    assert (effect.uses, effect.success_rate, effect.withheld) == (told.count(True), 1, 0)


def test_a_changed_outcome_is_counted_once_in_a_trial(workspace):
    with OpenViking(workspace, config={**KEYWORD_ONLY, "memory": {"holdout_rate": 0.5}}) as ov:
        learn(ov, "teacher", refund())
        ov.recall("refund my order", session_id="a")
        learn(ov, "a", [user("Hello")])
        for outcome, sums in [("failure", (1, 0)), ("unknown", (0, 0)), ("success", (1, 1))]:
            ov.feedback("a", outcome=outcome)
            assert query(workspace, "SELECT sessions, successes FROM trials") == [sums]


def test_the_route_and_the_command_give_feedback(serve, workspace, tmp_path):
    api = serve()
    api.learn("a", refund())
    path = "/sessions/a/feedback"
    assert api.ok("POST", path, {"score": 0, "wait": True})["withdrawn"]
    assert api.refused("POST", path, {"score": 2}) == (400, "INVALID_ARGUMENT")
    assert api.refused("POST", "/sessions/b/feedback", {"score": 1}) == (404, "NOT_FOUND")
    again = api.ok("POST", "/sessions/a/commit", {"outcome": "success"})
    assert (again["status"], again["archived"]) == ("accepted", False)
    api.ok("POST", "/system/wait")
    where = ("--workspace", workspace, "--config", write_config(tmp_path / "c", KEYWORD_ONLY))
    done = run_ov("feedback", "a", "--outcome", "Failure", "--comment", RULE, *where)
    assert done.returncode == 0, done.stderr
    assert "Withdrawn: " in done.stdout
    assert "since feedback changed" in run_ov("why", "refund_order", *where).stdout


def test_a_comment_does_not_wait_for_a_task_that_this_client_cannot_do(open_llm, server, workspace):
    server.script = lambda request: Response.error(503, "down")
    with_model = open_llm()
    session = with_model.session("a")
    session.add_messages(refund())
    session.commit()
    with_model.close(wait=False)
    with closing(sqlite3.connect(workspace / ".ledger/ledger.db")) as db, db:
        db.execute("UPDATE tasks SET status = 'pending', paused = 0, finished = NULL")
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        assert ov.feedback("a", comment=RULE).comment == RULE
        (task,) = ov.tasks()
        # Waiting for it in vain does not make `close` wait for it too.
        with pytest.raises(TimeoutError):
            ov.task(task.id).wait(0.05)


def test_a_hook_may_give_feedback_on_the_session_that_it_hears_of(builtin):
    given = []

    def judge(info):
        if not given:
            given.append(None)
            given.append(builtin.feedback(info.session_id, outcome="failure").outcome)

    builtin.add_hook("completed", judge)
    learn(builtin, "a", refund())
    until(lambda: given == [None, "failure"])
    assert outcomes(builtin) == ["failure"]


def test_feedback_during_a_tasks_hook_waits_for_the_task_again(builtin):
    heard, is_reopened = [], threading.Event()

    def listen(info):
        heard.append(info.id)
        is_reopened.wait(PATIENCE)

    builtin.add_hook("completed", listen)
    session = builtin.session("a")
    session.add_messages(refund())
    task = session.commit("success")
    until(lambda: heard)
    builtin.feedback("a", outcome="failure", wait=False)
    is_reopened.set()
    builtin.close()
    assert heard == [task.id, task.id]
