"""What a user has forbidden, as the literal words of a call."""

import re
from collections.abc import Collection
from functools import lru_cache

from openviking.domain.patterns import regex
from openviking.domain.text import terms
from openviking.domain.trust.mentions import actions

# The words of one forbidden thing.
Ban = frozenset[str]

_PROHIBITION = regex(
    r"(?:\b(?:never|do not|don['’]t|dont|must not|should not|shouldn['’]t|avoid|stop|no longer|no"
    r"|not|instead of|rather than)\b|不要|禁止|别用)(?P<what>(?:[^,;.!?，。；]|[.,](?=\S))*)",
    re.IGNORECASE,
)
_REASON = regex(r" (?:because|since|as|so|to (?:get|fix|make)|when|if|here|again|ever|-) ")
# "Never commit without `make lint`" forbids neither.
_CONDITIONAL = regex(r"\b(?:without|unless|until|before|except|forget|skip)\b", re.IGNORECASE)
_LITERAL = regex(r"`([^`]+)`|(?<!\S)(--?[a-zA-Z][\w=-]+|\w+=\S+)")
_DOING = frozenset(terms("use run pass add set call try ever again anymore flag command option"))


@lru_cache(maxsize=4096)
def bans_in(rule: str) -> tuple[Ban, ...]:
    found: list[str] = []
    for prohibition in _PROHIBITION.finditer(rule):
        what = prohibition["what"]
        is_question = rule[prohibition.end() :].startswith(("?", "？"))
        if not (is_question or _CONDITIONAL.search(_LITERAL.sub("", what))):
            named = ["".join(each) for each in _LITERAL.findall(what)]
            found += named or _REASON.split(f"{what} ")[:1]
    bans = (frozenset(terms(each)) - _DOING for each in found)
    return tuple(filter(None, bans))


def forbids(bans: Collection[Ban], text: str, call: str) -> bool:
    """Whether a lesson advises a banned thing. A ban may name a change and the failed `call`."""
    for action in actions(text, call):
        own = set(terms(action))
        whole = own.union(terms(call))
        if any(ban <= whole and not ban.isdisjoint(own) for ban in bans):
            return True
    return False
