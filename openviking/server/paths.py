"""The URIs that clients send, which also name folders, and what each stands for."""

from dataclasses import dataclass

from openviking.domain.names import id_problem
from openviking.domain.uris import FOLDERS, Address, Scope, parse_uri
from openviking.errors import InputError
from openviking.server.envelope import ApiError

_DEEPEST = 20
_HOME_FOLDERS = ("memories", "sessions")


@dataclass(frozen=True)
class VikingPath:
    """`parts` follow `viking://`, with the caller's name written out."""

    scope: Scope
    parts: tuple[str, ...]

    @property
    def uri(self) -> str:
        return "viking://" + "/".join(self.parts)

    @property
    def inside(self) -> tuple[str, ...] | None:
        """Its parts below the user's own folder, or None if it is not in there."""
        return self.parts[2:] if len(self.parts) > 1 and self.parts[0] == "user" else None

    @property
    def address(self) -> Address | None:
        """If it has the shape of a memory, a session or an archive."""
        try:
            return parse_uri(self.uri, self.scope)
        except InputError:
            return None

    def child(self, *names: str) -> "VikingPath":
        return VikingPath(self.scope, (*self.parts, *names))

    def holds(self, other: "VikingPath") -> bool:
        return other.parts[: len(self.parts)] == self.parts


def home(scope: Scope) -> VikingPath:
    return VikingPath(scope, ("user", scope.user))


def folder_of(scope: Scope, kind: str) -> VikingPath:
    return home(scope).child("memories", FOLDERS[kind])


def read_path(uri: str, scope: Scope) -> VikingPath:
    scheme, separator, path = uri.strip().partition("://")
    parts = tuple(filter(None, path.split("/")))
    # Other installations have hidden files, which here are merely not found.
    if (scheme, separator) != ("viking", "://") or any(
        id_problem(p.removeprefix(".")) for p in parts
    ):
        raise ApiError("INVALID_URI", f"{ascii(uri)[:200]} is not like viking://~/memories.")
    if len(parts) > _DEEPEST:
        raise ApiError("INVALID_URI", f"No URI has more than {_DEEPEST} parts.")
    match parts:
        case ("~", *rest):
            return home(scope).child(*rest)
        case ("session", *rest):
            return home(scope).child("sessions", *rest)
        case ("user" | "agent", name, *rest) if name in _HOME_FOLDERS and name != scope.user:
            return home(scope).child(name, *rest)
        case ("agent", _, "memories", *rest):
            return home(scope).child("memories", *rest)
        case ("user", name, *_) if name != scope.user:
            why = f"That URI is of the user {name!r}, and X-OpenViking-User says {scope.user!r}."
            raise ApiError("PERMISSION_DENIED", why)
    return VikingPath(scope, parts)
