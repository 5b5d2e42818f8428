"""What holds in all of a user's projects, and what must never get there."""

import json
import shutil
from contextlib import ExitStack

import pytest

from openviking import InputError, OpenViking, PermissionDeniedError, handle_hook
from openviking.domain.lessons import Lesson
from openviking.domain.personal.naming import uncommon_in
from openviking.domain.rules import contradicts, topics
from openviking.operations.personal.reach import has_moved
from openviking_cli.main import main
from tests.coding import fails, ok, session, teach
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    chat,
    files_holding,
    learn,
    query,
    tool,
    user,
    write_config,
)

RULE = "Never use emojis in commit messages."
FIX = "If `python` fails with “python: command not found”, use `python3`."
NO_PYTHON = "bash: python: command not found"
CONFIG = KEYWORD_ONLY | {"memory": {"user_memory": True}}


@pytest.fixture
def project(workspace):
    with ExitStack() as stack:
        yield lambda name, config=CONFIG, **more: stack.enter_context(
            OpenViking(workspace, config=config, project=name, **more)
        )


@pytest.fixture
def moved(project):
    """A rule has moved from the projects `north` and `south`. It gives a third project."""
    for name in ("north", "south"):
        say(project(name), RULE)
    return project("west")


def say(ov, rule, *calls, name="s"):
    learn(ov, name, [user(rule), *(m for call in calls or [ok("ls")] for m in call)])


def lack_python(ov, script="sync.py", times=1):
    teach(ov, fails(f"python {script}", NO_PYTHON), ok(f"python3 {script}"), times=times)


def told(ov):
    return [each.text for each in ov.handbook().lines]


def stops(ov, command, **options):
    return ov.check("Bash", {"command": command}, **options).stop


def personal_file(workspace):
    return workspace / "default/@personal/user/default/memories/profile.md"


def test_a_rule_holds_in_every_project_of_its_user_alone(project):
    text = "Never force-push."
    project("north").remember(text, never="git push --force", everywhere=True)
    new = project("new")
    assert text in new.brief().text
    assert text in new.recall("force-push").text
    assert stops(new, "git push --force", session_id="s")
    (line,) = new.handbook().lines
    assert line.origin == "personal"
    assert line.stops.calls == 1
    assert project("@personal").handbook().lines[0].stops.calls == 1
    assert new.why(line.card).lessons[0].origin == "hand"
    for stranger in (new.for_user("bob"), project("new", account="other")):
        assert stranger.brief().text == ""
        assert not stops(stranger, "git push --force")


def test_advice_is_told_once_in_a_session(project):
    project("north").remember("Sort the imports.", ".py", everywhere=True)
    new = project("new")
    messages = [user("Go on."), *tool("Edit", {"file_path": "a.py"})]
    assert "Sort the imports." in new.advise(messages, session_id="s").text
    assert new.advise([*messages, *messages[1:]], session_id="s").text == ""


def test_a_policy_file_from_the_command_line(workspace, tmp_path, project, capsys):
    policy = tmp_path / "mine.md"
    policy.write_text("- Answer briefly.\n- Use pnpm.\n")
    config = write_config(tmp_path / "ov.conf", KEYWORD_ONLY)
    where = ["--workspace", str(workspace), "--config", str(config), "--project"]
    main(["remember", "--file", str(policy), "--everywhere", *where, "north"])
    main(["remember", "Use npm.", *where, "south"])
    assert "“Use npm.” overrules the personal “Use pnpm.”" in capsys.readouterr().out
    main(["handbook", *where, "south"])
    assert "Use pnpm.\n    @personal L2; this wins: Use npm." in capsys.readouterr().out
    assert told(project("west")) == ["Answer briefly.", "Use pnpm."]


def test_what_is_refused(project, tmp_path):
    ov = project("north")
    for options in ({"propose": True}, {"share": True}):
        with pytest.raises(InputError):
            ov.remember(RULE, everywhere=True, **options)
    with pytest.raises(InputError, match="takes no session"):
        say(project("@personal"), RULE)
    with pytest.raises(InputError, match="reserved"):
        project("@Personal").remember(RULE)
    with pytest.raises(InputError, match="not published"):
        project("@personal").publish(tmp_path / "out")
    with pytest.raises(InputError, match="no key"):
        ov.issue_key(project="@personal")


@pytest.mark.slow
def test_a_hook_notices_a_change_at_once(project, workspace, tmp_path, monkeypatch):
    monkeypatch.setattr("openviking.hooks.origin._MAKING_SECONDS", PATIENCE)
    config = str(write_config(tmp_path / "ov.conf", KEYWORD_ONLY))

    def fire(kind, **fields):
        event = {"hook_event_name": kind, "session_id": "s", **fields}
        return handle_hook(event, "claude-code", workspace=workspace, config=config, project="new")

    call = {"tool_name": "Bash", "tool_input": {"command": "npm install"}}
    north = project("north")
    north.remember("Keep commits small.")
    assert fire("SessionStart") == ""
    assert fire("PreToolUse", **call) == ""
    north.remember("Never use npm.", never="npm", everywhere=True)
    assert "Never use npm." in fire("PreToolUse", **call)
    assert project("new").handbook().lines[0].stops.calls == 1
    file = personal_file(workspace)
    file.write_text(file.read_text().replace("call: npm", "call: yarn").replace("`npm`", "`yarn`"))
    assert fire("PreToolUse", **call) == ""


def test_a_projects_rule_wins_and_lifts_the_guard(project):
    north = project("north")
    north.remember("Keep history as it is.", never="git push --force", everywhere=True)
    north.remember("Test at the end.", finish_with="npm test", everywhere=True)
    (lost,) = north.remember("Use `git push --force` on drafts.").overruled
    assert lost.has_guard
    assert not stops(north, "git push --force")
    assert stops(project("south"), "git push --force")
    north.remember("It is all yarn.", never="npm")
    assert [each.lesson for each in north.handbook().overruled] == [1, 2]
    assert told(north) == ["Use `git push --force` on drafts.", "It is all yarn."]


def test_a_published_rule_wins_and_lifts_no_guard(project, tmp_path):
    team = project("north", user="bob")
    team.remember("Use npm.")
    team.remember("Use yarn for the docs.")
    team.publish(tmp_path / "out")
    ov = project("north", KEYWORD_ONLY | {"memory": {"published": str(tmp_path / "out")}})
    ov.remember("Never use npm.", everywhere=True)
    ov.remember("Never use yarn.", never="yarn", everywhere=True)
    assert "Never use npm." not in told(ov)
    assert "Only the second is told" in " ".join(ov.handbook().notices)
    assert stops(ov, "yarn install")


def test_twins_are_told_once_and_keep_both_guards(project):
    north = project("north")
    north.remember("Keep history.", never="git push --force", everywhere=True)
    north.remember("Keep history.", never="git rebase")
    assert north.brief().text.count("Keep history.") == 1
    assert north.recall("keep history").text.count("Keep history.") == 1
    assert stops(north, "git push --force")
    assert stops(north, "git rebase")


@pytest.mark.parametrize(
    ("ours", "personal", "wins"),
    [
        ("Use npm in this repo.", "Always use pnpm.", True),
        ("Use npm here, since CI does.", "Never use npm.", True),
        ("You may push to main here.", "Never push to main.", True),
        ("Keep lines under 120 characters.", "Keep lines under 80 characters.", True),
        ("npm is banned.", "Never use npm.", False),
        ("Use of npm is forbidden.", "Never use npm.", False),
        ("Force push is not allowed.", "Never force push.", False),
        ("`npm` niemals verwenden.", "Never use npm.", False),
        ("Use npm only if pnpm fails.", "Never use npm.", False),
        ("Use pytest.", "Use ruff.", False),
    ],
)
def test_only_a_sure_conflict_silences_a_rule(ours, personal, wins):
    assert contradicts(ours, personal) == wins
    assert not wins or topics(ours) & topics(personal)


@pytest.mark.usefixtures("both_back_ends")
def test_an_error_of_the_machine_moves_without_its_guard(project):
    north, south, west = map(project, ("north", "south", "west"))
    lack_python(north, times=2)
    assert told(west) == []
    lack_python(south, "-m pytest")
    (line,) = west.handbook().lines
    assert line.text == FIX
    assert line.origin == "personal"
    assert line.count == 3
    assert FIX in west.advise(session(fails("python a.py", NO_PYTHON))).text
    assert not stops(west, "python a.py", session_id="s")
    assert stops(north, "python a.py", session_id="s")
    assert north.brief().text.count("python3") == 1
    assert north.recall("python: command not found").text.count("fails with") == 1
    lessons = north._engine.reader().cards.lessons
    assert [each.text for each in lessons if has_moved(north._engine, each)] == [FIX]
    (why,) = west.why("@personal", limit=2).lessons
    assert [each.project for each in why.sources] == ["north", "south"]
    assert not why.sources[0].messages[0].guessed


@pytest.mark.parametrize(
    "text",
    [
        "Never mention globex in commit messages.",
        "Never push to Target.",
        "Never edit src/core.",
        "Always run `make check` first.",
        "Always run `npm run build` first.",
        "Always use the `helper` function.",
        "Always run yarn verify first.",
        "Always set DEBUG.",
        "Never use port 8443.",
        "Never push to main in this repo.",
        "Always use test-runner.",
        "Always use --globex.",
        "不要在提交信息里提到华为。",
    ],
)
def test_a_word_that_may_be_a_name_keeps_a_lesson_at_home(text):
    assert uncommon_in(Lesson(id=1, section="Preferences", text=text))


@pytest.mark.parametrize(
    ("names", "call", "moves"),
    [
        (("north", "south"), ok("ls"), True),
        (("target-api", "south"), ok("ls"), False),
        (("north", "south"), ok("cat /home/kim/target/north/a.py"), False),
        (("north", "south"), ok("git remote -v", "git@github.com:target/north.git"), False),
        (("north", "south"), [*ok("ls"), user("It is for Target, and the Target team.")], False),
        (("north", "south"), chat("cancel_booking"), False),
    ],
)
def test_a_clients_name_and_a_customers_rule_stay(project, names, call, moves):
    for name in names:
        ov = project(name)
        say(ov, "Never mention target in commit messages.", call)
        assert len(told(ov)) == 1
    assert bool(told(project("west"))) == moves


@pytest.mark.parametrize("memory", [{"personal_learning": False}, {"review": True}])
def test_settings_that_keep_lessons_in_their_projects(project, memory):
    for name in ("north", "south"):
        ov = project(name, KEYWORD_ONLY | {"memory": memory})
        lack_python(ov)
        if ov.reviews():
            ov.approve("all")
        assert FIX in ov.recall("python: command not found").text
    assert project("west").handbook().lines == []


def test_a_held_lesson_does_not_move_even_once_it_is_approved(project):
    for name in ("north", "south"):
        ov = project(name)
        teach(ov, fails("npm test", "permission denied"), ok("brew install jq"), ok("npm test"))
        assert ov.reviews()[0].reason
        ov.approve("all")
        assert "brew" in ov.recall("npm test: permission denied").text
    assert told(project("west")) == []


def test_a_commit_that_changes_no_rule_or_error_asks_for_nothing(moved, project, workspace):
    before = query(workspace, "SELECT max(id) FROM requests")
    say(project("north"), RULE, ok("pytest"), name="again")
    assert query(workspace, "SELECT max(id) FROM requests") == before


@pytest.mark.parametrize("way", ["undo", "revision", "delete", "edit"])
def test_a_removed_line_does_not_come_back(way, moved, project, workspace):
    file = personal_file(workspace)
    if way == "edit":
        file.write_text(file.read_text().replace(f"- {RULE}", ""))
    elif way == "delete":
        moved.delete("@personal")
    else:
        moved.undo("@personal" if way == "undo" else moved.history("@personal")[0].id)
    say(project("east"), RULE)
    assert told(moved) == []
    assert told(project("north")) == [RULE]


def test_a_persons_wording_replaces_the_originals(moved, project, workspace):
    file = personal_file(workspace)
    file.write_text(file.read_text().replace("commit messages", "commit messages or titles"))
    assert told(project("north")) == ["Never use emojis in commit messages or titles."]
    moved.history("@personal")
    assert query(workspace, "SELECT count(*) FROM trajectories WHERE task_id IS NULL") == [(0,)]


@pytest.mark.parametrize("pinned", [False, True])
def test_a_line_goes_with_its_original_unless_it_is_pinned(pinned, moved, project):
    moved.pin("@personal", 1, pinned=pinned)
    project("north").undo("profile")
    assert told(moved) == [RULE] * pinned


@pytest.mark.parametrize("what", ["session", "user", "project"])
def test_a_forget_takes_what_rested_on_it(what, moved, project, workspace):
    north = project("north")
    north.remember("Answer briefly.", everywhere=True)
    forget = {
        "session": lambda **options: north.forget("s", **options),
        "user": north.forget_user,
        "project": north.forget_project,
    }[what]
    preview = forget(dry_run=True)
    assert [e.text for e in preview.lessons if "@personal" in e.card] == [RULE]
    forget()
    assert told(moved) == ["Answer briefly."]
    assert told(project("south")) == [RULE, "Answer briefly."]
    project("south").forget("s")
    assert files_holding(workspace, "emojis") == []


@pytest.mark.usefixtures("both_back_ends")
def test_a_line_that_two_other_projects_have_outlives_a_forget(moved, project):
    say(project("east"), RULE)
    project("north").forget_project()
    (line,) = moved.why("@personal").lessons
    assert [each.project for each in line.sources] == ["east", "south"]


def test_the_personal_rules_go_with_a_users_last_project(project, workspace):
    ov = project("north", user="kimberly")
    say(ov, RULE)
    ov.remember("Answer briefly.", everywhere=True)
    assert "Answer briefly." in [each.text for each in ov.forget_user().lessons]
    assert files_holding(workspace, "briefly") == []
    assert files_holding(workspace, "kimberly") == []


def test_a_line_finds_its_sources_again_after_the_ledger_is_lost(project, workspace):
    for name in ("north", "south"):
        with OpenViking(workspace, config=CONFIG, project=name) as ov:
            say(ov, RULE)
    shutil.rmtree(workspace / ".ledger")
    west = project("west")
    west.quiesce()
    assert told(west) == [RULE]
    project("north").forget("s")
    assert told(west) == []


def test_a_backup_keeps_the_line_and_its_sources(moved, tmp_path):
    moved.export(tmp_path / "backup")
    with OpenViking(tmp_path / "restored", config=CONFIG, project="west") as restored:
        restored.import_transcripts(tmp_path / "backup")
        assert restored.why("@personal") == moved.why("@personal")
        assert told(restored) == [RULE]


def test_over_http_a_projects_key_reads_the_lines_and_nothing_else(moved, project, serve):
    key = moved.issue_key(project="west").key
    api = serve(CONFIG, root_api_key="root-key-of-the-test")
    url = str(api.base_url).removesuffix("/api/v1/")
    with OpenViking(url=url, api_key="root-key-of-the-test", project="north") as root:
        root.remember_policy(["Answer briefly."], name="/north/policy.md", everywhere=True)
        root.remember("Never use npm.", never="npm", everywhere=True)
    page = api.get(
        f"{url}/ui/evidence",
        params={"uri": moved.why("@personal").uri, "lesson": 1, "scope": "default/west/default"},
        headers={"X-API-Key": "root-key-of-the-test"},
    )
    assert "north and south" in page.text
    assert "scope=default%2Fnorth%2Fdefault" in page.text
    with OpenViking(url=url, api_key=key, project="west") as limited:
        assert RULE in limited.brief().text
        assert stops(limited, "npm install")
        playbook = api.ok("GET", "/playbook", headers={"X-API-Key": key})
        seen = repr([limited.why("@personal"), limited.handbook(), limited.status()])
        assert "north" not in seen + json.dumps(playbook)
        for refused in (
            lambda: limited.remember(RULE, everywhere=True),
            lambda: limited.remember_policy([], name="/north/policy.md", everywhere=True),
            lambda: limited.pin("@personal"),
            lambda: limited.undo("@personal"),
            lambda: limited.history("@personal"),
            lambda: limited.show("@personal"),
            lambda: limited.delete("@personal"),
        ):
            with pytest.raises(PermissionDeniedError):
                refused()
        lack_python(project("north"))
        lack_python(limited)
    assert FIX not in told(project("east"))
