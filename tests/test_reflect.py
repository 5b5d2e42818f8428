"""Merging and mending cards that look alike."""

import re

import pytest

from benchmarks.tau2.workload import INTENT_OF, INTENTS
from openviking import OpenViking
from openviking.domain.card_files import parse_card
from openviking.learning.builtin.twins import merges
from openviking.testing import Response
from tests.helpers import card, cards, entry, files_holding, lessons, teach


def seed(ov, server, name, situation, *approach):
    made = entry(name, *approach)
    made["add"].append({"section": "Situation", "text": situation})
    teach(ov, server, name, made)


def merging(request):
    """A model that knows the intents, and takes lessons with the same text for the same."""
    groups = {}
    for name in request.cards:
        own = request.text.partition(f"## {name}\n")[2].split("\n## ")[0]
        labels = {text: label for label, text in re.findall(r"^(L\d+) (.*) \[", own, re.MULTILINE)}
        groups.setdefault(INTENT_OF.get(name, name), []).append((name, labels))
    return {
        "cards": [
            {
                "experience_name": heir,
                "absorbs": [name for name, _ in rest],
                "same": [
                    {"lesson_id": own[t], "same_as": ours[t]}
                    for _, own in rest
                    for t in own
                    if t in ours
                ],
            }
            for (heir, ours), *rest in groups.values()
        ]
    }


@pytest.mark.parametrize("learner", ["llm", "builtin"])
def test_thirty_cards_become_ten_and_a_look_alike_pair_stays_two(
    learner, open_llm, server, workspace, local_model
):
    ov = open_llm()
    for wordings in INTENTS[:10]:
        for name, task in wordings:
            seed(ov, server, name, f"{task}.", f"Call `{wordings[0][0]}`.")
    seed(
        ov,
        server,
        "refund_recent_order",
        "An order placed this month is returned.",
        "Call `refund_to_card`.",
    )
    seed(
        ov,
        server,
        "refund_old_order",
        "An order placed last year is returned.",
        "Call `issue_credit`.",
    )
    before = {name: card(ov, name).source_trajectories for name in cards(ov)}
    ov.close()
    server.script, config = merging, server.config() if learner == "llm" else {}
    with OpenViking(workspace, config=config | {"embedding": {}}) as ov:
        report = ov.reflect()
        assert (report.cards_before, report.cards_after, len(cards(ov))) == (32, 12, 12)
        for name in set(cards(ov)) & INTENT_OF.keys():
            sources = sorted(uri for each, _ in INTENTS[INTENT_OF[name]] for uri in before[each])
            assert sorted(card(ov, name).source_trajectories) == sources
            assert [len(each["sources"]) for each in card(ov, name).lessons] == [1, 1, 1, 3]
        ov.undo(report.undo)
        assert {name: card(ov, name).source_trajectories for name in cards(ov)} == before


@pytest.mark.parametrize(
    ("ours", "theirs"),
    [
        ("Call `cancel` and refund.", "Refuse to call `cancel`."),
        ("Do not ask; use `push`.", "Ask; do not use `push`."),
        ("Run `migrate`, then `deploy`.", "Run `deploy`, then `migrate`."),
        ("Ship a replacement for the `order_id`.", "Send a coupon for the `order_id`."),
        ("Call `refund` within 30 days.", "Call `refund` within 14 days."),
    ],
)
def test_rules_keep_different_actions_apart(ours, theirs):
    a, b, c = (
        parse_card(n, f"## Approach\n- {t}")
        for n, t in zip("abc", (ours, theirs, ours), strict=True)
    )
    assert [(mend.card, mend.absorbs) for mend in merges([a, b, c])] == [("a", "c")]


def twins(ov, server):
    seed(ov, server, "cancel_booking", "Cancel a booking.", "Call `cancel`.", "Feed the quokka.")
    seed(ov, server, "cancel_reservation", "Cancel a booking.", "Call `cancel`.")
    server.script = merging


def test_a_dry_run_and_another_project_are_left_alone(open_llm, server):
    ov, other = open_llm(), open_llm(project="other")
    twins(other, server)
    twins(ov, server)
    assert len(ov.reflect(dry_run=True).changes) == 1 and len(cards(ov)) == 2
    ov.reflect()
    assert (len(cards(ov)), len(cards(other)), len(other.history("cancel_booking"))) == (1, 2, 1)


def test_a_merged_lesson_is_still_forgotten(open_llm, server, workspace):
    twins(ov := open_llm(), server)
    server.script = lambda r: {
        "cards": [{"experience_name": "cancel_reservation", "absorbs": ["cancel_booking"]}]
    }
    ov.reflect()
    assert "Feed the quokka." in lessons(ov, "cancel_reservation")
    server.script = lambda request: None
    ov.forget("cancel_booking")
    assert files_holding(workspace, "quokka") == []


def test_a_contradiction_is_mended_but_not_over_a_pin(open_llm, server):
    ov = open_llm()
    seed(ov, server, "ship_parcel", "Ship a parcel.", "Use tape.", "Use string.")
    seed(ov, server, "ship_parcel_abroad", "Ship a parcel abroad.", "Never use tape or string.")
    ov.pin("ship_parcel", 2)
    server.script = lambda r: {
        "cards": [{"experience_name": "ship_parcel", "retire": ["L2", "L3", "L99"]}]
    }
    assert len(ov.reflect().remarks) == 2
    assert lessons(ov, "ship_parcel") == ["Ship a parcel.", "Use string."]


def test_under_review_a_merge_waits_and_then_keeps_its_sources(open_llm, server):
    twins(open_llm(), server)
    ov = open_llm(memory={"review": True})
    assert ov.reflect().undo is None and len(cards(ov)) == 2
    ov.approve("all")
    (name,) = cards(ov)
    assert [len(each["sources"]) for each in card(ov, name).lessons] == [2, 2, 1]


def test_a_failing_endpoint_is_reported(open_llm, server):
    twins(ov := open_llm(), server)
    server.script = lambda request: Response.error(401, "bad key")
    assert len(ov.reflect().failures) == 1 and len(cards(ov)) == 2
