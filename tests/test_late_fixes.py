"""A commit between a failure and its fix changes nothing of what the builtin learner learns."""

import pytest

from tests.helpers import learn, tool, user
from tests.test_pitfalls import NO_MODULE, edit, fails, learned, ok

BROKEN = fails("pytest", NO_MODULE)
MENDED = ok("PYTHONPATH=src pytest", "3 passed")
NO_ZIP = tool("ship_parcel", {"parcel": "P-1"}, "Error: a postcode is required")
WITH_ZIP = tool("ship_parcel", {"parcel": "P-1", "postcode": "9008"}, "ok")


@pytest.mark.usefixtures("both_back_ends")
@pytest.mark.parametrize(
    ("calls", "pitfalls"),
    [
        ([BROKEN, ok("ls"), ok("cat setup.cfg"), MENDED, ok("git status")], 1),
        (
            [fails("make test", "error: no such table: cart"), ok("make migrate"), ok("make test")],
            1,
        ),
        ([NO_ZIP, WITH_ZIP], 1),
        # The edit may have been the fix.
        ([BROKEN, edit(), MENDED], 0),
    ],
)
def test_a_commit_after_each_call_teaches_the_same_pitfalls(builtin, calls, pitfalls):
    whole, split = builtin.for_user("whole"), builtin.for_user("split")
    learn(whole, "s", [user("Go on."), *(message for call in calls for message in call)])
    for part in ([user("Go on.")], *calls):
        learn(split, "s", part)
    assert len(learned(whole, "Reflect")) == pitfalls
    assert learned(split, "Reflect") == learned(whole, "Reflect")


def test_a_fix_in_another_session_is_none(builtin):
    learn(builtin, "one", BROKEN)
    learn(builtin, "two", [user("Hello.")])
    learn(builtin, "two", MENDED)
    assert learned(builtin, "Reflect") == []
