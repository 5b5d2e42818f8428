"""Keeps the comment on a session for the handbook step. It runs in the worker, with no model.

A comment that is given alone is also a lesson at once. That waits until the session is learned,
since it goes to one of that session's cards.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass
from functools import partial

from sqlalchemy import Connection

from openviking.domain.cards import Card, Change, in_section_order
from openviking.domain.edits import MAX_LESSON_CHARS
from openviking.domain.history import WHOLE, Link, changes_between
from openviking.domain.lessons import COMMENT_KEY, Lesson, fingerprint, is_comment
from openviking.domain.sharing import may_read_name
from openviking.domain.text import shorten, terms
from openviking.domain.trajectories import COMMENT, Trajectory
from openviking.domain.uris import PROFILE
from openviking.store import documents, handbooks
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
    # Whether it is one of many, and so reaches an agent only through the handbook.
    is_evidence: bool = False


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
    scope = unit.scope.shared if verdict.is_shared else unit.scope
    scope_id = ensure_scope(db, scope)
    archive = sessions.get_archive(db, tasks[0].archive_id)
    source = trajectories.put_comment(db, tasks[0], archive, verdict.comment)
    handbooks.note_comment(db, scope_id)
    may_name_user = verdict.is_shared and _may_name_user(unit, scope_id, arguments, verdict.comment)
    if arguments.is_evidence and not may_name_user:
        return CommentResult()
    is_reviewed = unit.review or arguments.review
    waits = may_name_user or (verdict.is_shared and is_reviewed)
    text = shorten(verdict.comment, MAX_LESSON_CHARS)
    nearest = _nearest_card(db, tasks[-1].card_scope_id, text, found)
    name = nearest.card.name
    if nearest.scope_id != scope_id and not (
        verdict.is_shared or may_read_name(nearest.card, scope_id)
    ):
        name = PROFILE
    card_id = cards.ensure(db, cards.load(db, scope_id, scope, name))
    stored = unit.open_even_if_broken(card_id)
    if waits:
        stored = reviews.draft(db, stored)
    card = stored.card
    key = f"{COMMENT_KEY}{fingerprint(text)}"
    changes = [Change(op="confirm", lesson=each) for each in card.lessons if each.key == key]
    if not changes:
        went_well = sessions.outcome_of(db, arguments.session) == "success"
        card = _with_comment(card, key, text, is_remark=went_well and not _is_about(card, text))
        if waits and not is_reviewed:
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


def _may_name_user(
    unit: UnitOfWork, shared_id: int, arguments: CommentArguments, comment: str
) -> bool:
    db = unit.db
    if not all(task.plan.shared for task in feedback.tasks_of(db, arguments.session)):
        # The session is from before sharing was turned on, so its words have not been counted.
        Vocabulary(db, shared_id).note(unit.scope_id, particulars_of(db, [arguments.session]))
    return is_doubtful(db, shared_id, comment)


def _withdraw_waiting(unit: UnitOfWork, source: int) -> None:
    """If another session has the same comment, the review passes to that one."""
    db = unit.db
    scope_ids = (unit.scope_id, find_scope(db, unit.scope.shared))
    undecided = list({e.id: e for each in scope_ids for e in reviews.undecided(db, each)}.values())
    for proposal in (each for each in undecided if source in each.authors):
        revisions.delete(db, proposal.id)
        for other in undecided:
            is_same = other.card_id == proposal.card_id and other.author == FEEDBACK
            if is_same and not other.edited and other.changes[0].lesson.id in proposal.written:
                revisions.rewrite(db, other.id, proposal.changes, proposal.details)
                reviews.decide(db, other, "pending")
                break


def _remove_earlier(unit: UnitOfWork, sources: Collection[int]) -> None:
    """A lesson stays if another comment has its very words, or a person has made it their own."""
    db = unit.db
    for source in sources:
        _withdraw_waiting(unit, source)
    for card_id in lineage.cards_citing_any(db, sources):
        stored = unit.open_even_if_broken(card_id)
        links = lineage.of_card(db, card_id)
        unlink = [each for each in links if each.trajectory_id in sources]
        ours = {link.lesson_id for link in unlink} - {WHOLE}
        wrote = {link.lesson_id for link in unlink if link.mark}
        going = {
            lesson.id
            for lesson in stored.card.lessons
            if is_comment(lesson) and lesson.id in ours
            if not _stays(db, lesson, [e for e in links if e not in unlink], lesson.id in wrote)
        }
        if going:
            handbooks.note_comment(db, stored.scope_id, read_all_again=True)
        card = stored.card.without(going)
        changes = changes_between(stored.card, card)
        remark = "the comment on a session was changed"
        revision = NewRevision(FEEDBACK, card, changes, unit.step_id, unlink=unlink, remark=remark)
        cards.revise_or_remove(db, stored, revision)
    for document in documents.by_ids(db, sources):
        trajectories.remove(db, document)


def _stays(db: Connection, lesson: Lesson, links: Sequence[Link], has_lost_writer: bool) -> bool:
    left = (trajectories.read(db, e.trajectory_id)[0] for e in links if e.lesson_id == lesson.id)
    comments = [" ".join(each.steps) for each in left if each and each.name == COMMENT]
    if has_lost_writer:
        return any(lesson.text.removesuffix("…") in each for each in comments)
    return bool(comments)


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
