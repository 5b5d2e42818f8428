"""As much of a scope as fits one request for the handbook, and the edit that a reply comes to."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from openviking.domain.guards import MAX_GUARD_CHARS, Guard
from openviking.domain.handbook import (
    GivenVerdict,
    HandbookEdit,
    HandbookRequest,
    KnownLesson,
    NewLine,
    RepeatedRequest,
)
from openviking.domain.lessons import is_comment
from openviking.domain.steps import Step
from openviking.domain.text import estimate_tokens, one_line, quoted, shorten
from openviking.domain.triggers import MAX_TRIGGER_CHARS, Trigger
from openviking.domain.uris import PROFILE
from openviking.learning.llm.replies import LineItem, MergeItem, Reply

# In tokens.
SMALLEST_PAGE = 300
_SHORTEST_REPLY = 2000
_ERROR_CHARS = 70
_LABEL = re.compile(r"\b[LVR]\d{1,7}\b")

# Verdicts with the very same comment, oldest first.
Same = list[GivenVerdict]


def cost_of(sent: int) -> int:
    """The tokens of a request and of its likely reply."""
    return sent + max(_SHORTEST_REPLY, sent // 2)


@dataclass
class Page:
    """Its rows are the lines of the request, under their headings."""

    request: HandbookRequest
    room: int
    removed: list[str] = field(default_factory=list)
    handbook: list[str] = field(default_factory=list)
    requests: list[str] = field(default_factory=list)
    cards: dict[str, list[str]] = field(default_factory=dict)
    _verdicts: dict[int, str] = field(default_factory=dict)
    _labelled: dict[str, KnownLesson | Same | RepeatedRequest] = field(default_factory=dict)

    @classmethod
    def of(cls, request: HandbookRequest, room: int) -> "Page":
        """No part may take all of the room, and what one leaves goes to the next."""
        page = cls(request, room)
        same: dict[str, Same] = defaultdict(list)
        for verdict in request.verdicts:
            same[verdict.text].append(verdict)
        new = [each for each in same.values() if each[-1].is_new]
        new.sort(key=lambda each: next(e.number for e in each if e.is_new))
        old = sorted((e for e in same.values() if not e[-1].is_new), key=lambda e: -e[-1].number)
        profile = [each for each in request.entries if each.card == PROFILE]
        page._add_removed(room * 9 // 10)
        page._add_entries(profile, page.room // 2)
        page._add_verdicts(new, page.room // 5)
        page._add_requests(page.room * 4 // 5)
        page._add_verdicts(old, page.room * 3 // 4)
        page._add_entries([each for each in request.entries if each.card != PROFILE], 0)
        return page

    @property
    def verdicts(self) -> list[str]:
        return [row for _, row in sorted(self._verdicts.items())]

    def edit_of(self, reply: Reply[LineItem], step: Step) -> HandbookEdit:
        lines = (self._line(item, step) for item in reply.items)
        dropped = [each for each in self._cited(reply.text) if isinstance(each, KnownLesson)]
        names = set(re.findall(r"[\w.-]+", reply.text)) - {PROFILE}
        dropped += [
            each
            for each in self._labelled.values()
            if isinstance(each, KnownLesson) and each.card in names
        ]
        merges = [
            (item.card, old)
            for item in reply.others(MergeItem)
            for old in item.absorbs
            if old != item.card and {old, item.card} <= self.cards.keys()
        ]
        shown = self._labelled.values()
        read = {each[0].text for each in shown if isinstance(each, list)}
        verdicts = self.request.verdicts
        unread = (each.number for each in verdicts if each.is_new and each.text not in read)
        return HandbookEdit(
            lines=tuple(filter(None, lines)),
            drops=tuple(each.place for each in dropped),
            merges=tuple(merges),
            verdicts_read=next(unread, verdicts[-1].number + 1 if verdicts else 1) - 1,
            is_whole=sum(isinstance(each, KnownLesson) for each in shown)
            == len(self.request.entries),
        )

    def _fits(self, row: str, kept_back: int) -> bool:
        """Takes room for the row, if more than `kept_back` is left after it."""
        tokens = estimate_tokens(row) + 1
        if self.room - tokens < kept_back:
            return False
        self.room -= tokens
        return True

    def _add_removed(self, kept_back: int) -> None:
        self.removed = [e for e in map(one_line, self.request.removed) if self._fits(e, kept_back)]

    def _add_entries(self, entries: Iterable[KnownLesson], kept_back: int) -> None:
        for entry in entries:
            label = f"L{len(self._labelled) + 1}"
            row = f"{label} {_described(entry)}"
            is_first = entry.card != PROFILE and entry.card not in self.cards
            if not self._fits(
                f"{row}\n## {entry.card} (100 sessions)" if is_first else row, kept_back
            ):
                return
            self._labelled[label] = entry
            if entry.card == PROFILE:
                self.handbook.append(row)
            else:
                self.cards.setdefault(entry.card, []).append(row)

    def _add_verdicts(self, groups: Iterable[Same], kept_back: int) -> None:
        for same in groups:
            newest = same[-1]
            times = f", given {len(same)} times" if len(same) > 1 else ""
            # However long a comment is, there is room for it on a page of its own.
            text = shorten(
                newest.text, max(self.room, SMALLEST_PAGE) if not self._verdicts else 5000
            )
            row = f"V{newest.number} [{newest.outcome}{times}] {quoted(text)}"
            if not self._fits(row, kept_back):
                return
            self._labelled[f"V{newest.number}"] = same
            self._verdicts[newest.number] = row

    def _add_requests(self, kept_back: int) -> None:
        for number, each in enumerate(self.request.requests, 1):
            facts = f"{len(each.trajectories)} sessions, {each.as_of.date()}, {' '.join(each.jobs)}"
            row = f"R{number} [{facts}] {' '.join(map(quoted, each.wordings))}"
            if not self._fits(row, kept_back):
                return
            self._labelled[f"R{number}"] = each
            self.requests.append(row)

    def _cited(self, labels: str) -> list[KnownLesson | Same | RepeatedRequest]:
        found = dict.fromkeys(_LABEL.findall(labels.upper()))
        return [self._labelled[label] for label in found if label in self._labelled]

    def _line(self, item: LineItem, step: Step) -> NewLine | None:
        taken = self._cited(item.replaces)
        cited = [*taken, *(each for each in self._cited(item.rests_on) if each not in taken)]
        replaced = [each for each in taken if isinstance(each, KnownLesson)]
        entries = [each for each in cited if isinstance(each, KnownLesson)]
        text = item.text or next((each.lesson.text for each in replaced), "")
        if not (text and cited):
            step.remarks.append("left out a line that names no source")
            return None
        card = item.card if item.card in self.cards else PROFILE
        call = self._known_call(item.call)
        trigger = _trigger(item, call if card == PROFILE else "")
        return NewLine(
            text=text,
            kind=item.kind,
            card=card,
            trigger=trigger,
            guard=self._guard(item),
            before_call=call or _call_of(replaced),
            is_costly=item.costly,
            risk="the model that wrote it calls it risky" if item.risk == "high" else "",
            replaces=tuple(each.place for each in replaced),
            rests_on=tuple(each.place for each in entries if each not in replaced),
            verdicts=tuple(v.trajectory for e in cited if isinstance(e, list) for v in e),
            requests=tuple(
                n for e in cited if isinstance(e, RepeatedRequest) for n in e.trajectories
            ),
        )

    def _guard(self, item: LineItem) -> Guard | None:
        """Each program or tool must be one that the request has. Its arguments may be new."""
        never, first = (one_line(each or "").strip("` ") for each in (item.never, item.first))
        names = (each.partition(" ")[0] for each in (never, first) if each)
        is_usable = never and max(len(never), len(first)) <= MAX_GUARD_CHARS
        if item.kind != "rule" or not (is_usable and all(map(self._known_call, names))):
            return None
        return Guard(call=never, first=first)

    def _known_call(self, named: str | None) -> str:
        """The call that a model names, if the request has it too."""
        call = one_line(named or "").strip("` ")[:MAX_TRIGGER_CHARS]
        rows = [*self.handbook, *self.verdicts, *(e for own in self.cards.values() for e in own)]
        is_shown = call and re.search(rf"(?<![\w-]){re.escape(call)}(?![\w-])", "\n".join(rows))
        return call if is_shown else ""


def _call_of(entries: Sequence[KnownLesson]) -> str:
    return next(filter(None, (each.lesson.before_call for each in entries)), "")


def _trigger(item: LineItem, call: str) -> Trigger | None:
    """The parts of a trigger must all be met, so it has only the first that was given."""
    if item.words:
        return Trigger(words=shorten(item.words, MAX_TRIGGER_CHARS))
    if endings := re.findall(r"\.\w+", item.editing or ""):
        return Trigger(editing=" ".join(endings[:10]))
    return Trigger(call=call) if call else None


def _described(entry: KnownLesson) -> str:
    lesson = entry.lesson
    facts = [lesson.kind, str(max(entry.sessions, 1))]
    if entry.is_fixed:
        facts = [lesson.kind, "fixed"]
    elif is_comment(lesson) and entry.verdict:
        facts.append(f"from verdicts up to V{entry.verdict}")
    elif lesson.as_of and lesson.kind not in ("step", "situation"):
        facts.append(str(lesson.as_of.date()))
    trigger = lesson.trigger or Trigger()
    due = [
        f"{name}: {shorten(value, _ERROR_CHARS)}"
        for name, value in (*vars(trigger).items(), ("call", lesson.before_call))
        if value and not (name == "call" and trigger.error)
    ]
    return f"[{', '.join(facts)}] {one_line(lesson.text)}" + "".join(f" {{{e}}}" for e in due)
