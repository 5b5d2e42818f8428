"""The commands that serve memories to other programs: `ov serve`, `ov mcp` and `ov keys`."""

from argparse import Namespace
from contextlib import suppress
from urllib.parse import urlencode

import openviking
from openviking import InputError
from openviking_cli.common import open_client, scope_of
from openviking_cli.output import Output, table


def serve(args: Namespace, out: Output) -> int:
    def announce(url: str) -> None:
        scope = scope_of(args)
        is_default = set(scope.values()) == {"default"} and args.project is None
        page = "/"
        if not is_default:
            page += "?" + urlencode({"scope": "/".join(scope.values())})
        out.notice(f"Serving on {url} until Ctrl-C.")
        out.notice(f"The web page is {url}{page} and the API is described at {url}/docs")

    with suppress(KeyboardInterrupt):
        openviking.serve(
            args.workspace, config=args.config, host=args.host, port=args.port, on_ready=announce
        )
    out.result({"stopped": True}, "Stopped. Unfinished work stays owed.")
    return 0


def keys(args: Namespace, out: Output) -> int:
    if bool(args.key) != (args.action == "revoke"):
        raise InputError("`ov keys revoke` takes a key's id, and `ov keys issue` takes --account.")
    with open_client(args) as ov:
        if args.action == "issue":
            issued = ov.issue_key(args.name)
            out.result(issued, str(issued.key))
            out.notice(
                f"The key {issued.id} opens the account {issued.account!r}, and is shown only now. "
                "A server asks for keys once server.root_api_key is set."
            )
        elif args.action == "revoke":
            ov.revoke_key(args.key)
            out.result({"revoked": True}, "Revoked. It opens nothing from now on.")
        else:
            listed = ov.keys()
            rows = [(key.id, key.account, key.created_at, key.name) for key in listed]
            out.result(listed, table([("id", "account", "issued", "name"), *rows]))
    return 0


def mcp(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        openviking.serve_mcp(ov)
    return 0
