"""Comparing the two consolidation modes on the same sessions."""

import pytest

from openviking import InputError
from tests.helpers import chat, entry, replying, run_ov, write_config, write_sessions


@pytest.fixture
def sessions(tmp_path, server):
    server.script = replying(["ship"], entry("ship", "Tape it."))
    return write_sessions(tmp_path / "s.jsonl", [chat("f", f"Case {n}.") for n in range(6)])


def test_both_modes_learn_the_same_sessions_and_the_memory_is_left_alone(
    sessions, open_llm, server, workspace
):
    ov = open_llm(memory={"review": True})
    single, batch = ov.compare(sessions, limit=5)
    calls = [each.report.telemetry["summary"]["llm"]["calls"] for each in (single, batch)]
    assert (calls, len(server.requests)) == ([10, 6], 16)
    assert single.cards == batch.cards == {"ship": ["Tape it."]}
    assert not workspace.exists()
    with pytest.raises(InputError, match="twice"):
        ov.compare("-")


def test_it_counts_against_the_daily_limit(sessions, open_llm, server):
    ov = open_llm(daily_tokens=1)
    for _ in range(2):
        assert all(each.report.pending for each in ov.compare(sessions))
    assert (len(server.requests), ov.status().sessions) == (1, 0)


def test_the_command_asks_before_it_spends(sessions, server, tmp_path, workspace):
    flags = ["--config", write_config(tmp_path / "c", server.config()), "--workspace", workspace]
    refused = run_ov("compare", sessions, *flags, input="n\n")
    assert (refused.returncode, server.requests) == (1, [])
    assert "6 sessions in both modes" in refused.stderr
    done = run_ov("compare", sessions, "--limit", "5", "--yes", *flags)
    assert "model calls a session 2.00 1.20" in " ".join(done.stdout.split())
