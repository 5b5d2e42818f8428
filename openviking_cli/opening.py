"""The client that a command's flags name."""

from argparse import Namespace

import openviking
from openviking import OpenViking


def open_client(args: Namespace) -> OpenViking:
    project = "default" if args.project is None else args.project
    return OpenViking(
        args.workspace,
        config=args.config,
        account=args.account,
        project=openviking.project_for(".") if project == "." else project,
        user=args.user,
    )


def why_none(ov: OpenViking, otherwise: str) -> str:
    status = ov.status()
    if status.sessions or status.experiences or status.notes:
        return otherwise
    empty = f"The project {status.project!r} in {status.workspace} is empty."
    if others := [name for name in status.projects if name != status.project]:
        return f"{empty} --project takes one of: {', '.join(others)}."
    return f"{empty} `ov import PATH` learns from transcripts."
