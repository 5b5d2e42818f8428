"""Where each scope's handbook stands: when it is due, and what a person last signed off.

The lines themselves are lessons of the scope's cards. Nothing here holds a lesson's words.
"""

from sqlalchemy import Connection

from openviking.domain.base import Value
from openviking.store.db.database import get_meta, set_meta

# The step may spend one token for every this many that learning has spent since it last ran.
SHARE = 10
# Below this many, it could not pay for its instructions and a reply.
_LEAST_SPENT = 40_000


class Progress(Value):
    # The tokens that learning has spent since the step last saw the whole scope.
    spent: int = 0
    # It is tried again once they reach this.
    due_at: int = _LEAST_SPENT
    # The newest revision at that time, and the learner, if it had room for every lesson.
    revision: int = 0
    learner: str = ""
    # The change number of the last comment that it has read.
    comments_read: int = 0
    # Whether comments have come or gone since.
    has_news: bool = False
    # Whether the user has typed more, in a session whose learner edits the handbook for free.
    has_requests: bool = False
    # Whether a lesson may have earned a guard, or lost one.
    has_guard_news: bool = False

    @property
    def is_due(self) -> bool:
        return self.has_news or self.has_requests or self.has_guard_news or self.can_pay

    @property
    def can_pay(self) -> bool:
        return self.spent >= self.due_at


class SignOff(Value):
    date: float
    # By each lesson's id, a digest of what an agent is told of it and when.
    marks: dict[str, str]


class GuardTrial(Value):
    """What became of the search for one lesson's guard."""

    # Digests of the lesson's text, and of the guard that it was given, if any.
    wording: str
    guard: str = ""
    # The newest archive that the guard has been run over.
    archive: int = 0
    # The sessions in which it would have stopped a failure, and the calls that would have worked.
    failed: int = 0
    worked: int = 0


class GuardTrials(Value):
    # By the card's id and the lesson's.
    of: dict[str, GuardTrial] = {}  # noqa: RUF012 - pydantic copies defaults


def guard_trials(db: Connection, scope_id: int) -> dict[str, GuardTrial]:
    stored = get_meta(db, f"guard trials {scope_id}")
    return GuardTrials.model_validate_json(stored).of if stored else {}


def save_guard_trials(db: Connection, scope_id: int, trials: dict[str, GuardTrial]) -> None:
    set_meta(db, f"guard trials {scope_id}", GuardTrials(of=trials).to_json())


def progress(db: Connection, scope_id: int) -> Progress:
    stored = get_meta(db, f"handbook {scope_id}")
    return Progress.model_validate_json(stored) if stored else Progress()


def save(db: Connection, scope_id: int, state: Progress) -> None:
    set_meta(db, f"handbook {scope_id}", state.to_json())


def add_spent(db: Connection, scope_id: int, tokens: int) -> None:
    state = progress(db, scope_id)
    save(db, scope_id, state.but(spent=state.spent + tokens))


def note_comment(db: Connection, scope_id: int, *, read_all_again: bool = False) -> None:
    """`read_all_again` is for when a line has gone that other comments may still call for."""
    state = progress(db, scope_id).but(has_news=True)
    save(db, scope_id, state.but(comments_read=0) if read_all_again else state)


def note_requests(db: Connection, scope_id: int, *, are_new: bool = True) -> None:
    state = progress(db, scope_id)
    if state.has_requests != are_new:
        save(db, scope_id, state.but(has_requests=are_new))


def note_guards(db: Connection, scope_id: int, *, are_due: bool = True) -> None:
    state = progress(db, scope_id)
    if state.has_guard_news != are_due:
        save(db, scope_id, state.but(has_guard_news=are_due))


def give_up(db: Connection, scope_id: int) -> None:
    """After a failure, whose tokens are gone. Unread comments are read by the next run."""
    state = progress(db, scope_id)
    save(
        db,
        scope_id,
        state.but(
            spent=0, due_at=_LEAST_SPENT, has_news=False, has_requests=False, has_guard_news=False
        ),
    )


def due_among(db: Connection, own_id: int, card_scope_id: int) -> list[int]:
    """Of the two scopes that a task teaches, which may be one."""
    return [each for each in dict.fromkeys((own_id, card_scope_id)) if progress(db, each).is_due]


def sign_off(db: Connection, scope_id: int) -> SignOff | None:
    stored = get_meta(db, f"signed off {scope_id}")
    return SignOff.model_validate_json(stored) if stored else None


def save_sign_off(db: Connection, scope_id: int, signed: SignOff) -> None:
    set_meta(db, f"signed off {scope_id}", signed.to_json())


def clear(db: Connection, scope_id: int) -> None:
    for key in ("handbook", "signed off", "guard trials"):
        set_meta(db, f"{key} {scope_id}", "")
