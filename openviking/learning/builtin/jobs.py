"""A project's jobs, such as testing it: each one's card, and the commands that did it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from openviking.domain.invocations import Invocation, Job
from openviking.domain.names import safe_name
from openviking.domain.text import code_span
from openviking.domain.tool_calls import without_server
from openviking.domain.trajectories import Sighting
from openviking.domain.triggers import Trigger
from openviking.learning.builtin.arguments import general_form, is_flag, is_particular
from openviking.learning.builtin.reading import CallLog

_MOST_COMMANDS = 4
_LONGEST_COMMAND = 160


class Purpose(NamedTuple):
    card: str
    # An imperative.
    task: str


PURPOSES: dict[Job, Purpose] = {
    "test": Purpose("run_tests", "Run the tests"),
    "build": Purpose("build_project", "Build the project"),
    "lint": Purpose("lint_code", "Lint the code"),
    "format": Purpose("format_code", "Format the code"),
    "install": Purpose("install_dependencies", "Install the dependencies"),
    "typecheck": Purpose("check_types", "Check the types"),
}
FINDING_FILES = Purpose("find_files", "Find a file")
_SCRIPTS = Purpose("run_scripts", "Run a script")
_TASKS = dict([*PURPOSES.values(), FINDING_FILES, _SCRIPTS])


def card_of(run: Invocation) -> str:
    if run.job:
        return PURPOSES[run.job].card
    is_installed = "/" not in run.words[0] and "." not in run.family
    if is_installed and run.program.isascii() and run.program[:1].isalpha():
        return safe_name(f"use {run.program}")
    return _SCRIPTS.card


def card_of_tool(tool: str) -> str:
    return safe_name(f"use {without_server(tool)}")


def task_of(card: str) -> str:
    return _TASKS.get(card) or card.replace("_", " ").capitalize()


def jobs_done(log: CallLog) -> Iterator[Sighting]:
    """The commands that did each job, each once."""
    seen: dict[Job, set[str]] = {}
    for call in log.calls:
        for run in call.runs if call.kind == "command" and log.has_done_its_job(call) else ():
            if not (run.job and (text := _instruction(log, run, PURPOSES[run.job].task))):
                continue
            known = seen.setdefault(run.job, set())
            if text not in known and len(known) < _MOST_COMMANDS:
                known.add(text)
                yield Sighting(
                    kind="job",
                    key=f"job:{run.job}",
                    card=card_of(run),
                    text=text,
                    trigger=Trigger(call=run.family),
                    messages=(call.message,),
                )


def _instruction(log: CallLog, run: Invocation, task: str) -> str:
    if run.only_checks_format:
        return ""
    command = general_form(run, log.root)
    folder = log.root.local(run.folder)
    if is_particular(f"{command} {folder}"):
        return ""
    if len(command) > _LONGEST_COMMAND or (run.job == "install" and _names_a_package(run)):
        return ""
    place = "" if folder in ("", ".") else f", in {code_span(folder)}"
    return f"{task} with {code_span(command)}{place}."


def _names_a_package(run: Invocation) -> bool:
    pairs = zip(("", *run.arguments), run.arguments, strict=False)
    values = ("--extra", "--group", "--with", "--filter", "--prefix", "--cwd", "-C")
    named = (word for last, word in pairs if not is_flag(word) and last not in values)
    return any(not re.match(r"\.|.*\.(?:txt|toml)$", word) for word in named) or "-g" in run.words
