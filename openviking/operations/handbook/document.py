"""All that an agent may be told unasked, as one document that a person can sign off."""

import time
from collections.abc import Iterator, Mapping, Sequence

from sqlalchemy import Connection

from openviking.advice.cards import ReadCards
from openviking.advice.handbook import BRIEF_BUDGET
from openviking.advice.lessons import OWN, PERSONAL, PUBLISHED, SHARED, ReadLesson
from openviking.advice.selection import comes_with_its_card
from openviking.domain.digests import digest
from openviking.domain.guards import Guard
from openviking.domain.lessons import POLICY_KEY
from openviking.domain.text import iso_date
from openviking.domain.triggers import Trigger, occasion
from openviking.domain.uris import Address, Scope
from openviking.engine import Engine
from openviking.errors import ConflictError
from openviking.operations.personal.reach import has_moved, overruled
from openviking.operations.read import published, stops
from openviking.operations.requests import sync_hand_edits
from openviking.recall.checkout.workplace import Workplace
from openviking.recall.reader import Listener, Reader
from openviking.results.handbook import CheckoutFinding, Handbook, HandbookLine
from openviking.store import handbooks
from openviking.store.cards import lineage, revisions
from openviking.store.handbooks import SignOff
from openviking.store.sessions import sessions

_MOST_SOURCES = 5


def document(engine: Engine, workplace: Workplace | None = None) -> Handbook:
    sync_hand_edits(engine)
    reader = engine.reader(workplace)
    brief = reader.brief(BRIEF_BUDGET, Listener())
    told = _told_unasked(reader.cards)
    # A guard holds even where the checkout keeps its lesson from being told.
    told += [each for each in reader.given.guarded if each not in told]
    stopped = stops.by_guard(engine)
    marks = _marks(engine, reader)
    files = published.files(engine, workplace)
    with engine.read_scope() as (db, scope_id):
        signed = handbooks.sign_off(db, scope_id)
        behind = lineage.sessions_behind(db, {each.card for each in told if each.source == OWN})
        uris = _session_uris(db, engine.scope, behind)
        if not engine.access.project:
            behind |= lineage.sessions_behind(db, {e.card for e in told if e.source == PERSONAL})
        shared = {each.card for each in told if each.source == SHARED or engine.scope.is_shared}
        standings = {each: engine.shared_cards(db).standings(each) for each in shared if each > 0}
        compared = _out_of_sight(signed, engine, workplace) | marks
        removed = list(_removed(db, signed, compared)) if signed else []

    def described(lesson: ReadLesson) -> HandbookLine:
        card = reader.given.by_id[lesson.card_id]
        own = behind.get((lesson.card, lesson.lesson), [])
        record = stopped.get((lesson.card, lesson.lesson))
        return HandbookLine(
            card.uri,
            lesson.lesson,
            lesson.kind,
            lesson.text,
            lesson.support if lesson.source == SHARED else len(own),
            [uris[each] for each in own[::-1][:_MOST_SOURCES] if each in uris],
            PERSONAL if _is_personal(engine, lesson) else _origin(lesson),
            _occasion(lesson)
            or ("on its subject" if card.is_profile else f"with the job {card.name}"),
            _change(signed, _key(lesson), marks),
            Guard(**lesson.guard._asdict()) if lesson.guard_fields else None,
            stops.summed([record] if record else []),
            files.get(lesson.id, ""),
            bool(_occasion(lesson)),
            standings.get(lesson.card, {}).get(lesson.lesson, ""),
        )

    general = set(reader.cards.handbook)
    return Handbook(
        brief.text,
        brief.receipt.tokens,
        list(map(described, brief.lessons)),
        list(map(described, reader.left_out(BRIEF_BUDGET))),
        [described(each) for each in told if each not in general],
        iso_date(signed.date) if signed else None,
        removed,
        _version(marks),
        checkout=[
            CheckoutFinding(reader.cards.by_id[each.card_id].uri, each.lesson, each.text, *overlap)
            for each, overlap in reader.overlaps().items()
        ],
        notices=list(published.notices(engine, workplace, reader)),
        overruled=overruled(engine),
    )


def sign_off(engine: Engine, version: str | None, workplace: Workplace | None) -> Handbook:
    sync_hand_edits(engine)
    marks = _marks(engine, engine.reader(workplace))
    if version is not None and version.strip() != _version(marks):
        raise ConflictError(
            "The handbook has changed since you read that version. Read it again first."
        )
    with engine.write_scope() as (db, scope_id):
        kept = _out_of_sight(handbooks.sign_off(db, scope_id), engine, workplace)
        handbooks.save_sign_off(db, scope_id, SignOff(date=time.time(), marks=kept | marks))
    return document(engine, workplace)


def _told_unasked(cards: ReadCards) -> list[ReadLesson]:
    return [
        lesson
        for card in sorted(cards.by_id.values(), key=lambda each: not each.is_profile)
        for lesson in card.lessons
        if card.is_profile
        or lesson.has_trigger
        or comes_with_its_card(lesson)
        or lesson.before_call
        or lesson.guard_fields
    ]


def _key(lesson: ReadLesson) -> str:
    return f"{lesson.source} {lesson.card} {lesson.lesson}"


def _marks(engine: Engine, reader: Reader) -> dict[str, str]:
    """What a checkout leaves out counts too, so that a sign-off holds for every agent."""
    stored = _told_unasked(engine.reader().cards)
    published = (each for each in _told_unasked(reader.anywhere.cards) if each.is_published)
    return {_key(each): _mark(each) for each in (*stored, *published)}


def _out_of_sight(
    signed: SignOff | None, engine: Engine, workplace: Workplace | None
) -> dict[str, str]:
    """The signed marks of published lessons, for a caller that reads no checkout or folder."""
    if not signed or workplace or engine.published():
        return {}
    return {key: mark for key, mark in signed.marks.items() if key.split()[0] == PUBLISHED}


def _mark(lesson: ReadLesson) -> str:
    """A new count changes no mark, since the lesson still says the same at the same moments."""
    moments = (lesson.before_call, lesson.call, lesson.error, lesson.editing, lesson.words)
    return digest(lesson.kind, lesson.text, *moments, *map(str, lesson.guard_fields))[:8]


def _version(marks: Mapping[str, str]) -> str:
    return digest(*(f"{key} {mark}" for key, mark in sorted(marks.items())))[:8]


def _change(signed: SignOff | None, key: str, marks: Mapping[str, str]) -> str:
    if not signed or key not in marks or signed.marks.get(key) == marks[key]:
        return ""
    return "changed" if key in signed.marks else "new"


def _removed(db: Connection, signed: SignOff, marks: Mapping[str, str]) -> Iterator[str]:
    """Their words come from the cards' history, so that a forget leaves none here."""
    wordings: dict[int, dict[int, str]] = {}
    for source, card, lesson in (key.split() for key in signed.marks if key not in marks):
        if source != OWN:
            yield f"(a {source} lesson)"
            continue
        if int(card) not in wordings:
            changes = (c for each in revisions.of_card(db, int(card)) for c in each.changes)
            wordings[int(card)] = {each.lesson.id: each.lesson.text for each in changes}
        yield wordings[int(card)].get(int(lesson), "(a lesson that was forgotten)")


def _session_uris(
    db: Connection, scope: Scope, behind: Mapping[tuple[int, int], Sequence[int]]
) -> dict[int, str]:
    """A shared or a personal scope's sources are other scopes' sessions, which `why` lists."""
    if scope.is_shared or scope.is_personal:
        return {}
    newest = {each for own in behind.values() for each in own[-_MOST_SOURCES:] if each > 0}
    names = {each: sessions.name_of(db, each) for each in newest}
    return {each: Address(scope, "session", name).uri for each, name in names.items() if name}


def _is_personal(engine: Engine, lesson: ReadLesson) -> bool:
    return engine.scope.is_personal or lesson.source == PERSONAL or has_moved(engine, lesson)


def _origin(lesson: ReadLesson) -> str:
    if lesson.is_published:
        return PUBLISHED
    if lesson.is_from_comments:
        return "feedback"
    if lesson.key.startswith(POLICY_KEY):
        return "policy"
    if lesson.protected and not lesson.support:
        return "hand"
    return "learned" if lesson.source == OWN else "shared"


def _occasion(lesson: ReadLesson) -> str:
    fields = {name: getattr(lesson, name) for name in vars(Trigger())}
    return occasion(Trigger(**fields), lesson.before_call)
