"""Trajectories: what the agent did about one intent in one archive."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Literal, get_args

from pydantic import BeforeValidator

from openviking.domain.base import Value
from openviking.domain.front_matter import front_matter, read_fields, with_front_matter
from openviking.domain.markdown import ProfileSection, Section, split_front_matter
from openviking.domain.names import safe_name
from openviking.domain.text import one_line, shorten
from openviking.domain.triggers import Trigger
from openviking.errors import InputError

Outcome = Literal["success", "failure", "partial", "unknown"]
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)


# The name of the trajectory that holds an archive's facts. It feeds the profile, with no call.
STATEMENT = "stated_facts"
# The name of the trajectory that stands for a comment on a session, so that a forget finds it.
COMMENT = "feedback_comment"


def trajectory_name(proposed: str) -> str:
    name = safe_name(proposed)
    return {STATEMENT: "state_facts", COMMENT: "comment_on_feedback"}.get(name, name)


def read_outcome(value: object) -> Outcome | None:
    if value is None:
        return None
    for outcome in OUTCOMES:
        if isinstance(value, str) and value.strip().lower() == outcome:
            return outcome
    raise InputError(f"the outcome {ascii(value)[:40]} is not one of {', '.join(OUTCOMES)}")


class Finding(Value):
    """Something that the builtin learner observed of a tool, ready to become a lesson.

    Findings with one `key` are one lesson. Their `items` pool into a list that ends `text`.
    """

    section: Section
    key: str
    text: str
    items: tuple[str, ...] = ()
    joiner: str = ", "
    trigger: Trigger | None = None
    before_call: str = ""
    # Why its items may be unsafe, if that does not show in their words.
    risk: str = ""
    # The numbers of the messages that show it.
    messages: tuple[int, ...] = ()

    @property
    def whole_text(self) -> str:
        return self.text + (f"{self.joiner.join(self.items)}." if self.items else "")


class Fix(Value):
    """What was changed before a failed job worked."""

    # An imperative, such as "add `--all`".
    advice: str
    # In how many sessions the error must have struck, and this fix have ended it, to be believed.
    needs_errors: int = 1
    needs_fixes: int = 1


class CommandForm(Value):
    """How a command was typed, without what it was run on."""

    # Its runner and its program.
    start: str
    # Its flags, each also with the word after it, and its variables, folder and script.
    parts: tuple[str, ...] = ()


class Sighting(Value):
    """Something whose worth depends on what other sessions saw. Those with one `key` are weighed
    together, whenever another arrives.
    """

    # "job": a command did a project's job. "error": a command failed. "check": a check rejected
    # some code. "path": a file was looked for in the wrong place. "worked": a command worked.
    # "claim": an agent stated a condition, in a session that did not succeed.
    # "request": a model saw this job asked for.
    # "refusal": the user refused a command, and named the program to use in its place.
    # "forms": the ways in which a command was typed when it worked.
    kind: Literal["job", "error", "check", "path", "worked", "claim", "request", "refusal", "forms"]
    key: str
    # The card that its lesson goes to, unless another already holds that.
    card: str
    # The command, the check's message, the wrong path, the claim or the user's reason.
    text: str = ""
    trigger: Trigger = Trigger()
    fix: Fix | None = None
    # The calls that it wasted.
    cost: int = 0
    messages: tuple[int, ...] = ()
    # For an error: what came between it and the command's next run without it, if no fix did.
    ended_by: Literal["", "edit", "retry"] = ""
    # For an error: whether it names one of the call's own arguments.
    is_specific: bool = False
    # For an error: the lines that explain it, and the key of the same command's "forms".
    notes: tuple[str, ...] = ()
    peers: str = ""
    forms: tuple[CommandForm, ...] = ()


class Basis(Value):
    """Where a model's step or error stands in the archive."""

    messages: tuple[int, ...] = ()
    trigger: Trigger | None = None


class Fact(Value):
    """Something that the user stated. A later fact with the same `subject` replaces it."""

    section: ProfileSection
    subject: str
    # Empty if the user has taken the fact back.
    text: str
    # What it matters for. With no text, the user's words, which end each rule that they name.
    about: str = ""
    # The number of the message that states it.
    message: int = 0


class Asked(Value):
    """A sentence that the user typed, with what the agent did around it."""

    text: str
    message: int = 0
    # The last few commands before it, and the first few calls after it.
    after: tuple[str, ...] = ()
    led_to: tuple[str, ...] = ()
    # Whether the agent had just put a question.
    is_answer: bool = False


class Trajectory(Value):
    name: str
    task: str
    outcome: Outcome
    steps: tuple[str, ...] = ()
    # Its friction: failed calls, refusals, corrections, repeated requests and a verdict.
    errors: tuple[str, ...] = ()
    tools: tuple[str, ...] = ()
    # Positions in the archive, counted from 1, both included.
    first_message: int
    last_message: int
    findings: tuple[Finding, ...] = ()
    facts: tuple[Fact, ...] = ()
    sightings: tuple[Sighting, ...] = ()
    # One for each step, and then for each error.
    bases: tuple[Basis, ...] = ()
    # The user's own short sentences, where rules are wanted. Those that recur make a routine.
    asked: tuple[Asked, ...] = ()


@dataclass(frozen=True)
class Source:
    """A stored trajectory, with the facts about its archive that consolidation weighs."""

    id: int
    uri: str
    trajectory: Trajectory
    occurred_at: datetime
    session_outcome: Outcome | None
    # The ids of its session's row, and of its user's scope.
    session: int = 0
    user: int = 0


@dataclass(frozen=True)
class Precedents:
    """What earlier trajectories saw, by the keys of the sightings now being weighed."""

    # The latest trajectories with a sighting of that key.
    sources: Mapping[str, Sequence[Source]] = field(default_factory=dict)
    # For a sighting of a command that worked, the date of each of the latest sessions with one.
    dates: Mapping[str, Sequence[datetime]] = field(default_factory=dict)
    # The keys of errors with no known fix, whose command has now worked.
    unsolved: Sequence[str] = ()


@dataclass(frozen=True)
class Hindsight:
    """What became known of a trajectory's session besides its messages."""

    comment: str = ""
    # If it failed, the card's name and the id of each lesson that its agent had been told.
    told: tuple[tuple[str, int], ...] = ()


class Cue(Value):
    """What led to a card: the gist of one of its sources."""

    name: str
    task: str
    outcome: Outcome
    tools: tuple[str, ...] = ()


def render_trajectory(
    trajectory: Trajectory, *, learner: str, archive_uri: str, occurred_at: datetime
) -> str:
    fields = {
        "name": trajectory.name,
        "kind": "trajectory",
        "learner": learner,
        "outcome": trajectory.outcome,
        "date": occurred_at.isoformat(timespec="seconds"),
        "archive": archive_uri,
        "messages": {"first": trajectory.first_message, "last": trajectory.last_message},
        "tools": list(trajectory.tools),
    }
    blocks = [f"## Task\n\n{one_line(trajectory.task)}"]
    if trajectory.steps:
        steps = (f"{n}. {one_line(step)}" for n, step in enumerate(trajectory.steps, 1))
        blocks.append("## Steps\n\n" + "\n".join(steps))
    if trajectory.errors:
        blocks.append("## Errors\n\n" + "\n".join(f"- {one_line(e)}" for e in trajectory.errors))
    return with_front_matter(fields, "\n\n".join(blocks))


class _Header(Value):
    name: str = ""
    outcome: Annotated[Outcome, BeforeValidator(read_outcome)] = "unknown"
    date: datetime | None = None
    archive: str = ""
    messages: dict[str, int] = {}  # noqa: RUF012 - pydantic copies defaults
    tools: tuple[str, ...] = ()


@dataclass(frozen=True)
class TrajectoryFile:
    trajectory: Trajectory
    archive_uri: str
    occurred_at: datetime | None


def parse_trajectory(name: str, text: str) -> TrajectoryFile:
    header = read_fields(_Header, front_matter(text))
    body = split_front_matter(text)[1]
    if not body:
        raise InputError("it is empty")
    _, *parts = re.split(r"^##[ \t]+(.*)$", body, flags=re.MULTILINE)
    titled = zip(parts[::2], parts[1::2], strict=True)
    sections = {title.strip().lower(): lines.strip() for title, lines in titled}

    def items(title: str) -> tuple[str, ...]:
        return tuple(re.findall(r"^(?:-|\d+\.) (.*)", sections.get(title, ""), re.MULTILINE))

    trajectory = Trajectory(
        name=header.name or name,
        task=one_line(sections.get("task", "")) or shorten(body, 300),
        outcome=header.outcome,
        steps=items("steps"),
        errors=items("errors"),
        tools=header.tools,
        first_message=header.messages.get("first", 0),
        last_message=header.messages.get("last", 0),
    )
    date = header.date and header.date.replace(tzinfo=header.date.tzinfo or UTC)
    return TrajectoryFile(trajectory, header.archive, date)
