"""What `ov compare` reports."""

from dataclasses import dataclass

from openviking.results.work import ImportReport


@dataclass(frozen=True)
class ModeTrial:
    """What one consolidation mode made of the sessions."""

    # It has the mode, the counts, the calls, the tokens and the time.
    report: ImportReport
    # Each card's lessons, by the card's name.
    cards: dict[str, list[str]]
