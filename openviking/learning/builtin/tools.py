"""One trajectory for each of a service's tools with which the agent changed something."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from openviking.domain.digests import digest
from openviking.domain.text import quoted, shorten, terms
from openviking.domain.trajectories import Finding, Outcome, Trajectory, trajectory_name
from openviking.learning.builtin.approach import approach
from openviking.learning.builtin.mistakes import mistake
from openviking.learning.builtin.reading import CallLog
from openviking.learning.builtin.requests import has_verb_of
from openviking.learning.calls import Call
from openviking.learning.learner import ExtractionRequest

_MOST_ATTEMPTS = 100


def tool_trajectories(
    log: CallLog, request: ExtractionRequest, late: Sequence[Finding]
) -> Iterator[Trajectory]:
    """`late` are mistakes from before this archive that it put right."""
    by_tool: dict[str, list[Call]] = defaultdict(list)
    for call in log.calls:
        if call.is_api:
            by_tool[call.tool].append(call)
    for every in by_tool.values():
        attempts = every[-_MOST_ATTEMPTS:]
        found = (mistake(log, call) for call in attempts if call.part.went_wrong)
        mistakes = [each for each in late if each.before_call == attempts[0].tool]
        mistakes += filter(None, found)
        # A lookup is worth a card only if it failed and was then put right.
        if attempts[0].kind == "action" or any(each.items for each in mistakes):
            yield _trajectory(log, attempts, mistakes, request)


def _trajectory(
    log: CallLog, attempts: Sequence[Call], mistakes: Sequence[Finding], request: ExtractionRequest
) -> Trajectory:
    first, last = attempts[0], attempts[-1]
    worked = [call for call in attempts if call.worked]
    start, asked = log.requests.about(first.tool, first.message)
    asked = log.wording.prose(asked)
    outcome: Outcome = "unknown"
    if worked:
        outcome = request.outcome or "unknown"
    elif any(call.part.went_wrong for call in attempts):
        outcome = "failure"
    findings = list(mistakes)
    # A request that has the tool's own verb shows what it is for, whatever the outcome.
    is_telling = outcome != "failure" or has_verb_of(asked, first.tool)
    if worked and asked and is_telling and not _is_for_another(log, asked, first):
        key = f"request:{digest(*terms(asked))[:8]}"
        text = f"A user asked: {quoted(asked)}"
        findings.append(Finding(section="Situation", key=key, text=text, messages=(start,)))
    if worked and outcome != "failure":
        findings += [finding for call in worked for finding in approach(log, call)]
    if log.is_coding:
        # There a request, a yes or an earlier lookup is seldom about the tool.
        # And an error that was ended by another argument has said all that there is to say.
        findings = [each for each in mistakes if "".join(each.items).startswith("after ")]
    lookups = [c for c in log.before(last) if c.message >= start and c.kind == "lookup"]
    calls = sorted(
        {c.position: c for c in (*lookups, *attempts)}.values(), key=lambda c: c.position
    )
    return Trajectory(
        name=trajectory_name(first.tool),
        task=asked or shorten(_last_said(request.earlier_summary), 160) or first.tool,
        outcome=outcome,
        steps=log.steps(calls),
        errors=tuple(dict.fromkeys(each.whole_text for each in mistakes)),
        tools=tuple(dict.fromkeys(call.tool for call in calls)),
        first_message=min(start, calls[0].message),
        last_message=last.message,
        findings=tuple({(each.key, each.items): each for each in findings}.values()),
    )


def _last_said(summaries: str) -> str:
    """The last of them. Each of this learner's begins with what the user said."""
    return summaries[max(0, summaries.rfind("The user said: ")) :]


def _is_for_another(log: CallLog, asked: str, call: Call) -> bool:
    nearby = (c for c in (*log.before(call), *log.after(call)) if c.kind == "action")
    return not has_verb_of(asked, call.tool) and any(has_verb_of(asked, c.tool) for c in nearby)
