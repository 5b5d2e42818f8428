"""What the handbook holds, and what it costs.

python -m benchmarks.handbook worth LABELS WORKSPACE PROJECT   # a memory that a model has learned
python -m benchmarks.handbook policy [--config OV_CONF] [--folder FOLDER]
python -m benchmarks.handbook scale
"""

import argparse
import json
import random
import re
import tempfile
import time
from collections import Counter
from pathlib import Path

from openviking import OpenViking
from openviking.domain.text import estimate_tokens
from openviking.testing import ScriptedServer

KEYWORD_ONLY = {"embedding": {"dense": {"provider": "none"}}}
# A made-up support desk's 100 rules, and a request or a lookup for each. They are model-written.
POLICY = Path(__file__).with_name("policy")


def worth(labels: Path, workspace: str, project: str) -> None:
    """A label's key can match by chance, so read the lines that this prints."""
    with OpenViking(workspace, config=KEYWORD_ONLY, project=project) as ov:
        book = ov.handbook()
        shown = [ov.show(each.uri) for kind in ("experience", "profile") for each in ov.ls(kind)]
    triggered = [e for e in (*book.left_out, *book.advice) if e.when != "on its subject"]
    found: Counter[str] = Counter()
    items = [json.loads(line) for line in labels.read_text().splitlines()]
    for item in items:
        places = (("brief", book.lines), ("trigger", triggered))
        hits = [(p, e) for p, own in places for e in own if re.search(item["key"], e.text, re.I)]
        found[hits[0][0] if hits else "missed"] += 1
        print(f"{item['kind']}: {item['lesson']}")
        for place, line in hits[:3]:
            print(f"    {place}: {line.text}" + (f" [{line.when}]" if place == "trigger" else ""))
    lessons = sum(len(each.lessons) for each in shown)
    print(f"{dict(found)} of {len(items)}; {book.tokens} tokens; {lessons} lessons")


def _messages(moment: dict) -> list[dict]:
    if "request" in moment:
        return [{"role": "user", "content": moment["request"]}]
    function = {"name": moment["tool"], "arguments": json.dumps(moment["arguments"])}
    return [
        {"role": "assistant", "tool_calls": [{"id": "1", "function": function}]},
        {"role": "tool", "tool_call_id": "1", "content": json.dumps(moment["result"])},
    ]


def policy(config: str | None, folder: Path) -> None:
    moments = json.loads((folder / "moments.json").read_text())
    off_topic = [{"request": each} for each in json.loads((folder / "off_topic.json").read_text())]
    with tempfile.TemporaryDirectory() as scratch, OpenViking(scratch, config=config or {}) as ov:
        ov.remember_file(folder / "policy.md")
        ov.quiesce()
        brief = ov.brief().text

        def advice(number: int, moment: dict) -> str:
            ov.brief(session_id=f"s{number}")
            return ov.advise(_messages(moment), session_id=f"s{number}").text

        told = [advice(number, each) for number, each in enumerate([*moments, *off_topic])]
    pairs = list(zip(moments, told, strict=False))
    print(f"in the brief: {sum(each['rule'] in brief for each in moments)} of {len(moments)}")
    for kind in ("request", "tool"):
        own = [(each, text) for each, text in pairs if kind in each and each["rule"] not in brief]
        reached = sum(each["rule"] in text for each, text in own)
        tokens = sum(estimate_tokens(text) for _, text in own) // len(own)
        print(f"with their {kind}: {reached} of {len(own)}, in {tokens} tokens on average")
    print(f"off-topic messages advised: {sum(map(bool, told[len(moments) :]))} of {len(off_topic)}")


def scale() -> None:
    chance = random.Random(1)
    words = [f"w{''.join(chance.choices('bcdfgklmnp', k=6))}" for _ in range(3000)]
    for lessons in (1000, 10_000):
        with tempfile.TemporaryDirectory() as scratch, ScriptedServer() as server:
            folder = Path(scratch, "default/default/user/default/memories/experiences")
            folder.mkdir(parents=True)
            for number in range(lessons // 10):
                bullets = (f"- {' '.join(chance.choices(words, k=12))}.\n" for _ in range(10))
                (folder / f"job_{number}.md").write_text("## Reflect\n\n" + "".join(bullets))
            with OpenViking(scratch, config=server.config() | KEYWORD_ONLY) as ov:
                ov.sync_index()
                # A scope of a person's lessons alone has nothing to edit.
                session = ov.session("s")
                session.add_messages([{"role": "user", "content": "Hello."}])
                session.commit().wait()
                started = time.perf_counter()
                report = ov.handbook(refresh=True).refresh
                seconds = time.perf_counter() - started
            sent = estimate_tokens(json.dumps(server.requests[-1].body["messages"]))
            print(f"{lessons:,} lessons: {report.calls} call, {sent:,} tokens, {seconds:.1f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser()
    commands = parser.add_subparsers(required=True)
    own = commands.add_parser("worth")
    own.add_argument("labels", type=Path)
    own.add_argument("workspace")
    own.add_argument("project")
    own.set_defaults(run=worth)
    own = commands.add_parser("policy")
    own.add_argument("--config")
    own.add_argument("--folder", type=Path, default=POLICY)
    own.set_defaults(run=policy)
    commands.add_parser("scale").set_defaults(run=scale)
    arguments = vars(parser.parse_args())
    arguments.pop("run")(**arguments)
