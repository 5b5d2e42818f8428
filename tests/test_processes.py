"""A client goes on working in a forked child, and while the interpreter exits."""

import json
import subprocess
import sys

import pytest

from tests.helpers import KEYWORD_ONLY, PATIENCE, ROOT, query

pytestmark = pytest.mark.slow

OPENING = """
import atexit, json, os, sys
from openviking import OpenViking
from tests.helpers import chat, learn
ov = OpenViking(sys.argv[1], config=json.loads(sys.argv[2]))
"""


def run(program, workspace, config):
    command = [
        sys.executable,
        "-W",
        "ignore",
        "-c",
        OPENING + program,
        workspace,
        json.dumps(config),
    ]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE, cwd=ROOT)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout.split()


def test_a_child_learns_its_commits_and_calls_the_hooks(workspace):
    program = """
ov.add_hook("completed", lambda info: print(info.session_id, flush=True))
learn(ov, "before", chat("ship_parcel"))
if not (child := os.fork()):
    learn(ov, "child", chat("refund_order"))
    print(len(ov.find("refund")))
    ov.close()
    sys.exit()
assert os.waitpid(child, 0)[1] == 0
learn(ov, "after", chat("ship_parcel"))
ov.close()
"""
    assert run(program, workspace, KEYWORD_ONLY) == ["before", "child", "1", "after"]
    assert query(workspace, "PRAGMA integrity_check") == [("ok",)]


def test_a_close_at_exit_finishes_the_work(workspace, server):
    program = """
atexit.register(ov.close)
ov.session("a").add_messages(chat("ship_parcel"))
ov.session("a").commit()
"""
    run(program, workspace, server.config())
    assert query(workspace, "SELECT status FROM tasks") == [("completed",)]
