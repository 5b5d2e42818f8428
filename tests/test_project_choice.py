"""A session's project: by where it worked, in git's real layouts, and only ever one."""

import shutil

import pytest

from openviking import OpenViking, project_for
from openviking.transcripts.projects import _own_name
from openviking_cli.main import main
from tests.checkouts import AGENTS, bash, git, history, hooks_of, repository, rows, sample_of
from tests.helpers import KEYWORD_ONLY, query, take_inbox, write_config
from tests.samples import codex, responses_items, write_lines

STORED = "SELECT project FROM sessions JOIN scopes ON scopes.id = scope_id WHERE NOT deleted"


@pytest.fixture
def app(tmp_path):
    return repository(tmp_path / "code/app")


@pytest.fixture
def other(tmp_path):
    return repository(tmp_path / "code/other")


@pytest.fixture
def submodule(app, other):
    git(app, "submodule", "add", other, "libs/my widgets")
    git(app, "commit", "-m", "Add widgets")
    return app / "libs/my widgets"


@pytest.fixture
def fire(workspace, monkeypatch):
    return hooks_of(workspace, monkeypatch)


def edit(folder, file):
    return folder, "Edit", {"file_path": str(file)}


def test_submodules_belong_to_the_repository_around_them(app, other, submodule, tmp_path):
    git(submodule, "submodule", "add", repository(tmp_path / "deep"), "deep")
    git(submodule, "worktree", "add", tmp_path / "of-submodule")
    git(app, "worktree", "add", tmp_path / "tree")
    git(tmp_path / "tree", "submodule", "update", "--init")
    git(app, "submodule", "add", repository(app / "embedded"), "embedded")
    inside = [submodule, submodule / "deep", app / "embedded", app / ".git/modules"]
    inside += [tmp_path / "of-submodule", tmp_path / "tree/libs/my widgets"]
    assert {project_for(each) for each in inside} == {project_for(app)}
    assert project_for(other) != project_for(app)
    assert project_for(repository(app / "merely-inside")) != project_for(app)


@pytest.mark.parametrize("bare", ["app.git", ".bare", ".git"])
def test_a_bare_repository_and_its_worktrees_are_one_project(bare, app, other, tmp_path):
    (top := tmp_path / "top").mkdir()
    git(top, "clone", "--bare", app, bare)
    git(tmp_path, "clone", "--bare", other, "other.git")
    if bare == ".bare":
        (top / ".git").write_text("gitdir: ./.bare\n")
    git(top / bare, "worktree", "add", top / "main")
    git(top / bare, "worktree", "add", tmp_path / "far")
    inside = [top / bare, top / bare / "refs", top / "main", tmp_path / "far"]
    inside += [top] if bare != "app.git" else []
    assert len({project_for(each) for each in inside}) == 1
    assert project_for(tmp_path / "other.git") != project_for(top / "main")


def test_a_separate_git_folder_joins_its_checkouts(app, tmp_path):
    git(app, "init", "--separate-git-dir", tmp_path / "app.git")
    git(app, "worktree", "add", tmp_path / "tree")
    assert project_for(tmp_path / "tree") == project_for(app)


def test_a_removed_worktree_of_a_bare_repository(builtin, app, home, tmp_path):
    git(tmp_path, "clone", "--bare", app, "top/app.git")
    git(bare := tmp_path / "top/app.git", "worktree", "add", "../fix")
    git(bare, "worktree", "remove", "../fix")
    records = [e | {"gitBranch": "fix"} for e in rows("a", (tmp_path / "top/fix", "Hello."))]
    write_lines(home / ".claude/projects/p/a.jsonl", records)
    assert list(builtin.import_transcripts("claude-code").projects) == [project_for(bare)]


@pytest.mark.parametrize(
    "story", ["ends in scratch", "ends in other", "reads other", "starts above", "moves", "plans"]
)
def test_hooks_and_imports_choose_where_it_worked(
    story, builtin, workspace, fire, app, other, home
):
    above, plans = app.parent, repository(home / ".claude/plans")
    steps = {
        "ends in scratch": [(app, "Fix it."), (above, "Unpack."), *[edit(above, "x")] * 3],
        "ends in other": [(app, "Fix it."), edit(app, "x"), (other, "Look here.")],
        "reads other": [(app, "Fix it."), *[(other, "Read", {"file_path": "x"})] * 5],
        "starts above": [(above, "Fix app."), *[edit(above, app / "x")] * 2],
        "moves": [(other, "Go to app."), (app, "Fix it."), edit(app, "x")],
        "plans": [(app, "Plan it."), *[edit(app, plans / "plan.md")] * 3],
    }[story]
    path = history(home, "s", *steps)
    assert builtin.import_transcripts("claude-code", dry_run=True).projects == {project_for(app): 1}
    fire("SessionEnd", steps[-1][0], transcript_path=path)
    take_inbox(builtin)
    assert builtin.import_transcripts("claude-code").sessions == 0
    assert query(workspace, STORED) == [(project_for(app),)]


@pytest.mark.parametrize("agent", AGENTS)
def test_every_agents_calls_show_where_it_worked(agent, builtin, app, home):
    source = sample_of(agent, home, app.parent, "cd app && pytest")
    assert builtin.import_transcripts(source).projects == {project_for(app): 1}


def test_codex_moves_between_turns(builtin, app, other, home):
    moved = {"type": "turn_context", "payload": {"cwd": str(app)}}
    later = codex("c", other, responses_items("Again.") * 2)[3:]
    write_lines(home / ".codex/sessions/1.jsonl", [*codex("c", other), moved, *later])
    assert builtin.import_transcripts("codex").projects == {project_for(app): 1}


def test_a_subagent_goes_with_its_parent(builtin, app, other, home):
    history(home, "s", (app, "Fix it."))
    helper = {"isSidechain": True, "agentId": "a", "sessionId": "s"}
    records = [each | helper for each in rows("sub", (other, "Look around."))]
    write_lines(home / ".claude/projects/p/s/subagents/agent-a.jsonl", records)
    assert builtin.import_transcripts("claude-code").projects == {project_for(app): 2}


@pytest.mark.parametrize("where", ["here", "on a server"])
def test_a_session_stays_where_it_was_imported(where, serve, workspace, app, other, home, tmp_path):
    url = serve().url if where == "on a server" else None
    steps = [(app, "Fix it."), (other, "Go on."), (other, "And on.")]
    with OpenViking(tmp_path / "own" if url else workspace, config=KEYWORD_ONLY) as ov:
        history(home, "s", steps[0])
        ov.import_transcripts("claude-code", url=url)
        history(home, "s", *steps)
        assert ov.import_transcripts("claude-code", url=url).user_turns == 2
    assert query(workspace, STORED) == [(project_for(app),)]


def test_a_forgotten_session_does_not_return_in_another_project(builtin, workspace, app, home):
    path = history(home, "s", (app, "Fix it."))
    with OpenViking(workspace, config=KEYWORD_ONLY, project=_own_name(app.parent)) as ov:
        ov.import_transcripts(path)
        assert builtin.import_transcripts("claude-code").already_imported == 1
        ov.forget("s")
    assert builtin.import_transcripts("claude-code").forgotten == 1
    revived = builtin.import_transcripts("claude-code", include_forgotten=True)
    assert revived.projects == {project_for(app): 1}


def test_a_submodule_keeps_the_memory_that_it_has(builtin, workspace, app, submodule, home):
    old = _own_name(submodule)
    with OpenViking(workspace, config=KEYWORD_ONLY, project=old) as ov:
        ov.import_transcripts(history(home, "s", (submodule, "Never push to main.")))
        history(home, "t", (app, "Hello."))
        assert builtin.import_transcripts("claude-code").projects == {project_for(app): 1}
        assert project_for(submodule, workspace=workspace) == old
        shutil.rmtree(submodule)
        assert builtin.import_transcripts("claude-code").sessions == 0


def test_guards_follow_a_session_outside_its_repository(workspace, fire, app, other):
    with OpenViking(workspace, config=KEYWORD_ONLY, project=project_for(app)) as ov:
        ov.remember("Never force a push.", never="git push --force")
    fire("SessionStart", app)
    assert "Never force" in fire("PreToolUse", app.parent, **bash("git push --force"))
    assert fire("PreToolUse", other, **bash("git push --force")) == ""
    fire("SessionStart", app.parent, "t")
    assert fire("PreToolUse", app.parent, "t", **bash("git push --force")) == ""
    assert "Never force" in fire("PreToolUse", app.parent, "t", **bash("cd app; git push --force"))


def test_a_command_says_when_it_misses_the_folder_s_own_project(
    workspace, app, other, monkeypatch, capsys
):
    config = write_config(workspace.with_name("c"), KEYWORD_ONLY)

    def is_warned(folder, *words):
        monkeypatch.chdir(folder)
        main([*words, "--workspace", str(workspace), "--config", str(config)])
        return "add `--project .`" in capsys.readouterr().err

    assert not is_warned(app, "check", "make")
    assert not is_warned(app, "remember", "Never run make.", "--project", ".")
    assert is_warned(app, "check", "make")
    assert not is_warned(app, "check", "make", "--project", "default")
    assert not is_warned(other, "check", "make")
