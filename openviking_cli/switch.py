"""`ov off` and `ov on`."""

from __future__ import annotations

import shlex
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

import openviking
from openviking_cli.common import open_client
from openviking_cli.declaration import command, flag
from openviking_cli.output import Output, counted

_FOLDER = flag("folder", "default: the current one", nargs="?", default=".", metavar="DIR")


@command("off", "store, import and tell nothing of a folder", _FOLDER)
def off(args: Namespace, out: Output) -> None:
    with open_client(args, is_scoped=False) as ov:
        done = ov.off(args.folder)
    lines = [
        f"Memory is off in {' and '.join(done.folders)}, with all subfolders and git worktrees.",
        "Nothing from there is stored, imported or told, until `ov on`.",
        "",
        *_held(done, args),
    ]
    out.result(done, "\n".join(lines))
    if not Path(done.folders[0]).exists():
        out.notice(
            f"{done.folders[0]} does not exist. If that is a mistake, `ov on` takes it back."
        )


@command("on", "take back `ov off`", _FOLDER)
def on(args: Namespace, out: Output) -> None:
    with open_client(args, is_scoped=False) as ov:
        done = ov.on(args.folder)
    text = "An import of an agent's history now also takes the sessions from while it was off."
    out.result(done, f"Memory is on in {done.folders[0]}.\n{text}")


def _held(done: openviking.Switched, args: Namespace) -> Iterator[str]:
    if done.error:
        yield f"What memory already holds of it is not known: {done.error}"
        return
    given = {"--config": args.config, "--workspace": args.workspace, "--url": args.url}
    given["--account"] = None if args.account == "default" else args.account
    flags = [word for name, value in given.items() if value for word in (name, value)]
    for held in done.held:
        has = (counted(held.sessions, "session"), counted(held.experiences, "card"))
        yield (
            f"Memory still holds the project {held.project}: {', '.join(has)}, "
            f"{counted(held.notes, 'note')} and any rules."
        )
        if held.is_shared:
            yield "Folders that are on use it too. `ov forget SESSION` erases just one session."
        yield f"To erase all of it{', for every user of the server' if args.url else ''}:"
        forget = ["ov", "forget", "--whole-project", "--project", held.project, *flags]
        yield f"  {shlex.join(forget)}"
    if not done.held:
        yield "Memory holds nothing in a project of this folder."
    yield "Sessions that you imported by path or with --project are not counted here."
