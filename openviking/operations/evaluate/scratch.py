"""A workspace that lasts for one operation, which must leave the real memory alone."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager

from opentelemetry.metrics import NoOpMeterProvider
from opentelemetry.trace import NoOpTracerProvider

from openviking.config.loading import load_config
from openviking.domain.uris import Scope
from openviking.engine import Engine
from openviking.operations.handlers import handlers
from openviking.telemetry.otel import Telemetry


@contextmanager
def scratch_engine(like: Engine | None = None) -> Iterator[Engine]:
    """It learns as `like` does and within its daily limit, or else with no model."""
    with tempfile.TemporaryDirectory(prefix="ov-scratch-") as folder:
        config = load_config({"embedding": {"dense": {"provider": "none"}}}, folder)
        if like:
            own = {"storage", "embedding", "telemetry"}
            config = like.config.model_copy(update={name: getattr(config, name) for name in own})
            plain = {"review": False, "shared_experience": False}
            config = config.model_copy(update={"memory": config.memory.model_copy(update=plain)})
        silent = Telemetry(config.telemetry, NoOpTracerProvider(), NoOpMeterProvider())
        payer = like.ledger if like and like.config.vlm.daily_limit else None
        engine = Engine(config, Scope(), silent, handlers, payer)
        try:
            yield engine
        finally:
            engine.close(finish=False)
