"""Who may read each lesson of a shared card, and what a few users' sessions may change in it.

The quorum is `memory.shared_min_users`. A user is the id of their scope.
"""

import re
from collections import Counter
from collections.abc import Set

from openviking.domain.cards import Audience, Card, Change, in_section_order
from openviking.domain.digests import digest
from openviking.domain.edits import Applied, restates, worth
from openviking.domain.lessons import POLICY_KEY, Lesson
from openviking.domain.patterns import regex

# A lesson's supporters are counted up to this many, which is also the largest quorum.
MOST_USERS = 20
# The key of the card's name among its audiences.
NAME = 0
SHARED_WITH_ALL = "It is shared with every user."

_QUOTATION = regex(
    r"\b(?:user|customer)s?\b.{0,80}\b(?:asked|said|wrote|says|asks)\W{0,2}[“\"]", re.IGNORECASE
)
_NOBODY = Audience(wording="")


def wording_of(lesson: Lesson) -> str:
    text = lesson.text + lesson.before_call + (repr(lesson.guard) if lesson.guard else "")
    return digest(text, repr(lesson.trigger), str(lesson.is_vouched_for))[:8]


def audience_of(card: Card, lesson: Lesson) -> Audience | None:
    """None if its present wording has not been checked."""
    found = card.audiences.get(lesson.id)
    return found if found and found.wording == wording_of(lesson) else None


def is_clean(card: Card, lesson: Lesson) -> bool:
    """Whether it holds nothing of any one user."""
    audience = audience_of(card, lesson)
    return bool(audience and not audience.private and not _quotes(lesson))


def is_shared(card: Card, lesson: Lesson, quorum: int) -> bool:
    return is_clean(card, lesson) and _is_backed(card, lesson, quorum)


def may_read(card: Card, lesson: Lesson, user: int, quorum: int) -> bool:
    audience = audience_of(card, lesson)
    if not audience or (audience.private and user not in audience.readers):
        return False
    return user in audience.users or (_is_backed(card, lesson, quorum) and not _quotes(lesson))


def may_read_name(card: Card, user: int) -> bool:
    audience = card.audiences.get(NAME)
    return bool(audience and (not audience.private or user in audience.readers))


def standing(card: Card, lesson: Lesson, quorum: int) -> str:
    """A sentence on who gets the lesson."""
    if is_shared(card, lesson, quorum):
        return SHARED_WITH_ALL
    if lesson.copied and not is_clean(card, lesson):
        return "It is not shared, since it was copied in and has words that few users here use."
    if not is_clean(card, lesson):
        return "It is not shared, since it quotes a user or holds a word of one user alone."
    users = len(card.audiences[lesson.id].users)
    return f"It is not shared yet: {users} of the {quorum} users that it needs support it."


def seen_by(card: Card, user: int, quorum: int) -> Card:
    """The lessons that this user may read. Their counts are of users, not of sessions."""
    readable = [each for each in card.lessons if may_read(card, each, user, quorum)]
    replaced = {each.replaces for each in readable}
    lessons = []
    for lesson in readable:
        if lesson.id in replaced and not lesson.protected:
            continue
        users = len(card.audiences[lesson.id].users)
        # Past its kind, a key may hold a session's words.
        key = lesson.key and f"{lesson.key.partition(':')[0]}:"
        cost = users if lesson.cost else 0
        about = lesson.about if key == POLICY_KEY else ""
        lessons.append(lesson.but(support=users, cost=cost, key=key, about=about, as_of=None))
    return Card(name=card.name, lessons=tuple(lessons), learners=card.learners, pinned=card.pinned)


def has_other_supporters(card: Card, lesson: Lesson, users: Set[int]) -> bool:
    """Whether anyone besides these users stands behind it."""
    return lesson.is_vouched_for or not users >= set(_users(card, lesson))


def guarded(before: Card, applied: Applied, users: Set[int], quorum: int, room: int) -> Applied:
    """Hold back what an edit from these users' sessions would do to other users' lessons.

    A new wording becomes a lesson of its own, which hides the old one from whoever may read it.
    A lesson is retired once a quorum has doubted it.
    """
    guard = _Guard(before, applied.card, users, quorum)
    for change in applied.changes:
        old = before.lesson(change.lesson.id)
        if old and change.op == "revise" and has_other_supporters(before, old, users):
            guard.fork(old, change)
        elif old and change.op == "retire" and has_other_supporters(before, old, users):
            guard.doubt(old, change)
        else:
            guard.changes.append(change)
    guard.trim(room)
    return Applied(guard.card(), guard.changes, applied.remarks)


class _Guard:
    def __init__(self, before: Card, edited: Card, users: Set[int], quorum: int) -> None:
        self._before = before
        self._edited = edited
        self._users = users
        self._quorum = quorum
        self._lessons = list(edited.lessons)
        self._audiences = dict(edited.audiences)
        self._next_id = edited.next_id
        self.changes: list[Change] = []

    def card(self) -> Card:
        lessons = in_section_order(self._lessons)
        return self._edited.but(lessons=lessons, next_id=self._next_id, audiences=self._audiences)

    def fork(self, old: Lesson, change: Change) -> None:
        place = self._put_back(old)
        wanted = change.lesson
        for other in self._lessons:
            if other.replaces == old.id and restates(wanted.text, other.text):
                self.changes.append(Change(op="confirm", lesson=other, cited=change.cited))
                return
        fork = wanted.but(id=self._next_id, replaces=old.id, key=None, support=0, approved=False)
        self._next_id += 1
        self._lessons.insert(place + 1, fork)
        self.changes.append(Change(op="add", lesson=fork, cited=change.cited))

    def doubt(self, old: Lesson, change: Change) -> None:
        audience = self._audiences.get(old.id, _NOBODY)
        doubters = {*audience.doubters, *self._users}
        if len(doubters) >= self._quorum:
            self.changes.append(change)
            return
        self._audiences[old.id] = audience.but(doubters=tuple(sorted(doubters)))
        self._put_back(old)

    def trim(self, room: int) -> None:
        """Shared lessons and the others each have this room, so neither crowds the other out."""
        before = self._before
        counted = [e for e in self._lessons if not (e.protected or e.id in self._edited.outgoing)]
        shared = [each for each in counted if is_shared(before, each, self._quorum)]
        others = [each for each in counted if each not in shared]
        replaced = {each.replaces for each in shared}
        while len(shared) > room:
            self._evict(shared, min(shared, key=lambda e: (e.id not in replaced, self._worth(e))))
        while len(others) > room:
            # The users who have the most give up one of theirs.
            held = Counter(map(self._owners, others))
            self._evict(others, min(others, key=lambda e: (-held[self._owners(e)], self._worth(e))))

    def _owners(self, lesson: Lesson) -> frozenset[int]:
        return frozenset(_users(self._before, lesson) or self._users)

    def _worth(self, lesson: Lesson) -> tuple[float, int]:
        return worth(lesson.but(support=len(self._owners(lesson)), cost=0)), lesson.id

    def _evict(self, among: list[Lesson], lesson: Lesson) -> None:
        among.remove(lesson)
        self._lessons.remove(lesson)
        self.changes.append(Change(op="evict", lesson=lesson))

    def _put_back(self, old: Lesson) -> int:
        """Returns its place."""
        ids = [lesson.id for lesson in self._lessons]
        if old.id in ids:
            place = ids.index(old.id)
            self._lessons[place] = old
        else:
            place = min(self._before.lessons.index(old), len(ids))
            self._lessons.insert(place, old)
        return place


def _users(card: Card, lesson: Lesson) -> tuple[int, ...]:
    return card.audiences.get(lesson.id, _NOBODY).users


def _is_backed(card: Card, lesson: Lesson, quorum: int) -> bool:
    return lesson.is_vouched_for or len(_users(card, lesson)) >= quorum


def _quotes(lesson: Lesson) -> bool:
    return not lesson.by_hand and bool(_QUOTATION.search(lesson.text))
