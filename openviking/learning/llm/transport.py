"""One call to a model, by whatever way it is reached."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol

from openviking.learning.llm.failures import Failure

Chat = Sequence[dict[str, str]]


@dataclass(frozen=True)
class Question:
    # A system message and a user message.
    chat: Chat
    # Of the schema.
    name: str
    schema: Mapping[str, Any]
    # Whether the model has just given a reply that ignored the schema.
    is_second_try: bool = False


@dataclass(frozen=True)
class Exchange:
    """One request and what came of it."""

    chat: Chat
    answer: str | Failure
    input_tokens: int = 0
    output_tokens: int = 0
    cached_tokens: int = 0
    # For its span, by their names in OpenTelemetry's GenAI conventions.
    attributes: Mapping[str, Any] = field(default_factory=dict)
    # The model's window, if the answer shows that the prompt was cut to fit it.
    window: int | None = None


# It is given a request and the time at which that began.
Recorder = Callable[[Exchange, float], None]


class Transport(Protocol):
    # What each request costs besides the question.
    overhead_tokens: int

    def prepare(self) -> None:
        """Do any slow set-up now, so that it does not count as the first call's time."""

    async def ask(self, question: Question, record: Recorder) -> str | Failure:
        """Gives `record` each request that it makes. It never retries a passing failure."""

    async def close(self) -> None: ...


def count_of(reported: object, otherwise: int = 0) -> int:
    return reported if isinstance(reported, int) and reported >= 0 else otherwise
