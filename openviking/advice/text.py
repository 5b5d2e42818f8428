"""A block of text for an agent, which takes lessons while they fit its budget."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from openviking.advice.lessons import ReadLesson
from openviking.domain.recalled import mark, without_marks
from openviking.domain.text import BYTES_PER_TOKEN

# A lesson with no more sources than this says so.
_THIN_SUPPORT = 2

# The lines above a group of lessons. Neighbouring groups write the lines that they share once.
Heading = tuple[str, ...]


class Block:
    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._groups: dict[Heading, list[ReadLesson]] = {}
        self._orders: dict[Heading, Sequence[ReadLesson]] = {}
        self._bytes = len(mark("")) - 1

    @property
    def lessons(self) -> list[ReadLesson]:
        return [lesson for lessons in self._groups.values() for lesson in lessons]

    @property
    def room(self) -> int:
        """In tokens."""
        return int(self._budget - self._bytes / BYTES_PER_TOKEN)

    def reserve(self, heading: Heading, order: Sequence[ReadLesson]) -> None:
        """Give a group its place, and its lessons their order, whichever are chosen first."""
        self._groups.setdefault(heading, [])
        self._orders[heading] = order

    def add(
        self, heading: Heading, lessons: Iterable[ReadLesson], *, most: int | None = None
    ) -> list[ReadLesson]:
        """Take each that fits, in at most `most` tokens for them all. Returns the others."""
        limit = self._budget * BYTES_PER_TOKEN
        if most is not None:
            limit = min(limit, self._bytes + most * BYTES_PER_TOKEN)
        taken = set(self.lessons)
        left_out = []
        for lesson in lessons:
            if lesson in taken:
                continue
            needed = _size([*self._unwritten(heading), _bullet(lesson)])
            if self._bytes + needed <= limit:
                self._groups.setdefault(heading, []).append(lesson)
                self._bytes += needed
                taken.add(lesson)
            else:
                left_out.append(lesson)
        return left_out

    def remove(self, lessons: Collection[ReadLesson]) -> None:
        for own in self._groups.values():
            own[:] = [lesson for lesson in own if lesson not in lessons]
        self._bytes = len(mark("")) - 1 + _size(self._lines())

    def text(self) -> str:
        body = "\n".join(self._lines()).lstrip("\n")
        return mark(body) if body else ""

    def _lines(self) -> Iterator[str]:
        written: Heading = ()
        for heading, lessons in self._groups.items():
            if not lessons:
                continue
            yield from heading[_in_common(heading, written) :]
            written = heading
            order = self._orders.get(heading, lessons)
            yield from map(_bullet, sorted(lessons, key=order.index))

    def _unwritten(self, heading: Heading) -> Heading:
        filled = (other for other, lessons in self._groups.items() if lessons)
        return heading[max((_in_common(heading, other) for other in filled), default=0) :]


def _bullet(lesson: ReadLesson) -> str:
    """A person's word needs no support, and 0 means that the support is not known."""
    is_observed = lesson.kind in ("step", "condition", "pitfall") and not lesson.protected
    if is_observed and 0 < lesson.support <= _THIN_SUPPORT:
        return f"- {lesson.text} (seen only {'once' if lesson.support == 1 else 'twice'})"
    if lesson.kind == "routine" and lesson.support > 1 and not lesson.is_published:
        return f"- {lesson.text} (in {lesson.support} sessions)"
    is_as_written = lesson.protected and not lesson.is_from_comments
    if lesson.kind == "rule" and is_as_written and (case := lesson.editing or lesson.words):
        # Two rules may ask for opposite things, each for its own files or topic.
        return f"- {lesson.text} (for: {case})"
    return f"- {lesson.text}"


def _in_common(a: Heading, b: Heading) -> int:
    """How many first lines they share."""
    shared = 0
    while shared < min(len(a), len(b)) and a[shared] == b[shared]:
        shared += 1
    return shared


def _size(lines: Iterable[str]) -> int:
    """With their line breaks."""
    return sum(len(without_marks(line).encode(errors="replace")) + 1 for line in lines)
