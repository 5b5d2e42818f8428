"""Splits an archive into trajectories: one for each tool, job or program that it teaches about."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from openviking.domain.facts import statement
from openviking.domain.text import count, quoted, shorten
from openviking.domain.trajectories import Sighting, Trajectory
from openviking.learning.asking import asked_in, with_requests
from openviking.learning.builtin.forms import forms_that_worked
from openviking.learning.builtin.jobs import jobs_done, task_of
from openviking.learning.builtin.late_fixes import late_fixes
from openviking.learning.builtin.mistakes import mistake
from openviking.learning.builtin.pitfalls import mishaps, programs_that_worked
from openviking.learning.builtin.reading import CallLog
from openviking.learning.builtin.rules import marked_rules, rules_in
from openviking.learning.builtin.tools import tool_trajectories
from openviking.learning.calls import Call
from openviking.learning.learner import Extraction, ExtractionRequest

_TASK_CHARS = 160
_ANSWER = "answer_without_change"


def extract(request: ExtractionRequest) -> Extraction:
    log = CallLog(request.messages)
    late = late_fixes(request)
    found = [
        *tool_trajectories(log, request, late.findings),
        *_by_card(log, request, late.sightings),
    ]
    calls = [call for call in log.calls if call.kind != "note"]
    changes = [call for call in calls if call.kind in ("command", "edit")]
    if changes:
        found.append(_record(log, "work_on_files", changes, request))
    elif calls and not found:
        found.append(_record(log, _ANSWER, calls, request))
    if request.profile:
        # What a service's customer keeps asking for is the service's job, and no habit of theirs.
        asked = asked_in(request.messages, log.calls) if log.is_coding or not calls else []
        # A rule stands as a rule, which the user can take back.
        asked = [each for each in asked if not any(rules_in(each.text))]
        if asked and not found:
            task = shorten(asked[0].text, _TASK_CHARS)
            found.append(
                Trajectory(
                    name=_ANSWER,
                    task=task,
                    outcome=request.outcome or "unknown",
                    first_message=asked[0].message,
                    last_message=len(request.messages),
                )
            )
        # The last one is the record of the whole archive.
        found[-1:] = with_requests(found[-1:], asked)
        found += statement(marked_rules(request.messages))
    return Extraction(_summary(log, request), found)


def _by_card(
    log: CallLog, request: ExtractionRequest, late: Sequence[Sighting]
) -> Iterator[Trajectory]:
    """Their task is the job and not the request, so that search finds a card by its job."""
    by_card: dict[str, list[Sighting]] = defaultdict(list)
    own = mishaps(log, log.calls)
    # An error that struck again here has its sighting already.
    late = [each for each in late if not any(other.key == each.key for other in own)]
    for sighting in (*jobs_done(log), *own, *late):
        by_card[sighting.card].append(sighting)
    for card, sightings in by_card.items():
        shown = {number for each in sightings for number in each.messages}
        calls = [call for call in log.calls if call.message in shown and call.kind != "note"]
        has_worked = any(each.kind == "job" or each.fix for each in sightings)
        yield Trajectory(
            name=card,
            task=task_of(card),
            outcome=(request.outcome or "unknown") if has_worked else "failure",
            steps=log.steps(calls),
            errors=tuple(_error_text(each) for each in sightings if each.kind != "job"),
            tools=tuple(dict.fromkeys(each.trigger.call for each in sightings)),
            first_message=min(shown),
            last_message=max(shown),
            sightings=tuple(sightings),
        )


def _error_text(sighting: Sighting) -> str:
    what = quoted(sighting.trigger.error or sighting.text)
    if sighting.kind == "path":
        what = f"{what} does not exist"
    return f"{what}: {sighting.fix.advice}" if sighting.fix else what


def _record(
    log: CallLog, name: str, calls: Sequence[Call], request: ExtractionRequest
) -> Trajectory:
    """It teaches nothing, since rules cannot tell whether a change or an answer was right."""
    if any(call.is_on_machine for call in calls):
        start, asked = log.requests.latest(calls[0].message)
        task = shorten(log.root.local(asked), _TASK_CHARS)
    else:
        start, asked = log.requests.about("", calls[0].message)
        task = log.wording.prose(asked)
    mistakes = (mistake(log, call) for call in calls[-10:] if call.is_api and call.part.went_wrong)
    return Trajectory(
        name=name,
        task=task or name.replace("_", " "),
        outcome=request.outcome or "unknown",
        steps=log.steps(calls),
        errors=tuple(each.whole_text for each in mistakes if each),
        tools=tuple(dict.fromkeys(call.tool for call in calls)),
        first_message=start,
        last_message=len(request.messages),
        sightings=(*programs_that_worked(log), *forms_that_worked(log)),
    )


def _summary(log: CallLog, request: ExtractionRequest) -> str:
    """Particulars stay in: an agent goes on from this."""
    asked = [quoted(shorten(text, 200)) for _, text in log.requests.texts]
    if len(asked) > 6:
        asked[3:-3] = [f"({count(len(asked) - 6, 'more turn')})"]
    changes = [call for call in log.calls if call.kind in ("action", "command", "edit")]
    done = [
        f"{shorten(_with_arguments(call), 120)}"
        + (f" ({call.part.status})" if call.part.went_wrong else "")
        for call in changes[-8:]
    ]
    said = [message.text for message in request.messages if message.role == "assistant"]
    last_reply = next(filter(None, reversed(said)), "")
    lines = {
        "The user said": " ".join(asked),
        "The agent's last changes": "; ".join(done),
        "The agent's last reply": last_reply and quoted(shorten(last_reply, 300)),
        "Outcome": request.outcome,
    }
    return "\n".join(f"{label}: {text}" for label, text in lines.items() if text)


def _with_arguments(call: Call) -> str:
    if call.part.shell_line and not call.files:
        return call.part.shell_line[:200]
    return f"{call.tool} {', '.join(call.files) or call.part.arguments[:200]}"
