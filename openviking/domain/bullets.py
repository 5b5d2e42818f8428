"""A lesson as a bullet of its card's file: its text, and under that its kind and when it is due.

The kind is written only where it differs from the heading's, so a bullet that is moved to another
heading takes that heading's kind.
"""

import re
from collections.abc import Sequence
from difflib import get_close_matches
from typing import NamedTuple

from openviking.domain.guards import LABELS, Guard
from openviking.domain.lessons import KINDS, Lesson, kind_named
from openviking.domain.markdown import SECTIONS, Section, read_body, split_front_matter
from openviking.domain.patterns import regex
from openviking.domain.text import code_span
from openviking.domain.triggers import Trigger
from openviking.errors import InputError

_TRIGGER_FIELDS = ("call", "error", "editing", "words")
_GUARD_LABELS = "|".join(LABELS.values()).replace(" ", r"\s+")
# A line such as "- on call: `make test`". A line that names no known kind is ordinary text.
_LABEL_LINE = regex(
    rf"\s*[-*+]\s+(?:(?P<label>before\s+call|on\s+(?:{'|'.join(_TRIGGER_FIELDS)})"
    rf"|{_GUARD_LABELS}|stops(?=\s*:\s*`?once`?\s*$))"
    rf"|kind(?=\s*:\s*`?(?:{'|'.join(KINDS)})`?\s*$))\s*:\s*(?P<value>\S.*)",
    re.IGNORECASE,
)
_CODE_SPAN = regex(r"(`+)(?!`)((?:(?!\1).)+)\1")
_QUOTED = regex(r"[\"“']([^\"“”']+)[\"”']")
_OF_CALLS_AND_PATHS = set(LABELS.values()) - {LABELS["text"]}
_ALMOST_A_LABEL = regex(r"\s*[-*+]\s+(\w+(?: \w+){1,2})\s*(:?)\s*`[^`]+`\s*")


class ParsedBody(NamedTuple):
    lessons: tuple[Lesson, ...]
    # Text that is not a lesson, by the section that it stands in, or by "start" or "end".
    prose: dict[str, str]


def render_bullet(lesson: Lesson) -> str:
    lines = lesson.text.split("\n")
    if lesson.kind != lesson.but(given_kind=None).kind:
        lines.append(f"- kind: {lesson.kind}")
    if lesson.before_call:
        lines.append(f"- before call: {code_span(lesson.before_call)}")
    for field in _TRIGGER_FIELDS:
        if value := getattr(lesson.trigger, field, ""):
            lines.append(f"- on {field}: {code_span(value)}")
    if guard := lesson.guard:
        lines += [f"- {label}: {code_span(value)}" for label, value in guard.literals.items()]
        if guard.once:
            lines.append("- stops: once")
    return "- " + "\n  ".join(lines)


def parse_lessons(text: str, sections: tuple[Section, ...] = SECTIONS) -> ParsedBody:
    """Read a card's or a profile's file. Raises InputError if it lacks that shape.

    A file holds no ids, so the lessons are numbered from 1 in the order in which they stand.
    """
    bullets, other_lines = read_body(split_front_matter(text)[1], sections)
    lessons = tuple(_lesson(number, *bullet) for number, bullet in enumerate(bullets, 1))
    prose = {place: "\n".join(lines).strip() for place, lines in other_lines.items()}
    return ParsedBody(lessons, {place: text for place, text in prose.items() if text})


def label_in(line: str) -> tuple[str, str] | None:
    """The label and the value of an indented line of a bullet, unless the line is plain text."""
    if not (found := _LABEL_LINE.fullmatch(line)):
        return None
    label = " ".join((found["label"] or "kind").lower().split())
    value = found["value"].strip()
    if span := _CODE_SPAN.fullmatch(value):
        value = span[2]
    elif label in _OF_CALLS_AND_PATHS and (quoted := _QUOTED.fullmatch(value)):
        value = quoted[1]
    return label, " ".join(value.split())


def _lesson(number: int, section: Section, lines: Sequence[str]) -> Lesson:
    text = list(lines[:1])
    labels: dict[str, str] = {}
    for line in lines[1:]:
        found = label_in(line)
        _refuse_a_slip(line, found)
        # A second line with one label stays in the text, so that nothing typed is lost.
        if not found or found[0] in labels:
            text.append(line)
        else:
            labels[found[0]] = found[1]
    fields = {name: labels[f"on {name}"] for name in _TRIGGER_FIELDS if f"on {name}" in labels}
    literals = {name: labels.get(label, "") for name, label in LABELS.items()}
    guard = Guard(once="stops" in labels, **literals)
    return Lesson(
        id=number,
        section=section,
        text="\n".join(text),
        given_kind=kind_named(labels.get("kind", "")),
        before_call=labels.get("before call", ""),
        trigger=Trigger(**fields) if fields else None,
        guard=guard if guard.literals else None,
    )


def _refuse_a_slip(line: str, found: tuple[str, str] | None) -> None:
    """A guard that is misread would stop nothing, and nobody would know."""
    if found and found[0] in LABELS.values():
        value = line.partition(":")[2].strip()
        if value.startswith("`") and not _CODE_SPAN.fullmatch(value):
            raise InputError(f"{line.strip()!r} has more than its one value in backticks.")
    elif not found and (almost := _ALMOST_A_LABEL.fullmatch(line)):
        likeness = 0.7 if almost[2] else 1
        for label in get_close_matches(almost[1].lower(), LABELS.values(), 1, likeness):
            raise InputError(f"{line.strip()!r} is no guard's line. Is '{label}:' meant?")
