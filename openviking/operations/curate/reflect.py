"""Finding cards that look alike, and having the learner merge or correct them.

The learner is called from the caller's thread, on copies of the cards. The worker then applies all
the merges in one transaction, as ordinary revisions.
"""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import partial

from openviking.domain.cards import Card
from openviking.domain.history import diff
from openviking.domain.merges import CardMerge, apply_merge, basis_of
from openviking.domain.steps import Step
from openviking.domain.uris import card_address
from openviking.engine import Engine
from openviking.errors import Cause, ConflictError, LearningError
from openviking.learning.learner import Learner
from openviking.operations.admin.index import Indexing
from openviking.operations.asking import ask_learner
from openviking.operations.requests import submit_and_wait, sync_hand_edits
from openviking.recall.reader import Reader
from openviking.recall.sources.source import Search
from openviking.results.control import Mending, Reflection
from openviking.store.cards import cards, relearn, reviews
from openviking.store.cards.cards import NewRevision, StoredCard
from openviking.worker.merging import write_merge
from openviking.worker.requests import Handler, UnitOfWork

AUTHOR = "reflect"

_NEIGHBOURS = 4
_GROUP = 6
_ROUNDS = 6
# A card's neighbours score at least this when its own words are searched for.
_ALIKE = 0.3

Pair = frozenset[str]


@dataclass(frozen=True)
class MergeArguments:
    mends: list[CardMerge]
    review: bool


@dataclass(frozen=True)
class MergeResult:
    step: int
    # The positions of the merges that were left out, because their cards had changed.
    stale: list[int]


def reflect(engine: Engine, *, dry_run: bool) -> Reflection:
    sync_hand_edits(engine)
    with engine.read_scope() as (db, scope_id):
        if relearn.under_way(db, scope_id):
            raise ConflictError("A relearning is under way. Finish it first, with `ov relearn`.")
        stored = [e for e in cards.all_live(db, scope_id) if e.address.kind == "experience"]
        editable = {
            e.card.name: e.card for e in stored if not (e.card.pinned or reviews.of_card(db, e.id))
        }
    report = Reflection(engine.config.learner, dry_run, len(stored))
    if len(editable) > 1:
        Indexing(engine).await_index()
    planner = _MergePlanner(engine, editable, report)
    ask_learner(engine, partial(planner.run, _look_alikes(engine, editable)), None)
    review = engine.config.memory.review
    if planner.merges and not dry_run:
        result = submit_and_wait(engine, MERGE, MergeArguments(planner.merges, review))
        for position in reversed(result.stale):
            left_out = report.changes.pop(position)
            report.remarks.append(f"{left_out.card} changed meanwhile, and was left.")
        if report.changes and not review:
            report.undo = f"reflection-{result.step}"
    absorbed = [each for each in report.changes if each.absorbs]
    report.cards_after = len(stored) - len(absorbed)
    return report


def _look_alikes(engine: Engine, editable: dict[str, Card]) -> list[Pair]:
    """Pairs of cards that may serve one intent, the most similar first."""
    scores: dict[Pair, float] = {}
    own = Reader(engine.sources()[:1])
    for name, card in editable.items():
        texts = (lesson.text for lesson in card.lessons if lesson.section != "Reflect")
        query = " ".join([name.replace("_", " "), *texts])
        found = own.find(Search(query, ["experience"], _NEIGHBOURS + 1))
        for match in found.matches:
            pair = frozenset([name, match.address.name])
            if len(pair & editable.keys()) == 2 and match.score >= _ALIKE:
                scores[pair] = max(match.score, scores.get(pair, 0))
    return sorted(scores, key=lambda pair: (-scores[pair], sorted(pair)))


def _grouped(pairs: Iterable[Pair]) -> list[list[str]]:
    """Join the pairs into disjoint groups, so that the learner's answers cannot conflict."""
    group_of: dict[str, frozenset[str]] = {}
    for pair in pairs:
        joined = pair.union(*(group_of.get(name, ()) for name in pair))
        if len(joined) <= _GROUP:
            group_of |= dict.fromkeys(joined, joined)
    return sorted(sorted(group) for group in set(group_of.values()))


class _MergePlanner:
    """Asks the learner in rounds, and tries each of its merges on copies of the cards."""

    def __init__(self, engine: Engine, editable: dict[str, Card], report: Reflection) -> None:
        self._engine = engine
        self._cards = dict(editable)
        self._report = report
        self._successors: dict[str, str] = {}
        self.merges: list[CardMerge] = []

    async def run(self, pairs: list[Pair], learner: Learner) -> None:
        for _ in range(_ROUNDS):
            groups = _grouped(pairs)
            answers = await asyncio.gather(*(self._ask(learner, group) for group in groups))
            for merges in answers:
                for merge in merges:
                    self._try(merge)
            pairs = self._not_compared(pairs, groups)
        if pairs:
            self._report.remarks.append(f"{len(pairs):,} faintly alike pairs were not compared.")

    def _not_compared(self, pairs: list[Pair], groups: list[list[str]]) -> list[Pair]:
        compared = {self._renamed(frozenset([a, b])) for each in groups for a in each for b in each}
        left = dict.fromkeys(map(self._renamed, pairs))
        return [p for p in left if p not in compared and len(p & self._cards.keys()) == 2]

    def _renamed(self, pair: Pair) -> Pair:
        """The pair with each absorbed card replaced by its successor."""
        while pair & self._successors.keys():
            pair = frozenset(self._successors.get(name, name) for name in pair)
        return pair

    async def _ask(self, learner: Learner, group: Sequence[str]) -> list[CardMerge]:
        step = Step("other")
        try:
            return await learner.reflect([self._cards[name] for name in group], step)
        except LearningError as error:
            if error.cause in (Cause.TOO_LARGE, Cause.CUT_OFF) and len(group) > 3:
                halves = (group[: len(group) // 2], group[len(group) // 2 :])
                return [merge for half in halves for merge in await self._ask(learner, half)]
            self._report.failures.append(f"{', '.join(group)}: {error}")
            return []
        finally:
            self._report.calls += int(step.figures.get("calls", 0))
            self._report.remarks += step.remarks

    def _try(self, merge: CardMerge) -> None:
        card = self._cards.get(merge.card)
        old = self._cards.get(merge.absorbs or "")
        if not card or (merge.absorbs and not old):
            return
        applied = apply_merge(card, old, merge)
        self._report.remarks += applied.remarks
        if not (applied.changes or old):
            return
        self.merges.append(merge.but(basis=basis_of([card, old] if old else [card])))
        scope = self._engine.scope
        absorbed = card_address(scope, old.name).uri if old else None
        uri = card_address(scope, card.name).uri
        self._report.changes.append(Mending(uri, absorbed, diff(card, applied.card)))
        self._cards[card.name] = applied.card
        if old:
            del self._cards[old.name]
            self._successors[old.name] = card.name


def _apply(unit: UnitOfWork, arguments: MergeArguments) -> MergeResult:
    stale = []
    for position, merge in enumerate(arguments.mends):
        if not _apply_one(unit, merge, arguments.review):
            stale.append(position)
    return MergeResult(unit.step_id, stale)


def _apply_one(unit: UnitOfWork, merge: CardMerge, review: bool) -> bool:
    """Returns False, and does nothing, if the cards are not as the learner saw them."""
    try:
        stored = _open(unit, merge.card, review)
        old = _open(unit, merge.absorbs, review) if merge.absorbs else None
    except LearningError:
        return False
    involved = [stored, old] if old else [stored]
    if any(not each.exists or each.card.pinned for each in involved):
        return False
    if merge.basis != basis_of([each.card for each in involved]):
        return False
    stamp = NewRevision(AUTHOR, stored.card, step_id=unit.step_id)
    write_merge(unit.db, stored, old, merge, stamp, review=review)
    return True


def _open(unit: UnitOfWork, name: str, review: bool) -> StoredCard:
    stored = cards.load(unit.db, unit.scope_id, unit.scope, name)
    if stored.id:
        stored = unit.open(stored.id)
    return reviews.draft(unit.db, stored) if review else stored


MERGE = Handler("mend", MergeArguments, MergeResult, _apply)
