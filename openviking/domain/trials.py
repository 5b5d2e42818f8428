"""Withholding a card from some sessions, and what the outcomes then say of it."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from statistics import NormalDist
from typing import Literal, NamedTuple

# Of sessions with an outcome, both with the card and without it.
FEWEST_SESSIONS = 20
# The chance that any of a scope's intervals misses its card's true lift.
_ERROR = 0.05

Verdict = Literal["helps", "harms", "no clear effect", "too little data"]


class Arm(NamedTuple):
    sessions: int = 0
    successes: int = 0

    def plus(self, other: "Arm") -> "Arm":
        return Arm(self.sessions + other.sessions, self.successes + other.successes)


class Stratum(NamedTuple):
    """The sessions of one holdout rate. Pooling rates would compare one period with another."""

    shown: Arm = Arm()
    withheld: Arm = Arm()

    def adding(self, arm: Arm, *, withheld: bool) -> "Stratum":
        if withheld:
            return Stratum(self.shown, self.withheld.plus(arm))
        return Stratum(self.shown.plus(arm), self.withheld)


@dataclass(frozen=True)
class Lift:
    verdict: Verdict
    lift: float | None = None
    interval: tuple[float, float] | None = None


def lifts(cards: Mapping[int, Sequence[Stratum]]) -> dict[int, Lift]:
    """Agresti-Caffo intervals with Mantel-Haenszel weights, widened for the number of cards."""
    usable = {
        card: [each for each in strata if each.shown.sessions and each.withheld.sessions]
        for card, strata in cards.items()
    }
    tested = {
        card: strata
        for card, strata in usable.items()
        if min(sum(each[arm].sessions for each in strata) for arm in (0, 1)) >= FEWEST_SESSIONS
    }
    z = NormalDist().inv_cdf(1 - _ERROR / 2 / max(1, len(tested)))
    return {c: _lift(tested[c], z) if c in tested else Lift("too little data") for c in cards}


def _lift(strata: Sequence[Stratum], z: float) -> Lift:
    weights = [1 / (1 / shown.sessions + 1 / withheld.sessions) for shown, withheld in strata]
    lift = centre = variance = 0.0
    for weight, stratum in zip(weights, strata, strict=True):
        share = weight / sum(weights)
        for sign, (sessions, successes) in zip((1, -1), stratum, strict=True):
            rate = (successes + 1) / (sessions + 2)
            lift += sign * share * successes / sessions
            centre += sign * share * rate
            variance += share**2 * rate * (1 - rate) / (sessions + 2)
    low, high = (centre + sign * z * math.sqrt(variance) for sign in (-1, 1))
    verdict: Verdict = "helps" if low > 0 else "harms" if high < 0 else "no clear effect"
    return Lift(verdict, round(lift, 4), (round(max(-1, low), 4), round(min(1, high), 4)))
