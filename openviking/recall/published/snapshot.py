"""The cards of a published folder at one moment, and the files that could not be read."""

from collections import defaultdict
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path

from openviking.advice.cards import ReadCard
from openviking.advice.lessons import PUBLISHED, LessonId
from openviking.domain.cards import Card, in_section_order
from openviking.domain.digests import digest
from openviking.domain.entries import IndexEntry, spaced_terms
from openviking.domain.lessons import Lesson
from openviking.domain.published import PublishedLesson, lessons_in, not_told
from openviking.domain.text import shorten
from openviking.domain.uris import Scope, card_address
from openviking.errors import InputError
from openviking.recall.sources.flat import flat_lessons
from openviking.store.files.published import MOST_FILES, FileList, read_file

# An id is a digest, so that it is the same in every process and on every branch. A card's is
# negative, which no card of the ledger's is.
_IDS = 1_000_000
# A file has no counts. These stand in for the support and the cost that give a lesson its timing.
_WEIGHTS = {"": (0, 0), "with its job": (3, 0), "at the start": (3, 9)}
_PROBLEM_CHARS = 300


@dataclass(frozen=True)
class Snapshot:
    folder: str
    stamp: str
    # By their ids.
    cards: dict[int, Card] = field(default_factory=dict)
    files: dict[LessonId, str] = field(default_factory=dict)
    # A sentence for each file that is not told.
    problems: list[str] = field(default_factory=list)
    _read: list[ReadCard] = field(default_factory=list)

    def cards_for(self, scope: Scope) -> list[ReadCard]:
        return [card._replace(uri=card_address(scope, card.name).uri) for card in self._read]


def take_snapshot(listing: FileList) -> Snapshot:
    folder = Path(listing.folder.path)
    refused = dict(listing.refused)
    by_card: dict[str, list[tuple[str, PublishedLesson]]] = defaultdict(list)
    room = MOST_FILES
    for name in listing.files:
        try:
            found = lessons_in(name, read_file(listing.folder, name))
        except InputError as error:
            refused[name] = str(error)
            continue
        room -= len(found)
        if room < 0:
            by_card, refused = {}, {"": f"it has more than {MOST_FILES:,} lessons"}
            break
        for each in found:
            by_card[each.card].append((str(folder / name), each))
    snapshot = Snapshot(str(folder), listing.stamp)
    for name, reason in sorted(refused.items()):
        problem = not_told(folder / name, reason)
        snapshot.problems.append(shorten(problem, len(str(folder)) + _PROBLEM_CHARS))
    for name, own in sorted(by_card.items()):
        role = str(listing.folder.is_in_repository)
        _add_card(snapshot, _free_id(digest(role, name), snapshot.cards, -2 * _IDS), name, own)
    return snapshot


def _add_card(
    snapshot: Snapshot, card_id: int, name: str, found: list[tuple[str, PublishedLesson]]
) -> None:
    lessons: dict[int, Lesson] = {}
    for file, each in found:
        number = _free_id(digest(repr(each.lesson.face)), lessons, 1)
        support, cost = _WEIGHTS[each.told]
        lessons[number] = each.lesson.but(id=number, support=support, cost=cost)
        snapshot.files[LessonId(card_id, number, PUBLISHED)] = file
    card = snapshot.cards[card_id] = Card(name=name, lessons=in_section_order(lessons.values()))
    words = spaced_terms("\n".join(each.text for each in card.lessons))
    entry = IndexEntry(card_id, 0, name, spaced_terms(name), words, [], 1, 0, 0, 0)
    snapshot._read.append(
        ReadCard(PUBLISHED, name, "", flat_lessons(PUBLISHED, card_id, card), entry)
    )


def _free_id(mark: str, taken: Container[int], least: int) -> int:
    number = least + int(mark, 16) % (_IDS - MOST_FILES)
    while number in taken:
        number += 1
    return number
