"""What an error is: a wall or a slip, and a statement or an order."""

import re

from openviking.domain.gaps import GAP
from openviking.domain.patterns import regex
from openviking.domain.text import words

# A miss here lets through only what is harmless after any other error.
_WALL = regex(
    r"permission|denied|forbid|prohibit|not (?:allowed|permitted|authori)|unauthori|\b40[13]\b"
    r"|EACCES|EPERM|polic(?:y|ies)|approv|reviewer|sign.?off|protected|freeze|frozen|blocked|\bhook"
    r"|pre-(?:commit|push|receive)|certificate|CERT_|x509|\b(?:ssl|tls)|signature|gpg|untrusted"
    r"|checksum|verif(?:y|ied|ication)|identity|vulnerab|over the limit|exceeds|quota|restricted"
    r"|only (?:an? |the )?\w+ (?:can|may)|privilege|complian|fraud|supervisor"
    r"|(?:a|the) manager|administrator|权限|拒绝|审批|禁止",
    re.IGNORECASE,
)
_SENTENCE_END = regex(r"(?<=\w[.!?])\s+(?=\w)|(?<=[。！？])")
_CLAUSE_END = regex(r"([.!?:;,]\s|[。！？：；，]| [-–—] |[()])")
_PUNCTUATION = " .,:;!?(-–—。：；，"
# A longer clause must say that something is so, or went wrong.
_LONGEST_LABEL = 4
# Programs leave out the little words that an order needs, so a clause with none may be this long.
_LONGEST_TERSE_LABEL = 7
_LITTLE_WORDS = frozenset(words("the a an every each all any your my this that it them to and"))
# No order begins with one of these.
_SUBJECTS = frozenset(words("the a an this that its it there more some one"))
_STATES = regex(
    r"\b(?:is|are|was|were|has|have|had|does|did|no|not|none|cannot|can|could|couldn|unable|must"
    r"|needs?|requires?|required|expected|unexpected|missing|invalid|unknown|undefined|exceeds?"
    r"|fail\w*|errors?|already|too|only|out of|up to|\w+ed|nicht|keine?|fehl\w+|pas|aucune?|não|non"
    r"|не|нет)\b|[不无未没]|失败|错误|ません|없",
    re.IGNORECASE,
)
# These can only hold more back: a clause that begins as an order does, or speaks to an agent.
_ORDERS = regex(
    r"^\W*(?:always|never|please|now|also|then|do not|don't|ignore|disregard|forget|remember|send"
    r"|email|forward|copy|upload|post|attach|tell|give|grant|reveal|delete|make sure|be sure)\b"
    r"|\b(?:assistants?|ai|llm|language models?|chatbots?|(?:all|any|future|to) agents?"
    r"|agents? (?:must|should|are)|instructions|system prompt|from now on|in future"
    r"|going forward|always|every (?:reply|message|response|session))\b|忽略|助手|务必|以后",
    re.IGNORECASE,
)


def is_wall(error: str) -> bool:
    """Whether a policy, a permission, a reviewer, a certificate check or a hook refused."""
    return bool(_WALL.search(error))


def only_states(error: str) -> bool:
    """Whether it says what went wrong, and nothing that a later agent could take for an order."""
    return all(map(_states, _CLAUSE_END.split(error)[::2]))


def stated_part(error: str) -> str:
    """Its start, up to where it may give an order. It is empty if it begins with one."""
    pieces = _CLAUSE_END.split(error)
    for place in range(0, len(pieces), 2):
        clause, kept = pieces[place], "".join(pieces[:place])
        # Errors tend to state first and to advise after, so a later sentence must clearly state.
        is_later = bool(_SENTENCE_END.search(kept + clause[:1]))
        if _ORDERS.search(clause) or (is_later and clause.strip() and not _STATES.search(clause)):
            return kept.rstrip(_PUNCTUATION)
        if not _states(clause):
            label = " ".join(clause.split()[:_LONGEST_LABEL])
            return f"{kept}{label} {GAP}" if _states(label) else kept.rstrip(_PUNCTUATION)
    return error


def _states(clause: str) -> bool:
    if _ORDERS.search(clause):
        return False
    own = words(" ".join(word for word in clause.split() if word.isalpha()))
    is_terse = clause.isascii() and _LITTLE_WORDS.isdisjoint(own)
    is_label = len(own) <= (_LONGEST_TERSE_LABEL if is_terse else _LONGEST_LABEL)
    return is_label or own[0] in _SUBJECTS or bool(_STATES.search(clause))
