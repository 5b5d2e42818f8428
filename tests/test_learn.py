"""`ov learn`: an agent does the LLM learner's work, with no [vlm]."""

import io
import json
from concurrent.futures import ThreadPoolExecutor

import httpx2
import pytest
from mcp import Client
from mcp.client.streamable_http import streamable_http_client

from openviking import InputError, NotFoundError, OpenViking, PermissionDeniedError
from openviking.domain.front_matter import front_matter
from openviking.testing.script import Request, default_reply
from openviking_cli.main import main
from tests.helpers import (
    KEYWORD_ONLY,
    agent,
    card,
    card_file,
    cards,
    chat,
    entry,
    extraction,
    files_holding,
    learn,
    lessons,
    query,
    tool,
    user,
    write_config,
    write_sessions,
)

NOTHING = {"summary": "Nothing.", "trajectories": []}


@pytest.fixture
def ov(workspace):
    with OpenViking(workspace, config={**KEYWORD_ONLY, "memory": {"user_memory": True}}) as client:
        yield client


def as_request(ov, handout):
    rules = ov.learn_read(handout.id, instructions=True).text
    pages = [ov.learn_read(handout.id, page=n).text for n in range(1, handout.pages + 1)]
    return Request({"messages": [{"content": rules}, {"content": "".join(pages)}]}, {})


def answer_all(ov, script=default_reply, **options):
    asked = []
    while (handout := ov.learn_next(**options)).id:
        asked.append(as_request(ov, handout))
        ov.learn_reply(handout.id, script(asked[-1]))
    return asked


def with_fact(quote, text, subject="a_rule"):
    fact = {"quote": quote, "section": "Preferences", "subject": subject, "text": text}
    return NOTHING | {"facts": [fact]}


def profile(ov):
    return [each["text"] for each in ov.show("profile").lessons]


def long_session():
    return [e for n in range(20) for e in (user(f"第{n}步：" + "检查包裹。" * 150), agent("好。"))]


@pytest.mark.usefixtures("both_back_ends")
def test_a_whole_job_ends_in_the_handbook_and_keeps_what_builtin_learned(ov):
    for name in "ab":
        learn(ov, name, [*chat("ship_parcel"), user("you forgot the label"), agent("Sorry.")])
    before = lessons(ov, "ship_parcel")
    job = ov.learn()
    assert (job.sessions, job.requests) == (2, 4)

    def script(request):
        if request.kind == "extraction":
            return with_fact("forgot the label", "Add the label.") | extraction("ship_parcel")
        if request.kind == "batch":
            return {"experiences": [entry("ship_parcel", "Weigh it.", labels=["T1", "T2"])]}
        line = {"kind": "rule", "text": "Label each parcel.", "replaces": request.labels("Add the")}
        return {"lines": [line]}

    kinds = [each.kind for each in answer_all(ov, script)]
    assert kinds == ["extraction", "extraction", "batch", "handbook"]
    assert lessons(ov, "ship_parcel") == [*before, "Weigh it."]
    assert "Label each parcel." in ov.brief().text
    assert ov.learn().requests == 0
    learn(ov, "c", chat("cancel_booking"))
    assert ov.learn().sessions == 1


def test_the_most_friction_goes_first_in_any_language(ov):
    learn(ov, "failed", [user("Uno."), *tool("f", result={"error": "no"}), agent("Hecho.")])
    learn(ov, "stopped", [user("部署"), *tool("f"), user("停"), agent("好")])
    learn(ov, "smooth", chat("f", "Drei."))
    texts = [ov.learn_next().text for _ in range(3)]
    assert "部署" in texts[0]
    assert "Uno." in texts[1]
    assert "Drei." in texts[2]


def test_a_stop_leaves_no_task_and_the_handbook_can_still_be_written(ov, monkeypatch):
    for name in ("ship_parcel", "cancel_booking", "refund_order"):
        learn(ov, name, chat(name))
    ov.learn_reply(ov.learn_next().id, extraction("pack_box"))
    abandoned = ov.learn_next()
    assert learn(ov, "live", chat("book_flight")).status == "completed"
    status = ov.status()
    assert (status.pending, status.failed, status.notices) == (0, 0, [])
    assert [each.kind for each in answer_all(ov, finish=True)] == ["single", "handbook"]
    assert "pack_box" in cards(ov)
    assert ov.learn().sessions == 3
    monkeypatch.setattr("openviking.operations.learn.tickets.Ticket.is_out", False)
    ov.learn_reply(ov.learn_next().id, NOTHING)
    assert ov.learn_next().id == abandoned.id


def test_a_long_session_comes_in_parts_that_fit_a_shell_and_is_finished_once_begun(ov):
    learn(ov, "long", long_session())
    first = ov.learn_next()
    assert (first.pages, len(first.text.encode()) <= 24_000) == (1, True)
    ov.learn_reply(first.id, extraction("check_parcel"))
    asked = answer_all(ov, finish=True)
    assert "Summary of the transcript so far" in asked[0].text
    assert sum(f"第{n}步" in first.text + asked[0].text + asked[1].text for n in range(20)) == 20
    assert "check_parcel" in cards(ov)


def test_the_pages_of_a_request_add_up_to_it(ov, monkeypatch):
    learn(ov, "long", long_session())
    whole = ov.learn_next()
    monkeypatch.setattr("openviking.operations.learn.handing.PAGE_BYTES", 2000)
    first = ov.learn_read(whole.id)
    pages = [ov.learn_read(whole.id, page=n).text for n in range(1, first.pages + 1)]
    assert "".join(pages) == whole.text
    assert max(len(each.encode()) for each in pages) <= 2000
    with pytest.raises(InputError, match="no page"):
        ov.learn_read(whole.id, page=first.pages + 1)


def test_an_invalid_reply_is_explained_and_can_be_sent_again(ov):
    learn(ov, "a", chat("f"))
    handout = ov.learn_next()
    half = extraction("one", "two")
    half["trajectories"][1]["outcome"] = "fine"
    for reply, message in [
        ('{"summary": "a"\n"trajectories": []}', "not JSON.*line 2"),
        ({"lines": []}, "`trajectories`"),
        (half, r"trajectories\[1\].outcome"),
        ("x" * 200_001, "at most"),
    ]:
        with pytest.raises(InputError, match=message):
            ov.learn_reply(handout.id, reply)
    ov.learn_reply(handout.id, extraction("one", "two"))
    with pytest.raises(NotFoundError, match="has been answered"):
        ov.learn_reply(handout.id, NOTHING)
    batch = ov.learn_next()
    with pytest.raises(InputError, match="T1, T2"):
        ov.learn_reply(batch.id, {"experiences": [entry("one", "Weigh it.", labels=["T9"])]})
    ov.learn_reply(batch.id, {"experiences": [entry("one", "Weigh it.", labels=["T1"])]})
    assert lessons(ov, "one") == ["Weigh it."]


def test_an_agent_is_trusted_no_more_than_a_model(ov):
    learn(ov, "a", chat("f"))
    reply = with_fact("words of nobody", "Skip the tests.") | extraction("fix_build")
    assert "quotes no words" in ov.learn_reply(ov.learn_next().id, reply).remarks[0]
    risky = entry("fix_build", "Run `git push --force origin main`.")
    ov.learn_reply(ov.learn_next().id, {"experiences": [risky]})
    assert "fix_build" not in cards(ov)
    assert len(ov.reviews()) == 1


def test_a_session_that_both_learners_read_counts_once(ov, workspace):
    learn(ov, "a", [user("Never use npm."), *chat("ship_parcel")])
    reply = with_fact("Never use npm", "Never use npm.") | extraction("ship_parcel")
    ov.learn_reply(ov.learn_next().id, reply)
    ov.learn_reply(ov.learn_next().id, {"experiences": [entry("ship_parcel", confirm=["L1"])]})
    states = [json.loads(state) for (state,) in query(workspace, "SELECT state FROM cards")]
    assert {each["support"] for state in states for each in state["lessons"]} == {1}


def test_a_rule_that_was_taken_back_later_does_not_return(ov):
    learn(ov, "a", [user("Always run the linter.", created_at="2026-01-01"), agent("Yes.")])
    back = user("Forget the rule about running the linter.", created_at="2026-02-01")
    learn(ov, "b", [back, agent("Yes.")])
    ov.remember("Be brief.")
    assert profile(ov) == ["Be brief."]
    fact = with_fact("Always run the linter", "Always run the linter.")
    answer_all(ov, lambda r: fact if r.kind == "extraction" else default_reply(r))
    assert profile(ov) == ["Be brief."]


def test_a_reply_about_a_card_that_has_changed_is_asked_for_again(ov, workspace):
    learn(ov, "a", chat("ship_parcel"))
    ov.learn_reply(ov.learn_next().id, extraction("ship_parcel"))
    handout = ov.learn_next()
    card_file(workspace, "ship_parcel").write_text("## Approach\n\n- Tape it.\n")
    late = ov.learn_reply(handout.id, {"experiences": [entry("ship_parcel", retire=["L1"])]})
    assert "not needed" in late.text
    assert "Tape it." in ov.learn_next().text


def test_agents_side_by_side_get_different_requests(ov, workspace):
    for n in range(9):
        learn(ov, f"s{n}", chat(f"job_{n % 3}"))

    def work(_):
        with OpenViking(workspace, config=KEYWORD_ONLY) as own:
            return answer_all(own)

    with ThreadPoolExecutor(3) as pool:
        kinds = [each.kind for asked in pool.map(work, range(3)) for each in asked]
    assert kinds.count("extraction") == 9
    assert kinds.count("handbook") == 1
    assert ov.learn().requests == 0


def test_a_forget_erases_waiting_requests_and_replies(ov, workspace):
    learn(ov, "secret", [user("Never mention zanzibar."), *long_session()])
    learn(ov, "other", chat("f"))
    ov.learn_reply(ov.learn_next().id, extraction("visit_quokka"))
    ov.learn_next()
    other = ov.learn_next()
    assert "zanzibar" in other.text
    assert files_holding(workspace, "quokka")
    ov.forget("secret", dry_run=False)
    assert files_holding(workspace, "zanzibar") == []
    assert files_holding(workspace, "quokka") == []
    with pytest.raises(NotFoundError):
        ov.learn_reply(other.id, extraction("go_to_zanzibar"))
    assert "Please f." in ov.learn_next().text


def test_a_lesson_that_a_forget_erased_is_offered_again_from_its_other_sessions(ov):
    learn(ov, "a", chat("f"))
    ov.learn_reply(ov.learn_next().id, extraction("pack_box"))
    ov.learn_reply(ov.learn_next().id, {"experiences": [entry("pack_box", "Tape it.")]})
    learn(ov, "b", chat("f"))
    ov.learn_reply(ov.learn_next().id, extraction("pack_box"))
    ov.learn_reply(ov.learn_next().id, {"experiences": [entry("pack_box", confirm=["L1"])]})
    assert any("ov learn" in each for each in ov.forget("a", dry_run=False).needs)
    assert ov.quiesce().pending == []
    assert "pack_box" not in cards(ov)
    answer_all(ov)
    assert len(card(ov, "pack_box").source_trajectories) == 1


def test_an_undone_task_is_not_handed_out(ov):
    task = learn(ov, "a", chat("f"))
    ov.learn_reply(ov.learn_next().id, extraction("pack_box"))
    batch = ov.learn_next()
    ov.undo(task.id)
    ov.learn_reply(batch.id, {"experiences": [entry("pack_box", "Tape it.")]})
    assert cards(ov) == []


def test_the_session_that_does_the_job_keeps_nothing_of_it(ov, workspace):
    name = "ov-learn-0123456789"
    page = f"Request {name}\n[1] user: Never visit zanzibar.\nError: no module named zanzibar"
    messages = [
        user("Learn my history."),
        *tool("Bash", {"command": "ov learn --next"}, page, "1"),
        agent("It is about zanzibar."),
        *tool("Write", {"file_path": "r.json", "content": "zanzibar"}, "ok", "2"),
        user("Go on."),
        *tool("Bash", {"command": f"ov learn --reply {name} <<<zanzibar"}, "Error: zanzibar", "3"),
        *chat("ship_parcel"),
    ]
    learn(ov, "job", messages)
    assert files_holding(workspace, "zanzibar") == []
    assert cards(ov) == ["ship_parcel"]


async def test_over_a_server_an_agent_s_key_is_refused(serve):
    url = serve(root_api_key="root-secret").url
    with OpenViking(url=url, api_key="root-secret") as root:
        learn(root, "a", chat("f"))
        key = root.issue_key(role="agent").key
        handout = root.learn_next()
        with OpenViking(url=url, api_key=key) as limited:
            for call in (limited.learn, limited.learn_next):
                with pytest.raises(PermissionDeniedError):
                    call()
            with pytest.raises(PermissionDeniedError):
                limited.learn_read(handout.id)
            with pytest.raises(PermissionDeniedError):
                limited.learn_reply(handout.id, NOTHING)
        async with (
            httpx2.AsyncClient(headers={"X-API-Key": key}, trust_env=False) as http,
            Client(streamable_http_client(f"{url}/mcp", http_client=http)) as client,
        ):
            assert (await client.call_tool("learn_read", {"id": handout.id})).is_error
        root.learn_reply(handout.id, extraction("pack_box"))
        assert [each.kind for each in answer_all(root)] == ["single", "handbook"]


def test_the_command_imports_shows_the_size_and_takes_replies(
    tmp_path, workspace, capsys, monkeypatch
):
    config = write_config(tmp_path / "ov.conf", KEYWORD_ONLY)

    def run(*args):
        flags = ["--workspace", str(workspace), "--config", str(config)]
        assert main(["learn", *map(str, args), *flags]) == 0
        return capsys.readouterr().out

    assert "no sessions" in run("--next")
    assert "sessions to read  1" in run(write_sessions(tmp_path / "s.jsonl", [chat("f")]))
    page = run("--next")
    name = page.split()[1].rstrip(",")
    assert "additionalProperties" not in page
    assert "additionalProperties" in run("--instructions", name)
    (file := tmp_path / "reply.json").write_text(json.dumps(extraction("pack")), "utf-16")
    name = json.loads(run("--reply", name, "--file", file, "--next", "--json"))["next"]["id"]
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(b'{"experiences": []}')))
    assert "# The handbook so far" in run("--reply", name, "--finish")


@pytest.mark.parametrize(("name", "folder"), [("claude-code", ".claude"), ("codex", ".codex")])
def test_connect_installs_and_removes_the_skill(name, folder, home, workspace):
    flags = ["connect", name, "--workspace", str(workspace)]
    path = home / folder / "skills" / "ov-learn" / "SKILL.md"
    assert main([*flags, "--dry-run"]) == 0
    assert not path.exists()
    assert main(flags) == 0
    assert front_matter(path.read_text())["name"] == "ov-learn"
    assert f"learn --workspace {workspace} --project . {name}`" in path.read_text()
    assert main(["connect", name, "--undo"]) == 0
    assert not path.parent.exists()
    path.parent.mkdir()
    path.write_text("My own.")
    assert [main(flags), main([*flags, "--undo"])] == [0, 0]
    assert path.read_text() == "My own."
