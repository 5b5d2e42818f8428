"""The public dataclasses that operations return. They hold data and open nothing.

The client's annotations name them as `results.control.Pin`. A module is then loaded only when an
operation makes one of its results, or when something reads those annotations.
"""

from importlib import import_module
from types import ModuleType
from typing import TYPE_CHECKING

__all__ = ["control", "evaluation", "handbook", "learn", "publishing"]

if TYPE_CHECKING:
    from openviking.results import control, evaluation, handbook, learn, publishing
else:

    def __getattr__(name: str) -> ModuleType:
        if name in __all__:
            return import_module(f"{__name__}.{name}")
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
