"""Puts together the parts that learn and publish. A client that only reads never loads them."""

from collections.abc import Callable, Mapping

from openviking.config.settings import Config
from openviking.index.search import Index
from openviking.learning.learner import Learner
from openviking.store.db.database import Ledger
from openviking.telemetry.otel import Telemetry
from openviking.worker.consolidator import Consolidator
from openviking.worker.loop import WorkerContext
from openviking.worker.publisher import Publisher
from openviking.worker.requests import Handlers, RequestRunner
from openviking.worker.steps import StepRunner


def make_context(
    config: Config,
    ledger: Ledger,
    index: Index,
    learners: Mapping[str, Learner],
    telemetry: Telemetry,
    handlers: Handlers,
    on_published: Callable[[], None],
) -> WorkerContext:
    request_runner = RequestRunner(ledger, index, handlers, config.memory)
    publisher = Publisher(ledger, index, telemetry, request_runner)
    consolidator = Consolidator(ledger, config.memory)
    runner = StepRunner(ledger, learners, consolidator, publisher, telemetry, config.memory)
    return WorkerContext(
        ledger, index, learners, runner, publisher, config.vlm.calls_at_once, on_published
    )
