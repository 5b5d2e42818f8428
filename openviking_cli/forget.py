"""The command that erases a session, a user or a project."""

from __future__ import annotations

from argparse import Namespace
from collections.abc import Callable, Sequence
from functools import partial

import openviking
from openviking import InputError
from openviking_cli.common import CONSENT, agreed, open_client
from openviking_cli.declaration import command, flag, switch
from openviking_cli.output import Output, card_name, table

_MOST_LISTED = 30


@command(
    "forget",
    "erase a session and every lesson that it had a part in writing",
    flag("session", "its URI or id", nargs="?", metavar="SESSION"),
    switch("--whole-project", "erase the project that --project names"),
    switch("--whole-user", "erase the user that --user names"),
    *CONSENT,
)
def forget(args: Namespace, out: Output) -> int:
    if [args.session is not None, args.whole_user, args.whole_project].count(True) != 1:
        raise InputError(
            "Name a session, or give --whole-user with --user NAME, or --whole-project with "
            "--project NAME."
        )
    if args.whole_user and args.user is None:
        raise InputError("--whole-user needs --user NAME, even if that is `default`.")
    if args.whole_project and args.project is None:
        raise InputError("--whole-project needs --project NAME, even if that is `default`.")
    with open_client(args) as ov:
        run: Callable[..., openviking.Forgetting] = partial(ov.forget, args.session)
        if args.session is None:
            run = ov.forget_user if args.whole_user else ov.forget_project
        preview = run(dry_run=True)
        if args.session is not None and not preview.sessions:
            out.result(run(dry_run=args.dry_run), "That session is forgotten already.")
            return 0
        if not agreed(args, out, preview, _preview_text(preview), "Erase this for good?"):
            return 0 if args.dry_run else 1
        report = run()
        beyond = _listing("It is erased, but look at these yourself:", report.unreached)
        out.result(report, "\n\n".join(filter(None, [beyond or "Forgotten.", _copies(report)])))
        if report.tasks:
            out.notice(f"Consolidating {report.consolidated_again:,} trajectories again.")
    with open_client(args) as ov:
        if args.url:
            _wait_for_server(ov, report)
        is_relearned = _report_relearning(ov, report, out)
    return 0 if report.done and is_relearned else 1


def _wait_for_server(ov: openviking.OpenViking, report: openviking.Forgetting) -> None:
    """A server learns again after it has answered, if it has the learner."""
    learners = ("builtin", ov.status().learner)
    for task in map(ov.task, report.tasks):
        if task.info().learner in learners:
            task.wait()


def _report_relearning(
    ov: openviking.OpenViking, report: openviking.Forgetting, out: Output
) -> bool:
    """Say if other sessions' lessons have not come back. Returns whether every task completed."""
    infos = [ov.task(task_id).info() for task_id in report.tasks]
    if unfinished := [info for info in infos if info.status != "completed"]:
        why = next((info.error for info in unfinished if info.error), "They are still waiting.")
        out.notice(
            f"Other sessions' lessons are missing until {len(unfinished):,} of their tasks have "
            f"run again. {why} `ov retry` resumes them."
        )
    elif any((info.result or {}).get("reviews") for info in infos):
        out.notice("The lessons that were learned again wait in `ov review`.")
    return not unfinished


def _preview_text(report: openviking.Forgetting) -> str:
    rows: list[tuple[str, object]] = [("session", uri) for uri in report.sessions[:10]]
    if len(report.sessions) > 1:
        rows.append(("sessions in all", len(report.sessions)))
    rows += [
        ("messages", report.messages),
        ("trajectories", report.trajectories),
        ("lessons erased", len(report.lessons)),
    ]
    if report.reviews:
        rows.append(("edits in review that it shares in", report.reviews))
    rows += [
        ("cards emptied", len(report.cards)),
        ("lessons that lose its support", report.weakened),
        ("other trajectories to consolidate again", report.consolidated_again),
    ]
    if report.rejections:
        rows.append(("rejected lessons that stay barred only word for word", report.rejections))
    if report.notes:
        rows.append(("notes", report.notes))
    erased = [*report.lessons, *report.dropped_edits, *report.copied_lines]
    blocks = [
        table(rows),
        _listing("Gone for good:", [_line(each) for each in erased if not each.relearned_from]),
        _listing(
            "Erased, and then learned again as far as other sessions teach them:",
            [_line(each) for each in erased if each.relearned_from],
        ),
        _listing("No longer shared, for lack of supporters:", list(map(_line, report.unshared))),
        _copies(report),
        _listing("Learning again needs:", report.needs),
        _listing("It cannot be sure of:", report.unreached),
        _listing("It cannot reach:", report.out_of_reach),
    ]
    return "\n\n".join(filter(None, blocks))


def _copies(report: openviking.Forgetting) -> str:
    return _listing(
        "Published, and so still out there. Agents, yours too, are told each until `ov publish` "
        "removes those that are not learned again. Git's history and other copies keep them:",
        [f"{card_name(e.card)}: {e.text} (in {', '.join(e.places)})" for e in report.published],
    )


def _line(lesson: openviking.ErasedLesson) -> str:
    label = card_name(lesson.card)
    if lesson.by_hand:
        label += " (by hand)"
    if lesson.pinned:
        label += " (pinned)"
    if lesson.in_review:
        label += " (in review)"
    if lesson.supporters and not lesson.relearned_from:
        label += f" (its {lesson.supporters:,} other sources are deleted or lost)"
    return f"{label}: {lesson.text}"


def _listing(title: str, items: Sequence[str]) -> str:
    if not items:
        return ""
    lines = [title, *(f"- {item}" for item in items[:_MOST_LISTED])]
    if len(items) > _MOST_LISTED:
        lines.append("…and more; --json lists them all.")
    return "\n".join(lines)
