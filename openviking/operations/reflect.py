"""Finding cards that look alike, and having the learner merge or mend them."""

import asyncio
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor

from openviking.control import relearning
from openviking.domain.cards import Card
from openviking.domain.history import diff
from openviking.domain.merges import CardMerge, apply_merge, basis_of
from openviking.domain.steps import Step
from openviking.domain.uris import card_address
from openviking.engine import Engine
from openviking.errors import Cause, ConflictError, LearningError
from openviking.index.entry import Filter
from openviking.learning.learner import Learner
from openviking.operations.index import Indexing
from openviking.operations.requests import submit_and_wait, sync_hand_edits
from openviking.results.control import Mending, Reflection
from openviking.store import cards, reviews
from openviking.store.scopes import find_scope

_NEIGHBOURS = 4
_GROUP = 6
_ROUNDS = 6
# A card's neighbours score at least this when its own words are searched for.
_ALIKE = 0.3

Pair = frozenset[str]


def reflect(engine: Engine, *, dry_run: bool) -> Reflection:
    sync_hand_edits(engine)
    with engine.ledger.read() as db:
        if relearning.under_way(db, scope_id := find_scope(db, engine.scope)):
            raise ConflictError("A relearning is under way. Finish it first, with `ov relearn`.")
        stored = [e for e in cards.all_live(db, scope_id) if e.address.kind == "experience"]
        free = {
            e.card.name: e.card for e in stored if not (e.card.pinned or reviews.of_card(db, e.id))
        }
    report = Reflection(engine.config.learner, dry_run, len(stored))
    if len(free) > 1:
        Indexing(engine).await_index()
    rehearsal = _Rehearsal(engine, free, report)
    # The caller's thread may be running an event loop of its own.
    with ThreadPoolExecutor(1) as pool:
        pool.submit(asyncio.run, rehearsal.run(_look_alikes(engine, free))).result()
    review = engine.config.memory.review
    if rehearsal.mends and not dry_run:
        result = submit_and_wait(
            engine, "mend", {"mends": [m.model_dump() for m in rehearsal.mends], "review": review}
        )
        for place in reversed(result["stale"]):
            report.remarks.append(
                f"{report.changes.pop(place).card} changed meanwhile, and was left."
            )
        report.undo = f"reflection-{result['step']}" if report.changes and not review else None
    report.cards_after = len(stored) - sum(bool(each.absorbs) for each in report.changes)
    return report


def _look_alikes(engine: Engine, free: dict[str, Card]) -> list[Pair]:
    """The likest first."""
    scores: dict[Pair, float] = {}
    for name, card in free.items():
        text = " ".join(
            [name.replace("_", " "), *(e.text for e in card.lessons if e.section != "Reflect")]
        )
        for match in engine.index.search(
            engine.scope, ["experience"], text, Filter(), _NEIGHBOURS + 1
        ).matches:
            pair = frozenset([name, match.address.name])
            if len(pair & free.keys()) == 2 and match.score >= _ALIKE:
                scores[pair] = max(match.score, scores.get(pair, 0))
    return sorted(scores, key=lambda pair: (-scores[pair], sorted(pair)))


def _grouped(pairs: Iterable[Pair]) -> list[list[str]]:
    """No card is in two groups, so their answers cannot clash."""
    group_of: dict[str, frozenset[str]] = {}
    for pair in pairs:
        joined = pair.union(*(group_of.get(name, ()) for name in pair))
        if len(joined) <= _GROUP:
            group_of |= dict.fromkeys(joined, joined)
    return sorted(sorted(group) for group in set(group_of.values()))


class _Rehearsal:
    """Works on copies of the cards. The mends are then applied in one transaction."""

    def __init__(self, engine: Engine, free: dict[str, Card], report: Reflection) -> None:
        self._engine = engine
        self._cards = dict(free)
        self._report = report
        self._successors: dict[str, str] = {}
        self.mends: list[CardMerge] = []

    async def run(self, pairs: list[Pair]) -> None:
        learner = self._engine.make_learners()[self._engine.config.learner]
        try:
            for _ in range(_ROUNDS):
                groups = _grouped(pairs)
                for mends in await asyncio.gather(*(self._ask(learner, group) for group in groups)):
                    for mend in mends:
                        self._rehearse(mend)
                seen = {
                    self._now(frozenset([a, b])) for group in groups for a in group for b in group
                }
                left = dict.fromkeys(map(self._now, pairs))
                pairs = [p for p in left if p not in seen and len(p & self._cards.keys()) == 2]
        finally:
            await learner.close()
        if pairs:
            self._report.remarks.append(f"{len(pairs):,} faintly alike pairs were not compared.")

    def _now(self, pair: Pair) -> Pair:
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
                return [mend for half in halves for mend in await self._ask(learner, half)]
            self._report.failures.append(f"{', '.join(group)}: {error}")
            return []
        finally:
            self._report.calls += int(step.figures.get("calls", 0))
            self._report.remarks += step.remarks

    def _rehearse(self, mend: CardMerge) -> None:
        card = self._cards.get(mend.card)
        old = self._cards.get(mend.absorbs or "")
        if not card or (mend.absorbs and not old):
            return
        applied = apply_merge(card, old, mend, self._engine.config.memory.max_lessons)
        self._report.remarks += applied.remarks
        if not (applied.changes or old):
            return
        uri, absorbed = (
            card_address(self._engine.scope, n).uri for n in (card.name, mend.absorbs or "")
        )
        self.mends.append(mend.but(basis=basis_of([card, old] if old else [card])))
        self._report.changes.append(
            Mending(uri, absorbed if old else None, diff(card, applied.card))
        )
        self._cards[card.name] = applied.card
        if old:
            self._successors[self._cards.pop(old.name).name] = card.name
