"""Asks the guards before a call. It runs in the caller's thread."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cache

from openviking.advice.lessons import ReadLesson
from openviking.domain.digests import session_key
from openviking.domain.messages import Message, ToolPart, pair_results
from openviking.domain.recalled import STOPPED
from openviking.domain.verdicts import judged
from openviking.engine import Engine
from openviking.errors import BusyError
from openviking.guarding.reading import PendingCall
from openviking.guarding.stopping import Past, Ruling, rule_on
from openviking.learning.calls import leaves
from openviking.operations.read.advice import listener_of
from openviking.operations.read.receipts import RECORDING_SECONDS, record_now
from openviking.recall.checkout.workplace import Workplace
from openviking.results.memories import Checked
from openviking.store.usage import stops
from openviking.transcripts.frameworks import dumped
from openviking.transcripts.reading import read_messages

# Of a longer conversation, only these last messages are read.
MOST_MESSAGES = 2000


def check(
    engine: Engine,
    name: str,
    arguments: object,
    messages: Iterable[object] | None,
    session_id: str | None,
    workplace: Workplace | None,
) -> Checked:
    listener = listener_of(engine, session_id, None)
    reader = engine.reader(workplace)
    if not (guarded := reader.guards(listener)):
        return Checked()
    key = session_key(session_id) if session_id else ""
    every = dumped(messages or ())[-MOST_MESSAGES:]

    @cache
    def stored() -> tuple[dict[stops.Row, stops.InSession], dict[stops.Row, stops.GuardRecord]]:
        with engine.read_scope() as (db, scope_id):
            return stops.of_session(db, scope_id, key), stops.by_guard(db, scope_id)

    @cache
    def made() -> list[ToolPart]:
        return _calls_in([each.message for each in read_messages(every)])

    def has_cleared(lesson: ReadLesson) -> bool:
        """The messages show whether it worked. Without them, it counts once it has been checked."""
        first = lesson.guard.first
        own = [each for each in made() if PendingCall(each.name, each.input).places_of(first)]
        if own:
            return any(each.output is not None and not each.went_wrong for each in own)
        return stored()[0].get(_row(lesson), stops.InSession()).is_cleared

    def is_spent(lesson: ReadLesson) -> bool:
        in_session, overall = stored()[0].get(_row(lesson)), stored()[1].get(_row(lesson))
        if overall and overall.is_often_overridden:
            return True
        said = (leaf for _, leaf in leaves(every) if isinstance(leaf, str) and STOPPED in leaf)
        return bool(in_session and in_session.calls) or any(lesson.text in each for each in said)

    ruling = rule_on(PendingCall(name, arguments), guarded, Past(has_cleared, is_spent))
    receipt = ruling.receipt(key, "")
    record_now(engine, receipt)
    engine.telemetry.metrics.advice(receipt)
    if key:
        _note_cleared(engine, key, ruling)
    uris = dict.fromkeys(reader.given.by_id[each.card_id].uri for each in ruling.stopping)
    return Checked(bool(ruling.stopping), ruling.text, tuple(uris))


def _calls_in(messages: Sequence[Message]) -> list[ToolPart]:
    return [part for each in judged(pair_results(messages)) for part in each.tools if part.is_call]


def _row(lesson: ReadLesson) -> stops.Row:
    return lesson.card, lesson.lesson


def _note_cleared(engine: Engine, session: str, ruling: Ruling) -> None:
    if cleared := [_row(each) for each in ruling.cleared if each.guard.first]:
        with suppress(BusyError), engine.write_scope(RECORDING_SECONDS) as (db, scope_id):
            stops.record(db, scope_id, session, cleared=cleared)
