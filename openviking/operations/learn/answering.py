"""Has the learner read an agent's reply, and the worker write what it comes to."""

import uuid
from dataclasses import replace

from openviking.domain.handbook import HandbookEdit
from openviking.domain.steps import Step
from openviking.domain.text import well_formed
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.learning.learner import Consolidation, Extraction
from openviking.learning.learners import MODEL_LEARNER
from openviking.learning.llm.relay import UnansweredError
from openviking.operations.learn import taking, tickets
from openviking.operations.learn.handing import ticket_named
from openviking.operations.learn.taking import TakeArguments
from openviking.operations.learn.tickets import Ticket, ToEdit, ToExtract
from openviking.operations.requests import wait_for_result
from openviking.results.learn import TakenReply
from openviking.store.cards import cards, revisions
from openviking.store.work import handouts, requests
from openviking.worker.handbook.editing import Writing
from openviking.worker.handbook.survey import Survey
from openviking.worker.requests import to_stored

MOST_REPLY_CHARS = 200_000
_LATE = TakenReply(
    "The reply was not needed: another agent answered first, or memory has changed since. "
    "Whatever is still open will be handed out again."
)


def take_reply(engine: Engine, given: str, reply: str) -> TakenReply:
    if len(reply) > MOST_REPLY_CHARS:
        raise InputError(f"A reply may have at most {MOST_REPLY_CHARS:,} characters.")
    ticket = ticket_named(engine, given)
    work, step = ticket.work, Step("other")
    result = tickets.run_learner(engine, ticket, well_formed(reply), step)
    arguments = TakeArguments(ticket.id, step.remarks)
    # The reply is stored only while its ticket is, so none outlasts a forget.
    with engine.write_scope() as (db, scope_id):
        if not handouts.ticket(db, scope_id, ticket.id):
            return _LATE
        if isinstance(result, UnansweredError) and isinstance(work, ToExtract):
            rest = replace(work, request=replace(work.request, progress=result.progress))
            handouts.drop_ticket(db, scope_id, ticket.id)
            tickets.save(db, scope_id, Ticket(rest))
            return TakenReply("Taken. The session goes on in another request.")
        if isinstance(result, Extraction):
            arguments = replace(arguments, extraction=result)
        elif isinstance(result, Consolidation):
            arguments = replace(arguments, proposals=list(result.proposals))
        elif isinstance(result, HandbookEdit) and isinstance(work, ToEdit):
            arguments = replace(arguments, writing=_writing(engine, scope_id, work.survey, result))
        request_id = requests.add(db, scope_id, taking.TAKE.action, to_stored(arguments), "owed")
    taken = wait_for_result(engine, taking.TAKE, request_id)
    if not taken.is_taken:
        return _LATE
    remarks = list(dict.fromkeys(taken.remarks))
    if not arguments.writing:
        return TakenReply("Taken.", remarks)
    run = arguments.writing.run
    with engine.ledger.read() as db:
        has_changed = any(not each.review for each in revisions.of_import(db, scope_id, run))
    return TakenReply("Taken. The handbook is written.", remarks, run if has_changed else None)


def _writing(engine: Engine, scope_id: int, found: Survey, edit: HandbookEdit) -> Writing:
    return Writing(
        scope_id,
        edit,
        f"{cards.HANDBOOK}-{uuid.uuid4().hex[:8]}",
        engine.config.memory.review,
        found.change,
        found.forgets,
        found.comments_read(edit.verdicts_read),
        edit.verdicts_read < len(found.request.verdicts),
        MODEL_LEARNER,
    )
