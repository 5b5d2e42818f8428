"""A scope's lessons, arranged for telling.

A hook loads this module after every tool call, so it imports little and defines no dataclass.
"""

from collections.abc import Iterable
from typing import Any, NamedTuple

# A card's id and a lesson's.
TipId = tuple[int, int]

KINDS = ("rule", "pitfall", "procedure")


class Tip(NamedTuple):
    """One lesson, with what decides when it is told."""

    card: int
    lesson: int
    section: str
    text: str
    support: int = 0
    cost: int = 0
    protected: bool = False
    key: str = ""
    # For a fact: words for the tasks that it matters to.
    about: str = ""
    # Its trigger.
    call: str = ""
    error: str = ""
    editing: str = ""
    words: str = ""

    @property
    def id(self) -> TipId:
        return self.card, self.lesson

    @property
    def has_trigger(self) -> bool:
        return bool(self.call or self.error or self.editing or self.words)

    @property
    def is_rule(self) -> bool:
        return self.section in ("Preferences", "Project")

    @property
    def kind(self) -> str:
        if self.section == "Reflect":
            return "pitfall"
        return "procedure" if self.section in ("Situation", "Approach") else "rule"


class Page(NamedTuple):
    """One card of a playbook."""

    id: int
    name: str
    uri: str
    # Its file, relative to the workspace.
    location: str
    tips: list[Tip]
    # The terms of each request that led to it, with spaces between them.
    requests: list[str]
    # The service's tools that its Approach names: those that read, and those that write.
    # The write that its lessons name most is first.
    lookups: list[str]
    writes: list[str]

    @property
    def is_procedure(self) -> bool:
        return any(tip.kind == "procedure" for tip in self.tips)


class Watchlist(NamedTuple):
    """The part of a playbook that says whether a call needs an answer."""

    tips: list[Tip]
    # By a tool's name, the procedures that name it.
    lookups: dict[str, list[int]]
    writes: dict[str, list[int]]


class Playbook:
    def __init__(self, pages: Iterable[Page] = ()) -> None:
        self.pages = {page.id: page for page in pages}
        self.tips = [tip for page in self.pages.values() for tip in page.tips]
        self.watchlist = Watchlist([tip for tip in self.tips if tip.has_trigger], {}, {})
        for page in self.pages.values():
            for tool in page.lookups:
                self.watchlist.lookups.setdefault(tool, []).append(page.id)
            for tool in page.writes:
                self.watchlist.writes.setdefault(tool, []).append(page.id)


def read_playbook(pages: Any) -> Playbook:
    """From its pages, as JSON holds them."""
    loose = (Page(*page) for page in pages)
    return Playbook(page._replace(tips=[Tip(*tip) for tip in page.tips]) for page in loose)


def read_watchlist(value: Any) -> Watchlist:
    tips, lookups, writes = value
    return Watchlist([Tip(*tip) for tip in tips], lookups, writes)
