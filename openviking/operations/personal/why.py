"""`why` for any card. A personal line's sources are in the user's projects. It only reads."""

from collections import defaultdict
from dataclasses import replace
from itertools import chain, zip_longest

from sqlalchemy import Connection

from openviking.domain.history import Link
from openviking.domain.lessons import Lesson
from openviking.domain.personal.twins import as_personal
from openviking.domain.uris import PROFILE, names_personal_profile
from openviking.engine import Engine
from openviking.operations.lookup import at_least
from openviking.operations.read import why as in_project
from openviking.recall.checkout.workplace import Workplace
from openviking.results.control import Evidence, LessonOrigin, Why
from openviking.store.cards import cards, lineage, revisions
from openviking.store.cards.cards import StoredCard
from openviking.store.personal.asking import projects_of_user

_EVERYWHERE = "It holds in all of the user's projects."


def why(
    engine: Engine,
    card: str,
    lesson: int | str | None,
    limit: int,
    *,
    full: bool,
    workplace: Workplace | None,
) -> Why:
    if not (engine.scope.is_personal or names_personal_profile(card)):
        return in_project.why(engine, card, lesson, limit, full=full, workplace=workplace)
    at_least(0, "limit", limit)
    home = engine.within(engine.scope.personal)
    found = in_project.why(home, card, lesson, 0, full=False)
    if not names_personal_profile(found.uri):
        return found
    with home.read_scope() as (db, scope_id):
        stored = cards.load(db, scope_id, home.scope, PROFILE)
        explainer = _Explainer(db, stored, engine.access.project, limit, full)
        return replace(found, lessons=list(map(explainer.explained, found.lessons)))


class _Explainer:
    """A key that is limited to one project gets no other's source, count or path."""

    def __init__(
        self, db: Connection, stored: StoredCard, only: str | None, limit: int, full: bool
    ) -> None:
        self._db = db
        self._card = stored.card
        self._only = only
        self._limit = limit
        self._reader = in_project.EvidenceReader(db, full=full)
        projects = projects_of_user(db, stored.address.scope).items()
        self._links = {
            project: lineage.own_links(db, stored.id, scope_id)[::-1]
            for scope_id, project in sorted(projects, key=lambda each: each[1])
            if only in (None, project)
        }

    def explained(self, origin: LessonOrigin) -> LessonOrigin:
        by_project = defaultdict(list)
        for project, links in self._links.items():
            for link in sorted(links, key=lambda each: not each.mark):
                if link.lesson_id == origin.id:
                    by_project[project].append((project, link))
        # Each project has a turn, so that a few sources show more than one.
        sources = list(filter(None, chain(*zip_longest(*by_project.values()))))
        remark = "" if self._only else origin.remark
        if origin.origin not in ("hand", "policy"):
            where = f"It was learned in the projects {' and '.join(by_project)}."
            origin, remark = replace(origin, origin="personal"), "" if self._only else where
        return replace(
            origin,
            remark=f"{remark} {_EVERYWHERE}".strip(),
            source_count=len(sources),
            sources=[self._evidence(origin.id, *each) for each in sources[: self._limit]],
        )

    def _evidence(self, lesson_id: int, project: str, link: Link) -> Evidence:
        lessons = [each for each in self._card.lessons if each.id == lesson_id]
        source = link.trajectory_id
        found = self._reader.evidence(
            source, lessons, self._cited(source, lessons), wrote=link.mark
        )
        return replace(found, project=project)

    def _cited(self, source: int, lessons: list[Lesson]) -> tuple[int, ...]:
        """The messages that were recorded as teaching the line's original."""
        keys = {each.key for each in lessons}
        for card_id in sorted(lineage.cards_citing_any(self._db, [source])):
            for record in revisions.of_trajectories(self._db, card_id, [source]):
                for change in record.changes:
                    if source in change.cited and as_personal(change.lesson).key in keys:
                        return change.cited[source]
        return ()
