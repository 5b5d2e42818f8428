"""A card as an Agent Skill, after the specification at agentskills.io."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass

from openviking.domain.cards import Card
from openviking.domain.digests import digest
from openviking.domain.front_matter import with_front_matter
from openviking.domain.markdown import SECTIONS
from openviking.domain.recalled import without_marks
from openviking.domain.text import one_line, shorten

_NAME_CHARS, _DESCRIPTION_CHARS = 64, 1024
_TITLES = dict(zip(SECTIONS, ("When to use", "Steps", "Watch out"), strict=True))


def skill_name(card_name: str, *, unique: bool = False) -> str:
    """Lower-case ASCII words with single hyphens. With `unique`, no other card has the same."""
    plain = unicodedata.normalize("NFKD", card_name).encode("ascii", "ignore").decode().lower()
    name = "-".join(re.findall(r"[a-z0-9]+", plain))
    if name and len(name) <= _NAME_CHARS and not unique:
        return name
    return f"{name[: _NAME_CHARS - 9].rstrip('-') or 'skill'}-{digest(card_name)[:8]}"


def render_skill(name: str, card: Card, metadata: Mapping[str, str]) -> str:
    title = one_line(card.name.replace("_", " "))
    when = " ".join(lesson.text for lesson in card.section("Situation"))
    about = (
        f"How to {title}, as learned from earlier sessions. Use when the task is to {title}. {when}"
    )
    # Agents refuse tags in a description, and some readers end the front matter at any "---".
    about = re.sub(r"-{3,}", "-", about.translate(str.maketrans("<>", "()")))
    blocks = [f"# {title[:1].upper()}{title[1:]}"]
    for section, heading in _TITLES.items():
        texts = enumerate((_inert(each.text) for each in card.section(section)), 1)
        lines = [f"{n}. {text}" if section == "Approach" else f"- {text}" for n, text in texts]
        blocks += [f"## {heading}", "\n".join(lines)] if lines else []
    fields = {
        "name": name,
        "description": shorten(about, _DESCRIPTION_CHARS),
        "metadata": dict(metadata),
    }
    return with_front_matter(fields, "\n\n".join(blocks))


def _inert(text: str) -> str:
    """Claude Code runs !`command` and a fence marked ! when it loads a skill."""
    return re.sub(r"(?<=!)(?=`)|(?<=```)(?=!)", " ", without_marks(text)).replace("\n", "\n   ")


# The key, in a skill's metadata, of the mark by which a scope knows its own.
MARK = "openviking-scope"


@dataclass(frozen=True)
class Skills:
    mark: str
    # By the names of their folders.
    texts: dict[str, str]
