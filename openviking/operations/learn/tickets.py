"""A ticket is one request that waits for an agent's reply.

It keeps what the learner was given. So the learner can ask the same question again in any process,
and read the reply against what the agent saw.
"""

import asyncio
import secrets
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field, replace
from functools import cache

from pydantic import TypeAdapter
from sqlalchemy import Connection

from openviking.domain.handbook import HandbookEdit
from openviking.domain.recalled import HANDOUT_DIGITS, HANDOUT_PREFIX
from openviking.domain.steps import Step
from openviking.engine import Engine
from openviking.learning.learner import Consolidation, Extraction, ExtractionRequest
from openviking.learning.llm.relay import UnansweredError, relaying
from openviking.store.sessions import sessions
from openviking.store.work import handouts
from openviking.worker.consolidator import ChosenCards
from openviking.worker.handbook.survey import Survey

# After this long, a request that has had no reply goes to the next agent that asks.
LEASE_MINUTES = 15
# With its instructions apart, a part of a transcript then fills one page.
EXTRACTION_TOKENS = 7500
_HANDBOOK_TOKENS = 32_000
# A batch is never cut or halved. It takes the pages that it needs.
_CONSOLIDATION_TOKENS = 1_000_000

LearnerResult = Extraction | Consolidation | HandbookEdit | None


def new_id() -> str:
    return HANDOUT_PREFIX + secrets.token_hex(HANDOUT_DIGITS // 2)


@dataclass(frozen=True)
class ToExtract:
    task: str
    archive: int
    round: int
    # Without its messages.
    request: ExtractionRequest


@dataclass(frozen=True)
class ToEdit:
    survey: Survey
    # `JobCount.replies` at the time.
    replies: int


@dataclass(frozen=True)
class Ticket:
    work: ToExtract | ChosenCards | ToEdit
    id: str = field(default_factory=new_id)
    out_until: float = 0

    @property
    def is_out(self) -> bool:
        return time.time() < self.out_until


@cache
def _adapter() -> TypeAdapter[Ticket]:
    return TypeAdapter(Ticket)


def waiting(db: Connection, scope_id: int) -> list[Ticket]:
    return [_adapter().validate_json(each) for each in handouts.tickets(db, scope_id)]


def find(db: Connection, scope_id: int, ticket_id: str) -> Ticket | None:
    stored = handouts.ticket(db, scope_id, ticket_id)
    return _adapter().validate_json(stored) if stored else None


def save(db: Connection, scope_id: int, ticket: Ticket) -> None:
    handouts.save_ticket(db, scope_id, ticket.id, _adapter().dump_json(ticket).decode())


def lend(db: Connection, scope_id: int, ticket: Ticket) -> Ticket:
    ticket = replace(ticket, out_until=time.time() + LEASE_MINUTES * 60)
    save(db, scope_id, ticket)
    return ticket


def run_learner(
    engine: Engine, ticket: Ticket, reply: str | None, step: Step
) -> LearnerResult | UnansweredError:
    """The step's result, or else the question that the learner has next."""
    work = ticket.work

    async def run() -> LearnerResult:
        if isinstance(work, ToExtract):
            with engine.ledger.read() as db:
                request = replace(
                    work.request, messages=sessions.archived_messages(db, work.archive)
                )
            return await relaying(engine.config, EXTRACTION_TOKENS, reply).extract(request, step)
        if isinstance(work, ToEdit):
            learner = relaying(engine.config, _HANDBOOK_TOKENS, reply)
            return await learner.edit_handbook(work.survey.request, step)
        learner = relaying(engine.config, _CONSOLIDATION_TOKENS, reply)
        return await learner.consolidate(work.request, step)

    try:
        # The caller's thread may be running an event loop of its own.
        with ThreadPoolExecutor(1) as pool:
            return pool.submit(asyncio.run, run()).result()
    except UnansweredError as unanswered:
        return unanswered
