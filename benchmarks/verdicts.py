"""How often a model that labels shell calls cold agrees with the verdicts.

python -m benchmarks.verdicts FOLDER SEED           prints 200 calls to label
python -m benchmarks.verdicts FOLDER SEED LABELS    scores lines such as "17 failed"
"""

import random
import re
import sys
from pathlib import Path

from benchmarks.histories import messages_of, unpacked
from openviking.domain.messages import ToolPart
from openviking.domain.text import head_and_tail

PIPED_CHECK = re.compile(r"\b(?:test|build|lint|vet|typecheck|tsc|verify)\b[^|\n]*\|(?!\|)")
LABELS = {"succeeded": "worked", "never_ran": "never-ran"}


def sample(folder: Path, seed: int) -> list[ToolPart]:
    with unpacked(folder) as histories:
        files = [file for history in histories for file in history.files]
        tools = [tool for file in files for each in messages_of(file) for tool in each.tools]
    calls = [tool for tool in tools if tool.shell_line]
    chance = random.Random(seed)
    piped = [call for call in calls if PIPED_CHECK.search(call.shell_line.partition("<<")[0])]
    chosen = chance.sample(piped, 100)
    chosen += chance.sample([call for call in calls if call not in chosen], 100)
    chance.shuffle(chosen)
    return chosen


def main(folder: str, seed: str, labels: str | None = None) -> None:
    calls = sample(Path(folder), int(seed))
    if labels is None:
        for number, call in enumerate(calls, 1):
            output = "(no result)" if call.output is None else head_and_tail(call.output, 1800)
            print(f"##### {number}\n$ {head_and_tail(call.shell_line, 500)}\n{output}\n")
        return
    given = dict(line.split()[:2] for line in Path(labels).read_text().splitlines() if line.strip())
    agreed = 0
    for number, call in enumerate(calls, 1):
        ours = LABELS.get(call.status, call.status)
        if given[str(number)] == ours:
            agreed += 1
        else:
            print(f"{number}: {given[str(number)]}, judged {ours}: {call.shell_line[-120:]!r}")
    print(f"{agreed} of {len(calls)} agree")


if __name__ == "__main__":
    main(*sys.argv[1:])
