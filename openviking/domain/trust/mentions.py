"""The literal things that a lesson names, and whether it advises each or only speaks of it."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Literal, NamedTuple

from openviking.domain.patterns import regex
from openviking.domain.tool_calls import is_tool_name

# "command": a line to run. "setting": flags or variables for the failed command. "dropped": a flag
# to leave out. "argument" and "tool": what a service's call went through with, or after. "name":
# any other name, path or piece of code.
Role = Literal["command", "setting", "dropped", "argument", "tool", "name"]

_QUOTED = regex(r"“[^”]*”|(?<=fails with )'[^']*'|(?<=failed with )'[^']*'|(?<=with )\"[^\"]*\"")
_REPORTED = r"\b(?:fail(?:s|ed|ing)? with|prints|returns|reports)"
_SPAN = regex(r"(`+)(?!`)((?:(?!\1).)+)\1")
# A model may leave out the backticks.
_BARE = regex(
    r"(?<![\w`/-])(?:(?:sudo|kubectl|chmod|chown|rm|terraform|psql|git(?= \w+ -)) [a-z0-9-][^\s,;]*"
    r"(?: -[^\s,;]+)*|--?[a-zA-Z][\w-]*(?:=[^\s,;]+)?|[A-Za-z_]\w*=[^\s,;]+|\| ?\w*sh\b)(?<![.:)])"
)
# Or put a command in quotation marks.
_QUOTED_COMMAND = regex(r"(?<=\b[Rr]un )[“\"']([^”\"']+)[”\"']")
_GAP = "\x00"
# Only a warning in one of these forms is known to be one. Any other mention counts as advice.
_WARNED = regex(
    r"(?:\b(?:never|do not|don['’]t|must not|should not|avoid|refused|instead of|rather than"
    r"|in place of|, not)|不要|禁止|切勿)"
    r"(?: (?:ever|run|running|use|using|pass|passing|add|adding|set|setting|call|calling|try|retry"
    r"|commit|push|merge|rely|resort|reach|for|on|to|with|a|an|the|it|plain|bare)|使用|运行)* ?"
    rf"(?:{_GAP}(?:,| or|, or| and|/) ?)*$",
    re.IGNORECASE,
)
_FAILS = regex(r" ?(?:fail|keeps failing|is rejected|is refused|errors|gives|hangs|times out)")
_RUNS = regex(rf"\b(?:run|running|execute) (?:{_GAP}[^.;]* and then )?$", re.IGNORECASE)
_IS_OUTPUT = regex(r"\b(?:returns|shows|prints) $")
_CODE = regex(r"^[^\s]*[({\[\"']|[(){}]|:$|^[^\w./~$-]")


class Mention(NamedTuple):
    role: Role
    text: str


def quoted_errors(text: str) -> list[str]:
    found = re.findall(_REPORTED + r" (?:“([^”]*)”|'([^']*)'|\"([^\"]*)\")", text)
    return ["".join(each) for each in found]


def own_prose(text: str) -> str:
    """What is left without its quotations and its code."""
    return _SPAN.sub(" ", _QUOTED.sub(" ", text))


@lru_cache(maxsize=4096)
def advised(text: str, failed: str = "") -> tuple[Mention, ...]:
    """Leaves out what it warns against, and the call that it says fails. `failed` is that call."""
    text = _QUOTED.sub("“”", _QUOTED_COMMAND.sub(r"`\1`", text))
    found = []
    before = ""
    for lead, literal, rest in _literals(text):
        before += lead
        is_subject = (literal == failed and not _RUNS.search(before)) or _FAILS.match(rest)
        if not (is_subject or _WARNED.search(before[-200:]) or _IS_OUTPUT.search(lead)):
            found.append(Mention(_role(literal, before, rest, failed), literal))
        before += _GAP
    return tuple(found)


def actions(text: str, failed: str = "") -> list[str]:
    """The commands, settings and changes that it advises."""
    return [each.text for each in advised(text, failed) if each.role != "name"]


def _literals(text: str) -> Iterator[tuple[str, str, str]]:
    """Each with the text since the last one, and the text that follows."""
    position = 0
    for found in re.finditer(f"{_SPAN.pattern}|{_BARE.pattern}", text):
        yield text[position : found.start()], (found[2] or found[0]).strip(), text[found.end() :]
        position = found.end()


def _role(literal: str, before: str, rest: str, failed: str) -> Role:
    words = literal.split()
    if through := re.search(r"It went through (?:.*(with a change to|after) )?", before):
        return "tool" if through[1] == "after" else "argument"
    if (
        re.search(r"\b(?:leave out|drop|omit|remove) $", before, re.IGNORECASE)
        and literal[0] == "-"
    ):
        return "dropped"
    is_remedy = "“”" in before and re.search(r"\b(?:call|use) $", before)
    if is_remedy and is_tool_name(literal):
        return "tool"
    is_assigned = [bool(re.match(r"[A-Za-z_][\w.]*=", word)) for word in words]
    if re.match(r"--?[A-Za-z]", literal) or (words and all(is_assigned)):
        return "setting"
    if re.search(r"&&|\||\w -\w", literal):
        return "command"
    if len(words) > 1:
        return "name" if _CODE.search(words[0]) or _is_code(literal) else "command"
    is_used = before.lower().endswith("use ")
    is_script = literal.endswith(".sh") or (is_used and literal.startswith("./"))
    is_other_program = is_used and (failed or rest.startswith(" first")) and "/" not in literal
    is_command = (
        is_script or _RUNS.search(before) or (is_other_program and not is_tool_name(literal))
    )
    return "command" if is_command else "name"


def _is_code(literal: str) -> bool:
    """Such as `async with lock:` or `x = f(y)`. A command's own quotes may hold anything."""
    unquoted = re.sub(r"'[^']*'|\"[^\"]*\"|\$\([^)]*\)|\$?\{[\w,]*\}", "", literal)
    return bool(re.search(r"\w\(|^(?:async|with|for|if) .*:$| (?:=|==|->|=>) |^\w+: ", unquoted))
