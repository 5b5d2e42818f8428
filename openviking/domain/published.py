"""A published lesson as a Markdown file.

Each lesson has a file of its own, named after what it holds, with no count and no date. So two
people's additions never meet in one file, and the same lesson from both is the same file.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import BeforeValidator, ConfigDict

from openviking.domain.base import Value
from openviking.domain.bullets import parse_lessons, render_bullet
from openviking.domain.digests import digest
from openviking.domain.front_matter import front_matter, read_fields, with_front_matter
from openviking.domain.guards import MAX_GUARD_CHARS
from openviking.domain.lessons import Lesson, fingerprint
from openviking.domain.markdown import PROFILE_SECTIONS, SECTIONS, split_front_matter
from openviking.domain.names import safe_name
from openviking.domain.patterns import regex
from openviking.domain.text import visible, well_formed
from openviking.domain.triggers import Trigger
from openviking.domain.uris import PROFILE
from openviking.errors import InputError

MOST_LESSON_CHARS = 4000
_NAME_BYTES = 48
_COMMENT = regex(r"(?m)^<!--.*-->$")
_BULLET = regex(r"(?m)^[-*+] ")
_MARK = regex(r"-([0-9a-f]{14})\.md$")

# Besides at its trigger: in the brief, or whenever its card's job is asked for.
Timing = Literal["", "at the start", "with its job"]
_Lowered = BeforeValidator(lambda value: str(value).strip().lower())


class _Header(Value):
    model_config = ConfigDict(coerce_numbers_to_str=True)

    card: str = ""
    origin: Annotated[Literal["hand", "learned"], _Lowered] = "hand"
    told: Annotated[Timing, _Lowered] = ""
    about: str = ""


@dataclass(frozen=True)
class PublishedLesson:
    card: str
    # Only its face, `about` and `by_hand` count.
    lesson: Lesson
    told: Timing = ""

    @property
    def text(self) -> str:
        lesson = self.lesson
        header = _Header(
            card="" if self.card == PROFILE else self.card,
            origin="hand" if lesson.by_hand else "learned",
            told=self.told,
            about=lesson.about,
        )
        body = f"## {lesson.section}\n\n{render_bullet(lesson)}"
        fields = header.model_dump(exclude_defaults=True)
        return with_front_matter(fields, body) if fields else f"{body}\n"

    @property
    def path(self) -> str:
        start = safe_name(self.lesson.text[:200]).replace("_", "-")
        if len(start.encode()) > _NAME_BYTES:
            cut = start.encode()[:_NAME_BYTES].decode(errors="ignore")
            start = cut.rpartition("-")[0] or cut
        mark = fingerprint(self.lesson.text) + _content_mark(self.text)
        if self.card == PROFILE:
            return f"handbook/{start}-{mark}.md"
        return f"cards/{self.card}--{start}-{mark}.md"

    @property
    def identity(self) -> tuple[object, ...]:
        return self.card, self.lesson.face


def mark_of(path: str) -> str:
    """The end of a published file's name, or nothing."""
    found = _MARK.search(path)
    return found[1] if found else ""


def is_as_published(path: str, text: str) -> bool:
    return mark_of(path).endswith(_content_mark(text))


def wording_of(path: str) -> str:
    """The fingerprint of the lesson that a file was named after."""
    return mark_of(path)[:8]


def not_told(file: object, reason: str) -> str:
    return f"{file} is not told: {reason}{'' if reason.endswith(('.', '?')) else '.'}"


def lessons_in(path: str, text: str) -> list[PublishedLesson]:
    """Raises InputError if the file is broken. One with no body holds no lesson."""
    text = visible(well_formed(text))
    header = read_fields(_Header, front_matter(text))
    if not split_front_matter(text)[1]:
        return []
    sections = (*SECTIONS, *PROFILE_SECTIONS) if header.card else (*PROFILE_SECTIONS, *SECTIONS)
    card = safe_name(header.card or path.rpartition("/")[2])
    found = []
    lessons, prose = parse_lessons(text, sections)
    _check_prose(prose)
    for lesson in lessons:
        _check_size(lesson)
        own = lesson.but(by_hand=header.origin == "hand", about=header.about[:MOST_LESSON_CHARS])
        is_general = lesson.section in PROFILE_SECTIONS
        found.append(PublishedLesson(PROFILE if is_general else card, own, header.told))
    return found


def literals_of(lesson: Lesson) -> list[str]:
    """All that its file holds besides its text."""
    triggers = vars(lesson.trigger or Trigger()).values()
    guards = lesson.guard.literals.values() if lesson.guard else ()
    return list(filter(None, [lesson.before_call, *triggers, *guards]))


def _check_prose(prose: Mapping[str, str]) -> None:
    """What was meant as a lesson must not be passed over in silence."""
    for place, text in prose.items():
        text = _COMMENT.sub("", text)
        if place not in ("start", "end") and text.strip():
            raise InputError(f"the text under ## {place} is not a bullet")
        if _BULLET.search(text):
            raise InputError("a bullet stands under no known heading, such as ## Project")


def _check_size(lesson: Lesson) -> None:
    if len(lesson.text) > MOST_LESSON_CHARS:
        raise InputError(f"a lesson has more than {MOST_LESSON_CHARS:,} characters")
    if any(len(each) > MAX_GUARD_CHARS for each in literals_of(lesson)):
        raise InputError(f"a trigger or a guard has more than {MAX_GUARD_CHARS} characters")


def _content_mark(text: str) -> str:
    return digest(text.strip())[:6]
