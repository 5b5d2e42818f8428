"""The coding agents that run our hooks, with one file for each.

An agent waits for its hook, so a hook loads only its own agent's file, and that file little else.
"""

import os
import sys
from collections.abc import Mapping
from typing import Any

from openviking.hooks.agents.agent import Agent, Translator

__all__ = ["NAMES", "Agent", "agent_named", "sender_of", "translator_of"]

# Those that `ov connect` knows.
NAMES = ("claude-code", "codex", "gemini-cli", "copilot-cli", "opencode")


def agent_named(name: str) -> Agent:
    agent: Agent = _file_of(name).AGENT
    return agent


def translator_of(name: str) -> Translator:
    translator: Translator = _file_of(name).TRANSLATOR
    return translator


def sender_of(event: Mapping[str, Any], connected: str) -> str:
    """Cursor and Copilot CLI also run the hooks that were installed for Claude Code."""
    if connected != "claude-code":
        return connected
    if "cursor_version" in event or "conversation_id" in event:
        return "cursor"
    # A Claude Code that Copilot has started inherits the variable, but dates no event.
    return "copilot-cli" if "timestamp" in event and "COPILOT_CLI" in os.environ else connected


def _file_of(name: str) -> Any:
    module = f"{__name__}.{name.replace('-', '_')}"
    __import__(module)
    return sys.modules[module]
