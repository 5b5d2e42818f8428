"""Digests that stand for names. A hook loads this module after every tool call."""

import sys
from typing import NamedTuple

# `hashlib` loads OpenSSL, which takes a tenth of a hook's time and repays it only on long texts.
# Until it is loaded, short ones use the interpreter's own code, as the standard `random` does.
_SHORT_BYTES = 100_000
try:
    _sha256 = __import__("_sha2" if sys.version_info >= (3, 12) else "_sha256").sha256
except ImportError:
    _sha256 = None


def digest(*texts: str) -> str:
    data = "\x00".join(texts).encode(errors="replace")
    if _sha256 and len(data) < _SHORT_BYTES and "hashlib" not in sys.modules:
        return str(_sha256(data).hexdigest())[:32]
    import hashlib

    return hashlib.sha256(data).hexdigest()[:32]


def session_key(session_id: str) -> str:
    """What stands for a session where its id must not."""
    return digest("session", session_id)


def wording_key(text: str) -> str:
    """What stands for a lesson's exact words in the record of what was told."""
    return digest("wording", text)[:16]


def is_withheld(session_id: str, card: str, rate: float) -> bool:
    """The lot of a holdout. Every process draws the same one."""
    return int(digest(session_id, card)[:12], 16) < rate * 16**12


class Holdout(NamedTuple):
    """The shares of sessions that go without one card, and without all learned memory."""

    rate: float = 0
    all_rate: float = 0

    def rate_for(self, session_id: str | None) -> float:
        """The chance that a card is withheld from this session. It is 1 for one that gets none."""
        if not session_id:
            return 0.0
        return 1.0 if is_withheld(session_id, "/all", self.all_rate) else self.rate
