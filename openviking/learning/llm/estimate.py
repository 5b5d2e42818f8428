"""What learning from an archive would cost, without calling anything."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from openviking.domain.messages import Message
from openviking.learning.learners import learner_class
from openviking.learning.llm.condensed import render_lines
from openviking.learning.llm.transcript import SMALLEST_WINDOW
from openviking.store.handbooks import SHARE

# Rounded from the prompt audit (benchmarks/README.md), with the shipped prompts and schemas.
_TRAJECTORIES_PER_WINDOW = 2.2
_EXTRACTION_PROMPT = 1200
_CONSOLIDATION_PROMPT = 1100
_SUMMARY = 170
_TRAJECTORY = 220
_CARDS_PER_TRAJECTORY = 200
_EDIT = 240
# What the handbook step reads for each trajectory, and its instructions and reply.
_HANDBOOK_PER_TRAJECTORY, _HANDBOOK_CALL = 80, 3500


@dataclass
class CostEstimate:
    input_tokens: int
    group_size: int
    _windows: int = 0
    _transcript_tokens: int = 0

    def add(self, learner: str, load: Callable[[], Sequence[Message]]) -> None:
        """`load` gives an archive's messages. It is not called for a learner that costs nothing."""
        if learner_class(learner).instant:
            return
        tokens = sum(line.tokens for line in render_lines(load()))
        room = max(SMALLEST_WINDOW, self.input_tokens - _EXTRACTION_PROMPT)
        self._windows += math.ceil(tokens / room)
        self._transcript_tokens += tokens

    def figures(self) -> dict[str, int]:
        trajectories = round(self._windows * _TRAJECTORIES_PER_WINDOW)
        groups = math.ceil(trajectories / self.group_size)
        extracting = self._transcript_tokens + self._windows * _EXTRACTION_PROMPT
        consolidating = groups * _CONSOLIDATION_PROMPT + trajectories * (
            _TRAJECTORY + _CARDS_PER_TRAJECTORY
        )
        handbook = min(trajectories * _HANDBOOK_PER_TRAJECTORY, self.input_tokens)
        if (handbook + _HANDBOOK_CALL) * SHARE > extracting + consolidating:
            handbook = 0
        return {
            "calls": self._windows + groups + bool(handbook),
            "input_tokens": extracting + consolidating + handbook,
            "output_tokens": self._windows * _SUMMARY + trajectories * (_TRAJECTORY + _EDIT),
        }
