"""Routines with no model: what the user keeps typing, in their words."""

import itertools
import random

import pytest

from openviking import OpenViking
from tests.coding import edit, ok
from tests.helpers import KEYWORD_ONLY, agent, files_holding, learn, user, write_sessions

OWNER = KEYWORD_ONLY | {"memory": {"user_memory": True}}
TIDY = [
    "update the changelog and tidy the imports",
    "please update the changelog, and tidy the imports",
    "ok, update the changelog and tidy imports again",
]


@pytest.fixture
def ov(workspace):
    with OpenViking(workspace, config=OWNER) as ov:
        yield ov


NUMBERS = itertools.count()


def talk(*turns):
    """Each turn is a prompt, or the messages of a call."""
    messages = [user(f"Mend part{next(NUMBERS)}"), *edit(), agent("That is done.")]
    for turn in turns:
        messages += [user(turn)] if isinstance(turn, str) else turn
    return [*messages, agent("Done.")]


def say(ov, *prompts, before=(), after=()):
    for prompt in prompts:
        learn(ov, None, talk(*before, prompt, *after), None)


def routines(ov):
    return [line.text for line in ov.handbook().lines if line.kind == "routine"]


def test_a_request_of_three_sessions_is_in_the_brief_with_its_count_and_as_no_permission(ov):
    say(ov, *TIDY[:2], before=[ok("git push")])
    assert routines(ov) == []
    say(ov, TIDY[2], before=[ok("git push")])
    brief = ov.brief().text
    assert f"- “{TIDY[0]}”, usually after `git push` (in 3 sessions)" in brief
    assert "no permission" in brief
    say(ov, TIDY[1], before=[ok("git push")])
    assert "(in 4 sessions)" in ov.brief().text
    assert len(routines(ov)) == 1


@pytest.mark.parametrize(
    "wordings",
    [
        ["请更新版本号并同步文档", "更新版本号并同步文档吧", "好的，更新版本号并同步文档"],
        ["mets à jour le journal des modifications"] * 2
        + ["mets le journal des modifications à jour"],
        ["обнови журнал изменений проекта", "Обнови журнал изменений", "обнови журнал изменений!"],
    ],
    ids=["Chinese", "French", "Russian"],
)
def test_it_needs_no_knowledge_of_the_language(ov, wordings):
    say(ov, *wordings)
    (line,) = routines(ov)
    assert line.strip("“”") in wordings


@pytest.mark.parametrize(
    "prompt",
    [
        "yes",
        "looks good to me, thanks",
        "ok go ahead",
        "好的，继续",
        "/review",
        "Carry out the plan that follows:\n\n# Plan\n- one",
        "Review every changed file with care. " * 20,
        "skip the slow integration tests for now",
    ],
)
def test_these_are_no_routine_however_often_they_are_typed(ov, prompt):
    say(ov, *[prompt] * 4, after=[edit()])
    assert routines(ov) == []


def test_an_answer_to_the_agent_s_question_is_no_routine(ov):
    say(ov, *["claro, adelante con eso"] * 4, before=[[agent("¿Sigo con el cambio?")]])
    assert routines(ov) == []


def test_a_button_s_prompt_is_told_from_the_user_s_own_by_its_style(ov, tmp_path):
    chance = random.Random(1)

    def remark():
        return " ".join("".join(chance.choices("bcdfgklm", k=6)) for _ in range(4))

    sessions = [
        talk(*(remark() for _ in range(9)), "Sync every changed file", TIDY[0]) for _ in range(5)
    ]
    ov.import_transcripts(write_sessions(tmp_path / "s.jsonl", sessions))
    assert routines(ov) == [f"“{TIDY[0]}”"]


def test_one_day_s_chore_is_no_routine(ov, tmp_path):
    def dated(day, prompt):
        return [each | {"created_at": f"2026-01-{day:02}T10:00:00Z"} for each in talk(prompt)]

    sessions = [dated(1, "tick the row in the audit table") for _ in range(3)]
    sessions += [dated(day, TIDY[0]) for day in (1, 9, 20)]
    ov.import_transcripts(write_sessions(tmp_path / "s.jsonl", sessions))
    assert routines(ov) == [f"“{TIDY[0]}”"]


def test_a_sentence_keeps_the_one_that_it_comes_with(ov):
    whole = "If the nightly tests fail, stop there. Otherwise tag the release branch."
    say(ov, *[whole] * 3)
    assert routines(ov) == [f"“{whole}”"]


def test_a_request_and_its_opposite_are_not_counted_together(ov):
    say(ov, *["Migrationen auf dem Server ausführen"] * 3)
    say(ov, *["Migrationen auf dem Server nicht ausführen"] * 3)
    assert ov.brief().text.endswith("nicht ausführen” (in 3 sessions)\n</openviking-memory>")
    assert len(routines(ov)) == 1


def test_what_looks_like_a_password_is_left_out(ov):
    say(ov, *["sign in with Hu7tig4Maus and check the docs/v2plan.md page"] * 3)
    assert routines(ov) == ["“sign in with … and check the docs/v2plan.md page”"]


def test_one_word_is_a_routine_only_as_shorthand_for_other_calls(ov):
    say(ov, *["ship it"] * 3, after=[ok("git push"), ok("gh pr create")])
    say(ov, *["commit"] * 3, after=[ok("git commit -m a")])
    assert routines(ov) == ["“ship it”, which meant `git push` and `gh pr create`"]


def test_a_dangerous_habit_waits_for_review(ov):
    say(ov, *["commit the work with --no-verify"] * 3)
    assert ov.brief().text == ""
    assert len(ov.reviews()) == 1


def test_a_habit_ends_when_the_user_says_the_opposite(ov):
    say(ov, *TIDY)
    assert len(routines(ov)) == 1
    say(ov, "don't update the changelog or tidy the imports")
    assert routines(ov) == []


def test_a_line_that_a_person_deleted_does_not_return_in_other_words(ov, workspace):
    say(ov, *TIDY)
    assert len(routines(ov)) == 1
    profile = next(workspace.rglob("profile.md"))
    kept = [line for line in profile.read_text().splitlines() if "changelog" not in line]
    profile.write_text("\n".join(line for line in kept if "routine" not in line) + "\n")
    say(ov, *["now update the changelog and tidy the imports"] * 4)
    assert routines(ov) == []


def test_a_forget_takes_the_quoted_words_and_the_others_still_make_the_routine(ov, workspace):
    learn(ov, "first", talk("update Changelog, tidy Imports"), None)
    say(ov, *TIDY)
    assert routines(ov) == ["“update Changelog, tidy Imports”"]
    ov.forget("first")
    ov.quiesce()
    assert files_holding(workspace, "tidy Imports") == []
    assert routines(ov) == [f"“{TIDY[0]}”"]


def test_a_later_time_in_a_second_clause_makes_no_rule(ov):
    say(
        ov,
        "go on, but I wonder if a lookup table could be neater in the future",
        "Move the parser out so that we can swap it in the future.",
        "Keep generated files out of commits in the future.",
    )
    assert [line.text for line in ov.handbook().lines] == ["Keep generated files out of commits."]
