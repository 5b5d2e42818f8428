"""Counts what memory said in each session, against the errors that the session repeated."""

from collections.abc import Sequence
from dataclasses import replace

from openviking.advice.lessons import ReadLesson
from openviking.advice.moments import Prompt
from openviking.domain.text import code_span, quoted
from openviking.domain.trajectories import Sighting
from openviking.operations.evaluate.replay.session import Said
from openviking.results.evaluation import RepeatedError, Replay

_COSTLIEST = 10


class Tally:
    def __init__(self, report: Replay) -> None:
        self._report = report
        # By project and key, the errors that a learned session had solved.
        self._solved: set[tuple[str, str]] = set()
        self._repeated: dict[tuple[str, str], RepeatedError] = {}

    def learn(self, project: str, mishaps: Sequence[Sighting]) -> None:
        for each in mishaps:
            if each.fix or each.kind in ("check", "refusal"):
                self._solved.add((project, each.key))

    def add(self, project: str, said: Sequence[Said], mishaps: Sequence[Sighting]) -> None:
        for each in said:
            self._count(each)
        first: dict[str, Sighting] = {}
        for mishap in sorted(mishaps, key=lambda each: each.messages[0]):
            first.setdefault(mishap.key, mishap)
        for key, mishap in first.items():
            if (project, key) in self._solved:
                self._count_repeat(project, mishap, _told_in_time(mishap, said))
        report = self._report
        tokens = report.brief_tokens + report.advice_tokens
        report.tokens_per_session = round(tokens / max(1, report.sessions))
        by_cost = sorted(self._repeated.values(), key=lambda each: -each.wasted_calls)
        report.costliest = by_cost[:_COSTLIEST]

    def _count(self, said: Said) -> None:
        report = self._report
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

    def _count_repeat(self, project: str, mishap: Sighting, lesson: ReadLesson | None) -> None:
        report = self._report
        report.repeats += 1
        report.told_in_time += bool(lesson)
        report.wasted_calls += mishap.cost
        error = f"{code_span(mishap.trigger.call)}: {quoted(mishap.trigger.error or mishap.text)}"
        old = self._repeated.get((project, mishap.key), RepeatedError(project, error, "", 0, 0, 0))
        self._repeated[project, mishap.key] = replace(
            old,
            lesson=lesson.text if lesson else old.lesson,
            sessions=old.sessions + 1,
            told_in_time=old.told_in_time + bool(lesson),
            wasted_calls=old.wasted_calls + mishap.cost,
        )


def _told_in_time(mishap: Sighting, said: Sequence[Said]) -> ReadLesson | None:
    """Before it struck, or for an error with a fix, as it struck.

    Advice that only repeats the error is never given, so it is not counted here either.
    """
    last = mishap.messages[0] if mishap.kind in ("error", "path") else mishap.messages[0] - 1
    told = (lesson for each in said if each.number <= last for lesson in each.answer.lessons)
    return next((lesson for lesson in told if lesson.key == mishap.key), None)
