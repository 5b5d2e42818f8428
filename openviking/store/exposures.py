"""Which cards matched each session's recall, and how those sessions ended."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, case, func, select

from openviking.domain.trials import FEWEST_SESSIONS, Arm, Lift, Stratum, lifts
from openviking.store import documents
from openviking.store.db.rows import insert
from openviking.store.db.schema import documents as documents_table
from openviking.store.db.schema import exposures, trials

_OF_SESSION = (exposures.c.scope_id == bindparam("scope")) & (
    exposures.c.session == bindparam("key")
)
_KNOWN = select(exposures.c.card_id, exposures.c.withheld).where(_OF_SESSION)
_CLOSE = exposures.update().where(_OF_SESSION, exposures.c.succeeded.is_(None))
_CLOSE = _CLOSE.returning(exposures.c.card_id, exposures.c.rate, exposures.c.withheld)
_SUCCESSES = func.coalesce(func.sum(case((exposures.c.succeeded, 1), else_=0)), 0)


class Uses(NamedTuple):
    """`ended` are those whose outcome is known."""

    sessions: int = 0
    ended: int = 0
    successes: int = 0


def known(db: Connection, scope_id: int, key: str) -> dict[int, bool]:
    """Whether each card that this session has met was withheld."""
    return dict(db.execute(_KNOWN, {"scope": scope_id, "key": key}).all())


def record(
    db: Connection, scope_id: int, key: str, withheld: Mapping[int, bool], rate: float = 0
) -> dict[int, bool]:
    """A session keeps its first lot for each card. Returns them all."""
    before = known(db, scope_id, key)
    common = {"scope_id": scope_id, "session": key, "rate": rate}
    new = [{**common, "card_id": c, "withheld": w} for c, w in withheld.items() if c not in before]
    insert(db, exposures, new)
    return {**withheld, **before}


def close(db: Connection, scope_id: int, key: str, *, succeeded: bool) -> None:
    closed = db.execute(_CLOSE, {"scope": scope_id, "key": key, "succeeded": succeeded}).all()
    if tried := [row for row in closed if row.rate]:
        for row in tried:
            which = {"scope_id": scope_id, **row._asdict()}
            more = {
                "sessions": trials.c.sessions + 1,
                "successes": trials.c.successes + int(succeeded),
            }
            if not db.execute(trials.update().filter_by(**which).values(more)).rowcount:
                insert(db, trials, {**which, "sessions": 1, "successes": int(succeeded)})
        _judge(db, scope_id)


def forget(db: Connection, scope_id: int, keys: Collection[str] | None) -> None:
    """These sessions' exposures, or all."""
    ours = exposures.c.scope_id == scope_id
    db.execute(
        exposures.delete().where(ours if keys is None else ours & exposures.c.session.in_(keys))
    )
    _sum_again(db, scope_id)


def reset_trial(db: Connection, scope_id: int, card_id: int) -> None:
    """A harmful card that a person has changed is a new card to the holdout."""
    if not documents.by_ids(db, [card_id])[0].harmful:
        return
    ours = (exposures.c.scope_id == scope_id) & (exposures.c.card_id == card_id)
    db.execute(exposures.update().where(ours).values(rate=0))
    _sum_again(db, scope_id)


def uses(db: Connection, scope_id: int, card_id: int | None) -> dict[tuple[int, bool], Uses]:
    """By card, and by whether it was withheld."""
    key = (exposures.c.card_id, exposures.c.withheld)
    query = select(*key, func.count(), func.count(exposures.c.succeeded), _SUCCESSES)
    query = query if card_id is None else query.where(exposures.c.card_id == card_id)
    rows = db.execute(query.where(exposures.c.scope_id == scope_id).group_by(*key))
    return {(card_id, withheld): Uses(*counts) for card_id, withheld, *counts in rows}


def measured(db: Connection, scope_id: int) -> dict[int, Lift]:
    """For the cards that a holdout has enough sessions of."""
    ours = trials.c.scope_id == scope_id
    enough = select(trials.c.card_id).where(ours, trials.c.withheld).group_by(trials.c.card_id)
    enough = enough.having(func.sum(trials.c.sessions) >= FEWEST_SESSIONS)
    strata: dict[int, dict[float, Stratum]] = defaultdict(lambda: defaultdict(Stratum))
    for row in db.execute(select(trials).where(ours, trials.c.card_id.in_(enough))):
        arm = {"withheld" if row.withheld else "shown": Arm(row.sessions, row.successes)}
        strata[row.card_id][row.rate] = strata[row.card_id][row.rate]._replace(**arm)
    return lifts({card_id: list(own.values()) for card_id, own in strata.items()})


def any_withheld(db: Connection, scope_id: int) -> bool:
    tried: ColumnElement[bool] = (exposures.c.scope_id == scope_id) & (exposures.c.rate > 0)
    return db.scalar(select(exposures.c.card_id).where(tried).limit(1)) is not None


def _sum_again(db: Connection, scope_id: int) -> None:
    key = [exposures.c[name] for name in ("scope_id", "card_id", "rate", "withheld")]
    sums = select(*key, func.count(), _SUCCESSES).where(
        exposures.c.scope_id == scope_id, exposures.c.rate > 0, exposures.c.succeeded.is_not(None)
    )
    db.execute(trials.delete().where(trials.c.scope_id == scope_id))
    db.execute(trials.insert().from_select(list(trials.c), sums.group_by(*key)))
    _judge(db, scope_id)


def _judge(db: Connection, scope_id: int) -> None:
    harmful = {card for card, lift in measured(db, scope_id).items() if lift.verdict == "harms"}
    table = documents_table.c
    flagged = set(db.scalars(select(table.id).where(table.harmful, table.scope_id + 0 == scope_id)))
    for card_id in harmful ^ flagged:
        documents.flag(db, card_id, harmful=card_id in harmful)
