"""Synthetic sessions for the benchmarks."""

import json
from pathlib import Path

ACTIONS = ("ship_parcel", "reset_password", "close_account", "refund_order")


def session(number: int, padding: int = 0) -> list[dict[str, object]]:
    """One request and one action, whose result is about `padding` characters long."""
    action = ACTIONS[number % len(ACTIONS)]
    function = {"name": action, "arguments": json.dumps({"ticket_id": f"T{number:06}"})}
    return [
        {"role": "user", "content": f"Case {number}: please {action.replace('_', ' ')}."},
        {"role": "assistant", "tool_calls": [{"id": "c1", "function": function}]},
        {"role": "tool", "tool_call_id": "c1", "content": "ok" + " log line\n" * (padding // 10)},
        {"role": "assistant", "content": "Done."},
    ]


def write_sessions(path: Path, count: int, padding: int = 0) -> Path:
    with path.open("w") as file:
        for number in range(count):
            print(json.dumps({"id": f"s{number}", "messages": session(number, padding)}), file=file)
    return path
