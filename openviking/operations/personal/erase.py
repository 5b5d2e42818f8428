"""What a forget in a project does to the personal profile. The preview uses it too."""

from dataclasses import replace

from sqlalchemy import Connection

from openviking.domain.access import Access
from openviking.domain.personal.twins import as_personal
from openviking.domain.uris import PROFILE, Scope
from openviking.store.cards import cards, lineage
from openviking.store.db import schema
from openviking.store.erasure import erasure, footprint
from openviking.store.erasure.erasure import Remains
from openviking.store.erasure.footprint import Footprint, Touched
from openviking.store.erasure.stand_ins import StandIns
from openviking.store.personal.asking import ask_once
from openviking.store.scopes import UNUSED, find_scope, of_project, projects_of
from openviking.worker.requests import UnitOfWork


def touched_by_project(db: Connection, scope: Scope) -> dict[int, Footprint]:
    """By the id of each of its users' scopes, what that has a part in on their personal profile."""
    found = {}
    for scope_id, each in of_project(db, scope).items():
        card_id = cards.load(db, find_scope(db, each.personal), each.personal, PROFILE).id
        if own := {link.trajectory_id for link in lineage.own_links(db, card_id, scope_id)}:
            whole = footprint.trace(db, scope_id, own, {})
            found[scope_id] = replace(whole, cards={card_id: whole.cards[card_id]})
    return found


def erase_for_project(unit: UnitOfWork) -> Remains:
    """Call it before the project is erased."""
    db, remains = unit.db, Remains()
    # Opening a card takes in any hand edit.
    for found in touched_by_project(db, unit.scope).values():
        unit.open(*found.cards)
    scopes = of_project(db, unit.scope)
    for scope_id, found in touched_by_project(db, unit.scope).items():
        remains += erasure.erase_sessions(db, scope_id, scopes[scope_id], [], found, StandIns(), [])
        release(db, found)
    return remains


def release(db: Connection, found: Footprint) -> None:
    """After an erasure, let a line move again if two other projects have it."""
    for touched in filter(is_personal, found.cards.values()):
        stored = cards.by_id(db, touched.stored.id)
        marks = {as_personal(each).fingerprint for each in touched.going}
        cards.save_state(db, stored.id, stored.card.but(banned=stored.card.banned - marks))
        # The answers to these quote lines.
        answered = schema.requests.delete().filter_by(scope_id=stored.scope_id, state="done")
        db.execute(answered.where(schema.requests.c.action.in_(("remember", "policy"))))
        ask_once(db, stored.scope_id)


def scope_left_behind(db: Connection, scope: Scope, access: Access) -> int:
    """The personal scope's id, if it goes with a user who is forgotten in their last project."""
    others = set(projects_of(db, scope)) - {scope.project, scope.personal.project}
    if others or scope.is_personal or access.project:
        return UNUSED
    return find_scope(db, scope.personal)


def is_personal(touched: Touched) -> bool:
    return touched.stored.address.scope.is_personal
