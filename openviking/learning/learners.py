"""Every learner, by the name that tasks and revisions store. A new learner is listed here."""

from pkgutil import resolve_name
from typing import TYPE_CHECKING

from openviking.config.settings import Config
from openviking.store.db.database import Ledger

if TYPE_CHECKING:
    from openviking.learning.learner import Learner

# What an agent answers through `ov learn` is this learner's work too.
MODEL_LEARNER = "llm"
# Each is loaded at its first use, so that a workspace with no model loads nothing for one.
LEARNERS = {
    "builtin": "openviking.learning.builtin.learner:BuiltinLearner",
    MODEL_LEARNER: "openviking.learning.llm.learner:LlmLearner",
}


def is_learner(author: str) -> bool:
    """Whether a revision's author is a learner, and not a person or a command."""
    return author in LEARNERS


def learner_class(name: str) -> type["Learner"]:
    found: type[Learner] = resolve_name(LEARNERS[name])
    return found


def make_learners(config: Config, ledger: Ledger) -> dict[str, "Learner"]:
    """Those that this configuration can run. Each belongs to the event loop that first uses it."""
    return {name: learner_class(name).from_config(config, ledger) for name in config.learners}
