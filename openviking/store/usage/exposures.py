"""Which cards matched each session's recall, and how those sessions ended."""

from collections import defaultdict
from collections.abc import Collection, Mapping
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, case, func, select

from openviking.domain.trajectories import Outcome
from openviking.domain.trials import FEWEST_SESSIONS, Arm, Lift, Stratum, lifts
from openviking.store import documents
from openviking.store.db.rows import insert
from openviking.store.db.schema import controls, exposures, trials
from openviking.store.db.schema import documents as documents_table
from openviking.store.scopes import covered_by

_OF_SESSION = (exposures.c.scope_id == bindparam("scope")) & (
    exposures.c.session == bindparam("key")
)
_KNOWN = select(exposures.c.card_id, exposures.c.withheld).where(_OF_SESSION)
_ROWS = select(exposures).where(_OF_SESSION)
_CLOSE = exposures.update().where(_OF_SESSION)
_IN_CONTROLS = (controls.c.scope_id == bindparam("scope")) & (
    controls.c.session == bindparam("key")
)
_IS_CONTROLLED = select(controls.c.session).where(_IN_CONTROLS)
_CLOSE_CONTROL = controls.update().where(_IN_CONTROLS)
_SUCCESSES = func.coalesce(func.sum(case((exposures.c.succeeded, 1), else_=0)), 0)


class Uses(NamedTuple):
    """`ended` are those whose outcome is known."""

    sessions: int = 0
    ended: int = 0
    successes: int = 0


def withheld_by_card(db: Connection, scope_id: int, key: str) -> dict[int, bool]:
    """Whether each card that this session has met was withheld."""
    return dict(db.execute(_KNOWN, {"scope": scope_id, "key": key}).all())


def record(
    db: Connection,
    scope_id: int,
    key: str,
    withheld: Mapping[int, bool],
    rate: float = 0,
    all_rate: float = 0,
) -> dict[int, bool]:
    """A session keeps its first lot for each card. Returns them all.

    With a `rate` of 1 the session gets no learned memory, and so says nothing of any one card.
    """
    if withheld and all_rate and not db.scalar(_IS_CONTROLLED, {"scope": scope_id, "key": key}):
        row = {"scope_id": scope_id, "session": key, "withheld": rate == 1, "rate": all_rate}
        insert(db, controls, row)
    if rate == 1:
        return dict(withheld)
    before = withheld_by_card(db, scope_id, key)
    common = {"scope_id": scope_id, "session": key, "rate": rate}
    new = [{**common, "card_id": c, "withheld": w} for c, w in withheld.items() if c not in before]
    insert(db, exposures, new)
    return {**withheld, **before}


def close(db: Connection, scope_id: int, key: str, outcome: Outcome | None) -> None:
    """Count a session's outcome, in place of any that it had."""
    succeeded = None if outcome in (None, "unknown") else outcome == "success"
    session = {"scope": scope_id, "key": key}
    db.execute(_CLOSE_CONTROL, {**session, "succeeded": succeeded})
    changed = [row for row in db.execute(_ROWS, session) if row.succeeded != succeeded]
    if changed:
        db.execute(_CLOSE, {**session, "succeeded": succeeded})
    tried = [row for row in changed if row.rate]
    for row in tried:
        which = {name: getattr(row, name) for name in ("scope_id", "card_id", "rate", "withheld")}
        sessions = (succeeded is not None) - (row.succeeded is not None)
        successes = bool(succeeded) - bool(row.succeeded)
        sums = trials.update().filter_by(**which)
        sums = sums.values(
            sessions=trials.c.sessions + sessions, successes=trials.c.successes + successes
        )
        if not db.execute(sums).rowcount:
            insert(db, trials, {**which, "sessions": sessions, "successes": successes})
    _judge(db, {row.card_id for row in tried})


def forget(db: Connection, scope_id: int, keys: Collection[str] | None) -> None:
    """These sessions' exposures, or all."""
    for table in (exposures, controls):
        ours = table.delete().filter_by(scope_id=scope_id)
        db.execute(ours if keys is None else ours.where(table.c.session.in_(keys)))
    _sum_again(db, scope_id)


def control_strata(db: Connection, scope_id: int) -> list[Stratum]:
    """How the sessions ended that got learned memory, and those that got none."""
    key = (controls.c.rate, controls.c.withheld)
    successes = func.coalesce(func.sum(case((controls.c.succeeded, 1), else_=0)), 0)
    query = select(*key, func.count(controls.c.succeeded), successes)
    query = query.where(controls.c.scope_id.in_(covered_by(scope_id)))
    strata: dict[float, Stratum] = defaultdict(Stratum)
    for rate, withheld, *counts in db.execute(query.group_by(*key)):
        strata[rate] = strata[rate].adding(Arm(*map(int, counts)), withheld=withheld)
    return list(strata.values())


def reset_trial(db: Connection, scope_id: int, card_id: int) -> None:
    """A harmful card that a person has changed is a new card to the holdout."""
    if not documents.by_ids(db, [card_id])[0].harmful:
        return
    db.execute(exposures.update().where(exposures.c.card_id == card_id).values(rate=0))
    db.execute(trials.delete().where(trials.c.card_id == card_id))
    _flag_harmful(db, scope_id)


def uses(db: Connection, scope_id: int, card_id: int | None) -> dict[tuple[int, bool], Uses]:
    """By card, and by whether it was withheld."""
    key = (exposures.c.card_id, exposures.c.withheld)
    query = select(*key, func.count(), func.count(exposures.c.succeeded), _SUCCESSES)
    query = query if card_id is None else query.where(exposures.c.card_id == card_id)
    rows = db.execute(query.where(exposures.c.scope_id.in_(covered_by(scope_id))).group_by(*key))
    return {(card_id, withheld): Uses(*counts) for card_id, withheld, *counts in rows}


def measured(db: Connection, scope_id: int) -> dict[int, Lift]:
    """For the cards that a holdout has enough sessions of."""
    ours = trials.c.scope_id.in_(covered_by(scope_id))
    enough = select(trials.c.card_id).where(ours, trials.c.withheld).group_by(trials.c.card_id)
    enough = enough.having(func.sum(trials.c.sessions) >= FEWEST_SESSIONS)
    strata: dict[int, dict[float, Stratum]] = defaultdict(lambda: defaultdict(Stratum))
    key = (trials.c.card_id, trials.c.rate, trials.c.withheld)
    sums = select(*key, func.sum(trials.c.sessions), func.sum(trials.c.successes)).group_by(*key)
    for card_id, rate, withheld, *counts in db.execute(sums.where(ours, key[0].in_(enough))):
        own = strata[card_id]
        own[rate] = own[rate].adding(Arm(*map(int, counts)), withheld=withheld)
    return lifts({card_id: list(own.values()) for card_id, own in strata.items()})


def any_withheld(db: Connection, scope_id: int) -> bool:
    tried = exposures.c.scope_id.in_(covered_by(scope_id)) & (exposures.c.rate > 0)
    return db.scalar(select(exposures.c.card_id).where(tried).limit(1)) is not None


def _sum_again(db: Connection, scope_id: int) -> None:
    key = [exposures.c[name] for name in ("scope_id", "card_id", "rate", "withheld")]
    sums = select(*key, func.count(), _SUCCESSES).where(
        exposures.c.scope_id == scope_id, exposures.c.rate > 0, exposures.c.succeeded.is_not(None)
    )
    tried = set(db.scalars(select(trials.c.card_id).where(trials.c.scope_id == scope_id)))
    db.execute(trials.delete().where(trials.c.scope_id == scope_id))
    db.execute(trials.insert().from_select(list(trials.c), sums.group_by(*key)))
    _judge(db, tried)


def _judge(db: Connection, card_ids: Collection[int]) -> None:
    """Each card is judged in its own scope, so a shared one by all of its users' sessions."""
    for scope_id in {each.scope_id for each in documents.by_ids(db, card_ids)} if card_ids else ():
        _flag_harmful(db, scope_id)


def _flag_harmful(db: Connection, scope_id: int) -> None:
    harmful = {card for card, lift in measured(db, scope_id).items() if lift.verdict == "harms"}
    harmful = {each.id for each in documents.by_ids(db, harmful) if each.scope_id == scope_id}
    table = documents_table.c
    flagged = set(db.scalars(select(table.id).where(table.harmful, table.scope_id + 0 == scope_id)))
    for card_id in harmful ^ flagged:
        documents.flag(db, card_id, harmful=card_id in harmful)
