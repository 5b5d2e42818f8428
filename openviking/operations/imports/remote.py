"""Sends an import's transcripts and notes to a server, for `ov import --url` and for hooks.

The server is asked which messages are new, and only those are sent. It runs in the importing
thread.
"""

import logging
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING, Any
from urllib.parse import quote

from openviking.domain.digests import digest
from openviking.domain.messages import Message, TextPart
from openviking.domain.notes import Note
from openviking.domain.uris import Scope
from openviking.engine import TICK_SECONDS, Engine
from openviking.errors import InputError, ServerError
from openviking.operations.imports.dedupe import Placement
from openviking.operations.imports.local import (
    Destination,
    Offer,
    RefusedError,
    State,
    StoppedError,
    Tick,
)
from openviking.operations.imports.report import ImportOptions
from openviking.results.work import ImportReport
from openviking.store.sessions import imports
from openviking.telemetry.summary import summarize
from openviking.transcripts import wire
from openviking.transcripts.memories import Backup, Installation
from openviking.transcripts.transcript import Transcript
from openviking.transport import HttpCall, Retries, append_seconds, pause

if TYPE_CHECKING:
    from openviking.connection import ServerLink

log = logging.getLogger("openviking")

BATCH_MESSAGES = 50
BATCH_CHARS = 30_000
FIRST_RETRY_SECONDS = 1
_RETRIES = 3
# HTTP statuses, where 0 is no answer.
_PASSING = (0, 502, 503, 504)
_FULL = 429
_ASK_SECONDS = 0.5
# A call that only reports or stops must not hold up a person's Ctrl-C.
BRIEF_SECONDS = 1


def batches(messages: Sequence[Message]) -> Iterator[Sequence[Message]]:
    """Split messages into batches of limited count and size. An oversized message goes alone."""
    start = size = 0
    for end, message in enumerate(messages):
        length = sum(
            len(p.text) if isinstance(p, TextPart) else len(p.arguments) + len(p.output or "")
            for p in message.parts
        )
        if end > start and (end - start == BATCH_MESSAGES or size + length > BATCH_CHARS):
            yield messages[start:end]
            start = end
            size = 0
        size += length
    if messages:
        yield messages[start:]


class RemoteDestination(Destination):
    def __init__(
        self, engine: Engine, link: "ServerLink", mode: str | None, options: ImportOptions
    ) -> None:
        self._engine = engine
        self._link = link
        self._scope = engine.scope
        self._mode = mode
        self._live = options.live
        self._paths = options.paths
        self._revive = options.revive
        self._id = ""
        self._started = time.time()
        self._asked_at = 0.0
        self._state: State = "reading"
        self._progress: dict[str, Any] = {}
        self._tick: Tick = lambda: None
        self._stopped = False
        self._finished = False
        # Whether the import is waiting for room in the server's queue.
        self._is_waiting = False
        self._has_warned = False

    def begin(self, report: ImportReport, tick: Tick) -> None:
        body = {"mode": self._mode, "paths": self._paths}
        begun = self._link.send(self._scope, HttpCall("POST", "/imports", body))
        self._id = begun["import_id"]
        self._tick = tick
        report.import_id = self._id
        report.learner = begun["learner"]
        report.mode = begun["mode"]

    def take(self, offer: Offer) -> tuple[Placement, int]:
        for tries_left in range(_RETRIES, -1, -1):
            try:
                return self._take(offer)
            except ServerError as error:
                if error.status == 412:
                    raise StoppedError from None
                if error.status in (400, 413) or (error.status == 403 and offer.is_for_other):
                    raise RefusedError(str(error)) from None
                # A 409 means that another import added to the session, so ask again what is new.
                if error.status != 409 or not tries_left:
                    raise
        raise AssertionError("the last try returns or raises")

    def holder(self, scope: Scope, transcript: Transcript, likely: Sequence[str]) -> str | None:
        """Only the likely projects can be asked, and with one there is no choice."""
        identities = [entry.identity for entry in transcript.entries]
        outline = {"name": transcript.name, "keyed": transcript.keyed, "identities": identities}
        for project in likely if likely[1:] else ():
            try:
                asked = replace(scope, project=project)
                found = self._send(asked, f"/imports/{self._id}/place", outline, 0)
            except ServerError as error:
                if error.status == 412:
                    raise StoppedError from None
                # The key may open only one project.
                if error.status not in (400, 403, 413):
                    raise
                continue
            if found["forgotten"]:
                if not self._revive:
                    return project
            elif len(found["positions"]) < len(set(identities)):
                return project
        return None

    def _known(self, offer: Offer, identities: list[str]) -> set[str]:
        outline = {"name": offer.transcript.name, "keyed": True, "identities": identities}
        outline |= {"revive": self._revive}
        found = self._send(offer.scope, f"/imports/{self._id}/place", outline, 0)
        return set(identities).difference(found["unseen"])

    def _take(self, offer: Offer) -> tuple[Placement, int]:
        transcript = offer.transcript.as_imported(lambda asked: self._known(offer, asked))
        fields = ("name", "keyed", "after", "is_log", "outcome")
        outline = {name: getattr(transcript, name) for name in fields}
        outline |= {"identities": [entry.identity for entry in transcript.entries]}
        outline |= {"stem": offer.stem, "siblings": sorted(offer.siblings), "revive": self._revive}
        found = self._send(offer.scope, f"/imports/{self._id}/place", outline, 0)
        if found["forgotten"]:
            return Placement(None, forgotten=True), 0
        if found.get("with_default_user"):
            return Placement(None, is_with_default_user=True), 0
        entries = [transcript.entries[position] for position in found["positions"]]
        placement = Placement(found["session"], found["session_id"], entries, found["unseen"])
        placement = replace(placement, has_new_outcome=found["new_outcome"])
        if offer.admit(placement, found["undone"] and not self._live):
            self._send(offer.scope, f"/imports/{self._id}/adopt", {"session": found["session"]}, 0)
        if not entries:
            return placement, found["session"]
        session = f"/sessions/{quote(placement.name, safe='')}"
        offset = 0
        part = {"id": self._id, "part": digest(placement.name, *(e.identity for e in entries))}
        for batch in batches(placement.messages):
            metadata = {"bulk": not self._live, "import": {**part, "offset": offset}}
            body = {"messages": list(map(wire.write, batch)), "metadata": metadata}
            self._send(offer.scope, f"{session}/messages/batch", body, len(batch))
            offset += len(batch)
        whole = {**part, "count": offset, "identities": placement.unseen, "mode": self._mode}
        whole["speaker"] = transcript.speaker
        ending = {
            "outcome": transcript.outcome,
            "metadata": {"bulk": not self._live, "import": whole},
        }
        return placement, self._send(offer.scope, f"{session}/commit", ending, 0)["session"]

    def take_note(self, scope: Scope, note: Note) -> str:
        return str(self._offer(scope, "/notes", vars(note))["result"])

    def propose(self, scope: Scope, rule: str) -> bool:
        answer = self._offer(scope, "/rules", {"text": rule, "propose": True})
        return bool(answer["status"] == "proposed")

    def _offer(self, scope: Scope, path: str, body: dict[str, Any]) -> Any:
        try:
            return self._send(scope, path, body, 0)
        except ServerError as error:
            if error.status in (400, 409, 413):
                raise InputError(str(error)) from None
            raise

    def move_in(self, item: Installation | Backup, report: ImportReport) -> None:
        raise InputError("a whole workspace is imported on the server's machine, without --url")

    def _send(self, scope: Scope, path: str, body: dict[str, Any], messages: int) -> Any:
        """These calls are idempotent, so they are sent again even after a time-out."""
        waits = tuple(FIRST_RETRY_SECONDS * 2**number for number in range(_RETRIES))
        if self._live:
            seconds = append_seconds(messages)
            retries = Retries(waits, (*_PASSING, _FULL))
        else:
            seconds = self._engine.config.vlm.timeout
            retries = Retries(waits, _PASSING)
        call = HttpCall("POST", path, body, is_repeatable=True, seconds=seconds, retries=retries)
        while True:
            self._tick()
            try:
                result = self._link.send(scope, call, self._tick)
            except ServerError as error:
                if error.status != _FULL or self._live:
                    raise
                self._wait_for_room()
            else:
                self._is_waiting = False
                return result

    def _wait_for_room(self) -> None:
        if not self._has_warned:
            log.warning("The server's queue is full, so the import waits for room.")
            self._has_warned = True
        self._is_waiting = True
        pause(FIRST_RETRY_SECONDS, self._tick)

    def _report_once(self, body: dict[str, Any], seconds: float) -> Any:
        call = HttpCall("POST", f"/imports/{self._id}", body, seconds=seconds, retries=Retries())
        return self._link.send(self._scope, call, tick=lambda: None)

    def report_in(self, state: State) -> None:
        self._state = state
        if state != "reading":
            self._progress = self._send(self._scope, f"/imports/{self._id}", {"state": state}, 0)

    def count(self, report: ImportReport) -> bool:
        if not self._finished and time.monotonic() > self._asked_at + _ASK_SECONDS:
            with suppress(ServerError):
                self._exchange_progress(BRIEF_SECONDS, report=False)
            self._asked_at = time.monotonic()
        vars(report).update(self._progress.get("tasks", {}))
        ledger = self._engine.ledger
        if not self._live and ledger.exists:
            with ledger.read() as db:
                if imports.last_stopped(db, self._scope) > self._started:
                    self._stopped = True
        return self._stopped or bool(self._progress.get("stopped"))

    def wait(self, report: ImportReport, tick: Tick) -> None:
        while self._progress["tasks"]["pending"]:
            time.sleep(2 * TICK_SECONDS)
            self._progress = self._send(self._scope, f"/imports/{self._id}", {"state": "read"}, 0)
            self._asked_at = time.monotonic()

    def stop(self) -> None:
        self._stopped = True
        try:
            self._report_once({"state": "stopped"}, BRIEF_SECONDS)
        except ServerError as error:
            log.warning("%s It may go on learning what it has; `ov stop --url` pauses that.", error)
            self._finished = True

    def finish(self, report: ImportReport) -> None:
        report.telemetry = summarize((), 0)
        if self._finished:
            return
        self._finished = True
        seconds = BRIEF_SECONDS if self._stopped else self._engine.config.vlm.timeout
        try:
            self._exchange_progress(seconds, report=True)
        except ServerError:
            # A stopped import can do without the server's final figures.
            if not self._stopped:
                raise
        else:
            vars(report).update(self._progress["report"])

    def _exchange_progress(self, seconds: float, *, report: bool) -> None:
        # While an import is "reading", the server holds back short groups in the hope of more
        # sessions. None can come while its queue is full, so say "read" to let those groups start.
        state = "read" if self._is_waiting else self._state
        body = {"state": state, "report": report, "mode": self._mode}
        self._progress = self._report_once(body, seconds)
