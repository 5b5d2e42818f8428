"""A hook's requests to a server. An agent is not kept waiting again for one that has gone silent.

Each hook is a process of its own, so what they know of a server is kept in `.inbox/silent/`.
"""

import json
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any, NamedTuple

from openviking.config.proxies import proxy_for
from openviking.domain.digests import digest
from openviking.domain.uris import Scope
from openviking.errors import ServerError
from openviking.store.files import server_rests
from openviking.store.files.disk import write_atomically
from openviking.store.files.privacy import prepare_workspace
from openviking.transport import WHOLE_SERVER, HttpCall, HttpTransport, resting_part

# A silent server still gets this long, so that one that is back is usually noticed at once.
GLANCE_SECONDS = 0.25
_FOLDER = ".inbox/silent"
# After this many silences, hooks only glance, for a rest that grows while the silence lasts.
_TOLERATED = 2
_FIRST_REST_SECONDS = 30
_LONGEST_REST_SECONDS = 300


class Silence(NamedTuple):
    """The waits in a row that ended with no answer."""

    waits: int = 0
    longest: float = 0
    last_at: float = 0

    def patience(self, seconds: float, now: float) -> float:
        """A request that may take longer than any that failed still gets all of its time."""
        if self.waits < _TOLERATED or seconds > self.longest:
            return seconds
        rest = min(_FIRST_REST_SECONDS * 2 ** (self.waits - _TOLERATED), _LONGEST_REST_SECONDS)
        return GLANCE_SECONDS if 0 <= now - self.last_at < rest else seconds


class WatchedServer:
    def __init__(self, root: Path | None, url: str, key: str | None, scope: Scope) -> None:
        """`root` is None while the workspace is not known."""
        self._root = root
        self._transport = HttpTransport(url, key, scope, proxy_for(url))

    def ask(self, route: str, fields: Mapping[str, Any], seconds: float) -> Any:
        """`route` is the method and the path, as "POST /near"."""
        method, path = route.split()
        call = HttpCall(method, path, fields)
        if not self._root:
            return self._transport.send(call, seconds)
        url = self._transport.url
        if left := server_rests.seconds_left(self._root, url, WHOLE_SERVER, route):
            raise ServerError(f"{url} asked for {left:.0f} s of rest.", 429)
        file = self._root / _FOLDER / digest(url)
        known = _read(file)
        patience = known.patience(seconds, time.time())
        began = time.monotonic()
        try:
            answer = self._transport.send(call, patience)
        except ServerError as error:
            server_rests.begin(self._root, url, resting_part(error, route), error.retry_after)
            # A quick refusal costs the agent nothing, and a glance that fails starts no new rest.
            if patience == seconds and time.monotonic() - began > seconds / 2:
                longer = Silence(known.waits + 1, max(known.longest, seconds), time.time())
                with suppress(OSError):
                    prepare_workspace(self._root)
                    write_atomically(file, json.dumps(longer))
            raise
        with suppress(OSError):
            file.unlink()
        return answer


def _read(file: Path) -> Silence:
    with suppress(OSError, ValueError, TypeError):
        waits, longest, last_at = json.loads(file.read_bytes())
        return Silence(int(waits), float(longest), float(last_at))
    return Silence()
