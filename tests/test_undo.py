"""Why, history, undo and pins."""

import pytest

from openviking import ConflictError, InputError, NotFoundError
from tests.helpers import (
    EXAMPLES,
    card,
    card_file,
    cards,
    chat,
    entry,
    found,
    lessons,
    replying,
    teach,
    write_sessions,
)


def revising(text, lesson="L1"):
    return entry("ship", revise=[{"lesson_id": lesson, "text": text}])


def test_why_leads_from_a_lesson_to_the_message_that_is_its_evidence(builtin, workspace):
    builtin.import_transcripts(EXAMPLES)
    file = card_file(workspace, "refund_order")
    file.write_text(file.read_text() + "- Thank the customer.\n")
    by_text = {each.text: each for each in builtin.why("refund_order").lessons}
    assert (by_text["Thank the customer."].origin, by_text["Thank the customer."].sources) == (
        "hand",
        [],
    )
    (lesson,) = (each for text, each in by_text.items() if "gift cards cannot" in text)
    (source,) = lesson.sources
    assert (source.wrote, source.session.rpartition("/")[2]) == (True, "support-1057")
    assert source.outcome == source.session_outcome == "success"
    assert any("gift cards cannot receive refunds" in each.text for each in source.messages)
    (whole,) = builtin.why("refund_order", lesson=lesson.id, full=True).lessons[0].sources
    assert len(whole.messages) > len(source.messages)


def test_why_puts_the_writer_first_and_says_when_there_is_none(open_llm, server, tmp_path):
    ov = open_llm("batch")
    teach(ov, server, "a", entry("ship", "Tape it."))
    teach(ov, server, "b", entry("ship", confirm=["L1"]))
    server.script = replying(["ship"], entry("ship", "Weigh it.", labels=[]))
    ov.import_transcripts(write_sessions(tmp_path / "s.jsonl", [chat("f"), chat("g")]))
    taped, weighed = ov.why("ship").lessons
    assert [(each.session[-1], each.wrote) for each in taped.sources] == [("a", True), ("b", False)]
    assert (weighed.origin, weighed.sources) == ("unattributed", [])


def test_history_shows_each_revision_as_a_diff(open_llm, server):
    ov = open_llm()
    task = teach(ov, server, "a", entry("ship", "Tape it.", "Weigh it."))
    teach(ov, server, "b", revising("Tape it twice.") | {"confirm": ["L2"]})
    second, first = ov.history("ship")
    assert (first.diff, first.tasks) == ("## Approach\n+ Tape it.\n+ Weigh it.", [task.id])
    assert (second.diff, second.confirmed) == ("## Approach\n- Tape it.\n+ Tape it twice.", 1)


def test_undo_keeps_later_edits_and_can_itself_be_undone(open_llm, server, workspace):
    ov = open_llm()
    teach(ov, server, "a", entry("ship", "Tape it.", "Weigh it.", "Stamp it."))
    task = teach(ov, server, "b", entry("ship", "Shake it.", retire=["L2"], confirm=["L1"]))
    teach(ov, server, "c", entry("ship", "Post it."))
    before = card(ov, "ship")
    (undone,) = ov.undo(task.id).revisions
    assert lessons(ov, "ship") == ["Tape it.", "Weigh it.", "Stamp it.", "Post it."]
    assert [len(each["sources"]) for each in card(ov, "ship").lessons] == [1, 1, 1, 1]
    assert len(card(ov, "ship").source_trajectories) == 2
    assert "Shake" not in card_file(workspace, "ship").read_text() and not found(ov, "shake")
    with pytest.raises(ConflictError, match="Nothing of it is left"):
        ov.undo(task.id)
    ov.undo(undone.id)
    assert card(ov, "ship") == before


def test_an_undo_that_conflicts_changes_no_card(open_llm, server):
    ov = open_llm()
    task = teach(ov, server, "a", entry("pack", "Box it."), entry("ship", "Tape it."))
    teach(ov, server, "b", revising("Tape it twice."))
    later = ov.history("ship")[0].id
    with pytest.raises(ConflictError, match=f"changed again in revision {later}"):
        ov.undo(task.id)
    assert (lessons(ov, "pack"), len(ov.history("pack"))) == (["Box it."], 1)
    ov.undo("ship")
    ov.undo(task.id)
    assert cards(ov) == []


def test_undoing_a_supersession_brings_the_old_card_back_with_its_sources(open_llm, server):
    ov = open_llm()
    teach(ov, server, "a", entry("ship_parcel", "Tape it."))
    before = card(ov, "ship_parcel")
    teach(ov, server, "b", entry("ship_parcels", "Tape it.", "Strap it.", supersedes="ship_parcel"))
    assert cards(ov) == ["ship_parcels"]
    ov.undo("ship_parcel")
    assert (cards(ov), card(ov, "ship_parcel")) == (["ship_parcel"], before)


def test_undoing_hand_edits_restores_the_file(open_llm, server, workspace):
    ov = open_llm()
    teach(ov, server, "a", entry("ship", "Tape it.", "Weigh it."))
    file, before = card_file(workspace, "ship"), card(ov, "ship")
    file.write_text("A preface.\n\n## Approach\n\n- Weigh it well.\n")
    ov.undo("ship")
    assert (card(ov, "ship"), file.read_text()) == (before, before.content)
    file.unlink()
    ov.undo("ship")
    assert (card(ov, "ship"), file.read_text()) == (before, before.content)


def test_undoing_an_import_leaves_what_was_there_before(builtin, tmp_path):
    builtin.import_transcripts(write_sessions(tmp_path / "s.jsonl", [chat("refund_order")]))
    before = card(builtin, "refund_order")
    builtin.undo(builtin.import_transcripts(EXAMPLES, mode="batch").import_id)
    assert (cards(builtin), card(builtin, "refund_order")) == (["refund_order"], before)


def test_a_revision_that_another_task_shares_only_loses_support(open_llm, server, tmp_path):
    ov = open_llm("batch")
    server.script = replying(["ship"], entry("ship", "Tape it.", labels=["T1", "T2"]))
    ov.import_transcripts(write_sessions(tmp_path / "s.jsonl", [chat("f"), chat("g")]))
    (revision,) = ov.history("ship")
    assert ov.undo(revision.tasks[0]).kept == [revision.id]
    assert [len(each["sources"]) for each in card(ov, "ship").lessons] == [1]
    ov.undo(revision.tasks[1])
    assert cards(ov) == []


def test_a_task_s_lesson_stays_if_others_bore_it_out_and_goes_from_an_heir(open_llm, server):
    ov = open_llm()
    task = teach(ov, server, "a", entry("ship_parcel", "Tape it.", "Weigh it."))
    teach(ov, server, "b", entry("ship_parcel", confirm=["L1"]))
    assert ov.undo(task.id).kept and lessons(ov, "ship_parcel") == ["Tape it."]
    task = teach(ov, server, "c", entry("ship_parcel", "Shake it."))
    teach(ov, server, "d", entry("ship_parcels", supersedes="ship_parcel"))
    ov.pin("ship_parcels")
    with pytest.raises(ConflictError, match="unpin"):
        ov.undo(task.id)
    ov.pin("ship_parcels", pinned=False)
    ov.undo(task.id)
    assert lessons(ov, "ship_parcels") == ["Tape it."]


def test_what_is_unknown_or_another_project_s_is_refused(open_llm, server):
    ov, other = open_llm(), open_llm(project="other")
    task = teach(ov, server, "a", entry("ship", "Tape it."))
    for target in (task.id, ov.history("ship")[0].id, "ship", 0, "9" * 30):
        with pytest.raises(NotFoundError):
            other.undo(target)
    with pytest.raises(InputError, match="not a card"):
        ov.why("viking://~/sessions/a")
    with pytest.raises(NotFoundError, match="no lesson L7"):
        ov.pin("ship", 7)
    assert len(ov.history("ship")) == 1


def test_pins_hold_against_every_automatic_change(open_llm, server):
    ov = open_llm(memory={"max_lessons": 3})
    teach(ov, server, "a", entry("ship", "Tape it.", "Weigh it."))
    ov.pin("ship", 1)
    teach(
        ov, server, "b", revising("Glue it.") | entry("ship", "Box it.", "Sign it.", retire=["L1"])
    )
    assert lessons(ov, "ship") == ["Tape it.", "Box it.", "Sign it."]
    ov.pin("ship")
    edits = entry("ship", "Post it.", retire=["L3"]), entry("send", "Go.", supersedes="ship")
    task = teach(ov, server, "c", *edits)
    assert lessons(ov, "ship") == ["Tape it.", "Box it.", "Sign it."]
    assert sum("pinned" in note for note in task.result["remarks"]) == 3
    ov.pin("ship", pinned=False)
    teach(ov, server, "d", entry("ship", "Go.", supersedes=None), entry("send", supersedes="ship"))
    assert [each.text for each in ov.why("send").lessons if each.pinned] == ["Tape it."]
