"""Whether an agent's instructions already say a lesson, or say the opposite.

When unsure, they do neither: to hide a needed lesson is worse than to repeat one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import lru_cache

from openviking.domain.grouping import are_alike
from openviking.domain.instructions.stances import (
    FILLER,
    NEVER,
    USE,
    Call,
    CallBan,
    calls_in,
    clauses_of,
    is_case_of,
    stance,
)
from openviking.domain.instructions.statements import SPAN, Statement, sentences_of, split_prose
from openviking.domain.phrasing import EMPTY, opens_with_condition, split_conditions
from openviking.domain.rules import overturns
from openviking.domain.text import terms, words
from openviking.domain.trust.mentions import advised

_NOT = "not"
_LOOKED_UP = 3
_NEGATION = re.compile(
    rf"(?:(?<![\w-])(?:{NEVER}|(?:no|instead of|rather than)\b)(?![-=]))", re.IGNORECASE
)
_BREAK = r"[;；]| [-–] | ?— ?"
_LAUNCHING = ("run", "exec", "npx", "bunx", "uvx")
_REASON = re.compile(r",? because .*")


class Instructions:
    def __init__(self, statements: Iterable[Statement]) -> None:
        self._bans: list[tuple[CallBan, Statement]] = []
        self._named: dict[Call, Statement] = {}
        self._ordered: list[tuple[Call, Statement]] = []
        # By a word, the wordings that have it.
        self._wordings: dict[str, list[tuple[str, Statement]]] = defaultdict(list)
        for each in statements:
            self._add(each)

    def saying(self, text: str) -> Statement | None:
        """One of the statements that between them say all of it."""
        found = [self._saying(each) for each in sentences_of(text)]
        return found[0] if found and all(found) else None

    def naming(self, text: str) -> Statement | None:
        """The statement that has its command, if it names one and nothing else."""
        calls = [call for code in SPAN.findall(text) for call in calls_in(code)]
        return self._named.get(calls[0]) if len(calls) == 1 else None

    def against(self, text: str, failed: str = "") -> Statement | None:
        """The statement that it contradicts. `failed` is the call that it is a fix for."""
        return next(self._against(text, failed), None)

    def _add(self, statement: Statement) -> None:
        if statement.is_code:
            self._named |= dict.fromkeys(calls_in(statement.text), statement)
            return
        text = statement.text
        if statement.above and re.fullmatch(
            rf"(?i){NEVER}(?:s| do(?: this)?)?\W*", statement.above[-1]
        ):
            text = f"Never {text}"
        if "`" in text or _NEGATION.search(text) or not text.isascii() or " not " in text.lower():
            said = stance(text)
            self._bans += [(ban, statement) for ban in said.bans]
            self._named |= dict.fromkeys(said.named, statement)
            self._ordered += [(call, statement) for call in said.ordered]
        for wording in _wordings(text):
            for word in _gist(wording):
                self._wordings[word].append((wording, statement))

    def _near(self, text: str) -> Iterator[tuple[str, Statement]]:
        """Those with much the same words, unless they stand under a condition that it lacks."""
        own = _gist(text)
        # One that differs in at most two of its words has one of any three.
        rarest = sorted(own - {_NOT}, key=lambda word: (len(self._wordings[word]), word))
        holders = dict.fromkeys(e for word in rarest[:_LOOKED_UP] for e in self._wordings[word])
        for wording, statement in holders:
            if are_alike(own, _gist(wording)) and _case_of(statement) <= own:
                yield wording, statement

    def _saying(self, sentence: str) -> Statement | None:
        if whole := self._with_words_of(sentence) or self._with_stance_of(sentence):
            return whole
        parts = split_prose(sentence, _BREAK)
        found = [self._with_words_of(each) or self._with_stance_of(each) for each in parts]
        return found[0] if found and all(found) else None

    def _with_words_of(self, text: str) -> Statement | None:
        """One word more may be a condition, and one word fewer may widen the rule."""
        text = _REASON.sub("", text)
        own = _gist(text)
        for wording, statement in self._near(text):
            has_code = all(code in wording for code in SPAN.findall(text))
            if has_code and _gist(wording) <= own <= _gist(wording).union(
                *map(_gist, statement.above)
            ):
                return statement
        return None

    def _with_stance_of(self, text: str) -> Statement | None:
        """For a text that says no more than which commands to use, and which not."""
        own = stance(text)
        if not own.bans:
            return None
        prose = _gist(re.sub(rf"(?i)(?<![a-z]){USE}", " ", SPAN.sub(" ", text))) - {_NOT}
        bans = {ban.call: by for ban, by in self._bans if not (ban.case or _case_of(by))}
        found = [bans.get(ban.call) for ban in own.bans]
        are_ordered = (any(is_case_of(e, call) for e, _ in self._ordered) for call in own.named)
        has_its_words = (each and prose <= _gist(each.text) for each in found)
        return found[0] if all(has_its_words) and all(are_ordered) else None

    def _against(self, text: str, failed: str) -> Iterator[Statement]:
        own = set(terms(text))
        wanted = advised_calls(text, failed)
        for ban, statement in self._bans:
            calls = list(wanted)
            if _is_replaced(ban, statement):
                chosen = {each[0] for each in stance(statement.text).ordered}
                calls += [_launched_by(each) for each in wanted if each[0] not in chosen]
            is_met = any(is_case_of(call, ban.call) for call in calls)
            holds = is_met and ban.case | _case_of(statement) <= own
            if holds and not _is_refined(ban.call, self._named):
                yield statement
        for sentence in sentences_of(text):
            yield from self._ordering_what_it_bans(sentence, wanted)
            for wording, statement in self._near(sentence):
                if overturns(sentence, wording) or _negates(sentence, wording):
                    yield statement

    def _ordering_what_it_bans(self, sentence: str, wanted: list[Call]) -> Iterator[Statement]:
        """To say how one deploys is no order to deploy, so "Never run `make deploy`" stands."""
        for ban in stance(sentence).bans:
            if ban.case or _is_refined(ban.call, wanted):
                continue
            for call, statement in self._ordered:
                is_firm = stance(statement.text).bans or {"always", "must"} & {
                    *words(statement.text)
                }
                if is_case_of(call, ban.call) and (wanted or is_firm):
                    yield statement


def advised_calls(text: str, failed: str) -> list[Call]:
    """Without what it warns against, what it says fails, and names that are no commands."""
    stances = [stance(each) for each in sentences_of(text)]
    named = {call for each in stances for call in each.named}
    ordered = {call for each in stances for call in each.ordered}
    return [
        call
        for mention in advised(text, failed)
        for call in calls_in(mention.text)
        if mention.role != "dropped" and call in (ordered if mention.role == "name" else named)
    ]


def has_negation(text: str) -> bool:
    return bool(_NEGATION.search(text))


def _negates(a: str, b: str) -> bool:
    """Whether they differ in a "not" alone, in all their words and in those outside their code."""
    ours, theirs = _gist(SPAN.sub("", a)), _gist(SPAN.sub("", b))
    return bool(ours & theirs) and ours ^ theirs == _gist(a) ^ _gist(b) == {_NOT}


def _is_replaced(ban: CallBan, statement: Statement) -> bool:
    """Whether another program takes its place, so that no way of starting it is allowed."""
    others = stance(statement.text).ordered
    is_allowed = (ban.call[0] in " ".join(each) or each[-1] in _LAUNCHING for each in others)
    return bool(others) and not any(is_allowed)


def _launched_by(call: Call) -> Call:
    """`uv run pytest` and `.venv/bin/pytest` both run `pytest`."""
    place = next((n + 1 for n, word in enumerate(call[:-1][:2]) if word in _LAUNCHING), 0)
    return (call[place].rpartition("/")[2], *call[place + 1 :])


def _is_refined(banned: Call, calls: Iterable[Call]) -> bool:
    """A rule such as "Use `pytest -n auto`, not `pytest`" forbids only the bare command."""
    return any(len(call) > len(banned) and is_case_of(call, banned) for call in calls)


def _wordings(sentence: str) -> list[str]:
    """What it says, with and without its reasons and asides, and with each choice of "a/b"."""
    parts = [sentence, *split_prose(sentence, _BREAK)]
    parts += [clause for part in parts for clause in clauses_of(part)[:1]]
    if "/" in SPAN.sub("", sentence):
        choice = r"(?<!\S)([^\W\d]+)/([^\W\d]+)(?= )"
        parts += [re.sub(choice, side, part) for part in parts for side in (r"\1", r"\2")]
    return list(dict.fromkeys(parts))


def _case_of(statement: Statement) -> frozenset[str]:
    return frozenset().union(*map(_condition, statement.above))


@lru_cache(maxsize=1024)
def _condition(heading: str) -> frozenset[str]:
    return split_conditions(heading)[0] - FILLER if opens_with_condition(heading) else frozenset()


@lru_cache(maxsize=8192)
def _gist(text: str) -> frozenset[str]:
    """Its numbers count, and one way to say "not" is as good as another."""
    return frozenset(terms(_NEGATION.sub(f"{_NOT} ", EMPTY.sub("", text)))) - FILLER
