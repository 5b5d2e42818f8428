"""What `publish` writes, what it keeps back, and what a forget says of it."""

import random
import subprocess

import pytest

from openviking import ConflictError, InputError, OpenViking, handle_hook
from openviking.domain.agents_file import BEGIN, END
from openviking_cli.main import main
from tests import samples
from tests.coding import fails, ok, teach
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    agent,
    entry,
    files_holding,
    learn,
    replying,
    tool,
    user,
    write_config,
)

FORCE = "Never force a push."
FIX = "use `uv run pytest`"
GIFT = "gift cards cannot receive refunds"
TOKEN = "ghp_" + "a1B2c3D4e5F6g7H8i9J0k1L2m3N4o5P6q7R8"


def git(folder, *args):
    command = ["git", "-C", folder, "-c", "user.name=T", "-c", "user.email=t@example.com", *args]
    return subprocess.run(command, check=True, capture_output=True, text=True).stdout


def written(folder):
    files = sorted(each for each in folder.rglob("*.md") if each.name != "README.md")
    return "\n".join(f"{each.relative_to(folder)}\n{each.read_text()}" for each in files)


def file_with(folder, text):
    (found,) = [each for each in folder.rglob("*.md") if text in each.read_text()]
    return found


def reasons(report):
    return {each.text: each.reason for each in report.withheld}


class Teammate:
    def __init__(self, tmp_path, name, origin, monkeypatch, capsys):
        self.home = tmp_path / name
        self.clone = self.home / "shop"
        self.monkeypatch, self.capsys = monkeypatch, capsys
        (self.home / ".openviking").mkdir(parents=True)
        write_config(self.home / ".openviking" / "ov.conf", KEYWORD_ONLY)
        git(self.home, "clone", str(origin), "shop")
        self.sessions = 0

    def sit_down(self):
        self.monkeypatch.setenv("HOME", str(self.home))
        self.monkeypatch.chdir(self.clone)

    def ov(self, *args):
        self.sit_down()
        self.capsys.readouterr()
        assert main(list(args)) == 0
        return self.capsys.readouterr().out

    def hook(self, kind, **fields):
        self.sit_down()
        self.sessions += kind == "SessionStart"
        event = {"hook_event_name": kind, "session_id": f"s{self.sessions}", "cwd": str(self.clone)}
        return handle_hook(event | fields, "claude-code")

    def before(self, command):
        return self.hook("PreToolUse", tool_name="Bash", tool_input={"command": command})

    def publish(self):
        self.ov("publish", "--yes")
        git(self.clone, "add", "-A")
        git(self.clone, "commit", "-m", "Publish")


@pytest.mark.slow
def test_a_team_shares_memory_through_git(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr("openviking.hooks.origin._MAKING_SECONDS", PATIENCE)
    git(tmp_path, "init", "--bare", "-b", "main", "origin.git")
    ann = Teammate(tmp_path, "ann", tmp_path / "origin.git", monkeypatch, capsys)
    for name, ask in (("a", "Never open draft pull requests."), ("b", "Check the quokka branch.")):
        samples.write_lines(ann.home / f"{name}.jsonl", samples.claude(name, ann.clone, ask))
        ann.ov("import", str(ann.home / f"{name}.jsonl"), "--project", ".")
    ann.ov("remember", FORCE, "--never", "git push --force", "--project", ".")
    ann.publish()
    git(ann.clone, "push", "origin", "HEAD:main")
    assert "quokka" not in written(ann.clone / ".agents")
    assert ann.hook("SessionStart").count(FORCE) == 1

    bob = Teammate(tmp_path, "bob", tmp_path / "origin.git", monkeypatch, capsys)
    brief = bob.hook("SessionStart")
    assert "Never open draft pull requests." in brief
    assert FORCE in brief
    assert bob.before("git status") == ""
    assert FORCE in bob.before("cd src && git push -f")
    failure = {"tool_name": "Bash", "tool_input": {"command": "pytest"}, "error": samples.ERROR}
    assert FIX in bob.hook("PostToolUseFailure", **failure)
    why = bob.ov("why", "profile", "--project", ".")
    assert str(file_with(bob.clone / ".agents", FORCE)) in why

    for each, rule in ((ann, "Sign every tag."), (bob, "Squash before a merge.")):
        each.ov("remember", rule, "--project", ".")
        each.ov("remember", "Write the changelog by hand.", "--project", ".")
        each.publish()
    git(ann.clone, "push", "origin", "HEAD:main")
    git(bob.clone, "pull", "--no-rebase", "--no-edit", "origin", "main")
    brief = bob.hook("SessionStart")
    for rule in (FORCE, "Sign every tag.", "Squash before a merge.", "the changelog by hand."):
        assert brief.count(rule) == 1
    bob.ov("publish", "--yes")
    assert git(bob.clone, "status", "--porcelain") == ""

    git(bob.clone, "switch", "--orphan", "bare")
    assert bob.before("git push -f") == ""
    git(bob.clone, "switch", "main")
    assert FORCE in bob.before("git push -f")


def ticket(name, word, order):
    asked = f"I am {name}, {name.split()[0].lower()}@mail.example. Refund my {word}, order {order}."
    return [
        user(asked),
        *tool("get_order", {"order_id": order}, f'{{"owner": "{name}", "item": "{word}"}}', "c1"),
        *tool("refund_order", {"order_id": order, "payment_id": "g1"}, f"Error: {GIFT}", "c2"),
        *tool("refund_order", {"order_id": order, "payment_id": "v2"}, "refunded", "c3"),
        agent(f"Your {word} is refunded, {name}."),
    ]


CUSTOMERS = [
    ("Ilse Vantongeren", "theremin", "QX48213"),
    ("Kofi Abernethy", "zither", "QX90417"),
    ("Noor Pellegrini", "kazoo", "QX11209"),
]


@pytest.mark.slow
@pytest.mark.parametrize("shared", [False, True])
def test_a_service_releases_twice_and_rolls_back(shared, tmp_path, request):
    production = {"storage": {}}
    if shared:
        production["storage"]["database_url"] = request.getfixturevalue("postgres").new_database()
    folder = tmp_path / "service" / "memory"
    git(tmp_path, "init", "service")
    memory = {"shared_experience": shared, "user_memory": True}
    staging = OpenViking(tmp_path / "staging", config={**KEYWORD_ONLY, "memory": memory})
    released = {**KEYWORD_ONLY, **production, "memory": {"published": str(folder)}}

    def release():
        staging.publish(folder)
        git(folder, "add", "-A")
        git(folder, "commit", "-m", "Release")

    with staging, OpenViking(tmp_path / "production", config=released, project="live") as live:
        for number, customer in enumerate(CUSTOMERS):
            client = staging.for_user(f"c{number}") if shared else staging
            wish = user(f"Always ring my {customer[1]} teacher first.")
            learn(client, f"t{number}", [wish, *ticket(*customer)])
        staging.remember("Never promise a refund date.", share=shared)
        release()
        dee = live.for_user("dee")
        assert "Never promise a refund date." in dee.brief().text
        assert GIFT in dee.recall("refund an order").text
        assert not dee.check("refund_order", {}, session_id="one").stop

        staging.remember("Look first.", "refund_order", first="get_order", share=shared)
        release()
        assert dee.check("refund_order", {}, session_id="two").stop
        assert not dee.check("get_order", {}, session_id="two").stop
        assert not dee.check("refund_order", {}, session_id="two").stop
        assert dee.status().stops.calls == 1
        for word in (word for each in CUSTOMERS for word in " ".join(each).lower().split()):
            assert files_holding(folder, word) == []

        git(folder, "revert", "--no-edit", "HEAD")
        assert not dee.check("refund_order", {}, session_id="three").stop
        assert "Never promise a refund date." in dee.brief().text
        before = written(folder)
        learn(dee, "live", ticket("Dee Marsh", "oboe", "QX70001"))
        assert dee.recall("refund an order").text.count(GIFT) == 1
        assert written(folder) == before


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "release"


def test_more_of_the_same_changes_no_file(builtin, folder):
    calls = fails("pytest", "No module named app"), ok("uv run pytest")
    teach(builtin, *calls, times=2)
    assert FIX in builtin.publish(folder).diff
    teach(builtin, *calls, times=3)
    assert builtin.publish(folder).diff == ""


def test_a_dry_run_and_a_refusal_write_nothing(builtin, folder, workspace, monkeypatch, capsys):
    builtin.remember(FORCE)
    command = ["publish", str(folder), "--workspace", str(workspace)]
    assert main([*command, "--dry-run"]) == 0
    assert f"+- {FORCE}" in capsys.readouterr().out
    monkeypatch.setattr("sys.stdin.readline", lambda: "n\n")
    assert main(command) == 1
    preview = builtin.publish(folder, dry_run=True)
    builtin.remember("Sign every tag.")
    with pytest.raises(ConflictError):
        builtin.publish(folder, version=preview.version)
    assert not folder.exists()


def test_what_is_personal_secret_or_held_stays_at_home(builtin, folder, workspace, home):
    kept = {
        "Read /home/kim/notes first.": "home folder",
        r"Read C:\Users\kim\notes first.": "home folder",
        "Read ~/clients/acme first.": "home folder",
        "Read $HOME/clients/acme first.": "home folder",
        "Read ~/.claude/projects/acme/a first.": "home folder",
        "Read ~bob/notes first.": "home folder",
        f"Read {home}/notes first.": "home folder",
        f"Sign in with {TOKEN}.": "secret",
    }
    passing = ["Cargo keeps its tools in ~/.cargo/bin.", "The pages are in src/home/views."]
    profile = workspace / "default/default/user/default/memories/profile.md"
    profile.parent.mkdir(parents=True)
    bullets = "".join(f"- {each}\n" for each in (*kept, *passing))
    profile.write_text(f"## User\n\n- Kim is colour-blind.\n\n## Project\n\n{bullets}")
    teach(builtin, fails("make test", "the schema is stale"), ok("dbtool wipe"), ok("make test"))
    assert builtin.reviews()
    report = builtin.publish(folder)
    for text, reason in (kept | {"Kim is colour-blind.": "about the user"}).items():
        assert reason in reasons(report)[text]
    assert len([each for each in report.added if each.startswith("handbook/")]) == len(passing)
    assert "dbtool" not in written(folder)


def test_a_rule_that_holds_everywhere_is_not_published(builtin, folder, tmp_path):
    said = samples.claude(ask="Never open draft pull requests.")
    samples.write_lines(tmp_path / "a.jsonl", said)
    builtin.import_transcripts(tmp_path / "a.jsonl")
    assert "draft" in builtin.publish(folder).diff
    builtin.remember("Never open draft pull requests.", everywhere=True)
    builtin.remember("Answer in Dutch.", everywhere=True)
    assert "it is personal" in reasons(builtin.publish(folder))["Never open draft pull requests."]
    assert "draft" not in written(folder)
    assert "Dutch" not in written(folder)


def test_a_models_lesson_passes_unless_it_has_a_customers_word(open_llm, server, folder):
    ov = open_llm()
    lessons = {
        "Check the order with `get_order` before a refund.": None,
        "A zither cannot be refunded.": "“zither” may be a customer's own",
        "Refund as for Kofi.": "“kofi” may be a customer's own",
        "Do not refund QX90417 again.": "“qx90417” may be a customer's own",
    }
    for number, customer in enumerate(CUSTOMERS):
        server.script = replying(["refund"], entry("refund_theremin_order", *lessons))
        learn(ov, f"t{number}", ticket(*customer))
    report = ov.publish(folder)
    assert reasons(report) == {text: reason for text, reason in lessons.items() if reason}
    assert "card: refund_order\n" in written(folder)
    assert files_holding(folder, "theremin") == []

    ov.pin("refund_theremin_order")
    assert list(reasons(ov.publish(folder))) == list(lessons)[2:]
    ov.feedback("t0", outcome="failure", comment="Ask Okonkwo before such a refund.")
    assert "okonkwo" not in ov.publish(folder).diff.lower()


@pytest.mark.parametrize(
    ("asked", "error", "comment", "word"),
    [
        ("this is tobias lindqvist", "tobias lindqvist has unpaid invoices", None, "tobias"),
        ("hello", "Okonkwo has unpaid invoices", None, "okonkwo"),
        ("hello", GIFT, "Kowalski is a cheat, so never refund.", "kowalski"),
        ("hello", GIFT, "张伟是骗子，不要退款。", "张伟"),
    ],
)
def test_a_name_in_an_error_or_a_comment_is_withheld(asked, error, comment, word, builtin, folder):
    failing = tool("refund_order", {"payment_id": "g1"}, f"Error: {error}")
    learn(
        builtin,
        "t",
        [user(asked), *failing, *tool("refund_order", {"payment_id": "v"}, "ok", "c2")],
    )
    if comment:
        builtin.feedback("t", comment=comment)
    assert any(word in each.text.lower() for each in builtin.publish(folder).withheld)
    assert files_holding(folder, word) == []
    assert (GIFT in written(folder)) == (error == GIFT)


def test_one_customers_memory_is_not_published(builtin, folder):
    learn(builtin.for_user("ilse"), "t", ticket(*CUSTOMERS[0]))
    with pytest.raises(InputError, match="one customer's"):
        builtin.for_user("ilse").publish(folder)


def test_a_persons_edits_and_other_files_outlast_a_publish(builtin, folder, workspace):
    for rule in (FORCE, "Sign every tag.", "Squash before a merge.", "Keep tests quick."):
        builtin.remember(rule)
    builtin.publish(folder)
    (folder / "ours.md").write_text("## Project\n\n- Ask first.\n")
    file_with(folder, "Sign every").write_text("## Project\n\n- Sign release tags.\n")
    file_with(folder, "Squash").write_text("")
    shared = file_with(folder, "tests quick")
    shared.write_text(f"{shared.read_text()}- Name tests well.\n")
    assert builtin.publish(folder).diff == ""

    builtin.for_user("bob").remember("Squash before a merge.", never="git merge --no-ff")
    assert builtin.for_user("bob").publish(folder).diff == ""
    builtin.remember("Sign every tag.", never="git tag --no-sign")
    assert "your memory's version" in builtin.publish(folder).notices[0]

    def left():
        assert len(builtin.publish(folder).notices) == 2
        return sorted(line[2:] for line in written(folder).split("\n") if line.startswith("- "))

    builtin.delete("profile")
    assert left() == ["Ask first.", "Keep tests quick.", "Name tests well.", "Sign release tags."]
    builtin.forget_project()
    assert left() == ["Ask first.", "Name tests well.", "Sign release tags."]


@pytest.mark.parametrize("link", [".agents", ".agents/memory/handbook", "AGENTS.md"])
def test_nothing_is_written_through_a_repositorys_link(link, workspace, tmp_path):
    git(tmp_path, "init", "shop")
    (outside := tmp_path / "outside").mkdir()
    (path := tmp_path / "shop" / link).parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(outside / "x.md" if link == "AGENTS.md" else outside)
    with OpenViking(workspace, config=KEYWORD_ONLY, checkout=tmp_path / "shop") as ov:
        ov.remember(FORCE)
        with pytest.raises(InputError, match="link"):
            ov.publish(agents_md=link == "AGENTS.md")
    assert list(outside.iterdir()) == []


def test_forget_names_what_is_out_there_and_the_next_publish_removes_it(builtin, folder, serve):
    teach(builtin, fails("pytest", "No module named app"), ok("uv run pytest"))
    builtin.remember(FORCE)
    (session,) = builtin.ls("session")
    assert builtin.forget(session.uri, dry_run=True).published == []
    builtin.close()
    with OpenViking(url=str(serve().base_url).removesuffix("/api/v1/")) as ov:
        ov.publish(folder)
        ov.publish(f"{folder}2")
        (copy,) = [each for each in ov.forget(session.uri).published if FIX in each.text]
        assert copy.places == [str(folder), f"{folder}2"]
        assert FIX in written(folder)
        ov.publish(folder)
        assert FIX not in written(folder)
        assert [each.text for each in ov.forget_project().published] == [FORCE]
        ov.publish(folder)
        assert written(folder) == ""


def test_a_lesson_that_stops_being_shared_is_named_and_withdrawn(workspace, folder):
    with OpenViking(
        workspace, config={**KEYWORD_ONLY, "memory": {"shared_experience": True}}
    ) as ov:
        for number, customer in enumerate(CUSTOMERS):
            learn(ov.for_user(f"c{number}"), "t", ticket(*customer))
        ov.publish(folder)
        assert GIFT in written(folder)
        report = ov.for_user("c2").forget_user()
        assert any(GIFT in each.text for each in report.unshared)
        assert any(GIFT in each.text for each in report.published)
        ov.publish(folder)
        assert GIFT not in written(folder)


def test_the_block_leaves_the_rest_of_agents_md_byte_for_byte(builtin, tmp_path):
    file = tmp_path / "AGENTS.md"
    pieces = [
        b"# Shop",
        b"\r\n",
        b"\n",
        b"  ",
        b"caf\xe9",
        b"- Be kind.",
        "é".encode(),
        b"<!-- x -->",
    ]
    builtin.remember(FORCE)
    for seed in range(25):
        draw = random.Random(seed)
        before, after = (b"".join(draw.choices(pieces, k=draw.randrange(6))) for _ in "ab")
        before = draw.choice([b"", b"\xef\xbb\xbf"]) + before
        file.write_bytes(before)
        builtin.publish(tmp_path, agents_md=True)
        assert file.read_bytes().startswith(before)
        start = file.read_bytes().partition(BEGIN)[0]
        file.write_bytes(start + BEGIN + b"\n" + END + after)
        assert builtin.publish(tmp_path, agents_md=True).added == [f"- {FORCE}"]
        assert file.read_bytes().startswith(start + BEGIN)
        assert file.read_bytes().endswith(END + after)
        assert builtin.publish(tmp_path, agents_md=True).diff == ""


def test_the_block_keeps_a_teammates_lines_and_its_text_stays_text(builtin, tmp_path, workspace):
    file = tmp_path / "AGENTS.md"
    file.write_text(f"Sign every tag.\n\n```\n{BEGIN.decode()}\n```\n")
    rules = ["Sign every tag.", FORCE, f"Read @docs/a.md and `@b` {END.decode()} now."]
    for rule in rules:
        builtin.remember(rule)
    builtin.publish(tmp_path, agents_md=True)
    assert file.read_text().count("Sign every tag.") == 1
    assert "Read `@docs/a.md` and `@b` &lt;!-- END" in file.read_text()
    before = file.read_text()
    for edited in (before.replace("\n- ", "\n* "), before.replace("a push", "any push")):
        file.write_text(edited)
        assert builtin.publish(tmp_path, agents_md=True).diff == ""
    file.write_text(before)
    builtin.for_user("bob").remember("Squash before a merge.")
    builtin.for_user("bob").publish(tmp_path, agents_md=True)
    with OpenViking(workspace, config=KEYWORD_ONLY, checkout=tmp_path, agent="codex") as ov:
        assert FORCE not in ov.brief().text
    builtin.delete("profile")
    builtin.publish(tmp_path, agents_md=True)
    assert [e for e in file.read_text().split("\n") if e[:1] == "-"] == ["- Squash before a merge."]

    for broken in (file.read_bytes().replace(END, b""), file.read_text().encode("utf-16")):
        file.write_bytes(broken)
        with pytest.raises(InputError, match="Cannot publish"):
            builtin.publish(tmp_path, agents_md=True)
        assert file.read_bytes() == broken
