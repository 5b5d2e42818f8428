"""Which rules the user took back, in the same session or in a later one."""

import re
from collections.abc import Iterator, Sequence
from typing import Literal

from openviking.domain.digests import digest
from openviking.domain.markdown import RULE_SECTIONS
from openviking.domain.messages import Message
from openviking.domain.own_words import own_words
from openviking.domain.sentences import LASTING, is_for_a_while, pattern, sentences, without_lead_in
from openviking.domain.text import terms
from openviking.domain.trajectories import Fact

# A sentence cancels a rule by its topic, ends what one asks for, or allows what one forbids.
_Reversal = Literal["cancels", "ends", "allows"]

_LONGEST_SENTENCE = 300

_DISMISS = r"(?:forget|scratch|scrap|strike|disregard|withdraw|retract|tak(?:e|ing) (?:\w+ )?back)"
_DROP = rf"(?:{_DISMISS}|drop|ditch|ignore|cancel|revoke|rescind|lift|remove|delete|never ?mind)"
_RULE = (
    r"(?:rules?|instructions?|requirement|restriction|ban|policy|preference"
    r"|what i (?:just )?(?:said|told you|asked|wrote)|my (?:last|previous) message)"
)
_REGRET = (
    r"(?:changed? (?:of|my) (?:mind|plans?|heart)|second thoughts?|i was wrong|i misspoke"
    r"|bad idea|just kidding|after all|reconsidered|rethought)"
)
_NO_LONGER = (
    r"(?:no longer|any ?more|any longer|no more|(?:stop|quit)(?:ped)?(?= \w+ing)|got rid of"
    r"|(?:mov|switch|migrat)(?:ed|ing) (?:away |over )?(?:from|off)|done with"
    r"|(?:dropp|ditch|abandon|retir|replac)(?:ed|ing))"
)
_IS_OVER = (
    r"(?:is|was|are) (?:gone|off|over|dead|obsolete|outdated|wrong|dropped|lifted|cancell?ed"
    r"|withdrawn|a mistake)"
)
_NOT = r"(?:not|never|no|dont|\w+n't|avoid|stop|skip)"
_MAY = r"(?:you (?:can|may)(?!'| not| stop)|feel free|go ahead)"
_IS_FINE = r"(?:is|are|'s|'re) (?:now )?(?:fine|ok(?:ay)?|allowed)"

_CANCELS = pattern(
    rf"(?<!n't )(?<!not )(?<!never )(?<!dont )\b{_DROP}\b.*\b{_RULE}\b"
    rf"|^(?:forget about|i take back|{_DROP} the .* (?:thing|bit|part)\b)"
    rf"|\b{_RULE}\b.*\b(?:no longer|any ?more|{_IS_OVER})"
)
# "You don't run the tests anymore" and "the tests no longer run" are complaints.
_DECIDES = pattern(r"^(?:we|i|let's|don'?t|do not|no|stop|quit)\b|need|have to|requir|can stop")
_CHANGES = pattern(rf"\b(?:actually|{LASTING}|{_REGRET})\b")
_BARE = pattern(rf"\b(?:{_DISMISS}|{_REGRET}|ignore that|{_DROP} .*{_RULE}|{_RULE} .*{_IS_OVER})\b")
_BALKS = pattern(
    rf"\b(?:actually|wait|hmm+)\b.*\b{_NOT}\b|\b(?:let's not|never ?mind|nvm|cancel that)"
)
_CLAUSE_END = pattern(r"[,;:] | [-–—] | (?:because|since|so|but)\b")
# Neither of these says which rule is meant.
_CUES = pattern(
    rf"\b(?:{_DROP}|{_RULE}|{_REGRET}|{LASTING}|{_NO_LONGER}|{_IS_OVER}|{_MAY}|{_IS_FINE})\b"
)
_FILLER = frozenset(
    terms(
        """always never ever not no don't dont doesn't isn't won't avoid stop need bother use add
        write run want actually wait hmm oh ok okay sorry well let's now again earlier previous
        last one thing bit part apply required necessary gave said told all nvm entirely really
        here repo project each every"""
    )
)


def standing(facts: Sequence[Fact], messages: Sequence[Message]) -> list[Fact]:
    """The facts that the user did not take back, after the words that may end an earlier rule.

    Those words are kept for the profile to judge, since that rule may not be learned yet.
    """
    kept = list(facts)
    endings: list[Fact] = []
    previous = 0
    for number, text in own_words(messages):
        said = _sentences(text)
        for place, sentence in enumerate(said):
            rules = [each for each in kept if _is_before(each, number, said[place:])]
            gone = [each for each in rules if takes_back(sentence, each.text)]
            if rules and _is_bare(sentence, said, messages[previous : number - 1]):
                gone += _meant_by(sentence, rules, previous)
            kept = [each for each in kept if each not in gone]
            # An earlier session may have stated the same rule.
            endings += [each.but(text="", about="", message=number) for each in gone]
            if any(_reversals(sentence)):
                endings.append(_ending(sentence, number))
        previous = number
    return [*endings, *kept]


def opens_with_retraction(messages: Sequence[Message]) -> bool:
    """Whether the user's first words take back the last ones of the archive before."""
    said = _sentences(next((text for _, text in own_words(messages)), ""))
    return bool(said) and _is_bare(said[0], said, ())


def retraction_of(earlier: Sequence[Message], messages: Sequence[Message]) -> list[Fact]:
    """What ends the rules in the user's last words of `earlier`, if `messages` open that way."""
    last = list(own_words(earlier))[-1:]
    if not last:
        return []
    number, text = next(own_words(messages))
    said = _sentences(text)
    if not _is_bare(said[0], said, earlier[last[0][0] :]):
        return []
    marked = pattern(rf"\b(?:always|never|remember|{LASTING})\b")
    rules = filter(marked.search, _sentences(last[0][1]))
    return [_ending(f"Forget the rule: {rule}", number) for rule in rules]


def takes_back(sentence: str, rule: str) -> bool:
    """Whether the sentence names the rule, and cancels it or says the opposite for good."""
    wanted, *forbidden = re.split(rf"(?i)\b(?:{_NOT}|instead of|rather than)\b", rule, maxsplit=1)
    topic = _topic(rule)
    for reversal, spoken in _reversals(sentence):
        if reversal == "cancels" and topic and (spoken <= topic or topic <= spoken):
            return True
        if reversal == "ends" and spoken <= _topic(wanted):
            return True
        if reversal == "allows" and forbidden and spoken in (topic, _topic(forbidden[0])):
            return True
    return False


def _sentences(text: str) -> list[str]:
    return [each.whole for each in sentences(text) if len(each.whole) <= _LONGEST_SENTENCE]


def _reversals(sentence: str) -> Iterator[tuple[_Reversal, set[str]]]:
    """Each way in which it goes back on something, with the words for that thing."""
    if is_for_a_while(sentence) or sentence.endswith("?"):
        return
    for clause in (without_lead_in(each.strip()) for each in _CLAUSE_END.split(sentence)):
        reversal = _reversal(clause, sentence)
        # "From a to b" ends only the first.
        spoken = _topic(re.sub(r"(\b(?:from|off|replaced) .*) (?:to|with) .*", r"\1", clause))
        if reversal == "cancels":
            spoken = spoken or _topic(sentence)
        if reversal and spoken:
            yield reversal, spoken


def _reversal(clause: str, sentence: str) -> _Reversal | None:
    def has(words: str) -> bool:
        return bool(re.search(rf"(?i)(?:\b|(?='))(?:{words})\b", clause))

    is_change = _CHANGES.search(sentence)
    if _CANCELS.search(clause):
        return "cancels"
    if _DECIDES.search(clause) and (has(_NO_LONGER) or (is_change and has("don'?t|not|no need"))):
        return None if has("forget|ignore") else "ends"
    # "You can push now" is leave for once.
    if (has(_MAY) and (is_change or has("again"))) or (has(_IS_FINE) and (is_change or has("now"))):
        return "allows"
    return None


def _is_bare(sentence: str, said: Sequence[str], since: Sequence[Message]) -> bool:
    """Whether it takes back the last thing said, with no word of what that was."""
    if is_for_a_while(sentence) or re.search(rf"(?i){_NOT} {_DROP}", sentence):
        return False
    if any(any(_reversals(each)) for each in said):
        return False
    if any(_BARE.search(each) and not _topic(each) for each in _CLAUSE_END.split(sentence)):
        return True
    # Once the agent has acted or asked, "wait, don't do that" is about that.
    has_moved_on = any(each.tools or each.text.rstrip().endswith("?") for each in since)
    return bool(_BALKS.search(sentence)) and not has_moved_on and not _topic(sentence)


def _meant_by(sentence: str, rules: Sequence[Fact], previous: int) -> list[Fact]:
    """The rules of the latest message that has any, if it is near or the sentence says "rule"."""
    latest = rules[-1].message
    if latest < previous and not re.search(r"(?i)\b(?:rule|instruction)", sentence):
        return []
    meant = [each for each in rules if each.message == latest]
    return meant[-1:] if re.search(r"(?i)\blast (?:one|rule|bit|part)", sentence) else meant


def _is_before(fact: Fact, number: int, rest: Sequence[str]) -> bool:
    """Whether it is a rule that was stated ahead of `rest`, which ends message `number`."""
    if not fact.text or fact.section not in RULE_SECTIONS or fact.message > number:
        return False
    topic = _topic(fact.text)
    return fact.message < number or all(2 * len(topic & _topic(e)) < len(topic) for e in rest)


def _ending(words: str, number: int) -> Fact:
    subject = f"ending_{digest(words)[:10]}"
    return Fact(section="Preferences", subject=subject, text="", about=words, message=number)


def _topic(text: str) -> set[str]:
    return set(terms(_CUES.sub(" ", text))) - _FILLER
