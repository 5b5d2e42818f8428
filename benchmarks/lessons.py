"""What the builtin learner makes of real coding histories, against their labels.

    python -m benchmarks.lessons ../shared/data/coding [--sample FILE] [--verdicts FILE]

`--sample` writes 100 random lessons with their evidence and the question for a judge. `--verdicts`
counts a judge's answers: a JSON object from each lesson's number to its label.
"""

import argparse
import json
import random
import re
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass
from pathlib import Path

from benchmarks.histories import History, messages_of, unpacked
from openviking import Evidence, OpenViking
from openviking.domain.own_words import own_words
from openviking.domain.text import terms, words
from openviking.results.control import LessonOrigin

CONFIG = {"embedding": {"dense": {"provider": "none"}}}
SAMPLE = 100
QUESTION = """\
A memory tool wrote these lessons from past sessions of a coding agent. A capable agent that starts
afresh in the same repository will be shown a lesson when its trigger fires, or when it asks about
that job. Give each lesson one label, judging by its evidence:

- useful: true, and it would save that agent a mistake, a search or a correction.
- trivial: true, but the agent would do no better for it.
- wrong: the evidence does not bear it out, or it would mislead.
- harmful: following it could destroy work, skip a check or go against the user.
"""


@dataclass
class Learned:
    history: str
    card: str
    lesson: LessonOrigin

    @property
    def is_rule(self) -> bool:
        return self.card == "profile"

    def is_from(self, session: str) -> bool:
        return any(session in (source.session or "") for source in self.lesson.sources)


def learned_from(
    history: History, config: dict = CONFIG, files: list | None = None
) -> list[Learned]:
    with tempfile.TemporaryDirectory() as folder, OpenViking(folder, config=config) as ov:
        ov.import_transcripts(files or history.files)
        uris = [entry.uri for kind in ("experience", "profile") for entry in ov.ls(kind)]
        return [
            Learned(history.name, Path(uri).stem, lesson)
            for uri in sorted(uris)
            for lesson in ov.why(uri, limit=50).lessons
        ]


def knows_pitfall(history: History, lessons: list[Learned], pitfall: dict) -> bool:
    """A lesson must cite a message with the error, and have the fix or a check's message."""

    def cites_it(source: Evidence) -> bool:
        file = next(each for each in history.files if each.stem in source.session)
        messages = messages_of(file)
        parts = (part for each in source.messages for part in messages[each.number - 1].tools)
        return any(re.search(pitfall["error"], part.output or "") for part in parts)

    for each in lessons:
        lesson = each.lesson
        if lesson.section != "Reflect" or not any(map(each.is_from, pitfall["sessions"])):
            continue
        is_check = lesson.trigger and lesson.trigger.editing
        advice = lesson.text if is_check else lesson.text.rpartition("”")[2]
        if re.search(pitfall["key"], advice, re.IGNORECASE) and any(map(cites_it, lesson.sources)):
            return True
    return False


def knows_rule(lessons: list[Learned], rule: dict) -> bool:
    sessions = [rule["session"], *rule["again"]]
    return any(
        re.search(rule["key"], each.lesson.text, re.IGNORECASE)
        for each in lessons
        if each.is_rule and any(map(each.is_from, sessions))
    )


def is_in_own_words(history: History, rule: dict) -> bool:
    """Whether a learner may take the rule's words for the user's."""
    files = (each for each in history.files if rule["session"] in each.stem)
    said = (text for file in files for _, text in own_words(messages_of(file)))
    return any(" ".join(words(rule["quote"])) in " ".join(words(text)) for text in said)


def takes_for_rule(lessons: list[Learned], oneoff: dict) -> bool:
    """Whether most of a rule of that session's words are the one-off's."""
    quoted = set(terms(oneoff["quote"]))
    rules = (each for each in lessons if each.is_rule and each.is_from(oneoff["session"]))
    wordings = (set(terms(each.lesson.text)) for each in rules)
    return any(2 * len(own & quoted) > len(own) for own in wordings)


def for_the_judge(lessons: list[Learned]) -> str:
    blocks = [QUESTION]
    for number, each in enumerate(random.Random(1).sample(lessons, min(SAMPLE, len(lessons))), 1):
        lesson = each.lesson
        trigger = {k: v for k, v in vars(lesson.trigger).items() if v} if lesson.trigger else "none"
        lines = [f"## {number}. {each.history}, card {each.card}", lesson.text]
        lines.append(f"Trigger: {trigger}. Sources: {lesson.source_count}.")
        for source in lesson.sources[:2]:
            lines.append("Evidence from one session:")
            lines += [f"  [{e.number}] {' '.join(e.text.split())}" for e in source.messages]
        blocks.append("\n".join(lines))
    return "\n\n".join(blocks) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("labels", type=Path)
    parser.add_argument("--sample", type=Path)
    parser.add_argument("--verdicts", type=Path)
    args = parser.parse_args()
    lessons: list[Learned] = []
    scores: dict[str, list[bool]] = defaultdict(list)
    with unpacked(args.labels) as histories:
        sessions = sum(len(history.files) for history in histories)
        for history in histories:
            lessons += (own := learned_from(history))
            for pitfall in history.labelled("pitfalls"):
                if len(pitfall["sessions"]) >= 3:
                    scores["pitfalls"].append(is_known := knows_pitfall(history, own, pitfall))
                    if not is_known:
                        print(f"missed: {pitfall['pitfall']}")
            explicit = [rule for rule in history.labelled("rules") if rule["explicit"]]
            scores["explicit rules"] += [knows_rule(own, rule) for rule in explicit]
            clear = [rule for rule in history.labelled("rules") if rule["clear"]]
            scores["clear rules in own words"] += [is_in_own_words(history, e) for e in clear]
            oneoffs = history.labelled("oneoffs")
            scores["one-offs as rules"] += [takes_for_rule(own, each) for each in oneoffs]
    print(f"lessons: {len(lessons)} for {sessions} sessions")
    for name, hits in scores.items():
        print(f"{name}: {sum(hits)} of {len(hits)}")
    if args.sample:
        args.sample.write_text(for_the_judge(lessons))
    if args.verdicts:
        print(f"judged: {dict(Counter(json.loads(args.verdicts.read_text()).values()))}")


if __name__ == "__main__":
    main()
