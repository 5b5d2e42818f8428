"""What a shell command line is for."""

import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

_LONGEST = 2000
_SEGMENT = re.compile(r"""((?:"(?:\\.|[^"\\])*+"|'[^']*+'|\\.|[<>]&|&>|[^;|&()])++)[;|&() ]*""")
_TRAILING = re.compile(r"(?: 2>&1)? ?(?:&&|\|\||[;|])? ?$")
_LOOKS = re.compile(
    r"ls|cat|head|tail|less|grep|egrep|rg|ag|find|fd|tree|pwd|cd|echo|printf|which|type|wc|sort"
    r"|uniq|cut|tr|awk|sed|jq|stat|file|du|df|diff|nl|ps|lsof|date|whoami|uname|sleep|true|false"
    r"|test|\[\[?|xargs|printenv|set|env|dir|realpath|basename|dirname|command|exit|for|done|fi"
    r"|git (status|diff|log|show|branch|blame|ls-files|rev-parse|remote|grep)"
)
_CHORES = re.compile(r"mkdir|touch|cp|mv|rm|chmod|ln|tee|kill|pkill|export|source|\.|git( .*)?")
# Commands that serve one of these share its card, whichever program does the job here.
_JOBS = {
    "run the tests": r"pytest|unittest|tox|nox|jest|vitest|mocha|rspec|phpunit|ctest|.* test\S*",
    "install dependencies": r".* (?:install|ci|sync|add|i)|yarn",
    "start the dev server": r".* (?:dev|start|serve|runserver)|uvicorn|vite",
    "build the project": r".* (?:build|compile)\S*|make(?: all)?|tsc|cmake",
    "lint the code": r"ruff.*|mypy|eslint|flake8|pylint|prettier|.* (?:lint\S*|fmt|clippy|vet)",
    "run Python scripts": r"python[\d.]* \S+\.py",
}
# These use the same verbs for other things: `git add` installs nothing.
_NO_JOBS = re.compile(r"(?:git|gh|systemctl|docker|podman|kubectl|helm|aws|gcloud|az) ")
_PREFIX = re.compile(
    r"(?:(?:\w+=\S*|sudo|time|env|nohup|do|then|else|if|!|timeout \S+|npx|bunx|uvx"
    r"|\S*python[\d.]* -m|(?:uv|poetry|pipenv|hatch) run|(?:bundle|pnpm|npm) exec) )+"
)
_HAS_SUBCOMMANDS = re.compile(
    r"git|gh|npm|pnpm|yarn|bun|deno|pip3?|uv|poetry|conda|cargo|go|make|just|mvnw?|gradlew?|dotnet"
    r"|docker|podman|kubectl|helm|terraform|apt|apt-get|brew|gem|bundle|rake|rails|composer|mix"
    r"|swift|flutter|systemctl|aws|gcloud|az|alembic|ruff"
)
_INTERPRETER = re.compile(r"python[\d.]*|node|ruby|perl|php|bash|sh|zsh")
_SUBCOMMAND = re.compile(r"[a-z][a-z0-9:_-]{0,30}")

Purpose = Literal["look", "chore", "run"]


@dataclass(frozen=True)
class CommandSummary:
    text: str
    # The program with its subcommand or script, such as "npm run build".
    family: str
    purpose: Purpose

    @property
    def job(self) -> str | None:
        if _NO_JOBS.match(self.family):
            return None
        return next((job for job, form in _JOBS.items() if re.fullmatch(form, self.family)), None)


def read_command(line: str) -> CommandSummary:
    """A line is named after the last program in it that does more than look or tidy."""
    script = re.sub(r"(<<-?\s*['\"]?\w+['\"]?[^\n]*)\n.*", r"\1", line[:_LONGEST], flags=re.DOTALL)
    text = " && ".join(filter(None, map(str.strip, script.replace("\\\n", " ").split("\n"))))
    segments = [(piece, *_classify(tokens)) for piece, tokens in _segments(text) if tokens]
    for wanted in ("run", "chore", "look"):
        for last, (_, family, purpose) in reversed(list(enumerate(segments))):
            if purpose == wanted:
                # What follows it only trims or shows the output.
                text = "".join(piece for piece, _, _ in segments[: last + 1])
                return CommandSummary(_TRAILING.sub("", text).strip(), family, purpose)
    return CommandSummary(text, "", "look")


def _segments(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each simple command as it was typed, with its separator, and its words."""
    for found in _SEGMENT.finditer(text):
        try:
            yield found[0], shlex.split(found[1])
        except ValueError:
            yield found[0], found[1].split()


def _classify(tokens: list[str]) -> tuple[str, Purpose]:
    line = " ".join(token.replace(" ", "_") for token in tokens) + " "
    prefix = _PREFIX.match(line)
    path, *rest = line[prefix.end() if prefix else 0 :].split() or ["true"]
    family = program = PurePosixPath(path).name or path
    if {"--version", "--help"} & set(rest) or not re.fullmatch(r"[\w.+\[-]+", program):
        return family, "look"
    if _INTERPRETER.fullmatch(program):
        if not rest or rest[0].startswith(("-", "<")):
            return family, "look"  # a throwaway script
        family = f"{program} {PurePosixPath(rest[0]).name}"
    elif _HAS_SUBCOMMANDS.fullmatch(program):
        plain = [word for word in rest[:4] if _SUBCOMMAND.fullmatch(word)]
        family = " ".join([program, *plain[: 2 if plain[:1] in (["run"], ["compose"]) else 1]])
    writes = re.search(r" >>? ?(?![ >&]|/dev/)", line) or (program == "sed" and "-i" in rest)
    if _LOOKS.fullmatch(family):
        return family, "chore" if writes else "look"
    return family, "chore" if _CHORES.fullmatch(family) else "run"
