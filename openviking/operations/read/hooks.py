"""Gives hooks the cards that they advise from. It runs in the caller's thread."""

from openviking.advice.cards import ReadCard
from openviking.advice.requests import Nearness
from openviking.domain.text import well_formed
from openviking.domain.uris import watched_locations
from openviking.engine import Engine
from openviking.operations.read.search import without_secrets
from openviking.operations.requests import sync_hand_edits
from openviking.recall import trigger_file
from openviking.recall.reader import Reader
from openviking.store.files import receipts
from openviking.store.scopes import all_scopes


def cards(engine: Engine) -> list[ReadCard]:
    return list(engine.reader().given.by_id.values())


def nearness(engine: Engine, prompt: str) -> Nearness:
    """A hook can load no model, so it asks a server what a prompt means."""
    return engine.reader().nearness(without_secrets(engine, well_formed(prompt)))


def write_trigger_file(engine: Engine, name: str) -> None:
    """For a hook on this machine."""
    sync_hand_edits(engine)
    sync_hand_edits(engine.within(engine.scope.shared))
    sync_hand_edits(engine.within(engine.scope.personal))
    workspace = engine.ledger.workspace
    root = str(workspace.root)
    # Stamped first, so that a change made meanwhile leaves the file stale.
    watched = watched_locations(engine.scope)
    stamps = {location: trigger_file.stamp_of(root, location) for location in watched}
    # A hook reads a published folder itself.
    current = list(Reader(engine.sources()).given.by_id.values())
    for card in current:
        stamps.setdefault(card.location, card.stamp)
    with workspace.guarded():
        trigger_file.write(root, name, current, stamps if workspace.has_memories else {})


def renew_trigger_files(engine: Engine) -> None:
    """Write again those that are stale, so that the next session need not wait for its own."""
    root = engine.ledger.workspace.root
    receipts.remove_old(root)
    with engine.ledger.read() as db:
        scopes = all_scopes(db)
    for scope in scopes:
        name = trigger_file.name_of(vars(scope).values(), None)
        if (found := trigger_file.read(str(root), name)) and not found.is_fresh:
            write_trigger_file(engine.within(scope), name)
