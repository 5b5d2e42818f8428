"""The handbook with no model: what recurs becomes a rule or a routine, and twins become one."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from openviking.domain.edits import restates
from openviking.domain.grouping import grouped
from openviking.domain.handbook import (
    GivenVerdict,
    HandbookEdit,
    HandbookRequest,
    KnownLesson,
    NewLine,
)
from openviking.domain.lessons import is_comment, is_stated
from openviking.domain.points import Point, agree, conflict, point_of
from openviking.domain.sentences import is_for_a_while
from openviking.domain.text import SENTENCE_END
from openviking.domain.uris import PROFILE
from openviking.learning.builtin.habits import habits

# A remark is compared with this many earlier cases, so that the time grows with the remarks alone.
_MOST_COMPARED = 50


class _Remark(NamedTuple):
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
    alike = grouped(faults, lambda each: " ".join(sorted(point_of(each.text).subject)))
    groups = [part for group in alike for part in _by_case(group) if _recurs(part)]
    covered = {text for group in groups for each in group for text in _sentences(each.text)}
    for group in groups:
        newest = group[-1].text
        own = {text for each in group for text in _sentences(each.text)}
        beaten = (e.text for e in group if point_of(e.text).stance != point_of(newest).stance)
        outdated = {text for each in beaten for text in _sentences(each)} - {*_sentences(newest)}
        replaced = []
        for entry in comments:
            said = set(_sentences(entry.lesson.text))
            if said & own and (said <= covered or said & outdated):
                replaced.append(entry.place)
        behind = tuple(dict.fromkeys(each.verdict.trajectory for each in group))
        yield NewLine(text=newest, kind="rule", replaces=tuple(replaced), verdicts=behind)


def _points(verdicts: Sequence[GivenVerdict]) -> Iterator[_Remark]:
    """Neighbouring sentences that never come apart make one point."""
    holders: dict[str, set[int]] = defaultdict(set)
    for verdict in verdicts:
        for sentence in _sentences(verdict.text):
            holders[sentence].add(verdict.number)
    for verdict in verdicts:
        for _, together in groupby(_sentences(verdict.text), key=holders.__getitem__):
            run = list(together)
            recurs = len(holders[run[0]]) > 1
            yield from (_Remark(text, verdict) for text in ([" ".join(run)] if recurs else run))


def _sentences(text: str) -> list[str]:
    return [each for each in SENTENCE_END.split(text) if each]


def _by_case(group: Sequence[_Remark]) -> list[list[_Remark]]:
    """Each part has what was said of one case, for and against, with the newest last."""
    parts: list[list[_Remark]] = []
    held: list[set[Point]] = []
    place_of: dict[frozenset[str], int] = {}
    for each in group:
        ours = point_of(each.text)
        if ours.subject not in place_of:
            recent = range(len(parts))[-_MOST_COMPARED:]
            fitting = (n for n in recent if _is_same_case(ours, held[n]))
            place_of[ours.subject] = next(fitting, len(parts))
        place = place_of[ours.subject]
        if place == len(parts):
            parts.append([])
            held.append(set())
        parts[place].append(each)
        held[place].add(ours)
    return parts


def _is_same_case(ours: Point, theirs: set[Point]) -> bool:
    is_near = all(len(ours.subject ^ each.subject) <= 1 for each in theirs)
    return is_near and any(agree(ours, each) or conflict(ours, each) for each in theirs)


def _recurs(part: Sequence[_Remark]) -> bool:
    """Two verdicts that disagree are not one point made twice."""
    sides: dict[frozenset[str], set[int]] = defaultdict(set)
    for each in part:
        sides[point_of(each.text).stance].add(each.verdict.number)
    return any(len(each) > 1 for each in sides.values())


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
