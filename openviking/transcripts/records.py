"""The JSON values in a stream: JSON Lines, one document, several, or CSV rows, plain or gzip."""

import gzip
import io
import itertools
import json
import re
import zlib
from collections.abc import Iterator
from typing import IO, Any

from openviking.transcripts.csv_rows import delimiter_of, read_rows
from openviking.transcripts.transcript import JsonRecord, Problem

# For one line of JSON Lines, and for a whole document. A JSON Lines file may be of any size.
MAX_VALUE_BYTES = 128_000_000

_SNIFFED_LINES = 6
_TOO_BIG = f"it is larger than {MAX_VALUE_BYTES // 10**6} MB; write one session a line instead"
_GZIP, _ZSTANDARD = b"\x1f\x8b", b"\x28\xb5\x2f\xfd"
_SPACE = re.compile(r"[\s\ufeff]*")
_BLANK = b" \t\r\n\xef\xbb\xbf"


def read_records(stream: io.BufferedReader) -> Iterator[JsonRecord | Problem]:
    """A source that is one list yields the list's items."""
    magic = stream.peek(4)[:4]
    if magic == _ZSTANDARD:
        yield Problem("it is compressed with Zstandard; unpack it with `zstd -d` first")
        return
    try:
        values = _values(gzip.GzipFile(fileobj=stream) if magic[:2] == _GZIP else stream)
        opening = list(itertools.islice(values, 1))
        first = opening[0] if opening else None
        if isinstance(first, JsonRecord) and isinstance(first.value, list):
            opening += itertools.islice(values, 1)
            if len(opening) == 1:
                opening = [JsonRecord(first.line, v, n) for n, v in enumerate(first.value, 1)]
        yield from itertools.chain(opening, values)
    except (EOFError, zlib.error, gzip.BadGzipFile):
        yield Problem("its gzip data is cut short or damaged")


def _values(stream: IO[bytes] | gzip.GzipFile) -> Iterator[JsonRecord | Problem]:
    lines = _lines(stream)
    opening = list(itertools.islice(lines, 1))
    if not opening:
        return
    first = _line(*opening[0])
    header = opening[0][1]
    if isinstance(first, Problem) and header and (delimiter := delimiter_of(header)):
        rest = iter(lambda: stream.readline(MAX_VALUE_BYTES + 1), b"")
        yield from read_rows(itertools.chain([header], rest), delimiter, MAX_VALUE_BYTES)
        return
    if isinstance(first, Problem) and opening[0][1] is not None:
        # Either a document that spans lines, or JSON Lines whose first line is damaged.
        opening += itertools.islice(lines, _SNIFFED_LINES)
        if _spans_lines([text for _, text in opening]):
            yield from _document(opening, stream)
            return
    yield first
    yield from itertools.starmap(_line, itertools.chain(opening[1:], lines))


def _lines(stream: IO[bytes] | gzip.GzipFile) -> Iterator[tuple[int, bytes | None]]:
    """Each line that is not blank, with its number. One that is too long is None."""
    for number in itertools.count(1):
        line = stream.readline(MAX_VALUE_BYTES + 1)
        if not line:
            return
        if len(line) > MAX_VALUE_BYTES:
            while line and not line.endswith(b"\n"):
                line = stream.readline(1_000_000)
            yield number, None
        elif line.strip(_BLANK):
            yield number, line


def _spans_lines(lines: list[bytes | None]) -> bool:
    """Whether these opening lines look like one document, and not like a record each."""
    whole = sum(line is None or _is_whole_record(line) for line in lines[1:])
    opens_list = (lines[0] or b"").strip(_BLANK) == b"["
    return None not in lines and (opens_list or whole * 2 < max(1, len(lines) - 1))


def _is_whole_record(line: bytes) -> bool:
    return line[:1] in b"{[" and isinstance(_line(0, line), JsonRecord)


def _line(number: int, line: bytes | None) -> JsonRecord | Problem:
    if line is None:
        return Problem(_TOO_BIG, number)
    try:
        return JsonRecord(number, json.loads(line, strict=False))
    except (ValueError, RecursionError) as error:
        return Problem(_why(error), number, harmless=not line.endswith(b"\n"))


def _document(
    opening: list[tuple[int, Any]], stream: IO[bytes] | gzip.GzipFile
) -> Iterator[JsonRecord | Problem]:
    data, line = b"", 1
    for number, text in opening:
        data += b"\n" * (number - line) + text
        line = number + 1
    data += stream.read(max(0, MAX_VALUE_BYTES + 1 - len(data)))
    if len(data) > MAX_VALUE_BYTES:
        yield Problem(_TOO_BIG)
        return
    decoder = json.JSONDecoder(strict=False)
    position = 0
    line = 1
    try:
        text = data.decode(json.detect_encoding(data), "surrogatepass")
        del data
        while (space := _SPACE.match(text, position)) and space.end() < len(text):
            line += space[0].count("\n")
            value, position = decoder.raw_decode(text, space.end())
            yield JsonRecord(line, value)
            line += text.count("\n", space.end(), position)
    except (ValueError, RecursionError) as error:
        yield Problem(_why(error), getattr(error, "lineno", line))


def _why(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    if isinstance(error, UnicodeDecodeError):
        return "it is not UTF-8 text"
    return f"it is not JSON ({getattr(error, 'msg', error)})"
