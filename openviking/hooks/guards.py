"""A hook's guards: before a call, and when the agent would hand back."""

import os
from pathlib import Path

from openviking.advice.lessons import ReadLesson
from openviking.domain.digests import session_key
from openviking.domain.text import shorten
from openviking.guarding.edits import FileEdit
from openviking.guarding.reading import PendingCall, Site
from openviking.guarding.stopping import Past, Ruling, rule_on, sent_back
from openviking.hooks.event import HookEvent, HookReply
from openviking.hooks.origin import Origin
from openviking.hooks.session import HookSession
from openviking.recall.checkout.tree import Tree
from openviking.recall.reader import Listener
from openviking.store.files.disk import make_folder
from openviking.store.files.hook_sessions import EDITED, SessionFiles

_NOTICE_CHARS = 160


class HookGuards:
    def __init__(self, origin: Origin, event: HookEvent) -> None:
        self._origin = origin
        self._event = event
        self._key = session_key(event.session_id)
        self._files = SessionFiles(str(origin.root), self._key)
        loaded = origin.load(origin.file_name(self._key))
        listener = Listener(event.session_id, holdout=loaded.holdout or origin.holdout)
        self._guarded = origin.reader(loaded.cards).guards(listener)
        self._log = self._files.guarded(origin.name)
        # From now on, most of this session's calls need not come this far.
        HookSession(origin, event, None).note_place()

    def check(self) -> HookReply:
        fields = self._event.fields
        name, folder = str(fields.get("tool_name")), str(fields.get("cwd") or "")
        call = PendingCall(name, fields.get("tool_input"), _site(folder))
        past = Past(
            has_cleared=lambda lesson: _entry("cleared", lesson) in self._log,
            is_spent=lambda lesson: _entry("stopped", lesson) in self._log,
        )
        # With no session, a learned guard could not tell a second try from the first.
        guarded = [e for e in self._guarded if self._event.session_id or not e.guard.once]
        ruling = rule_on(call, guarded, past)
        has_finish = any(each.guard.finish for each in guarded) and not ruling.stopping
        edits = [each.place for each in call.edits if _is_the_work(each)] if has_finish else []
        cleared = [each for each in ruling.cleared if not _is_too_early(each, call, edits)]
        self._note(*([EDITED] if edits else []), *(_entry("cleared", each) for each in cleared))
        self._record(ruling)
        return HookReply(objection=ruling.text, notice=_notice("stopped a call", ruling))

    def finish(self) -> HookReply:
        """It sends the agent back once for the edits that it has made."""
        if self._event.fields.get("stop_hook_active") or EDITED not in self._log:
            return HookReply()
        since = self._log[len(self._log) - self._log[::-1].index(EDITED) :]

        def is_unfinished(lesson: ReadLesson) -> bool:
            is_spent = _entry("stopped", lesson) in (self._log if lesson.guard.once else since)
            return bool(lesson.guard.finish) and not (
                is_spent or _entry("cleared", lesson) in since
            )

        ruling = Ruling(list(filter(is_unfinished, self._guarded)))
        self._record(ruling)
        notice = _notice("sent the agent back", ruling)
        return HookReply(objection=sent_back(ruling.stopping), notice=notice)

    def _record(self, ruling: Ruling) -> None:
        self._note(*(_entry("stopped", each) for each in ruling.stopping))
        if self._event.session_id and (ruling.stopping or ruling.overridden):
            self._origin.leave(ruling.receipt(self._key, self._event.agent))

    def _note(self, *lines: str) -> None:
        if lines and self._event.session_id:
            make_folder(Path(self._files.folder))
            self._files.note_guarded(self._origin.name, *lines)


def _entry(what: str, lesson: ReadLesson) -> str:
    return f"{what} {lesson.source} {lesson.card} {lesson.lesson}"


def _site(folder: str) -> Site:
    if not folder:
        return Site()
    tree = Tree(folder)
    # The tree has resolved links, and the agent's paths may not have.
    depth = len(tree.folder.relative_to(tree.root).parts)
    root = os.path.normpath(f"{folder}{'/..' * depth}")
    return Site(root, folder, lambda path: tree.read(tree.root / path))


def _is_too_early(lesson: ReadLesson, call: PendingCall, edits: list[int]) -> bool:
    """Whether the line edits a file after the call that is to finish the work."""
    finish = lesson.guard.finish
    return bool(finish and edits) and max(edits) > max(call.places_of(finish), default=-1)


def _is_the_work(edit: FileEdit) -> bool:
    """A file outside the project is a plan, a note or a log."""
    return not edit.path.startswith(("/", "..", "~", "$"))


def _notice(what: str, ruling: Ruling) -> str:
    first = next(iter(ruling.stopping), None)
    return f"OpenViking memory {what}: {shorten(first.text, _NOTICE_CHARS)}" if first else ""
