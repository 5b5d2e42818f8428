"""How an operation in a project gets at the user's personal profile."""

from openviking.advice.lessons import PERSONAL, ReadLesson
from openviking.advice.personal import contests, moved_key
from openviking.domain.rules import says_the_same
from openviking.domain.uris import PERSONAL_PROJECT, PROFILE, names_personal_profile
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.results.control import Overruled
from openviking.store.cards import cards
from openviking.store.scopes import find_scope


def personal(engine: Engine) -> Engine:
    """A view of the personal scope, for a caller who may open it."""
    engine.access.require_every_project("open what holds in all of them")
    if engine.scope.is_shared:
        raise InputError(f"{engine.scope.user} is no user, and has nothing {PERSONAL_PROJECT}.")
    return engine.within(engine.scope.personal)


def holder_of(engine: Engine, card: object) -> Engine:
    """The view in which a card's name or URI is to be looked up."""
    return personal(engine) if names_personal_profile(card) else engine


def has_moved(engine: Engine, lesson: ReadLesson) -> bool:
    """Whether a project's lesson is a personal line too."""
    home = engine.scope.personal
    with engine.ledger.read() as db:
        lines = cards.load(db, find_scope(db, home), home, PROFILE).card.lessons
    if not lines or lesson.protected:
        return False
    key = moved_key(lesson)
    return any(each.key == key or says_the_same(each.text, lesson.text) for each in lines)


def overruled(engine: Engine) -> list[Overruled]:
    """The personal lines that do not hold in this project, each with the lesson that wins."""
    every = {card.id: card for source in engine.sources() for card in source.cards()}
    found = contests(lesson for card in every.values() for lesson in card.lessons)
    return [
        Overruled(
            every[line.card_id].uri,
            line.lesson,
            line.text,
            bool(line.guard_fields),
            by=winner.text,
        )
        for winner, line, is_conflict in found
        if is_conflict and line.source == PERSONAL
    ]
