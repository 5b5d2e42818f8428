"""Records which cards recall showed to a session, and reports how those sessions turned out.

Recall uses the first half and `ov effects` the second. Both run in the caller's thread.
"""

import logging
from collections.abc import Collection, Sequence
from functools import reduce

from openviking.advice.playbook import TipId
from openviking.domain.digests import is_withheld, session_key
from openviking.domain.names import check_id
from openviking.domain.trials import FEWEST_SESSIONS, Arm, Lift, Stratum, lifts
from openviking.engine import Engine
from openviking.errors import BusyError
from openviking.index.ranking import Match
from openviking.recall.compose import Exposure
from openviking.results.control import Effect, Effects, OverallEffect
from openviking.store import documents
from openviking.store.scopes import ensure_scope, find_scope
from openviking.store.usage import exposures, told
from openviking.store.usage.exposures import Uses

log = logging.getLogger("openviking")

_RECORDING_SECONDS = 0.5
_NOT_CAUSAL = (
    "These rates are not causal: a card is shown for the tasks that it fits, and those may be "
    "easier or harder than others. Set memory.holdout_rate to measure what each card changes."
)
_CAUSAL = (
    "Lift is the success rate with a card less the rate when it was withheld by lot. With 95% "
    f"confidence, all the intervals hold. One needs {FEWEST_SESSIONS} outcomes on each side."
)


def exposure_for(engine: Engine, session_id: str | None) -> Exposure | None:
    """Return a callback that records a recall's cards, and returns the ids of those to withhold."""
    if session_id is None:
        return None
    key = session_key(check_id("session id", session_id))
    holdout = engine.config.memory.holdout
    rate = holdout.rate_for(session_id)

    def expose(shown: Sequence[Match], lessons: Sequence[TipId]) -> Collection[int]:
        draws = {each.id: is_withheld(session_id, each.address.name, rate) for each in shown}
        with engine.ledger.read() as db:
            scope_id = find_scope(db, engine.scope)
            known = exposures.withheld_by_card(db, scope_id, key)
            settled = told.settled(db, scope_id, key, "")
        try:
            if draws.keys() - known.keys() or not settled.issuperset(lessons):
                with engine.ledger.write(seconds=_RECORDING_SECONDS) as db:
                    scope_id = ensure_scope(db, engine.scope)
                    known = exposures.record(db, scope_id, key, draws, rate, holdout.all_rate)
                    told.record(db, scope_id, key, "", {e: not known[e[0]] for e in lessons})
        except BusyError:
            log.warning("The ledger is busy, so a recall is not counted in `ov effects`.")
        return [card_id for card_id, withheld in known.items() if withheld]

    return expose


def effects(engine: Engine, card_id: int | None = None) -> Effects:
    """Report the use and success rates of every card in the scope, or only of `card_id`."""
    rate = engine.config.memory.holdout_rate
    found = []
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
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
