"""Every way to read memory goes through one reader, and so they agree."""

import json
import re
import uuid

import pytest

from openviking import LightClient, OpenViking, handle_hook
from openviking.domain.uris import Scope
from openviking.store import documents
from openviking.store.scopes import find_scope
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    PATIENCE,
    chat,
    condition,
    learn,
    names,
    teach,
    tool,
    user,
    write_card,
    write_config,
)

PITFALL = "gift cards cannot receive refunds"
PARAPHRASE = "I'd like to be reimbursed"
# Whether each brings the refund card by its words.
PROMPTS = {
    "I want a refund": True,
    "can I get my money back": True,
    "Please refund my order.": True,
    "yes, go on": False,
    "do 1, 2 and 5": False,
    "What is the capital of France?": False,
    PARAPHRASE: False,
}


@pytest.fixture(autouse=True)
def patient(monkeypatch):
    for name in ("_MAKING_SECONDS", "SERVER_SECONDS", "MEANING_SECONDS"):
        monkeypatch.setattr(f"openviking.hooks.origin.{name}", PATIENCE)


@pytest.fixture
def config(tmp_path):
    return str(write_config(tmp_path / "ov.conf", KEYWORD_ONLY))


def hooked(prompt, workspace, config, **options):
    """What a hook adds to a prompt, in a new session that has had its brief."""
    where = {"workspace": str(workspace), "config": config, "project": "default", **options}
    event = {"session_id": uuid.uuid4().hex, "prompt": prompt}
    handle_hook(event | {"hook_event_name": "SessionStart"}, "claude-code", **where)
    return handle_hook(event | {"hook_event_name": "UserPromptSubmit"}, "claude-code", **where)


def advised(ov, prompt):
    session_id = uuid.uuid4().hex
    ov.brief(session_id=session_id)
    return ov.advise([user(prompt)], session_id=session_id).text


@pytest.mark.slow
def test_recall_advice_and_the_hooks_agree(builtin, workspace, config):
    builtin.import_transcripts(EXAMPLES)
    for prompt, is_asked in PROMPTS.items():
        advice = advised(builtin, prompt)
        recalled = builtin.recall(prompt).text
        assert (PITFALL in advice) == is_asked, prompt
        assert bool(advice) == is_asked, prompt
        assert (PITFALL in recalled) == is_asked, prompt
        assert hooked(prompt, workspace, config) == advice
        assert LightClient(workspace, config=config).recall(prompt) == recalled


def test_a_replay_advises_the_same_prompts(builtin, tmp_path):
    failed = tool("refund_order", {"to": "gift"}, f"Error: {PITFALL}")
    mended = tool("refund_order", {"to": "visa"}, call_id="c2")
    first = [user("Can I get my money back?", created_at="2026-01-01T09:00:00Z"), *failed, *mended]
    later = [[user(prompt, created_at="2026-02-01T09:00:00Z")] for prompt in PROMPTS]
    sessions = [{"id": f"s{n}", "messages": each} for n, each in enumerate([first, *later])]
    (history := tmp_path / "history.json").write_text(json.dumps(sessions))
    assert builtin.replay(history).advised_prompts == sum(PROMPTS.values())


def test_a_request_is_matched_by_its_meaning(local_model, workspace):
    with OpenViking(workspace) as ov:
        ov.import_transcripts(EXAMPLES)
        for prompt, is_asked in (PROMPTS | {PARAPHRASE: True}).items():
            assert (PITFALL in advised(ov, prompt)) == is_asked, prompt
            assert bool(advised(ov, prompt)) == is_asked, prompt


def test_a_card_with_no_request_is_matched_by_its_meaning_too(local_model, workspace):
    write_card(workspace, "refund_order", "Refund only to the original payment method.")
    write_card(workspace, "ship_parcel", "Tape the box twice.")
    with OpenViking(workspace) as ov:
        assert names(ov.advise([user("can I get my money back")]).uris) == ["refund_order"]
        assert ov.advise([user("When do you open on Sundays?")]).text == ""


def test_a_hook_asks_a_server_what_a_prompt_means(local_model, serve, workspace, config, tmp_path):
    with OpenViking(workspace) as ov:
        ov.import_transcripts(EXAMPLES)
    assert hooked(PARAPHRASE, workspace, config) == ""
    api = serve({})
    assert PITFALL in hooked(PARAPHRASE, workspace, config)
    assert PITFALL in hooked(PARAPHRASE, tmp_path / "laptop", config, url=api.url)
    assert hooked("yes, go on", workspace, config) == ""


def test_no_secret_of_a_prompt_is_sent_to_be_embedded(server, serve, workspace, config, tmp_path):
    prompt = "Ship a parcel with DB_PASSWORD=zq9secret7x today."
    write_card(workspace, "ship_parcel", "Tape the box twice.")
    with OpenViking(workspace, config={"embedding": server.embedding()}) as ov:
        ov.sync_index()
        assert "Tape" in advised(ov, prompt)
    # This server removes no secret itself, so the hook must have.
    api = serve({"embedding": server.embedding(), "redaction": {"enabled": False}})
    assert "Tape" in hooked(f"{prompt} Thanks.", tmp_path / "laptop", config, url=api.url)
    sent = [text for texts in server.embedding_inputs for text in texts if "today" in text]
    assert len(sent) == 2
    assert "zq9secret7x" not in "".join(sent)


@pytest.mark.parametrize(
    ("name", "asked", "other"),
    [
        ("退款订单", "我要把订单退款", "明天天气怎么样"),
        ("bestellung_stornieren", "Bestellung stornieren!", "Ja, mach weiter"),
    ],
)
def test_a_request_is_matched_in_any_language(open_llm, server, name, asked, other):
    ov = open_llm()
    teach(ov, server, "a", condition(name, "30 Tage / 30 天"))
    assert "30 Tage" in advised(ov, asked)
    assert advised(ov, other) == ""


def test_among_many_cards_one_word_is_no_request(builtin, workspace):
    write_card(workspace, "switch_branch", "Fetch first.")
    builtin.sync_index()
    assert "Fetch" in advised(builtin, "Switch it.")
    for number in range(40):
        write_card(workspace, f"tend_plant{number}", "Water it.")
    builtin.sync_index()
    assert advised(builtin, "Switch it.") == ""
    assert "Fetch" in advised(builtin, "Switch the branch.")


def test_all_that_a_person_wrote_comes_within_the_budget_and_the_rest_next_time(builtin, workspace):
    rules = [f"Rule {n} of the depot is that every box gets label number {n}." for n in range(60)]
    write_card(workspace, "ship_parcel", *rules)
    builtin.sync_index()
    prompts = ("Ship a parcel.", "Ship the parcel.", "Ship that parcel.")
    told = [builtin.advise([user(each)], session_id="s").text for each in prompts]
    assert re.findall(r"^- (.*)", "\n".join(told), re.MULTILINE) == rules
    assert told[2] == ""


@pytest.mark.slow
def test_a_harmful_card_s_learned_lessons_reach_nobody(builtin, workspace, config):
    builtin.import_transcripts(EXAMPLES)
    with builtin._engine.ledger.write() as db:
        refund = documents.find(db, find_scope(db, Scope()), "experience", "refund_order")
        documents.flag(db, refund.id, harmful=True)
    prompt = "Please refund my order."
    assert PITFALL not in advised(builtin, prompt)
    assert PITFALL not in builtin.recall(prompt).text
    assert PITFALL not in hooked(prompt, workspace, config)
    assert PITFALL not in LightClient(workspace, config=config).recall(prompt)
    assert any(PITFALL in hit.content for hit in builtin.find(prompt))


def test_an_expired_lesson_is_not_recalled(builtin, workspace):
    write_card(workspace, "ship_parcel", "Use the side door. (until 2020-01-01)", "Tape it.")
    builtin.sync_index()
    for text in (builtin.recall("ship a parcel").text, advised(builtin, "Ship a parcel.")):
        assert "Tape it." in text
        assert "side door" not in text


def test_a_rule_that_two_sources_have_is_told_once(workspace):
    rule = "Never refund more than was paid."
    with OpenViking(workspace, config=KEYWORD_ONLY | {"memory": {"shared_experience": True}}) as ov:
        ann = ov.for_user("ann")
        learn(ann, "a", chat("f"))
        ov.remember(rule, share=True)
        ov.remember("Greet each customer by name.", share=True)
        ann.remember(rule)
        assert ann.brief(session_id="s").text.count(rule) == 1
        assert names(ann.brief().uris) == ["profile", "shared_rules"]
        assert ann.recall("refund more than was paid").text.count(rule) == 1
        assert ann.advise([user("Greet each customer.")], session_id="s").text == ""
        assert "Greet" in ann.advise([user("Greet each customer.")], session_id="t").text
