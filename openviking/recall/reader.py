"""The one way in which lessons reach an agent.

    sources → candidates → trust → checkout → not yet told → budget → holdout → text → receipt

`recall`, the brief and advice differ in their candidates, their threshold and their budget. The
client, the hooks and a replay differ only in the sources and the listener that they give.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING

from openviking.advice import selection
from openviking.advice.cards import ReadCard, ReadCards
from openviking.advice.handbook import BRIEF_BUDGET, written
from openviking.advice.lessons import PERSONAL, PUBLISHED, CardId, LessonId, ReadLesson
from openviking.advice.matching import Due, due_after, has_words
from openviking.advice.moments import Moment, ToolUse
from openviking.advice.receipts import Operation, Receipt, ToldLesson
from openviking.advice.requests import Nearness, PromptWords, cards_asked_for, facts_asked_for
from openviking.advice.selection import MOST_RECALLED_FACTS, Selection
from openviking.advice.subjects import rules_on
from openviking.advice.told import Told
from openviking.domain.digests import Holdout, is_withheld, session_key
from openviking.domain.markdown import PROFILE_SECTIONS
from openviking.domain.text import estimate_tokens, has_passed
from openviking.domain.trust.bans import bans_in, forbids
from openviking.recall.candidates import Match, Results, search_in
from openviking.recall.checkout.workplace import Workplace
from openviking.recall.sources.source import CardSource, Search

if TYPE_CHECKING:
    from openviking.recall.checkout.overlaps import Checkout, Overlap
    from openviking.recall.published.settling import Conflict

# How many cards are ranked beyond the limit, since some will not be relevant.
_RUNNERS_UP = 2
# A card that scores below this share of the best is more likely to mislead than to help.
_NEAR_THE_BEST = 0.7

# Whether a search may return the memory at a URI, with a score.
Admits = Callable[[str, float], bool]


@dataclass(frozen=True)
class Listener:
    """One agent of one session."""

    session_id: str | None = None
    # A digest of a subagent's id.
    agent: str = ""
    told: Told = field(default_factory=Told)
    holdout: Holdout = field(default_factory=Holdout)
    # By a card's id, the lot that the session has drawn already.
    lots: Mapping[int, bool] = field(default_factory=dict)

    @property
    def holdout_rate(self) -> float:
        return self.holdout.rate_for(self.session_id)

    def goes_without(self, card: ReadCard) -> bool:
        if not self.session_id or card.is_published:
            return False
        drawn = is_withheld(self.session_id, card.name, self.holdout_rate)
        return self.lots.get(card.entry.id, drawn)


@dataclass(frozen=True)
class Answer:
    text: str
    lessons: Sequence[ReadLesson]
    uris: tuple[str, ...]
    withheld: tuple[str, ...]
    receipt: Receipt
    # For a recall: the matches that were not withheld, and why vectors had no part in finding them.
    considered: Sequence[Match] = ()
    notice: str | None = None


class Reader:
    """It reads its sources' cards once, so one serves a single call, or a replayed session."""

    def __init__(self, sources: Sequence[CardSource], workplace: Workplace | None = None) -> None:
        self._sources = sources
        self._workplace = workplace
        self._near: dict[str, Nearness] = {}

    @cached_property
    def anywhere(self) -> "Reader":
        """A reader of the same sources that knows no checkout."""
        return Reader(self._sources) if self._workplace else self

    @cached_property
    def cards(self) -> ReadCards:
        if self._workplace:
            return ReadCards(self._fitting(self.anywhere.cards.by_id.values()))
        return ReadCards(self._settled[0])

    @cached_property
    def given(self) -> ReadCards:
        """The cards before published lessons and stored ones are held against each other."""
        if self._workplace:
            return self.anywhere.given
        every = [card for source in self._sources for card in source.cards()]
        stored = _told_once(card for card in every if not card.is_published)
        published = _told_once(card for card in every if card.is_published)
        return ReadCards(_permitted(stored, stored) + _permitted(published, stored + published))

    @property
    def conflicts(self) -> "list[Conflict]":
        """Those of published rules."""
        return self.anywhere._settled[1]

    @cached_property
    def _settled(self) -> "tuple[list[ReadCard], list[Conflict]]":
        cards = list(self.given.by_id.values())
        if not any(card.is_published for card in cards):
            return cards, []
        from openviking.recall.published.settling import settle

        return settle(cards)

    def overlaps(self) -> "dict[ReadLesson, Overlap]":
        """The lessons that the checkout repeats, contradicts or has no use for."""
        if not self._workplace:
            return {}
        found = {each: self._checkout.overlap(each) for each in self.anywhere.cards.lessons}
        return {lesson: overlap for lesson, overlap in found.items() if overlap}

    def kept_back(self) -> tuple[list[LessonId], dict[str, int]] | None:
        """The lessons that the checkout keeps back, and the stamps of the paths that decided it.

        None if it has not had to be read.
        """
        if "_checkout" not in vars(self):
            return None
        kept = {each.id for each in self.anywhere.cards.lessons} - {
            e.id for e in self.cards.lessons
        }
        return sorted(kept), self._checkout.tree.stamps

    def find(self, search: Search) -> Results:
        return search_in(self._sources, search)

    def nearness(self, prompt: str) -> Nearness:
        if self._workplace:
            return self.anywhere.nearness(prompt)
        if prompt in self._near:
            return self._near[prompt]
        cards: dict[CardId, float] = {}
        facts: dict[LessonId, float] = {}
        for source in self._sources:
            found = source.nearness(prompt)
            cards |= {card: near for card, near in found.cards.items() if card in self.cards.by_id}
            facts |= found.facts
        return self._near.setdefault(prompt, Nearness(cards, facts))

    def brief(self, budget: int, listener: Listener) -> Answer:
        chosen = Selection(written(listener.told.new_among(self.cards.handbook), budget))
        return _answer("brief", chosen, self.cards.by_id, listener)

    def left_out(self, budget: int) -> list[ReadLesson]:
        """The lines of the handbook that a brief of this size has no room for."""
        briefed = set(self.brief(budget, Listener()).lessons)
        return [each for each in self.cards.handbook if each not in briefed]

    def advise(self, moments: Sequence[Moment], budget: int, listener: Listener) -> Answer:
        if self._workplace:
            # Most moments have nothing due, and then the checkout need not be read.
            unchecked = self.anywhere.advise(moments, budget, listener)
            if not unchecked.receipt.lessons:
                return unchecked
        dues = [self._due(moment, listener.told) for moment in moments]
        chosen = selection.for_moments(dues, self.cards, listener.told, budget)
        return _answer("advise", chosen, self.cards.by_id, listener)

    def guards(self, listener: Listener) -> list[ReadLesson]:
        """A guard holds even if the checkout says the same. A holdout lifts only learned ones."""
        cards = self.given

        def is_lifted(lesson: ReadLesson) -> bool:
            is_learned = lesson.guard.once and not lesson.protected
            return is_learned and listener.goes_without(cards.by_id[lesson.card_id])

        return [each for each in cards.guarded if not is_lifted(each)]

    def recall(
        self, search: Search, budget: int, listener: Listener, admits: Admits | None = None
    ) -> Answer:
        """Whoever asks gets the best that there is, told before or not."""
        admits = admits or (lambda *_: True)
        results = self.find(replace(search, limit=search.limit + _RUNNERS_UP))
        matches = [each for each in results.matches if admits(each.address.uri, each.score)]
        best, every_profile = self._for_recall(_best_cards(matches))
        cards = self._fitting(best[: search.limit])
        # A fact's score is not comparable with a card's, so it counts as a full match.
        profiles = self._fitting(each for each in every_profile if admits(each.uri, 1))
        both = _with_personal_settled([*cards, *profiles])
        cards, profiles = both[: len(cards)], both[len(cards) :]
        facts = self._facts_for(search.text, profiles)
        if listener.holdout_rate == 1:
            facts = [fact for fact in facts if fact.protected]
        chosen = selection.for_query(search.text, facts, cards, budget)
        # A published lesson stands on the card for its job, whichever source that is from.
        homes = {lesson.card_id: card for card in cards + profiles for lesson in card.lessons}
        answer = _answer("recall", chosen, homes, listener)
        considered = [each for each in matches if each.address.uri not in answer.withheld]
        return replace(answer, considered=considered, notice=results.notice)

    @cached_property
    def _checkout(self) -> "Checkout":
        from openviking.recall.checkout.overlaps import Checkout

        assert self._workplace
        return Checkout(self._workplace)

    def _fitting(self, cards: Iterable[ReadCard]) -> list[ReadCard]:
        """Without the lessons that the checkout keeps back."""
        if not self._workplace:
            return list(cards)

        def stands(lesson: ReadLesson) -> bool:
            overlap = self._checkout.overlap(lesson)
            return not overlap or overlap.is_told

        return [card._replace(lessons=list(filter(stands, card.lessons))) for card in cards]

    def _due(self, moment: Moment, told: Told) -> Due:
        if isinstance(moment, ToolUse):
            return due_after(self.cards.triggers, moment, told)
        prompt = PromptWords(moment.text)
        lessons = told.new_among(self.cards.lessons)
        if not (prompt.all and lessons):
            return Due([], [], {})
        near = self.nearness(moment.text)
        named = [e for e in lessons if e.words and not e.call and has_words(e.words, moment.text)]
        facts = [e for e in lessons if _is_general(e) and not e.has_trigger]
        on_subject = facts_asked_for(prompt, facts, near.facts)
        if on_subject and not told.lessons:
            # The brief is still to come, or is not wanted. Its learned rules are no advice.
            briefed = self.brief(BRIEF_BUDGET, Listener()).lessons
            on_subject = [each for each in on_subject if each.protected or each not in briefed]
        asked = cards_asked_for(prompt, self.cards.jobs, near.cards)
        policy = told.new_among(self._policy_on(moment.text, near))
        return Due([], named + on_subject, asked, policy)

    def _policy_on(self, prompt: str, near: Nearness) -> list[ReadLesson]:
        lessons, _, subjects = self.cards.triggers
        places = {place for holders in subjects.values() for place, _ in holders}
        similarities = {place: near.facts.get(lessons[place].id, 0) for place in places}
        return rules_on(prompt, subjects, lessons, similarities)

    def _for_recall(self, best: Sequence[ReadCard]) -> tuple[list[ReadCard], list[ReadCard]]:
        """These cards as they are told, and the profiles. All cards are read only if it must be."""
        if not any(source.name == PUBLISHED for source in self._sources):
            profiles = _told_once(filter(None, (source.profile() for source in self._sources)))
            return _permitted(best, profiles), profiles
        every = self.anywhere.cards
        profiles = [card for card in every.by_id.values() if card.is_profile]
        jobs = {card.name: card for card in every.jobs}
        told = {card.name: jobs.get(card.name) or _permitted([card], profiles)[0] for card in best}
        return list(told.values()), profiles

    def _facts_for(self, query: str, profiles: Sequence[ReadCard]) -> list[ReadLesson]:
        known = {(fact.source, fact.text): fact for each in profiles for fact in each.lessons}
        if not known:
            return []
        matches = self.find(Search(query, ["profile"], 3 * MOST_RECALLED_FACTS)).matches
        found = (known.get((e.source.name, e.text)) for e in matches if e.explain().relevant)
        return [fact for fact in found if fact and fact.kind != "situation"]


def _is_general(lesson: ReadLesson) -> bool:
    return lesson.kind in ("rule", "fact") or lesson.section in PROFILE_SECTIONS


def _told_once(cards: Iterable[ReadCard]) -> list[ReadCard]:
    """Settle what the sources' profiles both say: a person's wins, and else the earlier source's.

    What has expired since a source read it goes too.
    """
    every = list(cards)
    winners: dict[str, ReadLesson] = {}
    profiles = [card for card in every if card.is_profile and card.source != PERSONAL]
    for fact in (lesson for card in profiles for lesson in card.lessons):
        rival = winners.get(fact.text)
        if not rival or fact.protected > rival.protected:
            winners[fact.text] = fact

    def stands(card: ReadCard, lesson: ReadLesson) -> bool:
        is_twin = (
            card.is_profile
            and card.source != PERSONAL
            and winners[lesson.text].source != lesson.source
        )
        return not (is_twin or has_passed(lesson.text))

    kept = [card._replace(lessons=[e for e in card.lessons if stands(card, e)]) for card in every]
    return _with_personal_settled(kept)


def _with_personal_settled(cards: list[ReadCard]) -> list[ReadCard]:
    if all(card.source != PERSONAL for card in cards):
        return cards
    from openviking.advice.personal import settled  # A hook with no such line need not load it.

    return settled(cards)


def _permitted(cards: Sequence[ReadCard], with_rules: Sequence[ReadCard]) -> list[ReadCard]:
    """Without the learned lessons that advise what a rule forbids."""
    rules = (lesson for card in with_rules for lesson in card.lessons if lesson.kind == "rule")
    bans = {ban for rule in rules for ban in bans_in(rule.text)}

    def stands(lesson: ReadLesson) -> bool:
        is_learned = not lesson.protected and lesson.kind not in ("rule", "fact")
        return not (bans and is_learned and forbids(bans, lesson.text, lesson.call))

    return [card._replace(lessons=list(filter(stands, card.lessons))) for card in cards]


def _best_cards(matches: Sequence[Match]) -> list[ReadCard]:
    """The relevant cards that have something to tell, and score near the best of them."""
    found: list[tuple[float, ReadCard]] = []
    for match in (each for each in matches if each.explain().relevant):
        if found and match.score < _NEAR_THE_BEST * found[0][0]:
            break
        card = match.source.card(match.id)
        if card and card.lessons:
            found.append((match.score, card))
    return _told_once(card for _, card in found)


def _answer(
    operation: Operation, chosen: Selection, cards: Mapping[CardId, ReadCard], listener: Listener
) -> Answer:
    """Nothing takes a withheld lesson's place, so two groups of sessions differ by it alone."""
    block = chosen.block
    on_trial = [e for e in block.lessons if _is_on_trial(e, cards[e.card_id], operation)]
    lots = {each.card_id: listener.goes_without(cards[each.card_id]) for each in on_trial}
    withheld = [lesson for lesson in on_trial if lots[lesson.card_id]]
    block.remove(withheld)
    lessons, text = block.lessons, block.text()
    told = list(dict.fromkeys(each.card_id for each in lessons))
    if operation == "recall":
        told.sort(key=lambda card: cards[card].is_profile)
    elif not any(listener.holdout):
        # With no trial under way, a card counts as used whoever wrote what was told of it.
        lots = dict.fromkeys(told, False) | lots
    receipt = Receipt(
        operation,
        session_key(listener.session_id) if listener.session_id else "",
        listener.agent,
        list(map(ToldLesson.of, lessons)),
        [each.id for each in (*chosen.passed_over, *withheld) if each not in lessons],
        [(card.card, is_held) for card, is_held in lots.items()],
        listener.holdout_rate,
        estimate_tokens(text),
        silences=int(not text),
    )
    uris = tuple(dict.fromkeys(cards[card].uri for card in told))
    held = tuple(cards[card].uri for card, is_held in lots.items() if is_held)
    return Answer(text, lessons, uris, held, receipt)


def _is_on_trial(lesson: ReadLesson, card: ReadCard, operation: Operation) -> bool:
    """A recall gives or withholds whole cards. Unasked, what a person wrote is always told."""
    if lesson.is_published:
        return False
    if operation == "recall":
        return not card.is_profile
    return not lesson.protected
