"""The client's methods that put a person in control of what was learned."""

import re
from collections.abc import Callable, Sequence
from typing import Any, Literal

from openviking.client.sessions import at_least
from openviking.engine import Engine
from openviking.errors import NotFoundError
from openviking.operations import effects, forget, history, relearn, review, undo, why
from openviking.operations.requests import card_named, submit_and_wait, sync_hand_edits
from openviking.results.control import (
    Decision,
    Effects,
    Forgetting,
    Pin,
    Relearning,
    Review,
    Revision,
    Undone,
    Why,
)


class Controls:
    """A card is given by its URI or its name, and a lesson as 3 or "L3"."""

    _engine: Engine

    def why(
        self, card: str, *, lesson: int | str | None = None, limit: int = 3, full: bool = False
    ) -> Why:
        """Each lesson with up to `limit` sources. Each has its best messages, or all if `full`."""
        lesson = _lesson(lesson)
        sync_hand_edits(self._engine, card)
        with self._engine.ledger.read() as db:
            stored = card_named(db, self._engine, card)
            lessons = [each for each in stored.card.lessons if lesson in (None, each.id)]
            if lesson is not None and not lessons:
                raise NotFoundError(f"{stored.card.name} has no lesson L{lesson}.")
            return why.why(db, stored, lessons, at_least(0, "limit", limit), full)

    def history(self, card: str, limit: int = 20) -> list[Revision]:
        """Newest first. A card that was deleted or superseded has one too."""
        return history.history(self._engine, card, at_least(1, "limit", limit))

    def undo(self, target: int | str) -> Undone:
        """Take back a revision, a card's newest one, or all that a task or an import did."""
        return undo.undo(self._engine, target)

    def pin(self, card: str, lesson: int | str | None = None, *, pinned: bool = True) -> Pin:
        """Keep learners from changing a card, or one of its lessons."""
        lesson = _lesson(lesson)
        sync_hand_edits(self._engine, card)
        with self._engine.ledger.read() as db:
            stored = card_named(db, self._engine, card)
        submit_and_wait(
            self._engine, "pin", {"card": stored.id, "lesson": lesson, "pinned": bool(pinned)}
        )
        return Pin(stored.address.uri, lesson, bool(pinned))

    def reviews(self, *ids: int, limit: int = 20) -> list[Review]:
        """These edits that wait for approval, or the oldest."""
        numbers = [_number("review", each) for each in ids]
        return review.waiting(self._engine, numbers, at_least(1, "limit", limit))

    def approve(self, *ids: int | Literal["all"]) -> Decision:
        """All of these edits, or on an error none."""
        return review.decide(self._engine, _reviews(ids), approve=True)

    def reject(self, *ids: int | Literal["all"]) -> Decision:
        """The lessons that they add are not proposed again."""
        return review.decide(self._engine, _reviews(ids), approve=False)

    def forget(self, session: str, *, dry_run: bool = False) -> Forgetting:
        """Erase a session, by its URI or id, and every lesson that it had a part in writing."""
        return forget.forget_session(self._engine, session, dry_run=dry_run)

    def forget_project(self, *, dry_run: bool = False) -> Forgetting:
        """Erase this client's project, for every user of its account."""
        return forget.forget_project(self._engine, dry_run=dry_run)

    def relearn(
        self,
        *,
        mode: str | None = None,
        dry_run: bool = False,
        wait: bool = True,
        progress: Callable[[Relearning], object] | None = None,
    ) -> Relearning:
        """Learn the archives again with the current learner, or go on doing so."""
        plan = self._engine.plan(mode)
        return relearn.relearn(
            self._engine, plan, dry_run=dry_run, wait=wait, progress=progress or (lambda _: None)
        )

    def effects(self) -> Effects:
        """How the sessions ended that each card was recalled for."""
        return effects.effects(self._engine)


def _reviews(ids: Sequence[int | str]) -> list[int] | None:
    """None for all."""
    return None if ids == ("all",) else [_number("review", each) for each in ids]


def _lesson(given: int | str | None) -> int | None:
    if isinstance(given, str) and (found := re.fullmatch(r"[Ll]?(\d{1,15})", given.strip())):
        given = int(found[1])
    return None if given is None else _number("lesson", given)


def _number(what: str, given: Any) -> int:
    if (number := at_least(1, f"a {what}'s id", given)) >= 2**53:
        raise NotFoundError(f"There is no {what} {number}.")
    return number
