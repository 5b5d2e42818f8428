"""Runs one command, and turns its errors into an exit status."""

import os
import signal
import sys
from argparse import Namespace
from collections.abc import Sequence

from openviking import ConfigError, InputError, OpenVikingError
from openviking_cli.output import Output
from openviking_cli.parser import build_parser


def run(argv: Sequence[str]) -> int:
    # Pydantic would search every installed package for plugins, and show them the users' data.
    os.environ.setdefault("PYDANTIC_DISABLE_PLUGINS", "__all__")
    out = Output(as_json="--json" in argv)
    try:
        return _run(argv, out)
    except OpenVikingError as error:
        out.error(str(error))
        return 2 if isinstance(error, ConfigError | InputError) else 1
    except KeyboardInterrupt:
        out.error("Interrupted. Nothing is lost: run the same command again to go on.")
        return 1
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1


def _run(argv: Sequence[str], out: Output) -> int:
    parser = build_parser(argv)
    args = parser.parse_args(argv)
    if args.version:
        from importlib.metadata import version

        print(version("openviking-memory"))
        return 0
    if not args.command:
        parser.print_help(sys.stderr)
        return 2
    _choose_server(args)
    on_term = signal.signal(signal.SIGTERM, signal.default_int_handler)  # it acts as Ctrl-C does
    try:
        with out.showing_logs():
            return args.run(args, out) or 0
    finally:
        signal.signal(signal.SIGTERM, on_term)


def _choose_server(args: Namespace) -> None:
    """A flag wins over the environment, so --workspace is on this machine whatever that says."""
    if args.is_local:
        if args.url:
            raise InputError(f"`ov {args.command}` works on this machine, and takes no --url.")
    elif str(args.workspace).lower().startswith(("http://", "https://")) and not args.url:
        args.url, args.workspace = args.workspace, None
    elif not (args.url or args.workspace):
        args.url = os.environ.get("OPENVIKING_URL") or None
