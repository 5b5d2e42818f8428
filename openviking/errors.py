"""Every error that OpenViking raises on purpose."""

from collections.abc import Iterator
from contextlib import contextmanager
from enum import StrEnum


class OpenVikingError(Exception):
    """The base of all OpenViking errors. Its text is written for the person who must act on it."""


class ConfigError(OpenVikingError):
    """ov.conf, or a file that it names, is wrong."""


class InputError(OpenVikingError, ValueError):
    """An argument, a message or a transcript is malformed. Nothing of it was stored."""


class NotFoundError(OpenVikingError, LookupError):
    """The URI or task does not exist in this scope."""


class MissingError(NotFoundError):
    """A `NotFoundError` that also gives the kind and the name of what is missing."""

    def __init__(self, kind: str, name: str) -> None:
        self.kind = kind
        self.name = name[:300]
        super().__init__(f"There is no {kind} {self.name!r}.")


class WorkspaceError(OpenVikingError):
    """The workspace cannot be read or written."""


class BusyError(WorkspaceError):
    """The ledger stayed locked for the whole of a write's time budget. Nothing was stored."""


class ReplacedError(WorkspaceError):
    """This worker was taken for dead, and another has its work. It must write nothing more."""


class PermissionDeniedError(OpenVikingError):
    """The caller's key does not allow it."""


class ConflictError(OpenVikingError):
    """Another writer got there first. Nothing was stored."""


class AlreadyExistsError(ConflictError):
    """Something of this kind and name exists already."""

    def __init__(self, kind: str, name: str) -> None:
        self.kind = kind
        self.name = name
        super().__init__(f"The {kind} {name!r} exists already.")


class QueueFullError(OpenVikingError):
    """Too many tasks are waiting for another to be accepted."""


class ImportStoppedError(OpenVikingError):
    """The import was stopped, and takes nothing more."""


class ServerError(OpenVikingError):
    """A server could not be reached, or refused. `status` is 0 if it gave no answer."""

    def __init__(self, message: str, status: int = 0, retry_after: float = 0) -> None:
        super().__init__(message)
        self.status = status
        # The seconds for which the answer asked not to be called again.
        self.retry_after = retry_after


class EmbeddingError(OpenVikingError):
    """The embedder is unavailable. Keyword search still works."""


class Cause(StrEnum):
    """Why a step failed."""

    RATE_LIMIT = "rate_limit"
    TIMEOUT = "timeout"
    UNREACHABLE = "unreachable"
    SERVER_ERROR = "server_error"
    EMPTY_REPLY = "empty_reply"
    UNAUTHORIZED = "unauthorized"
    NO_CREDIT = "no_credit"
    NO_SUCH_MODEL = "no_such_model"
    REJECTED = "rejected"
    UNUSABLE_REPLY = "unusable_reply"
    TOO_LARGE = "too_large"
    CUT_OFF = "cut_off"
    BROKEN_CARD = "broken_card"
    STORAGE = "storage"
    INTERNAL = "internal"
    NOT_INSTALLED = "not_installed"
    NOT_SIGNED_IN = "not_signed_in"
    WRONG_VERSION = "wrong_version"
    ALLOWANCE = "allowance"
    DAILY_LIMIT = "daily_limit"

    @property
    def passing(self) -> bool:
        """Whether the same work may succeed later with nobody mending anything."""
        return self in (
            Cause.RATE_LIMIT,
            Cause.TIMEOUT,
            Cause.UNREACHABLE,
            Cause.SERVER_ERROR,
            Cause.EMPTY_REPLY,
            Cause.STORAGE,
        )

    @property
    def halting(self) -> bool:
        """Whether every other call would fail in the same way until a person acts."""
        return self in (
            Cause.UNAUTHORIZED,
            Cause.NO_CREDIT,
            Cause.NO_SUCH_MODEL,
            Cause.NOT_INSTALLED,
            Cause.NOT_SIGNED_IN,
            Cause.WRONG_VERSION,
        )

    @property
    def general(self) -> bool:
        """Whether it would befall any work, and not just this."""
        return self.passing or self.halting

    @property
    def is_retried(self) -> bool:
        """Whether a worker tries again unasked. It does if the mending is done outside ov.conf."""
        return self.general and self not in (Cause.UNAUTHORIZED, Cause.NO_SUCH_MODEL)


# These pause a task until a known time, and do not fail it.
PAUSING = (Cause.ALLOWANCE, Cause.DAILY_LIMIT)


class LearningError(OpenVikingError):
    """A step of a task failed. The work stays in the ledger and can be retried."""

    def __init__(self, cause: Cause, message: str) -> None:
        super().__init__(message)
        self.cause = cause


class PausedError(LearningError):
    """No more may be spent before the time `until`."""

    def __init__(self, cause: Cause, message: str, until: float) -> None:
        super().__init__(cause, message)
        self.until = until
        # What an extraction had done, in its learner's own form.
        self.progress: str | None = None


@contextmanager
def needing(extra: str) -> Iterator[None]:
    """For the imports of an extra."""
    try:
        yield
    except ModuleNotFoundError as error:
        fix = f"pip install 'openviking-memory[{extra}]', or in a clone pip install '.[{extra}]'"
        raise ConfigError(f"{error.name} is not installed. Run {fix}.") from None
