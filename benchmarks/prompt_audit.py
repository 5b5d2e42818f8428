"""Runs real sessions through both modes, with every request answered from a file.

    python -m benchmarks.prompt_audit FOLDER TRANSCRIPT... [--one-at-a-time]

Each request appears as FOLDER/requests/KEY.txt. Have a model that sees nothing else write its
reply to FOLDER/replies/KEY.json. Equal requests share a key, so both modes work from the same
trajectories and a run can be resumed. At the end, FOLDER/MODE.md lists every lesson with its
sources, for a judge to check against FOLDER/requests.
"""

import argparse
import hashlib
import json
import shutil
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from openviking import OpenViking
from openviking.testing import Request, ScriptedServer

PATIENCE_SECONDS = 3600


def reply_file(folder: Path, request: Request) -> Path:
    """Write the request to its file, and return where its reply is to be."""
    system, user = (message["content"] for message in request.body["messages"])
    schema = json.dumps(request.body["response_format"]["json_schema"]["schema"])
    text = f"SYSTEM\n{system}\n\nUSER\n{user}\n\nREPLY SCHEMA\n{schema}\n"
    key = hashlib.sha256(text.encode()).hexdigest()[:6]
    (folder / "requests" / f"{key}.txt").write_text(text)
    return folder / "replies" / f"{key}.json"


def relay(folder: Path, request: Request) -> str:
    reply, deadline = reply_file(folder, request), time.monotonic() + PATIENCE_SECONDS
    while not (reply.exists() and reply.stat().st_size) and time.monotonic() < deadline:
        time.sleep(0.3)
    return reply.read_text()


def evidence(ov: OpenViking) -> str:
    lines = []
    for entry in ov.ls("experience"):
        card = ov.show(entry.uri)
        lines.append(f"\n# CARD {Path(card.uri).stem}")
        for lesson in card.lessons:
            sources = ", ".join(Path(uri).stem for uri in lesson["sources"])
            lines.append(f"- {lesson['section']}: {lesson['text']}\n  sources: {sources}")
    for entry in ov.ls("trajectory"):
        lines.append(f"\n# TRAJECTORY {Path(entry.uri).stem}\n{ov.show(entry.uri).content}")
    return "\n".join(lines)


def run(args: argparse.Namespace, mode: str) -> None:
    workspace = args.folder / mode
    shutil.rmtree(workspace, ignore_errors=True)
    with ScriptedServer(lambda request: relay(args.folder, request)) as server:
        config = server.config(
            timeout=PATIENCE_SECONDS, max_concurrent=1 if args.one_at_a_time else 32
        )
        with OpenViking(workspace, config=config) as ov:
            report = ov.import_transcripts(args.transcripts, mode=mode)
            (args.folder / f"{mode}.md").write_text(evidence(ov))
            status = ov.status()
    memory = report.telemetry["summary"]["memory"]
    print(mode, status, memory["attribution"], f"{len(server.requests)} calls", report.remarks)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("transcripts", nargs="+")
    parser.add_argument("--one-at-a-time", action="store_true", help="a repeatable order of calls")
    args = parser.parse_args()
    for name in ("requests", "replies"):
        (args.folder / name).mkdir(parents=True, exist_ok=True)
    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda mode: run(args, mode), ("per_trajectory", "batch")))


if __name__ == "__main__":
    main()
