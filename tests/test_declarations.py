"""What one `@operation` gives, beyond what test_api.py shows of the operations themselves."""

import inspect
import re
import subprocess
import sys

import pytest

from openviking import AsyncOpenViking, OpenViking
from openviking.client.declaration import Tool, declarations, operation
from openviking.client.sync import Operations
from tests.helpers import ROOT

ROUTED = [each for each in declarations(Operations) if each.route]

PROGRAM = """
from typing import Protocol, assert_type
from openviking import AsyncOpenViking, Decision, OpenViking, Pin

class Pins(Protocol):
    def pin(self, card: str) -> Pin: ...

async def use(ov: OpenViking, twin: AsyncOpenViking) -> Pins:
    assert_type(ov.pin("card", 3, pinned=False), Pin)
    assert_type(await twin.pin(card="card"), Pin)
    assert_type(await twin.approve(1, 2), Decision)
    assert_type(OpenViking.forget_user(ov, dry_run=True).done, bool)
    ov.pin("card", pinned="no")  # type: ignore[arg-type]
    await twin.pin("card", pined=False)  # type: ignore[call-arg]
    twin.pin("card")  # type: ignore[unused-coroutine]
    return ov

class Logged(OpenViking):
    def pin(self, card: str, lesson: int | str | None = None, *, pinned: bool = True) -> Pin:
        return super().pin(card, lesson, pinned=pinned)
"""


@pytest.mark.slow
def test_a_type_checker_knows_both_clients_methods():
    """Each `type: ignore` is an error that it must find, since it reports one that is unused."""
    command = [sys.executable, "-m", "mypy", "--strict", "--config-file=", "-c", PROGRAM]
    done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT)
    assert done.returncode == 0, done.stdout


def test_the_async_client_has_coroutines_with_the_same_signatures():
    assert inspect.iscoroutinefunction(AsyncOpenViking.pin)
    assert not inspect.iscoroutinefunction(OpenViking.pin)
    assert inspect.signature(AsyncOpenViking.pin) == inspect.signature(OpenViking.pin)
    assert AsyncOpenViking.pin.__doc__ == OpenViking.pin.__doc__


@pytest.mark.parametrize("declared", ROUTED, ids=lambda each: each.name)
def test_a_declaration_names_only_parameters_of_its_method(declared):
    route = declared.route
    documented = (inspect.getdoc(declared.function) or "").partition("\nArgs:")[2]
    named = {*route.names, *route.types, *route.defaults}
    named.update(re.findall(r"^ {4}(\w+):", documented, re.MULTILINE))
    if tool := route.tool:
        named.update(tool.takes or (), tool.types, tool.defaults, tool.fixed)
    assert named <= set(declared.signature.parameters)
    assert declared.summary or route.handwritten


def test_an_operation_for_the_root_key_cannot_be_a_tool():
    with pytest.raises(TypeError, match="root key"):
        operation("GET /keys", "keys", key="root", tool=Tool())
