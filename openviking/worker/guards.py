"""Gives lessons the guards that the history bears out, and takes back those that it does not.

A lesson is tried once in each wording. So a guard that was dropped, or that a person deleted, does
not come back.

A guard is made from a lesson's text and the stored calls, and not by a learner. So every lesson
passes the same backtest, whoever wrote it.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from sqlalchemy import Connection

from openviking.domain.cards import Change
from openviking.domain.digests import digest, session_key
from openviking.domain.guards import Guard
from openviking.domain.lessons import Lesson, fingerprint
from openviking.domain.steps import Step
from openviking.domain.trust.check import may_earn_a_guard
from openviking.errors import LearningError
from openviking.guarding.backtest import Backtest
from openviking.guarding.proposals import guard_against, guards_for
from openviking.guarding.reading import PendingCall
from openviking.store import handbooks
from openviking.store.cards import cards, lineage, reviews
from openviking.store.cards.cards import NewRevision, StoredCard
from openviking.store.files.reconcile import FileReconciler
from openviking.store.handbooks import GuardTrial
from openviking.store.sessions import past_calls
from openviking.store.usage import stops
from openviking.store.work import steps

AUTHOR = "guard"
_SOURCES_OF_A_PITFALL = 2


@dataclass
class _Case:
    stored: StoredCard
    lesson: Lesson
    backtests: list[Backtest]
    # Calls up to this archive have been seen in an earlier run.
    since: int = 0
    # For a rule in prose: the sessions in which it was said, whose calls may show what it means.
    said_in: Sequence[int] = ()

    @property
    def winner(self) -> Backtest | None:
        return next((each for each in self.backtests if each.has_passed), None)


@dataclass
class GuardKeeper:
    db: Connection
    files: FileReconciler
    scope_id: int
    review: bool
    # By a lesson's text, the guard that a model has proposed for it.
    proposed: Mapping[str, Guard] = field(default_factory=dict)

    def run(self) -> None:
        db, scope_id = self.db, self.scope_id
        every = cards.all_live(db, scope_id)
        # Only these scopes have calls of their own to try a guard against.
        own = (e for e in every if not (e.address.scope.is_shared or e.address.scope.is_personal))
        live = [each for each in own if not each.card.pinned]
        known = handbooks.guard_trials(db, scope_id)
        trials = dict(known)
        cases = list(self._cases(live, known))
        self._find_meanings([each for each in cases if each.said_in])
        self._backtest([each for each in cases if each.backtests])
        newest = past_calls.newest_archive(db, scope_id)
        for case in cases:
            winner = case.winner
            guard = replace(winner.guard, once=True) if winner else None
            if guard == case.lesson.guard or self._write(case, guard):
                wording = fingerprint(case.lesson.text)
                trial = GuardTrial(wording=wording, guard=_mark(guard), archive=newest)
                if winner:
                    trial = trial.but(failed=winner.failed, worked=winner.worked)
                trials[_key(case.stored, case.lesson)] = trial
        if trials != known:
            handbooks.save_guard_trials(db, scope_id, trials)
        handbooks.note_guards(db, scope_id, are_due=False)

    def _cases(
        self, live: Sequence[StoredCard], trials: Mapping[str, GuardTrial]
    ) -> Iterator[_Case]:
        for stored in live:
            for lesson in stored.card.lessons:
                trial = trials.get(_key(stored, lesson))
                is_as_left = _mark(lesson.guard) == (trial.guard if trial else "")
                if lesson.pinned or not is_as_left:
                    continue
                if not trial or trial.wording != fingerprint(lesson.text):
                    if lesson.guard or lesson.text in self.proposed or _is_ripe(lesson):
                        yield self._first_trial(stored, lesson)
                elif lesson.guard:
                    yield self._later_trial(stored, lesson, lesson.guard, trial)

    def _first_trial(self, stored: StoredCard, lesson: Lesson) -> _Case:
        guards = guards_for(lesson) if may_earn_a_guard(lesson) else []
        if proposed := self.proposed.get(lesson.text):
            guards.insert(0, proposed)
        if lesson.kind == "pitfall" and lesson.trigger:
            return _Case(stored, lesson, [Backtest(each, lesson.trigger.error) for each in guards])
        said_in = lineage.sessions_behind(self.db, [stored.id]).get((stored.id, lesson.id), ())
        backtests = [Backtest(each, excused=said_in) for each in guards]
        return _Case(stored, lesson, backtests, said_in=() if guards else said_in)

    def _later_trial(
        self, stored: StoredCard, lesson: Lesson, guard: Guard, trial: GuardTrial
    ) -> _Case:
        """Where it was live, its own record counts. Other new sessions are a backtest."""
        db, scope_id, row = self.db, self.scope_id, (stored.id, lesson.id)
        record = stops.by_guard(db, scope_id).get(row)
        if record and record.is_often_overridden:
            return _Case(stored, lesson, [])
        stopped_in = stops.sessions_with_one(db, scope_id, row)
        names = past_calls.names_of(db, scope_id, trial.archive)
        excused = {number for number, name in names.items() if session_key(name) in stopped_in}
        if lesson.kind == "rule":
            excused.update(lineage.sessions_behind(db, [stored.id]).get(row, ()))
        error = lesson.trigger.error if lesson.trigger else ""
        backtest = Backtest(guard, error, excused, trial.failed, trial.worked)
        return _Case(stored, lesson, [backtest], trial.archive)

    def _find_meanings(self, cases: Sequence[_Case]) -> None:
        wanted = {session for case in cases for session in case.said_in}
        for part, session in past_calls.of_sessions(self.db, wanted):
            call = PendingCall(part.name, part.input)
            for case in (e for e in cases if session in e.said_in and not e.backtests):
                if guard := guard_against(case.lesson.text, call):
                    case.backtests.append(Backtest(guard, excused=case.said_in))

    def _backtest(self, cases: Sequence[_Case]) -> None:
        if not cases:
            return
        since = min(each.since for each in cases)
        for past in past_calls.of_sessions_since(self.db, self.scope_id, since):
            call = PendingCall(past.part.name, past.part.input)
            for case in cases:
                # A verdict against a session is an objection, which only a rule can answer.
                is_settled = past.archive <= case.since
                is_objected_to = past.has_failed and case.lesson.kind != "pitfall"
                for each in case.backtests:
                    each.see(
                        past.session, call, past.part, counts=not (is_settled or is_objected_to)
                    )

    def _write(self, case: _Case, guard: Guard | None) -> bool:
        """False if a person has changed the lesson or broken its file. It is then tried again."""
        try:
            stored = self.files.open_card(case.stored.card.name)
        except LearningError:
            return False
        old = stored.card.lesson(case.lesson.id)
        if not old or old.face != case.lesson.face:
            return False
        # Under review a person decides, unless the lesson is theirs. It then always stops.
        waits = self.review and guard and not old.protected
        lesson = old.but(guard=replace(guard, once=False) if guard and waits else guard)
        card = stored.card.but(
            lessons=tuple(lesson if e is old else e for e in stored.card.lessons)
        )
        remark = (
            "the history bears out its guard" if guard else "its guard stopped calls that worked"
        )
        change = Change(op="revise", lesson=lesson, was=old.text)
        step_id = steps.save(self.db, Step("other"))
        revision = NewRevision(AUTHOR, card, [change], step_id, remark=remark)
        if waits:
            reviews.propose(self.db, stored, revision)
        else:
            cards.revise(self.db, stored, revision)
        return True


def _is_ripe(lesson: Lesson) -> bool:
    return may_earn_a_guard(lesson) and (
        lesson.kind == "rule" or lesson.support >= _SOURCES_OF_A_PITFALL
    )


def _key(stored: StoredCard, lesson: Lesson) -> str:
    return f"{stored.id} {lesson.id}"


def _mark(guard: Guard | None) -> str:
    return digest(repr(guard))[:8] if guard else ""
