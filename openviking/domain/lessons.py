"""A lesson: one bullet of a card."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal, Self, get_args

from openviking.domain.digests import digest
from openviking.domain.guards import Guard
from openviking.domain.markdown import PROFILE_SECTIONS, Section
from openviking.domain.triggers import Trigger

# A condition decides whether or how a job may be done. A step is how any agent would do it.
# A routine is what the user means by a request that they keep making.
Kind = Literal["rule", "routine", "fact", "situation", "step", "condition", "pitfall"]
KINDS: tuple[Kind, ...] = get_args(Kind)
_KIND_UNDER: dict[Section, Kind] = {
    "Situation": "situation",
    "Approach": "step",
    "Reflect": "pitfall",
    "User": "fact",
    "Preferences": "rule",
    "Project": "rule",
}
# The key of a lesson that comes from comments on sessions begins with this.
COMMENT_KEY = "comment:"
# And that of a rule from a policy with this. The names of the policies that have it follow.
POLICY_KEY = "policy:"
# The key of a line on an error that has no known fix is the error's key, and then this.
UNSOLVED = ":unsolved"


@dataclass(frozen=True, kw_only=True)
class Lesson:
    """One bullet of a card. The ledger stores it as JSON, inside its card."""

    id: int
    section: Section
    text: str
    # An identity that outlives any rewording: a builtin lesson's, a fact's subject or a comment's.
    key: str | None = None
    # For a fact or a policy's rule: other words by which it is recalled.
    about: str = ""
    # Without one, it has the kind of its section.
    given_kind: Kind | None = None
    # The tool, or the first words of the command, that an agent should not call without knowing it.
    before_call: str = ""
    trigger: Trigger | None = None
    guard: Guard | None = None
    # For a pitfall: how many calls it wasted in the latest sessions that met it. For a rule:
    # how many it may cost to break it.
    cost: int = 0
    by_hand: bool = False
    pinned: bool = False
    # While it is held for review: why.
    risk: str = ""
    # Whether a person approved it in review, when it was held or was to be shared.
    approved: bool = False
    # If shared: the id of a lesson that it rewords.
    replaces: int | None = None
    # If shared: whether it came in a file from elsewhere, so that its words were never counted.
    copied: bool = False
    # How many trajectories wrote or confirmed it, and the date of the newest.
    support: int = 0
    as_of: datetime | None = None

    @property
    def kind(self) -> Kind:
        return self.given_kind or _KIND_UNDER[self.section]

    @property
    def failed_call(self) -> str:
        return self.trigger.call if self.trigger else ""

    @property
    def protected(self) -> bool:
        """Whether only a person may change it."""
        return self.by_hand or self.pinned

    @property
    def is_vouched_for(self) -> bool:
        """Whether a person wrote, pinned or approved it."""
        return self.protected or self.approved

    @property
    def fingerprint(self) -> str:
        """Recognises the lesson when it is taught again, and holds none of its words."""
        return fingerprint(self.key or self.text)

    @property
    def face(self) -> tuple[object, ...]:
        """All of it that its card's file shows."""
        return self.section, self.text, self.kind, self.before_call, self.trigger, self.guard

    def with_face_of(self, other: "Lesson") -> Self:
        return self.but(
            section=other.section,
            text=other.text,
            given_kind=other.given_kind,
            before_call=other.before_call,
            trigger=other.trigger,
            guard=other.guard,
        )

    def but(self, **changes: Any) -> Self:
        return replace(self, **changes)


def kind_named(name: str) -> Kind | None:
    return next((kind for kind in KINDS if kind == name.strip().lower()), None)


def is_comment(lesson: Lesson) -> bool:
    return (lesson.key or "").startswith(COMMENT_KEY)


def is_from_policy(lesson: Lesson) -> bool:
    return (lesson.key or "").startswith(POLICY_KEY)


def policies_of(lesson: Lesson) -> list[str]:
    """The names of those that have this rule. The readers of a shared scope see none."""
    names = (lesson.key or "").removeprefix(POLICY_KEY)
    return names.split("\n") if names and is_from_policy(lesson) else []


def in_policies(lesson: Lesson, names: Iterable[str]) -> Lesson:
    return lesson.but(key=POLICY_KEY + "\n".join(sorted(names)))


def is_stated(lesson: Lesson) -> bool:
    """Whether it is a rule or a fact of the profile."""
    return lesson.section in PROFILE_SECTIONS and lesson.kind in ("rule", "fact")


def is_own(lesson: Lesson) -> bool:
    """Whether a person wrote it, and it does not go with a session's comment."""
    return lesson.by_hand and not is_comment(lesson)


def as_own(lesson: Lesson) -> Lesson:
    return lesson.but(by_hand=True, key=None if is_comment(lesson) else lesson.key)


def fingerprint(text: str) -> str:
    return digest(" ".join(text.casefold().split()))[:8]
