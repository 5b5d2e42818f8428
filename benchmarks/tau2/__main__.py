"""Prepare a memory corpus from τ-bench or τ²-bench transcripts, and record what it cost.

The endpoint comes from OPENVIKING_CONFIG_FILE, else ~/.openviking/ov.conf, or from the server.
"""

import argparse
import json
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from benchmarks.tau2.corpus import Corpus, flags
from benchmarks.tau2.settings import MODE, read_settings
from openviking import ConfigError, InputError, OpenVikingError
from openviking.config.loading import load_config
from openviking.connection import ServerLink


def main(argv: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser("python -m benchmarks.tau2", description=__doc__)
    parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="train transcripts")
    parser.add_argument(
        "--out", type=Path, required=True, help="for the artifact and the workspace"
    )
    parser.add_argument("--settings", type=Path, default=Path(__file__).with_name("config.toml"))
    parser.add_argument("--compare", action="store_true", help="run both modes, and draw a chart")
    parser.add_argument("--url", help="a server; its key is read from OPENVIKING_API_KEY")
    parser.add_argument("--project", default="tau2", help="each mode's is this and the mode's name")
    parser.add_argument(
        "--strict-preflight",
        action="store_true",
        help="fail unless the expected settings are in force",
    )
    try:
        return run(parser.parse_args(argv))
    except OpenVikingError as error:
        print(error, file=sys.stderr)
        return 2 if isinstance(error, ConfigError | InputError) else 1


def run(args: argparse.Namespace) -> int:
    local = load_config()
    root = local.server.root_api_key
    key = os.environ.get("OPENVIKING_API_KEY") or (root and root.get_secret_value())
    remote = ServerLink(args.url, key, timeout=60) if args.url else None
    settings = read_settings(args.settings, local, remote)
    if settings.mismatches and args.strict_preflight:
        raise ConfigError(f"Preflight failed: {'; '.join(settings.mismatches)}. Nothing was done.")
    if missing := [str(file) for file in args.files if not file.exists()]:
        raise InputError(f"{', '.join(missing)} does not exist.")
    if args.compare:
        try:
            from benchmarks.tau2.chart import draw
        except ModuleNotFoundError:
            raise ConfigError("The chart needs matplotlib: pip install '.[dev]'") from None
    corpus = Corpus(args.files, settings, args.out, args.project, remote)
    modes = ("per_trajectory", "batch") if args.compare else (settings.expected[MODE],)
    for mode in modes:
        corpus.require_empty(mode)
    args.out.mkdir(parents=True, exist_ok=True)
    runs, path = {}, args.out / f"{args.project}.json"
    for mode in modes:
        runs[mode] = done = corpus.prepare(mode)
        artifact = {
            "files": list(map(str, args.files)),
            "only_successful": settings.only_successful,
            "expected_config": settings.expected,
            "config_in_force": settings.in_force,
            "config_origin": settings.origin,
            "mismatches": settings.mismatches,
            "modes": runs,
            "flags": flags(runs),
        }
        path.write_text(json.dumps(artifact, indent=2) + "\n")
        print(
            f"{mode}, {done['learner']} learner: {done['sessions']} sessions "
            f"({done['skipped_unsuccessful']} unsuccessful skipped), {done['trajectories']} "
            f"trajectories, {done['experiences']} experiences, "
            f"{sum(done['calls'].values())} calls, {len(done['failures'])} failed tasks, "
            f"{done['wall_seconds']} s"
        )
    print(*flags(runs), f"Wrote {path}", sep="\n")
    if args.compare:
        draw(runs, path.with_suffix(".svg"))
        print(f"Wrote {path.with_suffix('.svg')}")
    bad = ("failures", "unreadable", "unfinished")
    return int(any(done[key] or not done["sessions"] for done in runs.values() for key in bad))


if __name__ == "__main__":
    sys.exit(main())
