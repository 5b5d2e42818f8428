"""Decides which lessons may leave the workspace. It only reads."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection

from openviking.advice.lessons import OWN, ReadLesson
from openviking.domain import particulars, sharing
from openviking.domain.cards import Card
from openviking.domain.customers import Customers, Trust
from openviking.domain.lessons import Lesson, is_comment
from openviking.domain.markdown import PROFILE_SECTIONS
from openviking.domain.published import literals_of
from openviking.domain.text import quoted, terms, words
from openviking.domain.uris import PROFILE
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.learning.learners import LEARNERS, learner_class
from openviking.operations.personal.reach import has_moved
from openviking.store.cards import lineage
from openviking.store.scopes import find_scope
from openviking.store.sessions import feedback, sessions, trajectories

_HOME = re.compile(
    r"(?<![\w.-])(?:(?:/var|/mnt/[a-z]|/[a-z])?/(?:home|Users)/[^\s/]|/root/|~[a-z]\w*/)"
    # A tool's own place, such as `~/.cargo/bin`, is the same in every home.
    r"|(?:(?<!\w)~|\$\{?HOME\}?|%USERPROFILE%)[/\\](?:[^.\s]|(?:[^\s/`]+/){2}[^\s`])"
    # Some agents write a path with dashes.
    r"|\\Users\\+\w|[A-Za-z]:/Users/\w|(?<![\w-])-(?:home|Users)-\w+-"
)
_ADDRESS = re.compile(r"(?<![\w.+-])(?!git@)[\w.+-]+@[^\W\d][\w-]*(?:\.[^\W\d][\w-]+)+")
_SPAN = re.compile(r"`[^`]+`|“[^”]+”")


@dataclass(frozen=True)
class Outgoing:
    """A lesson that agents are told, with what the ledger has of it."""

    read: ReadLesson
    card: Card
    lesson: Lesson
    is_shared: bool

    @property
    def written(self) -> str:
        """All that its file would hold."""
        return "\n".join([self.lesson.text, *literals_of(self.lesson), self.read.about])


class Screen:
    def __init__(self, db: Connection, engine: Engine, candidates: Sequence[Outgoing]) -> None:
        self._engine = engine
        own = [each for each in candidates if not each.is_shared]
        self._behind = lineage.sessions_behind(db, {each.read.card for each in own})
        texts = {each.written for each in own} | {each.card.name for each in own}
        self._customers = Customers(set().union(*map(particulars.in_text, texts)))
        # The sessions that are a developer's, a customer's, and a customer's that taught rules.
        self._developers: set[int] = set()
        self._served: set[int] = set()
        self._stating: set[int] = set()
        if own:
            self._read_sessions(db)

    def reason_against(self, candidate: Outgoing) -> str | None:
        lesson, written = candidate.lesson, candidate.written
        if self._engine.redactor.text(written) != written:
            return "it may hold a secret"
        if _HOME.search(written) or _has_this_home(written):
            return "it has a path in a home folder"
        if lesson.section == "User" and lesson.kind == "fact":
            return "it is about the user"
        if not (lesson.is_vouched_for or candidate.card.pinned) and _ADDRESS.search(written):
            return "it has an email address"
        if not candidate.is_shared and has_moved(self._engine, candidate.read):
            return "it is personal: it holds in all of your projects"
        if not candidate.is_shared:
            return self._customers_in(candidate)
        quorum = self._engine.config.memory.shared_min_users
        if not sharing.is_shared(candidate.card, lesson, quorum):
            return "it is not shared with every user"
        return None

    def name_for(self, kept: Sequence[Outgoing]) -> str:
        """Of the card that these are on, without a word that is private."""
        card = kept[0].card
        shown = {term for each in kept for term in terms(each.written)}
        audience = card.audiences.get(sharing.NAME)

        def may_stand(word: str) -> bool:
            if shown.issuperset(terms(word)):
                return True
            if kept[0].is_shared:
                return bool(audience and not audience.private)
            is_served = any(self._served.intersection(self._sources(each)) for each in kept)
            return not (is_served and self._customers.private_in(word, "learned"))

        parts = card.name.split("_")
        if card.name == PROFILE or all(map(may_stand, parts)):
            return card.name
        return "_".join(filter(may_stand, parts)) or "job"

    def _customers_in(self, candidate: Outgoing) -> str | None:
        sources = set(self._sources(candidate))
        if sources and sources <= self._developers:
            return None
        trust = _trust(candidate, has_sources=bool(sources))
        is_traced = bool(sources) and sources <= self._developers | self._served
        if self._developers and not (self._served or self._stating):
            return None
        lesson = candidate.lesson
        is_stated = lesson.section in PROFILE_SECTIONS and lesson.kind != "pitfall"
        if trust == "learned" and is_stated and sources & self._stating:
            return "it may be one customer's own wish"
        text = candidate.written
        if trust == "learned" and lesson.key and _has_fixed_wording(candidate.card):
            text = "\n".join([*_SPAN.findall(lesson.text), *literals_of(lesson)])
        if not (piece := self._customers.private_in(text, trust, is_traced=is_traced)):
            return None
        if particulars.is_phrase(piece):
            return "it quotes a customer"
        word = next((each for each in words(text) if terms(each) == [piece]), piece)
        return f"{quoted(word)} may be a customer's own"

    def _sources(self, candidate: Outgoing) -> list[int]:
        return self._behind.get((candidate.read.card, candidate.read.lesson), [])

    def _read_sessions(self, db: Connection) -> None:
        scope = self._engine.scope
        speakers = sessions.speakers(db, find_scope(db, scope))
        has_owner = "owner" in speakers.values()
        for session_id, speaker in speakers.items():
            if speaker and has_owner:
                self._developers.add(session_id)
                continue
            tasks = feedback.tasks_of(db, session_id)
            messages = [
                e for task in tasks for e in sessions.archived_messages(db, task.archive_id)
            ]
            states = any(task.plan.user_memory for task in tasks)
            # Up to format 6, a session did not record that it was a coding agent's.
            if states and any(tool.shell_line for each in messages for tool in each.tools):
                self._developers.add(session_id)
                continue
            if states:
                self._stating.add(session_id)
            if messages:
                found = trajectories.of_tasks(db, [task.id for task in tasks]).values()
                retold = (text for each in found for text in (each.task, *each.steps, *each.errors))
                self._customers.add(messages, retold, feedback.get(db, session_id).comment or "")
                self._served.add(session_id)
        if scope != scope.default and self._served and not self._developers:
            raise InputError(
                f"The memory of {scope.user!r} is one customer's, and is not published. As the "
                "default user, you publish what the project's users share."
            )


def is_shared(lesson: ReadLesson, engine: Engine) -> bool:
    return lesson.source != OWN or engine.scope.is_shared


def _trust(candidate: Outgoing, *, has_sources: bool) -> Trust:
    lesson = candidate.lesson
    # A comment may have come to its card after that was pinned.
    if is_comment(lesson) and not lesson.pinned:
        return "comment"
    if lesson.pinned or candidate.card.pinned:
        return "vouched"
    if lesson.by_hand:
        return "vouched" if has_sources else "own"
    return "learned"


def _has_fixed_wording(card: Card) -> bool:
    """Whether no model wrote in it, so that only what a lesson quotes is from a session."""
    return all(name in LEARNERS and learner_class(name).instant for name in card.learners)


def _has_this_home(text: str) -> bool:
    home = Path.home()
    return home != home.parent and bool(re.search(rf"{re.escape(str(home))}(?![\w-])", text))
