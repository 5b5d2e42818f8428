"""A guard: the part of a lesson that stops a call. It is literal text, never a pattern."""

from dataclasses import dataclass

MAX_GUARD_CHARS = 200
# Each field's label in a card's file.
LABELS = {
    "call": "never call",
    "typed": "never type",
    "unless": "unless it has",
    "first": "unless after",
    "path": "never edit",
    "text": "never write",
    "finish": "finish with",
}


@dataclass(frozen=True, kw_only=True)
class Guard:
    # A command with some of its arguments, however it is started. Or a tool, with `name=value`s.
    call: str = ""
    # The same, but only if it begins with this very word: `python` is then not `.venv/bin/python`.
    typed: str = ""
    # The call may run if it has this flag or variable, or once this other call has been made.
    unless: str = ""
    first: str = ""
    # A folder, a file or an ending that no edit may touch, or a text that none may add there.
    path: str = ""
    text: str = ""
    # The call that must follow the last edit before the agent hands back.
    finish: str = ""
    # A learned guard stops a call once in a session, and an agent that insists goes on.
    once: bool = False

    @property
    def literals(self) -> dict[str, str]:
        """The fields that it has, by their labels."""
        return {label: value for name, label in LABELS.items() if (value := getattr(self, name))}

    @property
    def stops_anything(self) -> bool:
        return bool(self.call or self.typed or self.path or self.text or self.finish)
