"""The same controls on the command line and over HTTP."""

import io
import json

import pytest

from openviking.testing import Response
from openviking_cli.main import main
from tests.helpers import KEYWORD_ONLY, cards, chat, learn, write_config

CARD = "viking://user/default/memories/experiences/ship_parcel.md"


@pytest.fixture
def ov(workspace, tmp_path, capsys, monkeypatch):
    config = write_config(tmp_path / "ov.conf", KEYWORD_ONLY)

    def run(*args, status=0, typed=""):
        monkeypatch.setattr("sys.stdin", io.StringIO(typed))
        assert main([*args, "--workspace", str(workspace), "--config", str(config)]) == status
        out, err = capsys.readouterr()
        return json.loads(out) if "--json" in args else out + err

    return run


def test_the_commands(ov, builtin, tmp_path):
    learn(builtin, "a", chat("ship_parcel"))
    assert "Written in viking://user/default/sessions/a" in ov("why", CARD)
    assert "L1 of ship_parcel is pinned" in ov("pin", "ship_parcel", "--lesson", "l1")
    assert "which pins L1" in ov("undo", "ship_parcel")
    assert ov("pin", "ship_parcel", "--json") == {"uri": CARD, "lesson": None, "pinned": True}
    ov("unpin", "ship_parcel")
    assert "is not pinned" in ov("unpin", "ship_parcel", "--lesson", "1")
    first = ov("history", "ship_parcel", "--json")[-1]
    assert "brings it back" in ov("undo", first["tasks"][0]) and not cards(builtin)
    assert "+ " in ov("undo", "ship_parcel") and cards(builtin) == ["ship_parcel"]
    assert "does not exist" in ov("why", "nothing", status=1)
    ov("recall", "ship parcel", "--session", "b")
    assert "Raise --budget" in ov("recall", "ship parcel", "--budget", "5")
    assert "No card is relevant" in ov("recall", "bake bread")
    assert "not causal" in ov("effects")

    learn(builtin, "b", chat("ship_crate"))
    write_config(tmp_path / "ov.conf", KEYWORD_ONLY | {"memory": {"review": True}})
    assert "Nothing was changed" in ov("relearn", status=1, typed="n\n")
    assert ov("relearn", "--yes", "--json")["completed"] == 2
    assert "takes either ids or --all" in ov("review", "approve", status=2)

    assert "It cannot reach" in ov("forget", "a", status=1)
    preview = ov("forget", "a", "--dry-run", "--json")
    assert (preview["done"], preview["messages"]) == (False, 3)
    assert "Forgotten." in ov("forget", "viking://~/sessions/a", typed="Yes\n")
    assert "forgotten already" in ov("forget", "a")
    assert "needs --project" in ov("forget", "--whole-project", status=2)
    ov("forget", "--whole-project", "--project", "default", "--yes")
    assert cards(builtin) == []


@pytest.mark.usefixtures("both_back_ends")
def test_names_stand_for_uris_and_anything_can_be_deleted(ov, builtin, tmp_path):
    learn(builtin, "a", chat("ship_parcel"))
    (note := tmp_path / "deploy.md").write_text("Deploy on Mondays.")
    builtin.import_transcripts(note)
    assert ov("mv", "deploy", "--category", "ops", "--json")["uri"].endswith("/ops/deploy.md")
    kinds = [ov("show", name, "--json")["kind"] for name in ("ship_parcel", "a", "deploy")]
    assert kinds == ["experience", "session", "note"]
    assert "cannot be undone" in ov("rm", "deploy", status=1) and builtin.ls("note")
    assert "Its lessons stay" in ov("rm", "a", typed="y\n")
    assert ov("rm", "deploy", "--yes", "--json")["done"]
    assert [len(builtin.ls(kind)) for kind in ("note", "session", "trajectory", "card")] == [
        0,
        0,
        0,
        1,
    ]
    assert (builtin.delete("ship_parcel"), builtin.find("parcel Mondays", kind="all")) == (CARD, [])
    assert "does not exist" in ov("rm", "ship_parcel", "--yes", status=1)
    ov("undo", "ship_parcel")
    assert cards(builtin) == ["ship_parcel"]


def test_a_failed_task_that_needs_a_model_says_so(ov, open_llm, server):
    server.script = lambda request: Response.error(401, "No.")
    with open_llm() as client:
        learn(client, "a", chat("ship_parcel"))
    assert "has no [vlm] model" in ov("retry", status=1)


def test_the_routes(serve):
    api = serve(KEYWORD_ONLY | {"memory": {"review": True}})
    api.learn("a", chat("ship_parcel"))
    (review,) = api.ok("GET", "/reviews")
    assert api.ok("GET", f"/reviews/{review['id']}") == review
    assert api.ok("POST", "/reviews/approve", {"ids": "all"})["decided"] == [review["id"]]
    assert api.refused("POST", "/reviews/reject", {"ids": [review["id"]]}) == (409, "CONFLICT")
    why = api.ok("GET", "/why", params={"uri": CARD})
    assert why["lessons"][0]["sources"][0]["session_outcome"] == "success"
    assert api.ok("GET", "/why", params={"uri": CARD, "lesson": "L2"})["lessons"][0]["id"] == 2
    assert api.ok("POST", "/pin", {"uri": "ship_parcel"})["uri"] == CARD
    hits = api.ok("POST", "/search/find", {"query": "parcel", "kind": "trajectory"})["memories"]
    assert ["/trajectories/" in hit["uri"] for hit in hits] == [True]
    assert api.ok("POST", "/undo", {"target": CARD})["revisions"][0]["author"] == "undo"
    assert len(api.ok("GET", "/history", params={"uri": CARD})) == 3
    assert api.refused("POST", "/undo", {"target": 99}) == (404, "NOT_FOUND")
    api.ok("POST", "/recall", {"query": "ship parcel", "session_id": "b"})
    api.learn("b", chat("ship_parcel"))
    assert api.ok("GET", "/effects")["cards"][0]["success_rate"] == 1
    assert api.ok("POST", "/relearn", {})["import_id"] is None
    assert api.ok("POST", "/relearn", {"confirm": True})["archives"] == 2
    api.ok("POST", "/system/wait")
    assert not api.ok("POST", "/forget", {"uri": "a"})["done"] and api.ok("GET", "/sessions/a")
    assert not api.ok("POST", "/forget", {"uri": "a", "confirm": True, "dry_run": True})["done"]
    assert api.refused("POST", "/reflect", {"dryrun": True}) == (400, "INVALID_ARGUMENT")
    assert api.ok("POST", "/forget", {"uri": "a", "confirm": True})["done"]
    assert api.refused("POST", "/forget", {"project": "other", "confirm": True})[0] == 400
    api.ok("POST", "/forget", {"project": "default", "confirm": True})
    assert api.ok("GET", "/sessions") == []
