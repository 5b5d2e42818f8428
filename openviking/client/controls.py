"""The client's methods that put a person in control of what was learned."""

from collections.abc import Callable, Iterable

from openviking.client import effects, explaining, forgetting, relearning, revising
from openviking.client.asking import ask, card_named, take_in_edits
from openviking.client.effects import Effects
from openviking.client.engine import Engine
from openviking.client.explaining import Why
from openviking.client.forgetting import Forgetting
from openviking.client.relearning import Relearning
from openviking.client.revising import Decision, Review, Revision, Undone
from openviking.client.sessions import at_least
from openviking.errors import InputError, NotFoundError

# Reviews by their ids, or "all".
Reviews = int | Iterable[int] | str


class Controls:
    """A card is given by its URI or its name."""

    _engine: Engine

    def why(
        self, card: str, *, lesson: int | None = None, limit: int = 3, full: bool = False
    ) -> Why:
        """Each lesson with up to `limit` sources. Each has its best messages, or all if `full`."""
        take_in_edits(self._engine, card)
        with self._engine.ledger.read() as db:
            stored = card_named(db, self._engine, card)
            lessons = [each for each in stored.card.lessons if lesson in (None, each.id)]
            if lesson is not None and not lessons:
                raise NotFoundError(f"{stored.card.name} has no lesson L{lesson}.")
            return explaining.why(db, stored, lessons, at_least(0, "limit", limit), full)

    def history(self, card: str, limit: int = 20) -> list[Revision]:
        """Newest first. A card that was deleted or superseded has one too."""
        return revising.history(self._engine, card, at_least(1, "limit", limit))

    def undo(self, target: int | str) -> Undone:
        """Take back a revision, a card's newest one, or all that a task or an import did."""
        return revising.undo(self._engine, target)

    def pin(self, card: str, lesson: int | None = None, *, pinned: bool = True) -> None:
        """Keep learners from changing a card, or one of its lessons."""
        take_in_edits(self._engine, card)
        with self._engine.ledger.read() as db:
            card_id = card_named(db, self._engine, card).id
        lesson = None if lesson is None else _number("lesson", lesson)
        ask(self._engine, "pin", {"card": card_id, "lesson": lesson, "pinned": bool(pinned)})

    def reviews(self, *ids: int, limit: int = 20) -> list[Review]:
        """These edits that wait for approval, or the oldest."""
        return revising.waiting(self._engine, ids, at_least(1, "limit", limit))

    def approve(self, reviews: Reviews) -> Decision:
        return revising.decide(self._engine, _ids(reviews), approve=True)

    def reject(self, reviews: Reviews) -> Decision:
        """The lessons that they add are not proposed again."""
        return revising.decide(self._engine, _ids(reviews), approve=False)

    def forget(self, session: str, *, dry_run: bool = False) -> Forgetting:
        """Erase a session, by its URI or id, and every lesson that it had a part in writing."""
        return forgetting.forget_session(self._engine, session, dry_run=dry_run)

    def forget_project(self, *, dry_run: bool = False) -> Forgetting:
        """Erase this client's project, for every user of its account."""
        return forgetting.forget_project(self._engine, dry_run=dry_run)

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
        return relearning.relearn(
            self._engine, plan, dry_run=dry_run, wait=wait, progress=progress or (lambda _: None)
        )

    def effects(self) -> Effects:
        """How the sessions ended that each card was recalled for."""
        return effects.effects(self._engine)


def _ids(reviews: Reviews) -> list[int] | None:
    if reviews == "all":
        return None
    if isinstance(reviews, str):
        raise InputError(f'{reviews[:40]!r} names no review. Give ids as numbers, or "all".')
    return [_number("review", n) for n in (reviews if isinstance(reviews, Iterable) else [reviews])]


def _number(what: str, value: int) -> int:
    if at_least(1, f"a {what}'s id", value) >= 2**53:
        raise NotFoundError(f"There is no {what} {value}.")
    return value
