"""`ov hook`: one event of an agent. The agent waits for it, and takes exit status 2 as a veto."""

import json
import os
import select
import sys
from collections.abc import Sequence
from typing import Any

import openviking

_STDIN_SECONDS = 1
_AGENTS = ("claude-code", "codex")
_OPTIONS = ("workspace", "config", "account", "project", "user", "url", "budget")


def hook(argv: Sequence[str]) -> int:
    try:
        agent, options = _as_connect_writes_it(argv) or _parsed(argv)
        if not (options.get("url") or options.get("workspace")):
            options["url"] = os.environ.get("OPENVIKING_URL") or None
        event = _read_event()
        if text := openviking.handle_hook(event, agent, **options):
            context = {"hookEventName": event["hook_event_name"], "additionalContext": text}
            print(json.dumps({"hookSpecificOutput": context}), flush=True)
    except (Exception, KeyboardInterrupt) as error:  # noqa: BLE001 - nothing may block the agent
        print(f"ov: {error}", file=sys.stderr)
    return 0


def _as_connect_writes_it(argv: Sequence[str]) -> tuple[str, dict[str, Any]] | None:
    """argparse takes longer than all the rest of a silent hook, so the usual form goes without."""
    words = [word for word in argv if word != "--user-memory"]
    if len(words) < 2 or len(words) % 2 or words[0] != "hook" or words[1] not in _AGENTS:
        return None
    options: dict[str, Any] = {"user_memory": len(words) < len(argv)}
    for flag, value in zip(words[2::2], words[3::2], strict=True):
        name = flag.removeprefix("--")
        if name == flag or name not in _OPTIONS or value.startswith("-"):
            return None
        options[name] = int(value) if name == "budget" else value
    return words[1], options


def _parsed(argv: Sequence[str]) -> tuple[str, dict[str, Any]]:
    from openviking_cli.parser import build_parser

    args = build_parser().parse_args(argv)
    given = {name: getattr(args, name) for name in (*_OPTIONS, "user_memory")}
    return args.agent, {name: value for name, value in given.items() if value is not None}


def _read_event() -> dict[str, Any]:
    is_silent = os.name == "posix" and not select.select([sys.stdin], [], [], _STDIN_SECONDS)[0]
    try:
        event = None if is_silent or sys.stdin.isatty() else json.loads(sys.stdin.buffer.read())
    except ValueError:
        event = None
    if not isinstance(event, dict):
        raise openviking.InputError("A hook takes its agent's event on stdin, as one JSON object.")
    return event
