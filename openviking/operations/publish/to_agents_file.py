"""What a publish changes in the marked block of AGENTS.md. It needs no ledger."""

from pathlib import Path

from openviking.advice.handbook import HEADINGS
from openviking.domain.agents_file import line_mark, read_agents_file
from openviking.domain.instructions.comparison import Instructions
from openviking.domain.instructions.statements import statements_in
from openviking.domain.text import quoted
from openviking.errors import InputError
from openviking.operations.publish.changes import Changes
from openviking.results.publishing import Offer, Publication

NAME = "AGENTS.md"
_MOST_BYTES = 1_000_000


def changes_to(folder: Path, offer: Offer) -> Changes:
    """It leaves out what the rest of the file says or contradicts."""
    base = folder.resolve()
    # It is often a link to CLAUDE.md.
    file = (base / NAME).resolve()
    try:
        old = _read(file, base)
        found = read_agents_file(old or b"")
    except InputError as error:
        raise InputError(f"Cannot publish to {base / NAME}: {error}.") from None
    report = Publication(str(base / NAME), withheld=offer.withheld)
    changes = Changes(report, base)
    rest = (found.before + found.after).decode("utf-8-sig", errors="replace")
    instructions = Instructions(statements_in(rest, NAME))
    wanted: set[str] = set()
    new: dict[str, list[str]] = {}
    for each in (each for each in offer.lessons if each.line and each.line not in wanted):
        text = each.line.removeprefix("- ")
        if rival := instructions.against(text):
            report.notices.append(
                f"{quoted(text)} is left out, since {NAME} says: {quoted(rival.text)}"
            )
        elif not instructions.saying(text):
            wanted.add(each.line)
            if each.line not in found.lines:
                new.setdefault(each.heading, []).append(each.line)
                report.added.append(each.line)
            if each.line not in found.lines or line_mark(each.line) in offer.earlier:
                changes.ours[line_mark(each.line)] = (each.card, each.lesson)
    report.removed = [e for e in found.lines if line_mark(e) in offer.earlier and e not in wanted]
    if report.added or report.removed:
        by_heading = dict(sorted(new.items(), key=lambda each: HEADINGS.index((each[0],))))
        changes.files[file] = (old, found.with_lines(by_heading, report.removed))
    return changes


def _read(file: Path, base: Path) -> bytes | None:
    if not (file.is_relative_to(base) and file.suffix == ".md"):
        raise InputError("it is a link, and not to Markdown in the same repository")
    if not file.exists():
        return None
    if not file.is_file() or file.stat().st_size > _MOST_BYTES:
        raise InputError(f"it is no plain file of at most {_MOST_BYTES:,} bytes")
    try:
        return file.read_bytes()
    except OSError as error:
        raise InputError(str(error.strerror)) from None
