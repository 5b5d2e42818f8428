"""One agent of one session, as its hooks advise it: from files, with no ledger."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from openviking.advice.moments import Moment
from openviking.advice.receipts import Receipt
from openviking.domain.digests import session_key
from openviking.domain.text import count
from openviking.hooks.event import HookEvent
from openviking.hooks.origin import Origin
from openviking.recall.checkout.workplace import Workplace
from openviking.recall.reader import Answer, Listener, Reader
from openviking.recall.trigger_file import stamp_at
from openviking.store.files.disk import make_folder
from openviking.store.files.hook_sessions import TRIGGER_FILES, HookState, SessionFiles
from openviking.store.files.privacy import prepare_workspace

_LOCK_SECONDS = 2
_COPY_SECONDS = 300


class HookSession:
    def __init__(self, origin: Origin, event: HookEvent, workplace: Workplace | None) -> None:
        self._workplace = workplace
        self._origin = origin
        self._event = event
        self._key = session_key(event.session_id)
        self._files = SessionFiles(str(origin.root), self._key)
        self._trigger_file = origin.file_name(self._key)
        self._briefed = self._guards = 0

    def begin(self, *, keeps_context: bool) -> None:
        # A subagent uses its session's copy.
        self._origin.load(self._trigger_file, anew=not self._event.agent)
        if not keeps_context:
            self.forget_context()

    def renew_copy(self) -> None:
        """A lesson that was changed or forgotten on another machine must not be told for long."""
        with suppress(FileNotFoundError):
            copied_at = (self._origin.root / TRIGGER_FILES / self._trigger_file).stat().st_mtime
            if self._origin.is_elsewhere and copied_at < time.time() - _COPY_SECONDS:
                self._origin.load(self._trigger_file, anew=True)

    def note_place(self) -> None:
        if not self._files.scope_at(self._event.place):
            with self._state():
                pass

    def is_briefed(self) -> bool:
        state = self._files.read(self._origin.name)
        return bool(state and self._event.agent in state.briefed)

    def brief(self, budget: int) -> str:
        return self._tell(lambda reader, listener: reader.brief(budget, listener))

    def summary(self) -> str:
        """For the person, after the brief."""
        counts = (
            self._briefed and f"told {count(self._briefed, 'lesson')}",
            self._guards and f"set {count(self._guards, 'guard')}",
        )
        done = " and ".join(each for each in counts if each)
        lines = [f"OpenViking memory {done}. `ov handbook --project .` lists them."] if done else []
        if problems := self._origin.problems():
            more = f" `ov status --project .` names all {len(problems):,}." if problems[1:] else ""
            lines.append(f"OpenViking memory: {problems[0]}{more}")
        return "\n".join(lines)

    def advise(self, moment: Moment, budget: int) -> str:
        return self._tell(lambda reader, listener: reader.advise([moment], budget, listener))

    def forget_context(self) -> None:
        """The agent no longer has what it was told."""
        with self._state() as state:
            state.told.pop(self._event.agent, None)
            state.briefed[:] = [each for each in state.briefed if each != self._event.agent]

    def end(self) -> None:
        if silences := self._files.take_silences(self._origin.name):
            self._origin.leave(Receipt("advise", self._key, "", silences=silences))
        if self._origin.is_elsewhere:
            self._origin.remove(f"{self._trigger_file}*")

    def _tell(self, ask: Callable[[Reader, Listener], Answer]) -> str:
        session_id, agent = self._event.session_id, self._event.agent
        loaded = self._origin.load(self._trigger_file)
        holdout = loaded.holdout or self._origin.holdout
        with self._state() as state:
            told = state.told_to(agent)
            reader = self._origin.reader(loaded.cards, self._workplace)
            answer = ask(reader, Listener(session_id, agent, told, holdout))
            receipt = answer.receipt
            told.add(receipt.lessons)
            state.told[agent] = sorted(told.lessons)
            if session_id and (kept_back := reader.kept_back()):
                lessons, stamps = kept_back
                # A lesson that has been reworded may now be told.
                copy = f"{self._origin.root}/{TRIGGER_FILES}/{self._trigger_file}"
                stamps = stamps | {copy: stamp_at(copy)}
                self._files.write_kept_back(self._event.place, agent, lessons, stamps)
            is_brief = receipt.operation == "brief"
            if is_brief:
                self._briefed = len(answer.lessons)
                self._guards = len(reader.given.guarded)
            if is_brief and loaded.is_fresh and agent not in state.briefed:
                state.briefed.append(agent)
        if session_id and (receipt.lessons or is_brief):
            self._origin.leave(receipt)
        elif session_id:
            self._files.count_silence(self._origin.name)
        return answer.text

    @contextmanager
    def _state(self) -> Iterator[HookState]:
        """Hooks of parallel calls take turns, so that only one of them tells a lesson."""
        blank = HookState(self._trigger_file, {}, [])
        if not self._event.session_id:
            yield blank
            return
        prepare_workspace(self._origin.root)
        make_folder(Path(self._files.folder))
        with FileLock(Path(self._files.folder, "lock"), timeout=_LOCK_SECONDS):
            state = self._files.read(self._origin.name) or blank
            yield state
            self._files.write(self._origin.name, self._event.place, state)
