"""Memory for AI agents: finished sessions become lessons with exact sources."""

# A result class is named only in `__all__`, which tells type checkers what the stars export.
# ruff: noqa: F403, F405

from importlib import import_module
from typing import TYPE_CHECKING, Any

from openviking.errors import (
    ConfigError,
    ConflictError,
    InputError,
    NotFoundError,
    OpenVikingError,
    PermissionDeniedError,
    ServerError,
    WorkspaceError,
)

if TYPE_CHECKING:
    from openviking.client.aio import AsyncOpenViking, AsyncSession, AsyncTask
    from openviking.client.sessions import Session, Task
    from openviking.client.sync import OpenViking
    from openviking.config.paths import config_path
    from openviking.domain.guards import Guard
    from openviking.domain.triggers import Trigger
    from openviking.hooks.entry import handle_hook
    from openviking.hooks.light import LightClient
    from openviking.operations.admin.doctor import diagnose, who_pays
    from openviking.results.context import *
    from openviking.results.control import *
    from openviking.results.evaluation import *
    from openviking.results.handbook import *
    from openviking.results.learn import *
    from openviking.results.memories import *
    from openviking.results.publishing import *
    from openviking.results.work import *
    from openviking.server.launch import serve, serve_mcp
    from openviking.transcripts.off import why_off
    from openviking.transcripts.projects import has_project, project_for

__all__ = [
    "ApiKey",
    "AsyncOpenViking",
    "AsyncSession",
    "AsyncTask",
    "Check",
    "Checked",
    "CheckoutFinding",
    "ConfigError",
    "ConflictError",
    "Context",
    "Decision",
    "Difference",
    "Effect",
    "Effects",
    "Entry",
    "ErasedLesson",
    "Evidence",
    "Explanation",
    "Export",
    "Feedback",
    "Forgetting",
    "Guard",
    "Handbook",
    "HandbookLine",
    "Handout",
    "HeldProject",
    "Hit",
    "ImportReport",
    "IndexReport",
    "InputError",
    "LearningJob",
    "LightClient",
    "Memory",
    "ModeTrial",
    "NotFoundError",
    "OpenViking",
    "OpenVikingError",
    "OverallEffect",
    "Overruled",
    "PermissionDeniedError",
    "Pin",
    "Policy",
    "Publication",
    "PublishedCopy",
    "Recall",
    "Reflection",
    "Refresh",
    "Relearning",
    "Remembered",
    "RepeatedError",
    "Replay",
    "ReplayedStop",
    "Retyped",
    "Review",
    "Revision",
    "ServerError",
    "Session",
    "SkippedRow",
    "Status",
    "Stops",
    "Switched",
    "TakenReply",
    "Task",
    "TaskInfo",
    "Trigger",
    "Undone",
    "VerdictRow",
    "Verdicts",
    "Why",
    "WithdrawnLesson",
    "WithheldLesson",
    "WorkspaceError",
    "config_path",
    "diagnose",
    "handle_hook",
    "has_project",
    "project_for",
    "serve",
    "serve_mcp",
    "who_pays",
    "why_off",
]

# Loaded on first use, so that `ov --help` does not pay for the database and the index.
_HOMES = {
    "client.aio": ("AsyncOpenViking", "AsyncSession", "AsyncTask"),
    "hooks.entry": ("handle_hook",),
    "hooks.light": ("LightClient",),
    "client.sessions": ("Session", "Task"),
    "client.sync": ("OpenViking",),
    "config.paths": ("config_path",),
    "domain.guards": ("Guard",),
    "domain.triggers": ("Trigger",),
    "operations.admin.doctor": ("diagnose", "who_pays"),
    "server.launch": ("serve", "serve_mcp"),
    "transcripts.off": ("why_off",),
    "transcripts.projects": ("has_project", "project_for"),
}
# Every other name is a result class, in one of these modules of `results`.
_RESULTS = (
    "work",
    "memories",
    "control",
    "context",
    "evaluation",
    "handbook",
    "learn",
    "publishing",
)


def __getattr__(name: str) -> Any:
    for module, names in _HOMES.items():
        if name in names:
            return getattr(import_module(f"openviking.{module}"), name)
    if name in __all__:
        for module in _RESULTS:
            if found := getattr(import_module(f"openviking.results.{module}"), name, None):
                return found
    raise AttributeError(f"module 'openviking' has no attribute {name!r}")
