"""The reasons for which the worker holds a lesson, besides what the lesson itself says."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from sqlalchemy import Connection

from openviking.domain.edits import restates
from openviking.domain.lessons import Lesson, is_stated
from openviking.domain.messages import Message
from openviking.domain.trajectories import Source
from openviking.domain.trust.check import doubt
from openviking.domain.trust.mentions import actions
from openviking.domain.trust.objections import Objections, objections_in
from openviking.errors import LearningError
from openviking.store.cards import cards, held
from openviking.store.files.reconcile import FileReconciler
from openviking.store.sessions import sessions, trajectories
from openviking.store.sessions.sessions import Archive


@dataclass
class Vetting:
    """Judges the lessons of one reply."""

    db: Connection
    # By the trajectories' ids.
    _objections: dict[int, Objections] = field(default_factory=dict)

    def reason(self, lesson: Lesson, sources: Sequence[Source], waiting: Sequence[Lesson]) -> str:
        """`waiting` are held already. They stay so, whichever session teaches them again."""
        twins = (each for each in waiting if restates(lesson.text, each.text))
        if reason := doubt(lesson) or next((each.risk for each in twins), ""):
            return reason
        if not actions(lesson.text, lesson.failed_call):
            return ""
        reasons = (self._objections_to(source).reason_against(lesson) for source in sources)
        return next(filter(None, reasons), "")

    def _objections_to(self, source: Source) -> Objections:
        if source.id not in self._objections:
            self._objections[source.id] = objections_in(self._messages_around(source))
        return self._objections[source.id]

    def _messages_around(self, source: Source) -> list[Message]:
        """A commit may fall between a call and the objection to it, so the next archive counts."""
        if not (archive_id := trajectories.archive_id_of(self.db, source.id)):
            return []
        archive = sessions.get_archive(self.db, archive_id)
        both = filter(None, (archive, sessions.neighbour(self.db, archive, 1)))
        return [m for each in both for m in sessions.archived_messages(self.db, each.id)]


def objections_made(db: Connection, archive: Archive, messages: Sequence[Message]) -> Objections:
    """Those in an archive, to its own calls or to those of the one before."""
    previous = sessions.neighbour(db, archive, -1)
    earlier = sessions.archived_messages(db, previous.id) if previous else []
    return objections_in([*earlier, *messages], start=len(earlier))


def hold_objected(
    db: Connection, files: FileReconciler, scope_id: int, objections: Objections
) -> None:
    """For lessons that stand already. One user's objection reaches only their own cards."""

    def judge(lesson: Lesson) -> str:
        return "" if is_stated(lesson) else objections.reason_against(lesson)

    for stored in cards.all_live(db, scope_id):
        if any(map(judge, stored.card.lessons)):
            # A card whose file is broken takes no edit.
            with suppress(LearningError):
                held.take_off(db, files.open_card(stored.card.name), judge, None)
