"""A command's arguments, less those that only choose what to run or how much to print."""

import re
import shlex
from collections.abc import Iterable
from dataclasses import dataclass, field

from openviking.domain.invocations import Invocation
from openviking.learning.folders import Root

_DISPLAY = re.compile(
    r"-v+|-q+|-s|-x|--(?:verbose|quiet|silent|no-header|nocapture|bail|failfast|no-colou?r)"
    r"|-count=\d+|--(?:tb|colou?r|reporter|maxfail)=.*"
)
_TAKE_DISPLAY = ("-count", "--tb", "--reporter", "--jq", "--template")
# Each takes a value that picks some of the work.
_SELECTING = re.compile(
    r"-{1,2}run|-k|-m|-t|-g|-p|-pl|-F|-Dtest|--(?:filter|grep|tests?|package|testNamePattern"
    r"|testPathPatterns?|test-name-pattern|only|name|example|workspace|scope)"
)
_WHOLE_TREE = re.compile(r"\.|\./|\./\.\.\.|//\.\.\.|(?:\./)?(?:src|tests?|spec|lib)/?")
# What belongs to one machine, or to one moment.
_PARTICULAR = re.compile(
    r"(?<![\w.@/-])(?:/(?!dev/null|usr/|opt/|etc/|bin/|/\.\.\.)\w|~/)|\b(?=[a-f]*\d)[0-9a-f]{7,}\b"
    r"|\$[({]?(?!PWD|PATH|HOME|\(?(?:pwd|nproc))\w|\n"
)


@dataclass(frozen=True)
class Arguments:
    # A flag and a value that "=" joined are two tokens.
    tokens: tuple[str, ...]
    selection: frozenset[str]
    # Each such flag, with its value.
    joined: frozenset[tuple[str, str]] = field(default=frozenset(), compare=False)

    def as_typed(self, tokens: Iterable[str]) -> list[str]:
        """Some of its tokens, with each "=" put back."""
        words: list[str] = []
        for token in tokens:
            if words and (words[-1], token) in self.joined:
                words[-1] += f"={token}"
            else:
                words.append(token)
        return words

    @property
    def targets(self) -> frozenset[str]:
        """The files and folders that it names."""
        pairs = zip(("", *self.tokens), self.tokens, strict=False)
        paths = (token for last, token in pairs if is_path(token) and last != "-o")
        return frozenset(map(_same_spelling, paths)) - {"."}


def arguments_of(run: Invocation, root: Root) -> Arguments:
    tokens: list[str] = []
    selection = set()
    joined = set()
    words = iter(run.arguments)
    for word in map(root.local, words):
        flag, equals, value = word.partition("=")
        if run.job and _SELECTING.fullmatch(flag):
            selection.add(f"{flag} {value or next(words, '')}")
        elif word in _TAKE_DISPLAY:
            next(words, None)
        elif _DISPLAY.fullmatch(word) or word == "--":
            continue
        elif is_flag(flag) and equals:
            tokens += [flag, value]
            joined.add((flag, value))
        else:
            tokens.append(word)
    return Arguments(tuple(tokens), frozenset(selection), frozenset(joined))


def general_form(run: Invocation, root: Root) -> str:
    """The command for the job as a whole. `<path>` stands for the files that it was given."""
    kept = [*run.variables, *run.runner]
    words = iter(enumerate(run.words))
    for place, given in words:
        word = root.local(given)
        flag, equals, _ = word.partition("=")
        is_value = bool(kept) and is_flag(kept[-1]) and "=" not in kept[-1]
        if place in run.family_places:
            kept.append(word)
        elif _SELECTING.fullmatch(flag) or word in _TAKE_DISPLAY:
            if not equals:
                next(words, None)
        elif _is_target(word, is_value=is_value) and run.job != "install":
            if "<path>" not in kept:
                kept.append("<path>")
        elif run.job == "test" and _names_tests(run, word, is_value=is_value):
            kept += [] if "<name>" in kept else ["<name>"]
        elif not _DISPLAY.fullmatch(word):
            kept.append(word)
    return root.local(typed(kept[:-1] if kept[-1] == "--" else kept))


def typed(words: Iterable[str]) -> str:
    """As a command line."""
    quoted = (shlex.quote(word) if re.search(r"[\s|;&\[]|^$", word) else word for word in words)
    return " ".join(quoted)


def is_particular(text: str) -> bool:
    return bool(_PARTICULAR.search(text))


def is_flag(token: str) -> bool:
    return bool(re.match(r"--?[A-Za-z]", token))


def is_path(token: str) -> bool:
    return not is_flag(token) and bool(re.search(r"/|^\.|\.[A-Za-z]{1,5}(?:$|:)", token))


def _is_target(word: str, *, is_value: bool) -> bool:
    is_setting = is_value and bool(re.search(r"\.(?:json|toml|ya?ml|ini|cfg)$|^/dev/null$", word))
    return is_path(word) and not (_WHOLE_TREE.fullmatch(word) or is_setting)


def _names_tests(run: Invocation, word: str, *, is_value: bool) -> bool:
    """To a task runner, a bare word may be one more task."""
    is_bare = word.isidentifier() and not _WHOLE_TREE.fullmatch(word)
    return "::" in word or (is_bare and run.is_toolchain and not is_value)


def _same_spelling(path: str) -> str:
    return re.sub(r"^\./|/\.\.\.$|/$", "", path).replace("...", ".") or "."
