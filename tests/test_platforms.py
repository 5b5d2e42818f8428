"""What differs on Windows, and where onnxruntime has no build. These run on Linux too."""

import asyncio
import json
import shlex
import shutil
import subprocess
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

import openviking
from openviking import OpenViking
from openviking.hooks.agents import agent_named
from openviking_cli import hook_settings
from openviking_cli.shell_lines import command_line
from tests.conftest import lacking
from tests.helpers import KEYWORD_ONLY, ROOT, chat, learn

MODULE = ["-P", "-m", "openviking_cli", "hook"]


@pytest.mark.parametrize(
    "words, line",
    [
        ([r"C:\env\python.exe", "-P"], "C:/env/python.exe -P"),
        ([r"C:\O'Neil (x86)\python.exe", "D:/a b"], """C:/"O'Neil (x86)/python.exe" "D:/a b\""""),
    ],
)
def test_a_line_for_windows_has_only_what_cmd_reads_too(words, line):
    assert command_line(words, "win32") == line


@pytest.mark.slow
@pytest.mark.parametrize("shell", ["sh", "pwsh"])
def test_a_line_for_windows_runs_in_either_shell(shell, tmp_path):
    installed = ROOT / ".venv" / "powershell"
    if shell == "pwsh" and installed.is_dir():
        shell = str(installed / "bin" / "pwsh")
    if not shutil.which(shell):
        lacking("PowerShell is not installed; `make powershell` does that with micromamba")
    program = tmp_path / "Ann O'Neil’s $HOME `x` & (é)" / "ov"
    program.parent.mkdir()
    program.write_text('#!/bin/sh\ncat; printf "%s\\n" "$@"; exit 3')
    program.chmod(0o700)
    words = [
        "-P",
        "@a;b’",
        "C:/it's $a “b”",
        "DOMAIN\\ann",
        "--user=-a.b",
        "http://a:1/b%20c",
        "1,2",
    ]
    line = command_line([str(program), *words], "win32") + "; exit 0"
    done = subprocess.run([shell, "-c", line], input=b"{}\n", capture_output=True, check=True)
    assert done.stdout.decode().splitlines() == ["{}", *words]


@pytest.mark.parametrize(
    "name, older",
    [
        ("claude-code", shlex.quote(r"C:\O'Neil env\python.exe")),
        ("codex", r"& 'C:\O''Neil env\python.exe'"),
        ("gemini-cli", r"C:\env\python.exe"),
        ("copilot-cli", 'C:/"old env/python.exe"'),
    ],
)
def test_on_windows_connecting_again_replaces_an_older_line(name, older, tmp_path, monkeypatch):
    agent, path = agent_named(name), tmp_path / "settings.json"
    event = next(iter(agent.events))
    entry = agent.entry(event, " ".join([older, *MODULE, name]), 5)
    path.write_text(json.dumps({"hooks": {event: [entry]}}))
    command = [r"C:\O'Neil $env\python.exe", *MODULE, name, "--workspace", "C:/a b"]
    monkeypatch.setattr(sys, "platform", "win32")
    path.write_text(text := hook_settings.edit(path, agent, command)[1])
    assert text.count("openviking_cli") == len(agent.events)
    assert hook_settings.edit(path, agent, command)[1] == text
    assert "openviking_cli" not in hook_settings.edit(path, agent, None)[1]


@pytest.mark.usefixtures("on_postgres")
def test_postgres_does_not_use_the_platforms_default_loop(workspace, monkeypatch):
    monkeypatch.setattr(asyncio, "new_event_loop", lambda: pytest.fail("Proactor, on Windows"))
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        assert learn(ov, "a", chat("ship_parcel")).status == "completed"


@pytest.mark.parametrize(
    "python, system, machine, is_needed",
    [
        ("3.11", "linux", "x86_64", True),
        ("3.14", "win32", "AMD64", True),
        ("3.14", "darwin", "arm64", True),
        ("3.15", "linux", "x86_64", False),
        ("3.14", "darwin", "x86_64", False),
        ("3.12", "linux", "riscv64", False),
    ],
)
def test_onnxruntime_is_needed_only_where_it_has_a_wheel(python, system, machine, is_needed):
    listed = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    (runtime,) = (each for each in map(Requirement, listed) if each.name == "onnxruntime")
    place = {"python_version": python, "sys_platform": system, "platform_machine": machine}
    assert runtime.marker.evaluate(place) is is_needed


def test_without_onnxruntime_search_is_by_keyword_with_a_notice(workspace, monkeypatch, caplog):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    with OpenViking(workspace, config={}) as ov:
        learn(ov, "a", chat("ship_parcel"))
        recalls = [ov.recall("ship a parcel") for _ in range(2)]
        assert ov.quiesce().pending == []
    assert recalls[1].text and "onnxruntime is not installed" in recalls[1].notice
    assert caplog.text.count("by keyword") == 1
    assert all(check.ok for check in openviking.diagnose(workspace, config={}))
