"""Where the ledger stands, which is what the indexes measure themselves against."""

from dataclasses import dataclass
from typing import Self

from sqlalchemy import Connection

from openviking.store.db.database import Ledger, all_counters, get_meta


@dataclass(frozen=True)
class Position:
    ledger_id: str
    change: int
    # Asking for a rebuild or a re-check raises these, and whoever comes next does the work.
    rebuilds: int
    rechecks: int
    forgets: int
    # Whether a forget has yet to clear the vectors. None is made meanwhile.
    is_purging: bool

    @classmethod
    def read(cls, db: Connection) -> Self:
        found = all_counters(db)
        counts = {
            name: found.get(name, 0) for name in ("change", "rebuilds", "rechecks", "forgets")
        }
        is_purging = found.get("forgets") != found.get("purges")
        return cls(str(get_meta(db, "ledger_id")), is_purging=is_purging, **counts)

    @classmethod
    def of(cls, ledger: Ledger) -> Self:
        with ledger.read() as db:
            return cls.read(db)
