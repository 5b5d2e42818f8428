"""A block of text for an agent, which takes lessons while they fit its budget."""

from collections.abc import Iterable

from openviking.advice.playbook import Tip
from openviking.advice.worth import bullet
from openviking.domain.recalled import mark, without_marks
from openviking.domain.text import BYTES_PER_TOKEN, has_passed


class Block:
    def __init__(self, budget: int) -> None:
        self._budget = budget
        self._groups: dict[str, list[Tip]] = {}
        self._bytes = len(mark("")) - 1

    @property
    def tips(self) -> list[Tip]:
        return [tip for tips in self._groups.values() for tip in tips]

    @property
    def room(self) -> int:
        """In tokens."""
        return int(self._budget - self._bytes / BYTES_PER_TOKEN)

    def add(self, heading: str, tips: Iterable[Tip], *, most: int | None = None) -> list[Tip]:
        """Take each that fits, in at most `most` tokens for them all. Returns the others."""
        limit = self._budget * BYTES_PER_TOKEN
        if most is not None:
            limit = min(limit, self._bytes + most * BYTES_PER_TOKEN)
        taken = set(self.tips)
        left_out = []
        for tip in tips:
            if has_passed(tip.text) or tip in taken:
                continue
            needed = _size(bullet(tip)) + (0 if heading in self._groups else _size(heading))
            if self._bytes + needed <= limit:
                self._groups.setdefault(heading, []).append(tip)
                self._bytes += needed
                taken.add(tip)
            else:
                left_out.append(tip)
        return left_out

    def sort(self, heading: str, order: list[Tip]) -> None:
        """Steps are chosen by their worth, and must be read in their sequence."""
        self._groups.get(heading, []).sort(key=order.index)

    def remove(self, tips: Iterable[Tip]) -> None:
        gone = set(tips)
        for own in self._groups.values():
            own[:] = [tip for tip in own if tip not in gone]

    def text(self) -> str:
        groups = ([head, *map(bullet, tips)] for head, tips in self._groups.items() if tips)
        lines = [line for group in groups for line in group]
        return mark("\n".join(lines)) if lines else ""


def _size(line: str) -> int:
    """With its line break."""
    return len(without_marks(line).encode(errors="replace")) + 1
