"""The routes that `ov hook --url` uses."""

from typing import Annotated, Literal

from fastapi import APIRouter, Response
from pydantic import BaseModel, Field

from openviking.advice.receipts import read_receipt
from openviking.advice.requests import MOST_EMBEDDED_CHARS
from openviking.domain.published import MOST_LESSON_CHARS
from openviking.operations.read import hooks, receipts
from openviking.server.envelope import CurrentCaller, StrictBody

router = APIRouter(tags=["advice"])

Id = Annotated[int, Field(ge=-(2**52), le=2**52)]
Wording = Annotated[str, Field(pattern="^([0-9a-f]{16})?$")]
Text = Annotated[str, Field(max_length=MOST_LESSON_CHARS)]
_MOST_LESSONS = 2000


class SentReceipt(BaseModel):
    operation: Literal["brief", "advise", "check"]
    session: str = Field(pattern="^[0-9a-f]{32}$")
    agent: str = Field(pattern="^([0-9a-f]{32})?$")
    # A lesson is of the caller's own scope, unless the name of its source follows.
    shown: list[
        tuple[Id, Id, str] | tuple[Id, Id, str, str] | tuple[Id, Id, str, str, Wording, Text]
    ] = Field(max_length=_MOST_LESSONS)
    passed_over: list[tuple[Id, Id] | tuple[Id, Id, str]] = Field(max_length=_MOST_LESSONS)
    lots: list[tuple[Id, bool]] = Field(max_length=_MOST_LESSONS)
    holdout_rate: float = Field(ge=0, le=1)
    tokens: int = Field(ge=0, le=1_000_000)
    silences: int = Field(ge=0, le=1_000_000)
    overridden: list[tuple[Id, Id, str]] = Field(default=[], max_length=_MOST_LESSONS)


class Reporting(StrictBody):
    receipts: list[SentReceipt] = Field(max_length=receipts.MOST_AT_ONCE)


class Prompting(StrictBody):
    prompt: str = Field(min_length=1, max_length=MOST_EMBEDDED_CHARS)


@router.get("/playbook")
def playbook(caller: CurrentCaller) -> Response:
    """For `ov hook`: the lessons with their triggers, which it then matches on its own machine."""
    holdout = caller.engine.config.memory.holdout
    return caller.ok({"cards": hooks.cards(caller.engine), "holdout": holdout})


@router.post("/near")
def near(caller: CurrentCaller, body: Prompting) -> Response:
    """For `ov hook`: how near a prompt is in meaning to cards and facts, by their ids."""
    found = hooks.nearness(caller.engine, body.prompt)
    return caller.ok({"cards": list(found.cards.items()), "facts": list(found.facts.items())})


@router.post("/told")
def report(caller: CurrentCaller, body: Reporting) -> Response:
    """For `ov hook`: the ids of the lessons that it told, and the words of published ones."""
    receipts.record_all(
        caller.engine, [read_receipt(*dict(each).values()) for each in body.receipts]
    )
    return caller.ok({"recorded": len(body.receipts)})
