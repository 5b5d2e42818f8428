"""The figures of one step of work."""

import time
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Literal, get_args

Bucket = Literal["trajectory", "experience_single", "experience_batch", "other"]
BUCKETS: tuple[Bucket, ...] = get_args(Bucket)

# "failed_ms" is the part of "llm_ms" that went on failed calls and the pauses after them.
Timer = Literal["lock_wait_ms", "llm_ms", "failed_ms", "memory_apply_ms", "post_apply_ms"]
Figure = (
    Timer
    | Literal[
        "total_ms",
        "lock_retries",
        "calls",
        "input_tokens",
        "output_tokens",
        "cached_tokens",
        # The part of `calls`, and of the tokens, that brought no answer.
        "failed_calls",
        "failed_tokens",
        "trajectories_created",
        "input_trajectories",
        "experiences_created",
        "experiences_updated",
        "unattributed_entries",
        "unknown_labels",
        "fallback_sources",
    ]
)


@dataclass(frozen=True)
class ModelCall:
    """One request to the endpoint, for its span. It is not stored."""

    started_at: float
    ended_at: float
    # By their names in OpenTelemetry's GenAI conventions.
    attributes: Mapping[str, str | int | Sequence[str]]
    chat: Sequence[Mapping[str, str]]
    reply: str | None


@dataclass
class Step:
    """One extraction or one consolidation, which may serve several tasks."""

    bucket: Bucket
    task_ids: tuple[str, ...] = ()
    # Whether it saw shared cards. Its remarks may then quote another user, and are not stored.
    is_shared: bool = field(default=False, kw_only=True)
    figures: dict[Figure, float] = field(default_factory=dict)
    # What was proposed and not applied, and why.
    remarks: list[str] = field(default_factory=list)
    # Why there was nothing to learn, if so.
    reason: str | None = None
    cause: str | None = None
    started_at: float = field(default_factory=time.time)
    id: int | None = None
    calls: list[ModelCall] = field(default_factory=list)

    @property
    def tokens(self) -> int:
        return int(self.figures.get("input_tokens", 0) + self.figures.get("output_tokens", 0))

    def add(self, figure: Figure, amount: float = 1) -> None:
        self.figures[figure] = self.figures.get(figure, 0) + amount

    @contextmanager
    def timing(self, timer: Timer) -> Iterator[None]:
        start = time.perf_counter()
        try:
            yield
        finally:
            self.add(timer, (time.perf_counter() - start) * 1000)

    def stop_clock(self) -> None:
        self.figures["total_ms"] = (time.time() - self.started_at) * 1000
