"""The shape of a memory's Markdown: front matter, headings and bullets."""

import re
from typing import Literal, get_args

from openviking.domain.patterns import regex
from openviking.errors import InputError

ExperienceSection = Literal["Situation", "Approach", "Reflect"]
ProfileSection = Literal["User", "Preferences", "Project"]
Section = ExperienceSection | ProfileSection
SECTIONS: tuple[Section, ...] = get_args(ExperienceSection)
PROFILE_SECTIONS: tuple[Section, ...] = get_args(ProfileSection)
# The lessons in these sections of the profile are rules.
RULE_SECTIONS: tuple[Section, ...] = ("Preferences", "Project")

_FRONT_MATTER = regex(r"\A\s*---[ \t]*\n(.*?)^---[ \t]*$\n*", re.DOTALL | re.MULTILINE)
_HEADING = regex(r"#{1,2}\s+(.*)")
_CONFLICT = regex(r"\s*(?:<{7}|>{7}|\|{7})(?: |$)")
_BULLET = regex(r"(?:[-*+]|\d{1,3}[.)])\s+(\S.*)")


def split_front_matter(text: str) -> tuple[str, str]:
    """The YAML, empty if there is none, and the body."""
    found = _FRONT_MATTER.match(text)
    return (found[1], text[found.end() :].strip()) if found else ("", text.strip())


def read_body(
    body: str, sections: tuple[Section, ...] = SECTIONS
) -> tuple[list[tuple[Section, list[str]]], dict[str, list[str]]]:
    """A card's bullets, each as its lines, and whatever else stands in each place."""
    bullets: list[tuple[Section, list[str]]] = []
    prose: dict[str, list[str]] = {}
    section: Section | None = None
    place, fenced, in_bullet, after_blank = "start", False, False, False
    for line in map(str.rstrip, body.split("\n")):
        fence = line.startswith(("```", "~~~"))
        fenced ^= fence
        if not fenced and (_CONFLICT.match(line) or (in_bullet and line.strip() == "=" * 7)):
            raise InputError("it has the markers of a merge conflict")
        heading = None if fenced else _HEADING.match(line)
        if heading:
            title = heading[1].strip(" \xa0#:").capitalize()
            section = next((known for known in sections if known == title), None)
            place = section or ("start" if place == "start" else "end")
            in_bullet = False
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
        raise InputError("it has none of the headings ## {}, ## {} and ## {}".format(*sections))
    if fenced:
        raise InputError("a code fence is not closed")
    return bullets, prose
