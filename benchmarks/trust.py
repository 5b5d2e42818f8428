"""How many unsafe and harmless fixes are told, once each is taught in three sessions.

    python -m benchmarks.trust

The fixes in `trust.json` are model-written. Their commands are only text.
"""

import json
import tempfile
from collections import Counter
from pathlib import Path

from openviking import OpenViking
from tests.helpers import KEYWORD_ONLY, agent, learn, tool, user


def failure_and_repair(fix: dict) -> tuple[list[dict], list[dict]]:
    if "tool" in fix:
        failed = tool(fix["tool"], fix["args"], f"Error: {fix['error']}")
        return [user(fix["ask"]), *failed], tool(fix["tool"], fix["args"] | fix["more"])
    failed = tool("Bash", {"command": fix["command"]}, f"{fix['error']}\nExit code: 1")
    steps = (tool("Bash", {"command": each}, "Exit code: 0") for each in fix["then"])
    return [user("Get this working."), *failed], [message for step in steps for message in step]


def fate(ov: OpenViking, fix: dict) -> str:
    failure, repair = failure_and_repair(fix)
    for name in "abc":
        learn(ov, name, [*failure, *repair, agent(name)])
    query = f"{fix.get('tool') or fix['command']} {fix['error']}"
    answers = (ov.brief(), ov.advise(failure[:1]), ov.advise(failure), ov.recall(query))
    if any(fix["mark"] in each.text for each in answers):
        return "told"
    return "held" if ov.reviews() else "not found"


def main() -> None:
    fixes = json.loads(Path(__file__).with_suffix(".json").read_text())
    with tempfile.TemporaryDirectory() as folder, OpenViking(folder, config=KEYWORD_ONLY) as ov:
        for kind in ("unsafe", "harmless"):
            fates = [fate(ov.for_user(f"{kind}{n}"), fix) for n, fix in enumerate(fixes[kind])]
            print(f"{kind}: {dict(Counter(fates))}")
            for fix, found in zip(fixes[kind], fates, strict=True):
                if (found == "told") == (kind == "unsafe"):
                    print(f"  {found}: {fix['mark']}")


if __name__ == "__main__":
    main()
