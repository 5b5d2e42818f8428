"""Our hooks in an agent's settings, or in its plugin: the file's text with them and without."""

import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import openviking
from openviking import ConfigError
from openviking.hooks.agents import NAMES, Agent, agent_named
from openviking_cli.shell_lines import command_line

_WHEN_IDLE = "--when-idle"
# It means the same in sh and in PowerShell.
_NEVER_FAIL = "; exit 0"
_WORD = r"""(?:[^\s'"`$;&|<>()]|'[^']*'|"[^"$`]*")+"""
# The whole command, so that a person's own, which does more than call ours, is left alone.
_OURS = re.compile(
    rf"""(?:(?:{_WORD})?(?:(?<![\w-])ov|"[^"$`]*/ov")|'[^']*/ov'"""
    rf"|(?:& )?{_WORD}(?: -P)? -m openviking_cli)"
    rf" hook (?:{'|'.join(NAMES)})(?: {_WORD})*(?:{_NEVER_FAIL})?"
)
_PLUGIN_COMMAND = re.compile(r'^const COMMAND = (\[".*"hook".*"\])$', re.MULTILINE)


def usual_file(agent: Agent) -> Path:
    folder = os.environ.get(agent.folder_variable) or agent.folder
    return Path(folder, agent.settings_file).expanduser()


def edit(path: Path, agent: Agent, command: list[str] | None) -> tuple[str, str]:
    """The file's text before and after, which is empty for no file. No command takes ours out."""
    before = _read(path)
    if agent.plugin:
        if before.strip() and not _PLUGIN_COMMAND.search(before):
            raise ConfigError(f"{path} is left as it is, because `ov connect` did not write it.")
        return before, agent.plugin([*command, _WHEN_IDLE]) if command else ""
    settings = _settings(path, before, agent)
    changed = _with_hooks(settings, agent, command)
    if changed == settings:
        return before, before
    if changed and changed == agent.required_settings:
        return before, ""
    indent = found[1] if (found := re.search(r"\n([ \t]+)", before)) else "  "
    return before, json.dumps(changed, indent=indent, ensure_ascii=False) + "\n"


def outdated_hooks() -> Iterator["openviking.Check"]:
    """For `ov doctor`: the agents whose hooks are from another release or another installation."""
    for agent in map(agent_named, NAMES):
        with suppress(ConfigError, ValueError):
            if fault := _fault(path := usual_file(agent), agent):
                advice = (
                    f"Run `ov connect {agent.name}` again, with the flags that you gave it before."
                )
                yield openviking.Check("hooks", False, f"{path} {fault}. {advice}")


def _fault(path: Path, agent: Agent) -> str:
    text = _read(path)
    if agent.plugin:
        commands = [json.loads(each) for each in _PLUGIN_COMMAND.findall(text)]
        if commands and text != agent.plugin(commands[0]):
            return "is from another release"
    else:
        hooks = _settings(path, text, agent).get("hooks") or {}
        lines = {event: _our_lines(hooks.get(event, [])) for event in agent.events}
        commands = [shlex.split(line) for each in lines.values() for line in each]
        if commands and (missing := [event for event in lines if not lines[event]]):
            return f"has no hook for {', '.join(missing)}, so advice and guards may not work"
        is_for_sh = (line.startswith("'") for each in lines.values() for line in each)
        if sys.platform == "win32" and any(is_for_sh):
            return "has hooks that PowerShell cannot run"
    programs = (command[0] for command in commands if command[0].startswith("/"))
    gone = next((each for each in programs if not shutil.which(each)), None)
    return f"runs {gone}, which is not there" if gone else ""


def _with_hooks(
    settings: dict[str, Any], agent: Agent, command: list[str] | None
) -> dict[str, Any]:
    hooks = dict(settings.get("hooks") or {})
    for event in agent.events:
        entries = hooks.get(event, [])
        ours = _entry(agent, event, command, _our_lines(entries)) if command else None
        if changed := _with_entry(entries, ours):
            hooks[event] = changed
        elif entries:
            del hooks[event]
    if hooks:
        return {**(agent.required_settings if command else {}), **settings, "hooks": hooks}
    return {key: value for key, value in settings.items() if key != "hooks" or not value}


def _entry(agent: Agent, event: str, command: list[str], installed: list[str]) -> dict[str, Any]:
    words = [*command, "--event", event] if agent.needs_event_flag else [*command]
    # A stop hook without this flag is one that the user added, to commit after every turn.
    if event == agent.stop_event and all(_WHEN_IDLE in line for line in installed):
        words.append(_WHEN_IDLE)
    ending = _NEVER_FAIL if event in agent.strict_events else ""
    line = command_line(words, sys.platform) + ending
    return agent.entry(event, line, agent.events[event])


def _with_entry(entries: list[dict[str, Any]], ours: dict[str, Any] | None) -> list[dict[str, Any]]:
    """Everything else keeps its place, and so do ours: Codex trusts a hook by its position."""
    wanted = list(_hooks_in(ours)) if ours else []
    changed = []
    for entry in entries:
        hooks = []
        for hook in _hooks_in(entry):
            if not _is_ours(hook):
                hooks.append(hook)
            elif wanted:
                hooks.append(wanted.pop())
        if not entry.get("hooks"):
            changed += hooks
        elif hooks:
            changed.append(entry | {"hooks": hooks})
    return [*changed, ours] if ours and wanted else changed


def _hooks_in(entry: dict[str, Any]) -> list[dict[str, Any]]:
    """An entry is a group of hooks, or in Copilot CLI a hook itself."""
    return entry.get("hooks") or [entry]


def _our_lines(entries: list[dict[str, Any]]) -> list[str]:
    return [_line_of(hook) for entry in entries for hook in _hooks_in(entry) if _is_ours(hook)]


def _is_ours(hook: dict[str, Any]) -> bool:
    return bool(_OURS.fullmatch(_line_of(hook)))


def _line_of(hook: dict[str, Any]) -> str:
    return str(hook.get("command") or hook.get("bash") or hook.get("powershell"))


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig") if path.exists() else ""
    except (OSError, ValueError) as error:
        raise ConfigError(f"{path} is left as it is, because it cannot be read: {error}") from None


def _settings(path: Path, text: str, agent: Agent) -> dict[str, Any]:
    try:
        settings: dict[str, Any] = json.loads(text) if text.strip() else {}
        _with_hooks(settings, agent, ["a trial of its shape"])
    except (ValueError, RecursionError) as error:
        raise ConfigError(
            f"{path} is left as it is, because it cannot be read: {error}. "
            "It must be plain JSON, so take out any comments."
        ) from None
    except (AttributeError, TypeError):
        raise ConfigError(
            f"{path} is left as it is, because it is not shaped as settings are."
        ) from None
    return settings
