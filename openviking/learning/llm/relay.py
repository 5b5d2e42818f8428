"""The transport of `ov learn`. It gives the learner one reply, and hands out what follows."""

import json
from contextlib import suppress

from openviking.config.settings import Config, Vlm
from openviking.errors import Cause, InputError, PausedError
from openviking.learning.llm import replies
from openviking.learning.llm.learner import LlmLearner
from openviking.learning.llm.transport import Question, Recorder

# What `Vlm.input_tokens` leaves out for a reply.
_REPLY_TOKENS = 1000
_MOST_PROBLEMS = 10
_FORMS = [each for each in vars(replies).values() if isinstance(each, replies.Form)]


class UnansweredError(PausedError):
    """The learner has a question. As at any pause, an extraction adds its progress."""

    def __init__(self, question: Question) -> None:
        super().__init__(Cause.ALLOWANCE, "It waits for an agent's reply.", 0)
        self.question = question


class Relay:
    overhead_tokens = 0

    def __init__(self, reply: str | None) -> None:
        self._reply = reply

    def prepare(self) -> None:
        """There is nothing to set up."""

    async def ask(self, question: Question, record: Recorder) -> str:
        reply, self._reply = self._reply, None
        if reply is None:
            raise UnansweredError(question)
        if problem := _problem_with(reply, question):
            raise InputError(f"The reply was not taken: {problem}. Mend it, and send it again.")
        return reply

    async def close(self) -> None:
        """There is nothing to close."""


def relaying(config: Config, input_tokens: int, reply: str | None) -> LlmLearner:
    """The LLM learner with the user's prompts, and with none of their [vlm] settings."""
    vlm = Vlm(context_tokens=input_tokens + _REPLY_TOKENS, max_output_tokens=_REPLY_TOKENS)
    return LlmLearner(Config(vlm=vlm, memory=config.memory), None, Relay(reply))


def _problem_with(reply: str, question: Question) -> str:
    """An endpoint's invalid items are dropped. An agent can mend them, so none is let through."""
    form = next(each for each in _FORMS if each.schema is question.schema)
    try:
        return "; ".join(form.read(reply).dropped[:_MOST_PROBLEMS])
    except replies.UnusableReplyError as error:
        return _syntax_error(reply) or str(error)


def _syntax_error(reply: str) -> str:
    with suppress(RecursionError):
        try:
            json.JSONDecoder(strict=False).raw_decode(reply, max(0, reply.find("{")))
        except json.JSONDecodeError as error:
            near = reply[max(0, error.pos - 40) : error.pos + 20]
            return f"it is not JSON ({error.msg}, on line {error.lineno}, near {near!r})"
    return ""
