"""Conversations are closed to the machine's other users, and stay out of git."""

import os
import subprocess

import pytest

from openviking import OpenViking, handle_hook
from tests.formats.kept import HERE, put_workspace
from tests.helpers import KEYWORD_ONLY, chat, files_holding, learn, user, write_config

pytestmark = pytest.mark.skipif(os.name != "posix", reason="Windows has no modes")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def open_to_others(top):
    """The files under `top` that no folder guards."""

    def is_reachable(path):
        folders = (each for each in path.parents if each.is_relative_to(top))
        return all(each.stat().st_mode & 0o011 for each in folders)

    files = (path for path in top.rglob("*") if path.is_file() and is_reachable(path))
    return {str(path.relative_to(top)) for path in files} - {".format", ".gitignore"}


def staged(folder):
    plain = {name: value for name, value in os.environ.items() if not name.startswith("GIT_")}
    for command in (["init", "-q"], ["add", "-A"], ["ls-files"]):
        listed = subprocess.check_output(["git", *command], cwd=folder, env=plain, text=True)
    return {name for name in listed.split() if not name.endswith((".format", ".gitignore"))}


def teach(workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        learn(ov, "one", [*chat("ship_parcel"), user("I live in Tromso.")])


def fire(config, tmp_path, **options):
    event = {"hook_event_name": "UserPromptSubmit", "session_id": "s", "cwd": str(tmp_path)}
    event |= {"prompt": "Ship it.", "transcript_path": str(tmp_path / "s.jsonl")}
    handle_hook(event, "claude-code", config=str(config), **options)


def test_a_folder_that_exists_keeps_its_mode_and_its_own_files(workspace):
    (workspace / "src/app/user").mkdir(parents=True)
    (workspace / "src/app/user/model.py").touch()
    teach(workspace)
    teach(workspace)
    assert open_to_others(workspace) == {"src/app/user/model.py"}


def test_an_earlier_releases_workspace_is_closed_when_it_is_opened(workspace):
    put_workspace(HERE / "4", workspace)
    assert open_to_others(workspace)
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        ov.status()
    assert open_to_others(workspace) == set()


def test_git_takes_only_the_cards_of_a_workspace_and_of_its_backup(workspace, tmp_path):
    teach(workspace)
    (tmp_path / "backup").mkdir()
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        ov.export(tmp_path / "backup")
    assert files_holding(tmp_path / "backup", "tromso")
    assert open_to_others(tmp_path / "backup") == set()
    card = "default/default/user/default/memories/experiences/ship_parcel.md"
    assert staged(tmp_path) == {f"workspace/{card}", f"backup/{card}"}


def test_a_persons_own_gitignore_is_kept_and_so_are_their_changes_to_ours(workspace):
    workspace.mkdir()
    (file := workspace / ".gitignore").write_text("*.log")
    teach(workspace)
    assert file.read_text().startswith("*.log\n#")
    file.write_text(changed := file.read_text().replace("/.projects/\n", ""))
    teach(workspace)
    assert file.read_text() == changed


def test_what_hooks_leave_is_private_before_there_is_a_ledger(workspace, tmp_path):
    workspace.mkdir()
    fire(write_config(tmp_path / "ov.conf", KEYWORD_ONLY), tmp_path, workspace=str(workspace))
    assert files_holding(workspace, "s.jsonl")
    assert open_to_others(workspace) == set()
    assert staged(workspace) == set()


def test_events_that_wait_beside_a_broken_config_are_private(tmp_path):
    (folder := tmp_path / "dotfiles").mkdir()
    (folder / "ov.conf").write_text("[broken")
    fire(folder / "ov.conf", tmp_path, project="default")
    assert files_holding(folder, "s.jsonl")
    assert open_to_others(folder) == {"ov.conf"}
    assert staged(folder) == {"ov.conf"}
