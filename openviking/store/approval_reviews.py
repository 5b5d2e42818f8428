"""Finds Codex's approval reviews, which releases before format 4 imported as sessions.

Each quotes the session that it judged, so it must go when that session is forgotten.
"""

import json
from collections.abc import Collection

from sqlalchemy import Connection, select

from openviking.domain.messages import Message
from openviking.store.db.schema import archives, messages, sessions
from openviking.store.erasure import rewriting

_QUOTED_CHARS = 200
_SHORTEST_QUOTE = 12


def of_sessions(db: Connection, scope_id: int, ids: Collection[int]) -> list[int]:
    """A review answers only with a decision in JSON, and quotes one of the session's prompts."""
    answers = (
        select(messages.c.session_id)
        .join(sessions, sessions.c.id == messages.c.session_id)
        .join(archives, archives.c.id == messages.c.archive_id)
    )
    answers = answers.where(sessions.c.scope_id == scope_id, archives.c.reading.is_(None))
    is_json = messages.c.body.startswith('{"role":"assistant","parts":[{"text":"{')
    candidates = set(db.scalars(answers.where(is_json))) - set(ids)
    if not candidates:
        return []
    own = (message for each in ids for message in rewriting.messages_of(db, each).values())
    prompts = {each.text.strip()[:_QUOTED_CHARS] for each in own if each.role == "user"}
    quotes = [prompt for prompt in prompts if len(prompt) >= _SHORTEST_QUOTE]
    return [
        e for e in sorted(candidates) if _reviews(rewriting.messages_of(db, e).values(), quotes)
    ]


def _reviews(session: Collection[Message], quotes: Collection[str]) -> bool:
    replies = [each for each in session if each.role == "assistant" and each.text]
    if not all(_is_decision(each) for each in replies):
        return False
    asked = [each.text for each in session if each.role == "user"]
    return any(quote in text and not text.startswith(quote) for text in asked for quote in quotes)


def _is_decision(reply: Message) -> bool:
    try:
        return bool({"outcome", "risk_level"} & set(json.loads(reply.text)))
    except (ValueError, TypeError, RecursionError):
        return False
