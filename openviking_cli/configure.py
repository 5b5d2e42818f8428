"""The commands that write and check the configuration: `ov init` and `ov doctor`."""

from __future__ import annotations

import json
from argparse import Namespace
from pathlib import Path

import openviking
from openviking import ConfigError, PermissionDeniedError, ServerError
from openviking_cli.common import open_client
from openviking_cli.declaration import command, switch
from openviking_cli.hook_settings import outdated_hooks
from openviking_cli.output import Output, table


@command(
    "init",
    "write a commented ov.conf",
    switch("--force", "replace an existing file"),
    is_local=True,
)
def init(args: Namespace, out: Output) -> None:
    from importlib.resources import files

    path = openviking.config_path(args.config)
    text = files("openviking_cli").joinpath("ov.conf.example").read_text(encoding="utf-8")
    if args.workspace:
        folder = json.dumps(str(Path(args.workspace).expanduser().absolute()), ensure_ascii=False)
        text = text.replace('workspace = "~/.openviking/data"', f"workspace = {folder}")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not args.force:
            raise ConfigError(f"{path} exists already. Add --force to replace it.")
        path.touch(mode=0o600)
        path.write_text(text, encoding="utf-8")
    except OSError as error:
        raise ConfigError(f"Cannot write {path}: {error.strerror}.") from None
    out.result({"path": str(path)}, f"Wrote {path}. Edit it, then check it with `ov doctor`.")


@command("doctor", "check the config, the workspace, the LLM and the embedder")
def doctor(args: Namespace, out: Output) -> int:
    out.mute("openviking.endpoint")  # the table says the same
    if args.url:
        checks = [_server_check(args), *outdated_hooks()]
    else:
        checks = [*openviking.diagnose(args.workspace, config=args.config), *outdated_hooks()]
    healthy = all(check.ok for check in checks)
    rows = [("ok" if check.ok else "FAILED", check.name, check.detail) for check in checks]
    out.result({"ok": healthy, "checks": checks}, table(rows))
    return 0 if healthy else 1 if checks[0].ok else 2


def _server_check(args: Namespace) -> openviking.Check:
    try:
        with open_client(args, is_scoped=False) as ov:
            ov.brief(0)
    except (ServerError, PermissionDeniedError) as error:
        return openviking.Check("server", False, str(error))
    return openviking.Check("server", True, f"{args.url} answers, and opens this scope")
