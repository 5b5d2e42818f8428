"""What a person wrote goes only when a person removes it, and what they removed stays away."""

import random
from contextlib import suppress

import pytest

from openviking import ConflictError, NotFoundError, OpenViking
from openviking.domain.cards import Card
from openviking.domain.edits import Addition, Applied, Edit, apply_edit, carry_over
from openviking.domain.lessons import Lesson
from openviking.domain.rules import amends, may_conflict, overturns, says_the_same
from openviking.domain.triggers import Trigger
from openviking.operations.curate import lines
from tests.helpers import (
    KEYWORD_ONLY,
    agent,
    card,
    card_file,
    chat,
    entry,
    files_holding,
    learn,
    lessons,
    run_ov,
    teach,
    user,
)

PROFILE = "viking://~/memories/profile.md"

AMENDED = [
    ("Answer within 24 hours.", "Answer within 4 hours."),
    ("Orders over $80 ship free.", "Orders over $120 ship free."),
    (
        "Waive the fee if the delay is more than 2 hours.",
        "Waive the fee if the delay is more than 3 hours.",
    ),
    ("Retry a failed upload 3 times.", "Retry a failed upload 5 times."),
    ("The deposit is 20%.", "The deposit is 30%."),
    ("Require two approvals.", "Require three approvals."),
    ("Use Python 3.11.", "Use Python 3.12."),
    ("Set the page size to 50.", "Set the page size to 200."),
    ("Always open drafts.", "Never open drafts."),
    ("In tests, don't mock the clock.", "In tests, mock the clock."),
    ("Guests can bring pets.", "Guests cannot bring pets."),
]
SIDE_BY_SIDE = [
    ("Tier 1 tickets go to the night desk.", "Tier 2 tickets go to the night desk."),
    ("Page the lead for severity 1.", "Page the lead for severity 2."),
    ("Zone 1: deliver within 2 days.", "Zone 2: deliver within 5 days."),
    ("For 2 guests, ask for a deposit.", "For 6 guests, ask for a deposit."),
    ("Plans of 12 months include setup.", "Plans of 24 months include setup."),
    ("Never use port 80.", "Never use port 443."),
    ("Retry on status 502.", "Retry on status 503."),
    ("If the status is 502, retry.", "If the status is 503, retry."),
    ("Retry 502 errors.", "Retry 503 errors."),
    ("Allow 10.0.0.1.", "Allow 10.0.0.2."),
    ("Offer 12 month plans.", "Offer 24 month plans."),
    ("Give 4-star hotels priority.", "Give 5-star hotels priority."),
    ("Back up eu-west-1 nightly.", "Back up eu-west-2 nightly."),
    ("Stufe 1 geht an Jana.", "Stufe 2 geht an Jana."),
    ("Log it if the box is open.", "Log it if the box is not open."),
    ("Items on sale ship free.", "Items not on sale ship free."),
    ("Refund if it is paid.", "Don't refund if it is not paid."),
    ("Use poetry.", "Use pdm."),
    ("Refund postage on faulty goods.", "Gift wrap: no refund."),
    ("Escalate if it is late and damaged.", "Escalate if it is late or damaged."),
    ("Alert when load > 5.", "Alert when load < 5."),
    ("Offer plan A first.", "Offer plan I first."),
    ("Never pass -d to git branch.", "Never pass -D to git branch."),
    ("Copy the organizer.", "Copy the organization."),
]


@pytest.fixture
def ov(workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY | {"memory": {"user_memory": True}}) as client:
        yield client


def profile(ov):
    try:
        return ov.show(PROFILE).lessons
    except NotFoundError:
        return []


def rules(ov):
    return [each["text"] for each in profile(ov)]


def say(ov, text):
    return learn(ov, None, [user(text), agent("OK.")])


def newest(ov, name=PROFILE):
    return ov.history(name, 1)[0].id


def rewrite(ov, path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new))
    ov.sync_index()


@pytest.mark.parametrize(("old", "new"), AMENDED)
def test_another_amount_or_a_negation_amends_a_rule(old, new):
    assert amends(new, old)
    assert amends(old, new)


@pytest.mark.parametrize(("old", "new"), SIDE_BY_SIDE)
def test_any_other_difference_makes_another_rule(old, new):
    assert not amends(new, old)
    assert not says_the_same(new, old)


def test_a_policy_is_kept_whole_and_an_amendment_says_what_it_replaces(ov):
    policy = [rule for pair in SIDE_BY_SIDE for rule in pair]
    for rule in [*policy, "Answer within 24 hours."]:
        assert ov.remember(rule).replaced == []
    assert ov.remember("Answer within 4 hours.").replaced == ["Answer within 24 hours."]
    assert rules(ov) == [*policy, "Answer within 4 hours."]


def test_a_possible_conflict_is_shown_and_both_rules_stay(ov, workspace):
    ov.remember("Use poetry.")
    ov.remember("Sign every commit.")
    assert ov.remember("Use pdm.").conflicts == ["Use poetry."]
    assert [each.conflicts for each in ov.why(PROFILE).lessons] == [[3], [], [1]]
    assert ov.remember("Never use pdm.", propose=True).conflicts == ["Use pdm."]
    where = ("--workspace", workspace)
    assert "which stays: Use poetry." in run_ov("remember", "Use pdm.", *where).stdout
    assert "It may conflict with L3." in run_ov("why", "profile", *where).stdout


def test_a_forget_leaves_no_copy_of_a_rule_that_was_shown_as_a_conflict(ov, workspace):
    learn(ov, "a", [user("Always log with zibble."), agent("OK.")])
    assert ov.remember("Log with slog.").conflicts
    ov.forget("a")
    assert files_holding(workspace, "zibble") == []


def test_rules_with_other_triggers_all_stay_and_are_told_with_them(ov):
    given = [("Wrap at 72 columns.", ".md"), ("Wrap at 99 columns.", ".py")]
    for text, when in [*given, ("Wrap at 72 columns.", "commit message")]:
        done = ov.remember(text, when)
        assert (done.status, done.replaced, done.conflicts) == ("added", [], [])
    assert "Wrap at 99 columns. (for: .py)" in ov.brief().text
    assert ov.remember("Wrap at 88 columns.", ".py").replaced == ["Wrap at 99 columns."]


def test_another_choice_replaces_a_rule_only_under_the_same_trigger(ov):
    ov.remember("Test with jest.", ".ts")
    assert ov.remember("Test with mocha.").replaced == []
    assert ov.remember("Test with vitest.", ".ts").replaced == ["Test with jest."]


def test_approving_an_agent_s_rule_keeps_a_similar_one(ov):
    ov.remember("Deploy on weekdays after review.")
    ov.approve(ov.remember("Hotfix branches: no deploy.", propose=True).review)
    assert len(rules(ov)) == 2


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("Format with black.", "Format with ruff, not black.", True),
        ("Use make for builds.", "Use just instead of make for builds.", True),
        ("Use gradle.", "Use maven, not gradle, in the legacy service.", False),
        ("Use gradle in the app.", "Use maven, not gradle.", False),
        ("In docs, use single quotes.", "In code, use double quotes.", False),
        ("Never use pip.", "Never use conda.", False),
    ],
)
def test_a_stated_rule_is_overturned_only_for_the_same_case(old, new, expected):
    assert overturns(new, old) == expected
    assert may_conflict(new, old) or not expected


def test_a_similar_rule_of_a_later_session_erases_none(ov):
    say(ov, "Always use gradle in the app.")
    say(ov, "Always use maven, not gradle, in the legacy service.")
    assert len(rules(ov)) == 2


def test_a_model_s_one_subject_for_two_cases_erases_neither(open_llm, server):
    ov = open_llm(memory={"user_memory": True})

    def state(*texts):
        same = {"section": "Preferences", "subject": "builder"}
        facts = [{"quote": text, "text": text, **same} for text in texts]
        server.script = lambda request: {"summary": "", "trajectories": [], "facts": facts}
        say(ov, " ".join(texts))

    state("Build with bazel in the server.", "Build with cmake in the client.")
    state("Build with meson in the tools.")
    assert len(rules(ov)) == 3
    state("Build with buck in the server.")
    assert ["bazel" in each for each in rules(ov)] == [False] * 3


def test_remarks_push_out_no_correction_and_no_learned_lesson(open_llm, server):
    ov = open_llm(memory={"max_lessons": 3})
    for number in range(14):
        teach(ov, server, f"s{number}", entry("ship_parcel", "Weigh it."), request="Ship a parcel.")
    ov.feedback("s0", outcome="failure", comment="Ask for the customs form.")
    for number in range(1, 14):
        ov.feedback(f"s{number}", comment=f"Pleasant and quick, as on day {number}.")
    assert len(lessons(ov, "ship_parcel")) == 15
    assert "customs form" in ov.advise([user("Ship a parcel.")], budget=80).text


def test_a_comment_outlasts_the_undo_of_its_session_s_learning(ov):
    task = learn(ov, "a", chat("ship_parcel"))
    ov.feedback("a", comment="Ask for the customs form.")
    ov.undo(task.id)
    assert lessons(ov, "ship_parcel") == ["Ask for the customs form."]


def test_a_remembered_rule_outlasts_the_session_and_the_comment_that_said_it_first(ov):
    task = say(ov, "Never skip the changelog.")
    learn(ov, "a", [user("Hello."), agent("Hi.")])
    ov.feedback("a", comment="Greet by name.")
    for text in rules(ov):
        ov.remember(text)
    ov.feedback("a", comment="")
    ov.undo(task.id)
    assert sorted(rules(ov)) == ["Greet by name.", "Never skip the changelog."]


def test_the_last_rule_stays_removed_in_any_phrasing(ov):
    say(ov, "Always sign the release tags.")
    lines.remove(ov._engine, "profile", 1, lines.read(ov._engine, "profile", 1).basis)
    say(ov, "From now on, sign release tags.")
    ov.relearn()
    assert rules(ov) == []


def test_a_removed_lesson_stays_removed_after_any_number_of_others():
    removed = [Lesson(id=n, section="Approach", text=f"Call step{n}.") for n in range(600)]
    edit = Edit("job", (Addition("Approach", "Call step0."),))
    applied = apply_edit(Card(name="job").striking(removed), edit, as_of=None, max_lessons=9)
    assert applied.card.lessons == ()


def test_a_supersession_carries_each_trigger_and_each_field_of_a_person_s():
    typed = Lesson(id=1, section="Approach", text="Lint it.", by_hand=True)
    old = Card(name="a", lessons=(typed.but(trigger=Trigger(editing=".c")),), own_yaml="team: x\n")
    applied = Applied(Card(name="b", lessons=(typed,), next_id=2, own_yaml="owner: y\n"))
    carry_over(old, applied)
    assert len(applied.card.lessons) == 2
    assert applied.card.own_yaml == "team: x\nowner: y\n"


LESSON = "If the label printer jams, don't retry, and call `reset_printer` first."


@pytest.mark.parametrize(
    ("wording", "sources"),
    [
        ("Call `reset_printer` first when the label printer jams. Never retry.", 1),
        ("Printer jam: `reset_printer`, no retry.", 1),
        ("If the label printer jams, retry, and call `reset_printer` first.", 0),
        ("Fetch the janitor.", 0),
    ],
)
def test_a_rewording_keeps_the_pin_and_with_its_meaning_the_sources(
    open_llm, server, workspace, wording, sources
):
    ov = open_llm()
    teach(ov, server, "a", entry("ship_parcel", "Weigh it.", LESSON, "Seal it."))
    ov.pin("ship_parcel", 2)
    rewrite(ov, card_file(workspace, "ship_parcel"), LESSON, wording)
    found = card(ov, "ship_parcel").lessons
    assert [each["pinned"] for each in found] == [False, True, False]
    assert len(found[1]["sources"]) == sources


def test_an_undo_brings_no_lesson_back_beside_its_twin(ov):
    learn(ov, "a", chat("ship_parcel"))
    once = lessons(ov, "ship_parcel")
    undone = ov.undo(newest(ov, "ship_parcel")).revisions[0].id
    learn(ov, "b", chat("ship_parcel"))
    with suppress(ConflictError):
        ov.undo(undone)
    assert lessons(ov, "ship_parcel") == once


class Walk:
    """Random operations, and what each of them may cost a person."""

    # The rules of one row amend each other. No others do.
    FAMILIES = (
        ("Keep functions under 40 lines.", "Keep functions under 60 lines."),
        ("Always run the linter.", "Never run the linter."),
        ("Always ask about tier 1 tickets.",),
        ("Always ask about tier 2 tickets.",),
        ("Always use poetry.",),
        ("Always use pdm, not poetry, in the tools.",),
    )

    def __init__(self, ov, seed):
        self.ov = ov
        self.random = random.Random(seed)
        self.tasks = []
        self.comments = {}
        # The rules that `remember` has given, each with its trigger.
        self.written = set()

    def rule(self):
        return self.random.choice(self.random.choice(self.FAMILIES))

    def standing(self):
        return [(e["text"], e["trigger"] and e["trigger"]["editing"]) for e in profile(self.ov)]

    def remember(self):
        text, when = self.rule(), self.random.choice([None, None, ".py"])
        family = next(each for each in self.FAMILIES if text in each)
        replaced = self.ov.remember(text, when).replaced
        self.written -= {(old, when) for old in replaced if old in family}
        self.written.add((text, when))

    def state(self):
        self.tasks.append(say(self.ov, f"Remember: {self.rule()}").id)

    def comment(self):
        session = f"job{self.random.randrange(3)}"
        if session not in self.comments:
            self.tasks.append(learn(self.ov, session, chat("ship_parcel")).id)
        self.comments[session] = self.random.choice(["", "Ask for the form.", f"Fine, {session}."])
        outcome = self.random.choice(["success", "failure"])
        self.ov.feedback(session, outcome=outcome, comment=self.comments[session])

    def relearn(self):
        self.ov.relearn()

    def undo_learning(self):
        if self.tasks:
            self.ov.undo(self.random.choice(self.tasks))

    def undo_revision(self):
        """It may take back only what that very revision gave, if a person made it."""
        revision = self.random.choice(self.ov.history(PROFILE))
        self.ov.undo(revision.id)
        if revision.author in ("remember", "undo"):
            lost = self.written - set(self.standing())
            assert all(f"+ {text}" in revision.diff or not revision.diff for text, _ in lost)
            own = [e["by_hand"] for e in profile(self.ov)]
            self.written = {e for e, is_own in zip(self.standing(), own, strict=True) if is_own}

    def check(self):
        standing = self.standing()
        assert self.written <= set(standing)
        assert len(set(standing)) == len(standing)
        if wanted := set(filter(None, self.comments.values())):
            on_card = lessons(self.ov, "ship_parcel")
            assert wanted <= set(on_card)
            assert len(set(on_card)) == len(on_card)


@pytest.mark.parametrize("seed", range(2))
def test_no_sequence_of_operations_loses_or_doubles_what_a_person_wrote(ov, seed):
    walk = Walk(ov, seed)
    steps = [walk.remember, walk.state, walk.comment, walk.undo_learning, walk.undo_revision]
    for step in walk.random.choices([*steps, walk.relearn], [6, 4, 3, 3, 5, 1], k=40):
        with suppress(ConflictError, NotFoundError):
            step()
        walk.check()
