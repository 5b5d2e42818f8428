"""Reads an import's sources ahead, in the `ov-reader` thread.

The importing thread then never blocks on a slow read, and can stop at any moment.
"""

import queue
import threading
from collections.abc import Callable, Generator, Iterable
from contextlib import suppress
from typing import TypeVar

T = TypeVar("T")

_AHEAD = 2
_TICK_SECONDS = 0.1


def prefetched(items: Iterable[T], tick: Callable[[], None]) -> Generator[T, None, None]:
    """Yield `items`, read in a thread. `tick` is called during each wait, and may raise to stop."""
    # An item is wrapped in a tuple, to tell it from an error and from None, which marks the end.
    ready: queue.Queue[tuple[T] | Exception | None] = queue.Queue(_AHEAD)
    abandoned = threading.Event()

    def offer(item: tuple[T] | Exception | None) -> bool:
        while not abandoned.is_set():
            with suppress(queue.Full):
                ready.put(item, timeout=_TICK_SECONDS)
                return True
        return False

    def produce() -> None:
        try:
            for item in items:
                if not offer((item,)):
                    return
            offer(None)
        except Exception as error:  # noqa: BLE001 - raised again in the consumer
            offer(error)

    # A daemon thread, since a read from a pipe cannot be interrupted.
    threading.Thread(target=produce, name="ov-reader", daemon=True).start()
    try:
        while True:
            try:
                found = ready.get(timeout=_TICK_SECONDS)
            except queue.Empty:
                tick()
                continue
            if found is None:
                return
            if isinstance(found, Exception):
                raise found
            yield found[0]
    finally:
        abandoned.set()
