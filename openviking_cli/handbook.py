"""`ov handbook`, and what `ov remember --file` and `ov feedback --file` print."""

from __future__ import annotations

import shlex
from argparse import Namespace
from collections.abc import Sequence

import openviking
from openviking_cli.common import AGENT, open_client, why_none
from openviking_cli.declaration import command, flag, switch
from openviking_cli.output import Output, counted

_ORIGINS = {
    "hand": "by hand",
    "policy": "from a policy",
    "feedback": "from feedback",
    "personal": "personal",
}
_MARKS = {"new": "+", "changed": "~", "": " "}
_FINDINGS = {
    "conflict": "In conflict with the instruction files: change the one that is wrong",
    "repeated": "Not told, since the instruction files say it",
    "gone": "Not told, since this checkout lacks what it names",
}


@command(
    "handbook",
    "show all that an agent may be told unasked, and what has changed",
    switch("--refresh", "first have the learner edit it"),
    flag("--sign-off", "record that you have read it", nargs="?", const="", metavar="VERSION"),
    AGENT,
)
def handbook(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        book = ov.handbook(refresh=args.refresh)
        if book.refresh:
            out.notice(_refreshed(book.refresh))
        if args.sign_off is not None:
            book = ov.sign_off(args.sign_off or None)
            out.result(book, f"Version {book.version} of the handbook is signed off.")
        elif book.lines or book.advice or book.removed or book.checkout:
            out.result(book, _described(book))
        else:
            out.result(book, "")
            out.notice(why_none(ov, "The handbook is empty: no agent is told anything unasked."))
    for notice in book.notices:
        out.notice(notice)


def _refreshed(done: openviking.Refresh) -> str:
    if not (done.undo or done.reviews or done.remarks):
        return "The learner has nothing to change."
    cost = (
        f", in {counted(done.calls, 'model call')} of {done.tokens:,} tokens" if done.calls else ""
    )
    lines = [
        f"Wrote {counted(len(done.written), 'line')}{cost}. "
        f"Memory has {counted(done.lessons_after, 'lesson')}, and had {done.lessons_before:,}."
    ]
    lines += [f"It {remark}." for remark in dict.fromkeys(done.remarks)]
    if done.reviews:
        lines.append(f"Waiting in `ov review`: {counted(done.reviews, 'edit')}.")
    if done.undo:
        lines.append(f"`ov undo {done.undo}` takes it back.")
    return "\n".join(lines)


def _described(book: openviking.Handbook) -> str:
    parts = [
        _part(f"At the start of every session ({book.tokens:,} tokens)", book.lines, timed=False),
        _part("No room at the start, so told when they come up", book.left_out, timed=True),
        _part("Told when they come up", book.advice, timed=True),
        *(_findings(title, reason, book.checkout) for reason, title in _FINDINGS.items()),
        _overruled(book.overruled),
    ]
    if book.removed:
        parts.append("\n".join(["Gone since the sign-off", *(f"- {e}" for e in book.removed)]))
    sign = f"`ov handbook --sign-off {book.version}` records that you have read it."
    every = (*book.lines, *book.left_out, *book.advice)
    new, changed = (sum(each.change == what for each in every) for what in ("new", "changed"))
    if not book.signed_off:
        state = f"Nobody has signed it off. {sign}"
    elif new or changed or book.removed:
        state = (
            f"Since the sign-off of {book.signed_off[:10]}: {new:,} new (+), {changed:,} changed "
            f"(~), {len(book.removed):,} gone. {sign}"
        )
    else:
        state = f"Nothing has changed since the sign-off of {book.signed_off[:10]}."
    parts.append(f"`ov why CARD --lesson ID` shows a line's evidence.\n{state}")
    return "\n\n".join(filter(None, parts))


def _part(title: str, lines: Sequence[openviking.HandbookLine], *, timed: bool) -> str:
    rows = []
    for line in lines:
        card = line.card.rpartition("/")[2].removesuffix(".md")
        facts = [f"{card} L{line.lesson}", line.kind, _ORIGINS.get(line.origin, "")]
        if line.count:
            newest = f", newest {line.sources[0].rpartition('/')[2]}" if line.sources else ""
            facts.append(counted(line.count, "session" if line.sources else "source") + newest)
        if line.file:
            facts.append(f"published in {line.file}")
        if timed or line.has_trigger:
            facts.append(line.when)
        rows += [f"{_MARKS[line.change]} {line.text}", f"    {'; '.join(filter(None, facts))}"]
        if line.sharing:
            rows.append(f"    {line.sharing}")
        if line.guard:
            rows.append(f"    Guard: {line.guard.meaning} Stopped so far: {line.stops}.")
    return "\n".join([title, *rows]) if rows else ""


def _findings(title: str, reason: str, found: Sequence[openviking.CheckoutFinding]) -> str:
    rows = []
    for each in (each for each in found if each.reason == reason):
        card = each.card.rpartition("/")[2].removesuffix(".md")
        facts = [f"{card} L{each.lesson}"]
        if reason == "conflict":
            facts.append("a person's, so still told" if each.is_told else "not told")
        facts.append(f"{each.place}: {each.found}" if each.place else f"{each.found} is gone")
        rows += [f"  {each.text}", f"    {'; '.join(facts)}"]
    return "\n".join([title, *rows]) if rows else ""


def _overruled(lines: Sequence[openviking.Overruled]) -> str:
    rows = []
    for each in lines:
        guard = "; its guard is off here" if each.has_guard else ""
        rows += [f"  {each.text}", f"    @personal L{each.lesson}{guard}; this wins: {each.by}"]
    return "\n".join(["Personal, and overruled in this project", *rows]) if rows else ""


def remember_file(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        done = ov.remember_file(
            args.file, share=args.share, everywhere=args.everywhere, replaces=args.replaces
        )
    lines = [f"{counted(done.rules, 'rule')} in {done.uri}, of which {len(done.added):,} new."]
    lines += [f"No longer in the file: {text}" for text in done.removed]
    lines += [f"It replaces: {text}" for text in done.replaced]
    lines += [f"“{new}” may conflict with this rule, which stays: {e}" for new, e in done.conflicts]
    if done.removed or done.replaced:
        card = done.uri if args.share or args.everywhere else "profile"
        lines.append(f"`ov undo {card}` brings back what went.")
    lines += [
        f"It has most of the rules of {name}, which stays. If it is a new version of that file, "
        f"give it again with --replaces {shlex.quote(name)}"
        for name in done.alike
    ]
    out.result(done, "\n".join(lines))
    out.notice(done.notice or "`ov handbook` shows when each is told.")


def feedback_file(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        done = ov.feedback_file(args.file, share=args.share)
    cost = f", in {counted(done.calls, 'model call')}" if done.calls else ""
    lines = [
        f"Took {counted(done.taken, 'verdict')} with {counted(done.comments, 'comment')}{cost}."
    ]
    if done.lines:
        lines += ["Agents are now told:", *(f"- {text}" for text in done.lines)]
    if done.unused and not done.error:
        lines.append(f"Kept as evidence, and told to no agent: {counted(done.unused, 'comment')}.")
    if done.reviews:
        lines.append(f"Waiting in `ov review`: {counted(done.reviews, 'edit')}.")
    out.result(done, "\n".join(lines))
    for each in done.skipped:
        out.notice(f"Skipped {each.row}: {each.reason}")
    for notice in filter(None, [*done.notices, done.error]):
        out.notice(notice)
    return int(bool(done.skipped or done.error))
