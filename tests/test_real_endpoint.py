"""Opt-in: both modes against a real OpenAI-compatible endpoint.

    OPENVIKING_TEST_API_BASE=http://127.0.0.1:8080/v1 pytest tests/test_real_endpoint.py -s

OPENVIKING_TEST_MODEL, OPENVIKING_TEST_API_KEY and OPENVIKING_TEST_VLM (more [vlm] settings, as
JSON) are optional. It checks the protocol and the lineage, not the worth of the lessons.
"""

import json
import os

import pytest

from openviking import OpenViking
from tests.helpers import KEYWORD_ONLY, agent, tool, user, write_sessions


@pytest.mark.parametrize("mode", ["per_trajectory", "batch"])
def test_a_real_endpoint(workspace, tmp_path, mode):
    vlm = {
        "api_base": os.environ["OPENVIKING_TEST_API_BASE"],
        "model": os.environ.get("OPENVIKING_TEST_MODEL", "default"),
        "api_key": os.environ.get("OPENVIKING_TEST_API_KEY"),
        "context_tokens": 8000,
        "max_output_tokens": 2000,
        "max_concurrent": 1,
        **json.loads(os.environ.get("OPENVIKING_TEST_VLM", "{}")),
    }
    sessions = [
        [user(f"Please {verb} order 17."), *tool(f"{verb}_order", {"id": 17}), agent("Done.")]
        for verb in ("cancel", "refund", "ship")
    ]
    with OpenViking(workspace, config={**KEYWORD_ONLY, "vlm": vlm}) as ov:
        report = ov.import_transcripts(write_sessions(tmp_path / "s.jsonl", sessions), mode=mode)
        for _ in range(3):
            for task in ov.retry():
                task.wait()
        status, tasks = ov.status(), ov.tasks()
        made = {entry.uri for entry in ov.ls("trajectory")}
        cited = {uri for entry in ov.ls() for uri in ov.show(entry.uri).source_trajectories}
    print(
        status, report.telemetry["summary"]["llm"], [(t.attempts, t.error) for t in tasks], sep="\n"
    )
    assert [task.status for task in tasks] == ["completed"] * 3
    assert made
    assert cited <= made
    assert all(task.result["experiences"] or task.result["reason"] for task in tasks)
    bucket = "experience_batch" if mode == "batch" else "experience_single"
    usage = [task.result["telemetry"]["summary"]["llm"]["phase"][bucket] for task in tasks]
    assert any(each["output_tokens"] for each in usage)
