"""Sends conversations' messages to memory, and keeps those that could not be sent yet.

Not every run tells its adapter that it has ended. A quiet one is committed all the same.
"""

import logging
import threading
import time

from openviking.adapters.conversation import Conversation
from openviking.client.sync import OpenViking
from openviking.domain.names import as_id
from openviking.domain.text import count
from openviking.errors import QueueFullError, ServerError, WorkspaceError

log = logging.getLogger("openviking.adapters")

QUIET_SECONDS = 120
# Past this many conversations with something to send, the one that has waited longest is dropped.
MOST_WAITING = 10_000
_POLL_SECONDS = 0.5


class Outbox:
    def __init__(self) -> None:
        self._guard = threading.Lock()
        # Each with its adapter's client.
        self._waiting: dict[Conversation, OpenViking] = {}
        # Those whose run has ended.
        self._due: dict[Conversation, None] = {}
        self._is_watched = False

    def add(self, conversation: Conversation, client: OpenViking, *, has_ended: bool) -> None:
        with self._guard:
            self._waiting[conversation] = client
            if has_ended:
                self._due[conversation] = None
            if len(self._waiting) > MOST_WAITING:
                log.error("Memory is far behind, so a run of the agent is not learned from.")
                oldest = next(iter(self._waiting))
                del self._waiting[oldest]
                self._due.pop(oldest, None)
            if not self._is_watched:
                self._is_watched = True
                threading.Thread(target=self._watch, name="ov-adapter-outbox", daemon=False).start()

    def send(self, conversation: Conversation) -> None:
        """And then those that ended earlier, and could not be sent."""
        with conversation.storing:
            self._send(conversation, commit=conversation in self._due)
        with self._guard:
            due = list(self._due)
        for each in due:
            if each.storing.acquire(blocking=False):
                try:
                    self._send(each, commit=True)
                finally:
                    each.storing.release()

    def flush(self, *, only_quiet: bool = False) -> None:
        """A run that waits for a call's result is stored, and committed when it goes on."""
        since = time.monotonic() - QUIET_SECONDS
        with self._guard:
            wanted = [each for each in self._waiting if each.touched < since or not only_quiet]
        for each in wanted:
            # A call that has started may still be running, unless the client is closing.
            goes_on = each.is_waiting if only_quiet else each.may_be_paused
            try:
                with each.storing:
                    self._send(each, commit=each in self._due or not goes_on)
            except Exception as error:  # noqa: BLE001 - the agent goes on, whatever it is
                log.warning("Memory's commit failed, and the agent goes on: %s", error)
                if _may_pass(error):
                    for later in wanted:
                        later.touched = time.monotonic()
                    return

    def close(self) -> None:
        self.flush()
        with self._guard:
            if lost := len(self._waiting):
                log.error("Memory is down, so it misses %s of the agent.", count(lost, "run"))
            self._waiting.clear()
            self._due.clear()

    def _send(self, conversation: Conversation, *, commit: bool) -> None:
        if not (client := self._waiting.get(conversation)):
            return
        unsent, marks = conversation.unsent(), list(conversation.marks)
        try:
            client = client_for(client, conversation.who.user)
            session = client.session(conversation.who.stored_as)
            if unsent:
                session.add_messages(unsent.values())
                conversation.note_sent(unsent)
                conversation.is_uncommitted = True
            if marks:
                client._link(marks, session.id)
                del conversation.marks[: len(marks)]
            if commit and conversation.is_uncommitted:
                session.commit()
                conversation.is_uncommitted = False
        except Exception as error:
            if not _may_pass(error):
                conversation.note_sent(unsent)
                self._settle(conversation)
            raise
        if commit or conversation.may_be_paused:
            self._settle(conversation)
        else:
            conversation.touched = time.monotonic()

    def _settle(self, conversation: Conversation) -> None:
        """Unless a later step has brought more meanwhile."""
        with self._guard:
            if not conversation.unsent():
                self._waiting.pop(conversation, None)
                self._due.pop(conversation, None)

    def _watch(self) -> None:
        """It keeps the process alive until what is left has been tried once."""
        while threading.main_thread().is_alive():
            time.sleep(_POLL_SECONDS)
            self.flush(only_quiet=True)
            with self._guard:
                if not self._waiting:
                    self._is_watched = False
                    return
        self.flush()


def client_for(client: OpenViking, user: object) -> OpenViking:
    return client if user is None else client.for_user(as_id(user))


def _may_pass(error: Exception) -> bool:
    """Whether the same commit may succeed later."""
    if isinstance(error, ServerError):
        return error.status in (0, 408, 429) or error.status >= 500
    return isinstance(error, WorkspaceError | QueueFullError)
