"""Gives hooks the playbooks that they advise from. It runs in the caller's thread."""

from openviking.advice.playbook import Page
from openviking.domain.uris import watched_locations
from openviking.engine import Engine
from openviking.operations.requests import sync_hand_edits
from openviking.store.files import playbooks, receipts
from openviking.store.scopes import all_scopes


def pages(engine: Engine) -> list[Page]:
    """For a hook on another machine."""
    with engine.ledger.read() as db:
        return list(engine.playbooks.current(db, engine.scope).adviser.playbook.pages.values())


def write_playbook(engine: Engine, name: str) -> None:
    """For a hook on this machine."""
    sync_hand_edits(engine)
    sync_hand_edits(engine.within(engine.scope.shared))
    workspace = engine.ledger.workspace
    root = str(workspace.root)
    # Stamped first, so that a change made meanwhile leaves the file stale.
    watched = watched_locations(engine.scope)
    stamps = {location: playbooks.stamp_of(root, location) for location in watched}
    with engine.ledger.read() as db:
        edition = engine.playbooks.current(db, engine.scope)
    stamps |= {each.location: each.stamp for each in edition.pages if each.location}
    with workspace.guarded():
        own = edition.adviser.playbook.pages.values()
        playbooks.write(root, name, own, stamps if workspace.has_memories else {})


def renew_playbooks(engine: Engine) -> None:
    """Write again those that are stale, so that the next session need not wait for its own."""
    root = engine.ledger.workspace.root
    receipts.remove_old(root)
    with engine.ledger.read() as db:
        scopes = all_scopes(db)
    for scope in scopes:
        name = playbooks.name_of(vars(scope).values(), None)
        if (found := playbooks.read(str(root), name)) and not found.is_fresh:
            write_playbook(engine.within(scope), name)
