"""benchmarks/tau2, and the example of an agent's loop."""

import json
import runpy

import pytest
from openai import OpenAI

from benchmarks.tau2 import workload
from benchmarks.tau2.__main__ import main
from openviking import OpenViking
from openviking.testing import Response
from tests.helpers import KEYWORD_ONLY, ROOT, chat, entry, names, write_config, write_sessions

BATCH = {"agent_experience_consolidation_mode": "batch"}


@pytest.fixture
def prepare(server, tmp_path, monkeypatch):
    """Six runs in τ-bench's shape, of which one failed."""
    actions = ["ship_parcel", "pay_bill", "close_account"] * 2
    runs = [
        {
            "task_id": n,
            "trial": 0,
            "reward": float(n > 0),
            "info": {},
            "traj": chat(name, f"Case {n}."),
        }
        for n, name in enumerate(actions)
    ]
    (train := tmp_path / "train.json").write_text(json.dumps(runs))
    monkeypatch.setattr("openviking.store.sessions.imports.SILENT_SECONDS", 60)

    def run(*flags, memory=None):
        config = write_config(tmp_path / "ov.conf", server.config() | {"memory": memory or {}})
        monkeypatch.setenv("OPENVIKING_CONFIG_FILE", str(config))
        return main([str(train), "--out", str(tmp_path / "out"), *flags])

    return run


def artifact(tmp_path):
    return json.loads((tmp_path / "out/tau2.json").read_text())


@pytest.mark.parametrize("memory", [{}, BATCH | {"agent_experience_batch_max_trajectories": 4}])
@pytest.mark.parametrize("remote", [False, True])
def test_strict_preflight_fails_before_any_call(
    prepare, serve, server, tmp_path, capsys, memory, remote
):
    if remote:
        api = serve(server.config() | {"memory": memory})
        assert prepare("--strict-preflight", "--url", api.url, memory=BATCH) == 2
    else:
        assert prepare("--strict-preflight", memory=memory) == 2
    assert (server.requests, (tmp_path / "out").exists()) == ([], False)
    assert ("is 4 in" if memory else "is 'per_trajectory' in") in capsys.readouterr().err


def test_by_default_it_takes_successes_in_batches_of_five(prepare, server, tmp_path):
    assert prepare("--strict-preflight", memory=BATCH) == 0
    ((mode, run),) = artifact(tmp_path)["modes"].items()
    assert (mode, run["calls"]) == ("batch", {"extraction": 5, "single": 0, "batch": 1})
    assert [
        run[n] for n in ("sessions", "skipped_unsuccessful", "trajectories", "experiences")
    ] == [5, 1, 5, 3]
    assert (run["tokens"]["input"] > 0, artifact(tmp_path)["flags"]) == (True, [])
    assert (prepare(), len(server.requests)) == (2, 6)


@pytest.mark.parametrize("remote", [False, True])
def test_a_comparison_flags_a_batch_that_merges_everything(
    prepare, serve, server, tmp_path, remote
):
    merged = {"experiences": [entry("everything", "Do it.", labels=[f"T{n}" for n in range(1, 6)])]}
    server.script = lambda request: merged if request.kind == "batch" else None
    assert prepare("--compare", *(["--url", serve(server.config()).url] if remote else [])) == 0
    found = artifact(tmp_path)
    assert found["flags"] == [
        "Granularity drift: 3 cards one at a time, 1 in batches.",
        "All 5 trajectories of a batch went to everything: close_account, pay_bill, ship_parcel.",
    ]
    assert (found["modes"]["per_trajectory"]["calls"]["single"], len(found["mismatches"])) == (5, 1)
    assert found["modes"]["batch"]["actual_config"].items() >= found["expected_config"].items()
    assert "Model calls" in (tmp_path / "out/tau2.svg").read_text()


def test_a_run_with_failures_says_so(prepare, server, tmp_path):
    server.script = lambda request: "Not JSON."
    assert (prepare(), len(artifact(tmp_path)["modes"]["batch"]["failures"])) == (1, 5)


@pytest.mark.parametrize(("mode", "most"), [("per_trajectory", 28_000), ("batch", 17_000)])
def test_the_baseline_s_workload_stays_within_its_characters(
    open_llm, server, data, tmp_path, mode, most
):
    server.script = workload.Script(delay=0)
    sessions = workload.sessions(data / "tau-airline-train.json")
    report = (ov := open_llm(mode)).import_transcripts(
        write_sessions(tmp_path / "s.jsonl", sessions)
    )
    intents = set(names(each.uri for each in ov.ls("trajectory")))
    assert (report.completed, ov.status().trajectories, ov.status().experiences) == (
        21,
        42,
        len(intents),
    )
    assert sum(map(workload.characters, server.requests)) / 21 <= most


def test_the_example_measures_an_agent_with_and_without_memory(workspace, server):
    def agent(request):
        """It follows a lesson if it is given one, and otherwise learns by failing."""
        messages = request.body["messages"]
        steps = ["refund_order", "create_return", "refund_order"][
            "create_return" in messages[0]["content"] :
        ]
        if not (left := steps[sum(each["role"] == "tool" for each in messages) :]):
            return Response(
                body={"choices": [{"message": {"role": "assistant", "content": "Done."}}]}
            )
        call = {
            "id": str(len(messages)),
            "type": "function",
            "function": {"name": left[0], "arguments": "{}"},
        }
        return Response(
            body={"choices": [{"message": {"role": "assistant", "tool_calls": [call]}}]}
        )

    server.script = agent
    example = runpy.run_path(ROOT / "examples/agent_loop.py")
    llm = OpenAI(base_url=server.api_base, api_key="none")
    with llm, OpenViking(workspace, config=KEYWORD_ONLY | example["CONFIG"]) as ov:
        assert example["compare"](llm, "scripted", ov) == {"without memory": 0, "with memory": 1}
