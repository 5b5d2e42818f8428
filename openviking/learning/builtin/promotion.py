"""Weighs what several sessions saw, and makes a lesson of it once that is enough."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import takewhile
from typing import NamedTuple

from openviking.domain.cards import Card
from openviking.domain.digests import digest
from openviking.domain.edits import Addition, Edit
from openviking.domain.gaps import GAP
from openviking.domain.lessons import Lesson
from openviking.domain.markdown import Section
from openviking.domain.text import code_span, quoted
from openviking.domain.trajectories import Sighting, Source
from openviking.domain.triggers import Trigger
from openviking.domain.trust.check import doubt
from openviking.learning.errors import closed_up
from openviking.learning.learner import ConsolidationRequest, Proposal

_SESSIONS_FOR_A_CHECK = 2
_MOST_EXAMPLES = 2
# A quoted name, or a word with the punctuation inside it.
_TOKEN = re.compile(r"`[^`]*`|\w(?:[^\s,]*\w)?(?:\(\))?")
# A pitfall fades after this many quiet sessions, times the square of the number that it struck,
# up to a limit. One that has recurred is far likelier to do so again.
_QUIET_SESSIONS, _MOST_QUIET_SESSIONS = 25, 150
# Where sessions are few, it fades after this long and this many.
_QUIET_TIME, _FEW_QUIET_SESSIONS = timedelta(days=60), 10


class Seen(NamedTuple):
    source: Source
    sighting: Sighting


@dataclass(frozen=True)
class Earned:
    """A lesson that enough sessions bear out."""

    section: Section
    key: str
    text: str
    trigger: Trigger | None
    behind: Sequence[Seen]

    @property
    def is_harmless(self) -> bool:
        return not doubt(Lesson(id=0, section=self.section, text=self.text, trigger=self.trigger))


def promotions(request: ConsolidationRequest) -> Iterator[Proposal]:
    own: dict[str, list[Seen]] = defaultdict(list)
    for source in request.sources:
        for sighting in source.trajectory.sightings:
            own[sighting.key].append(Seen(source, sighting))
    for key, latest in own.items():
        if latest[0].sighting.kind == "worked":
            yield from _fading(request, latest, recurring=own.keys())
            continue
        earlier = [
            Seen(source, sighting)
            for source in request.precedents.sources.get(key, ())
            for sighting in source.trajectory.sightings
            if sighting.key == key
        ]
        seen = sorted([*earlier, *latest], key=lambda each: each.source.occurred_at)
        if proposal := _weigh(request, key, seen):
            yield proposal


def _weigh(request: ConsolidationRequest, key: str, seen: Sequence[Seen]) -> Proposal | None:
    """`seen` is oldest first."""
    card, standing = _holder(request, key, seen)
    kind = seen[0].sighting.kind
    if kind == "job":
        earned = _usual_command(key, seen, card, standing)
    elif kind == "check":
        earned = _failing_check(key, seen)
    elif kind == "refusal":
        earned = _refusal(key, seen)
    else:
        earned = _pitfall(key, seen)
    if not earned:
        return None
    behind = [each for each in earned.behind if each.source in request.sources]
    if not behind:
        return None
    if not standing or (standing.text, standing.trigger) != (earned.text, earned.trigger):
        behind = list(earned.behind)
    cited: dict[int, tuple[int, ...]] = {}
    for source, sighting in behind:
        cited[source.id] = (*cited.get(source.id, ()), *sighting.messages)
    costs = {each.source.session: each.sighting.cost for each in earned.behind}
    keyless = (e.id for e in card.lessons if e.text == earned.text and not (e.key or e.by_hand))
    addition = Addition(
        earned.section,
        earned.text,
        earned.key,
        adopts=next(keyless, None),
        trigger=earned.trigger,
        cost=sum(costs.values()),
        cited=cited,
        outvotes=standing.id if standing and standing.key != earned.key else None,
    )
    return _proposal(request, Edit(card.name, (addition,)), behind)


def _proposal(request: ConsolidationRequest, edit: Edit, behind: Sequence[Seen]) -> Proposal:
    sources = {each.source.id: each.source for each in behind}
    labelled = zip(request.labels, request.sources, strict=False)
    labels = [label for label, source in labelled if source.id in sources]
    ours = {source.id for source in request.sources}
    return Proposal(edit, labels, [each for each in sources.values() if each.id not in ours])


def _card(request: ConsolidationRequest, name: str) -> Card:
    name = request.renamed.get(name, name)
    return next((card for card in request.cards if card.name == name), Card(name=name))


def _holder(
    request: ConsolidationRequest, key: str, seen: Sequence[Seen]
) -> tuple[Card, Lesson | None]:
    """An error may strike several jobs. Its lesson stays in the card that has it, or had it."""

    def is_ours(lesson: Lesson) -> bool:
        return f"{lesson.key}:".startswith(f"{key}:")

    cards = [
        _card(request, name) for name, _ in Counter(e.sighting.card for e in seen).most_common()
    ]
    for card in cards:
        if standing := next(filter(is_ours, card.lessons), None):
            return card, standing
    return next((card for card in cards if any(map(is_ours, card.struck))), cards[0]), None


def _sessions(seen: Sequence[Seen]) -> int:
    return len({each.source.session for each in seen})


def _grouped(seen: Sequence[Seen], by: Callable[[Sighting], str]) -> dict[str, list[Seen]]:
    groups: dict[str, list[Seen]] = defaultdict(list)
    for each in seen:
        groups[by(each.sighting)].append(each)
    return groups


def _usual_command(
    key: str, seen: Sequence[Seen], card: Card, standing: Lesson | None
) -> Earned | None:
    """The harmless one that most sessions used. A command for the whole project counts double."""
    if any(lesson.protected for lesson in card.section("Approach")):
        # A person has said how the job is done.
        seen = [each for each in seen if standing and each.sighting.text == standing.text]
    groups = _grouped(seen, lambda sighting: sighting.text)

    def earned(text: str) -> Earned:
        return Earned("Approach", f"{key}:{digest(text)[:8]}", text, None, groups[text])

    def votes(text: str) -> tuple[bool, int, bool, int]:
        weight = 1 if "<path>" in text else 2
        return (
            earned(text).is_harmless or bool(standing and standing.text == text),
            weight * _sessions(groups[text]),
            bool(standing and standing.text == text),
            -len(text),
        )

    return earned(max(groups, key=votes)) if groups else None


def _pitfall(key: str, seen: Sequence[Seen]) -> Earned | None:
    """Of the fixes that enough sessions bear out, a harmless one comes first."""
    fixed = [e for e in seen if e.sighting.fix and e.source.session_outcome != "failure"]
    believed = []
    # Sessions may type one flag with "=" or without it. The first one's spelling is told.
    for group in _grouped(fixed, lambda each: _advice(each).replace("=", " ")).values():
        advice = _advice(group[0].sighting)
        for fix in (each.sighting.fix for each in group):
            if fix and _sessions(seen) >= fix.needs_errors and _sessions(group) >= fix.needs_fixes:
                needs = fix.needs_errors + fix.needs_fixes
                earned = _fix(key, advice, group, seen)
                rank = (earned.is_harmless, _sessions(group), -needs, -len(advice), advice)
                believed.append((rank, earned))
    return max(believed, key=lambda each: each[0])[1] if believed else None


def _advice(sighting: Sighting) -> str:
    return sighting.fix.advice if sighting.fix else ""


def _fix(key: str, advice: str, group: Sequence[Seen], seen: Sequence[Seen]) -> Earned:
    """`group` are those of `seen` that made this fix."""
    last = group[-1].sighting
    # A session that ended the error in another way is no evidence for this one.
    behind = [each for each in seen if each in group or not each.sighting.fix]
    if last.kind == "path":
        text = f"There is no {code_span(last.text)}: {advice}."
        return Earned("Reflect", key, text, last.trigger, behind)
    places = zip(*(each.sighting.trigger.call.split() for each in group), strict=False)
    call = " ".join(words[0] for words in takewhile(lambda words: len(set(words)) == 1, places))
    text = f"If {code_span(call)} fails with {quoted(last.trigger.error)}, {advice}."
    return Earned("Reflect", key, text, Trigger(call=call, error=last.trigger.error), behind)


def _refusal(key: str, seen: Sequence[Seen]) -> Earned:
    last = seen[-1].sighting
    text = f"The user refused {code_span(last.trigger.call)}, and said {quoted(last.text)}."
    return Earned("Reflect", key, text, last.trigger, seen)


def _failing_check(key: str, seen: Sequence[Seen]) -> Earned | None:
    if _sessions(seen) < _SESSIONS_FOR_A_CHECK:
        return None
    triggers = [each.sighting.trigger for each in seen]
    call = Counter(each.call for each in triggers).most_common(1)[0][0]
    endings = sorted({each.editing for each in triggers} - {""})
    trigger = Trigger(call=call, error=triggers[-1].error, editing=" ".join(endings))
    if trigger.error:
        text = f"New code here keeps making {code_span(call)} fail with {quoted(trigger.error)}."
    else:
        rule = code_span(key.partition(":")[2])
        examples = _examples(seen)
        # A message that is mostly figures does not say what to write instead.
        if len(re.findall(r"\b[a-z]+\b", examples[0])) < examples[0].count(GAP):
            return None
        text = f"Lint rule {rule} keeps failing: {' and '.join(map(quoted, examples))}."
    return Earned("Reflect", key, text, trigger, seen)


def _examples(seen: Sequence[Seen]) -> list[str]:
    """A rule's commonest messages, with gaps for the names that only one session had."""
    holders: dict[str, set[int]] = defaultdict(set)
    for source, sighting in seen:
        for token in _TOKEN.findall(sighting.text):
            holders[token].add(source.session)
    sessions = _sessions(seen)

    def kept(found: re.Match[str]) -> str:
        token = found[0]
        is_word = token.isalpha() and (token.islower() or not found.start())
        needed = sessions if re.fullmatch(r"[\d.-]+", token) else max(2, sessions / 3)
        return token if is_word or len(holders[token]) >= needed else GAP

    def general(sighting: Sighting) -> str:
        pieces = closed_up(_TOKEN.sub(kept, sighting.text)).split(GAP)
        # What is left of a signature or a name around a gap tells nothing.
        if pieces[1:] and not any(map(str.isalpha, pieces[0])):
            pieces[0] = ""
        if pieces[1:] and pieces[-1].count(")") > pieces[-2].count("(") + pieces[-1].count("("):
            pieces[-1] = ""
        return GAP.join(pieces)

    groups = _grouped(seen, general)
    ranked = sorted(groups, key=lambda text: (-_sessions(groups[text]), text.count(GAP), len(text)))
    chosen = ranked[:1]
    for text in ranked[1:]:
        is_common = _sessions(groups[text]) > 1 and 3 * _sessions(groups[text]) >= _sessions(seen)
        is_other = text.split()[:4] != chosen[0].split()[:4]
        if is_common and is_other and len({*text.split()} - {*chosen[0].split(), GAP}) > 1:
            chosen.append(text)
    return chosen[:_MOST_EXAMPLES]


def _fading(
    request: ConsolidationRequest, worked: Sequence[Seen], recurring: Collection[str]
) -> Iterator[Proposal]:
    """Retire the pitfalls of a program that has long worked without them."""
    sighting = worked[0].sighting
    card = _card(request, sighting.card)
    dates = [*request.precedents.dates.get(sighting.key, ())]
    dates += [each.source.occurred_at for each in worked]
    latest = max(each.source.occurred_at for each in worked)
    faded = tuple(
        lesson.id
        for lesson in card.section("Reflect")
        if lesson.key and lesson.trigger and not (lesson.protected or lesson.key in recurring)
        if lesson.trigger.call.partition(" ")[0] == sighting.text
        if _has_faded(lesson, [date for date in dates if date <= latest])
    )
    if faded and not card.pinned:
        yield _proposal(request, Edit(card.name, retire=faded), worked)


def _has_faded(lesson: Lesson, dates: Sequence[datetime]) -> bool:
    if not (last := lesson.as_of):
        return False
    quiet = [date for date in dates if date > last]
    if len(quiet) >= min(_QUIET_SESSIONS * max(lesson.support, 1) ** 2, _MOST_QUIET_SESSIONS):
        return True
    return len(quiet) >= _FEW_QUIET_SESSIONS and max(quiet) - last >= _QUIET_TIME
