"""What a scope has to publish, and the record of what it did. It runs in the caller's thread."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from sqlalchemy import Connection

from openviking.advice.cards import ReadCard
from openviking.advice.handbook import BRIEF_BUDGET, heading_of, ranked, written
from openviking.advice.lessons import OWN, SHARED, ReadLesson
from openviking.advice.selection import comes_with_its_card
from openviking.domain.agents_file import line_for
from openviking.domain.lessons import Lesson
from openviking.domain.published import PublishedLesson, Timing
from openviking.domain.text import is_printable
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.operations.publish.screening import Outgoing, Screen, is_shared
from openviking.operations.requests import sync_hand_edits
from openviking.recall.reader import Reader
from openviking.results.publishing import OfferedLesson, Publishable, WithheldLesson
from openviking.store import publications
from openviking.store.cards import cards
from openviking.store.files.published import MOST_FILES

_MOST_PLACE_CHARS = 4096
_MOST_MARK_CHARS = 32


def offer(engine: Engine) -> Publishable:
    if engine.scope.is_personal:
        raise InputError("What is personal is not published. Name a project.")
    sync_hand_edits(engine)
    sync_hand_edits(engine.within(engine.scope.shared))
    reader = Reader([each for each in engine.sources() if each.name in (OWN, SHARED)])
    told = list(reader.cards.by_id.values())
    kept: list[tuple[str, Outgoing]] = []
    withheld = []
    with engine.ledger.read() as db:
        by_card = [_candidates(db, engine, card) for card in told]
        screen = Screen(db, engine, [each for own in by_card for each in own])
        earlier = publications.of_publisher(db, engine.scope)
    for card, own in zip(told, by_card, strict=True):
        reasons = [(each, screen.reason_against(each)) for each in own]
        withheld += [
            WithheldLesson(card.uri, each.lesson.id, each.lesson.text, reason)
            for each, reason in reasons
            if reason
        ]
        passed = [each for each, reason in reasons if not reason]
        if any(each.lesson.kind != "situation" for each in passed):
            name = screen.name_for(passed)
            kept += [(name, each) for each in passed]
    briefed = set(written(ranked([each.read for _, each in kept]), BRIEF_BUDGET).lessons)
    offered = [_offered(name, each, is_briefed=each.read in briefed) for name, each in kept]
    return Publishable(sorted(offered, key=lambda each: each.path), withheld, earlier)


def note(engine: Engine, place: str, lessons: Mapping[str, tuple[int, int]]) -> int:
    is_too_long = len(place) > _MOST_PLACE_CHARS or len(lessons) > MOST_FILES
    marks = (each.isalnum() and len(each) <= _MOST_MARK_CHARS for each in lessons)
    if is_too_long or not (place and is_printable(place) and all(marks)):
        raise InputError("That is no record of a publication.")
    with engine.ledger.write() as db:
        publications.record(db, engine.scope, place, lessons)
    return len(lessons)


def _candidates(db: Connection, engine: Engine, card: ReadCard) -> Sequence[Outgoing]:
    stored = cards.by_id(db, card.entry.id).card
    found = []
    for read in card.lessons:
        lesson = stored.lesson(read.lesson)
        # A situation may be a request as it was typed, which is part of a transcript.
        is_quotation = read.kind == "situation" and "“" in read.text and not read.protected
        if lesson and lesson.text == read.text and not is_quotation:
            found.append(Outgoing(read, stored, lesson, is_shared(read, engine)))
    return found


def _offered(name: str, candidate: Outgoing, *, is_briefed: bool) -> OfferedLesson:
    read = candidate.read
    blank = Lesson(id=0, section="Project", text="", about=read.about, by_hand=read.protected)
    face = replace(candidate.lesson, guard=candidate.card.guard_of(candidate.lesson))
    file = PublishedLesson(name, blank.with_face_of(face), _timing(read, is_briefed=is_briefed))
    offered = OfferedLesson(read.card, read.lesson, file.path, file.text)
    if not (is_briefed or _is_a_persons_rule(read)):
        return offered
    case = (read.editing or read.words) if _is_a_persons_rule(read) else ""
    return replace(offered, heading=heading_of(read)[0], line=line_for(read.text, case))


def _timing(lesson: ReadLesson, *, is_briefed: bool) -> Timing:
    """Only where the lesson's counts decide it, so that a new count seldom changes a file."""
    if is_briefed and not _is_a_persons_rule(lesson):
        return "at the start"
    if comes_with_its_card(lesson) and not comes_with_its_card(lesson._replace(support=0)):
        return "with its job"
    return ""


def _is_a_persons_rule(lesson: ReadLesson) -> bool:
    return lesson.protected and lesson.kind == "rule"
