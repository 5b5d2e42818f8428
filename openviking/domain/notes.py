"""Notes: Markdown that is kept as it was written, and searched by section."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from openviking.domain.base import dig
from openviking.domain.digests import digest
from openviking.domain.front_matter import front_matter
from openviking.domain.markdown import split_front_matter
from openviking.domain.names import id_problem
from openviking.domain.patterns import regex
from openviking.domain.text import one_line, shorten
from openviking.errors import InputError

OTHERS = "Others"
SECTION_CHARS = 1000
_NAME_BYTES = 60
_RULE_CHARS = 400

_UNFIT = regex(r'[/\\<>:"|?*%]+')
_FIELD = regex(r"^[ \t]*([\w-]+):[ \t]+(\S.*)$", re.MULTILINE)
_HEADING = regex(r"#{1,6}\s+(.*)")


@dataclass(frozen=True)
class Note:
    """`origin` stands for the file that it is read from, however the note is moved later."""

    name: str
    category: str
    content: str
    origin: str
    dated: float


def segment(given: str) -> str:
    """One safe part of a path, or nothing. Making a note and moving it both go through this."""
    text = _UNFIT.sub("-", "".join(filter(str.isprintable, one_line(given)))).strip(".- ")
    if len(text.encode()) > _NAME_BYTES:
        text = f"{text.encode()[: _NAME_BYTES - 9].decode(errors='ignore')}-{digest(text)[:8]}"
    return f"_{text}" if text and id_problem(text) else text


def category_of(given: str | None) -> str:
    return segment(given or "") or OTHERS


def check_note(text: str) -> None:
    if "\x00" in text:
        raise InputError("it is not text")
    if not text.strip():
        raise InputError("it is empty")


def own_category(text: str) -> str | None:
    fields = _fields(text)
    found = (fields.get("category"), fields.get("type"), dig(fields, "metadata", "type"))
    return next((str(each) for each in found if isinstance(each, str | int)), None)


def feedback_in(text: str) -> str:
    """The rule that opens a note of the type "feedback", as Claude Code writes them."""
    if (own_category(text) or "").strip().lower() != "feedback":
        return ""
    lines = split_front_matter(text)[1].split("\n")
    body = "\n".join(line for line in lines if not _HEADING.match(line)).strip()
    opening = re.split(r"\n\s*\n|\*\*(?:Why|How to apply)", body)[0]
    wordings = map(one_line, (opening, str(_fields(text).get("description") or "")))
    fitting = (each for each in wordings if 0 < len(each) <= _RULE_CHARS and each[-1] != ":")
    return next(fitting, shorten(opening, _RULE_CHARS))


def parts_of(name: str, text: str) -> list[tuple[str, str, str]]:
    """Each section's title, what the note says it is about, and the section's own lines."""
    fields = _fields(text)
    front, body = split_front_matter(text)
    if front.strip() and not fields:
        body = text.strip()  # it opens with a rule, and has no front matter
    stem = name.rpartition("/")[2]
    title = shorten(f"{stem} {fields.get('name') or fields.get('title') or ''}", 200)
    about = shorten(str(fields.get("description") or ""), 300)
    sections = [("", body)] if len(body) <= 2 * SECTION_CHARS else _sections(body.split("\n"))
    return [(f"{title} {shorten(heading, 200)}".strip(), about, own) for heading, own in sections]


def _fields(text: str) -> dict[Any, Any]:
    """People and templates write front matter that is not YAML. Its plain lines still count."""
    with suppress(InputError):
        return front_matter(text)
    return {key: value.strip("\"' ") for key, value in _FIELD.findall(split_front_matter(text)[0])}


def _sections(lines: list[str]) -> Iterator[tuple[str, str]]:
    """Cut at headings, and within a long section at a blank line, or failing that anywhere."""
    heading, held, size, fenced = "", list[str](), 0, False
    for line in lines:
        fenced ^= line.startswith(("```", "~~~"))
        found = None if fenced else _HEADING.match(line)
        for start in range(0, max(1, len(line)), SECTION_CHARS):
            is_full = size > (SECTION_CHARS if line else SECTION_CHARS // 2)
            if (is_full or found) and any(e.strip() and not _HEADING.match(e) for e in held):
                yield heading, "\n".join(held).strip()
                held, size = [], 0
            held.append(line[start : start + SECTION_CHARS])
            size += len(held[-1]) + 1
        heading = found[1] if found else heading
    if "".join(held).strip():
        yield heading, "\n".join(held).strip()
