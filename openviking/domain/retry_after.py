"""How long an HTTP answer asks its client to stay away: RFC 9110, section 10.2.3."""

import re
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC
from email.utils import parsedate_to_datetime

# So that one wrong header does not shut a server out for good.
_LONGEST_REST_SECONDS = 7 * 86_400
# A header that was sent twice arrives as a list.
_NUMBERS = re.compile(r"[0-9]+(\.[0-9]+)?(\s*,\s*[0-9]+(\.[0-9]+)?)*")


def retry_after(headers: Mapping[str, str]) -> float | None:
    """In seconds, or None if the answer does not say."""
    said = {name.lower(): value.strip() for name, value in headers.items()}
    for name, unit in (("retry-after-ms", 0.001), ("retry-after", 1)):
        if _NUMBERS.fullmatch(value := said.get(name, "")):
            return min(max(map(float, value.split(","))) * unit, _LONGEST_REST_SECONDS)
    if (until := _moment(said.get("retry-after", ""))) is None:
        return None
    # The date is by the server's clock, which may differ from ours.
    now = _moment(said.get("date", "")) or time.time()
    return min(max(0, until - now), _LONGEST_REST_SECONDS)


def _moment(date: str) -> float | None:
    with suppress(ValueError, OverflowError):
        moment = parsedate_to_datetime(date)
        # The asctime form names no zone, and means UTC.
        return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None
