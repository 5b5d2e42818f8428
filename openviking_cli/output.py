"""Results go to stdout; progress and notices go to stderr.

What is slow to load is imported where it is used, so that `ov --help` does not wait for it.
"""

import json
import re
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from functools import partial
from typing import Any

# Memories hold other people's text, which must not drive the terminal.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")
_LOG_PROGRESS_SECONDS = 5

Update = Callable[[str, int, int | None], None]


class Output:
    def __init__(self, as_json: bool) -> None:
        self._as_json = as_json
        self._muted: set[str] = set()
        self._making_room: Callable[[], AbstractContextManager[object]] = nullcontext

    def result(self, value: Any, text: str) -> None:
        if self._as_json:
            from dataclasses import asdict

            print(json.dumps(value, default=asdict, indent=2), flush=True)
        elif text:
            print(_printable(text, sys.stdout.encoding), flush=True)

    def notice(self, text: str) -> None:
        with self._making_room():
            print(_printable(text, sys.stderr.encoding), file=sys.stderr, flush=True)

    def error(self, text: str) -> None:
        self.notice(f"ov: {text}")
        self.result({"error": text}, "")

    def mute(self, logger: str) -> None:
        self._muted.add(logger)

    @contextmanager
    def showing_logs(self) -> Iterator[None]:
        import logging

        notice, muted = self.notice, self._muted

        class Notices(logging.Handler):
            def emit(self, record: logging.LogRecord) -> None:
                if record.name not in muted:
                    notice(f"ov: {self.format(record)}")

        logger = logging.getLogger("openviking")
        logger.addHandler(handler := Notices())
        try:
            yield
        finally:
            logger.removeHandler(handler)

    @contextmanager
    def progress(self) -> Iterator[Update]:
        """A bar on a terminal; elsewhere, a line now and then."""
        if not sys.stderr.isatty():
            yield self._occasional_lines()
            return
        from tqdm import tqdm

        with tqdm(file=sys.stderr, leave=False, dynamic_ncols=True, bar_format="Starting") as bar:

            def update(text: str, done: int, total: int | None) -> None:
                bar.n, bar.total = done, total
                bar.bar_format = "|{bar:16}| {desc}" if total else "{desc}"
                bar.set_description_str(text)

            # It takes the bar away for each notice, and draws it again below.
            self._making_room = partial(tqdm.external_write_mode, sys.stderr)
            try:
                yield update
            finally:
                self._making_room = nullcontext

    def _occasional_lines(self) -> Update:
        due = time.monotonic() + _LOG_PROGRESS_SECONDS

        def update(text: str, done: int, total: int | None) -> None:
            nonlocal due
            if time.monotonic() > due:
                due = time.monotonic() + _LOG_PROGRESS_SECONDS
                self.notice(text)

        return update


def table(rows: Sequence[Sequence[object]]) -> str:
    """Aligned columns that are never cut, so that ids and URIs can be copied."""
    cells = [[f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in rows]
    widths = [max(map(len, column)) for column in zip(*cells, strict=True)]
    return "\n".join("  ".join(map(str.ljust, row, widths)).rstrip() for row in cells)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def card_name(uri: str) -> str:
    return uri.rpartition("/")[2].removesuffix(".md")


def estimate_rows(estimate: dict[str, int]) -> list[tuple[str, object]]:
    if not estimate["calls"]:
        return [("model calls", 0)]
    tokens = f"about {estimate['input_tokens']:,} in, {estimate['output_tokens']:,} out"
    return [("model calls", f"about {estimate['calls']:,}"), ("tokens", tokens)]


def _printable(text: str, encoding: str) -> str:
    return _CONTROL.sub("\ufffd", text).encode(encoding, "replace").decode(encoding)
