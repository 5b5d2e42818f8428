"""How often the top card is right, leaving one τ-bench task out at a time.

Usage: python -m benchmarks.recall FILE [--keep DIR]
"""

import argparse
import json
import re
import tempfile
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path
from typing import Any

from openviking import Hit, OpenViking

Session = dict[str, Any]

KEYWORD_ONLY = {"embedding": {"dense": {"provider": "none"}}}
OFF_TOPIC = {
    path.name: path.read_text(encoding="utf-8").splitlines()
    for path in sorted(Path(__file__).parent.glob("off_topic*.txt"))
}
LOOKUPS = ("get_", "search_", "list_", "find_", "calculate", "think")


def needed(session: Session) -> set[str]:
    """From the task's answer, which only scores: the importer does not read it."""
    names = (action["name"] for action in session["info"]["task"]["actions"])
    return {name for name in names if not name.startswith(LOOKUPS)}


def is_right(hit: Hit, need: set[str], actions: set[str]) -> bool:
    """Its name, or else its text, names a needed action and at most one other."""
    in_name = {action for action in actions if action in Path(hit.uri).stem}
    named = in_name or actions & set(re.findall(r"\w+", hit.content))
    return bool(named & need) and len(named - need) <= 1


def fold(sessions: list[Session], folder: Path, task: int) -> Counter[tuple[str, str]]:
    workspace, source = folder / str(task), folder / f"{task}.json"
    if not workspace.exists():
        source.write_text(json.dumps([each for each in sessions if each["task_id"] != task]))
        with OpenViking(workspace, config={}) as ov:
            ov.import_transcripts(source)
    actions, tally = set().union(*map(needed, sessions)), Counter[tuple[str, str]]()
    for mode, config in (("hybrid", {}), ("keyword only", KEYWORD_ONLY)):
        with OpenViking(workspace, config=config) as ov:
            if pending := ov.sync_index().pending:
                raise SystemExit(pending[0])
            for session in (each for each in sessions if each["task_id"] == task and needed(each)):
                query = next(m["content"] for m in session["traj"] if m["role"] == "user")
                hits, recalled = ov.find(query), ov.recall(query).uris
                right = {hit.uri for hit in hits if is_right(hit, needed(session), actions)}
                tally[mode, "find"] += bool(hits) and hits[0].uri in right
                tally[mode, "recall"] += bool(recalled) and recalled[0] in right
                tally[mode, "any"] += bool(right.intersection(recalled))
                tally[mode, "answered"] += bool(recalled)
            for name, queries in OFF_TOPIC.items():
                tally[mode, name] = sum(not ov.recall(query).text for query in queries)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--keep", type=Path, help="learn each fold once, and keep it here")
    args = parser.parse_args()
    sessions = json.loads(args.file.read_bytes())
    asked = [session for session in sessions if needed(session)]
    with tempfile.TemporaryDirectory() as scratch, ProcessPoolExecutor() as pool:
        (folder := args.keep or Path(scratch)).mkdir(exist_ok=True)
        tasks = sorted({session["task_id"] for session in asked})
        folds = list(pool.map(partial(fold, sessions, folder), tasks))
    total, commonest = sum(folds, Counter()), Counter(a for each in asked for a in needed(each))
    print(f"{len(asked)} queries from {len(tasks)} tasks")
    print(f"always the commonest action: {max(commonest.values()) / len(asked):.3f}")
    for mode in ("hybrid", "keyword only"):
        share = {
            key: total[mode, key] / len(asked) for key in ("find", "recall", "any", "answered")
        }
        print(f"{mode}:")
        print(
            f"  top card right: find {share['find']:.3f}, recall {share['recall']:.3f}, target 0.65"
        )
        print(
            f"  recall answers {share['answered']:.3f}, and holds a right card {share['any']:.3f}"
        )
        for name, queries in OFF_TOPIC.items():
            silent = [each[mode, name] for each in folds]
            print(
                f"  silent on {sum(silent) / len(silent):.1f} of the {len(queries)} in {name}, "
                f"and on {min(silent)} in the worst fold, target 38"
            )


if __name__ == "__main__":
    main()
