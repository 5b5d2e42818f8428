"""Whether a later command is another go at a failed one, and if so, what was changed in it."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from openviking.domain.gaps import GAP
from openviking.domain.invocations import Invocation
from openviking.domain.text import code_span
from openviking.domain.trajectories import Fix
from openviking.learning.builtin.arguments import (
    Arguments,
    arguments_of,
    is_flag,
    is_path,
    typed,
)
from openviking.learning.builtin.forms import is_named, name_of
from openviking.learning.folders import Root

# The fix of a command that was run again as it was.
UNCHANGED = Fix(advice="")

_SETTING = re.compile(r"[A-Za-z_][\w.]*=")
_MOST_ADDED = 4


@dataclass(frozen=True)
class Attempt:
    """A command that failed with `error`."""

    run: Invocation
    error: str
    # The line as it was printed.
    cause: str
    root: Root

    def change_in(self, later: Invocation) -> Fix | None:
        """None if `later` does another job, or less of this one."""
        run = self.run
        if not (run.job or name_of(later) == name_of(run) or later.family_places[1:]):
            return None
        if name_of(later) == name_of(run) and (restart := self._restarted(later)):
            return restart
        if any(self._is_quoted_now(word, later) for word in run.arguments):
            return Fix(advice="put quotes around the argument that it names", needs_errors=2)
        if later.family != run.family and not (
            run.job or run.family.split()[1:] == later.family.split()[1:]
        ):
            return None
        if run.is_throwaway and later.words != run.words:
            return None
        ours, theirs = (arguments_of(each, self.root) for each in (run, later))
        if not theirs.selection <= ours.selection:
            return None
        if later.family != self.run.family:
            return self._other_command(later, ours, theirs)
        in_arguments = self._in_arguments(ours, theirs)
        if in_arguments is None:
            return None
        changes = [*self._in_setting(later), in_arguments]
        made = [each for each in changes if each != UNCHANGED]
        if not made:
            return UNCHANGED
        return Fix(
            advice=" and ".join(each.advice for each in made),
            needs_errors=max(each.needs_errors for each in made),
            # Of two changes, either may be the fix.
            needs_fixes=max(len(made), *(each.needs_fixes for each in made)),
        )

    def _restarted(self, later: Invocation) -> Fix | None:
        """Arguments may vary if the error names what started it, or its script is in the line."""
        run = self.run
        old, new = ([*each.runner, each.words[0]] for each in (run, later))
        is_missing = is_named(old[0], self.error) and old[0] != new[0]
        if old == new or not (is_missing or (run.is_throwaway and later.is_throwaway)):
            return None
        if old[1:] and new[1 - len(old) :] == old[1:]:
            new = new[: 1 - len(old)]
        advice = f"use {code_span(self.root.local(typed(new)))}"
        return Fix(advice=advice, needs_fixes=1 if is_missing else 2)

    def _is_quoted_now(self, word: str, later: Invocation) -> bool:
        quoted = (f"'{word}'", f'"{word}"')
        was, is_now = (
            any(each in run.command.text for each in quoted) for run in (self.run, later)
        )
        return is_now and not was and self.cause.endswith(word) and later.family == self.run.family

    def _in_setting(self, later: Invocation) -> list[Fix]:
        run, local = self.run, self.root.local
        found = []
        if added := [each for each in later.variables if each not in run.variables]:
            found.append(Fix(advice=f"set {code_span(local(typed(added)))}"))
        if (later.runner, later.words[0]) != (run.runner, run.words[0]):
            start = [*later.runner, *(later.words[place] for place in later.family_places)]
            found.append(Fix(advice=f"use {code_span(local(typed(start)))}"))
        if (folder := local(later.folder)) and folder != local(run.folder):
            if folder == ".":
                # The shell had only been left in another folder.
                found.append(Fix(advice="run it from the project's root", needs_fixes=3))
            else:
                found.append(Fix(advice=f"run it in {code_span(folder)}"))
        return found

    def _in_arguments(self, ours: Arguments, theirs: Arguments) -> Fix | None:
        same = ours.targets if ours.targets == theirs.targets else None
        removed, added = _less(ours.tokens, theirs.tokens), _less(theirs.tokens, ours.tokens)
        if same is not None:
            removed, added = _less_targets(removed, ours), _less_targets(added, theirs)
        if not (removed or added):
            return UNCHANGED
        new = code_span(typed(theirs.as_typed(added)))
        if rejected := [each for each in removed if is_flag(each) and is_named(each, self.error)]:
            flags = [each for each in added if is_flag(each)]
            advice = f"leave out {code_span(rejected[0])}"
            if flags == added[:1] != [] and len(added) <= len(removed) <= 2:
                advice = f"use {new} in its place"
            # The error says what is wrong, so it is worth a lesson only if it keeps being made.
            return Fix(advice=advice, needs_errors=2)
        if not added and is_flag(removed[0]) and not any(map(is_flag, removed[1:])):
            # The error does not name the flag, so the second go may only have done less.
            dropped = Fix(advice=f"leave out {code_span(removed[0])}", needs_fixes=2)
            return dropped if len(removed) <= 2 else None
        is_one_too_many = GAP in self.error and any(f"'{each}'" in self.cause for each in removed)
        if is_one_too_many and not added and not all(map(is_flag, theirs.tokens)):
            return Fix(advice="give it one such argument at a time", needs_errors=3, needs_fixes=2)
        # As in `make test DB=local`.
        if not removed and len(added) <= _MOST_ADDED and all(map(_SETTING.match, added)):
            return Fix(advice=f"add {new}")
        if not removed and is_flag(added[0]) and len(added) <= _MOST_ADDED:
            if self.run.job and same is None and not any(map(is_path, added[1:2])):
                return None
            return Fix(advice=f"add {new}")
        if len(removed) == len(added) == 1 and not (is_flag(removed[0]) or is_flag(added[0])):
            return self._replaced(removed[0], added[0], theirs)
        return None

    def _replaced(self, old: str, new: str, theirs: Arguments) -> Fix | None:
        flag = ("", *theirs.tokens)[theirs.tokens.index(new)]
        if is_flag(flag) and not is_path(new) and old in self.error:
            given = code_span(typed(theirs.as_typed([flag, new])))
            return Fix(advice=f"pass {given}", needs_errors=2)
        if not self.run.job and _is_same_resource(old, new):
            old, new = (code_span(re.sub(r"\b\d+\b", "<n>", each)) for each in (old, new))
            return Fix(advice=f"use {new} in place of {old}", needs_errors=2)
        return None

    def _other_command(self, later: Invocation, ours: Arguments, theirs: Arguments) -> Fix | None:
        run = self.run
        start = [*later.variables, *later.runner, *(later.words[n] for n in later.family_places)]
        is_missing = is_named(run.program, self.error)
        does_the_same = run.family.split()[1:] == later.family.split()[1:] and ours == theirs
        if does_the_same and _are_alternatives(run, later, is_missing=is_missing):
            return Fix(advice=f"use {code_span(self.root.local(typed(start)))}")
        is_stronger = run.job == "build" and later.job == "test" and run.program == later.program
        if not run.job or not (later.job == run.job or is_stronger):
            return None
        command = typed([*start, *theirs.as_typed(theirs.tokens)])
        advice = f"use {code_span(self.root.local(command))}"
        if ours.targets and ours.targets == theirs.targets:
            return Fix(advice=advice, needs_fixes=1 if is_missing else 2)
        if not later.is_task or theirs.targets:
            return None
        if run.is_task:
            # Another task may do less, so it only stands in for one that does not exist.
            task = run.family.rpartition(" ")[2]
            is_unknown = bool(re.search(rf"[\"'`]{re.escape(task)}[\"'`]", self.error))
            return Fix(advice=advice, needs_errors=2) if is_unknown else None
        # The project's own task may set up what the bare tool lacks.
        return Fix(advice=advice, needs_errors=2 if is_missing else 3)


def _are_alternatives(run: Invocation, later: Invocation, *, is_missing: bool) -> bool:
    """Such as python and python3, or npm and pnpm."""
    if run.program.rstrip("0123456789.") == later.program.rstrip("0123456789."):
        return True
    has_subcommand = len(run.family_places) > 1
    return (has_subcommand and not later.is_chore) or (
        is_missing and bool(run.job) and run.job == later.job
    )


def _is_same_resource(old: str, new: str) -> bool:
    """Whether two addresses name the same numbered thing, and differ in one part."""
    ours, theirs = old.split("/"), new.split("/")
    ids = [[part for part in parts if part.isdigit()][-1:] for parts in (ours, theirs)]
    differing = len(_less(ours, theirs)) + len(_less(theirs, ours))
    return bool(ids[0]) and ids[0] == ids[1] and differing == 1


def _less(tokens: Sequence[str], others: Sequence[str]) -> list[str]:
    spare = Counter(others)
    left = []
    for token in tokens:
        spare[token] -= 1
        if spare[token] < 0:
            left.append(token)
    return left


def _less_targets(tokens: Sequence[str], arguments: Arguments) -> list[str]:
    """Without the targets, which were only spelled differently."""
    return [
        each
        for each in tokens
        if not (is_path(each) and Arguments((each,), frozenset()).targets <= arguments.targets)
    ]
