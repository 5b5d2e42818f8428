"""The keys by which a session that is off is known again, also once it is resumed or forked.

Hooks load this module, so it reads only the start of a file, and with no reader.
"""

import os
import re
from contextlib import suppress

from openviking.domain.digests import session_key

_HEAD_BYTES = 256_000
_SESSION = rb'"(?:sessionId|forked_from_id|parent_thread_id|parentSession)": ?"([^"\\]{1,1000})"'
_RECORD = rb'"uuid": ?"([^"\\]{1,200})"'
_PROMPT = rb'"type": ?"user"'


def own_keys(transcript: str) -> set[str]:
    """Of its path and its first prompt, which a fork copies under another session's id."""
    prompts = (line for line in _head(transcript).splitlines() if re.search(_PROMPT, line))
    return {_path_key(transcript), *_keys(_RECORD, next(prompts, b""))}


def parent_keys(transcript: str) -> set[str]:
    """Of the sessions that it says it is or comes from."""
    return _keys(_SESSION, _head(transcript))


def _path_key(transcript: str) -> str:
    with suppress(ValueError):
        transcript = os.path.realpath(os.path.expanduser(transcript))
    return session_key(transcript)


def _keys(pattern: bytes, text: bytes) -> set[str]:
    return {session_key(each.decode(errors="replace")) for each in re.findall(pattern, text)}


def _head(transcript: str) -> bytes:
    path = os.path.expanduser(transcript)
    if os.path.isfile(path):
        with suppress(OSError), open(path, "rb") as file:
            head = file.read(_HEAD_BYTES)
            # A database holds many sessions that have nothing to do with each other.
            return head if b"{" in head[:10] else b""
    return b""
