"""What an agent is told: the brief, advice and a recall. They run in the caller's thread."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from time import perf_counter

from openviking.advice.conversation import latest_moments
from openviking.advice.moments import Moment, Prompt
from openviking.advice.receipts import Receipt
from openviking.advice.told import Told
from openviking.domain.digests import digest, session_key
from openviking.domain.entries import Filter
from openviking.domain.messages import pair_results
from openviking.domain.names import check_id
from openviking.domain.recalled import OPEN
from openviking.engine import Engine
from openviking.operations.lookup import at_least
from openviking.operations.read.receipts import record_now
from openviking.operations.read.search import Targets, checked_search, hit_of, without_secrets
from openviking.recall.checkout.workplace import Workplace
from openviking.recall.reader import Answer, Listener
from openviking.results.memories import Recall
from openviking.store.scopes import find_scope
from openviking.store.usage import exposures, tellings, told

# Of a longer conversation, only these last messages are read.
MOST_MESSAGES = 100


def brief(
    engine: Engine,
    budget: int,
    session_id: str | None,
    agent_id: str | None,
    *,
    compacted: bool,
    only_new: bool = False,
    workplace: Workplace | None,
) -> Recall:
    at_least(0, "budget", budget)
    listener = listener_of(engine, session_id, agent_id)
    if compacted and session_id is not None:
        with engine.ledger.write() as db:
            scope_id = find_scope(db, engine.scope)
            told.note_compaction(db, scope_id, session_key(session_id), listener.agent)
    reader = engine.reader(workplace)
    answer = reader.brief(budget, replace(listener, told=Told()))
    if only_new and not compacted:
        # The room that is then free must not bring the lines that the brief has none for.
        rest = Told(each.id for each in reader.cards.handbook if each not in answer.lessons)
        rest.add(listener.told.lessons)
        answer = reader.brief(budget, replace(listener, told=rest))
    return _deliver(engine, answer)


def advise(
    engine: Engine,
    messages: Iterable[object],
    budget: int,
    session_id: str | None,
    agent_id: str | None,
    workplace: Workplace | None,
) -> Recall:
    from openviking.transcripts.frameworks import dumped
    from openviking.transcripts.reading import read_messages

    at_least(0, "budget", budget)
    every = dumped(messages)
    read = [each.message for each in read_messages(every[-MOST_MESSAGES:])]
    moments = latest_moments(pair_results(read))
    # A framework may give the same messages new ids and dates when it tries again.
    turn = digest(str(len(every)), *(each.but(created_at=None).to_json() for each in read))
    listener = listener_of(engine, session_id, agent_id, turn)
    reader = engine.reader(workplace)
    if session_id is None:
        lessons = reader.anywhere.cards.lessons
        listener = replace(listener, told=Told.in_blocks(_blocks_in(every), lessons))
    answer = reader.advise([_fit_to_embed(engine, each) for each in moments], budget, listener)
    return _deliver(engine, answer, turn)


def recall(
    engine: Engine,
    query: str,
    budget: int,
    limit: int,
    only: Filter,
    *,
    session_id: str | None,
    explain: bool,
    targets: Targets | None = None,
    workplace: Workplace | None = None,
) -> Recall:
    listener = listener_of(engine, session_id, None)
    search = checked_search(engine, query, ["experience"], limit, only)
    at_least(0, "budget", budget)
    started = perf_counter()
    answer = engine.reader(workplace).recall(
        search, budget, listener, targets.admits if targets else None
    )
    engine.telemetry.metrics.search("recall", perf_counter() - started)
    receipt = answer.receipt
    has_new_lot = any(card not in listener.lots for card, _ in receipt.lots)
    is_news = has_new_lot or not listener.told.lessons.issuperset(receipt.lessons)
    if is_news or _has_new_wording(engine, receipt):
        record_now(engine, receipt)
    considered = tuple(hit_of(match, explain=True) for match in answer.considered if explain)
    return Recall(
        answer.text, answer.uris, receipt.tokens, answer.notice, considered, answer.withheld
    )


def _has_new_wording(engine: Engine, receipt: Receipt) -> bool:
    """A lesson that is not due again may have been passed over before, or reworded since."""
    if not (receipt.session and receipt.shown):
        return False
    with engine.read_scope() as (db, scope_id):
        return bool(tellings.new_among(db, scope_id, receipt.session, receipt.shown))


def _fit_to_embed(engine: Engine, moment: Moment) -> Moment:
    return Prompt(without_secrets(engine, moment.text)) if isinstance(moment, Prompt) else moment


def listener_of(
    engine: Engine, session_id: str | None, agent_id: str | None, turn: str | None = None
) -> Listener:
    engine.require_open()
    agent = "" if agent_id is None else digest(check_id("agent id", agent_id))
    holdout = engine.config.memory.holdout
    if session_id is None:
        return Listener(None, agent, Told(), holdout)
    key = session_key(check_id("session id", session_id))
    with engine.read_scope() as (db, scope_id):
        lots = exposures.withheld_by_card(db, scope_id, key)
        known = told.of_agent(db, scope_id, key, agent, turn)
        return Listener(session_id, agent, known, holdout, lots)


def _deliver(engine: Engine, answer: Answer, turn: str | None = None) -> Recall:
    record_now(engine, answer.receipt, turn)
    engine.telemetry.metrics.advice(answer.receipt)
    return Recall(answer.text, answer.uris, answer.receipt.tokens, withheld=answer.withheld)


def _blocks_in(messages: Sequence[object]) -> str:
    """The texts that hold something that memory said."""
    from openviking.learning.calls import leaves

    return "\n".join(leaf for _, leaf in leaves(messages) if isinstance(leaf, str) and OPEN in leaf)
