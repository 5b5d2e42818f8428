"""`ov learn`: the size of the job, its requests as an agent's shell shows them, and the replies."""

from __future__ import annotations

import sys
from argparse import Namespace
from pathlib import Path

import openviking
from openviking import ConflictError, InputError
from openviking_cli import provider
from openviking_cli.common import open_client, open_workspace, why_none
from openviking_cli.declaration import command, flag, switch
from openviking_cli.output import Output, counted, table

_MOST_REPLY_BYTES = 1_000_000


@command(
    "learn",
    "have an agent do a model's learning, with no key: show the job, hand it out, take replies",
    flag("paths", "first import these, as `ov import` does", nargs="*", metavar="PATH"),
    switch("--next", "take the next request; with --reply, after that"),
    switch("--finish", "as --next, but begin no more sessions, and go on to the handbook"),
    flag("--reply", "answer this request, with JSON on stdin", metavar="ID"),
    flag("--file", "with --reply: read the JSON from this file"),
    flag("--show", "print this request again", metavar="ID"),
    flag("--instructions", "print this request's instructions and schema", metavar="ID"),
    flag("--page", "with --show or --instructions", type=int, metavar="N"),
)
def learn(args: Namespace, out: Output) -> None:
    wants_next = args.next or args.finish
    reading = args.show or args.instructions
    if sum(map(bool, (args.paths, args.show, args.instructions, args.reply or wants_next))) > 1:
        raise InputError("Give one of PATH, --show, --instructions, or --reply with --next.")
    if (args.file and not args.reply) or (args.page is not None and not reading):
        raise InputError("--file goes with --reply, and --page with --show or --instructions.")
    if reason := openviking.why_off(config=args.config):
        raise ConflictError(reason)
    if args.paths:
        _import(args, out)
    with open_client(args) as ov:
        if reading:
            number = 1 if args.page is None else args.page
            page = ov.learn_read(reading, page=number, instructions=bool(args.instructions))
            out.result(page, _page_text(page, is_instructions=bool(args.instructions)))
        elif args.reply:
            taken = ov.learn_reply(args.reply, _read_reply(args.file))
            if wants_next:
                page = ov.learn_next(finish=args.finish)
                text = f"{_taken_text(taken)}\n\n{_page_text(page)}"
                out.result({"taken": taken, "next": page}, text)
            else:
                out.result(taken, _taken_text(taken))
        elif wants_next:
            page = ov.learn_next(finish=args.finish)
            out.result(page, _page_text(page))
        else:
            job = ov.learn()
            out.result(job, _size_text(job))
            if not job.requests:
                out.notice(why_none(ov, "Nothing is left to learn."))


def _import(args: Namespace, out: Output) -> None:
    if args.url:
        raise InputError("`ov learn` sends no history to a server. Run `ov import` for that.")
    with open_workspace(args) as ov:
        if provider.has_model(provider.read(openviking.config_path(args.config))):
            out.notice("Nothing was imported: the [vlm] model would learn it. `ov import` does so.")
            return
        report = ov.import_transcripts(args.paths, by_repository=args.project in (None, "."))
    skipped = f" Skipped: {len(report.skipped):,}; `ov import` says why." if report.skipped else ""
    off = f" Left out as off: {report.off:,}." if report.off else ""
    out.notice(f"Imported {counted(report.sessions, 'new session')}.{off}{skipped}")


def _read_reply(file: str | None) -> str:
    try:
        with Path(file).expanduser().open("rb") if file else sys.stdin.buffer as source:
            data = source.read(_MOST_REPLY_BYTES)
        # Windows PowerShell writes UTF-16.
        return data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except OSError as error:
        raise InputError(f"{file} cannot be read: {error.strerror}.") from None
    except UnicodeDecodeError:
        raise InputError("The reply is not UTF-8 text of at most 1 MB.") from None


def _size_text(job: openviking.LearningJob) -> str:
    rows: list[tuple[str, object]] = [
        ("sessions to read", job.sessions),
        ("sessions read", job.sessions_read),
    ]
    if job.passed_over:
        rows.append(("archives passed over", job.passed_over))
    if not job.requests:
        return table(rows) if job.sessions_read or job.passed_over else ""
    rows += [
        ("requests", f"about {job.requests:,}"),
        ("tokens to read", f"about {round(job.tokens, -2):,}"),
    ]
    if job.out:
        rows.append(("requests that are out", len(job.out)))
    lines = [table(rows), ""]
    if 0 < job.worst_sessions < job.sessions:
        lines.append(
            f"Most of the friction is in the first {counted(job.worst_sessions, 'session')}: "
            f"about {counted(job.worst_requests, 'request')}."
        )
    lines.append("--next hands out a request. At any point, --finish goes on to the handbook.")
    return "\n".join(lines)


def _taken_text(taken: openviking.TakenReply) -> str:
    lines = [taken.text, *(f"Note: {remark[:200]}" for remark in taken.remarks[:5])]
    if taken.undo:
        lines.append(f"`ov handbook` shows it, and `ov undo {taken.undo}` takes it back.")
    return "\n".join(lines)


def _page_text(page: openviking.Handout, *, is_instructions: bool = False) -> str:
    if not page.id:
        return page.text
    title = f"Instructions {page.instructions}, for" if is_instructions else "Request"
    head = f"{title} {page.id}, page {page.page} of {page.pages}"
    again = "--instructions" if is_instructions else "--show"
    foot = [f"End of page {page.page}."]
    if page.page < page.pages:
        foot.append(f"Read on before you reply: {again} {page.id} --page {page.page + 1}")
    elif not is_instructions:
        foot.append(f"Unless you have read {page.instructions}: --instructions {page.id}")
        foot.append(f"Answer with JSON on stdin: --reply {page.id}")
    return "\n".join([head, "", page.text.rstrip(), "", *foot])
