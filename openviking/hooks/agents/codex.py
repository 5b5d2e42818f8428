"""Codex's hooks. Their events and replies have Claude Code's shape."""

from openviking.hooks.agents.agent import Agent, Translator

TRANSLATOR = Translator()
AGENT = Agent(
    name="codex",
    program="codex",
    folder_variable="CODEX_HOME",
    folder="~/.codex",
    settings_file="hooks.json",
    # Codex sends PreCompact from version 0.129, and SessionEnd from 0.145.
    # A failed call comes as PostToolUse too. Codex allows SessionEnd no more than 3 seconds.
    events={
        "SessionStart": 20,
        "SubagentStart": 20,
        "UserPromptSubmit": 20,
        "PreToolUse": 10,
        "PostToolUse": 20,
        "Stop": 10,
        "PreCompact": 10,
        "SessionEnd": 3,
    },
    is_provider=True,
    next_step="Codex runs them once you have trusted them in /hooks.",
)
