"""What a shell command runs, and which of a project's jobs that does."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache
from pathlib import PurePosixPath
from typing import Literal

from openviking.domain import shell
from openviking.domain.patterns import regex
from openviking.domain.shell import Command

Job = Literal["test", "build", "lint", "format", "install", "typecheck"]

_MOST_WORDS = 200
# Each starts the program that follows it, in some environment.
_RUNNER = regex(
    r"(?:(?:npx|bunx|uvx|(?:pnpm|npm|yarn|bun) (?:exec|dlx|x)|bundle exec"
    r"|(?:uv|poetry|pipenv|hatch|pdm|pixi|rye|conda) run)"
    r"(?: (?:--(?:with|extra|group|python|project|directory|package|name)|-[pn]) \S+| -\S+)* "
    r"|\S*python[\d.]* -m "
    r"|(?!(?:npm|pnpm|yarn|bun|cargo|go|turbo|dotnet|swift) )\S+ (?:run|exec|x)(?: \S+)*? -- "
    r"|docker[ -]compose (?:exec|run)(?: -\S+)* \S+ (?=\S)|nix develop (?:-c|--command) "
    r"|xvfb-run(?: -\S+)* )*"
)
# These run the tasks that a project defines, so a task's name says what it does.
_TASK_RUNNERS = regex(
    r"npm|pnpm|yarn|bun|deno|g?make|just|task|mise|turbo|nx|rake|mvnw?|gradlew?|sbt|composer|poe"
    r"|invoke|lein|mage|melos"
)
_TOOLCHAINS = regex(
    r"go|cargo|dotnet|swift|flutter|dart|mix|zig|bazel|bazelisk|stack|cabal|dune|rails|pip[\d.]*"
    r"|uv|poetry|pdm|pipenv|hatch|bundle|pod|ruff|biome|golangci-lint|vite|next|astro|ng|meson"
    r"|playwright|manage\.py|artisan"
)
_OTHER_SUITES = regex(
    r"git|gh|glab|docker|podman|kubectl|helm|terraform|apt|apt-get|brew|gem|conda|systemctl|aws"
    r"|gcloud|az|alembic|prisma|pre-commit"
)
# After one of these, a second word completes the subcommand.
_GROUPS = regex(r".* (?:run|run-script|task|compose|mod|pub|tool)|gh (?!api$)\S+|uv pip")
_INTERPRETER = regex(r"python[\d.]*|node|tsx|ruby|perl|php|bash|sh|zsh")
_SUBCOMMAND = regex(r":?[a-zA-Z][\w:-]{0,40}")
_PROGRAMS: dict[Job, str] = {
    "test": r"pytest|unittest|tox|nox|jest|vitest|mocha|ava|rspec|phpunit|pest|ctest|bats"
    r"|gotestsum",
    "typecheck": r"mypy|pyright|basedpyright|ty|tsc|vue-tsc|phpstan|cargo check",
    "format": r"black|isort|prettier|gofmt|gofumpt|goimports|rustfmt|clang-format|shfmt"
    r"|swiftformat",
    "lint": r"ruff(?: check)?|flake8|pylint|eslint|oxlint|biome (?:check|ci)|golangci-lint run"
    r"|staticcheck|rubocop|shellcheck|swiftlint|ktlint|stylelint|phpcs|pre-commit run",
    "build": r"g?make(?: all)?|cmake|ninja|webpack|xcodebuild|msbuild|mvnw? (?:install|package)",
    "install": r"yarn|bundle|go mod download|(?:dart|flutter) pub get|mix deps\.get|dotnet restore"
    r"|(?:npm|pnpm|bun) (?:ci|i)|(?:uv|pdm) sync",
}
_TASKS: dict[Job, str] = {
    "test": r"tests?|specs?|nextest",
    "typecheck": r"typecheck|type-check|check-types|types|tsc|mypy",
    "format": r"fmt|format",
    "lint": r"lint|clippy|vet|credo|analyze",
    "build": r"build|compile|assemble",
    "install": r"install|deps|bootstrap",
}
_ONLY_CHECKS = regex(r"(?:^--|[:_-])(?:check|verify|diff|dry|list-different)|^-[ld]$")
_ASKING = regex(
    r"list|ls|show|doc|help|info|status|version|describe|why|outdated|view|ps|logs|whoami|search"
)
_CHORES = regex(r"git|gh|glab|mkdir|touch|cp|mv|rm|rmdir|chmod|chown|ln|kill|pkill|tar|open")


@dataclass(frozen=True)
class Invocation:
    """One program that a command line runs."""

    command: Command
    # What starts it, such as `uv run`.
    runner: tuple[str, ...]
    # The program and its arguments.
    words: tuple[str, ...]
    # Where the line's own `cd` has put it, if anywhere.
    folder: str

    @cached_property
    def program(self) -> str:
        return self.family.partition(" ")[0]

    @property
    def variables(self) -> tuple[str, ...]:
        return tuple(word for word in self.command.prefix if re.match(r"\w+=", word))

    @property
    def wrappers(self) -> list[str]:
        """The words, such as `time` or `sudo`, that stand before it and set no variable."""
        return [word for word in self.command.prefix if word not in self.variables]

    @cached_property
    def family(self) -> str:
        """The program with its subcommand or its script, such as "npm run build"."""
        names = [PurePosixPath(self.words[place]).name for place in self.family_places]
        return " ".join(names)

    @cached_property
    def call(self) -> str:
        """Its runner and its family, as a trigger names it."""
        words = [*self.runner, *self.family.split()]
        return " ".join([*(PurePosixPath(first).name for first in words[:1]), *words[1:]])

    @property
    def arguments(self) -> tuple[str, ...]:
        return tuple(word for n, word in enumerate(self.words) if n not in self.family_places)

    @cached_property
    def family_places(self) -> tuple[int, ...]:
        """The places of the words that make up its family."""
        places = [0]
        program = PurePosixPath(self.words[0]).name
        if _INTERPRETER.fullmatch(program) and self.words[1:] and self.words[1][:1] not in "-<":
            places.append(1)
            program = PurePosixPath(self.words[1]).name
        if not any(each.fullmatch(program) for each in (_TASK_RUNNERS, _TOOLCHAINS, _OTHER_SUITES)):
            return tuple(places)
        name = program
        operands = Command(self.words, (), "").operands
        for place in range(places[-1] + 1, len(self.words)):
            word = self.words[place]
            if (
                word not in operands
                or re.search("[=+]", word)
                or (word == "clean" and self.words[place + 1 :])
            ):
                continue
            if not _SUBCOMMAND.fullmatch(word):
                break
            places.append(place)
            name = f"{name} {word}"
            if not _GROUPS.fullmatch(name):
                break
        return tuple(places)

    @cached_property
    def job(self) -> Job | None:
        return "lint" if self.only_checks_format else self._named_job()

    @cached_property
    def only_checks_format(self) -> bool:
        return any(map(_ONLY_CHECKS.search, self.words)) and self._named_job() == "format"

    def _named_job(self) -> Job | None:
        if self.command.only_looks:
            return None
        for job, programs in _PROGRAMS.items():
            if re.fullmatch(programs, self.family):
                is_compiling = self.program == "tsc" and "--noEmit" not in self.words
                return "build" if is_compiling else job
        if _OTHER_SUITES.fullmatch(self.program) or self.family in ("go install", "cargo install"):
            return None
        if len(self.family_places) == 1 and not self.is_script:
            return None
        task = re.sub(r"\.(?:sh|py|js|ts)$|^run[-_]", "", self.family.rpartition(" ")[2])
        for job, tasks in _TASKS.items():
            if re.fullmatch(rf"(?::\S+:)?(?:{tasks})(?:[:-].*|[A-Z].*)?", task):
                return job
        return None

    @property
    def is_task(self) -> bool:
        """Whether it is a task that the project defines."""
        return bool(_TASK_RUNNERS.fullmatch(self.program)) and self.family != "bun test"

    @property
    def is_script(self) -> bool:
        return "/" in self.words[0] or self.program.endswith(".sh")

    @property
    def is_toolchain(self) -> bool:
        return bool(_TOOLCHAINS.fullmatch(self.program))

    @property
    def is_chore(self) -> bool:
        return bool(_CHORES.fullmatch(self.program))

    @cached_property
    def is_interpreted(self) -> bool:
        """Whether its program is an interpreter, and it does none of the project's jobs."""
        return bool(_INTERPRETER.fullmatch(self.program)) and not self.job

    @cached_property
    def is_throwaway(self) -> bool:
        """Whether its script is in the line itself."""
        return bool(_INTERPRETER.fullmatch(self.family)) or self.family in ("bun", "deno eval")

    @property
    def only_asks(self) -> bool:
        """Whether its subcommand is one that changes nothing, in any program."""
        return any(_ASKING.fullmatch(word) for word in self.words[1:3])

    @property
    def adds_a_package(self) -> bool:
        """Whether it changes the project's list of dependencies."""
        verb = self.family.rpartition(" ")[2]
        if verb in ("add", "remove", "update", "upgrade", "get", "require"):
            return not _OTHER_SUITES.fullmatch(self.program) and "pub" not in self.words
        is_named = any(not word.startswith("-") for word in self.arguments)
        return self.program in ("npm", "pnpm", "bun") and verb in ("install", "i") and is_named

    @property
    def writes_files(self) -> bool:
        command = self.command
        is_in_place = self.program in ("sed", "perl") and any(
            re.match(r"-\w*i", word) for word in self.words
        )
        is_saved = command.writes not in (None, "/dev/null") and command.only_looks
        return is_in_place or is_saved or self.program in ("apply_patch", "patch")


@lru_cache(maxsize=4096)
def invocations(line: str) -> tuple[Invocation, ...]:
    """In the order in which they run. Those that only filter another's output are left out."""
    found = []
    folder = ""
    for command in shell.parse(line):
        if command.program in ("cd", "pushd"):
            folder = str(PurePosixPath(folder, *command.operands[:1]))
        elif not (command.is_filter or command.words[0].startswith("-")):
            found.append(invocation_of(command, folder))
    return tuple(found)


def invocation_of(command: Command, folder: str = "") -> Invocation:
    words = command.words[:_MOST_WORDS]
    spaced = " ".join(re.sub(r"\s", "_", word) or "_" for word in words)
    runner = _RUNNER.match(spaced)
    start = runner[0].count(" ") if runner else 0
    return Invocation(command, words[:start], words[start:], folder)


def main_invocations(line: str) -> tuple[Invocation, ...]:
    """Those that do more than look, or if there are none, all that could fail."""
    every = invocations(line)
    working = tuple(each for each in every if not each.command.only_looks)
    return working or tuple(e for e in every if e.program not in ("echo", "printf", "true"))
