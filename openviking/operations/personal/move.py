"""Moves to the personal profile what two of a user's repositories have both learned. In the worker.

The originals stay in their projects with their guards, and the line cites their sources. It goes
again once fewer than two projects have it. While a line stands, its fingerprint is among the
profile's `banned`, so one that a person takes away in any way is never written again.
"""

import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from openviking.domain.cards import Card, Change, in_section_order
from openviking.domain.edits import MOST_FACTS
from openviking.domain.history import Link
from openviking.domain.lessons import Lesson
from openviking.domain.personal.naming import names_in, uncommon_in, words_of
from openviking.domain.personal.twins import as_personal
from openviking.domain.rules import contradicts, says_the_same
from openviking.domain.uris import PROFILE
from openviking.store.cards import cards, lineage
from openviking.store.cards.cards import NewRevision, StoredCard
from openviking.store.personal import originals
from openviking.store.personal.asking import MOVE_ACTION, projects_of_user
from openviking.store.personal.originals import Original
from openviking.store.scopes import ensure_scope, find_scope
from openviking.transcripts.projects import FOLDER
from openviking.worker.requests import Handler, NoResult, UnitOfWork

AUTHOR = "personal"
_MOVED = "it was learned in two projects, and names nothing of them"
_WITHDRAWN = "two projects no longer bear it out"
_FEWEST_PROJECTS = 2
# The rest of the profile is kept for what a person writes.
_MOST_MOVED = MOST_FACTS // 3


@dataclass(frozen=True)
class MoveArguments:
    """It concerns the user of the request's scope."""


class _Mover:
    def __init__(self, unit: UnitOfWork) -> None:
        self._unit = unit
        self._db = unit.db
        self._home = unit.scope.personal
        # A key for one project could otherwise write here, and find out what another has learned.
        closed = originals.projects_with_keys(unit.db, unit.scope)
        every = projects_of_user(unit.db, unit.scope).items()
        self._projects = {scope_id: name for scope_id, name in every if name not in closed}

    def run(self) -> None:
        found = originals.find(self._db, self._projects)
        twins = {
            key: group
            for key, group in found.by_key.items()
            if _are_enough(group) and key not in found.struck
        }
        if self._profile().id:
            if self._unit.open(self._profile().id).card.pinned:
                return
            self._follow(twins)
        if self._unit.settings.personal_learning and not self._unit.review:
            for group in twins.values():
                self._move(group)

    def _profile(self) -> StoredCard:
        return cards.load(self._db, find_scope(self._db, self._home), self._home, PROFILE)

    def _follow(self, twins: dict[str, list[Original]]) -> None:
        """Give each moved line the sources that its originals now have, or take it back."""
        for line in (each for each in self._profile().card.lessons if not each.protected):
            stored = self._profile()
            if group := twins.get(line.key or str(as_personal(line).key)):
                self._relink(stored, line, group)
            elif line.key:
                card = stored.card.without({line.id})
                card = card.but(banned=card.banned - {line.fingerprint})
                changes = [Change(op="retire", lesson=line)]
                revision = NewRevision(AUTHOR, card, changes, remark=_WITHDRAWN)
                cards.revise_or_remove(self._db, stored, revision)

    def _relink(self, stored: StoredCard, line: Lesson, group: Sequence[Original]) -> None:
        links = self._links(line, group)
        had = (each for each in lineage.of_card(self._db, stored.id) if each.lesson_id == line.id)
        lineage.unlink(self._db, stored.id, set(had) - set(links))
        lineage.link(self._db, stored.id, links)
        if not line.key:
            # It was read from a file that had outlived its ledger.
            keyed = line.but(key=group[0].line.key, support=len(links))
            lessons = tuple(keyed if each.id == line.id else each for each in stored.card.lessons)
            card = stored.card.but(lessons=lessons, banned=stored.card.banned | {keyed.fingerprint})
            cards.save_state(self._db, stored.id, card)

    def _move(self, group: Sequence[Original]) -> None:
        if not _has_room_for(self._profile().card, group[0].line):
            return
        if not (group := self._cleared(group)):
            return
        ensure_scope(self._db, self._home)
        stored = self._unit.open(cards.ensure(self._db, self._profile()))
        card = stored.card
        shortest = min((each.line for each in group), key=lambda each: (len(each.text), each.text))
        line = shortest.but(id=card.next_id)
        card = card.but(
            lessons=in_section_order([*card.lessons, line]),
            next_id=line.id + 1,
            learners=(AUTHOR,),
            banned=card.banned | {line.fingerprint},
        )
        changes, links = [Change(op="add", lesson=line)], self._links(line, group)
        cards.revise(
            self._db, stored, NewRevision(AUTHOR, card, changes, link=links, remark=_MOVED)
        )

    def _cleared(self, group: Sequence[Original]) -> list[Original]:
        """Those that may leave their projects, if they are enough. The cheap checks come first."""
        group = [each for each in group if not uncommon_in(each.line)]
        if not _are_enough(group):
            return []
        group = list(filter(self._is_from_a_repository, group))
        if not _are_enough(group):
            return []
        said = {word for each in group for word in words_of(each.line)}
        return group if all(said.isdisjoint(self._names(each)) for each in group) else []

    def _is_from_a_repository(self, original: Original) -> bool:
        """A service's customer has no repositories, and must not be followed between projects."""
        behind = originals.tasks_behind(self._db, original)
        if not behind or any(each.review for each in behind):
            return False
        # Left unset, it is on only for a person's own history with a coding agent.
        is_unset = self._unit.settings.user_memory is None
        is_owners = is_unset and any(each.user_memory and each.was_imported for each in behind)
        return is_owners or originals.has_run_commands(self._db, original.scope_id)

    def _names(self, original: Original) -> set[str]:
        project = self._projects[original.scope_id]
        behind = originals.tasks_behind(self._db, original)
        messages = list(originals.messages_of(self._db, original.scope_id, behind))
        return names_in(messages, self._checkouts_of(project), project)

    def _checkouts_of(self, project: str) -> Iterator[str]:
        for file in (self._unit.workspace.root / FOLDER).glob("*.json"):
            with suppress(OSError, ValueError, TypeError, KeyError):
                kept = json.loads(file.read_bytes())
                if (kept["account"], kept["project"]) == (self._home.account, project):
                    yield str(kept["root"])

    def _links(self, line: Lesson, group: Sequence[Original]) -> list[Link]:
        links = (link for each in group for link in originals.links_of(self._db, each))
        return [link._replace(lesson_id=line.id) for link in links]


def _are_enough(group: Sequence[Original]) -> bool:
    return len({each.scope_id for each in group}) >= _FEWEST_PROJECTS


def _has_room_for(profile: Card, line: Lesson) -> bool:
    """Not if it has or had the line, or has one that says otherwise."""
    if profile.pinned or line.fingerprint in profile.banned:
        return False
    if any(as_personal(each).key == line.key for each in (*profile.lessons, *profile.struck)):
        return False
    if sum(not each.protected for each in profile.lessons) >= _MOST_MOVED:
        return False
    peers = [each for each in profile.lessons if each.kind == line.kind]
    if line.kind == "pitfall":
        return all(each.trigger != line.trigger for each in peers)
    return not any(
        says_the_same(e.text, line.text) or contradicts(e.text, line.text) for e in peers
    )


def _apply(unit: UnitOfWork, _: MoveArguments) -> NoResult:
    _Mover(unit).run()
    return NoResult()


MOVE = Handler(MOVE_ACTION, MoveArguments, NoResult, _apply)
