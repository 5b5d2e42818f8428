"""The operations that explain and correct what was learned."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Literal

from pydantic import StrictFloat

from openviking import results
from openviking.client import tools
from openviking.client.base import BaseClient
from openviking.client.declaration import operation
from openviking.client.fields import (
    Category,
    Count,
    Id,
    IdsOrAll,
    all_as_a_word,
    with_own,
)
from openviking.client.forgetting import clearing_hooks
from openviking.domain.triggers import Trigger
from openviking.errors import InputError

if TYPE_CHECKING:
    pass

# This route serves three methods.
_forgetting = partial(
    operation, "POST /forget", "control", long=True, needs_confirm=True, handwritten=True
)


class ControlOperations(BaseClient):
    @operation(
        "GET /why", "control", names={"card": "uri"}, types={"lesson": str | None, "limit": Count}
    )
    def why(
        self, card: str, *, lesson: int | str | None = None, limit: int = 3, full: bool = False
    ) -> results.control.Why:
        """Each lesson of a card, with the sessions and messages behind it.

        A lesson has up to `limit` sources. Each has its best messages, or all if `full`.
        """
        from openviking.operations.personal.why import why

        return why(self._engine, card, lesson, limit, full=full, workplace=self._workplace)

    @operation("GET /history", "control", names={"card": "uri"}, types={"limit": Count})
    def history(self, card: str, limit: int = 20) -> list[results.control.Revision]:
        """A card's revisions as diffs, newest first.

        A card that was deleted or superseded has them too.
        """
        from openviking.operations.read.history import history

        return history(self._holder_of(card), card, limit)

    @operation("POST /undo", "control", types={"target": Id | str}, long=True)
    def undo(self, target: int | str) -> results.control.Undone:
        """Take something back, as new revisions.

        Of a card, that is its newest revision. Of a task or an import, it is all that it did.

        Args:
            target: A revision, a card, a task or an import.
        """
        from openviking.operations.curate.undo import undo

        return undo(self._holder_of(target), target)

    @operation(
        "POST /pin",
        "control",
        names={"card": "uri"},
        types={"lesson": Id | str | None},
        repeatable=True,
    )
    def pin(
        self, card: str, lesson: int | str | None = None, *, pinned: bool = True
    ) -> results.control.Pin:
        """Keep learners from changing a card or a lesson, or let them again."""
        from openviking.operations.curate import edit

        return edit.pin(self._holder_of(card), card, lesson, pinned=bool(pinned))

    @operation("POST /rules", "control", repeatable=True, tool=tools.REMEMBER)
    def remember(
        self,
        text: str,
        when: str | Trigger | None = None,
        *,
        never: str | None = None,
        first: str | None = None,
        never_edit: str | None = None,
        never_write: str | None = None,
        finish_with: str | None = None,
        propose: bool = False,
        share: bool = False,
        everywhere: bool = False,
    ) -> results.control.Remembered:
        """Add a rule to the profile. It replaces one that differs only in an amount or a negation.

        Args:
            when: Some words, or endings of file names.
            never: A command or a tool, with any arguments, that a guard is to stop.
            first: A call that must come before the one that `when` names.
            never_edit: A folder, a file or an ending that no edit may touch.
            never_write: A text that no edit may add.
            finish_with: A call that must follow the last edit.
            propose: It is an agent's, and waits for review.
            share: It holds for every user of the project.
            everywhere: It holds in all of this user's projects.
        """
        from openviking.domain.guards import Guard
        from openviking.operations.curate import rules

        guard = Guard(
            call=never or "",
            first=first or "",
            path=never_edit or "",
            text=never_write or "",
            finish=finish_with or "",
        )
        if propose and share:
            raise InputError("A proposed rule is for one user, and cannot be shared.")
        if propose:
            engine = rules.home_of_rule(self._engine, share=False, everywhere=everywhere)
            return rules.propose(engine, text, when, guard)
        return rules.remember(self._engine, text, when, guard, share=share, everywhere=everywhere)

    @operation(
        "POST /feedback",
        "control",
        types={"score": StrictFloat | None},
        defaults={"wait": False},
        repeatable=True,
        long=True,
    )
    def feedback(
        self,
        session_id: str,
        *,
        outcome: str | None = None,
        score: float | None = None,
        comment: str | None = None,
        share: bool = False,
        wait: bool = True,
    ) -> results.control.Feedback:
        """Give a verdict on a session, named by its id or its URI, which is then learned again.

        The latest holds. A `score` alone implies an outcome. The comment "" takes a comment back.

        Args:
            outcome: `success`, `failure`, `partial` or `unknown`.
            score: From 0 to 1.
            comment: It becomes a lesson.
            share: The comment is for every user of the project.
            wait: Answer once the session is learned again.
        """
        from openviking.operations.feedback.give import Given, give

        given = Given(outcome, score, comment, share)
        return give(self._engine, session_id, given, wait=wait, follow=not self._is_serving)

    @operation(
        "GET /reviews",
        "control",
        types={"ids": list[int] | None, "limit": Count},
        defaults={"ids": None},
    )
    def reviews(self, *ids: int, limit: int = 20) -> list[results.control.Review]:
        """These edits that wait for approval, or the oldest."""
        from openviking.operations.curate import review

        return review.waiting(self._engine, ids, limit)

    @operation(
        "POST /reviews/approve",
        "control",
        types={"ids": IdsOrAll},
        long=True,
        prepare=all_as_a_word,
    )
    def approve(self, *ids: int | Literal["all"]) -> results.control.Decision:
        """Apply all of these edits, or on an error none."""
        from openviking.operations.curate import review

        return review.decide(self._engine, ids, approve=True)

    @operation(
        "POST /reviews/reject", "control", types={"ids": IdsOrAll}, long=True, prepare=all_as_a_word
    )
    def reject(self, *ids: int | Literal["all"]) -> results.control.Decision:
        """Drop these edits.

        The lessons that they add are not proposed again.
        """
        from openviking.operations.curate import review

        return review.decide(self._engine, ids, approve=False)

    @_forgetting(names={"session": "uri"}, afterwards=clearing_hooks("sessions"))
    def forget(self, session: str, *, dry_run: bool = False) -> results.control.Forgetting:
        """Erase a session, by its URI or id, and every lesson that it had a part in writing."""
        from openviking.operations.erase import forget

        return forget.forget_session(self._engine, session, dry_run=dry_run)

    @_forgetting(prepare=with_own("user"), afterwards=clearing_hooks("user"))
    def forget_user(self, *, dry_run: bool = False) -> results.control.Forgetting:
        """Erase this client's user from its project. Other users keep their lessons."""
        from openviking.operations.erase import forget

        return forget.forget_user(self._engine, dry_run=dry_run)

    @_forgetting(prepare=with_own("project"), afterwards=clearing_hooks("project"))
    def forget_project(self, *, dry_run: bool = False) -> results.control.Forgetting:
        """Erase this client's project, for every user of its account."""
        from openviking.operations.erase import forget

        return forget.forget_project(self._engine, dry_run=dry_run)

    @operation("POST /relearn", "control", defaults={"wait": False}, long=True, needs_confirm=True)
    def relearn(
        self,
        *,
        mode: str | None = None,
        dry_run: bool = False,
        wait: bool = True,
        progress: Callable[[results.control.Relearning], object] | None = None,
    ) -> results.control.Relearning:
        """Learn the archives again with the current learner, or go on doing so.

        Args:
            mode: `per_trajectory` or `batch`.
            wait: Answer once it has ended.
        """
        from openviking.operations.curate.relearn import relearn

        report = relearn(self._engine, mode, dry_run=dry_run, wait=wait, progress=progress)
        if self._is_serving:
            self._engine.worker.wake()
        return report

    @operation("GET /effects", "control")
    def effects(self) -> results.control.Effects:
        """Each card's uses and success rate, and with a holdout its lift."""
        from openviking.operations.evaluate.effects import effects

        return effects(self._engine)

    @operation("PATCH /notes", "notes", types={"category": Category}, result_name="uri")
    def move(self, uri: str, category: str) -> str:
        """Put a note into another category.

        Returns its new URI.
        """
        from openviking.operations.curate import notes

        return notes.move_note(self._engine, uri, category)

    @operation("POST /reflect", "notes", long=True, needs_body=False)
    def reflect(self, *, dry_run: bool = False) -> results.control.Reflection:
        """Merge and mend the scope's cards. It answers when that is done.

        A dry run asks the model too.
        """
        from openviking.operations.curate.reflect import reflect

        return reflect(self._engine, dry_run=dry_run)
