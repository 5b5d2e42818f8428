"""Weighs one error over the whole history: its fix, or else a line that says it keeps coming."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime
from itertools import takewhile

from openviking.domain.lessons import UNSOLVED
from openviking.domain.text import code_span, quoted
from openviking.domain.trajectories import CommandForm, Fix
from openviking.domain.triggers import Trigger
from openviking.domain.trust import commands
from openviking.learning.builtin.arguments import is_flag
from openviking.learning.builtin.evidence import Earned, Seen, all_seen, grouped_by, sessions_in
from openviking.learning.builtin.forms import always_had, difference
from openviking.learning.learner import ConsolidationRequest

_SESSIONS_FOR_A_LINE = 3
# An error with no fix is worth a line if it strikes one in this many of its command's sessions.
_RARE = 5
_MOST_PROOFS = 2


@dataclass(frozen=True)
class Recurrence:
    """The sessions that met one error, oldest first, and those in which its command worked."""

    key: str
    seen: Sequence[Seen]
    working: Sequence[Seen]
    working_dates: Sequence[datetime]

    @classmethod
    def of(cls, request: ConsolidationRequest, key: str, seen: Sequence[Seen]) -> "Recurrence":
        peers = _commonest(each.sighting.peers for each in seen)
        working = all_seen(request, peers)
        dates = [each.source.occurred_at for each in working if each.source in request.sources]
        return cls(key, seen, working, [*request.precedents.dates.get(peers, ()), *dates])

    def fix(self) -> Earned | None:
        """Of the fixes that enough sessions bear out, a harmless one comes first."""
        seen = self.seen
        fixed = [e for e in seen if e.sighting.fix and e.source.session_outcome != "failure"]
        believed = []
        # Sessions may type one flag with "=" or without it. The first one's spelling is told.
        groups = grouped_by(
            fixed, lambda each: each.fix.advice.replace("=", " ") if each.fix else ""
        )
        for group in groups.values():
            fixes = [each.sighting.fix for each in group if each.sighting.fix]
            needs = [e.needs_errors + e.needs_fixes for e in fixes if self._believes(e, group)]
            if needs:
                advice = fixes[0].advice
                # A session that ended the error in another way is no evidence against this one.
                earned = self._with_advice(advice, group, seen)
                rank = (earned.is_harmless, sessions_in(group), -min(needs), -len(advice), advice)
                believed.append((rank, earned))
        return max(believed, key=lambda each: each[0])[1] if believed else self._fix_by_contrast()

    def unsolved(self) -> Earned | None:
        """It names the flags that the command never worked with."""
        if sessions_in(self.seen) < _SESSIONS_FOR_A_LINE or self._is_in_the_work:
            return None
        own = self._of_commonest_command
        call = _common_start(own)
        had = always_had(_forms(own), _forms(self.working)) if self.working else []
        flags = [each for each in had if is_flag(each)]
        since = [date for date in self.working_dates if date >= self.seen[0].source.occurred_at]
        is_mended = bool(since) and min(since) > self.seen[-1].source.occurred_at
        is_scattered = 2 * sessions_in(own) < sessions_in(self.seen)
        is_specific = bool(flags) or all(each.sighting.is_specific for each in own)
        is_rare = is_mended or len(since) > _RARE * sessions_in(self.seen)
        if is_scattered or (is_rare and not is_specific):
            return None
        text = f"{code_span(' '.join([call, *flags]))} keeps failing with {self._error}."
        retried = [each for each in self.seen if each.sighting.ended_by == "retry"]
        # A check is safe to run again, and an unknown command may have done half of its work.
        is_safe = commands.is_harmless(call) or all(each.sighting.notes for each in retried)
        if is_safe and 3 * sessions_in(retried) >= sessions_in(self.seen):
            text += " It often passed when it was run again."
        trigger = Trigger(call=call, error=own[-1].sighting.trigger.error)
        return Earned("Reflect", self.key + UNSOLVED, text, trigger, self.seen)

    def _believes(self, fix: Fix, fixed: Sequence[Seen]) -> bool:
        return sessions_in(self.seen) >= fix.needs_errors and sessions_in(fixed) >= fix.needs_fixes

    def _fix_by_contrast(self) -> Earned | None:
        own = self._of_commonest_command
        working = [each for each in self.working if each.source.session_outcome != "failure"]
        fix = difference(_forms(own), _forms(working), own[-1].sighting.trigger.error)
        if self._is_in_the_work or not (fix and self._believes(fix, working)):
            return None
        return self._with_advice(fix.advice, own, [*self.seen, *working[-_MOST_PROOFS:]])

    def _with_advice(self, advice: str, fixed: Sequence[Seen], behind: Sequence[Seen]) -> Earned:
        last = fixed[-1].sighting
        if last.kind == "path":
            text = f"There is no {code_span(last.text)}: {advice}."
            return Earned("Reflect", self.key, text, last.trigger, behind)
        call = _common_start(fixed)
        text = f"If {code_span(call)} fails with {self._error}, {advice}."
        return Earned(
            "Reflect", self.key, text, Trigger(call=call, error=last.trigger.error), behind
        )

    @property
    def _error(self) -> str:
        """With the lines that explained it in most sessions."""
        notes = Counter(note for each in self.seen for note in each.sighting.notes)
        usual = [note for note, times in notes.items() if times > max(1, len(self.seen) / 2)]
        return quoted("; ".join([self.seen[-1].sighting.trigger.error, *usual]))

    @property
    def _is_in_the_work(self) -> bool:
        edited = [each for each in self.seen if each.sighting.ended_by == "edit"]
        return self.seen[0].sighting.kind == "path" or 3 * len(edited) > len(self.seen)

    @property
    def _of_commonest_command(self) -> list[Seen]:
        peers = _commonest(each.sighting.peers for each in self.seen)
        return [each for each in self.seen if each.sighting.peers == peers]


def _commonest(texts: Iterable[str]) -> str:
    counts = Counter(texts)
    return max(sorted(counts), key=counts.__getitem__)


def _forms(seen: Sequence[Seen]) -> list[CommandForm]:
    return [form for each in seen for form in each.sighting.forms]


def _common_start(seen: Sequence[Seen]) -> str:
    """The words with which the calls of the commonest program all begin."""
    calls = [each.sighting.trigger.call.split() for each in seen]
    program = _commonest(call[0] for call in calls)
    places = zip(*(call for call in calls if call[0] == program), strict=False)
    return " ".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, places))
