"""Each lesson records the messages that taught it, and rests on no others."""

import pytest

from openviking import Trigger
from tests.helpers import agent, card, card_file, chat, entry, learn, replying, teach, tool, user

CONFIRMED = [
    user("Cancel my table."),
    *tool("find_table"),
    agent("Shall I cancel the table for two?"),
    user("Yes, please."),
    *tool("cancel_table"),
    agent("Done."),
]
CONSENT = "Tell the user what will happen, and wait for their yes."
CODING = [
    user("Fix the total."),
    *tool("Read", {"file_path": "/home/kim/shop/cart.py"}, "the whole of a long file"),
    *tool("Bash", {"command": "npm test"}, "Error: no service on /home/kim/a.sock\nExit code: 1"),
    *tool("Bash", {"command": "make db"}, "a long log\nExit code: 0"),
    *tool("Bash", {"command": "git push"}, "User rejected the tool call with reason: ask me first"),
]


def shown(lesson):
    return [[(each.number, each.guessed) for each in source.messages] for source in lesson.sources]


def test_the_evidence_for_a_yes_shows_the_question_and_the_yes(builtin):
    learn(builtin, "a", CONFIRMED)
    (lesson,) = (each for each in builtin.why("cancel_table").lessons if each.text == CONSENT)
    assert shown(lesson) == [[(3, False), (4, False), (5, False)]]
    assert "Yes, please." in lesson.sources[0].messages[1].text


def test_an_excerpt_that_is_a_guess_says_so(open_llm, server):
    teach(ov := open_llm(), server, "a", entry("ship_parcel", "Weigh it."))
    assert {guessed for _, guessed in shown(ov.why("ship_parcel").lessons[0])[0]} == {True}


@pytest.mark.parametrize(
    "typed", ["Tell the user what will happen, and do not wait for their yes.", "Tell the kitchen."]
)
def test_a_reversed_or_a_new_bullet_has_none_of_the_old_one_s_support(builtin, workspace, typed):
    learn(builtin, "a", CONFIRMED)
    file = card_file(workspace, "cancel_table")
    file.write_text(file.read_text().replace(CONSENT, typed))
    learn(builtin, "b", CONFIRMED)
    sources = {each["text"]: each["sources"] for each in card(builtin, "cancel_table").lessons}
    assert (sources[typed], CONSENT in sources) == ([], False)


def test_a_reversal_can_be_undone_and_is_still_reached_by_a_forget(open_llm, server, workspace):
    teach(ov := open_llm(), server, "a", entry("ship_parcel", "Call the zibble depot."))
    file = card_file(workspace, "ship_parcel")
    for is_undone in (True, False):
        file.write_text(file.read_text().replace("- Call", "- Never call"))
        assert ov.why("ship_parcel").lessons[0].source_count == 0
        if is_undone:
            ov.undo("ship_parcel")
            assert ov.why("ship_parcel").lessons[0].source_count == 1
    ov.forget("a")
    assert not file.exists()


def test_a_person_can_edit_a_trigger_and_keep_the_lesson_s_sources(builtin, workspace):
    learn(builtin, "a", [user("Book it."), *tool("book_room", {}, "Error: room 12 is closed")])
    file = card_file(workspace, "book_room")
    text = file.read_text().replace("  - on error: `room … is closed`", "    * On Error:  is shut")
    file.write_bytes(text.replace("\n", "\r\n").encode("utf-8-sig"))
    (lesson,) = builtin.why("book_room").lessons
    assert (lesson.trigger, lesson.source_count) == (Trigger(call="book_room", error="is shut"), 1)


def test_a_model_sees_what_was_said_what_failed_and_what_followed(open_llm, server):
    learn(open_llm(), "a", CODING)
    assert server.requests[0].text.partition("<transcript>\n")[2].partition("\n</")[0] == (
        "[1] user: Fix the total.\n"
        "[3] FAILED $ npm test\n  Error: no service on /home/kim/a.sock\n"
        "[4] worked $ make db\n"
        "[5] REFUSED $ git push\n  user: ask me first"
    )


@pytest.mark.parametrize("mode", ["per_trajectory", "batch"])
def test_a_model_s_references_give_the_messages_and_the_trigger(open_llm, server, mode):
    trajectory = {
        "trajectory_name": "run_tests",
        "outcome": "unknown",
        "steps": ["Start it with `make db` [4, 99]"],
        "errors": ["`npm test` found no service [3][4]."],
    }
    fact = {"quote": "ask me first", "section": "Preferences", "subject": "push", "text": "Ask."}

    def script(request):
        if request.kind == "extraction":
            return {"trajectories": [trajectory, trajectory], "facts": [fact]}
        labels = [label for label, _ in request.trajectories]
        evidence = " ".join(f"{label}.E1 E7" for label in labels)
        add = [{"section": "Reflect", "text": "Run `make setup` first.", "evidence": evidence}]
        change = {"confirm": ["L1 S1"]} if request.cards else {"add": add}
        return {"experiences": [entry("run_tests", labels=labels, **change)]}

    server.script = script
    ov = open_llm(memory={"user_memory": True, "agent_experience_consolidation_mode": mode})
    learn(ov, "a", CODING, None)
    (lesson,) = ov.why("run_tests").lessons
    assert lesson.trigger == Trigger(call="npm test", error="no service")
    both = [(3, False), (4, False)]
    assert shown(lesson) == [both, both if mode == "batch" else both[1:]]
    assert shown(ov.why("viking://~/memories/profile.md").lessons[0]) == [[(5, False)]]


def test_a_model_is_told_when_failed_sessions_agree_on_a_limit(open_llm, server):
    ov = open_llm()
    for name, limit in (("a", 2), ("b", 3), ("c", 2)):
        step = f"The agent said that a member may borrow at most {limit} books"
        found = {"trajectory_name": "lend_book", "outcome": "unknown", "steps": [step]}
        nothing = replying([])
        server.script = lambda r, found=found, nothing=nothing: (
            {"trajectories": [found]} if r.kind == "extraction" else nothing(r)
        )
        learn(ov, name, chat("lend"), "failure")
        assert ("[2 sessions agree]" in server.requests[-1].text) == (name == "c")
