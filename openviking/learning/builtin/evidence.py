"""What several sessions saw, and the lesson that it earns."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from openviking.domain.lessons import Lesson
from openviking.domain.markdown import Section
from openviking.domain.trajectories import Sighting, Source
from openviking.domain.triggers import Trigger
from openviking.domain.trust.check import doubt
from openviking.learning.learner import ConsolidationRequest


class Seen(NamedTuple):
    source: Source
    sighting: Sighting


@dataclass(frozen=True)
class Earned:
    """A lesson that enough sessions bear out."""

    section: Section
    key: str
    text: str
    trigger: Trigger | None
    behind: Sequence[Seen]

    @property
    def is_harmless(self) -> bool:
        return not doubt(Lesson(id=0, section=self.section, text=self.text, trigger=self.trigger))


def all_seen(request: ConsolidationRequest, key: str) -> list[Seen]:
    """Oldest first."""
    sources = (*request.precedents.sources.get(key, ()), *request.sources)
    seen = (Seen(s, each) for s in sources for each in s.trajectory.sightings if each.key == key)
    return sorted(seen, key=lambda each: each.source.occurred_at)


def sessions_in(seen: Sequence[Seen]) -> int:
    return len({each.source.session for each in seen})


def grouped_by(seen: Sequence[Seen], by: Callable[[Sighting], str]) -> dict[str, list[Seen]]:
    groups: dict[str, list[Seen]] = defaultdict(list)
    for each in seen:
        groups[by(each.sighting)].append(each)
    return groups
