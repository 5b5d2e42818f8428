"""Telling a source's format from its content, and reading it with the right reader."""

import io
import itertools
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, Protocol

from openviking.errors import InputError
from openviking.transcripts import (
    atif,
    chat,
    claude_code,
    codex,
    copilot_cli,
    gemini_cli,
    opencode,
    pi,
    tau,
)
from openviking.transcripts.otel import reader as otel
from openviking.transcripts.records import read_records
from openviking.transcripts.transcript import (
    UNKNOWN_FORMAT,
    Item,
    JsonRecord,
    Problem,
    Reference,
    Transcript,
)

# How many records are looked at for one that tells the format.
_LOOK_AHEAD = 1000
# A source with this many bad records is given up.
MAX_PROBLEMS = 1000


class FormatReader(Protocol):
    def matches(self, value: Any) -> bool: ...

    def read(self, records: Iterator[JsonRecord]) -> Iterator[Item]: ...


# In the order in which they are tried: the most particular first.
FORMATS: dict[str, FormatReader] = {
    "claude-code": claude_code,
    "codex": codex,
    "copilot-cli": copilot_cli,
    "gemini-cli": gemini_cli,
    "opencode": opencode,
    "pi": pi,
    "atif": atif,
    "otel": otel,
    "openinference": otel,
    "langfuse": otel,
    "tau-bench": tau,
    "tau2": tau,
    "openai-chat": chat,
    "openai-responses": chat,
    "anthropic": chat,
}
_KNOWN = f"Those that are read: {', '.join(FORMATS)}."


def reader_named(name: str | None) -> FormatReader | None:
    if name is None:
        return None
    if reader := FORMATS.get(name.strip().lower().replace("_", "-")):
        return reader
    raise InputError(f"{name!r} is not a format. Use one of {', '.join(FORMATS)}.")


def read_source(stream: io.BufferedReader, reader: FormatReader | None = None) -> Iterator[Item]:
    """Everything in a source. It always yields a session or says why not."""
    problems: list[Problem] = []
    counts = {JsonRecord: 0, Transcript: 0, Reference: 0, Problem: 0}

    def good_records() -> Iterator[JsonRecord]:
        for record in read_records(stream):
            if isinstance(record, Problem):
                problems.append(record)
            else:
                counts[JsonRecord] += 1
                yield record
            if len(problems) + counts[Problem] >= MAX_PROBLEMS:
                problems.append(
                    Problem("it has too many bad records; the rest was not read", record.line)
                )
                return

    if not stream.peek(1):
        yield Problem("it is empty", harmless=True)
        return
    looks_like_json = stream.peek(200).lstrip(b" \t\r\n\xef\xbb\xbf\xff\xfe\x00")[:1] in b"{[\x1f("
    records, opening = good_records(), []
    for record in itertools.islice(records, 0 if reader else _LOOK_AHEAD):
        opening.append(record)
        if reader := next((each for each in FORMATS.values() if each.matches(record.value)), None):
            break
    for item in reader.read(itertools.chain(opening, records)) if reader else ():
        counts[type(item)] = counts.get(type(item), 0) + 1
        if isinstance(item, Problem) and item.reason.endswith(UNKNOWN_FORMAT):
            item = replace(item, reason=f"{item.reason} {_KNOWN}")
        yield item
    if not reader and not (problems and looks_like_json):
        yield Problem(f"it is in no known format. {_KNOWN}")
        return
    # A torn line costs one message where a line is a message, but a session where it is one.
    line_is_message = counts[JsonRecord] > counts[Transcript] > 0
    for problem in problems if reader else problems[:1]:
        if problem.harmless and line_is_message:
            yield Problem("its last line is unfinished", problem.line, harmless=True)
        else:
            yield Problem(problem.reason, problem.line)
    if not (problems or any(counts[kind] for kind in (Transcript, Reference, Problem))):
        yield Problem("it holds no conversation")
