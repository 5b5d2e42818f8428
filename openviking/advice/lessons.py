"""A lesson as the reader has it: flat, with all that decides when it is told.

A hook loads this module after every tool call, so it imports little and defines no dataclass.
"""

from typing import Any, NamedTuple

# The names of the sources of cards. A card's id is unique only within its source.
OWN, SHARED, PERSONAL = "own", "shared", "personal"
PUBLISHED = "published"


class CardId(NamedTuple):
    source: str
    card: int


class LessonId(NamedTuple):
    card: int
    lesson: int
    source: str = OWN


class ReadGuard(NamedTuple):
    """The fields of a `Guard`."""

    call: str = ""
    typed: str = ""
    unless: str = ""
    first: str = ""
    path: str = ""
    text: str = ""
    finish: str = ""
    once: bool = False


class ReadLesson(NamedTuple):
    source: str
    card: int
    lesson: int
    kind: str
    section: str
    text: str
    support: int = 0
    cost: int = 0
    protected: bool = False
    key: str = ""
    # For a fact: words for the tasks that it matters to.
    about: str = ""
    before_call: str = ""
    # Its trigger.
    call: str = ""
    error: str = ""
    editing: str = ""
    words: str = ""
    # The date of its newest source, in days since the year 1, or 0 if it has none.
    day: int = 0
    # The fields of its guard, in the order of `ReadGuard`, or none.
    guard_fields: tuple[Any, ...] = ()

    @property
    def guard(self) -> ReadGuard:
        return ReadGuard(*self.guard_fields)

    @property
    def id(self) -> LessonId:
        return LessonId(self.card, self.lesson, self.source)

    @property
    def card_id(self) -> CardId:
        return CardId(self.source, self.card)

    @property
    def is_published(self) -> bool:
        """If so, it has no sources, and its support and cost say only when it is told."""
        return self.source == PUBLISHED

    @property
    def wording(self) -> str:
        return " ".join(self.text.casefold().split()).rstrip(".!。")

    @property
    def is_from_comments(self) -> bool:
        return self.key.startswith("comment:")

    @property
    def has_trigger(self) -> bool:
        return bool(self.call or self.error or self.editing or self.words)
