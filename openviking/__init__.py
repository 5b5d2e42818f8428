"""Memory for AI agents: finished sessions become lessons with exact sources."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from openviking.errors import (
    ConfigError,
    ConflictError,
    InputError,
    NotFoundError,
    OpenVikingError,
    ServerError,
    WorkspaceError,
)

if TYPE_CHECKING:
    from openviking.client.aio import AsyncOpenViking, AsyncSession, AsyncTask
    from openviking.client.controls import Pin
    from openviking.client.light import LightClient
    from openviking.client.sessions import Session, Task
    from openviking.client.sync import OpenViking
    from openviking.config.file import config_path
    from openviking.index.ranking import Explanation
    from openviking.operations.browse import Entry, Memory, Status
    from openviking.operations.context import Context
    from openviking.operations.doctor import Check, diagnose
    from openviking.operations.effects import Effect, Effects
    from openviking.operations.export import Export
    from openviking.operations.forget import Forgetting
    from openviking.operations.history import Revision
    from openviking.operations.imports.report import ImportReport
    from openviking.operations.index import IndexReport
    from openviking.operations.reflect import Reflection
    from openviking.operations.relearn import Relearning
    from openviking.operations.review import Decision, Review
    from openviking.operations.undo import Undone
    from openviking.operations.why import Evidence, Why
    from openviking.recall.compose import Hit, Recall
    from openviking.server.launch import serve, serve_mcp
    from openviking.store.keys import ApiKey
    from openviking.transcripts.projects import project_for
    from openviking.worker.task_info import TaskInfo

__all__ = [
    "ApiKey",
    "AsyncOpenViking",
    "AsyncSession",
    "AsyncTask",
    "Check",
    "ConfigError",
    "ConflictError",
    "Context",
    "Decision",
    "Effect",
    "Effects",
    "Entry",
    "Evidence",
    "Explanation",
    "Export",
    "Forgetting",
    "Hit",
    "ImportReport",
    "IndexReport",
    "InputError",
    "LightClient",
    "Memory",
    "NotFoundError",
    "OpenViking",
    "OpenVikingError",
    "Pin",
    "Recall",
    "Reflection",
    "Relearning",
    "Review",
    "Revision",
    "ServerError",
    "Session",
    "Status",
    "Task",
    "TaskInfo",
    "Undone",
    "Why",
    "WorkspaceError",
    "config_path",
    "diagnose",
    "project_for",
    "serve",
    "serve_mcp",
]

# Loaded on first use, so that `ov --help` does not pay for the database and the index.
_HOMES = {
    "client.aio": ("AsyncOpenViking", "AsyncSession", "AsyncTask"),
    "operations.browse": ("Entry", "Memory", "Status"),
    "client.controls": ("Pin",),
    "operations.doctor": ("Check", "diagnose"),
    "operations.effects": ("Effect", "Effects"),
    "operations.why": ("Evidence", "Why"),
    "operations.forget": ("Forgetting",),
    "operations.relearn": ("Relearning",),
    "operations.history": ("Revision",),
    "operations.review": ("Decision", "Review"),
    "operations.undo": ("Undone",),
    "operations.export": ("Export",),
    "operations.reflect": ("Reflection",),
    "operations.imports.report": ("ImportReport",),
    "operations.index": ("IndexReport",),
    "client.light": ("LightClient",),
    "client.sessions": ("Session", "Task"),
    "client.sync": ("OpenViking",),
    "config.file": ("config_path",),
    "index.ranking": ("Explanation",),
    "server.launch": ("serve", "serve_mcp"),
    "operations.context": ("Context",),
    "recall.compose": ("Hit", "Recall"),
    "worker.task_info": ("TaskInfo",),
    "store.keys": ("ApiKey",),
    "transcripts.projects": ("project_for",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"openviking.{module}"), name)
    raise AttributeError(f"module 'openviking' has no attribute {name!r}")
