"""Claude Code's hooks. `handle_hook` takes every agent's events in this shape."""

from openviking.hooks.agents.agent import Agent, Translator

# These subagents are not given CLAUDE.md.
WITHOUT_INSTRUCTIONS = ("Explore", "Plan")

TRANSLATOR = Translator()
AGENT = Agent(
    name="claude-code",
    program="claude",
    folder_variable="CLAUDE_CONFIG_DIR",
    folder="~/.claude",
    settings_file="settings.json",
    events={
        "SessionStart": 20,
        "SubagentStart": 20,
        "UserPromptSubmit": 20,
        "PreToolUse": 10,
        "PostToolUse": 20,
        "PostToolUseFailure": 20,
        "Stop": 10,
        "PreCompact": 10,
        "SessionEnd": 3,
    },
    # Copilot CLI runs a project's hooks too, and takes any failure of this one for a denial.
    strict_events=("PreToolUse",),
    is_provider=True,
)
