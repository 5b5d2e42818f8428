"""The fixed part of an error: what is the same each time that it strikes."""

import re

from openviking.domain.gaps import GAP
from openviking.domain.text import one_line, visible
from openviking.domain.triggers import MAX_TRIGGER_CHARS

_LOCATION = re.compile(
    r"(?:vet: )?\S*\.[A-Za-z]\w{0,6}(?::\d+(?::\d+)?|\(\d+,\d+\)):? (?:- )?(?=\S)"
)
_LABEL = re.compile(
    r"(?:E {2,}|(?i:error|fatal)(?:\[\w+\])?: ?|npm (?:ERR!|error) |\[(?:ERROR|FATAL)\] "
    r"|\(eval\):(?:\w+:)* |(?:/\w+)*/?(?:ba|z)?sh ?:(?: \w+(?= \d))?(?: ?\d+ ?:)? )+"
)
_LEADER = re.compile(r"\.{5,}")
_REMARK = re.compile(r" \[recovered.*")
# A number after one of these is part of the rule that was broken.
_CONSTANT = re.compile(
    r"(?i:HTTP|status|code|port|be|most|least|than|limit(?: is| of)?|max(?:imum)?(?: of)?)[ :]*$"
)
_TOKEN = re.compile(r"""[^\s'"`‘’“”()\[\]{}<>,;]+""")
_FILE = re.compile(r"[\w.-]*\w\.[A-Za-z]{1,5}(?::\d+)*")
_PARTICULAR = re.compile(r".*(?:\d{3}|\d[\d.]*m?s$|@\S+\.\w+$|\d:\d\d).*|(?=.*\d)[0-9a-f]{7,}")
_CODE = re.compile(r"[A-Z]{1,8}[-_]?\d{3,5}")
_FEWEST_WORDS = 2


def is_located(cause: str) -> bool:
    """Whether it points at a line of code."""
    return bool(_LOCATION.match(cause))


def fixed_part(cause: str) -> str:
    """`cause` with gaps for its places, ids and counts. It is empty if too little is left."""
    text = _LEADER.sub(f" {GAP} ", _REMARK.sub("", visible(cause[:1000])))
    for lead in (_LOCATION, _LABEL):
        if found := lead.match(text):
            text = text[found.end() :]
    text = closed_up(_TOKEN.sub(_generalised, one_line(text)))
    if len(text) > MAX_TRIGGER_CHARS:
        text = text[:MAX_TRIGGER_CHARS].rpartition(" ")[0]
    text = re.sub(rf"(?: (?:in|at|from|for|on|to))? {GAP}[ .:]*$", "", text).strip(f"{GAP} .:")
    is_enough = len(re.findall(r"[^\W\d_]{2,}", text)) >= _FEWEST_WORDS or len(text) > 10
    return text if is_enough else ""


def closed_up(text: str) -> str:
    """Gaps that only punctuation separates become one."""
    return re.sub(rf"{GAP}(?:[ ,:.-]*{GAP})+", GAP, text)


def _generalised(found: re.Match[str]) -> str:
    token = found[0].rstrip(".:")
    ending = found[0][len(token) :]
    if re.fullmatch(r"[\d.]+", token):
        is_kept = bool(_CONSTANT.search(found.string[: found.start()]))
    elif token.startswith(("/", "~/")) or re.match(r"[A-Za-z]:\\|\w+://", token):
        is_kept = token.startswith(("/dev/", "/etc/", "/var/run/"))
    elif "/" in token and not token.startswith("@"):
        # The last part of a package or a folder tells this error from others of its kind.
        last = token.rstrip("/.").rpartition("/")[2]
        if token.count("/") > 1 and not (_FILE.fullmatch(last) or _PARTICULAR.fullmatch(last)):
            return f"{GAP}/{last}{ending}" if token.endswith(last) else GAP + ending
        is_kept = token.count("/") == 1 and not _PARTICULAR.fullmatch(token)
    else:
        is_kept = bool(_CODE.fullmatch(token)) or not _PARTICULAR.fullmatch(token)
    return found[0] if is_kept else GAP + ending
