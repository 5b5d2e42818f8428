"""The lessons of a user's projects that a personal line may rest on, and their sessions."""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from sqlalchemy import Connection, or_, select

from openviking.domain.cards import Card
from openviking.domain.history import Link
from openviking.domain.lessons import Lesson, is_comment
from openviking.domain.messages import Message
from openviking.domain.personal.twins import as_personal, may_move
from openviking.domain.trust.check import doubt
from openviking.domain.uris import Scope
from openviking.store.cards import lineage
from openviking.store.db.rows import rows_among
from openviking.store.db.schema import api_keys, cards, documents, tasks, trajectories
from openviking.store.db.schema import sessions as sessions_table
from openviking.store.sessions import past_calls, sessions

# The sessions of an original that are read for names.
_MOST_ARCHIVES = 3


class Original(NamedTuple):
    scope_id: int
    card_id: int
    lesson: Lesson
    # The same as a personal line.
    line: Lesson


class SourceTask(NamedTuple):
    archive_id: int
    review: bool
    user_memory: bool
    was_imported: bool


@dataclass
class Originals:
    # By the key that their personal line would have.
    by_key: dict[str, list[Original]] = field(default_factory=lambda: defaultdict(list))
    # The keys of those that a person has deleted or reworded in any project.
    struck: set[str] = field(default_factory=set)


def find(db: Connection, scope_ids: Collection[int]) -> Originals:
    state = cards.c.state
    may_have_one = or_(
        documents.c.kind == "profile", state.contains('"error":'), state.contains('"rule"')
    )
    query = select(documents.c.scope_id, documents.c.harmful, cards.c.id, state)
    query = query.join(documents, documents.c.id == cards.c.id).where(may_have_one)
    found = Originals()
    for row in rows_among(db, query.order_by(cards.c.id), documents.c.scope_id, scope_ids):
        card = Card.model_validate_json(row.state)
        for lesson in filter(may_move, card.struck):
            found.struck.add(str(as_personal(lesson).key))
        for lesson in filter(_is_learned_and_trusted, () if row.harmful else card.lessons):
            line = as_personal(lesson)
            found.by_key[str(line.key)].append(Original(row.scope_id, row.id, lesson, line))
    return found


def _is_learned_and_trusted(lesson: Lesson) -> bool:
    """What a person wrote or vouched for, they did for one project."""
    if lesson.by_hand or lesson.approved or lesson.risk or is_comment(lesson):
        return False
    return may_move(lesson) and not doubt(lesson.but(pinned=False))


def links_of(db: Connection, original: Original) -> list[Link]:
    links = lineage.of_card(db, original.card_id)
    return [each for each in links if each.lesson_id == original.lesson.id]


def tasks_behind(db: Connection, original: Original) -> list[SourceTask]:
    """Newest first."""
    was_imported = sessions_table.c.head.is_not(None)
    query = select(tasks.c.archive_id, tasks.c.review, tasks.c.user_memory, was_imported)
    query = query.select_from(trajectories.join(tasks).join(sessions_table))
    sources = [each.trajectory_id for each in links_of(db, original)]
    rows = rows_among(db, query, trajectories.c.id, sources)
    return sorted({SourceTask(*row) for row in rows}, reverse=True)


def messages_of(db: Connection, scope_id: int, behind: Sequence[SourceTask]) -> Iterator[Message]:
    """Those of the newest of these archives, and of the project's newest."""
    newest = past_calls.newest_archive(db, scope_id)
    for archive_id in {newest, *(each.archive_id for each in behind[:_MOST_ARCHIVES])}:
        yield from sessions.archived_messages(db, archive_id)


def has_run_commands(db: Connection, scope_id: int) -> bool:
    return any(each.part.shell_line for each in past_calls.of_sessions_since(db, scope_id, 0))


def projects_with_keys(db: Connection, scope: Scope) -> set[str]:
    """Those in which a key that opens nothing else can commit as this user."""
    keys = api_keys.c
    is_for_user = keys.user.is_(None) | (keys.user == scope.user)
    query = select(keys.project).where(keys.account == scope.account, keys.project.is_not(None))
    return set(db.scalars(query.where(is_for_user)))
