"""Routes for what an agent is told unasked."""

from typing import Annotated, Any, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from openviking.advice.adviser import ADVICE_BUDGET, BRIEF_BUDGET
from openviking.advice.receipts import Receipt
from openviking.operations.read import playbooks, receipts
from openviking.server.envelope import CurrentCaller, StrictBody
from openviking.server.routes.search import Budget

router = APIRouter(tags=["advice"])

Id = Annotated[int, Field(ge=-(2**52), le=2**52)]
_MOST_LESSONS = 2000


class Listening(StrictBody):
    session_id: str | None = Field(default=None, description="It is then told nothing twice.")
    agent_id: str | None = Field(default=None, description="A subagent's, which is told apart.")


class Briefing(Listening):
    budget: Budget = BRIEF_BUDGET
    compacted: bool = Field(default=False, description="The agent has lost what it was told.")


class Advising(Listening):
    messages: list[dict[str, Any]] = Field(description="OpenAI or Anthropic messages.")
    budget: Budget = ADVICE_BUDGET


class SentReceipt(BaseModel):
    operation: Literal["brief", "advise"]
    session: str = Field(pattern="^[0-9a-f]{32}$")
    agent: str = Field(pattern="^([0-9a-f]{32})?$")
    shown: list[tuple[Id, Id, str]] = Field(max_length=_MOST_LESSONS)
    passed_over: list[tuple[Id, Id]] = Field(max_length=_MOST_LESSONS)
    lots: list[tuple[Id, bool]] = Field(max_length=_MOST_LESSONS)
    holdout_rate: float = Field(ge=0, le=1)
    tokens: int = Field(ge=0, le=1_000_000)
    silences: int = Field(ge=0, le=1_000_000)


class Reporting(StrictBody):
    receipts: list[SentReceipt] = Field(max_length=receipts.MOST_AT_ONCE)


@router.post("/brief")
def brief(caller: CurrentCaller, body: Briefing) -> Response:
    """The rules and the costliest pitfalls, for the start of an agent's context."""
    told = caller.ov.brief(
        body.budget, session_id=body.session_id, agent_id=body.agent_id, compacted=body.compacted
    )
    return caller.ok(told, body, "brief")


@router.post("/advise")
def advise(caller: CurrentCaller, body: Advising) -> Response:
    """The lessons that are due after the last message, or an empty `text`."""
    told = caller.ov.advise(
        body.messages, body.budget, session_id=body.session_id, agent_id=body.agent_id
    )
    return caller.ok(told, body, "advise")


@router.get("/playbook")
def playbook(caller: CurrentCaller) -> Response:
    """For `ov hook`: the lessons with their triggers, which it then matches on its own machine."""
    holdout = caller.engine.config.memory.holdout
    return caller.ok({"pages": playbooks.pages(caller.engine), "holdout": holdout})


@router.post("/told")
def report(caller: CurrentCaller, body: Reporting) -> Response:
    """For `ov hook`: the ids of the lessons that it told."""
    receipts.record_all(caller.engine, [Receipt(**dict(each)) for each in body.receipts])
    return caller.ok({"recorded": len(body.receipts)})
