"""Rewrites as Markdown the lists and tables that a word processor saves as plain text."""

import re
from collections.abc import Iterable, Iterator
from itertools import groupby

_MARKDOWN_MARKER = re.compile(r"[ \t]*(?:[-*+]|\d+[.)])[ \t]")
_OTHER_MARKER = re.compile(
    r"[ \t]*(?:[•◦▪‣·●○■\uf000-\uf0ff]|[–—][ \t]|[o§]\t|\(?[a-z]\)[ \t]|(?:[a-z]|[ivx]+)\.\t"
    # The number of a clause stays in its text, since it may be an amount.
    r"|(?=(?P<clause>\d+(?:\.\d+)+)\.?[ \t]+[^\sa-z]))"
)
_FENCED = re.compile(r"(^[ \t]*```.*?^[ \t]*```)", re.MULTILINE | re.DOTALL)


def as_markdown(text: str) -> str:
    pieces = _FENCED.split(text)
    pieces[::2] = ("\n".join(_with_tables(_with_lists(e.split("\n")))) for e in pieces[::2])
    return "".join(pieces)


def _with_lists(lines: Iterable[str]) -> Iterator[str]:
    """Another kind of bullet opens a list within the list, even if it is not indented."""
    kinds: list[str] = []
    for line in lines:
        if found := _OTHER_MARKER.match(line):
            kind = re.sub(r"\d+|[a-z]+(?=[.)])", "1", found[0] + (found["clause"] or ""))
            kind = kind.rstrip()
            kinds = [*(kinds[: kinds.index(kind)] if kind in kinds else kinds), kind]
            line = f"{'    ' * (len(kinds) - 1)}- {line[found.end() :].lstrip()}"
        elif line[:1].strip():
            kinds = ["markdown"] if _MARKDOWN_MARKER.match(line) else []
        yield line


def _with_tables(lines: Iterable[str]) -> Iterator[str]:
    for has_cells, run in groupby(lines, _has_cells):
        own = list(run)
        if not has_cells or len(own) == 1:
            yield from own
            continue
        rows = [each.split("\t") for each in own]
        if any(map(str.isdigit, own[0])):
            # The first row may be no header, so the rows stay together.
            yield f"\n{' '.join(', '.join(row) + '.' for row in rows)}\n"
            continue
        width = max(map(len, rows))
        yield ""
        for row in (rows[0], ["-"] * width, *rows[1:]):
            cells = [cell.replace("|", r"\|") for cell in row] + [""] * (width - len(row))
            yield f"| {' | '.join(cells)} |"
        yield ""


def _has_cells(line: str) -> bool:
    is_markdown = _MARKDOWN_MARKER.match(line) or line.lstrip().startswith(("|", "#", ">"))
    return "\t" in line.strip() and not is_markdown
