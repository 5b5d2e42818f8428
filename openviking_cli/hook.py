"""`ov hook`: one event of an agent. The agent waits for it, and takes exit status 2 as a veto."""

import json
import os
import select
import sys
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import openviking
from openviking.hooks.agents import NAMES, sender_of, translator_of
from openviking.hooks.entry import reply_to
from openviking.hooks.event import HookOptions

_STDIN_SECONDS = 1
_FLAGS = (
    *("--workspace", "--config", "--account", "--project", "--user", "--url"),
    *("--budget", "--event"),
)


def hook(argv: Sequence[str]) -> int:
    if "--help" in argv or "-h" in argv:
        from openviking_cli.run import run

        return run(["hook", "--help"])
    try:
        agent, options = _read_arguments(argv)
        if not (options.get("url") or options.get("workspace")):
            options["url"] = os.environ.get("OPENVIKING_URL") or None
        given = _read_event()
        if name := options.pop("event", None):
            given["hook_event_name"] = name
        sender = sender_of(given, agent)
        translator = translator_of(sender)
        event = translator.translate(given)
        if event and any(reply := reply_to(event, HookOptions(sender, **options))):
            print(translator.reply(event["hook_event_name"], reply), flush=True)
    except (Exception, KeyboardInterrupt) as error:  # noqa: BLE001 - nothing may block the agent
        print(f"ov: {error}", file=sys.stderr)
    return 0


def _read_arguments(argv: Sequence[str]) -> tuple[str, dict[str, Any]]:
    """Ignore what is not understood, since another release may have installed the hook.

    argparse would refuse that, and takes longer than all the rest of a silent hook.
    """
    agents = []
    options: dict[str, Any] = {}
    words = list(argv)
    while words:
        word = words.pop(0)
        flag, has_value, value = word.partition("=")
        if word in NAMES:
            agents.append(word)
        elif word == "--when-idle":
            options["when_idle"] = True
        elif flag in _FLAGS and has_value:
            options[flag.removeprefix("--")] = value
        elif flag in _FLAGS and words and not words[0].startswith("--"):
            options[flag.removeprefix("--")] = words.pop(0)
    if not agents:
        raise openviking.InputError(f"Name the hook's agent: {', '.join(NAMES)}.")
    with suppress(KeyError, ValueError):
        options["budget"] = int(options.pop("budget"))
    return agents[0], options


def _read_event() -> dict[str, Any]:
    is_silent = os.name == "posix" and not select.select([sys.stdin], [], [], _STDIN_SECONDS)[0]
    try:
        event = None if is_silent or sys.stdin.isatty() else json.loads(sys.stdin.buffer.read())
    except ValueError:
        event = None
    if not isinstance(event, dict):
        raise openviking.InputError("A hook takes its agent's event on stdin, as one JSON object.")
    return event
