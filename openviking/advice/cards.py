"""Cards as the reader has them, from any source."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import NamedTuple

from openviking.advice.handbook import BRIEF_BUDGET, ranked, written
from openviking.advice.lessons import PUBLISHED, CardId, ReadLesson
from openviking.advice.matching import Triggers
from openviking.advice.subjects import subjects_of
from openviking.domain.entries import IndexEntry
from openviking.domain.tool_calls import is_tool_name, without_server
from openviking.domain.uris import PROFILE

_NAMED = re.compile(r"`([\w.-]{3,80})`")


class ReadCard(NamedTuple):
    source: str
    name: str
    uri: str
    lessons: Sequence[ReadLesson]
    # Its id, and the words by which it is found.
    entry: IndexEntry
    # The file or folder that changes when it does, relative to the workspace.
    location: str = ""
    stamp: int = 0

    @property
    def id(self) -> CardId:
        return CardId(self.source, self.entry.id)

    @property
    def is_profile(self) -> bool:
        return self.name == PROFILE

    @property
    def is_published(self) -> bool:
        return self.source == PUBLISHED

    @property
    def calls(self) -> list[str]:
        """Those that its lessons must be told before, the one with the most lessons first."""
        calls = [each.before_call for each in self.lessons if each.before_call]
        return sorted(dict.fromkeys(calls), key=lambda call: -calls.count(call))


class ReadCards:
    """All the cards that advice draws on."""

    def __init__(self, cards: Iterable[ReadCard]) -> None:
        self.by_id = {card.id: card for card in cards}
        self.lessons = [lesson for card in self.by_id.values() for lesson in card.lessons]

    @cached_property
    def jobs(self) -> list[ReadCard]:
        """Those that are not profiles. A published one may have given its lessons to another."""
        standing = (card for card in self.by_id.values() if card.lessons or not card.is_published)
        return [card for card in standing if not card.is_profile]

    @cached_property
    def triggers(self) -> Triggers:
        naming: dict[str, list[CardId]] = defaultdict(list)
        for card in self.jobs:
            for tool in _tools_named(card):
                naming[tool].append(card.id)
        signs = {tool: cards[0] for tool, cards in naming.items() if len(cards) == 1}
        triggered = [each for each in self.lessons if each.has_trigger or each.before_call]
        rules = dict(enumerate(self._long_policy(), len(triggered)))
        return Triggers([*triggered, *rules.values()], signs, subjects_of(rules))

    def _long_policy(self) -> list[ReadLesson]:
        """A person's rules that have no trigger, unless the brief has room for them all."""
        rules = [e for e in self.lessons if e.kind == "rule" and e.protected and not e.has_trigger]
        briefed = set(written(self.handbook, BRIEF_BUDGET).lessons) if rules else set()
        return [] if briefed.issuperset(rules) else rules

    @cached_property
    def guarded(self) -> list[ReadLesson]:
        """A person's guards come first. A published one that repeats another is left out."""
        own: list[ReadLesson] = []
        known = set()
        for lesson in (each for each in self.lessons if each.guard_fields):
            if not (lesson.is_published and lesson.guard_fields in known):
                own.append(lesson)
                known.add(lesson.guard_fields)
        return sorted(own, key=lambda each: each.guard.once)

    @cached_property
    def handbook(self) -> list[ReadLesson]:
        return ranked(self.lessons)


def _tools_named(card: ReadCard) -> set[str]:
    """Those that lead up to its job. Once the job's own call is made, a warning is too late."""
    texts = (each.text for each in card.lessons if each.kind in ("step", "condition"))
    names = {without_server(name) for text in texts for name in _NAMED.findall(text)}
    return set(filter(is_tool_name, names)) - {card.name, *map(without_server, card.calls)}
