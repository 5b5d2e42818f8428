"""What a reverse proxy says of the address that the browser used. Anyone may have written it."""

import re
from urllib.parse import quote, unquote

from starlette.datastructures import Headers

_PATH = re.compile(r"(/[\w.~%@:+=-]+)*")
_LONGEST_PREFIX = 200


def path_prefix(headers: Headers) -> str:
    """The path that the proxy took off, as "/memory". One that is not a plain path is ignored."""
    # Each proxy of a chain adds its own.
    parts = ",".join(headers.getlist("x-forwarded-prefix")).split(",")
    joined = "".join(part.strip().removesuffix("/") for part in parts)
    prefix = joined.encode("latin-1").decode(errors="replace")
    if len(prefix) > _LONGEST_PREFIX or not _PATH.fullmatch(prefix):
        return ""
    if {".", ".."} & set(unquote(prefix).split("/")):
        return ""
    return quote(prefix, safe="/%@:+=")


def is_same_origin(headers: Headers) -> bool:
    """Whether a request is not from another site's page. No such page can set these headers."""
    if site := headers.get("sec-fetch-site"):
        return site == "same-origin"
    origin = headers.get("origin")
    hosts = (headers.get("host"), headers.get("x-forwarded-host", "").partition(",")[0].strip())
    return not origin or origin.partition("://")[2] in filter(None, hosts)
