"""A `viking://` URI as a path, which may name a folder as well as a memory."""

from dataclasses import dataclass

from openviking.domain.uris import FOLDERS, Address, Scope, parse_uri
from openviking.errors import InputError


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
        """What it names, if it has the shape of a memory, a session or an archive."""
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
