"""The commands that tidy and export memories: `ov mv`, `ov rm`, `ov reflect` and `ov export`."""

from argparse import Namespace
from textwrap import indent

from openviking import InputError
from openviking_cli.common import CONSENT, agreed, open_client, why_none
from openviking_cli.declaration import command, flag, switch
from openviking_cli.output import Output

# What to tell the user after `ov reflect`, by the learner's name.
_LEARNER_HINTS = {
    "builtin": (
        "Rules merge only cards with the very same actions. Contradictions need a [vlm] model."
    ),
}


@command(
    "mv",
    "move a note to another category",
    flag("uri", "its URI or name", metavar="URI"),
    flag("--category", "the new one", required=True, metavar="NAME"),
)
def move(args: Namespace, out: Output) -> None:
    with open_client(args) as ov:
        uri = ov.move(args.uri, args.category)
    out.result({"uri": uri}, uri)


@command(
    "rm",
    "delete a card, a note, a trajectory or a session",
    flag("uri", "its URI or name", metavar="URI"),
    *CONSENT,
)
def remove(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        memory = ov.show(args.uri)
        is_card = memory.kind in ("experience", "profile")
        after = "`ov undo` brings a card back." if is_card else "This cannot be undone."
        if memory.kind != "note" and not is_card:
            after += " Its lessons stay; `ov forget SESSION` erases them too."
        preview = {"uri": memory.uri, "done": False}
        if not agreed(args, out, preview, f"{memory.uri}\n{after}", "Delete it?"):
            return 0 if args.dry_run else 1
        out.result({"uri": ov.delete(memory.uri), "done": True}, "Deleted.")
    return 0


@command(
    "reflect",
    "merge cards that are one intent, and mend contradictions",
    switch("--dry-run", "ask the learner, and change nothing"),
)
def reflect(args: Namespace, out: Output) -> int:
    with open_client(args) as ov:
        report = ov.reflect(dry_run=args.dry_run)
        waiting = ov.status().reviews
    blocks = []
    for each in report.changes:
        title = f"{each.card} absorbs {each.absorbs}" if each.absorbs else each.card
        blocks.append(f"{title}\n{indent(each.diff, '  ')}".strip())
    counts = f"Cards: {report.cards_before:,}, then {report.cards_after:,}."
    counts += f" Model calls: {report.calls:,}."
    out.result(report, "\n\n".join([*blocks, counts]))
    for remark in report.remarks[:20]:
        out.notice(remark)
    for failure in report.failures[:20]:
        out.notice(f"Not compared: {failure}")
    if hint := _LEARNER_HINTS.get(report.learner):
        out.notice(hint)
    if args.dry_run:
        out.notice("This was a dry run: nothing was changed.")
    elif report.undo:
        out.notice(f"`ov undo {report.undo}` takes all of it back.")
    elif report.changes and waiting:
        out.notice("These wait for approval in `ov review`.")
    return 1 if report.failures else 0


@command(
    "export",
    "back up the whole workspace, or write its cards as Agent Skills",
    flag("folder", "a new folder for the backup", nargs="?", metavar="DIR"),
    flag("--skills", "write skills here, and no backup", metavar="DIR"),
    flag("--min-sources", "of a skill's card (default: 3)", type=int, metavar="N"),
)
def export(args: Namespace, out: Output) -> int:
    has_one_target = bool(args.folder) != bool(args.skills)
    if not has_one_target or (args.folder and args.min_sources is not None):
        raise InputError("Give either a folder for a backup, or --skills DIR [--min-sources N].")
    with open_client(args) as ov:
        if args.folder:
            report = ov.export(args.folder)
            out.result(
                report, f"Wrote {report.path}. `ov import` restores it into a new workspace."
            )
            return 0
        least = 3 if args.min_sources is None else args.min_sources
        report = ov.export_skills(args.skills, least)
        if not (report.written or report.skipped):
            out.notice(
                why_none(ov, f"No card has an Approach and {least} sources. See --min-sources.")
            )
    lines = [f"Wrote {report.path}/{name}" for name in report.written]
    lines += [f"Removed {report.path}/{name}" for name in report.removed]
    out.result(report, "\n".join(lines))
    for name in report.skipped:
        out.notice(
            f"Skipped {report.path}/{name}: it exists, and was not exported from this project."
        )
    return 1 if report.skipped else 0
