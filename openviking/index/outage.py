"""Leaving a failing embedder alone for a while."""

import time


class Outage:
    """The rest doubles with each failure in a row."""

    def __init__(self, first_seconds: float, longest_seconds: float) -> None:
        self._first, self._longest = first_seconds, longest_seconds
        self._rest = self._until = 0.0
        self.reason: str | None = None

    @property
    def seconds_left(self) -> float:
        return max(0, self._until - time.monotonic())

    def note(self, error: Exception) -> None:
        if not self.seconds_left:
            self._rest = min(max(self._rest * 2, self._first), self._longest)
            self._until = time.monotonic() + self._rest
        self.reason = str(error)

    def wake(self) -> None:
        self._rest = self._until = 0

    def end(self) -> None:
        self.reason, self._rest, self._until = None, 0, 0
