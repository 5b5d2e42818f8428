"""`ov connect`: putting our hooks and our skill into an agent's settings, and taking them out."""

from __future__ import annotations

import difflib
import json
import os
import re
import shlex
import shutil
import sys
from argparse import Namespace
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import openviking
from openviking import ConfigError, InputError
from openviking.hooks.agents import AGENTS, Agent
from openviking_cli import provider, skill
from openviking_cli.common import open_workspace, scope_of, user_of
from openviking_cli.declaration import Subcommand, command, flag, switch
from openviking_cli.output import Output

# The whole command, so that a person's own, which does more than call ours, is left alone.
_WORD = r"""(?:[^\s'"`$;&|<>()]|'[^']*'|"'")+"""
_PLAIN = re.compile(r"[\w:\\/.-]+")
_OURS = re.compile(
    rf"(?:(?:{_WORD})?(?<![\w-])ov|'[^']*/ov'|(?:& )?{_WORD}(?: -P)? -m openviking_cli)"
    rf" hook (?:{'|'.join(AGENTS)})(?: {_WORD})*"
)
_AGENT_FLAGS = (
    flag("agent", choices=tuple(AGENTS)),
    flag("--budget", "most tokens at one time (default: 800)", type=int),
)


@command(
    "connect",
    "install the hooks that advise an agent and learn from it",
    *_AGENT_FLAGS,
    switch("--dry-run", "show the change; write nothing"),
    switch("--learn", "learn with this agent's model, on your allowance"),
    switch("--undo", "take the hooks and the skill out again"),
    flag("--settings", "the file to change (default: the user's)", metavar="FILE"),
)
def connect(args: Namespace, out: Output) -> None:
    agent = AGENTS[args.agent]
    # A link is followed, so that settings kept in a repository of dotfiles stay there.
    given = Path(args.settings or _usual_file(agent)).expanduser()
    path = given.resolve()
    before, settings = _read(path, agent)
    changed = _with_hooks(settings, agent, None if args.undo else _command(args))
    indent = found[1] if (found := re.search(r"\n([ \t]+)", before)) else "  "
    after = json.dumps(changed, indent=indent, ensure_ascii=False) + "\n"
    edits = {path: (before, after)} if changed != settings else {}
    config = openviking.config_path(args.config).resolve()
    if args.learn:
        edits |= _provider_edit(config, args)
    skill_folder = given.absolute().parent / "skills" / skill.NAME
    skill_edits = skill.edits(skill_folder, _skill_files(args), undo=args.undo)
    diff = "".join(_diff(file, *texts) for file, texts in (edits | skill_edits).items())
    if not args.dry_run:
        for file, (_, text) in (edits | skill_edits).items():
            if file in skill_edits and args.undo:
                _remove(file, skill_folder)
            else:
                _write(file, text)
    out.result(
        {"path": str(path), "changed": bool(diff and not args.dry_run), "diff": diff}, diff.rstrip()
    )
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
        out.notice(
            f"Learning runs {args.agent} in the background, which spends your allowance: at most "
            "300,000 tokens a day, unless vlm.daily_tokens says otherwise."
        )
        if not shutil.which(agent.program):
            out.notice(
                f"`{agent.program}` is not on PATH. Install it, or give its path as vlm.command."
            )
    elif not (args.undo or args.url or provider.has_model(provider.read(config))):
        out.notice(
            f"Most rules need a model. Start the skill {skill.NAME} in {args.agent} to learn "
            "your history, or add --learn to learn in the background. Both spend your allowance."
        )


# This is only its help. `main` runs hook.py without the parser, because an agent waits for it.
HOOK = Subcommand("hook", "handle one event of an agent, from stdin; always exits 0", _AGENT_FLAGS)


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


def outdated_hooks() -> Iterator[openviking.Check]:
    """For `ov doctor`: the agents that have some of our hooks, and lack others."""
    for agent in AGENTS.values():
        path = _usual_file(agent).expanduser()
        try:
            hooks = _read(path, agent)[1].get("hooks") or {}
        except ConfigError:
            continue
        missing = [event for event in agent.events if not _has_ours(hooks.get(event, []))]
        if 0 < len(missing) < len(agent.events):
            detail = (
                f"{path} has no hook for {', '.join(missing)}, so advice comes late or not at all. "
                f"Run `ov connect {agent.name}` again, with the flags that you gave it before."
            )
            yield openviking.Check("hooks", False, detail)


def _has_ours(groups: list[dict[str, Any]]) -> bool:
    handlers = (handler for group in groups for handler in group.get("hooks", []))
    return any(_OURS.fullmatch(str(handler.get("command"))) for handler in handlers)


def _usual_file(agent: Agent) -> Path:
    return Path(os.environ.get(agent.folder_variable) or agent.folder, agent.settings_file)


def _command(args: Namespace) -> str:
    # Whatever is wrong must show now: the hook itself never complains aloud.
    open_workspace(args).close()
    openviking.LightClient(args.workspace, config=args.config, url=args.url)
    project = args.project and scope_of(args)["project"]
    return _line(args, ["hook", args.agent], project=project, budget=args.budget)


def _skill_files(args: Namespace) -> dict[str, str]:
    """The skill works where the hooks do. It sends no history to a server."""
    project = scope_of(args)["project"] if args.project and not args.undo else "."
    learn, handbook = (_line(args, [name], project=project) for name in ("learn", "handbook"))
    return skill.files(learn, handbook, None if args.url else args.agent)


def _line(
    args: Namespace, subcommand: list[str], project: str | None, budget: int | None = None
) -> str:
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
        name: path and Path(path).expanduser().absolute() for name, path in files.items()
    }
    flags |= {name: value for name, value in scope.items() if value != "default"}
    flags |= {"project": project, "url": args.url, "budget": budget}
    for name, value in flags.items():
        if value not in (None, ""):
            words += (
                [f"--{name}={value}"] if str(value).startswith("-") else [f"--{name}", str(value)]
            )
    return command_line(words, args.agent, sys.platform)


def command_line(words: list[str], agent: str, platform: str) -> str:
    """The line for the agent's shell. In PowerShell, a quoted program is only a string."""
    if not (platform == "win32" and AGENTS[agent].uses_powershell_on_windows):
        return shlex.join(words)
    quoted = [word if _PLAIN.fullmatch(word) else _in_quotes(word) for word in words]
    # With nothing to quote, the line also runs in cmd.exe, which Codex falls back on.
    return " ".join(quoted if quoted[0] == words[0] else ["&", *quoted])


def _in_quotes(word: str) -> str:
    """PowerShell takes typographic quotes for plain ones, and any of them doubled for itself."""
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", word) + "'"


def _with_hooks(settings: dict[str, Any], agent: Agent, command: str | None) -> dict[str, Any]:
    """Everything else keeps its place, and so do ours: Codex trusts a hook by its position."""
    hooks = dict(settings.get("hooks") or {})
    for event, seconds in agent.events.items():
        wanted = [{"type": "command", "command": command, "timeout": seconds}] if command else []
        groups = []
        for group in hooks.get(event, []):
            handlers = []
            for handler in group.get("hooks", []):
                is_ours = _OURS.fullmatch(str(handler.get("command")))
                handlers += ([wanted.pop()] if wanted else []) if is_ours else [handler]
            if not group.get("hooks") or handlers:
                groups.append(group | {"hooks": handlers} if handlers else group)
        groups += [{"hooks": wanted}] if wanted else []
        if groups:
            hooks[event] = groups
        elif hooks.get(event):
            del hooks[event]
    if hooks or not settings.get("hooks"):
        return settings | {"hooks": hooks} if hooks else settings
    return {key: value for key, value in settings.items() if key != "hooks"}


def _read(path: Path, agent: Agent) -> tuple[str, dict[str, Any]]:
    try:
        text = path.read_text(encoding="utf-8-sig") if path.exists() else ""
        settings = json.loads(text) if text.strip() else {}
        _with_hooks(settings, agent, "a trial of its shape")
    except (OSError, ValueError, RecursionError) as error:
        raise ConfigError(f"{path} is left as it is, because it cannot be read: {error}") from None
    except (AttributeError, TypeError):
        raise ConfigError(
            f"{path} is left as it is, because it is not shaped as settings are."
        ) from None
    return text, settings


def _remove(path: Path, folder: Path) -> None:
    """Its folders go too, up to `folder`, once they are empty."""
    try:
        path.unlink()
    except OSError as error:
        raise ConfigError(f"Cannot remove {path}: {error.strerror}.") from None
    for each in (path.parent, folder):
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
