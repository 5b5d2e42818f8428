"""Reads a written policy, in Markdown or plain text, as rules that each make sense alone."""

import re
from collections.abc import Iterator, Sequence

from openviking.domain.edits import MAX_LESSON_CHARS
from openviking.domain.text import SENTENCE_END, words
from openviking.transcripts.outlines import COLONS, ENDS, Passage, is_dateline, outline

_INNER_LINK = re.compile(r"\[([^\]]+)\]\(#[^)]*\)")
# A longer list is a catalogue of rules, and not the conditions or the steps of one.
_MOST_TOGETHER = 12
# Of a longer lead-in, only the last sentence is repeated.
_LONGEST_LEAD_IN = 200


def rules_in(text: str) -> list[str]:
    """A rule begins with all that it stands under. A list stays with its lead-in."""
    entries = outline(text)
    headings = {_name(each.text) for each in _walk(entries) if each.kind == "heading"}
    entries = _without_contents(entries, headings)
    _put_dateline_last(entries)
    return list(dict.fromkeys(rule for each in entries for rule in _rules(each, [])))


def _walk(entries: Sequence[Passage]) -> Iterator[Passage]:
    for entry in entries:
        yield entry
        yield from _walk(entry.under)


def _name(heading: str) -> tuple[str, ...]:
    return tuple(word for word in words(heading) if not word.isdecimal())


def _without_contents(entries: Sequence[Passage], headings: set[tuple[str, ...]]) -> list[Passage]:
    """Links to the file's own headings go, and so does a label that has nothing else."""
    kept = []
    for entry in entries:
        under = _without_contents(entry.under, headings)
        link = _INNER_LINK.fullmatch(entry.text)
        is_link = link and _name(link[1]) in headings
        is_label = entry.under and not entry.text.endswith(ENDS)
        if under or not (is_link or is_label):
            kept.append(Passage(entry.kind, entry.text, under))
    return kept


def _put_dateline_last(entries: list[Passage]) -> None:
    """The first rules fill the brief. The date is kept, since it may say when they hold."""
    if entries and is_dateline(entries[0]):
        entries.append(entries.pop(0))
    elif len(entries) == 1:
        _put_dateline_last(entries[0].under)


def _rules(entry: Passage, context: list[str]) -> Iterator[str]:
    if not entry.under:
        sentences = [each for each in SENTENCE_END.split(entry.text) if each]
        start = _start(context, entry.text)
        yield from (start + each for each in _packed(sentences, " ", len(start)))
        return
    lead_in = entry.text
    if len(lead_in) > _LONGEST_LEAD_IN:
        *earlier, lead_in = filter(None, SENTENCE_END.split(lead_in))
        yield from _rules(Passage("line", " ".join(earlier)), context)
    context = [*context, lead_in]
    items = entry.under
    if entry.kind == "heading" and lead_in.endswith(COLONS) and len(items) == 1:
        entry = items[0] if not items[0].text else entry
        items = entry.under
    is_together = lead_in and entry.kind == "list" and len(items) <= _MOST_TOGETHER
    if is_together and (parts := _together(items, context)):
        yield from parts
    else:
        for each in items:
            yield from _rules(each, context)


def _together(items: Sequence[Passage], context: Sequence[str]) -> list[str]:
    """As one rule, or in numbered parts. It is empty if one item is too long for that."""
    start = _start(context, "")
    taken = len(start) + len("(10/12) ")
    parts = _packed(_in_a_row(items), "; ", taken)
    if any(taken + len(each) > MAX_LESSON_CHARS for each in parts):
        return []
    if len(parts) == 1:
        return [start + parts[0]]
    return [f"{start}({n}/{len(parts)}) {each}" for n, each in enumerate(parts, 1)]


def _in_a_row(items: Sequence[Passage]) -> list[str]:
    texts = []
    for item in items:
        inner = "; ".join(_in_a_row(item.under))
        texts.append(f"{item.text.rstrip(':： ')} ({inner})".lstrip() if inner else item.text)
    if any(SENTENCE_END.search(each.rstrip("。！？")) for each in texts[:-1]):
        # Without numbers, the items after a full stop would seem to stand alone.
        texts = [f"({number}) {each}" for number, each in enumerate(texts, 1)]
    return [*(re.sub("[.。,;]$", "", each) for each in texts[:-1]), *texts[-1:]]


def _packed(pieces: Sequence[str], separator: str, taken: int) -> list[str]:
    """In as few parts as fit a lesson, of which some characters are taken."""
    parts: list[str] = []
    for piece in filter(None, pieces):
        if parts and taken + len(parts[-1] + separator + piece) <= MAX_LESSON_CHARS:
            parts[-1] += separator + piece
        else:
            parts.append(piece)
    return parts


def _start(context: Sequence[str], rule: str) -> str:
    """The nearest heading is left out if the rule opens with its very words."""
    above = [each for each in context if each]
    nearest = words(above[-1]) if above else []
    if nearest and above[-1].replace(" ", "").isalnum() and words(rule)[: len(nearest)] == nearest:
        above.pop()
    return "".join(f"{e} " if e.endswith(ENDS) else f"{e.rstrip(':： ')}: " for e in above)
