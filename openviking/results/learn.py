"""What an agent is given while it does the learner's work."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class LearningJob:
    """What is left of the job. Requests and tokens are estimates."""

    # The sessions that are still to be read, and those that an agent has read.
    sessions: int
    sessions_read: int
    # How many of the first sessions hold four fifths of the friction that is left.
    worst_sessions: int
    requests: int
    # What the agent has to read, without the instructions.
    tokens: int
    # The requests that it takes to read only the worst sessions, and to finish.
    worst_requests: int
    # Whether the handbook has yet to see what was learned.
    handbook_due: bool
    # The ids of the requests that are out with an agent.
    out: list[str]
    # The archives that it leaves out: unfinished, undone, shared, or learned by a model.
    passed_over: int


@dataclass(frozen=True)
class Handout:
    """A page of a request or of its instructions. With no `id`, `text` says why there is none."""

    text: str
    id: str | None = None
    # The name of its instructions. Requests with the same name have the same ones.
    instructions: str | None = None
    page: int = 1
    pages: int = 1


@dataclass(frozen=True)
class TakenReply:
    """What became of a reply."""

    text: str
    # Why parts of it were left out.
    remarks: list[str] = field(default_factory=list)
    # For the handbook, the id to pass to `undo`.
    undo: str | None = None
