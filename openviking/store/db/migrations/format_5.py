"""Format 5 stores what format 4 worked out at each read of an older ledger."""

import json
from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Any

from sqlalchemy import Column, Connection, text

from openviking.store.cards import cards
from openviking.store.db.columns import Text, link
from openviking.store.db.migrations.format_5_labels import label_cards
from openviking.store.db.migrations.tables import alter_table, create_table, run
from openviking.store.sessions import sessions

_SET_DETAILS = text("UPDATE revisions SET details = :details WHERE id = :id")
# Retention barred a session as a forget does. Only a forget takes away the session's name.
_MARK_EXPIRED = """UPDATE forgotten SET identity = 'expired/' || identity
    WHERE identity = replace(identity, '/', '')
    AND session_id IN (SELECT id FROM sessions WHERE name != '')"""
# The lesson id of a link to the card as a whole.
_WHOLE = 0
_QUOTED_CHARS = 200
_SHORTEST_QUOTE = 12


def upgrade(db: Connection) -> None:
    # A process of an earlier release does not check the format once it runs. It can neither learn
    # nor change a card without this table, so the new name stops it.
    run(db, "ALTER TABLE counters RENAME TO tallies")
    if db.dialect.name == "postgresql":
        run(db, "ALTER INDEX counters_pkey RENAME TO tallies_pkey")
    alter_table(db, "told", add=[Column("turn", Text)])
    run(db, _MARK_EXPIRED)
    _list_links(db)
    _list_untraced_lessons(db)
    alter_table(db, "revisions", nullable={"details": False})
    create_table(
        db,
        "quotations",
        link("quoted_id", "sessions", primary_key=True),
        link("session_id", "sessions", primary_key=True),
    )
    _list_approval_reviews(db)


def finish(db: Connection) -> None:
    label_cards(db)
    for card_id in db.scalars(text("SELECT id FROM cards ORDER BY id")).all():
        cards.ask_to_hold(db, cards.by_id(db, card_id))
    # Formats 3 and 4 made episodes after their migration, and may have crashed before that.
    owed = text("DELETE FROM meta WHERE key = 'owes episodes' RETURNING value")
    if db.scalar(owed):
        sessions.index_summaries(db)


def _list_links(db: Connection) -> None:
    """A revision of formats 1 and 2 linked each source that it cited to all that it changed."""
    cited: dict[int, dict[int, str]] = defaultdict(dict)
    roles = """SELECT revision_id, trajectory_id, role FROM revision_trajectories
        JOIN revisions ON id = revision_id
        WHERE details IS NULL AND role != 'shown' ORDER BY 1, 2"""
    for revision_id, source, role in db.execute(text(roles)):
        cited[revision_id][source] = role
    for row in db.execute(text("SELECT id, changes FROM revisions WHERE details IS NULL")).all():
        sources = cited[row.id]
        linked = [(_WHOLE, source, role == "fallback") for source, role in sources.items()]
        for change in json.loads(row.changes):
            if change["op"] in ("add", "revise", "confirm"):
                wrote = change["op"] != "confirm"
                linked += [(change["lesson"]["id"], source, wrote) for source in sources]
        db.execute(_SET_DETAILS, {"id": row.id, "details": _to_json({"linked": linked})})


def _list_untraced_lessons(db: Connection) -> None:
    """Before format 4, a card restored from its file did not list the lessons with no writer."""
    query = """SELECT id, card_id, author, changes, details FROM revisions
        WHERE card_id IN (SELECT card_id FROM revisions WHERE author = 'hand') ORDER BY id"""
    seen = set()
    for row in db.execute(text(query)).all():
        details = json.loads(row.details)
        listed = details.get("untraced", [])
        known = {*listed, *(lesson_id for lesson_id, _, _ in details.get("linked", []))}
        untraced = []
        for change in json.loads(row.changes):
            lesson = change["lesson"]
            is_first = (row.card_id, lesson["id"]) not in seen
            seen.add((row.card_id, lesson["id"]))
            is_restored = is_first and row.author == "hand" and change["op"] == "carry"
            if is_restored and not lesson.get("by_hand") and lesson["id"] not in known:
                untraced.append(lesson["id"])
        if untraced:
            details["untraced"] = listed + untraced
            db.execute(_SET_DETAILS, {"id": row.id, "details": _to_json(details)})


def _list_approval_reviews(db: Connection) -> None:
    """Before format 4, Codex's approval reviews were imported as sessions.

    A review answers only with a decision in JSON, and quotes a prompt of the session it judged.
    """
    candidates = """SELECT DISTINCT scope_id, sessions.id FROM archives
        JOIN sessions ON sessions.id = archives.session_id
        JOIN messages ON archive_id = archives.id WHERE reading IS NULL AND body LIKE :opening"""
    opening = '{"role":"assistant","parts":[{"text":"{%'
    reviews = defaultdict(list)
    for scope_id, session_id in db.execute(text(candidates), {"opening": opening}).all():
        if all(map(_is_decision, _texts(db, session_id, "assistant"))):
            reviews[scope_id].append(session_id)
    insert = text("INSERT INTO quotations (quoted_id, session_id) VALUES (:quoted, :review)")
    for scope_id, review_ids in reviews.items():
        prompts = _prompts_by_opening(db, scope_id)
        for review_id in review_ids:
            requests = _texts(db, review_id, "user")
            quoted = {each for request in requests for each in _quoted_in(request, prompts)}
            for session_id in quoted - {review_id}:
                db.execute(insert, {"quoted": session_id, "review": review_id})


def _prompts_by_opening(db: Connection, scope_id: int) -> dict[str, dict[str, set[int]]]:
    """The sessions that have each prompt, by the prompt's first few characters."""
    found: dict[str, dict[str, set[int]]] = defaultdict(lambda: defaultdict(set))
    ours = text("SELECT id FROM sessions WHERE scope_id = :scope")
    for session_id in db.scalars(ours, {"scope": scope_id}).all():
        for prompt in _texts(db, session_id, "user"):
            quote = prompt.strip()[:_QUOTED_CHARS]
            if len(quote) >= _SHORTEST_QUOTE:
                found[quote[:_SHORTEST_QUOTE]][quote].add(session_id)
    return found


def _quoted_in(request: str, prompts: Mapping[str, Mapping[str, set[int]]]) -> Iterator[int]:
    for start in range(len(request)):
        for quote, session_ids in prompts.get(request[start : start + _SHORTEST_QUOTE], {}).items():
            if request.startswith(quote, start) and not request.startswith(quote):
                yield from session_ids


def _texts(db: Connection, session_id: int, role: str) -> Iterator[str]:
    query = text("SELECT body FROM messages WHERE session_id = :session")
    for body in db.scalars(query, {"session": session_id}).all():
        message = json.loads(body)
        said = "\n".join(part["text"] for part in message["parts"] if "text" in part)
        if said and message["role"] == role:
            yield said


def _is_decision(reply: str) -> bool:
    try:
        return bool({"outcome", "risk_level"} & set(json.loads(reply)))
    except (ValueError, TypeError, RecursionError):
        return False


def _to_json(value: Any) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))
