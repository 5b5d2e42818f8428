"""Reaches a model at an OpenAI-compatible endpoint."""

import asyncio
import json
import re
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

from openviking.config.proxies import http_options, route_of
from openviking.config.sdk import client_options
from openviking.config.settings import Vlm
from openviking.domain.base import dig, json_or
from openviking.domain.text import estimate_tokens
from openviking.errors import Cause
from openviking.learning.llm.dialect import Dialect
from openviking.learning.llm.failures import Failure, http_failure
from openviking.learning.llm.transport import Chat, Exchange, Question, Recorder, count_of

if TYPE_CHECKING:
    from openai import AsyncOpenAI

# After this many replies have needed a second try, every prompt states the schema.
_IGNORED_AFTER = 2
# No tokenizer gets this many bytes into a token, and few get the lower number.
_CUT_BYTES, _LIKELY_CUT_BYTES = 8, 5.5
# A lower count is a placeholder, and no model's window.
_SMALLEST_WINDOW = 1000


class Completions:
    overhead_tokens = 0

    def __init__(self, config: Vlm, dialect: Dialect) -> None:
        self._config = config
        self._dialect = dialect
        self._client: AsyncOpenAI | None = None
        self._second_tries = 0

    def prepare(self) -> None:
        # The first call meets the same error, and reports it.
        with suppress(ValueError):
            self._connect()

    async def ask(self, question: Question, record: Recorder) -> str | Failure:
        """A request that is refused is made again in plainer forms, until one is taken."""
        self._second_tries += question.is_second_try
        states_schema = question.is_second_try or self._second_tries >= _IGNORED_AFTER
        # What is left out on a guess. It is remembered only if that helps.
        guesses: list[str] = []
        first_refusal = None
        while True:
            parameters = self._dialect.parameters(question.name, question.schema, guesses)
            is_enforced = "json_schema" in parameters.get("response_format", {})
            chat = question.chat if is_enforced and not states_schema else _stating(question)
            started = time.time()
            exchange = await self._exchange(chat, parameters)
            record(exchange, started)
            answer = exchange.answer
            if isinstance(answer, str):
                self._dialect.note_success(question.name, guesses)
                return answer
            if not answer.is_bad_request:
                return answer
            if self._dialect.adapt(parameters, answer.detail):
                continue
            first_refusal = first_refusal or answer
            if not (guess := self._dialect.next_guess(question.name, parameters, guesses)):
                return first_refusal
            guesses.append(guess)

    async def close(self) -> None:
        if self._client:
            await self._client.close()

    def _connect(self) -> "AsyncOpenAI":
        if self._client is None:
            import openai  # takes over a second, so only those who call it pay

            self._client = openai.AsyncOpenAI(
                **client_options(self._config),
                http_client=openai.DefaultAsyncHttpxClient(**http_options(self._config.api_base)),
                timeout=self._config.timeout,
                max_retries=0,
            )
        return self._client

    async def _exchange(self, chat: Chat, parameters: Mapping[str, Any]) -> Exchange:
        body = await self._post(chat, parameters)
        exchange = Exchange(chat, body) if isinstance(body, Failure) else _read(body, chat)
        address = urlsplit(self._config.api_base or "")
        reason = dig(body, "choices", 0, "finish_reason")
        attributes = {
            "gen_ai.provider.name": "openai",
            "gen_ai.response.id": dig(body, "id"),
            "gen_ai.response.model": dig(body, "model"),
            "gen_ai.response.finish_reasons": (reason,) if isinstance(reason, str) else None,
            "gen_ai.usage.input_tokens": dig(body, "usage", "prompt_tokens"),
            "gen_ai.usage.output_tokens": dig(body, "usage", "completion_tokens"),
            "server.address": address.hostname,
            "server.port": address.port or (443 if address.scheme == "https" else 80),
        }
        return replace(exchange, attributes=attributes)

    async def _post(self, chat: Chat, parameters: Mapping[str, Any]) -> Any:
        """The answer's JSON, or a Failure."""
        import httpx2
        import openai

        config = self._config
        unreachable = f"The endpoint could not be reached{route_of(config.api_base)}"
        try:
            client = self._connect()
        except ValueError as error:
            fix = "Mend or unset the proxy's variable, or add the endpoint's host to NO_PROXY"
            detail = f"{unreachable}: {type(error).__name__}"
            return Failure(Cause.UNREACHABLE, detail, fix=fix, is_unsent=True)
        try:
            # The SDK's time-out starts again with every byte; this one covers the whole call.
            async with asyncio.timeout(config.timeout):
                # `create` would walk its arguments' types and build a model of the answer.
                body = {"model": config.model, "messages": chat, **parameters, **config.extra_body}
                raw = await client.post("/chat/completions", body=body, cast_to=bytes)
            return json.loads(raw)
        except (TimeoutError, openai.APITimeoutError):
            silence = (
                f"The endpoint gave no answer in {config.timeout:g} s{route_of(config.api_base)}"
            )
            return Failure(Cause.TIMEOUT, silence)
        except openai.APIConnectionError as error:
            why = str(error.__cause__ or "") or error.message
            is_unsent = isinstance(error.__cause__, httpx2.ConnectError | httpx2.ProxyError)
            return Failure(Cause.UNREACHABLE, f"{unreachable}: {why}", is_unsent=is_unsent)
        except openai.APIStatusError as error:
            return http_failure(error.status_code, error.body, error.response.headers)
        except (ValueError, RecursionError):
            return Failure(Cause.EMPTY_REPLY, "The endpoint's answer is not JSON")


def _stating(question: Question) -> Chat:
    """Where the endpoint does not enforce the schema, the prompt states it."""
    system, *rest = question.chat
    rule = (
        f"Reply with one JSON object and nothing else. Its schema:\n{json.dumps(question.schema)}"
    )
    return [{**system, "content": f"{system['content']}\n\n{rule}"}, *rest]


def _read(body: Any, chat: Chat) -> Exchange:
    choice = dig(body, "choices", 0)
    reason = dig(choice, "finish_reason")
    error = dig(choice, "error") or dig(body, "error") or dig(body, 0, "error")
    text = _text_of(dig(choice, "message"))
    if reason == "error" or (error and not text):
        return Exchange(chat, http_failure(200, error or "The provider failed in mid-reply", {}))
    usage = dig(body, "usage")
    sent = "".join(message["content"] for message in chat)
    read = count_of(dig(usage, "prompt_tokens"), estimate_tokens(sent))
    cached = count_of(dig(usage, "prompt_tokens_details", "cached_tokens"))
    written = count_of(dig(usage, "completion_tokens"), estimate_tokens(text))
    exchange = Exchange(chat, text, read, written, cached)
    # Some gateways leave cached tokens out of the prompt's count.
    if _was_cut(sent, read + cached + count_of(dig(usage, "cache_read_input_tokens"))):
        detail = f"The endpoint read only {read:,} tokens of {len(sent):,} characters"
        return replace(exchange, answer=Failure(Cause.TOO_LARGE, detail), window=read)
    failure = None
    if reason == "length":
        failure = Failure(Cause.CUT_OFF, "The reply was cut off at the output limit")
    elif reason == "content_filter":
        failure = Failure(Cause.REJECTED, "The endpoint's content filter withheld the reply")
    elif not text.strip() and _reasoning_of(dig(choice, "message")):
        fix = "Turn the model's reasoning off in vlm.extra_body, or raise vlm.max_output_tokens"
        failure = Failure(Cause.EMPTY_REPLY, "The reply had reasoning and no answer", fix=fix)
    elif not text.strip():
        failure = Failure(Cause.EMPTY_REPLY, "The reply was empty")
    return replace(exchange, answer=failure or text)


def _text_of(message: Any) -> str:
    content = dig(message, "content") or dig(message, "refusal")
    if isinstance(content, list):
        content = "".join(str(dig(part, "text") or "") for part in content)
    if isinstance(content, str) and content.strip():
        return content
    # Some servers put the whole answer here. JSON among other thoughts is only a draft.
    reasoning = re.sub(r"^```(?:json)?|```$", "", _reasoning_of(message))
    return reasoning if isinstance(json_or(reasoning), dict) else ""


def _reasoning_of(message: Any) -> str:
    reasoning = dig(message, "reasoning_content") or dig(message, "reasoning")
    return reasoning.strip() if isinstance(reasoning, str) else ""


def _was_cut(prompt: str, tokens: int) -> bool:
    """Whether too few tokens were counted for the whole prompt."""
    if tokens < _SMALLEST_WINDOW:
        return False
    # A run of one character takes few tokens.
    size = len(re.sub(r"(.)\1{3,}", r"\1", prompt).encode(errors="replace"))
    is_round = min(tokens % 1024, -tokens % 1024) < 16
    return size > tokens * (_LIKELY_CUT_BYTES if is_round else _CUT_BYTES)
