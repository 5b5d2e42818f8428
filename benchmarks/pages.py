"""How soon the pages answer at 10,000 memories. Usage: python -m benchmarks.pages FILE"""

import statistics
import sys
import time

from benchmarks.search import WORDS, filled
from openviking import OpenViking
from tests.serving import serving


def main(transcripts: str) -> None:
    with filled(10_000, {}) as workspace:
        with OpenViking(workspace, config={}) as ov:
            ov.import_transcripts(transcripts)
            card = ov.find("cancel my reservation", 1)[0].uri
            source = ov.why(card).lessons[0].sources[0]
        with OpenViking(workspace, config={"memory": {"review": True}}, project="new") as ov:
            ov.import_transcripts(transcripts, limit=60)
        paths = [
            *("/", "/ui/memories?page=400", "/ui/memories?kind=episode"),
            f"/ui/memories?q={WORDS[0]}+cancel+{WORDS[50]}",
            *("/ui/recall?q=cancel+my+reservation", "/ui/activity", "/ui/reviews?scope=/new"),
            *(
                f"/ui/{page}?uri={card}&lesson=1"
                for page in ("memory", "evidence", "history", "edit")
            ),
            *(f"/ui/memory?uri={uri}" for uri in (source.trajectory, source.archive)),
            f"/ui/forget?uri={source.session}",
        ]
        with serving(workspace, {}) as api:
            time.sleep(5)  # its first comparison of every file
            for path in paths:
                times = []
                for _ in range(21):
                    started = time.perf_counter()
                    api.get(api.url + path).raise_for_status()
                    times.append((time.perf_counter() - started) * 1000)
                print(
                    f"{statistics.median(times[1:]):4.0f} ms, slowest {max(times[1:]):4.0f}: {path}"
                )
    print("target 200 ms")


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else sys.exit(__doc__))
