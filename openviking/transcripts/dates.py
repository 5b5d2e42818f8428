"""The dates that transcripts carry."""

import re
import warnings
from datetime import UTC, datetime

from dateutil import parser

from openviking.errors import InputError

_MILLISECONDS = 1e11
_DEFAULTS = (datetime(2001, 1, 1), datetime(2002, 2, 2))  # noqa: DTZ001


def read_date(value: object) -> datetime | None:
    """Epoch seconds or milliseconds, or a date in words or digits. No zone means UTC."""
    if value is None or value == "":
        return None
    try:
        if isinstance(value, str) and re.fullmatch(r"\d{9,13}(\.\d+)?", value):
            value = float(value)
        if isinstance(value, str):
            value = _parse(value.strip()[:100])
        elif isinstance(value, int | float) and not isinstance(value, bool):
            value = datetime.fromtimestamp(value / 1000 if value > _MILLISECONDS else value, UTC)
        if isinstance(value, datetime) and 1970 <= value.year < 9999:
            return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)
    except InputError:
        raise
    except (ValueError, ArithmeticError, OSError, parser.UnknownTimezoneWarning):
        pass
    raise InputError(f"{ascii(value)[:60]} is not a date; write it like 2026-03-14T09:30:00Z")


def date_if_any(value: object) -> datetime | None:
    """For files that a program wrote, where one odd timestamp should not cost a message."""
    try:
        return read_date(value)
    except InputError:
        return None


def _parse(text: str) -> datetime | None:
    try:
        return datetime.fromisoformat(text)
    except ValueError:
        pass
    with warnings.catch_warnings(action="error"):
        first, second = (parser.parse(text, default=default) for default in _DEFAULTS)
    if first != second:
        raise ValueError("the day, the month or the year is missing")
    if not re.match(r"\d{4}\D", text) and parser.parse(text, dayfirst=True) != first:
        raise InputError(f"the date {text!r} could be day first or month first; write YYYY-MM-DD")
    return first
