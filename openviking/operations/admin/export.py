"""Writes a backup of the workspace, or one scope's cards as Agent Skills, for `ov export`.

It runs in the caller's thread.
"""

import uuid
from collections.abc import Iterator
from dataclasses import astuple
from pathlib import Path

from sqlalchemy import Connection

from openviking.domain.cards import Card
from openviking.domain.digests import digest
from openviking.domain.skills import MARK, Skills, render_skill, skill_name
from openviking.domain.trust.bans import bans_in, forbids
from openviking.domain.trust.check import trusted
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.operations.lookup import at_least
from openviking.operations.requests import sync_hand_edits
from openviking.operations.sessions.inbox import take_inbox
from openviking.results.memories import Export
from openviking.store import documents
from openviking.store.cards import cards, lineage
from openviking.store.db.database import get_meta, set_meta
from openviking.store.files import backups


def backup(engine: Engine, target: Path) -> Export:
    engine.require_open()
    if not (engine.ledger.exists or engine.ledger.workspace.root.exists()):
        raise InputError(f"There is no workspace at {engine.ledger.place} to back up.")
    take_inbox(engine, remote=False)
    engine.take_in_edits()
    backups.write(engine.ledger, target)
    return Export(str(target))


def skills(engine: Engine, min_sources: int) -> Skills:
    """One for each card that qualifies."""
    at_least(0, "min_sources", min_sources)
    sync_hand_edits(engine)
    with engine.ledger.write() as db:
        workspace_id = get_meta(db, "workspace_id") or uuid.uuid4().hex
        set_meta(db, "workspace_id", workspace_id)
    # The mark tells our skills from others in the same folder. A backup keeps the workspace's id,
    # so a restored workspace still recognises its own.
    mark = "s" + digest(workspace_id, *astuple(engine.scope))[:12]
    texts = dict[str, str]()
    rules = (each for each in engine.reader().cards.lessons if each.kind == "rule")
    bans = {ban for rule in rules for ban in bans_in(rule.text)}
    with engine.read_scope() as (db, scope_id):
        for whole, sources in _with_sources(db, engine, scope_id):
            learned = (each for each in whole.lessons if not (each.protected or whole.pinned))
            card = whole.without({e.id for e in learned if forbids(bans, e.text, e.failed_call)})
            if sources >= min_sources and card.section("Approach"):
                name = skill_name(card.name, unique=skill_name(card.name) in texts)
                texts[name] = render_skill(name, card, {MARK: mark, "sources": str(sources)})
    return Skills(mark, texts)


def _with_sources(db: Connection, engine: Engine, scope_id: int) -> Iterator[tuple[Card, int]]:
    """With their trusted lessons. For a shared card, its users count as its sources."""
    listed = documents.live(db, scope_id, "experience")
    for document in sorted(listed, key=lambda each: each.address.name):
        card = trusted(cards.by_id(db, document.id).card, is_harmful=document.harmful)
        links = lineage.citations(db, document.id)
        yield card, card.unlisted + sum(1 for link in links if link.cue and not link.fallback)
    for shared in engine.shared_cards(db).all("experience"):
        card = trusted(shared.card, is_harmful=shared.document.harmful)
        yield card, max(lesson.support for lesson in shared.card.lessons)
