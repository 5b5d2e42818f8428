"""Reads a scope for the handbook step: its lessons, verdicts and repeated requests, counted."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sqlalchemy import Connection

from openviking.domain import sharing
from openviking.domain.grouping import grouped, words_in
from openviking.domain.handbook import GivenVerdict, HandbookRequest, KnownLesson, Place
from openviking.domain.history import rebase
from openviking.domain.lessons import is_comment, is_own
from openviking.domain.routines import repeated_requests
from openviking.domain.trust.check import doubt
from openviking.domain.uris import PROFILE
from openviking.store import handbooks
from openviking.store.cards import cards, lineage, reviews
from openviking.store.cards.cards import StoredCard
from openviking.store.cards.replacing import is_fixed
from openviking.store.db.database import counter
from openviking.store.scopes import scope_by_id
from openviking.store.sessions import friction
from openviking.store.sharing.comment_check import is_doubtful

_MOST_REMOVED = 30
# A step that only reads new comments sees this many of the cards' lessons for each, up to a limit.
_NEAR_A_COMMENT, _MOST_NEAR = 8, 150
# What any agent would do anyway is shown last, so that it is what a full window leaves out.
_PLAIN = ("step", "situation")


@dataclass(frozen=True)
class Survey:
    request: HandbookRequest
    # The ledger's counters at the time, by which a reply is known to be stale.
    change: int
    forgets: int
    # Each verdict's change number, by its own number less one.
    changes: Sequence[int]

    def comments_read(self, verdicts_read: int) -> int:
        return self.changes[verdicts_read - 1] if verdicts_read else 0


def survey(db: Connection, scope_id: int, quorum: int, *, whole: bool) -> Survey:
    """Unless it is `whole`, it has only what bears on the new comments."""
    scope = scope_by_id(db, scope_id)
    live = cards.all_live(db, scope_id)
    profile = cards.load(db, scope_id, scope, PROFILE)
    struck = [lesson for stored in (*live, profile) for lesson in stored.card.struck]
    # A comment whose lesson a person has deleted is not read again.
    deleted = {lesson.text for lesson in struck if is_comment(lesson)}
    found = friction.comments(db, scope_id, shared=scope.is_shared)
    found = [each for each in found if each.text not in deleted]
    if scope.is_shared:
        found = [each for each in found if not is_doubtful(db, scope_id, each.text)]
    read = handbooks.progress(db, scope_id).comments_read
    verdicts = [
        GivenVerdict(number, each.text, each.trajectory, each.outcome, each.change > read)
        for number, each in enumerate(found, 1)
    ]
    behind = lineage.sessions_behind(db, [stored.id for stored in live])
    sessions: dict[int, set[int]] = {stored.id: set() for stored in live}
    for (card_id, _), own in behind.items():
        sessions[card_id].update(own)
    entries = list(_entries(db, scope_id, live, behind, verdicts, quorum if scope.is_shared else 0))
    request = HandbookRequest(
        _ranked(entries) if whole else _near(entries, verdicts),
        verdicts,
        sessions={stored.card.name: len(sessions[stored.id]) for stored in live},
        removed=[lesson.text for lesson in reversed(profile.card.struck[-_MOST_REMOVED:])],
        is_shared=scope.is_shared,
        is_whole=whole,
    )
    if whole and not scope.is_shared:
        asking = friction.with_requests(db, scope_id)
        request = replace(request, requests=repeated_requests(asking))
    changes = [each.change for each in found]
    return Survey(request, counter(db, "change"), counter(db, "forgets"), changes)


def _entries(
    db: Connection,
    scope_id: int,
    live: Sequence[StoredCard],
    behind: Mapping[tuple[int, int], Sequence[int]],
    verdicts: Sequence[GivenVerdict],
    quorum: int,
) -> Iterator[KnownLesson]:
    """Of a shared scope, only what every user may read. No line can then give more away."""
    numbers = {each.trajectory: each.number for each in verdicts}
    proposals = [e for e in reviews.pending(db, scope_id) if e.author == cards.HANDBOOK]
    leaving = {place for each in proposals for place in each.details.replaces}
    for proposal in proposals:
        card = cards.by_id(db, proposal.card_id).card
        for change in rebase(card, proposal.changes).changes:
            if change.op == "add":
                yield KnownLesson(card.name, change.lesson, is_fixed=True)
            else:
                leaving.add((proposal.card_id, change.lesson.id))
    for stored in live:
        card = stored.card
        links = lineage.of_card(db, stored.id) if any(map(is_comment, card.lessons)) else []
        for lesson in card.lessons:
            is_private = quorum and not sharing.is_shared(card, lesson, quorum)
            if is_private or doubt(lesson) or (stored.id, lesson.id) in leaving:
                continue
            sessions = len(behind.get((stored.id, lesson.id), ()))
            own = (numbers.get(e.trajectory_id, 0) for e in links if e.lesson_id == lesson.id)
            yield KnownLesson(
                card.name, lesson, sessions, is_fixed(card, lesson), max(own, default=0)
            )


def _ranked(entries: Sequence[KnownLesson]) -> list[KnownLesson]:
    """Lessons on one error, or in like words, weigh what they weigh together."""

    def subject(entry: KnownLesson) -> str:
        trigger = entry.lesson.trigger
        return (trigger and trigger.error) or entry.lesson.text

    together: dict[Place, int] = {}
    for group in grouped(entries, subject):
        sessions = sum(max(each.sessions, 1) for each in group)
        together |= dict.fromkeys((each.place for each in group), sessions)

    def rank(entry: KnownLesson) -> tuple[bool, bool, bool, int, float]:
        lesson = entry.lesson
        date = lesson.as_of.timestamp() if lesson.as_of else 0
        weight = together.get(entry.place, 1)
        return entry.card != PROFILE, is_own(lesson), lesson.kind in _PLAIN, -weight, -date

    return sorted(entries, key=rank)


def _near(entries: Sequence[KnownLesson], verdicts: Sequence[GivenVerdict]) -> list[KnownLesson]:
    """The profile, the comments on cards, and the lessons that a new comment may contradict."""
    new = [each for each in verdicts if each.is_new]
    said = frozenset[str]().union(*(words_in(each.text) for each in new))
    always = [e for e in entries if e.card == PROFILE or is_comment(e.lesson)]
    others = [e for e in entries if e.card != PROFILE and not is_comment(e.lesson)]
    shared = [(len(said & words_in(each.lesson.text)), each) for each in others]
    near = [each for words, each in sorted(shared, key=lambda pair: -pair[0]) if words > 1]
    return _ranked(always) + near[: min(_NEAR_A_COMMENT * len(new), _MOST_NEAR)]
