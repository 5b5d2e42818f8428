"""What went wrong with a service's tool, and what was seen to work afterwards."""

import re

from openviking.domain.digests import digest
from openviking.domain.gaps import GAP
from openviking.domain.text import code_span, quoted
from openviking.domain.trajectories import Finding
from openviking.domain.triggers import Trigger
from openviking.learning.builtin.approach import identifiers
from openviking.learning.builtin.reading import CallLog
from openviking.learning.calls import Call

_MOST_NAMED = 3


def mistake(log: CallLog, failed: Call) -> Finding | None:
    """One call that failed or was refused. It names a fix only if a later call worked."""
    subject = code_span(failed.tool)
    if failed.part.status == "refused":
        # A person may allow next time what they refused, so only their reason is a lesson.
        reason = log.wording.refusal_reason(failed)
        said = f"The user refused {subject}, and said {quoted(reason)}"
        return _finding(said, failed, Trigger(call=failed.tool)) if reason else None
    if not (error := log.wording.error(failed)):
        return None
    trigger = Trigger(call=failed.tool, error=re.sub(r"<\w+>", GAP, error).strip(f"{GAP} "))
    finding = _finding(f"{subject} failed with {quoted(error)}", failed, trigger)
    later = [call for call in log.after(failed) if call.worked and call.is_api]
    retry = next((call for call in later if _retries(call, failed)), None)
    if not retry:
        return finding
    ours, theirs = failed.arguments, retry.arguments
    changed = [code_span(key) for key in ours | theirs if ours.get(key) != theirs.get(key)]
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
        text=f"{finding.text} It went through ",
        items=(", ".join(parts),),
        joiner="; or ",
        messages=tuple(call.message for call in shown),
    )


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
