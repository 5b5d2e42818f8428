"""Checks that a learner's reply is not stale, and writes its edits to the ledger as revisions.

The consolidator calls it inside a step's write transaction, in the worker thread.
"""

import sys
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from functools import cached_property

from sqlalchemy import Connection

from openviking.domain import sharing
from openviking.domain.cards import Card
from openviking.domain.edits import Applied, Edit, apply_edit, carry_over, why_not_supersede
from openviking.domain.lessons import Lesson
from openviking.domain.similarity import RELEVANT, SAME_WORDS, TWIN, Signature
from openviking.domain.steps import Step
from openviking.domain.trajectories import Hindsight
from openviking.domain.trust.holding import divide
from openviking.domain.trust.mentions import actions
from openviking.store.cards import cards, reviews
from openviking.store.cards.cards import NewRevision, StoredCard
from openviking.store.sessions import feedback
from openviking.store.work.owed_trajectories import PendingTrajectory
from openviking.worker.attribution import Attributed
from openviking.worker.candidates import Catalogue
from openviking.worker.vetting import Vetting

# The most lessons of one card that wait for review as possibly unsafe.
MOST_HELD = 50


class StaleError(Exception):
    """The learner did not see `card` as it is now. Ask again, with that card in the request."""

    def __init__(self, card: str) -> None:
        self.card = card


@dataclass
class Reviser:
    """Applies one reply, inside the step's transaction."""

    db: Connection
    open_card: Callable[[str], StoredCard]
    group: Sequence[PendingTrajectory]
    step: Step
    step_id: int
    max_lessons: int
    review: bool
    # For a shared scope: how many users it takes to change what others rely on.
    quorum: int | None = None
    # The cards that the learner saw, by name.
    shown: Mapping[str, Card] = field(default_factory=dict)
    # By the sources' ids, for those that have any.
    hindsight: Mapping[int, Hindsight] = field(default_factory=dict)
    _created: set[str] = field(default_factory=set)
    _updated: set[str] = field(default_factory=set)

    def check(self, entries: Sequence[Attributed], catalogue: Catalogue, cursor: int) -> None:
        """Raise StaleError if the reply depends on a card that has changed or appeared since.

        `cursor` is the catalogue's cursor at the time that the request was built.
        """
        # A request for one trajectory shows few cards and is cheap to repeat, so a weaker
        # resemblance to a new card is enough to repeat it.
        near = RELEVANT if len(self.group) == 1 else TWIN
        for entry in entries:
            edit = entry.edit
            current = cards.follow_successors(self.open_card, edit.card)
            shown = self.shown.get(edit.card)
            if shown and _is_stale(edit, shown, current):
                raise StaleError(current.card.name)
            if edit.supersedes:
                self._check_superseded(edit.supersedes)
            if not current.exists:
                # The edit creates a card, so look for a similar one that has appeared meanwhile.
                about = " ".join(new.text for new in edit.add if new.section == "Situation")
                probes = [(Signature.of(edit.card, about), SAME_WORDS)]
                probes += [(p.signature, near) for p in self.group if p.source in entry.sources]
                for signature, threshold in probes:
                    for score, twin in catalogue.nearest(signature, appeared_after=cursor)[:1]:
                        if score >= threshold and twin not in self.shown:
                            raise StaleError(twin)

    def _check_superseded(self, name: str) -> None:
        old = self.open_card(name)
        if not old.exists:
            return
        shown = self.shown.get(name)
        if not shown or (_texts(shown) != _texts(old.card) and not self.review):
            raise StaleError(name)

    def apply(self, entries: Sequence[Attributed]) -> None:
        # Supersessions go last, so that a successor also gets what this reply gave the old card.
        for entry in sorted(entries, key=lambda entry: bool(entry.edit.supersedes)):
            self._apply(entry)
        self.step.add("experiences_created", len(self._created))
        self.step.add("experiences_updated", len(self._updated - self._created))
        if not (self._created or self._updated or self.step.reason):
            self.step.reason = "The trajectory added nothing to any card."

    def _apply(self, entry: Attributed) -> None:
        edit = entry.edit
        stored = cards.follow_successors(self.open_card, edit.card)
        if stored.card.name == edit.supersedes:
            stored = self.open_card(edit.card)
        if edit.card in self.shown and not stored.exists:
            self.step.remarks.append(f"{edit.card}: it was deleted meanwhile, and stays deleted")
            return
        # An edit with no source could come from any trajectory in the group, so assume the oldest.
        oldest = min(pending.source.occurred_at for pending in self.group)
        dates = [source.occurred_at for source in entry.sources]
        as_of = max(dates, default=oldest)
        if self._is_commented(entry) and (edit.revise or edit.retire):
            # The comment is today's word, whenever its session was.
            as_of = datetime.now(UTC)
        edit = self._drop_unseen_references(edit, stored.card)
        edit, held = self._divided(stored, edit, entry)
        applied = self._edited(stored.card, edit, entry, as_of)
        self.step.remarks += applied.remarks
        old = self._card_to_supersede(entry, stored.card, as_of)
        if old:
            carry_over(old.card, applied)
        if applied.changes or old or entry.fallback:
            self.write(stored, applied, entry, old)
        elif applied.card.audiences != stored.card.audiences:
            cards.save_state(self.db, stored.id, applied.card)
        for each in held:
            self._hold(stored, each, entry, as_of)

    def _divided(
        self, stored: StoredCard, edit: Edit, entry: Attributed
    ) -> tuple[Edit, list[Edit]]:
        """What may be applied, and what is held. A fix from failed sessions alone is neither."""
        sources = entry.sources or [pending.source for pending in self.group]
        if all(each.session_outcome == "failure" for each in sources):
            edit, dropped = divide(edit, stored.card, _as_unproven)
            self.step.remarks += [f"{edit.card}: left out a fix from a failed session"] * len(
                dropped
            )
        waiting = reviews.held_on(self.db, stored.id) if edit.add or edit.revise else []
        edit, held = divide(edit, stored.card, lambda e: self._vetting.reason(e, sources, waiting))
        if not held:
            return edit, []
        # What the held lessons would replace stays until they are approved.
        if edit.supersedes:
            self.step.remarks.append(f"{edit.card}: did not supersede a card: a lesson is held")
        held[0] = replace(held[0], retire=edit.retire)
        return replace(edit, retire=(), supersedes=None), held

    def _hold(self, stored: StoredCard, edit: Edit, entry: Attributed, as_of: datetime) -> None:
        current = cards.load(self.db, stored.scope_id, stored.address.scope, stored.card.name)
        drafted = reviews.draft(self.db, current)
        applied = apply_edit(drafted.card, edit, as_of=as_of, max_lessons=sys.maxsize)
        self.step.remarks += applied.remarks
        is_new = any(change.op != "confirm" for change in applied.changes)
        # To repeat a held rewording does not bear out the words that stand.
        if edit.revise and (
            not is_new or reviews.was_rejected(self.db, current.id, edit.revise[0][1])
        ):
            return
        if is_new and len(reviews.held_on(self.db, current.id)) >= MOST_HELD:
            self.step.remarks.append(f"{edit.card}: left out a lesson, since {MOST_HELD} are held")
        elif applied.changes and reviews.propose(self.db, drafted, self._revision(applied, entry)):
            self.step.reason = "A lesson may be unsafe, and waits in `ov review`."

    @cached_property
    def _vetting(self) -> Vetting:
        return Vetting(self.db)

    def _edited(self, card: Card, edit: Edit, entry: Attributed, as_of: datetime) -> Applied:
        if not self.quorum:
            return apply_edit(card, edit, as_of=as_of, max_lessons=self.max_lessons)
        applied = apply_edit(card, edit, as_of=as_of, max_lessons=sys.maxsize)
        users = {source.user for source in entry.sources}
        if self._is_commented(entry):
            # An operator's word counts for everyone.
            users.update(user for each in card.audiences.values() for user in each.users)
        return sharing.guarded(card, applied, users, self.quorum, self.max_lessons)

    def _has_other_supporters(self, card: Card, entry: Attributed) -> bool:
        if not self.quorum:
            return False
        users = {source.user for source in entry.sources}
        return any(sharing.has_other_supporters(card, lesson, users) for lesson in card.lessons)

    def _is_commented(self, entry: Attributed) -> bool:
        return any(self.hindsight.get(each.id, Hindsight()).comment for each in entry.sources)

    def _card_to_supersede(
        self, entry: Attributed, successor: Card, as_of: datetime
    ) -> StoredCard | None:
        """Return the card that the edit supersedes. If that is not allowed, remark on why."""
        edit = entry.edit
        if not edit.supersedes:
            return None
        old = self.open_card(edit.supersedes)
        why: str | None = "there is no such card"
        if self._has_other_supporters(old.card, entry):
            why = "other users rely on it"
        elif old.exists:
            why = why_not_supersede(old.card, successor, as_of)
        if why:
            self.step.remarks.append(f"{edit.card}: did not supersede {edit.supersedes}: {why}")
            return None
        return old

    def _revision(self, applied: Applied, entry: Attributed) -> NewRevision:
        return NewRevision(
            author=self.group[0].plan.learner,
            by_learner=True,
            card=applied.card,
            changes=applied.changes,
            step_id=self.step_id,
            sources={source.id: source.occurred_at.timestamp() for source in entry.sources},
            fallback=entry.fallback,
            shown=[pending.source.id for pending in self.group],
            remark="; ".join(self._reasons(entry)),
        )

    def _reasons(self, entry: Attributed) -> list[str]:
        """What was said of its sessions afterwards, for the card's history."""
        changed = (e for e in entry.sources if feedback.has_changed_outcome(self.db, e.session))
        outcomes = sorted({each.session_outcome or "unknown" for each in changed})
        reasons = [f"after a session's outcome was changed to {each}" for each in outcomes]
        if self._is_commented(entry):
            reasons.append("in the light of a comment on its session")
        return reasons

    def write(
        self, stored: StoredCard, applied: Applied, entry: Attributed, old: StoredCard | None = None
    ) -> None:
        revision = replace(self._revision(applied, entry), supersedes=old)
        if not self.review:
            cards.revise(self.db, stored, revision)
        elif reviews.propose(self.db, stored, revision):
            self.step.reason = "Its edits wait for approval; `ov review` shows them."
            return
        if entry.fallback:
            self.step.add("fallback_sources")
        elif stored.exists:
            self._updated.add(stored.card.name)
        else:
            self._created.add(stored.card.name)

    def _drop_unseen_references(self, edit: Edit, card: Card) -> Edit:
        """Keep only the references to lessons that the learner saw on this same card."""
        seen = self.shown.get(edit.card) if card.name == edit.card else None
        known = {lesson.id for lesson in seen.lessons} if seen else set()
        for lesson_id in sorted(_referred(edit) - known):
            self.step.remarks.append(f"{edit.card}: L{lesson_id} was not in the request")
        return replace(
            edit,
            revise=tuple(pair for pair in edit.revise if pair[0] in known),
            retire=tuple(lesson_id for lesson_id in edit.retire if lesson_id in known),
            confirm=tuple(lesson_id for lesson_id in edit.confirm if lesson_id in known),
        )


def _as_unproven(lesson: Lesson) -> str:
    return "its session failed" if actions(lesson.text, lesson.failed_call) else ""


def _referred(edit: Edit) -> set[int]:
    return {*edit.retire, *edit.confirm, *(lesson_id for lesson_id, _ in edit.revise)}


def _texts(card: Card) -> dict[int, str]:
    return {lesson.id: lesson.text for lesson in card.lessons if lesson.id not in card.outgoing}


def _is_stale(edit: Edit, shown: Card, current: StoredCard) -> bool:
    """Whether the card has gone, or a lesson that the edit refers to has changed."""
    if not current.exists or current.card.name != shown.name:
        return True
    before, after = _texts(shown), _texts(current.card)
    return any(before.get(n) != after.get(n) for n in _referred(edit) & set(before))
