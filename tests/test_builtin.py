"""The learner that runs on rules."""

import json
import re

import pytest

from openviking import OpenViking
from tests.helpers import (
    KEYWORD_ONLY,
    agent,
    card,
    cards,
    chat,
    learn,
    lessons,
    tool,
    user,
)


def section(ov, name, heading):
    return "\n".join(e["text"] for e in card(ov, name).lessons if e["section"] == heading)


def bash(command, output="Exit code: 0"):
    return tool("Bash", {"command": command}, output)


def test_one_action_gives_a_card_with_its_request_lookups_arguments_and_fix(builtin):
    messages = [
        user(
            "Hello! I'm Ada Quill. Please renew loan LN-20417 until March 3rd, I'll pay the $4.50."
        ),
        *tool("lookup_member", {"name": "Ada Quill"}, {"cards": [{"card_id": "lib_5531"}]}),
        *tool("renew_loan", {"loan_id": "LN-20417"}, {"error": "fine of 4.50 unpaid on LN-20417"}),
        *tool("renew_loan", {"loan_id": "LN-20417", "card_id": "lib_5531"}, {"due": "2026-03-03"}),
    ]
    task = learn(builtin, "a", messages)
    assert cards(builtin) == ["renew_loan"]
    assert "renew loan <id> until <date>, I'll pay the <amount>" in section(
        builtin, "renew_loan", "Situation"
    )
    assert "Use `lookup_member` to find `card_id` (under `cards`)." in lessons(
        builtin, "renew_loan"
    )
    assert section(builtin, "renew_loan", "Reflect") == (
        "`renew_loan` failed with “fine of <n> unpaid on <id>”. "
        "It went through with a change to `card_id`."
    )
    for uri in (*task.result["trajectories"], *task.result["experiences"]):
        content = builtin.show(uri).content
        assert "learner: builtin" in content
        assert not re.search("Ada|Quill|20417|5531|4\\.50", content.partition("\n---\n")[2])


@pytest.mark.parametrize(
    ("result", "outcome"),
    [("Error: no such room", "success"), ("Error: no", None), ("ok", "failure")],
)
def test_a_failed_attempt_is_never_the_approach(builtin, result, outcome):
    learn(builtin, "a", [user("Book it."), *tool("book_room", {"room": 4}, result)], outcome)
    found = [e["section"] for name in cards(builtin) for e in card(builtin, name).lessons]
    assert found == ([] if result == "ok" else ["Reflect"])


def test_a_test_run_whose_pipe_hid_its_failure_did_not_work(builtin):
    learn(builtin, "a", [user("Test it."), *bash("pytest -q | tail -5", "3 failed, 2 passed")])
    assert cards(builtin) == []


def test_a_limit_that_opens_an_error_is_kept(builtin):
    learn(builtin, "a", [user("Go."), *tool("add_bag", None, "Error: At most 2 bags fit")])
    assert "“At most 2 bags fit”" in section(builtin, "add_bag", "Reflect")


def test_limits_in_an_error_are_kept_and_checking_in_is_an_action(builtin):
    learn(builtin, "a", [user("Go."), *tool("check_in_guest", None, "Error: 7 bags, at most 2")])
    assert "“<n> bags, at most 2”" in section(builtin, "check_in_guest", "Reflect")


def test_success_on_another_object_is_not_a_fix(builtin):
    first = tool("refund", {"order_id": "A100", "card_id": "C1"}, "Error: too late")
    learn(
        builtin,
        "a",
        [user("Refund both."), *first, *tool("refund", {"order_id": "B200", "card_id": "C1"})],
    )
    assert section(builtin, "refund", "Reflect") == "`refund` failed with “too late”."


def test_a_fix_seen_later_joins_the_lesson_about_the_error(builtin):
    failing = [user("Book it."), *tool("book_room", {}, "Error: not signed in")]
    learn(builtin, "a", failing, None)
    learn(builtin, "b", [*failing, *tool("sign_in"), *tool("book_room")], None)
    (lesson,) = (e for e in card(builtin, "book_room").lessons if e["section"] == "Reflect")
    assert lesson["text"].endswith("It went through after `sign_in`.")
    assert len(lesson["sources"]) == 2


@pytest.mark.parametrize(
    ("result", "expected"),
    [
        ("Error: busy", ""),
        ("User rejected the tool call", ""),
        ("User rejected the tool call with reason: not on Sundays", "said “not on Sundays”."),
    ],
)
def test_a_mere_retry_is_no_fix_and_a_refusal_teaches_only_its_reason(builtin, result, expected):
    learn(builtin, "a", [user("Book it."), *tool("book_room", {}, result), *tool("book_room")])
    assert section(builtin, "book_room", "Reflect").rpartition(", and ")[2] == expected


def test_small_talk_and_mere_lookups_teach_nothing_and_say_why(builtin):
    assert "tool calls" in learn(builtin, "a", [user("Hi!"), agent("Hello.")]).result["reason"]
    assert "no change" in learn(builtin, "b", chat("get_weather")).result["reason"]
    assert cards(builtin) == []


def test_a_tool_with_the_name_of_the_profile_s_trajectory_gets_a_card(builtin):
    learn(builtin, "a", chat("stated_facts"))
    assert cards(builtin) == ["state_facts"]


def test_the_real_sessions_give_a_few_general_cards_in_either_mode(data, tmp_path):
    path, found = data / "tau-airline-train.json", []
    for mode in ("per_trajectory", "batch"):
        with OpenViking(tmp_path / mode, config=KEYWORD_ONLY) as ov:
            report = ov.import_transcripts(path, mode=mode, limit=60)
            assert (report.sessions, report.completed, report.remarks) == (60, 60, [])
            found.append({name: lessons(ov, name) for name in cards(ov)})
    assert found[0].keys() == found[1].keys()
    assert 5 <= len(found[0]) <= 40
    text = json.dumps(found, ensure_ascii=False)
    runs = json.loads(path.read_text())
    calls = [c for run in runs for m in run["traj"] for c in m.get("tool_calls") or ()]
    arguments = [json.loads(call["function"]["arguments"]) for call in calls]
    particulars = {
        value for each in arguments for key, value in each.items() if key.endswith("_id")
    }
    assert [value for value in particulars if value in text] == []
    assert not re.search(r"\d", text)
