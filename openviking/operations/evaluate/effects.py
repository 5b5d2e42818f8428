"""Reports how the sessions that were told each card turned out. It runs in the caller's thread."""

from collections.abc import Sequence
from functools import reduce

from openviking.domain.trials import FEWEST_SESSIONS, Arm, Lift, Stratum, lifts
from openviking.engine import Engine
from openviking.results.control import Effect, Effects, OverallEffect
from openviking.store import documents
from openviking.store.usage import exposures
from openviking.store.usage.exposures import Uses

_NOT_CAUSAL = (
    "These rates are not causal: a card is shown for the tasks that it fits, and those may be "
    "easier or harder than others. Set memory.holdout_rate to measure what each card changes."
)
_CAUSAL = (
    "Lift is the success rate with a card less the rate when it was withheld by lot. With 95% "
    f"confidence, all the intervals hold. One needs {FEWEST_SESSIONS} outcomes on each side."
)


def effects(engine: Engine, card_id: int | None = None) -> Effects:
    """Report the use and success rates of every card in the scope, or only of `card_id`."""
    rate = engine.config.memory.holdout_rate
    found = []
    with engine.read_scope() as (db, scope_id):
        uses = exposures.uses(db, scope_id, card_id)
        measured = exposures.measured(db, scope_id)
        causal = bool(rate) or exposures.any_withheld(db, scope_id)
        overall = _overall(exposures.control_strata(db, scope_id))
        shared = engine.shared_cards(db)
        if card_id:
            cards = documents.by_ids(db, [card_id])
            if view := shared.of(cards[0]):
                cards = [view.document]
        else:
            cards = documents.live(db, scope_id, "experience")
            cards += [each.document for each in shared.all("experience")]
            # The profile counts from when its rules are first told.
            used = {card_id for card_id, _ in uses}
            cards += [each for each in documents.live(db, scope_id, "profile") if each.id in used]
        for card in cards:
            shown = uses.get((card.id, False), Uses())
            held = uses.get((card.id, True), Uses())
            lift = measured.get(card.id, Lift("too little data"))
            counts = (shown.sessions, shown.ended, _rate(shown), held.sessions, _rate(held))
            verdict = lift.verdict if causal else None
            found.append(Effect(card.address.uri, *counts, lift.lift, lift.interval, verdict))
    found.sort(key=lambda each: (each.verdict != "harms", -each.uses, each.uri))
    return Effects(found, rate, causal, _CAUSAL if causal else _NOT_CAUSAL, overall)


def _overall(strata: Sequence[Stratum]) -> OverallEffect | None:
    if not strata:
        return None
    shown = reduce(Arm.plus, (each.shown for each in strata))
    held = reduce(Arm.plus, (each.withheld for each in strata))
    lift = lifts({0: strata})[0]
    rates = [_rate(Uses(ended=arm.sessions, successes=arm.successes)) for arm in (shown, held)]
    return OverallEffect(
        shown.sessions, rates[0], held.sessions, rates[1], lift.lift, lift.interval, lift.verdict
    )


def _rate(uses: Uses) -> float | None:
    return round(uses.successes / uses.ended, 4) if uses.ended else None
