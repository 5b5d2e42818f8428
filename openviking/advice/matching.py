"""Which lessons a tool call sets off.

A hook runs this after every tool call, so it imports little and defines no dataclass.
"""

import re
from collections.abc import Collection
from typing import NamedTuple

from openviking.advice.moments import ToolUse
from openviking.advice.playbook import Tip, TipId, Watchlist
from openviking.domain.gaps import GAP, has_error

# In place of a lesson's id: the card's procedure as a whole.
PROCEDURE = 0

# An error with this much fixed text is the same one, whichever program passes it on.
_UNMISTAKABLE_CHARS = 25
# A service's error is short. A longer result is data, which may quote one.
_LONGEST_ERROR = 2000
_MOST_FIXES = 2
# What these print is some other text, such as a file's or a log's.
_VIEWERS = (
    r"(?:cat|bat|head|tail|less|[ef]?grep|rg|ag|awk|sed|jq|diff|nl|sort|uniq|cut|wc|ls|find|cd|echo"
    r"|ov|git (?:diff|log|show|blame|grep|status)|gh (?:api|\w+ (?:view|diff|list)))\b"
)


class Due(NamedTuple):
    # Pitfalls whose error has just struck.
    fixes: list[Tip]
    # Other lessons whose trigger is met, and which are not yet told.
    reminders: list[Tip]
    # The ids of cards whose intent the call shows.
    procedures: list[int]


def due_after(watchlist: Watchlist, use: ToolUse, told: Collection[TipId]) -> Due:
    output = " ".join((use.output or "").split()).casefold()
    struck = [tip for tip in watchlist.tips if _strikes(tip, use, output)]
    struck.sort(key=lambda tip: (not _is_call_of(tip.call, use), -tip.support))
    fixes = [tip for tip in struck if _adds_a_fix(tip, use)][:_MOST_FIXES]
    waiting = (tip for tip in watchlist.tips if tip.id not in told and tip not in fixes)
    reminders = [tip for tip in waiting if _is_set_off(tip, use)]
    return Due(fixes, reminders, procedures_shown_by(watchlist, use, told))


def procedures_shown_by(watchlist: Watchlist, use: ToolUse, told: Collection[TipId]) -> list[int]:
    """Only a tool that one procedure alone names shows an intent."""
    if use.is_shell or use.is_on_files:
        return []
    # A lookup is a weak sign, and most likely serves a procedure that was told already.
    cards = [] if count_procedures(told) else watchlist.lookups.get(use.tool, [])
    # Once a write has gone through, its conditions come too late.
    if use.output is None or use.is_flagged or use.output[:20].lower().startswith("error"):
        cards = cards or watchlist.writes.get(use.tool, [])
    return cards if len(cards) == 1 and (cards[0], PROCEDURE) not in told else []


def count_procedures(told: Collection[TipId]) -> int:
    return sum(lesson == PROCEDURE for _, lesson in told)


def has_words(words: str, text: str) -> bool:
    """Whether each word starts one of the text's. Commas separate alternatives."""
    text = text.casefold()

    def is_there(word: str) -> bool:
        return word in text and bool(re.search(rf"(?<![a-z0-9]){re.escape(word)}", text))

    choices = (choice.split() for choice in words.casefold().split(","))
    return any(choice and all(map(is_there, choice)) for choice in choices)


def _strikes(tip: Tip, use: ToolUse, output: str) -> bool:
    """`output` is on one line and in lower case, for a quick first look."""
    if not (tip.error and use.output):
        return False
    error = tip.error.casefold()
    if max((piece.strip() for piece in error.split(GAP)), key=len) not in output:
        return False
    lines = (" ".join(line.split()) for line in use.output.casefold().splitlines())
    return any(has_error(error, line) for line in lines) and _is_own_error(tip, use)


def _is_own_error(tip: Tip, use: ToolUse) -> bool:
    """Whether the error is this call's, and not text that it shows."""
    is_same_call = _is_call_of(tip.call, use)
    if not use.is_shell:
        is_short = not use.is_on_files and len(use.output or "") <= _LONGEST_ERROR
        is_reading = not is_same_call and bool(re.search("(?i)grep|glob|search|fetch", use.tool))
        return (is_same_call or not tip.call) and (use.is_flagged or (is_short and not is_reading))
    unquoted = re.sub(r"'[^']*'|\"[^\"]*\"", "_", use.subject)
    commands = [each.strip() for each in re.split(r"&&|[;|\n]", unquoted) if each.strip()]
    if all(re.match(_VIEWERS, each) for each in commands):
        return is_same_call and (use.is_flagged or len(use.output or "") <= _LONGEST_ERROR // 4)
    is_same_program = _is_call_of(tip.call.partition(" ")[0], use)
    return is_same_program or not tip.call or len(tip.error) >= _UNMISTAKABLE_CHARS


def _is_call_of(call: str, use: ToolUse) -> bool:
    if not call or call.rpartition("__")[2].casefold() == use.tool.casefold():
        return bool(call)
    if not use.is_shell or call.partition(" ")[0] not in use.subject:
        return False
    # Options may stand between a program and its subcommand.
    words = r"(?: [^;|&\n]{0,200}?)? ".join(map(re.escape, call.split()))
    return bool(re.search(rf"(?<![\w.-]){words}(?![\w.-])", use.subject))


def _adds_a_fix(tip: Tip, use: ToolUse) -> bool:
    """It does not if the call had the fix already, or if the error names it."""
    if tip.editing and not tip.protected:
        return False
    spans = [span for span in tip.text.split("`")[1::2] if span not in (tip.call, tip.words)]
    news = [span for span in spans if span not in tip.error and span != use.tool]
    output = use.output or ""
    return not news or any(span not in use.subject and span not in output for span in news)


def _is_set_off(tip: Tip, use: ToolUse) -> bool:
    if tip.editing:
        endings = tuple(tip.editing.lower().split())
        return any(file.lower().endswith(endings) for file in use.edited)
    if tip.error or (tip.call and not _is_call_of(tip.call, use)):
        return False
    if not tip.words:
        return True
    text = f"{use.tool} {use.subject} {use.output if use.is_flagged else ''}"
    return has_words(tip.words, text) and (tip.is_rule or _adds_a_fix(tip, use))
