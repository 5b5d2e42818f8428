"""Calls to the model, inside one retry budget and the daily limit.

A `Transport` makes one call, so an agent's command line gets the same prompts and limits as an API.
"""

import asyncio
import json
import logging
import random
import time
from contextlib import suppress
from dataclasses import replace

from openviking.config.settings import Vlm
from openviking.domain.digests import digest
from openviking.domain.steps import ModelCall, Step
from openviking.domain.text import estimate_tokens, shorten
from openviking.errors import Cause, LearningError, PausedError
from openviking.learning.llm.agents.claude_code import ClaudeCode
from openviking.learning.llm.agents.codex import Codex
from openviking.learning.llm.budget import DailyBudget
from openviking.learning.llm.completions import Completions
from openviking.learning.llm.dialect import Dialect
from openviking.learning.llm.failures import FIXES, Failure
from openviking.learning.llm.transport import Exchange, Question, Transport
from openviking.store.db.database import Ledger
from openviking.store.work import rests

log = logging.getLogger("openviking.endpoint")

AGENTS: dict[str, type[ClaudeCode | Codex]] = {"claude-code": ClaudeCode, "codex": Codex}
# An agent says when its allowance returns in words for a person, so it is simply asked again.
_ALLOWANCE_SECONDS = 3600
# What is booked for a reply until its size is known.
_REPLY_TOKENS = 500
_FIRST_BACKOFF_SECONDS = 0.5
_LONGEST_BACKOFF_SECONDS = 30
# Told to wait longer than this, a call fails instead, and its task is retried later.
_LONGEST_WAIT_SECONDS = 120
# The first call goes alone for this long, so that a wrong key costs one call and not a volley.
_SCOUT_SECONDS = 0.5
_HALT_SECONDS = 60
# After this many calls in a row have run out of retries, the endpoint is taken to be down.
_DOWN_AFTER = 20


class Endpoint:
    def __init__(
        self, config: Vlm, ledger: Ledger | None, transport: Transport | None = None
    ) -> None:
        self._config = config
        self.dialect = Dialect(config, ledger)
        agent = AGENTS.get(config.provider)
        self._transport = transport or (
            agent(config) if agent else Completions(config, self.dialect)
        )
        self._budget = DailyBudget(ledger, config.daily_limit)
        # The most that a request may hold. It shrinks if the endpoint is seen to cut a prompt.
        self.input_tokens = config.input_tokens
        self._has_answered = False
        self._scouted: asyncio.Event | None = None
        # A transport that is given has no endpoint to spare.
        self._rest_ledger = None if transport else ledger
        self._name = digest(config.provider, str(config.api_base), str(config.model))
        self._not_before = 0.0
        self._halt: tuple[LearningError, float] | None = None
        self._exhausted = 0

    async def complete(self, question: Question, step: Step) -> str:
        """The text of a whole reply."""
        self._transport.prepare()
        if self._rest_ledger:
            with self._rest_ledger.read() as db:
                self._hold_back(rests.seconds_left(db, self._name))
        if self._halt and time.monotonic() > self._halt[1]:
            self._end_halt()
        with step.timing("llm_ms"):
            if self._scouted:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._scouted.wait(), _SCOUT_SECONDS)
                return await self._with_retries(question, step)
            self._scouted = scouted = asyncio.Event()
            asyncio.get_running_loop().call_later(_SCOUT_SECONDS, scouted.set)
            try:
                return await self._with_retries(question, step)
            finally:
                scouted.set()

    def resume(self) -> None:
        """Failed work is being retried, so a long rest holds only if the ledger still has it."""
        self._end_halt()
        if self._not_before > time.monotonic() + _LONGEST_WAIT_SECONDS:
            self._not_before = 0

    def _hold_back(self, seconds: float) -> None:
        self._not_before = max(self._not_before, time.monotonic() + seconds)

    def _end_halt(self) -> None:
        if self._halt:
            self._halt, self._scouted, self._exhausted = None, None, 0

    async def close(self) -> None:
        await self._transport.close()

    def error(self, cause: Cause, detail: str, fix: str | None = None) -> LearningError:
        detail = shorten(self._config.without_secrets(detail), 400).rstrip(".")
        message = f"{detail}. {fix or FIXES[cause]}."
        if cause is Cause.ALLOWANCE:
            return PausedError(cause, message, time.time() + _ALLOWANCE_SECONDS)
        return LearningError(cause, message)

    async def _with_retries(self, question: Question, step: Step) -> str:
        retries = 0
        while True:
            await self._wait_for_turn()
            answer = await self._call(question, step)
            if isinstance(answer, str):
                self._exhausted = 0
                self._has_answered = True
                return answer
            if answer.retry_after and self._rest_ledger:
                with self._rest_ledger.write() as db:
                    rests.begin(db, self._name, answer.retry_after)
            if answer.may_be_credit and retries < self._config.max_retries:
                # Such throttles count by the minute, so the usual pauses would be too short.
                answer = replace(answer, retry_after=min(2 * 2**retries, _LONGEST_BACKOFF_SECONDS))
            if answer.retry_after is not None:
                self._hold_back(answer.retry_after)
            if not answer.cause.passing or retries == self._config.max_retries:
                raise self._give_up(answer)
            backoff = min(_FIRST_BACKOFF_SECONDS * 2**retries, _LONGEST_BACKOFF_SECONDS)
            retries += 1
            # After a Retry-After, a little jitter still keeps callers from returning together.
            share = random.uniform(0.5, 1) if answer.retry_after is None else random.uniform(0, 0.2)
            await self._wait_for_turn()
            with step.timing("failed_ms"):
                await asyncio.sleep(backoff * share)

    async def _wait_for_turn(self) -> None:
        while not self._halt and (wait := self._not_before - time.monotonic()) > 0:
            if wait > _LONGEST_WAIT_SECONDS:
                raise self.error(Cause.RATE_LIMIT, f"The endpoint asked for {wait:.0f} s of rest")
            await asyncio.sleep(wait)
        if self._halt:
            raise LearningError(self._halt[0].cause, str(self._halt[0]))

    def _give_up(self, failure: Failure) -> LearningError:
        if failure.may_be_credit and not self._has_answered:
            failure = replace(failure, cause=Cause.NO_CREDIT, fix=None)
        error = self.error(failure.cause, failure.detail, failure.fix)
        self._exhausted += failure.cause.passing
        if not self._halt and (failure.cause.halting or self._exhausted >= _DOWN_AFTER):
            self._halt = (error, time.monotonic() + _HALT_SECONDS)
            log.error("Model calls are stopped. %s Then run `ov retry`; nothing is lost.", error)
        return error

    async def _call(self, question: Question, step: Step) -> str | Failure:
        exchanges: list[Exchange] = []

        def record(exchange: Exchange, started: float) -> None:
            exchanges.append(exchange)
            self._record(exchange, started, step)

        texts = [json.dumps(question.schema), *(each["content"] for each in question.chat)]
        estimate = sum(map(estimate_tokens, texts)) + self._transport.overhead_tokens
        with self._budget.charging(estimate + _REPLY_TOKENS) as charge:
            answer = await self._transport.ask(question, record)
            charge.tokens = sum(_cost(each, charge.tokens) for each in exchanges)
        return answer

    def _record(self, exchange: Exchange, started: float, step: Step) -> None:
        step.add("calls")
        if exchange.input_tokens or exchange.output_tokens:
            step.add("input_tokens", exchange.input_tokens)
            step.add("output_tokens", exchange.output_tokens)
            step.add("cached_tokens", exchange.cached_tokens)
        if exchange.window and (room := exchange.window * 9 // 10) < self.input_tokens:
            self.input_tokens = room
            log.warning(
                "The endpoint cuts prompts at about %d tokens, so less is sent from now on. "
                "Give the model a larger window, or set vlm.context_tokens to match.",
                exchange.window,
            )
        answer = exchange.answer
        if isinstance(answer, Failure):
            step.add("failed_calls")
            step.add("failed_tokens", exchange.input_tokens + exchange.output_tokens)
            step.add("failed_ms", (time.time() - started) * 1000)
        attributes = {
            "gen_ai.operation.name": "chat",
            "gen_ai.request.model": self._config.model,
            **exchange.attributes,
            "error.type": answer.cause.value if isinstance(answer, Failure) else None,
        }
        known = {name: v for name, v in attributes.items() if isinstance(v, str | int | tuple)}
        reply = answer if isinstance(answer, str) else None
        step.calls.append(ModelCall(started, time.time(), known, exchange.chat, reply))


def _cost(exchange: Exchange, estimate: int) -> int:
    """A call that failed, timed out or reported no usage may still be billed."""
    is_free = isinstance(exchange.answer, Failure) and exchange.answer.is_free
    if exchange.input_tokens or is_free:
        return exchange.input_tokens + exchange.output_tokens
    return estimate + exchange.output_tokens
