"""Where each coding agent keeps its history. Hooks load this module."""

import json
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

_HEAD_BYTES = 100_000
_FOLDER = re.compile(rb'"cwd": ?("(?:[^"\\]|\\.){1,1000}")')


def usual_folders(agent: str) -> list[Path]:
    """Nothing if `agent` is not the name of one."""
    if agent == "claude-code":
        return [_home("CLAUDE_CONFIG_DIR", "~/.claude") / "projects"]
    if agent == "codex":
        home = _home("CODEX_HOME", "~/.codex")
        return [home / "sessions", *filter(Path.exists, [home / "archived_sessions"])]
    if agent == "gemini-cli":
        return [_home("GEMINI_CLI_HOME", "~") / ".gemini" / "tmp"]
    if agent == "copilot-cli":
        return [_home("COPILOT_HOME", "~/.copilot") / "session-state"]
    if agent == "opencode":
        return [opencode_database()]
    if agent == "pi":
        return [_home("PI_CODING_AGENT_DIR", "~/.pi/agent") / "sessions"]
    return []


def opencode_database() -> Path:
    folder = _home("XDG_DATA_HOME", "~/.local/share") / "opencode"
    return folder / (os.environ.get("OPENCODE_DB") or "opencode.db")


def is_history(agent: str, file: Path) -> bool:
    """Gemini CLI keeps logs and checkpoints beside its chats, and Copilot CLI its work."""
    if agent == "copilot-cli":
        return file.name == "events.jsonl"
    return agent != "gemini-cli" or "chats" in file.parts[-3:-1]


def recorded_folder(file: Path) -> str | None:
    """Gemini CLI names the working folder in a file beside the chats, and not in them."""
    for parent in file.parents[1:3]:
        with suppress(OSError, UnicodeDecodeError):
            return (parent / ".project_root").read_text(encoding="utf-8").strip()
    return None


def working_folders() -> Iterator[str]:
    """The folders in which this user's agents have worked. It reads only the start of each file."""
    claude_code = (
        file
        for root in usual_folders("claude-code")
        for folder in root.glob("*")
        for file in list(folder.glob("*.jsonl"))[:3]
    )
    codex = (file for root in usual_folders("codex") for file in root.rglob("*.jsonl"))
    for file in (*claude_code, *codex):
        with suppress(OSError, ValueError), file.open("rb") as stream:
            if found := _FOLDER.search(stream.read(_HEAD_BYTES)):
                yield json.loads(found[1])


def _home(variable: str, default: str) -> Path:
    return Path(os.environ.get(variable) or default).expanduser()
