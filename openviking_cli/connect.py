"""`ov connect`: putting our hooks and our skill into an agent's settings, and taking them out."""

from __future__ import annotations

import difflib
import os
import shutil
import sys
from argparse import Namespace
from contextlib import suppress
from pathlib import Path

import openviking
from openviking import ConfigError, InputError
from openviking.hooks.agents import NAMES, agent_named
from openviking_cli import hook_settings, provider, skill
from openviking_cli.common import open_workspace, scope_of, user_of
from openviking_cli.declaration import Subcommand, command, flag, switch
from openviking_cli.output import Output
from openviking_cli.shell_lines import command_line

_AGENT_FLAGS = (
    flag("agent", choices=NAMES),
    flag("--budget", "most tokens at one time (default: 800)", type=int),
)


@command(
    "connect",
    "install the hooks that advise an agent and learn from it",
    *_AGENT_FLAGS,
    switch("--dry-run", "show the change; write nothing"),
    switch("--learn", "learn in the background, with this agent's login"),
    switch("--undo", "take the hooks and the skill out again"),
    flag("--settings", "the file to change (default: the user's)", metavar="FILE"),
)
def connect(args: Namespace, out: Output) -> None:
    agent = agent_named(args.agent)
    if args.learn and not agent.is_provider:
        raise InputError(
            f"Memory cannot learn with the model of {agent.name} in the background. "
            f"Leave out --learn, and start the skill {skill.NAME} there."
        )
    # A link is followed, so that settings kept in a repository of dotfiles stay there.
    given = Path(args.settings or hook_settings.usual_file(agent)).expanduser()
    path = given.resolve()
    before, after = hook_settings.edit(path, agent, None if args.undo else _command(args))
    edits = {path: (before, after)} if after != before else {}
    config = openviking.config_path(args.config).resolve()
    if args.learn:
        edits |= _provider_edit(config, args)
    cost = None
    if args.learn and not args.undo:
        cost = openviking.who_pays(args.agent, config=args.config)
        out.notice(f"With --learn, memory runs {args.agent} in the background. {cost}")
    skill_folder = Path(os.path.normpath(given.absolute().parent / agent.skills_folder), skill.NAME)
    skill_edits = skill.edits(skill_folder, _skill_files(args), undo=args.undo)
    diff = "".join(_diff(file, *texts) for file, texts in (edits | skill_edits).items())
    if not args.dry_run:
        for file, (_, text) in (edits | skill_edits).items():
            if file in skill_edits and args.undo:
                _remove(file, file.parent, skill_folder)
            elif file == path and not text:
                _remove(file)
            else:
                _write(file, text)
    result = {"path": str(path), "changed": bool(diff and not args.dry_run), "diff": diff}
    out.result(result | ({"cost": cost} if cost else {}), diff.rstrip())
    if not diff:
        out.notice(f"{path} needs no change.")
    elif args.dry_run:
        out.notice("This was a dry run: nothing was written.")
    elif args.undo:
        out.notice("The hooks and the skill are out. What was learned stays.")
    else:
        out.notice("The hooks are in, for sessions that start from now on. --undo removes them.")
        if agent.next_step:
            out.notice(agent.next_step)
        out.notice(
            "They also keep a profile: your rules, and with a [vlm] model what you say of yourself "
            "and your project. `memory.user_memory = false` turns it off."
        )
    if args.learn and not args.undo:
        if not shutil.which(agent.program):
            out.notice(
                f"`{agent.program}` is not on PATH. Install it, or give its path as vlm.command."
            )
    elif not (args.undo or args.url or provider.has_model(provider.read(config))):
        other_way = ", or add --learn to learn in the background" if agent.is_provider else ""
        out.notice(
            f"Most rules need a model. Start the skill {skill.NAME} in {args.agent} to learn "
            f"your history{other_way}. That spends your allowance."
        )


# This is only its help. `main` runs hook.py without the parser, because an agent waits for it.
HOOK = Subcommand(
    "hook",
    "handle one event of an agent, from stdin; always exits 0",
    (
        *_AGENT_FLAGS,
        flag("--event", "the event's name, if the agent does not send it", metavar="NAME"),
        switch("--when-idle", "at a stop, commit only once the session is idle"),
    ),
)


def _provider_edit(config: Path, args: Namespace) -> dict[Path, tuple[str, str]]:
    if args.url:
        raise InputError("With --url the server learns, so --learn has no effect. Leave it out.")
    open_workspace(args).close()
    before = provider.read(config)
    after = provider.with_provider(config, before, None if args.undo else args.agent)
    return {config: (before, after)} if after != before else {}


def _diff(path: Path, before: str, after: str) -> str:
    lines = (before.splitlines(keepends=True), after.splitlines(keepends=True))
    return "".join(difflib.unified_diff(*lines, str(path), str(path)))


def _command(args: Namespace) -> list[str]:
    # Whatever is wrong must show now: the hook itself never complains aloud.
    open_workspace(args).close()
    openviking.LightClient(args.workspace, config=args.config, url=args.url)
    project = args.project and scope_of(args)["project"]
    return _words(args, ["hook", args.agent], project=project, budget=args.budget)


def _skill_files(args: Namespace) -> dict[str, str]:
    """The skill works where the hooks do. It sends no history to a server."""
    project = scope_of(args)["project"] if args.project and not args.undo else "."
    commands = (_words(args, [name], project=project) for name in ("learn", "handbook"))
    learn, handbook = (command_line(words, sys.platform) for words in commands)
    return skill.files(learn, handbook, None if args.url else args.agent)


def _words(
    args: Namespace, subcommand: list[str], project: str | None, budget: int | None = None
) -> list[str]:
    """With whole paths, since the agent has another PATH and another working folder."""
    scope = {"account": args.account, "user": user_of(args)}
    script = Path(sys.executable).with_name("ov")
    words = [str(script)] if script.exists() else [sys.executable, "-P", "-m", "openviking_cli"]
    words += subcommand
    files = {
        "config": args.config or os.environ.get("OPENVIKING_CONFIG_FILE"),
        "workspace": args.workspace or os.environ.get("OPENVIKING_WORKSPACE"),
    }
    flags: dict[str, object] = {
        name: path and Path(path).expanduser().absolute().as_posix() for name, path in files.items()
    }
    flags |= {name: value for name, value in scope.items() if value != "default"}
    flags |= {"project": project, "url": args.url, "budget": budget}
    for name, value in flags.items():
        if value not in (None, ""):
            words += (
                [f"--{name}={value}"] if str(value).startswith("-") else [f"--{name}", str(value)]
            )
    return words


def _remove(path: Path, *folders: Path) -> None:
    """The folders go too, once they are empty."""
    try:
        path.unlink()
    except OSError as error:
        raise ConfigError(f"Cannot remove {path}: {error.strerror}.") from None
    for each in folders:
        with suppress(OSError):
            each.rmdir()


def _write(path: Path, text: str) -> None:
    partial = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        partial.touch(mode=0o600)
        partial.write_text(text, encoding="utf-8", errors="backslashreplace")
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    except OSError as error:
        partial.unlink(missing_ok=True)
        raise ConfigError(f"Cannot write {path}: {error.strerror}.") from None
