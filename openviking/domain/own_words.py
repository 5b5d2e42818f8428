"""Which of the text in the user's role the user typed. When unsure, it is someone else's.

A fence, a tag or a quotation shows where it ends, so the user's words go on after it. A bare paste
shows only where it starts, so it takes the rest of the message.
"""

import re
from collections.abc import Iterator, Sequence

from openviking.domain.messages import Message, TextPart
from openviking.domain.sentences import CONDITION, LASTING, pattern, without_lead_in
from openviking.domain.text import visible
from openviking.domain.verdicts import answers_in, refusal_reason

# It stands where a quotation was.
GAP = "“…”"
_LONGEST_MESSAGE = 20_000
_ENCLOSED = "\x00"

_PLACEHOLDER = pattern(r"\[(?:image|embedded file|document|file)(?: #\d+)?\] *")
_BLOCK = re.compile(
    r"(```|~~~|\"\"\"|''').*?(?:\1|\Z)|<!--.*?(?:-->|\Z)|^[ \t]*>[^\n]*", re.S | re.M
)
_ELEMENT = re.compile(r"<([A-Za-z][\w:.-]*)(?:\s[^<>]*)?>.*?</\1>", re.S)
_QUOTATION = re.compile(
    r'(?<!\w)"[^"]*"|\A"[^"]*\Z|[“„][^“”]*(?:[”“]|\Z)|«[^»]*»|「[^」]*」'
    r"|(?<![\w'])['‘](?=\w)(?:[^'\n]|(?<=\w)'(?=\w))*'(?!\w)"
)
_ORDER_SO_FAR = pattern(rf"\b(?:always|never|don'?t|do not|stop|{LASTING})\b[^.!?:\n]*\Z")

# A person's line opens with a word, or with a list's mark, a name, a command or a smiley before it.
_TYPED_LINE = re.compile(
    r" {0,3}(?:[-*•] +|\d{1,2}[.)]? +)?"
    r"(?:\.{3} ?)?(?:[*_(`\"'“¿¡@]{0,2}[^\W\d_]|[`“\x00]|[./~]{1,2}\w|[\U0001f300-\U0001faff])"
)
_ITEM = re.compile(r"\s*(?:[-*•]|\d+[.)]) ")
_LAID_OUT = re.compile(
    r"\t|\S {3,}\S| \| |[-=_*#─━]{3}|[{};]$|\b\d{1,2}:\d\d(?::\d\d|\W*$| ?[AaPp][Mm]\W*$)"
    r"|^(?i:dear|hi|hello|hey) (?:\S+ ?){1,3}[,!]$|^\W*[A-Z][A-Z ]{5,}$"
)
# A person does not cast the agent in a role, nor speak of themselves as "the user".
_OTHER_VOICE = pattern(
    r"(?:^|(?<=[.!?] ))(?:you(?: are|'re) (?:an?|the|now|running|working as|acting)\b"
    r"|your (?:task|job|role|goal) is\b|the (?:user|human|operator) (?:\w+ed|has|is|said|wants)\b"
    r"|(?:this|the following) (?:is an? )?(?:\w+ )?(?:automat|schedul|generat)\w+)"
)
_TELLS = (
    r"(?:say(?:s|ing)|said|(?:used to|would|they|people|docs|some) say|wr(?:ote|ites)|reads|told"
    r"|tells|claims?|states|insist\w+|recommend(?:s|ed)|suggest(?:s|ed)|advis(?:es|ed)|replied"
    r"|posted|argues|thinks|believes|goes|according to|as per|motto|mantra|proverb|quote)"
)
_REPORT = pattern(
    rf"(?<!\bi )(?<!\bwe )(?<!\bi've )(?<!\bi just )(?<!\bi already )(?<!\bbe )\b{_TELLS}\b"
)
_TEXT = (
    r"(?:readme|docs?|wiki|guide(?:lines?)?|manual|handbook|e-?mail|letter|message|post|article"
    r"|blog|thread|chat|slack|transcript|notes|snippet|excerpt|paragraph|passage|text|draft|ticket"
    r"|issue|comment|output|prompt|policy|advice|context|reference|example)"
)
_HANDLING = r"(?:translate|summari[sz]e|proofread|rephrase|reword|paraphrase|critique|fact.check)"
_PRESENTS = pattern(
    rf"\b(?:{_TELLS}|{_TEXT}|{_HANDLING}|following|below|here(?:'?s| is| are)|pasted?|copied|fyi"
    r"|forwarded|fwd|attached|sent|got|received|found|from (?!now|here)"
    r"|(?:this|these)(?! (?:repo|project|code ?base|work(?:s|ed)"
    r"|(?:is|looks) (?:good|great|fine|better|perfect))))\b|@\S+\.\w"
)
_ASKS_FOR_HANDLING = pattern(
    rf"(?:^|(?<=[.!?] ))(?:please |(?:can|could) you )?(?:here(?:'?s| is| are)"
    rf"|{_HANDLING}(?= (?:this|these|the following|(?:in)?to|for|please)\b|[.!?])"
    r"|(?:i )?(?:just )?(?:got|found|saw|received|copied|pasted) this)\b[^.!?]*[.!?]"
    r"|\b(?:the following|as follows|below|these lines|like (?:this|so))[.!?]"
)
_OPEN_QUESTION = pattern(r"(?:^|[.!?] )(?![^.!?]*\b(?:i|my|(?:can|could) you)\b)[^.!?]*[?？]$")
# It is about the text before it.
_LOOKS_BACK = pattern(
    rf"^\W*(?:\^|↑)|\bthe (?:{_TEXT} )?above\b|\b(?:that|this|those|these)(?:'s| is| was| are"
    rf"| were| came| comes)? (?:\w+ ){{0,2}}?(?:from (?!now|here)|what (?!i |we |you ).*{_TELLS})"
    rf"|\b{_HANDLING} (?:it|th(?:at|is))|\b(?:you agree|thoughts|you think|you make of)\b.*\?"
    r"|^(?!.*\b(?:you|clear|ok|okay|understood|make sense|work|possible)\b)"
    r".{0,30}\b(?:that|this|these|those)\b.{0,40}\?"
    r"|^(?:(?:best |kind )?regards|sincerely|cheers|best|thanks),$|^[—–] ?\w+(?: \w+)?$"
)
_WORK_ORDER = (
    rf"(?:let's|always|never|don'?t|do not|{LASTING}|rem[ea]m?ber|fix|add|run|use|bump|update"
    r"|remove|delete|rename|revert|merge|commit|push|ship|deploy|implement|refactor|move|keep"
    r"|prefer|stop|tag|test|install|finish|continue|go|then)\b"
)
_VERDICT = (
    r".*\b(?:thanks?|thx|good|great|nice|perfect|lgtm|pass(?:es|ed)?|green|red|works|done|fixed"
    r"|broken?|fail(?:s|ed|ing)|wrong|always|never)\b"
)
# What a person says to an agent, as a whole remark that needs no text after it.
_REMARK = pattern(rf"(?:i|we|you|it|that|this)\b|{_WORK_ORDER}|{_VERDICT}|\W*$")
# A sentence about a text or a stranger. An order right after it may be theirs.
_CITES = pattern(
    rf"(?:^|(?<=[.!?] ))(?!you |(?:please |can you )?{_WORK_ORDER})(?=an? |some(?:one|body) "
    rf"|[^.!?]*\b(?:{_TEXT}|following|summary)\b)([^.!?]*)[.!?]"
    rf"(?= (?:[^.!?]*[.!?] )?(?:always|never|{LASTING})\b)"
)
_BEFORE_AN_ORDER = pattern(r"(?:,| [-–—]) (?=(?:always|never) )")
_GOES_ON = pattern(r"(?:also|and|oh|btw|by the way|anyway|separately|one more thing)\b")

_COLON = re.compile(r"(?<!\d)(?::(?:\s|$)|：)|(?<=\d):\s*$")
# What a person puts before a colon to head their own words.
_OWN_HEADING = pattern(
    r"(?:(?:ok(?:ay)?|also|and|but|so|oh|no|yes|please|actually)[ ,]+)*"
    rf"(?:{CONDITION}|.*\b(?:{LASTING}|rem[ea]m?ber(?: this)?|keep in mind|my mind)"
    r"|(?:add|put|save|write|note|update) .*(?:(?:claude|agents|gemini)\.md|memory).*"
    r"|(?:(?:a|an|some|few|couple|of|one|two|three|four|more|my|our|new|last|small|quick|other"
    r"|another|standing|hard|house|general|project|team|ground|important) )*"
    r"(?:things?|rules?|instruction|conventions?|preferences?|requests?|reminder|correction)"
    r"(?: of thumb| (?:for|in) (?:this|our) \w+| for you)?"
    r"|by the way|btw|important|note|also|again|actually|please|p\.?s\.?|about me"
    r"|(?:always|never|don'?t|do not|use|i (?:prefer|want|like|am|live)|i'm|we use) .*)"
)


def words_of_user(messages: Sequence[Message]) -> Iterator[tuple[int, str]]:
    """All that the user sent, answered, or gave as the reason for a refusal, by message number."""
    for number, message in enumerate(messages, 1):
        if message.role == "user" and message.text:
            yield number, message.text
        for part in message.tools:
            if said := refusal_reason(part) or answers_in(part):
                yield number, said


def own_words(messages: Sequence[Message]) -> Iterator[tuple[int, str]]:
    """What the user typed themselves, by message number."""
    for number, text in words_of_user(messages):
        own = own_part(text)
        if own and not _is_in_several_blocks(own, messages[number - 1]):
            yield number, own


def own_part(message: str) -> str:
    """The message without what was pasted, quoted, attached or written by a program."""
    text = visible(message[:_LONGEST_MESSAGE]).replace("’", "'")
    text = _without_enclosed(_PLACEHOLDER.sub("", text)).strip()
    own = _before_paste(text)
    if _looks_back(text, len(own)):
        return ""
    return own.replace(_ENCLOSED, GAP).strip()


def _before_paste(text: str) -> str:
    kept: list[str] = []
    previous = ""
    for line in map(str.rstrip, text.splitlines()):
        if not line.strip(f" {_ENCLOSED}"):
            # What the line before introduced has come and ended.
            previous = "" if line else previous
            kept.append("")
            continue
        if previous and not _continues(previous, line):
            break
        start = _start_of_paste(line)
        if start < len(line):
            kept.append(line[:start] and line[:start] + GAP)
            break
        kept.append(line)
        previous = line
    return "\n".join(kept)


def _continues(previous: str, line: str) -> bool:
    """Whether there is a sign that the user typed this line too."""
    if _GOES_ON.match(line) or previous.rstrip(". ").endswith(_ENCLOSED):
        return True
    if _presents(previous):
        return False
    if previous.endswith(":") or _ITEM.match(previous):
        return True
    last = without_lead_in(_last_sentence(previous))
    is_finished = not previous[-1].isalnum()
    # Published text starts with a capital.
    is_as_casual = not line.lstrip()[0].isupper() and not _ITEM.match(line)
    if is_as_casual and (is_finished or len(previous.split()) > 3):
        return True
    return _is_remark(last)


def _is_remark(sentence: str) -> bool:
    return bool(_REMARK.match(sentence) or re.match(rf"(?i){CONDITION}(?:,|$)", sentence))


def _last_sentence(text: str) -> str:
    return re.split(r"[.!?] +", text)[-1].lstrip("-*• ")


def _is_in_several_blocks(own: str, message: Message) -> bool:
    """A person types into one box. The other blocks are attached, and nothing tells which."""
    blocks = [part.text for part in message.parts if isinstance(part, TextPart)]
    typed = filter(None, map(own_part, blocks)) if len(blocks) > 1 else ()
    return sum(text in own for text in typed) > 1


def _without_enclosed(text: str) -> str:
    text = _BLOCK.sub(_ENCLOSED, text)
    element = _ELEMENT.search(text)
    if element and text[: element.start()].rstrip().endswith(":"):
        # A harness that introduces its tag may go on to explain it.
        text = text[: element.start()]
    return _QUOTATION.sub(_quotation, _ELEMENT.sub(_ENCLOSED, text))


def _quotation(found: re.Match[str]) -> str:
    """A name stays, and so does a phrase that the user gives an order about."""
    if len(found[0].split()) < 3 and len(found[0]) < 60:
        return found[0]
    before = found.string[max(0, found.start() - 200) : found.start()]
    is_phrase = not re.search(r"[.!?] |\n", found[0])
    return found[0] if is_phrase and _ORDER_SO_FAR.search(before) else _ENCLOSED


def _looks_back(text: str, own: int) -> bool:
    """Whether a later sentence shows that the first `own` characters are a paste too."""
    first, *later = re.split(r"(?<=[.!?]) +|\n+", text.partition(_ENCLOSED)[0])
    if own < len(text) and _presents(first):
        # The paste comes after the first sentence, and is what the later one means.
        return False
    return any(map(_LOOKS_BACK.search, later))


def _start_of_paste(line: str) -> int:
    """Where in the line another's words start, or else its length."""
    bare = re.sub(r"`[^`]*`|\"[^\"]*\"", lambda found: "x" * len(found[0]), line)
    if not _TYPED_LINE.match(line) or _LAID_OUT.search(bare):
        return 0
    starts = [len(line)]
    if found := _OTHER_VOICE.search(bare):
        starts.append(found.start())
    if found := _ASKS_FOR_HANDLING.search(bare):
        starts.append(found.end())
    starts += [e.end() for e in _CITES.finditer(bare) if not re.match(_VERDICT, e[1].lower())]
    marks = (_REPORT, _COLON, _BEFORE_AN_ORDER)
    for found in (each for mark in marks for each in mark.finditer(bare)):
        lead = _last_sentence(bare[: found.start()])
        rest = bare[found.end() :].lstrip(" ,:")
        # What is enclosed has ended. What starts on the next line is judged there.
        if rest and not rest.startswith(_ENCLOSED) and not _is_own_lead(lead, found, rest):
            starts.append(found.start())
    if found := re.search(r"<[A-Za-z][\w:.-]*(?: [\w-]+=[^<>]*)?>$|<[\w-]+ [\w-]+=", bare):
        starts.append(found.start())
    return min(starts)


def _is_own_lead(lead: str, mark: re.Match[str], rest: str) -> bool:
    if mark.re is _BEFORE_AN_ORDER:
        return _is_remark(without_lead_in(lead))
    if mark.re is _REPORT:
        return bool(_ORDER_SO_FAR.search(lead))
    # As in "file it under Project: Troy".
    is_value = len(lead.split()) > 2 and re.match(r"[\w-]+(?:$|[,)]| [-(])", rest)
    return bool(is_value) or _is_own_heading(lead)


def _is_own_heading(lead: str) -> bool:
    names_a_text = re.search(rf"(?i)\b(?:{_TEXT}|their|his|her)\b", re.sub(LASTING, "", lead))
    return bool(_OWN_HEADING.fullmatch(lead.strip("*_ "))) and not names_a_text


def _presents(line: str) -> bool:
    """Whether it may be about a text that follows it."""
    last = _last_sentence(line)
    if line.endswith((":", "：")):
        return not _is_own_heading(last[:-1]) or bool(_REPORT.search(last))
    if _ORDER_SO_FAR.match(last.rstrip(".!")):
        return False
    return bool(_PRESENTS.search(line) or ": " in last or _OPEN_QUESTION.search(line))
