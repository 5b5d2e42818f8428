"""Chooses the lessons that fit a budget, and writes them as a block of text for a prompt.

It is pure. Recall with a ledger and `LightClient.recall` without one both end here.
"""

from collections.abc import Callable, Collection, Iterable, Sequence

from openviking.advice.playbook import TipId
from openviking.advice.worth import bullet, is_plain, precedence
from openviking.domain.lessons import Lesson
from openviking.domain.markdown import SECTIONS, Section, split_front_matter
from openviking.domain.recalled import mark
from openviking.domain.text import SMALL_TALK, estimate_tokens, has_passed, iso_date, terms
from openviking.index.ranking import Match, Results
from openviking.results.memories import Hit, Recall

_INTRODUCTION = "Lessons from earlier sessions. They may not fit this task."
_FACTS = "What the user has said before:"
MOST_FACTS = 8
# How many cards are ranked beyond the limit, since some will not be relevant.
RUNNERS_UP = 2
# A card that scores below this share of the best is more likely to mislead than to help.
_NEAR_THE_BEST = 0.7


# It is given the cards and lessons that are to be shown, and returns the ids of cards to hold out.
Exposure = Callable[[Sequence[Match], Sequence[TipId]], Collection[int]]
# A card's lessons. With a ledger at hand, they have their ids and their support.
Reading = Callable[[Match], Sequence[Lesson]]


def hit_of(match: Match, explain: bool) -> Hit:
    address = match.address
    why = match.explain() if explain else None
    is_whole = address.kind in ("experience", "trajectory")
    body = split_front_matter(match.text)[1] if is_whole else match.text
    date = iso_date(match.dated) if match.dated else None
    return Hit(address.uri, address.kind, match.score, body, why, date)


def compose(
    query: str,
    results: Results,
    budget: int,
    limit: int,
    explain: bool,
    expose: Exposure | None = None,
    facts: Sequence[Match] = (),
    read: Reading = lambda card: card.lessons,
) -> Recall:
    cards = _best(results.matches)[:limit]
    profile = _profile(facts, budget // 3 if cards else budget)
    draft = _Draft(profile, cards, budget, read)
    draft.fill(query)

    # Nothing takes a withheld card's place, so the two groups of sessions differ by it alone.
    picked = draft.cards()
    held = expose(picked, draft.shown()) if expose and picked else ()
    withheld = [card for card in picked if card.id in held]
    for card in withheld:
        draft.drop(card)

    uris = [card.address.uri for card in draft.cards()]
    if profile:
        uris += dict.fromkeys(each.address.uri for each in facts if f"- {each.text}" in profile)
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

    def __init__(self, profile: str, cards: Sequence[Match], budget: int, read: Reading) -> None:
        self._lessons = {card.id: read(card) for card in cards}
        self._profile = profile
        self._cards = cards
        self._budget = budget
        self._chosen: dict[int, set[int]] = {card.id: set() for card in cards}

    def fill(self, query: str) -> None:
        """Every card's conditions come before any card's plain steps."""
        asked = set(terms(query))
        ranked = {card.id: _by_worth(card, self._lessons[card.id], asked) for card in self._cards}
        for card in self._cards:
            # One line on when it applies is enough until every card has had room for its advice.
            self._add_what_fits(card, _under("Situation", self._lessons[card.id])[:1])
            advice = ranked[card.id]
            deciding = [each for each in advice if not is_plain(each)]
            has_fitted = self._add_what_fits(card, [*advice[:1], *deciding])
            if advice and not (has_fitted or self._add_what_fits(card, advice)):
                self.drop(card)
        for card in self.cards():
            self._add_what_fits(card, ranked[card.id])
        for card in self.cards():
            self._add_what_fits(card, _under("Situation", self._lessons[card.id])[1:])

    def shown(self) -> list[TipId]:
        return [(card.id, lesson) for card in self._cards for lesson in self._chosen[card.id]]

    def drop(self, card: Match) -> None:
        self._chosen[card.id].clear()

    def cards(self) -> list[Match]:
        return [card for card in self._cards if self._chosen[card.id]]

    def text(self) -> str:
        blocks = [
            _block(card, self._lessons[card.id], self._chosen[card.id]) for card in self.cards()
        ]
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
            if lesson.id in chosen:
                continue
            chosen.add(lesson.id)
            if estimate_tokens(self.text()) > self._budget:
                chosen.remove(lesson.id)
        return len(chosen) > before


def _by_worth(card: Match, lessons: Sequence[Lesson], asked: set[str]) -> list[Lesson]:
    """First comes any lesson that has most of the query's words, as when it quotes an error."""
    particular = asked - set(terms(card.address.name)) - SMALL_TALK

    def is_asked_for(lesson: Lesson) -> bool:
        shared = particular.intersection(terms(lesson.text))
        return len(shared) > max(1, len(particular) / 2)

    advice = (lesson for lesson in lessons if lesson.section != "Situation")
    return sorted(advice, key=lambda lesson: (not is_asked_for(lesson), precedence(lesson)))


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


def _block(card: Match, every: Sequence[Lesson], chosen: set[int]) -> str:
    uri = card.address.uri
    name = uri.rpartition("/")[2].removesuffix(".md")
    lessons = [lesson for lesson in every if lesson.id in chosen]
    lines = [f"# {name} ({uri})"]
    for section in SECTIONS:
        if bullets := [bullet(lesson) for lesson in _under(section, lessons)]:
            lines += [f"{section}:", *bullets]
    return "\n".join(lines)
