"""Editing a card through a form, and pinning. The `_apply` functions run in the worker."""

from dataclasses import dataclass

from openviking.domain.card_files import edited_as, render_body
from openviking.domain.cards import Card
from openviking.domain.digests import digest
from openviking.domain.history import changes_between, diff, replay
from openviking.engine import Engine
from openviking.errors import ConflictError, InputError, NotFoundError
from openviking.operations.lookup import card_named, lesson_id
from openviking.operations.requests import submit_and_wait, sync_hand_edits
from openviking.results.control import Pin
from openviking.store.cards import cards, revisions
from openviking.store.cards.cards import HAND, NewRevision
from openviking.store.files.memory_file import MAX_FILE_BYTES
from openviking.store.usage import exposures
from openviking.worker.requests import Handler, NoResult, UnitOfWork

_MAX_BODY_BYTES = MAX_FILE_BYTES // 2


@dataclass(frozen=True)
class Draft:
    """A card that is open in an editor."""

    card_id: int
    uri: str
    exists: bool
    current: Card
    newest_revision: int
    # The card as it was when the person began to edit it.
    original: Card

    @property
    def body(self) -> str:
        return render_body(self.current)

    @property
    def basis(self) -> str:
        return digest(self.body)

    @property
    def changed_meanwhile(self) -> str:
        """A diff of what others changed since the person began."""
        return diff(self.original, self.current)

    def merged_with(self, body: str) -> str:
        """A lesson that both have added is there once."""
        merged = edited_as(self.current, self.original, body).merged
        distinct = {lesson.face: lesson for lesson in merged.lessons}
        return render_body(merged.but(lessons=tuple(distinct.values())))

    def already_has(self, body: str) -> bool:
        """Whether the card is now just as this edit would have made it."""
        return render_body(edited_as(self.original, self.original, body).merged) == self.body

    def adds_prose(self, body: str) -> bool:
        """Whether the body has new text that is no lesson, and that no agent will get."""
        edited = edited_as(self.original, self.original, body).merged
        was, now = ("\n".join(card.prose.values()).split("\n") for card in (self.original, edited))
        return any(set(now) - set(was))


@dataclass(frozen=True)
class EditArguments:
    card: int
    body: str
    # The digest of the body that the person started from.
    basis: str
    # Whether it is known to reword a lesson, however different the words are.
    in_place: bool = False


@dataclass(frozen=True)
class EditResult:
    changed: bool


@dataclass(frozen=True)
class PinArguments:
    card: int
    lesson: int | None
    pinned: bool


def open_draft(engine: Engine, card: str, base: int | None = None) -> Draft:
    """`base` is the revision that the person began from, if it is not the newest."""
    sync_hand_edits(engine, card)
    with engine.ledger.read() as db:
        stored = card_named(db, engine, card, gone_too=True)
        newest = revisions.newest(db, stored.id)
        original = stored.card
        if base is not None and base != newest:
            for record, _, after in replay(stored.card.name, revisions.of_card(db, stored.id)):
                if record.id <= base:
                    original = after
    return Draft(stored.id, stored.address.uri, stored.exists, stored.card, newest, original)


def save(engine: Engine, draft: Draft, body: str, basis: str, *, in_place: bool = False) -> bool:
    """Returns whether the card changed. Raises ConflictError if `basis` is out of date."""
    if len(body.encode()) > _MAX_BODY_BYTES:
        raise InputError(f"it is larger than {_MAX_BODY_BYTES:,} bytes")
    body = engine.redact_text(body)
    # Parse it here, so that a malformed body is reported before any conflict.
    edited_as(draft.original, draft.original, body)
    arguments = EditArguments(draft.card_id, body, basis, in_place)
    return submit_and_wait(engine, EDIT, arguments).changed


def pin(engine: Engine, card: str, lesson: int | str | None, *, pinned: bool) -> Pin:
    number = lesson_id(lesson)
    sync_hand_edits(engine, card)
    with engine.ledger.read() as db:
        stored = card_named(db, engine, card)
    submit_and_wait(engine, PIN, PinArguments(stored.id, number, pinned))
    return Pin(stored.address.uri, number, pinned)


def _apply_edit(unit: UnitOfWork, arguments: EditArguments) -> EditResult:
    stored = unit.open(arguments.card)
    if not stored.exists or digest(render_body(stored.card)) != arguments.basis:
        raise ConflictError("The card has changed meanwhile.")
    card = stored.card
    merged, changes, _ = edited_as(card, card, arguments.body, in_place=arguments.in_place)
    if merged == card:
        return EditResult(changed=False)
    cards.revise_or_remove(unit.db, stored, NewRevision(HAND, merged, changes))
    exposures.reset_trial(unit.db, unit.scope_id, stored.id)
    return EditResult(changed=True)


def _apply_pin(unit: UnitOfWork, arguments: PinArguments) -> NoResult:
    stored = unit.open(arguments.card)
    before = stored.card
    hint = "`ov why CARD` gives the lessons' ids."
    if not stored.exists:
        raise NotFoundError(f"The card is gone. {hint}")
    if arguments.lesson is None:
        what = "the card"
        after = before.but(pinned=arguments.pinned)
    else:
        what = f"L{arguments.lesson}"
        if not before.lesson(arguments.lesson):
            raise NotFoundError(f"{before.name} has no lesson {what}. {hint}")
        lessons = (
            each.but(pinned=arguments.pinned) if each.id == arguments.lesson else each
            for each in before.lessons
        )
        after = before.but(lessons=tuple(lessons))
    if after != before:
        remark = f"pins {what}" if arguments.pinned else f"unpins {what}"
        changes = changes_between(before, after)
        cards.revise(
            unit.db, stored, NewRevision("pin", after, changes, unit.step_id, remark=remark)
        )
    return NoResult()


EDIT = Handler("edit", EditArguments, EditResult, _apply_edit)
PIN = Handler("pin", PinArguments, NoResult, _apply_pin)
