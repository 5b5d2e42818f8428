"""Groups the texts that say much the same, by the words that they share."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from typing import TypeVar

from openviking.domain.text import terms

T = TypeVar("T")

# The share of their words that two texts of one group have in common.
_ALIKE = 0.6
# A word is looked up in at most this many groups, so that the time grows with the texts alone.
_MOST_LOOKED_UP = 50


def words_in(text: str) -> frozenset[str]:
    """Without its numbers, since a rule with a new amount is still that rule."""
    return frozenset(term for term in terms(text) if not term.isdecimal())


def are_alike(a: frozenset[str], b: frozenset[str]) -> bool:
    return bool(a) and 2 * len(a & b) >= _ALIKE * (len(a) + len(b))


def grouped(items: Iterable[T], text_of: Callable[[T], str]) -> list[list[T]]:
    """Each item joins the group whose first item is most like it, or else starts one."""
    groups: list[list[T]] = []
    leaders: list[frozenset[str]] = []
    holding: dict[str, list[int]] = defaultdict(list)
    known: dict[frozenset[str], int] = {}
    for item in items:
        own = words_in(text_of(item))
        if not own:
            continue
        if own not in known:
            shared = Counter(n for word in sorted(own) for n in holding[word][:_MOST_LOOKED_UP])
            nearest = (n for n, _ in shared.most_common(5) if are_alike(own, leaders[n]))
            known[own] = next(nearest, len(groups))
        if known[own] == len(groups):
            for word in own:
                holding[word].append(len(groups))
            groups.append([])
            leaders.append(own)
        groups[known[own]].append(item)
    return groups
