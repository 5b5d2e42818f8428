"""Holds for review the doubtful lessons that reached a card past the worker's check.

They may come from an older release, a backup, another program or a merge. No reader tells them.
"""

from dataclasses import dataclass

from openviking.domain.trust.check import doubt
from openviking.store.cards import cards, held
from openviking.worker.requests import Handler, NoResult, UnitOfWork


@dataclass(frozen=True)
class HoldArguments:
    card: int


def _apply(unit: UnitOfWork, arguments: HoldArguments) -> NoResult:
    held.take_off(unit.db, unit.open_even_if_broken(arguments.card), doubt, unit.step_id)
    return NoResult()


HOLD = Handler(cards.HOLD_ACTION, HoldArguments, NoResult, _apply)
