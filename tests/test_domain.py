"""Seeded property tests of the pure core."""

import re
from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openviking.domain.card_files import Listing, parse_card, render_card, take_hand_edit
from openviking.domain.cards import Card
from openviking.domain.edits import (
    MAX_LESSON_CHARS,
    Addition,
    Edit,
    apply_edit,
    carry_over,
    restates,
)
from openviking.domain.lessons import Lesson
from openviking.domain.markdown import SECTIONS
from openviking.domain.messages import Message, ToolPart, pair_results
from openviking.domain.names import id_problem, safe_name
from openviking.domain.recalled import mark, without_recalled
from openviking.domain.text import terms
from openviking.domain.uris import Address, Scope, parse_uri

NOW = datetime(2026, 1, 1, tzinfo=UTC)
any_text = st.text(st.characters(), max_size=80)
lesson_text = st.one_of(
    any_text, st.sampled_from(["## Reflect", "- x", "---", "```", "1. a", "Use tape.", "x " * 400])
)
ids = st.integers(1, 12)
edits = st.builds(
    Edit,
    card=st.just("c"),
    add=st.lists(
        st.builds(Addition, st.sampled_from(SECTIONS), lesson_text, before=st.none() | ids),
        max_size=5,
    ).map(tuple),
    revise=st.lists(st.tuples(ids, lesson_text), max_size=2).map(tuple),
    retire=st.lists(ids, max_size=2).map(tuple),
    confirm=st.lists(ids, max_size=2).map(tuple),
)


def applied(card, edit, limit=8):
    return apply_edit(card, edit, as_of=NOW, max_lessons=limit)


def built(sequence):
    card = Card(name="c")
    for edit in sequence:
        card = applied(card, edit).card
    return card


@given(st.lists(edits, max_size=8))
def test_a_card_stays_bounded_and_equals_its_history(sequence):
    card, replayed = Card(name="c"), {}
    for edit in sequence:
        result = applied(card, edit)
        card = result.card
        for change in result.changes:
            assert (change.lesson.id in replayed) == (change.op != "add")
            replayed[change.lesson.id] = change.lesson.text
            if change.op in ("retire", "evict"):
                del replayed[change.lesson.id]
        assert len(card.lessons) <= 8
        assert all(0 < len(lesson.text) <= MAX_LESSON_CHARS for lesson in card.lessons)
        assert {lesson.id: lesson.text for lesson in card.lessons} == replayed


@given(edits)
def test_adding_the_same_lessons_again_only_confirms(edit):
    adding = Edit("c", add=edit.add)
    once = applied(Card(name="c"), adding).card
    twice = applied(once, adding)
    assert twice.card == once
    assert {change.op for change in twice.changes} <= {"confirm"}


@given(st.lists(edits, max_size=4))
def test_a_card_read_back_from_its_file_is_no_hand_edit(sequence):
    card = built(sequence)
    read = parse_card("c", render_card(card, Listing(source_trajectories=["viking://x"])))
    merged, changes, _ = take_hand_edit(card, card, read)
    assert (merged, changes) == (card, [])


@given(st.lists(edits, max_size=3), edits)
def test_a_hand_edit_of_a_stale_file_loses_neither_side(sequence, later):
    written = built(sequence)
    current = applied(written, later).card
    edited = parse_card("c", render_card(written, Listing()) + "- A line of my own\n")
    merged = take_hand_edit(current, written, edited).merged
    expected = [lesson.text for lesson in current.lessons] + ["A line of my own"]
    assert sorted(lesson.text for lesson in merged.lessons) == sorted(expected)


@pytest.mark.parametrize(
    ("new", "old", "same"),
    [
        ("Always check the order's status first", "Check the order's status first.", True),
        ("checking orders before refunding", "Check the order before you refund.", True),
        (
            "Refund economy fares to the original card",
            "Refund business fares to the original card",
            False,
        ),
        ("Call `lock` before `save`.", "Call `save` before `lock`.", False),
        ("Refund the gift card in full today.", "Never refund the gift card in full today.", False),
        ("Refund the gift card in full today.", "Don't refund the gift card in full today.", False),
        ("Make sure to turn the cache on.", "Turn the cache on.", True),
        ("Turn the build cache on first.", "Turn the build cache off first.", False),
        ("Turn the build cache first.", "Turn the build cache off first.", False),
        ("Copy the dump to staging.", "Copy the dump from staging.", False),
        ("Ask for a receipt and a photo.", "Ask for a receipt or a photo.", False),
        ("Wait 24 hours.", "Wait 48 hours.", False),
        ("Run pytest -x", "Run pytest -q", False),
        ("Lesson from worker A", "Lesson from worker B", False),
    ],
)
def test_only_a_true_restatement_is_merged(new, old, same):
    assert restates(new, old) == same


def test_a_struck_lesson_that_is_typed_into_the_heir_takes_no_other_s_id():
    old = built(
        [Edit("c", add=(Addition("Approach", "Use tape."), Addition("Approach", "Weigh it.")))]
    )
    old = take_hand_edit(old, old, parse_card("c", "## Approach")).merged
    result = applied(
        Card(name="heir"), Edit("heir", add=(Addition("Approach", "Call the depot."),))
    )
    carry_over(old, result)
    assert (
        applied(result.card, Edit("heir", add=(Addition("Approach", "Use tape."),))).changes == []
    )
    typed = parse_card("heir", "## Approach\n- Call the depot.\n- Use tape.\n- Weigh it.")
    heir = take_hand_edit(result.card, result.card, typed).merged
    heir = applied(heir, Edit("heir", add=(Addition("Approach", "Print a label."),))).card
    assert len({lesson.id for lesson in heir.lessons}) == len(heir.lessons) == 4


def test_a_full_card_gives_up_its_least_supported_lesson():
    card = built([Edit("c", add=tuple(Addition("Approach", f"Step {n}") for n in range(3)))])
    card = card.but(
        lessons=tuple(each.but(support=1 if each.id == 2 else 5) for each in card.lessons)
    )
    result = applied(card, Edit("c", add=(Addition("Approach", "Step 9", before=1),)), limit=3)
    assert [lesson.text for lesson in result.card.lessons] == ["Step 9", "Step 0", "Step 2"]
    assert "full" in result.remarks[0]


@given(st.text(st.characters(), max_size=400))
def test_any_name_becomes_a_safe_stable_file_name(proposed):
    name = safe_name(proposed)
    assert id_problem(name) is None
    assert not re.search(r'[<>:"|?*%\s.]', name)
    assert safe_name(name) == name


@given(
    any_text.filter(lambda text: not id_problem(text)), st.sampled_from(["session", "experience"])
)
def test_a_valid_id_makes_a_uri_that_reads_back_and_a_path_that_stays_inside(name, kind):
    address = Address(Scope(user=name), kind, name)
    assert parse_uri(address.uri, address.scope) == address
    assert ".." not in address.path.parts
    assert len(address.path.parts) == (6 if kind == "session" else 7)


@given(st.lists(st.tuples(st.booleans(), st.sampled_from("ab"))))
def test_pairing_loses_no_call_and_no_result(events):
    parts = [
        ToolPart(call_id=key, input={"n": n}) if is_call else ToolPart(call_id=key, output=str(n))
        for n, (is_call, key) in enumerate(events)
    ]
    paired = pair_results([Message(role="assistant", parts=(part,)) for part in parts])
    tools = [tool for message in paired for tool in message.tools]
    assert [t.input for t in tools if t.is_call] == [p.input for p in parts if p.is_call]
    assert sorted(t.output for t in tools if t.output) == sorted(
        p.output for p in parts if p.output
    )
    for tool in (t for t in tools if t.is_call and t.output):
        assert tool.input["n"] < int(tool.output)
        assert events[int(tool.output)][1] == tool.call_id


@given(st.lists(any_text | st.just("</openviking-memory>")).map("".join))
def test_a_marked_block_is_removed_whole(inside):
    assert without_recalled(f"before {mark(inside)} after") == "before  after"


def test_terms_split_identifiers_and_unspaced_scripts():
    assert terms("getUserDetails cancel_bookings") == ["get", "user", "detail", "cancel", "book"]
    assert terms("取消订单") == ["取消", "消订", "订单"]


def test_a_date_in_the_future_protects_no_lesson():
    now = datetime.now(UTC)
    for ahead, text in ((timedelta(), "Old."), (timedelta(days=3650), "New.")):
        card = Card(
            name="a", lessons=(Lesson(id=1, section="Approach", text="Old.", as_of=now + ahead),)
        )
        edit = Edit("a", revise=((1, "New."),))
        applied = apply_edit(card, edit, as_of=now - timedelta(days=1), max_lessons=5)
        assert applied.card.lessons[0].text == text
