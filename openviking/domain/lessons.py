"""A lesson, and the lessons in a memory's Markdown.

Hooks import this module, so it uses the standard library only.
"""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, NamedTuple, Self

from openviking.domain.digests import digest
from openviking.domain.markdown import SECTIONS, Section, read_body, split_front_matter
from openviking.domain.triggers import Trigger, split_trigger

# The key of a lesson that is a comment on a session begins with this.
COMMENT_KEY = "comment:"


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """One bullet of a card. The ledger stores it as JSON, inside its card."""

    id: int
    section: Section
    text: str
    # An identity that outlives any rewording: a builtin lesson's, a fact's subject or a comment's.
    key: str | None = None
    # For a fact: words for the tasks that it matters to, by which it is also recalled.
    about: str = ""
    trigger: Trigger | None = None
    # For a pitfall: how many calls it wasted in the latest sessions that met it.
    cost: int = 0
    by_hand: bool = False
    pinned: bool = False
    # If shared: whether an operator approved it in review, and the id of a lesson that it rewords.
    approved: bool = False
    replaces: int | None = None
    # How many trajectories wrote or confirmed it, and the date of the newest.
    support: int = 0
    as_of: datetime | None = None

    @property
    def protected(self) -> bool:
        """Whether only a person may change it."""
        return self.by_hand or self.pinned

    @property
    def is_vouched_for(self) -> bool:
        """Whether a person wrote, pinned or approved it."""
        return self.protected or self.approved

    @property
    def fingerprint(self) -> str:
        """Recognises the lesson when it is taught again, and holds none of its words."""
        return fingerprint(self.key or self.text)

    @property
    def face(self) -> tuple[str, str, Trigger | None]:
        """All of it that its card's file shows."""
        return self.section, self.text, self.trigger

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


def is_comment(lesson: Lesson) -> bool:
    return (lesson.key or "").startswith(COMMENT_KEY)


def fingerprint(text: str) -> str:
    return digest(" ".join(text.casefold().split()))[:8]


class ParsedBody(NamedTuple):
    lessons: tuple[Lesson, ...]
    # Text that is not a lesson, by the section that it stands in, or by "start" or "end".
    prose: dict[str, str]


def parse_lessons(text: str, sections: tuple[Section, ...] = SECTIONS) -> ParsedBody:
    """Read a card's or a profile's file. Raises InputError if it lacks that shape.

    A file holds no ids, so the lessons are numbered from 1 in the order in which they stand.
    """
    bullets, other_lines = read_body(split_front_matter(text)[1], sections)
    lessons = []
    for number, (section, lines) in enumerate(bullets, 1):
        own, trigger = split_trigger(lines)
        lessons.append(Lesson(id=number, section=section, text="\n".join(own), trigger=trigger))
    prose = {place: "\n".join(lines).strip() for place, lines in other_lines.items()}
    return ParsedBody(tuple(lessons), {place: text for place, text in prose.items() if text})
