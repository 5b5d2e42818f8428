"""What a publish changes in the marked block of AGENTS.md. It needs no ledger."""

from difflib import get_close_matches
from pathlib import Path

from openviking.advice.handbook import HEADINGS
from openviking.domain.agents_file import line_mark, read_agents_file
from openviking.domain.instructions.comparison import Instructions
from openviking.domain.instructions.statements import statements_in
from openviking.domain.text import quoted
from openviking.errors import InputError
from openviking.operations.publish.changes import Changes
from openviking.results.publishing import Publication, Publishable

NAME = "AGENTS.md"
_MOST_BYTES = 1_000_000
# A line that has this much in common with a published one that is gone has taken its place.
_REWORDED = 0.7


def changes_to(folder: Path, offer: Publishable) -> Changes:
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
    present = {line_mark(each): each for each in found.lines}
    others = [line for mark, line in present.items() if mark not in offer.earlier]
    wanted: set[str] = set()
    new: dict[str, list[str]] = {}
    for each in offer.lessons:
        text, mark = each.line.removeprefix("- "), line_mark(each.line)
        if not text or mark in wanted or instructions.saying(text):
            continue
        if rival := instructions.against(text):
            said = quoted(rival.text)
            report.notices.append(f"{quoted(text)} is left out, since {NAME} says: {said}")
            continue
        wanted.add(mark)
        if mark in offer.earlier:
            changes.ours[mark] = (each.card, each.lesson)
        if mark in present:
            continue
        if mark in offer.earlier and (alike := get_close_matches(each.line, others, 1, _REWORDED)):
            report.notices.append(
                f"{quoted(text)} is left out, as reworded to {quoted(alike[0][2:])}"
            )
            continue
        new.setdefault(each.heading, []).append(each.line)
        report.added.append(each.line)
        changes.ours[mark] = (each.card, each.lesson)
    report.removed = [e for mark, e in present.items() if mark in offer.earlier.keys() - wanted]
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
