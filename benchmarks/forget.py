"""The preview of a forget at 10,000 cards. Usage: python -m benchmarks.forget FILE

FILE is a τ-bench results file. A person wrote all 10,000 cards, so each is searched for the words
of the session, and each file is first compared with the ledger.
"""

import sys
import time

from benchmarks.search import filled
from benchmarks.timing import Seconds, median
from openviking import OpenViking

KEYWORD_ONLY = {"embedding": {"dense": {"provider": "none"}}}
SESSIONS = 20


def main(transcripts: str) -> None:
    with (
        filled(10_000, KEYWORD_ONLY) as workspace,
        OpenViking(workspace, config=KEYWORD_ONLY) as ov,
    ):
        ov.import_transcripts(transcripts, limit=SESSIONS)
        times = [previewed(ov, session.uri) for session in ov.ls(kind="session")]
    for name, seconds in (("median", median(times)), ("slowest", max(times))):
        print(f"{name}: {seconds.wall:.2f} s, CPU {seconds.cpu:.2f} s")
    print("target 1 s")


def previewed(ov: OpenViking, session: str) -> Seconds:
    started, used = time.perf_counter(), time.process_time()
    ov.forget(session, dry_run=True)
    return Seconds(time.perf_counter() - started, time.process_time() - used)


if __name__ == "__main__":
    main(sys.argv[1] if sys.argv[1:] else sys.exit(__doc__))
