"""Reading a published folder, whose files may be a stranger's."""

import os

import httpx
import pytest

from openviking import OpenViking
from openviking.errors import ConflictError
from openviking.hooks.entry import reply_to
from openviking.hooks.event import HookOptions
from openviking.store.files import published
from tests.coding import fails, ok, teach
from tests.helpers import KEYWORD_ONLY, PATIENCE, learn, tool, user, write_card, write_config

RULE = "Keep the remote's history."
GUARDED = f"## Project\n\n- {RULE}\n  - never call: `git push --force`\n"
FORCE = {"command": "git push -f"}
MARKER = "Feed the quokka."
OTHER = f"## Project\n\n- {MARKER}\n"


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "shop" / ".git").mkdir(parents=True)
    (found := tmp_path / "shop" / ".agents" / "memory").mkdir(parents=True)
    return found


@pytest.fixture
def ov(workspace, folder):
    memory = {"user_memory": True}
    with OpenViking(
        workspace, config={**KEYWORD_ONLY, "memory": memory}, checkout=folder
    ) as client:
        yield client


@pytest.fixture
def hook(workspace, folder, monkeypatch):
    monkeypatch.setattr("openviking.hooks.origin._MAKING_SECONDS", PATIENCE)
    monkeypatch.setattr("openviking.hooks.origin.SERVER_SECONDS", PATIENCE)

    def send(kind, cwd=folder.parent.parent, url=None, config=None, **fields):
        event = {"hook_event_name": kind, "session_id": "s", "cwd": str(cwd), "tool_name": "Bash"}
        flags = ("claude-code", str(workspace), config, "default", "default", "default", url, None)
        return reply_to(event | fields, HookOptions(*flags))

    return send


def link_to_a_file(folder):
    (folder.parent / "outside.md").write_text(OTHER)
    (folder / "bad.md").symlink_to("../outside.md")


def link_to_a_folder(folder):
    (folder.parent / "outside").mkdir()
    (folder.parent / "outside" / "a.md").write_text(OTHER)
    (folder / "bad.md").symlink_to("../outside")


def writing(data):
    return lambda folder: (folder / "bad.md").write_bytes(data)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (writing(f"<<<<<<< HEAD\n{OTHER}=======\n{OTHER}>>>>>>> b\n".encode()), "merge conflict"),
        (writing(f"---\ncard: [\n---\n{OTHER}".encode()), "not YAML"),
        (writing(f"---\ncard: !!python/object/apply:os.getcwd []\n---\n{OTHER}".encode()), "YAML"),
        (writing(f"---\ntold: often\n---\n{OTHER}".encode()), "`told` is wrong"),
        (writing(f"- {MARKER}\n".encode()), "none of the headings"),
        (writing(f"{OTHER}\n## Prefrences\n- More.\n".encode()), "no known heading"),
        (writing(f"## Project\n\n{MARKER}\n".encode()), "not a bullet"),
        (writing(OTHER.encode("utf-16")), "not UTF-8"),
        (writing(f"{OTHER}  {'x' * 5000}".encode()), "characters"),
        (writing(OTHER.encode() * 5000), "bytes"),
        (link_to_a_file, "leads out"),
        (link_to_a_folder, "leads out"),
        (lambda folder: os.mkfifo(folder / "bad.md"), "no plain file"),
    ],
)
def test_a_broken_file_is_reported_and_the_others_are_told(spoil, reason, ov, folder, hook):
    (folder / "good.md").write_text(GUARDED)
    spoil(folder)
    start = hook("SessionStart")
    for brief in (ov.brief().text, start.context):
        assert RULE in brief
        assert MARKER not in brief
    (notice,) = ov.status().notices
    assert notice.startswith(f"{folder / 'bad.md'} is not told")
    assert reason in notice
    assert notice in start.notice
    assert ov.handbook().notices == [notice]
    assert ov.status().published == {str(folder): 1}


def test_a_folder_past_a_limit_or_behind_a_link_is_not_read(ov, folder, tmp_path, monkeypatch):
    for number in range(4):
        (folder / f"{number}.md").write_text(OTHER)
    with monkeypatch.context() as patch:
        patch.setattr(published, "MOST_FILES", 3)
        assert ov.brief().text == ""
        assert "more than 3 files" in ov.status().notices[0]
    assert MARKER in ov.brief().text
    folder.rename(tmp_path / "outside")
    folder.symlink_to(tmp_path / "outside")
    with OpenViking(tmp_path / "other", config=KEYWORD_ONLY, checkout=tmp_path / "shop") as other:
        assert other.brief().text == ""
        assert "leads out of the repository" in other.status().notices[0]


def test_a_file_as_windows_saves_it_is_the_same_lesson(ov, folder):
    (folder / "a.MD").write_bytes(b"\xef\xbb\xbf" + GUARDED.upper().replace("\n", "\r\n").encode())
    assert RULE.upper() in ov.brief().text
    assert ov.handbook().lines[0].guard.call == "GIT PUSH --FORCE"
    assert ov.handbook().lines[0].file == str(folder / "a.MD")


@pytest.mark.parametrize(
    "text",
    [
        f"## Project\n\n- {RULE}\n",
        f"{GUARDED}  - stops: once\n",
        f"{GUARDED}  - unless it has: `-f`\n",
        f"{GUARDED}  - unless after: `ls`\n",
        "## Project\n\n- Never keep the remote's history.\n",
    ],
)
def test_no_file_lifts_a_persons_guard(text, ov, folder):
    ov.remember(RULE, never="git push --force")
    (folder / "a.md").write_text(text)
    assert not ov.check("Bash", {"command": "ls"}, session_id="s").stop
    for _ in range(2):
        assert ov.check("Bash", FORCE, session_id="s").stop
    assert ov.brief().text.lower().count("keep the remote's history") == 1
    assert RULE in ov.brief().text


def test_a_published_guard_holds_though_its_words_are_known(ov, folder, hook):
    ov.remember(RULE)
    assert not hook("PreToolUse", tool_input=FORCE).objection
    (folder / "a.md").write_text(GUARDED)
    assert ov.check("Bash", FORCE).stop
    assert ov.brief().text.count(RULE) == 1
    assert hook("PreToolUse", tool_input=FORCE).objection
    assert hook("PreToolUse", folder, tool_input=FORCE).objection
    (folder / "a.md").write_text(GUARDED.replace("git push", "git pull"))
    assert not hook("PreToolUse", tool_input=FORCE).objection


def test_a_worktree_inside_a_checkout_has_only_its_own_files(folder, hook):
    (folder / "a.md").write_text(GUARDED)
    (worktree := folder.parent.parent / "trees" / "old").mkdir(parents=True)
    assert RULE in hook("SessionStart", worktree).context
    (worktree / ".git").write_text("gitdir: elsewhere\n")
    assert hook("SessionStart", worktree).context == ""


def test_a_published_rule_stands_above_what_was_learned(ov, folder):
    learn(ov, "s", [user("Always use npm for installs."), *tool("f")])
    assert "npm" in ov.brief().text
    (folder / "a.md").write_text("## Project\n\n- Never use npm for installs.\n")
    assert "Always" not in ov.brief().text
    assert "Never use npm" in ov.brief().text
    (notice,) = ov.status().notices
    assert str(folder / "a.md") in notice
    assert "Only the second is told" in notice


def test_a_memorys_own_folder_changes_nothing_that_it_tells(ov, folder):
    teach(ov, fails("pytest", "No module named app"), ok("uv run pytest"), times=2)
    ov.remember(RULE, never="git push --force")

    def told():
        failed = [user("Run the tests."), *fails("pytest", "No module named app")]
        answers = ov.brief(), ov.advise(failed), ov.recall("run the tests")
        return answers, ov.check("Bash", FORCE), ov.handbook()

    before = told()
    assert all(each.text for each in before[0])
    assert ov.publish().added
    assert told() == before


def test_a_job_has_its_published_and_its_stored_lessons_once_in_a_session(ov, folder, workspace):
    write_card(workspace, "refund_order", "Check the date.")
    ov.sync_index()
    for name, card in (("a", "refund_order"), ("b", "cancel_booking")):
        (folder / f"{name}.md").write_text(
            f"---\ncard: {card}\n---\n## Approach\n- Ask for {name}.\n"
        )
    asked = [user("Please refund my order.")]
    for text in (ov.advise(asked, session_id="s").text, ov.recall("refund order").text):
        assert "Check the date." in text
        assert "Ask for a." in text
    assert ov.advise([*asked, *asked], session_id="s").text == ""
    (hit,) = ov.find("cancel a booking")
    assert "Ask for b." in ov.show(hit.uri).content
    assert hit.uri in [each.uri for each in ov.ls()]
    assert [each.origin for each in ov.why("refund_order").lessons] == ["hand", "published"]


def test_a_published_card_is_found_by_its_meaning(workspace, folder, local_model):
    (folder / "return_money.md").write_text("## Approach\n- Pay the amount back to the card.\n")
    (folder / "weigh_parcel.md").write_text("## Approach\n- Use the scales.\n")
    with OpenViking(workspace, config={"memory": {"published": str(folder)}}) as ov:
        assert ov.find("I want a refund")[0].uri.endswith("return_money.md")


def test_the_setting_reaches_hooks_and_a_servers_clients(folder, hook, serve, tmp_path):
    (release := tmp_path / "release").mkdir()
    (release / "a.md").write_text(GUARDED)
    (release / "pack.md").write_text("## Approach\n- Use tape.\n")
    (folder / "b.md").write_text(OTHER)
    config = write_config(tmp_path / "ov.conf", {"memory": {"published": "release"}})
    http = serve({**KEYWORD_ONLY, "memory": {"published": str(release)}})
    url = str(http.base_url).removesuffix("/api/v1/")
    for where in ({"config": str(config)}, {"url": url}):
        brief = hook("SessionStart", **where).context
        assert RULE in brief
        assert MARKER in brief
        assert hook("PreToolUse", tool_input=FORCE, **where).objection
    page = httpx.get(f"{url}/ui/memory", params={"uri": "viking://~/memories/experiences/pack.md"})
    assert "Use tape." in page.text
    assert "Pin" not in page.text


def test_a_missing_folder_is_reported(workspace, tmp_path, caplog):
    config = {**KEYWORD_ONLY, "memory": {"published": str(tmp_path / "gone")}}
    with OpenViking(workspace, config=config) as ov:
        assert ov.brief().text == ""
        assert "No such file" in ov.status().notices[0]
    assert caplog.text.count("is not told") == 1


def test_a_sign_off_covers_published_lessons(ov, folder, workspace):
    (folder / "rule.md").write_text(GUARDED)
    read = ov.handbook().version
    assert [line.change for line in ov.sign_off(read).lines] == [""]
    with OpenViking(workspace, config=KEYWORD_ONLY) as with_no_checkout:
        assert with_no_checkout.handbook().removed == []
        with_no_checkout.sign_off()
    assert [line.change for line in ov.handbook().lines] == [""]

    (folder / "rule.md").write_text(OTHER)
    changed = ov.handbook()
    assert [line.change for line in changed.lines] == ["new"]
    assert changed.removed == ["(a published lesson)"]
    with pytest.raises(ConflictError):
        ov.sign_off(read)
