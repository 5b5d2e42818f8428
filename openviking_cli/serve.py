"""The commands that serve memories to other programs: `ov serve`, `ov mcp` and `ov keys`."""

from __future__ import annotations

from argparse import Namespace
from contextlib import suppress
from urllib.parse import urlencode

import openviking
from openviking import InputError
from openviking_cli.common import open_client, scope_of
from openviking_cli.declaration import command, flag
from openviking_cli.output import Output, table


@command(
    "serve",
    "run the web page, the HTTP API, MCP and the worker",
    flag("--host", "default: 127.0.0.1; any other needs server.root_api_key"),
    flag("--port", "default: 1933; 0 takes a free one", type=int),
    is_local=True,
)
def serve(args: Namespace, out: Output) -> None:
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
    out.result({"stopped": True}, "Stopped. The next start resumes any learning.")


@command(
    "keys",
    "manage the keys that open one account on a server",
    flag("action", "issue is for the scope's --account", choices=("issue", "list", "revoke")),
    flag("key", "with revoke: the key's id", nargs="?", metavar="ID"),
    flag("--name", "with issue: what the key is for", default=""),
    flag("--only-project", "with issue: it opens no other", metavar="NAME"),
    flag("--only-user", "with issue: it opens no other", metavar="NAME"),
    flag(
        "--role", "it can only append, commit, recall, brief, advise and check", choices=("agent",)
    ),
)
def keys(args: Namespace, out: Output) -> None:
    if bool(args.key) != (args.action == "revoke"):
        raise InputError("`ov keys revoke` takes a key's id, and `ov keys issue` takes --account.")
    if args.action == "issue" and (args.project or args.user):
        out.notice("--project and --user do not limit a key. --only-project and --only-user do.")
    with open_client(args, is_scoped=False) as ov:
        if args.action == "issue":
            issued = ov.issue_key(
                args.name, project=args.only_project, user=args.only_user, role=args.role
            )
            out.result(issued, str(issued.key))
            out.notice(
                f"The key {issued.id} opens {_reach(issued)}, and is shown only now. "
                "It works on any server of this workspace that has a root key."
            )
        elif args.action == "revoke":
            ov.revoke_key(args.key)
            out.result({"revoked": True}, "Revoked. It opens nothing from now on.")
        else:
            listed = ov.keys()
            rows = [(key.id, key.account, key.created_at, key.name, _limits(key)) for key in listed]
            out.result(listed, table([("id", "account", "issued", "name", "limited to"), *rows]))


def _limits(key: openviking.ApiKey) -> str:
    limits = {"project": key.project, "user": key.user, "role": key.role}
    return ", ".join(f"the {what} {value!r}" for what, value in limits.items() if value)


def _reach(key: openviking.ApiKey) -> str:
    account = f"the account {key.account!r}"
    return f"{account}, limited to {_limits(key)}" if _limits(key) else account


@command("mcp", "answer MCP on stdin and stdout")
def mcp(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        openviking.serve_mcp(ov)
