"""Runs a guard over past calls, to see what it would have stopped."""

from collections.abc import Collection
from dataclasses import dataclass, field
from functools import cached_property

from openviking.advice.lessons import ReadGuard
from openviking.domain.gaps import has_error, without_colours
from openviking.domain.guards import Guard
from openviking.domain.messages import ToolPart
from openviking.domain.verdicts import printed, verdict
from openviking.guarding.calls import might_match
from openviking.guarding.reading import PendingCall
from openviking.guarding.stopping import is_broken_by, needles_for

# An error earns a guard only if the guard would have stopped it in this many sessions.
_SESSIONS_OF_FAILURE = 2
# A failure is now and then taken for a success. One is put up with for this many failed sessions.
_FAILURES_FOR_A_MISREADING = 10


@dataclass
class Backtest:
    """It is shown each session's calls in order."""

    guard: Guard
    # The error that it is to prevent, if it is for one.
    error: str = ""
    # Sessions in which a person objected, or in which the guard was live and has its own record.
    excused: Collection[int] = ()
    # The calls that it would have stopped, with those of earlier runs.
    failed: int = 0
    worked: int = 0
    _failed_in: set[int] = field(default_factory=set)
    _cleared_in: set[int] = field(default_factory=set)

    @property
    def has_passed(self) -> bool:
        is_needed = not self.error or self.failed >= _SESSIONS_OF_FAILURE
        return is_needed and self.worked * _FAILURES_FOR_A_MISREADING <= self.failed

    def see(self, session: int, call: PendingCall, part: ToolPart, *, counts: bool) -> None:
        """A call that does not count still shows what its session has done first."""
        if not might_match(self._needles, call.haystack):
            return
        if counts and session not in self._cleared_in and is_broken_by(call, self._read):
            if self._has_the_error(part):
                self.failed += session not in self._failed_in
                self._failed_in.add(session)
            elif session not in self.excused and verdict(part) == "succeeded":
                self.worked += 1
        if self.guard.first and call.places_of(self.guard.first):
            self._cleared_in.add(session)

    @cached_property
    def _read(self) -> ReadGuard:
        return ReadGuard(**vars(self.guard))

    @cached_property
    def _needles(self) -> list[list[str]]:
        return needles_for(self._read)

    def _has_the_error(self, part: ToolPart) -> bool:
        lines = without_colours(printed(part)).splitlines() if self.error else ()
        return any(has_error(self.error, " ".join(line.split())) for line in lines)
