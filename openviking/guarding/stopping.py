"""Which guard stops a call, and what the agent is then told."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from openviking.advice.lessons import ReadGuard, ReadLesson
from openviking.advice.receipts import Receipt, ToldLesson
from openviking.domain.recalled import STOPPED, mark
from openviking.domain.text import code_span
from openviking.guarding.calls import ANY_EDIT, might_match, needles_of
from openviking.guarding.reading import PendingCall

_MOST_REASONS = 3
_INSIST = "This was learned from earlier sessions. If it does not apply here, repeat the call."
_STANDS = "A person has set this. Do not get round it in another way: ask them if you must."


class Past(NamedTuple):
    """What a session has done so far."""

    # Whether it has made the call that this lesson's guard asks for first.
    has_cleared: Callable[[ReadLesson], bool]
    # Whether this lesson's learned guard is not to stop it again.
    is_spent: Callable[[ReadLesson], bool]


class Ruling(NamedTuple):
    # Lessons whose guards stop the call, and those that it breaks and is let through.
    stopping: Sequence[ReadLesson] = ()
    overridden: Sequence[ReadLesson] = ()
    # Those whose guard asks for this very call, first or at the end.
    cleared: Sequence[ReadLesson] = ()

    @property
    def text(self) -> str:
        """Its first line stays in the stored session, and shows that the call never ran."""
        if not self.stopping:
            return ""
        lines = [each.text + _instead(each.guard) for each in self.stopping[:_MOST_REASONS]]
        lines.append(_INSIST if all(each.guard.once for each in self.stopping) else _STANDS)
        reasons = mark("\n".join(dict.fromkeys(lines)))
        return f"{STOPPED}\n{reasons}"

    def receipt(self, session: str, agent: str) -> Receipt:
        shown = list(map(ToldLesson.of, self.stopping))
        overridden = [each.id for each in self.overridden]
        return Receipt("check", session, agent, shown, overridden=overridden)


def rule_on(call: PendingCall, guarded: Iterable[ReadLesson], past: Past) -> Ruling:
    stopping, overridden, cleared = list[ReadLesson](), list[ReadLesson](), list[ReadLesson]()
    for lesson in guarded:
        guard = lesson.guard
        if not might_match(needles_for(guard), call.haystack):
            continue
        if is_broken_by(call, guard) and not (guard.first and past.has_cleared(lesson)):
            is_spent = guard.once and past.is_spent(lesson)
            (overridden if is_spent else stopping).append(lesson)
        elif (wanted := guard.first or guard.finish) and call.places_of(wanted):
            cleared.append(lesson)
    return Ruling(stopping, (), ()) if stopping else Ruling((), overridden, cleared)


def is_broken_by(call: PendingCall, guard: ReadGuard) -> bool:
    """By the call alone. What must come first counts only if it is earlier in the same line."""
    if (guard.path or guard.text) and call.writes(guard.path, guard.text):
        return True
    literal = guard.call or guard.typed
    places = (
        call.places_of(literal, as_typed=not guard.call, unless=guard.unless) if literal else []
    )
    firsts = call.places_of(guard.first) if places and guard.first else []
    return bool(places) and not (firsts and firsts[0] <= places[0])


def needles_for(guard: ReadGuard) -> list[list[str]]:
    """A call concerns the guard only if it has all of one of these."""
    calls = (guard.call, guard.typed, guard.first, guard.finish)
    found = [needles_of(each) for each in calls if each]
    if guard.text:
        found.append([ANY_EDIT, *needles_of(guard.text)[:1]])
    elif guard.path:
        # A file may have any one of several endings.
        found += [[ANY_EDIT, *needles_of(each)] for each in guard.path.replace(",", " ").split()]
    return found


def sent_back(unfinished: Sequence[ReadLesson]) -> str:
    lines = [
        f"{e.text} You have edited files since the last {code_span(e.guard.finish)}."
        for e in unfinished
    ]
    return mark("\n".join(lines[:_MOST_REASONS])) if lines else ""


def _instead(guard: ReadGuard) -> str:
    if guard.first:
        return f" Call {code_span(guard.first)} first."
    if guard.path and not guard.text:
        return f" Leave {code_span(guard.path)} as it is."
    return f" Leave out {code_span(guard.text)}." if guard.text else ""
