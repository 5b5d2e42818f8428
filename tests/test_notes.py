"""Markdown files as notes."""

import shutil

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openviking import InputError, OpenViking, project_for
from openviking.domain.names import id_problem
from openviking.domain.notes import category_of, parts_of
from tests.helpers import KEYWORD_ONLY, until, working

NOTES = "viking://user/default/memories/notes"
TEXT = "---\ntype: feedback\n---\n\nPin   the versions.\n\n* Always.\n"


def listed(ov):
    return [each.uri.removeprefix(f"{NOTES}/") for each in ov.ls("note")]


@pytest.fixture
def source(tmp_path):
    (tmp_path / "notes").mkdir()
    (file := tmp_path / "notes" / "pins.md").write_text(TEXT)
    return file


@pytest.fixture
def folder(workspace):
    return workspace / "default/default/user/default/memories/notes"


def test_the_public_memory_folder(builtin, data):
    report = builtin.import_transcripts(data / "transcripts" / "claude-code-memory")
    assert (report.notes, report.skipped) == ({"added": 4}, [])
    best = builtin.find("database transactions", kind="note")[0]
    assert best.uri == f"{NOTES}/feedback/feedback_db_transactions.md"


def test_a_changed_file_updates_its_note_wherever_it_was_moved(builtin, source, folder):
    source.write_bytes(b"\xef\xbb\xbf" + TEXT.replace("\n", "\r\n").encode())
    builtin.import_transcripts(source)
    assert (folder / "feedback/pins.md").read_text() == TEXT
    uri = builtin.move(f"{NOTES}/feedback/pins.md", "Rules")
    assert builtin.import_transcripts(source.parent).notes == {"unchanged": 1}
    source.write_text("Lock the versions.")
    assert builtin.import_transcripts(source, dry_run=True).notes == {"updated": 1}
    assert builtin.import_transcripts(source).notes == {"updated": 1}
    assert [path.name for path in folder.rglob("*.md")] == ["pins.md"]
    assert [hit.uri for hit in builtin.find("lock", kind="note")] == [uri]
    assert builtin.find("always", kind="note") == []


def test_a_hand_edit_is_not_overwritten_and_a_namesake_gets_its_own_note(
    builtin, source, folder, tmp_path
):
    builtin.import_transcripts(source)
    (folder / "feedback/pins.md").write_text("Mine.")
    assert builtin.import_transcripts(source).notes == {"unchanged": 1}
    source.write_text("Theirs.")
    assert "so has its note" in builtin.import_transcripts(source).skipped[0]["reason"]
    (other := tmp_path / "PINS.md").write_text("Another.")
    builtin.import_transcripts(other, category="Feedback")
    assert [each[:13] for each in listed(builtin)] == ["feedback/PINS", "feedback/pins"]
    assert builtin.show(f"{NOTES}/feedback/pins.md").content == "Mine."


def test_two_files_with_one_text_part_when_one_changes(builtin, source, tmp_path):
    (twin := tmp_path / "pins.md").write_text(TEXT)
    assert builtin.import_transcripts([source, twin]).notes == {"added": 1, "unchanged": 1}
    source.write_text(f"{TEXT}More.")
    builtin.import_transcripts([source, twin])
    assert sorted(builtin.show(e.uri).content for e in builtin.ls("note")) == [TEXT, f"{TEXT}More."]


def test_a_long_note_is_found_once_by_its_best_section(builtin, source):
    filler = "".join(f"## Part {n}\n\n{'Some words on setup. ' * 30}\n\n" for n in range(40))
    source.write_text(f"{filler}## Rollback\n\nRestore the zebra snapshot after setup.\n")
    builtin.import_transcripts(source)
    (hit,) = builtin.find("zebra setup", kind="note")
    assert hit.content == "## Rollback\n\nRestore the zebra snapshot after setup."


def test_bad_files_are_reported_and_the_rest_go_in(builtin, source):
    source.with_name("empty.md").write_text(" ")
    source.with_name("image.md").write_bytes(b"\x89PNG\xff\x00")
    source.with_name("CLAUDE.md").write_text("Instructions.")
    report = builtin.import_transcripts(source.parent)
    assert [(e["path"].rpartition("/")[2], e["reason"][:14]) for e in report.skipped] == [
        ("empty.md", "it is empty"),
        ("image.md", "it is not UTF-"),
    ]
    assert listed(builtin) == ["feedback/pins.md"]


@pytest.mark.parametrize(
    ("category", "kept"),
    [(".", "Others"), ("..", "Others"), (" ", "Others"), ("../../x", "x"), ("a/b", "a-b")],
)
def test_creation_and_move_share_one_rule(category, kept, builtin, source):
    builtin.import_transcripts(source, category=category)
    assert listed(builtin) == [f"{kept}/pins.md"]
    assert (
        builtin.move(builtin.move(f"{NOTES}/{kept}/pins.md", "away"), category)
        == f"{NOTES}/{kept}/pins.md"
    )


def test_no_link_leads_outside(builtin, source, folder, tmp_path):
    builtin.import_transcripts(source)
    (outside := tmp_path / "outside").mkdir()
    (outside / "secret.md").write_text("A zebra.")
    (folder / "linked").symlink_to(outside)
    (folder / "feedback" / "leak.md").symlink_to(outside / "secret.md")
    with pytest.raises(InputError, match="link"):
        builtin.move(f"{NOTES}/feedback/pins.md", "linked")
    assert builtin.import_transcripts(outside / "secret.md", category="Linked").skipped
    assert len(builtin.sync_index().broken) == 2 and builtin.find("zebra", kind="note") == []
    assert [path.name for path in outside.iterdir()] == ["secret.md"]


@settings(max_examples=40)
@given(st.text(), st.text(alphabet="ab #`\n", max_size=300), st.sampled_from([1, 15]))
def test_any_category_is_one_safe_name_and_sections_lose_no_text(category, text, times):
    assert id_problem(category_of(category)) is None and category_of(
        category_of(category)
    ) == category_of(category)
    assert "".join("".join(own for _, _, own in parts_of("a/b", text * times)).split()) == "".join(
        (text * times).split()
    )


def test_notes_follow_their_files_and_the_folder_restores_them(workspace, folder):
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov, working(ov):
        (folder / "ops").mkdir(parents=True)
        (folder / "ops" / "deploy.md").write_text("Deploy on Mondays.")
        until(lambda: ov.find("mondays", kind="note"))
        (folder / "ops").rename(folder / "run")
        until(lambda: listed(ov) == ["run/deploy.md"])
    shutil.rmtree(workspace / ".ledger")
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        assert ov.find("mondays", kind="all")[0].kind == "note"


def test_claude_code_s_memories_go_to_their_repository_s_project(
    builtin, workspace, home, tmp_path
):
    (repository := tmp_path / "my.app").mkdir()
    encoded = "".join(c if c.isalnum() else "-" for c in str(repository))
    (memory := home / ".claude" / "projects" / encoded / "memory").mkdir(parents=True)
    (memory / "pins.md").write_text("---\nmetadata:\n  type: user\n---\nText.")
    builtin.import_transcripts("claude-code")
    with OpenViking(workspace, config=KEYWORD_ONLY, project=project_for(repository)) as ov:
        assert listed(ov) == ["user/pins.md"]


def test_over_http(serve, builtin, source):
    api = serve()
    assert builtin.import_transcripts(source, url=api.url).notes == {"added": 1}
    made = api.ok("POST", "/notes", {"name": "pins", "content": "Other pins.", "category": ".."})
    assert made["uri"] == f"{NOTES}/Others/pins.md"
    assert api.refused("PATCH", "/notes", {"uri": made["uri"], "category": "feedback"})[0] == 409
    uri = api.ok("PATCH", "/notes", {"uri": made["uri"], "category": "misc"})["uri"]
    assert api.ok("GET", "/content/read", params={"uri": uri}) == "Other pins."
    assert api.ok("POST", "/search/find", {"query": "other pins"})["memories"][0]["uri"] == uri
    assert api.ok("GET", "/fs/ls", params={"uri": f"{NOTES}/misc", "simple": True}) == [uri]
    api.ok("DELETE", "/fs", params={"uri": f"{NOTES}/misc", "recursive": True})
    assert listed(builtin) == ["feedback/pins.md"]


@pytest.mark.parametrize(
    ("front", "category"),
    [
        ("title: Re: outage\ntype: feedback", "feedback"),
        ("date: {{date}}", "Others"),
        ("Broker.", "Others"),
    ],
)
def test_front_matter_that_is_not_yaml_does_not_lose_the_note(front, category, builtin, tmp_path):
    (file := tmp_path / "a.md").write_text(text := f"---\n{front}\n---\nRestart it.\n")
    builtin.import_transcripts(file)
    (hit,) = builtin.find("restart", kind="note")
    assert f"/{category}/" in hit.uri and builtin.show(hit.uri).content == text


@pytest.mark.parametrize("more", ["", " Then wait."])
def test_a_renamed_note_leaves_no_copy_and_a_deleted_one_stays(more, builtin, tmp_path):
    (vault := tmp_path / "vault").mkdir()
    text = "Roll back with the blue switch on the left of the panel."
    (vault / "old.md").write_text(text)
    (vault / "deleted.md").write_text("Something else.")
    builtin.import_transcripts(vault)
    for name in ("old.md", "deleted.md"):
        (vault / name).unlink()
    (vault / "new.md").write_text(text + more)
    assert builtin.import_transcripts(vault).notes == {"added": 1, "renamed": 1}
    assert [each.uri.rpartition("/")[2] for each in builtin.ls("note")] == ["deleted.md", "new.md"]


def test_accents_and_wide_spaces_do_not_matter(tmp_path):
    (file := tmp_path / "a\u00a0b.md").write_text("La clé du dépôt, à Łódź. Ο κόσμος.")
    config = {**KEYWORD_ONLY, "storage": {"workspace": str(tmp_path / "共有\u3000メモ")}}
    with OpenViking(config=config, project="a\u3000b") as ov:
        ov.import_transcripts(file)
        assert all(ov.find(query, kind="note") for query in ("depot", "dépôt", "lodz", "ΚΟΣΜΟΣ"))
