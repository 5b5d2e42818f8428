"""Weighs what several sessions saw, and makes a lesson of it once that is enough."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import datetime, timedelta

from openviking.domain.cards import Card
from openviking.domain.digests import digest
from openviking.domain.edits import Addition, Edit
from openviking.domain.gaps import GAP
from openviking.domain.lessons import UNSOLVED, Lesson
from openviking.domain.text import code_span, quoted
from openviking.domain.trajectories import Sighting
from openviking.domain.triggers import Trigger
from openviking.learning.builtin.evidence import Earned, Seen, all_seen, grouped_by, sessions_in
from openviking.learning.builtin.recurrence import Recurrence
from openviking.learning.errors import closed_up
from openviking.learning.learner import ConsolidationRequest, Proposal

# A check that failed in one session was a slip. It is worth a lesson once it fails in this many.
_SESSIONS_FOR_A_CHECK = 2
_MOST_EXAMPLES = 2
# A quoted name, or a word with the punctuation inside it.
_TOKEN = re.compile(r"`[^`]*`|\w(?:[^\s,]*\w)?(?:\(\))?")
# A pitfall fades after this many quiet sessions, times the square of the number that it struck,
# up to a limit. One that has recurred is far likelier to do so again.
_QUIET_SESSIONS, _MOST_QUIET_SESSIONS = 25, 150
# Where sessions are few, it fades after this long and this many.
_QUIET_TIME, _FEW_QUIET_SESSIONS = timedelta(days=60), 10


def promotions(request: ConsolidationRequest) -> Iterator[Proposal]:
    own = [each for source in request.sources for each in source.trajectory.sightings]
    # A command that worked may show the fix for an error that had none, or that it has become rare.
    for key in dict.fromkeys([*(each.key for each in own), *request.precedents.unsolved]):
        seen = all_seen(request, key)
        kind = seen[0].sighting.kind if seen else None
        if kind == "worked":
            yield from _fading(request, seen)
        elif kind in ("error", "path"):
            yield from _weigh_error(request, key, seen)
        elif kind in ("job", "check", "refusal"):
            yield from _weigh(request, key, seen)


def _weigh(request: ConsolidationRequest, key: str, seen: Sequence[Seen]) -> Iterator[Proposal]:
    card, held = _holder(request, seen, lambda lesson: f"{lesson.key}:".startswith(f"{key}:"))
    standing = next(iter(held), None)
    kind = seen[0].sighting.kind
    if kind == "job":
        earned = _usual_command(key, seen, card, standing)
    else:
        earned = _failing_check(key, seen) if kind == "check" else _refusal(key, seen)
    return _written(request, card, earned, standing)


def _weigh_error(
    request: ConsolidationRequest, key: str, seen: Sequence[Seen]
) -> Iterator[Proposal]:
    """While its fix waits for review, the error alone is told."""
    error = seen[0].sighting.trigger.error

    def is_ours(lesson: Lesson) -> bool:
        is_same = bool(error and lesson.key and lesson.trigger and lesson.trigger.error == error)
        return is_same or lesson.key == key

    card, held = _holder(request, seen, is_ours)
    unsolved = next((each for each in held if each.key == key + UNSOLVED), None)
    solved = next((each for each in held if each is not unsolved), None)
    history = Recurrence.of(request, key, seen)
    if fix := history.fix():
        known = (e.key for e in (*held, *card.struck) if is_ours(e) and e.key != key + UNSOLVED)
        fix = replace(fix, key=next(known, None) or key)
        yield from _written(request, card, fix, solved or (unsolved if fix.is_harmless else None))
        if fix.is_harmless and not solved:
            return
    line = None if solved else history.unsolved()
    yield from _written(request, card, line, unsolved)
    if unsolved and not (line or unsolved.protected or card.pinned):
        latest = [each for each in (*seen, *history.working) if each.source in request.sources]
        if latest:
            yield _proposal(request, Edit(card.name, retire=(unsolved.id,)), latest)


def _written(
    request: ConsolidationRequest, card: Card, earned: Earned | None, standing: Lesson | None
) -> Iterator[Proposal]:
    behind = [each for each in earned.behind if each.source in request.sources] if earned else []
    if not (earned and behind):
        return
    if not standing or (standing.text, standing.trigger) != (earned.text, earned.trigger):
        behind = list(earned.behind)
    cited: dict[int, tuple[int, ...]] = {}
    for source, sighting in behind:
        cited[source.id] = (*cited.get(source.id, ()), *sighting.messages)
    costs = {each.source.id: each.sighting.cost for each in earned.behind}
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
    yield _proposal(request, Edit(card.name, (addition,)), behind)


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
    request: ConsolidationRequest, seen: Sequence[Seen], is_ours: Callable[[Lesson], bool]
) -> tuple[Card, list[Lesson]]:
    """An error may strike several jobs. Its lesson stays in the card that has it, or had it."""
    names = Counter(each.sighting.card for each in seen).most_common()
    cards = [_card(request, name) for name, _ in names]
    for card in cards:
        if held := list(filter(is_ours, card.lessons)):
            return card, held
    return next((card for card in cards if any(map(is_ours, card.struck))), cards[0]), []


def _usual_command(
    key: str, seen: Sequence[Seen], card: Card, standing: Lesson | None
) -> Earned | None:
    """The harmless one that most sessions used. A command for the whole project counts double."""
    if any(lesson.protected for lesson in card.section("Approach")):
        # A person has said how the job is done.
        seen = [each for each in seen if standing and each.sighting.text == standing.text]
    groups = grouped_by(seen, lambda sighting: sighting.text)

    def earned(text: str) -> Earned:
        return Earned("Approach", f"{key}:{digest(text)[:8]}", text, None, groups[text])

    def votes(text: str) -> tuple[bool, int, bool, int]:
        weight = 1 if "<path>" in text else 2
        return (
            earned(text).is_harmless or bool(standing and standing.text == text),
            weight * sessions_in(groups[text]),
            bool(standing and standing.text == text),
            -len(text),
        )

    return earned(max(groups, key=votes)) if groups else None


def _refusal(key: str, seen: Sequence[Seen]) -> Earned:
    last = seen[-1].sighting
    text = f"The user refused {code_span(last.trigger.call)}, and said {quoted(last.text)}."
    return Earned("Reflect", key, text, last.trigger, seen)


def _failing_check(key: str, seen: Sequence[Seen]) -> Earned | None:
    if sessions_in(seen) < _SESSIONS_FOR_A_CHECK:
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
    sessions = sessions_in(seen)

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

    groups = grouped_by(seen, general)
    ranked = sorted(
        groups, key=lambda text: (-sessions_in(groups[text]), text.count(GAP), len(text))
    )
    chosen = ranked[:1]
    for text in ranked[1:]:
        is_common = sessions_in(groups[text]) > 1 and 3 * sessions_in(groups[text]) >= sessions_in(
            seen
        )
        is_other = text.split()[:4] != chosen[0].split()[:4]
        if is_common and is_other and len({*text.split()} - {*chosen[0].split(), GAP}) > 1:
            chosen.append(text)
    return chosen[:_MOST_EXAMPLES]


def _fading(request: ConsolidationRequest, worked: Sequence[Seen]) -> Iterator[Proposal]:
    """Retire the pitfalls of a program that has long worked without them."""
    own = [each for source in request.sources for each in source.trajectory.sightings]
    recurring = {each.key for each in own} | {each.trigger.error for each in own} - {""}
    sighting = worked[0].sighting
    card = _card(request, sighting.card)
    dates = [*request.precedents.dates.get(sighting.key, ())]
    dates += [each.source.occurred_at for each in worked]
    latest = max(each.source.occurred_at for each in worked)
    faded = tuple(
        lesson.id
        for lesson in card.section("Reflect")
        if lesson.key and lesson.trigger and not lesson.protected
        if recurring.isdisjoint((lesson.key, lesson.trigger.error))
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
