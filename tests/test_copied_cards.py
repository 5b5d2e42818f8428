"""To copy a card's file into a shared scope publishes nothing that was private."""

import shutil

import pytest

from openviking import OpenViking
from tests.helpers import KEYWORD_ONLY, chat, entry, learn, lessons, teach
from tests.test_sharing import GOOD, SHARING, USERS, everyone_teaches, operator, seen

PRIVATE = "Post the refund to Odile Marsh."
TYPED = "Ring Odile first."


def card_of(workspace, user="@shared"):
    return workspace / f"default/default/user/{user}/memories/experiences/refund.md"


def add_bullet(path, text):
    path.write_text(path.read_text().replace("## Approach\n\n", f"## Approach\n\n- {text}\n"))


@pytest.fixture
def original(open_llm, server, tmp_path):
    """A shared card with a shared lesson, and two that hold a user's name."""
    folder = tmp_path / "old"
    with open_llm(memory=SHARING, folder=folder) as ov:
        everyone_teaches(ov, server)
        teach(ov.for_user("ann"), server, "a", entry("refund", PRIVATE), request="I am Odile Marsh")
        add_bullet(card_of(folder), TYPED)
        ov.sync_index()
        assert seen(ov, "stranger") == [GOOD]
    return card_of(folder)


def copy(original, workspace):
    card_of(workspace).parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(original, card_of(workspace))


@pytest.mark.parametrize("target", ["new", "in use", "has the card"])
def test_a_copy_stays_private_whoever_confirms_it(original, open_llm, server, workspace, target):
    if target != "new":
        with open_llm(memory=SHARING) as ov:
            name = "refund" if target == "has the card" else "ship"
            teach(ov.for_user("eve"), server, "a", entry(name, "Weigh it."))
    copy(original, workspace)
    ov = open_llm(memory=SHARING)
    ov.sync_index()
    assert "Odile" not in ov.for_user("stranger").recall("refund").text
    with operator(workspace) as shared:
        ids = [f"L{each.id}" for each in shared.why("refund").lessons]
        assert PRIVATE in lessons(shared, "refund")
    for name in USERS:
        said = "Check my order, and post it."
        teach(ov.for_user(name), server, "b", entry("refund", confirm=ids), request=said)
    assert seen(ov, "stranger") == [GOOD]


def test_an_operator_shares_a_copied_lesson_by_pinning_it(original, open_llm, server, workspace):
    ov = open_llm(memory=SHARING)
    everyone_teaches(ov, server, "Weigh it.")
    copy(original, workspace)
    with operator(workspace) as shared:
        shared.sync_index()
        for lesson in shared.why("refund").lessons:
            shared.pin("refund", lesson.id)
    assert seen(ov, "stranger") == [GOOD]


def test_a_user_s_own_card_is_not_published_by_moving_it(open_llm, server, workspace):
    with open_llm() as ov:
        teach(ov.for_user("ann"), server, "a", entry("refund", PRIVATE), request="I am Odile Marsh")
    with OpenViking(workspace, config={**KEYWORD_ONLY, "memory": SHARING}) as ov:
        learn(ov.for_user("bob"), "a", chat("ship"))
        copy(card_of(workspace, "ann"), workspace)
        ov.sync_index()
        assert "Odile" not in ov.for_user("bob").recall("refund").text


def test_what_an_operator_types_into_the_file_is_shared(open_llm, server, workspace):
    ov = open_llm(memory=SHARING)
    everyone_teaches(ov, server)
    add_bullet(card_of(workspace), "Send it by FedEx.")
    ov.sync_index()
    assert seen(ov, "stranger") == ["Send it by FedEx.", GOOD]
