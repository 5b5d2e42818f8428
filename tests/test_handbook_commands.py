"""`ov handbook`, and what `ov brief` and `ov remember --file` say about it."""

import re

import pytest

from openviking_cli.main import main
from tests.helpers import KEYWORD_ONLY, chat, learn, write_config

RULE = "Never push to main."


@pytest.fixture
def ov(workspace, tmp_path, capsys):
    config = write_config(tmp_path / "ov.conf", KEYWORD_ONLY)

    def run(*words, fails=False):
        code = main([*map(str, words), "--workspace", str(workspace), "--config", str(config)])
        assert bool(code) == fails
        return "".join(capsys.readouterr())

    return run


def test_it_shows_each_line_and_what_changed_since_the_sign_off(ov):
    ov("remember", RULE)
    shown = ov("handbook")
    assert f"  {RULE}\n    profile L1; rule; by hand" in shown
    assert "Nobody has signed it off." in shown
    assert "is signed off" in ov("handbook", "--sign-off")
    assert "Nothing has changed" in ov("handbook")
    ov("remember", "Be brief.")
    assert "+ Be brief." in ov("handbook")


def test_a_version_that_has_changed_is_not_signed_off(ov):
    ov("remember", RULE)
    version = re.search(r"--sign-off (\w+)", ov("handbook"))[1]
    ov("remember", "Be brief.")
    assert "has changed since" in ov("handbook", "--sign-off", version, fails=True)
    assert "Nobody has signed it off." in ov("handbook")


def test_a_refresh_says_what_it_wrote_and_how_to_take_it_back(ov, open_llm, server):
    with open_llm() as client:
        for session in "ab":
            learn(client, session, chat("ship"))
            client.feedback(session, outcome="failure", comment=RULE)
    shown = ov("handbook", "--refresh")
    assert "Wrote 1 line." in shown
    assert RULE in ov("brief")
    assert "nothing to change" in ov("handbook", "--refresh")
    ov("undo", re.search(r"`ov undo (\S+)`", shown)[1])
    assert RULE not in ov("brief")


def test_an_empty_brief_blames_the_budget_only_if_that_is_the_cause(ov, builtin):
    learn(builtin, "a", chat("ship"))
    builtin.close()
    assert "has no lines" in ov("brief")
    ov("remember", RULE)
    assert "Raise --budget" in ov("brief", "--budget", "5")


def test_a_policy_names_the_file_that_it_resembles_and_the_way_back(ov, tmp_path):
    (old := tmp_path / "a.md").write_text("- Smile.\n- Wave.\n- Bow.")
    (new := tmp_path / "b.md").write_text("- Smile.\n- Wave.\n- Nod.")
    ov("remember", "--file", old)
    assert f"--replaces {old}" in ov("remember", "--file", new)
    said = ov("remember", "--file", new, "--replaces", old)
    assert "No longer in the file: Bow.\n`ov undo profile`" in said
    ov("undo", "profile")
    assert "Bow." in ov("brief")
