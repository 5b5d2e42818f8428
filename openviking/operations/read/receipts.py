"""Records what agents were told, for the ledger and the metrics. It runs in the caller's thread."""

import logging
from collections.abc import Callable, Sequence

from sqlalchemy import Connection

from openviking.advice.lessons import PUBLISHED
from openviking.advice.receipts import Receipt
from openviking.domain.text import well_formed
from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.errors import BusyError, InputError
from openviking.operations.server_key import key_for, link_to
from openviking.store import documents, handbooks
from openviking.store.erasure import forgotten
from openviking.store.files import inbox, receipts
from openviking.store.files.receipts import LeftReceipt
from openviking.store.scopes import ensure_scope, find_scope
from openviking.store.usage import exposures, stops, tellings, told

log = logging.getLogger("openviking")

MOST_AT_ONCE = receipts.MOST_AT_ONCE
RECORDING_SECONDS = 0.5


def record_now(engine: Engine, receipt: Receipt, turn: str | None = None) -> None:
    """An agent is waiting, so a busy ledger is not waited for."""
    if not (receipt.session and (receipt.lessons or receipt.overridden)):
        return
    try:
        with engine.ledger.write(seconds=RECORDING_SECONDS) as db:
            _store(db, engine, receipt, turn)
    except BusyError:
        log.warning("The ledger is busy, so some lessons are not recorded as told.")


def record_all(engine: Engine, given: Sequence[Receipt], seconds: float | None = None) -> None:
    """Receipts of hooks. Those of a session that has been forgotten since are dropped."""
    with engine.ledger.write(seconds=seconds) as db:
        scope_id = find_scope(db, engine.scope)
        gone = forgotten.among(db, scope_id, [receipt.session for receipt in given])
        for receipt in given:
            if receipt.session not in gone and (receipt.lessons or receipt.overridden):
                _store(db, engine, receipt)
    for receipt in given:
        engine.telemetry.metrics.advice(receipt)


def take_receipts(engine: Engine, *, remote: bool) -> None:
    """Take in what hooks have left. Receipts for a server are sent only with `remote`."""
    marks = (None, inbox.key_mark(key_for(engine)))
    _take(engine, lambda left: not left.url or (remote and left.key_mark in marks))


def take_checks(engine: Engine) -> None:
    """Only what guards did in this scope, or for a shared one in its project. A person waits."""

    def is_wanted(left: LeftReceipt) -> bool:
        is_ours = engine.scope in (left.scope, left.scope.shared, left.scope.personal)
        return is_ours and left.receipt.operation == "check" and not left.url

    _take(engine, is_wanted, RECORDING_SECONDS)


def take_of_session(engine: Engine, session: str) -> None:
    """Only what hooks told one session of this scope. A person waits."""

    def is_wanted(left: LeftReceipt) -> bool:
        return left.scope == engine.scope and left.receipt.session == session and not left.url

    _take(engine, is_wanted, RECORDING_SECONDS)


def _take(
    engine: Engine, is_wanted: Callable[[LeftReceipt], bool], seconds: float | None = None
) -> None:
    def deliver(scope: Scope, url: str | None, given: Sequence[Receipt]) -> bool:
        if url:
            # Work on this machine loads no HTTP library.
            from openviking.operations.admin.reporting import report

            with link_to(engine, url) as link:
                return report(link, scope, given)
        try:
            record_all(engine.within(scope), given, seconds)
        except InputError as error:
            log.warning("What the hooks told is not recorded: %s", error)
        return True

    workspace = engine.ledger.workspace
    with workspace.guarded():
        receipts.hand_over(workspace.root, is_wanted, deliver)


def _store(db: Connection, engine: Engine, receipt: Receipt, turn: str | None = None) -> None:
    scope_id = ensure_scope(db, engine.scope)
    shown = {(each.card, each.lesson): False for each in receipt.passed_over}
    shown |= {(each.card, each.lesson): True for each in receipt.shown}
    overridden = [(each.card, each.lesson) for each in receipt.overridden]
    named = documents.by_ids(db, {card for card, _ in (*shown, *overridden, *receipt.lots)})
    reachable = (scope_id, engine.shared_cards(db).shared_id, find_scope(db, engine.scope.personal))
    ours = {each.id for each in named if each.scope_id in reachable and each.address.is_card}
    # The ledger has no published card.
    every = (*receipt.lessons, *receipt.overridden)
    kept = ours | {each.card for each in every if each.source == PUBLISHED and each.card < 0}
    shown = {row: is_shown for row, is_shown in shown.items() if row[0] in kept}
    if receipt.operation == "check":
        overridden = [row for row in overridden if row[0] in kept]
        stops.record(db, scope_id, receipt.session, stopped=shown, overridden=overridden)
        if overridden:
            handbooks.note_guards(db, scope_id)
    told.record(db, scope_id, receipt.session, receipt.agent, shown, turn)
    new = [
        each._replace(text=engine.redact_text(well_formed(each.text)) if each.card < 0 else "")
        for each in tellings.new_among(db, scope_id, receipt.session, receipt.shown)
        if each.card in kept
    ]
    tellings.record(db, scope_id, receipt.session, receipt.operation, new)
    lots = {card: is_withheld for card, is_withheld in receipt.lots if card in ours}
    all_rate = engine.config.memory.holdout_all_rate
    exposures.record(db, scope_id, receipt.session, lots, receipt.holdout_rate, all_rate)
