"""Makes a lesson of a proposed line. A line never has more standing than its sources."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from openviking.domain.edits import MAX_LESSON_CHARS
from openviking.domain.handbook import NewLine
from openviking.domain.lessons import COMMENT_KEY, Kind, Lesson, fingerprint, is_comment, is_stated
from openviking.domain.markdown import PROFILE_SECTIONS, RULE_SECTIONS, Section
from openviking.domain.text import shorten
from openviking.domain.triggers import Trigger
from openviking.domain.trust.bans import bans_in, forbids
from openviking.domain.trust.check import doubt
from openviking.domain.uris import PROFILE

# What a rule counts as having wasted, in calls, if a learner says that to break it is costly.
_COSTLY = 6
_LITERAL = re.compile(r"`([^`]+)`")


@dataclass(frozen=True)
class Grounds:
    """What a line cites."""

    replaced: Sequence[Lesson]
    others: Sequence[Lesson]
    verdicts: Sequence[str]
    requests: Sequence[str]
    sessions: int

    @property
    def lessons(self) -> list[Lesson]:
        return [*self.replaced, *self.others]

    @property
    def has_verdict(self) -> bool:
        return bool(self.verdicts) or any(map(is_comment, self.replaced))

    @property
    def said(self) -> list[str]:
        """The words that are a person's."""
        own = (e for e in self.lessons if e.kind == "rule" or e.by_hand)
        return [*self.verdicts, *self.requests, *(each.text for each in own)]


def home_of(line: NewLine, grounds: Grounds) -> str:
    """A user's own words stay in the profile, where they can take them back.

    Besides a person's words, only a call that really failed and a fact of several sessions earn a
    place there. Any other line stays with the job that taught it most.
    """
    if any(map(is_stated, grounds.replaced)) or line.kind == "routine":
        return PROFILE
    is_known = line.kind == "fact" and grounds.sessions > 1
    is_earned = grounds.said or is_known or _commonest_error(_warned_of(line, grounds))
    if line.card != PROFILE or is_earned or not grounds.lessons:
        return line.card
    support: Counter[str] = Counter()
    for place, lesson in zip(
        line.replaces or line.rests_on, grounds.replaced or grounds.others, strict=True
    ):
        support[place.card] += max(lesson.support, 1)
    return max(support, key=lambda card: support[card])


def lesson_of(line: NewLine, grounds: Grounds, home: str) -> Lesson | None:
    """None if its sources do not bear out a line of its kind. Its id is still to be given."""
    kind = _kind(line, grounds, home)
    if not kind:
        return None
    text = shorten(line.text, MAX_LESSON_CHARS)
    stated = next((e for e in grounds.replaced if e.section in PROFILE_SECTIONS), None)
    lesson = Lesson(
        id=0,
        section=_section(kind, home, stated),
        text=text,
        given_kind=kind,
        before_call=line.before_call if home != PROFILE else "",
        trigger=line.trigger if home == line.card or home == PROFILE else None,
        cost=max([_COSTLY * line.is_costly, *(each.cost for each in grounds.replaced)]),
    )
    if kind == "pitfall":
        trigger = _commonest_error(grounds.lessons) or lesson.trigger
        lesson = lesson.but(trigger=trigger, cost=sum(each.cost for each in grounds.replaced))
    elif stated:
        lesson = lesson.but(key=stated.key, about=stated.about)
    lesson = lesson.but(risk=line.risk or _risk(lesson, grounds))
    if grounds.has_verdict:
        lesson = lesson.but(key=f"{COMMENT_KEY}{fingerprint(text)}", by_hand=True)
    return lesson


def _kind(line: NewLine, grounds: Grounds, home: str) -> Kind | None:
    """Only a person's words make a rule, and only they or several sessions make a routine."""
    if line.kind == "routine":
        return "routine" if grounds.said or grounds.sessions > 1 else None
    if home != PROFILE:
        return "condition" if line.kind in ("rule", "fact") else line.kind
    if line.kind == "fact" or any(each.kind == "fact" for each in grounds.replaced):
        return "fact"
    if not grounds.said and any(each.kind == "routine" for each in grounds.replaced):
        return "routine"
    is_demand = line.kind != "pitfall" or any(each.kind == "rule" for each in grounds.replaced)
    if is_demand and grounds.said and not _commonest_error(grounds.replaced):
        return "rule"
    went_wrong = grounds.said or any(each.kind == "pitfall" for each in _warned_of(line, grounds))
    return "pitfall" if went_wrong and line.kind != "step" else None


def _warned_of(line: NewLine, grounds: Grounds) -> Sequence[Lesson]:
    """A line of another kind does not become a pitfall by only citing one."""
    return grounds.lessons if line.kind == "pitfall" else grounds.replaced


def _section(kind: Kind, home: str, stated: Lesson | None) -> Section:
    if home != PROFILE:
        return "Reflect" if kind == "pitfall" else "Approach"
    if stated and (stated.kind == kind or stated.section in RULE_SECTIONS):
        return stated.section
    return "Preferences" if kind in ("rule", "routine") else "Project"


def _commonest_error(lessons: Sequence[Lesson]) -> Trigger | None:
    """A learner never writes an error's trigger. It comes from a call that failed."""
    votes: Counter[Trigger] = Counter()
    for lesson in lessons:
        if lesson.kind == "pitfall" and lesson.trigger:
            votes[lesson.trigger] += max(lesson.support, 1)
    by_error: Counter[str] = Counter()
    for trigger, number in votes.items():
        by_error[trigger.error] += number
    return max(votes, key=lambda each: (by_error[each.error], votes[each]), default=None)


def _risk(lesson: Lesson, grounds: Grounds) -> str:
    """It is judged as any learned lesson is, but for what a person has asked for themselves."""
    said = "\n".join(grounds.said)
    if lesson.text in said:
        return ""
    text = lesson.text
    if lesson.kind != "pitfall" or grounds.has_verdict:
        bans = [ban for each in grounds.said for ban in bans_in(each)]

        def unless_asked_for(found: re.Match[str]) -> str:
            is_asked_for = found[1] in said and not forbids(bans, f"Run {found[0]}.", "")
            return "it" if is_asked_for else found[0]

        text = _LITERAL.sub(unless_asked_for, text)
    return doubt(lesson.but(section="Reflect", text=text))
