"""The commands that follow and do the learning: `ov status`, `tasks`, `retry` and `worker`."""

from __future__ import annotations

import threading
from argparse import Namespace
from collections import Counter

import openviking
from openviking_cli.common import open_client
from openviking_cli.declaration import command, flag, switch
from openviking_cli.output import Output, counted, table


@command("status", "count what is learned and what is owed")
def status(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        status = ov.status()
    fields = vars(status) | {"projects": ", ".join(status.projects), "stops": str(status.stops)}
    rows = [pair for pair in fields.items() if pair[0] not in ("notices", "off", "published")]
    rows += [("published", f"{counted(n, 'lesson')} in {at}") for at, n in status.published.items()]
    rows += [("off", folder) for folder in status.off]
    out.result(status, table(rows))
    for notice in status.notices:
        out.notice(notice)


@command(
    "tasks",
    "list tasks with their phase, attempts and cause of failure",
    flag("--status", "only pending, running, completed, failed or cancelled"),
)
def tasks(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        tasks = ov.tasks(args.status)
    rows = [
        (t.id, "paused" if t.paused else t.status, t.phase, t.attempts, t.cause or "", t.session_id)
        for t in tasks
    ]
    heading = ("task", "status", "phase", "attempts", "cause", "session")
    out.result(tasks, "\n\n".join([table([heading, *rows]), *_errors(tasks)]) if tasks else "")
    if not tasks:
        out.notice("There are no such tasks in this scope.")


@command(
    "retry",
    "resume failed and pending tasks, and wait for them",
    flag("tasks", "a task's id (default: all)", nargs="*", metavar="TASK"),
    switch("--paused", "also resume stopped imports' tasks"),
)
def retry(args: Namespace, out: Output) -> int:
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


def _errors(tasks: list[openviking.TaskInfo]) -> list[str]:
    errors = Counter(f"{_fate(task)}: {task.error}" for task in tasks if task.error)
    return [f"{times:,} {error}" for error, times in errors.most_common(5)]


def _fate(task: openviking.TaskInfo) -> str:
    if task.paused and task.retry_at:
        return f"paused until {task.retry_at[:16].replace('T', ' ')} UTC"
    return "failed"


@command("worker", "do the workspace's work in the foreground, until interrupted", is_local=True)
def worker(args: Namespace, out: Output) -> None:
    try:
        with open_client(args) as ov:
            status = ov.status()
            out.notice(
                f"Working on {status.workspace} with the {status.learner} learner. Ctrl-C stops."
            )
            ov.work(threading.Event())
    except KeyboardInterrupt:
        out.result({"stopped": True}, "Stopped. The next start resumes any learning.")
