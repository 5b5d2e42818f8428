"""A written policy: reading it, keeping it, and telling each rule."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openviking import InputError
from openviking.advice.matching import due_after
from openviking.advice.moments import tool_use
from openviking.advice.told import Told
from openviking.recall import trigger_file
from openviking.testing import Response
from openviking.transcripts.policies import rules_in
from tests.helpers import kinds, tool, user

WOODS = ["oak", "ash", "teak", "pine", "elm", "birch", "maple", "cedar", "walnut", "beech"]
PIECES = ["desk", "shelf", "bench", "crib", "stool", "dresser", "trunk", "ladder", "easel", "gate"]
CASES = list(product(WOODS, PIECES))
RULES = [f"A {wood} {piece} ships within {n} days." for n, (wood, piece) in enumerate(CASES, 2)]


def policy(tmp_path, rules, name="policy.md"):
    (path := tmp_path / name).write_text("# Policy\n\n" + "".join(f"- {e}\n" for e in rules))
    return path


def kept(ov):
    book = ov.handbook()
    return [each.text for each in (*book.lines, *book.left_out)]


def test_each_of_a_hundred_rules_is_kept_and_reaches_the_agent(builtin, tmp_path):
    assert builtin.remember_file(policy(tmp_path, RULES)).rules == 100
    assert sorted(kept(builtin)) == sorted(RULES)
    brief = builtin.brief()
    assert brief.tokens <= 900
    assert RULES[-1] not in brief.text
    for rule, (wood, piece) in list(zip(RULES, CASES, strict=True))[::-7]:
        lookup = tool("get_order", {"id": 7}, {"item": piece, "material": wood, "paid": True})
        assert rule in builtin.advise([user(f"When do I get my {wood} {piece}?")]).text
        assert rule in builtin.advise(lookup).text
    assert builtin.advise([user("Thanks, that is all.")]).text == ""


def test_a_hook_finds_a_rule_in_its_trigger_file(builtin, tmp_path, workspace):
    builtin.remember_file(policy(tmp_path, RULES))
    cards = list(builtin._engine.reader().cards.by_id.values())
    trigger_file.write(str(workspace), "test", cards, {})
    use = tool_use("mcp__shop__get_order", {}, "One beech gate")
    due = due_after(trigger_file.triggers(str(workspace), "test"), use, Told())
    assert due.policy[0].text == RULES[-1]


def test_a_model_adds_the_words_that_people_use_once(open_llm, server, tmp_path):
    ov = open_llm()
    server.script = lambda request: {
        "subjects": [{"rule": 50, "words": "fence paddock"}] * (RULES[-1] in request.text)
        + [
            {"rule": n, "words": "furniture"}
            for n in range(1, 50 + (RULES[-1] not in request.text))
        ]
    }
    path = policy(tmp_path, RULES)
    ov.remember_file(path)
    assert RULES[-1] in ov.advise([user("It is for my paddock.")]).text
    ov.remember_file(path)
    assert kinds(server) == ["subjects"] * 2
    assert len(ov.history("profile")) == 1


def test_a_policy_is_kept_though_the_model_is_down(open_llm, server, tmp_path):
    ov, server.script = open_llm(), lambda _: Response.error(400, "no")
    assert "The rules are kept" in ov.remember_file(policy(tmp_path, RULES)).notice
    assert len(kept(ov)) == 100


def test_the_file_replaces_its_earlier_version_and_nothing_else(builtin, tmp_path):
    builtin.remember("Never push to main.")
    builtin.remember_file(policy(tmp_path, ["Be brief."], "other.md"))
    builtin.remember_file(policy(tmp_path, RULES[:3]))
    done = builtin.remember_file(policy(tmp_path, RULES[1:4]))
    assert (done.added, done.removed) == ([RULES[3]], [RULES[0]])
    assert sorted(kept(builtin)) == sorted(["Never push to main.", "Be brief.", *RULES[1:4]])
    builtin.undo("profile")
    assert RULES[0] in kept(builtin)


def test_a_file_that_was_moved_is_still_that_policy(builtin, tmp_path):
    builtin.remember_file(policy(tmp_path, RULES[:4]))
    assert builtin.remember_file(policy(tmp_path, RULES[1:5], "v2.md")).removed == [RULES[0]]


def test_a_rule_reworded_by_hand_outlives_the_next_version(builtin, tmp_path, workspace):
    builtin.remember_file(policy(tmp_path, RULES[:2]))
    path = workspace / "default/default/user/default/memories/profile.md"
    path.write_text(path.read_text().replace("2 days.", "2 days at most."))
    builtin.remember_file(policy(tmp_path, RULES[1:2]))
    assert "A oak desk ships within 2 days at most." in kept(builtin)


def test_a_shared_policy_reaches_every_user(builtin, tmp_path):
    builtin.remember_file(policy(tmp_path, RULES), share=True)
    assert RULES[-1] in builtin.for_user("ann").advise([user("Where is my beech gate?")]).text


@pytest.mark.parametrize(
    ("rules", "cause"), [([], "has no rules"), ([f"Rule {n}." for n in range(301)], "holds 300")]
)
def test_a_file_past_the_limits_changes_nothing(rules, cause, builtin, tmp_path):
    builtin.remember_file(policy(tmp_path, RULES[:2]))
    with pytest.raises(InputError, match=cause):
        builtin.remember_file(policy(tmp_path, rules))
    assert kept(builtin) == RULES[:2]


PLAIN = ["Greet the guest.", "Never guess a price."]


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("Greet the guest.\nNever guess a price.\n", PLAIN),
        ("Greet the guest.\n\nNever guess\na price.\n", PLAIN),
        ("# Desk\n1) Greet the guest.\n2) **Never** guess\n   a price.\n", PLAIN),
        ("•\tGreet the guest.\n•\tNever guess a price.", PLAIN),
        (
            "---\nowner: x\n---\n<!-- draft -->\n- [ ] Greet the guest.\n* Never guess a price.",
            PLAIN,
        ),
        (
            "# Desk\n## Saver fares\n- No changes.\n## Pets\n- Pets ride free.",
            ["Saver fares: No changes.", "Pets ride free."],
        ),
        ("Never offer:\n- cash\n- vouchers", ["Never offer: cash", "Never offer: vouchers"]),
        ("- Gold members:\n  - board first\n- Be kind.", ["Gold members: board first", "Be kind."]),
        ("| Tier | Fee |\n|--|--|\n| Gold | $0 |", ["Tier: Gold; Fee: $0"]),
        ("Before a release, run:\n```\nmake check\n```", ["Before a release, run: `make check`"]),
    ],
)
def test_each_rule_makes_sense_alone(text, rules):
    assert rules_in(text) == rules


def test_a_long_paragraph_is_divided_between_its_sentences():
    found = rules_in(" ".join(RULES[:40]))
    assert " ".join(found) == " ".join(RULES[:40])
    assert max(map(len, found)) <= 600


@given(st.lists(st.sampled_from(["- ", "  - ", "1. ", "", "\n", "> ", "    "]), max_size=12))
def test_no_sentence_is_lost_however_the_lines_are_marked(marks):
    sentences = [f"Keep word{n} safe." for n in range(len(marks))]
    text = "\n".join(mark + each for mark, each in zip(marks, sentences, strict=True))
    found = " ".join(rules_in(text))
    assert all(f"word{n} " in found for n in range(len(marks)))
