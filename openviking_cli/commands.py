"""What each command does. Each returns the exit status."""

import dataclasses
import json
import threading
from argparse import Namespace
from collections import Counter
from collections.abc import Callable
from importlib.resources import files
from pathlib import Path

import openviking
from openviking import Check, ConfigError, PermissionDeniedError, ServerError, TaskInfo
from openviking_cli import advice, control, explain, forget, manage, search, serve
from openviking_cli.common import open_client, open_workspace, user_of, why_none
from openviking_cli.compare import compare
from openviking_cli.connect import connect, outdated_hooks
from openviking_cli.imports import run_import
from openviking_cli.output import Output, table


def _import(args: Namespace, out: Output) -> int:
    with open_workspace(args) as ov:
        return run_import(ov, args, out)


def _stop(args: Namespace, out: Output) -> int:
    with open_workspace(args) as ov:
        paused = ov.stop_imports(url=args.url)
    text = (
        f"Any import of user {user_of(args)!r} in account {args.account!r} is stopped, and "
        f"{paused:,} tasks were paused. Run an import again to go on."
    )
    out.result({"paused": paused}, text)
    return 0


def _ls(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        entries = ov.ls(args.kind)
        if not entries:
            out.notice(why_none(ov, "There are none in this project."))
    out.result(entries, "\n".join(entry.uri for entry in entries))
    return 0


def _show(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        memory = ov.show(args.uri)
    out.result(memory, memory.content.rstrip())
    return 0


def _status(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        status = ov.status()
    fields = dataclasses.asdict(status) | {"projects": ", ".join(status.projects)}
    rows = [pair for pair in fields.items() if pair[0] != "notices"]
    out.result(status, table(rows))
    for notice in status.notices:
        out.notice(notice)
    return 0


def _tasks(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        tasks = ov.tasks(args.status)
    rows = [(t.id, t.status, t.phase, t.attempts, t.cause or "", t.session_id) for t in tasks]
    heading = ("task", "status", "phase", "attempts", "cause", "session")
    out.result(tasks, "\n\n".join([table([heading, *rows]), *_errors(tasks)]) if tasks else "")
    if not tasks:
        out.notice("There are no such tasks in this scope.")
    return 0


def _retry(args: Namespace, out: Output) -> int:
    out.mute("openviking.tasks")  # failures are reported together below
    with open_client(args) as ov, out.progress() as update:
        retried = ov.retry(*args.tasks, paused=args.paused)
        for number, task in enumerate(retried):
            update(f"Retrying: {number:,} of {len(retried):,} tasks", number, len(retried))
            task.wait()
        status = ov.status()
        ended = [task.info() for task in retried]
    completed = sum(task.status == "completed" for task in ended)
    counts = {"retried": len(ended), "completed": completed}
    counts |= {"failed": status.failed, "pending": status.pending}
    out.result(counts, table(list(counts.items())))
    undone = (
        completed < len(set(args.tasks))
        if args.tasks
        else status.failed + status.pending > status.paused
    )
    for notice in [*_errors(ended), *status.notices] if undone else ():
        out.notice(notice)
    return int(undone)


def _errors(tasks: list[TaskInfo]) -> list[str]:
    errors = Counter(task.error for task in tasks if task.error)
    return [f"{times:,} failed: {error}" for error, times in errors.most_common(5)]


def _worker(args: Namespace, out: Output) -> int:
    try:
        with open_client(args) as ov:
            status = ov.status()
            out.notice(
                f"Working on {status.workspace} with the {status.learner} learner. Ctrl-C stops."
            )
            ov.work(threading.Event())
    except KeyboardInterrupt:
        out.result({"stopped": True}, "Stopped. The next start resumes any learning.")
    return 0


def _init(args: Namespace, out: Output) -> int:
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
    return 0


def _doctor(args: Namespace, out: Output) -> int:
    out.mute("openviking.endpoint")  # the table says the same
    if args.url:
        checks = [_server_check(args), *outdated_hooks()]
    else:
        checks = [*openviking.diagnose(args.workspace, config=args.config), *outdated_hooks()]
    healthy = all(check.ok for check in checks)
    rows = [("ok" if check.ok else "FAILED", check.name, check.detail) for check in checks]
    out.result({"ok": healthy, "checks": checks}, table(rows))
    return 0 if healthy else 1 if checks[0].ok else 2


def _server_check(args: Namespace) -> Check:
    try:
        with open_client(args) as ov:
            ov.brief(0)
    except (ServerError, PermissionDeniedError) as error:
        return Check("server", False, str(error))
    return Check("server", True, f"{args.url} answers, and opens this scope")


COMMANDS: dict[str, Callable[[Namespace, Output], int]] = {
    "import": _import,
    "stop": _stop,
    "recall": search.recall,
    "brief": advice.brief,
    "advise": advice.advise,
    "replay": advice.replay,
    "compare": compare,
    "find": search.find,
    "index": search.index,
    "ls": _ls,
    "show": _show,
    "why": explain.why,
    "history": explain.history,
    "effects": explain.effects,
    "undo": control.undo,
    "pin": control.pin,
    "unpin": control.pin,
    "remember": control.remember,
    "feedback": control.feedback,
    "review": control.review,
    "forget": forget.forget,
    "relearn": control.relearn,
    "mv": manage.move,
    "rm": manage.remove,
    "reflect": manage.reflect,
    "export": manage.export,
    "status": _status,
    "tasks": _tasks,
    "retry": _retry,
    "worker": _worker,
    "serve": serve.serve,
    "keys": serve.keys,
    "mcp": serve.mcp,
    "connect": connect,
    "init": _init,
    "doctor": _doctor,
}
