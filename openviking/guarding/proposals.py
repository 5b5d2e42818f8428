"""The guards that a lesson may earn, the likeliest first. The history decides which one it gets.

With a wording that is not known here, a lesson is told and stops nothing.
"""

import re
import shlex
from collections.abc import Iterator

from openviking.domain.guards import MAX_GUARD_CHARS, Guard
from openviking.domain.instructions.stances import NEVER, stance
from openviking.domain.invocations import invocation_of
from openviking.domain.lessons import Lesson
from openviking.domain.text import terms
from openviking.domain.tool_calls import is_tool_name
from openviking.domain.trust.bans import bans_in
from openviking.domain.trust.mentions import advised
from openviking.guarding.reading import PendingCall

_MOST = 12
_CALL = r"(?:`[^`]+`|[a-z]+(?:_[a-z\d]+)+)"
_DO = r"(?:(?:you |we )?(?:ever |always )?(?:run|call|use)(?:n?ing)? )?"
_ORDERS = [
    re.compile(each, re.IGNORECASE)
    for each in (
        rf"{NEVER} {_DO}(?P<call>{_CALL}) (?:without|before|until) "
        rf"(?:first )?{_DO}(?P<first>{_CALL})",
        rf"^(?:always )?{_DO}(?P<first>{_CALL}) (?:first,? )?before "
        rf"(?:any |every )?{_DO}(?P<call>{_CALL})",
        rf"^before {_DO}(?P<call>{_CALL}),? (?:first )?{_DO}(?P<first>{_CALL})",
    )
]
_HANDING_BACK = (
    r"before (?:you |we )?(?:finish|stop|hand\w* (?:\w+ ){0,2}(?:back|over)|say|report|end|wrap"
    r"|(?:are|'re) done)|(?:when|once) you(?: are|'re) (?:done|finished)"
    r"|after (?:every|each|any|your) (?:\w+ )?(?:change|edit)"
)
_FINISHING = re.compile(rf"(?i)^(?!.*{NEVER})(?=.*(?:{_HANDING_BACK})).*?\brun (`[^`]+`)")
_NO_EDITS = re.compile(
    rf"(?i)(?:^|[,;] ){NEVER} (?:ever |hand-|manually )?(?:edit|modify|change|touch)"
    r"(?: (?:the |any )?(?:generated )?(?:files?|anything|code))?(?: (?:in|under|inside))?"
    r" (?:the )?(`[^` ]*[./][^` ]*`|\S+/)(?: (?:folder|directory|files?))?"
    r"(?: by hand| directly| manually)?\W*$"
)
_BARE_COMMAND = re.compile(rf"(?i){NEVER} (?:run|use) ((?:[a-z][\w-]* ){{1,3}}--?[a-z][\w-]*)")


def guards_for(lesson: Lesson) -> list[Guard]:
    found = _for_rule(lesson.text) if lesson.kind == "rule" else _for_error(lesson)
    short = (e for e in found if max(map(len, e.literals.values())) <= MAX_GUARD_CHARS)
    return list(dict.fromkeys(short))[:_MOST]


def guard_against(rule: str, call: PendingCall) -> Guard | None:
    """For a rule in prose: the call has one of its words as a subcommand, and one as a flag."""
    for ban in bans_in(rule):
        banned = {term.removesuffix("s") for term in ban}
        for run in map(invocation_of, call.commands):
            named = _words_of(run.family.partition(" ")[2]) & banned
            if run.command.only_looks or run.is_interpreted or not named:
                continue
            for last, word in zip(("", *run.arguments), run.arguments, strict=False):
                setting = [word] if word.startswith("--") else [last, word]
                own = _words_of(word)
                if setting[0].startswith("--") and own and own <= banned - named:
                    return Guard(call=f"{run.family} {shlex.join(setting)}")
    return None


def _words_of(text: str) -> set[str]:
    return {term.removesuffix("s") for term in terms(text)}


def _for_rule(text: str) -> Iterator[Guard]:
    for order in filter(None, (each.search(text) for each in _ORDERS)):
        call, needed = order["call"].strip("`"), order["first"].strip("`")
        # "Without" may name a part of the same command.
        if setting := re.fullmatch(r"(-\S+)(?: .*)?|(\w+=)\S*", needed):
            yield Guard(call=call, unless=setting[1] or setting[2])
        else:
            yield Guard(call=call, first=needed)
        return
    if finishing := _FINISHING.search(text):
        yield Guard(finish=finishing[1].strip("`"))
    if path := _NO_EDITS.search(text):
        yield Guard(path=path[1].strip("`"))
    if bare := _BARE_COMMAND.search(text):
        yield Guard(call=bare[1])
    for call, case in stance(text).bans:
        literal = " ".join(call)
        is_code = f"`{literal}`" in text and not re.search(r"[(){}]|^\w+\.\w+$", literal)
        # A ban for one case names the case in words that no guard can read.
        is_narrow = literal.startswith("-") or " -" in literal
        if (is_code or is_narrow or is_tool_name(literal)) and (is_narrow or not case):
            yield Guard(call=literal)


def _for_error(lesson: Lesson) -> Iterator[Guard]:
    assert lesson.trigger
    call, error = lesson.trigger.call, lesson.trigger.error
    advice = advised(lesson.text, call)
    for role, text in advice:
        name = re.split(r"(?<==)| ", text)[0]
        if role == "dropped":
            yield Guard(call=f"{call} {text}")
        elif role == "setting" and "in its place" not in lesson.text:
            yield Guard(call=call, unless=name.rstrip("=") if name.startswith("-") else name)
        elif role == "tool" or (role == "command" and re.search(r"`[^`]* first\b", lesson.text)):
            yield Guard(call=call, first=text)
    program = call.partition(" ")[0]
    named = re.findall(r"-{0,2}[^\W\d][\w-]*", error)
    if program in named:
        yield Guard(typed=program)
    # What the lesson names and does not advise, and what the error names, may be the cause.
    spans = set(re.findall(r"`([^`]+)`", lesson.text)) - {call, *(each.text for each in advice)}
    for span in sorted(spans):
        if span.startswith(("-", f"{program} ")):
            yield Guard(call=f"{call} {span}" if span.startswith("-") else span)
    yield from (Guard(call=f"{call} {word}") for word in named if word.startswith("-"))
    if any(role == "command" for role, _ in advice):
        yield Guard(typed=call)
    yield from (Guard(call=f"{call} {word}") for word in named if word not in call.split())
