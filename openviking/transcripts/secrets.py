"""Taking secrets out of messages before they are stored or sent."""

import re
from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from openviking.domain.messages import Message, TextPart, ToolPart

if TYPE_CHECKING:
    from kingfisher_sdk import Scanner

REDACTED = "[REDACTED]"

_NAME = (
    r"(?:password|passwd|passphrase|secret|(?:api|access|secret|private)[_-]?key"
    r"|(?:access|auth|api|refresh|session|bot|github|gh|npm|hf)[_-]?token)"
)
_SECRET_ARGUMENT = re.compile(rf"(?:{_NAME}|^token|authorization)$", re.IGNORECASE)
_ASSIGNED = r"\\?[\"']?(?:[ \t]{0,20}[:=][ \t]{0,20})"
_BARE = r"[^\s\"'\\&,;()]"
_VALUE = rf"(?![$<{{\[-])({_BARE}{{6,200}})(?![^\s\"'\\&,;)])"
# What the scanner leaves because it has no checksum or partner to confirm it. Each pattern is
# tried only on text that holds one of its hints, and loses its last group.
_PATTERNS = [
    (hints, re.compile(pattern))
    for hints, pattern in (
        (
            ("private key",),
            r"(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
            r"(?:[\s\S]{0,8000}?-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
            r"|[\w+/=\s\\→|]*))",
        ),
        (
            ("://",),
            r"://[^\s/:@\"']{0,200}:(?!\d+[/\"',])([^\s\"']{1,200}?)@[^\s@/\"']+(?![^\s/\"'])",
        ),
        (("://",), r"://(\w{20,200})@"),
        (
            (
                "sk-",
                "k_live_",
                "k_test_",
                "ghp_",
                "gho_",
                "ghs_",
                "ghu_",
                "github_pat_",
                "xox",
                "glpat-",
            ),
            r"(?:(?<=\\n)|(?<![\w-]))"
            r"((?:sk-|[sr]k_(?:live|test)_|gh[posu]_|github_pat_|xox[abpr]-|glpat-)"
            r"(?=[\w-]{0,200}[\dA-Z])[\w-]{20,})",
        ),
        (("akia", "asia", "aiza"), r"\b(A[KS]IA[A-Z\d]{16}\b|AIza[\w-]{35})"),
        (("eyj",), r"(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)"),
        (
            ("bearer ", "authorization"),
            r"(?i:bearer|authorization\W{1,6}(?:basic|token)) "
            r"(?=[\w.~+/=-]{0,60}[\d=])([\w.~+/=-]{12,})",
        ),
        (
            ("passw", "passphrase", "secret", "key", "token"),
            # A quoted value, or a bare one with a digit: `password = input()` is code.
            rf"(?i:{_NAME})(?:{_ASSIGNED}| is )"
            rf"(?:\\?[\"'](?![$<{{\[])([^\s\"'\\]{{6,200}})(?=\\?[\"'])|(?={_BARE}{{0,200}}\d){_VALUE})",
        ),
        # "token" and "key" also name harmless things, so the value must look random.
        (
            ("token", "_key"),
            rf"(?:(?i:token)|_KEY(?:_[A-Z]+)?){_ASSIGNED}\\?[\"']?"
            rf"(?=[\w.+/=-]{{0,200}}\d)(?=[\w.+/=-]{{16}}){_VALUE}",
        ),
        (
            ("passw", "secret", "key", "token"),
            rf"(?:(?:PASSWORD|SECRET|TOKEN|API_KEY)="
            rf"|--(?:password|token|api-key|secret)[ =]){_VALUE}",
        ),
    )
]
# Compiling the scanner's rules takes seconds the first time on a machine, and a third of one after
# that. Text with no long random run cannot hold a provider's token, and does not pay for it.
_RANDOM_RUN = re.compile(r"(?<![A-Za-z0-9])(?=[A-Za-z0-9]{12})[A-Za-z]*+\d++[A-Za-z]")


class Redactor:
    def __init__(self, patterns: Sequence[re.Pattern[str]] = ()) -> None:
        self._patterns = patterns

    def message(self, message: Message) -> Message:
        return message.but(parts=tuple(map(self._part, message.parts)))

    def text(self, text: str) -> str:
        for pattern in self._patterns:
            text = pattern.sub(lambda found: REDACTED if found[0] else "", text)
        lowered = text.lower()
        for hints, pattern in _PATTERNS:
            if any(hint in lowered for hint in hints):
                text = pattern.sub(_without_last_group, text)
        return self._scanned(text) if _RANDOM_RUN.search(text) else text

    def _part(self, part: TextPart | ToolPart) -> TextPart | ToolPart:
        if isinstance(part, TextPart):
            return TextPart(text=self.text(part.text))
        return part.but(input=self._value(part.input), output=self._value(part.output))

    def _value(self, value: Any, key: str = "") -> Any:
        if isinstance(value, dict):
            return {self.text(name): self._value(item, name) for name, item in value.items()}
        if isinstance(value, list):
            return [self._value(item, key) for item in value]
        if value and value is not True and _SECRET_ARGUMENT.search(key):
            return REDACTED
        return self.text(value) if isinstance(value, str) else value

    def _scanned(self, text: str) -> str:
        data, kept, position = text.encode(), [], 0
        places = (finding.location for finding in self._scanner.scan(data) if finding.visible)
        for start, end in sorted((place["start_offset"], place["end_offset"]) for place in places):
            if start >= position:
                kept += [data[position:start], REDACTED.encode()]
            position = max(position, end)
        return b"".join([*kept, data[position:]]).decode(errors="ignore") if kept else text

    @cached_property
    def _scanner(self) -> "Scanner":
        # Only Scanner: the package's Validator would send each key to its issuer.
        from kingfisher_sdk import Scanner

        return Scanner()


def _without_last_group(found: re.Match[str]) -> str:
    start, end = (edge - found.start() for edge in found.span(found.lastindex or 0))
    return f"{found[0][:start]}{REDACTED}{found[0][end:]}"
