"""Guards that a person writes: what they stop, and what they let through."""

import json
import subprocess

import pytest

from openviking import InputError, handle_hook
from openviking.advice.lessons import ReadGuard
from openviking.domain.bullets import parse_lessons
from openviking.guarding.calls import might_match
from openviking.guarding.reading import PendingCall, Site
from openviking.guarding.stopping import is_broken_by, needles_for
from tests.coding import fails, learned, ok, session
from tests.helpers import KEYWORD_ONLY, learn, ov_command, tool, write_config

SHOP = Site("/home/kim/vendor/shop", "/home/kim/vendor/shop")


def stops(name, arguments, **fields):
    """As a hook decides it: by the cheap test, and then by the parser."""
    guard, call = ReadGuard(**fields), PendingCall(name, arguments, SHOP)
    return might_match(needles_for(guard), call.haystack) and is_broken_by(call, guard)


def stops_line(line, **fields):
    return stops("Bash", {"command": line}, **fields)


@pytest.mark.parametrize(
    "line",
    [
        "git push --force",
        "git push origin main --force",
        "git push -f origin",
        "git push -uf origin topic",
        "cd app && git push --force",
        "git status; git  push \\\n --force",
        "git -C app push --force",
        "/usr/bin/git push --force",
        "GIT_TRACE=1 git push --force",
        "G=git; $G push --force",
        'F="push --force"; git $F',
        "export HOW=--force; git push ${HOW}",
        "sudo -u kim timeout 30 git push --force",
        "env -i git push --force",
        "(git push --force)",
        "{ git push --force; } 2>&1 | tail",
        'echo "$(git push --force)"',
        "out=`git push --force`",
        "bash -c 'git push --force'",
        "sh -e -c \"cd app && bash -lc 'git push -f'\"",
        'eval "git push --force"',
        "echo origin | xargs -n 1 git push --force",
        "if true; then git push --force; fi",
        "for r in a b; do git push --force $r; done",
        "git 'push' \"--force\"",
        "git push --force &",
        "git --work-tree app push --force",
        "cd app && bash -e <<'EOF'\ngit push -f\nEOF",
    ],
)
def test_it_sees_through_the_way_in_which_a_command_is_written(line):
    assert stops_line(line, call="git push --force")


@pytest.mark.parametrize(
    "line",
    [
        "git push",
        "git push --force-with-lease",
        "git stash push --force",
        "git fetch --force && git push",
        "echo git push --force",
        "echo 'git push --force' > notes.txt",
        "echo bash -c 'git push --force'",
        "grep -rn 'git push --force' docs",
        "git commit -m 'never git push --force'",
        "git commit -m \"$(cat <<'EOF'\ngit push --force\nEOF\n)\"",
        "cat > a.md <<'EOF'\n$(git push --force)\ngit push --force\nEOF",
        "# git push --force\nls",
        "git push --force --help",
        "git push --force --dry-run",
        "git push --force -h",
        "bash notes.sh <<'EOF'\ngit push -f\nEOF",
        "man git push --force",
    ],
)
def test_a_mention_or_another_command_is_not_stopped(line):
    assert not stops_line(line, call="git push --force")


@pytest.mark.parametrize(
    ("fields", "stopped", "allowed"),
    [
        ({"call": "rm -rf"}, "rm -f -R build", "rm -r build"),
        ({"call": "pytest"}, "uv run python -m pytest -q", "pip install pytest"),
        ({"call": "python"}, "/usr/bin/python a.py", "python3 a.py"),
        ({"typed": "python"}, "cd a && python a.py", ".venv/bin/python a.py"),
        ({"typed": "python"}, "time python a.py", ". .venv/bin/activate && python a.py"),
        ({"typed": "hk"}, "hk check", "mise x hk -- hk check"),
        ({"call": "--no-verify"}, "git commit --no-verify -m a", "git commit -m --no-verify"),
        ({"call": "sudo"}, "sudo make install", "make install"),
        ({"call": "deploy.sh"}, "bash scripts/deploy.sh", "cat scripts/deploy.sh"),
        ({"call": "git push origin main"}, "git push -u origin HEAD:main", "git push origin maint"),
        ({"call": "git add docs/plans"}, "git add ./docs/plans/a.md", "git add docs/a.md"),
        (
            {"call": "gh pr create --base release"},
            "gh pr create --title a --base=release",
            "gh pr create --base main --head release",
        ),
        ({"call": "make test", "unless": "DB="}, "make test", "export DB=a; make test"),
        ({"call": "go test", "unless": "-tags"}, "go test ./...", "go test -tags=all ./..."),
        (
            {"call": "git push", "first": "make lint"},
            "git push; make lint",
            "make lint && git push",
        ),
        ({"path": "vendor/"}, "sed -i s/a/b/ vendor/a.go", "cat vendor/a.go > b.go"),
        ({"call": "docker compose down"}, "docker compose -f a.yml down", "docker compose up down"),
        ({"call": "helm --namespace live"}, "helm list --namespace=live", "helm list live"),
        ({"call": "make deploy"}, "make test deploy", "make test"),
        ({"path": "vendor/"}, "cd vendor && echo a > b.go", "cd vendor/.. && echo a > b.go"),
        ({"text": "print("}, "sed -i 's/log(/print(/' a.py", "sed -i 's/print(/log(/' a.py"),
        ({"text": "print("}, "echo 'print(1)' | tee a.py", "echo 'pprint(1)' >> a.py"),
        ({"text": "print("}, "cat > a.py <<E\nprint(1)\nE", "grep -v 'print(' a.py > b.py"),
        ({"text": "print("}, "printf 'a\\nprint(1)' > a.py", "echo a > a.py; python -c 'print()'"),
        ({"path": "*.lock"}, "echo a >> uv.lock", "echo uv.lock > a.txt"),
    ],
)
def test_each_kind_of_guard_on_a_command(fields, stopped, allowed):
    assert stops_line(stopped, **fields)
    assert not stops_line(allowed, **fields)


def test_a_command_may_be_a_list_of_words():
    assert stops("shell", {"command": ["bash", "-lc", "git push -f"]}, call="git push --force")
    assert not stops("shell", {"command": ["echo", "git push -f"]}, call="git push --force")


def test_a_tool_is_stopped_by_its_name_and_its_arguments():
    guard = {"call": "open_request draft=true"}
    assert stops("mcp__forge__open_request", {"options": {"draft": True}}, **guard)
    assert stops("open_request", '{"draft": true}', **guard)
    assert not stops("open_request", {"draft": False, "title": "draft=true"}, **guard)
    assert not stops("list_requests", {"draft": True}, **guard)


def test_an_edit_is_stopped_by_its_path_or_by_what_it_adds():
    def edit(path, old, new):
        return "Edit", {
            "file_path": f"/home/kim/vendor/shop/{path}",
            "old_string": old,
            "new_string": new,
        }

    assert stops(*edit("vendor/a.go", "a", "b"), path="vendor/")
    assert not stops(*edit("src/vendors.go", "a", "b"), path="vendor/")
    assert not stops("Read", {"file_path": "vendor/a.go"}, path="vendor/")
    guard = {"path": ".ts .js", "text": "console.log("}
    assert stops(*edit("a.ts", "a", "console.log(a)"), **guard)
    assert not stops(*edit("a.md", "a", "console.log(a)"), **guard)
    assert not stops(*edit("a.ts", "console.log(a)", "console.log(b)"), **guard)
    patch = "*** Begin Patch\n*** Update File: a.js\n@@\n{}console.log(a)\n*** End Patch"
    assert stops("apply_patch", {"command": patch.format("+")}, **guard)
    assert not stops("apply_patch", patch.format("-"), **guard)


def test_a_person_s_guard_always_stops_and_gives_its_reason(builtin):
    rule = builtin.remember("Do not rewrite history. Revert instead.", never="git push --force")
    for _ in range(2):
        checked = builtin.check("Bash", {"command": "git push -f"}, session_id="a")
        assert (checked.stop, checked.uris) == (True, (rule.uri,))
        assert "Revert instead." in checked.text
    assert not builtin.check("Bash", {"command": "git push"}, session_id="a").stop
    assert not builtin.for_user("bob").check("Bash", {"command": "git push -f"}).stop


def test_a_call_waits_for_the_one_that_must_come_first(builtin):
    builtin.remember("Look the order up before a refund.", "refund_order", first="get_order")

    def is_stopped(*calls, **more):
        return builtin.check("refund_order", {"id": 7}, messages=session(*calls), **more).stop

    assert "Call `get_order` first." in builtin.check("refund_order", {}).text
    assert is_stopped(tool("get_order", {"id": 7}, "Error: no such order"))
    assert not is_stopped(tool("get_order", {"id": 7}, '{"id": 7}'))
    assert not builtin.check("get_order", {"id": 7}, session_id="a").stop
    assert not is_stopped(session_id="a")
    assert is_stopped(session_id="b")
    with pytest.raises(InputError, match="`when`"):
        builtin.remember("Look first.", first="get_order")


def test_never_takes_a_path_or_for_some_files_a_text(builtin):
    builtin.remember("That code is not ours.", never="vendor/")
    builtin.remember("Use the logger.", ".py", never="print(")
    assert builtin.check("Write", {"file_path": "vendor/a.c", "content": ""}).stop
    assert builtin.check("Write", {"file_path": "a.py", "content": "print(1)"}).stop
    assert not builtin.check("Write", {"file_path": "a.md", "content": "print(1)"}).stop


def test_a_guard_is_read_from_and_edited_in_its_card_s_file(builtin, workspace):
    builtin.remember("Keep the history.", never="git push --force")
    file = next(workspace.rglob("profile.md"))
    assert "- Keep the history.\n  - never call: `git push --force`\n" in file.read_text()
    file.write_text(
        file.read_text().replace("never call: `git push --force`", "Never Call: git rebase")
    )
    assert builtin.check("Bash", {"command": "git rebase main"}).stop
    assert not builtin.check("Bash", {"command": "git push --force"}).stop


def test_a_guard_s_value_may_stand_in_quotes():
    (lesson,) = parse_lessons('## Reflect\n\n- No.\n  - never call: "git rebase"\n').lessons
    assert lesson.guard.call == "git rebase"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("  - never cal: `git rebase`", "Is 'never call:' meant"),
        ("  - never call `git rebase`", "Is 'never call:' meant"),
        ("  - never call: `git rebase`, `git reset`", "more than its one value"),
        ("  - never call: `git rebase` (see the wiki)", "more than its one value"),
    ],
)
def test_a_slip_in_a_guard_s_line_is_named_and_the_old_guard_stands(
    line, cause, builtin, workspace
):
    builtin.remember("Keep the history.", never="git push --force")
    file = next(workspace.rglob("profile.md"))
    file.write_text(file.read_text().replace("  - never call: `git push --force`", line))
    with pytest.raises(InputError, match=cause):
        parse_lessons(file.read_text(), ("Preferences",))
    assert builtin.check("Bash", {"command": "git push --force"}).stop


def test_a_stopped_call_is_not_learned_as_a_failure_with_a_fix(builtin):
    builtin.remember("Use the other one.", never="npm install")
    reason = builtin.check("Bash", {"command": "npm install"}).text
    for name, before in enumerate(("", "Error: ", "Denied by preToolUse hook: ")):
        stopped = tool("Bash", {"command": "npm install"}, before + reason)
        learn(builtin, f"s{name}", session(stopped, ok("pnpm install"), fails("ls a", "no")), None)
    assert learned(builtin, "Reflect") == []
    assert learned(builtin, "Approach") == ["Install the dependencies with `pnpm install`."]


@pytest.fixture
def hook(builtin, workspace, tmp_path):
    config = str(write_config(tmp_path / "ov.conf", KEYWORD_ONLY))

    def send(kind, line=None, session_id="a", **fields):
        event = {"hook_event_name": kind, "session_id": session_id, "cwd": "/srv/shop", **fields}
        if line:
            event |= {"tool_name": "Bash", "tool_input": {"command": line}}
        flags = {"workspace": str(workspace), "config": config, "project": "default"}
        return handle_hook(event, "claude-code", **flags)

    return send


@pytest.mark.slow
def test_hooks_stop_a_call_and_know_what_came_first(builtin, hook):
    builtin.remember("Lint before you push.", "git push", first="make lint")
    assert hook("PreToolUse", "ls") == ""
    assert "Call `make lint` first." in hook("PreToolUse", "git push")
    assert hook("PreToolUse", "make lint") == ""
    assert hook("PreToolUse", "git push") == ""
    builtin.remember("Keep the history.", never="git rebase")
    assert "Keep the history." in hook("PreToolUse", "git rebase main")


@pytest.mark.slow
def test_an_agent_that_edited_and_did_not_finish_is_sent_back_once(builtin, hook):
    builtin.remember("Lint before you hand back.", finish_with="make lint")

    def edit(path="/srv/shop/a.py"):
        assert hook("PreToolUse", tool_name="Edit", tool_input={"file_path": path}) == ""

    edit("/tmp/plan.md")
    assert hook("Stop") == ""
    edit()
    hook("PreToolUse", "make lint")
    assert hook("Stop") == ""
    edit()
    assert hook("Stop", stop_hook_active=True) == ""
    assert "`make lint`" in hook("Stop")
    assert hook("Stop") == ""
    hook("PreToolUse", "sed -i s/a/b/ a.py && make test lint")
    assert hook("Stop") == ""
    hook("PreToolUse", "make lint && sed -i s/a/b/ a.py")
    assert "`make lint`" in hook("Stop")


@pytest.mark.slow
def test_a_hook_knows_the_working_folder_and_what_a_file_has(builtin, hook, tmp_path):
    root = tmp_path / "vendor/shop"
    for name in (".git", "vendor"):
        (root / name).mkdir(parents=True)
    (root / "a.py").write_text("print(1)")
    builtin.remember("That code is not ours.", never_edit="vendor/")
    builtin.remember("Use the logger.", ".py", never_write="print(")

    def is_stopped(tool, folder="", **given):
        return bool(hook("PreToolUse", tool_name=tool, tool_input=given, cwd=str(root / folder)))

    assert not is_stopped("Bash", "vendor", command="echo a > ../b.go")
    assert is_stopped("Bash", "vendor", command="echo a > b.go")
    assert is_stopped("Bash", command="echo a > b.go", workdir="vendor")
    assert not is_stopped("Write", file_path="a.py", content="a = 1\nprint(1)")
    assert is_stopped("Write", file_path="a.py", content="print(1)\nprint(2)")


@pytest.mark.slow
def test_a_hook_only_ever_denies_and_lets_the_call_run_when_memory_is_broken(
    builtin, workspace, tmp_path
):
    builtin.remember("Keep the history.", never="git rebase")
    config = write_config(tmp_path / "ov.conf", KEYWORD_ONLY)

    def printed(kind, line=""):
        event = {"hook_event_name": kind, "session_id": "a", "cwd": str(tmp_path)}
        event |= {"tool_name": "Bash", "tool_input": {"command": line}}
        flags = ["--workspace", workspace, "--config", config, "--project", "default"]
        command = ov_command("hook", "claude-code", *flags)
        done = subprocess.run(
            command, input=json.dumps(event), capture_output=True, text=True, check=True
        )
        return json.loads(done.stdout or "{}")

    start = printed("SessionStart")
    assert "1 guard" in start["systemMessage"]
    assert "1 guard" not in start["hookSpecificOutput"]["additionalContext"]
    assert printed("PreToolUse", "git status") == {}
    denial = printed("PreToolUse", "git rebase main")
    assert denial["hookSpecificOutput"]["permissionDecision"] == "deny"
    assert denial["systemMessage"] == "OpenViking memory stopped a call: Keep the history."
    builtin.close()
    for each in (*workspace.glob(".index/playbooks/*"), *workspace.glob(".ledger/ledger.db*")):
        each.write_text("broken")
    assert printed("PreToolUse", "git rebase main") == {}
