"""A card as a Markdown file, and a person's changes to that file."""

import re
from collections.abc import Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from pydantic import ConfigDict

from openviking.domain.base import Value
from openviking.domain.cards import SECTIONS, Card, Change, Lesson, Section, in_section_order
from openviking.domain.markdown import (
    front_matter,
    read_fields,
    split_front_matter,
    to_yaml,
    with_front_matter,
)
from openviking.errors import InputError

LISTED_SOURCES = 20

_HEADING = re.compile(r"#{1,2}[ \t]+(.*)")
_BULLET = re.compile(r"(?:[-*+]|\d{1,3}[.)])[ \t]+(\S.*)")
_REWORDED = 0.5


def render_body(card: Card) -> str:
    blocks = [card.prose.get("start", "")]
    for section in SECTIONS:
        bullets = ("- " + lesson.text.replace("\n", "\n  ") for lesson in card.section(section))
        blocks += [f"## {section}", card.prose.get(section, ""), "\n".join(bullets)]
    blocks.append(card.prose.get("end", ""))
    return "\n\n".join(filter(None, blocks))


class Listing(Value):
    """What a card's front matter says of where it came from."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    name: str = ""
    learner: str = ""
    source_count: int = 0
    source_trajectories: Sequence[str] = ()
    fallback_sources: Sequence[str] = ()
    deleted_sources: Sequence[str] = ()


_OUR_FIELDS = ("kind", *Listing.model_fields)


def render_card(card: Card, listing: Listing) -> str:
    fields = {"name": card.name, "kind": "experience"}
    fields |= {"learner": ", ".join(card.learners) or "hand"}
    listed = listing.model_dump(mode="json", exclude={"name", "learner"})
    fields |= {key: value for key, value in listed.items() if value or key.startswith("source")}
    return with_front_matter(fields, render_body(card), card.own_yaml)


def parse_listing(text: str) -> Listing:
    return read_fields(Listing, front_matter(text))


def parse_card(name: str, text: str) -> Card:
    """Read a card's file, keeping whatever else a person wrote in it."""
    fields, body = front_matter(text), split_front_matter(text)[1]
    bullets, prose = _read_body(body)
    return Card(
        name=name,
        lessons=tuple(
            Lesson(id=n, section=section, text="\n".join(lines))
            for n, (section, lines) in enumerate(bullets, 1)
        ),
        prose={place: text for place, lines in prose.items() if (text := "\n".join(lines).strip())},
        own_yaml=to_yaml({k: v for k, v in fields.items() if k not in _OUR_FIELDS}),
    )


def _read_body(body: str) -> tuple[list[tuple[Section, list[str]]], dict[str, list[str]]]:
    bullets: list[tuple[Section, list[str]]] = []
    prose: dict[str, list[str]] = {}
    section: Section | None = None
    place, fenced, in_bullet, after_blank = "start", False, False, False
    for line in map(str.rstrip, body.split("\n")):
        fence = line.startswith(("```", "~~~"))
        fenced ^= fence
        heading = None if fenced else _HEADING.match(line)
        if heading:
            title = heading[1].strip(" #:").capitalize()
            section = next((known for known in SECTIONS if known == title), None)
            place, in_bullet = section or ("start" if place == "start" else "end"), False
            if not section:
                prose.setdefault(place, []).append(line)
        elif section and not fenced and (bullet := _BULLET.match(line)):
            bullets.append((section, [bullet[1]]))
            in_bullet = True
        elif in_bullet and line and not fence and (line[0].isspace() or not after_blank):
            bullets[-1][1].append(line.removeprefix("  "))
        elif line or not in_bullet:
            prose.setdefault(place, []).append(line)
            in_bullet = False
        after_blank = not line
    if place == "start":
        raise InputError("it has none of the headings ## Situation, ## Approach and ## Reflect")
    if fenced:
        raise InputError("a code fence is not closed")
    return bullets, prose


class HandEdit(NamedTuple):
    merged: Card
    changes: list[Change]
    # The person's file with its bullets identified: the base of their next edit.
    shown: Card


def take_hand_edit(current: Card, written: Card, edited: Card) -> HandEdit:
    """Merge a person's version of a card into the current one.

    `written` is the card that they started from. It lags `current` if a revision has not reached
    the file yet, and what they left alone then follows `current`.
    """
    origins = _match(written.lessons, edited.lessons)
    lessons, shown, changes = [], [], []
    struck, next_id = list(current.struck), current.next_id
    for theirs in edited.lessons:
        origin = origins.get(theirs.id)
        ours = origin and current.lesson(origin.id)
        if origin and (origin.text, origin.section) == (theirs.text, theirs.section):
            lessons += [ours] if ours else []
            shown.append(origin)
            continue
        if ours:
            lesson = ours.but(text=theirs.text, section=theirs.section, by_hand=True)
            changes.append(Change(op="revise", lesson=lesson, was=ours.text))
            struck.append(ours)
        else:
            lesson = theirs.but(id=next_id, by_hand=True)
            changes.append(Change(op="add", lesson=lesson))
            next_id += 1
        lessons.append(lesson)
        shown.append(lesson)
    kept = {origin.id for origin in origins.values()}
    for lesson in current.lessons:
        if not written.lesson(lesson.id):
            lessons.append(lesson)
        elif lesson.id not in kept:
            changes.append(Change(op="retire", lesson=lesson))
            struck.append(lesson)
    merged = current.but(
        lessons=in_section_order(lessons),
        next_id=next_id,
        struck=tuple(struck),
        prose=edited.prose,
        own_yaml=edited.own_yaml,
    )
    return HandEdit(merged, changes, edited.but(lessons=tuple(shown)))


def _match(old: Sequence[Lesson], new: Sequence[Lesson]) -> dict[int, Lesson]:
    """For each new bullet's id, the lesson that it is, or is a rewording of."""
    origins: dict[int, Lesson] = {}
    free = list(old)
    for lesson in new:
        same = [other for other in free if other.text == lesson.text]
        if same:
            origins[lesson.id] = min(same, key=lambda other: other.section != lesson.section)
            free.remove(origins[lesson.id])
    pairs = [
        (SequenceMatcher(None, other.text, lesson.text, autojunk=False).ratio(), lesson.id, other)
        for lesson in new
        if lesson.id not in origins
        for other in free
    ]
    for likeness, lesson_id, other in sorted(pairs, key=lambda pair: -pair[0]):
        if likeness >= _REWORDED and lesson_id not in origins and other in free:
            origins[lesson_id] = other
            free.remove(other)
    return origins
