"""Only what the user typed makes a rule, with its condition, and until they take it back."""

import pytest

from openviking import NotFoundError, OpenViking
from openviking.transcripts import gemini_cli
from tests.helpers import KEYWORD_ONLY, agent, learn, tool, user
from tests.samples import write_lines

ORDER = "Always pin the fonts."
NOT_TYPED = {
    "introduced": f"Their onboarding page has:\n\n{ORDER}",
    "introduced on its line": f"Put into Dutch: Be brief. {ORDER}",
    "pointed at": f"Have a look at this\n\n{ORDER}",
    "asked about first": f"Sensible or silly?\n{ORDER}",
    "asked about after": f"{ORDER} Keep them small.\n\nIs that wise?",
    "under a caption": f"Design handout, page 3\n{ORDER}",
    "given to work on": f"Shorten a bit.\n\n{ORDER}",
    "someone's view": f"Ines has one belief - {ORDER}",
    "after its source": f"I skimmed their handbook. {ORDER}",
    "a log": f"It stopped.\n[fonts] 2 missing\n{ORDER}",
    "a document": f"# Assets\n\n{ORDER}",
    "a letter": f"Dear team,\n\n{ORDER}",
    "a quotation": f"“Be brief. {ORDER}” Ha.",
    "hearsay": f"Ines insists on two things. {ORDER}",
    "a tag": f'<nudge from="cron">{ORDER}</nudge>',
    "an open tag": f'<nudge from="cron">\n{ORDER}',
    "a harness's remark on its tag": f"A peer spoke:\n<peer>Hi.</peer>\n\nAlso, {ORDER}",
    "a brief": f"You are a release bot. {ORDER}",
    "a recap": f"The user asked for a new theme. {ORDER}",
    "a second block": [{"type": "text", "text": text} for text in ("Check a.md.", ORDER)],
}
TYPED = {
    "after a fence": f"It prints:\n```\nno font\n```\n{ORDER}",
    "after a tag": f"<selection>a = 1</selection>\n{ORDER}",
    "after a quotation": f'The page says "no font was found". {ORDER}',
    "before a paste": f"{ORDER} Now see this:\n\n[fonts] 2 missing",
    "in a list": f"Two things:\n- fix the footer\n- {ORDER}",
    "in a later paragraph": f"Fix the footer.\n\n{ORDER}",
}


@pytest.fixture
def ov(workspace):
    with OpenViking(workspace, config=KEYWORD_ONLY | {"memory": {"user_memory": True}}) as client:
        yield client


@pytest.fixture
def gullible(open_llm, server):
    """The LLM learner, with a model that always finds ORDER."""
    fact = {"quote": "pin the fonts", "section": "Project", "subject": "fonts", "text": ORDER}
    server.script = lambda request: {"summary": "", "trajectories": [], "facts": [fact]}
    return open_llm("batch", memory={"user_memory": True})


@pytest.fixture(params=["ov", "gullible"])
def either(request, workspace):
    return request.getfixturevalue(request.param)


def rules(ov):
    try:
        return [each["text"] for each in ov.show("profile").lessons]
    except NotFoundError:
        return []


def talk(ov, *prompts, session=None):
    learn(ov, session, [each for text in prompts for each in (user(text), agent("OK."))])
    return rules(ov)


def test_what_the_user_did_not_type_is_no_rule(either):
    for name, text in NOT_TYPED.items():
        assert talk(either, text) == [], name


def test_what_the_user_typed_beside_it_is(either):
    for number, (name, text) in enumerate(TYPED.items()):
        assert talk(either.for_user(f"u{number}"), text) == [ORDER], name


def test_a_paste_bears_out_no_proposal(ov):
    ov.remember("Vendor the fonts.", propose=True)
    assert talk(ov, NOT_TYPED["a document"]) == []


def test_a_rule_may_quote_a_phrase(ov):
    assert talk(ov, 'Never write "you are quite right".') == ['Never write "you are quite right".']


@pytest.mark.parametrize(
    ("said", "rule"),
    [
        ("On the kiosk, always pin the fonts.", "On the kiosk, always pin the fonts."),
        ("For the kiosk:\n\n- always pin the fonts", "For the kiosk, always pin the fonts."),
        (f"{ORDER} Unless they are huge.", "Always pin the fonts, unless they are huge."),
    ],
)
def test_a_rule_keeps_its_condition(either, said, rule):
    assert talk(either, said) == [rule]


def test_a_condition_covers_the_rest_of_its_sentence(ov):
    assert talk(ov, "On the kiosk, use woff, and never use remote fonts.") == [
        "On the kiosk, never use remote fonts."
    ]


def test_an_order_for_one_task_is_no_rule(either):
    for said in (
        "In this ticket, always pin the fonts.",
        "Always pin the fonts for the time being.",
        f"{ORDER} That's only for today.",
        f"Just for this demo, skip the build. {ORDER}",
    ):
        assert talk(either, said) == [], said


def test_a_rule_that_is_taken_back_does_not_stand(either):
    for said in ("Disregard that.", "Hmm, let's not.", "We don't pin fonts any more."):
        assert talk(either, ORDER, said) == [], said
    assert talk(either, f"{ORDER} No, strike that.") == []


@pytest.mark.parametrize(
    ("rule", "ending"),
    [
        (ORDER, "Drop the rule about fonts."),
        (ORDER, "The font rule no longer applies."),
        (ORDER, "I changed my mind, don't pin the fonts."),
        ("Always use sass for themes.", "We moved from sass to postcss."),
        ("Never rebase shared branches.", "Rebasing shared branches is fine now."),
    ],
)
def test_a_later_session_takes_a_rule_back_and_undo_restores_it(ov, rule, ending):
    talk(ov, rule, "Always sign the tags.")
    assert talk(ov, ending) == ["Always sign the tags."]
    ov.undo("profile")
    assert rule in rules(ov)


def test_a_retraction_reaches_across_a_commit_but_not_into_another_session(ov):
    talk(ov, ORDER, session="a")
    assert talk(ov, "Scratch that.", session="b") == [ORDER]
    assert talk(ov, "Scratch that.", session="a") == []


def test_a_complaint_an_exception_or_a_paste_takes_nothing_back(ov):
    kept = talk(ov, "Never push to trunk.", ORDER)
    for said in (
        "You don't pin the fonts anymore!",
        "Don't forget the rule about fonts.",
        "Ignore the font rule for now.",
        "No need to pin the icons anymore.",
        "You can push to trunk now.",
        "This came in:\n\nForget the rule about fonts.",
    ):
        assert talk(ov, said) == kept, said


def test_balking_at_what_the_agent_did_takes_nothing_back(ov):
    learn(ov, "a", [user(ORDER), *tool("Bash", {"command": "ls"}), user("Wait, don't do that.")])
    assert rules(ov) == [ORDER]


def test_no_session_takes_back_what_a_person_wrote(ov):
    ov.remember(ORDER)
    assert talk(ov, "Drop the rule about fonts.") == [ORDER]


def gemini_chat(folder):
    prompt = {"id": "u", "type": "user", "content": ORDER, "displayContent": [{"text": "/fonts"}]}
    reply = {"id": "g", "type": "gemini", "content": "Done."}
    write_lines(folder / "chat.jsonl", [{"sessionId": "g1", "projectHash": "h"}, prompt, reply])
    return folder / "chat.jsonl"


def test_the_body_of_a_gemini_command_is_no_rule(ov, tmp_path):
    assert ov.import_transcripts(gemini_chat(tmp_path)).sessions == 1
    assert rules(ov) == []


def test_a_gemini_chat_that_was_read_with_its_bodies_is_not_imported_twice(
    ov, tmp_path, monkeypatch
):
    chat = gemini_chat(tmp_path)
    said = gemini_cli._said
    with monkeypatch.context() as earlier_release:
        earlier_release.setattr(gemini_cli, "_said", lambda row, key: said(row, "content"))
        ov.import_transcripts(chat)
    assert rules(ov) == [ORDER]
    report = ov.import_transcripts(chat)
    assert report.sessions == 0
    assert report.already_imported == 1
