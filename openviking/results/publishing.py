"""What `publish` does to a folder, and what a scope has to publish."""

from dataclasses import dataclass, field


@dataclass(frozen=True)
class WithheldLesson:
    card: str
    lesson: int
    text: str
    reason: str


@dataclass
class Publication:
    """What a publish would change, or has changed."""

    # The folder, or AGENTS.md.
    path: str
    # Files, by their paths in the folder. For AGENTS.md, lines.
    added: list[str] = field(default_factory=list)
    removed: list[str] = field(default_factory=list)
    diff: str = ""
    withheld: list[WithheldLesson] = field(default_factory=list)
    # What a person should look at, such as a file that cannot be read.
    notices: list[str] = field(default_factory=list)
    # It differs whenever the difference does.
    version: str = ""
    done: bool = False


@dataclass(frozen=True)
class OfferedLesson:
    # Its card's id and its own, in the ledger.
    card: int
    lesson: int
    path: str
    text: str
    # If it belongs in AGENTS.md: its heading and its line there.
    heading: str = ""
    line: str = ""


@dataclass(frozen=True)
class Publishable:
    """All that a client needs to publish for a scope."""

    lessons: list[OfferedLesson]
    withheld: list[WithheldLesson]
    # By the mark of each file and line that this user has published, its card's id and lesson's.
    # Both are 0 if the lesson was forgotten.
    earlier: dict[str, tuple[int, int]]
