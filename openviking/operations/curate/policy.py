"""Keeps the rules of a written policy, in place of those of its earlier version."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from openviking.advice.handbook import BRIEF_BUDGET
from openviking.domain.cards import Card, in_section_order
from openviking.domain.edits import MAX_LESSON_CHARS, MOST_FACTS
from openviking.domain.history import changes_between
from openviking.domain.lessons import Lesson, in_policies, is_own, policies_of
from openviking.domain.rivals import conflicts_of, replaced_by, rules_of
from openviking.domain.steps import Step
from openviking.domain.text import one_line, shorten
from openviking.domain.uris import PROFILE
from openviking.engine import Engine
from openviking.errors import ConflictError, InputError, LearningError, NotFoundError
from openviking.operations.asking import ask_learner
from openviking.operations.curate.rules import AUTHOR, check_shareable, clean_text, home_of_rule
from openviking.operations.requests import submit_and_wait
from openviking.results.handbook import Policy
from openviking.store.cards import cards
from openviking.store.cards.cards import NewRevision
from openviking.worker.requests import Handler, UnitOfWork

_LONGEST_NAME = 1000


@dataclass(frozen=True)
class PolicyArguments:
    rules: list[str]
    # For a file, its path.
    name: str
    # The name that its earlier version had, if that was another.
    replaces: str | None = None
    # For some of the rules, other words that bring them up.
    subjects: dict[str, str] = field(default_factory=dict)


def remember_policy(
    engine: Engine,
    rules: Sequence[str],
    name: str,
    replaces: str | None,
    *,
    share: bool,
    everywhere: bool,
) -> Policy:
    if not 0 < len(one_line(name)) <= _LONGEST_NAME:
        raise InputError(f"A policy's name has from 1 to {_LONGEST_NAME:,} characters.")
    if len(rules) > MOST_FACTS:
        raise InputError(f"It has {len(rules):,} rules, and a profile holds {MOST_FACTS}.")
    cleaned = [
        clean_text(engine, f"The rule “{shorten(str(each)[:200], 50)}”", each, MAX_LESSON_CHARS)
        for each in rules
    ]
    cleaned = list(dict.fromkeys(filter(None, cleaned)))
    engine = home_of_rule(engine, share=share, everywhere=everywhere)
    if engine.scope.is_shared:
        for rule in cleaned:
            check_shareable(engine, rule)
    arguments = PolicyArguments(cleaned, one_line(name), replaces and one_line(replaces))
    done = submit_and_wait(engine, REPLACE, arguments)
    if not (lacking := _without_subjects(engine, cleaned)):
        return done
    step = Step("other")
    try:
        subjects = ask_learner(engine, lambda learner: learner.find_subjects(lacking, step), step)
    except LearningError as error:
        notice = f"The rules are kept, and are found by their own words alone. {error}"
        return replace(done, notice=f"{notice} Give the file again to try once more.")
    if subjects:
        submit_and_wait(engine, REPLACE, replace(arguments, replaces=None, subjects=subjects))
    return done


def _without_subjects(engine: Engine, rules: Sequence[str]) -> list[str]:
    """None needs any while the brief has room for them all."""
    reader = engine.reader()
    if {each.text for each in reader.left_out(BRIEF_BUDGET)}.isdisjoint(rules):
        return []
    known = {each.text for each in reader.cards.handbook if each.about}
    return [each for each in rules if each not in known]


def _apply(unit: UnitOfWork, arguments: PolicyArguments) -> Policy:
    stored = unit.open_or_create(PROFILE)
    before = stored.card
    name, texts = arguments.name, set(arguments.rules)
    names = {name, arguments.replaces}
    known = {each for lesson in before.lessons for each in policies_of(lesson)}
    if arguments.replaces and known.isdisjoint(names):
        raise NotFoundError(
            f"There is no policy {arguments.replaces}. `ov why profile` names each rule's policy."
        )
    earlier = [each for each in before.lessons if names & {*policies_of(each)}]
    # A rule goes only when no policy has it.
    removed = [e for e in earlier if e.text not in texts and names >= {*policies_of(e)}]
    if pinned := next((each for each in removed if each.pinned or before.pinned), None):
        raise ConflictError(
            f"L{pinned.id} of the profile is pinned, and the file no longer has it: {pinned.text} "
            "`ov unpin` that first. Nothing was changed."
        )
    kept: dict[str, Lesson] = {}
    rest = []
    for lesson in before.without({each.id for each in removed}).lessons:
        holders = {each for each in policies_of(lesson) if each not in names}
        if policies_of(lesson) and lesson.text in texts:
            about = arguments.subjects.get(lesson.text, lesson.about)
            lesson = in_policies(lesson, {*holders, name}).but(about=about)
            if not holders:
                kept[lesson.text] = lesson
                continue
        elif holders:
            lesson = in_policies(lesson, holders)
        rest.append(lesson)
    others = before.but(lessons=tuple(rest))
    # A rule that was also given on its own stays that, and outlives the file.
    own = {each.text for each in others.lessons if is_own(each) and not each.trigger}
    new = [text for text in arguments.rules if text not in kept and text not in own]
    added = [
        in_policies(Lesson(id=number, section="Preferences", text=text, by_hand=True), [name])
        for number, text in enumerate(new, before.next_id)
    ]
    replaced = _overturned(others, added)
    others = others.without({each.id for each in replaced})
    ours = kept | {each.text: each for each in added}
    after = before.but(
        lessons=in_section_order(
            [*others.lessons, *(ours[e] for e in arguments.rules if e in ours)]
        ),
        next_id=before.next_id + len(added),
        struck=tuple(each for each in before.struck if each.text not in texts),
    )
    if sum(map(is_own, after.lessons)) > MOST_FACTS:
        raise ConflictError(f"The profile would have over {MOST_FACTS} rules. Delete some first.")
    if after != before and stored.exists and _looks_the_same(before, after):
        # The file shows no subjects and no policy's name, so there is nothing to undo.
        cards.save_state(unit.db, stored.id, after)
        cards.render(unit.db, replace(stored, card=after))
    elif after != before:
        revision = NewRevision(AUTHOR, after, changes_between(before, after), unit.step_id)
        cards.revise_or_remove(unit.db, stored, revision)
    return Policy(
        stored.address.uri,
        len(arguments.rules),
        new,
        [each.text for each in removed],
        [each.text for each in replaced],
        [(rule.text, e.text) for rule in added for e in conflicts_of(rule, rules_of(others))],
        alike=_alike(after, texts, name),
    )


def _looks_the_same(a: Card, b: Card) -> bool:
    return [(e.id, e.face) for e in a.lessons] == [(e.id, e.face) for e in b.lessons]


def _alike(profile: Card, texts: set[str], name: str) -> list[str]:
    """The other policies with most of these rules. Only a person knows if one is this, moved."""
    held = [(other, each.text) for each in profile.lessons for other in policies_of(each)]
    sizes = Counter(other for other, _ in held)
    shared = Counter(other for other, text in held if text in texts and other != name)
    return [other for other, number in shared.items() if 2 * number > max(sizes[other], len(texts))]


def _overturned(others: Card, added: Sequence[Lesson]) -> list[Lesson]:
    """Only learned rules. Those of one file are meant to stand side by side."""
    learned = others.without(
        {each.id for each in others.lessons if each.protected or others.pinned}
    )
    texts = {each.text for each in added}
    gone = {each.id for rule in added for each in replaced_by(rule, learned)}
    return [each for each in learned.lessons if each.id in gone or each.text in texts]


REPLACE = Handler("policy", PolicyArguments, Policy, _apply)
