"""The commands that correct what was learned: undo, pin, remember, feedback and review."""

from __future__ import annotations

import sys
from argparse import Namespace
from textwrap import indent

import openviking
from openviking import InputError
from openviking_cli.browse import evidence_text, revision_text
from openviking_cli.common import open_client
from openviking_cli.declaration import command, flag, switch
from openviking_cli.handbook import feedback_file, remember_file
from openviking_cli.output import Output, counted

_PIN_FLAGS = (
    flag("card", "its URI or name", metavar="CARD"),
    flag("--lesson", "as `ov why` gives it", metavar="ID"),
)


@command(
    "undo",
    "take back a revision, or all that a task or an import did",
    flag("target", "an id from `ov history`, or a card for its newest revision", metavar="WHAT"),
)
def undo(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        undone = ov.undo(args.target)
    out.result(undone, "\n\n".join(map(revision_text, undone.revisions)))
    if undone.abandoned:
        out.notice("The relearning is given up. The old lessons stay, beside any new ones.")
    if undone.kept:
        kept = ", ".join(map(str, undone.kept))
        out.notice(f"Lessons that other tasks support stay, less its support (revisions {kept}).")
    if undone.rejected:
        out.notice(f"{undone.rejected:,} of its edits were waiting for approval, and are rejected.")
    if undone.revisions:
        out.notice(f"`ov undo {undone.revisions[0].id}` brings it back.")


@command("pin", "keep learners from changing a card or a lesson", *_PIN_FLAGS)
def pin(args: Namespace, out: Output) -> None:
    _set_pin(args, out, pinned=True)


@command("unpin", "let learners go back to changing a card or a lesson", *_PIN_FLAGS)
def unpin(args: Namespace, out: Output) -> None:
    _set_pin(args, out, pinned=False)


def _set_pin(args: Namespace, out: Output, *, pinned: bool) -> None:
    with open_client(args) as ov:
        done = ov.pin(args.card, args.lesson, pinned=pinned)
    what = args.card if done.lesson is None else f"L{done.lesson} of {args.card}"
    state = "pinned" if pinned else "not pinned"
    out.result(done, f"{what} is {state}.")


@command(
    "remember",
    "add a rule of yours to the profile",
    flag("text", "one that makes sense alone", nargs="*", metavar="RULE"),
    flag("--file", "a written policy; it replaces its earlier version", metavar="FILE"),
    flag("--replaces", "the path that the policy had before it was moved", metavar="FILE"),
    flag("--when", "some words, or endings of file names such as .go", metavar="TRIGGER"),
    flag("--never", "stop this command or tool, such as 'git push --force'", metavar="CALL"),
    flag("--first", "stop the call that --when names until this one is made", metavar="CALL"),
    flag("--never-edit", "stop edits of this folder, file or ending", metavar="PATH"),
    flag("--never-write", "stop edits that add this text", metavar="TEXT"),
    flag("--finish-with", "send the agent back if this did not follow its edits", metavar="CALL"),
    switch("--share", "for every user of the project"),
    switch("--everywhere", "for all of your projects"),
)
def remember(args: Namespace, out: Output) -> None:
    names = ("never", "first", "never_edit", "never_write", "finish_with")
    guard = {name: getattr(args, name) for name in names}
    if bool(args.file) == bool(args.text) or (args.file and (args.when or any(guard.values()))):
        raise InputError("Give either a rule, or a policy with --file and no --when or guard.")
    if args.replaces and not args.file:
        raise InputError("--replaces needs --file.")
    if args.file:
        remember_file(args, out)
        return
    with open_client(args) as ov:
        done = ov.remember(
            " ".join(args.text), args.when, share=args.share, everywhere=args.everywhere, **guard
        )
    verb = "Remembered" if done.status == "added" else "Already known"
    lines = [f"{verb}, as L{done.lesson} of {done.uri}"]
    if done.guard:
        lines.append(f"Guard: {done.guard.meaning}")
    lines += [f"It replaces: {text}" for text in done.replaced]
    lines += [f"It may conflict with this rule, which stays: {text}" for text in done.conflicts]
    lines += [
        f"In this project, “{e.by}” overrules the personal “{e.text}”" for e in done.overruled
    ]
    out.result(done, "\n".join(lines))


@command(
    "feedback",
    "give a verdict on a session, which is then learned again",
    flag("session", "its URI or id", nargs="?", metavar="SESSION"),
    flag("--file", "many verdicts, as JSON, JSON Lines or CSV", metavar="FILE"),
    flag("--outcome", "success, partial, failure or unknown"),
    flag("--score", "from 0 to 1; alone, it implies an outcome", type=float),
    flag("--comment", "it becomes a lesson; '' takes it back", metavar="TEXT"),
    switch("--share", "the comment is for every user"),
)
def feedback(args: Namespace, out: Output) -> int:
    is_single = (args.session, args.outcome, args.score, args.comment) != (None,) * 4
    if bool(args.file) == is_single or not (args.file or args.session):
        raise InputError("Give either a session with its verdict, or many with --file.")
    if args.file:
        return feedback_file(args, out)
    with open_client(args) as ov:
        done = ov.feedback(
            args.session,
            outcome=args.outcome,
            score=args.score,
            comment=args.comment,
            share=args.share,
        )
        infos = [ov.task(task_id).info() for task_id in done.tasks]
    lines = [f"{done.session} has the outcome {done.outcome or 'unknown'}."]
    lines += [f"Withdrawn: {text}" for text in dict.fromkeys(done.withdrawn)]
    if done.card:
        lines.append(f"The comment is a lesson of {done.card}")
    elif args.comment and not done.review:
        lines.append("The comment is kept as evidence. `ov handbook` shows what agents are told.")
    if done.review:
        lines.append(f"The comment waits for approval. See `ov review show {done.review}`.")
    elif args.share and done.shared:
        lines.append("The comment is shared with the project's users.")
    out.result(done, "\n".join(lines))
    unfinished = [info for info in infos if info.status != "completed"]
    if unfinished:
        why = unfinished[0].error or "It is paused."
        out.notice(f"The session is not yet learned again. {why} `ov retry` resumes it.")
    return 1 if unfinished else 0


@command(
    "review",
    "show, approve or reject the edits that wait for approval",
    flag("action", nargs="?", default="show", choices=("show", "approve", "reject")),
    flag("ids", "a review's id", nargs="*", type=int, metavar="ID"),
    switch("--all", "every one that is waiting"),
)
def review(args: Namespace, out: Output) -> None:
    has_both = args.all and args.ids
    has_neither = not (args.all or args.ids)
    if has_both or (has_neither and args.action != "show"):
        raise InputError(f"`ov review {args.action}` takes either ids or --all.")
    with open_client(args) as ov:
        if args.action == "show":
            shown = ov.reviews(*args.ids, limit=sys.maxsize if args.all else 20)
            out.result(shown, "\n\n".join(map(_review_text, shown)))
        else:
            ids = ["all"] if args.all else args.ids
            if args.action == "approve":
                decision = ov.approve(*ids)
                verb = "Approved"
            else:
                decision = ov.reject(*ids)
                verb = "Rejected"
            out.result(decision, f"{verb} {counted(len(decision.decided), 'edit')}.")
            if lapsed := ", ".join(map(str, decision.lapsed)):
                out.notice(f"These changed only rejected lessons, and are closed too: {lapsed}.")
        left = ov.status().reviews
    hint = "`ov review approve ID…` and `ov review reject ID…` decide; --all takes them all."
    out.notice(f"Waiting: {left:,}. {hint}" if left else "No edit is waiting for approval.")


def _review_text(review: openviking.Review) -> str:
    after = f", after review {', '.join(map(str, review.after))}" if review.after else ""
    evidence = list(map(evidence_text, review.evidence)) or ["The model named no source for it."]
    held = [f"Held back: {review.reason}."] if review.reason else []
    guards = [f"Guard of “{text}”: {guard.meaning}" for text, guard in review.guards.items()]
    diff = review.diff or "It would change nothing now."
    body = "\n".join([diff, *review.notices, *guards, *held, *evidence])
    return f"Review {review.id} of {review.card}, by {review.learner}{after}\n{indent(body, '  ')}"
