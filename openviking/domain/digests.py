"""Digests that stand for names. A hook loads this module after every tool call."""

import hashlib


def digest(*texts: str) -> str:
    return hashlib.sha256("\x00".join(texts).encode(errors="replace")).hexdigest()[:32]


def session_key(session_id: str) -> str:
    """What stands for a session where its id must not."""
    return digest("session", session_id)


def is_withheld(session_id: str, card: str, rate: float) -> bool:
    """The lot of a holdout. Every process draws the same one."""
    return int(digest(session_id, card)[:12], 16) < rate * 16**12
