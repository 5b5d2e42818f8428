"""Which lessons a checkout keeps back. Usage: python -m benchmarks.checkout

The repositories, the lessons and their labels in checkout.json are model-written.
"""

import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from openviking.advice.lessons import OWN, ReadLesson
from openviking.recall.checkout.overlaps import Checkout
from openviking.recall.checkout.workplace import Workplace

LABELS = ("repeated", "conflict", "gone", "told")


def make(root: Path, files: dict[str, str], deleted: list[str]) -> None:
    for name, text in (files | dict.fromkeys(deleted, "x")).items():
        (root / name).parent.mkdir(parents=True, exist_ok=True)
        (root / name).write_text(text, encoding="utf-8")
    git = ["git", "-C", root, "-c", "user.name=a", "-c", "user.email=a@example.com"]
    for arguments in (["init", "-q"], ["add", "."], ["commit", "-qm", "Start"]):
        subprocess.run([*git, *arguments], check=True)
    for name in deleted:
        (root / name).unlink()


def main() -> None:
    right: Counter[str] = Counter()
    every: Counter[str] = Counter()
    for case in json.loads(Path(__file__).with_suffix(".json").read_bytes()):
        with tempfile.TemporaryDirectory() as folder:
            make(Path(folder), case["files"], case["deleted"])
            checkout = Checkout(Workplace(folder, "cursor"))
            for label, text in [(each, text) for each in LABELS for text in case[each]]:
                overlap = checkout.overlap(ReadLesson(OWN, 1, 1, "rule", "Preferences", text))
                found = overlap.reason if overlap else "told"
                every[label] += 1
                right[label] += found == label
                if found != label:
                    print(f"{label}, taken as {found}: {text}")
    for label in LABELS:
        print(f"{label}: {right[label]} of {every[label]}")


if __name__ == "__main__":
    main()
