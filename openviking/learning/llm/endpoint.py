"""Calls to the endpoint, inside one retry budget."""

import asyncio
import json
import logging
import random
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from openviking.config.settings import Vlm
from openviking.domain.base import dig
from openviking.domain.steps import Figure, ModelCall, Step
from openviking.domain.text import estimate_tokens, shorten
from openviking.errors import Cause, LearningError
from openviking.learning.llm.dialect import Dialect
from openviking.learning.llm.failures import FIXES, HALTING, Failure, http_failure

if TYPE_CHECKING:
    from openai import AsyncOpenAI

log = logging.getLogger("openviking.endpoint")

Chat = Sequence[dict[str, str]]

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
    def __init__(self, config: Vlm, dialect: Dialect) -> None:
        self._config = config
        self._dialect = dialect
        self._client: AsyncOpenAI | None = None
        self._scouted: asyncio.Event | None = None
        self._not_before = 0.0
        self._halt: tuple[LearningError, float] | None = None
        self._exhausted = 0

    async def complete(self, chat: Chat, name: str, schema: Mapping[str, Any], step: Step) -> str:
        """The text of a whole reply."""
        self._connect()
        if self._halt and time.monotonic() > self._halt[1]:
            self.resume()
        with step.timing("llm_ms"):
            if self._scouted:
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._scouted.wait(), _SCOUT_SECONDS)
                return await self._with_retries(chat, name, schema, step)
            self._scouted = scouted = asyncio.Event()
            asyncio.get_running_loop().call_later(_SCOUT_SECONDS, scouted.set)
            try:
                return await self._with_retries(chat, name, schema, step)
            finally:
                scouted.set()

    def resume(self) -> None:
        if self._halt:
            self._halt, self._scouted, self._exhausted = None, None, 0

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    def error(self, cause: Cause, detail: str) -> LearningError:
        detail = shorten(self._config.without_secrets(detail), 400).rstrip(".")
        return LearningError(cause, f"{detail}. {FIXES[cause]}.")

    async def _with_retries(
        self, chat: Chat, name: str, schema: Mapping[str, Any], step: Step
    ) -> str:
        retries = 0
        while True:
            await self._wait_for_turn()
            parameters = self._dialect.parameters(name, schema)
            answer = await self._call(_asking_for(schema, chat, parameters), parameters, step)
            if isinstance(answer, str):
                self._exhausted = 0
                return answer
            if answer.cause is Cause.REJECTED and self._dialect.adapt(parameters, answer.detail):
                continue
            if answer.retry_after is not None:
                self._not_before = max(self._not_before, time.monotonic() + answer.retry_after)
            if not answer.cause.passing or retries == self._config.max_retries:
                raise self._give_up(answer)
            backoff = min(_FIRST_BACKOFF_SECONDS * 2**retries, _LONGEST_BACKOFF_SECONDS)
            retries += 1
            # After a Retry-After, a little jitter still keeps callers from returning together.
            share = random.uniform(0.5, 1) if answer.retry_after is None else random.uniform(0, 0.2)
            await self._wait_for_turn()
            await asyncio.sleep(backoff * share)

    async def _wait_for_turn(self) -> None:
        while not self._halt and (wait := self._not_before - time.monotonic()) > 0:
            if wait > _LONGEST_WAIT_SECONDS:
                raise self.error(Cause.RATE_LIMIT, f"The endpoint asked for {wait:.0f} s of rest")
            await asyncio.sleep(wait)
        if self._halt:
            raise LearningError(self._halt[0].cause, str(self._halt[0]))

    def _give_up(self, failure: Failure) -> LearningError:
        error = self.error(failure.cause, failure.detail)
        self._exhausted += failure.cause.passing
        if not self._halt and (failure.cause in HALTING or self._exhausted >= _DOWN_AFTER):
            self._halt = (error, time.monotonic() + _HALT_SECONDS)
            log.error("Model calls are stopped. %s Then run `ov retry`; nothing is lost.", error)
        return error

    def _connect(self) -> "AsyncOpenAI":
        if self._client is None:
            from openai import AsyncOpenAI  # takes over a second, so only those who call it pay

            self._client = AsyncOpenAI(
                **self._config.client_options(), timeout=self._config.timeout, max_retries=0
            )
        return self._client

    async def _call(self, chat: Chat, parameters: dict[str, Any], step: Step) -> str | Failure:
        started = time.time()
        body = await self._post(chat, parameters, step)
        answer = body if isinstance(body, Failure) else _read_completion(body, chat, step)
        address = urlsplit(self._config.api_base or "")
        reason = dig(body, "choices", 0, "finish_reason")
        attributes = {
            "gen_ai.operation.name": "chat",
            "gen_ai.provider.name": "openai",
            "gen_ai.request.model": self._config.model,
            "gen_ai.response.id": dig(body, "id"),
            "gen_ai.response.model": dig(body, "model"),
            "gen_ai.response.finish_reasons": (reason,) if isinstance(reason, str) else None,
            "gen_ai.usage.input_tokens": dig(body, "usage", "prompt_tokens"),
            "gen_ai.usage.output_tokens": dig(body, "usage", "completion_tokens"),
            "server.address": address.hostname,
            "server.port": address.port or (443 if address.scheme == "https" else 80),
            "error.type": answer.cause.value if isinstance(answer, Failure) else None,
        }
        known = {name: v for name, v in attributes.items() if isinstance(v, str | int | tuple)}
        reply = answer if isinstance(answer, str) else None
        step.calls.append(ModelCall(started, time.time(), known, chat, reply))
        return answer

    async def _post(self, chat: Chat, parameters: dict[str, Any], step: Step) -> Any:
        """The answer's JSON, or a Failure."""
        import openai

        config = self._config
        step.add("calls")
        try:
            # The SDK's time-out starts again with every byte; this one covers the whole call.
            async with asyncio.timeout(config.timeout):
                # `create` would walk its arguments' types and build a model of the answer.
                body = {"model": config.model, "messages": chat, **parameters, **config.extra_body}
                raw = await self._connect().post("/chat/completions", body=body, cast_to=bytes)
            return json.loads(raw)
        except (TimeoutError, openai.APITimeoutError):
            return Failure(Cause.TIMEOUT, f"The endpoint gave no answer in {config.timeout:g} s")
        except openai.APIConnectionError as error:
            why = str(error.__cause__ or "") or error.message
            return Failure(Cause.UNREACHABLE, f"The endpoint could not be reached: {why}")
        except openai.APIStatusError as error:
            return http_failure(error.status_code, error.body, error.response.headers)
        except (ValueError, RecursionError):
            return Failure(Cause.EMPTY_REPLY, "The endpoint's answer is not JSON")


def _asking_for(schema: Mapping[str, Any], chat: Chat, parameters: Mapping[str, Any]) -> Chat:
    """Where the endpoint cannot enforce the schema, the prompt states it."""
    if "json_schema" in parameters.get("response_format", {}):
        return chat
    rule = f"Reply with one JSON object and nothing else. Its schema:\n{json.dumps(schema)}"
    return [{**chat[0], "content": f"{chat[0]['content']}\n\n{rule}"}, *chat[1:]]


def _read_completion(body: Any, chat: Chat, step: Step) -> str | Failure:
    if dig(body, "error") and not dig(body, "choices"):
        return http_failure(200, body["error"], {})
    choice = dig(body, "choices", 0)
    content = dig(choice, "message", "content") or dig(choice, "message", "refusal")
    if isinstance(content, list):
        content = "".join(str(dig(part, "text") or "") for part in content)
    text = content if isinstance(content, str) else ""
    usage: dict[Figure, tuple[Any, int]] = {
        "input_tokens": (
            dig(body, "usage", "prompt_tokens"),
            sum(estimate_tokens(message["content"]) for message in chat),
        ),
        "output_tokens": (dig(body, "usage", "completion_tokens"), estimate_tokens(text)),
        "cached_tokens": (dig(body, "usage", "prompt_tokens_details", "cached_tokens"), 0),
    }
    for figure, (reported, estimated) in usage.items():
        step.add(figure, reported if isinstance(reported, int) and reported >= 0 else estimated)
    if dig(choice, "finish_reason") == "length":
        return Failure(Cause.CUT_OFF, "The reply was cut off at the output limit")
    if dig(choice, "finish_reason") == "content_filter":
        return Failure(Cause.REJECTED, "The endpoint's content filter withheld the reply")
    return text if text.strip() else Failure(Cause.EMPTY_REPLY, "The reply was empty")
