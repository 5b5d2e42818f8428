"""What of a memory goes into the indexes."""

import re

from openviking.domain.bullets import label_in
from openviking.domain.entries import IndexEntry, spaced_terms
from openviking.domain.markdown import split_front_matter
from openviking.domain.trajectories import OUTCOMES, Outcome
from openviking.store.documents import Document

PASSAGE_CHARS = 1000

_QUOTING_BULLET = re.compile(r"^- .*“.*”$", re.MULTILINE)


def is_indexed(document: Document) -> bool:
    """A note and the profile are found by their parts."""
    return document.content is not None and document.address.kind not in ("note", "profile")


def entry_of(document: Document, text: str) -> IndexEntry:
    cues, is_card = document.cues, document.address.is_card
    has_front = is_card or document.address.kind == "trajectory"
    lines = (split_front_matter(text)[1] if has_front else text).split("\n")
    return IndexEntry(
        id=document.id,
        change=document.change,
        name=document.address.name,
        name_terms=spaced_terms(document.address.name if is_card else cues[0].name),
        text_terms=spaced_terms(
            "\n".join(line.removeprefix("## ") for line in lines if _counts(line))
        ),
        requests=[
            spaced_terms(task)
            for task in dict.fromkeys(cue.task for cue in cues)
            if task or has_front
        ],
        sources=len(cues),
        successes=sum(cue.outcome == "success" for cue in cues),
        outcomes=outcome_bits(document),
        dated=document.dated,
        harmful=document.harmful,
    )


def outcome_bit(outcome: Outcome | None) -> int:
    return 1 << OUTCOMES.index(outcome) if outcome else 0


def outcome_bits(document: Document) -> int:
    return sum({outcome_bit(cue.outcome) for cue in document.cues})


def facets(document: Document) -> list[list[str]]:
    """The groups of passages whose centroids count equally in a memory's vector."""
    if document.content is None or not is_indexed(document):
        return []
    cues = document.cues
    requests = list(dict.fromkeys(cue.task[:PASSAGE_CHARS] for cue in cues if cue.task.strip()))
    if document.address.kind == "trajectory":
        return [requests or [cues[0].name]]
    if document.address.kind in ("section", "fact"):
        about = f"{cues[0].name.replace('_', ' ')}. {cues[0].task}\n{document.content}".lstrip(
            ". \n"
        )
        return [[about[:PASSAGE_CHARS]]]
    if document.address.kind != "experience":
        return [[document.content[:PASSAGE_CHARS]]]
    if document.address.scope.is_shared:
        # Its file may hold what one user alone may read, which must not sway another's search.
        summaries = [cue.task[:PASSAGE_CHARS] for cue in cues if not cue.name and cue.task]
        others = [each for each in requests if each not in summaries]
        return [group for group in (summaries, others) if group] or [["experience"]]
    situation, heading, advice = split_front_matter(document.content)[1].partition("## Approach")
    if requests:
        # Quoted requests would count twice, and crowd the advice out of the passage.
        situation = _QUOTING_BULLET.sub("", situation)
    name = document.address.name.replace("_", " ")
    lines = f"{name}\n{situation}{heading}{advice}".split("\n")
    text = "\n".join(line for line in lines if not _label(line))[:PASSAGE_CHARS]
    if not requests:
        return [[text]]
    # Without a Situation in its own words, only the name says what the card is for.
    return [[text], requests] if "\n- " in situation else [[name], [text], requests]


def _counts(line: str) -> bool:
    """The headings that every memory has do not, nor the labels that any lesson may have."""
    if _label(line) in ("kind", "before call"):
        return False
    ours = ("situation", "approach", "reflect", "task", "steps", "errors")
    return not (line.startswith("## ") and line[3:].strip().lower() in ours)


def _label(line: str) -> str | None:
    found = label_in(line) if line.startswith(" ") else None
    return found[0] if found else None
