"""Markdown files with YAML front matter."""

import re
from collections.abc import Mapping
from typing import Any

import yaml

_FRONT_MATTER = re.compile(r"\A\s*---[ \t]*\n(.*?)^---[ \t]*$\n*", re.DOTALL | re.MULTILINE)


def to_yaml(fields: Mapping[str, Any]) -> str:
    if not fields:
        return ""
    return yaml.dump(
        dict(fields), Dumper=yaml.CSafeDumper, allow_unicode=True, sort_keys=False, width=10_000
    )


def with_front_matter(fields: Mapping[str, Any], body: str, more_yaml: str = "") -> str:
    return f"---\n{to_yaml(fields)}{more_yaml}---\n\n{body}\n"


def split_front_matter(text: str) -> tuple[str, str]:
    """The YAML, empty if there is none, and the body."""
    found = _FRONT_MATTER.match(text)
    return (found[1], text[found.end() :].strip()) if found else ("", text.strip())
