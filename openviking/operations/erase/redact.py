"""Redacts again what a scope has stored, with today's rules. A relearning begins with it.

The search runs in the caller's thread, and holds no lock. The worker rewrites only what it found.
"""

import re
from dataclasses import dataclass
from functools import cache, partial

from sqlalchemy import Connection

from openviking.domain.messages import Message
from openviking.engine import Engine
from openviking.operations.erase import purge
from openviking.operations.erase.purge import Purge
from openviking.operations.requests import submit_and_wait
from openviking.store.cards import cards
from openviking.store.erasure import footprint, rewriting
from openviking.store.erasure.rewriting import Cleaner
from openviking.store.work import handouts
from openviking.transcripts.secrets import REDACTED, Redactor, echo_pattern
from openviking.worker.requests import UnitOfWork


@dataclass(frozen=True)
class RedactArguments:
    sessions: list[int]
    # The caller's, since the worker may be a process with another ov.conf.
    patterns: list[str]


def redact_stored(engine: Engine) -> int:
    """Returns the number of sessions in which secrets were found."""
    settings = engine.config.redaction
    if not settings.enabled:
        return 0
    with engine.read_scope() as (db, scope_id):
        everyone = footprint.sessions_named(db, scope_id, None)
        leaking = [each for each in everyone if _redacted(db, engine.redactor, each, set())]
        # The lessons of a deleted session may hold a secret too.
        is_needed = leaking or any(rewriting.find(db, scope_id, _cleaner(engine.redactor, set())))
    if is_needed:
        patterns = [pattern.pattern for pattern in settings.patterns]
        submit_and_wait(engine, REDACT, RedactArguments(leaking, patterns))
    return len(leaking)


def _redacted(
    db: Connection, redactor: Redactor, session_id: int, found: set[str]
) -> dict[int, Message]:
    """The messages that change. Their secrets are added to `found`."""
    stored = rewriting.messages_of(db, session_id)
    own: set[str] = set()
    pairs = zip(stored.items(), redactor.messages(stored.values(), own), strict=True)
    found |= own
    return {seq: after for (seq, before), after in pairs if after != before}


def _cleaner(redactor: Redactor, secrets: set[str]) -> Cleaner:
    """A lesson may quote a secret without the name or the flag that gave it away."""
    echo = echo_pattern(secrets, most=len(secrets))
    typed = partial(echo.sub, REDACTED) if echo else str
    return Cleaner(cache(lambda text: redactor.text(typed(text))), typed)


def _apply(unit: UnitOfWork, arguments: RedactArguments) -> Purge:
    db = unit.db
    redactor = Redactor([re.compile(pattern) for pattern in arguments.patterns])
    secrets: set[str] = set()
    paths = []
    for session_id in arguments.sessions:
        changed = _redacted(db, redactor, session_id, secrets)
        paths += rewriting.replace_messages(db, session_id, changed)
    for stored in cards.all_live(db, unit.scope_id):
        unit.open_even_if_broken(stored.id)
    rewrites = list(rewriting.find(db, unit.scope_id, _cleaner(redactor, secrets)))
    remains = rewriting.apply(db, rewrites)
    remains.paths += paths
    handouts.erase(db, unit.scope_id)
    return purge.begin(db, remains, [])


REDACT = purge.purging("redact", "redaction", RedactArguments, _apply)
