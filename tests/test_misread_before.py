"""Files that release 0.1.0 read wrongly are not imported again.

`traces/misread.json.gz` has each file's records, and the identities that its reader gave them.
"""

import json

import pytest

from openviking.domain.messages import Message, TextPart
from openviking.transcripts import sources
from openviking.transcripts.transcript import Transcript, TranscriptEntry
from tests.test_traces import ASK, DONE, answered, called, chat, recorded, said

MISREAD = recorded("misread")


@pytest.fixture
def imported_before(builtin, tmp_path, monkeypatch):
    def imported_before(name):
        (path := tmp_path / "past.jsonl").write_text(lines(MISREAD[name]["records"]))
        message = Message(role="user", parts=(TextPart(text="As it was read."),))
        entries = [TranscriptEntry(each, message) for each in MISREAD[name]["identities"]]
        with monkeypatch.context() as patch:
            patch.setattr(sources, "read_source", lambda *_: [Transcript("c", entries, keyed=True)])
            assert builtin.import_transcripts(path).sessions == 1
        return path

    return imported_before


def lines(records):
    return "".join(json.dumps(each) + "\n" for each in records)


@pytest.mark.parametrize("name", MISREAD)
def test_it_is_not_imported_again(builtin, imported_before, name):
    report = builtin.import_transcripts(imported_before(name))
    assert report.skipped == []
    assert report.sessions == 0


def test_a_server_takes_only_what_it_has_gained(serve, builtin, imported_before):
    path = imported_before("a guardrail")
    history = [ASK, called("a"), answered("a"), DONE, said("user", "Thanks.")]
    later = chat(40, history, said("assistant", "Bye."), trace="t2")
    path.write_text(path.read_text() + lines([later]))
    url = serve().url
    report = builtin.import_transcripts(path, url=url)
    assert (report.user_turns, report.tool_calls) == (1, 0)
    assert builtin.import_transcripts(path, url=url).sessions == 0


def test_once_forgotten_it_comes_back_only_when_asked_and_is_then_read_right(
    builtin, imported_before
):
    path = imported_before("two instrumentations")
    builtin.forget("c")
    assert builtin.import_transcripts(path).forgotten == 1
    assert builtin.import_transcripts(path, include_forgotten=True).tool_calls == 2
    assert builtin.import_transcripts(path).already_imported == 1
