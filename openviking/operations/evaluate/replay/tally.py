"""Counts what one memory said in each session, against what the sessions repeated."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from openviking.advice.lessons import ReadLesson
from openviking.advice.moments import Prompt
from openviking.domain.gaps import has_error
from openviking.domain.grouping import words_in
from openviking.domain.routines import FEWEST_SESSIONS, repeated_requests
from openviking.domain.text import code_span, quoted, shorten
from openviking.domain.trajectories import Sighting
from openviking.operations.evaluate.replay.friction import Friction
from openviking.operations.evaluate.replay.session import ReplayedSession, Said
from openviking.results.evaluation import Difference, RepeatedError, Replay, ReplayedStop, Retyped

_MOST_LISTED = 10
_CALL_CHARS = 200
# A sentence states a rule again if it has this share of the rule's words.
_RESTATED = 0.7


class Tally:
    def __init__(self, report: Replay) -> None:
        self.report = report
        self._sessions: dict[str, list[Friction]] = defaultdict(list)
        # By a session's number: each lesson that it was told, and after which message.
        self._told: dict[int, list[tuple[int, ReadLesson]]] = {}

    def add(self, session: Friction, said: Sequence[Said], replayed: ReplayedSession) -> None:
        self._count_stops(session, replayed)
        self._sessions[session.project].append(session)
        self._told[session.number] = [(e.number, told) for e in said for told in e.answer.lessons]
        for each in said:
            self._count(each)
        report = self.report
        tokens = report.brief_tokens + report.advice_tokens
        report.tokens_per_session = round(tokens / max(1, report.sessions))

    def sum_up(self) -> None:
        """Whether something recurs shows only in the whole history, so all is counted anew."""
        report = self.report
        projects = self._sessions.items()
        errors = [each for pair in projects for each in self._errors(*pair)]
        report.repeats = sum(each.sessions for each in errors)
        report.told_in_time = sum(each.told_in_time for each in errors)
        report.wasted_calls = sum(each.wasted_calls for each in errors)
        report.costliest = sorted(errors, key=lambda e: (-e.wasted_calls, -e.told_in_time))[
            :_MOST_LISTED
        ]
        requests = [each for pair in projects for each in self._requests(*pair)]
        report.prompts_retyped = sum(each.sessions for each in requests)
        report.requests = sorted(requests, key=lambda each: -each.sessions)[:_MOST_LISTED]
        rules = [each for pair in projects for each in self._rules(*pair)]
        report.rules_restated = sum(each.sessions for each in rules)
        report.rules = sorted(rules, key=lambda each: -each.sessions)[:_MOST_LISTED]

    def differences(self, second: "Tally") -> list[Difference]:
        ours, theirs = self._times_told(), second._times_told()
        found = [Difference(*key, ours[key], theirs[key]) for key in sorted({*ours, *theirs})]
        differing = (each for each in found if each.first != each.second)
        return sorted(differing, key=lambda each: -abs(each.first - each.second))

    def _times_told(self) -> Counter[tuple[str, str]]:
        return Counter(
            (project, text)
            for project, sessions in self._sessions.items()
            for session in sessions
            for text in {lesson.text for _, lesson in self._told[session.number]}
        )

    def _count_stops(self, session: Friction, replayed: ReplayedSession) -> None:
        report = self.report
        report.working_calls += replayed.working_calls
        for _, part, lesson in replayed.stopped:
            call = shorten(part.shell_line or f"{part.name} {part.arguments}", _CALL_CHARS)
            report.stops.append(ReplayedStop(session.project, call, lesson.text, part.status))
        earlier = [each for each in self._sessions[session.project] if each.end <= session.start]
        stopped_at = {each.number for each in replayed.stopped}
        for key, error in session.errors.items():
            met = [each.errors[key] for each in earlier if key in each.errors]
            if error.kind == "error" and len(met) > 1 and any(each.fix for each in met):
                report.foreseeable += 1
                report.prevented += error.messages[0] in stopped_at

    def _count(self, said: Said) -> None:
        report = self.report
        tokens = said.answer.receipt.tokens
        if said.moment is None:
            report.sessions += 1
            report.briefs += bool(tokens)
            report.brief_tokens += tokens
            return
        report.advice_tokens += tokens
        if isinstance(said.moment, Prompt):
            report.prompts += 1
            report.advised_prompts += bool(tokens)
        else:
            report.calls += 1
            report.advised_calls += bool(tokens)

    def _errors(self, project: str, sessions: Sequence[Friction]) -> Iterator[RepeatedError]:
        meeting: dict[str, list[Friction]] = defaultdict(list)
        for session in sessions:
            for key in session.errors:
                meeting[key].append(session)
        for key, met in meeting.items():
            if not (later := _repeating(key, met)):
                continue
            told = [each for session in later if (each := self._told_of(session, key))]
            last = later[-1].errors[key]
            call = Counter(each.errors[key].trigger.call for each in met).most_common(1)[0][0]
            yield RepeatedError(
                project,
                f"{code_span(call)}: {quoted(last.trigger.error or last.text)}",
                told[-1].text if told else "",
                len(later),
                len(told),
                sum(each.errors[key].cost for each in later),
            )

    def _told_of(self, session: Friction, key: str) -> ReadLesson | None:
        """Before it struck, or for an error with a fix, as it struck."""
        met = session.errors[key]
        last = met.messages[0] if met.kind in ("error", "path") else met.messages[0] - 1
        told = (lesson for number, lesson in self._told[session.number] if number <= last)
        return next((lesson for lesson in told if _is_about(lesson, met)), None)

    def _requests(self, project: str, sessions: Sequence[Friction]) -> Iterator[Retyped]:
        for request in repeated_requests([each.as_source() for each in sessions]):
            later = sorted(request.trajectories)[1:]
            told = sum(self._was_briefed(number, request.phrase) for number in later)
            yield Retyped(project, request.wordings[0], len(later), told)

    def _rules(self, project: str, sessions: Sequence[Friction]) -> Iterator[Retyped]:
        # For each rule: its words, and whether each session that restated it had been told it.
        stated: dict[str, tuple[frozenset[str], list[bool]]] = {}
        for session in sessions:
            said = [words_in(text) for text in (*session.rules, *(e.text for e in session.asked))]
            for rule, again in stated.values():
                if any(_restates(each, rule) for each in said):
                    again.append(self._was_briefed(session.number, rule))
            for text in session.rules:
                if not any(_restates(words_in(text), rule) for rule, _ in stated.values()):
                    stated[text] = (words_in(text), [])
        for text, (_, again) in stated.items():
            if again:
                yield Retyped(project, text, len(again), sum(again))

    def _was_briefed(self, session: int, words: frozenset[str]) -> bool:
        briefed = (lesson for number, lesson in self._told[session] if not number)
        return any(_restates(words_in(lesson.text), words) for lesson in briefed)


def _repeating(key: str, met: Sequence[Friction]) -> list[Friction]:
    """The sessions that could have known better. An error that edits end is new work each time."""
    sightings = [each.errors[key] for each in met]
    edited = sum(each.ended_by == "edit" for each in sightings)
    is_in_the_way = len(met) >= FEWEST_SESSIONS and 3 * edited <= len(met)
    ends = [
        session.end
        for session, each in zip(met, sightings, strict=True)
        if is_in_the_way or each.fix or each.kind in ("check", "refusal")
    ]
    known = min(ends, default=None)
    first = next((each for each in met if each.end == known), None)
    return [each for each in met if known is not None and each is not first and known <= each.start]


def _is_about(lesson: ReadLesson, met: Sighting) -> bool:
    """A model's lesson has no key, and is known by its error."""
    printed = " ".join([met.trigger.error, *met.notes])
    is_same_error = has_error(lesson.error, printed) or has_error(met.trigger.error, lesson.error)
    return lesson.key == met.key or is_same_error


def _restates(said: frozenset[str], rule: frozenset[str]) -> bool:
    return len(said & rule) >= _RESTATED * len(rule)
