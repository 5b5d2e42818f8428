"""Makes the parser from the commands that the modules declare."""

import argparse
import re
from collections.abc import Sequence
from importlib import import_module
from typing import NoReturn

from openviking import InputError
from openviking_cli.declaration import Subcommand

# In the order of `ov --help`.
_MODULES = (
    "imports",
    "advice",
    "replay",
    "handbook",
    "publish",
    "compare",
    "search",
    "browse",
    "control",
    "forget",
    "learn",
    "relearn",
    "effects",
    "manage",
    "work",
    "serve",
    "connect",
    "switch",
    "configure",
)
_URL = "use this server, as OPENVIKING_URL does; its key is read from OPENVIKING_API_KEY"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if self.prog == "ov" and re.match("unrecognized arg|argument COMMAND", message):
            message += ". `ov COMMAND --help` lists a command's flags, which go after its name"
        raise InputError(f"{message}. See `{self.prog} --help`.")


def commands() -> dict[str, Subcommand]:
    modules = (import_module(f"openviking_cli.{name}") for name in _MODULES)
    found = (each for module in modules for each in vars(module).values())
    return {each.name: each for each in found if isinstance(each, Subcommand)}


def build_parser(words: Sequence[str] | None = None) -> argparse.ArgumentParser:
    """Given a command line's `words`, it saves time by adding only their command."""
    parser = _Parser(
        prog="ov",
        description="Memory for AI agents: finished sessions become lessons with exact sources.",
        epilog="Exit status: 0 done, 1 some work failed or was skipped, 2 bad usage or config.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    subparsers = parser.add_subparsers(dest="command", metavar="COMMAND")
    offered = commands()
    if words and words[0] in offered:
        offered = {words[0]: offered[words[0]]}
    for name, command in offered.items():
        own = subparsers.add_parser(
            name, help=command.summary, description=command.summary, allow_abbrev=False
        )
        if words is None or name in words:
            own.set_defaults(run=command.run, is_local=command.is_local)
            own.add_argument("--url", help=_URL)
            _add_shared(own)
            for flag in command.flags:
                own.add_argument(flag.name, **flag.options)
    return parser


def _add_shared(command: argparse.ArgumentParser) -> None:
    shared = command.add_argument_group("options of every command")
    shared.add_argument("--json", action="store_true", help="print one JSON value")
    shared.add_argument("--config", metavar="FILE", help="the ov.conf to use")
    shared.add_argument("--workspace", metavar="DIR", help="the folder that holds the memories")
    shared.add_argument("--account", default="default", metavar="NAME", help="the scope's account")
    shared.add_argument("--project", metavar="NAME", help="its project; . is this repository's")
    shared.add_argument("--user", metavar="NAME", help="its user")
