"""The commands that list and print what is stored: `ov ls` and `ov show`."""

from argparse import Namespace

from openviking_cli.common import open_client, why_none
from openviking_cli.declaration import command, flag
from openviking_cli.output import Output


@command(
    "ls",
    "list what is stored",
    flag(
        "--kind",
        "experience (default), trajectory, session, archive, episode, note or profile",
        default="experience",
    ),
)
def ls(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        entries = ov.ls(args.kind)
        if not entries:
            out.notice(why_none(ov, "There are none in this project."))
    out.result(entries, "\n".join(entry.uri for entry in entries))
    return 0


@command(
    "show",
    "print a memory, a session or an archive",
    flag("uri", "as `ov ls` prints it, or a name", metavar="URI"),
)
def show(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        memory = ov.show(args.uri)
    out.result(memory, memory.content.rstrip())
    return 0
