import gc
import os
import signal
import sys
from collections import defaultdict
from contextlib import ExitStack
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from pydantic import SecretStr
from sqlalchemy import Engine, event

from openviking import OpenViking
from openviking.store.db.connect import open_ledger
from openviking.testing import ScriptedServer
from tests.helpers import KEYWORD_ONLY, ROOT
from tests.postgres import Postgres, programs
from tests.serving import serving

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# As the command line does. It saves a good part of the time that the tests take.
gc.set_threshold(50_000)

# Tests get their own home folder, but share the user's embedding model and compiled secret rules.
os.environ.setdefault("HF_HOME", str(Path.home() / ".cache" / "huggingface"))
os.environ.setdefault("KF_RULE_CACHE_DIR", str(Path.home() / ".cache" / "kingfisher"))

collect_ignore = [] if os.environ.get("OPENVIKING_TEST_API_BASE") else ["test_real_endpoint.py"]


# A shell ignores Ctrl-C in a background job, and the commands under test would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

SLOW_FIXTURES = {"browser", "data", "local_model", "postgres", "serve", "server", "workspace"}


class CompiledStatements(dict):
    """SQLAlchemy keeps them for each engine's own dialect, and each test opens new engines."""

    def get(self, key):
        return super().get((type(key[0]), *key[1:]))

    def __setitem__(self, key, compiled):
        super().__setitem__((type(key[0]), *key[1:]), compiled)


STATEMENTS = CompiledStatements()


@event.listens_for(Engine, "engine_connect")
def share_compiled_statements(connection):
    connection.execution_options(compiled_cache=STATEMENTS)


def pytest_collection_modifyitems(items):
    for item in items:
        if SLOW_FIXTURES.intersection(item.fixturenames):
            item.add_marker("slow")
    # The collector need not go through the libraries again and again.
    gc.freeze()


def lacking(reason):
    """Skip on a developer's machine, and fail in CI."""
    (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "home"))
    monkeypatch.setenv("PATH", f"{Path(sys.executable).parent}{os.pathsep}{os.environ['PATH']}")
    for name in (
        "OPENVIKING_CONFIG_FILE",
        "OPENVIKING_WORKSPACE",
        "CLAUDE_CONFIG_DIR",
        "CODEX_HOME",
        *("GEMINI_CLI_HOME", "COPILOT_HOME", "COPILOT_CLI", "COPILOT_PROJECT_DIR"),
        "OPENVIKING_OFF",
        *("XDG_CONFIG_HOME", "XDG_DATA_HOME", "OPENCODE_DB"),
        "OPENVIKING_API_KEY",
        "OPENVIKING_URL",
        *(name for name in os.environ if name.startswith("OTEL_")),
    ):
        monkeypatch.delenv(name, raising=False)
    return tmp_path / "home"


@pytest.fixture
def no_login(tmp_path, monkeypatch):
    """Hides this machine's own logins for the coding agents."""
    for name in list(os.environ):
        if name.startswith(("ANTHROPIC", "CLAUDE", "CODEX", "OPENAI", "AWS", "CLOUD", "GOOGLE")):
            monkeypatch.delenv(name)
    agents = "openviking.learning.llm.agents"
    monkeypatch.setattr(f"{agents}.claude_login.MANAGED_FOLDER", str(tmp_path / "managed"))
    monkeypatch.setattr(f"{agents}.codex_login.SYSTEM_FOLDER", str(tmp_path / "managed"))


@pytest.fixture
def workspace(tmp_path):
    return tmp_path / "workspace"


@pytest.fixture
def server():
    with ScriptedServer() as running:
        yield running


@pytest.fixture
def builtin(workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY) as ov:
        yield ov


@pytest.fixture
def open_llm(server, workspace, monkeypatch):
    """Opens clients that learn from the scripted server. Keywords are [vlm] settings."""
    opened = []
    # So that a slow machine does not make an import look dead, and its groups short.
    monkeypatch.setattr("openviking.store.sessions.imports.SILENT_SECONDS", 60)

    def open_one(mode="per_trajectory", size=5, memory=(), folder=None, project="default", **vlm):
        config = server.config(**{"max_retries": 0, **vlm})
        config["memory"] = {
            "agent_experience_consolidation_mode": mode,
            "agent_experience_batch_max_trajectories": size,
            **dict(memory),
        }
        opened.append(OpenViking(folder or workspace, config=config, project=project))
        return opened[-1]

    yield open_one
    for ov in opened:
        ov.close(wait=False)


@pytest.fixture
def serve(workspace):
    """Starts servers on free ports. It gives an HTTP client whose paths follow /api/v1."""
    with ExitStack() as stack:
        yield lambda config=KEYWORD_ONLY, **settings: stack.enter_context(
            serving(workspace, {**config, "server": settings})
        )


@pytest.fixture(scope="session")
def postgres():
    if not programs():
        lacking("PostgreSQL is not installed; `make postgres` does that with micromamba")
    with Postgres("fsync=off") as running:
        yield running


@pytest.fixture
def on_postgres(postgres, monkeypatch):
    """Every client in this process keeps each of its workspaces in a database of its own."""
    urls = defaultdict(postgres.new_database)

    def opening(root, url):
        return open_ledger(root, url or SecretStr(urls[root]))

    monkeypatch.setattr("openviking.engine.open_ledger", opening)
    return urls


@pytest.fixture(params=["sqlite", pytest.param("postgres", marks=pytest.mark.slow)])
def both_back_ends(request):
    if request.param == "postgres":
        request.getfixturevalue("on_postgres")


@pytest.fixture(scope="session")
def data():
    folder = ROOT.parent / "shared" / "data"
    if not folder.is_dir():
        lacking("the public sample transcripts are not in ../shared/data")
    return folder


@pytest.fixture(scope="session")
def local_model():
    from openviking.errors import EmbeddingError
    from openviking.index.embedders import LocalEmbedder

    try:
        LocalEmbedder().embed_query("test")
    except EmbeddingError as error:
        lacking(str(error))
