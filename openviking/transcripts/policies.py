"""Reads a written policy, in Markdown or plain text, as rules that each make sense alone."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from openviking.domain.edits import MAX_LESSON_CHARS
from openviking.domain.markdown import split_front_matter
from openviking.domain.text import SENTENCE_END, code_span, one_line, shorten, terms

_MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table").disable("code")
# Bullets and numbers that a word processor writes, and Markdown does not know.
_OTHER_MARKER = re.compile(
    r"^([ \t]*)(?:[•◦▪‣·–—][ \t]*|\(?[a-z]\)[ \t]+|\d+(?:\.\d+)+\.?[ \t]+)", re.MULTILINE
)
_COMMENT = re.compile(r"<!--.{0,5000}?-->", re.DOTALL)
_CHECKBOX = re.compile(r"^\[[ xX]\] ")
_ENDS = (".", "!", "?", "。", "！", "？")
# A shorter line was ended by its writer, and not by the width of the page.
_WRAPPED_CHARS = 60
_LONGEST_CONTEXT = 200


def rules_in(text: str) -> list[str]:
    """A rule begins with its headings and its list's lead-in, unless it has their words."""
    body = _OTHER_MARKER.sub(r"\1- ", _COMMENT.sub("", split_front_matter(text)[1]))
    blocks = Node(_MARKDOWN.parse(body)).children
    levels = [block.tag for block in blocks if block.type == "heading"]
    has_title = (
        bool(levels) and blocks[0].type == "heading" and levels[0] < min(levels[1:] or ["h7"])
    )
    found = _rules(blocks[1:] if has_title else blocks, [])
    return list(dict.fromkeys(rule for context, each in found for rule in _whole(context, each)))


def _rules(blocks: Sequence[Node], outer: list[str]) -> Iterator[tuple[list[str], str]]:
    """Each with what stands above it."""
    headings: dict[str, str] = {}
    lead_in: list[str] = []
    for place, block in enumerate(blocks):
        context = [*outer, *headings.values(), *lead_in]
        lead_in = []
        following = blocks[place + 1].type if place + 1 < len(blocks) else ""
        if block.type == "heading":
            headings = {tag: text for tag, text in headings.items() if tag < block.tag}
            headings[block.tag] = _text(block)
            if following in ("", "heading") and _text(block).endswith(_ENDS):
                yield [], _text(block)
        elif block.type == "paragraph":
            *lines, last = _lines(_text(block))
            leads_in = following.endswith(("list", "table", "fence"))
            if leads_in and not last.endswith(_ENDS):
                lead_in = [last]
            else:
                lines.append(last)
            yield from ((context, line) for line in lines)
        elif block.type == "table":
            yield from ((context, row) for row in _table_rows(block))
        elif block.type == "fence":
            yield context, code_span(block.content)
        elif block.type.endswith("list"):
            for item in block.children:
                yield from _item_rules(item, context)
        else:
            yield from _rules(block.children, context)


def _item_rules(item: Node, context: list[str]) -> Iterator[tuple[list[str], str]]:
    """What is nested under a sentence is about that sentence."""
    texts = [_text(each) for each in item.children if each.type == "paragraph"]
    own = _CHECKBOX.sub("", one_line(" ".join(texts)))
    nested = [each for each in item.children if each.type != "paragraph"]
    inner = list(_rules(nested, [*context, own]))
    if own and (not inner or own.endswith(_ENDS)):
        yield context, own
    yield from inner


def _lines(paragraph: str) -> list[str]:
    """A paragraph is one rule, unless it is a list with no bullets: one rule on each line."""
    lines = paragraph.split("\n")
    joined = lines[:1]
    for before, line in pairwise(lines):
        is_cut = len(before) >= _WRAPPED_CHARS and not before.endswith((*_ENDS, ":"))
        if line[:1].islower() or (is_cut and any(each.endswith(_ENDS) for each in lines)):
            joined[-1] += f" {line}"
        else:
            joined.append(line)
    return joined


def _table_rows(table: Node) -> Iterator[str]:
    header, *rows = ([_text(cell) for cell in e.children] for e in table.walk() if e.type == "tr")
    for row in rows:
        cells = (
            f"{name}: {cell}".lstrip(": ") for name, cell in zip(header, row, strict=False) if cell
        )
        yield "; ".join(cells)


def _text(block: Node) -> str:
    content = block.children[0].content if block.children else ""
    return "\n".join(map(one_line, content.replace("**", "").split("\n")))


def _whole(context: Sequence[str], rule: str) -> Iterator[str]:
    """A rule that is too long for one lesson is divided between its sentences."""
    own = set(terms(rule))
    above = [each.rstrip(":：. ") for each in context if not own.issuperset(terms(each))]
    start = f"{shorten(': '.join(above), _LONGEST_CONTEXT)}: " if above else ""
    part = ""
    for sentence in SENTENCE_END.split(rule):
        if part and len(f"{start}{part} {sentence}") > MAX_LESSON_CHARS:
            yield start + part
            part = ""
        part = f"{part} {sentence}".strip()
    if part:
        yield start + part
