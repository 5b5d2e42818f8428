"""Text that an agent's harness puts in the user's mouth."""

import re

_WRAPPER = re.compile(
    r"\s*<(command-(?:name|message|args)|local-command-\w+|bash-(?:input|stdout|stderr)|ide_\w+"
    r"|task-notification|teammate-message|user-prompt-submit-hook|environment_context"
    r"|user_instructions|turn_aborted|subagent_notification|user_shell_command|user_action)[ >]"
)
_NOT_A_PROMPT = re.compile(
    r"\s*(?:\[Request interrupted by user|Caveat: The messages below were generated"
    r"|This session is being continued from a previous conversation|# AGENTS\.md instructions"
    r"|Another language model started to solve this problem)"
)
_LATER_WRAPPER = re.compile(
    r"\s*<(recommended_plugins|codex_\w+|goal_context|system[_-]instructions?|agent-notification"
    r"|environment_details|session_context|hook_(?:prompt|context)|\w+_instructions"
    r"|post-tool-use-hook|session-start-hook|cross-session-message)[ >]"
)
_AFTER_A_NOTICE = re.compile(
    r"\s*(?:Read the output file to retrieve the result|Full transcript available at): \S+\s*$"
)
_IDE_REQUEST = "## My request for Codex:"
_MOST_WRAPPERS = 20


def typed_text(text: str) -> str:
    """What a person typed, of one block of a user message."""
    for _ in range(_MOST_WRAPPERS):
        if not (wrapper := _WRAPPER.match(text)):
            break
        text = without_tag(text, wrapper[1], unclosed=True)
    if _NOT_A_PROMPT.match(text):
        return ""
    return text.rpartition(_IDE_REQUEST)[2].strip() if _IDE_REQUEST in text else text


def without_new_injections(text: str) -> str:
    """Remove the wrappers that `typed_text` keeps. It cannot change: identities depend on it."""
    for _ in range(_MOST_WRAPPERS):
        if not (wrapper := _LATER_WRAPPER.match(text)):
            break
        text = typed_text(without_tag(text, wrapper[1]) if f"</{wrapper[1]}>" in text else "")
    return "" if _AFTER_A_NOTICE.match(text) else text


def without_tag(text: str, tag: str, *, unclosed: bool = False) -> str:
    """Remove each <tag>…</tag>, and with `unclosed` also one that runs to the end."""
    kept, position = [], 0
    while (start := text.find(f"<{tag}", position)) >= 0:
        end = text.find(f"</{tag}>", start)
        if end < 0 and not unclosed:
            break
        kept.append(text[position:start])
        position = len(text) if end < 0 else end + len(tag) + 3
    return "".join([*kept, text[position:]]).strip() if kept else text
