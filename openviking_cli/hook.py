"""`ov hook`: one event of an agent. The agent waits for it, and takes exit status 2 as a veto."""

import json
import logging
import os
import select
import sys
from argparse import Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import openviking
from openviking_cli.parser import build_parser

# Agents replace a longer context with a preview.
MAX_BUDGET = 2400
_STDIN_SECONDS = 1
_COMMITTING = ("PreCompact", "SessionEnd", "Stop", "SubagentStop")


def hook(argv: Sequence[str]) -> int:
    try:
        logging.basicConfig(format="ov: %(message)s")
        _handle(build_parser().parse_args(argv))
    except (Exception, KeyboardInterrupt) as error:  # noqa: BLE001 - nothing may block the agent
        print(f"ov: {error}", file=sys.stderr)
    return 0


def _handle(args: Namespace) -> None:
    event = _read_event()
    kind = event.get("hook_event_name")
    transcript = event.get("transcript_path")
    project = args.project
    session = None
    if project in (None, "."):
        session = str(event.get("session_id"))
        project = project_of(str(event.get("cwd") or Path.cwd()), args)
    scope = {"account": args.account, "project": project, "user": args.user}
    with openviking.LightClient(
        args.workspace, config=args.config, url=args.url, **scope
    ) as client:
        if kind == "UserPromptSubmit":
            budget = min(800 if args.budget is None else args.budget, MAX_BUDGET)
            prompt = str(event.get("prompt") or "")
            if text := client.recall(prompt, budget, session_id=event.get("session_id")):
                context = {"hookEventName": kind, "additionalContext": text}
                print(json.dumps({"hookSpecificOutput": context}), flush=True)
        if transcript and kind in ("UserPromptSubmit", *_COMMITTING):
            client.commit_transcript(
                transcript,
                args.agent,
                when_idle=kind not in _COMMITTING,
                session_id=session,
                user_memory=args.user_memory,
            )


def project_of(folder: str, args: Namespace) -> str:
    where = {"workspace": args.workspace, "config": args.config, "account": args.account}
    return openviking.project_for(folder, **where)


def _read_event() -> dict[str, Any]:
    is_silent = os.name == "posix" and not select.select([sys.stdin], [], [], _STDIN_SECONDS)[0]
    try:
        event = None if is_silent or sys.stdin.isatty() else json.loads(sys.stdin.buffer.read())
    except ValueError:
        event = None
    if not isinstance(event, dict):
        raise openviking.InputError("A hook takes its agent's event on stdin, as one JSON object.")
    return event
