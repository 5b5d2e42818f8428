"""The rows of a table that Langfuse exported as CSV."""

import csv
from collections.abc import Iterable, Iterator

from openviking.transcripts.transcript import JsonRecord, Problem

MAX_HEADER_BYTES = 100_000


def delimiter_of(header: bytes) -> str | None:
    """None unless it is such a table's header. A spreadsheet may have saved it again."""
    text = header[:MAX_HEADER_BYTES].decode("utf-8-sig", "replace").lower().replace("_", "")
    for delimiter in ",;\t":
        names = {name.strip('"\r\n') for name in text.split(delimiter)}
        if names >= {"id", "input", "output"} and names & {"starttime", "timestamp"}:
            return delimiter
    return None


def read_rows(
    lines: Iterable[bytes], delimiter: str, most_chars: int
) -> Iterator[JsonRecord | Problem]:
    csv.field_size_limit(max(csv.field_size_limit(), most_chars))
    rows = csv.reader((line.decode("utf-8-sig") for line in lines), delimiter=delimiter)
    line = 1
    try:
        names = next(rows)
        line = rows.line_num + 1
        for row in rows:
            if len(row) == len(names):
                yield JsonRecord(line, dict(zip(names, row, strict=True)))
            elif row:
                yield Problem(f"a row has {len(row)} fields, and the header {len(names)}", line)
            line = rows.line_num + 1
    except UnicodeDecodeError:
        yield Problem("it is not UTF-8 text", line)
    except csv.Error as error:
        yield Problem(f"it is not CSV ({error})", line)
