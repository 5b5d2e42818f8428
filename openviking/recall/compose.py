"""Cards as a block of text for a prompt."""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import zip_longest
from typing import NamedTuple

from openviking.domain.markdown import SECTIONS, Section, read_body, split_front_matter
from openviking.domain.recalled import mark
from openviking.domain.text import estimate_tokens, has_passed, iso_date
from openviking.index.ranking import Match, Results
from openviking.results.memories import Hit, Recall

_INTRODUCTION = "Lessons from earlier sessions. They may not fit this task."
_FACTS = "What the user has said before:"
MOST_FACTS = 8
# So many more cards are weighed than may be given, since some will not be relevant.
RUNNERS_UP = 2
# A card that scores below this share of the best is more likely to mislead than to help.
_NEAR_THE_BEST = 0.7


# It is told the cards that are to be shown, and returns the ids of those to hold out.
Exposure = Callable[[Sequence[Match]], Collection[int]]


class _Lesson(NamedTuple):
    id: int
    section: Section
    text: str


def hit_of(match: Match, explain: bool) -> Hit:
    address = match.address
    why = match.explain() if explain else None
    is_whole = address.kind in ("experience", "trajectory")
    body = split_front_matter(match.text)[1] if is_whole else match.text
    date = iso_date(match.dated) if match.dated else None
    return Hit(address.uri, address.kind, match.score, body, why, date)


def compose(
    results: Results,
    budget: int,
    limit: int,
    explain: bool,
    expose: Exposure | None = None,
    facts: Sequence[Match] = (),
) -> Recall:
    relevant = [match for match in results.matches if match.explain().relevant]
    close = [each for each in relevant if each.score >= _NEAR_THE_BEST * relevant[0].score]
    cards = {match.address.uri: _lessons(match) for match in close[:limit]}
    chosen: dict[str, set[int]] = {uri: set() for uri in cards}

    about = _profile(facts, budget // 3 if cards else budget)

    def text() -> str:
        blocks = [_block(cards[uri], uri, ids) for uri, ids in chosen.items() if ids]
        blocks = [*filter(None, [about]), *([_INTRODUCTION, *blocks] if blocks else [])]
        return mark("\n\n".join(blocks)) if blocks else ""

    def offer(uri: str, lessons: Iterable[_Lesson]) -> None:
        for lesson in lessons:
            chosen[uri].add(lesson.id)
            if estimate_tokens(text()) > budget:
                chosen[uri].remove(lesson.id)

    # One line on when a card applies is enough until every card has had room for its advice.
    for uri, card in cards.items():
        situation, approach, reflect = (_under(section, card) for section in SECTIONS)
        advice = [lesson for pair in zip_longest(approach, reflect) for lesson in pair if lesson]
        offer(uri, [*situation[:1], *advice])
        if advice and not chosen[uri] & {lesson.id for lesson in advice}:
            chosen[uri].clear()
    for uri in (uri for uri in cards if chosen[uri]):
        offer(uri, _under("Situation", cards[uri])[1:])
    # Nothing takes a withheld card's place, so the two groups of sessions differ by it alone.
    picked = [match for match in close[:limit] if chosen[match.address.uri]]
    held = expose(picked) if expose and picked else ()
    withheld = tuple(match.address.uri for match in picked if match.id in held)
    chosen.update({uri: set() for uri in withheld})
    whole = text()
    uris = tuple(uri for uri in cards if chosen[uri])
    uris += (facts[0].address.uri,) if about else ()
    considered = (
        tuple(hit_of(match, True) for match in results.matches if match.id not in held)
        if explain
        else ()
    )
    return Recall(whole, uris, estimate_tokens(whole), results.notice, considered, withheld)


def _profile(facts: Sequence[Match], budget: int) -> str:
    lines = [_FACTS]
    for fact in (each for each in facts if each.explain().relevant and not has_passed(each.text)):
        if (
            len(lines) <= MOST_FACTS
            and estimate_tokens(mark("\n".join([*lines, f"- {fact.text}"]))) <= budget
        ):
            lines.append(f"- {fact.text}")
    return "\n".join(lines) if lines[1:] else ""


def _lessons(match: Match) -> list[_Lesson]:
    bullets = read_body(split_front_matter(match.text)[1])[0]
    return [_Lesson(n, section, "\n".join(lines)) for n, (section, lines) in enumerate(bullets)]


def _under(section: Section, lessons: Iterable[_Lesson]) -> list[_Lesson]:
    return [lesson for lesson in lessons if lesson.section == section]


def _block(card: Sequence[_Lesson], uri: str, chosen: set[int]) -> str:
    lines = [f"# {uri.rpartition('/')[2].removesuffix('.md')} ({uri})"]
    for section in SECTIONS:
        if bullets := [f"- {each.text}" for each in _under(section, card) if each.id in chosen]:
            lines += [f"{section}:", *bullets]
    return "\n".join(lines)
