"""The examples through both modes, with replies that a capable model wrote for them."""

import hashlib
import json
import re

import pytest

from tests.helpers import EXAMPLES, ROOT, card, cards, lessons, names

REPLIES = json.loads((ROOT / "tests" / "replies.json").read_text())["replies"]


def replay(request):
    key = hashlib.sha256(request.text.encode()).hexdigest()[:12]
    assert key in REPLIES, f"this request has changed, so record the replies again:\n{request.text}"
    return REPLIES[key]


@pytest.mark.parametrize(("mode", "calls"), [("per_trajectory", 12), ("batch", 8)])
def test_the_examples_give_one_general_card_for_each_intent(
    open_llm, server, monkeypatch, mode, calls
):
    # So that the groups are the recorded ones, however slowly the extractions come in.
    monkeypatch.setattr("openviking.worker.scheduler.LULL_SECONDS", 60)
    monkeypatch.setattr("openviking.worker.scheduler.BURST_SECONDS", 60)
    server.script = replay
    ov = open_llm(mode, max_concurrent=1)
    report = ov.import_transcripts(EXAMPLES)
    assert (report.completed, report.remarks, len(server.requests)) == (6, [], calls)
    sources = [card(ov, name).source_trajectories for name in cards(ov)]
    assert (len(sources), len(set().union(*sources))) == (4, 6)
    assert all(lesson["sources"] for name in cards(ov) for lesson in card(ov, name).lessons)

    (refund,) = names(ov.recall("refund a damaged item", limit=1).uris)
    (gift_card,) = (
        each for each in card(ov, refund).lessons if "gift cards cannot" in each["text"]
    )
    (source,) = gift_card["sources"]
    assert "sessions/support-1057/" in ov.show(source).content
    learned = " ".join(text for name in cards(ov) for text in lessons(ov, name))
    assert not re.search(r"PINEAPPLE|ORD-|Dana|Leeds|\$\d", learned)
