"""A file's JSON values, and the reader that they belong to."""

import itertools
import json
from collections.abc import Iterator
from pathlib import Path

from openviking.errors import InputError
from openviking.transcripts import chat, tau
from openviking.transcripts.transcript import Problem, Record, Transcript

MAX_BYTES = 256_000_000


def read_file(path: Path) -> Iterator[Transcript | Problem]:
    try:
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"it is larger than {MAX_BYTES:,} bytes")
        records = _records(path.read_text(encoding="utf-8-sig"))
        first = next(records, None)
        reader = next((r for r in (tau, chat) if first and r.matches(first.value)), None)
        if not (first and reader):
            raise InputError("it holds neither OpenAI chat messages nor τ-bench results")
        yield from reader.read(itertools.chain([first], records))
    except OSError as error:
        yield Problem(error.strerror or str(error))
    except UnicodeDecodeError:
        yield Problem("it is not UTF-8 text")
    except json.JSONDecodeError as error:
        yield Problem(f"it is not JSON: {error.msg}", error.lineno)
    except RecursionError:
        yield Problem("it is nested too deeply")
    except InputError as error:
        yield Problem(str(error))


def _records(text: str) -> Iterator[Record]:
    decoder, position, line = json.JSONDecoder(), 0, 1
    while (start := json.decoder.WHITESPACE.match(text, position).end()) < len(text):  # type: ignore[attr-defined]
        line += text.count("\n", position, start)
        value, position = decoder.raw_decode(text, start)
        whole_file = isinstance(value, list) and line == 1 and not text[position:].strip()
        yield from (Record(line, item) for item in (value if whole_file else [value]))
        line += text.count("\n", start, position)
