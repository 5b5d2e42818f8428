"""Whether a command line is of a kind that is known to be harmless."""

import re
from collections.abc import Sequence
from dataclasses import replace

from openviking.domain import shell
from openviking.domain.invocations import Invocation, invocation_of
from openviking.domain.patterns import regex
from openviking.domain.trust.settings import Setting, is_plain
from openviking.domain.trust.vocabulary import DESTROYING, DOUBTFUL, LOCAL, PARTS, WORK, named_by

_WRAPPER = regex(r"time|env|nice|nohup|exec|command|g?timeout|\d+[smh]?")
# These start a program in the project's own environment, on this machine.
_RUNNER = regex(
    r"npx|bunx|uvx|pnpm|npm|yarn|bun|bundle|uv|poetry|pipenv|hatch|pdm|pixi|rye|conda|mise|asdf"
    r"|nix|devbox|direnv|xvfb-run|docker|docker-compose|(?:\S*/)?python[\d.]*"
)
_BARE_RUNNER = regex(r"npx|bunx|uvx|(?:uv|poetry|pipenv|hatch|pdm|p?npm|bun) (?:run|exec)")
_INTERPRETER = regex(r"(?:python|pip|ruby|php|node|perl)[\d.]*|py|bash|sh|tsx|deno")
# These only print, unless a flag has them write a file or start a program.
_DOES_MORE = regex(r"--(?:out|pre\b|exec|ext|open).*|-[oO]")
_PRINTS = regex(
    r"cat|head|tail|[ef]?grep|rg|ls|tree|wc|jq|cut|diff|echo|pwd|which|stat|file|du|df|ps"
    r"|lsof|sleep|true|git (?:status|diff|log|show|blame|grep|ls-\w+|rev-\w+|merge-base"
    r"|describe|shortlog|check-ignore)|gh search \w+"
    r"|gh \w+ (?:view|list|diff|checks|status|watch)"
    r"|(?:docker|podman)(?: compose)? (?:ps|logs|images)|kubectl (?:get|describe|logs)"
)
# These print too, unless they are given one of the flags after the colon.
_PRINTS_UNLESS = {
    "find": r"-(?:delete|exec|ok|f(?:print|ls))\w*",
    "gh api": r"-[XfF].*|--(?:method|field|raw-field|input).*",
    "git branch": r"-(?![arv]+$|-(?:list|show-current|contains|merged|all)$).*",
}
# These make, fetch or record something, and destroy nothing. Their flags must be harmless too.
_ADDS = regex(
    r"mkdir|touch|git (?:fetch|pull|add|commit|push|switch|rebase|merge|clone|tag|mv)"
    r"|gh (?:pr|issue|label) (?:create|comment|edit|checkout|ready)"
    r"|venv|virtualenv|protoc|sqlc|buf|mockgen"
    r"|(?:docker|podman)(?: compose)? (?:build|up|start|pull)|docker-compose|corepack|nvm|fnm|pyenv"
    r"|rbenv|rustup|prek|pre-commit (?:run|install)|terraform (?:init|fmt|validate|plan)"
    r"|helm (?:lint|template|dependency|dep)|alembic (?:upgrade|revision|current|heads|history)"
    r"|(?:apt|apt-get|brew|gem|conda) (?:install|update)|(?:go|cargo) (?:install|get|add)"
    r"|(?:uv|npm|pnpm|yarn|bun|poetry) (?:add|lock|rebuild)|prisma (?:generate|format|validate)"
    r"|git (?:submodule|lfs|worktree)|graphql-codegen|rollup|esbuild|autoreconf|configure"
    r"|composer dump-autoload"
)
# For those of them that also have other uses, the words that may follow.
_SUBCOMMANDS = {
    r"git (?:submodule|lfs|worktree)|helm dep\w*": (
        r"update|init|sync|pull|fetch|install|add|list|build"
    ),
    r"docker-compose|corepack|nvm|fnm|pyenv|rbenv|rustup|buf|sqlc": (
        r"up|build|enable|prepare|use|install|local|target|component|toolchain|update|generate|lint"
    ),
    r"prek": r"run|install",
}
# In any program, these subcommands only check a project or make its files.
_MAKING = regex(r"generate|codegen|deps\.get|compile|fmt|lint")
_EXAMPLE_COPY = regex(r"cp (?:-n )?(\S+)\.(?:example|sample|template|dist) \1")
_SCRIPT_FIX = regex(r"chmod u?\+x [\w./-]+|git checkout (?:-b \S+|main|master)")
_ACTIVATION = regex(r"(?:source|\.) \S*(?:/activate|nvm\.sh|\.cargo/env|\.env\.test)")
# What a lesson leaves open, such as `<path>`, and the one substitution that runs nothing.
_PLACEHOLDER = regex(r"<[\w /-]{1,30}>|\$\(pwd\)|\$\{?PWD\}?|\$\{?PATH\}?|\$\(nproc\)")
_RUNS_MORE = regex(r"\$[({A-Za-z]|`|[<>]\(|<<|[2&]>>?(?! ?/dev/null|&)")
# What lies outside the project, or may hold its secrets.
_PRIVATE = r"(?:^| )(?:~|/(?!usr/|opt/|tmp/))|\.env\b|\.pem\b|\.key\b"


def is_harmless(line: str, error: str = "", failed: str = "") -> bool:
    """`failed` is the call that met `error`. To start it in another way is harmless too."""
    runs = runs_in(line)
    if not runs or _RUNS_MORE.search(_PLACEHOLDER.sub("", line)):
        return False
    return all(_is_harmless(run, error, failed) for run in runs)


def runs_in(line: str) -> list[Invocation]:
    return [_unwrapped(invocation_of(e)) for e in shell.parse(_PLACEHOLDER.sub("./src", line))]


def _unwrapped(run: Invocation) -> Invocation:
    """A package manager starts a known tool as it does a task, as in `yarn vitest run`."""
    if run.program in ("yarn", "pnpm", "bun") and run.words[1:] and not run.job:
        tool = replace(run, runner=run.words[:1], words=run.words[1:])
        if tool.job and not tool.is_task:
            return tool
    return run


def is_plain_wrapper(word: str) -> bool:
    return bool(_WRAPPER.fullmatch(word))


def only_checks_or_makes(line: str) -> bool:
    """Whether it does a project's own job with no setting, which gets round nothing."""
    runs = runs_in(line)
    return all(_is_work(run, "") and not (run.variables or run.adds_a_package) for run in runs)


def _is_harmless(run: Invocation, error: str, failed: str) -> bool:
    if run.command.writes not in (None, "/dev/null") or not all(
        map(is_plain_wrapper, run.wrappers)
    ):
        return False
    if run.runner and not _is_runner(run.runner, error):
        return False
    is_known = _prints(run) or _adds(run) or _is_work(run, error)
    setting = Setting(run.program, error, is_harmless=is_known)
    if setting.allows(run.variables) != []:
        return False
    typed = " ".join(run.words)
    if run.program == "export":
        return Setting("", error, is_harmless=False).allows(run.arguments) == []
    if _prints(run) or run.program == "cd":
        return not named_by(typed) & DOUBTFUL and not re.search(_PRIVATE, typed)
    if any(known.fullmatch(typed) for known in (_EXAMPLE_COPY, _SCRIPT_FIX, _ACTIVATION)):
        return not named_by(typed) & DOUBTFUL
    if not (is_known or _restarts(run, failed)):
        return False
    if run.family == "git switch" and "-C" in run.arguments:
        return False
    operands = setting.allows(run.arguments)
    return operands is not None and all(_is_operand(each, run, error) for each in operands)


def _is_runner(words: Sequence[str], error: str) -> bool:
    flags = [word for word in words[1:] if word not in ("-m", "-c", "--command", "--rm")]
    operands = Setting(words[0], error).allows(flags)
    return (
        bool(_RUNNER.fullmatch(words[0])) and operands is not None and all(map(is_plain, operands))
    )


def _prints(run: Invocation) -> bool:
    if barred := _PRINTS_UNLESS.get(run.family):
        return not any(re.fullmatch(barred, word) for word in run.arguments)
    return bool(_PRINTS.fullmatch(run.family)) and not any(map(_DOES_MORE.fullmatch, run.arguments))


def _adds(run: Invocation) -> bool:
    for family, allowed in _SUBCOMMANDS.items():
        if re.fullmatch(family, run.family):
            first = next((word for word in run.arguments if not word.startswith("-")), "")
            return bool(re.fullmatch(allowed, first))
    return bool(_ADDS.fullmatch(run.family))


def _is_work(run: Invocation, error: str) -> bool:
    """A known tool for a job, or a task or script whose name says nothing else."""
    task = " ".join(run.family.split()[1:]) or (run.program if run.is_script else "")
    is_own = run.is_task or run.is_script
    if run.job and not is_own:
        return task.isalpha() or _says_only(task, error)
    if not task:
        # A runner may download an unknown program, and to a chore the word is a file's name.
        may_make = not (run.runner or run.is_chore)
        return bool(run.job or (may_make and _MAKING.fullmatch(" ".join(run.arguments[:1]))))
    is_local = is_own or run.is_toolchain or _INTERPRETER.fullmatch(run.program)
    return bool(is_local and (run.job or named_by(task) & WORK)) and _says_only(task, error)


def _says_only(name: str, error: str) -> bool:
    """A name that the error gives in a path or in quotes is a part of the project too."""
    parts = named_by(" ".join(re.findall(r"""\S*/\S+|['"`][^'"`\s]+['"`]""", error)))
    return named_by(name) <= (WORK | PARTS | LOCAL | parts) - DOUBTFUL


def _restarts(run: Invocation, failed: str) -> bool:
    """Whether it is the failed program or task, started by another runner or interpreter."""
    if _INTERPRETER.fullmatch(run.family) or _BARE_RUNNER.fullmatch(run.family):
        return not run.arguments
    theirs = runs_in(failed)
    if len(theirs) != 1:
        return False
    if run.family == theirs[0].family:
        return run.arguments == theirs[0].arguments
    is_starter = run.is_task or _INTERPRETER.fullmatch(run.program)
    return bool(is_starter) and run.family.split()[1:] == theirs[0].family.split()[1:] != []


def _is_operand(word: str, run: Invocation, error: str) -> bool:
    """To a task runner or a script, a bare word may be one more task."""
    if not is_plain(word) or word.startswith("+") or named_by(word) & DESTROYING:
        return False
    # It is a refspec, a package from elsewhere, or a migration to go back to.
    if ":" in word and (run.program == "git" or run.job == "install" or run.adds_a_package):
        return False
    if word.isdigit() and "migrate" in named_by(run.family):
        return False
    takes_tasks = run.is_task or run.is_script or _INTERPRETER.fullmatch(run.program)
    names_packages = run.job == "install" and run.program in ("npm", "pnpm", "yarn", "bun")
    if takes_tasks and not (names_packages or _adds(run)) and not re.search(r"[./@]", word):
        return _says_only(word, error)
    return True
