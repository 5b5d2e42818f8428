"""Chooses the next request for an agent, and shows a request a page at a time."""

import json
from collections.abc import Sequence

from sqlalchemy import Connection

from openviking.domain.digests import digest
from openviking.domain.recalled import HANDOUT_ID
from openviking.domain.steps import Step
from openviking.domain.uris import PROFILE
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError
from openviking.learning.learner import ExtractionRequest
from openviking.learning.llm.relay import UnansweredError
from openviking.operations.learn import job, taking, tickets
from openviking.operations.learn.tickets import LEASE_MINUTES, Ticket, ToEdit, ToExtract
from openviking.operations.requests import submit_and_wait, sync_hand_edits
from openviking.results.learn import Handout
from openviking.store.cards import cards, reviews
from openviking.store.sessions import sessions, summaries
from openviking.store.work import handouts, tasks
from openviking.worker import background
from openviking.worker.consolidator import ChosenCards
from openviking.worker.handbook.survey import survey

# An agent's shell cuts longer output. Bytes follow its tokens in any script, as characters do not.
PAGE_BYTES = 24_000


def next_request(engine: Engine, *, finish: bool) -> Handout:
    """A full batch goes first, so that little is ever half learned. The handbook goes last.

    `finish` also takes requests that are out, since their agents may have stopped.
    """
    with engine.read_scope() as (_, scope_id):
        if not scope_id:
            return Handout(f"The project {engine.scope.project!r} has no sessions.")
    job.measure(engine)
    ticket = (
        _batch(engine, least=job.BATCH, take_over=False)
        or _part_of_archive(engine, finish=finish)
        or _batch(engine, least=1, take_over=finish)
        or _handbook(engine, finish=finish)
    )
    if ticket:
        return show(engine, ticket.id, 1)
    size = job.size(engine)
    if not size.handbook_due and (finish or not (size.sessions or size.out)):
        return Handout(f"The job is finished. Sessions left unread: {size.sessions:,}.")
    return Handout(
        f"Nothing is free now, since other agents have these requests: {' '.join(size.out)}\n"
        "If none is at work, read and answer them yourself. Or ask again: each is free after "
        f"{LEASE_MINUTES} minutes."
    )


def _batch(engine: Engine, *, least: int, take_over: bool) -> Ticket | None:
    with engine.write_scope() as (db, scope_id):
        for each in tickets.waiting(db, scope_id):
            if isinstance(each.work, ChosenCards):
                is_free = take_over or not each.is_out
                return tickets.lend(db, scope_id, each) if is_free else None
        if len(handouts.offered(db, scope_id)) < least:
            return None
    ticket_id = tickets.new_id()
    submit_and_wait(engine, taking.OFFER, taking.OfferArguments(ticket_id))
    with engine.ledger.read() as db:
        return tickets.find(db, scope_id, ticket_id)


def _part_of_archive(engine: Engine, *, finish: bool) -> Ticket | None:
    """A session's archives go one after another, since each needs the last one's summary."""
    with engine.write_scope() as (db, scope_id):
        left = job.unread(db, scope_id)
        begun, halves = {}, []
        for each in tickets.waiting(db, scope_id):
            if isinstance(work := each.work, ToExtract):
                if work.task in left and left[work.task].round == work.round:
                    begun[work.task] = each
                    if work.request.progress:
                        halves.append(each)
                else:
                    handouts.drop_ticket(db, scope_id, each.id)
        if finish:
            # What was answered of a long archive counts only once all of it is read.
            half = min(halves, key=lambda each: each.out_until, default=None)
            return tickets.lend(db, scope_id, half) if half else None
        busy = {left[task_id].session for task_id, each in begun.items() if each.is_out}
        for task_id, note in left.items():
            if note.session not in busy and (task := tasks.get(db, task_id)):
                return tickets.lend(db, scope_id, begun.get(task_id) or _to_extract(db, task))
    return None


def _to_extract(db: Connection, task: tasks.TaskRow) -> Ticket:
    archive = sessions.get_archive(db, task.archive_id)
    profile = None
    if task.plan.user_memory:
        profile = reviews.draft(db, cards.load(db, task.scope_id, task.archive.scope, PROFILE)).card
    request = ExtractionRequest(
        (),
        "\n".join(each.text or "" for each in summaries.before(db, archive)),
        archive.outcome,
        archive.occurred_at,
        profile,
        comment=background.comment_for(db, archive.session_id, None),
    )
    return Ticket(ToExtract(task.id, archive.id, task.round, request))


def _handbook(engine: Engine, *, finish: bool) -> Ticket | None:
    sync_hand_edits(engine)
    with engine.write_scope() as (db, scope_id):
        counted = handouts.count(db, scope_id)
        is_early = handouts.offered(db, scope_id) or (not finish and job.unread(db, scope_id))
        if is_early or counted.replies == counted.edited:
            return None
        for each in tickets.waiting(db, scope_id):
            if isinstance(each.work, ToEdit):
                if each.is_out and each.work.replies == counted.replies:
                    return each if finish else None
                handouts.drop_ticket(db, scope_id, each.id)
        found = survey(db, scope_id, engine.config.memory.shared_min_users, whole=True)
        return tickets.lend(db, scope_id, Ticket(ToEdit(found, counted.replies)))


def ticket_named(engine: Engine, given: str) -> Ticket:
    engine.require_open()
    job.require_on(engine)
    name = given.strip().lower()
    if not HANDOUT_ID.fullmatch(name):
        raise InputError(
            f"{given[:40]!r} is not a request's id. It is on the request's first line."
        )
    with engine.read_scope() as (db, scope_id):
        if ticket := tickets.find(db, scope_id, name):
            return ticket
    raise NotFoundError(
        f"{name} does not wait in the project {engine.scope.project!r}. It has been answered, or "
        "memory has changed since. Go on with the next request."
    )


def show(engine: Engine, given: str, page: int, *, instructions: bool = False) -> Handout:
    ticket = ticket_named(engine, given)
    asked = tickets.run_learner(engine, ticket, None, Step("other"))
    if not isinstance(asked, UnansweredError):
        raise NotFoundError(f"The session of {ticket.id} is gone. Go on with the next request.")
    question = asked.question
    system, user = (message["content"] for message in question.chat)
    schema = json.dumps(question.schema, separators=(",", ":"))
    rules = f"{system}\n\nThe reply is one JSON object with this schema:\n{schema}"
    pages = _pages(rules if instructions else user)
    if not 1 <= page <= len(pages):
        raise InputError(f"There is no page {page}. The last is {len(pages)}.")
    name = f"{question.name}-{digest(rules)[:4]}"
    return Handout(pages[page - 1], ticket.id, name, page, len(pages))


def _pages(text: str) -> Sequence[str]:
    """A page ends with a line, unless one line is longer than half of it."""
    pages = []
    while len(text.encode()) > PAGE_BYTES:
        page = text.encode()[:PAGE_BYTES].decode(errors="ignore")
        page = page[: page.rfind("\n", len(page) // 2) + 1] or page
        pages.append(page)
        text = text[len(page) :]
    return [*pages, text]
