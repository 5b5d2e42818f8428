"""Splitting an archive into one trajectory for each kind of change that the agent made."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from openviking.domain.names import digest
from openviking.domain.text import count, quoted, shorten, terms
from openviking.domain.trajectories import Finding, Outcome, Trajectory, trajectory_name
from openviking.learning.builtin.approach import approach
from openviking.learning.builtin.calls import Call
from openviking.learning.builtin.mistakes import mistake
from openviking.learning.builtin.reading import CallLog
from openviking.learning.builtin.requests import has_verb_of
from openviking.learning.learner import Extraction, ExtractionRequest

CAUTION = "caution"

_MOST_ATTEMPTS = 100
_MOST_STEPS = 30


def extract(request: ExtractionRequest) -> Extraction:
    reading = CallLog(request.messages)
    found = [
        _trajectory(reading, attempts[-_MOST_ATTEMPTS:], request)
        for attempts in reading.by_intent()
        if _is_worth_a_card(reading, attempts)
    ]
    lookups = [call for call in reading.calls if call.kind != "note"]
    if lookups and not found:
        found.append(_answer(reading, lookups, request))
    return Extraction(_summary(reading, request), found)


def _is_worth_a_card(reading: CallLog, attempts: Sequence[Call]) -> bool:
    """Changes are. So is a chore or a lookup that failed and was then put right."""
    if any(call.kind in ("action", "command", "edit") for call in attempts):
        return True
    # A shell's lookups, such as grep, fail as a way of answering.
    failures = (
        c for c in attempts if c.part.status == "failed" and (c.kind == "chore" or not c.command)
    )
    return any(mistake(reading, call).items for call in failures)


def _trajectory(
    reading: CallLog, attempts: Sequence[Call], request: ExtractionRequest
) -> Trajectory:
    first, last = attempts[0], attempts[-1]
    worked = [call for call in attempts if call.worked]
    failed = [call for call in attempts if call.part.went_wrong]
    if first.command or first.files:
        start, asked = reading.requests.latest(first.message)
    else:
        start, asked = reading.requests.about(first.tool, first.message)
    asked = reading.wording.prose(asked)
    outcome: Outcome = "failure" if failed else "unknown"
    if worked:
        outcome = request.outcome or "success"
    # A declined edit says nothing about later ones, unless the user said why.
    telling = (
        c
        for c in failed
        if c.part.status == "failed" or not c.files or reading.wording.refusal_reason(c)
    )
    mistakes = [mistake(reading, call) for call in telling]
    findings = [_purpose(first), *mistakes]
    if worked and outcome != "failure":
        if _is_example(reading, asked, first):
            key = f"request:{digest(*terms(asked))[:8]}"
            findings.append(
                Finding(section="Situation", key=key, text=f"A user asked: {quoted(asked)}")
            )
        findings += [finding for call in worked for finding in approach(reading, call)]
    elif worked:
        findings.append(_caution(first))
    calls = [c for c in reading.before(last) if c.message >= start and c.kind == "lookup"]
    calls = sorted({c.position: c for c in (*calls, *attempts)}.values(), key=lambda c: c.position)
    return Trajectory(
        name=trajectory_name(first.intent.replace(" the ", " ")),
        task=asked or shorten(request.earlier_summary, 160) or first.intent,
        outcome=outcome,
        steps=_steps(reading, calls),
        errors=tuple(dict.fromkeys(whole_text(finding) for finding in mistakes)),
        tools=tuple(dict.fromkeys(call.tool for call in calls)),
        first_message=min(start, calls[0].message),
        last_message=last.message,
        # The purpose alone is no lesson.
        findings=tuple(dict.fromkeys(findings)) if findings[1:] else (),
    )


def _answer(reading: CallLog, calls: Sequence[Call], request: ExtractionRequest) -> Trajectory:
    """A record of a session that changed nothing. Rules cannot tell if its answer was right."""
    start, asked = reading.requests.about("", calls[0].message)
    return Trajectory(
        name="answer_without_change",
        task=reading.wording.prose(asked) or "Look something up",
        outcome=request.outcome or "unknown",
        steps=_steps(reading, calls),
        errors=tuple(whole_text(mistake(reading, c)) for c in calls[-10:] if c.part.went_wrong),
        tools=tuple(dict.fromkeys(call.tool for call in calls)),
        first_message=start,
        last_message=len(request.messages),
    )


def whole_text(finding: Finding) -> str:
    return finding.text + (f"{finding.joiner.join(finding.items)}." if finding.items else "")


def _is_example(reading: CallLog, asked: str, call: Call) -> bool:
    """Whether the request shows when this call is wanted."""
    if call.runs:
        # A coding request leads to all sorts of commands, so it stands only for one that it names.
        return bool(set(terms(asked)) & set(terms(f"{call.intent} {call.runs.family}")) - {"run"})
    nearby = (c for c in (*reading.before(call), *reading.after(call)) if c.kind == "action")
    is_for_another = not has_verb_of(asked, call.tool) and any(
        has_verb_of(asked, c.tool) for c in nearby
    )
    return bool(asked) and not (call.files or is_for_another)


def _purpose(call: Call) -> Finding:
    if call.files or (call.command and call.command.job):
        text = f"You need to {call.intent}."
    else:
        text = f"The task calls for `{call.command.family if call.command else call.tool}`."
    return Finding(section="Situation", key="purpose", text=text)


def _caution(call: Call) -> Finding:
    subject = "The edits" if call.kind == "edit" else "The call"
    text = (
        f"{subject} went through in sessions that still failed, so being accepted "
        "is no proof of being right. Check the request and the rules first."
    )
    return Finding(section="Reflect", key=CAUTION, text=text)


def _steps(reading: CallLog, calls: Iterable[Call]) -> tuple[str, ...]:
    def describe(call: Call) -> str:
        detail = ", ".join(reading.files(call))
        if not (detail or call.command):
            detail = ", ".join(call.arguments)
        status = f": {call.part.status}" if call.part.went_wrong else ""
        return reading.label(call) + (f" ({detail})" if detail else "") + status

    runs = ((step, len(list(same))) for step, same in groupby(map(describe, calls)))
    return tuple(step + (f" ×{times}" if times > 1 else "") for step, times in runs)[-_MOST_STEPS:]


def _summary(reading: CallLog, request: ExtractionRequest) -> str:
    """Particulars stay in: an agent goes on from this."""
    asked = [quoted(shorten(text, 200)) for _, text in reading.requests.texts]
    if len(asked) > 6:
        asked[3:-3] = [f"({count(len(asked) - 6, 'more turn')})"]
    changes = [call for call in reading.calls if call.kind in ("action", "command", "edit")]
    done = [
        f"{shorten(call.command.text if call.command else _with_arguments(call), 120)}"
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
    return f"{call.tool} {', '.join(call.files) or call.part.arguments[:200]}"
