"""`@command`: a command's name, summary and flags, beside its function.

`ov --help` imports every module that declares one. So those reach the client and the result
classes through `openviking`, which loads each at its first use.
"""

from argparse import Namespace
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from openviking_cli.output import Output

# It returns the exit status. As for `sys.exit`, None is success.
Run = Callable[[Namespace, Output], int | None]


class Flag(NamedTuple):
    name: str
    options: dict[str, Any]


class Subcommand(NamedTuple):
    name: str
    summary: str
    flags: Sequence[Flag]
    run: Run | None = None
    # Whether it works only on this machine, and so takes no --url.
    is_local: bool = False


def flag(name: str, help: str | None = None, **options: Any) -> Flag:
    """A flag or a positional argument, with the options of argparse's `add_argument`."""
    return Flag(name, {"help": help, **options})


def switch(name: str, help: str) -> Flag:
    """A flag that takes no value."""
    return flag(name, help, action="store_true")


def command(
    name: str, summary: str, *flags: Flag, is_local: bool = False
) -> Callable[[Run], Subcommand]:
    return lambda run: Subcommand(name, summary, flags, run, is_local)
