"""Chooses the lessons that fit a budget, and writes them as a block of text for a prompt.

It is pure. Recall with a ledger and a hook's recall without one both end here.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import zip_longest

from openviking.domain.lessons import Lesson
from openviking.domain.markdown import SECTIONS, Section, split_front_matter
from openviking.domain.recalled import mark
from openviking.domain.text import estimate_tokens, has_passed, iso_date
from openviking.index.ranking import Match, Results
from openviking.results.memories import Hit, Recall

_INTRODUCTION = "Lessons from earlier sessions. They may not fit this task."
_FACTS = "What the user has said before:"
MOST_FACTS = 8
# How many cards are ranked beyond the limit, since some will not be relevant.
RUNNERS_UP = 2
# A card that scores below this share of the best is more likely to mislead than to help.
_NEAR_THE_BEST = 0.7


# It is told the cards that are to be shown, and returns the ids of those to hold out.
Exposure = Callable[[Sequence[Match]], Collection[int]]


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
    cards = _best(results.matches)[:limit]
    profile = _profile(facts, budget // 3 if cards else budget)
    draft = _Draft(profile, cards, budget)
    draft.fill()

    # Nothing takes a withheld card's place, so the two groups of sessions differ by it alone.
    picked = draft.cards()
    held = expose(picked) if expose and picked else ()
    withheld = [card for card in picked if card.id in held]
    for card in withheld:
        draft.drop(card)

    uris = [card.address.uri for card in draft.cards()]
    if profile:
        uris.append(facts[0].address.uri)
    considered: tuple[Hit, ...] = ()
    if explain:
        considered = tuple(hit_of(match, True) for match in results.matches if match.id not in held)
    text = draft.text()
    return Recall(
        text,
        tuple(uris),
        estimate_tokens(text),
        results.notice,
        considered,
        tuple(card.address.uri for card in withheld),
    )


def _best(matches: Sequence[Match]) -> list[Match]:
    """The relevant matches that score near the best of them."""
    relevant = [match for match in matches if match.explain().relevant]
    return [match for match in relevant if match.score >= _NEAR_THE_BEST * relevant[0].score]


class _Draft:
    """The lessons chosen so far. It never grows past the budget."""

    def __init__(self, profile: str, cards: Sequence[Match], budget: int) -> None:
        self._profile = profile
        self._cards = cards
        self._budget = budget
        self._chosen: dict[int, set[int]] = {card.id: set() for card in cards}

    def fill(self) -> None:
        # One line on when a card applies is enough until every card has had room for its advice.
        for card in self._cards:
            self._add_what_fits(card, _under("Situation", card.lessons)[:1])
            advice = _advice(card.lessons)
            if advice and not self._add_what_fits(card, advice):
                self.drop(card)
        for card in self.cards():
            self._add_what_fits(card, _under("Situation", card.lessons)[1:])

    def drop(self, card: Match) -> None:
        self._chosen[card.id].clear()

    def cards(self) -> list[Match]:
        return [card for card in self._cards if self._chosen[card.id]]

    def text(self) -> str:
        blocks = [_block(card, self._chosen[card.id]) for card in self.cards()]
        if blocks:
            blocks.insert(0, _INTRODUCTION)
        if self._profile:
            blocks.insert(0, self._profile)
        return mark("\n\n".join(blocks)) if blocks else ""

    def _add_what_fits(self, card: Match, lessons: Iterable[Lesson]) -> bool:
        """Returns whether any of them fitted."""
        chosen = self._chosen[card.id]
        before = len(chosen)
        for lesson in lessons:
            chosen.add(lesson.id)
            if estimate_tokens(self.text()) > self._budget:
                chosen.remove(lesson.id)
        return len(chosen) > before


def _advice(lessons: Sequence[Lesson]) -> list[Lesson]:
    """Approach and Reflect in turn, so that a small budget holds some of each."""
    pairs = zip_longest(_under("Approach", lessons), _under("Reflect", lessons))
    return [lesson for pair in pairs for lesson in pair if lesson]


def _profile(facts: Sequence[Match], budget: int) -> str:
    bullets: list[str] = []
    for fact in facts:
        if len(bullets) == MOST_FACTS:
            break
        if not fact.explain().relevant or has_passed(fact.text):
            continue
        longer = [*bullets, f"- {fact.text}"]
        if estimate_tokens(mark("\n".join([_FACTS, *longer]))) <= budget:
            bullets = longer
    return "\n".join([_FACTS, *bullets]) if bullets else ""


def _under(section: Section, lessons: Iterable[Lesson]) -> list[Lesson]:
    return [lesson for lesson in lessons if lesson.section == section]


def _block(card: Match, chosen: set[int]) -> str:
    uri = card.address.uri
    name = uri.rpartition("/")[2].removesuffix(".md")
    lessons = [lesson for lesson in card.lessons if lesson.id in chosen]
    lines = [f"# {name} ({uri})"]
    for section in SECTIONS:
        if bullets := [f"- {lesson.text}" for lesson in _under(section, lessons)]:
            lines += [f"{section}:", *bullets]
    return "\n".join(lines)
