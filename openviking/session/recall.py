"""Cards as a block of text for a prompt."""

import logging
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import zip_longest

from openviking.domain.card_files import parse_card
from openviking.domain.cards import SECTIONS, Card, Lesson
from openviking.domain.recalled import mark
from openviking.domain.text import estimate_tokens
from openviking.errors import InputError
from openviking.index.search import Match

log = logging.getLogger("openviking")

_INTRODUCTION = "Lessons from earlier sessions. They may not fit this task."


@dataclass(frozen=True)
class Recall:
    """`text` is empty when no card is relevant. `tokens` is an estimate."""

    text: str = ""
    uris: tuple[str, ...] = ()
    tokens: int = 0


def recall(matches: Iterable[Match], budget: int) -> Recall:
    blocks: dict[str, str] = {}
    for match in (match for match in matches if match.relevant):
        try:
            card = parse_card(match.address.name, match.text)
        except InputError as error:
            log.warning("%s is not recalled, because %s.", match.address.uri, error)
            continue
        uri, chosen = match.address.uri, set[int]()
        for lesson in _by_worth(card):
            if (
                estimate_tokens(_whole([*blocks.values(), _block(card, uri, {*chosen, lesson.id})]))
                <= budget
            ):
                chosen.add(lesson.id)
        advice = {lesson.id for lesson in card.lessons if lesson.section != "Situation"}
        if chosen & (advice or chosen):
            blocks[uri] = _block(card, uri, chosen)
    text = _whole(blocks.values()) if blocks else ""
    return Recall(text, tuple(blocks), estimate_tokens(text))


def _by_worth(card: Card) -> list[Lesson]:
    """When a card must be cut, one line on when it applies is enough, and advice comes first."""
    situation, approach, reflect = map(card.section, SECTIONS)
    advice = [lesson for pair in zip_longest(approach, reflect) for lesson in pair if lesson]
    return [*situation[:1], *advice, *situation[1:]]


def _block(card: Card, uri: str, chosen: set[int]) -> str:
    lines = [f"# {card.name} ({uri})"]
    for section in SECTIONS:
        if bullets := [f"- {each.text}" for each in card.section(section) if each.id in chosen]:
            lines += [f"{section}:", *bullets]
    return "\n".join(lines)


def _whole(blocks: Iterable[str]) -> str:
    return mark("\n\n".join([_INTRODUCTION, *blocks]))
