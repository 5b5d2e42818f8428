"""find and recall."""

import os
import shutil

import pytest

from openviking import InputError, OpenViking
from tests.helpers import EXAMPLES, KEYWORD_ONLY, chat, learn, lessons, names, run_ov


@pytest.fixture
def learned(builtin):
    builtin.import_transcripts(EXAMPLES)
    return builtin


def test_a_completed_task_is_findable_by_keyword_at_once(builtin):
    learn(builtin, "a", chat("ship_parcel"))
    (hit,) = builtin.find("shipping parcels")
    assert (hit.kind, hit.uri) == (
        "experience",
        "viking://user/default/memories/experiences/ship_parcel.md",
    )
    assert 0 < hit.score <= 1
    assert hit.content.startswith("## Situation")
    assert names(h.uri for h in builtin.find("parcel", kind="trajectory")) == ["ship_parcel"]


@pytest.mark.parametrize(
    "query", ['"refund', "refund AND (order", "text:refund/*", "-refund^2 ~", "refund\ud800"]
)
def test_operators_in_a_query_are_text(learned, query):
    assert names([learned.find(query)[0].uri]) == ["refund_order"]


def test_chinese_is_searchable(builtin):
    learn(builtin, "a", chat("ship_parcel", "请帮我把包裹寄到北京"))
    learn(builtin, "b", chat("reset_password", "我想重置密码"))
    assert names(hit.uri for hit in builtin.find("寄包裹")) == ["ship_parcel"]


@pytest.mark.parametrize("budget", [0, 30, 120, 200, 800])
def test_recall_gives_whole_lessons_within_its_budget(learned, budget):
    recalled = learned.recall("refund an order", budget)
    assert len(recalled.text) / 3.5 <= recalled.tokens <= budget
    assert bool(recalled.text) == (budget >= 120)
    whole = {text for name in names(recalled.uris) for text in lessons(learned, name)}
    assert {line[2:] for line in recalled.text.split("\n") if line.startswith("- ")} <= whole
    assert all(uri in recalled.text for uri in recalled.uris)


def test_bad_queries(learned):
    assert learned.recall("the moons of Jupiter").text == ""
    for arguments in ((" ",), ("x", 0)):
        with pytest.raises(InputError):
            learned.find(*arguments)


def test_vectors_find_what_shares_no_word(local_model, workspace):
    query = "reimburse purchase, product shattered"
    with OpenViking(workspace) as ov:
        ov.import_transcripts(EXAMPLES)
        assert names([ov.find(query)[0].uri])[0] in ("refund_order", "create_return")
        assert ov.recall("the moons of Jupiter").text == ""
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        assert ov.find(query) == []


def test_without_the_model_keywords_serve_with_one_notice(workspace, tmp_path):
    env = {**os.environ, "HF_HOME": str(tmp_path / "empty"), "HF_HUB_OFFLINE": "1"}
    done = run_ov("import", EXAMPLES, "--workspace", workspace, env=env)
    assert (done.returncode, done.stderr.count("keyword only")) == (0, 1)
    found = run_ov("find", "refund", "--workspace", workspace, env=env)
    assert "refund_order" in found.stdout
    assert found.stderr.count("keyword only") == 1


def test_a_deleted_index_comes_back_the_same(server, workspace):
    dense = {"provider": "openai", "model": "m", "api_base": server.api_base}
    config = {"embedding": {"batch_size": 4, "dense": dense}}
    with OpenViking(workspace, config=config) as ov:
        ov.import_transcripts(EXAMPLES)
        before = ov.find("refund an order")
    assert max(map(len, server.embedding_inputs)) == 4
    shutil.rmtree(workspace / ".index")
    with OpenViking(workspace, config=config) as ov:
        assert [hit.uri for hit in ov.find("refund an order")] == [hit.uri for hit in before]


def test_a_reader_sees_what_another_client_learns(builtin, workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as reader:
        for name in ("ship_parcel", "weigh_parcel"):
            learn(builtin, name, chat(name))
            assert name in reader.find(name)[0].uri
