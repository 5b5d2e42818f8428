"""What keeps commands quick, and that it changes no result. Nothing here reads a clock."""

import hashlib
import json
import random
import re
import subprocess
import sys
import typing
from importlib import import_module

import pytest

import openviking
from openviking.domain.cards import Card
from openviking.domain.lessons import Lesson
from openviking.domain.wordings import Haystack, Resemblance
from openviking.store.cards.texts import CardTexts
from openviking.store.files import memory_file
from tests.helpers import ROOT, chat, learn, write_config

NOT_FOR_READING = (
    *("openviking.worker.wiring", "openviking.worker.loop", "openviking.worker.requests"),
    *("openviking.learning.learner", "openviking.learning.builtin", "openviking.learning.llm"),
    *("openviking.operations.curate", "openviking.operations.sessions", "openviking.transport"),
    *("openviking.store.files.reconcile", "openviking.domain.own_words"),
    *("openviking.transcripts.secrets", "openviking.transcripts.reading"),
    *("openviking.results.control", "openviking.telemetry.traces"),
    *("sqlalchemy.dialects.postgresql", "numpy", "yaml", "dateutil", "openai"),
)


def python(code, *args):
    command = [sys.executable, "-c", code, *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, check=True).stdout


@pytest.mark.slow
@pytest.mark.parametrize(
    ("words", "shown", "nor"),
    [
        (["status"], "experiences   1", ["opentelemetry"]),
        (["recall", "ship a parcel"], "ship_parcel", []),
    ],
)
def test_a_reading_command_loads_nothing_that_learns_or_writes(
    builtin, workspace, tmp_path, words, shown, nor
):
    learn(builtin, "s1", chat("ship_parcel"))
    builtin.close()
    config = tmp_path / "ov.conf"
    write_config(config, {"embedding": {"dense": {"provider": "none"}}})
    code = "import sys, openviking_cli.main as m; m.main(); print(*sys.modules)"
    output = python(code, *words, "--workspace", workspace, "--config", config)
    assert shown in output
    assert set(output.splitlines()[-1].split()) & {*NOT_FOR_READING, *nor} == set()


@pytest.mark.slow
def test_a_hook_makes_the_same_digests_without_openssl():
    code = """
import json, sys, openviking_cli.hook
from openviking.domain.digests import digest
print(json.dumps([digest("é", "b"), "hashlib" in sys.modules, digest("x" * 200_000)]))
"""
    short, has_openssl, long = json.loads(python(code))
    assert not has_openssl
    assert short == hashlib.sha256("é\0b".encode()).hexdigest()[:32]
    assert long == hashlib.sha256(b"x" * 200_000).hexdigest()[:32]


@pytest.mark.slow
def test_the_collector_is_held_back_only_at_the_start():
    code = """
import gc, openviking_cli.main as m
m.main(["--version"])
kept = [[] for _ in range(500_000)]
print(gc.isenabled(), gc.get_threshold()[0])
"""
    assert python(code).split()[-2:] == ["True", "50000"]


def test_every_deferred_pattern_compiles_and_is_used_by_its_methods():
    sources = {path: path.read_text() for path in (ROOT / "openviking").rglob("*.py")}
    checked = 0
    for path, source in sources.items():
        for name in re.findall(r"^(\w+) = regex\(", source, re.MULTILINE):
            module = import_module(".".join(path.relative_to(ROOT).with_suffix("").parts))
            assert getattr(module, name).groups >= 0
            users = [source] if name.startswith("_") else sources.values()
            assert not any(re.search(rf"\bre\.\w+\(\s*{name}\s*[,)]", each) for each in users)
            checked += 1
    assert checked > 100


def test_a_methods_annotations_still_give_its_result_class():
    assert typing.get_type_hints(openviking.OpenViking.pin)["return"] is openviking.Pin


def test_the_quick_search_for_leftovers_finds_what_reading_every_line_does():
    words = ["gift", "Gift", "giftCard", "card", "cards", "ＣＡＲＤ", "the", "The", "of"]
    words += ["Straße", "STRASSE", "ǰam", "返金", "返金する", "e\u0301t"]
    rng = random.Random(0)

    def text(lines):
        return "\n".join(" ".join(rng.choices(words, k=rng.randint(0, 4))) for _ in range(lines))

    hits = 0
    for _ in range(300):
        resemblance = Resemblance([text(1), text(1)])
        texts = [text(3) for _ in range(5)]
        private = set(rng.sample([*words, *map(str.casefold, words)], 12))
        expected = {
            place
            for place, each in enumerate(texts)
            if any(private & resemblance.shared_words(line) for line in each.split("\n"))
        }
        assert resemblance.sharing(Haystack(texts), private.__contains__) == expected
        hits += len(expected)
    assert 100 < hits < 1400


def test_a_cards_texts_are_read_from_its_stored_form():
    lessons = (
        Lesson(id=1, section="Approach", text="Typed.", by_hand=True),
        Lesson(id=2, section="Approach", text="Learned."),
    )
    card = Card(name="a", lessons=lessons, prose={"end": "Prose."}, own_yaml="k: v", unlisted=2)
    assert CardTexts.of(card.to_json()) == ("Typed.\nProse.\nk: v", "Learned.", True)
    assert CardTexts.of(Card(name="a").to_json()) == ("", "", False)


def test_a_memorys_file_reads_as_in_text_mode(tmp_path):
    (path := tmp_path / "a.md").write_bytes("\ufeffa\r\nb\rc\r\r\né\ufeff\n".encode())
    assert memory_file.read(path) == path.read_text(encoding="utf-8-sig")
