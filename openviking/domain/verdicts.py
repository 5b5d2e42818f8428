"""What became of each call. This is the one place that decides it, for every format.

A stored call has only what its source flagged. The verdict is worked out whenever messages are
read, so it covers a command that ends in a later message, and improves for what is already stored.
"""

import json
import re
from ast import literal_eval
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from openviking.domain import shell
from openviking.domain.answers import status_in
from openviking.domain.base import dig
from openviking.domain.diagnostics import Line, cause_in, has_kind, read_lines
from openviking.domain.messages import BACKGROUND_END, Message, TextPart, ToolPart, ToolStatus
from openviking.domain.patterns import regex
from openviking.domain.recalled import STOPPED
from openviking.domain.shell import Command
from openviking.domain.tool_calls import both_ends

_EDGE = 600
_LONGEST_REPR = 5000
_EXIT = regex(
    r"^\W{0,2}(?:(?:the )?(?:command|process) (?:(?:\w+ ){1,2}with )?)?exit(?:ed)?(?: with)?[ _]"
    r"(?:code|status):? (-?\d{1,9})\W{0,2}$|<(?:exit_code|returncode)>(-?\d{1,9})<",
    re.IGNORECASE | re.MULTILINE,
)
_RUNNING = regex(
    r"^(?:Process running with session ID |Script running with cell ID "
    r"|Command (?:running in|was .{0,60}|did not complete .{0,80}|moved to(?: the)?) ?background"
    r".{0,40}?ID: "
    # Codex's JSON, which may have been cut short.
    r'|\{"chunk_id":[^{}]{0,80}"session_id":(?=\d+,"(?:original_token_count|output)"))([\w-]+)',
    re.MULTILINE,
)
_STILL_RUNNING = regex(r"<status>running<|^(?:Process|Script) running with", re.MULTILINE)
_HANDLES = ("session_id", "task_id", "bash_id", "shell_id", "cell_id")
_NEVER_RAN = regex(
    r"\W*(?:tool_use_error>)?(?:Sibling tool call errored|Cancelled: parallel tool call"
    r"|Tool call .{0,120} was cancelled - another|Tool not executed|Skipped due to queued)"
)
_REFUSED = regex(
    r"\W*(?:Tool execution was not approved|The tool call was denied|User rejected the tool call"
    r"|Operation Cancelled\W+Reason: User|(?:Error: )?The user rejected permission)"
)
# The agents word it differently, but name the event before a call, or say that they blocked it.
_HOOK_DENIAL = regex(
    r"\W*(?:tool_use_error>)?(?:(?:[\w:]+ ){0,6}(?:PreToolUse|BeforeTool|PermissionRequest)\b"
    r"|(?:Error: )?(?:Tool (?:execution|call|use)|Command|Operation|Execution) (?:was )?"
    r"(?:blocked|denied|stopped)(?::| by (?:an? |the )?(?:\w+ )?(?:hook|policy))"
    r"|(?:Blocked|Denied) by (?:an? |the )?hook)",
    re.IGNORECASE,
)
# One of this memory's own guards, after whatever a harness puts first.
_STOPPED = regex(rf"[^\n=]{{0,120}}?{re.escape(STOPPED)}(?![\"'])")
# The same, as the first value of the JSON in which a framework hands a result to its model.
_STOPPED_IN_JSON = regex(rf'\[?\{{"(?:stdout|error)": ?"{re.escape(STOPPED)}')
_FRAMEWORK_FAILURE = regex(
    r"\s*(?:An error occurred while (?:running|parsing)|MCP error -?\d|\d+ validation errors?\b"
    r"|Script (?:failed|terminated))"
)
_REASON = regex(
    r"(?:reason for the rejection|the user said|with the following feedback|with reason"
    r"|this tool call\. User feedback):\s*(.+)",
    re.DOTALL,
)
_ANSWER = regex(r'"="(.{1,2000}?)"(?:, "|\. |$)', re.DOTALL)
_CANNED_REASON = "The user wants to clarify these questions."
# Status 1 from these is an answer: nothing matches, or the files differ.
_ANSWERING = regex(r"[efp]?grep|rg|ag|diff|cmp|test|\[\[?|which|command|type|lsof|pkill")
# These report their own trouble as "name: ...", or as git does. Other errors in their output are
# text.
_CHORES = regex(r"git|gh|mkdir|touch|cp|mv|rm|rmdir|chmod|chown|ln|kill|pkill|sed|tar|open")
_CHORE_ERROR = regex(r"fatal: |error: |CONFLICT \(|! \[|gh: |unknown (?:flag|command)")
_SHELLS = ("bash", "sh", "zsh", "dash", "(eval)", "env")
# By a hash, so that the cache holds no session's words.
_KNOWN: dict[int, ToolStatus] = {}
_MOST_KNOWN = 50_000


def judged(messages: Sequence[Message]) -> list[Message]:
    """The same messages, with each call's status replaced by its verdict.

    A command that went on in the background gets the output and the verdict of its end.
    """
    parts: list[list[TextPart | ToolPart]] = [list(message.parts) for message in messages]
    running: dict[str, tuple[int, int, ToolPart]] = {}
    for row, own in enumerate(parts):
        for column, part in enumerate(own):
            if not isinstance(part, ToolPart):
                continue
            own[column] = part.but(status=verdict(part))
            if (handle := _polled(part) or "") in running:
                at, place, started = running[handle]
                started, has_ended = _follow_up(started, part)
                running[handle] = (at, place, started)
                if has_ended:
                    parts[at][place] = started.but(status=verdict(started))
                    # The failure is the command's, and must not count a second time.
                    own[column] = part.but(status="succeeded")
            elif handle := _started(part) or "":
                so_far = printed(part) if _structured(part.output or "") else ""
                so_far = so_far or (part.output or "").partition("Output:\n")[2]
                running[handle] = (row, column, part.but(output=so_far))
    return [
        message.but(parts=tuple(own)) if message.tools else message
        for message, own in zip(messages, parts, strict=True)
    ]


def verdict(part: ToolPart) -> ToolStatus:
    """For one call with its result."""
    output = part.output
    if output is None:
        return "unknown"
    head = output[:_EDGE]
    if part.status == "never_ran" or (part.status != "succeeded" and _NEVER_RAN.match(head)):
        return "never_ran"
    if part.status == "refused" or (part.status != "succeeded" and _REFUSED.match(head)):
        return "refused"
    if part.status == "failed" and "[Request interrupted by user" in head:
        return "refused"
    if _is_denied_by_hook(part):
        return "refused"
    if _FRAMEWORK_FAILURE.match(head) and part.status != "succeeded":
        return "failed"
    if _started(part) or part.is_script:
        return "unknown"
    if (line := part.shell_line) is not None:
        return _of_line(line, part)
    if part.status == "failed":
        return "failed"
    return "succeeded" if part.reads_a_file else status_in(part, _structured(output))


def cause_of(part: ToolPart) -> str:
    """The line of a failed call's result that names the cause, or nothing if none does."""
    text = printed(part)
    if part.shell_line is not None:
        return cause_in(text)
    lines = [line for line in read_lines(text) if line.kind != "noise"]
    causes = [line for line in lines if line.kind == "cause"]
    return (
        causes[-1].text if causes and "Traceback (" in text else "".join(e.text for e in lines[:1])
    )


def printed(part: ToolPart) -> str:
    """What the tool said, taken out of any JSON around it."""
    value = _structured(part.output or "")
    if not isinstance(value, dict):
        return part.output or ""
    if part.shell_line is not None:
        streams = [value.get(key) for key in ("output", "stdout", "stderr", "error")]
        if texts := [each for each in streams if isinstance(each, str)]:
            return "\n".join(texts)
        return part.output or ""
    paths = (("error", "message"), ("errors", 0, "message"), ("errors", 0), ("error",))
    said = (dig(value, *path) for path in (*paths, ("message",), ("detail",), ("reason",)))
    return next((each for each in said if isinstance(each, str) and each), part.output or "")


def refusal_reason(part: ToolPart) -> str:
    """What the person said when they refused the call."""
    is_personal = part.status == "refused" and not _is_denied_by_hook(part)
    found = _REASON.search(part.output or "") if is_personal else None
    return found[1].strip() if found and not found[1].startswith(_CANNED_REASON) else ""


def answers_in(part: ToolPart) -> str:
    """What the person answered, if the call put questions to them."""
    if not (part.worked and part.name.endswith("AskUserQuestion")):
        return ""
    return "\n".join(_ANSWER.findall(part.output or ""))


def _structured(output: str) -> Any:
    """The object that an output is, as JSON or as Python writes one, or else None."""
    if not output.lstrip().startswith("{"):
        return None
    with suppress(ValueError, RecursionError):
        return json.loads(output)
    if len(output) <= _LONGEST_REPR and "\\" not in output:
        with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
            return literal_eval(output.strip())
    return None


def _is_denied_by_hook(part: ToolPart) -> bool:
    head = (part.output or "")[:_EDGE]
    is_ours = _STOPPED.match(head.rpartition("Script error:\n")[2]) or _STOPPED_IN_JSON.match(head)
    if is_ours and not part.reads_a_file:
        return True
    # A command that has an exit code ran, whatever it printed.
    if part.status == "succeeded" or _exit_code(part.output or "") is not None:
        return False
    if part.status == "unknown" and part.reads_a_file:
        return False
    return bool(_HOOK_DENIAL.match(head.rpartition("Script error:\n")[2]))


def _prints_a_refusal(commands: Sequence[Command], part: ToolPart) -> bool:
    """A client such as curl exits well whatever the service answers."""
    if all(each.only_looks or each.is_filter for each in commands):
        return False
    answer = _structured(_EXIT.sub("", printed(part)))
    return answer is not None and status_in(part, answer) == "failed"


def _exit_code(output: str) -> int | None:
    value = _structured(output)
    for holder in (value, dig(value, "metadata")):
        for key in ("exit_code", "returncode", "exitCode"):
            if isinstance(code := dig(holder, key), int):
                return code
    found = _EXIT.search(output[:_EDGE]) or _EXIT.search(output[-_EDGE:])
    return int(found[1] or found[2]) if found else None


def _started(part: ToolPart) -> str | None:
    """The handle of a command that is still running."""
    output = part.output or ""
    if part.shell_line is None and not part.is_script:
        return None
    if found := _RUNNING.search(output[:_EDGE]):
        return found[1]
    value = _structured(output)
    if isinstance(value, dict) and "session_id" in value and "exit_code" not in value:
        return str(value["session_id"]) if "output" in value else None
    return None


def _polled(part: ToolPart) -> str | None:
    if part.name == BACKGROUND_END:
        return part.call_id
    handles = (dig(part.input, key) for key in _HANDLES)
    return next((str(each) for each in handles if isinstance(each, str | int)), None)


def _follow_up(started: ToolPart, poll: ToolPart) -> tuple[ToolPart, bool]:
    """A running command with what a later call or notice adds to it, and whether it has ended."""
    news = poll.output or ""
    code = _exit_code(news if _structured(news) else news[:_EDGE])
    added = printed(poll.but(name=started.name, input=started.input))
    is_running = code is None or _STILL_RUNNING.search(news[:_EDGE])
    if is_running:
        added = _RUNNING.sub("", added)
    output = both_ends("\n".join(filter(None, [started.output, added])))
    if is_running:
        return started.but(output=output), False
    ending = f"Exit code: {code}\n{_EXIT.sub('', output)}"
    return started.but(output=ending, status="failed" if code else "succeeded"), True


def _of_line(line: str, part: ToolPart) -> ToolStatus:
    """An import counts a call, learns from it and vets it, and reads its output only once."""
    key = hash((line, part.status, part.output))
    if not (status := _KNOWN.get(key)):
        commands = shell.parse(line)
        status = _of_command(commands, part)
        if status == "succeeded" and _prints_a_refusal(commands, part):
            status = "unknown"
        if len(_KNOWN) >= _MOST_KNOWN:
            _KNOWN.clear()
        _KNOWN[key] = status
    return status


def _of_command(commands: Sequence[Command], part: ToolPart) -> ToolStatus:
    code = None if part.status == "succeeded" else _exit_code(part.output or "")
    has_exited_well = part.status == "succeeded" or code == 0
    unsure = [each for each in commands if each.is_masked or not has_exited_well]
    if has_exited_well and not unsure:
        return "succeeded"
    lines = list(read_lines(printed(part)))
    workers = [each for each in unsure if not (each.only_looks or each.is_filter)]
    telling = _without_logged_errors(lines) if len(workers) == 1 else lines
    if any(_shows_failure(line, unsure, commands) for line in telling):
        return "failed"
    if code == 1 and commands and _ANSWERING.fullmatch(commands[-1].program):
        if any(not each.is_masked for each in workers) and not has_kind(lines, "pass"):
            return "failed"
    elif code or (code is None and part.status == "failed" and not _only_shows(commands, lines)):
        return "failed"
    checks = [each for each in workers if not _CHORES.fullmatch(each.program)]
    if any(each.is_background for each in checks) and not has_kind(lines, "pass"):
        return "unknown"
    return "unknown" if any(_is_cut_off(each, lines) for each in checks) else "succeeded"


def _without_logged_errors(lines: Sequence[Line]) -> Sequence[Line]:
    """In a run that goes on to say that it passed, an error is only something that it logged."""
    last_pass = max((n for n, line in enumerate(lines) if line.kind == "pass"), default=0)
    return [line for n, line in enumerate(lines) if n >= last_pass or line.kind == "verdict"]


def _only_shows(commands: Sequence[Command], lines: Sequence[Line]) -> bool:
    """Whether a result that opens like an error is a file's or a log's text."""
    shows = any(each.shows_content for each in commands)
    return shows and len(lines) > 1 and all(each.only_looks for each in commands)


def _shows_failure(line: Line, unsure: Sequence[Command], commands: Sequence[Command]) -> bool:
    """Whether this line is a command's own report of a failure, and not text that one displays."""
    if line.kind not in ("cause", "verdict"):
        return False
    if line.speaker and line.speaker in (each.program for each in unsure):
        return True
    workers = [each for each in unsure if not (each.only_looks or each.is_filter)]
    written = {each.writes for each in workers}
    displays = any(
        each.shows_content and not each.is_filter and not written.intersection(each.words)
        for each in commands
    )
    if any(each.program in ("git", "gh") for each in unsure) and _CHORE_ERROR.match(line.text):
        return not displays or line.text.startswith(("fatal: ", "gh: ", "unknown "))
    if line.speaker in _SHELLS:
        return bool(workers) or not displays
    checks = [each for each in workers if not _CHORES.fullmatch(each.program)]
    return bool(checks) and (line.kind == "verdict" or not displays)


def _is_cut_off(command: Command, lines: Sequence[Line]) -> bool:
    """Whether a failure of this command could have gone unseen."""
    if command.hides_errors and not lines:
        return True
    for each in command.filters:
        if each.program == "head":
            limit = re.search(r"\d+", " ".join(each.words[1:]))
            is_full = len(lines) >= 0.7 * int(limit[0][:9] if limit else 10)
            if is_full and not (lines and lines[-1].kind == "pass") and _is_a_check(command):
                return True
        elif each.program not in ("tail", "tee", "cat") and not has_kind(lines, "pass"):
            return _is_a_check(command)
    return False


def _is_a_check(command: Command) -> bool:
    """Whether it reports at its end, so that a part of its output says little."""
    return bool(re.search(r"test|lint|check|build|vet|spec|verify|make|tsc", command.text))
