"""The builtin learner. Its consolidation pools findings and weighs sightings, to make lessons.

Every open workspace has this learner, and most commands learn nothing. So its parts, with their
many patterns, are loaded where they are used.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import ClassVar, Self

from openviking.config.settings import Config
from openviking.domain.cards import Card
from openviking.domain.digests import digest
from openviking.domain.edits import Addition, Edit, Label
from openviking.domain.handbook import HandbookEdit, HandbookRequest
from openviking.domain.lessons import Lesson
from openviking.domain.merges import CardMerge
from openviking.domain.steps import Step
from openviking.domain.trajectories import Finding, Source
from openviking.learning.learner import (
    Consolidation,
    ConsolidationRequest,
    Extraction,
    ExtractionRequest,
    Proposal,
)
from openviking.store.db.database import Ledger

# More examples of a request add nothing.
_MOST_REQUESTS = 5
_FULL_LESSON = 360


class BuiltinLearner:
    instant: ClassVar[bool] = True
    reads_comments: ClassVar[bool] = False

    @classmethod
    def from_config(cls, config: Config, ledger: Ledger) -> Self:
        return cls()

    @classmethod
    def can_relearn(cls, fact: Lesson) -> bool:
        from openviking.learning.builtin.rules import subject_of_rule

        return fact.key == subject_of_rule(fact.text)

    async def extract(self, request: ExtractionRequest, step: Step) -> Extraction:
        from openviking.learning.builtin.extraction import extract

        extraction = extract(request)
        if not extraction.trajectories:
            step.reason = "The builtin learner learns from tool calls, and this archive has none."
        return extraction

    async def consolidate(self, request: ConsolidationRequest, step: Step) -> Consolidation:
        from openviking.learning.builtin.promotion import promotions

        sources = [_vetted(each) for each in request.sources]
        if request.is_shared:
            sources = list(map(_for_sharing, sources))
        findings = [each for source in sources for each in source.trajectory.findings]
        keyed = {card.name: _keyed(card, findings) for card in request.cards}
        known = {name: {k: each.text for k, each in own.items()} for name, own in keyed.items()}
        proposals = []
        for position, source in enumerate(sources):
            name = request.renamed.get(source.trajectory.name, source.trajectory.name)
            if additions := _additions(source, known.setdefault(name, {})):
                unkeyed = {k: each.id for k, each in keyed.get(name, {}).items() if not each.key}
                additions = tuple(replace(a, adopts=unkeyed.get(a.key or "")) for a in additions)
                labels = request.labels[position : position + 1]
                proposals.append(Proposal(Edit(name, add=additions), labels))
        proposals += promotions(request)
        if not proposals:
            step.reason = "It showed no change that is worth repeating, and no pitfall so far."
        return Consolidation(proposals, request.cards, may_fall_back=False)

    async def reflect(self, cards: Sequence[Card], step: Step) -> list[CardMerge]:
        from openviking.learning.builtin.twins import merges

        return merges(cards)

    async def edit_handbook(self, request: HandbookRequest, step: Step) -> HandbookEdit:
        from openviking.learning.builtin.handbook import edit_for

        return edit_for(request)

    async def find_subjects(self, rules: Sequence[str], step: Step) -> dict[str, str]:
        return {}

    def resume(self) -> None:
        pass

    async def close(self) -> None:
        pass


def _vetted(source: Source) -> Source:
    from openviking.learning.builtin.mistakes import vetted

    has_failed = source.session_outcome == "failure"
    found = [e for each in source.trajectory.findings for e in vetted(each, has_failed=has_failed)]
    return replace(source, trajectory=source.trajectory.but(findings=tuple(found)))


def _for_sharing(source: Source) -> Source:
    """It quotes no request. Each wording is its own lesson, so no user adds to another's."""
    findings = tuple(
        each.but(key=f"{each.key}:{digest(each.whole_text)[:8]}")
        for each in source.trajectory.findings
        if each.section != "Situation"
    )
    return replace(source, trajectory=source.trajectory.but(findings=findings))


def _keyed(card: Card, findings: Sequence[Finding]) -> dict[str, Lesson]:
    """A card that was read from its file has no keys, so its lessons are known by their start."""
    lessons = {lesson.key: lesson for lesson in card.lessons if lesson.key}
    for lesson in (each for each in card.lessons if not (each.key or each.by_hand)):
        for finding in findings:
            if lesson.section == finding.section and lesson.text.startswith(finding.text):
                lessons.setdefault(finding.key, lesson)
    return lessons


def _additions(source: Source, lessons: dict[str, str]) -> tuple[Addition, ...]:
    """Fold findings into `lessons`, the card's texts by key, and return the edits that do so."""
    existing, touched = set(lessons), dict[str, Finding]()
    if not lessons and all(each.section == "Situation" for each in source.trajectory.findings):
        return ()
    for finding in source.trajectory.findings:
        if _is_wanted(finding, lessons):
            lessons[finding.key] = _pooled(finding, lessons.get(finding.key))
            # The evidence for a fix is better than that for the error alone.
            if finding.items or finding.key not in touched:
                touched[finding.key] = finding
    additions = []
    following: str | None = None
    for key, finding in reversed(touched.items()):
        is_step = finding.section == "Approach"
        # A new step goes ahead of the next one that the card already has.
        before = following if is_step else None
        additions.append(
            Addition(
                finding.section,
                lessons[key],
                key,
                before,
                label=Label(before_call=finding.before_call, risk=finding.risk),
                trigger=finding.trigger,
                cited={source.id: finding.messages},
            )
        )
        if is_step and key in existing:
            following = key
    return tuple(reversed(additions))


def _is_wanted(finding: Finding, lessons: dict[str, str]) -> bool:
    if finding.key in lessons or finding.section != "Situation":
        return True
    return sum(key.startswith("request:") for key in lessons) < _MOST_REQUESTS


def _pooled(finding: Finding, text: str | None) -> str:
    if not finding.items:
        return text or finding.text
    listed = text[len(finding.text) : -1] if text and text.startswith(finding.text) else ""
    items = listed.split(finding.joiner) if listed else []
    for item in finding.items:
        # Of two fixes, the one that takes less is enough.
        if item not in listed and not any(_takes_less(known, item) for known in items):
            more = [*(known for known in items if not _takes_less(item, known)), item]
            items = more if not items or sum(map(len, more)) < _FULL_LESSON else items
    return finding.but(items=tuple(dict.fromkeys(items))).whole_text


def _takes_less(item: str, other: str) -> bool:
    ours, theirs = (set(re.findall(r"`[^`]+`", text)) for text in (item, other))
    return bool(ours) and ours < theirs
