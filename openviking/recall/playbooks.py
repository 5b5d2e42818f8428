"""Makes a scope's playbook from the ledger, and keeps it for as long as no card changes."""

import re
import threading
from collections import OrderedDict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from sqlalchemy import Connection

from openviking.advice.adviser import Adviser
from openviking.advice.playbook import Page, Playbook, Tip
from openviking.domain.card_files import parse_card
from openviking.domain.cards import Card
from openviking.domain.lessons import Lesson
from openviking.domain.messages import ToolPart
from openviking.domain.text import terms, words
from openviking.domain.triggers import Trigger
from openviking.domain.uris import Scope, card_address, watched_locations
from openviking.learning.calls import kind_of
from openviking.store import documents
from openviking.store.cards import cards
from openviking.store.db.database import Ledger
from openviking.store.documents import Document
from openviking.store.files import folder
from openviking.store.files.playbooks import stamp_of
from openviking.store.files.workspace import Workspace
from openviking.store.scopes import find_scope
from openviking.store.sharing.shared_cards import SharedCards

# Older cards are found only by `recall` and `find`.
MOST_CARDS = 1000
_MOST_SCOPES = 256

_NAME = re.compile(r"`([A-Za-z][\w.-]{2,80})`")
# An earlier release's lessons have no triggers, but a model quoted the error.
_QUOTED_ERROR = re.compile(
    r"""`([^`]{2,80})` fail(?:s|ed) with (?:'([^']{10,200})'|["“]([^"”]{10,200})["”])"""
)


class Version(NamedTuple):
    """Of one card: its change number, and its file's stamp."""

    id: int
    change: int
    location: str
    stamp: int


class Edition(NamedTuple):
    # None for a card of the shared scope that has nothing for this user.
    pages: dict[Version, Page | None]
    adviser: Adviser


class Playbooks:
    """Any thread may use it."""

    def __init__(self, ledger: Ledger, quorum: int) -> None:
        self._ledger = ledger
        self._quorum = quorum
        self._lock = threading.Lock()
        self._editions: OrderedDict[Scope, Edition] = OrderedDict()

    def current(self, db: Connection, scope: Scope) -> Edition:
        workspace = self._ledger.workspace
        versions = []
        for card_id, change, name in documents.newest_cards(db, find_scope(db, scope), MOST_CARDS):
            location = card_address(scope, name).location
            stamp = stamp_of(str(workspace.root), location) if workspace.has_memories else 0
            versions.append(Version(card_id, change, location, stamp))
        shared = SharedCards(db, scope, self._quorum)
        if shared.shared_id:
            # A shared card has no file here. Its name depends on the names of the user's own.
            own = hash(frozenset(version.location for version in versions))
            newest = documents.newest_cards(db, shared.shared_id, MOST_CARDS)
            versions += [Version(card_id, change, "", own) for card_id, change, _ in newest]
        with self._lock:
            edition = self._editions.get(scope)
        if not edition or list(edition.pages) != versions:
            known = edition.pages if edition else {}
            changed = documents.by_ids(db, [each.id for each in versions if each not in known])
            fresh = {
                each.id: _shared_page(shared, each)
                if each.scope_id == shared.shared_id
                else _own_page(db, workspace, each)
                for each in changed
            }
            pages = {each: known[each] if each in known else fresh[each.id] for each in versions}
            in_order = sorted(filter(None, pages.values()), key=lambda page: page.name)
            edition = Edition(pages, Adviser(Playbook(in_order)))
        with self._lock:
            self._editions[scope] = edition
            self._editions.move_to_end(scope)
            if len(self._editions) > _MOST_SCOPES:
                self._editions.popitem(last=False)
        return edition


def as_stored(shown: Sequence[Lesson], stored: Sequence[Lesson]) -> list[Lesson]:
    """A file's lessons, with what only the ledger knows of each.

    One that the ledger lacks was just typed. It has a negative id until the worker takes it in.
    """
    known = {lesson.face: lesson for lesson in stored}
    return [
        known.get(each.face) or each.but(id=-1 - int(each.fingerprint, 16), by_hand=True)
        for each in shown
    ]


def _shared_page(shared: SharedCards, document: Document) -> Page | None:
    if not (view := shared.of(document)):
        return None
    page = _page(view.document, view.card, view.card.lessons)
    # It counts as changed with the shared scope's folder, so that its own file need not be named.
    folder, profile = watched_locations(document.address.scope)[:2]
    location = profile if document.address.kind == "profile" else folder
    requests = [" ".join(sorted(each.split())) for each in page.requests if each]
    return page._replace(location=location, requests=requests)


def _own_page(db: Connection, workspace: Workspace, document: Document) -> Page:
    address = document.address
    card = cards.load(db, document.scope_id, address.scope, address.name).card
    lessons = [each for each in card.lessons if each.id not in card.outgoing]
    text = folder.current_text(workspace, document)
    if text != document.content:
        lessons = as_stored(parse_card(card.name, text).lessons, card.lessons) if text else []
    return _page(document, card, lessons)


def _page(document: Document, card: Card, lessons: Sequence[Lesson]) -> Page:
    address = document.address
    tips = [_tip(document.id, each, is_pinned=card.pinned) for each in lessons]
    if document.harmful:
        tips = [tip for tip in tips if tip.protected]
    requests = dict.fromkeys(" ".join(terms(cue.task)) for cue in document.cues)
    tools = dict(_tools(card.name, tips))
    text = " ".join(tip.text for tip in tips)
    writes = [name for name, kind in tools.items() if kind == "action"]
    return Page(
        document.id,
        card.name,
        address.uri,
        address.location,
        tips,
        list(requests),
        lookups=[name for name, kind in tools.items() if kind == "lookup"],
        writes=sorted(writes, key=lambda name: -text.count(f"{name}`")),
    )


def _tip(card_id: int, lesson: Lesson, *, is_pinned: bool) -> Tip:
    trigger = lesson.trigger or Trigger()
    is_bare = lesson.section == "Reflect" and not lesson.trigger
    if is_bare and (quoted := _QUOTED_ERROR.search(lesson.text)):
        trigger = Trigger(call=quoted[1], error=quoted[2] or quoted[3])
    return Tip(
        card_id,
        lesson.id,
        lesson.section,
        lesson.text,
        lesson.support,
        lesson.cost,
        lesson.protected or is_pinned,
        lesson.key or "",
        lesson.about,
        **vars(trigger),
    )


def _tools(card: str, tips: Sequence[Tip]) -> Iterator[tuple[str, str]]:
    """The names in a procedure that could be a service's tools, each with its kind of call."""
    steps = [tip.text for tip in tips if tip.section == "Approach"]
    if not steps and any(tip.section == "Situation" for tip in tips):
        steps = [tip.text for tip in tips]
    for name in (name for step in steps for name in _NAME.findall(step)):
        tool = name.rpartition("__")[2]
        if len(words(tool)) > 1 or tool == card:
            yield tool, kind_of(ToolPart(call_id="", name=tool, input={}), ())
