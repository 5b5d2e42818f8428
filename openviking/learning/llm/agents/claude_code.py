"""Learns through `claude -p`."""

import json
from pathlib import Path
from typing import Any

from openviking.domain.base import dig, json_or
from openviking.learning.llm.agents.claude_login import claude_login
from openviking.learning.llm.agents.login import Login
from openviking.learning.llm.agents.program import AgentProgram
from openviking.learning.llm.transport import Exchange, Question, count_of

_DEFAULT_MODEL = "haiku"
# `--bare` would also do, but it never reads a subscription's login.
_APART = ("--safe-mode", "--tools", "", "--strict-mcp-config", "--no-session-persistence")


class ClaudeCode(AgentProgram):
    program = "claude"
    sign_in = "claude auth login"
    overhead_tokens = 1000

    def login(self) -> Login:
        return claude_login(self.config)

    async def exchange(self, question: Question, folder: Path) -> Exchange:
        system, user = (message["content"] for message in question.chat)
        model = self.config.model or _DEFAULT_MODEL
        arguments = ["-p", *_APART, "--model", model, "--output-format", "json"]
        arguments += ["--system-prompt", system, "--json-schema", json.dumps(question.schema)]
        # Otherwise an @path in a transcript would have that file read and sent.
        finished = await self.run(arguments, user, folder, CLAUDE_CODE_DISABLE_ATTACHMENTS="1")
        result = _result_in(finished.stdout)
        reply = dig(result, "structured_output")
        said = str(dig(result, "result") or dig(result, "errors") or dig(result, "subtype") or "")
        text = said if reply is None else json.dumps(reply)
        has_failed = result is None or dig(result, "is_error")
        # Running out of tries at the schema is the model's fault, and the learner asks again.
        if "structured_output" in str(dig(result, "subtype")):
            has_failed = False
        usage = dig(result, "usage")
        cached = count_of(dig(usage, "cache_read_input_tokens"))
        fresh = (dig(usage, key) for key in ("input_tokens", "cache_creation_input_tokens"))
        return Exchange(
            question.chat,
            self.failure(finished, said, dig(result, "api_error_status")) if has_failed else text,
            sum(map(count_of, fresh)) + cached,
            count_of(dig(usage, "output_tokens")),
            cached,
            {"gen_ai.provider.name": "anthropic", "gen_ai.request.model": model},
        )


def _result_in(stdout: str) -> Any:
    """With the user's `verbose` setting, the result is the last of a list of events."""
    value = json_or(stdout)
    return value[-1] if isinstance(value, list) and value else value
