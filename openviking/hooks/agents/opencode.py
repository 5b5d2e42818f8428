"""OpenCode. Our plugin, `opencode.js`, runs the hook with events in Claude Code's shape."""

import json

from openviking.hooks.agents.agent import Agent, Fields, Translator
from openviking.hooks.event import HookReply


def _translate(event: Fields) -> Fields:
    if event.get("hook_event_name") not in ("UserPromptSubmit", "PreCompact", "SessionEnd", "Stop"):
        return event
    from openviking.transcripts.agents import opencode_database

    return event | {"transcript_path": str(opencode_database() / event["session_id"])}


def _reply(_kind: str, answer: HookReply) -> str:
    return json.dumps(answer._asdict())


def _plugin(command: list[str]) -> str:
    from pathlib import Path

    text = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    return text.replace("const COMMAND = []", f"const COMMAND = {json.dumps(command)}")


TRANSLATOR = Translator(_translate, _reply)
AGENT = Agent(
    name="opencode",
    program="opencode",
    folder_variable="XDG_CONFIG_HOME",
    folder="~/.config",
    settings_file="opencode/plugins/openviking.js",
    events={},
    plugin=_plugin,
    skills_folder="../skills",
)
