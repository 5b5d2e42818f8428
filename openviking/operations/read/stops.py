"""Counts what guards have stopped, for a person. It runs in the caller's thread."""

import logging
from collections.abc import Collection

from openviking.engine import Engine
from openviking.errors import OpenVikingError
from openviking.operations.read.receipts import take_checks
from openviking.results.memories import Stops
from openviking.store.usage import stops

log = logging.getLogger("openviking")


def by_guard(engine: Engine) -> dict[stops.Row, stops.GuardRecord]:
    """With the stops that hooks have left in files."""
    try:
        take_checks(engine)
    except OpenVikingError as error:
        log.warning("The hooks' newest stops are not counted yet: %s", error)
    with engine.read_scope() as (db, scope_id):
        return stops.by_guard(db, scope_id)


def summed(records: Collection[stops.GuardRecord]) -> Stops:
    return Stops(
        calls=sum(each.calls for each in records),
        went_another_way=sum(each.sessions - each.retried - each.overridden for each in records),
        tried_again=sum(each.retried for each in records),
        went_on=sum(each.overridden for each in records),
    )
