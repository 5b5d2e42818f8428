"""Whose session a record or a span says that it is."""

from typing import Any

from openviking.domain.base import dig
from openviking.domain.names import as_id

# The most telling first. With underscores and capitals gone, `user_id` and `userId` are "userid".
_NAMES = ("userid", "user", "enduserid", "enduser", "customerid", "customer", "safetyidentifier")


def user_in(*holders: Any) -> str | None:
    """The user that the first of these objects names, itself or in its `metadata`."""
    for holder in holders:
        for fields in (holder, dig(holder, "metadata")):
            if isinstance(fields, dict) and (user := _user_among(fields)):
                return user
    return None


def _user_among(fields: dict[str, Any]) -> str | None:
    by_name = {key.replace("_", "").lower(): value for key, value in fields.items()}
    for name in _NAMES:
        value = by_name.get(name)
        if isinstance(value, dict):
            value = value.get("id") or value.get("email")
        if type(value) in (str, int) and str(value).strip():
            return as_id(value)
    return None
