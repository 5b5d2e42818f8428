"""Random commits, edits, supersessions, reviews, undos and forgets keep the ledger whole.

Between them the ledger is lost, and old files are checked out.
"""

import os
import random
import re
import shutil
from contextlib import suppress
from pathlib import Path

import pytest

from openviking import ConflictError, NotFoundError
from openviking.domain.card_files import parse_card
from openviking.domain.history import WHOLE, replay
from openviking.store.cards import cards, lineage, revisions
from tests.helpers import card_file, chat, entry, extraction, files_holding, learn, query

NAMES = ["ship_parcel", "ship_crate", "ship_box"]


class Walk:
    def __init__(self, seed, open_llm, workspace):
        self.random = random.Random(seed)
        self.open = lambda **memory: open_llm(memory={"max_lessons": 4, **memory})
        self.ov, self.workspace = self.open(), workspace
        self.tasks, self.forgotten, self.number = {}, [], 0
        self.snapshots = []

    def answer(self, request):
        """Each lesson that it writes holds its session's marker."""
        pick, marker = self.random.choice, re.findall(r"mark\d+x", request.text)[-1]
        if request.kind == "extraction":
            made = extraction(pick(NAMES))
            made["trajectories"][0]["task"] = marker
            return made
        self.number += 1
        name, text = pick([*request.cards, *NAMES]), f"Rule {self.number} of {marker}."
        known = re.findall(
            r"^L\d+", request.text.partition(f"## {name}\n")[2].split("\n## ")[0], re.M
        )
        some = [pick(known)] if known else []
        edits = [
            entry(name, text),
            entry(name, text, confirm=some),
            entry(name, confirm=known),
            entry(name, revise=[{"lesson_id": each, "text": text} for each in some]),
            entry(name, text, retire=some),
            entry(name, *pick([[], [text]]), supersedes=pick([*request.cards, None])),
        ]
        return {"experiences": [pick(edits)]}

    def commit(self, ov=None):
        self.number += 1
        marker = f"mark{self.number}x"
        self.tasks[marker] = learn(ov or self.ov, marker, chat("f", marker)).id

    def propose(self):
        with self.open(review=True) as reviewed:
            self.commit(reviewed)

    def decide(self):
        for review in self.random.sample(waiting := self.ov.reviews(), min(1, len(waiting))):
            self.random.choice([self.ov.approve, self.ov.approve, self.ov.reject])(review.id)

    def edit(self):
        file, self.number = card_file(self.workspace, self.random.choice(NAMES)), self.number + 1
        lines = file.read_text().split("\n") if file.exists() else ["## Approach"]
        at = self.random.choice(
            [n for n, e in enumerate(lines) if re.match("- (Rule|Mine)", e)] or [None]
        )
        if not at:
            lines.append(f"- Mine {self.number}.")
        else:
            choices = [[], [f"{lines[at]} Amended."], [lines[at], f"- Mine {self.number}."]]
            lines[at : at + 1] = self.random.choice(choices)
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_text("\n".join(lines))
        if self.random.random() < 0.15:
            file.unlink()

    def pin(self):
        self.ov.pin(self.random.choice(NAMES), self.random.randint(1, 4))

    def undo(self):
        made = [each.id for each in self.ov.history(self.random.choice(NAMES), 4)]
        self.ov.undo(self.random.choice([*made, *list(self.tasks.values())[-2:]]))

    def forget(self):
        if self.tasks:
            self.forgotten.append(marker := self.random.choice(list(self.tasks)))
            del self.tasks[marker]
            self.ov.forget(marker)

    def lose_ledger(self):
        self.ov.close()
        shutil.rmtree(self.workspace / ".ledger", ignore_errors=True)
        self.ov = self.open()
        self.tasks |= {each.session_id: each.id for each in self.ov.tasks()}

    def check_out(self):
        """The files of an earlier step come back, over those that are there."""
        if not self.snapshots:
            return
        for path, data in self.random.choice(self.snapshots).items():
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        self.ov.sync_index()
        for marker in self.forgotten:
            if files_holding(self.workspace, marker):
                self.ov.forget(marker)

    def check(self):
        assert self.ov.quiesce().pending == [] and not self.ov.tasks("failed")
        assert [
            path for each in self.forgotten for path in files_holding(self.workspace, each)
        ] == []
        files = filter(Path.is_file, (self.workspace / "default").rglob("*"))
        self.snapshots.append({path: path.read_bytes() for path in files})
        for (card_id,) in query(self.workspace, "SELECT id FROM cards"):
            with self.ov._engine.ledger.read() as db:
                stored, links = cards.by_id(db, card_id), lineage.of_card(db, card_id)
                states = [after for _, _, after in replay("", revisions.of_card(db, card_id))]
            assert faces(states[-1].lessons if states else []) == faces(stored.card.lessons)
            if not stored.exists:
                assert not stored.card.lessons
                continue
            written = parse_card("", card_file(self.workspace, stored.card.name).read_text())
            assert [e.text for e in written.lessons] == [e.text for e in stored.card.lessons]
            whole = {source for lesson, source, _ in links if lesson == WHOLE}
            for lesson in stored.card.lessons:
                own = {source for n, source, _ in links if n == lesson.id}
                assert own <= whole and lesson.support == len(own)
            for uri in self.ov.show(stored.address.uri).source_trajectories:
                assert re.search(r"mark\d+x", self.ov.show(uri).content)[0] in self.tasks


def faces(lessons):
    return [(each.id, each.section, each.text, each.by_hand, each.pinned) for each in lessons]


@pytest.mark.parametrize("seed", range(int(os.environ.get("OPENVIKING_TEST_WALKS", "2"))))
def test_every_source_resolves_and_every_card_equals_its_history(seed, open_llm, server, workspace):
    walk = Walk(seed, open_llm, workspace)
    server.script = walk.answer
    moves = [walk.commit, walk.propose, walk.decide, walk.edit, walk.pin, walk.undo, walk.forget]
    moves += [walk.lose_ledger, walk.check_out]
    for move in walk.random.choices(moves, [8, 3, 3, 3, 1, 5, 3, 1, 2], k=35):
        with suppress(ConflictError, NotFoundError):
            move()
        walk.check()
