"""Finding the wordings of erased lessons in text that a person wrote or moved."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from itertools import pairwise

from openviking.domain.text import caseless, content_words, without_filler

# A shorter wording may stand inside another sentence by chance.
_FEWEST_WORDS_TO_CUT = 4
# A line resembles a wording if it has this share of the wording's words.
_RESEMBLING = 0.6
_MARKERS = re.compile(r"^[\s>]*(?:[-*+]|\d{1,3}[.)])?\s*")


def without_wordings(prose: Mapping[str, str], wordings: Collection[str]) -> dict[str, str]:
    """A card's prose, less every verbatim copy of these wordings."""
    if not prose:
        return {}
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
        self._neighbours: dict[str, set[str]] = defaultdict(set)
        for first, second in self._pairs:
            self._neighbours[first].add(second)
            self._neighbours[second].add(first)

    def shared_words(self, line: str) -> set[str]:
        """The words of any phrase in common, and of any wording that the line has most of."""
        words = without_filler(line).split()
        shared = {word for pair in pairwise(words) if pair in self._pairs for word in pair}
        counts = Counter(number for word in set(words) for number in self._holders.get(word, ()))
        for number, count in counts.items():
            if count >= _RESEMBLING * len(self._words[number]):
                shared |= self._words[number].intersection(words)
        return shared

    def sharing(self, texts: "Haystack", counts: Callable[[str], bool]) -> set[int]:
        """The places of the texts with a line whose shared words include one that `counts`."""
        found: set[int] = set()
        for word in self._holders:
            if next(texts.near(word), None) is None or not counts(word):
                continue
            for place, line, letters in texts.near(word):
                is_open = place not in found and self._may_share(word, letters)
                if is_open and word in self.shared_words(line):
                    found.add(place)
        return found

    def _may_share(self, word: str, letters: str) -> bool:
        """As `shared_words`, but quick, since it also takes a part of a longer word for a word."""
        if any(each in letters for each in self._neighbours[word]):
            return True
        wordings = (self._words[number] for number in self._holders[word])
        return any(
            sum(each in letters for each in words) >= _RESEMBLING * len(words) for words in wordings
        )


class Haystack:
    """Many texts, of which few have a given word.

    Splitting a text into words is slow, so a search for the word's letters comes first.
    """

    def __init__(self, texts: Iterable[str]) -> None:
        self._texts = [(text, caseless(text)) for text in texts]

    def near(self, word: str) -> Iterator[tuple[int, str, str]]:
        """Each line with the word's letters: its text's place, the line, and its letters."""
        # A line of only common words is compared as it is written, capitals and all.
        is_as_written = word != caseless(word)
        for place, (text, folded) in enumerate(self._texts):
            if word in folded or (is_as_written and word in text):
                for line, bare in zip(text.split("\n"), folded.split("\n"), strict=True):
                    if word in bare or word in line:
                        yield place, line, f"{bare}\n{line}"

    def has(self, word: str) -> bool:
        return any(word in content_words(line) for _, line, _ in self.near(word))
