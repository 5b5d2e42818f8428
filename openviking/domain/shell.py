"""A shell command line as the simple commands that it runs."""

import re
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, cached_property, lru_cache
from itertools import pairwise
from pathlib import PurePosixPath

import tree_sitter_bash
from tree_sitter import Language, Node, Parser

from openviking.domain.patterns import regex

# The rest of a longer line is not read. It is nearly always a here-document or a script.
MAX_LINE_CHARS = 20_000
_MAX_DEPTH = 50

# Each runs the command that follows it.
_WRAPPERS = regex(
    r"(?:(?:/\S+/)?(?:sudo(?: -[ug] \S+| -\S+)*|time(?: -p)?|env(?! -)|nohup|exec|command(?! -)"
    r"|nice(?: -n \S+| -\d+)?|caffeinate|stdbuf(?: -\w+)+|g?timeout(?: -[sk] \S+| -\S+)* \S+"
    r"|[A-Za-z_]\w*=\S*) )*"
)
# These steer the shell, and run nothing.
_FLOW = ("break", "continue", "return", "shift", "do", "done", "then", "else", "elif", "fi", "esac")
_SHELL = regex(r"(?:ba|z|da|k)?sh")
_SHOWS = regex(
    r"cat|bat|head|tail|less|more|[ef]?grep|rg|ag|ack|awk|sed|jq|yq|diff|cmp|nl|strings|xxd|od"
    r"|sort|uniq|cut|tr|column|tee|xargs|journalctl|dmesg"
    r"|git (?:diff|log|show|blame|grep|cat-file|reflog)|(?:docker|kubectl|podman) (?:compose )?logs"
    r"|gh (?:\w+ (?:view|diff|checks|watch)|api)|curl|wget"
)
_LOOKS = regex(
    r"ls|find|fd|tree|pwd|cd|pushd|popd|echo|printf|which|type|command|wc|stat|file|du|df|ps|pgrep"
    r"|lsof|date|whoami|uname|sleep|wait|true|false|:|test|\[\[?|printenv|env|set|dir|realpath"
    r"|readlink|basename|dirname|exit|read|seq|export|unset|source|\.|hostname|id"
    r"|git (?:status|ls-\w+|rev-\w+|merge-base|describe|shortlog|check-ignore|for-each-ref"
    r"|show-ref|name-rev)|gh \w+ (?:list|status)"
)
_SUBSTITUTIONS = ("command_substitution", "process_substitution")
_VARIABLE = regex(r"\$\{?([A-Za-z_]\w*)\}?")
# Each runs the command after its options. These of the options take a value.
_STARTERS = {
    "xargs": ("-I", "-n", "-P", "-L", "-d", "-a"),
    "env": ("-u", "-C"),
    "watch": ("-n",),
    "doas": ("-u",),
    "builtin": (),
    "setsid": (),
}
_MOST_PASSED_ON = 4
# Options that stand before a subcommand and take a value.
_GLOBAL_OPTIONS = ("-C", "-c", "-R", "--repo", "--cwd", "--filter", "--prefix", "--dir", "-n")


@dataclass(frozen=True)
class Command:
    """One simple command. Its words are without their quotes."""

    words: tuple[str, ...]
    # The assignments and the wrappers before the program, such as "CI=1" and "sudo".
    prefix: tuple[str, ...]
    # As it was typed, without its redirections.
    text: str
    # Whether its exit status is lost, as before a pipe, a `;` or a `||`.
    is_masked: bool = False
    # Whether it reads the output of the command before it.
    is_filter: bool = False
    # The programs that its output goes through.
    filters: tuple["Command", ...] = ()
    is_background: bool = False
    # The file that its output is written to, if any.
    writes: str | None = None
    hides_errors: bool = False

    @cached_property
    def program(self) -> str:
        return PurePosixPath(self.words[0]).name or self.words[0]

    @cached_property
    def operands(self) -> list[str]:
        """Its words after the program that are neither options nor the values of global ones."""
        pairs = zip(self.words, self.words[1:], strict=False)
        return [w for last, w in pairs if not w.startswith("-") and last not in _GLOBAL_OPTIONS]

    @cached_property
    def shows_content(self) -> bool:
        """Whether its output is something else's text, such as a file's or a log's."""
        return self._is_one_of(_SHOWS) and not (self.program == "sed" and self._has("-i"))

    @cached_property
    def only_looks(self) -> bool:
        asks_for_help = self._has("--help") or self.words[1:] in (("--version",), ("version",))
        return self.shows_content or self._is_one_of(_LOOKS) or asks_for_help

    def _has(self, option: str) -> bool:
        return any(word.startswith(option) for word in self.words[1:])

    def _is_one_of(self, names: re.Pattern[str]) -> bool:
        path = [self.program, *self.operands[:2]]
        return any(names.fullmatch(" ".join(path[:n])) for n in (1, 2, 3))


@lru_cache(maxsize=4096)
def parse(line: str) -> tuple[Command, ...]:
    """In the order in which they run. Those inside `$(…)` are left out."""
    tree = Parser(_bash()).parse(line[:MAX_LINE_CHARS].encode(errors="replace"))
    return tuple(_commands(tree.root_node, 0, has_pipefail="pipefail" in line))


def parse_all(line: str, depth: int = 0) -> list[Command]:
    """All that the line runs: also inside `$(…)`, through `eval` and `xargs`, and by a variable."""
    tree = Parser(_bash()).parse(line[:MAX_LINE_CHARS].encode(errors="replace"))
    found = []
    values = {}
    nodes = [tree.root_node]
    while nodes:
        node = nodes.pop()
        nodes += reversed(node.named_children)
        if node.type in _SUBSTITUTIONS:
            inner = node.named_children
            found += [e for each in inner for e in _commands(each, 1, has_pipefail=False)]
        elif script := _inline_script(node):
            # Its own substitutions and variables show only when it is read as a line.
            found += parse_all(script, depth + 1) if depth < _MOST_PASSED_ON else []
        elif node.type == "variable_assignment" and (value := node.child_by_field_name("value")):
            values[_text(node.children[0])] = _word(value)
    found += _commands(tree.root_node, 0, has_pipefail=False)
    every = []
    for command in found:
        script = _passed_on(command, values) if depth < _MOST_PASSED_ON else ""
        inner_commands = parse_all(script, depth + 1) if script else []
        every += [replace(e, prefix=command.prefix + e.prefix) for e in inner_commands] or [command]
    return every


def _inline_script(node: Node) -> str | None:
    """What a shell is given to run, after `-c` or as a here-document."""
    if node.type == "heredoc_redirect" and node.parent:
        given = _commands(node.parent.children[0], 1, has_pipefail=False)[-1:]
        is_for_a_shell = any(_SHELL.fullmatch(e.program) and not e.operands for e in given)
        bodies = (_text(each) for each in node.children if each.type == "heredoc_body")
        return next(bodies, None) if is_for_a_shell else None
    if node.type != "command":
        return None
    words = [_word(each) for each in node.children]
    starts = (_script_of(PurePosixPath(word).name, words[n:]) for n, word in enumerate(words[:4]))
    is_mention = words[0] in ("echo", "printf")
    return None if is_mention else next(filter(None, starts), None)


def _passed_on(command: Command, values: Mapping[str, str]) -> str:
    """The line that the command comes to, if that is not itself."""
    words = command.words
    if command.program == "eval":
        return " ".join(words[1:])
    if command.program in _STARTERS:
        pairs = enumerate(pairwise(words), 1)
        takes_value = _STARTERS[command.program]
        starts = (n for n, (last, word) in pairs if word[:1] != "-" and last not in takes_value)
        return shlex.join(words[next(starts, len(words)) :])
    if command.program == "find" and (starts_at := {"-exec", "-execdir"}.intersection(words)):
        return shlex.join(words[words.index(min(starts_at)) + 1 :])
    if not any(_VARIABLE.search(word) for word in words):
        return ""

    def expanded(word: str) -> str:
        whole = _VARIABLE.fullmatch(word)
        if whole and whole[1] in values and f'"{word}"' not in command.text:
            return values[whole[1]]
        return shlex.quote(_VARIABLE.sub(lambda found: values.get(found[1], "_"), word))

    return " ".join(map(expanded, words))


@cache
def _bash() -> Language:
    return Language(tree_sitter_bash.language())


def _commands(node: Node, depth: int, *, has_pipefail: bool) -> list[Command]:
    if depth > _MAX_DEPTH or node.type in ("command_substitution", "function_definition"):
        return []
    if node.type == "command":
        return _simple(node)
    if node.type == "declaration_command":
        return [Command(tuple(map(_word, node.children)), (), _text(node))]
    found: list[Command] = []
    # How many of the first of `found` have been masked.
    masked = 0
    last: list[Command] = []
    is_piped = False
    for child in _children(node):
        if child.type == "file_redirect":
            last = [*last[:-1], *(_redirected(each, child) for each in last[-1:])]
        elif child.type == "&":
            last = [replace(each, is_background=True, is_masked=True) for each in last]
        elif child.type in ("|", "|&"):
            is_piped = True
        elif child.type == "&&":
            found += last
            last = []
        elif inner := _commands(child, depth + 1, has_pipefail=has_pipefail):
            if is_piped:
                last = _piped(last, inner, is_masked=not has_pipefail)
            else:
                if last:
                    found[masked:] = _masked([*found[masked:], *last])
                    masked = len(found)
                last = inner
            is_piped = False
    is_branching = node.type in ("if_statement", "negated_command", "while_statement")
    if is_branching or node.type == "for_statement":
        return _masked([*found, *last])
    return [*found, *last]


def _masked(commands: list[Command]) -> list[Command]:
    return [replace(each, is_masked=True) for each in commands]


def _children(node: Node) -> Iterator[Node]:
    """What follows `<<EOF` on its line is parsed as part of the here-document."""
    for child in node.children:
        if child.type == "heredoc_redirect":
            for part in child.children:
                yield from part.children if part.type == "pipeline" else [part]
        elif child.type != "heredoc_body":
            yield child


def _piped(before: list[Command], after: list[Command], *, is_masked: bool) -> list[Command]:
    """The grammar gives `a && b 2>&1 | c` as `(a && b) | c`. Only `b` is piped."""
    first = replace(after[0], is_filter=True)
    start = max((n for n, each in enumerate(before) if not each.is_filter), default=0)
    feeding = [
        replace(each, is_masked=each.is_masked or is_masked, filters=(*each.filters, first))
        for each in before[start:]
    ]
    return [*before[:start], *feeding, first, *after[1:]]


def _simple(node: Node) -> list[Command]:
    parts = [each for each in node.children if not each.type.endswith("_redirect")]
    words = [_word(each) for each in parts]
    wrapped = _WRAPPERS.match(" ".join(re.sub(r"\s", "_", word) or "_" for word in words) + " ")
    start = min(wrapped[0].count(" ") if wrapped else 0, len(words) - 1)
    if not words or not words[start] or words[start] in _FLOW:
        return []
    command = Command(tuple(words[start:]), tuple(words[:start]), " ".join(map(_text, parts)))
    script = _script_of(command.program, command.words)
    if script:
        return [replace(each, prefix=command.prefix + each.prefix) for each in parse(script)]
    return [command]


def _script_of(program: str, words: Sequence[str]) -> str | None:
    pairs = pairwise(words[1:6]) if _SHELL.fullmatch(program) else ()
    return next((script for flag, script in pairs if re.fullmatch(r"-\w*c", flag)), None)


def _redirected(command: Command, redirect: Node) -> Command:
    found = re.match(r"(\d|&)?>>?\s*(\S+)", _text(redirect))
    if not found or found[2].startswith("&"):
        is_joined = _text(redirect) == "2>&1" and command.writes == "/dev/null"
        return replace(command, hides_errors=command.hides_errors or is_joined)
    if found[1] in ("2", "&") and found[2] == "/dev/null":
        command = replace(command, hides_errors=True)
    return command if found[1] == "2" else replace(command, writes=found[2])


def _text(node: Node) -> str:
    return (node.text or b"").decode(errors="replace")


def _word(node: Node) -> str:
    text = _text(node)
    if len(text) > 500 or not re.search(r"[\"'\\]", text):
        return text.strip("\"'")
    try:
        return " ".join(shlex.split(text))
    except ValueError:
        return text
