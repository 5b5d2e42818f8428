"""Reads a file of verdicts: a JSON list, JSON Lines, or the CSV that a spreadsheet saves."""

import csv
import io
import json
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from openviking.domain.text import as_typed
from openviking.domain.trajectories import read_outcome
from openviking.errors import InputError
from openviking.results.handbook import SkippedRow, VerdictRow

_FIELDS = ("session_id", "outcome", "score", "comment", "user")
_SEPARATORS = ",;\t|"
# A title and a few notes may stand above the header.
_MOST_ROWS_ABOVE = 20
_FENCED = re.compile(r"\s*```\w*(\r?\n.*)```\s*", re.DOTALL)

# Where a record stands in its file, and the record or why it cannot be read.
Records = Iterator[tuple[str, Mapping[str, Any] | str]]


def read_verdicts(text: str) -> tuple[list[VerdictRow], list[SkippedRow]]:
    rows, skipped = [], []
    for place, record in _records(text):
        try:
            rows.append(_row(place, record))
        except InputError as error:
            skipped.append(SkippedRow(place, str(error)))
    if not (rows or skipped):
        raise InputError("it has no verdicts")
    return rows, skipped


def _records(text: str) -> Records:
    if fenced := _FENCED.fullmatch(text):
        text = fenced[1]
    if not text.strip():
        return iter(())
    if not text.lstrip().startswith(("[", "{")):
        return _from_table(text)
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        if text.lstrip().startswith("["):
            raise InputError(f"it is not valid JSON: {error}") from None
        return _from_lines(text)
    listed = value if isinstance(value, list) else [value]
    return ((f"item {number}", _as_record(each)) for number, each in enumerate(listed, 1))


def _from_lines(text: str) -> Records:
    for number, line in enumerate(text.split("\n"), 1):
        if line.strip():
            try:
                yield f"line {number}", _as_record(json.loads(line))
            except (ValueError, RecursionError):
                yield f"line {number}", "it is not valid JSON"


def _as_record(value: object) -> Mapping[str, Any] | str:
    if not isinstance(value, dict):
        return "it is not an object with a session_id"
    return {_field(key): each for key, each in value.items()}


def _from_table(text: str) -> Records:
    """Rows are numbered as a spreadsheet numbers them."""
    separator, start, header = _header(text)
    number = 0
    try:
        for number, cells in enumerate(_reader(text, separator, strict=True), 1):
            is_header = list(map(_field, cells)) == header
            if number > start and any(map(str.strip, cells)) and not is_header:
                yield f"row {number}", _by_column(header, cells)
    except csv.Error as error:
        yield f"row {number + 1}", f"it and the rows after it cannot be read as CSV: {error}"


def _header(text: str) -> tuple[str, int, list[str]]:
    """The separator, the header's row and its fields."""
    top = "\n".join(line[:2000] for line in text.splitlines()[:_MOST_ROWS_ABOVE])
    for separator in _SEPARATORS:
        for number, cells in enumerate(_reader(top, separator, strict=False), 1):
            header = list(map(_field, cells))
            if "session_id" in header and {"outcome", "score", "comment"} & {*header}:
                if twice := next((each for each in _FIELDS if header.count(each) > 1), None):
                    raise InputError(f"it has two columns for {twice}")
                return separator, number, header
    raise InputError(
        "it does not begin with [ or { as JSON does, and no header names session_id and one of "
        "outcome, score and comment"
    )


def _reader(text: str, separator: str, *, strict: bool) -> Iterator[list[str]]:
    lines = io.StringIO(text, newline="")
    return csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=strict)


def _by_column(header: Sequence[str], cells: Sequence[str]) -> Mapping[str, str] | str:
    named = max(place for place, field in enumerate(header, 1) if field)
    if any(map(str.strip, cells[named:])):
        return "it has more cells than the header. Put quotation marks around a comment with commas"
    return dict(zip(header, cells, strict=False))


def _field(name: str) -> str:
    """`Session ID`, `sessionId` and `session` are one column, as are `Comments` and `comment`."""
    bare = re.sub(r"[\W_]", "", name).casefold()
    for field in _FIELDS:
        stem = field.removesuffix("_id")
        if bare in (stem, f"{stem}s", f"{stem}id"):
            return field
    return bare


def _row(place: str, record: Mapping[str, Any] | str) -> VerdictRow:
    if isinstance(record, str):
        raise InputError(record)
    session, outcome, score, comment, user = (_text(record, field) for field in _FIELDS)
    if not session:
        raise InputError("it has no session_id")
    if not (outcome or score or comment):
        raise InputError("it has no outcome, score or comment")
    outcome = outcome and unicodedata.normalize("NFKC", outcome).removesuffix(".")
    score = score and unicodedata.normalize("NFKC", score)
    return VerdictRow(session, read_outcome(outcome), _score(score), comment, user, place)


def _text(record: Mapping[str, Any], field: str) -> str | None:
    """An empty cell leaves what was given before."""
    value = record.get(field)
    if isinstance(value, dict | list | bool):
        raise InputError(f"its {field} is not text or a number")
    return None if value is None else as_typed(str(value)).strip() or None


def _score(text: str | None) -> float | None:
    if text is None:
        return None
    try:
        score = float(text.removesuffix("%").replace(",", "."))
    except ValueError:
        score = -1
    if text.endswith("%"):
        score /= 100
    if not 0 <= score <= 1:
        raise InputError(f"the score {text[:40]!r} is not a number from 0 to 1")
    return score
