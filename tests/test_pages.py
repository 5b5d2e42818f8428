"""The web pages, in headless Chromium."""

import shutil
import sqlite3
from contextlib import closing

import httpx
import pytest
from playwright.sync_api import expect, sync_playwright

from openviking.testing import Response
from tests.conftest import lacking
from tests.helpers import (
    EXAMPLES,
    PATIENCE,
    card_file,
    chat,
    entry,
    learn,
    lessons,
    replying,
    teach,
    until,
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
