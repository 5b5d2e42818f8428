"""Follows a model's references from a lesson to a step, and from a step to its messages.

A trigger is taken from the failed call that is referred to. The model never writes one, and the
call that it names for a lesson to precede must be one that its sources show.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import PurePosixPath

from openviking.domain.cards import Citations
from openviking.domain.diagnostics import read_lines
from openviking.domain.digests import digest
from openviking.domain.edits import decisive
from openviking.domain.gaps import GAP
from openviking.domain.text import one_line, terms
from openviking.domain.trajectories import Basis, Sighting, Source, Trajectory
from openviking.domain.triggers import MAX_TRIGGER_CHARS, Trigger
from openviking.domain.verdicts import cause_of, printed
from openviking.learning.calls import Call, leaves
from openviking.learning.errors import fixed_part
from openviking.learning.learner import ConsolidationRequest
from openviking.learning.lint import violations

_NUMBERS = re.compile(r"(?: ?\[\d{1,6}(?:[-–, ]+\d{1,6})*\],?)+\.?$")
_REFERENCE = re.compile(r"\b(?:(T\d{1,4})[. :]?)?([SE])(\d{1,3})\b", re.IGNORECASE)
_MOST_CITED = 6
# Two sessions state the same if they share this much of their words, and all that is decisive.
_AGREEING = 0.6


def split_basis(text: str, shown: set[int], calls: Sequence[Call]) -> tuple[str, Basis]:
    """A step or an error without the numbers that end it. Only those in `shown` count."""
    found = _NUMBERS.search(text[-200:])
    if not found:
        return text, Basis()
    text = text[: -len(found[0])].rstrip()
    numbers = sorted(shown.intersection(map(int, re.findall(r"\d+", found[0]))))[:_MOST_CITED]
    failed = (c for c in calls if c.message in numbers and c.part.status == "failed")
    trigger = next((_trigger(call, text) for call in failed), None)
    return text, Basis(messages=tuple(numbers), trigger=trigger)


def _trigger(call: Call, account: str) -> Trigger:
    """`account` is the model's. It picks among the errors that the call printed."""
    told = set(terms(account))
    output = printed(call.part)
    if not call.runs:
        cause = cause_of(call.part)
        for _, value in leaves(call.arguments):
            if isinstance(value, str) and len(value) > 2:
                cause = re.sub(rf"(?<!\w){re.escape(value)}(?!\w)", GAP, cause)
        return Trigger(call=call.tool, error=fixed_part(cause))
    name = next((run for run in call.runs if not run.is_chore), call.runs[0]).call
    for each in violations(output):
        if told.issuperset(terms(each.rule)[-1:]):
            return Trigger(call=name, editing=PurePosixPath(each.file).suffix)
    causes = [cause_of(call.part), *(e.text for e in read_lines(output) if e.kind == "cause")]
    cause = max(causes, key=lambda each: len(told.intersection(terms(fixed_part(each)))))
    return Trigger(call=name, error=fixed_part(cause))


@dataclass
class Support:
    cited: Citations = field(default_factory=dict)
    trigger: Trigger | None = None


def support_for(references: str, request: ConsolidationRequest, labels: Sequence[str]) -> Support:
    """`references` are such as "S2 E1", or in a batch "T3.S2". `labels` are the entry's sources."""
    own = [each.strip("[] ").upper() for each in labels]
    sources = dict(zip(request.labels or [""], request.sources, strict=True))
    label = own[0] if len(own) == 1 else ""
    support = Support()
    for given, kind, number in _REFERENCE.findall(references.upper()):
        label = given if given and request.labels else label
        source = sources.get(label) if label in own or not request.labels else None
        if source and (basis := _basis(source.trajectory, kind, int(number))):
            known = support.cited.get(source.id, ())
            support.cited[source.id] = tuple(sorted({*known, *basis.messages}))
            support.trigger = support.trigger or basis.trigger
    return support


def known_call(named: str | None, request: ConsolidationRequest) -> str:
    """The call that a model names, if a trajectory or a card of the request has it too."""
    call = one_line(named or "").strip("` ")[:MAX_TRIGGER_CHARS]
    if not call:
        return ""
    for source in request.sources:
        for tool in source.trajectory.tools:
            if call in (tool, tool.rpartition("__")[2]):
                return tool
    trajectories = [source.trajectory for source in request.sources]
    texts = [text for each in trajectories for text in (*each.steps, *each.errors)]
    texts += [f"{e.text} {e.before_call}" for card in request.cards for e in card.lessons]
    is_shown = re.search(rf"(?<![\w-]){re.escape(call)}(?![\w-])", "\n".join(texts))
    return call if is_shown else ""


def _basis(trajectory: Trajectory, kind: str, number: int) -> Basis | None:
    steps = len(trajectory.steps)
    own = trajectory.bases[:steps] if kind == "S" else trajectory.bases[steps:]
    return own[number - 1] if 0 < number <= len(own) else None


def job_sighting(name: str) -> Sighting:
    return Sighting(kind="request", key=f"request:{digest(name)}", card=name)


def sessions_with_job(request: ConsolidationRequest, source: Source) -> int:
    """In how many sessions this job is known to have come up, its own among them."""
    name = source.trajectory.name
    earlier = request.precedents.sources.get(job_sighting(name).key, ())
    return len({e.session for e in (*earlier, *request.sources) if e.trajectory.name == name})


def claims(trajectory: Trajectory) -> Iterator[Sighting]:
    """The steps that state a limit or a condition. Later sessions may agree with them."""
    name = trajectory.name
    for text in trajectory.steps:
        if decisive(text):
            yield Sighting(kind="claim", key=f"claim:{name}", card=name, text=text)


def agreeing_sessions(request: ConsolidationRequest, source: Source, step: str) -> int:
    """How many other sessions state what this step does."""
    key = f"claim:{source.trajectory.name}"
    if not any(each.text == step for each in source.trajectory.sightings):
        return 0
    ours = set(terms(step))

    def agrees(text: str) -> bool:
        theirs = set(terms(text))
        is_close = len(ours & theirs) >= _AGREEING * max(len(ours), len(theirs))
        return is_close and decisive(text) == decisive(step)

    others = (*request.precedents.sources.get(key, ()), *request.sources)
    sessions = {o.session for o in others if any(agrees(e.text) for e in o.trajectory.sightings)}
    return len(sessions - {source.session})
