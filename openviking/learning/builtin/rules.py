"""Finds the rules that the user marked as lasting. When unsure, it leaves one out."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from openviking.domain.digests import digest
from openviking.domain.facts import words_of_user
from openviking.domain.messages import Message
from openviking.domain.text import terms, visible
from openviking.domain.trajectories import Fact

_MOST_RULES = 20
_LONGEST_RULE = 300
# A longer message is a brief or a paste. There, "always" tells how a program is to behave.
_LONGEST_REMARK = 700
_LONGEST_MESSAGE = 2000


def _pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


_NOT_THEIR_WORDS = re.compile(r"```.*?(?:```|\Z)|<([\w-]+)>.*?</\1>|^\s*>[^\n]*", re.S | re.M)
_SENTENCE_END = _pattern(
    r"(?<=[.!?])(?<!e\.g\.)(?<!i\.e\.)(?<!etc\.)(?<!!!)\s+|\n+"
    r"|(?:[,;]| -| —) (?:(?:and|but|also|so) )*(?=(?:always|never|from now on|in (?:the )?future"
    r"|going forward|next time|remember)\b[ ,:]+\w+ )(?<!on, )(?<!ber, )(?<!ard, )(?<!ure, )"
)
_LEAD_IN = _pattern(
    r"(?:(?:[-*•]|\d[.)]|ok(?:ay)?|also|and|but|so|oh|no|yes|btw|please|pls|plz|just|actually|hey"
    r"|thanks|again|important|for the (?:last|\w+th) time|(?:can|could|would) you)(?:[ ,:!]+|$))*"
)
_LASTING = (
    r"(?:from (?:now on|here on(?: out)?|this point (?:on|forward))|(?:going|moving) for?ward"
    r"|(?:in|for) (?:the |all )?future(?: (?:reference|sessions|work))?|henceforth|at all times"
    r"|(?:for )?next time|as a (?:general )?rule|in every session|once and for all)"
)
_A_RULE = (
    r"(?:(?:that'?s|this is|it'?s) )?(?:a )?(?:(?:new|standing|hard|house|general|project|team) "
    r"(?:rule|instruction|convention)|rule of thumb|our (?:policy|convention) is(?: that| to)?)"
)
_MUST = r"(?:should|must|need to|have to|has to|needs to|want(?: you)? to)"
_MEMORY = r"(?:(?:the|your|our|my) )?(?:\w+ )?@?`?(?:(?:CLAUDE|AGENTS|GEMINI)(?:\.md)?|memory)`?"
_SAVING = (
    rf"(?:(?:add|put|save|write|note|record|document)(?: (?:this|that|it|a (?:note|rule|line)))? "
    rf"(?:to|in|into) {_MEMORY}(?: file)?|(?:update|change) {_MEMORY}(?: file)?(?= (?:to|so|with)))"
)
_REMEMBER = (
    r"(?:(?:(?:one thing|something) to )?rem[ea]m?ber|keep in mind(?=[,:]| for| that)|note(?= for))"
    r"(?: for (?:next time|the future))?"
)
# What follows one of these is a rule, whatever its form.
_DECLARES = _pattern(
    rf"(?:{_SAVING}(?: (?:to (?:say|mention|note|state)|saying|so|with))?(?:[:,] ?| -| that"
    rf"| (?=\w))"
    rf"|{_A_RULE}(?:[:,]| -|(?<= is)|(?<= that)|(?<= to))|{_REMEMBER}(?: this)?[:,]"
    rf"|make it a habit to|for future reference[:,]?) *"
)
_DECLARED = _pattern(rf"[,;:(]? *(?:- )?(?:and |so )?(?:please )?(?:{_SAVING}|{_A_RULE})\)?$")
# Within a sentence, the rule is what follows one of these.
_INSIDE = _pattern(
    rf"\b(?<!said )(?<!says )(?:to|in|into|update) {_MEMORY}(?<!memory)\b[^,.]{{0,30}}?"
    rf" that (?=.*\b{_MUST}\b)"
    r"|, (?=(?:whenever|every time|each time) (?:you|we) .*\b(?:should|must|make sure)\b)"
)
_POINTS_BACK = _pattern(rf"(?:{_SAVING}|{_REMEMBER} (?:this|that)(?: {_LASTING})?)(?: please)?")
# What stands beside one of these is a rule if it tells the agent what to do.
_OPENS = _pattern(rf"(?:{_LASTING}[,:]?|{_REMEMBER}(?: to| that|(?= (?:we|i|you) ))) +")
_CLOSES = _pattern(rf"(?<! is)(?<! be)(?<! are),? {_LASTING}(?<!reference)$|, always$")
_VERBS = (
    r"(?:use|run|add|ask|keep|make|put|write|check|commit|push|pull|open|create|update|prefer"
    r"|follow|avoid|include|name|tag|pin|stage|show|tell|test|format|lint|build|rebase|merge"
    r"|squash|branch|edit|modify|change|touch|delete|remove|start|stop|read|look|call|import|log"
    r"|wrap|mock|skip|leave|give|answer|reply|respond|explain|document|sign|install|deploy|wait"
    r"|verify|confirm|mention|prefix|sort|store|bump|force|amend|hard-?code|work|do|go|let|be"
    r"|apply|generate|regenerate|rebuild|clean|place|pass|set|assume|guess|try|search|stick|list"
    r"|print|handle|validate|review|report|fix|split|define|declare|specify|disable|ignore|expose"
    r"|share|speak|talk|address|send|publish|release|suggest|propose|annotate|type|target|base)"
)
_ABSOLUTE = _pattern(
    rf"(?:(?:make sure|be sure)(?: to| that)? )?(?:(?:we|you|i) (?:{_MUST} )?|let'?s )?"
    rf"(?:always|alwyas|allways|never(?: ever| again)?|(?:don'?t|do not) ever"
    rf"|under no circumstances)(?: {_MUST})? (?:{_VERBS}|want)\b"
    rf"|(?:whenever|every ?time|each time|any ?time) (?:you|we) (?:\S+ ){{1,12}}?{_VERBS}\b"
    r"|prefer \w|(?:i|we) prefer .* (?:over|rather than|instead of) "
    rf"|(?:when|before|after|if) [^,]{{3,80}}, (?:please )?(?:always|never) {_VERBS}\b"
)
_DIRECTIVE = _pattern(
    rf"(?:only )?{_VERBS}\b|(?:don'?t|do not|we|i|all|no|when(?:ever)?|before|after|each|every) "
    rf"|.*\b(?:{_MUST}|always|never)\b"
)
# It points at something that only this conversation has.
_DANGLES = _pattern(
    r"^(?:\S+ ){0,3}?(?<!sure )(?:it|that|this|them|these|those)(?:$|[,.]| (?:one|way|like|again"
    r"|in|to|for"
    r"|first|instead|before|after|when|on|from|with)\b)|\blike (?:this|that)\b|\b(?:above|below)$"
    r"|\b(?:this|these|those) (?!repo|project|code ?base|machine|team|monorepo|workspace)\w"
    r"|\b(?:the same|so|as (?:i said|before|discussed))$|:$"
)
_PASSING = _pattern(
    r"\b(?:for now|right now|today|tomorrow|tonight|yet|while we|when (?:you'?re|you are) done"
    r"|(?:you|i) just|line \d+|in \d+ ?min\w*|option \w|the (?:first|second|third|other|last|new"
    r"|old) one"
    r"|afterwards|at the end|earlier|yesterday|we (?:did|had|discussed|talked|added|changed))\b"
)


def marked_rules(messages: Sequence[Message]) -> list[Fact]:
    found = (
        Fact(section="Preferences", subject=subject_of_rule(rule), text=rule, message=number)
        for number, text in words_of_user(messages)
        for rule in rules_in(text)
    )
    return list(islice(found, _MOST_RULES))


def subject_of_rule(text: str) -> str:
    return f"rule_{digest(text)[:10]}"


def rules_in(message: str) -> Iterator[str]:
    if len(message) > 10 * _LONGEST_MESSAGE:
        return
    text = visible(_NOT_THEIR_WORDS.sub("", message)).replace("’", "'")
    if len(text) > _LONGEST_MESSAGE:
        return
    previous = ""
    for piece in _SENTENCE_END.split(text):
        sentence = _without_lead_in(" ".join(piece.split()))
        is_question = sentence.endswith("?") and not re.search(r"(?i:(?:can|could) you)", piece)
        sentence = re.sub(r"(?:,? (?:btw|please|pls|thanks|ok))*[.?! ]*$", "", sentence)
        rule = _rule(sentence, previous, is_remark=len(text) <= _LONGEST_REMARK)
        if rule and not is_question and _stands_alone(rule):
            # A name, such as a program's, keeps its case.
            is_word = _DIRECTIVE.match(rule.partition(" ")[0] + " ") or _ABSOLUTE.match(rule)
            yield f"{rule[0].upper() if is_word else rule[0]}{rule[1:]}."
        previous = "" if rule or is_question else sentence


def _rule(sentence: str, previous: str, *, is_remark: bool) -> str:
    """The sentence without its marker, if it is marked."""
    if _POINTS_BACK.fullmatch(sentence):
        return previous if _DIRECTIVE.match(previous) else ""
    if found := _DECLARES.match(sentence):
        return _without_lead_in(sentence[found.end() :])
    if found := _DECLARED.search(sentence):
        rest = sentence[: found.start()]
        return rest if _DIRECTIVE.match(rest) and not found[0].lstrip().startswith("and") else ""
    if is_remark and (found := _INSIDE.search(sentence)):
        return sentence[found.end() :]
    rest = sentence
    while found := _OPENS.match(rest):
        rest = _without_lead_in(rest[found.end() :])
    rest = _CLOSES.sub("", rest)
    if rest != sentence:
        return rest if _DIRECTIVE.match(rest) else ""
    return sentence if is_remark and _ABSOLUTE.match(sentence) else ""


def _without_lead_in(text: str) -> str:
    found = _LEAD_IN.match(text)
    # "No" opens a rule as often as it opens a remark.
    end = found.end() if found else 0
    return text[end - 3 :] if text[:end].lower().endswith("no ") and end == 3 else text[end:]


def _stands_alone(rule: str) -> bool:
    substance = set(terms(rule)) - set(terms("always never don't ever again"))
    is_sized = len(substance) >= 2 and len(rule) <= _LONGEST_RULE
    return is_sized and not (_DANGLES.search(rule) or _PASSING.search(rule))
