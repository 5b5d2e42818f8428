"""Why a card says what it does: each lesson's sessions and messages. It only reads."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import islice

from sqlalchemy import Connection

from openviking.domain import sharing
from openviking.domain.cards import Citations
from openviking.domain.gaps import GAP
from openviking.domain.history import Link, Record
from openviking.domain.lessons import Lesson, is_comment, is_from_policy, policies_of
from openviking.domain.messages import Message
from openviking.domain.rivals import conflicts_of, rules_of
from openviking.domain.text import count, head_and_tail, iso_date, one_line, shorten, terms
from openviking.domain.uris import Address
from openviking.engine import Engine
from openviking.errors import NotFoundError
from openviking.operations.lookup import address_of, at_least, card_named, lesson_id
from openviking.operations.read import published
from openviking.operations.requests import sync_hand_edits
from openviking.recall.checkout.workplace import Workplace
from openviking.results.context import Context
from openviking.results.control import Evidence, Excerpt, LessonOrigin, Why, WithdrawnLesson
from openviking.store import documents
from openviking.store.cards import lineage, reviews, revisions
from openviking.store.cards.cards import FEEDBACK, StoredCard
from openviking.store.sessions import sessions, trajectories
from openviking.store.sharing.shared_cards import SharedCard
from openviking.store.work import tasks

EXCERPTS = 3
_MOST_WITHDRAWN = 20
_EXCERPT_CHARS = 400
_PHRASE = re.compile(r"`([^`]+)`|“([^”]+)”")
_PHRASE_WEIGHT = 4
_APPROVED = "An agent proposed it, and a person approved it."
_ORIGINS = {
    "learned": "",
    "hand": "It was written by hand.",
    "policy": "It comes from a written policy.",
    "feedback": "It comes from comments that were given as feedback.",
    "unattributed": "No source is known for it. The card's history shows when it was added.",
    "carried": "It was carried over from a card that this one superseded.",
    "restored": "It came from a file, so only the card's sources are known.",
}


class EvidenceReader:
    """Reads each archive once, however many lessons rest on it."""

    def __init__(self, db: Connection, *, full: bool) -> None:
        self._db = db
        self._full = full
        self._messages = cache(lambda archive_id: sessions.archived_messages(db, archive_id))

    def evidence(
        self, trajectory_id: int, lessons: Sequence[Lesson], cited: Sequence[int], *, wrote: bool
    ) -> Evidence:
        """`cited` are the numbers of the messages that were recorded as teaching them."""
        db = self._db
        (document,) = documents.by_ids(db, [trajectory_id])
        trajectory, task_id = trajectories.read(db, trajectory_id)
        task = tasks.get(db, task_id) if task_id else None
        archive = sessions.get_archive(db, task.archive_id) if task else None
        spanned: dict[int, Message] = {}
        if archive and trajectory:
            numbered = enumerate(self._messages(archive.id), 1)
            first, last = trajectory.first_message, trajectory.last_message
            for number, message in numbered:
                if number in cited or (first <= number <= last and message.role != "system"):
                    spanned[number] = message
        place = archive.address if archive else None
        return Evidence(
            trajectory=document.address.uri,
            wrote=wrote,
            date=iso_date(document.dated),
            deleted=not trajectory,
            task=trajectory.task if trajectory else None,
            outcome=trajectory.outcome if trajectory else None,
            session=Address(place.scope, "session", place.name).uri if place else None,
            archive=place.uri if place else None,
            session_outcome=archive.outcome if archive else None,
            messages=self._excerpts(spanned, lessons, cited),
        )

    def sources_of(self, lesson: Lesson, links: Sequence[Link], cited: Citations) -> list[Evidence]:
        return [
            self.evidence(source, [lesson], cited.get(source, ()), wrote=wrote)
            for _, source, wrote in links
        ]

    def _excerpts(
        self, spanned: Mapping[int, Message], lessons: Sequence[Lesson], cited: Sequence[int]
    ) -> list[Excerpt]:
        """The messages that taught the lesson, or else a guess, unless all are wanted."""

        def text(number: int) -> str:
            return Context(messages=[spanned[number]]).text

        if self._full:
            return [Excerpt(number, text(number)) for number in spanned]
        said = " ".join(lesson.text for lesson in lessons)
        quotes = (a or b for a, b in _PHRASE.findall(said))
        phrases = [max(each.split(GAP), key=len).strip()[:60] for each in quotes]
        if known := sorted(spanned.keys() & set(cited)):
            phrases.append(said[:40])
            return [Excerpt(number, _around(text(number), phrases)) for number in known]
        chosen = _nearest(spanned, said, phrases) or list(spanned)[:1]
        # Words alone are a weak guide, so what the agent did in the end is shown too.
        if not phrases:
            calls = [number for number, message in spanned.items() if message.tools]
            chosen = sorted({*chosen, *calls[-1:]})
        return [Excerpt(n, _around(text(n), phrases), guessed=True) for n in chosen]


def _nearest(spanned: Mapping[int, Message], lesson: str, phrases: Sequence[str]) -> list[int]:
    """The messages that share the lesson's rarest words, or hold a phrase that it quotes.

    If one of them is a failed call, the next call of that tool that worked is added.
    """
    ours = set(terms(lesson))
    features = {}
    for number, message in spanned.items():
        calls = " ".join(f"{tool.name} {tool.arguments}" for tool in message.tools)
        errors = " ".join(tool.output or "" for tool in message.tools if tool.went_wrong)
        acted = one_line(f"{calls} {errors} {message.text if message.role == 'user' else ''}")
        features[number] = dict.fromkeys(
            ours.intersection(terms(head_and_tail(f"{acted} {message.text}", 3000))), 1
        )
        features[number] |= {f"`{each}`": _PHRASE_WEIGHT for each in phrases if each in acted}
    # One shared word is chance, unless the lesson has hardly more.
    least = 2 if len(ours) > 3 else 1
    features = {n: own for n, own in features.items() if sum(own.values()) >= least}
    holders = Counter(feature for own in features.values() for feature in own)
    scores = {n: sum(w / holders[f] ** 0.5 for f, w in own.items()) for n, own in features.items()}
    # On a tie the later message wins, since it is nearer to what the agent finally did.
    ranked = sorted((n for n in scores if scores[n]), key=lambda n: (-scores[n], -n))
    chosen = [n for n in ranked if scores[n] > scores[ranked[0]] / 3][:EXCERPTS]
    failed = {tool.name for n in chosen for tool in spanned[n].tools if tool.went_wrong}
    last = max((n for n in chosen if any(t.went_wrong for t in spanned[n].tools)), default=0)
    fixes = (
        n
        for n, m in spanned.items()
        if n > last and any(t.name in failed and not t.went_wrong for t in m.tools)
    )
    return sorted({*chosen, *islice(fixes, 1)})


def _around(text: str, phrases: Sequence[str]) -> str:
    """Shorten a message to its start, its end, and the part that the lesson quotes."""
    short = head_and_tail(text, _EXCERPT_CHARS)
    text = one_line(text)
    hidden = next((each for each in phrases if each in text and each not in short), None)
    if hidden and len(text) > len(short):
        start = text.index(hidden) - _EXCERPT_CHARS // 8
        third = _EXCERPT_CHARS // 3
        return f"{text[:third]} […] {shorten(text[max(0, start) :], third)} […] {text[-third:]}"
    return short


def why(
    engine: Engine,
    card: str,
    lesson: int | str | None,
    limit: int,
    *,
    full: bool,
    workplace: Workplace | None = None,
) -> Why:
    """The card's published lessons follow its stored ones."""
    number = lesson_id(lesson)
    address = address_of(engine, card)
    every = published.origins(engine, workplace, address.name)
    in_files = [each for each in every if number in (None, each.id)]
    try:
        stored = _why_stored(engine, card, number, limit, full=full)
    except NotFoundError:
        if not in_files:
            raise
        return Why(address.uri, False, in_files)
    return replace(stored, lessons=[*stored.lessons, *in_files])


def _why_stored(engine: Engine, card: str, number: int | None, limit: int, *, full: bool) -> Why:
    sync_hand_edits(engine, card)
    with engine.ledger.read() as db:
        if shared := engine.shared_cards(db).at(address_of(engine, card)):
            standings = engine.shared_cards(db).standings(shared.id)
            most = at_least(0, "limit", limit)
            return _explain_shared(db, shared, standings, number, most, full)
        stored = card_named(db, engine, card, gone_too=True)
        withdrawn = [each for each in _withdrawn(db, stored) if number in (None, each.id)]
        if not withdrawn:
            card_named(db, engine, card)
        lessons = [each for each in stored.card.lessons if number in (None, each.id)]
        if number is not None and not (lessons or withdrawn):
            raise NotFoundError(f"{stored.card.name} has no lesson L{number}.")
        quorum = engine.config.memory.shared_min_users
        explained = _explain(db, stored, lessons, at_least(0, "limit", limit), full, quorum)
    return Why(stored.address.uri, stored.card.pinned, explained, withdrawn=withdrawn)


def _explain_shared(
    db: Connection,
    shared: SharedCard,
    standings: dict[int, str],
    number: int | None,
    limit: int,
    full: bool,
) -> Why:
    """Only the user's own sessions are shown, and the other users are counted."""
    lessons = [each for each in shared.card.lessons if number in (None, each.id)]
    if not lessons:
        raise NotFoundError(f"{shared.address.name} has no lesson L{number}.")
    links = lineage.own_links(db, shared.id, shared.document.scope_id)[::-1]
    citations = _citations(revisions.of_trajectories(db, shared.id, {e[1] for e in links}))
    reader = EvidenceReader(db, full=full)
    explained = []
    for lesson in lessons:
        own = [link for link in links if link.lesson_id == lesson.id]
        sources = reader.sources_of(lesson, own[:limit], citations.get(lesson.id, {}))
        origin = "hand" if lesson.by_hand else "shared"
        remark = f"The sessions of {count(lesson.support, 'user')} support it."
        if is_from_policy(lesson):
            origin, remark = "policy", _ORIGINS["policy"]
        elif is_comment(lesson):
            origin, remark = "feedback", _ORIGINS["feedback"]
        elif lesson.by_hand:
            remark = "An operator wrote it."
        elif lesson.support == sharing.MOST_USERS:
            remark = f"The sessions of at least {lesson.support} users support it."
        remark = f"{remark} {standings[lesson.id]}"
        facts = (lesson.id, lesson.section, lesson.text, origin, remark)
        found = LessonOrigin(*facts, lesson.pinned, len(own), sources, lesson.trigger)
        explained.append(replace(found, guard=shared.card.guard_of(lesson)))
    return Why(shared.address.uri, shared.card.pinned, explained)


def _withdrawn(db: Connection, stored: StoredCard) -> list[WithdrawnLesson]:
    """Newest first, without those that have been learned again."""
    standing = {lesson.text for lesson in stored.card.lessons}
    found = []
    for record in reversed(revisions.by_author(db, stored.id, FEEDBACK)):
        for lesson in (change.lesson for change in record.changes if change.op == "retire"):
            if lesson.text in standing or lesson.by_hand:
                continue
            standing.add(lesson.text)
            sources = [source for n, source, _ in record.details.unlinked if n == lesson.id]
            owners = (tasks.get(db, task_id) for task_id in trajectories.owners(db, sources))
            uris = {replace(task.archive, kind="session").uri for task in owners if task}
            found.append(
                WithdrawnLesson(lesson.id, lesson.text, record.details.remark, sorted(uris))
            )
    return found[:_MOST_WITHDRAWN]


def _explain(
    db: Connection, stored: StoredCard, lessons: list[Lesson], limit: int, full: bool, quorum: int
) -> list[LessonOrigin]:
    links = lineage.of_card(db, stored.id)
    reader = EvidenceReader(db, full=full)
    records = revisions.of_card(db, stored.id)
    citations = _citations(records)
    proposed = {n for each in records if each.author == reviews.AGENT for n in each.written}
    rules = rules_of(stored.card)
    explained = []
    for lesson in lessons:
        # Sources that wrote the lesson come before those that confirmed it, the newest first.
        own: list[Link] = [link for link in reversed(links) if link.lesson_id == lesson.id]
        own.sort(key=lambda link: not link.mark)
        if is_comment(lesson):
            origin = "feedback"
        elif is_from_policy(lesson):
            origin = "policy"
        elif lesson.by_hand:
            origin = "hand"
        elif own and own[0].mark:
            origin = "learned"
        else:
            origin = _origin(lesson, records)
        sources = reader.sources_of(lesson, own[:limit], citations.get(lesson.id, {}))
        remark = _APPROVED if lesson.id in proposed and origin == "hand" else _ORIGINS[origin]
        if names := policies_of(lesson):
            remark = f"It comes from the policy {' and '.join(names)}."
        if stored.address.scope.is_shared:
            remark = f"{remark} {sharing.standing(stored.card, lesson, quorum)}".strip()
        facts = (lesson.id, lesson.section, lesson.text, origin, remark)
        found = LessonOrigin(*facts, lesson.pinned, len(own), sources, lesson.trigger)
        conflicts = [each.id for each in conflicts_of(lesson, rules)] if lesson in rules else []
        explained.append(replace(found, guard=stored.card.guard_of(lesson), conflicts=conflicts))
    return explained


def _citations(records: Sequence[Record]) -> dict[int, Citations]:
    """By the lessons' ids."""
    found: dict[int, Citations] = {}
    for record in records:
        for change in record.changes:
            found.setdefault(change.lesson.id, {}).update(change.cited)
    return found


def _origin(lesson: Lesson, records: Sequence[Record]) -> str:
    for record in records:
        for change in (each for each in record.changes if each.lesson.id == lesson.id):
            if change.op == "carry":
                return "carried" if record.supersedes_id else "restored"
            return "learned" if record.sources else "unattributed"
    return "restored"
