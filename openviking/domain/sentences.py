"""A user's words as sentences, each with the condition under which it was said."""

import re
from collections.abc import Iterator
from typing import NamedTuple


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


LASTING = (
    r"(?:from (?:now on|here on(?: out)?|this point (?:on|forward))|(?:going|moving) for?ward"
    r"|(?:in|for) (?:the |all )?future(?: (?:reference|sessions|work))?|henceforth|at all times"
    r"|(?:for )?next time|as a (?:general )?rule|in every session|once and for all)"
)
CONDITION = (
    rf"(?!{LASTING}|for the (?:last|\w+th) time|in (?:general|fact|short)\b|on second thought)"
    r"(?:(?:only|just|except) )?(?:in|inside|within|outside|on|at|for|under|with|without|during"
    r"|when|whenever|where|wherever|if|unless|until|while|once|before|after|as long as|regarding"
    r"|(?:every|each|any) ?time) (?:[^,:;]|, (?=\w+,? (?:and|or) (?!always|never))){2,100}?"
    r"(?<! is)(?<! was)"
)
_LEAD_IN = pattern(
    r"(?:(?:[-*•]|\d[.)]|ok(?:ay)?|also|and|but|so|oh|no|yes|btw|please|pls|plz|just|actually|hey"
    r"|thanks|again|important|note(?=:)|by the way|one more thing|anyway|in general"
    r"|for the (?:last|\w+th) time|(?:can|could|would) you)(?:[ ,:!]+|$))*"
)
_END = pattern(r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!etc\.)(?<!!!)\s+|(?<=[。！？])")
# "When the toggle is off never send it" tells how a program is to behave.
_CONDITIONED = pattern(
    rf"({LASTING},? )?(?!(?:when|if) (?:the|an?) [^,:]*$)({CONDITION})"
    r"(?:[,:;] | [-–—] |:$| (?=(?:we |you )?(?:always|never) ))"
)
# It is no sentence of its own, but narrows the one before.
_AFTERTHOUGHT = pattern(
    r"\(?(?:but |well,? )?(?:unless|except|at least|(?:only|just) (?:in|on|for|when|if|until|while"
    r"|during|this|today)|(?:that|this|it)(?:'s| is| (?:only )?(?:applies|goes|holds)) "
    r"(?:only|just|for|to|in))\b[^,]*(?:, though)?\W*$|for [^,]* only\W*$"
)
_WORK = r"(?:task|job|ticket|issue|pr|pull request|change|fix|session|chat|conversation|run|demo)"
_FOR_SOME_TIME = (
    r"\b(?:for now|right now|for the (?:moment|time being|rest of|next|duration)|today|tomorrow"
    r"|tonight|temporarily|this (?:once|time|one|week|morning|afternoon|evening|sprint)"
    r"|just once|one-off|until further)\b"
)
_FOR_A_WHILE = pattern(
    rf"{_FOR_SOME_TIME}|\b(?:(?:this|current) (?:\w+ )?{_WORK}"
    r"|(?:only|just) (?:for|in|on|during) this(?! repo| project| code))\b|^until "
)


class Sentence(NamedTuple):
    text: str
    # Such as "in the mobile app": its own opening, a list's heading, or that of the rule before.
    condition: str = ""

    @property
    def whole(self) -> str:
        return with_condition(self.text, self.condition)


def sentences(text: str) -> Iterator[Sentence]:
    heading = ""
    for paragraph in re.split(r"(?<!:)\n\s*\n", text):
        carried = ""
        for line in paragraph.splitlines():
            for piece in _pieces(line):
                own, rest = _split_condition(piece)
                if own and not rest:
                    heading = own
                    continue
                is_fresh = own or re.search(LASTING, rest, re.IGNORECASE)
                condition = own if is_fresh else carried
                sentence = Sentence(rest, ", ".join(filter(None, (heading, condition))))
                yield sentence
                carried = _carried(sentence.text, condition)
            carried = carried if is_for_a_while(carried) else ""
        heading = heading if re.search(r"(?m)^\s*(?:[-*•]|\d)", text) is None else ""


def is_for_a_while(text: str) -> bool:
    """Whether it limits itself to the work at hand, or to some days."""
    return bool(_FOR_A_WHILE.search(re.sub(r"(?i)not (?:just|only) (?:for )?this \w+", "", text)))


def is_for_some_time(text: str) -> bool:
    return bool(re.search(_FOR_SOME_TIME, text, re.IGNORECASE))


def with_condition(rule: str, condition: str) -> str:
    if not condition:
        return rule
    is_plain_word = re.match(r"[A-Z][a-z']+ ", rule)
    return f"{condition}, {rule[0].lower() + rule[1:] if is_plain_word else rule}"


def without_lead_in(text: str) -> str:
    found = _LEAD_IN.match(text)
    # "No" opens a rule as often as it opens a remark.
    end = found.end() if found else 0
    return text[end - 3 :] if text[:end].lower().endswith("no ") and end == 3 else text[end:]


def _pieces(line: str) -> list[str]:
    pieces: list[str] = []
    for piece in filter(None, _END.split(" ".join(line.split()))):
        if pieces and _AFTERTHOUGHT.match(piece):
            pieces[-1] = f"{pieces[-1].rstrip('.!')}, {piece[0].lower()}{piece[1:]}"
        else:
            pieces.append(piece)
    return pieces


def _split_condition(piece: str) -> tuple[str, str]:
    bare = without_lead_in(piece)
    if not (found := _CONDITIONED.match(bare)):
        return "", piece
    rest = bare[found.end() :]
    return found[2], rest and (found[1] or "") + rest


def _carried(text: str, condition: str) -> str:
    """What the next sentence is said under, unless it says otherwise."""
    if is_for_a_while(condition):
        return condition
    if re.match(r"(?i)(?:just |only )?(?:for|in|on|during) ", text) and is_for_a_while(text):
        return "for now"
    return condition if re.match(r"(?i)(?:we |you )?(?:always|never|use|don't) ", text) else ""
