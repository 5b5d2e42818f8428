"""Helpers that the commands share: opening a client, explaining an empty result, asking consent."""

from __future__ import annotations

import sys
from argparse import Namespace
from typing import Any

import openviking
from openviking import InputError
from openviking_cli.declaration import flag, switch
from openviking_cli.output import Output

# The flags of a command that calls `agreed`.
CONSENT = (
    switch("--yes", "go ahead without asking"),
    switch("--dry-run", "only show what it would do"),
)
# The flag of a command that shows what an agent is told.
AGENT = flag(
    "--agent", "with --project .: whose instruction files count", dest="told_agent", metavar="NAME"
)
_OTHER_PROJECT = (
    "ov: This is the project `default`. For the memory that your agent has in this folder, add "
    "`--project .`"
)


def scope_of(args: Namespace) -> dict[str, Any]:
    project = "default" if args.project is None else args.project
    if project == ".":
        project = openviking.project_for(".", **_memory_of(args))
    return {"account": args.account, "project": project, "user": user_of(args)}


def _memory_of(args: Namespace) -> dict[str, Any]:
    return {"workspace": args.workspace, "config": args.config, "account": args.account}


def user_of(args: Namespace) -> str:
    return "default" if args.user is None else str(args.user)


def open_client(args: Namespace, *, is_scoped: bool = True) -> openviking.OpenViking:
    """`is_scoped` is false for a command that is about no one project."""
    if not args.url:
        if is_scoped and args.project is None and openviking.has_project(".", **_memory_of(args)):
            print(_OTHER_PROJECT, file=sys.stderr)
        return open_workspace(args)
    if getattr(args, "told_agent", None):
        raise InputError("A server cannot read this checkout, so --agent does not go with --url.")
    if args.workspace:
        raise InputError("Give either --workspace or --url.")
    return openviking.OpenViking(config=args.config, url=args.url, **scope_of(args))


def open_workspace(args: Namespace) -> openviking.OpenViking:
    """Also for commands that feed a server, and keep their own records on this machine."""
    checkout = "." if args.project == "." else None
    agent = getattr(args, "told_agent", None)
    if agent and not checkout:
        raise InputError("--agent needs --project . inside the agent's repository.")
    return openviking.OpenViking(
        args.workspace, config=args.config, checkout=checkout, agent=agent, **scope_of(args)
    )


def why_none(ov: openviking.OpenViking, otherwise: str) -> str:
    """Explain an empty result: say so if the whole project is empty, or else return `otherwise`."""
    status = ov.status()
    if status.sessions or status.experiences or status.notes:
        return otherwise
    empty = f"The project {status.project!r} in {status.workspace} is empty."
    if others := [name for name in status.projects if name != status.project]:
        return f"{empty} --project takes one of: {', '.join(others)}."
    return f"{empty} `ov import PATH` learns from transcripts."


def agreed(args: Namespace, out: Output, preview: object, text: str, question: str) -> bool:
    """Ask before something that costs money or cannot be undone, and return whether to go ahead.

    `text` describes `preview`. After a dry run or a refusal, `preview` has been output as the
    command's result, so the caller must not output another.
    """
    if args.dry_run:
        out.result(preview, text)
        return False
    out.notice(text)
    if not args.yes:
        print(f"\n{question} [y/N] ", end="", file=sys.stderr, flush=True)
        if sys.stdin.readline().strip().lower() not in ("y", "yes"):
            out.result(preview, "")
            out.notice("Nothing was changed. --yes goes ahead without asking.")
            return False
    return True
