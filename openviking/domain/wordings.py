"""Finding the wordings of erased lessons in text that a person wrote or moved."""

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from itertools import pairwise

from openviking.domain.text import without_filler

# A shorter wording may stand inside another sentence by chance.
_FEWEST_WORDS_TO_CUT = 4
# A line resembles a wording if it has this share of the wording's words.
_RESEMBLING = 0.6
_MARKERS = re.compile(r"^[\s>]*(?:[-*+]|\d{1,3}[.)])?\s*")


def without_wordings(prose: Mapping[str, str], wordings: Collection[str]) -> dict[str, str]:
    """A card's prose, less every verbatim copy of these wordings."""
    pieces = {line.strip() for text in wordings for line in text.split("\n")} - {""}
    long = [piece for piece in pieces if len(piece.split()) >= _FEWEST_WORDS_TO_CUT]
    long.sort(key=len, reverse=True)
    kept = {}
    for place, text in prose.items():
        lines = []
        for line in text.split("\n"):
            cut = line
            for piece in long:
                cut = cut.replace(piece, "")
            rest = _MARKERS.sub("", cut).strip()
            if rest not in pieces and (rest or cut == line):
                lines.append(cut)
        if left := "\n".join(lines).strip():
            kept[place] = left
    return kept


class Resemblance:
    """Finds what a line shares with any of some wordings, if that is more than chance."""

    def __init__(self, wordings: Iterable[str]) -> None:
        self._words: list[set[str]] = []
        self._holders: dict[str, list[int]] = defaultdict(list)
        self._pairs: set[tuple[str, str]] = set()
        for number, text in enumerate(wordings):
            words = without_filler(text).split()
            self._words.append(set(words))
            self._pairs.update(pairwise(words))
            for word in set(words):
                self._holders[word].append(number)

    def shared_words(self, line: str) -> set[str]:
        """The words of any phrase in common, and of any wording that the line has most of."""
        words = without_filler(line).split()
        shared = {word for pair in pairwise(words) if pair in self._pairs for word in pair}
        counts = Counter(number for word in set(words) for number in self._holders.get(word, ()))
        for number, count in counts.items():
            if count >= _RESEMBLING * len(self._words[number]):
                shared |= self._words[number].intersection(words)
        return shared
