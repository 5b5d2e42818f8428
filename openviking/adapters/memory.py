"""What every adapter does with a client: ask in time or go without, check, and commit."""

import threading
from collections import OrderedDict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import Any, TypeVar

from openviking.adapters.conversation import (
    START,
    Conversation,
    Insertion,
    Participants,
    is_input,
    places_of,
)
from openviking.adapters.outbox import Outbox, client_for
from openviking.adapters.patience import Patience
from openviking.client.aio import AsyncOpenViking
from openviking.client.sync import OpenViking
from openviking.domain.names import as_id
from openviking.transcripts.frameworks import Chat

TIMEOUT_SECONDS = 2.0
# This many conversations are remembered. An older one is briefed again.
MOST_CONVERSATIONS = 10_000
# Past this many commits that a slow memory has not answered, further ones wait for their turn.
_MOST_SENDING = 200
_CLOSING_SECONDS = 30

Client = OpenViking | AsyncOpenViking
T = TypeVar("T")

# While a tool runs: whose call it is, and the call's id. An agent that starts then is a subagent.
CALLER: ContextVar[tuple[Participants, str] | None] = ContextVar("caller", default=None)


class _Shared:
    """An adapter may be made anew for each run, so this lasts as long as its client."""

    def __init__(self) -> None:
        self.patience = Patience()
        self.outbox = Outbox()
        self.sending = threading.Semaphore(_MOST_SENDING)
        self.conversations: OrderedDict[Hashable, Conversation] = OrderedDict()
        # By a user and an id of the provider's, the session that had it.
        self.sessions: OrderedDict[Hashable, object] = OrderedDict()
        self.guard = threading.Lock()

    def close(self) -> None:
        self.patience.start("commit", self.outbox.close, _CLOSING_SECONDS)


class GuardedMemory:
    """No method raises, and none takes longer than `timeout`."""

    def __init__(self, client: Client, timeout: float) -> None:
        self._client = client._client if isinstance(client, AsyncOpenViking) else client
        self._timeout = timeout
        self._shared: _Shared = client._attached.setdefault(__name__, _Shared())

    def conversation(self, who: Participants) -> Conversation:
        key = (self._user(who.user), str(who.session), who.agent)
        known = self._shared.conversations
        with self._shared.guard:
            return _newest(known, key, known.get(key) or Conversation(who))

    def link(self, conversation: Conversation, marks: Iterable[str], *, for_good: bool) -> None:
        """A run that has no session's id finds this one by any of `marks`."""
        who = conversation.who
        with self._shared.guard:
            for mark in marks:
                _newest(self._shared.sessions, (self._user(who.user), mark), who.session)
                if for_good:
                    conversation.marks.append(mark)

    def session_of(self, user: object, marks: Sequence[str], *, for_good: bool) -> object:
        """None if none of `marks` was linked."""
        known = (self._shared.sessions.get((self._user(user), mark)) for mark in marks)
        if (found := next(filter(None, known), None)) or not (marks and for_good):
            return found
        return self._shared.patience.ask(
            "advice", lambda: client_for(self._client, user)._link(list(marks)), self._timeout
        )

    def insertions(
        self,
        conversation: Conversation,
        messages: Sequence[Sequence[Chat]],
        happened: Sequence[Chat] | None = None,
        *,
        is_whole: bool = True,
    ) -> dict[int, str]:
        """By the position of a message in a request, the text to put after it. -1 is the start.

        What was added to earlier requests keeps its place, so that a provider's cache holds.
        `happened` is what to advise on, if the request does not show that. Unless the request
        `is_whole`, the provider keeps the history, with all that was added before.
        """
        places = places_of(messages)
        lost = Insertion()
        if is_whole:
            lost = conversation.take_lost(place for own in places for place in own)
        answerable = (n for n, parts in enumerate(messages) if parts and is_input(parts[-1]))
        last = max(answerable, default=None)
        place = START if last is None else places[last][-1]
        if lost.brief:
            conversation.has_brief = conversation.was_asked = False
        known = conversation.insertions.get(place, Insertion())
        new = Insertion()
        # A step that is tried again is not advised again.
        if lost.brief or not known.text:
            chat = [part for parts in messages for part in parts] if happened is None else happened
            new = self.due(conversation, chat, is_whole)
        brief = new.brief if conversation.was_asked else lost.brief
        both = Insertion(brief or known.brief, _joined([known.advice, lost.advice, new.advice]))
        if both.text:
            conversation.insertions[place] = both
            conversation.has_brief |= bool(both.brief)
        found = conversation.insertions
        texts_after = (_joined(found[e].text for e in own if e in found) for own in places)
        first = found.get(START, Insertion()).text
        return {position: text for position, text in enumerate([first, *texts_after], -1) if text}

    def due(self, conversation: Conversation, chat: Sequence[Chat], is_whole: bool) -> Insertion:
        """What is new for the model, which is about to answer these messages. Usually nothing."""
        patience, who = self._shared.patience, conversation.who
        if patience.is_resting("advice"):
            return Insertion()
        # The brief may have changed by the user's next turn.
        is_prompt = bool(chat) and chat[-1].get("role") == "user"
        needs_brief = is_prompt or not conversation.was_asked

        def ask() -> Insertion:
            client = client_for(self._client, who.user)
            ids: dict[str, Any] = {"session_id": as_id(who.session), "agent_id": who.agent or None}
            brief = ""
            if needs_brief:
                # What another process added, or what was summarised, is not in this request.
                has_lost = is_whole and not conversation.was_asked and not all(map(is_input, chat))
                brief = client.brief(**ids, compacted=has_lost, only_new=not is_whole).text
            return Insertion(brief, client.advise(chat, **ids).text)

        # Advice counts as told once it is made, so a late answer is given at the next step.
        answers = [*conversation.late, patience.start("advice", ask, self._timeout)]
        conversation.late = [each for each in answers if not each.done()]
        given = [found for e in answers if e not in conversation.late and (found := e.result())]
        brief = next((each.brief for each in reversed(given) if each.brief), "")
        if is_whole and conversation.has_brief:
            # It keeps its place, so a provider's cache holds unless memory has changed.
            if needs_brief and answers[-1].done() and answers[-1].result():
                conversation.replace_brief(brief)
            brief = ""
        conversation.was_asked |= bool(given)
        conversation.has_brief |= bool(brief)
        return Insertion(brief, _joined(each.advice for each in given))

    def objection(
        self, who: Participants, name: str, arguments: object, messages: Sequence[object]
    ) -> str:
        """What to give the model in place of this call's result. If nothing, the call runs."""

        def ask() -> str:
            client, session_id = client_for(self._client, who.user), as_id(who.session)
            return client.check(name, arguments, messages=messages, session_id=session_id).text

        return self._shared.patience.ask("check", ask, self._timeout) or ""

    def keep(self, conversation: Conversation, chat: Iterable[Chat]) -> None:
        """They are sent when the run ends, or has gone quiet."""
        conversation.keep(chat)
        self._shared.outbox.add(conversation, self._client, has_ended=False)

    def send(self, conversation: Conversation, *, has_ended: bool) -> None:
        """If it is late, it goes on in the background. If it fails, it goes with the next."""
        shared = self._shared
        shared.outbox.add(conversation, self._client, has_ended=has_ended)
        if not shared.sending.acquire(blocking=False):
            return

        def store() -> None:
            try:
                shared.outbox.send(conversation)
            finally:
                shared.sending.release()

        shared.patience.start("commit", store, self._timeout, is_daemon=False)

    def _user(self, user: object) -> str:
        return self._client._backend.scope.user if user is None else as_id(user)


@contextmanager
def calling(who: Participants, call_id: str) -> Iterator[None]:
    token = CALLER.set((who, call_id))
    try:
        yield
    finally:
        CALLER.reset(token)


def as_subagent(user: object) -> Participants | None:
    """Those of an agent that a tool has started, if one has. It may name another user."""
    if not (caller := CALLER.get()):
        return None
    parent, call_id = caller
    return parent.of_subagent(call_id)._replace(user=parent.user if user is None else user)


def _newest(known: OrderedDict[Hashable, T], key: Hashable, value: T) -> T:
    known[key] = value
    known.move_to_end(key)
    if len(known) > MOST_CONVERSATIONS:
        known.popitem(last=False)
    return value


def _joined(texts: Iterable[str]) -> str:
    return "\n".join(filter(None, dict.fromkeys(texts)))
