"""The commands and their flags. Nothing heavy is imported here, so that help is instant."""

import argparse
import re
from collections.abc import Callable
from typing import NoReturn

from openviking import InputError

_URL = "use this server, as OPENVIKING_URL does; its key is read from OPENVIKING_API_KEY"


class _Parser(argparse.ArgumentParser):
    def error(self, message: str) -> NoReturn:
        if self.prog == "ov" and re.match("unrecognized arg|argument COMMAND", message):
            message += ". Flags go after the command's name"
        raise InputError(f"{message}. See `{self.prog} --help`.")


def build_parser() -> argparse.ArgumentParser:
    parser = _Parser(
        prog="ov",
        description="Memory for AI agents: finished sessions become lessons with exact sources.",
        epilog="Exit status: 0 done, 1 some work failed or was skipped, 2 bad usage or config.",
    )
    parser.add_argument("--version", action="store_true", help="print the version")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")

    def add(name: str, summary: str) -> argparse.ArgumentParser:
        command = commands.add_parser(name, help=summary, description=summary, allow_abbrev=False)
        command.add_argument("--url", help=_URL)
        _add_shared(command)
        return command

    command = add("import", "learn from transcripts; take in notes, a backup or another workspace")
    command.add_argument(
        "paths",
        nargs="+",
        metavar="PATH",
        help="a file, a folder, - for stdin, or an agent's history: claude-code, codex, "
        "gemini-cli or pi",
    )
    command.add_argument(
        "--format",
        help="openai-chat, openai-responses, anthropic, claude-code, codex, gemini-cli, opencode, "
        "pi, tau-bench, tau2, atif or otel (default: told from the content)",
    )
    command.add_argument("--mode", help="per_trajectory or batch (default: as in ov.conf)")
    command.add_argument(
        "--only-successful", action="store_true", help="take only sessions marked as a success"
    )

    command.add_argument("--since", metavar="DATE", help="take only sessions active since then")
    command.add_argument("--limit", type=int, help="take at most this many new sessions")
    command.add_argument("--dry-run", action="store_true", help="count and estimate; write nothing")
    command.add_argument("--no-wait", action="store_true", help="store only; `ov worker` learns")

    command.add_argument(
        "--include-forgotten", action="store_true", help="also take sessions that were forgotten"
    )
    command.add_argument(
        "--reread", action="store_true", help="replace sessions that an older release read"
    )
    command.add_argument("--category", metavar="NAME", help="for notes, in place of their own")

    command = add("stop", "stop and pause your imports, wherever they run")

    command = add("recall", "print the relevant lessons, as a block for a prompt")
    command.add_argument("query", nargs="+", metavar="QUERY", help="the task at hand")
    command.add_argument("--budget", type=int, default=800, help="most tokens (default: 800)")
    command.add_argument("--limit", type=int, default=3, help="most cards (default: 3)")
    command.add_argument(
        "--session", metavar="ID", help="count it for this session in `ov effects`"
    )
    _add_search(command)

    _add_advice(add)

    command = add("find", "search the memories")
    command.add_argument("query", nargs="+", metavar="QUERY", help="words or a sentence")
    command.add_argument(
        "--kind",
        default="experience",
        help="experience (default), trajectory, episode, note, profile or all",
    )
    command.add_argument("--limit", type=int, default=10, help="most hits (default: 10)")
    _add_search(command)

    command = add("index", "bring search up to date with the files")
    command.add_argument(
        "action",
        choices=("sync", "rebuild", "quiesce"),
        help="sync takes in hand edits; rebuild makes the index anew from the files; quiesce "
        "returns when nothing is pending or in flight, as before a backup",
    )
    command.add_argument(
        "--force-all", action="store_true", help="with sync: re-check every entry of the index"
    )
    command.add_argument(
        "--timeout", type=float, metavar="SECONDS", help="with quiesce: give up after this long"
    )

    command = add("ls", "list what is stored")
    command.add_argument(
        "--kind",
        default="experience",
        help="experience (default), trajectory, session, archive, episode, note or profile",
    )

    command = add("show", "print a memory, a session or an archive")
    command.add_argument("uri", metavar="URI", help="as `ov ls` prints it, or a name")

    _add_controls(add)
    _add_keeping(add)
    add("status", "count what is learned and what is owed")

    command = add("tasks", "list tasks with their phase, attempts and cause of failure")
    command.add_argument("--status", help="only pending, running, completed, failed or cancelled")

    command = add("retry", "resume failed and pending tasks, and wait for them")
    command.add_argument("tasks", nargs="*", metavar="TASK", help="a task's id (default: all)")
    command.add_argument("--paused", action="store_true", help="also resume stopped imports' tasks")

    add("worker", "do the workspace's work in the foreground, until interrupted")

    command = add("serve", "run the web page, the HTTP API, MCP and the worker")
    command.add_argument("--host", help="default: 127.0.0.1; any other needs server.root_api_key")
    command.add_argument("--port", type=int, help="default: 1933; 0 takes a free one")

    command = add("keys", "manage the keys that open one account on a server")
    command.add_argument(
        "action", choices=("issue", "list", "revoke"), help="issue is for the scope's --account"
    )
    command.add_argument("key", nargs="?", metavar="ID", help="with revoke: the key's id")
    command.add_argument("--name", default="", help="with issue: what the key is for")
    command.add_argument("--only-project", metavar="NAME", help="with issue: it opens no other")
    command.add_argument("--only-user", metavar="NAME", help="with issue: it opens no other")
    command.add_argument(
        "--role", choices=("agent",), help="it can only append, commit, recall, brief and advise"
    )

    add("mcp", "answer MCP on stdin and stdout")

    command = add("connect", "install the hooks that advise an agent and learn from it")
    _add_agent(command)
    command.add_argument("--dry-run", action="store_true", help="show the change; write nothing")
    command.add_argument(
        "--learn", action="store_true", help="learn with this agent's model, on your allowance"
    )
    command.add_argument("--undo", action="store_true", help="take the hooks out again")
    command.add_argument(
        "--settings", metavar="FILE", help="the file to change (default: the user's)"
    )

    command = add("hook", "handle one event of an agent, from stdin; always exits 0")
    _add_agent(command)

    command = add("init", "write a commented ov.conf")
    command.add_argument("--force", action="store_true", help="replace an existing file")

    add("doctor", "check the config, the workspace, the LLM and the embedder")
    return parser


def _add_advice(add: Callable[[str, str], argparse.ArgumentParser]) -> None:
    command = add("brief", "print the rules and the costliest pitfalls, as an agent gets them")
    command.add_argument("--budget", type=int, default=500, help="most tokens (default: 500)")
    command.add_argument("--session", metavar="ID", help="record it as told to this session")

    command = add("advise", "print the lessons that are due after a conversation's last message")
    command.add_argument("file", metavar="FILE", help="a JSON list of messages, or - for stdin")
    command.add_argument("--budget", type=int, default=800, help="most tokens (default: 800)")
    command.add_argument("--session", metavar="ID", help="tell this session nothing twice")

    command = add("replay", "show what memory would have said in a history; it changes nothing")
    command.add_argument("paths", nargs="+", metavar="PATH", help="as for `ov import`")
    command.add_argument("--format", help="as for `ov import`")

    command = add("compare", "learn the same sessions in both modes; your memory is left alone")
    command.add_argument("paths", nargs="+", metavar="PATH", help="as for `ov import`")
    command.add_argument("--format", help="as for `ov import`")
    command.add_argument("--limit", type=int, default=20, help="most sessions (default: 20)")
    _add_consent(command)


def _add_controls(add: Callable[[str, str], argparse.ArgumentParser]) -> None:
    command = add("why", "show the sessions and messages behind each lesson of a card")
    command.add_argument("card", metavar="CARD", help="its URI or name")
    command.add_argument("--lesson", metavar="ID", help="only this one, such as L3")
    command.add_argument("--limit", type=int, default=3, help="most sources a lesson (default: 3)")
    command.add_argument("--full", action="store_true", help="show all of each source's messages")

    command = add("history", "show a card's revisions as diffs")
    command.add_argument("card", metavar="CARD", help="its URI or name")
    command.add_argument("--limit", type=int, default=20, help="most revisions (default: 20)")

    command = add("undo", "take back a revision, or all that a task or an import did")
    command.add_argument(
        "target", metavar="WHAT", help="an id from `ov history`, or a card for its newest revision"
    )

    for name, summary in (("pin", "keep learners from"), ("unpin", "let learners go back to")):
        command = add(name, f"{summary} changing a card or a lesson")
        command.add_argument("card", metavar="CARD", help="its URI or name")
        command.add_argument("--lesson", metavar="ID", help="as `ov why` gives it")

    command = add("remember", "add a rule of yours to the profile")
    command.add_argument("text", nargs="+", metavar="RULE", help="one that makes sense alone")
    command.add_argument(
        "--when", metavar="TRIGGER", help="some words, or endings of file names such as .go"
    )
    command.add_argument("--share", action="store_true", help="for every user of the project")

    command = add("feedback", "give a verdict on a session, which is then learned again")
    command.add_argument("session", metavar="SESSION", help="its URI or id")
    command.add_argument("--outcome", help="success, partial, failure or unknown")
    command.add_argument("--score", type=float, help="from 0 to 1; alone, it implies an outcome")
    command.add_argument("--comment", metavar="TEXT", help="it becomes a lesson; '' takes it back")
    command.add_argument("--share", action="store_true", help="the comment is for every user")

    command = add("review", "show, approve or reject the edits that wait for approval")
    command.add_argument("action", nargs="?", default="show", choices=("show", "approve", "reject"))
    command.add_argument("ids", nargs="*", type=int, metavar="ID", help="a review's id")
    command.add_argument("--all", action="store_true", help="every one that is waiting")

    command = add("forget", "erase a session and every lesson that it had a part in writing")
    command.add_argument("session", nargs="?", metavar="SESSION", help="its URI or id")
    command.add_argument(
        "--whole-project", action="store_true", help="erase the project that --project names"
    )
    command.add_argument(
        "--whole-user", action="store_true", help="erase the user that --user names"
    )
    _add_consent(command)

    command = add("relearn", "learn the stored archives again with the current learner")
    command.add_argument("--mode", help="per_trajectory or batch (default: as in ov.conf)")
    _add_consent(command)

    add("effects", "report each card's uses, success rate and lift")


def _add_keeping(add: Callable[[str, str], argparse.ArgumentParser]) -> None:
    command = add("mv", "move a note to another category")
    command.add_argument("uri", metavar="URI", help="its URI or name")
    command.add_argument("--category", required=True, metavar="NAME", help="the new one")

    command = add("rm", "delete a card, a note, a trajectory or a session")
    command.add_argument("uri", metavar="URI", help="its URI or name")
    _add_consent(command)

    command = add("reflect", "merge cards that are one intent, and mend contradictions")
    command.add_argument(
        "--dry-run", action="store_true", help="ask the learner, and change nothing"
    )

    command = add("export", "back up the whole workspace, or write its cards as Agent Skills")
    command.add_argument("folder", nargs="?", metavar="DIR", help="a new folder for the backup")
    command.add_argument("--skills", metavar="DIR", help="write skills here, and no backup")
    command.add_argument(
        "--min-sources", type=int, metavar="N", help="of a skill's card (default: 3)"
    )


def _add_consent(command: argparse.ArgumentParser) -> None:
    command.add_argument("--yes", action="store_true", help="go ahead without asking")
    command.add_argument("--dry-run", action="store_true", help="only show what it would do")


def _add_agent(command: argparse.ArgumentParser) -> None:
    command.add_argument("agent", choices=("claude-code", "codex"))
    command.add_argument("--budget", type=int, help="most tokens at one time (default: 800)")


def _add_search(command: argparse.ArgumentParser) -> None:
    command.add_argument(
        "--outcome", help="only what has a source that is a success, failure, partial or unknown"
    )
    command.add_argument("--since", metavar="DATE", help="only what was last learned since then")
    command.add_argument("--until", metavar="DATE", help="only what was last learned until then")
    command.add_argument("--explain", action="store_true", help="say why each hit ranks as it does")


def _add_shared(command: argparse.ArgumentParser) -> None:
    shared = command.add_argument_group("options of every command")
    shared.add_argument("--json", action="store_true", help="print one JSON value")
    shared.add_argument("--config", metavar="FILE", help="the ov.conf to use")
    shared.add_argument("--workspace", metavar="DIR", help="the folder that holds the memories")
    shared.add_argument("--account", default="default", metavar="NAME", help="the scope's account")
    shared.add_argument("--project", metavar="NAME", help="its project; . is this repository's")
    shared.add_argument("--user", metavar="NAME", help="its user")
