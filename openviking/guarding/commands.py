"""Whether a command is the one that a guard names."""

import re
import shlex
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise, takewhile
from pathlib import PurePosixPath

from openviking.domain.invocations import invocation_of
from openviking.domain.shell import Command

# A miss here lets a call through, as if there were no guard.
_SHORT_FORMS = {
    "--force": "f",
    "--recursive": "rR",
    "--delete": "d",
    "--draft": "d",
    "--all": "aA",
    "--global": "g",
    "--base": "B",
}
_CLUSTER = re.compile(r"-[A-Za-z]{1,4}")
# The word after one of these is text for people.
_MESSAGES = re.compile(r"-[a-z]{0,2}m|--(?:message|title|body|grep)")
_WRAPPERS = ("sudo", "doas")
# With one of these, a command does nothing.
_IDLE = frozenset(("--help", "-help", "--dry-run"))
# Each runs all the tasks that it is given.
_MANY_TASKS = re.compile(r"g?make|just|rake|mvnw?|gradlew?")


@dataclass(frozen=True)
class CommandPattern:
    """A program with some of its arguments, or only flags, or only variables."""

    prefix: tuple[str, ...]
    words: tuple[str, ...]

    def matches(self, command: Command, *, as_typed: bool = False) -> bool:
        before = [PurePosixPath(each).name if "=" not in each else each for each in command.prefix]
        if not all(_has_prefix(before, each) for each in self.prefix):
            return False
        if not self.words:
            return True
        if _is_flag(self.words[0]):
            return not command.only_looks and self._has_arguments(command.words[1:], self.words)
        idle = _IDLE.intersection(command.words) | {"-h"}.intersection(command.words[-1:])
        if idle.difference(self.words):
            return False
        starts = [command.words] if as_typed else _starts(command)
        return any(self._is(words, as_typed=as_typed) for words in starts)

    def _is(self, words: Sequence[str], *, as_typed: bool) -> bool:
        ours, theirs = self.words[0], words[0]
        if ours != theirs and (as_typed or _name(ours) != _name(theirs)):
            return False
        if not _begins_with(words, self._subcommands):
            return False
        return self._has_arguments(words[1:], self.words[1:])

    @cached_property
    def _subcommands(self) -> list[str]:
        """A word after a flag may be its value, and so has no fixed place."""
        run = invocation_of(Command(self.words, (), ""))
        if run.runner or _MANY_TASKS.fullmatch(run.program):
            return []
        places = takewhile(lambda n: not _is_flag(self.words[n - 1]), run.family_places[1:])
        return [_name(self.words[place]) for place in places]

    @staticmethod
    def _has_arguments(given: Sequence[str], wanted: Sequence[str]) -> bool:
        given = _without_messages(given)
        for last, word in zip(("", *wanted), wanted, strict=False):
            if _is_flag(word):
                is_there = _has_flag(given, word)
            else:
                is_there = _has_value(given, word, last if _is_flag(last) else "")
            if not is_there:
                return False
        return True


@lru_cache(maxsize=2048)
def pattern_of(literal: str) -> CommandPattern:
    try:
        words = shlex.split(literal)
    except ValueError:
        words = literal.split()
    start = 0
    while words[start:] and (words[start] in _WRAPPERS or re.match(r"\w+=", words[start])):
        start += 1
    return CommandPattern(tuple(words[:start]), tuple(_split_at_equals(words[start:])))


def _starts(command: Command) -> Iterator[Sequence[str]]:
    """Its words, and then those of what a runner or an interpreter starts."""
    run = invocation_of(command)
    yield command.words
    for place in range(1, len(run.runner)):
        # As in `uv run python -m pytest`.
        if run.runner[place + 1 : place + 2] == ("-m",):
            yield command.words[place:]
    if run.runner:
        yield run.words
    if run.is_interpreted and len(run.family_places) > 1:
        yield run.words[1:]


def _begins_with(words: Sequence[str], subcommands: Sequence[str]) -> bool:
    """Flags, their values and settings may stand before and between the subcommands."""
    wanted = list(subcommands)
    for last, word in pairwise(words):
        may_be_a_value = _is_flag(last) and "=" not in last
        if wanted[:1] == [_name(word)]:
            del wanted[0]
        elif not (_is_flag(word) or may_be_a_value or re.search("[=+]", word)):
            break
    return not wanted


def _name(program: str) -> str:
    return PurePosixPath(program.replace("\\", "/")).name.removesuffix(".exe")


def _is_flag(word: str) -> bool:
    return word.startswith("-") and word not in ("-", "--")


def _has_prefix(given: Sequence[str], wanted: str) -> bool:
    """A variable with no value stands for any."""
    return any(each == wanted or (wanted[-1] == "=" and each.startswith(wanted)) for each in given)


def _split_at_equals(words: Sequence[str]) -> list[str]:
    return [part for word in words for part in (word.split("=", 1) if _is_flag(word) else [word])]


def _without_messages(words: Sequence[str]) -> list[str]:
    split = _split_at_equals(words)
    pairs = zip(("", *split), split, strict=False)
    # After `python -m`, the word is a module.
    return [w for last, w in pairs if not _MESSAGES.fullmatch(last) or re.fullmatch(r"[\w.]+", w)]


def _has_flag(given: Sequence[str], flag: str) -> bool:
    if flag in given:
        return True
    letters = {letter for each in given if _CLUSTER.fullmatch(each) for letter in each[1:]}
    if flag in _SHORT_FORMS:
        return not letters.isdisjoint(_SHORT_FORMS[flag])
    if not _CLUSTER.fullmatch(flag):
        return False
    for name, short in _SHORT_FORMS.items():
        if name in given or (name == "--recursive" and not letters.isdisjoint(short)):
            letters.update(short)
    return letters.issuperset(flag[1:])


def _has_value(given: Sequence[str], wanted: str, flag: str) -> bool:
    """After a flag, it may be that flag's value. It then must not be another flag's."""
    pairs = list(zip(("", *given), (*given, ""), strict=True))
    values = [word for last, word in pairs if flag and _is_flag(last) and _has_flag([last], flag)]
    takes_a_value = any(each and not _is_flag(each) for each in values)
    free = [word for last, word in pairs if not (takes_a_value and _is_flag(last))]
    return any(_is_operand(word, wanted) for word in (*values, *free))


def _is_operand(word: str, wanted: str) -> bool:
    """It may be one of a list, the end of a refspec, a setting with any value, or in a folder."""
    if wanted in (word, *word.split(","), word.rpartition(":")[2].lstrip("+")):
        return True
    if wanted.endswith("="):
        return word.startswith(wanted)
    folder, path = (each.removeprefix("./").rstrip("/") for each in (wanted, word))
    return bool(folder) and (path == folder or ("/" in wanted and path.startswith(f"{folder}/")))
