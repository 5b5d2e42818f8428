"""The operations' MCP tools, worded for a model. Each is named in its method's declaration."""

from __future__ import annotations

from typing import Any, Literal, Protocol

from openviking import results
from openviking.client.declaration import Tool
from openviking.results.memories import Checked, Hit, Memory, Recall, Status


class _Client(Protocol):
    def status(self) -> Status: ...


def _lessons(ov: _Client, found: Recall) -> str:
    if found.text:
        return found.text
    status = ov.status()
    others = [name for name in status.projects if name != status.project]
    if status.experiences or not others:
        return "No lesson is relevant."
    return (
        f"The project {status.project!r} has no lessons. Other projects: {', '.join(others[:20])}."
    )


def _hits(_: _Client, hits: list[Hit]) -> dict[str, Any]:
    return {"hits": [{k: v for k, v in vars(hit).items() if v is not None} for hit in hits]}


def _content(_: _Client, memory: Memory) -> str:
    return memory.content


def _ruling(_: _Client, checked: Checked) -> dict[str, Any]:
    return {"stop": checked.stop, "text": checked.text}


def _proposal(_: _Client, done: results.control.Remembered) -> dict[str, Any]:
    return {
        "uri": done.uri,
        "status": done.status,
        "review": done.review,
        "conflicts": done.conflicts,
        "guard": done.guard and done.guard.meaning,
    }


RECALL = Tool(
    description="What worked and what failed in earlier sessions with a task like this one.",
    takes={
        "query": "The task at hand, in the user's words.",
        "budget": "The most tokens to return.",
        "session_id": "The id that this session will be committed under.",
    },
    answer=_lessons,
    effect="reads",
)
FIND = Tool(
    description=(
        "Search experiences, single runs (trajectory), sessions' summaries (episode) or notes."
    ),
    takes=dict.fromkeys(("query", "limit", "kind")),
    types={"kind": Literal["experience", "trajectory", "episode", "note", "profile", "all"]},
    defaults={"limit": 5},
    answer=_hits,
    effect="reads",
)
READ = Tool(
    name="read",
    description="The whole of a memory, a session or an archive, by its viking:// URI.",
    answer=_content,
    effect="reads",
)
CHECK = Tool(
    description=(
        "Ask whether a rule forbids a call that you are about to make.\n\n"
        "If `stop` is true, do not make it. `text` says why."
    ),
    takes={
        "name": "The tool's name. For a command line, `shell`.",
        "arguments": "The call's arguments, or the command line.",
        "session_id": "The id that this session will be committed under.",
    },
    types={"arguments": dict[str, Any] | str | None},
    answer=_ruling,
    effect="reads",
)
REMEMBER = Tool(
    description=(
        "Propose a lasting rule that the user gave. Use their words.\n\n"
        "It holds once a person approves it, or the user's own words in a session bear it out."
    ),
    takes={
        "text": "One rule that makes sense alone.",
        "when": "Words or file endings that should bring it to mind.",
        "never": (
            "The command or tool that the rule forbids outright, such as `git push --force`. "
            "Such calls are stopped once a person approves it."
        ),
    },
    types={"when": str | None},
    fixed={"propose": True},
    answer=_proposal,
    effect="adds",
)
