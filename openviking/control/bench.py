"""One request's hold on the cards, within one transaction."""

from functools import cached_property

from sqlalchemy import Connection

from openviking.domain.steps import Step
from openviking.store import cards, steps
from openviking.store.cards import StoredCard
from openviking.store.files.reconcile import FileReconciler
from openviking.store.files.workspace import Workspace


class UnitOfWork:
    def __init__(
        self, db: Connection, workspace: Workspace, scope_id: int, max_lessons: int
    ) -> None:
        self.db = db
        self.scope_id = scope_id
        self.max_lessons = max_lessons
        self._workspace = workspace

    @cached_property
    def step_id(self) -> int:
        """The request's revisions share a step, and so are undone together."""
        return steps.save(self.db, Step("other"))

    def open(self, card_id: int) -> StoredCard:
        """With any hand edit taken in. Raises LearningError if its file is broken."""
        stored = cards.by_id(self.db, card_id)
        address = stored.address
        FileReconciler(self.db, self._workspace, stored.scope_id, address.scope).open_card(
            address.name
        )
        return cards.by_id(self.db, card_id)
