"""Whether a bullet that a person typed rewords a lesson, and whether it keeps its meaning."""

from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from openviking.domain.edits import REFUSING, decisive
from openviking.domain.lessons import Lesson
from openviking.domain.patterns import regex
from openviking.domain.phrasing import EMPTY
from openviking.domain.text import terms

# A bullet rewords a lesson if they are this alike.
_REWORDED = 0.5
# In the lesson's own place, it is enough to have this many of its words.
_WORDS_IN_PLACE = 2
# A reworded bullet is looked for this many changed bullets away, among its likeliest few.
_REACH, _LIKELIEST = 30, 3
_SAME_MEANING = 0.5
_NEGATING = frozenset(terms("not no never t cannot avoid")) | REFUSING
_LITERAL = regex(r"`([^`]+)`|“([^”]+)”")


def share_kept(new: str, old: str) -> float:
    """The share of the words of `old` that `new` has too."""
    theirs = _stems(old)
    return len(theirs & _stems(new)) / len(theirs) if theirs else 0


def keeps_meaning(new: str, old: str) -> bool:
    """Whether what supported `old` still supports its rewording. When unsure, it does not."""
    ours, theirs = _turning(new), _turning(old)
    # A new number or flag only adds detail.
    added = {each for each in ours - theirs if each.isalpha()}
    literals = [code or quote for code, quote in _LITERAL.findall(old)]
    if added or not theirs <= ours or not all(each in new for each in literals):
        return False
    return new == old or max(share_kept(new, old), share_kept(old, new)) >= _SAME_MEANING


def rewordings(old: Sequence[Lesson], new: Sequence[Lesson]) -> Iterator[tuple[int, int]]:
    """The ids of each new bullet and of a lesson that it may reword, the likeliest pair first."""
    for likeness, bullet, lesson in sorted(_likenesses(old, new), reverse=True):
        if likeness >= _REWORDED:
            yield bullet, lesson


def has_words_of(bullet: Lesson, lesson: Lesson) -> bool:
    return len(_stems(bullet.text) & _stems(lesson.text)) >= _WORDS_IN_PLACE


def _stems(text: str) -> set[str]:
    return set(terms(EMPTY.sub("", text)))


def _turning(text: str) -> set[str]:
    """One way to say "not" is as good as another, and a condition needs no "if"."""
    found = decisive(text) | REFUSING.intersection(terms(text))
    return {"not" if each in _NEGATING else each for each in found} - {"if"}


def _likenesses(old: Sequence[Lesson], new: Sequence[Lesson]) -> Iterator[tuple[float, int, int]]:
    def pairs(lesson: Lesson) -> set[str]:
        return {lesson.text[n : n + 2] for n in range(min(len(lesson.text), 1000))}

    known = [(pairs(other), other) for other in old]
    for position, lesson in enumerate(new):
        ours = pairs(lesson)
        middle = position * len(old) // len(new)
        near = known[max(0, middle - _REACH) : middle + _REACH]
        near.sort(key=lambda each: -len(ours & each[0]) / len(ours | each[0]))
        for _, other in near[:_LIKELIEST]:
            yield _likeness(lesson.text[:600], other.text[:600]), lesson.id, other.id


def _likeness(a: str, b: str) -> float:
    """Each has the other's words in any order, or one has them and the letters line up."""
    least, most = sorted((share_kept(a, b), share_kept(b, a)))
    return max(least, min(most, SequenceMatcher(None, b, a, autojunk=False).ratio()))
