"""The brief and the advice that an agent gets unasked. They run in the caller's thread."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from openviking.advice.adviser import Adviser, Telling
from openviking.advice.conversation import split_at_latest
from openviking.advice.matching import PROCEDURE
from openviking.advice.playbook import Page, Playbook, TipId
from openviking.advice.receipts import Operation, receipt_of
from openviking.domain.digests import digest, is_withheld, session_key
from openviking.domain.messages import pair_results
from openviking.domain.names import check_id
from openviking.domain.recalled import OPEN
from openviking.domain.text import estimate_tokens
from openviking.engine import Engine
from openviking.learning.calls import leaves
from openviking.operations.lookup import at_least
from openviking.operations.read.receipts import record_now
from openviking.results.memories import Recall
from openviking.store.scopes import find_scope
from openviking.store.usage import exposures, told
from openviking.transcripts.frameworks import dumped
from openviking.transcripts.reading import read_messages

# Of a longer conversation, only these last messages are read.
MOST_MESSAGES = 100


@dataclass(frozen=True)
class _Listener:
    """One agent of one session, and what the ledger knows of it."""

    session_id: str | None
    agent: str
    holdout_rate: float
    settled: set[TipId]
    lots: Mapping[int, bool]

    def lot(self, page: Page) -> bool:
        if self.session_id is None:
            return False
        return self.lots.get(page.id, is_withheld(self.session_id, page.name, self.holdout_rate))


def brief(
    engine: Engine, budget: int, session_id: str | None, agent_id: str | None, *, compacted: bool
) -> Recall:
    at_least(0, "budget", budget)
    adviser, listener = _prepare(engine, session_id, agent_id)
    if compacted and session_id is not None:
        with engine.ledger.write() as db:
            scope_id = find_scope(db, engine.scope)
            told.note_compaction(db, scope_id, session_key(session_id), listener.agent)
    return _deliver(engine, "brief", adviser, listener, adviser.brief(budget, listener.lot))


def advise(
    engine: Engine,
    messages: Iterable[object],
    budget: int,
    session_id: str | None,
    agent_id: str | None,
) -> Recall:
    at_least(0, "budget", budget)
    every = dumped(messages)
    read = [each.message for each in read_messages(every[-MOST_MESSAGES:])]
    earlier, latest = split_at_latest(pair_results(read))
    adviser, listener = _prepare(engine, session_id, agent_id)
    settled = listener.settled if session_id is not None else _quoted_in(every, adviser.playbook)
    telling = adviser.advise(latest, budget, listener.lot, settled, earlier)
    return _deliver(engine, "advise", adviser, listener, telling)


def _prepare(
    engine: Engine, session_id: str | None, agent_id: str | None
) -> tuple[Adviser, _Listener]:
    engine.require_open()
    agent = "" if agent_id is None else digest(check_id("agent id", agent_id))
    settled: set[TipId] = set()
    lots: dict[int, bool] = {}
    with engine.ledger.read() as db:
        adviser = engine.playbooks.current(db, engine.scope).adviser
        if session_id is not None:
            key = session_key(check_id("session id", session_id))
            scope_id = find_scope(db, engine.scope)
            settled = told.settled(db, scope_id, key, agent)
            lots = exposures.withheld_by_card(db, scope_id, key)
    rate = engine.config.memory.holdout.rate_for(session_id)
    return adviser, _Listener(session_id, agent, rate, settled, lots)


def _deliver(
    engine: Engine, operation: Operation, adviser: Adviser, listener: _Listener, telling: Telling
) -> Recall:
    key = "" if listener.session_id is None else session_key(listener.session_id)
    holdout = engine.config.memory.holdout._replace(rate=listener.holdout_rate)
    receipt = receipt_of(telling, operation, key, listener.agent, holdout)
    record_now(engine, receipt)
    engine.telemetry.metrics.advice(receipt)
    uris = dict.fromkeys(adviser.playbook.pages[tip.card].uri for tip in telling.tips)
    withheld = tuple(page.uri for page, is_held_out in telling.lots if is_held_out)
    return Recall(telling.text, tuple(uris), estimate_tokens(telling.text), withheld=withheld)


def _quoted_in(messages: Sequence[object], playbook: Playbook) -> set[TipId]:
    """With no session to go by, a lesson has been told if the conversation holds it."""
    texts = (leaf for _, leaf in leaves(messages) if isinstance(leaf, str) and OPEN in leaf)
    blocks = "\n".join(texts)
    quoted = [tip for tip in playbook.tips if tip.text in blocks]
    steps = {(tip.card, PROCEDURE) for tip in quoted if tip.section == "Approach"}
    # Lessons for one kind of file come together, so any of them stands for those that did not fit.
    endings = {tip.editing for tip in quoted if tip.editing and not tip.is_rule}
    checks = {tip.id for tip in playbook.tips if tip.editing in endings}
    return {tip.id for tip in quoted} | steps | checks
