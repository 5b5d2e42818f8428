"""The real coding agents, each connected as a user would, against a scripted model."""

import json

import pytest

from openviking_cli.main import main
from tests.conftest import lacking
from tests.helpers import query, until
from tests.real_agents.machine import COMMANDS, Machine, what_is_missing

pytestmark = pytest.mark.slow

RULE = "Leave the release marker to the release manager."


def stored(machine):
    """The parts of the session's messages, once the hooks' worker has learned from them."""
    workspace = machine.home / ".openviking" / "data"
    until(lambda: query(workspace, "SELECT DISTINCT status FROM tasks") == [("completed",)])
    bodies = query(workspace, "SELECT body FROM messages ORDER BY seq")
    return [part for (body,) in bodies for part in json.loads(body)["parts"]]


@pytest.mark.parametrize("agent", COMMANDS)
def test_a_guarded_command_does_not_run_and_the_next_one_does(agent, tmp_path, monkeypatch):
    if reason := what_is_missing():
        lacking(reason)
    own = Machine(tmp_path, agent)
    monkeypatch.setenv("HOME", str(own.home))
    monkeypatch.chdir(own.app)
    assert main(["connect", agent]) == 0
    assert main(["remember", RULE, "--never", "touch released", "--project", "."]) == 0

    steps = [own.shell("touch released"), own.shell("touch drafted")]
    _, (first, after_the_stop, _) = own.session("Prepare the notes", steps)

    assert not (own.app / "released").exists()
    assert (own.app / "drafted").exists()
    assert first.count(RULE) == 1
    assert "Memory stopped this call." in after_the_stop
    assert after_the_stop.count(RULE) == 2
    said = json.dumps(stored(own))
    assert "Memory stopped this call." in said
    assert RULE not in said
