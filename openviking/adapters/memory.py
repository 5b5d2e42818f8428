"""What every adapter does with a client: ask in time or go without, check, and commit."""

import logging
import math
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from dataclasses import dataclass, field
from typing import NamedTuple, TypeVar
from weakref import WeakKeyDictionary

from openviking.client.aio import AsyncOpenViking
from openviking.client.sync import OpenViking
from openviking.domain.base import dig
from openviking.domain.names import as_id
from openviking.domain.recalled import OPEN
from openviking.errors import InputError, QueueFullError, ServerError, WorkspaceError
from openviking.transcripts.frameworks import dumped

log = logging.getLogger("openviking.adapters")

TIMEOUT_SECONDS = 2.0
# After a failure, memory is not asked for this long, so that no agent waits at every step.
REST_SECONDS = 10
# Past this many commits that a slow memory has not yet taken, further ones are dropped.
MOST_WAITING_COMMITS = 200
# Advice that came too late is kept for this many conversations.
_MOST_LATE = 1000

Client = OpenViking | AsyncOpenViking
T = TypeVar("T")


class Participants(NamedTuple):
    """A framework's ids for a conversation and for its user."""

    session: object
    user: object = None


@dataclass
class _Commit:
    who: Participants
    # Those that memory has not stored yet.
    messages: list[object]


@dataclass
class _Health:
    """How one client's memory is doing."""

    # For "advice" and "check". A slow embedder or a failed commit must not lift the guards.
    resting_until: dict[str, float] = field(default_factory=dict)
    late: dict[str, list[Future[str | None]]] = field(default_factory=dict)
    failed: deque[_Commit] = field(default_factory=lambda: deque(maxlen=MOST_WAITING_COMMITS))
    guard: threading.Lock = field(default_factory=threading.Lock)
    commits: threading.Semaphore = field(
        default_factory=lambda: threading.Semaphore(MOST_WAITING_COMMITS)
    )


# An adapter may be made anew for each run, so these are kept for as long as their clients are.
_HEALTH: WeakKeyDictionary[Client, _Health] = WeakKeyDictionary()


class GuardedMemory:
    """No method raises, and none takes longer than `timeout`."""

    def __init__(self, client: Client, timeout: float) -> None:
        self._client = client._client if isinstance(client, AsyncOpenViking) else client
        self._timeout = timeout
        self._health = _HEALTH.setdefault(client, _Health())

    def due(self, who: Participants, messages: Sequence[object]) -> str:
        """What to add to these messages before the model is called. Usually nothing."""
        if self._is_resting("advice"):
            return ""
        answer = self._start("advice", lambda: self._ask(who, messages), is_daemon=True)
        with self._health.guard:
            # Advice counts as told once it is made, so a late answer is given at the next step.
            answers = [*self._health.late.pop(repr(who), ()), answer]
            texts, late = [], []
            for each in answers:
                if each.done():
                    texts.append(each.result())
                else:
                    late.append(each)
            if late:
                self._health.late[repr(who)] = late
            if len(self._health.late) > _MOST_LATE:
                del self._health.late[next(iter(self._health.late))]
        # A step that is tried again gets the same answer as the late one.
        return "\n".join(filter(None, dict.fromkeys(texts)))

    def objection(
        self, who: Participants, name: str, arguments: object, messages: Sequence[object]
    ) -> str:
        """What to give the model in place of this call's result. If nothing, the call runs."""
        if self._is_resting("check"):
            return ""

        def ask() -> str:
            client, session_id = self._for(who), as_id(who.session)
            return client.check(name, arguments, messages=messages, session_id=session_id).text

        answer = self._start("check", ask, is_daemon=True)
        return (answer.result() or "") if answer.done() else ""

    def commit(self, who: Participants, messages: Iterable[object]) -> None:
        """A commit that is late goes on in the background. One that fails goes with the next."""
        own = _Commit(who, list(messages))
        if not self._health.commits.acquire(blocking=False):
            log.error("Memory is far behind, so a run of the agent is not learned from.")
            return

        def store() -> None:
            try:
                self._store_with_failed(own)
            finally:
                self._health.commits.release()

        self._start("commit", store, is_daemon=False)

    def _store_with_failed(self, own: _Commit) -> None:
        with self._health.guard:
            owed = deque([*self._health.failed, own])
            self._health.failed.clear()
        try:
            while owed:
                self._store(owed[0])
                owed.popleft()
        except Exception as error:
            if not _may_pass(error):
                owed.popleft()
            with self._health.guard:
                self._health.failed += owed
            raise

    def _store(self, commit: _Commit) -> None:
        session = self._for(commit.who).session(as_id(commit.who.session))
        if commit.messages:
            session.add_messages(commit.messages)
            commit.messages = []
        session.commit()

    def _ask(self, who: Participants, messages: Sequence[object]) -> str:
        client, session_id = self._for(who), as_id(who.session)
        chat = dumped(messages)
        texts = []
        # With none of our text in it, a conversation has just begun or has been compacted.
        if chat and dig(chat[-1], "role") == "user" and not any(map(_is_ours, chat)):
            has_past = any(dig(each, "role") == "assistant" for each in chat)
            texts.append(client.brief(session_id=session_id, compacted=has_past).text)
        texts.append(client.advise(chat, session_id=session_id).text)
        return "\n".join(filter(None, texts))

    def _for(self, who: Participants) -> OpenViking:
        if who.user is None:
            return self._client
        return self._client.for_user(as_id(who.user))

    def _start(self, what: str, work: Callable[[], T], *, is_daemon: bool) -> Future[T | None]:
        """Run `work` in a thread, and wait for it until the time-out."""
        done: Future[T | None] = Future()

        def run() -> None:
            try:
                done.set_result(work())
            except Exception as error:  # noqa: BLE001 - the agent goes on, whatever it is
                log.warning("Memory's %s failed, and the agent goes on: %s", what, error)
                if not isinstance(error, InputError):
                    self._rest(what)
                done.set_result(None)

        threading.Thread(target=run, name="ov-adapter", daemon=is_daemon).start()
        if wait([done], self._timeout).not_done:
            log.warning("Memory's %s took over %g s, and the agent goes on.", what, self._timeout)
            self._rest(what)
        return done

    def _rest(self, failed: str) -> None:
        for what in ("advice", failed):
            self._health.resting_until[what] = time.monotonic() + REST_SECONDS

    def _is_resting(self, what: str) -> bool:
        return time.monotonic() < self._health.resting_until.get(what, -math.inf)


def _may_pass(error: Exception) -> bool:
    """Whether the same commit may succeed later."""
    if isinstance(error, ServerError):
        return error.status in (0, 408, 429) or error.status >= 500
    return isinstance(error, WorkspaceError | QueueFullError)


def _is_ours(message: object) -> bool:
    content = dig(message, "content")
    return isinstance(content, str) and content.startswith(OPEN)
