"""One memory of another OpenViking installation, and its shape as ours."""

import json
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any
from urllib.parse import unquote

from openviking.domain.base import dig
from openviking.domain.front_matter import with_front_matter
from openviking.domain.markdown import SECTIONS, read_body
from openviking.domain.names import safe_name
from openviking.domain.notes import segment
from openviking.domain.text import iso_date, well_formed
from openviking.domain.trajectories import OUTCOMES
from openviking.errors import InputError
from openviking.transcripts.dates import date_if_any
from openviking.transcripts.memories import read_text

_FIELDS = "<!-- MEMORY_FIELDS"


@dataclass(frozen=True)
class Foreign:
    """One memory of another installation."""

    body: str
    fields: dict[str, Any]

    @property
    def date(self) -> datetime | None:
        dates = (date_if_any(self.fields.get(key)) for key in ("updated_at", "created_at"))
        return next(filter(None, dates), None)

    @property
    def sources(self) -> list[str]:
        listed, links = (self.fields.get(key) for key in ("source_trajectories", "links"))
        uris = list(listed) if isinstance(listed, list) else []
        for link in links if isinstance(links, list) else ():
            uris += [dig(link, "to_uri")] if dig(link, "link_type") == "derived_from" else []
        return [uri for uri in uris if isinstance(uri, str) and uri.strip()]


def read_foreign(path: Path) -> Foreign:
    text = read_text(path)
    body, mark, rest = text.rpartition(_FIELDS)
    if "\x00" in text or not text.strip():
        raise InputError("it is empty, or not text")
    if not mark:
        return Foreign(text.strip(), {})
    try:
        fields = json.loads(rest.strip().removesuffix("-->"))
    except (ValueError, RecursionError) as error:
        raise InputError(f"its MEMORY_FIELDS are not JSON ({error})") from None
    if not isinstance(fields, dict):
        raise InputError("its MEMORY_FIELDS are not a JSON object")
    return Foreign(body.strip(), fields)


def as_trajectory(path: Path, memory: Foreign, dated: float, suffix: str) -> dict[str, Any]:
    outcome = str(memory.fields.get("outcome")).strip().lower()
    fields = {
        "name": safe_name(str(memory.fields.get("trajectory_name") or path.stem)),
        "kind": "trajectory",
        "learner": "import",
        "outcome": outcome if outcome in OUTCOMES else "unknown",
        "date": iso_date(dated),
    }
    return {
        "name": _trajectory_name(path.name) + suffix,
        "text": with_front_matter(fields, memory.body or "(empty)"),
    }


def _trajectory_name(file: str) -> str:
    return segment(well_formed(file).removesuffix(".md")) or "unnamed"


def _source_name(uri: str, suffix: str) -> str:
    name = _trajectory_name(unquote(uri.rpartition("/")[2]))
    return name + suffix if uri.startswith("viking://agent/") else name


def as_card(path: Path, memory: Foreign, suffix: str) -> dict[str, Any]:
    """A paragraph under one of the headings is a lesson too, since only lessons are recalled."""
    lines, is_inside, fenced = list[str](), False, False
    for line in memory.body.split("\n"):
        is_code = fenced or line.startswith(("```", "~~~"))
        fenced ^= line.startswith(("```", "~~~"))
        if is_code and is_inside:
            # It belongs to the step before it.
            lines += (
                [] if any(e.strip() and not e.startswith("#") for e in lines[-2:]) else ["- Run:"]
            )
            line = f"  {line}"
        elif not fenced and (heading := re.match(r"#{1,2}\s+(.*)", line)):
            is_inside = heading[1].strip(" #:").capitalize() in SECTIONS
        elif is_inside and not fenced and re.match(r"(?![-*+]\s|\d{1,3}[.)]\s|[#`~]{3})\S", line):
            line = f"- {line}" if not lines[-1].strip() or lines[-1].startswith("#") else line
        lines.append(line)
    bullets, prose = read_body("\n".join(lines))
    return {
        "name": safe_name(str(memory.fields.get("experience_name") or path.stem)),
        "sources": [_source_name(uri, suffix) for uri in memory.sources],
        "lessons": [(section, "\n".join(own)) for section, own in bullets],
        "prose": {place: text for place, own in prose.items() if (text := "\n".join(own).strip())},
    }
