"""A workspace that lasts for one operation, which must leave the real memory alone."""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path

from opentelemetry.metrics import NoOpMeterProvider
from opentelemetry.trace import NoOpTracerProvider

from openviking.config.loading import load_config
from openviking.config.settings import Config
from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.errors import InputError
from openviking.operations.handlers import handlers
from openviking.store.db.database import Ledger
from openviking.store.files.backups import is_workspace
from openviking.telemetry.otel import Telemetry

CURRENT = "current"
_LEDGER = ".ledger/ledger.db"
_BY_WORDS = {"embedding": {"dense": {"provider": "none"}}}


@contextmanager
def memories_named(
    engine: Engine, names: Sequence[str | os.PathLike[str]]
) -> Iterator[list[Engine]]:
    """Each is "current", a workspace or a backup. Another one is read from a copy."""
    if len(names) > 2:
        raise InputError("A replay runs against one memory, or against two.")
    with ExitStack() as stack:
        yield [
            engine if name == CURRENT else stack.enter_context(_copy_of(engine, Path(name)))
            for name in names
        ]


@contextmanager
def _copy_of(engine: Engine, folder: Path) -> Iterator[Engine]:
    """To open a workspace may migrate it."""
    folder = folder.expanduser()
    if not is_workspace(folder):
        raise InputError(f'{folder} is no workspace or backup. Name its folder, or "{CURRENT}".')

    def unread(parent: str, names: list[str]) -> list[str]:
        if Path(parent) == folder:
            return [".ledger", ".index"]
        if "memories" in names:
            return ["sessions"]
        return ["trajectories"] if "experiences" in names else []

    with tempfile.TemporaryDirectory(prefix="ov-scratch-") as copy:
        shutil.copytree(folder, copy, ignore=unread, dirs_exist_ok=True)
        Path(copy, ".ledger").mkdir()
        # A ledger that is not in use has no log, and must not be given one.
        mode = "mode=ro" if (folder / f"{_LEDGER}-wal").exists() else "immutable=1"
        source = f"{(folder / _LEDGER).resolve().as_uri()}?{mode}"
        with closing(sqlite3.connect(source, uri=True)) as db:
            db.execute("VACUUM INTO ?", (str(Path(copy, _LEDGER)),))
        config = load_config(_BY_WORDS, copy)
        with _opened(
            config.model_copy(update={"memory": engine.config.memory}), engine.scope
        ) as it:
            yield it


@contextmanager
def _opened(config: Config, scope: Scope, payer: Ledger | None = None) -> Iterator[Engine]:
    silent = Telemetry(config.telemetry, NoOpTracerProvider(), NoOpMeterProvider())
    engine = Engine(config, scope, silent, handlers, payer)
    try:
        yield engine
    finally:
        engine.close(finish=False)


@contextmanager
def scratch_engine(like: Engine | None = None) -> Iterator[Engine]:
    """It learns as `like` does and within its daily limit, or else with no model."""
    with tempfile.TemporaryDirectory(prefix="ov-scratch-") as folder:
        config = load_config(_BY_WORDS, folder)
        if like:
            own = {"storage", "embedding", "telemetry"}
            config = like.config.model_copy(update={name: getattr(config, name) for name in own})
            plain = {"review": False, "shared_experience": False, "published": None}
            config = config.model_copy(update={"memory": config.memory.model_copy(update=plain)})
        payer = like.ledger if like and like.config.vlm.daily_limit else None
        with _opened(config, Scope(), payer) as engine:
            yield engine
