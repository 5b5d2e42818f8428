"""Listing and showing what a scope holds. Nothing here starts any learning."""

from collections.abc import Iterator
from pathlib import Path

from sqlalchemy import Connection

from openviking.control import relearning
from openviking.domain.text import count
from openviking.domain.uris import Address
from openviking.engine import Engine
from openviking.errors import InputError, NotFoundError
from openviking.operations.requests import resolve
from openviking.results.context import Context
from openviking.results.memories import Entry, Memory, Status
from openviking.store import backlog, cards, documents, lineage, requests, reviews, sessions
from openviking.store.files import folder, hand_edits, inbox
from openviking.store.scopes import find_scope, projects_of

KINDS = ("experience", "trajectory", "session", "archive", "episode", "note", "profile")
NEEDS_A_MODEL = "Facts about the user are learned only with memory.user_memory and a [vlm] model."


def check_kind(kind: str, allowed: tuple[str, ...] = KINDS) -> str:
    singular = {"card": "experience", "cards": "experience", "trajectories": "trajectory"}
    name = singular.get(str(kind).lower(), str(kind).lower().removesuffix("s"))
    if name not in allowed:
        raise InputError(f"{kind!r} is not a kind here. Use one of {', '.join(allowed)}.")
    return name


def entries(engine: Engine, kind: str) -> list[Entry]:
    scope, kind = engine.scope, check_kind(kind)
    with engine.ledger.read() as db:
        scope_id = find_scope(db, scope)
        if kind == "session":
            found = [Address(scope, "session", n) for n in sessions.session_names(db, scope_id)]
        elif kind == "archive":
            found = [archive.address for archive in sessions.archives_in(db, scope_id)]
        else:
            listed = documents.live(db, scope_id, kind)
            there = (
                d for d in listed if folder.current_text(engine.ledger.workspace, d) is not None
            )
            found = sorted((document.address for document in there), key=lambda a: a.name)
    return [Entry(address.uri, kind) for address in found]


def show(engine: Engine, uri: str) -> Memory:
    address = resolve(engine, uri)
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
        if address.kind in ("session", "archive"):
            text = _session_text(db, scope_id, address)
        else:
            document = documents.find(db, scope_id, address.kind, address.name)
            text = folder.current_text(engine.ledger.workspace, document) if document else None
        if address.is_card:
            stored = cards.load(db, scope_id, engine.scope, address.name)
            if text is not None:
                return _card(db, stored, text)
            if stored.successor:
                successor = Address(engine.scope, "experience", stored.successor).uri
                raise NotFoundError(f"{address.uri} was renamed or superseded by {successor}.")
    if text is None and address.kind == "profile":
        raise NotFoundError(f"There is no profile yet. {NEEDS_A_MODEL}")
    if text is None:
        raise NotFoundError(
            f"{address.uri} does not exist. `ov ls --kind {address.kind}` lists them."
        )
    return Memory(address.uri, address.kind, text)


def status(engine: Engine) -> Status:
    with engine.ledger.read() as db:
        scope_id = find_scope(db, engine.scope)
        counts = backlog.count_by_status(db, scope_id=scope_id)
        pending, notices = counts["pending"] + counts["running"], []
        if beyond := backlog.count_beyond(db, scope_id, list(engine.learners)):
            notices.append(
                f"{count(beyond, 'task')} can only be done by the llm learner, and this "
                "configuration has no [vlm] model."
            )
        if paused := backlog.count_paused(db, scope_id):
            notices.append(
                "An import was stopped. Run it again to go on, or `ov retry --paused` to learn "
                "from what it had read."
            )
        if backlog.any_waiting(db, scope_id, list(engine.learners)):
            notices.append("If no process is working on the pending tasks, run `ov worker`.")
        if counts["failed"]:
            notices.append("`ov tasks` says why tasks failed, and `ov retry` resumes them.")
        if engine.config.memory.user_memory and engine.config.learner != "llm":
            notices.append(NEEDS_A_MODEL)
        if waiting := reviews.count(db, scope_id):
            notices.append(f"{count(waiting, 'edit')} to approve or reject: see `ov review`.")
        if relearning.under_way(db, scope_id):
            notices.append("A relearning is under way. `ov relearn` goes on with it.")
        for request in requests.unfinished(db, scope_id, "forget"):
            notices.append(str(request.error or "A forget is being finished."))
        notices += inbox_notices(engine.ledger.workspace.root, engine.scope.account)
        home = Address(engine.scope, "session", "any").path.parent.parent
        notices += map(str, hand_edits.broken(db, f"{home}/"))
        return Status(
            workspace=engine.ledger.place,
            project=engine.scope.project,
            learner=engine.config.learner,
            mode=engine.plan().mode,
            sessions=sessions.count_sessions(db, scope_id),
            trajectories=documents.count(db, scope_id, "trajectory"),
            experiences=len(entries(engine, "experience")),
            notes=documents.count(db, scope_id, "note"),
            pending=pending,
            paused=paused,
            failed=counts["failed"],
            reviews=waiting,
            projects=projects_of(db, engine.scope),
            notices=notices,
        )


def inbox_notices(workspace: Path, account: str | None) -> Iterator[str]:
    def number(ending: str) -> int:
        events = inbox.due(workspace / inbox.FOLDER, ending).values()
        return sum(account in (None, event.account) for event in events)

    log = f"{inbox.FOLDER}/worker.log"
    if waiting := number("json"):
        yield (
            f"Hooks have left {count(waiting, 'transcript')} to commit. A worker does that, "
            f"and {log} says what went wrong, if anything."
        )
    if failed := number("failed"):
        yield (
            f"{count(failed, 'event')} of hooks could not be committed; {log} or the server's log "
            f"says why. Rename a .failed file in {inbox.FOLDER} to .json to retry, or delete it."
        )


def _card(db: Connection, stored: cards.StoredCard, text: str) -> Memory:
    def uri(name: str) -> str:
        return Address(stored.address.scope, "trajectory", name).uri

    links = lineage.links(db, stored.id)
    behind = lineage.names_by_lesson(db, stored.id)
    lessons = [
        {
            "id": lesson.id,
            "section": lesson.section,
            "text": lesson.text,
            "by_hand": lesson.by_hand,
            "pinned": lesson.pinned,
            "sources": [uri(name) for name in behind.get(lesson.id, ())],
        }
        for lesson in stored.card.lessons
    ]
    sources = [uri(link.name) for link in links]
    fallbacks = [uri(link.name) for link in links if link.fallback]
    deleted = [uri(link.name) for link in links if not link.cue]
    return Memory(
        stored.address.uri, stored.address.kind, text, sources, fallbacks, lessons, deleted
    )


def _session_text(db: Connection, scope_id: int, address: Address) -> str | None:
    session_id = sessions.find_session(db, scope_id, address.name)
    if session_id is None:
        return None
    archives = sessions.archives_of(db, session_id)
    if address.kind == "session":
        parts = [f"## {a.address.uri}\n\n{a.summary or '(no summary)'}" for a in archives]
        if live := sessions.live_messages(db, session_id):
            parts.append(f"## Not yet committed\n\n{Context(messages=live).text}")
        return "\n\n".join(parts)
    for archive in (archive for archive in archives if archive.address == address):
        messages = sessions.archived_messages(db, archive.id)
        numbered = (f"[{n}] {Context(messages=[m]).text}" for n, m in enumerate(messages, 1))
        summary = archive.summary or "(no summary)"
        return f"## Summary\n\n{summary}\n\n## Messages\n\n" + "\n".join(numbered)
    return None
