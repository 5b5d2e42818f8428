"""Makes a lesson of the comment on a session. It runs in the worker, and needs no model.

It waits until the session is learned, since the lesson goes to one of that session's cards.
"""

from collections.abc import Collection, Mapping
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from openviking.domain.cards import Card, Change, in_section_order
from openviking.domain.edits import MAX_LESSON_CHARS
from openviking.domain.history import WHOLE, changes_between
from openviking.domain.lessons import COMMENT_KEY, Lesson, fingerprint, is_comment
from openviking.domain.sharing import may_read_name
from openviking.domain.text import shorten, terms
from openviking.domain.trajectories import COMMENT, Trajectory
from openviking.domain.uris import PROFILE
from openviking.store import documents
from openviking.store.cards import cards, lineage, reviews, revisions
from openviking.store.cards.cards import FEEDBACK, NewRevision, StoredCard
from openviking.store.scopes import ensure_scope, find_scope, scope_by_id
from openviking.store.sessions import feedback, sessions, trajectories
from openviking.store.sharing.comment_check import is_doubtful
from openviking.store.sharing.departure import particulars_of
from openviking.store.sharing.vocabulary import Vocabulary
from openviking.worker.requests import Handler, UnitOfWork


@dataclass(frozen=True)
class CommentArguments:
    session: int
    # Whether the caller has `memory.review` on.
    review: bool = False


@dataclass(frozen=True)
class CommentResult:
    card: int | None = None
    # In place of the card, the review in which a shared comment waits.
    review: int | None = None


def is_ready(db: Connection, _: int, arguments: CommentArguments) -> bool:
    return all(task.finished or task.paused for task in feedback.tasks_of(db, arguments.session))


def _apply(unit: UnitOfWork, arguments: CommentArguments) -> CommentResult:
    db = unit.db
    verdict = feedback.get(db, arguments.session)
    tasks = feedback.tasks_of(db, arguments.session)
    found = trajectories.of_tasks(db, [task.id for task in tasks])
    _remove_earlier(unit, [n for n, each in found.items() if each.name == COMMENT])
    if not verdict.comment:
        return CommentResult()
    text = shorten(verdict.comment, MAX_LESSON_CHARS)
    scope = unit.scope
    nearest = _nearest_card(db, tasks[-1].card_scope_id, text, found)
    name = nearest.card.name
    if verdict.is_shared:
        scope = scope.shared
    elif nearest.scope_id != unit.scope_id and not may_read_name(nearest.card, unit.scope_id):
        name = PROFILE
    card_id = cards.ensure(db, cards.load(db, ensure_scope(db, scope), scope, name))
    stored = unit.open_even_if_broken(card_id)
    archive = sessions.get_archive(db, tasks[0].archive_id)
    source = trajectories.put_comment(db, tasks[0], archive, text)
    waits = verdict.is_shared and _needs_review(unit, stored.scope_id, arguments, verdict.comment)
    if waits:
        stored = reviews.draft(db, stored)
    card = stored.card
    key = f"{COMMENT_KEY}{fingerprint(text)}"
    changes = [Change(op="confirm", lesson=each) for each in card.lessons if each.key == key]
    if not changes:
        went_well = sessions.outcome_of(db, arguments.session) == "success"
        card = _with_comment(card, key, text, is_remark=went_well and not _is_about(card, text))
        if waits and not (unit.review or arguments.review):
            risk = "it may name a customer"
            card = card.but(
                lessons=tuple(e.but(risk=risk) if e.key == key else e for e in card.lessons)
            )
        changes = changes_between(stored.card, card)
    revision = NewRevision(
        FEEDBACK,
        card,
        changes,
        unit.step_id,
        sources={source: archive.occurred_at.timestamp()},
        remark="a comment on a session",
    )
    if not waits:
        return CommentResult(cards.revise(db, stored, revision))
    if not reviews.propose(db, stored, revision):
        return CommentResult(card_id)
    ours = {change.lesson.id for change in changes}
    return CommentResult(review=max(e.id for e in reviews.of_card(db, card_id) if e.written & ours))


def _needs_review(
    unit: UnitOfWork, shared_id: int, arguments: CommentArguments, comment: str
) -> bool:
    db = unit.db
    if not all(task.plan.shared for task in feedback.tasks_of(db, arguments.session)):
        # The session is from before sharing was turned on, so its words have not been counted.
        Vocabulary(db, shared_id).note(unit.scope_id, particulars_of(db, [arguments.session]))
    return arguments.review or unit.review or is_doubtful(db, shared_id, comment)


def _withdraw_waiting(unit: UnitOfWork, source: int) -> None:
    """If another session has the same comment, the review passes to that one."""
    db = unit.db
    undecided = reviews.undecided(db, find_scope(db, unit.scope.shared))
    for proposal in (each for each in undecided if source in each.sources):
        revisions.delete(db, proposal.id)
        for other in undecided:
            is_same = other.card_id == proposal.card_id and other.author == FEEDBACK
            if is_same and not other.edited and other.changes[0].lesson.id in proposal.written:
                revisions.rewrite(db, other.id, proposal.changes, proposal.details)
                reviews.decide(db, other, "pending")
                break


def _remove_earlier(unit: UnitOfWork, sources: Collection[int]) -> None:
    """A lesson stays if another session has the same comment, or a person has made it their own."""
    db = unit.db
    for source in sources:
        _withdraw_waiting(unit, source)
    for card_id in lineage.cards_citing_any(db, sources):
        stored = unit.open_even_if_broken(card_id)
        links = lineage.of_card(db, card_id)
        unlink = [each for each in links if each.trajectory_id in sources]
        ours = {link.lesson_id for link in unlink} - {WHOLE}
        others = [each for each in links if each.lesson_id in ours and each not in unlink]
        behind = documents.by_ids(db, [each.trajectory_id for each in others])
        comments = {each.id for each in behind if each.address.name.startswith(f"{COMMENT}-")}
        staying = {e.lesson_id for e in others if e.trajectory_id in comments}
        staying |= {e.id for e in stored.card.lessons if not is_comment(e)}
        card = stored.card.without(ours - staying)
        changes = changes_between(stored.card, card)
        remark = "the comment on a session was changed"
        revision = NewRevision(FEEDBACK, card, changes, unit.step_id, unlink=unlink, remark=remark)
        cards.revise_or_remove(db, stored, revision)
    for document in documents.by_ids(db, sources):
        trajectories.remove(db, document)


def _nearest_card(
    db: Connection, scope_id: int, text: str, found: Mapping[int, Trajectory]
) -> StoredCard:
    """Of the cards that the session fed or is named after, the nearest. Or else the profile."""
    load = partial(cards.load, db, scope_id, scope_by_id(db, scope_id))
    fed = [each.address.name for each in documents.by_ids(db, lineage.cards_citing_any(db, found))]
    named = [each.name for each in found.values()]
    nearby = [cards.follow_successors(load, name) for name in (*fed, *named) if name != PROFILE]
    said = set(terms(text))

    def likeness(stored: StoredCard) -> tuple[int, int]:
        lessons = " ".join(lesson.text for lesson in stored.card.lessons)
        return len(said.intersection(terms(stored.card.name))), len(said & {*terms(lessons)})

    return max((each for each in nearby if each.id), key=likeness, default=load(PROFILE))


def _is_about(card: Card, text: str) -> bool:
    said = [card.name, *(each.text for each in card.lessons if not is_comment(each))]
    return not set(terms(text)).isdisjoint(terms(" ".join(said)))


def _with_comment(card: Card, key: str, text: str, *, is_remark: bool) -> Card:
    """A correction stands first, since it may limit every step. A remark stands last."""
    lesson = Lesson(
        id=card.next_id,
        section="Preferences" if card.name == PROFILE else "Approach",
        text=text,
        key=key,
        by_hand=True,
    )
    if not (card.name == PROFILE or is_remark):
        lesson = lesson.but(given_kind="condition")
    lessons = [*card.lessons, lesson] if is_remark else [lesson, *card.lessons]
    return card.but(lessons=in_section_order(lessons), next_id=lesson.id + 1)


ADD_COMMENT = Handler("comment", CommentArguments, CommentResult, _apply, is_ready=is_ready)
