"""A search: candidates from every source, one ranking, and a check that the leaders still exist."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from openviking.domain.uris import Address
from openviking.recall.ranking import Candidate, Query, Ranked
from openviking.recall.sources.source import CardSource, CurrentMemory, Search
from openviking.results.memories import Explanation


@dataclass(frozen=True)
class Match:
    source: CardSource
    id: int
    address: Address
    text: str
    score: float
    dated: float
    # Worked out on request, since most searches never ask.
    explain: Callable[[], Explanation]


@dataclass(frozen=True)
class Results:
    matches: list[Match]
    # Why vectors had no part in it, if they should have had.
    notice: str | None = None


def search_in(sources: Sequence[CardSource], search: Search) -> Results:
    query = Query(search.text)
    # Many sections may be one note's.
    most = max(20, search.limit + 10) * (3 if "note" in search.kinds else 1)
    candidates: list[Candidate] = []
    notices = []
    for place, source in enumerate(sources):
        found = source.candidates(search, query.terms, most)
        candidates += [Candidate(place, e, found.similarities.get(e.id)) for e in found.entries]
        notices.append(found.notice)
    has_vectors = any(each.similarity is not None for each in candidates)
    notice = None if has_vectors else next(filter(None, notices), None)
    return Results(_checked(sources, search, query, candidates), notice)


def _checked(
    sources: Sequence[CardSource], search: Search, query: Query, candidates: list[Candidate]
) -> list[Match]:
    """Rank, and rank again for as long as a leader turns out to have changed or gone."""
    current: dict[tuple[int, int], CurrentMemory | None] = {}
    while True:
        ranked = query.rank([each for each in candidates if search.only.allows(each.entry)])
        if list(search.kinds) != ["profile"]:
            ranked = _best_of_each_note(ranked)
        leaders = ranked[: search.limit]
        unchecked = [hit.candidate for hit in leaders if hit.candidate.key not in current]
        for place in {each.source for each in unchecked}:
            entries = [each.entry for each in unchecked if each.source == place]
            found = sources[place].current(entries)
            current |= {(place, entry.id): found.get(entry.id) for entry in entries}
        before, candidates = candidates, _updated(candidates, current)
        if candidates == before:
            break
    matches = []
    for hit in leaders:
        memory = current[hit.candidate.key]
        assert memory
        source, entry = sources[hit.candidate.source], memory.entry
        explain = partial(query.explain, hit, ranked, is_fact=memory.is_fact)
        matches.append(
            Match(source, entry.id, memory.address, memory.text, hit.score, entry.dated, explain)
        )
    return matches


def _updated(
    candidates: Sequence[Candidate], current: dict[tuple[int, int], CurrentMemory | None]
) -> list[Candidate]:
    updated = []
    for each in candidates:
        if each.key not in current:
            updated.append(each)
        elif memory := current[each.key]:
            updated.append(each._replace(entry=memory.entry))
    return updated


def _best_of_each_note(ranked: Sequence[Ranked]) -> list[Ranked]:
    """A part is named /PARENT/DIGEST."""
    best: dict[object, Ranked] = {}
    for hit in ranked:
        name = hit.entry.name
        best.setdefault(name.rpartition("/")[0] if name[0] == "/" else hit.candidate.key, hit)
    return list(best.values())
