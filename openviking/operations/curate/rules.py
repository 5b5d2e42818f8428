"""Adds a person's rules. An agent's rule is a proposal that waits for review."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from openviking.domain import particulars
from openviking.domain.cards import Card, Change, in_section_order
from openviking.domain.edits import MAX_LESSON_CHARS, MOST_FACTS
from openviking.domain.guards import LABELS, MAX_GUARD_CHARS, Guard
from openviking.domain.history import changes_between
from openviking.domain.lessons import Lesson, as_own, is_comment
from openviking.domain.recalled import without_marks
from openviking.domain.rivals import conflicts_of, replaced_by, rules_of
from openviking.domain.rules import says_the_same
from openviking.domain.text import one_line, visible
from openviking.domain.triggers import MAX_TRIGGER_CHARS, Trigger, endings_in
from openviking.domain.uris import PROFILE
from openviking.engine import Engine
from openviking.errors import ConflictError, InputError
from openviking.operations.personal.reach import overruled, personal
from openviking.operations.requests import submit_and_wait
from openviking.results.control import Remembered
from openviking.store.cards import cards, reviews
from openviking.store.cards.cards import NewRevision
from openviking.store.files.reconcile import FileReconciler
from openviking.store.scopes import find_scope
from openviking.store.sharing.vocabulary import Vocabulary
from openviking.worker.handbook.editing import keep_guards
from openviking.worker.requests import Handler, UnitOfWork

AUTHOR = "remember"
MOST_PROPOSALS = 200

_NO_GUARD = Guard()
_PATH = re.compile(r"\S*/|\S*\*\S*|\.\w[\w.]*|(?!\./|/)\S+\.(?!sh$|exe$)[a-z]\w*")


@dataclass(frozen=True)
class RememberArguments:
    text: str
    trigger: Trigger | None = None
    guard: Guard | None = None


def remember(
    engine: Engine,
    text: str,
    when: str | Trigger | None,
    asked: Guard,
    *,
    share: bool,
    everywhere: bool,
) -> Remembered:
    return keep(engine, _checked(engine, text, when, asked), share=share, everywhere=everywhere)


def keep(engine: Engine, rule: RememberArguments, *, share: bool, everywhere: bool) -> Remembered:
    """The rule has been checked."""
    home = home_of_rule(engine, share=share, everywhere=everywhere)
    if home.scope.is_shared:
        literals = [
            *vars(rule.trigger or Trigger()).values(),
            *(rule.guard or _NO_GUARD).literals.values(),
        ]
        check_shareable(engine, " ".join([rule.text, *literals]))
    done = submit_and_wait(home, REMEMBER, rule)
    return replace(done, overruled=[e for e in overruled(engine) if done.text in (e.text, e.by)])


def home_of_rule(engine: Engine, *, share: bool, everywhere: bool) -> Engine:
    """A view of the scope that a person's rule goes into."""
    if not (everywhere or engine.scope.is_personal):
        return engine.within(engine.scope.shared) if share else engine
    if share:
        raise InputError(
            "A rule is for all of a project's users or all of your projects, not both."
        )
    return personal(engine)


def check_shareable(engine: Engine, text: str) -> None:
    """Refuse an operator's text that could not reach the other users."""
    engine.access.require_operator("share with other users")
    pieces = sorted(particulars.in_operators_text(text))
    with engine.ledger.read() as db:
        vocabulary = Vocabulary(db, find_scope(db, engine.scope.shared))
        private = vocabulary.private(pieces)
    if piece := next((each for each in pieces if vocabulary.key(each) in private), None):
        what = (
            "quotes a user" if particulars.is_phrase(piece) else "is in one user's sessions alone"
        )
        raise InputError(f"It cannot be shared, since {piece.lstrip('“')!r} {what}. Reword it.")


def propose(
    engine: Engine, text: str, when: str | Trigger | None = None, asked: Guard = _NO_GUARD
) -> Remembered:
    """It changes no file, so it is written in the caller's thread."""
    engine.require_open()
    if engine.scope.is_personal:
        raise InputError("A proposed rule is for one project. Only a person makes one for all.")
    rule = _checked(engine, text, when, asked)
    with engine.write_scope() as (db, scope_id):
        stored = cards.load(db, scope_id, engine.scope, PROFILE)
        card = stored.card
        known = _same(_with_its_guard(card.lessons, rule), rule)
        lesson = known or _lesson(card, rule)
        conflicts = _conflicts(lesson, card)
        answer = Remembered(stored.address.uri, rule.text, "known", conflicts=conflicts)
        answer = replace(answer, guard=card.guard_of(lesson))
        if known:
            return replace(answer, lesson=known.id)
        if any(says_the_same(each.text, rule.text) for each in card.struck):
            return replace(answer, status="rejected")
        waiting = reviews.of_agents(db, stored.id)
        for proposal in waiting:
            if _same(_with_its_guard([proposal.changes[0].lesson], rule), rule):
                return replace(answer, status="waiting", review=proposal.id)
        if len(waiting) >= MOST_PROPOSALS:
            raise ConflictError(
                f"{MOST_PROPOSALS} proposed rules are waiting. `ov review` must decide some first."
            )
        after = card.but(lessons=(*card.lessons, lesson), next_id=lesson.id + 1)
        revision = NewRevision(reviews.AGENT, after, [Change(op="add", lesson=lesson)])
        reviews.propose(db, stored, revision)
        newest = reviews.of_agents(db, cards.load(db, scope_id, engine.scope, PROFILE).id)
    return replace(answer, status="proposed", review=newest[-1].id)


def _without_rivals(profile: Card, rule: Lesson) -> Card:
    replaced = replaced_by(rule, profile)
    for lesson in replaced:
        if lesson.pinned or profile.pinned:
            raise ConflictError(
                f"It contradicts L{lesson.id} of the profile, which is pinned: {lesson.text} "
                "`ov unpin` that first. Nothing was changed."
            )
    return profile.without({lesson.id for lesson in replaced})


def clean_text(engine: Engine, what: str, given: object, most: int) -> str:
    """A person's words on one line, without secrets or hidden characters."""
    if not isinstance(given, str):
        raise InputError(f"{what} must be text.")
    plain = one_line(visible(without_marks(given[: 10 * most])))
    if len(plain) > most or len(given) > 10 * most:
        raise InputError(f"{what} is longer than {most:,} characters.")
    return engine.redact_text(plain)


def _checked(
    engine: Engine, text: str, when: str | Trigger | None, asked: Guard = _NO_GUARD
) -> RememberArguments:
    clean = partial(clean_text, engine)
    if not (rule := clean("The rule", text, MAX_LESSON_CHARS)):
        raise InputError("The rule is empty.")
    if isinstance(when, Trigger):
        fields = {k: clean("`when`", v, MAX_TRIGGER_CHARS) for k, v in vars(when).items()}
    else:
        words = clean("`when`", when or "", MAX_TRIGGER_CHARS)
        fields = {"editing": endings} if (endings := endings_in(words)) else {"words": words}
    trigger = Trigger(**fields) if any(fields.values()) else None
    literals = {name: clean("A guard", getattr(asked, name), MAX_GUARD_CHARS) for name in LABELS}
    return RememberArguments(rule, trigger, _guard(Guard(once=False, **literals), trigger))


def _guard(asked: Guard, trigger: Trigger | None) -> Guard | None:
    """`never` is a path if it looks like one, and a text if the rule is for some kinds of file."""
    trigger = trigger or Trigger()
    call = asked.call.strip("`")
    if asked.first:
        if not (call := call or trigger.call or trigger.words):
            raise InputError("With `first`, give the call that must wait for it, as `when`.")
    elif call and trigger.editing and not asked.text:
        return replace(asked, call="", text=call, path=asked.path or trigger.editing)
    elif _PATH.fullmatch(call) and not asked.path:
        return replace(asked, call="", path=call)
    if asked.text and not asked.path:
        asked = replace(asked, path=trigger.editing)
    return replace(asked, call=call) if call or asked.literals else None


def _same(lessons: Sequence[Lesson], rule: RememberArguments) -> Lesson | None:
    """The same words with another trigger, or another guard of a person's, are another rule."""
    peers = (
        each
        for each in lessons
        if each.trigger == rule.trigger
        if not (rule.guard and each.guard) or each.guard.once or each.guard == rule.guard
    )
    return next((each for each in peers if says_the_same(each.text, rule.text)), None)


def _with_its_guard(lessons: Sequence[Lesson], rule: RememberArguments) -> list[Lesson]:
    """A proposed guard is news, even if the rule's words are not."""
    return [each for each in lessons if rule.guard in (None, each.guard)]


def _conflicts(rule: Lesson, profile: Card) -> list[str]:
    return [each.text for each in conflicts_of(rule, rules_of(profile))]


def _lesson(profile: Card, rule: RememberArguments) -> Lesson:
    return Lesson(
        id=profile.next_id,
        section="Preferences",
        text=rule.text,
        trigger=rule.trigger,
        guard=rule.guard,
        by_hand=True,
    )


def _apply(unit: UnitOfWork, rule: RememberArguments) -> Remembered:
    db = unit.db
    stored = unit.open_or_create(PROFILE)
    before = stored.card
    known = _same(before.lessons, rule)
    lesson = _lesson(before, rule)
    if known:
        lesson = as_own(known).but(text=rule.text, guard=rule.guard or known.guard)
    rest = _without_rivals(before, lesson)
    lessons = {each.id: each for each in (*rest.lessons, lesson)}
    if sum(each.protected and not is_comment(each) for each in lessons.values()) > MOST_FACTS:
        raise ConflictError(f"The profile is full, with {MOST_FACTS} lessons. Delete some first.")
    after = rest.but(
        lessons=in_section_order(lessons.values()),
        next_id=max(before.next_id, lesson.id + 1),
        struck=tuple(each for each in before.struck if not says_the_same(each.text, rule.text)),
    )
    changes = changes_between(before, after)
    if after != before:
        cards.revise(db, stored, NewRevision(AUTHOR, after, changes, unit.step_id))
    reviews.close_borne_out(db, stored.id, after)
    if not lesson.guard:
        files = FileReconciler(db, unit.workspace, unit.scope_id, unit.scope)
        keep_guards(db, files, unit.scope_id, unit.review, {})
    # The rule's own words may just have earned it a guard.
    saved = cards.load(db, unit.scope_id, unit.scope, PROFILE).card
    guard = saved.guard_of(saved.lesson(lesson.id) or lesson)
    replaced = [change.lesson.text for change in changes if change.op == "retire"]
    status = "known" if known else "added"
    answer = Remembered(stored.address.uri, rule.text, status, lesson.id, guard=guard)
    return replace(answer, replaced=replaced, conflicts=_conflicts(lesson, after))


REMEMBER = Handler("remember", RememberArguments, Remembered, _apply)
