"""Recall from the keyword index and the files alone, for a `LightClient` that has no server."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path

from openviking.domain.digests import is_withheld
from openviking.domain.lessons import Lesson, parse_lessons
from openviking.domain.markdown import PROFILE_SECTIONS
from openviking.domain.text import terms
from openviking.domain.uris import PROFILE, Address, Scope, card_address
from openviking.errors import InputError
from openviking.index.entry import Filter, IndexEntry
from openviking.index.keyword_reader import KeywordReader
from openviking.index.ranking import Match, Query, Results, candidates_for
from openviking.recall.compose import RUNNERS_UP, compose
from openviking.store.files import inbox

_CARDS = 3
# The file decides: a card that is gone or broken is passed over.
_UNREADABLE = (OSError, InputError, UnicodeDecodeError)


def recall_offline(
    root: Path, scope: Scope, text: str, budget: int, session: str | None, holdout_rate: float
) -> str | None:
    """Returns None if there is no index."""
    reader = KeywordReader(root)
    if not reader.open():
        return None
    query = Query(text)
    entries = reader.search(scope, "experience", query.terms, Filter(), candidates_for(_CARDS))
    cards = list(islice(_cards(root, scope, query, entries), _CARDS + RUNNERS_UP))
    # The file does not say which facts were learned, so a session that gets none gets no facts.
    facts = list(_facts(root, card_address(scope, PROFILE), query)) if holdout_rate < 1 else []

    def expose(shown: Sequence[Match], _: object) -> list[int]:
        if not session:
            return []
        lots = {card.id: is_withheld(session, card.address.name, holdout_rate) for card in shown}
        with suppress(OSError):
            inbox.note_shown(root / inbox.FOLDER, session, lots, holdout_rate)
        return [card_id for card_id, withheld in lots.items() if withheld]

    return compose(text, Results(cards), budget, _CARDS, False, expose, facts).text


def _cards(
    root: Path, scope: Scope, query: Query, entries: Sequence[IndexEntry]
) -> Iterator[Match]:
    ranked = query.rank(entries, {})
    for hit in ranked:
        address = card_address(scope, hit.entry.name)
        why = partial(query.explain, hit, ranked)
        try:
            text = _read(root, address)
        except _UNREADABLE:
            continue
        card = Match(hit.entry.id, address, text, hit.score, hit.entry.dated, why)
        if card.lessons:
            yield card


def _facts(root: Path, profile: Address, query: Query) -> Iterator[Match]:
    """The profile is one short file, so all of its facts are ranked without the index."""
    try:
        lessons = parse_lessons(_read(root, profile), PROFILE_SECTIONS).lessons
    except _UNREADABLE:
        return
    texts = {lesson.id: lesson.text for lesson in lessons}
    ranked = query.rank([_fact_entry(lesson) for lesson in lessons], {})
    for hit in ranked:
        why = partial(query.explain, hit, ranked, is_fact=True)
        yield Match(hit.entry.id, profile, texts[hit.entry.id], hit.score, 0, why)


def _fact_entry(fact: Lesson) -> IndexEntry:
    return IndexEntry(
        id=fact.id,
        change=0,
        name="",
        name_terms=" ",
        text_terms=f" {' '.join(terms(fact.text))} ",
        requests=(),
        sources=1,
        successes=0,
        outcomes=0,
        dated=0,
    )


def _read(root: Path, address: Address) -> str:
    return (root / address.path).read_text(encoding="utf-8-sig")
