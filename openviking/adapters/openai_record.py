"""What happens in one run of the OpenAI Agents SDK, and which conversation it belongs to."""

import json
import threading
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from openviking.adapters.conversation import (
    Conversation,
    Participants,
    answered_by,
    as_harness_text,
    calls_in,
    is_input,
    places_of,
)
from openviking.adapters.memory import CALLER, GuardedMemory
from openviking.adapters.openai_calls import (
    Fate,
    handoff_names,
    has_local_shell,
    is_fitted,
    marked,
    tool_named,
)
from openviking.transcripts.frameworks import Chat

# A run's conversation is looked for by the ids of this many of its newest items.
_MOST_MARKS = 20
# The SDK gives this id to every reply of a Chat Completions model.
_NO_ID = "__fake_id__"


@dataclass
class AgentItems:
    """One agent's items in a run."""

    # For a subagent: its task, and the call that started it if this run made that call.
    task: str = ""
    call_id: str | None = None
    items: list[Chat] = field(default_factory=list)
    tools: list[Any] = field(default_factory=list)


class RunRecord:
    """Its methods that take time are called in other threads."""

    def __init__(
        self,
        memory: GuardedMemory,
        user: object,
        session: object,
        subagent: Participants | None,
        previous_response: str | None,
        *,
        is_whole: bool,
        has_history: bool,
    ) -> None:
        self._memory = memory
        self._user = user
        self._who = subagent or (Participants(session, user) if session else None)
        self._is_named = self._who is not None
        self._previous_response = previous_response
        self._is_whole = is_whole
        self._has_history = has_history
        self._own_id = uuid.uuid4().hex
        # Whether the run has input guardrails, and whether its prompt is known to have passed them.
        self.is_screened = False
        self.is_admitted = True
        self._guard = threading.RLock()
        self._conversation: Conversation | None = None
        self._fates: dict[str, Fate] = {}
        self._main = AgentItems()
        # What earlier runs have stored, and the places of what this one has taken from requests.
        self._earlier: list[Chat] = []
        self._taken: set[str] = set()
        self._kept = 0
        self._subagents: dict[str, AgentItems] = {}
        self._finished: list[AgentItems] = []

    @property
    def who(self) -> Participants:
        return self._who or Participants(self._own_id, self._user)

    def fate(self, call_id: str) -> Fate:
        return self._fates.setdefault(call_id, Fate())

    def note_request(self, agent: Any, items: Sequence[Chat]) -> AgentItems:
        """The main agent's. What follows the model's last item in it may be new."""
        start = max((n + 1 for n, each in enumerate(items) if not _is_given(each)), default=0)
        is_first = not self._main.items
        marks = [mark for each in reversed(items) for mark in _marks_of(each)]
        conversation = self._find_conversation(marks[:_MOST_MARKS])
        main = self._main
        main.tools += agent.tools
        places = [place for (place,) in places_of([[each] for each in items])]
        new = [n for n in range(start, len(items)) if places[n] not in self._taken]
        given = {n: items[n] for n in new if is_input(items[n])}
        if is_first:
            self._earlier = list(items[:start])
            self._note_resumed(main, items, is_main=True)
            prompts = [n for n, each in given.items() if each.get("role") == "user"]
            for n in prompts[:-1]:
                # A session also gives a prompt that got no reply, or that a guardrail stopped.
                if places[n] in conversation.unanswered or (self._has_history and self.is_screened):
                    del given[n]
                elif self._has_history:
                    given[n] = as_harness_text(given[n])
            conversation.unanswered.update(places[n] for n in prompts)
        self._taken.update(places[start:])
        main.items += given.values()
        self._keep()
        return main

    def note_subagents_request(self, agent: Any, items: Sequence[Chat]) -> AgentItems:
        """No hook hears of its replies, so its latest request is the record."""
        task = json.dumps(items[0].get("content") if items else None, default=str)
        caller = CALLER.get()
        call_id = caller[1] if caller else None
        if self._conversation and call_id:
            # The subagent may yet wait for an approval.
            self._conversation.started.discard(call_id)
        thread = self._subagents.get(f"{call_id} {task}")
        if thread:
            for item in items[len(thread.items) :]:
                for each in calls_in(item):
                    self.fate(each).name = name = str(item.get("name"))
                    self.fate(each).is_watched = is_fitted(tool_named(agent.tools, name))
        else:
            thread = self._subagents[f"{call_id} {task}"] = AgentItems(task, call_id)
            thread.tools += agent.tools
            self._note_resumed(thread, items, is_main=False)
        thread.items = list(items)
        thread.tools += agent.tools
        return thread

    def note_reply(self, agent: Any, response: Any) -> None:
        items = response.to_input_items()
        with self._guard:
            self._add_known_results()
            self._main.items += items
            handoffs = handoff_names(agent)
            for item in items:
                for each in calls_in(item):
                    name = str(item.get("name"))
                    is_seen = item.get("type") == "function_call" and name not in handoffs
                    is_seen |= item.get("type") == "shell_call" and has_local_shell(agent)
                    self._fates[each] = Fate(name, is_watched=is_seen)
            conversation = self._find_conversation([])
            if not self._is_whole:
                conversation.insertions.clear()
            if not self._is_named:
                calls = [each for item in items for each in calls_in(item)]
                lasting = [*calls, *filter(None, [response.response_id])]
                self._memory.link(conversation, lasting, for_good=True)
                others = (mark for item in items for mark in _marks_of(item))
                self._memory.link(conversation, others, for_good=False)
            self._keep()

    def note_start(self, call_id: str) -> None:
        """Of the main agent's call."""
        self.fate(call_id).has_started = True
        if self._conversation:
            self._conversation.started.add(call_id)
            # If the tool raises, nothing more is heard of the run.
            self._memory.keep(self._conversation, [])

    def note_result(self, call_id: str, result: str) -> None:
        """Of the main agent's call. If that was a subagent, the result is its reply."""
        with self._guard:
            conversation = self._find_conversation([call_id])
            self.fate(call_id).result = result
            unanswered = self._unanswered()
            if self.is_admitted and all(self.fate(e).result is not None for e in unanswered):
                # The run may end with no word of it. A request's own version replaces these.
                results = AgentItems(items=self._known_results(unanswered), tools=self._main.tools)
                self._memory.keep(conversation, _numbered(self._as_stored(results)))
            own = [key for key, each in self._subagents.items() if each.call_id == call_id]
            resumed = [key for key, each in self._subagents.items() if each.call_id is None]
            for key in own or (resumed[:1] if len(resumed) == 1 else []):
                thread = self._subagents.pop(key)
                thread.items.append({"role": "assistant", "content": result})
                self._finished.append(thread)
        self._send_subagents()

    def admit(self) -> None:
        self.is_admitted = True
        self._keep()

    def insertions(self, thread: AgentItems, items: Sequence[Chat]) -> dict[int, str]:
        parts = [[each] for each in items]
        if thread is not self._main:
            conversation = self._memory.conversation(self.who.of_subagent(thread.task))
            return self._memory.insertions(conversation, parts, self._as_stored(thread))
        # Two turns that a provider keeps may have the very same items, and are still two.
        earlier = self._earlier if self._is_whole else [{"role": "system", "content": self._own_id}]
        happened = [*earlier, *self._as_stored(thread)]
        conversation = self._find_conversation([])
        return self._memory.insertions(conversation, parts, happened, is_whole=self._is_whole)

    def objection(self, name: str, arguments: object, call_id: str | None) -> str:
        caller = CALLER.get()
        thread = next(
            (e for e in self._subagents.values() if caller and e.call_id == caller[1]), self._main
        )
        # An approved call runs before any request. If it is a subagent's, it shows no session.
        self._look_for_session([call_id] if call_id else [])
        seen = [*self._earlier, *self._as_stored(thread)]
        reason = self._memory.objection(self.who, name, arguments, seen)
        if reason and call_id:
            # No hook hears of a stopped call, whose result may end the run.
            self.fate(call_id).result = reason
        return reason

    def send(self, *, has_ended: bool) -> None:
        """Before its end, only if the run may pause for a call and go on in another process."""
        if not self.is_admitted:
            return
        conversation = self._find_conversation([])
        if has_ended:
            with self._guard:
                self._add_known_results()
                self._keep()
                self._finished += self._subagents.values()
                self._subagents.clear()
            self._send_subagents()
            self._fates.clear()
            conversation.unanswered.clear()
        if has_ended or conversation.is_waiting:
            self._memory.send(conversation, has_ended=has_ended)

    def _find_conversation(self, marks: Sequence[str]) -> Conversation:
        """With no name given, it is that of the run which made one of these items."""
        with self._guard:
            if not self._conversation:
                self._look_for_session(marks)
                self._who = self.who
                self._conversation = self._memory.conversation(self._who)
                for call_id, fate in self._fates.items():
                    earlier = self._conversation.notes.setdefault(call_id, fate)
                    vars(earlier).update({k: v for k, v in vars(fate).items() if v})
                self._fates = self._conversation.notes
            return self._conversation

    def _look_for_session(self, marks: Sequence[str]) -> None:
        every = [*filter(None, [self._previous_response]), *marks]
        if not self._who and (found := self._memory.session_of(self._user, every, for_good=True)):
            self._who = Participants(found, self._user)

    def _note_resumed(self, thread: AgentItems, items: Sequence[Chat], *, is_main: bool) -> None:
        """Of calls that another process made, only one that needed an approval can have waited."""
        names = {each: str(item.get("name")) for item in items for each in calls_in(item)}
        start = max((n + 1 for n, each in enumerate(items) if not _is_given(each)), default=0)
        results = list(filter(None, map(answered_by, items[start:])))
        for call_id in results:
            fate = self.fate(call_id)
            if fate.is_watched:
                continue
            fate.name = fate.name or names.get(call_id, "")
            tool = tool_named(thread.tools, fate.name)
            has_waited = bool(tool.needs_approval) if tool else not names and len(results) == 1
            fate.is_watched = has_waited and (is_main or is_fitted(tool))

    def _unanswered(self) -> list[str]:
        """The main agent's calls. Those of a resumed run are known only by their results."""
        if not (items := self._main.items):
            return [call_id for call_id, fate in self._fates.items() if fate.result is not None]
        answered = set(map(answered_by, items))
        return [each for item in items for each in calls_in(item) if each not in answered]

    def _known_results(self, call_ids: Sequence[str]) -> list[Chat]:
        return [
            {"type": "function_call_output", "call_id": each, "output": self.fate(each).result}
            for each in call_ids
            if self.fate(each).result is not None
        ]

    def _add_known_results(self) -> None:
        """A tool may end the run, and a handoff may drop results, so no request brings them."""
        self._main.items += self._known_results(self._unanswered())

    def _as_stored(self, thread: AgentItems, start: int = 0) -> list[Chat]:
        return [
            marked(each, self.fate(call_id), thread.tools)
            if (call_id := answered_by(each))
            else each
            for each in thread.items[start:]
        ]

    def _keep(self) -> None:
        with self._guard:
            if self.is_admitted and self._conversation:
                new = self._as_stored(self._main, self._kept)
                self._kept += len(new)
                self._memory.keep(self._conversation, _numbered(new))

    def _send_subagents(self) -> None:
        while self.is_admitted and self._finished:
            thread = self._finished.pop(0)
            conversation = self._memory.conversation(self.who.of_subagent(thread.task))
            self._memory.keep(conversation, _numbered(self._as_stored(thread)))
            self._memory.send(conversation, has_ended=True)


def _is_given(item: Chat) -> bool:
    """Whether the model did not make it."""
    kind = str(item.get("type"))
    return (
        is_input(item) or item.get("role") in ("system", "developer") or kind.endswith("_response")
    )


def _marks_of(item: Chat) -> list[str]:
    marks = (item.get("call_id"), item.get("id") if item.get("role") == "assistant" else None)
    return [each for each in marks if isinstance(each, str) and each != _NO_ID]


def _numbered(items: Sequence[Chat]) -> list[Chat]:
    return [{**each, "message_id": uuid.uuid4().hex} for each in items]
