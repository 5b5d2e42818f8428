"""The web pages, in headless Chromium."""

import shutil
import sqlite3
import threading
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
    write_sessions,
)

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


@pytest.fixture
def page(browser):
    context = browser.new_context()
    context.set_default_timeout(PATIENCE * 1000)
    expect.set_options(timeout=PATIENCE * 1000)
    yield context.new_page()
    context.close()


def test_from_a_search_to_the_message_behind_a_lesson_and_its_forgetting(page, serve, builtin):
    page.goto(url := serve().url)
    expect(page.locator("main")).to_contain_text("ov import")
    builtin.import_transcripts(EXAMPLES)
    page.goto(f"{url}/ui/recall?q=refund+an+order")
    assert page.locator("pre").inner_text() == builtin.recall("refund an order").text
    page.goto(url)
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


def test_retry_a_task_approve_its_edit_pin_it_and_undo_it(page, serve, server, builtin):
    server.script = lambda request: Response.error(400, "The model said no")
    api = serve(server.config(max_retries=0) | {"memory": {"review": True}})
    api.learn("a", chat("f"))
    server.script = replying(["ship"], entry("ship", "Tape it."))
    page.goto(f"{api.url}/ui/activity")
    expect(page.locator("main")).to_contain_text("The model said no")
    page.get_by_role("button", name="Retry a", exact=True).click()
    until(lambda: builtin.status().reviews and not builtin.status().pending)
    page.get_by_role("link", name="Review").click()
    expect(page.locator("ins")).to_have_text("+ Tape it.")
    page.get_by_role("button", name="Approve").click()
    expect(page.get_by_role("status")).to_have_text("Approved.")
    page.goto(f"{api.url}/ui/memory?uri={CARD}")
    page.get_by_role("button", name="Pin lesson").click()
    page.get_by_role("button", name="Unpin lesson").click()
    page.get_by_role("link", name="History").click()
    page.get_by_role("button", name="Undo").last.click()
    expect(page.locator("del")).to_have_text("- Tape it.")
    assert builtin.ls() == []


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


def test_hostile_markup_does_nothing_even_without_the_policy(
    browser, serve, open_llm, server, tmp_path
):
    ov, page = open_llm(), browser.new_context(bypass_csp=True).new_page()
    teach(ov, server, "<i id=planted>", entry("ship", HOSTILE), request=HOSTILE)
    ov.approve("all")
    teach(open_llm(memory={"review": True}), server, "b", entry("ship", f"Again {HOSTILE} 2"))
    (note := tmp_path / "note.md").write_text(HOSTILE)
    ov.import_transcripts(note)
    url, asked = serve().url, []
    page.on("request", lambda request: asked.append(request.url))
    uris = [
        each.uri for kind in ("experience", "trajectory", "session", "note") for each in ov.ls(kind)
    ]
    paths = [f"/ui/{name}?uri={CARD}&lesson=1" for name in ("evidence", "history", "edit")]
    paths += [f"/ui/memory?uri={uri}" for uri in uris] + [
        f"/ui/forget?uri={ov.ls('session')[0].uri}"
    ]
    for path in ["/", f"/?q={HOSTILE}", "/ui/recall?q=ship", "/ui/reviews", "/ui/activity", *paths]:
        response = page.goto(url + path)
        assert (
            response.status == 200
            and "default-src 'none'" in response.headers["content-security-policy"]
        )
        planted = "script, iframe, #planted, main img, a[href^=javascript]"
        assert (page.locator(planted).count(), "owned" in page.title()) == (0, False), path
    assert not any("/beacon" in each.partition("?")[0] for each in asked)


def test_the_handbook_shows_a_lesson_as_text_and_is_signed_off(browser, serve, builtin):
    page = browser.new_context(bypass_csp=True).new_page()
    builtin.remember_policy([HOSTILE], name="a")
    page.goto(f"{serve().url}/ui/handbook")
    planted = page.locator("script, iframe, #planted, main img, a[href^=javascript]")
    expect(page.locator(".lesson")).to_contain_text("<script>document.title='owned'</script>")
    expect(page.locator(".lesson")).to_contain_text("{{ 7*7 }}")
    assert planted.count() == 0
    page.get_by_role("button", name="Sign off").click()
    expect(page.locator("main")).to_contain_text("Nothing has changed since the sign-off")
    builtin.remember_policy(["Tape it."], name="a")
    page.get_by_role("button", name="Have the learner edit it").click()
    expect(page.locator("main")).to_contain_text("1 new or changed, 1 gone")
    expect(page.locator("del")).to_contain_text("<iframe src=/beacon>")
    assert planted.count() == 0
    page.get_by_role("link", name="From a policy").click()
    expect(page.locator("main")).to_contain_text("It comes from the policy a.")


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
            api.get(f"{api.url}/", params={"kind": "note", "q": query, "page": n}).text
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
    assert "kind=session" in listed and api.head(api.url).status_code == 200
    listed = api.get(api.url, params={"kind": "session"}).text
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
    teach(ov := open_llm(memory={"review": True}), server, "a", entry("ship", "Tape it."))
    page.goto(f"{(url := serve().url)}/ui/reviews")
    twice(page, "Approve")
    expect(status_of(page)).to_have_text("Approved.")
    page.goto(f"{url}/ui/edit?uri={CARD}")
    page.locator("textarea").fill("## Approach\n- Tape it.\n- Weigh it.")
    # Another server would not know the first click.
    fields = dict(page.evaluate("[...new FormData(document.querySelector('main form'))]"))
    action = page.locator("main form").get_attribute("action")
    twice(page, "Save")
    expect(status_of(page)).to_have_text("Your edit is saved.")
    assert "done=saved" in serve().post(serve().url + action, data=fields).headers["location"]
    assert lessons(ov, "ship") == ["Tape it.", "Weigh it."]
    page.get_by_role("link", name="History").click()
    twice(page, f"Undo revision {ov.history('ship')[0].id}")
    expect(status_of(page)).to_contain_text("It is undone")
    assert (lessons(ov, "ship"), len(ov.history("ship"))) == (["Tape it."], 3)


@pytest.mark.parametrize(
    "body",
    ["## Approach\n- Tape it.\n\nWeigh it.", "## Situation\n- A box.\n## Steps\n- Weigh it."],
)
def test_text_that_the_agent_will_not_get_is_marked(body, page, serve, open_llm, server):
    teach(open_llm(), server, "a", entry("ship", "Tape it."))
    page.goto(f"{serve().url}/ui/edit?uri={CARD}")
    page.locator("textarea").fill(body)
    page.get_by_role("button", name="Save").click()
    expect(status_of(page)).to_contain_text("the agent won't get")
    expect(page.locator(".unsent")).to_contain_text("Weigh it.")


def test_an_empty_project_lists_those_with_cards_and_a_name_is_whole(page, serve, workspace):
    long = "payments-platform-reconciliation-service-for-europe"
    for account, project in (("default", long), ("acme", "shop")):
        with OpenViking(workspace, config=KEYWORD_ONLY, account=account, project=project) as ov:
            learn(ov, "a", chat("ship_parcel"))
    page.set_viewport_size({"width": 390, "height": 700})
    page.goto(f"{serve().url}/?scope=default/default/default")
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
        page.goto(f"{url}/?{query}")
        assert page.locator("main li strong").all_inner_texts() == names


def test_a_key_from_another_accounts_link_opens_its_own_home(page, serve, builtin):
    learn(builtin, "a", chat("ship"))
    url = serve(root_api_key="the-root-key").url
    for key in (builtin.issue_key(), builtin.issue_key(role="agent")):
        page.goto(link := f"{url}/ui/activity?scope=other/default/default")
        page.locator("#key").fill(key.key)
        page.keyboard.press("Enter")
        page.wait_for_url(f"{url}/")
        assert page.get_by_role("link", name="ship").count() == (not key.role)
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
            page.get_by_role("button", name=name, exact=True).click()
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
    page.get_by_text("Rejected edits").click()
    page.get_by_role("button", name="Undo the rejection of").click()
    page.get_by_role("button", name="Approve").click()
    expect(status_of(page)).to_have_text("Approved.")
    assert lessons(ov, "ship") == ["Tape it twice.", "Paint it."]
    ov.forget("a")
    assert b"Paint it" not in everything_stored(workspace)


def test_activity_gives_each_modes_own_cost(page, serve, builtin, open_llm, server, tmp_path):
    def some(name):
        return write_sessions(tmp_path / name, [chat("f", f"{name} {n}.") for n in range(5)])

    def calls():
        page.goto(f"{url}/ui/activity")
        rows = page.locator("figure", has_text="Model calls").locator("p").all_inner_texts()
        return [" ".join(each.split()) for each in rows]

    builtin.import_transcripts(some("free"))
    builtin.close()
    ov, url = open_llm(max_retries=0), serve(server.config()).url
    server.script = lambda _: Response.error(400, "<h1>Bad gateway</h1><script>x()</script>")
    ov.import_transcripts(some("single"))
    calls()
    assert "<" not in page.locator("main").inner_text()
    server.script = replying(["ship"], entry("ship", "Tape it."))
    ov.import_transcripts(tmp_path / "single")
    ov.import_transcripts(some("batch"), mode="batch")
    assert calls() == [
        "Per-trajectory mode, llm 2.00",
        "Batch mode, llm 1.20",
        "Per-trajectory mode, builtin 0.00",
    ]
    expect(page.locator("main")).to_contain_text("Failed attempts are not in these figures")
    ov.relearn(mode="per_trajectory")
    assert calls() == ["Per-trajectory mode, llm 2.00"]


def test_activity_resumes_paused_tasks_and_refreshes_until_they_end(
    page, serve, open_llm, server, tmp_path
):
    ov, go = open_llm(), threading.Event()
    ov.import_transcripts(write_sessions(tmp_path / "s", [chat("f")]), wait=False)
    ov.stop_imports()
    reply = replying(["ship"], entry("ship", "Tape it."))
    server.script = lambda request: go.wait(PATIENCE) and reply(request)
    page.goto(f"{serve(server.config()).url}/ui/activity")
    page.get_by_role("button", name="Resume all paused").click()
    expect(page.locator("main")).to_contain_text("0 of 1 task completed. This page refreshes")
    go.set()
    expect(page.locator("main")).to_contain_text("1 of 1 task completed")
    assert not page.locator("meta[http-equiv]").count()


def test_the_home_page_has_the_brief_and_a_session_what_it_taught_and_was_told(
    page, serve, builtin
):
    builtin.import_transcripts(ROOT / "examples" / "history.json")
    page.goto(url := serve().url)
    expect(page.locator(".lesson", has_text="DATABASE_URL")).to_contain_text("wasted calls")
    page.get_by_label("New rule").fill("Never push to main.")
    page.get_by_role("button", name="Add rule").click()
    page.locator("summary", has_text="Never push").click()
    page.get_by_label("Wording of rule").last.fill("Never push to trunk.")
    page.keyboard.press("Enter")
    expect(status_of(page)).to_have_text("Your edit is saved.")
    assert page.locator("pre").inner_text() == builtin.brief(session_id="next").text
    learn(builtin, "next", chat("ship_parcel"))
    page.goto(f"{url}/ui/memory?uri=viking://~/sessions/next")
    taught, told = page.locator("main ul").all_inner_texts()
    assert "ship_parcel" in taught and "trunk" in told and "trunk" not in taught
    page.goto(url)
    page.get_by_role("button", name="Remove rule").last.click()
    expect(status_of(page)).to_contain_text("The rule is removed.")
    assert "Never push" not in builtin.brief().text


def test_the_page_says_what_a_rule_replaces_and_may_conflict_with(page, serve, builtin):
    builtin.remember("Answer within 24 hours.")
    builtin.remember("Use poetry.")
    page.goto(serve().url)
    page.get_by_label("New rule").fill("Use pdm.")
    page.get_by_role("button", name="Add rule").click()
    expect(page.locator("summary").last).to_contain_text("may conflict with Use poetry.")
    page.get_by_label("New rule").fill("Answer within 4 hours.")
    page.get_by_role("button", name="Add rule").click()
    expect(status_of(page)).to_contain_text("It replaces an older one")
    expect(page.locator("main")).to_contain_text("Answer within 24 hours.")


def test_an_error_points_to_a_button_and_not_to_a_command(page, serve, builtin):
    learn(builtin, "a", chat("ship"))
    builtin.pin("ship")
    page.goto(f"{(url := serve().url)}/ui/history?uri={CARD}")
    page.get_by_role("button", name="Undo").last.click()
    expect(page.get_by_role("alert")).to_contain_text("Press Unpin on its card first.")
    page.goto(f"{url}/ui/memory?uri={CARD.replace('ship', 'none')}")
    expect(page.get_by_role("alert")).to_contain_text("The Memories page lists the cards.")


def test_a_rule_is_given_a_guard_and_its_stops_are_counted(page, serve, builtin):
    meaning = "Stops calls of git push <b>."
    page.goto(url := serve().url)
    page.get_by_label("New rule").fill("Keep the history.")
    page.get_by_label("The call to stop").fill("git push <b>")
    page.get_by_role("button", name="Add rule").click()
    expect(page.locator("main")).to_contain_text(meaning)
    builtin.remember("Keep the tags.", never="git tag -d")
    builtin.remember("Keep the branches.", never="git branch -D", propose=True)
    assert builtin.check("Bash", "git tag -d v1", session_id="a").stop
    profile = builtin.show("profile").uri
    for path, text in [
        ("/", "Went another way1 session"),
        ("/ui/handbook", "Stopped so far: 1 call"),
        ("/ui/handbook", meaning),
        (f"/ui/memory?uri={profile}", meaning),
        (f"/ui/evidence?uri={profile}&lesson=1", meaning),
        ("/ui/reviews", "Stops calls of git branch -D."),
    ]:
        page.goto(url + path)
        expect(page.locator("main")).to_contain_text(text)
