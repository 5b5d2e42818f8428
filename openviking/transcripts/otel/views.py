"""Makes one model call of the views that several instrumentations, or attempts, gave of it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from datetime import timedelta

from openviking.transcripts.otel.calls import TracedCall
from openviking.transcripts.otel.pieces import Piece
from openviking.transcripts.otel.traces import Trace
from openviking.transcripts.otel.voices import is_same_voice

# A view is compared with this many of the latest calls that end their request as it does.
_OPEN_CALLS = 16
# How far apart two views with no end may begin, where nothing else ties them.
_MOMENT = timedelta(seconds=1)


def distinct(views: Iterable[TracedCall], traces: Mapping[str, Trace]) -> list[TracedCall]:
    """In the order in which they began."""
    groups: list[list[TracedCall]] = []
    by_ending: dict[str, list[list[TracedCall]]] = defaultdict(list)
    by_span: dict[tuple[str, str], list[TracedCall]] = {}
    # The first views of calls that the conversation went on from. One like them is a new call.
    over: set[TracedCall] = set()
    paths = {view: traces[view.trace].around(view.span) for view in views}
    for view in sorted(paths, key=lambda each: (each.start, len(paths[each]), len(each.request))):
        parent = by_span.get((view.trace, paths[view][-1].parent), [])
        recent = by_ending[_ending(view)]
        candidates = (
            e for e in reversed(recent[-_OPEN_CALLS:]) if e[0] not in over or _is_during(view, e[0])
        )
        alike = (each for each in candidates if _is_view_of(view, each))
        group = parent if _is_wrapped(view, parent) else next(alike, [])
        if not group:
            over.update(e[0] for e in groups[-_OPEN_CALLS:] if _goes_on_from(view, e[0]))
            groups.append(group)
            recent.append(group)
        group.append(view)
        by_span[view.trace, view.span] = group
    return list(map(_merged, groups))


def _ending(view: TracedCall) -> str:
    spoken = [piece.shape for piece in view.request[-3:] if not piece.is_result]
    return "".join(spoken[-1:])


def _is_during(view: TracedCall, other: TracedCall) -> bool:
    return view.start <= (other.end or other.start)


def _goes_on_from(view: TracedCall, earlier: TracedCall) -> bool:
    if view.trace != earlier.trace or not earlier.reply:
        return False
    if earlier.answer and (view.system, view.tool) == (earlier.system, earlier.tool):
        return True
    return any(map(earlier.reply[-1].is_same, view.request[-_OPEN_CALLS:]))


def _is_wrapped(view: TracedCall, parent: Sequence[TracedCall]) -> bool:
    """A model call directly inside another is that call, however each wrote its request."""
    if not parent or any(each.style == view.style for each in parent):
        return False
    outer = parent[0]
    return not (view.reply and outer.reply) or (
        _outline(view.reply) == _outline(outer.reply)
        and len(view.request) <= len(outer.request) + 1
    )


def _is_view_of(view: TracedCall, group: Sequence[TracedCall]) -> bool:
    first = _fullest(group)
    reply = next((each.reply for each in group if each.reply), [])
    if view.reply and reply and _outline(view.reply) != _outline(reply):
        return False
    if view.system and first.system and not is_same_voice(view.system, first.system):
        return False
    if view.user and first.user and view.user != first.user:
        return False
    is_other_style = all(each.style != view.style for each in group)
    sent, other = _outline(view.request), _outline(first.request)
    # An instrumentation may record only the end of the history.
    shared = min(len(sent), len(other))
    is_at_once = view.start < first.end if first.end else view.start - first.start < _MOMENT
    if sent != other and not (is_other_style and is_at_once and sent[-shared:] == other[-shared:]):
        return False
    if view.tool and first.tool and view.tool != first.tool and not is_other_style:
        return False
    if is_other_style and is_at_once:
        is_other_session = view.session and first.session and view.session != first.session
        return view.trace == first.trace or not is_other_session
    ids = zip([*view.request, *view.reply], [*first.request, *reply], strict=False)
    if any(a.call_id and b.call_id and a.call_id != b.call_id for a, b in ids):
        return False
    if view.trace != first.trace:
        return is_at_once and view.session is not None and view.session == first.session
    # A request that holds only the latest results may well be sent twice.
    return is_other_style or view.request[0].is_prompt or view.span == first.span


def _outline(pieces: Sequence[Piece]) -> list[str]:
    """Instrumentations differ in how they write a call's id, its arguments and its result."""
    return [each.tool.name if each.tool and each.tool.is_call else each.shape for each in pieces]


def _fullness(pieces: Sequence[Piece]) -> tuple[int, int]:
    return len(pieces), sum(bool(piece.call_id) for piece in pieces)


def _fullest(group: Sequence[TracedCall]) -> TracedCall:
    return max(group, key=lambda view: len(view.request))


def _merged(group: Sequence[TracedCall]) -> TracedCall:
    call = group[0]
    call.request = max((view.request for view in group), key=_fullness)
    call.reply = max((view.reply for view in group), key=_fullness)
    call.traces = list(dict.fromkeys(view.trace for view in group))
    for name in ("system", "session", "user", "tool", "agents", "offers_tools", "is_check"):
        setattr(
            call, name, next(filter(None, (getattr(v, name) for v in group)), getattr(call, name))
        )
    return call
