"""What a checkout has against telling a lesson."""

import os
from functools import cache, cached_property
from pathlib import Path
from typing import Literal, NamedTuple

from openviking.advice.lessons import ReadLesson
from openviking.domain.instructions.comparison import Instructions
from openviking.domain.instructions.statements import Statement, statements_in
from openviking.domain.rules import says_the_same
from openviking.recall.checkout.instruction_files import FILES_OF
from openviking.recall.checkout.missing import gone_from
from openviking.recall.checkout.tree import Tree
from openviking.recall.checkout.workplace import Workplace

# An agent that is not named may be either of these.
_LIKELY_AGENTS = ("claude-code", "codex")
# Of one agent's files, those that begin after this many characters are not read.
_MOST_CHARS = 256 * 1024


class Overlap(NamedTuple):
    reason: Literal["conflict", "repeated", "gone"]
    # The sentence of an instruction file, or the name of what is gone.
    text: str
    # Such as "AGENTS.md:12".
    place: str = ""
    is_told: bool = False


class Checkout:
    """It reads each file once, so one serves a single call."""

    def __init__(self, workplace: Workplace) -> None:
        self._workplace = workplace
        self.tree = Tree(workplace.folder, workplace.started_in)
        self.overlap = cache(self._overlap)

    def _overlap(self, lesson: ReadLesson) -> Overlap | None:
        if lesson.kind == "situation":
            return None
        conflicts = (each.against(lesson.text, lesson.call) for each in self._instructions)
        if conflict := next(filter(None, conflicts), None):
            return Overlap("conflict", conflict.text, _place(conflict), is_told=lesson.protected)
        if gone := gone_from(self.tree, lesson.text, lesson.call if lesson.error else ""):
            return Overlap("gone", gone)
        said = [_saying(each, lesson) for each in self._instructions]
        if self._workplace.has_instructions and said[0] and all(said):
            return Overlap("repeated", said[0].text, _place(said[0]))
        return None

    @cached_property
    def _instructions(self) -> list[Instructions]:
        """Those of each agent that this one may be."""
        agent = self._workplace.agent
        return [self._read_by(each) for each in ([agent] if agent in FILES_OF else _LIKELY_AGENTS)]

    def _read_by(self, agent: str) -> Instructions:
        statements: list[Statement] = []
        room = _MOST_CHARS
        for file, text in FILES_OF[agent](self.tree).items():
            if room > 0:
                statements += statements_in(text, self._name_of(file))
            room -= len(text)
        return Instructions(statements)

    def _name_of(self, file: Path) -> str:
        is_inside = file.is_relative_to(self.tree.root)
        return os.fspath(file.relative_to(self.tree.root) if is_inside else file)


def _saying(instructions: Instructions, lesson: ReadLesson) -> Statement | None:
    # Such a lesson says only which command does a job.
    if lesson.key.startswith("job:") and not lesson.protected:
        return instructions.naming(lesson.text)
    found = instructions.saying(lesson.text)
    # The same words in another order may be a conflict, which a person's lesson survives.
    if found and lesson.protected and not says_the_same(lesson.text, found.text):
        return None
    return found


def _place(statement: Statement) -> str:
    return f"{statement.file}:{statement.line}"
