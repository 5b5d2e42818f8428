"""What differs on Windows, and where onnxruntime has no build. These run on Linux too."""

import asyncio
import sys
import tomllib

import pytest
from packaging.requirements import Requirement

import openviking
from openviking import OpenViking
from openviking_cli.hook_settings import _OURS, command_line
from tests.helpers import KEYWORD_ONLY, ROOT, chat, learn

HOOK = ["-P", "-m", "openviking_cli", "hook", "codex"]
REST = " ".join(HOOK)


@pytest.mark.parametrize(
    "words, line",
    [
        ([r"C:\env\python.exe", *HOOK], rf"C:\env\python.exe {REST}"),
        ([r"C:\My Env\python.exe", *HOOK], rf"& 'C:\My Env\python.exe' {REST}"),
        ([r"C:\O'Neil\python.exe", *HOOK], rf"& 'C:\O''Neil\python.exe' {REST}"),
        (["python", *HOOK, "--user", "@a;$b’"], f"python {REST} --user '@a;$b’’'"),
    ],
)
def test_codex_on_windows_gets_a_line_that_powershell_runs(words, line):
    assert command_line(words, "codex", "win32") == line
    assert _OURS.fullmatch(line)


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
