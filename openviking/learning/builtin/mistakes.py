"""What went wrong with a service's tool, and what was seen to work afterwards."""

import re
from collections.abc import Sequence

from openviking.domain.digests import digest
from openviking.domain.gaps import GAP
from openviking.domain.lessons import Lesson
from openviking.domain.text import code_span, quoted
from openviking.domain.trajectories import Finding
from openviking.domain.triggers import Trigger
from openviking.domain.trust.check import doubt, is_detail, is_plain_value
from openviking.domain.trust.errors import stated_part
from openviking.learning.builtin.approach import identifiers
from openviking.learning.builtin.reading import CallLog
from openviking.learning.calls import Call

_MOST_NAMED = 3
_WENT_THROUGH = " It went through "


def mistake(log: CallLog, failed: Call) -> Finding | None:
    """One call that failed or was refused. It names a fix only if a later call worked."""
    subject = code_span(failed.tool)
    if failed.part.status == "refused":
        # A person may allow next time what they refused, so only their reason is a lesson.
        reason = log.wording.refusal_reason(failed)
        said = f"The user refused {subject}, and said {quoted(reason)}"
        return _finding(said, failed, Trigger(call=failed.tool)) if reason else None
    if not (error := stated_part(log.wording.error(failed))):
        return None
    trigger = Trigger(call=failed.tool, error=re.sub(r"<\w+>", GAP, error).strip(f"{GAP} "))
    finding = _finding(f"{subject} failed with {quoted(error)}", failed, trigger)
    later = [call for call in log.after(failed) if call.worked and call.is_api]
    retry = next((call for call in later if _retries(call, failed)), None)
    if not retry:
        return finding
    ours, theirs = failed.arguments, retry.arguments
    keys = [key for key in ours | theirs if ours.get(key) != theirs.get(key)]
    changed = list(map(code_span, keys))
    between = [c for c in later if c.position < retry.position and c.tool != failed.tool]
    # A lookup changes nothing by itself.
    done = [call for call in between if changed or call.kind == "action"]
    parts = [f"with a change to {_some(changed)}"] if changed else []
    if done:
        parts.append(f"after {_some([code_span(call.tool) for call in done])}")
    if not parts:
        return None
    shown = (failed, *done[-_MOST_NAMED:], retry)
    return finding.but(
        text=finding.text + _WENT_THROUGH,
        risk=_risk_in(keys, retry),
        items=(", ".join(parts),),
        joiner="; or ",
        messages=tuple(call.message for call in shown),
    )


def vetted(finding: Finding, *, has_failed: bool) -> list[Finding]:
    """The error is told even if its fix is not. A doubtful fix gets a lesson of its own."""
    if not finding.text.endswith(_WENT_THROUGH):
        return [finding]
    error = finding.but(text=finding.text.removesuffix(_WENT_THROUGH), items=(), risk="")
    lesson = Lesson(id=0, section="Reflect", text=finding.whole_text, trigger=finding.trigger)
    if has_failed:
        return [error]
    if finding.risk or doubt(lesson):
        return [error, finding.but(key=f"{finding.key}:{digest(lesson.text)[:8]}")]
    return [finding]


def _risk_in(keys: Sequence[str], retry: Call) -> str:
    """A lesson names only the arguments, so their values are judged here."""
    for key in keys:
        if not is_plain_value(key, retry.arguments.get(key)):
            return f"{code_span(key)} is a switch, or its value is not known to be harmless"
    return "" if all(map(is_detail, keys[_MOST_NAMED:])) else "it took more changes than it names"


def _finding(what: str, failed: Call, trigger: Trigger) -> Finding:
    return Finding(
        section="Reflect",
        key=f"error:{digest(what)[:8]}",
        text=f"{what}.",
        trigger=trigger,
        before_call=failed.tool,
        messages=(failed.message,),
    )


def _retries(call: Call, failed: Call) -> bool:
    """Whether `call` is another go at the same job, not a different job for the same tool."""
    if call.tool != failed.tool:
        return False
    ours, theirs = ([value for _, value in identifiers(c.arguments)] for c in (failed, call))
    # The first id is the thing acted on. Where there is no other, it may be what was wrong.
    return len(ours) < 2 or ours[0] in theirs


def _some(items: list[str]) -> str:
    distinct = list(dict.fromkeys(items))
    named = distinct[:_MOST_NAMED] + (["more"] if distinct[_MOST_NAMED:] else [])
    return " and ".join(filter(None, [", ".join(named[:-1]), named[-1]]))
