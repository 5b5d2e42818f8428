"""Reads Markdown or plain text as an outline: what each line stands under."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Literal

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from openviking.domain.markdown import split_front_matter
from openviking.domain.text import as_typed, code_span, one_line, visible
from openviking.transcripts.plain_text import as_markdown

ENDS = (".", "!", "?", "。", "！", "？")
COLONS = (":", "：")

_MARKDOWN = MarkdownIt("commonmark", {"html": False, "maxNesting": 100})
_MARKDOWN.enable("table").disable(["code", "reference"])
_COMMENT = re.compile(r"<!--.{0,5000}?-->", re.DOTALL)
_CHECKBOX = re.compile(r"^\[[ xX]\] ")
_CODE_OR_BOLD = re.compile(r"(`[^`]*`)|\*\*")
# A shorter line was ended by its writer, and not by the width of the page.
_WRAPPED_CHARS = 60
# The levels of the headings that have no `#`.
_TITLE, _CAPITALS, _BOLD, _PLAIN, _COLON = 0, 7, 8, 9, 10
# As "Last updated: 3 March 2026".
_DATED = re.compile(r"[^:：]{1,30}[:：].{0,20}(?<!\d)(?:19|20)\d\d(?!\d)[^:：]{0,10}")


@dataclass
class Passage:
    """A list or a table has no text, but for the line that leads in to it."""

    kind: Literal["heading", "line", "list", "table"]
    text: str = ""
    under: list["Passage"] = field(default_factory=list)
    # Of a heading, or of a line that looks like one.
    level: int | None = None


def outline(text: str) -> list[Passage]:
    body = as_markdown(_COMMENT.sub("", split_front_matter(visible(as_typed(text)))[1]))
    return _nested(Node(_MARKDOWN.parse(body)).children)


def is_dateline(entry: Passage) -> bool:
    return entry.kind == "line" and bool(_DATED.fullmatch(entry.text)) and entry.text[-1] != "."


def _nested(blocks: Sequence[Node]) -> list[Passage]:
    entries = _with_lead_ins([entry for block in blocks for entry in _entries(block)])
    _mark_headings(entries)
    top: list[Passage] = []
    above: list[Passage] = []
    for entry in entries:
        if entry.level is not None:
            above = [each for each in above if (each.level or _TITLE) < entry.level]
        (above[-1].under if above else top).append(entry)
        if entry.kind == "heading":
            above.append(entry)
    return top


def _with_lead_ins(entries: Sequence[Passage]) -> list[Passage]:
    joined: list[Passage] = []
    for entry in entries:
        last = joined[-1] if joined else None
        is_led = entry.kind in ("list", "table") and not entry.text
        if is_led and last and last.kind == "line" and not is_dateline(last):
            joined[-1] = Passage(entry.kind, last.text, entry.under, last.level)
        else:
            joined.append(entry)
    return joined


def _mark_headings(entries: Sequence[Passage]) -> None:
    """A short line with no full stop is a heading if its look, or what follows, sets it apart."""
    for entry, following in reversed(list(pairwise(entries))):
        if entry.kind != "line" or entry.level is None or is_dateline(entry):
            continue
        if following.kind == "heading" and (following.level or _TITLE) < _CAPITALS:
            continue
        is_bare = following.kind == "line" and not following.text.endswith(ENDS)
        if entry.level == _PLAIN and is_bare and not is_dateline(following):
            continue
        entry.kind = "heading"
        if entry is entries[0] and following.kind != "line" and entry.level != _COLON:
            entry.level = _TITLE if following.level == entry.level else entry.level
    for entry in entries:
        if entry.kind == "line":
            entry.level = None


def _entries(block: Node) -> Iterator[Passage]:
    if block.type == "heading":
        yield Passage("heading", _text(block), level=int(block.tag[1:]))
    elif block.type == "paragraph":
        yield from _paragraph(block)
    elif block.type == "table":
        yield Passage("table", under=[Passage("line", row) for row in _rows(block)])
    elif block.type == "fence":
        code = " ".join(code_span(line) for line in block.content.split("\n") if line.strip())
        yield Passage("list", under=[Passage("line", code)])
    elif block.type.endswith("list"):
        yield Passage("list", under=[_item(each) for each in block.children])
    else:
        for each in block.children:
            yield from _entries(each)


def _item(item: Node) -> Passage:
    texts = [_text(each) for each in item.children if each.type == "paragraph"]
    own = _CHECKBOX.sub("", " ".join(texts))
    inner = _nested([each for each in item.children if each.type != "paragraph"])
    if len(inner) == 1 and not inner[0].text:
        return Passage(inner[0].kind, own, inner[0].under)
    return Passage("list" if inner else "line", own, inner)


def _paragraph(block: Node) -> list[Passage]:
    """A line that ends in a colon leads in to the lines below it."""
    lines = _lines(block.children[0].content)
    found: list[Passage] = []
    for line in lines:
        text = _plain(line)
        level = _level(line, is_alone=len(lines) == 1)
        if level is None and found and found[-1].level == _COLON:
            found[-1].kind = "list"
            found[-1].under.append(Passage("line", text))
        else:
            found.append(Passage("line", text, level=level))
    return found


def _level(line: str, *, is_alone: bool) -> int | None:
    text = _plain(line)
    if text.endswith(COLONS):
        return _COLON
    if text.endswith(ENDS) or len(text) >= _WRAPPED_CHARS:
        return None
    if text.isupper() and not re.search("[^\\W\\d_A-Z\u00c0-\u052f]", text):
        return _CAPITALS
    if line == f"**{text}**":
        return _BOLD
    return _PLAIN if is_alone else None


def _lines(paragraph: str) -> list[str]:
    """A paragraph is one line, unless it is a list with no bullets."""
    lines = [one_line(each) for each in paragraph.split("\n")]
    is_prose = any(_plain(each).endswith(ENDS) for each in lines)
    # Where the first line has no capital, a small letter says nothing.
    has_capitals = not lines[0][:1].islower()
    joined = lines[:1]
    for before, line in pairwise(lines):
        is_open = not _plain(before).endswith(ENDS + COLONS)
        is_long = len(before) >= _WRAPPED_CHARS
        goes_on = line[:1].islower() and not _plain(before).endswith(COLONS)
        is_in_sentence = is_prose or _plain(line).endswith(COLONS)
        if before.endswith(",") or (is_in_sentence and (goes_on or (is_open and is_long))):
            joined[-1] += f" {line}"
        elif goes_on and has_capitals:
            # It may be a rule of its own, or a condition of the last.
            joined[-1] += f"; {line}"
        else:
            joined.append(line)
    return joined


def _rows(table: Node) -> list[str]:
    header, *rows = ([_text(cell) for cell in e.children] for e in table.walk() if e.type == "tr")
    named = (zip(header, row, strict=False) for row in rows)
    found = ["; ".join(f"{a}: {b}" if a else b for a, b in row if b) for row in named]
    return found or ["; ".join(header)]


def _text(block: Node) -> str:
    return _plain(block.children[0].content) if block.children else ""


def _plain(text: str) -> str:
    return one_line(_CODE_OR_BOLD.sub(r"\1", text))
