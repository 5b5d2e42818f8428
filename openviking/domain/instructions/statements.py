"""An instruction file as sentences, each with its place."""

import re
from collections.abc import Iterator
from typing import NamedTuple

SPAN = re.compile(r"`+([^`\n]+)`+")
_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_MARKER = re.compile(r"(?:[-*+•]|\d{1,3}[.)]) +(?:\[[ xX]\] )?")
_SENTENCE_END = r"(?<=[.!?।؟])(?<!e\.g\.)(?<!i\.e\.)\s+|(?<=[。！？])"
# No lesson is as long as this, and the patterns that read a passage slow down with its length.
_LONGEST_PASSAGE = 2000


class Statement(NamedTuple):
    text: str
    # The heading and the list's lead-in that it stands under.
    above: tuple[str, ...]
    file: str
    line: int
    # Whether it is a line of a code block.
    is_code: bool = False


def statements_in(text: str, file: str) -> Iterator[Statement]:
    for passage in _passages(text, file):
        if len(passage.text) > _LONGEST_PASSAGE:
            continue
        if passage.is_code:
            yield passage
        else:
            yield from (passage._replace(text=each) for each in sentences_of(passage.text))


def sentences_of(text: str) -> list[str]:
    return split_prose(text, _SENTENCE_END)


def split_prose(text: str, pattern: str) -> list[str]:
    """Split it where the pattern matches, but never inside a code span."""
    masked = SPAN.sub(lambda span: "`" * len(span[0]), text)
    cuts = [0, *(end for found in re.finditer(pattern, masked) for end in found.span()), len(text)]
    parts = (text[start:end].strip() for start, end in zip(cuts[::2], cuts[1::2], strict=True))
    return list(filter(None, parts))


def _passages(text: str, file: str) -> list[Statement]:
    """Its paragraphs, bullets, rows and lines of code. A hook has no time for a Markdown parser."""
    text = _COMMENT.sub(lambda comment: "\n" * comment[0].count("\n"), text)
    found: list[Statement] = []
    heading = fence = ""
    # The passages that end in a colon and still hold, each with its indent, or -1 for a paragraph.
    leads: list[tuple[int, str]] = []
    indent = -1
    is_open = False
    for number, raw in enumerate(text.split("\n"), 1):
        line = " ".join(raw.split()).lstrip("> ")
        if line.startswith(fence or ("```", "~~~")):
            fence = "" if fence else line[:3]
            is_open = False
            continue
        if fence:
            command = line.removeprefix("$ ").partition(" #")[0]
            found.append(Statement(command, (), file, number, is_code=True))
            continue
        line = line.replace("**", "")
        marker = _MARKER.match(line)
        if not line:
            is_open = False
        elif line.startswith("#"):
            heading, leads, is_open = line.strip("# "), [], False
        elif is_open and not marker and not line.startswith("|"):
            found[-1] = found[-1]._replace(text=f"{found[-1].text} {line}"[: _LONGEST_PASSAGE + 1])
        else:
            if found and found[-1].text.endswith((":", "：")) and found[-1].above[:1] == (heading,):
                leads.append((indent, found[-1].text))
            indent = len(raw) - len(raw.lstrip()) if marker else -1
            leads = [each for each in leads if each[0] < indent]
            above = (heading, *(lead for _, lead in leads))
            found.append(Statement(line[marker.end() if marker else 0 :], above, file, number))
            is_open = True
    return found
