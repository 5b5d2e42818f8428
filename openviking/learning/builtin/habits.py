"""Routines with no model: what the user keeps asking for, quoted."""

import re
from collections.abc import Iterator
from itertools import islice

from openviking.domain.handbook import HandbookRequest, NewLine, Place, RepeatedRequest
from openviking.domain.lessons import Lesson
from openviking.domain.routines import quotation_in
from openviking.domain.text import code_span, quoted, terms
from openviking.domain.trust import commands
from openviking.domain.trust.check import doubt
from openviking.domain.uris import PROFILE

# A long word of letters and digits, which is no path and no file's name.
_LIKE_A_PASSWORD = re.compile(
    r"(?<![!-~])(?=[^\s./]*\d)(?=[^\s./]*[A-Za-z])[!-\-0-~]{8,}(?!\S*[./]\w)"
)
_MOST_HABITS = 10
_MOST_STEPS = 4


def habits(request: HandbookRequest) -> tuple[list[NewLine], list[Place]]:
    """The lines, and those of an earlier run that the history no longer bears out."""
    profile = [each for each in request.entries if each.card == PROFILE]
    standing = [each for each in profile if quotation_in(each.lesson) and not each.is_fixed]
    others = [each.lesson.text for each in profile if each not in standing]
    known = (*others, *request.removed)
    new = (each for each in request.requests if not any(_says_it(text, each) for text in known))
    lines = list(map(_line, islice(new, _MOST_HABITS)))
    # A line in other words has sources of its own, so it replaces none.
    kept = {each.text for each in lines}
    return lines, [each.place for each in standing if each.lesson.text not in kept]


def _says_it(text: str, repeated: RepeatedRequest) -> bool:
    """A quotation with its phrase is another wording of it. Any other line must have more of it."""
    theirs, ours = set(terms(text)), set(terms(repeated.wordings[0]))
    is_alike = text.startswith("“") or 2 * len(ours & theirs) > len(ours)
    return repeated.phrase <= theirs and is_alike


def _line(repeated: RepeatedRequest) -> NewLine:
    as_advice = Lesson(id=0, section="Reflect", text=repeated.wordings[0])
    return NewLine(
        text=_text(repeated),
        kind="routine",
        risk=doubt(as_advice),
        requests=tuple(repeated.trajectories),
    )


def _text(repeated: RepeatedRequest) -> str:
    wording = _LIKE_A_PASSWORD.sub("…", repeated.wordings[0])
    # An address or a number that the other wordings lack is one case's.
    for detail in re.findall(r"[!-~]*://[!-~]*|\d+", wording):
        if not all(detail in each for each in repeated.wordings):
            wording = wording.replace(detail, "…", 1)
    return ", ".join([quoted(wording), *_remarks(repeated)])


def _remarks(repeated: RepeatedRequest) -> Iterator[str]:
    """It names only commands that are known to be harmless."""
    if steps := list(filter(commands.is_harmless, repeated.meaning))[:_MOST_STEPS]:
        yield f"which meant {' and '.join(map(code_span, steps))}"
    if repeated.after and commands.is_harmless(repeated.after):
        yield f"usually after {code_span(repeated.after)}"
