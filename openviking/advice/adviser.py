"""Decides what one agent is told: the brief at its start, and advice as it works.

The client, the hooks and `ov replay` all speak through this class.
"""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

from openviking.advice.block import Block
from openviking.advice.intent import Intents, facts_for, is_small_talk
from openviking.advice.matching import (
    PROCEDURE,
    Due,
    count_procedures,
    due_after,
    has_words,
    procedures_shown_by,
)
from openviking.advice.moments import Moment, Prompt, ToolUse
from openviking.advice.playbook import Page, Playbook, Tip, TipId
from openviking.advice.worth import is_condition, is_plain, precedence

BRIEF_BUDGET = 500
ADVICE_BUDGET = 800

# A fifth of the brief is kept for pitfalls.
_PITFALL_SHARE = 0.2
_MOST_PITFALLS = 3
# The most that one procedure takes. Its plain steps come only while it is short, and a session's
# later procedures are all short.
_PROCEDURE_TOKENS = 350
_SHORT_PROCEDURE_TOKENS = 250
_FULL_PROCEDURES = 2
_SHARED_WRITE_TOKENS = 100
# The most that the reminders for one moment take.
_REMINDER_TOKENS = 320

_RULES = "The user has set these rules:"
_FACTS = "The user has said before:"
_PITFALLS = "These went wrong in earlier sessions:"
_FIXES = "An earlier session met this error:"
_REMINDERS = "From earlier sessions:"

# Whether the holdout keeps a card from this session.
Lot = Callable[[Page], bool]


class Telling(NamedTuple):
    text: str = ""
    tips: Sequence[Tip] = ()
    # What was due and will not be told, because it did not fit or was held out.
    passed_over: Sequence[TipId] = ()
    # For each card with a learned lesson that was due, whether it was held out.
    lots: Sequence[tuple[Page, bool]] = ()

    @property
    def settled(self) -> list[TipId]:
        """What is not due again."""
        return [*(tip.id for tip in self.tips), *self.passed_over]


class Adviser:
    def __init__(self, playbook: Playbook) -> None:
        self.playbook = playbook

    @cached_property
    def _intents(self) -> Intents:
        return Intents(self.playbook.pages.values())

    def brief(self, budget: int, lot: Lot, told: Collection[TipId] = ()) -> Telling:
        """What does not fit is still due, when its trigger or its subject comes up."""
        return self._telling(self._fill_brief(budget, told)[0], [], lot)

    def rules_left_out(self, budget: int) -> list[Tip]:
        return self._fill_brief(budget, ())[1]

    def advise(
        self,
        moments: Sequence[Moment],
        budget: int,
        lot: Lot,
        told: Collection[TipId],
        earlier: Sequence[Moment] = (),
    ) -> Telling:
        """`moments` have just happened. Those `earlier` count only for their intent."""
        moments = [e for e in moments if not (isinstance(e, Prompt) and is_small_talk(e.text))]
        if not moments:
            return Telling()
        dues = [self._due(moment, told) for moment in moments]
        said = "\n".join(each.text for each in moments if isinstance(each, Prompt))
        cards = [card for due in dues for card in due.procedures]
        cards += [card for moment in reversed(earlier) for card in self._asked(moment, told)]
        reminders = [tip for due in dues for tip in due.reminders]

        block = Block(budget)
        block.add(_FIXES, (tip for due in dues for tip in due.fixes))
        block.add(_RULES, _by_standing(tip for tip in reminders if tip.is_rule))
        block.add(_FACTS, (tip for tip in reminders if tip.section == "User"))
        others = _by_standing(tip for tip in reminders if tip.kind != "rule")
        passed_over = [tip.id for tip in block.add(_REMINDERS, others, most=_REMINDER_TOKENS)]
        pages = [self.playbook.pages[card] for card in dict.fromkeys(cards)]
        for place, page in enumerate(pages):
            is_full = count_procedures(told) + place < _FULL_PROCEDURES
            most = _PROCEDURE_TOKENS if is_full else _SHORT_PROCEDURE_TOKENS
            known = {*told, *(tip.id for tip in page.tips if _is_in_prompt(tip, said))}
            if self._add_procedure(block, page, known, most):
                passed_over.append((page.id, PROCEDURE))
        for page in pages:
            self._add_conditions_of_write(block, page, told)
        return self._telling(block, passed_over, lot)

    def _fill_brief(self, budget: int, told: Collection[TipId]) -> tuple[Block, list[Tip]]:
        """Also returns the rules that did not fit."""
        tips = [tip for tip in self.playbook.tips if tip.id not in told]
        rules = _by_standing(tip for tip in tips if tip.is_rule)
        pitfalls = sorted(filter(_is_costly, tips), key=lambda tip: -tip.cost)[:_MOST_PITFALLS]
        block = Block(budget)
        kept_back = round(budget * _PITFALL_SHARE) if pitfalls else 0
        left_out = block.add(_RULES, rules, most=block.room - kept_back)
        block.add(_PITFALLS, pitfalls)
        return block, block.add(_RULES, left_out)

    def _due(self, moment: Moment, told: Collection[TipId]) -> Due:
        if isinstance(moment, ToolUse):
            return due_after(self.playbook.watchlist, moment, told)
        tips = [tip for tip in self.playbook.tips if tip.id not in told]
        by_words = [t for t in tips if t.words and not t.call and has_words(t.words, moment.text)]
        facts = [tip for tip in tips if tip.kind == "rule" and not tip.has_trigger]
        return Due([], by_words + facts_for(moment.text, facts), self._asked(moment, told))

    def _asked(self, moment: Moment, told: Collection[TipId]) -> list[int]:
        if isinstance(moment, ToolUse):
            return procedures_shown_by(self.playbook.watchlist, moment, told)
        return [card for card in self._intents.of(moment.text) if (card, PROCEDURE) not in told]

    def _add_procedure(self, block: Block, page: Page, told: Collection[TipId], most: int) -> bool:
        """Returns whether it is dealt with: it had room, or nothing of it is left to tell."""
        own = [tip for tip in page.tips if tip.section != "Situation" and not tip.editing]
        # A pitfall of a service's tool helps only beforehand, whichever card has it.
        others = [tip for tip in self.playbook.watchlist.tips if tip.call in page.writes[:1]]
        tips = [tip for tip in dict.fromkeys([*own, *others]) if tip.id not in told]
        # A command's pitfall waits for its error, unless it keeps striking.
        tools = ("", *page.writes, *page.lookups)
        tips = [t for t in tips if not t.error or t.call in tools or t.support > 1 or t.protected]
        heading = f"From earlier sessions, on {page.name}:"
        ranked = sorted(tips, key=precedence)
        room = block.room
        left_out = block.add(heading, filterfalse(is_plain, ranked), most=most)
        spare = _SHORT_PROCEDURE_TOKENS - (room - block.room)
        left_out += block.add(heading, filter(is_plain, ranked), most=spare)
        block.sort(heading, tips)
        return not tips or len(left_out) < len(tips)

    def _add_conditions_of_write(self, block: Block, page: Page, told: Collection[TipId]) -> None:
        """A write may serve several intents. Each one's conditions come under its own name."""
        room = block.room
        for other in self.playbook.pages.values():
            if other is not page and page.writes and other.writes[:1] == page.writes[:1]:
                tips = [tip for tip in other.tips if is_condition(tip) and tip.id not in told]
                heading = f"On {other.name}, which also calls `{page.writes[0]}`:"
                block.add(heading, tips, most=_SHARED_WRITE_TOKENS - (room - block.room))

    def _telling(self, block: Block, passed_over: list[TipId], lot: Lot) -> Telling:
        """Nothing takes a withheld lesson's place, so two groups of sessions differ by it alone."""
        learned = [tip for tip in block.tips if not tip.protected]
        pages = [self.playbook.pages[card] for card in dict.fromkeys(tip.card for tip in learned)]
        lots = [(page, lot(page)) for page in pages]
        held = {page.id for page, is_withheld in lots if is_withheld}
        withheld = [tip for tip in learned if tip.card in held]
        block.remove(withheld)
        return Telling(block.text(), block.tips, passed_over + [tip.id for tip in withheld], lots)


def _by_standing(tips: Iterable[Tip]) -> list[Tip]:
    """A person's first, then the most repeated. One with a trigger can wait for it."""
    return sorted(tips, key=lambda tip: (not tip.protected, -tip.support, tip.has_trigger))


def _is_costly(tip: Tip) -> bool:
    """Whether it is a pitfall worth knowing at the start. A lint rule waits for an edit."""
    is_recurring = tip.support > 1 or tip.protected
    return tip.section == "Reflect" and is_recurring and tip.has_trigger and not tip.editing


def _is_in_prompt(tip: Tip, prompt: str) -> bool:
    """Whether it only names a command that the user has just given."""
    commands = tip.text.split("`")[1::2]
    is_plain_step = tip.section == "Approach" and is_plain(tip)
    return is_plain_step and bool(commands) and all(each in prompt for each in commands)
