"""Writing a consolidation's edits to the ledger, after checking that they still hold."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from openviking.domain.cards import Card
from openviking.domain.edits import Applied, Edit, apply_edit, carry_over, why_not_supersede
from openviking.domain.similarity import RELEVANT, SAME_WORDS, TWIN, Signature
from openviking.domain.steps import Step
from openviking.store import cards, reviews
from openviking.store.cards import NewRevision, StoredCard
from openviking.store.trajectories import PendingTrajectory
from openviking.worker.candidates import Catalogue
from openviking.worker.providers import Attributed


class StaleError(Exception):
    """The reply was made without knowing something. Ask again, showing `card`."""

    def __init__(self, card: str) -> None:
        self.card = card


@dataclass
class Reviser:
    """Applies one reply, inside the step's transaction."""

    db: Connection
    open_card: Callable[[str], StoredCard]
    group: Sequence[PendingTrajectory]
    shown: Mapping[str, Card]
    step: Step
    step_id: int
    max_lessons: int
    review: bool
    _created: set[str] = field(default_factory=set)
    _updated: set[str] = field(default_factory=set)

    def check(self, entries: Sequence[Attributed], catalogue: Catalogue, cursor: int) -> None:
        """`cursor` is where the catalogue stood when the request was built."""
        # A lone request sees few cards and is cheap to repeat, so less likeness sends it back.
        near = RELEVANT if len(self.group) == 1 else TWIN
        for entry in entries:
            edit = entry.edit
            now = self._follow_successors(edit.card)
            then = self.shown.get(edit.card)
            if then and _overtaken(edit, then, now):
                raise StaleError(now.card.name)
            if edit.supersedes and (old := self.open_card(edit.supersedes)).exists:
                seen = self.shown.get(edit.supersedes)
                if not seen or (_texts(seen) != _texts(old.card) and not self.review):
                    raise StaleError(edit.supersedes)
            if not now.exists:
                about = " ".join(new.text for new in edit.add if new.section == "Situation")
                likenesses = [(Signature.of(edit.card, about), SAME_WORDS)]
                likenesses += [(o.signature, near) for o in self.group if o.source in entry.sources]
                for signature, threshold in likenesses:
                    for score, twin in catalogue.nearest(signature, appeared_after=cursor)[:1]:
                        if score >= threshold and twin not in self.shown:
                            raise StaleError(twin)

    def apply(self, entries: Sequence[Attributed]) -> None:
        # Supersessions go last, so that they hand on whatever the same reply gave the old card.
        for entry in sorted(entries, key=lambda entry: bool(entry.edit.supersedes)):
            self._apply(entry)
        self.step.add("experiences_created", len(self._created))
        self.step.add("experiences_updated", len(self._updated - self._created))
        if not (self._created or self._updated or self.step.reason):
            self.step.reason = "The trajectory added nothing to any card."

    def _follow_successors(self, name: str) -> StoredCard:
        return cards.follow_successors(self.open_card, name)

    def _apply(self, entry: Attributed) -> None:
        edit = entry.edit
        stored = self._follow_successors(edit.card)
        if stored.card.name == edit.supersedes:
            stored = self.open_card(edit.card)
        if edit.card in self.shown and not stored.exists:
            self.step.remarks.append(f"{edit.card}: it was deleted meanwhile, and stays deleted")
            return
        everyone = [owed.source for owed in self.group]
        # An entry with no source can be trusted no further than the oldest that it may have.
        dates = [source.occurred_at for source in entry.sources]
        as_of = max(dates, default=min(source.occurred_at for source in everyone))
        edit = self._with_fresh_ids(edit, stored.card)
        applied = apply_edit(stored.card, edit, as_of=as_of, max_lessons=self.max_lessons)
        self.step.remarks += applied.remarks
        old = self.open_card(edit.supersedes) if edit.supersedes else None
        if old and (
            why := why_not_supersede(old.card, stored.card, as_of)
            if old.exists
            else "there is no such card"
        ):
            self.step.remarks.append(f"{edit.card}: did not supersede {edit.supersedes}: {why}")
            old = None
        if old:
            carry_over(old.card, applied)
        if applied.changes or old or entry.fallback:
            self.write(stored, applied, entry, old)

    def write(
        self, stored: StoredCard, applied: Applied, entry: Attributed, old: StoredCard | None = None
    ) -> None:
        revision = NewRevision(
            author=self.group[0].plan.learner,
            card=applied.card,
            changes=applied.changes,
            step_id=self.step_id,
            sources={source.id: source.occurred_at.timestamp() for source in entry.sources},
            fallback=entry.fallback,
            shown=[owed.source.id for owed in self.group],
            supersedes=old,
        )
        if self.review and reviews.propose(self.db, stored, revision):
            self.step.reason = "Its edits wait for approval; `ov review` shows them."
            return
        if not self.review:
            cards.revise(self.db, stored, revision)
        if entry.fallback:
            self.step.add("fallback_sources")
        else:
            (self._updated if stored.exists else self._created).add(stored.card.name)

    def _with_fresh_ids(self, edit: Edit, card: Card) -> Edit:
        """Keep only the references to lessons that the learner saw on this very card."""
        seen = self.shown.get(edit.card) if card.name == edit.card else None
        known = {lesson.id for lesson in seen.lessons} if seen else set()
        for lesson_id in sorted(_referred(edit) - known):
            self.step.remarks.append(f"{edit.card}: L{lesson_id} was not in the request")
        return replace(
            edit,
            revise=tuple(pair for pair in edit.revise if pair[0] in known),
            retire=tuple(filter(known.__contains__, edit.retire)),
            confirm=tuple(filter(known.__contains__, edit.confirm)),
        )


def _referred(edit: Edit) -> set[int]:
    return {*edit.retire, *edit.confirm, *(lesson_id for lesson_id, _ in edit.revise)}


def _texts(card: Card) -> dict[int, str]:
    return {lesson.id: lesson.text for lesson in card.lessons if lesson.id not in card.outgoing}


def _overtaken(edit: Edit, then: Card, now: StoredCard) -> bool:
    """Whether the card has gone, or a lesson that the edit refers to has changed."""
    if not now.exists or now.card.name != then.name:
        return True
    before, after = _texts(then), _texts(now.card)
    return any(before.get(n) != after.get(n) for n in _referred(edit) & set(before))
