"""A lesson's kind and the call that it precedes: who writes them, and where they stand."""

import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openviking import OpenViking, Trigger
from openviking.domain.card_files import parse_card, render_body
from openviking.domain.cards import Card
from openviking.domain.lessons import KINDS, Lesson
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    card,
    card_file,
    condition,
    entry,
    teach,
    user,
    write_card,
)

HEAVY = "Parcels over 30 kg go by freight."


def labels(ov, name):
    return [(each["kind"], each["before_call"]) for each in card(ov, name).lessons]


def advice(ov):
    return ov.advise([user("Ship a parcel.")]).text


def test_a_model_s_labels_stand_in_the_file_and_outlive_the_ledger(open_llm, server, workspace):
    ov = open_llm()
    teach(ov, server, "a", entry("ship_parcel", "Call `ship_parcel`."))
    teach(ov, server, "b", condition("ship_parcel", HEAVY, "`ship_parcel`"))
    written = f"- {HEAVY}\n  - kind: condition\n  - before call: `ship_parcel`\n"
    assert f"- Call `ship_parcel`.\n{written}" in card_file(workspace, "ship_parcel").read_text()
    ov.close()
    shutil.rmtree(workspace / ".ledger")
    with OpenViking(workspace, config=KEYWORD_ONLY) as again:
        assert labels(again, "ship_parcel") == [("step", ""), ("condition", "ship_parcel")]


@pytest.mark.parametrize(("named", "kept"), [("f", "f"), ("wipe_disk", ""), ("null", "")])
def test_a_model_can_name_only_a_call_that_its_sources_show(open_llm, server, named, kept):
    ov = open_llm()
    teach(ov, server, "a", condition("ship_parcel", HEAVY, named))
    assert labels(ov, "ship_parcel") == [("condition", kept)]


@pytest.mark.parametrize("kind", ["rule", "fact", "urgent", 3])
def test_a_model_cannot_make_a_rule_of_a_card_s_lesson(open_llm, server, kind):
    ov = open_llm()
    lesson = {"section": "Approach", "text": HEAVY, "kind": kind}
    teach(ov, server, "a", {"experience_name": "ship_parcel", "add": [lesson]})
    assert labels(ov, "ship_parcel") == [("step", "")]
    assert ov.brief().text == ""


def test_a_revision_can_change_the_kind_and_an_undo_takes_that_back(open_llm, server):
    ov = open_llm()
    teach(ov, server, "a", entry("ship_parcel", HEAVY))
    assert advice(ov) == ""
    revised = {"lesson_id": "L1", "text": HEAVY, "kind": "condition"}
    task = teach(ov, server, "b", entry("ship_parcel", revise=[revised]))
    assert HEAVY in advice(ov)
    ov.undo(task.id)
    assert advice(ov) == ""


def test_a_rewording_that_names_no_kind_keeps_the_labels(open_llm, server):
    ov = open_llm()
    teach(ov, server, "a", condition("ship_parcel", HEAVY, "f"))
    teach(ov, server, "b", entry("ship_parcel", revise=[{"lesson_id": "L1", "text": "Weigh it."}]))
    assert labels(ov, "ship_parcel") == [("condition", "f")]


def test_wording_decides_nothing(open_llm, server):
    ov = open_llm()
    teach(ov, server, "a", entry("ship_parcel", "You must never decline unless it is eligible."))
    teach(ov, server, "b", condition("ship_parcel", "Sperrgut nur per Spedition."))
    assert "Sperrgut" in advice(ov)
    assert "never" not in advice(ov)


def test_the_builtin_learner_marks_a_tool_s_pitfall_to_precede_that_tool(builtin):
    builtin.import_transcripts(EXAMPLES)
    assert set(labels(builtin, "refund_order")) == {
        ("situation", ""),
        ("step", ""),
        ("pitfall", "refund_order"),
    }


@pytest.mark.parametrize(
    "lines",
    [
        "  - kind: condition\n  - before call: `ship_parcel`",
        "    * Before  Call : ship_parcel\r\n    * KIND: `Condition` ",
    ],
)
def test_a_person_s_labels_are_read_however_they_are_typed(builtin, workspace, lines):
    write_card(workspace, "ship_parcel", f"{HEAVY}\n{lines}")
    builtin.sync_index()
    assert labels(builtin, "ship_parcel") == [("condition", "ship_parcel")]


def test_a_line_that_names_no_kind_stays_as_text(builtin, workspace):
    write_card(workspace, "ship_parcel", "Choose a box.\n  - kind: cardboard")
    builtin.sync_index()
    assert "kind: cardboard" in advice(builtin)


def test_a_kind_that_a_person_gives_counts_at_once(builtin, workspace):
    path = write_card(workspace, "ship_parcel", HEAVY)
    builtin.sync_index()
    assert builtin.brief().text == ""
    path.write_text(f"{path.read_text()}  - kind: rule\n")
    assert HEAVY in builtin.brief().text


WORDS = st.text(st.sampled_from("ab`:-é中"), min_size=1, max_size=8)


@given(st.sampled_from([None, *KINDS]), st.just("") | WORDS, st.just("") | WORDS)
def test_a_card_s_file_gives_back_each_label(kind, before_call, error):
    lesson = Lesson(
        id=1,
        section="Approach",
        text=HEAVY,
        given_kind=kind,
        before_call=before_call,
        trigger=Trigger(error=error) if error else None,
    )
    (read,) = parse_card("a", render_body(Card(name="a", lessons=(lesson,)))).lessons
    assert read.face == lesson.face
