"""Feeds each reader mutated transcripts, and stops at the first unhandled exception.

    python -m benchmarks.fuzz_readers [--seconds 180] [--seed 1] [READER...]

Each input also goes through the builtin learner's extraction and the transcript renderer.
"""

import argparse
import json
import random
import re
import time
from pathlib import Path

from tests.samples import SAMPLES
from tests.test_readers import lines, places, survives

READERS = {
    "chat": ["openai-chat", "openai-responses", "anthropic"],
    "claude-code": ["claude-code"],
    "codex": ["codex"],
    "tau": ["tau-bench", "tau2"],
    "atif": ["atif"],
}
ODD = [
    None,
    True,
    0,
    -1,
    10**30,
    1e400,
    "",
    " ",
    "\ud800",
    "\0",
    "<a",
    "{",
    "{}",
    [],
    {},
    [[]],
    [None],
]
KEYS = re.findall(
    r"\w+",
    """type role content id name text input output data messages request response choices
    isSidechain agentId origin attachment tool_calls function_call created_at path cmd steps""",
)


def at(value: object, path: tuple[object, ...]) -> object:
    for key in path:
        value = value[key]
    return value


def mutated(records: list[object], donors: list[object], chance: random.Random) -> bytes:
    records = json.loads(json.dumps(records))
    for _ in range(chance.randint(1, 5)):
        *path, key = chance.choice(list(places(records))[1:] or [(0,)])
        holder, new = (
            at(records, path),
            json.loads(json.dumps(chance.choice(chance.choice([ODD, donors])))),
        )
        move = chance.random()
        if move < 0.15 and holder:
            del holder[key]
        elif isinstance(holder, list) and (move < 0.4 or not holder):
            holder.insert(key, new)
        else:
            holder[chance.choice(KEYS) if move < 0.4 else key] = new
    data = lines(records)
    if chance.random() < 0.2:
        start = chance.randint(0, len(data))
        data = (
            data[:start]
            + chance.randbytes(chance.randint(0, 3))
            + data[start + chance.randint(0, 40) :]
        )
    return data


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("readers", nargs="*", default=list(READERS))
    parser.add_argument("--seconds", type=float, default=180)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance = random.Random(args.seed)
    donors = [at(records, path) for records in SAMPLES.values() for path in places(records)]
    for reader in args.readers:
        deadline, runs = time.monotonic() + args.seconds, 0
        while time.monotonic() < deadline:
            data = mutated(SAMPLES[chance.choice(READERS[reader])], donors, chance)
            try:
                survives(data)
            except Exception:
                Path(f"crash-{reader}.jsonl").write_bytes(data)
                raise
            runs += 1
        print(
            f"{reader}: {runs:,} inputs in {args.seconds:g} s, no unhandled exception", flush=True
        )


if __name__ == "__main__":
    main()
