"""Files of verdicts, and how comments reach the handbook."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from openviking import InputError, OpenViking
from openviking.domain.handbook import GivenVerdict, HandbookRequest
from openviking.learning.builtin.handbook import edit_for
from openviking.testing import Response
from openviking.transcripts.verdict_files import read_verdicts
from tests.helpers import KEYWORD_ONLY, chat, files_holding, kinds, learn, user

OLD = "The guest was not told that a table is held for 10 minutes."
NEW = "The guest was not told that a table is held for 20 minutes."
ASIDE = "I sent them a bottle of prosecco."
RULE = "Say that a table is held for 20 minutes."
ASK = "Please book table."
COMMENTS = [OLD, f"{OLD} {ASIDE}", NEW, f"Slow evening. {NEW}"]


def book(ov, count):
    for number in range(count):
        learn(ov, f"t{number}", chat("book_table", f"{ASK} Party {number}."), outcome=None)


def verdicts(tmp_path, comments, **more):
    rows = [
        {"session_id": f"t{n}", "outcome": "failure", "comment": text, **more}
        for n, text in enumerate(comments)
    ]
    (path := tmp_path / "verdicts.json").write_text(json.dumps(rows))
    return path


def heard(ov):
    return ov.brief().text + ov.advise([user(ASK)]).text + ov.recall(ASK).text


def distilling(request):
    if request.kind != "handbook":
        return None
    labels = request.labels("table is held").split()
    replaced, behind = (" ".join(e for e in labels if e[0] == kind) for kind in "LV")
    text = RULE if "20 minutes" in request.text.partition("# Verdicts")[2] else "Say 10 minutes."
    line = {"kind": "rule", "text": text, "replaces": replaced, "rests_on": behind}
    return {"lines": [line] * bool(behind), "drop": request.labels(f"] {ASIDE}")}


def test_a_file_costs_one_call_and_only_its_rule_is_told(
    both_back_ends, open_llm, server, tmp_path
):
    ov = open_llm()
    book(ov, 4)
    server.script, before = distilling, len(server.requests)
    report = ov.feedback_file(verdicts(tmp_path, COMMENTS))
    assert kinds(server)[before:] == ["handbook"]
    assert (report.taken, report.calls, report.lines) == (4, 1, [RULE])
    assert RULE in ov.brief().text
    assert "prosecco" not in heard(ov)
    assert "10 minutes" not in heard(ov)
    assert ov.handbook().lines[0].count == 4
    assert ov.feedback_file(verdicts(tmp_path, COMMENTS)).calls == 0


def test_verdicts_given_one_at_a_time_come_to_the_same(open_llm, server):
    ov = open_llm()
    book(ov, 4)
    server.script = distilling
    for number, comment in enumerate([OLD, ASIDE, NEW]):
        done = ov.feedback(f"t{number}", outcome="failure", comment=comment)
        assert (done.card is None) == (comment == ASIDE)
    assert any(f"verdict on it: “{NEW}”" in each.text for each in server.requests)
    assert RULE in ov.brief().text
    assert "prosecco" not in heard(ov)
    assert OLD not in heard(ov)


def test_with_no_model_a_comment_that_recurs_is_a_rule_in_its_newest_words(builtin, tmp_path):
    book(builtin, 4)
    report = builtin.feedback_file(verdicts(tmp_path, COMMENTS))
    (line,) = builtin.handbook().lines
    assert (line.text, line.count, line.origin) == (NEW, 4, "feedback")
    assert report.lines == [NEW]
    assert "prosecco" not in heard(builtin)
    assert "Slow evening" not in heard(builtin)


def test_with_no_model_a_later_file_replaces_the_outdated_wording(builtin, tmp_path):
    book(builtin, 3)
    builtin.feedback_file(verdicts(tmp_path, [OLD, OLD]))
    builtin.feedback_file(verdicts(tmp_path, [OLD, OLD, NEW]))
    assert [each.text for each in builtin.handbook().lines] == [NEW]
    builtin.feedback("t2", comment="")
    assert [each.text for each in builtin.handbook().lines] == [OLD]


@pytest.mark.parametrize(
    "comments",
    [
        ["Terrace deposit was not 30 euros."] * 2 + ["Cellar deposit was not 50 euros."] * 2,
        ["No deposit of 30 euros taken.", "No deposit of 50 euros taken for a large party."] * 2,
    ],
)
def test_with_no_model_amounts_for_two_cases_are_two_rules(comments, builtin, tmp_path):
    book(builtin, 4)
    builtin.feedback_file(verdicts(tmp_path, comments))
    assert sorted(each.text for each in builtin.handbook().lines) == sorted(set(comments))


ALWAYS, NEVER = "Always offer a voucher first.", "Never offer a voucher first."


@pytest.mark.parametrize(
    "comments",
    [
        [ALWAYS, ALWAYS, NEVER],
        [NEVER, NEVER, ALWAYS],
        [ALWAYS, NEVER, ALWAYS, NEVER],
        [ALWAYS, ALWAYS, NEVER, NEVER, "Don't offer a voucher first."],
        ["Always tip.", "Always tip.", "Do not tip."],
        ["Immer einen Gutschein anbieten."] * 2 + ["Nie einen Gutschein anbieten."],
        ["Den Gutschein anbieten."] * 2 + ["Den Gutschein nicht anbieten."],
        ["Ask for the name before the booking."] * 2 + ["Ask for the name after the booking."],
    ],
)
def test_with_no_model_the_newer_verdict_wins_a_conflict(comments, builtin, tmp_path):
    book(builtin, len(comments))
    builtin.feedback_file(verdicts(tmp_path, comments[:2]))
    builtin.feedback_file(verdicts(tmp_path, comments))
    assert [each.text for each in builtin.handbook().lines] == comments[-1:]


def rules_from(comments):
    given = [GivenVerdict(n, text, n, "failure", True) for n, text in enumerate(comments, 1)]
    return [line.text for line in edit_for(HandbookRequest([], given)).lines]


@pytest.mark.parametrize(
    "pair",
    [
        ["Tier 1 tickets go to Ann.", "Tier 2 tickets go to Ann."],
        ["Refund gold guests without approval.", "Refund trial guests only with approval."],
        ["Send parcels for Peru by air.", "Send parcels for Chad by air."],
        ["Pakete der Zone 1 gehen per Luft.", "Pakete der Zone 2 gehen per Luft."],
        ["Log it if the box is open.", "Log it if the box is not open."],
        ["Always refund the guests.", "Never refund the trial guests."],
        ["The deposit is 30 euros.", "The terrace deposit is 50 euros."],
    ],
)
def test_with_no_model_two_cases_neither_count_as_one_nor_replace_each_other(pair):
    assert rules_from(pair) == []
    assert rules_from([pair[0], pair[0], pair[1], pair[1]]) == pair


def test_with_no_model_two_verdicts_that_disagree_make_no_rule():
    assert rules_from([ALWAYS, NEVER]) == []


def test_a_forgets_preview_says_that_other_comments_bring_a_rule_back(builtin, tmp_path):
    book(builtin, 4)
    builtin.feedback_file(verdicts(tmp_path, [ALWAYS] * 4))
    (erased,) = (each for each in builtin.forget("t3").lessons if each.text == ALWAYS)
    assert erased.relearned_from == 3
    assert not erased.by_hand
    assert ALWAYS in builtin.brief().text


def test_with_no_model_praise_is_no_rule(builtin, tmp_path):
    book(builtin, 3)
    builtin.feedback_file(verdicts(tmp_path, ["Nicely handled."] * 3, outcome="success"))
    assert builtin.brief().text == ""


def test_the_newer_session_wins_however_the_file_is_sorted(builtin, tmp_path):
    for number, month in enumerate(["03", "02", "01"]):
        learn(builtin, f"t{number}", chat("book_table", created_at=f"2026-{month}-01T10:00:00Z"))
    assert builtin.feedback_file(verdicts(tmp_path, [NEW, OLD, OLD])).lines == [NEW]


def test_a_forget_takes_a_comments_words_and_the_others_make_the_rule_again(
    builtin, tmp_path, workspace
):
    book(builtin, 3)
    builtin.feedback_file(verdicts(tmp_path, [OLD, OLD, OLD.replace("guest", "ocelot guest")]))
    assert "ocelot" in builtin.brief().text
    builtin.forget("t2")
    assert files_holding(workspace, "ocelot") == []
    assert OLD in builtin.brief().text


def test_comments_outlast_a_model_that_is_down(open_llm, server, tmp_path):
    ov = open_llm()
    book(ov, 4)
    server.script = lambda _: Response.error(400, "no")
    report = ov.feedback_file(verdicts(tmp_path, COMMENTS))
    assert report.taken == 4
    assert "ov handbook --refresh" in report.error
    server.script = distilling
    learn(ov, "next", chat("book_table"))
    assert RULE in ov.brief().text


def test_more_comments_than_fit_the_window_are_all_read(open_llm, server, tmp_path):
    ov = open_llm(context_tokens=4000)
    book(ov, 8)
    comments = [f"Fault number {n}. " + "It went on and on. " * 30 for n in range(8)]
    report = ov.feedback_file(verdicts(tmp_path, comments))
    asked = "".join(each.text for each in server.requests if each.kind == "handbook")
    assert 1 < report.calls < 8
    assert all(f"Fault number {n}." in asked for n in range(8))


@pytest.mark.parametrize("share", [True, False])
def test_customers_verdicts_reach_the_others_only_if_shared(share, workspace, tmp_path):
    with OpenViking(workspace, config=KEYWORD_ONLY | {"memory": {"shared_experience": True}}) as ov:
        rule = "always check the diary before a booking is made."
        rows = []
        for name in ("ann", "bob"):
            learn(ov.for_user(name), "t", chat("book_table"))
            rows.append({"session_id": "t", "user": name, "outcome": "failure", "comment": rule})
        (path := tmp_path / "v.json").write_text(json.dumps(rows))
        report = ov.feedback_file(path, share=share)
        assert (rule in ov.for_user("dee").brief().text) == share
        assert any("--share" in each for each in report.notices) != share


def test_a_row_that_cannot_be_used_is_named_and_the_rest_are_kept(builtin, tmp_path):
    book(builtin, 2)
    rows = [
        "session_id,outcome,score,comment",
        "t0,failure,,Fine.",
        "t9,failure,,",
        "t1,great,,",
        "t1,,7,",
        ",failure,,",
        "t1,failure,,Too slow, and rude.",
        "t1,,0.9,",
    ]
    (path := tmp_path / "v.csv").write_text("\n".join(rows))
    report = builtin.feedback_file(path)
    causes = ["t9", "'great'", "'7'", "no session_id", "more cells"]
    assert report.taken == 2
    assert [each.row for each in report.skipped] == [f"row {n}" for n in range(3, 8)]
    assert all(cause in each.reason for cause, each in zip(causes, report.skipped, strict=True))


@pytest.mark.parametrize(
    "text",
    [
        'session_id,outcome,score,comment\nt1,failure,0.25,"a, b; c"\n',
        'May\r\n\r\nSession ID;Outcome;Score;Comments\r\n;;;\r\nt1;FAILURE;0,25;"a, b; c"',
        "sep=\t\nscore\tsessionId\tnote\tcomment\toutcome\n25%\t t1 \tx\ta, b; c\tFailure\n",
        '{"session_id": "t1", "outcome": "failure", "score": 0.25, "comment": "a, b; c"}\n\n',
        '```csv\nsession,outcome,score,comment\nt1,Failure.,０．２５,"a,\u00a0b; c"\n```\n',
        '[{"session_id": "t1", "outcome": "failure", "score": "0.25", "comment": "a, b; c"}]',
    ],
)
def test_every_way_of_saving_a_verdict_reads_the_same(text):
    (row,), skipped = read_verdicts(text)
    assert (row.session_id, row.outcome, row.score) == ("t1", "failure", 0.25)
    assert row.comment == "a, b; c"
    assert skipped == []


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"id,grade\n1,A", "no header names session_id"),
        (b"session_id,comment\n", "no verdicts"),
        (b"", "no verdicts"),
        (b'// May\n[{"session_id": "t0"}]', "as JSON does"),
        (b'[{"session_id": ', "not valid JSON"),
        ("session_id,comment\nt0,café".encode("cp1252"), "not UTF-8"),
    ],
)
def test_a_file_that_cannot_be_read_names_the_cause(content, cause, builtin, tmp_path):
    (path := tmp_path / "v.csv").write_bytes(content)
    with pytest.raises(InputError, match=cause):
        builtin.feedback_file(path)


@given(st.text(',;"\n\r\t[]{}: at0', max_size=60))
def test_any_text_under_a_header_gives_rows_or_a_clear_error(text):
    rows, _ = read_verdicts(f"session_id,comment\nt1,Late.\n{text}")
    assert rows[0].comment == "Late."
