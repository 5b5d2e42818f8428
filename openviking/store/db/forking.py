"""Closes the ledgers' connections while the process forks.

A child that inherits an open SQLite connection also inherits SQLite's record of the parent's file
locks, without the locks. Even a new connection in the child could then damage the file.
"""

import os
from contextlib import AbstractContextManager, ExitStack
from typing import Protocol
from weakref import WeakSet


class Suspendable(Protocol):
    def suspended(self) -> AbstractContextManager[None]: ...


# A fork is an event of the whole process, so these cannot belong to one client.
_ledgers: WeakSet[Suspendable] = WeakSet()
_suspended = ExitStack()


def protect(ledger: Suspendable) -> None:
    _ledgers.add(ledger)


def _suspend_all() -> None:
    for ledger in list(_ledgers):
        _suspended.enter_context(ledger.suspended())


if hasattr(os, "register_at_fork"):
    os.register_at_fork(
        before=_suspend_all, after_in_parent=_suspended.close, after_in_child=_suspended.close
    )
