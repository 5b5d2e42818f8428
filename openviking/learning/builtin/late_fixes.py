"""Finds what this archive did about failures just before it, since a commit may fall anywhere.

The earlier archive has taught all that it showed. So only what ends in this one is kept, and it
cites only this one's messages.
"""

from collections.abc import Sequence
from typing import NamedTuple

from openviking.domain.trajectories import Finding, Sighting
from openviking.learning.builtin.mistakes import mistake
from openviking.learning.builtin.pitfalls import mishaps
from openviking.learning.builtin.reading import CallLog
from openviking.learning.learner import ExtractionRequest


class LateFixes(NamedTuple):
    sightings: Sequence[Sighting] = ()
    # Each is about the service's tool that is its `before_call`.
    findings: Sequence[Finding] = ()


def late_fixes(request: ExtractionRequest) -> LateFixes:
    if not any(tool.went_wrong for message in request.lead_in for tool in message.tools):
        return LateFixes()
    cut = len(request.lead_in)
    log = CallLog([*request.lead_in, *request.messages])
    failed = [call for call in log.calls if call.message <= cut and call.part.went_wrong]

    def own(numbers: Sequence[int]) -> tuple[int, ...]:
        return tuple(number - cut for number in numbers if number > cut)

    sightings = (each.but(messages=own(each.messages)) for each in mishaps(log, failed))
    mistakes = filter(None, (mistake(log, call) for call in failed if call.is_api))
    findings = (each.but(messages=own(each.messages)) for each in mistakes)
    return LateFixes(
        [each for each in sightings if each.messages], [each for each in findings if each.messages]
    )
