"""The pages behind a reverse proxy, which strips a path and names it in a header."""

import html
import re

import httpx
import pytest
from starlette.datastructures import Headers

from openviking.server.forwarding import path_prefix
from tests.helpers import EXAMPLES

BEHIND = {"X-Forwarded-Prefix": "/memory"}
KEY = "a-root-key-that-is-long-enough"


def links_in(response):
    found = re.findall(r'(?:href|src|action)="([^"#][^"]*)"', response.text)
    return {html.unescape(link).partition("#")[0] for link in found}


def test_every_link_of_every_page_stays_under_the_prefix(serve, builtin):
    builtin.import_transcripts(EXAMPLES)
    waiting = {"/memory/", "/memory/docs", "/memory/ui", "/memory/ui/none", "/memory/ui/recall/"}
    seen = set()
    with httpx.Client(base_url=serve().url, headers=BEHIND, trust_env=False) as proxy:
        while waiting:
            link = waiting.pop()
            assert link.startswith("/memory/")
            # One page of each kind is enough.
            kind = (link.partition("?")[0], *re.findall("experiences|sessions", link))
            if kind not in seen:
                seen.add(kind)
                response = proxy.get(link.removeprefix("/memory"))
                waiting |= links_in(response) | set(response.headers.get_list("location"))
        assert proxy.get("/openapi.json").json()["servers"] == [{"url": "/memory"}]
    assert ("/memory/ui/edit", "experiences") in seen
    assert ("/memory/ui/style.css",) in seen


def test_the_key_is_kept_for_the_prefix_only(serve):
    url = serve(root_api_key=KEY).url
    with httpx.Client(base_url=url, headers=BEHIND, trust_env=False) as proxy:
        [form] = [link for link in links_in(proxy.get("/ui/reviews")) if "sign-in" in link]
        signed = proxy.post(form.removeprefix("/memory"), data={"key": KEY})
        assert signed.headers["location"].startswith("/memory/ui/reviews")
        assert "Path=/memory;" in signed.headers["set-cookie"]
        astray = proxy.post("/ui/sign-in?then=/ui/../../other", data={"key": KEY})
        assert astray.headers["location"] == "/memory/"
        both = {"Cookie": f"openviking_key={KEY}; openviking_key=of-the-server-at-the-root"}
        assert proxy.get("/", headers=both).status_code == 200
        left = proxy.post("/ui/sign-out")
        assert left.headers["location"] == "/memory/"
        assert "Path=/memory;" in left.headers["set-cookie"]


def test_with_no_key_a_form_passes_only_from_a_proxy_on_this_machine(serve):
    with httpx.Client(base_url=serve().url, headers=BEHIND, trust_env=False) as proxy:

        def status(origin, **headers):
            return proxy.post("/ui/sign-out", headers={"Origin": origin, **headers}).status_code

        assert status("https://localhost:8443", **{"Sec-Fetch-Site": "same-origin"}) == 303
        assert status("http://localhost:8080", **{"X-Forwarded-Host": "localhost:8080"}) == 303
        assert status("http://localhost:3000", **{"X-Forwarded-Host": "localhost:8080"}) == 403
        assert status("http://localhost:3000", **{"Sec-Fetch-Site": "same-site"}) == 403
        assert status("http://other.example", **{"X-Forwarded-Host": "other.example"}) == 403


@pytest.mark.parametrize(
    ("given", "prefix"),
    [
        ("/memory/", "/memory"),
        ("/team, /memory", "/team/memory"),
        ("/mémoire", "/m%C3%A9moire"),
        *((bad, "") for bad in ("/", "//other.example", "https://other.example", "/\\other")),
        *((bad, "") for bad in ('/"><b>', "/a;Domain=b", "/a/%2e%2e", "/a?b", "/a" * 200)),
    ],
)
def test_only_a_plain_path_is_a_prefix(given, prefix):
    assert path_prefix(Headers(raw=[(b"x-forwarded-prefix", given.encode())])) == prefix
