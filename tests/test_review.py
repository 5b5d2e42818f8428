"""Edits that wait for approval, and relearning."""

import pytest

from openviking import ConflictError, NotFoundError, OpenViking
from openviking.testing import Response
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    card,
    card_file,
    cards,
    chat,
    entry,
    learn,
    lessons,
    lineage,
    replying,
    teach,
)

REVIEWED = {"review": True}


def test_an_edit_is_not_recalled_until_it_is_approved(open_llm, server, workspace):
    ov = open_llm(memory=REVIEWED)
    task = teach(ov, server, "a", entry("ship_parcel", "Tape it."), request="Ship my vase.")
    assert (ov.recall("ship parcel").text, cards(ov), ov.status().reviews) == ("", [], 1)
    assert not card_file(workspace, "ship_parcel").exists()
    (review,) = ov.reviews()
    assert (review.diff, task.result["reviews"]) == ("## Approach\n+ Tape it.", [review.id])
    assert "Ship my vase." in review.evidence[0].messages[0].text
    ov.approve(review.id)
    assert "Tape it." in ov.recall("ship parcel").text
    assert ov.why("ship_parcel").lessons[0].sources[0].session.endswith("/a")
    for decide in (ov.approve, ov.reject):
        with pytest.raises(ConflictError, match="decided already: it was approved"):
            decide(review.id)
    with pytest.raises(NotFoundError):
        ov.approve(999)
    assert len(ov.history("ship_parcel")) == 1


def test_the_learner_sees_what_is_pending_so_nothing_is_proposed_twice(open_llm, server):
    ov = open_llm(memory=REVIEWED)
    teach(ov, server, "a", entry("ship", "Tape it."))
    teach(ov, server, "b", entry("ship", "Tape it."))
    assert "L1 Tape it." in server.requests[-1].text
    teach(ov, server, "c", entry("ship", "Weigh it.", confirm=["L1"]))
    first, second = ov.reviews()
    # It only confirms a lesson of the first, so it need not wait for that.
    ov.approve(second.id)
    ov.approve(first.id)
    assert [len(each["sources"]) for each in card(ov, "ship").lessons if each["id"] == 1] == [3]


def test_edits_of_a_standing_card_are_approved_in_any_order(open_llm, server):
    ov = open_llm(memory=REVIEWED)
    for text in ("Tape it.", "Weigh it.", "Stamp it."):
        teach(ov, server, text[:4], entry("ship", text))
    first, _, third = ov.reviews()
    ov.approve(first.id, third.id)
    assert lessons(ov, "ship") == ["Tape it.", "Stamp it."]


def test_a_rejection_takes_what_builds_on_it_and_is_not_proposed_again(open_llm, server):
    ov = open_llm(memory=REVIEWED)
    teach(ov, server, "a", entry("ship", "Tape it."))
    teach(ov, server, "b", entry("ship", revise=[{"lesson_id": "L1", "text": "Tape it twice."}]))
    first, second = ov.reviews()
    assert (second.after, second.diff) == ([first.id], "## Approach\n- Tape it.\n+ Tape it twice.")
    with pytest.raises(ConflictError, match=f"builds on review {first.id}"):
        ov.approve(second.id)
    with pytest.raises(ConflictError, match="Decide that one first"):
        ov.approve(second.id)
    assert ov.reject(first.id).lapsed == [second.id]
    teach(ov, server, "c", entry("ship", "Tape it."))
    assert (ov.reviews(), cards(ov)) == ([], [])


def test_a_supersession_shows_what_goes_and_spares_a_later_hand_edit(open_llm, server, workspace):
    teach(open_llm(), server, "a", entry("ship_parcel", "Tape it."))
    ov = open_llm(memory=REVIEWED)
    teach(ov, server, "b", entry("ship_parcels", "Strap it.", supersedes="ship_parcel"))
    assert cards(ov) == ["ship_parcel"] and "- Tape it." in ov.reviews()[0].diff
    file = card_file(workspace, "ship_parcel")
    file.write_text(file.read_text() + "- Mine.\n")
    ov.approve("all")
    assert (cards(ov), lessons(ov, "ship_parcels")) == (["ship_parcels"], ["Strap it.", "Mine."])


def test_approving_everything_gives_what_no_review_would_have(builtin, tmp_path):
    builtin.import_transcripts(EXAMPLES)
    with OpenViking(tmp_path / "other", config=KEYWORD_ONLY | {"memory": REVIEWED}) as ov:
        ov.import_transcripts(EXAMPLES, wait=False)
    # A worker without the setting honours the task's.
    with OpenViking(tmp_path / "other", config=KEYWORD_ONLY) as ov:
        ov.quiesce()
        assert cards(ov) == []
        ov.approve("all")
        assert lineage(ov) == lineage(builtin)
        assert [card(ov, n).lessons for n in cards(ov)] == [
            card(builtin, n).lessons for n in cards(ov)
        ]


@pytest.fixture
def begun(builtin, workspace):
    """Two cards by the builtin learner: one with a pinned lesson, and one written by hand."""
    learn(builtin, "a", chat("ship_parcel"))
    learn(builtin, "b", chat("ship_crate"))
    builtin.pin("ship_parcel", 1)
    file = card_file(workspace, "ship_parcel")
    file.write_text(file.read_text() + "- Mine.\n")
    builtin.sync_index()
    return builtin


def test_relearning_replaces_what_is_not_a_person_s_once_all_is_ready(begun, open_llm, server):
    ov, pinned = open_llm(), begun.why("ship_parcel", lesson=1).lessons[0]
    old = {name: lessons(ov, name) for name in cards(ov)}
    preview = ov.relearn(dry_run=True)
    assert (preview.archives, preview.kept, server.requests) == (2, 2, [])
    assert preview.estimate["calls"] > 2

    script = replying(["send_goods"], entry("send_goods", "Strap it."))
    server.script = lambda r: Response.error(400, "no") if "crate" in r.text else script(r)
    report = ov.relearn()
    assert (report.completed, report.failed, report.done) == (1, 1, False)
    assert {name: lessons(ov, name) for name in old} == old
    assert not any("ship_crate" in request.cards for request in server.requests)

    server.script, calls = script, len(server.requests)
    report = ov.relearn()
    assert report.done and len(server.requests) == calls + 2
    assert cards(ov) == ["send_goods", "ship_parcel"]
    assert lessons(ov, "ship_parcel") == [pinned.text, "Mine."]
    assert ov.why("ship_parcel").lessons[0].sources == pinned.sources
    assert (len(card(ov, "send_goods").source_trajectories), ov.status().trajectories) == (2, 3)
    ov.undo(report.import_id)
    assert {name: lessons(ov, name) for name in old} == old


def test_relearning_with_the_same_learner_twice_doubles_nothing(builtin):
    report = builtin.import_transcripts(EXAMPLES)

    def state():
        shown = {name: card(builtin, name) for name in cards(builtin)}
        own = {
            n: sorted((e["text"], len(e["sources"])) for e in c.lessons) for n, c in shown.items()
        }
        return own, builtin.status().trajectories

    before = state()
    for _ in range(2):
        assert builtin.relearn().done
        assert state() == before
    assert all(each.sources[0].wrote for each in builtin.why("refund_order").lessons)
    builtin.undo(report.import_id)
    assert cards(builtin) == []


def test_a_relearning_can_be_given_up(begun, open_llm, server):
    server.script = lambda r: None if r.kind == "extraction" else Response.error(400, "no")
    before = {name: lessons(begun, name) for name in cards(begun)}
    (ov := open_llm()).relearn()
    ov.close()
    with pytest.raises(ConflictError, match="model to finish") as refusal:
        begun.relearn()
    assert begun.undo(str(refusal.value).split()[-1].strip("`.")).abandoned
    begun.quiesce()
    assert {name: lessons(begun, name) for name in cards(begun)} == before
    assert (begun.status().failed, begun.status().notices) == (0, [])


def test_a_rejection_spares_what_a_relearning_learned_again(open_llm, server):
    teach(open_llm(), server, "a", entry("ship", "Tape it."))
    server.script = replying(["ship"], entry("ship", "Tape it.", "Drop it."))
    (ov := open_llm(memory=REVIEWED)).relearn()
    ov.reject("all")
    ov.quiesce()
    assert lessons(ov, "ship") == ["Tape it."]


def test_relearning_under_review_waits_for_the_decisions(begun, open_llm, server):
    server.script = replying(["send_goods"], entry("send_goods", "Strap it."))
    ov = open_llm(memory=REVIEWED)
    assert not ov.relearn().done and cards(ov) == ["ship_crate", "ship_parcel"]
    ov.approve("all")
    ov.quiesce()
    assert cards(ov) == ["send_goods", "ship_parcel"]


def test_an_edit_that_waits_when_a_relearning_begins_is_not_doubled(open_llm, server):
    ov = open_llm(memory={"review": True})
    teach(ov, server, "a", entry("ship", "Old advice."))
    server.script = replying(["ship"], entry("ship", "New words."))
    assert ov.relearn(dry_run=True).withdrawn == 1
    ov.relearn()
    ov.approve("all")
    ov.quiesce()
    assert (lessons(ov, "ship"), len(ov.ls("trajectory"))) == (["New words."], 1)
