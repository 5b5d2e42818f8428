"""The handbook with no model: what recurs becomes a rule or a routine, and twins become one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from openviking.domain.edits import decisive, restates
from openviking.domain.grouping import are_alike, grouped, words_in
from openviking.domain.handbook import (
    GivenVerdict,
    HandbookEdit,
    HandbookRequest,
    KnownLesson,
    NewLine,
)
from openviking.domain.lessons import is_comment, is_stated
from openviking.domain.sentences import is_for_a_while
from openviking.domain.text import SENTENCE_END
from openviking.domain.uris import PROFILE
from openviking.learning.builtin.habits import habits


class _Point(NamedTuple):
    """One or more sentences of a comment."""

    text: str
    verdict: GivenVerdict


def edit_for(request: HandbookRequest) -> HandbookEdit:
    free = [each for each in request.entries if not each.is_fixed]
    comments = [each for each in free if is_comment(each.lesson)]
    routines, faded = habits(request) if request.is_whole else ([], [])
    lines = [*_recurring(request.verdicts, comments), *_twins(free), *routines]
    last = max((each.number for each in request.verdicts), default=0)
    return HandbookEdit(lines=tuple(lines), drops=tuple(faded), verdicts_read=last)


def _recurring(
    verdicts: Sequence[GivenVerdict], comments: Sequence[KnownLesson]
) -> Iterator[NewLine]:
    """What is also said of sessions that went well names no fault, however often it recurs."""
    points = list(_points(verdicts))
    remarks = {each.text for each in points if each.verdict.outcome == "success"}
    faults = [e for e in points if e.text not in remarks and not is_for_a_while(e.text)]
    alike = grouped(faults, lambda each: each.text)
    groups = [part for group in alike for part in _by_case(group)]
    groups = [group for group in groups if len({each.verdict for each in group}) > 1]
    covered = {text for group in groups for each in group for text in _sentences(each.text)}
    for group in groups:
        newest = group[-1].text
        own = {text for each in group for text in _sentences(each.text)}
        outdated = {text for text in own if decisive(text) - decisive(newest)}
        replaced = []
        for entry in comments:
            said = set(_sentences(entry.lesson.text))
            if said & own and (said <= covered or said & outdated):
                replaced.append(entry.place)
        behind = tuple(dict.fromkeys(each.verdict.trajectory for each in group))
        yield NewLine(text=newest, kind="rule", replaces=tuple(replaced), verdicts=behind)


def _points(verdicts: Sequence[GivenVerdict]) -> Iterator[_Point]:
    """Neighbouring sentences that never come apart make one point."""
    holders: dict[str, set[int]] = defaultdict(set)
    for verdict in verdicts:
        for sentence in _sentences(verdict.text):
            holders[sentence].add(verdict.number)
    for verdict in verdicts:
        for _, together in groupby(_sentences(verdict.text), key=holders.__getitem__):
            run = list(together)
            recurs = len(holders[run[0]]) > 1
            yield from (_Point(text, verdict) for text in ([" ".join(run)] if recurs else run))


def _sentences(text: str) -> list[str]:
    return [each for each in SENTENCE_END.split(text) if each]


def _by_case(group: Sequence[_Point]) -> list[list[_Point]]:
    """A new amount replaces the old one, unless both go on being given or each names its case."""
    last = {frozenset(decisive(each.text)): place for place, each in enumerate(group)}
    parts: list[list[_Point]] = []
    for place, point in enumerate(group):
        ours = frozenset(decisive(point.text))
        for part in sorted(parts, key=lambda each: decisive(each[-1].text) != ours):
            theirs = frozenset(decisive(part[-1].text))
            is_still_given = theirs != ours and last[theirs] > place
            if not (is_still_given or _is_other_case(point.text, part[-1].text)):
                part.append(point)
                break
        else:
            parts.append([point])
    return parts


def _is_other_case(a: str, b: str) -> bool:
    """Another amount with one word swapped, as for two tiers, is no change of mind."""
    ours, theirs = words_in(a), words_in(b)
    is_swap = len(ours - theirs) == len(theirs - ours) == 1 and decisive(a) != decisive(b)
    return is_swap or not are_alike(ours, theirs)


def _twins(entries: Sequence[KnownLesson]) -> Iterator[NewLine]:
    """A lesson with a key is kept up by the learner that wrote it, on the card that has it."""
    plain = [
        each
        for each in entries
        if is_stated(each.lesson) or (each.lesson.kind == "pitfall" and not each.lesson.key)
        if not is_comment(each.lesson)
    ]
    for first, *others in grouped(plain, lambda each: each.lesson.text):
        kept = first.lesson
        twins = [
            each
            for each in others
            if each.lesson.kind == kept.kind and restates(each.lesson.text, kept.text)
        ]
        if twins:
            yield NewLine(
                text=kept.text,
                kind=kept.kind,
                card=first.card if all(each.card == first.card for each in twins) else PROFILE,
                trigger=kept.trigger,
                before_call=kept.before_call,
                replaces=tuple(each.place for each in (first, *twins)),
            )
