"""Clones and worktrees of one repository are one project."""

import shutil

import pytest

from openviking import OpenViking, project_for
from tests.helpers import KEYWORD_ONLY, chat, learn
from tests.samples import claude, codex, write_lines

URL = "git@example.com:team/app.git"


def clone(folder, url=URL):
    (folder / ".git").mkdir(parents=True)
    (folder / ".git" / "HEAD").write_text("ref: refs/heads/main\n")
    (folder / ".git" / "config").write_text(f'[core]\n[remote "origin"]\n\turl = {url}\n')
    return folder


@pytest.fixture
def worked_in(home):
    def write(folder, session, **more):
        records = [record | more for record in claude(session, folder)]
        write_lines(home / ".claude" / "projects" / session / "s.jsonl", records)

    return write


def test_clones_are_one_project_however_they_spell_the_address(builtin, tmp_path, worked_in):
    first = clone(tmp_path / "a" / "app")
    worked_in(first, "a")
    worked_in(clone(tmp_path / "b" / "copy", "https://me:pw@Example.com/team/app/"), "b")
    worked_in(clone(tmp_path / "c" / "local", first), "c")
    worked_in(clone(tmp_path / "d" / "app", "git@example.com:other/app.git"), "d")
    projects = builtin.import_transcripts("claude-code").projects
    assert (projects[project_for(first)], len(projects)) == (3, 2)
    assert builtin.import_transcripts("claude-code").sessions == 0


def test_a_clone_keeps_its_project_and_a_new_one_joins_the_largest(workspace, tmp_path, worked_in):
    small, large, new = (clone(tmp_path / name / "app") for name in "abc")
    names = [project_for(each) for each in (small, large)]
    for name, folder, sessions in zip(names, (small, large), ("a", "bc"), strict=True):
        worked_in(folder, sessions)
        with OpenViking(workspace, config=KEYWORD_ONLY, project=name) as ov:
            for session in sessions:
                learn(ov, session, chat("ship_parcel"))
    assert [project_for(each, workspace=workspace) for each in (new, small, large)] == [
        names[1],
        *names,
    ]
    with OpenViking(workspace, config=KEYWORD_ONLY, project=names[0]) as ov:
        for session in "def":
            learn(ov, session, chat("ship_parcel"))
    assert project_for(new, workspace=workspace) == names[1]


@pytest.mark.parametrize("place", [".codex/worktrees/1f/app", "app.worktrees/fix", "app-fix"])
def test_a_removed_worktree_belongs_to_its_repository(place, builtin, tmp_path, worked_in):
    app = clone(tmp_path / "app")
    (app / ".git" / "packed-refs").write_text("0 refs/heads/fix\n")
    worked_in(tmp_path / place, "a", gitBranch="fix")
    worked_in(app, "b")
    worked_in(tmp_path / "app-unrelated", "c", gitBranch="main")
    projects = builtin.import_transcripts("claude-code").projects
    assert (projects[project_for(app)], len(projects)) == (2, 2)


def test_a_removed_folder_is_known_by_the_address_that_codex_recorded(builtin, tmp_path, home):
    app = clone(tmp_path / "x" / "app")
    write_lines(
        home / ".codex/sessions/1.jsonl", codex("a", "/gone/b", git={"repository_url": URL})
    )
    write_lines(home / ".codex/sessions/2.jsonl", codex("b", app))
    assert builtin.import_transcripts("codex").projects == {project_for(app): 2}


def test_a_worktree_that_a_hook_saw_is_remembered(builtin, workspace, tmp_path):
    builtin.status()
    app, tree = clone(tmp_path / "app"), tmp_path / "elsewhere" / "tree"
    tree.mkdir(parents=True)
    (tree / ".git").write_text(f"gitdir: {app}/.git/worktrees/tree\n")
    project_for(tree, workspace=workspace)
    shutil.rmtree(tree)
    assert project_for(tree, workspace=workspace) == project_for(app)
