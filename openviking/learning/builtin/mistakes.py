"""Rules for what went wrong, and what was seen to work afterwards."""

from openviking.domain.names import digest
from openviking.domain.text import code_span, quoted
from openviking.domain.trajectories import Finding
from openviking.learning.builtin.approach import identifiers
from openviking.learning.builtin.calls import Call
from openviking.learning.builtin.reading import CallLog

_MOST_NAMED = 3


def mistake(reading: CallLog, failed: Call) -> Finding:
    """One call that failed or was refused. It names a fix only if a later call worked."""
    subject = reading.label(failed)
    if failed.part.status == "refused":
        reason = reading.wording.refusal_reason(failed)
        what = f"{subject} was not allowed" + (f" ({quoted(reason)})" if reason else "")
    else:
        what = f"{subject} failed with {quoted(reading.wording.error(failed))}"
    key = f"error:{digest(what)[:8]}"
    if fix := _fix(reading, failed):
        text = f"{what}. It went through "
        return Finding(section="Reflect", key=key, text=text, items=(fix,), joiner="; or ")
    return Finding(section="Reflect", key=key, text=f"{what}. No fix has been seen.")


def _fix(reading: CallLog, failed: Call) -> str | None:
    later = reading.after(failed)
    retry = next((call for call in later if call.worked and _retries(call, failed)), None)
    if not retry:
        return None
    between = [call for call in later if call.position < retry.position and call.worked]
    parts = []
    if failed.runs:
        if reading.label(retry) != reading.label(failed):
            parts.append(f"as {reading.label(retry)}")
        done = [reading.label(call) for call in between if call.kind in ("command", "chore")]
        edited = [file for call in between if call.kind == "edit" for file in reading.files(call)]
        done += [f"editing {_some(edited)}"] if edited else []
    elif failed.files:
        if retry.files != failed.files:
            parts.append(_other_path(reading, retry, failed))
        read = [call for call in between if call.kind == "lookup" and _mentions(call, failed)]
        done = ["reading the file again"] if read else []
        if not (parts or done) and retry.part.input != failed.part.input:
            parts.append("with other arguments")
    else:
        ours, theirs = failed.arguments, retry.arguments
        if changed := [code_span(k) for k in ours | theirs if ours.get(k) != theirs.get(k)]:
            parts.append(f"with a change to {_some(changed)}")
        done = [reading.label(call) for call in between if call.tool != failed.tool]
    parts += [f"after {_some(done)}"] if done else []
    return ", ".join(parts) or "when tried again unchanged"


def _retries(call: Call, failed: Call) -> bool:
    """Whether `call` is another go at the same job, not a different job for the same tool."""
    if failed.runs and call.command:
        # Another program with the same arguments, as with npm and pnpm, or python and python3.
        ours = failed.runs.text.split()[1:]
        theirs = call.command.text.split()[1:]
        return call.command.family == failed.runs.family or (bool(ours) and ours == theirs)
    if call.intent != failed.intent:
        return False
    if failed.files:
        return bool(_base_names(failed) & _base_names(call))
    ours, theirs = ([value for _, value in identifiers(c.arguments)] for c in (failed, call))
    # The first id is the thing acted on. Where there is no other, it may be what was wrong.
    return len(ours) < 2 or ours[0] in theirs


def _other_path(reading: CallLog, retry: Call, failed: Call) -> str:
    if retry.files[0].startswith("/") and not failed.files[0].startswith("/"):
        return "with an absolute path"
    return f"on {_some(reading.files(retry))}"


def _base_names(call: Call) -> set[str]:
    return {file.rpartition("/")[2] for file in call.files}


def _mentions(call: Call, failed: Call) -> bool:
    return any(name in call.part.arguments for name in _base_names(failed))


def _some(items: list[str]) -> str:
    distinct = list(dict.fromkeys(items))
    named = distinct[:_MOST_NAMED] + (["more"] if distinct[_MOST_NAMED:] else [])
    return " and ".join(filter(None, [", ".join(named[:-1]), named[-1]]))
