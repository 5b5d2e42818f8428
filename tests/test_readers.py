"""Every format, its ordinary variants, and damage."""

import gzip
import io
import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from openviking import InputError, OpenViking
from openviking.domain.messages import pair_results
from openviking.domain.verdicts import judged
from openviking.learning.builtin.extraction import extract
from openviking.learning.learner import ExtractionRequest
from openviking.learning.llm.condensed import render_lines
from openviking.operations.imports.dedupe import joined
from openviking.transcripts.dates import read_date
from openviking.transcripts.formats import FORMATS, read_source
from openviking.transcripts.results import status_of
from openviking.transcripts.transcript import Problem, Transcript, Unknown
from tests.helpers import agent, tool, user
from tests.samples import ASK, SAMPLES, chat_messages, claude, codex, responses_items


def lines(records, end="\n"):
    return "".join(json.dumps(record) + end for record in records).encode()


def read(data, name=None):
    return list(read_source(io.BufferedReader(io.BytesIO(data)), FORMATS.get(name)))


def only(kind, items):
    return [item for item in items if isinstance(item, kind)]


def prompts(records):
    found = only(Transcript, read(lines(records)))
    return [
        e.message.text
        for each in found
        for e in each.entries
        if e.message.role == "user" and e.message.text
    ]


VARIANTS = {
    "bom": lambda records: b"\xef\xbb\xbf" + lines(records),
    "crlf": lambda records: lines(records, "\r\n"),
    "blank lines": lambda records: b"\n \n" + lines(records, "\n\n"),
    "no last newline": lambda records: lines(records).strip(),
    "compact list": lambda records: json.dumps(records, separators=(",", ":")).encode(),
    "pretty list": lambda records: json.dumps(records, indent=2).replace("\n", "\r\n").encode(),
    "pretty records": lambda records: "\n".join(json.dumps(r, indent=0) for r in records).encode(),
    "utf-16": lambda records: lines(records).decode().encode("utf-16"),
    "gzip": lambda records: gzip.compress(lines(records)),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_each_format_is_told_from_its_content_in_every_variant(name):
    (found,) = clean = read(lines(SAMPLES[name]))
    messages = pair_results([entry.message for entry in found.entries])
    assert [entry.message.text for entry in found.entries if entry.is_turn] == [ASK]
    assert [(t.went_wrong, bool(t.output)) for m in messages for t in m.tools] == [
        (True, True),
        (False, True),
    ]
    assert "ANSWER" not in str(found)
    assert "INJECTED" not in str(found)
    assert read(lines(SAMPLES[name]), name) == clean
    for variant, write in VARIANTS.items():
        assert read(write(SAMPLES[name])) == clean, variant


@pytest.mark.parametrize(
    ("path", "counts"),
    [
        ("../tau-airline-train.json", (120, 907, 711, 49, 0)),
        ("claude-code/recorder.jsonl", (1, 5, 71, 6, 4)),
        ("claude-code/refusals.jsonl", (1, 1, 19, 13, 11)),
        ("claude-code-subagents", (7, 8, 117, 3, 0)),
        ("codex/v0.47.jsonl", (1, 3, 18, 1, 0)),
        ("codex/v0.66.jsonl", (1, 2, 5, 2, 0)),
        ("codex/v0.128.jsonl", (1, 2, 1, 0, 0)),
        ("openai-chat/request-log.json", (1, 1, 5, 2, 0)),
        ("openai-responses/items.json", (1, 2, 1, 0, 0)),
        ("anthropic/tool-error.json", (1, 1, 1, 1, 0)),
        ("atif/hello-world.json", (1, 1, 2, 0, 0)),
        ("copilot-cli/events.jsonl", (2, 1, 11, 1, 0)),
        ("gemini-cli/session.jsonl", (1, 1, 10, 1, 0)),
        ("opencode/export.json", (1, 1, 10, 1, 0)),
        ("pi/session.jsonl", (1, 1, 10, 1, 0)),
        ("tau2/results.json", (6, 31, 29, 4, 0)),
    ],
)
def test_the_public_samples_give_their_counts(data, workspace, path, counts):
    r = OpenViking(workspace).import_transcripts(data / "transcripts" / path, dry_run=True)
    assert (
        r.sessions,
        r.user_turns,
        r.tool_calls,
        r.failed_tool_calls,
        r.refused_tool_calls,
    ) == counts
    assert r.skipped == []


def test_a_sample_whose_format_is_not_read_is_refused(data, workspace):
    folder = data / "transcripts" / "mini-swe-agent"
    report = OpenViking(workspace).import_transcripts(folder, dry_run=True)
    (skipped,) = report.skipped
    assert not report.sessions and "Those that are read: claude-code" in skipped["reason"]


def test_the_catalogues_of_record_types_import_and_a_header_is_reported(data, builtin):
    report = builtin.import_transcripts(data / "transcripts" / "record-types")
    assert (report.skipped, report.failed, bool(report.unknown_records)) == ([], 0, True)
    (skipped,) = builtin.import_transcripts(data / "transcripts/tau2/header-only.json").skipped
    assert "no simulations" in skipped["reason"]


def test_claude_code_keeps_only_what_a_person_typed():
    def said(number, content, **more):
        message = {"role": "user", "content": content}
        return {"type": "user", "uuid": f"u{number}", "sessionId": "s1", "message": message, **more}

    def queued(number, prompt, **more):
        attachment = {"type": "queued_command", "prompt": prompt, **more}
        return {
            "type": "attachment",
            "uuid": f"u{number}",
            "sessionId": "s1",
            "attachment": attachment,
        }

    blocks = [
        "<ide_opened_file>a.py</ide_opened_file>",
        "typed<system-reminder>no</system-reminder>",
    ]
    records = [
        said(1, "a recap", isCompactSummary=True),
        said(2, "an expansion", isMeta=True),
        said(3, [{"type": "text", "text": text} for text in blocks]),
        said(4, "[Request interrupted by user]"),
        said(5, "<command-name>/exit</command-name>"),
        said(6, "<local-command-stdout>Bye</local-command-stdout>"),
        queued(7, "typed mid-turn"),
        queued(8, "from a task", commandMode="task-notification"),
        {"type": "attachment", "attachment": {"type": "hook_additional_context", "content": ["x"]}},
        said(9, "<command-name>/review</command-name><command-args>main</command-args>"),
        *claude()[2:],
    ]
    assert prompts(records) == ["typed", "typed mid-turn", "/review main"]


def test_claude_code_replays_are_dropped_and_sidechains_are_their_own_sessions():
    replayed = claude(prefix="again")[1:]
    replayed[0]["parentUuid"] = "s1-0"
    side = [record | {"isSidechain": True} for record in claude(prefix="side", ask="A brief.")[1:]]
    main, sidechain = read(lines([*claude(), *claude(), *replayed, *side]))
    assert main == read(lines(claude()))[0]
    assert (sidechain.name, len(sidechain.entries)) == ("s1-agent-side-1", 6)


def test_codex_drops_ide_context_and_rolled_back_turns():
    ide = user("# Context from my IDE setup:\ntabs\n## My request for Codex:\nkept")
    rollback = {"type": "event_msg", "payload": {"type": "thread_rolled_back", "num_turns": 1}}
    assert prompts([*codex(items=[ide, agent("ok"), user("undone")]), rollback]) == ["kept"]
    header = {"id": "old", "timestamp": "2025-01-01T00:00:00Z", "instructions": None}
    assert prompts([header, {"record_type": "state"}, *responses_items()]) == [ASK]


def test_successive_request_logs_are_one_session_with_the_last_reply():
    history = chat_messages()
    logs = [
        {"id": f"r{n}", "messages": history[:n], "response": {"choices": [{"message": history[n]}]}}
        for n in (1, 3, 5)
    ]
    assert [each.entries for each in read(lines(logs))] == [read(lines(history))[0].entries]


def test_odd_content_does_not_lose_the_session():
    image = {"type": "image_url", "image_url": {"url": "data:image/png;base64," + "A" * 5000}}
    odd = [
        user([image, {"type": "text", "text": "half \ud83d pair\u2028same line"}]),
        {"type": "telemetry"},
        *tool("look", None, "data:image/png;base64," + "B" * 5000),
    ]
    data = "\n".join(json.dumps(r, ensure_ascii=False) for r in odd).encode(errors="surrogatepass")
    unknown, found, torn = read(data + b'\n{"role": "user", "cont')
    assert (unknown, torn.harmless, torn.line) == (Unknown("telemetry"), True, 5)
    assert found.entries[0].message.text == "[image]\nhalf ? pair\u2028same line"
    assert len(str(found)) < 2000


@pytest.mark.parametrize(
    ("data", "line", "said"),
    [
        (b'{\n "messages": [\n  oops\n]}', 3, "not JSON"),
        (b'{"name": "a package"}', None, "known format"),
        (b"[]", None, "known format"),
        (b'{"messages": []}', 1, "no messages"),
        (b'{"messages": [{"role": "pirate", "content": "arr"}]}', 1, "message 1: the role"),
        (b'{"role": "user", "content": "caf\xe9"}', 1, "not UTF-8"),
        (b"[" * 100_000, 1, "nested too deeply"),
        (
            lines([{"type": "user", "uuid": "u", "message": {"body": "a newer version"}}]),
            1,
            "content",
        ),
        (gzip.compress(lines(chat_messages()))[:30], None, "gzip"),
        (b"\x28\xb5\x2f\xfd....", None, "zstd -d"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_source_that_yields_nothing_says_where_and_why(data, line, said):
    (problem,) = read(data)
    assert (problem.line, said in problem.reason, problem.harmless) == (line, True, False)


@pytest.mark.parametrize("place", [0, 3])
def test_a_damaged_line_is_reported_and_the_rest_is_read(place):
    good = lines(claude()).splitlines(keepends=True)
    found, problem = read(b"".join([*good[:place], b'{"type": "user", "mess\n', *good[place:]]))
    assert (found, problem.line) == (read(lines(claude()))[0], place + 1)


def test_lines_above_the_records_cost_only_themselves():
    found = read(b"# exported\n# by a script\n" + lines(claude()))
    assert (len(only(Transcript, found)), [p.line for p in only(Problem, found)]) == (1, [1, 2])


def test_messages_a_line_are_grouped_by_their_session_id():
    found = read(lines(user(f"turn {n}", session_id="ab"[n % 2]) for n in range(4)))
    assert [(each.name, len(each.entries)) for each in found] == [("a", 2), ("b", 2)]


def test_values_past_the_limits_are_refused_and_the_rest_is_read(monkeypatch):
    monkeypatch.setattr("openviking.transcripts.records.MAX_VALUE_BYTES", 2000)
    deep = json.loads('{"a":' * 150 + "1" + "}" * 150)
    nested = [{"role": "assistant", "content": [{"type": "tool_use", "input": deep}]}]
    found = read(lines({"messages": each} for each in ([user("x" * 3000)], nested, [user("fine")])))
    assert len(only(Transcript, found)) == 1
    assert [(p.line, p.reason.split()[2]) for p in only(Problem, found)] == [
        (2, "a"),
        (1, "larger"),
    ]


@pytest.mark.parametrize(
    "spelling",
    [
        "2025-03-14T00:00:00Z",
        "2025-03-14 01:00+01:00",
        "14 March 2025",
        "3/14/2025",
        "14.03.2025",
        1741910400,
        1741910400000,
    ],
)
def test_date_spellings(spelling):
    assert read_date(spelling).isoformat() == "2025-03-14T00:00:00+00:00"


@pytest.mark.parametrize(
    ("spelling", "said"), [("03/04/2025", "day first"), ("March", "not a date")]
)
def test_an_ambiguous_date_is_not_guessed(spelling, said):
    with pytest.raises(InputError, match=said):
        read_date(spelling)


@pytest.mark.parametrize(
    ("output", "flag", "status"),
    [
        ("error.log\nmain.py", None, "unknown"),
        ("0 errors", None, "unknown"),
        ("Failed: 0, Passed: 12", None, "unknown"),
        ("Error handling\n\nThis guide explains it.", None, "unknown"),
        ("notes.md:3:if you see command not found", None, "unknown"),
        ("Error fetching the page", None, "failed"),
        ('{"error": null, "id": 3}', None, "unknown"),
        ("Error in line 3 was fixed", False, "succeeded"),
        ("Process exited with code 0\nOutput:\nerror: none", None, "succeeded"),
        ("Traceback (most recent call last):", None, "failed"),
        ('{"ok": false}', None, "failed"),
        ("exec command rejected by user", None, "refused"),
        ("This command requires approval", True, "refused"),
    ],
)
def test_how_a_call_went(output, flag, status):
    assert status_of(output, flag) == status


def places(value, path=()):
    yield path
    if isinstance(value, dict | list):
        for key in value if isinstance(value, dict) else range(len(value)):
            yield from places(value[key], (*path, key))


any_json = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters(), max_size=12),
    lambda inner: (
        st.lists(inner, max_size=3)
        | st.dictionaries(
            st.sampled_from(["type", "role", "id", "text", "content"]), inner, max_size=3
        )
    ),
    max_leaves=5,
)


def survives(data):
    """Whatever is read can be stored and learned from, and nothing is passed over in silence."""
    found = read(data)
    for transcript in only(Transcript, found):
        messages = judged(pair_results(joined(transcript.entries)))
        assert [type(m).model_validate_json(m.to_json()).role for m in messages] == [
            m.role for m in messages
        ]
        assert all(
            each.to_json() for each in extract(ExtractionRequest(messages, "", None)).trajectories
        )
        assert all(line.text.encode() for line in render_lines(messages))
    assert found


@pytest.mark.parametrize("name", SAMPLES)
@settings(max_examples=150)
@given(st.data())
def test_any_value_in_any_place_is_read_or_reported(name, draw):
    records = json.loads(json.dumps(SAMPLES[name]))
    *path, key = draw.draw(st.sampled_from(list(places(records))[1:]))
    holder = records
    for step in path:
        holder = holder[step]
    holder[key] = draw.draw(any_json)
    survives(lines(records))


@given(
    st.sampled_from(list(SAMPLES)),
    st.integers(0, 1500),
    st.integers(0, 1500),
    st.binary(max_size=8),
)
def test_any_damage_to_the_bytes_is_read_or_reported(name, start, length, junk):
    data = lines(SAMPLES[name])
    survives(data[:start] + junk + data[start + length :])
