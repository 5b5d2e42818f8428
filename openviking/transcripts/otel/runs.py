"""Joins each tool call with its result, and with what the spans of its run say."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import datetime

from openviking.domain.messages import Message
from openviking.transcripts.items import result
from openviking.transcripts.otel.conventions import ToolRun
from openviking.transcripts.otel.pieces import Piece, piece_of
from openviking.transcripts.otel.threads import Thread, ThreadStep
from openviking.transcripts.otel.traces import RunView

# A step, by its thread and its place in it.
Place = tuple[Thread, int]
# By call, the last run that each instrumentation recorded.
Runs = dict[Place, dict[str, ToolRun]]


def runs_by_call(threads: Sequence[Thread], runs: Sequence[RunView]) -> Runs:
    """A run belongs to the latest call with its id, or else of its tool."""
    calls: dict[tuple[str, str], dict[datetime, list[Place]]] = defaultdict(
        lambda: defaultdict(list)
    )
    for thread in threads:
        for place, (piece, call) in enumerate(thread.steps):
            if piece.tool and piece.tool.is_call:
                for name in (("id", piece.call_id), ("tool", piece.tool.name)):
                    calls[name][call.start].append((thread, place))
    times = {name: sorted(by_time) for name, by_time in calls.items()}
    found: Runs = defaultdict(dict)
    for _, style, run in sorted(runs, key=lambda each: each.tool.start):
        has_id = bool(run.call_id) and ("id", run.call_id) in times
        name = ("id", run.call_id) if has_id else ("tool", run.name)
        if earlier := bisect_right(times.get(name, []), run.start) or has_id:
            latest = calls[name][times[name][earlier - 1]]
            if len(latest) > 1:
                latest = [each for each in latest if _input_at(each) == run.arguments]
            # Calls that are alike take their runs in order.
            free = [each for each in latest if style not in found[each]]
            for chosen in free[:1] or latest[-1:]:
                found[chosen][style] = run
    return found


def _input_at(place: Place) -> object:
    tool = place[0].steps[place[1]].piece.tool
    return tool.input if tool else None


def completed(thread: Thread, runs: Runs) -> Iterator[ThreadStep]:
    """A tool's own span says whether it failed, and has the results that no model was sent."""
    answers = _answers(thread)
    answered = set(answers.values())
    for place, (piece, call) in enumerate(thread.steps):
        if not (tool := piece.tool):
            yield ThreadStep(piece, call)
            continue
        asked = answers.get(place, place)
        call_id = _stored_id(thread, asked)
        views = runs.get((thread, asked), {}).values()
        failed = any(run.failed for run in views)
        if piece.is_result and failed:
            tool = result(call_id, tool.output, is_error=True)
        message = piece.message.but(parts=(tool.but(call_id=call_id),))
        yield ThreadStep(piece._replace(message=message), call)
        outputs = [run.output for run in views if run.output is not None]
        if outputs and tool.is_open and place not in answered:
            late = result(call_id, outputs[0], failed or None)
            yield ThreadStep(piece_of(Message(role="tool", parts=()), late), call)


def _stored_id(thread: Thread, place: int) -> str:
    """Parallel calls with no ids would be given each other's results."""
    piece = thread.steps[place].piece
    return piece.call_id or ("" if piece.is_result else f"call-{place}")


def _answers(thread: Thread) -> dict[int, int]:
    """By each result's place, its call's. With no id to go by, calls are answered in order."""
    answers = {}
    waiting: dict[int, Piece] = {}
    is_new_reply = True
    latest: list[int] = []
    for place, (piece, _) in enumerate(thread.steps):
        if piece.is_result:
            named = (at for at in latest if at in waiting and _may_answer(piece, waiting[at]))
            same = [
                at
                for at, call in waiting.items()
                if piece.call_id and call.call_id == piece.call_id
            ]
            same = [at for at in same if at in latest] or same
            if (asked := next(iter(same), next(named, None))) is not None:
                answers[place] = asked
                del waiting[asked]
        elif piece.tool:
            latest = [place] if is_new_reply else [*latest, place]
            waiting[place] = piece
        is_new_reply = not piece.is_agents or (is_new_reply and not piece.tool)
    return answers


def _may_answer(answer: Piece, call: Piece) -> bool:
    return not (answer.call_id and call.call_id)
