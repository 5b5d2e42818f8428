"""The daily limit on tokens."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from openviking.errors import Cause, PausedError
from openviking.store.db.database import Ledger
from openviking.store.work import spending


@dataclass
class Charge:
    tokens: int


class DailyBudget:
    def __init__(self, ledger: Ledger | None, limit: int | None) -> None:
        self._ledger = ledger
        self._limit = limit

    @contextmanager
    def charging(self, estimate: int) -> Iterator[Charge]:
        """Book a call before it is made, so that calls in flight count. Then correct the charge.

        A day's first call is made whatever its size, so that no task waits for ever.
        """
        charge = Charge(estimate)
        if not (self._ledger and self._limit):
            yield charge
            return
        day = spending.today()
        with self._ledger.write() as db:
            spent = spending.spent_on(db, day)
            if spent and spent + estimate > self._limit:
                message = (
                    f"Today's limit of {self._limit:,} tokens is reached. To go on now, raise "
                    "vlm.daily_tokens and run `ov retry`."
                )
                raise PausedError(Cause.DAILY_LIMIT, message, spending.end_of(day))
            spending.add(db, day, estimate)
        yield charge
        with self._ledger.write() as db:
            spending.add(db, day, charge.tokens - estimate)
