"""Keeps the rules of a written policy, in place of those of its earlier version."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from openviking.advice.handbook import BRIEF_BUDGET
from openviking.domain.cards import Card, in_section_order
from openviking.domain.digests import digest
from openviking.domain.edits import MAX_LESSON_CHARS, MOST_FACTS
from openviking.domain.history import changes_between
from openviking.domain.lessons import POLICY_KEY, Lesson, is_own
from openviking.domain.rivals import conflicts_of, replaced_by, rules_of
from openviking.domain.steps import Step
from openviking.domain.text import shorten
from openviking.domain.uris import PROFILE
from openviking.engine import Engine
from openviking.errors import ConflictError, InputError, LearningError
from openviking.operations.asking import ask_learner
from openviking.operations.curate.rules import AUTHOR, check_shareable, clean_text
from openviking.operations.requests import submit_and_wait
from openviking.results.handbook import Policy
from openviking.store.cards import cards
from openviking.store.cards.cards import NewRevision
from openviking.worker.requests import Handler, UnitOfWork


@dataclass(frozen=True)
class PolicyArguments:
    rules: list[str]
    # A digest of the file's path.
    origin: str
    # For some of the rules, other words that bring them up.
    subjects: dict[str, str] = field(default_factory=dict)


def remember_policy(engine: Engine, rules: Sequence[str], name: str, *, share: bool) -> Policy:
    if len(rules) > MOST_FACTS:
        raise InputError(f"It has {len(rules):,} rules, and a profile holds {MOST_FACTS}.")
    cleaned = [
        clean_text(engine, f"The rule “{shorten(str(each)[:200], 50)}”", each, MAX_LESSON_CHARS)
        for each in rules
    ]
    cleaned = list(dict.fromkeys(filter(None, cleaned)))
    if share or engine.scope.is_shared:
        for rule in cleaned:
            check_shareable(engine, rule)
        engine = engine.within(engine.scope.shared)
    arguments = PolicyArguments(cleaned, digest(name)[:12])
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
        submit_and_wait(engine, REPLACE, replace(arguments, subjects=subjects))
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
    key = f"{POLICY_KEY}{arguments.origin}"
    texts = set(arguments.rules)
    earlier_keys = {key, *_moved_from(before, texts)}
    earlier = [each for each in before.lessons if each.key in earlier_keys]
    removed = [each for each in earlier if each.text not in texts]
    if pinned := next((each for each in removed if each.pinned or before.pinned), None):
        raise ConflictError(
            f"L{pinned.id} of the profile is pinned, and the file no longer has it: {pinned.text} "
            "`ov unpin` that first. Nothing was changed."
        )
    kept = {
        each.text: each.but(key=key, about=arguments.subjects.get(each.text, each.about))
        for each in earlier
        if each.text in texts
    }
    others = before.without({each.id for each in earlier})
    # A rule that was also given on its own stays that, and outlives the file.
    own = {each.text for each in others.lessons if is_own(each) and not each.trigger}
    new = [text for text in arguments.rules if text not in kept and text not in own]
    added = [
        Lesson(id=number, section="Preferences", text=text, key=key, by_hand=True)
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
    if arguments.subjects and not changes_between(before, after):
        # The file shows no subjects, so they are no revision for a person to undo.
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
    )


def _moved_from(profile: Card, texts: set[str]) -> set[str]:
    """A file that has most of another's rules is that file, moved or renamed."""
    policies = [each for each in profile.lessons if (each.key or "").startswith(POLICY_KEY)]
    sizes = Counter(each.key or "" for each in policies)
    shared = Counter(each.key or "" for each in policies if each.text in texts)
    return {key for key, number in shared.items() if 2 * number > max(sizes[key], len(texts))}


def _overturned(others: Card, added: Sequence[Lesson]) -> list[Lesson]:
    """Only learned rules. Those of one file are meant to stand side by side."""
    learned = others.without(
        {each.id for each in others.lessons if each.protected or others.pinned}
    )
    texts = {each.text for each in added}
    gone = {each.id for rule in added for each in replaced_by(rule, learned)}
    return [each for each in learned.lessons if each.id in gone or each.text in texts]


REPLACE = Handler("policy", PolicyArguments, Policy, _apply)
