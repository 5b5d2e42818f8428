"""Recall from the keyword index and the files alone, for a hook that has no server."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from openviking.domain.markdown import PROFILE_SECTIONS, read_body, split_front_matter
from openviking.domain.text import terms
from openviking.domain.uris import PROFILE, Address, Scope, card_address
from openviking.errors import InputError
from openviking.index.entry import Filter, IndexEntry
from openviking.index.keyword_reader import KeywordReader
from openviking.index.ranking import Match, Query, Results, pool_for
from openviking.recall.compose import RUNNERS_UP, compose
from openviking.store.files import inbox

_CARDS = 3
# The file decides: a card that is gone or broken is passed over.
_UNREADABLE = (OSError, InputError, UnicodeDecodeError)


def recall_offline(
    root: Path, scope: Scope, text: str, budget: int, session: str | None
) -> str | None:
    """None if there is no index."""
    reader = KeywordReader(root)
    query = Query(text)
    matches = []
    if not reader.open():
        return None
    entries = reader.search(scope, "experience", query.terms, Filter(), pool_for(_CARDS))
    for hit in (ranked := query.rank(entries, {})):
        address = card_address(scope, hit.entry.name)
        why = partial(query.explain, hit, ranked)
        with suppress(*_UNREADABLE):
            content = _read(root, address)
            read_body(split_front_matter(content)[1])
            matches.append(Match(hit.entry.id, address, content, hit.score, hit.entry.dated, why))

    def expose(shown: Sequence[Match]) -> tuple[()]:
        with suppress(OSError):
            if session:
                inbox.note_shown(root / inbox.FOLDER, session, [each.id for each in shown])
        return ()

    facts = list(_facts(root, card_address(scope, PROFILE), query))
    return compose(
        Results(matches[: _CARDS + RUNNERS_UP]), budget, _CARDS, False, expose, facts
    ).text


def _read(root: Path, address: Address) -> str:
    return (root / address.path).read_text(encoding="utf-8-sig")


def _facts(root: Path, profile: Address, query: Query) -> Iterator[Match]:
    texts = []
    with suppress(*_UNREADABLE):
        bullets = read_body(split_front_matter(_read(root, profile))[1], PROFILE_SECTIONS)[0]
        texts = ["\n".join(lines) for _, lines in bullets]
    entries = [
        IndexEntry(n, 0, "", " ", f" {' '.join(terms(t))} ", (), 1, 0, 0, 0)
        for n, t in enumerate(texts)
    ]
    for hit in (ranked := query.rank(entries, {})):
        why = partial(query.explain, hit, ranked, is_fact=True)
        yield Match(hit.entry.id, profile, texts[hit.entry.id], hit.score, 0, why)
