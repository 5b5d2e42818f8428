"""A written policy: reading it, keeping it, and telling each rule."""

from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openviking import InputError, NotFoundError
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


def policy(tmp_path, rules, name="policy.md", title=""):
    (path := tmp_path / name).write_text(title + "".join(f"- {e}\n" for e in rules))
    return path


def kept(ov):
    book = ov.handbook()
    return [each.text for each in (*book.lines, *book.left_out)]


def test_each_of_a_hundred_rules_is_kept_and_reaches_the_agent(builtin, tmp_path):
    assert builtin.remember_file(policy(tmp_path, RULES, title="# Orders\n")).rules == 100
    assert sorted(kept(builtin)) == sorted(f"Orders: {each}" for each in RULES)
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


def test_a_file_that_was_moved_replaces_the_path_that_is_named(builtin, tmp_path):
    builtin.remember_file(old := policy(tmp_path, RULES[:4]))
    new = policy(tmp_path, RULES[1:5], "v2.md")
    assert builtin.remember_file(new).alike == [str(old)]
    assert builtin.remember_file(new, replaces=old).removed == [RULES[0]]
    assert builtin.remember_file(new, replaces=old).alike == []
    assert sorted(kept(builtin)) == sorted(RULES[1:5])
    with pytest.raises(NotFoundError, match="no policy"):
        builtin.remember_file(policy(tmp_path, RULES[:1], "v3.md"), replaces=old)


def test_a_file_never_takes_the_rules_of_another(builtin, tmp_path):
    builtin.remember_file(policy(tmp_path, RULES[:3]))
    assert builtin.remember_file(policy(tmp_path, [*RULES[:2], RULES[3]], "b.md")).removed == []
    assert sorted(kept(builtin)) == sorted(RULES[:4])


@pytest.mark.parametrize("order", ["ab", "ba"])
def test_a_rule_of_two_policies_goes_with_the_last(order, builtin):
    builtin.remember_policy(RULES[:2], name="a")
    builtin.remember_policy(RULES[:1], name="b")
    builtin.remember_policy([], name=order[0])
    assert kept(builtin).count(RULES[0]) == 1
    builtin.remember_policy([], name=order[1])
    assert kept(builtin) == []


def test_why_names_a_rules_file_but_not_to_other_users(builtin, tmp_path):
    builtin.remember_file(path := policy(tmp_path, RULES[:1]))
    (own,) = builtin.why("profile").lessons
    assert own.origin == "policy"
    assert str(path) in own.remark
    builtin.remember_file(path, share=True)
    ann = builtin.for_user("ann")
    (shared,) = ann.why(ann.handbook().lines[0].card).lessons
    assert shared.remark == "It comes from a written policy. It is shared with every user."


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
        ("1) Greet the guest.\n2) **Never** guess\n   a price.\n", PLAIN),
        ("•\tGreet the guest.\n•\tNever guess a price.", PLAIN),
        (
            "---\nowner: x\n---\n<!-- draft -->\n- [ ] Greet the guest.\n* Never guess a price.",
            PLAIN,
        ),
        (
            "# Desk\n## Saver fares\n- No changes.\n## Pets\n- Pets ride free.",
            ["Desk: Saver fares: No changes.", "Desk: Pets ride free."],
        ),
        ("Never offer:\n- cash\n- vouchers", ["Never offer: cash; vouchers"]),
        ("- Gold members:\n  - board first\n- Be kind.", ["Gold members: board first", "Be kind."]),
        ("| Tier | Fee |\n|--|--|\n| Gold | $0 |", ["Tier: Gold; Fee: $0"]),
        ("Before a release, run:\n```\nmake check\n```", ["Before a release, run: `make check`"]),
    ],
)
def test_each_rule_makes_sense_alone(text, rules):
    assert rules_in(text) == rules


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        ("# Never\n- Lend.\n- Owe.", ["Never: Lend.", "Never: Owe."]),
        ("#\u00a0Never\n-\u00a0\x1b[32mLend.\x1b[0m", ["Never: Lend."]),
        ("# US\n## Tax\n- Add it.", ["US: Tax: Add it."]),
        ("# Minors\n- Adults may bring minors.", ["Minors: Adults may bring minors."]),
        ("NEVER\nLend\nOwe", ["NEVER: Lend", "NEVER: Owe"]),
        ("Never:\nLend\nOwe\n\nBe kind.", ["Never: Lend; Owe", "Be kind."]),
        ("Never:\n\nLend.\n\nOwe.", ["Never: Lend.", "Never: Owe."]),
        ("Do none of this.\n- Lend.\n- Owe.", ["Do none of this. Lend; Owe."]),
        ("**Never**\n- Lend.\n\nBe kind.", ["Never: Lend.", "Be kind."]),
        ("Minors\n\nNo wine.\n\nAdults\n\n- Wine.", ["Minors: No wine.", "Adults: Wine."]),
        ("Never:\n- Lend. Not once.\n- Owe.", ["Never: (1) Lend. Not once; (2) Owe."]),
        (f"# {'Far ' * 60}\n## Never\n- Lend.", [f"{'Far ' * 59}Far: Never: Lend."]),
    ],
)
def test_a_rule_keeps_all_that_it_stands_under(text, rules):
    assert rules_in(text) == rules


@pytest.mark.parametrize(
    ("text", "rules"),
    [
        (
            "Pay if all hold:\n1. It is new.\n2. It is one of:\n   - red\n   - blue\n3. It fits.",
            ["Pay if all hold: It is new; It is one of (red; blue); It fits."],
        ),
        ("## Nur wenn beides gilt:\n- neu\n- rot", ["Nur wenn beides gilt: neu; rot"]),
        ("•\tPay cash\n\to\tunless late\n•\tSmile", ["Pay cash: unless late", "Smile"]),
        ("\uf0b7\tPay cash\no\tunless late\n\uf0b7\tSmile", ["Pay cash: unless late", "Smile"]),
        ("1.\tPay\na.\tif due\nb.\tif asked\n2.\tSmile", ["Pay: if due; if asked", "Smile"]),
        ("Land\tFee\nPeru\t5\nChad\t7", ["Land: Peru; Fee: 5", "Land: Chad; Fee: 7"]),
        ("Peru\t5\nChad\t7", ["Peru, 5. Chad, 7."]),
        ("Smile\nPay cash\nunless late", ["Smile", "Pay cash; unless late"]),
        ("smile\npay cash", ["smile", "pay cash"]),
        ("Stand: 3.3.2026\n\n# Pay\n- Be quick.", ["Pay: Be quick.", "Stand: 3.3.2026"]),
        ("## Inhalt\n- [Pay](#pay)\n## Pay\n- Be quick.", ["Pay: Be quick."]),
        ("- [Never lend](#why)", ["[Never lend](#why)"]),
        ("2.5 kg is the limit.", ["2.5 kg is the limit."]),
        ("- Skip `**/dist/**`.", ["Skip `**/dist/**`."]),
        ("Run:\n```\nmake\nmake check\n```", ["Run: `make` `make check`"]),
        ("# Never lend\n# Never owe", ["Never lend", "Never owe"]),
    ],
)
def test_a_policy_is_divided_only_between_its_rules(text, rules):
    assert rules_in(text) == rules


def test_conditions_that_exceed_one_rule_are_in_numbered_parts():
    items = [" ".join(RULES[n : n + 3]) for n in range(0, 24, 3)]
    first, second = rules_in("Pay if all hold:\n" + "".join(f"- {each}\n" for each in items))
    assert first.startswith("Pay if all hold: (1/2) ")
    assert second.startswith("Pay if all hold: (2/2) ")
    assert all(each[:-1] in first + second for each in RULES[:24])


def test_a_long_list_has_a_rule_for_each_item():
    found = rules_in("Times:\n" + "".join(f"- {each}\n" for each in RULES))
    assert found == [f"Times: {each}" for each in RULES]


def test_a_long_paragraph_is_divided_between_its_sentences():
    found = rules_in(" ".join(RULES[:40]))
    assert " ".join(found) == " ".join(RULES[:40])
    assert max(map(len, found)) <= 600


MARKS = ["- ", "  - ", "1. ", "", "\n", "> ", "    ", "# ", "## ", "•\t", "o\t", "a) ", "A\t"]


@given(st.lists(st.tuples(st.sampled_from(MARKS), st.sampled_from([".", ":", ""])), max_size=12))
def test_no_sentence_is_lost_however_the_lines_are_marked(lines):
    marks = [mark for mark, _ in lines]
    sentences = [f"Keep word{n} safe{end}" for n, (_, end) in enumerate(lines)]
    text = "\n".join(mark + each for mark, each in zip(marks, sentences, strict=True))
    found = " ".join(rules_in(text))
    assert all(f"word{n} " in found for n in range(len(marks)))
