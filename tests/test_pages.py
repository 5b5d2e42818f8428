"""The web pages, in headless Chromium."""

import shutil
import sqlite3
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from openviking import OpenViking
from openviking.testing import Response
from tests.conftest import lacking
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    PATIENCE,
    ROOT,
    card_file,
    chat,
    entry,
    everything_stored,
    learn,
    lessons,
    replying,
    teach,
    until,
    user,
    write_config,
    write_sessions,
)
from tests.serving import serving

CARD = "viking://user/default/memories/experiences/ship.md"
HOSTILE = (
    "<script>document.title='owned'</script><img src=x onerror=\"document.title='owned'\"> "
    "[a](javascript:alert(1)) ![b](/beacon.png) <iframe src=/beacon></iframe> "
    "</textarea></pre><form id=planted> {{ 7*7 }}"
)


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        lacking("chromium is not on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture(scope="module")
def tab(browser):
    """One for all tests, since a new one costs a process. It ignores the security policy."""
    context = browser.new_context(bypass_csp=True)
    context.set_default_timeout(PATIENCE * 1000)
    expect.set_options(timeout=PATIENCE * 1000)
    return context.new_page()


@pytest.fixture
def page(tab):
    yield tab
    tab.context.clear_cookies()
    tab.set_viewport_size({"width": 1280, "height": 720})


def press(page, name):
    """With the keyboard, since a click first waits for the button to stand still."""
    with page.expect_navigation():
        page.get_by_role("button", name=name).last.press("Enter")


def follow(page, name, within=None):
    with page.expect_navigation():
        (within or page).get_by_role("link", name=name).first.press("Enter")


def text_of(page, selector="main"):
    return " ".join(page.locator(selector).inner_text().split())


def test_from_a_search_to_the_message_behind_a_lesson_and_its_forgetting(page, serve, builtin):
    page.goto(url := serve().url)
    expect(page.locator("main")).to_contain_text("ov import")
    builtin.import_transcripts(EXAMPLES)
    page.goto(f"{url}/ui/recall?q=refund+an+order")
    assert page.locator("pre").inner_text() == builtin.recall("refund an order").text
    page.goto(f"{url}/ui/memories")
    page.get_by_label("Search").fill("refund")
    page.keyboard.press("Enter")
    page.get_by_role("link", name="refund_order").click()
    page.locator("li", has_text="gift cards cannot").get_by_role("link").click()
    page.locator("blockquote", has_text="gift cards cannot").get_by_role("link").first.click()
    expect(page.locator(":target")).to_contain_text("gift cards cannot receive refunds")
    page.set_viewport_size({"width": 360, "height": 700})
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    page.get_by_role("link", name="Forget…").click()
    page.get_by_role("button", name="Erase for good").click()
    expect(page.get_by_role("status")).to_have_text("It is forgotten.")
    assert builtin.status().sessions == 5


def test_retry_a_task_approve_its_edit_pin_it_and_undo_it(page, serve, server, open_llm):
    server.script = lambda request: Response.error(400, "The model said no")
    api = serve(server.config(max_retries=0) | {"memory": {"review": True}})
    api.learn("a", chat("f"))
    ov = open_llm(memory={"review": True})
    server.script = replying(["ship"], entry("ship", "Tape it."))
    page.goto(f"{api.url}/ui/activity")
    assert "The model said no" in text_of(page)
    press(page, "Retry a")
    until(lambda: ov.status().reviews and not ov.status().pending)
    page.goto(f"{api.url}/ui/reviews")
    twice(page, "Approve")
    expect(status_of(page)).to_have_text("Approved.")
    teach(ov, server, "b", entry("ship", "Weigh it."))
    page.goto(f"{api.url}/ui/memory?uri={CARD}")
    press(page, "Pin card")
    follow(page, "Review")
    assert text_of(page, "ins") == "+ Weigh it."
    assert "approved only once it is unpinned" in text_of(page)
    assert "+ Weigh it." in ov.reviews()[0].diff
    press(page, "Unpin card")
    assert "pinned" not in text_of(page)
    page.goto(f"{api.url}/ui/memory?uri={CARD}")
    press(page, "Pin lesson")
    follow(page, "History")
    press(page, "Undo")
    assert "Press Unpin on its card first." in text_of(page)
    ov.pin("ship", 1, pinned=False)
    page.goto(f"{api.url}/ui/history?uri={CARD}")
    press(page, "Undo")
    assert text_of(page, "del") == "- Tape it."
    assert ov.ls() == []
    page.goto(f"{api.url}/ui/memory?uri={CARD.replace('ship', 'none')}")
    assert "The Memories page lists the cards." in text_of(page)


def test_an_edit_of_a_card_that_changed_meanwhile_loses_neither(
    page, serve, open_llm, server, workspace
):
    teach(ov := open_llm(), server, "a", entry("ship", "Tape it."))
    page.goto(f"{serve().url}/ui/edit?uri={CARD}")
    page.locator("textarea").fill("No heading.")
    page.get_by_role("button", name="Save").click()
    expect(page.locator("textarea")).to_have_value("No heading.")
    teach(ov, server, "b", entry("ship", "Weigh it."))
    file = card_file(workspace, "ship")
    file.write_text(file.read_text().replace("## Situation", "A preface.\n\n## Situation"))
    page.locator("textarea").fill("## Approach\n\n- Tape it twice.")
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("alert")).to_contain_text("+ Weigh it.")
    assert lessons(ov, "ship") == ["Tape it.", "Weigh it."]
    page.get_by_role("button", name="Save").click()
    expect(page.get_by_role("status")).to_have_text("Your edit is saved.")
    assert lessons(ov, "ship") == ["Tape it twice.", "Weigh it."]
    assert ov.why("ship").lessons[0].sources and "A preface." in file.read_text()
    for body in (
        "## Approach\n- Tape it.\n\nFold it.",
        "## Situation\n- A box.\n## Steps\n- Tie it.",
    ):
        follow(page, "Edit")
        page.locator("textarea").fill(body)
        press(page, "Save")
        assert "the agent won't get" in text_of(page, "[role=status]")
        assert body.split()[-2] in text_of(page, ".unsent")


def test_hostile_markup_does_nothing_even_without_the_policy(
    page, serve, open_llm, server, tmp_path
):
    ov = open_llm()
    teach(ov, server, "<i id=planted>", entry("ship", HOSTILE), request=HOSTILE)
    ov.approve("all")
    teach(open_llm(memory={"review": True}), server, "b", entry("ship", f"Again {HOSTILE} 2"))
    (note := tmp_path / "note.md").write_text(HOSTILE)
    ov.import_transcripts(note)
    ov.remember_policy([HOSTILE], name="a")
    ov.sign_off()
    ov.remember_policy([], name="a")
    ov.remember(f"Never {HOSTILE}", "<img src=x>", never="<i id=planted>")
    ov.recall("ship", session_id="b")
    url, asked = serve().url, []
    page.on("request", lambda request: asked.append(request.url))
    uris = [
        each.uri for kind in ("experience", "trajectory", "session", "note") for each in ov.ls(kind)
    ]
    paths = [f"/ui/{name}?uri={CARD}&lesson=1" for name in ("evidence", "history", "edit")]
    paths += ["/ui/line?uri=profile&lesson=2", f"/ui/memories?q={HOSTILE}"]
    paths += [f"/ui/memory?uri={uri}" for uri in uris] + [
        f"/ui/forget?uri={ov.ls('session')[0].uri}"
    ]
    for path in ["/", "/ui/recall?q=ship", "/ui/reviews", "/ui/activity", *paths]:
        response = page.goto(url + path)
        assert (
            response.status == 200
            and "default-src 'none'" in response.headers["content-security-policy"]
        )
        planted = "script, iframe, #planted, main img, a[href^=javascript]"
        assert (page.locator(planted).count(), "owned" in page.title()) == (0, False), path
    assert not any("/beacon" in each.partition("?")[0] for each in asked)


def test_keys_guard_the_pages_and_forms_must_be_our_own(page, serve, builtin):
    learn(builtin, "a", chat("ship"))
    url, key = serve(root_api_key="the-root-key").url, builtin.issue_key()
    assert page.goto(f"{url}/ui/memory?uri={CARD}").status == 401
    page.locator("#key").fill(key.key)
    page.keyboard.press("Enter")
    expect(page.get_by_role("heading", name="ship")).to_be_visible()
    token = page.locator("[name=token]").first.input_value()
    assert page.goto(f"{url}/?scope=other/default/default").status == 403
    with httpx.Client(base_url=url, cookies={"openviking_key": key.key}, trust_env=False) as http:
        forged = [
            ({}, {}),
            ({"token": token}, {"Origin": "http://localhost:1"}),
            ({"token": token}, {"Sec-Fetch-Site": "same-site"}),
        ]
        for form, headers in forged:
            assert http.post("/ui/forget?uri=a", data=form, headers=headers).status_code == 403
        assert http.get("/api/v1/sessions").status_code == 401 and builtin.status().sessions == 1
    builtin.revoke_key(key.id)
    assert page.goto(url).status == 401


def test_the_api_s_reference_lists_each_route_and_loads_nothing_from_elsewhere(serve):
    api = serve()
    shown = api.get(f"{api.url}/docs").text
    paths = api.get(f"{api.url}/openapi.json").json()["paths"]
    assert all((path in shown) != ("/imports" in path) for path in paths)
    assert "`" not in shown and "partial" in shown and "//" not in shown.replace("viking://", "")


def test_paging(serve, builtin, tmp_path):
    (notes := tmp_path / "notes").mkdir()
    for number in range(30):
        (notes / f"n{number:02}.md").write_text(f"Parcel {number}.")
    builtin.import_transcripts(notes)
    api = serve()
    for query in ("", "parcel"):
        pages = [
            api.get(f"{api.url}/ui/memories", params={"kind": "note", "q": query, "page": n}).text
            for n in (1, 2)
        ]
        assert [(each.count("<li>"), 'rel="next"' in each) for each in pages] == [
            (25, True),
            (5, False),
        ]


def test_sessions_are_listed_and_the_backlog_starts_when_work_was_last_owed(
    serve, builtin, workspace
):
    for name in ("first", "second"):
        learn(builtin, name, chat("ship_parcel"))
    with closing(sqlite3.connect(workspace / ".ledger/ledger.db")) as db, db:
        db.execute("UPDATE tasks SET created_at = 1e9, queued_at = 1e9, updated_at = 1e9")
    builtin.relearn()
    api = serve()
    listed = api.get(f"{api.url}/ui", follow_redirects=True).text
    assert "<h1>Handbook" in listed and api.head(api.url).status_code == 200
    listed = api.get(f"{api.url}/ui/memories", params={"kind": "session"}).text
    assert listed.index("second") < listed.index("first")
    chart = api.get(f"{api.url}/ui/activity").text.partition("Backlog")[2].partition("</figure>")[0]
    assert "UTC" in chart and "2001" not in chart


def status_of(page):
    return page.get_by_role("status")


def twice(page, name):
    """Both clicks reach the server, as they do when the first answer is slow."""
    form = page.get_by_role("button", name=name).last.locator("xpath=ancestor::form")
    url, fields = form.evaluate("form => [form.action, [...new FormData(form)]]")
    with ThreadPoolExecutor(2) as pool:
        post = partial(httpx.post, data=dict(fields), trust_env=False, timeout=PATIENCE)
        answers = list(pool.map(post, [url] * 2))
    assert [each.status_code for each in answers] == [303, 303]
    form.get_by_role("button").dblclick()


def test_a_double_click_is_done_once(page, serve, open_llm, server):
    teach(ov := open_llm(), server, "a", entry("ship", "Tape it."))
    page.goto(f"{serve().url}/ui/edit?uri={CARD}")
    page.locator("textarea").fill("## Approach\n- Tape it.\n- Weigh it.")
    # Another server would not know the first click.
    fields = dict(page.evaluate("[...new FormData(document.querySelector('main form'))]"))
    action = page.locator("main form").get_attribute("action")
    twice(page, "Save")
    expect(status_of(page)).to_have_text("Your edit is saved.")
    other = serve()
    assert "done=saved" in other.post(other.url + action, data=fields).headers["location"]
    assert lessons(ov, "ship") == ["Tape it.", "Weigh it."]
    page.get_by_role("link", name="History").click()
    twice(page, f"Undo revision {ov.history('ship')[0].id}")
    expect(status_of(page)).to_contain_text("It is undone")
    assert (lessons(ov, "ship"), len(ov.history("ship"))) == (["Tape it."], 3)


def test_the_first_page_opens_a_project_with_cards_and_an_empty_one_lists_them(
    page, serve, workspace
):
    long = "payments-platform-reconciliation-service-for-europe"
    for account, project in (("default", long), ("acme", "shop")):
        with OpenViking(workspace, config=KEYWORD_ONLY, account=account, project=project) as ov:
            learn(ov, "a", chat("ship_parcel"))
    page.set_viewport_size({"width": 390, "height": 700})
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        learn(ov, "a", [user("Hello.")])
    page.goto(url := serve().url)
    assert long in text_of(page, "header summary")
    page.goto(f"{url}/?scope=default/default/default")
    expect(page.locator("main li")).to_have_text(["acme: shop1 card", f"{long}1 card"])
    page.locator("main").get_by_role("link", name=long).click()
    name = page.locator("header summary")
    expect(name).to_contain_text(long)
    name.click()
    assert name.evaluate("each => each.scrollWidth <= each.clientWidth")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_a_search_finds_names_and_nothing_unrelated(page, serve, workspace, local_model):
    with OpenViking(workspace, config={}) as ov:
        learn(ov, "tau-34-0", chat("cancel_reservation"))
        learn(ov, "tau-34-01", chat("book_reservation"))
        learn(ov, "tau-5-0", chat("update_baggage"))
    url = serve({}).url
    for query, names in (
        ("kind=session&q=TAU-34-0", ["tau-34-0", "tau-34-01"]),
        ("q=canc", ["cancel_reservation"]),
        ("q=bake bread", []),
        ("kind=session&q=%25%00", []),
    ):
        page.goto(f"{url}/ui/memories?{query}")
        assert page.locator("main li strong").all_inner_texts() == names


def test_a_key_from_another_accounts_link_opens_its_own_home(page, serve, builtin):
    learn(builtin, "a", chat("ship"))
    url = serve(root_api_key="the-root-key").url
    for key in (builtin.issue_key(), builtin.issue_key(role="agent")):
        page.goto(link := f"{url}/ui/activity?scope=other/default/default")
        page.locator("#key").fill(key.key)
        page.keyboard.press("Enter")
        page.wait_for_url(f"{url}/")
        assert page.get_by_role("heading", name="Handbook").count() == (not key.role)
        page.goto(link, referer=link)
        assert page.locator("main a").all_inner_texts() == ["Home"]
        page.get_by_role("button", name="Sign out").click()
        expect(page.locator("#key")).to_be_visible()


def test_reviews_go_by_card_in_bulk_or_by_lesson_and_a_rejection_is_undone(
    page, serve, open_llm, server, workspace
):
    ov = open_llm(memory={"review": True})
    teach(ov, server, "a", entry("ship", "Tape it.", "Paint it."))
    teach(ov, server, "b", entry("wrap", "Fold it."))
    teach(ov, server, "c", entry("ship", revise=[{"lesson_id": "L1", "text": "Tape it twice."}]))
    teach(ov, server, "d", entry("wrap", "Tie it."))
    tape, fold, twice_, tie = (each.id for each in ov.reviews())
    page.goto(f"{serve().url}/ui/reviews")

    def waiting():
        return [int(each.get_attribute("id")[1:]) for each in page.locator(".review").all()]

    def press(name, notice):
        with page.expect_navigation():
            page.get_by_role("button", name=name, exact=True).press("Enter")
        expect(status_of(page)).to_contain_text(notice)

    assert waiting() == [tape, twice_, fold, tie]
    press(f"Reject review {tape}", f"Review {twice_} changed only what is now gone")
    assert waiting() == [fold, tie]
    press("Undo the rejection", "waits again")
    assert waiting() == [tape, twice_, fold, tie]
    press(f"Reject lesson 2 of review {tape}", "Rejected.")
    expect(page.locator(":target ins")).to_have_text("+ Tape it.")
    press(f"Approve with review {tape}", "Approved.")
    expect(page.locator(":target ins")).to_have_text("+ Fold it.")
    press("Approve all 2 of wrap", "Approved.")
    assert (lessons(ov, "ship"), lessons(ov, "wrap")) == (
        ["Tape it twice."],
        ["Fold it.", "Tie it."],
    )
    for number in range(25):
        ov.remember(f"Ask clerk{chr(97 + number) * 3}.", propose=True)
    ov.reject("all")
    follow(page, "Rejected edits")
    follow(page, "Next")
    page.get_by_role("button", name="Undo the rejection of").click()
    page.get_by_role("button", name="Approve").click()
    expect(status_of(page)).to_have_text("Approved.")
    assert lessons(ov, "ship") == ["Tape it twice.", "Paint it."]
    ov.forget("a")
    assert b"Paint it" not in everything_stored(workspace)


def test_activity_gives_each_modes_own_cost_without_failed_calls(
    page, serve, builtin, open_llm, server, tmp_path
):
    def some(name):
        return write_sessions(tmp_path / name, [chat("f", f"{name} {n}.") for n in range(2)])

    def calls():
        page.goto(f"{url}/ui/activity")
        rows = page.locator("figure", has_text="Model calls").locator("p").all_inner_texts()
        return [" ".join(each.split()) for each in rows]

    builtin.import_transcripts(some("free"))
    builtin.close()
    ov, url = open_llm(max_retries=1), serve(server.config()).url
    failures, reply = [Response.error(502, "Down")], replying(["ship"], entry("ship", "Tape it."))
    server.script = lambda request: failures.pop() if failures else reply(request)
    ov.import_transcripts(some("batch"), mode="batch")
    assert calls() == ["Batch mode, llm 1.50", "Per-trajectory mode, builtin 0.00"]
    assert "They took 1 model call" in text_of(page)
    ov.relearn(mode="per_trajectory")
    assert calls() == ["Per-trajectory mode, llm 2.00"]


def test_activity_says_why_tasks_wait_and_follows_them_to_their_end(
    page, serve, open_llm, server, workspace, tmp_path
):
    with open_llm(daily_tokens=100) as limited:
        task = learn(limited, "a", chat("f")).info()
    with serving(workspace, KEYWORD_ONLY) as api:
        page.goto(f"{api.url}/ui/activity")
        assert "Learning is paused until" in text_of(page)
        assert "press Retry" in text_of(page)
        assert page.get_by_role("button", name="Retry a").count() == 1
        assert api.ok("GET", f"/tasks/{task.id}")["retry_at"] > time.time()
        # As a process leaves it that dies in a step.
        with closing(sqlite3.connect(workspace / ".ledger/ledger.db")) as db, db:
            db.execute(
                "UPDATE tasks SET status = 'running', paused = 0, cause = NULL, error = NULL, "
                "retry_at = NULL"
            )
            db.execute("UPDATE trajectories SET state = 'owed'")
        page.reload()
        assert text_of(page, "li .tag") == "needs a model"
        assert "refreshes" not in text_of(page)
        assert api.ok("GET", f"/tasks/{task.id}")["status"] == "pending"
    server.script = lambda _: Response.error(
        502, "<h1>Bad&nbsp;gateway</h1><script>x()</script>It&#39;s down"
    )
    config = write_config(tmp_path / "ov.conf", server.config(max_retries=0))
    with serving(workspace, str(config)) as api:
        until(lambda: api.ok("GET", f"/tasks/{task.id}")["status"] == "failed")
        config.write_text('{"vlm": {"modle": "a", "timeout": "soon"}}')
        page.goto(f"{api.url}/ui/activity")
        expect(page.locator("main")).to_contain_text("Bad gateway It's down")
        expect(page.locator("main")).to_contain_text("It is tried again by itself at")
        expect(page.locator(".notice.bad")).to_contain_text(["vlm.modle", "vlm.timeout"])
        assert "modle" in api.ok("GET", "/status")["notices"][0]
        server.script = replying(["ship"], entry("ship", "Tape it."))
        expect(page.locator("main")).to_contain_text("1 of 1 task completed")
        assert not page.locator("meta[http-equiv]").count()


def test_activity_says_that_an_import_was_stopped_until_it_is_run_again(
    page, serve, open_llm, server, tmp_path, monkeypatch
):
    def stop(report):
        if report.sessions and report.stage == "reading":
            raise KeyboardInterrupt

    monkeypatch.setattr("openviking.operations.imports.run.TICK_SECONDS", 0)
    ov, go = open_llm(), threading.Event()
    reply = replying(["ship"], entry("ship", "Tape it."))
    server.script = lambda request: go.wait(PATIENCE) and reply(request)
    history = write_sessions(tmp_path / "s", [chat("f"), chat("g")])
    with pytest.raises(KeyboardInterrupt):
        ov.import_transcripts(history, progress=stop, wait=False)
    (paused,) = ov.ls(kind="session")
    page.goto(f"{serve(server.config()).url}/ui/memory?uri={paused.uri}")
    assert "Learning from this session is paused" in text_of(page)
    page.locator("main").get_by_role("link", name="Activity").click()
    press(page, "Resume all paused")
    assert "0 of 1 task completed. This page refreshes" in text_of(page)
    go.set()
    expect(page.locator("main")).to_contain_text("1 of 1 task completed")
    assert "stopped before it had read everything" in text_of(page)
    ov.import_transcripts(write_sessions(tmp_path / "other", [chat("h")]))
    assert "stopped before it had read everything" in ov.status().notices[0]
    ov.import_transcripts(history)
    assert ov.status().notices == []


def test_the_handbook_is_read_corrected_and_signed_off_on_a_phone(page, serve, builtin):
    def line(words):
        return page.locator(".lesson", has_text=words)

    def fill(**fields):
        page.evaluate("document.querySelectorAll('main details').forEach(e => e.open = true)")
        for name, value in fields.items():
            page.locator(f"[name={name}]").fill(value)

    builtin.import_transcripts(ROOT / "examples" / "history.json")
    builtin.remember("Use poetry.")
    builtin.remember("Use pdm.")
    builtin.remember("Answer within 24 hours.")
    page.set_viewport_size({"width": 360, "height": 700})
    page.goto(url := serve().url)
    assert "may conflict with Use poetry." in line("Use pdm.").last.inner_text()
    fill(text="Answer within 4 hours.")
    press(page, "Add rule")
    assert "It replaces an older one" in text_of(page)
    assert page.locator("del").first.inner_text() == "- Answer within 24 hours."
    page.goto(url)
    press(page, "Sign off")
    assert "Nothing has changed since the sign-off" in text_of(page)
    fill(text="Keep the history.", on_words="publish", guard_unless="--dry-run")
    press(page, "Add rule")
    assert "The guard would stop nothing" in text_of(page, "[role=alert]")
    fill(guard_call="git push")
    press(page, "Add rule")
    assert "trigger on the words “publish”" in line("Keep the history").inner_text()
    assert builtin.check("Bash", "git push", session_id="a").stop
    follow(page, "Edit", line("Keep the history"))
    fill(text="Keep the whole history.", on_words="", on_editing="*.py", guard_call="git rebase")
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    press(page, "Save")
    assert not builtin.check("Bash", "git push").stop
    assert builtin.check("Bash", "git rebase main").stop
    assert "Went another way 1 session" in text_of(page)
    assert page.locator("pre").text_content() == builtin.brief().text
    follow(page, "Edit", line("DATABASE_URL").first)
    press(page, "Remove this line")
    assert "DATABASE_URL" in page.locator("del").first.inner_text()
    page.goto(f"{url}/?changed=1")
    assert "1 new or changed, 1 gone" in text_of(page)
    assert page.locator(".lesson").count() == 1
    assert page.evaluate("document.documentElement.scrollWidth") <= 360
    follow(page, "History of the rules")
    follow(page, "Lessons")
    assert "trigger on editing .py guard Stops calls of git rebase" in text_of(page)


def test_shared_personal_and_published_lines_say_where_they_are_changed(
    page, serve, open_llm, server, tmp_path
):
    (folder := tmp_path / "published").mkdir()
    (folder / "a.md").write_text("## Project\n- Feed the quokka.\n")
    memory = {"shared_experience": True, "published": str(folder)}
    ov = open_llm(memory=memory)
    ov.remember("Answer briefly.", everywhere=True)
    ov.remember("Greet by name.", share=True)
    for name in ("ann", "bob", "cy"):
        teach(ov.for_user(name), server, "a", entry("ship", "Tape it."))
    page.goto(f"{(url := serve({**KEYWORD_ONLY, 'memory': memory}).url)}/?scope=default")
    assert f"published Change it in {folder / 'a.md'}" in text_of(page)
    assert "An operator changes it in the shared handbook" in text_of(page)
    assert not page.get_by_role("link", name="Edit").count()
    follow(page, "your personal handbook")
    follow(page, "Edit: Answer")
    page.get_by_label("Wording").fill("Answer very briefly.")
    press(page, "Save")
    assert "Answer very briefly." in ov.brief().text
    card = f"{url}/ui/memory?scope=default/default/ann&uri=viking://~/memories/experiences/ship.md"
    page.goto(card)
    assert "It is shared with every user." in text_of(page)
    page.goto(f"{url}/ui/forget?scope=default/default/cy&uri=a")
    assert "No longer shared, for lack of supporters ship: Tape it." in text_of(page)
    press(page, "Erase for good")
    page.goto(card)
    assert "It is not shared yet: 2 of the 3 users" in text_of(page)
    assert "not shared yet" in ov.for_user("ann").why("ship").lessons[0].remark


def test_a_session_shows_what_it_was_told_then_and_follows_feedback(page, serve, builtin):
    builtin.remember("Never ship parcels on Sundays.")
    builtin.remember("Weigh each parcel.")
    builtin.recall("ship a parcel on Sundays, and weigh it", session_id="a")
    learn(builtin, "a", chat("ship_parcel"))
    builtin.feedback("a", score=0.9)
    page.goto(f"{(url := serve().url)}/ui/line?uri=profile&lesson=1")
    page.get_by_label("Wording").fill("Never ship parcels on Mondays.")
    press(page, "Save")
    page.goto(f"{url}/ui/line?uri=profile&lesson=2")
    press(page, "Remove this line")
    page.goto(f"{url}/ui/memory?uri=viking://~/sessions/a")
    assert "on Sundays. reworded since by a recall" in text_of(page, "#told")
    assert "Weigh each parcel. removed since" in text_of(page, "#told")
    for outcome, taught in (("failure", "No lesson rests on it."), ("success", "ship_parcel")):
        page.get_by_label("Outcome").select_option(outcome)
        press(page, "Give feedback")
        expect(page.locator("meta[http-equiv]")).to_have_count(0)
        expect(page.locator("#taught")).to_contain_text(taught)
        assert f"Its outcome is {outcome}, and its score is 0.9." in text_of(page)
    assert "outcome was changed to success" in builtin.history("ship_parcel")[0].remark
    page.goto(f"{url}/ui/history?uri=viking://~/memories/experiences/ship_parcel.md")
    assert "outcome was changed to success" in text_of(page)


def test_a_pinned_card_holds_up_no_other_card_s_approval(page, serve, server, open_llm):
    with open_llm() as ov:
        teach(ov, server, "a", entry("ship", "Tape it."))
    ov = open_llm(memory={"review": True})
    teach(ov, server, "b", entry("ship", "Weigh it."))
    teach(ov, server, "c", entry("bill", "Add the tax."))
    ov.pin("ship")
    page.goto(f"{serve().url}/ui/reviews")
    assert (
        page.locator(".review", has_text="Weigh it.").get_by_text("Approve", exact=True).count()
        == 0
    )
    press(page, "Approve the 1 of unpinned cards")
    assert [each.card for each in ov.reviews()] == [CARD]


def test_a_rule_is_removed_from_the_first_page(page, serve, builtin):
    builtin.remember("Weigh each parcel.")
    builtin.remember("Answer within a day.")
    page.goto(serve().url)
    press(page, "Remove Weigh each parcel.")
    assert [line.text for line in builtin.handbook().lines] == ["Answer within a day."]
