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
    from openviking.client.browsing import Entry, Memory, Status
    from openviking.client.controls import Pin
    from openviking.client.doctor import Check, diagnose
    from openviking.client.effects import Effect, Effects
    from openviking.client.explaining import Evidence, Why
    from openviking.client.exporting import Export
    from openviking.client.forgetting import Forgetting
    from openviking.client.history import Revision
    from openviking.client.import_report import ImportReport
    from openviking.client.indexing import IndexReport
    from openviking.client.light import LightClient
    from openviking.client.reflecting import Reflection
    from openviking.client.relearning import Relearning
    from openviking.client.reviewing import Decision, Review
    from openviking.client.sessions import Session, Task
    from openviking.client.sync import OpenViking
    from openviking.client.undoing import Undone
    from openviking.config.file import config_path
    from openviking.index.ranking import Explanation
    from openviking.server.launch import serve, serve_mcp
    from openviking.session.compressor import Context
    from openviking.session.recall import Hit, Recall
    from openviking.session.reports import TaskInfo
    from openviking.store.keys import ApiKey
    from openviking.transcripts.projects import project_for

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
    "client.browsing": ("Entry", "Memory", "Status"),
    "client.controls": ("Pin",),
    "client.doctor": ("Check", "diagnose"),
    "client.effects": ("Effect", "Effects"),
    "client.explaining": ("Evidence", "Why"),
    "client.forgetting": ("Forgetting",),
    "client.relearning": ("Relearning",),
    "client.history": ("Revision",),
    "client.reviewing": ("Decision", "Review"),
    "client.undoing": ("Undone",),
    "client.exporting": ("Export",),
    "client.reflecting": ("Reflection",),
    "client.import_report": ("ImportReport",),
    "client.indexing": ("IndexReport",),
    "client.light": ("LightClient",),
    "client.sessions": ("Session", "Task"),
    "client.sync": ("OpenViking",),
    "config.file": ("config_path",),
    "index.ranking": ("Explanation",),
    "server.launch": ("serve", "serve_mcp"),
    "session.compressor": ("Context",),
    "session.recall": ("Hit", "Recall"),
    "session.reports": ("TaskInfo",),
    "store.keys": ("ApiKey",),
    "transcripts.projects": ("project_for",),
}


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"openviking.{module}"), name)
    raise AttributeError(f"module 'openviking' has no attribute {name!r}")
