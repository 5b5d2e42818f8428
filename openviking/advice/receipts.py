"""The record of what an agent was told. It holds no words, so a hook can leave it in a file."""

from collections.abc import Sequence
from typing import Literal, NamedTuple

from openviking.advice.adviser import Telling
from openviking.advice.playbook import TipId
from openviking.domain.digests import Holdout
from openviking.domain.text import estimate_tokens

Operation = Literal["brief", "advise"]


class Receipt(NamedTuple):
    operation: Operation
    # Digests of the session's id and of a subagent's.
    session: str
    agent: str
    # The card's id, the lesson's id and the kind of each lesson that was told.
    shown: Sequence[tuple[int, int, str]] = ()
    passed_over: Sequence[TipId] = ()
    # By a card's id, whether it was held out.
    lots: Sequence[tuple[int, bool]] = ()
    holdout_rate: float = 0
    tokens: int = 0
    # How many times there was nothing to say.
    silences: int = 0


def receipt_of(
    telling: Telling, operation: Operation, session: str, agent: str, holdout: Holdout
) -> Receipt:
    """`holdout.rate` is this session's own."""
    # What a person wrote is never held out, so it has no part in a trial.
    lots = {} if any(holdout) else {tip.card: False for tip in telling.tips}
    lots |= {page.id: is_withheld for page, is_withheld in telling.lots}
    return Receipt(
        operation,
        session,
        agent,
        [(tip.card, tip.lesson, tip.kind) for tip in telling.tips],
        telling.passed_over,
        list(lots.items()),
        holdout.rate,
        estimate_tokens(telling.text),
        int(not telling.text),
    )
