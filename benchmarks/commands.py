"""How long whole `ov` commands take, each as a ratio to something run in turn with it.

python -m benchmarks.commands start FILE      FILE is a τ-bench results file
python -m benchmarks.commands history DATA    DATA holds the labelled coding histories
"""

import argparse
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from benchmarks.histories import unpacked
from benchmarks.timing import against_bare, timed

ROOT = Path(__file__).parent.parent
RELEASE = "cd25755"
OV = [sys.executable, "-m", "openviking_cli"]
# What a command costs before it does any work of its own.
LIBRARIES = "import filelock, sqlalchemy.dialects.sqlite; from pydantic import BaseModel, Field"
MODEL = "from openviking.index.embedders import LocalEmbedder; LocalEmbedder().embed_query('a')"


def seconds(command: list, cwd: Path = ROOT) -> float:
    return timed(command, cwd=cwd)[0].wall


def defaults_in(folder: Path) -> list:
    """The flags for a new workspace with the default settings."""
    place = Path(tempfile.mkdtemp(dir=folder))
    (place / "ov.conf").touch()
    return ["--config", place / "ov.conf", "--workspace", place / "memory"]


def start(folder: Path, file: Path) -> None:
    flags = defaults_in(folder)
    seconds([*OV, "import", file, *flags])
    for words, target in ((["status"], 30), (["recall", "cancel my flight"], 40)):
        print(f"ov {words[0]}: {against_bare([*OV, *words, *flags], 15, cwd=ROOT)} ({target=})")
    for name, code in (("status", LIBRARIES), ("recall", f"{LIBRARIES}; {MODEL}")):
        alone = [sys.executable, "-c", f"import gc; gc.disable(); {code}; gc.freeze()"]
        print(f"Only the libraries of ov {name}: {against_bare(alone, 15, cwd=ROOT)}")


def history(folder: Path, data: Path) -> None:
    released = folder / RELEASE
    released.mkdir()
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    subprocess.run(["tar", "x"], input=archive, cwd=released, check=True)
    with unpacked(data) as histories:
        (source,) = (each.folder for each in histories if each.name == "entireio-cli")

        def imported(tree: Path) -> float:
            return seconds([*OV, "import", source, *defaults_in(folder)], tree)

        pairs = [(imported(ROOT), imported(released)) for _ in range(3)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(f"entireio-cli: {ours:.1f} s, {ours / theirs:.2f} of {RELEASE} (target 0.33)")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=("start", "history"))
    parser.add_argument("data", type=Path)
    args = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        {"start": start, "history": history}[args.name](Path(folder), args.data.resolve())


if __name__ == "__main__":
    main()
