"""Every learner, by the name that tasks and revisions store. A new learner is listed here."""

from collections.abc import Callable, Mapping, Sequence

from openviking.config.settings import Config
from openviking.domain.messages import Message
from openviking.learning.builtin.learner import BuiltinLearner
from openviking.learning.learner import Estimator, Learner
from openviking.learning.llm.learner import LlmLearner
from openviking.store.db.database import Ledger

LEARNERS: Mapping[str, type[Learner]] = {"builtin": BuiltinLearner, "llm": LlmLearner}


def is_learner(author: str) -> bool:
    """Whether a revision's author is a learner, and not a person or a command."""
    return author in LEARNERS


def make_learners(config: Config, ledger: Ledger) -> dict[str, Learner]:
    """Those that this configuration can run. Each belongs to the event loop that first uses it."""
    made = {name: kind.from_config(config, ledger) for name, kind in LEARNERS.items()}
    return {name: learner for name, learner in made.items() if learner}


class CostEstimate:
    """The model calls and tokens that learning from some archives would take."""

    def __init__(self, config: Config, group_size: int) -> None:
        self._estimators: dict[str, Estimator] = {}
        for name, kind in LEARNERS.items():
            if estimator := kind.estimate(config, group_size):
                self._estimators[name] = estimator

    def add(self, learner: str, load: Callable[[], Sequence[Message]]) -> None:
        """`load` gives an archive's messages. It is not called for a learner that costs nothing."""
        if estimator := self._estimators.get(learner):
            estimator.add(load())

    def figures(self) -> dict[str, int]:
        parts = [estimator.figures() for estimator in self._estimators.values()]
        names = ("calls", "input_tokens", "output_tokens")
        return {name: sum(part[name] for part in parts) for name in names}
