"""What agents would have been told in real histories, against the labels.

    python -m benchmarks.advice coding ../shared/data/coding [--sample FILE]
    python -m benchmarks.advice prompts ../shared/data/coding [--vectors]
    python -m benchmarks.advice airline ../shared/data [--vectors] [--memory DIR] [--published]
    python -m benchmarks.advice hook

`coding` learns the first third of each history and replays the second, then learns that and replays
the last. `--sample` writes 100 random things that were told, for a judge. `prompts` asks with each
prompt of a history, once all of it is learned. `--memory` names another backup to advise from.
With `--published`, the memory is published, and an empty workspace advises from that folder.
"""

import argparse
import json
import random
import re
import shutil
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from benchmarks.histories import LABELLED, History, unjudged_messages_of, unpacked
from openviking import OpenViking
from openviking.advice.conversation import turns_of
from openviking.advice.moments import Prompt, ToolUse
from openviking.domain.text import estimate_tokens, head_and_tail, one_line
from openviking.operations.evaluate.replay.session import ReplayedSession, Said

CONFIG = {"embedding": {"dense": {"provider": "none"}}}
QUESTION = """\
A memory tool watches a coding agent, and adds a note to its context at some moments. Each case
has the moment and the note. Label it "yes" if the note is on topic for that moment and worth its
tokens to a capable agent that is new to the repository, and otherwise "no".
"""


def replayed(history: History) -> Iterator[tuple[list[Path], Path, list[Said]]]:
    """For each replayed session: the files learned before it, its own, and what was said."""
    files = history.files
    ends = [0, len(files) // 3, 2 * len(files) // 3, len(files)]
    with tempfile.TemporaryDirectory() as folder, OpenViking(folder, config=CONFIG) as ov:
        for start, middle, end in zip(ends, ends[1:], ends[2:], strict=False):
            ov.import_transcripts(files[start:middle])
            reader = ov._engine.reader()
            for file in files[middle:end]:
                said = ReplayedSession(reader).said_in(unjudged_messages_of(file))
                yield files[:middle], file, list(said)


def has_error(said: Said, pitfall: dict) -> bool:
    use = said.moment
    is_result = isinstance(use, ToolUse) and (use.is_shell or use.is_flagged)
    return bool(is_result and re.search(pitfall["error"], use.output or ""))


def is_told(pitfall: dict, said: list[Said], *, is_lint: bool) -> bool:
    def has_key(text: str) -> bool:
        return bool(re.search(pitfall["key"], text, re.IGNORECASE))

    for each in said:
        if has_error(each, pitfall):
            return not is_lint and has_key(each.answer.text) and not has_key(each.moment.output)
        if has_key(each.answer.text):
            return True
    return False


def is_lint(pitfall: dict) -> bool:
    """Whether its fix is an edit, so that it can help only beforehand."""
    return bool(re.search(r"linter rejects|Biome flags|in test data", pitfall["pitfall"]))


def coding(labels: Path, sample: Path | None) -> None:
    tally, spoken = Counter[str](), []
    with unpacked(labels) as histories:
        for history in histories:
            pitfalls = history.labelled("pitfalls")
            for learned, file, said in replayed(history):
                stems = {each.stem for each in learned}
                for pitfall in pitfalls:
                    if file.stem in pitfall["sessions"] and len(stems & {*pitfall["sessions"]}) > 1:
                        kind = "lint" if is_lint(pitfall) else "other"
                        tally[kind] += 1
                        tally[f"{kind} told"] += (
                            hit := is_told(pitfall, said, is_lint=kind == "lint")
                        )
                        if not hit:
                            tally[f"missed: {pitfall['pitfall'][:90]}"] += 1
                count(tally, said, pitfalls)
                spoken += [(said, each) for each in said if each.answer.text]
    for name in sorted(name for name in tally if name.startswith("missed")):
        print(tally[name], name)
    for kind in ("lint", "other"):
        print(f"{kind} recurrences told in time: {tally[f'{kind} told']} of {tally[kind]}")
    advice = tally["at prompts"] + tally["at calls"]
    print(
        f"tokens for a prompt, apart from the brief: {advice / tally['prompts']:.0f} "
        f"({tally['at prompts'] / tally['prompts']:.0f} at the prompt itself)\n"
        f"tokens for a session: {(advice + tally['brief']) / tally['sessions']:.0f} "
        f"({tally['brief'] / tally['sessions']:.0f} in the brief)\n"
        f"ordinary calls that drew advice: {tally['advised'] / tally['ordinary']:.2%} "
        f"of {tally['ordinary']:,}"
    )
    if sample:
        chosen = random.Random(1).sample(spoken, min(100, len(spoken)))
        cases = (case(number, *each) for number, each in enumerate(chosen, 1))
        sample.write_text("\n\n".join([QUESTION, *cases]) + "\n")


def count(tally: Counter[str], said: list[Said], pitfalls: list[dict]) -> None:
    tally["sessions"] += 1
    for each in said:
        tokens = estimate_tokens(each.answer.text)
        if each.moment is None:
            tally["brief"] += tokens
        elif isinstance(each.moment, Prompt):
            tally.update({"prompts": 1, "at prompts": tokens})
        else:
            tally["at calls"] += tokens
            if not any(has_error(each, pitfall) for pitfall in pitfalls):
                tally.update({"ordinary": 1, "advised": bool(tokens)})


def case(number: int, session: list[Said], said: Said) -> str:
    prompts = (each.moment.text for each in session if isinstance(each.moment, Prompt))
    lines = [f"## {number}", f"The session's first prompt: {one_line(next(prompts, ''))[:300]}"]
    if isinstance(use := said.moment, ToolUse):
        lines.append(f"Moment: after {use.tool} {one_line(use.subject)[:200]}")
        lines.append(f"Its result: {head_and_tail(one_line(use.output or ''), 400)}")
    elif isinstance(use, Prompt):
        lines.append(f"Moment: the user says {head_and_tail(one_line(use.text), 600)}")
    else:
        lines.append("Moment: the start of the session")
    return "\n".join([*lines, said.answer.text])


def prompts(labels: Path, config: dict) -> None:
    with unpacked(labels, (*LABELLED, "lock-code-manager", "lock-code-manager-cards")) as found:
        *histories, by_model = found
        for history in histories:
            with tempfile.TemporaryDirectory() as folder, OpenViking(folder, config=config) as ov:
                ov.import_transcripts(history.files)
                print(f"{history.name}, builtin learner: {advised_prompts(ov, history)}")
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(by_model.folder, f"{folder}/default/default/user/default/memories")
            with OpenViking(folder, config=config) as ov:
                print(f"{history.name}, a model's cards: {advised_prompts(ov, history)}")


def advised_prompts(ov: OpenViking, history: History) -> str:
    ov.quiesce()
    tally = Counter[str]()
    for number, file in enumerate(history.files):
        ov.brief(session_id=f"s{number}")
        for _, moment in turns_of(unjudged_messages_of(file)):
            if isinstance(moment, Prompt):
                asked = [{"role": "user", "content": moment.text}]
                tally["prompts"] += 1
                tally["in its session"] += bool(ov.advise(asked, session_id=f"s{number}").text)
                tally["alone"] += bool(ov.advise(asked).text)
    total = tally.pop("prompts")
    shares = (f"{advised / total:.1%} {how}" for how, advised in tally.items())
    return f"of {total:,} prompts, advice for {', and '.join(shares)}"


def airline(data: Path, config: dict, memory: Path | None, *, published: bool) -> None:
    deciding = json.loads((data / "airline-deciding-lessons.json").read_text())
    tallies = {"trials 0 to 2": Counter[str](), "trial 3": Counter[str]()}
    spent = []
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(data / "airline-memory.tar.xz") as archive:
            archive.extractall(folder, filter="data")
        with OpenViking(Path(folder, "workspace"), config=config) as ov:
            ov.import_transcripts(memory or Path(folder, "airline-memory"))
            ov.quiesce()
            if published:
                report = ov.publish(Path(folder, "release"))
                print(f"{len(report.added)} lessons published, {len(report.withheld)} withheld")
                config = {**config, "memory": {"published": report.path}}
        with OpenViking(Path(folder, "empty" if published else "workspace"), config=config) as ov:
            for n, session in enumerate(json.loads((data / "tau-airline-train.json").read_text())):
                tally = tallies["trial 3" if session["trial"] == 3 else "trials 0 to 2"]
                told, waiting = ov.brief(session_id=f"s{n}").text, dict(deciding)
                for end, message in enumerate(session["traj"], 1):
                    for call in message.get("tool_calls") or ():
                        for words in waiting.pop(call["function"]["name"], ()):
                            tally.update(
                                {"due": 1, "told": words in told, words: words not in told}
                            )
                    if message["role"] in ("user", "tool"):
                        told += ov.advise(session["traj"][:end], session_id=f"s{n}").text
                spent.append(estimate_tokens(told))
    for name, tally in tallies.items():
        print(f"{name}: {tally.pop('told')} of {tally.pop('due')} told in time; missed: {+tally}")
    over = sum(tokens > 1200 for tokens in spent)
    print(
        f"tokens a session: mean {statistics.mean(spent):.0f}, most {max(spent)}, {over} over 1,200"
    )


def hook() -> None:
    """A tool's result with nothing to say, in a scope of 200 rules with triggers."""
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder, "ov.conf")
        config.write_text('[storage]\nworkspace = "memory"\n[embedding.dense]\nprovider = "none"\n')
        profile = Path(folder, "memory/default/default/user/default/memories/profile.md")
        profile.parent.mkdir(parents=True)
        rules = (f"- Rule {n} holds.\n  - on words: `subject{n}`\n" for n in range(200))
        profile.write_text("## Preferences\n\n" + "".join(rules))
        ov = Path(sys.executable).with_name("ov")
        command = [ov, "hook", "claude-code", "--config", config, "--project", "default"]
        result = {
            "tool_name": "Bash",
            "tool_input": {"command": "ls"},
            "tool_response": "a\n" * 500,
        }

        def seconds(command: list, kind: str) -> float:
            event = json.dumps({"hook_event_name": kind, "session_id": "s", **result}).encode()
            started = time.perf_counter()
            done = subprocess.run(command, input=event, capture_output=True, check=True)
            assert bool(done.stdout) == (kind == "SessionStart"), done.stderr
            return time.perf_counter() - started

        print(f"the first start, with no trigger file: {seconds(command, 'SessionStart'):.2f} s")
        print(f"a later start: {seconds(command, 'SessionStart'):.2f} s")
        bare = [sys.executable, "-c", "pass"]
        pairs = [(seconds(command, "PostToolUse"), seconds(bare, "")) for _ in range(41)]
    ours, theirs = map(statistics.median, zip(*pairs, strict=True))
    print(f"a silent hook: {ours * 1000:.0f} ms, {ours / theirs:.2f} times `python -c pass`")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=("coding", "prompts", "airline", "hook"))
    parser.add_argument("data", type=Path, nargs="?")
    parser.add_argument("--sample", type=Path)
    parser.add_argument("--memory", type=Path)
    parser.add_argument("--published", action="store_true")
    parser.add_argument("--vectors", action="store_true", help="match by meaning too")
    args = parser.parse_args()
    config = {} if args.vectors else CONFIG
    if args.name == "coding":
        coding(args.data, args.sample)
    elif args.name == "prompts":
        prompts(args.data, config)
    elif args.name == "airline":
        airline(args.data, config, args.memory, published=args.published)
    else:
        hook()


if __name__ == "__main__":
    main()
