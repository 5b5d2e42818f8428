"""Builders of a coding agent's sessions."""

from datetime import UTC, datetime, timedelta

from tests.helpers import card, cards, learn, tool, user

HOME = "/home/kim/shop"


def ok(command, output=""):
    return tool("Bash", {"command": command}, f"{output}\nExit code: 0")


def fails(command, output):
    return tool("Bash", {"command": command}, f"{output}\nExit code: 1")


def edit(file="src/cart.py"):
    return tool("Edit", {"file_path": f"{HOME}/{file}"}, "Edited.")


def session(*calls, day=None):
    dated = {"created_at": (datetime(2026, 1, 1, tzinfo=UTC) + timedelta(day or 0)).isoformat()}
    return [user("Go on.", **(dated if day is not None else {})), *(m for c in calls for m in c)]


def teach(ov, *calls, times=1, day=None):
    for _ in range(times):
        task = learn(ov, None, session(*calls, day=day), None)
        assert task.status == "completed"


def learned(ov, section):
    found = (each for name in cards(ov) for each in card(ov, name).lessons)
    return [each["text"] for each in found if each["section"] == section]
