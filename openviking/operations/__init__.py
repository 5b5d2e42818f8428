"""Everything that a caller can ask for. Each module holds one operation, whole."""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from openviking.operations import advice as advice
    from openviking.operations import browse as browse
    from openviking.operations import context as context
    from openviking.operations import delete as delete
    from openviking.operations import edit as edit
    from openviking.operations import effects as effects
    from openviking.operations import export as export
    from openviking.operations import forget as forget
    from openviking.operations import history as history
    from openviking.operations import index as index
    from openviking.operations import keys as keys
    from openviking.operations import lookup as lookup
    from openviking.operations import notes as notes
    from openviking.operations import reflect as reflect
    from openviking.operations import relearn as relearn
    from openviking.operations import retention as retention
    from openviking.operations import review as review
    from openviking.operations import rules as rules
    from openviking.operations import search as search
    from openviking.operations import server_key as server_key
    from openviking.operations import sessions as sessions
    from openviking.operations import status as status
    from openviking.operations import tasks as tasks
    from openviking.operations import undo as undo
    from openviking.operations import why as why
    from openviking.operations import work as work
else:

    def __getattr__(name: str) -> object:
        """A module is loaded at its first use, so that a remote client loads none."""
        if name.startswith("_"):
            raise AttributeError(name)
        return import_module(f"{__name__}.{name}")
