"""People own the Markdown."""

import pytest

from openviking import NotFoundError
from tests.helpers import (
    card,
    card_file,
    cards,
    chat,
    entry,
    extraction,
    learn,
    lessons,
    query,
    replying,
)


@pytest.fixture
def ov(open_llm, server):
    client = open_llm()
    server.script = replying(
        ["ship_parcel"], entry("ship_parcel", "Weigh the parcel first.", "Use tape.")
    )
    learn(client, "first", chat("f"))
    return client


@pytest.fixture
def file(ov, workspace):
    return card_file(workspace, "ship_parcel")


def test_edits_survive_the_next_write_and_a_reworded_bullet_keeps_its_lineage(
    ov, server, file, workspace
):
    text = file.read_text().replace("parcel first", "parcel twice").replace("- Use tape.\n", "")
    text = text.replace("kind:", "owner: sam\nkind:").replace(
        "## Situation", "My preface.\n\n## Situation"
    )
    file.write_text(text + "* My own rule\n  - with a detail\n\n## Links\n\n- a wiki page\n")
    assert "twice" in ov.find("parcel")[0].content

    attack = entry("ship_parcel", "Use tape.", "Insure it.", retire=["L1"])
    server.script = replying(["ship_parcel"], attack)
    learn(ov, "second", chat("f"))
    assert "Weigh the parcel twice. [by hand]" in server.requests[-1].text
    found = card(ov, "ship_parcel").lessons
    assert [(each["text"], each["by_hand"], len(each["sources"])) for each in found] == [
        ("Weigh the parcel twice.", True, 1),
        ("Insure it.", False, 1),
        ("My own rule\n- with a detail", True, 0),
    ]
    for kept in (
        "owner: sam",
        "My preface.",
        "  - with a detail",
        "## Links\n\n- a wiki page",
        "Insure",
    ):
        assert kept in file.read_text()
    assert query(workspace, "SELECT author FROM revisions") == [("llm",), ("hand",), ("llm",)]


def test_an_edit_during_the_model_call_is_kept(ov, server, file):
    def script(request):
        if request.kind == "extraction":
            return extraction("ship_parcel")
        file.write_text(file.read_text() + "- Typed meanwhile\n")
        return {"experiences": [entry("ship_parcel", "Insure it.")]}

    server.script = script
    learn(ov, "second", chat("f"))
    assert lessons(ov, "ship_parcel")[-2:] == ["Insure it.", "Typed meanwhile"]


def test_saving_with_a_bom_crlf_and_other_case_changes_no_lesson(ov, file):
    text = file.read_text().replace("## Approach", "## APPROACH").replace("\n", "\r\n")
    text = text.replace("- Use", "-\xa0Use").replace("## A", "##\xa0A")
    file.write_bytes(text.encode("utf-8-sig"))
    learn(ov, "second", chat("f"))
    assert [(e["by_hand"], len(e["sources"])) for e in card(ov, "ship_parcel").lessons] == [
        (False, 2)
    ] * 2


def test_a_deleted_card_is_gone_and_a_later_one_starts_afresh(ov, server, file):
    file.unlink()
    assert (ov.find("parcel"), cards(ov), ov.status().experiences) == ([], [], 0)
    with pytest.raises(NotFoundError):
        card(ov, "ship_parcel")
    server.script = replying(["ship_parcel"], entry("ship_parcel", "Insure it."))
    learn(ov, "second", chat("f"))
    assert server.requests[-1].cards == []
    assert lessons(ov, "ship_parcel") == ["Insure it."]
    assert len(card(ov, "ship_parcel").source_trajectories) == 1


@pytest.mark.parametrize("content", [b"---\n: [\n---\n## Approach\n", b"just words", b"\xff\xfe#"])
def test_a_broken_card_is_never_overwritten_and_the_task_says_so(ov, file, content):
    good = file.read_bytes()
    file.write_bytes(content)
    task = learn(ov, "second", chat("f"))
    assert (task.status, file.read_bytes()) == ("failed", content)
    assert str(file) in task.error
    file.write_bytes(good)
    assert [each.wait().status for each in ov.retry()] == ["completed"]


def test_a_file_made_by_hand_is_joined_and_not_replaced(ov, server, workspace):
    card_file(workspace, "pay_bill").write_text("## Approach\n- Mine\n")
    server.script = replying(["pay_bill"], entry("pay_bill", "Theirs."))
    learn(ov, "second", chat("f"))
    assert lessons(ov, "pay_bill") == ["Mine", "Theirs."]


def test_what_a_person_wrote_outlives_a_supersession(ov, server, file):
    file.write_text(file.read_text() + "- Mine\n")
    server.script = replying(["ship_parcel"], entry("ship_goods", "New.", supersedes="ship_parcel"))
    learn(ov, "second", chat("f"))
    assert (lessons(ov, "ship_goods"), file.exists()) == (["New.", "Mine"], False)


def test_comments_in_the_front_matter_outlast_a_rewrite(builtin, workspace):
    learn(builtin, "first", chat("ship_parcel"))
    file = card_file(workspace, "ship_parcel")
    own = "# Ask Dana first.\nticket: 'see #12'  # closed\n"
    file.write_text(file.read_text().replace("kind: experience\n", f"kind: experience\n{own}"))
    for session in ("second", "third"):
        learn(builtin, session, chat("ship_parcel", f"Ship my {session} parcel."))
    assert "source_count: 3" in file.read_text()
    assert "\n# Ask Dana first.\n# closed\nticket: 'see #12'\n---" in file.read_text()
