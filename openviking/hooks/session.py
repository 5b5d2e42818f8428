"""One agent of one session, as its hooks advise it: from files, with no ledger."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock

from openviking.advice.adviser import Adviser, Lot, Telling
from openviking.advice.moments import Moment
from openviking.advice.playbook import TipId
from openviking.advice.receipts import Operation, Receipt, receipt_of
from openviking.domain.digests import is_withheld, session_key
from openviking.hooks import source
from openviking.hooks.event import HookEvent
from openviking.hooks.source import Origin
from openviking.store.files import inbox, playbooks, receipts
from openviking.store.files.hook_sessions import HookState, SessionFiles
from openviking.store.files.receipts import LeftReceipt

_LOCK_SECONDS = 2


class HookSession:
    def __init__(self, origin: Origin, event: HookEvent) -> None:
        self._origin = origin
        self._event = event
        self._key = session_key(event.session_id)
        self._files = SessionFiles(str(origin.root), self._key)
        self._playbook = source.playbook_name(origin, self._key)

    def begin(self, *, keeps_context: bool) -> None:
        # A subagent uses its session's copy.
        source.load(self._origin, self._playbook, anew=not self._event.agent)
        if not keeps_context:
            self.forget_context()

    def is_briefed(self) -> bool:
        state = self._files.read(self._origin.name)
        return bool(state and self._event.agent in state.briefed)

    def brief(self, budget: int) -> str:
        return self._tell("brief", lambda adviser, lot, told: adviser.brief(budget, lot, told))

    def advise(self, moment: Moment, budget: int) -> str:
        return self._tell(
            "advise", lambda adviser, lot, told: adviser.advise([moment], budget, lot, told)
        )

    def forget_context(self) -> None:
        """The agent no longer has what it was told."""
        with self._state() as state:
            state.settled.pop(self._event.agent, None)
            state.briefed[:] = [each for each in state.briefed if each != self._event.agent]

    def end(self) -> None:
        if silences := self._files.take_silences(self._origin.name):
            self._leave(Receipt("advise", self._key, "", silences=silences))
        if self._origin.is_elsewhere:
            (self._origin.root / playbooks.FOLDER / self._playbook).unlink(missing_ok=True)

    def _tell(
        self, operation: Operation, decide: Callable[[Adviser, Lot, set[TipId]], Telling]
    ) -> str:
        event = self._event
        loaded = source.load(self._origin, self._playbook)
        holdout = loaded.holdout or self._origin.holdout
        holdout = holdout._replace(rate=holdout.rate_for(event.session_id))
        with self._state() as state:
            telling = decide(
                Adviser(loaded.playbook),
                lambda page: is_withheld(event.session_id, page.name, holdout.rate),
                state.of(event.agent),
            )
            state.settled[event.agent] = sorted(state.of(event.agent).union(telling.settled))
            if operation == "brief" and loaded.is_fresh and event.agent not in state.briefed:
                state.briefed.append(event.agent)
        if event.session_id and (telling.settled or operation == "brief"):
            self._leave(receipt_of(telling, operation, self._key, event.agent, holdout))
        elif event.session_id:
            self._files.count_silence(self._origin.name)
        return telling.text

    @contextmanager
    def _state(self) -> Iterator[HookState]:
        """Hooks of parallel calls take turns, so that only one of them tells a lesson."""
        blank = HookState(self._playbook, {}, [])
        if not self._event.session_id:
            yield blank
            return
        self._origin.root.mkdir(mode=0o700, parents=True, exist_ok=True)
        with FileLock(Path(self._files.folder, "lock"), timeout=_LOCK_SECONDS):
            state = self._files.read(self._origin.name) or blank
            yield state
            self._files.write(self._origin.name, self._event.place, state)

    def _leave(self, receipt: Receipt) -> None:
        origin = self._origin
        mark = inbox.key_mark(origin.key) if origin.url else None
        receipts.leave(origin.root, LeftReceipt(receipt, origin.scope, origin.url, mark))
