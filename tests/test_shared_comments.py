"""A comment that is shared gets the privacy check and the review of a learned lesson."""

import pytest

from openviking import InputError, OpenViking
from tests.helpers import KEYWORD_ONLY, chat, entry, learn, replying, teach

ASK = "Please move my flight."
PLAIN = "Quote the fee before you move a flight."


def config(**memory):
    return {**KEYWORD_ONLY, "memory": {"shared_experience": True, **memory}}


@pytest.fixture
def ov(workspace):
    with OpenViking(workspace, config=config()) as client:
        for name in ("ann", "bob", "cy"):
            learn(client.for_user(name), "t", chat("move_flight", f"{ASK} It is with Nordic Air."))
        learn(client.for_user("dee"), "t", chat("move_flight", f"{ASK} I am on dialysis."))
        yield client


def comment(ov, text, who="dee"):
    return ov.for_user(who).feedback("t", comment=text, share=True)


def heard(ov):
    stranger = ov.for_user("stranger")
    return stranger.brief().text + stranger.recall(ASK).text


@pytest.mark.parametrize(
    "text",
    [
        PLAIN,
        "Never waive the $150 fee within the 24-hour window.",
        "Wrong order. Escalate changes above 500 to a manager.",
        "Offer a seat with Nordic Air first.",
    ],
)
def test_a_general_comment_is_shared_at_once(ov, text):
    assert comment(ov, text).review is None
    assert text in heard(ov)


@pytest.mark.parametrize(
    "text",
    [
        "It should have gone to Tomas Brandt.",
        "Tomas Brandt was charged twice.",
        "Write to t.brandt@mail.example next time.",
        "The booking was K7Q2ZD.",
        "Ring 0161 496 0042 first.",
    ],
)
def test_a_comment_with_an_identifier_from_outside_the_session_is_refused(ov, text):
    with pytest.raises(InputError, match="may identify a user"):
        comment(ov, text)


@pytest.mark.parametrize(
    "text",
    [
        "Tomas was charged twice.",
        "Be kind to Tomas.",
        "Mind the dialysis.",
        "The card ends in 4417.",
        "先问候王小明。",
    ],
)
def test_a_comment_that_may_give_a_user_away_waits_for_review(ov, text):
    review = comment(ov, text).review
    assert text not in heard(ov)
    ov.approve(review)
    assert text in heard(ov)


def test_a_session_from_before_sharing_keeps_its_words_too(ov, workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY, user="eve") as eve:
        learn(eve, "t", chat("move_flight", f"{ASK} It is for a funeral."))
    assert comment(ov, "Mind the funeral.", "eve").review


def test_with_review_on_every_shared_comment_waits(ov, workspace):
    with OpenViking(workspace, config=config(review=True)) as reviewing:
        review = comment(reviewing, PLAIN).review
        assert PLAIN not in heard(ov)
        reviewing.relearn(wait=False)
        reviewing.approve(review)
    assert PLAIN in heard(ov)


def test_a_comment_that_is_taken_back_waits_no_more(ov):
    comment(ov, "Be kind to Tomas.")
    comment(ov, "")
    assert ov.reviews() == []


def test_one_review_serves_two_sessions_and_outlasts_the_first(ov):
    text = "Offer Lufthansa first."
    assert comment(ov, text).review == comment(ov, text, "ann").review
    comment(ov, "")
    ov.approve("all")
    assert heard(ov).count(text) == 1


def test_a_rejected_comment_is_not_shared(ov):
    ov.reject(comment(ov, "Be kind to Tomas.").review)
    assert "Tomas" not in heard(ov)


def test_no_model_reads_a_comment_that_may_give_a_user_away(open_llm, server):
    ov = open_llm(memory={"shared_experience": True})
    teach(ov.for_user("dee"), server, "t", entry("refund", "Check the order."))
    server.script = replying(["refund"])
    comment(ov, "Be kind to Tomas.")
    assert [each for each in server.requests if "Tomas" in each.text] == []
