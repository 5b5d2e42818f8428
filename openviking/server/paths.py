"""Reading the URIs that HTTP clients send, in each spelling that they use."""

from openviking.domain.names import id_problem
from openviking.domain.paths import VikingPath, home
from openviking.domain.uris import Scope
from openviking.server.envelope import ApiError

_DEEPEST = 20
_HOME_FOLDERS = ("memories", "sessions")


def read_path(uri: str, scope: Scope) -> VikingPath:
    scheme, separator, path = uri.strip().partition("://")
    parts = tuple(filter(None, path.split("/")))
    # Other servers have hidden files. Asking for one is valid here, and finds nothing.
    has_bad_part = any(id_problem(part.removeprefix(".")) for part in parts)
    if (scheme, separator) != ("viking", "://") or has_bad_part:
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
