"""What an agent is told unasked: the right lesson, at the right moment, once."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openviking import InputError, OpenViking, Trigger
from openviking.advice.cards import ReadCard
from openviking.advice.lessons import ReadLesson
from openviking.advice.moments import Prompt, tool_use
from openviking.advice.requests import Nearness
from openviking.domain.entries import fact_entry
from openviking.domain.lessons import KINDS
from openviking.domain.text import estimate_tokens
from openviking.domain.uris import Scope
from openviking.recall.reader import Listener, Reader
from openviking.recall.sources.copy import CopiedSource
from openviking.recall.sources.source import Search
from openviking_cli.main import main
from tests.helpers import (
    KEYWORD_ONLY,
    ROOT,
    agent,
    card_file,
    chat,
    condition,
    entry,
    learn,
    names,
    query,
    tool,
    user,
    write_config,
)
from tests.helpers import teach as teach_by_model
from tests.test_pitfalls import edit, fails, ok, teach

NO_DB = "error: DB is not set"
FIX = "DB=local"
LINT = "src/cart.py:3:1: B006 Do not use mutable data structures for argument defaults"


def teach_fix(ov, times=1):
    teach(ov, fails("make test", NO_DB), ok(f"{FIX} make test", "3 passed"), times=times)


def teach_lint(ov):
    teach(ov, edit(), fails("ruff check .", LINT), edit(), ok("ruff check ."), times=2)


def told(ov, *calls, session_id="s", **options):
    return ov.advise([m for call in calls for m in call], session_id=session_id, **options).text


def test_the_brief_has_rules_and_recurring_pitfalls_but_no_lint_rule(builtin):
    teach_fix(builtin)
    teach_lint(builtin)
    assert builtin.brief().text == ""
    teach_fix(builtin)
    builtin.remember("Never push to main.")
    brief = builtin.brief()
    assert brief.text.index("Never push") < brief.text.index(FIX)
    assert ("B006" in brief.text, names(brief.uris)) == (False, ["profile", "run_tests"])
    assert brief.tokens == estimate_tokens(brief.text)


def test_rules_that_do_not_fit_leave_room_for_pitfalls_and_wait_for_their_trigger(builtin):
    teach_fix(builtin, times=2)
    builtin.remember("Ask before any deployment to the staging cluster or beyond it.", "deploy")
    rules = [f"Module m{n} keeps its tests in folder t{n}, by custom." for n in range(70)]
    builtin.remember_policy(rules, name="modules")
    brief = builtin.brief(session_id="s")
    assert brief.tokens <= 900
    assert FIX in brief.text
    assert "Ask before" not in brief.text
    assert any("no room for" in each for each in builtin.status().notices)
    assert told(builtin, [user("Tidy the imports.")]) == ""
    assert "Ask before" in told(builtin, [user("Now deploy it.")])
    assert told(builtin, ok("./deploy.sh")) == ""


@pytest.mark.parametrize(
    ("call", "is_told"),
    [
        (fails("make test", NO_DB), True),
        (ok("cd api && make -j4 test 2>&1 | tail -3", f"go\n\x1b[31m{NO_DB}\x1b[0m"), True),
        (ok("make test", "3 passed"), False),
        (ok("cat build.log", NO_DB), False),
        (ok("grep -rn 'make test' logs | head", NO_DB * 40), False),
        (tool("Read", {"file_path": "/Makefile"}, f"test: echo {NO_DB}"), False),
        (fails("./other.sh", NO_DB), False),
        (fails(f"{FIX} make test", NO_DB), False),
        (fails("make test", f"{NO_DB}\nTry {FIX}"), False),
    ],
)
def test_a_fix_comes_when_its_error_strikes_and_says_something_new(builtin, call, is_told):
    teach_fix(builtin)
    assert (FIX in told(builtin, call)) == is_told


def test_a_fix_comes_at_each_strike_and_not_after_later_calls(builtin):
    teach_fix(builtin, times=2)
    assert FIX in builtin.brief(session_id="s").text
    strike = fails("make test", NO_DB)
    assert [FIX in told(builtin, *calls) for calls in ([strike], [strike, ok("ls")], [strike])] == [
        True,
        False,
        True,
    ]


def test_an_error_in_any_of_several_parallel_calls_is_seen(builtin):
    teach_fix(builtin)
    calls = [
        {
            "type": "function_call",
            "call_id": n,
            "name": "shell",
            "arguments": json.dumps({"cmd": c}),
        }
        for n, c in (("1", "make test"), ("2", "ls"))
    ]
    results = [
        {"type": "function_call_output", "call_id": n, "output": text}
        for n, text in (("1", NO_DB), ("2", "Makefile"))
    ]
    assert FIX in told(builtin, calls, results)


@pytest.mark.usefixtures("both_back_ends")
def test_lint_rules_come_at_the_first_edit_once_for_each_agent_until_a_compaction(builtin):
    teach_lint(builtin)
    assert told(builtin, edit("README.md")) == ""
    assert told(builtin, edit())
    assert told(builtin, edit("src/till.py")) == ""
    assert told(builtin, edit(), agent_id="a")
    assert "B006" in told(builtin, edit(), session_id="another")
    assert told(builtin, fails("ruff check .", LINT)) == ""
    builtin.brief(session_id="s", compacted=True)
    assert told(builtin, edit("src/till.py"))
    assert told(builtin, edit("src/till.py"), agent_id="a") == ""


@pytest.mark.parametrize(
    "call",
    [
        tool("apply_patch", {"input": "*** Begin Patch\n*** Update File: a/b.py\n@@\n"}),
        ok("cat > a/b.py <<'EOF'\nx = 1\nEOF"),
        ok("sed -i 's/a/b/' a/b.py"),
    ],
)
def test_other_ways_to_edit_count(builtin, call):
    teach_lint(builtin)
    assert "B006" in told(builtin, call)


@pytest.mark.usefixtures("both_back_ends")
def test_a_retry_gets_the_same_advice_and_a_later_turn_does_not(builtin):
    teach_lint(builtin)
    first = [user("Mend the cart.", id="a"), *edit()]
    again = [user("Mend the cart.", id="b", created_at="2026-01-01T00:00:00Z"), *edit()]
    texts = [builtin.advise(each, session_id="s").text for each in (first, again, again)]
    assert "B006" in texts[0]
    assert texts == [texts[0]] * 3
    assert builtin.advise([*first, user("Go on."), *edit()], session_id="s").text == ""


def test_with_no_session_a_lesson_is_told_unless_the_conversation_holds_it(builtin):
    teach_lint(builtin)
    first = told(builtin, edit(), session_id=None)
    assert (
        told(builtin, edit(), [{"role": "system", "content": first}], edit(), session_id=None) == ""
    )
    assert told(builtin, edit(), session_id=None) == first != ""


STEPS = [f"Collect detail number {n} from the guest, and write it down." for n in range(9)]
CONDITION = "If the stay has begun, decline."


@pytest.fixture
def hotel(open_llm, server):
    ov = open_llm()
    cancel = [*STEPS, "Call `get_stay`, and then `cancel_stay`."]
    teach_by_model(ov, server, "a", entry("cancel_stay", *cancel[-6:]))
    teach_by_model(ov, server, "b", condition("cancel_stay", CONDITION, "cancel_stay"))
    teach_by_model(ov, server, "c", entry("book_room", "Call `list_rooms`, and then `book_room`."))
    teach_by_model(ov, server, "d", condition("book_room", "Take no guest under 18."))
    return ov


@pytest.mark.parametrize(
    ("prompt", "cards"),
    [
        ("I need to cancel my stay.", ["cancel_stay"]),
        ("Please cancel it.", ["cancel_stay"]),
        ("Can I book a room? And cancel my other stay.", ["book_room", "cancel_stay"]),
        ("Cancel that thought about the weather in Lisbon.", []),
        ("yes, go on", []),
        ("yes", []),
        ("do 1, 2 and 5", []),
    ],
)
def test_a_card_comes_when_it_is_asked_for(hotel, prompt, cards):
    assert sorted(names(hotel.advise([user(prompt)]).uris)) == cards


def test_a_card_comes_when_the_calls_show_it_and_only_once(hotel):
    asked = [user("About Tuesday."), *tool("get_stay")]
    assert told(hotel, asked, [agent("Shall I?"), user("yes")]) == ""
    assert CONDITION in told(hotel, asked)
    assert told(hotel, [user("Cancel my stay.")]) == ""


@pytest.mark.parametrize(
    ("call", "is_told"),
    [
        (tool("cancel_stay")[:1], True),
        (tool("mcp__hotel__cancel_stay")[:1], True),
        (tool("cancel_stay"), False),
        (tool("pay_bill")[:1], False),
    ],
)
def test_a_lesson_comes_before_its_call_and_not_once_that_has_gone_through(hotel, call, is_told):
    assert (CONDITION in told(hotel, call)) == is_told


def test_plain_steps_come_by_recall_alone_unless_a_person_pins_one(hotel):
    asked = [user("Cancel my stay.")]
    assert "Collect" not in hotel.advise(asked).text
    assert "Collect" in hotel.recall("Cancel my stay.").text
    hotel.pin("cancel_stay", 1)
    assert hotel.advise(asked).text.count("Collect") == 1


def test_conditions_are_chosen_before_steps_and_thin_support_is_said(hotel):
    for text in (
        hotel.advise([user("Cancel my stay.")], 50).text,
        hotel.recall("cancel my stay", 85).text,
    ):
        assert (f"{CONDITION} (seen only once)" in text, "Collect" in text) == (True, False)


def test_a_hand_edit_counts_at_once(builtin, workspace):
    teach_fix(builtin)
    assert FIX in told(builtin, fails("make test", NO_DB))
    path = card_file(workspace, "run_tests")
    path.write_text(path.read_text().replace(FIX, "DB=mine"))
    assert "DB=mine`.\n" in told(builtin, fails("make test", NO_DB))
    path.unlink()
    assert told(builtin, fails("make test", NO_DB)) == ""


def test_a_holdout_keeps_back_what_was_learned_and_never_what_a_person_wrote(builtin, workspace):
    teach_fix(builtin, times=2)
    builtin.remember("Never push to main.")
    with OpenViking(workspace, config=KEYWORD_ONLY | {"memory": {"holdout_rate": 0.5}}) as ov:
        briefs = [ov.brief(session_id=f"s{n}") for n in range(12)]
        struck = [FIX in told(ov, fails("make test", NO_DB), session_id=f"s{n}") for n in range(12)]
        assert all("Never push" in each.text for each in briefs)
        assert struck == [not each.withheld for each in briefs] == [FIX in e.text for e in briefs]
        learn(ov, f"s{struck.index(True)}", chat("f"), "success")
        (effect,) = (each for each in ov.effects().cards if "run_tests" in each.uri)
    assert (effect.uses, effect.withheld, effect.success_rate) == (sum(struck), 12 - sum(struck), 1)


def test_a_forget_erases_the_record_of_what_was_told(builtin, workspace):
    builtin.remember("Never push to main.")
    builtin.brief(session_id="s")
    learn(builtin, "s", chat("f"))
    assert query(workspace, "SELECT count(*) FROM told") == [(1,)]
    builtin.forget("s")
    assert query(workspace, "SELECT count(*) FROM told") == [(0,)]


def test_a_rule_can_wait_for_a_call(builtin):
    builtin.remember("Tags are signed.", Trigger(call="git tag"))
    assert [bool(told(builtin, ok(line))) for line in ("git status", "git tag v1", "git tag")] == [
        False,
        True,
        False,
    ]


@pytest.mark.parametrize("messages", ["hello", user("hello"), [{"role": "wizard"}], None])
def test_bad_messages_are_refused(builtin, messages):
    with pytest.raises(InputError):
        builtin.advise(messages)


def test_the_routes_and_the_metrics(serve, builtin):
    teach_fix(builtin, times=2)
    api = serve()
    assert api.ok("POST", "/brief", {"session_id": "s"})["text"] == builtin.brief().text
    for call in (fails("make test", NO_DB), ok("ls"), ok("pwd")):
        said = api.ok("POST", "/advise", {"messages": call, "session_id": "s"})
    assert said["text"] == ""
    lines = api.get(f"{api.url}/metrics").text.splitlines()

    def value(name, *labels):
        (line,) = (e for e in lines if e.startswith(name) and all(label in e for label in labels))
        return float(line.split()[-1])

    assert value("openviking_advice_answers", '"advise"', '"silent"') == 2
    assert value("openviking_advice_lessons", '"pitfall"') == 2
    assert value("openviking_advice_tokens", '"brief"') == builtin.brief().tokens


def test_the_commands(builtin, workspace, tmp_path, capsys):
    teach_fix(builtin, times=2)
    flags = [
        "--workspace",
        str(workspace),
        "--config",
        str(write_config(tmp_path / "c", KEYWORD_ONLY)),
    ]
    (file := tmp_path / "chat.json").write_text(json.dumps(fails("make test", NO_DB)), "utf-8-sig")
    for command in (["brief"], ["advise", str(file)]):
        assert (main([*command, *flags]), FIX in capsys.readouterr().out) == (0, True)
    assert main(["advise", str(tmp_path / "none.json"), *flags]) == 2


HISTORY = ROOT / "examples" / "history.json"


TEXTS = st.text(st.sampled_from("ab …`é中<>/\n(*"), max_size=60) | st.just("</openviking-memory>")
LESSONS = st.lists(
    st.tuples(
        st.sampled_from(KINDS), st.sampled_from(["Approach", "Reflect"]), TEXTS, TEXTS, TEXTS
    ),
    max_size=12,
)


@given(LESSONS, st.integers(0, 150), TEXTS, TEXTS)
def test_whatever_the_lessons_a_block_keeps_to_its_budget_and_its_marks(made, budget, line, output):
    own = [
        ReadLesson("own", 1, number, kind, section, text, 2, call=call, error=error)
        for number, (kind, section, text, call, error) in enumerate(made, 1)
    ]
    entry = fact_entry(1, "")._replace(name="ship_parcel", name_terms=" ship parcel ")
    card = ReadCard("own", "ship_parcel", "viking://ship_parcel.md", own, entry)
    reader = Reader([CopiedSource("own", Scope(), [card], lambda _: Nearness({}, {}))])
    listener = Listener()
    brief = reader.brief(budget, listener)
    listener.told.add(brief.receipt.lessons)
    moments = [Prompt("Ship a parcel."), tool_use("Bash", {"command": line}, output)]
    advice = reader.advise(moments, budget, listener)
    recalled = reader.recall(Search("Ship a parcel.", ["experience"], 1), budget, listener)
    for text in (brief.text, advice.text, recalled.text):
        assert estimate_tokens(text) <= budget
        assert text.count("</openviking-memory>") == bool(text)
    assert all(lesson.error for lesson in {*brief.lessons} & {*advice.lessons})


@pytest.mark.parametrize("name", ["ship_order", "dispatch_order", "patch_customer"])
def test_a_tool_is_not_taken_for_an_editor_by_a_part_of_its_name(builtin, name):
    refusal = {"status": "failure", "message": "the carrier does not serve this region"}
    failed = tool(name, {"carrier": "a"}, refusal)
    mended = tool(name, {"carrier": "b"}, call_id="c2")
    learn(builtin, "a", [user("Send my parcel."), *failed, *mended])
    assert "does not serve this region" in told(builtin, failed)
