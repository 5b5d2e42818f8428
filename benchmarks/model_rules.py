"""Which rules a model learns from 30 real coding sessions. Requests are answered from files.

    python -m benchmarks.model_rules ../shared/data/coding FOLDER [--seed N]

Each request appears as FOLDER/requests/KEY.txt. Have a model that sees nothing else write its
reply to FOLDER/replies/KEY.json, and run this again, until no request is left. Each session has a
workspace of its own, so the order of the replies does not matter.
"""

import argparse
import random
from functools import partial
from pathlib import Path

from benchmarks.histories import unpacked
from benchmarks.lessons import CONFIG, for_the_judge, knows_rule, learned_from, takes_for_rule
from benchmarks.prompt_audit import reply_file
from openviking.domain.text import estimate_tokens
from openviking.testing import Request, ScriptedServer

SESSIONS = 30


def answer(folder: Path, unanswered: list[Path], request: Request) -> object:
    reply = reply_file(folder, request)
    if reply.exists():
        return reply.read_text()
    unanswered.append(reply)
    return {"trajectories": [], "experiences": []}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    for name in ("requests", "replies"):
        (args.folder / name).mkdir(parents=True, exist_ok=True)
    unanswered: list[Path] = []
    lessons, rules, oneoffs = [], [], []
    script = partial(answer, args.folder, unanswered)
    with unpacked(args.labels) as histories, ScriptedServer(script) as server:
        labelled = []
        for history in histories:
            clear = [rule for rule in history.labelled("rules") if rule["clear"]]
            passing = history.labelled("oneoffs")
            for file in history.files:
                own = [[e for e in each if e["session"] in file.stem] for each in (clear, passing)]
                if any(own):
                    labelled.append((history, file, *own))
        for history, file, clear, passing in random.Random(args.seed).sample(labelled, SESSIONS):
            lessons += (own := learned_from(history, server.config() | CONFIG, [file]))
            rules += [(knows_rule(own, rule), rule["quote"]) for rule in clear]
            oneoffs += [(takes_for_rule(own, each), each["quote"]) for each in passing]
        texts = (each["content"] for sent in server.requests for each in sent.body["messages"])
        tokens = sum(map(estimate_tokens, texts))
    (args.folder / "lessons.md").write_text(for_the_judge(lessons))
    for is_known, quote in rules:
        if not is_known:
            print(f"missed: {quote!r}")
    for is_taken, quote in oneoffs:
        if is_taken:
            print(f"taken for a rule: {quote!r}")
    print(f"clear rules: {sum(hit for hit, _ in rules)} of {len(rules)}")
    print(f"one-offs as rules: {sum(hit for hit, _ in oneoffs)} of {len(oneoffs)}")
    print(f"input tokens for a session: {tokens // SESSIONS:,}")
    print(f"unanswered: {' '.join(each.stem for each in unanswered) or 'none'}")


if __name__ == "__main__":
    main()
