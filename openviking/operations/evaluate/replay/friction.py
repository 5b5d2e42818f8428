"""What a session cost its user, whatever memory had to say: errors, requests and rules."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime

from openviking.domain.messages import Message
from openviking.domain.trajectories import Asked, Sighting, Source, Trajectory
from openviking.domain.verdicts import judged
from openviking.learning.asking import asked_in
from openviking.learning.builtin.pitfalls import mishaps
from openviking.learning.builtin.reading import CallLog
from openviking.learning.builtin.rules import marked_rules, rules_in


@dataclass
class Friction:
    number: int
    project: str
    start: float
    end: float
    # Each error's first sighting by its key, with the cost of them all.
    errors: dict[str, Sighting] = field(default_factory=dict)
    asked: list[Asked] = field(default_factory=list)
    rules: list[str] = field(default_factory=list)

    def add(self, messages: Sequence[Message], offset: int, *, is_owners: bool) -> None:
        """`offset` is the number of messages in the session's earlier parts."""
        messages = judged(messages)
        log = CallLog(messages)
        for each in sorted(mishaps(log, log.calls), key=lambda each: each.messages[0]):
            if first := self.errors.get(each.key):
                cost = first.cost + each.cost
                self.errors[each.key] = first.but(cost=cost, fix=first.fix or each.fix)
            else:
                self.errors[each.key] = each.but(messages=(offset + each.messages[0],))
        if is_owners:
            self.asked += [e for e in asked_in(messages, log.calls) if not any(rules_in(e.text))]
            self.rules += [fact.text for fact in marked_rules(messages) if fact.text]

    def as_source(self) -> Source:
        said = Trajectory(
            name="",
            task="",
            outcome="unknown",
            first_message=0,
            last_message=0,
            asked=(*self.asked,),
        )
        return Source(
            self.number, "", said, datetime.fromtimestamp(self.start, UTC), None, self.number
        )
