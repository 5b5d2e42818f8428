"""A guard: the part of a lesson that stops a call. It is literal text, never a pattern."""

from dataclasses import dataclass

from openviking.domain.text import code_span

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

    @property
    def meaning(self) -> str:
        """What it stops, in plain words."""
        stopped = " and ".join(filter(None, [self._calls, self._edits]))
        sentences = []
        if stopped:
            until = f" until {code_span(self.first)} has been called" if self.first else ""
            sentences.append(f"Stops {stopped}{until}.")
        if self.finish:
            finish = code_span(self.finish)
            sentences.append(f"Sends the agent back if {finish} did not follow its last edit.")
        if self.once:
            sentences.append("It does so once in a session, and an agent that insists goes on.")
        return " ".join(sentences)

    @property
    def _calls(self) -> str:
        without = f" without {code_span(self.unless)}" if self.unless else ""
        if self.call:
            return f"calls of {code_span(self.call)}{without}"
        return f"commands typed as {code_span(self.typed)}{without}" if self.typed else ""

    @property
    def _edits(self) -> str:
        where = f" of {code_span(self.path)}" if self.path else ""
        what = f" that add {code_span(self.text)}" if self.text else ""
        return f"edits{where}{what}" if where or what else ""
