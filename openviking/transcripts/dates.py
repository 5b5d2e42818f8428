"""The dates that transcripts carry."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from typing import NamedTuple

from openviking.domain.patterns import regex
from openviking.errors import InputError

_PERIOD = regex(
    r"\b(?:(?P<word>today|yesterday|(?:this|last|past)(?= (?:\d{1,3} )?(?:day|week|month)s?\b))"
    r"|(?=\d{1,3} (?:day|week|month)s? ago))"
    r"(?: ?(?P<number>\d{1,3}))?(?: (?P<unit>day|week|month)s?(?P<ago> ago)?)?\b",
    re.IGNORECASE,
)
# A count of seconds this large would be in the year 5138, so it is of a smaller unit.
_MOST_SECONDS = 1e11
_COUNT = re.compile(r"\d{9,19}(?:\.\d+)?|\d(?:\.\d+)?e\+?\d\d?", re.IGNORECASE)
# As in 20260314093000, which as a count would be in the year 2612.
_DIGITS_OF_A_TIME = re.compile(r"(?:19|20)\d{12}")
_DEFAULTS = (datetime(2001, 1, 1), datetime(2002, 2, 2))  # noqa: DTZ001


def read_date(value: object) -> datetime | None:
    """Seconds to nanoseconds since 1970, or a date in words or digits. No zone means UTC."""
    if value is None or value == "":
        return None
    try:
        if isinstance(value, str) and _is_count(value.strip()):
            value = float(value)
        if isinstance(value, str):
            value = _parse(value.strip()[:100])
        elif isinstance(value, int | float) and not isinstance(value, bool):
            value = datetime.fromtimestamp(_seconds(value), UTC)
        if isinstance(value, datetime) and 1970 <= value.year < 9999:
            return value.astimezone(UTC) if value.tzinfo else value.replace(tzinfo=UTC)
    except InputError:
        raise
    except (ValueError, ArithmeticError, OSError):
        pass
    raise InputError(f"{ascii(value)[:60]} is not a date; write it like 2026-03-14T09:30:00Z")


def _is_count(text: str) -> bool:
    return bool(_COUNT.fullmatch(text)) and not _DIGITS_OF_A_TIME.fullmatch(text)


def _seconds(count: float) -> float:
    return next((count / n for n in (1, 1e3, 1e6) if count / n <= _MOST_SECONDS), count / 1e9)


def date_if_any(value: object) -> datetime | None:
    """For files that a program wrote, where one odd timestamp should not cost a message."""
    try:
        return read_date(value)
    except InputError:
        return None


def _parse(text: str) -> datetime | None:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    from dateutil import parser

    parse = partial(parser.parse, text, tzinfos=_offset)
    first, second = (parse(default=default) for default in _DEFAULTS)
    if first != second:
        raise ValueError("the day, the month or the year is missing")
    if not re.match(r"\d{4}\D", text) and parse(dayfirst=True) != first:
        raise InputError(f"the date {text!r} could be day first or month first; write YYYY-MM-DD")
    return first


def _offset(zone: str | None, seconds: int | None) -> int | None:
    if zone and seconds is None:
        raise ValueError("a zone's name may stand for several offsets")
    return seconds


class Period(NamedTuple):
    since: float
    until: float
    # The text without the words that named it.
    rest: str


def period_in(text: str) -> Period | None:
    """The days that English words such as "last week" name, generously and in local time."""
    if not (found := _PERIOD.search(text)):
        return None
    from dateutil.relativedelta import relativedelta

    now = datetime.now().astimezone()
    start = now.replace(hour=0, minute=0, second=0, microsecond=0)
    unit = (found["unit"] or "day").lower()
    word = (found["word"] or "").lower()
    steps = int(found["number"] or word in ("yesterday", "last", "past"))
    length, days_gone = {
        "day": (relativedelta(days=1), 0),
        "week": (relativedelta(weeks=1), now.weekday()),
        "month": (relativedelta(months=1), now.day - 1),
    }[unit]
    start = start - timedelta(days_gone) - length * steps
    # "Last week" is said both of the week before this one and of the last seven days.
    is_closed = word == "yesterday" or found["ago"]
    end = start + length if is_closed else now
    return Period(start.timestamp(), end.timestamp(), text[: found.start()] + text[found.end() :])
