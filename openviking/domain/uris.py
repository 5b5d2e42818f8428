"""Scopes, and the URIs and paths of what they hold."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Any, Literal, cast
from urllib.parse import unquote, urlsplit

from openviking.domain.names import check_id, folder_name
from openviking.errors import InputError, NotFoundError

# A fact or a section is a part of the profile or of a note, which is searched by its parts.
MemoryKind = Literal["experience", "trajectory", "profile", "note", "episode", "fact", "section"]
Kind = MemoryKind | Literal["session", "archive"]

FOLDERS: dict[Any, str] = {
    "experience": "experiences",
    "trajectory": "trajectories",
    "note": "notes",
}
# The profile's name as a card. No file and no learner can give it to another.
PROFILE = ".profile"
# The user of the shared scope, which has the cards that a project's users share: the operator.
SHARED_USER = "@shared"
# The project of a user's personal scope, whose profile holds in all of their projects. That
# profile has the same word for its name.
PERSONAL_PROJECT = "@personal"
_URI = re.compile(
    r"viking://(?:~|user/(?P<user>[^/]+))/(?:"
    r"memories/experiences/(?P<experience>[^/]+)\.md"
    r"|memories/trajectories/(?P<trajectory>[^/]+)\.md"
    r"|memories/notes/(?P<note>[^/]+/[^/]+)\.md"
    r"|memories/(?P<profile>profile)\.md"
    r"|memories/(?P<personal>@personal)\.md"
    r"|sessions/(?P<session>[^/]+)(?:/history/archive_(?P<archive>\d{1,9}))?/?)"
)


@dataclass(frozen=True)
class Scope:
    account: str = "default"
    project: str = "default"
    user: str = "default"

    def __post_init__(self) -> None:
        check_id("account", self.account)
        check_id("project", self.project)
        check_id("user", self.user)

    @property
    def shared(self) -> "Scope":
        return Scope(self.account, self.project, SHARED_USER)

    @property
    def personal(self) -> "Scope":
        return Scope(self.account, PERSONAL_PROJECT, self.user)

    @property
    def folder(self) -> PurePosixPath:
        """Relative to the workspace."""
        return PurePosixPath(folder_name(f"{self.account}/{self.project}/user/{self.user}"))

    def folder_of(self, kind: str) -> PurePosixPath:
        """Where its memories of one kind are, relative to the workspace."""
        return self.folder / "memories" / FOLDERS[kind]

    @property
    def default(self) -> "Scope":
        """The project's default user, who may import sessions for the others."""
        return Scope(self.account, self.project)

    @property
    def is_shared(self) -> bool:
        return self.user == SHARED_USER

    @property
    def is_personal(self) -> bool:
        return self.project == PERSONAL_PROJECT


@dataclass(frozen=True)
class Address:
    """One thing in one scope.

    For an archive, `name` is its session's id. A note's is `category/name`, and an episode's is
    `session/number`.
    """

    scope: Scope
    kind: Kind
    name: str
    number: int = 0

    @property
    def is_card(self) -> bool:
        return self.kind in ("experience", "profile")

    @property
    def uri(self) -> str:
        if self.kind == "profile" and self.scope.is_personal:
            return f"viking://user/{self.scope.user}/memories/{PERSONAL_PROJECT}.md"
        return "/".join(("viking://user", self.scope.user, *self._segments()))

    @property
    def path(self) -> PurePosixPath:
        return PurePosixPath(self.location)

    @property
    def location(self) -> str:
        """Where it lives, relative to the workspace."""
        scope = self.scope
        segments = (scope.account, scope.project, "user", scope.user, *self._segments())
        return folder_name("/".join(segments))

    def _segments(self) -> tuple[str, ...]:
        if self.kind == "session":
            return ("sessions", self.name)
        if self.kind == "archive":
            return ("sessions", self.name, "history", f"archive_{self.number:03}")
        if self.kind == "episode":
            session, _, number = self.name.partition("/")
            return Address(self.scope, "archive", session, int(number))._segments()
        if self.kind == "profile":
            return ("memories", "profile.md")
        return ("memories", FOLDERS[self.kind], f"{self.name}.md")


def card_address(scope: Scope, name: str) -> Address:
    return Address(scope, "profile" if name == PROFILE else "experience", name)


def watched_locations(scope: Scope) -> list[str]:
    """Those of the folder of cards and of the profile, in a scope and then in its shared scope.

    The personal profile's comes last.
    """
    profiles = [card_address(each, PROFILE).path for each in (scope, scope.shared)]
    paths = [path for each in profiles for path in (each.with_name("experiences"), each)]
    return [*map(str, paths), card_address(scope.personal, PROFILE).location]


def names_personal_profile(card: object) -> bool:
    """`card` is a URI or a name."""
    given = str(card).strip()
    found = _URI.fullmatch(given)
    return bool(found and found["personal"]) or given.removesuffix(".md") == PERSONAL_PROJECT


def owner_of(uri: str, scope: Scope) -> Scope:
    """The scope, in this project, of the user that a URI names."""
    found = _URI.fullmatch(uri.strip())
    if not (found and found["user"]):
        return scope
    return Scope(scope.account, scope.project, found["user"])


def parse_uri(uri: str, scope: Scope) -> Address:
    found = _URI.fullmatch(uri.strip())
    if not found:
        raise InputError(
            f"{ascii(uri)[:200]} is not the URI of a memory, a session or an archive. "
            "One looks like viking://~/memories/experiences/NAME.md; `ov ls` lists them."
        )
    if found["user"] not in (None, scope.user):
        raise NotFoundError(f"That URI belongs to user {found['user']!r}, not {scope.user!r}.")
    if found["personal"] and not scope.is_personal:
        raise InputError(f"That is the profile of the project {PERSONAL_PROJECT}. Open it there.")
    if found["profile"] or found["personal"]:
        return card_address(scope, PROFILE)
    kind = next(kind for kind in (*FOLDERS, "session") if found[kind])
    name = "/".join(check_id("name", part) for part in found[kind].split("/"))
    if found["archive"]:
        return Address(scope, "archive", name, int(found["archive"]))
    return Address(scope, cast(Kind, kind), name)


def address_at(path: str) -> Address:
    """What lives at a path of the shape that `Address.path` gives."""
    account, project, _, user, *rest = map(unquote, path.split("/"))
    if rest[0] == "memories" and not rest[-1].endswith(".md"):
        raise InputError("its name does not end in a lower-case .md")
    scope = Scope(account, project, user)
    address = parse_uri("/".join(["viking://~", *rest]), scope)
    if str(address.path) != path:
        raise InputError(f"its name is not portable: it should be at {address.path}")
    return address


def check_url(url: str) -> str:
    """Of a server."""
    with suppress(ValueError):
        parts = urlsplit(url)
        is_address = parts.scheme in ("http", "https") and parts.hostname and parts.port != 0
        if is_address and "@" not in parts.netloc and not (parts.query or parts.fragment):
            return url
    raise InputError("The server's URL must look like http://127.0.0.1:1933.")


def through(proxy: str | None) -> str:
    """Words for an error message, which name the proxy without its credentials."""
    if not proxy:
        return ""
    scheme, _, rest = proxy.partition("://")
    return f" through the environment's proxy {scheme}://{rest.rpartition('@')[2]}"
