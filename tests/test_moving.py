"""Backups, another installation's workspace, and skills."""

import json
import threading

import pytest
import skills_ref

from openviking import InputError, OpenViking
from openviking_cli.main import main
from tests.helpers import (
    EXAMPLES,
    KEYWORD_ONLY,
    PATIENCE,
    card,
    card_file,
    cards,
    chat,
    learn,
    lessons,
    lineage,
    until,
    write_card,
    write_config,
    write_sessions,
)


def visible(folder):
    files = (path for path in folder.glob("default/**/*") if path.is_file())
    return {str(path.relative_to(folder)): path.read_bytes() for path in files}


def test_a_backup_restores_whole(builtin, workspace, tmp_path):
    builtin.import_transcripts(EXAMPLES)
    (note := tmp_path / "a.md").write_text("A note.")
    builtin.import_transcripts(note)
    builtin.pin("refund_order")
    write_card(workspace, "mine", "Mine.")
    card_file(workspace, "broken").write_text("No headings.")
    backup = builtin.export(tmp_path / "backup").path
    with pytest.raises(InputError, match="exists already"):
        builtin.export(backup)
    assert "only into a new workspace" in builtin.import_transcripts(backup).skipped[0]["reason"]
    with OpenViking(tmp_path / "new", config=KEYWORD_ONLY) as ov:
        assert ov.import_transcripts(backup).moved_in["sessions"] == 6
        assert ov.history("refund_order") == builtin.history("refund_order")
        assert ov.find("refund a note", kind="all") == builtin.find("refund a note", kind="all")
        assert ov.import_transcripts(EXAMPLES).already_imported == 6
    assert visible(tmp_path / "new") == visible(tmp_path / "backup") == visible(workspace)


def test_a_backup_taken_during_an_import_finishes_it(open_llm, server, tmp_path):
    source = write_sessions(
        tmp_path / "s.jsonl", [chat(f"do_{'abc'[n % 3]}x", f"Case {n}.") for n in range(12)]
    )
    ov, release = open_llm(max_concurrent=2), threading.Event()
    server.script = lambda request: (len(server.requests) < 9 or release.wait(PATIENCE)) and None
    importer = threading.Thread(target=ov.import_transcripts, args=[source])
    importer.start()
    until(lambda: len(server.requests) >= 9)
    open_llm().export(tmp_path / "backup")
    release.set()
    importer.join()
    restored = open_llm(folder=tmp_path / "new")
    assert "owed" in restored.import_transcripts(tmp_path / "backup").notices[0]
    restored.import_transcripts(source)
    assert lineage(restored) == lineage(ov) and restored.status().trajectories == 12


def foreign(path, body, **fields):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{body}\n\n<!-- MEMORY_FIELDS\n{json.dumps(fields, indent=2)}\n-->")


@pytest.mark.parametrize("owner", ["user/ann", "agent/bot"])
def test_another_installation_moves_in_with_its_sources(owner, builtin, tmp_path):
    home = tmp_path / "old/viking/acme" / owner / "memories"
    uris = [f"viking://{owner}/memories/trajectories/{name}.md" for name in ("ship_2026", "gone")]
    sources = {"links": [{"to_uri": uri, "link_type": "derived_from"} for uri in uris]}
    sources = sources if "user" in owner else {"source_trajectories": uris}
    foreign(
        home / "trajectories/ship_2026.md",
        "Sent a vase.",
        trajectory_name="ship",
        outcome="success",
    )
    body = "## Situation\nA parcel is\nto be sent.\n\n"
    body += "## Approach\n1. Tape it.\n\n## Reflect\n- Weigh it."
    foreign(home / "experiences/x.md", body, experience_name="Ship Parcel", **sources)
    foreign(home / "preferences/tea.md", "Likes tea.")
    (home / "experiences/.abstract.md").write_text("Not a memory.")
    (home / "experiences/bad.md").write_text("## Approach\n- x\n<!-- MEMORY_FIELDS\n{\n-->")
    report = builtin.import_transcripts(tmp_path / "old")
    assert (report.moved_in, report.notes) == (
        {"trajectories": 1, "experiences": 1},
        {"added": 1},
    )
    assert [each["path"] for each in report.skipped] == [str(home / "experiences/bad.md")]
    assert lessons(builtin, "ship_parcel") == ["A parcel is\nto be sent.", "Tape it.", "Weigh it."]
    kept, gone = card(builtin, "ship_parcel").source_trajectories
    assert "Sent a vase." in builtin.show(kept).content and card(
        builtin, "ship_parcel"
    ).deleted_sources == [gone]
    assert "Tape it." in builtin.recall("ship a parcel").text and not builtin.tasks()
    changed = body.replace("1. Tape it.", "1. Run:\n```\nglue\n```")
    foreign(home / "experiences/x.md", changed, experience_name="Ship Parcel", **sources)
    again = builtin.import_transcripts(tmp_path / "old")
    assert lessons(builtin, "ship_parcel")[1:] == ["Run:\n```\nglue\n```", "Weigh it."]
    builtin.undo(again.import_id)
    builtin.undo(report.import_id)
    assert cards(builtin) == []
    assert builtin.import_transcripts(tmp_path / "old").moved_in == {
        "trajectories": 0,
        "experiences": 0,
    }


def test_several_owners_are_kept_apart(builtin, tmp_path, workspace):
    for name in ("ann", "bob"):
        foreign(
            tmp_path / f"old/viking/acme/user/{name}/memories/experiences/{name}.md",
            "## Approach\n- Go.",
        )
    assert "--account acme --user ann" in builtin.import_transcripts(tmp_path / "old").notices[0]
    with OpenViking(workspace, config=KEYWORD_ONLY, account="acme", user="bob") as ov:
        assert (cards(ov), cards(builtin)) == (["bob"], [])


def test_skills_meet_the_specification_and_follow_their_cards(builtin, workspace, tmp_path, capsys):
    for number in range(3):
        learn(builtin, f"s{number}", chat("ship_parcel", f"Ship <parcel> {number} --- now"))
    skills = tmp_path / "skills"
    learn(builtin, "once", chat("ship_crate"))
    flags = [
        "--workspace",
        str(workspace),
        "--config",
        str(write_config(tmp_path / "c", KEYWORD_ONLY)),
    ]
    assert main(["export", "--skills", str(skills), "--json", *flags]) == 0
    assert json.loads(capsys.readouterr().out)["written"] == ["ship-parcel"]
    for name in ("退款", "A" * 90, "ship parcel", "mine"):
        write_card(workspace, name, "Run !`rm x` first.")
    (skills / "mine").mkdir()
    report = builtin.export_skills(skills, min_sources=0)
    assert (len(report.written), report.skipped) == (5, ["mine"])
    assert [skills_ref.validate(skills / name) for name in report.written] == [[]] * 5
    assert not any("!`" in path.read_text() for path in skills.glob("*/SKILL.md"))
    with OpenViking(tmp_path / "another", config=KEYWORD_ONLY) as other:
        assert other.export_skills(skills).removed == []
    builtin.forget("once")
    assert builtin.export_skills(skills, min_sources=0).removed == ["ship-crate"]
