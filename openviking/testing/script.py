"""What a script is given, and what it may answer."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Kind = Literal["extraction", "single", "batch", "reflection", "handbook", "subjects"]


@dataclass(frozen=True)
class Request:
    """One chat request. Its properties read the shipped prompts."""

    body: dict[str, Any]
    headers: Mapping[str, str]

    @property
    def text(self) -> str:
        """The last message: the transcript, or the cards and trajectories."""
        return str(self.body["messages"][-1]["content"])

    @property
    def kind(self) -> Kind:
        asked = json.dumps([self.body.get("response_format"), self.body["messages"][0]])
        if "rests_on" in asked:
            return "handbook"
        if "`subjects`" in asked:
            return "subjects"
        if "absorbs" in asked:
            return "reflection"
        if "source_trajectory_ids" in asked:
            return "batch"
        return "single" if "experience_name" in asked else "extraction"

    @property
    def cards(self) -> list[str]:
        return re.findall(r"^## (\S+)$", self.text.partition("\n# New ")[0], re.MULTILINE)

    def labels(self, words: str) -> str:
        """In a request for the handbook, the labels of the items that have these words."""
        rows = re.findall(r"^([LVR]\d+) (.*)", self.text, re.MULTILINE)
        return " ".join(label for label, row in rows if words in row)

    @property
    def trajectories(self) -> list[tuple[str, str]]:
        """Each new trajectory's label, which is empty outside a batch, and its name."""
        new = self.text.partition("\n# New ")[2]
        return re.findall(r"^## (?:(T\d+) )?(\S+)$", new, re.MULTILINE)


@dataclass(frozen=True)
class Response:
    """A completion with `content`, or with `body` any HTTP answer at all."""

    content: object = None
    finish_reason: str = "stop"
    status: int = 200
    body: object = None
    headers: Mapping[str, str] = field(default_factory=dict)
    # Seconds before the answer. The server does not wait them out when it is closed.
    delay: float = 0
    # Close the connection with no answer.
    drop: bool = False

    @classmethod
    def error(cls, status: int, message: str, **headers: str) -> "Response":
        """A header's name is written with underscores, as in `retry_after="2"`."""
        named = {name.replace("_", "-"): value for name, value in headers.items()}
        return cls(status=status, body={"error": {"message": message}}, headers=named)


def default_reply(request: Request) -> dict[str, Any]:
    """One trajectory for a session, named after its last call, and one card for each name."""
    if request.kind == "extraction":
        tools = re.findall(r"^\[\d+\] call (\S+)", request.text, re.MULTILINE)
        asked = next(iter(re.findall(r"^\[\d+\] user: (.{1,200})", request.text, re.MULTILINE)), "")
        trajectory = {
            "trajectory_name": tools[-1] if tools else "answer_user",
            "task": asked,
            "steps": [f"Called {tool}" for tool in tools],
            "outcome": "success",
        }
        return {"summary": f"The user said: {asked}", "trajectories": [trajectory]}
    if request.kind == "reflection":
        return {"cards": []}
    if request.kind == "handbook":
        return {"lines": []}
    if request.kind == "subjects":
        return {"subjects": []}
    entries = []
    for label, name in request.trajectories:
        add = [
            {"section": "Situation", "text": f"The task is to {name.replace('_', ' ')}."},
            {"section": "Approach", "text": f"Call `{name}`."},
        ]
        sources = {"source_trajectory_ids": [label]} if label else {}
        entries.append({"experience_name": name, "add": add, **sources})
    return {"experiences": entries}
