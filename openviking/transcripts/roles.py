"""What providers and frameworks call the roles."""

import re

from openviking.domain.messages import Role

_NAMES: dict[Role, tuple[str, ...]] = {
    "system": ("system", "developer"),
    "user": ("user", "human"),
    "assistant": ("assistant", "model", "ai", "agent", "bot", "chatbot", "gpt", "toolcall"),
    "tool": (
        "tool",
        "function",
        "toolresult",
        "toolresponse",
        "functionresponse",
        "ipython",
        "observation",
    ),
}
_ROLES = {name: role for role, names in _NAMES.items() for name in names}
# As in `MessageRole.USER`, `ROLE_USER`, `HumanMessage` and `AIMessageChunk`.
_DECORATION = re.compile(r"^.*\.|^role_|message(?:chunk)?$|[\s_-]")


def role_named(name: object) -> Role | None:
    return _ROLES.get(_DECORATION.sub("", str(name)[:100].lower()))
