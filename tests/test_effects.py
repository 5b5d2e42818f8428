"""What recalled cards did to their sessions."""

import random

import pytest

from openviking import LightClient, OpenViking
from openviking.domain.digests import is_withheld
from openviking.domain.trials import Arm, Stratum, lifts
from tests.helpers import KEYWORD_ONLY, chat, learn, take_inbox, user, write_card, write_config

HELD = KEYWORD_ONLY | {"memory": {"holdout_rate": 0.5}}


def finish(ov, session_id, outcome):
    session = ov.session(session_id)
    session.add_messages([user("Hello.")])
    session.commit(outcome)


def test_uses_and_rates_are_counted_once_and_said_not_to_be_causal(builtin, workspace):
    learn(builtin, "first", chat("ship_parcel"))
    for session_id, outcome in zip("abc", ("success", "failure", None), strict=True):
        for _ in range(2):
            assert builtin.recall("ship a parcel", session_id=session_id).text
        finish(builtin, session_id, outcome)
    assert builtin.recall("ship a parcel").text
    assert LightClient(workspace).recall("ship a parcel", session_id="hooked")
    take_inbox(builtin)
    report = builtin.effects()
    (effect,) = report.cards
    assert (effect.uses, effect.outcomes, effect.success_rate, effect.verdict) == (4, 2, 0.5, None)
    assert not report.causal and "not causal" in report.notice
    builtin.forget("b")
    assert builtin.effects().cards[0].success_rate == 1


def test_a_harmful_card_is_found_and_ranked_down_until_it_is_edited(workspace):
    harmful = write_card(workspace, "ship_parcel", "Ship the parcel untaped.")
    write_card(workspace, "ship_parcel_safely", "Tape it.")
    with OpenViking(workspace, config=HELD) as ov:
        bad, good = (hit.uri for hit in ov.find("ship parcel"))
        for number in range(60):
            recalled = ov.recall("ship parcel", limit=1, session_id=f"s{number}")
            assert recalled == ov.recall("ship parcel", limit=1, session_id=f"s{number}")
            assert bool(recalled.withheld) != bool(recalled.text)
            finish(ov, f"s{number}", "failure" if bad in recalled.uris else "success")
            if number == 10:
                assert ov.effects().cards[0].verdict == "too little data"
        effect = ov.effects().cards[0]
        assert (effect.uri, effect.verdict, effect.lift) == (bad, "harms", -1)
        assert [hit.uri for hit in ov.find("ship parcel")] == [good, bad]
        harmful.write_text("## Approach\n\n- Ship the parcel taped.\n")
        ov.sync_index()
        assert ov.find("ship parcel")[0].uri == bad


def test_a_shared_card_that_harms_is_kept_from_every_user(workspace):
    config = KEYWORD_ONLY | {"memory": {"holdout_rate": 0.5, "shared_experience": True}}
    with OpenViking(workspace, config=config) as ov:
        for name in ("ann", "bob", "cy"):
            learn(ov.for_user(name), "first", chat("ship_parcel"))
        eve = ov.for_user("eve")
        assert eve.recall("ship parcel").text
        for number in range(60):
            customer = ov.for_user(f"customer{number % 3}")
            is_told = customer.recall("ship parcel", session_id=f"s{number}").text
            finish(customer, f"s{number}", "failure" if is_told else "success")
        assert eve.recall("ship parcel").text == ""


def simulate(seed, sessions=6000, rate=0.3):
    """Each session matches two of 22 cards. Card 0 helps, and card 1 harms."""
    luck, counts = random.Random(seed), [[[0, 0], [0, 0]] for _ in range(22)]
    ease = [luck.uniform(0.4, 0.75) for _ in counts]
    for number in range(sessions):
        matched = luck.sample(range(22), 2)
        lots = {each: is_withheld(f"{seed}-{number}", f"card{each}", rate) for each in matched}
        effect = sum({0: 0.25, 1: -0.25}.get(each, 0) for each in matched if not lots[each])
        won = luck.random() < ease[matched[0]] + effect
        for each, withheld in lots.items():
            counts[each][withheld][0] += 1
            counts[each][withheld][1] += won
    strata = {n: [Stratum(Arm(*shown), Arm(*held))] for n, (shown, held) in enumerate(counts)}
    return [lift.verdict for lift in lifts(strata).values()]


@pytest.mark.slow
def test_the_helpful_and_the_harmful_card_are_found_among_twenty_neutral_ones():
    runs = [simulate(seed) for seed in range(100)]
    assert sum(verdicts[:2] == ["helps", "harms"] for verdicts in runs) >= 95
    assert sum("harms" in verdicts[2:] for verdicts in runs) <= 5


def test_a_change_of_rate_is_not_mistaken_for_an_effect():
    easy, hard = Stratum(Arm(900, 810), Arm(100, 90)), Stratum(Arm(500, 150), Arm(500, 150))
    assert (lifts({1: [easy, hard]})[1].lift, lifts({1: [easy, hard]})[1].verdict) == (
        0,
        "no clear effect",
    )


def test_a_hook_with_no_server_withholds_the_same_cards(workspace, tmp_path):
    config = write_config(tmp_path / "c", {**KEYWORD_ONLY, "memory": {"holdout_rate": 0.5}})
    names = [f"s{n}" for n in range(20)]
    with OpenViking(workspace, config=config) as ov:
        learn(ov, "a", chat("ship_parcel"))
        hook = LightClient(workspace, config=config)
        silent = [name for name in names if not hook.recall("ship parcel", session_id=name)]
        take_inbox(ov)
        (effect,) = ov.effects().cards
        assert 0 < len(silent) == effect.withheld == 20 - effect.uses
        assert silent == [
            name for name in names if ov.recall("ship parcel", session_id=name).withheld
        ]
