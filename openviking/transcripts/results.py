"""The status that a result is stored with: its format's flag, or what its opening plainly says.

It is part of a message's identity, so it must never change. `domain/verdicts.py` has the last word.
"""

import re

from openviking.domain.base import dig, json_or
from openviking.domain.messages import ToolStatus

_EDGE = 400
_EXIT = re.compile(
    r"^\W{0,2}(?:(?:the )?(?:command|process) (?:\w+ ){1,2}with )?exit(?:ed)?(?: with)?[ _]"
    r"(?:code|status):? (-?\d+)|^Process exited with code (-?\d+)",
    re.IGNORECASE | re.MULTILINE,
)
_FAILURE = re.compile(
    r"\s*(?:<tool_use_error>|\[?(?:error|fatal|exception)\b(?![-_./]\w)(?:[^\n]{0,80}:|\]|[^\n]*$)"
    r"|failed\b(?!:? +0\b)|invalid\b|traceback \(most|[\w.]+(?:error|exception)[:(]|错误|エラー"
    r"|(?!\S+:\d+:)[^\n]{0,60}(?:\[Errno \d+\]|verification failed|command not found))",
    re.IGNORECASE,
)
_REFUSAL = re.compile(
    r"\s*(?:<tool_use_error>)?(?:the user (?:doesn't want to|rejected|denied|declined)"
    r"|[^\n]{0,40}(?:rejected|denied|aborted|declined) by (?:the )?user)",
    re.IGNORECASE,
)
# Words that mean a refusal only in a result that is flagged as an error.
_PERMISSION_STOP = re.compile(
    r"requested permissions to|requires? approval|was blocked\. For security"
    r"|permission to use .{1,200} (?:has been|was) denied|^\[Request interrupted by user"
    r"|^Answer questions\?",
    re.IGNORECASE,
)


def status_of(output: str, is_error: object) -> ToolStatus:
    """`is_error` is the format's own flag, where it has one."""
    head = output[:_EDGE]
    if is_error is False:
        return "succeeded"
    if _REFUSAL.match(head) or (is_error and _PERMISSION_STOP.search(output[: 2 * _EDGE])):
        return "refused"
    if is_error:
        return "failed"
    if head.lstrip().startswith("{") and (status := _status_of_json(output)):
        return status
    if found := _EXIT.search(head) or _EXIT.search(output[-_EDGE:]):
        return "failed" if int((found[1] or found[2])[:9]) else "succeeded"
    return "failed" if _FAILURE.match(head) else "unknown"


def _status_of_json(output: str) -> ToolStatus | None:
    if (result := json_or(output)) is None:
        return None
    for holder in (result, result.get("metadata")):
        for key in ("exit_code", "returncode"):
            if isinstance(code := dig(holder, key), int):
                return "failed" if code else "succeeded"
    denied = any(result.get(key) is False for key in ("ok", "success"))
    flagged = any(result.get(key) for key in ("error", "isError", "is_error"))
    return (
        "failed" if denied or flagged or result.get("status") in ("error", "failed") else "unknown"
    )
