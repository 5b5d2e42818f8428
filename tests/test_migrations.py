"""Each migration runs once, makes its own format's tables, and survives a crash and a crowd."""

import subprocess
import sys
from contextlib import contextmanager
from dataclasses import replace
from importlib import import_module

import pytest
from sqlalchemy import Column, create_engine, inspect
from sqlalchemy.exc import DBAPIError

from openviking import OpenViking, WorkspaceError
from openviking.store.cards import cards
from openviking.store.db.columns import Text, link, required
from openviking.store.db.migrations.tables import alter_table
from openviking.store.files.workspace import FORMAT_VERSION
from tests.formats.kept import FORMATS, HERE, POSTGRES_FORMATS, put_database, put_workspace
from tests.helpers import (
    KEYWORD_ONLY,
    PATIENCE,
    ROOT,
    card_file,
    chat,
    found,
    learn,
    ov_command,
    query,
    write_config,
)

DUMPS = [("sqlite", n) for n in FORMATS] + [("postgres", n) for n in POSTGRES_FORMATS]
# The dumps whose next format has one too.
STEPS = [(kind, n) for kind, n in DUMPS if n + 1 in FORMATS]
LAST_STEP = f"store.db.migrations.format_{FORMAT_VERSION}"


class Stored:
    """A ledger in either database, as a format's own code wrote it. With no format, it is empty."""

    def __init__(self, folder, postgres, number):
        self.folder = folder
        self.config = dict(KEYWORD_ONLY)
        if not postgres:
            self.url = f"sqlite:///{folder}/.ledger/ledger.db"
            if number:
                put_workspace(HERE / str(number), folder)
            return
        url = put_database(HERE / str(number), postgres) if number else postgres.new_database()
        self.config["storage"] = {"database_url": url}
        self.url = url.replace("postgresql:", "postgresql+psycopg:")

    def client(self):
        return OpenViking(self.folder, config=self.config)

    def open(self):
        with self.client() as ov:
            return ov.status()

    def flags(self):
        config = write_config(self.folder.with_suffix(".conf"), self.config)
        return ["--workspace", self.folder, "--config", config]

    @contextmanager
    def connected(self):
        engine = create_engine(self.url)
        with engine.begin() as db:
            yield db
        engine.dispose()

    def rows(self, statement):
        with self.connected() as db:
            return db.exec_driver_sql(statement).all()

    def shape(self):
        """All of each table's definition but the order of its columns."""
        with self.connected() as db:
            names = inspect(db).get_table_names()
            ours = [name for name in names if not name.startswith(("search_", "procrastinate"))]
            return {name: table_shape(db, name) for name in ours}


def table_shape(db, name):
    found = inspect(db)
    shape = {
        "columns": {
            each["name"]: (each["type"].compile(db.dialect), each["nullable"], each["default"])
            for each in found.get_columns(name)
        },
        "key": found.get_pk_constraint(name),
        "links": sorted(map(str, found.get_foreign_keys(name))),
        "unique": sorted(map(str, found.get_unique_constraints(name))),
        "indexes": sorted(map(str, found.get_indexes(name))),
    }
    if db.dialect.name == "sqlite":
        text = db.exec_driver_sql(f"SELECT sql FROM sqlite_master WHERE name = '{name}'").scalar()
        shape["options"] = [each for each in ("AUTOINCREMENT", "WITHOUT ROWID") if each in text]
    return shape


@pytest.fixture
def stored(request, workspace):
    def put(kind, number=None):
        postgres = request.getfixturevalue("postgres") if kind == "postgres" else None
        return Stored(workspace.with_name(f"format-{number}"), postgres, number)

    return put


@pytest.mark.parametrize(("kind", "number"), STEPS)
def test_a_migration_makes_the_tables_that_its_format_s_own_code_made(kind, number, stored):
    old = stored(kind, number)
    with old.connected() as db:
        import_module(f"openviking.store.db.migrations.format_{number + 1}").upgrade(db)
    assert old.shape() == stored(kind, number + 1).shape()


@pytest.mark.parametrize(("kind", "number"), DUMPS)
def test_a_migrated_ledger_has_the_tables_of_a_new_one(kind, number, stored):
    old = stored(kind, number)
    new = stored(kind)
    old.open()
    new.open()
    assert old.shape() == new.shape()


@pytest.mark.parametrize("number", FORMATS)
def test_every_link_holds_after_sqlite_s_tables_are_replaced(number, stored):
    old = stored("sqlite", number)
    with old.client() as ov, ov._engine.ledger.read() as db:
        assert db.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1
    assert old.rows("PRAGMA foreign_key_check") == []


def test_the_id_of_a_deleted_row_is_not_used_again(stored):
    old = stored("sqlite", 3)
    with old.connected() as db:
        db.exec_driver_sql("UPDATE sqlite_sequence SET seq = 500 WHERE name = 'revisions'")
    with old.client() as ov:
        learn(ov, "new", chat("cancel_booking"))
        assert [revision.id > 500 for revision in ov.history("cancel_booking")] == [True]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_table_with_rows_gets_a_wider_key_and_a_link(kind, stored):
    old = stored(kind, 4)
    key = ["name", "source"]
    with old.connected() as db:
        add = [required("source", Text), link("scope_id", "scopes", nullable=True, index=True)]
        alter_table(db, "counters", add=add, fill={"source": "'own'"}, primary_key=key)
    shape = old.shape()["counters"]
    assert shape["key"]["constrained_columns"] == key
    assert len(shape["links"]) == 1
    assert len(shape["indexes"]) == 1
    assert old.rows("SELECT DISTINCT source, scope_id FROM counters") == [("own", None)]


def test_a_required_column_needs_a_value_even_where_there_are_no_rows(stored):
    with stored("sqlite", 4).connected() as db, pytest.raises(ValueError, match="`fill`"):
        alter_table(db, "staged", add=[Column("source", Text, nullable=False)])


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "number"), [("sqlite", 1), ("postgres", 3)])
def test_a_crash_leaves_the_old_format_whole(kind, number, stored):
    old = stored(kind, number)
    before = old.shape()
    dying = [sys.executable, ROOT / "tests" / "die_at.py", "after", f"{LAST_STEP}:upgrade"]
    assert subprocess.run([*dying, "status", *old.flags()], timeout=PATIENCE).returncode == -9
    assert old.shape() == before
    assert old.open().experiences > 0


@pytest.mark.slow
@pytest.mark.parametrize(("kind", "number"), [("sqlite", 1), ("postgres", 3)])
def test_processes_that_open_it_at_once_all_succeed(kind, number, stored):
    """A migration that ran twice would fail on a column that is there already."""
    old = stored(kind, number)
    command = ov_command("status", *old.flags())
    processes = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for _ in range(4)]
    assert [process.wait(PATIENCE) for process in processes] == [0] * 4
    assert old.rows("SELECT value FROM meta WHERE key = 'format'") == [(str(FORMAT_VERSION),)]


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_newer_ledger_is_refused_even_by_a_process_that_has_it_open(kind, stored):
    ledger = stored(kind)
    with ledger.client() as ov:
        ov.status()
        with ledger.connected() as db:
            db.exec_driver_sql("UPDATE meta SET value = '99' WHERE key = 'format'")
        with pytest.raises(WorkspaceError, match=r"format version 99.*Upgrade"):
            ov.session("s").add_messages(chat("f"))
    with pytest.raises(WorkspaceError, match=r"format version 99.*Upgrade"):
        ledger.open()


def test_episodes_that_a_crashed_migration_to_format_3_owed_are_made(stored):
    old = stored("sqlite", 3)
    with old.connected() as db:
        db.exec_driver_sql("DELETE FROM documents WHERE kind = 'episode'")
        db.exec_driver_sql("INSERT INTO meta VALUES ('owes episodes', 'yes')")
    with old.client() as ov:
        assert ov.find("parcel", kind="episode")


@pytest.fixture
def reworded(monkeypatch):
    """Adds to the newest migration a step that changes a card. It lists each of its runs."""
    migration = import_module(f"openviking.{LAST_STEP}")
    finish = getattr(migration, "finish", lambda db: None)
    runs = []

    def reword(db):
        finish(db)
        named = "SELECT min(id) FROM documents WHERE kind = 'experience' AND name = 'ship_parcel'"
        stored = cards.by_id(db, db.exec_driver_sql(named).scalar())
        first, *rest = stored.card.lessons
        card = stored.card.but(lessons=(first.but(text="Mind the quokka."), *rest))
        cards.save_state(db, stored.id, card)
        cards.render(db, replace(stored, card=card))
        runs.append(stored.id)

    monkeypatch.setattr(migration, "finish", reword, raising=False)
    return runs


@pytest.mark.parametrize(("kind", "number"), [("sqlite", 1), ("postgres", 3)])
def test_a_data_step_runs_once_and_search_follows_it(kind, number, stored, reworded):
    old = stored(kind, number)
    old.open()
    with old.client() as ov:
        assert found(ov, "quokka") == ["ship_parcel"]
    assert len(reworded) == 1


def test_a_changed_card_reaches_its_file_and_keeps_a_hand_edit(stored, reworded):
    old = stored("sqlite", 4)
    file = card_file(old.folder, "ship_parcel")
    file.write_text(file.read_text().replace("## Approach\n", "## Approach\n- Tape it twice.\n"))
    old.open()
    assert "Mind the quokka." in file.read_text()
    assert "Tape it twice." in file.read_text()


def test_a_broken_file_is_left_as_it_is(stored, reworded):
    old = stored("sqlite", 4)
    file = card_file(old.folder, "ship_parcel")
    file.write_text("---\nname: [\n---\n")
    old.open()
    assert file.read_text() == "---\nname: [\n---\n"


def test_files_that_could_not_be_written_at_first_are_written_at_the_next_opening(stored, reworded):
    old = stored("sqlite", 4)
    file = card_file(old.folder, "ship_parcel")
    (old.folder / ".ledger" / "worker.lock").mkdir()
    with pytest.raises(WorkspaceError):
        old.open()
    assert query(old.folder, "SELECT value FROM meta WHERE key = 'format'") != [("4",)]
    (old.folder / ".ledger" / "worker.lock").rmdir()
    old.open()
    assert "Mind the quokka." in file.read_text()


def test_restoring_a_backup_writes_nothing_through_its_links(stored, reworded, builtin, tmp_path):
    old = stored("sqlite", 4)
    file = card_file(old.folder, "ship_parcel")
    before = file.read_text()
    (old.folder / "default").rename(tmp_path / "elsewhere")
    (old.folder / "default").symlink_to(tmp_path / "elsewhere")
    builtin.import_transcripts(old.folder)
    assert found(builtin, "quokka") == ["ship_parcel"]
    assert file.read_text() == before


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_a_process_that_opened_format_4_can_change_no_document_after_the_upgrade(kind, stored):
    old = stored(kind, 4)
    # Each of its changes takes a number in this way.
    numbering = "UPDATE counters SET value = value + 1 WHERE name = 'change' RETURNING value"
    assert old.rows(numbering)
    old.open()
    with pytest.raises(DBAPIError, match="counters"):
        old.rows(numbering)


@pytest.mark.parametrize("kind", ["sqlite", "postgres"])
def test_what_retention_barred_in_format_4_is_told_from_what_was_forgotten(kind, stored):
    old = stored(kind, 4)
    forgotten = old.rows("SELECT identity FROM forgotten ORDER BY 1")
    with old.connected() as db:
        named = "SELECT scope_id, 'zz', id, true FROM sessions WHERE name != '' LIMIT 1"
        db.exec_driver_sql(f"INSERT INTO forgotten (scope_id, identity, session_id, whole) {named}")
    old.open()
    assert set(old.rows("SELECT identity FROM forgotten")) == {*forgotten, ("expired/zz",)}
