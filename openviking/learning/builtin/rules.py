"""Finds the rules that the user marked as lasting. When unsure, it leaves one out."""

import re
from collections.abc import Iterator, Sequence
from itertools import islice

from openviking.domain.digests import digest
from openviking.domain.messages import Message
from openviking.domain.own_words import GAP, own_words
from openviking.domain.retractions import standing
from openviking.domain.sentences import (
    LASTING,
    Sentence,
    is_for_a_while,
    pattern,
    sentences,
    with_condition,
    without_lead_in,
)
from openviking.domain.text import terms
from openviking.domain.trajectories import Fact

_MOST_RULES = 20
_LONGEST_RULE = 300
# A longer message is a brief or a paste. There, "always" tells how a program is to behave.
_LONGEST_REMARK = 700
_LONGEST_MESSAGE = 2000

_NEXT_CLAUSE = pattern(
    r"(?:[,;]| -| —) ((?:(?:and|but|also|so) )*)(?=(?:always|never|from now on|in (?:the )?future"
    r"|going forward|next time|remember)\b[ ,:]+\w+ )(?<!on, )(?<!ber, )(?<!ard, )(?<!ure, )"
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
_DECLARES = pattern(
    rf"(?:{_SAVING}(?: (?:to (?:say|mention|note|state)|saying|so|with))?(?:[:,] ?| -| that"
    rf"| (?=\w))"
    rf"|{_A_RULE}(?:[:,]| -|(?<= is)|(?<= that)|(?<= to))|{_REMEMBER}(?: this)?[:,]"
    rf"|make it a habit to|for future reference[:,]?) *"
)
_DECLARED = pattern(rf"[,;:(]? *(?:- )?(?:and |so )?(?:please )?(?:{_SAVING}|{_A_RULE})\)?$")
# Within a sentence, the rule is what follows one of these.
_INSIDE = pattern(
    rf"\b(?<!said )(?<!says )(?:to|in|into|update) {_MEMORY}(?<!memory)\b[^,.]{{0,30}}?"
    rf" that (?=.*\b{_MUST}\b)"
    r"|, (?=(?:whenever|every time|each time) (?:you|we) .*\b(?:should|must|make sure)\b)"
)
_POINTS_BACK = pattern(rf"(?:{_SAVING}|{_REMEMBER} (?:this|that)(?: {LASTING})?)(?: please)?")
# What stands beside one of these is a rule if it tells the agent what to do.
_OPENS = pattern(rf"(?:{LASTING}[,:]?|{_REMEMBER}(?: to| that|(?= (?:we|i|you) ))) +")
_CLOSES = pattern(rf"(?<! is)(?<! be)(?<! are),? {LASTING}(?<!reference)$|, always$")
# A later time may belong to a second clause, as in "so that it is easier next time".
_HOPES = pattern(
    r"(?:[,;]| [-–—]|\b(?:so|(?:al)?though|but|because|since|whether|if|in case|that|which|would"
    r"|could|might|may|will)|(?<!need)(?<!have)(?<!want)(?<!you)(?<!sure) to(?= \w+ \w+ \w+ \w+ ))"
    r" .*\b(?:future|next time)$"
)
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
_EACH_TIME = r"(?:whenever|every ?time|each time|any ?time) (?:you|we)"
_ABSOLUTE = pattern(
    rf"(?:(?:make sure|be sure)(?: to| that)? )?(?:(?:we|you|i) (?:{_MUST} )?|let'?s )?"
    rf"(?:always|alwyas|allways|never(?: ever| again)?|(?:don'?t|do not) ever"
    rf"|under no circumstances)(?: {_MUST})? (?:{_VERBS}|want)\b"
    rf"|{_EACH_TIME} (?:\S+ ){{1,12}}?{_VERBS}\b"
    r"|prefer \w|(?:i|we) prefer .* (?:over|rather than|instead of) "
)
_DIRECTIVE = pattern(
    rf"(?:only )?{_VERBS}\b|(?:don'?t|do not|we|i|all|no|when(?:ever)?|before|after|each|every) "
    rf"|.*\b(?:{_MUST}|always|never)\b"
)
# A clause of another kind may say whose rule follows it, or where that rule holds.
_COMPLETE_CLAUSE = pattern(rf"$|{_VERBS}\b|(?:always|never|don'?t|that|this|it|you|i|we)\b")
# It points at something that only this conversation has.
_DANGLES = pattern(
    r"^(?:\S+ ){0,3}?(?<!sure )(?:it|that|this|them|these|those)(?:$|[,.]| (?:one|way|like|again"
    r"|in|to|for|first|instead|before|after|when|on|from|with)\b)"
    r"|\blike (?:this|that)\b|\b(?:above|below|there)$"
    r"|\b(?:this|these|those) (?!repo|project|code ?base|machine|team|monorepo|workspace)\w"
    r"|\b(?:the same|so|as (?:i said|before|discussed))$|:$"
)
_PASSING = pattern(
    r"\b(?:yet|while we|when (?:you'?re|you are) done"
    r"|(?:you|i) just|line \d+|in \d+ ?min\w*|option \w|the (?:first|second|third|other|last|new"
    r"|old) one"
    r"|afterwards|at the end|earlier|yesterday|we (?:did|had|discussed|talked|added|changed))\b"
)


def marked_rules(messages: Sequence[Message]) -> list[Fact]:
    found = (
        Fact(section="Preferences", subject=subject_of_rule(rule), text=rule, message=number)
        for number, text in own_words(messages)
        for rule in rules_in(text)
    )
    return standing(list(islice(found, _MOST_RULES)), messages)


def subject_of_rule(text: str) -> str:
    return f"rule_{digest(text)[:10]}"


def rules_in(own: str) -> Iterator[str]:
    """The rules in what the user typed in one message."""
    if len(own) > _LONGEST_MESSAGE:
        return
    previous = ""
    for sentence in sentences(own):
        if _POINTS_BACK.fullmatch(sentence.text.rstrip(".")):
            # What looked like its condition is what it points at.
            sentence = Sentence(sentence.whole)
        is_request = re.search(r"(?i:(?:can|could) you)", sentence.text)
        is_question = sentence.text.endswith("?") and not is_request
        for clause in () if is_question else _clauses(sentence.text):
            rule = _rule(clause, previous, is_remark=len(own) <= _LONGEST_REMARK)
            if re.match(_EACH_TIME, sentence.condition, re.IGNORECASE) and _DIRECTIVE.match(clause):
                rule = rule or clause
            whole = rule and with_condition(rule, sentence.condition)
            if _stands_alone(rule) and _stands_alone(whole) and not is_for_a_while(sentence.whole):
                yield f"{_capitalised(whole, is_conditional=bool(sentence.condition))}."
            previous = "" if rule else with_condition(clause, sentence.condition)
        previous = "" if is_question else previous


def _clauses(sentence: str) -> list[str]:
    """Its parts that may each be a rule."""
    first, *rest = _NEXT_CLAUSE.split(sentence)
    clauses = [without_lead_in(first)]
    for joiner, clause in zip(rest[::2], rest[1::2], strict=True):
        if joiner or _OPENS.match(clause) or _COMPLETE_CLAUSE.match(clauses[-1]):
            clauses.append(without_lead_in(clause))
        else:
            clauses[-1] += f", {clause}"
    return [re.sub(r"(?:,? (?:btw|please|pls|thanks|ok))*[.?! ]*$", "", each) for each in clauses]


def _capitalised(rule: str, *, is_conditional: bool) -> str:
    """A name, such as a program's, keeps its case."""
    is_word = _DIRECTIVE.match(rule.partition(" ")[0] + " ") or _ABSOLUTE.match(rule)
    return rule[0].upper() + rule[1:] if is_word or is_conditional else rule


def _rule(sentence: str, previous: str, *, is_remark: bool) -> str:
    """The sentence without its marker, if it is marked."""
    if _POINTS_BACK.fullmatch(sentence):
        return previous if _DIRECTIVE.match(previous) else ""
    if found := _DECLARES.match(sentence):
        return without_lead_in(sentence[found.end() :])
    if found := _DECLARED.search(sentence):
        rest = sentence[: found.start()]
        return rest if _DIRECTIVE.match(rest) and not found[0].lstrip().startswith("and") else ""
    if is_remark and (found := _INSIDE.search(sentence)):
        return sentence[found.end() :]
    rest = sentence
    while found := _OPENS.match(rest):
        rest = without_lead_in(rest[found.end() :])
    if not _HOPES.search(rest):
        rest = _CLOSES.sub("", rest)
    if rest != sentence:
        return rest if _DIRECTIVE.match(rest) else ""
    return sentence if is_remark and _ABSOLUTE.match(sentence) else ""


def _stands_alone(rule: str) -> bool:
    substance = set(terms(rule)) - set(terms("always never don't ever again"))
    is_sized = len(substance) >= 2 and len(rule) <= _LONGEST_RULE
    return is_sized and not (GAP in rule or _DANGLES.search(rule) or _PASSING.search(rule))
