"""Finds secrets in text: by their shape, by the name beside them, and by programs' own flags.

Kingfisher alone does not find unpaired AWS key ids, bearer tokens and plain assignments.
"""

import re
from collections.abc import Iterator

from openviking.transcripts.secret_names import (
    HINTS,
    certainty,
    is_mixed,
    is_password_by_shape,
    is_password_under_any_name,
    looks_random,
)

Span = tuple[int, int]

# A value in quotes, which may be escaped if the text is JSON, or one shell word.
_QUOTED = (
    r"""\\"(?P<escaped>(?:[^"\\\n]|\\[^"n]){0,500}+)\\"|"(?P<double>(?:[^"\\\n]|\\.){0,500}+)\""""
    r"""|\\?'(?P<single>[^'\n]{1,500}?)\\?'"""
)
_VALUE = rf"""(?:{_QUOTED}|(?P<bare>[^\s"'`\\&;|<>]{{1,500}}+))"""
# The rest of one command, up to a flag.
_ARGUMENTS = r"""(?:"[^"\n]{0,500}+"|'[^'\n]{0,500}+'|\\\n|[^\n;|&"']){0,500}?\s"""

_PLACEHOLDER = re.compile(
    r"\$[{(]|\$\w+$|[<{\[]|%\w+%$|%s$|[*x.•…]+$|(?:true|false|null|none|nil|undefined)$", re.I
)
_SENTENCE = re.compile(
    r"(?=.* )(?:.*\b)?(?:is|are|must|should|cannot|can't|not|the|your|please|enter|required"
    r"|invalid|incorrect|too|password)\b",
    re.IGNORECASE,
)
_TYPES_AND_STATES = re.compile(
    r"str|string|text|bytes|int|number|bool|boolean|any|object|varchar|required|optional|missing"
    r"|invalid|incorrect|empty|unset|yes|no|read|write|omit|include|enabled|disabled",
    re.IGNORECASE,
)
_PROSE_AFTER_A_FLAG = re.compile(
    r"flags?|options?|arguments?|parameter|instead|with|when|from|[a-z]{1,3}|[A-Z_]+"
)
_CODE = re.compile(r"[A-Za-z_][\w.]*[(\[]|[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)+$|[-=!*&:(]")


def _hinted(*rows: tuple[str, str]) -> list[tuple[frozenset[str], str]]:
    """Each pattern is tried only on text that holds one of its hints, which `|` separates."""
    return [(frozenset(hints.split("|")), pattern) for hints, pattern in rows]


def _flag(programs: str, flag: str, subcommand: str = "") -> tuple[str, str]:
    return programs, rf"\b(?:{programs})(?=\s){subcommand}{_ARGUMENTS}{flag}{_VALUE}"


# The scanner misses these, since they have no checksum or partner that confirms them.
_SHAPES = _hinted(
    (
        "private key",
        r"(-----BEGIN [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----"
        r"(?:[\s\S]{0,8000}?-----END [A-Z ]{0,20}PRIVATE KEY(?: BLOCK)?-----|[\w+/=\s\\→|]*))",
    ),
    ("://", r"://[^\s/:@\"']{0,200}:(?!\d+[/\"',])([^\s\"']{1,200}?)@[^\s@/\"']+(?![^\s/\"'])"),
    ("://", r"://(\w{20,200})@"),
    (
        "sk-|k_live_|k_test_|ghp_|gho_|ghs_|ghu_|github_pat_|xox|glpat-",
        r"(?:(?<=\\n)|(?<![\w-]))((?:sk-|[sr]k_(?:live|test)_|gh[posu]_|github_pat_|xox[abpr]-"
        r"|glpat-)(?=[\w-]{0,200}[\dA-Z])[\w-]{20,})",
    ),
    ("akia|asia|aiza", r"\b(A[KS]IA[A-Z\d]{16}\b|AIza[\w-]{35})"),
    ("eyj", r"(?<![\w-])(eyJ[\w-]{8,}\.eyJ[\w-]{8,}\.[\w-]*)"),
    (
        "bearer |authorization",
        r"(?i:bearer|authorization\W{1,6}(?:basic|token)) "
        r"(?=[\w.~+/=-]{0,60}[\d=])([\w.~+/=-]{12,})",
    ),
    ("cookie: ", r"(?i:\bcookie): ([\w.-]{1,100}=[^\n\"'\\]{8,4000})"),
)

_LOGINS = "docker|podman|nerdctl|buildah|skopeo|helm|oras|crane|oc|az|cf"
_COMMANDS = _hinted(
    _flag("mysql|mysqldump|mysqladmin|mysqlimport|mariadb|mariadb-dump", r"-p(?!\d+:\d)"),
    _flag("7z|7za|rar|unrar", "-p"),
    _flag("mongo|mongosh|mongodump|mongorestore|mongoexport|cqlsh|twine|cypher-shell", "-p ?"),
    _flag(_LOGINS, "-p[ =]?", r" (?:registry |acr |auth )?login"),
    _flag("sqlcmd|bcp|zip|unzip|mosquitto_pub|mosquitto_sub|ipmitool", "-P ?"),
    _flag("redis-cli|valkey-cli", "(?:-a|--pass|(?i:auth)) "),
    _flag("ldapsearch|ldapadd|ldapmodify|ldapdelete|ldapwhoami", "-w ?"),
    _flag("ssh-keygen", "-[NP] "),
    _flag("openssl", "-k "),
    _flag("gh", "(?:-b|--body)[ =]", " secret set"),
    ("openssl", rf"-pass(?:in|out|word)? pass:{_VALUE}"),
    ("sshpass", rf"\bsshpass(?: -v)? -p ?{_VALUE}"),
    ("vault login", rf"\bvault login (?![\w-]+=){_VALUE}"),
    ("htpasswd", rf"\bhtpasswd -\w*b\w* \S+ \S+ {_VALUE}"),
    (
        "curl|http|smbclient",
        rf"\b(?:curl|https?|smbclient)(?=\s){_ARGUMENTS}(?:-[A-Za-z]*[uUa] ?|--(?:proxy-)?user[ =])"
        r"""["']?[^\s:%"']{0,100}[:%](?!//)(?P<bare>[^\s"'\\]{1,200})""",
    ),
    (
        "-stdin|sudo -s|chpasswd|--with-token",
        rf"\b(?:echo|printf)(?: -n| '%s')? {_VALUE} ?\|[^\n|;&]{{0,200}}?"
        r"(?:-stdin|sudo -S|chpasswd|--with-token)",
    ),
    (
        "identified|password",
        rf"(?:(?i:identified (?:with \w+ )?by|(?:with|encrypted|login) password)|PASSWORD) "
        rf"(?:{_QUOTED})",
    ),
    ("password ", rf"\blogin \S+\s+password {_VALUE}"),
)

_ALL_HINTS = frozenset(HINTS).union(*(hints for hints, _ in (*_SHAPES, *_COMMANDS)))

# These two start at a hint, which is quick to find. The name's beginning is then looked up.
_INITIALS = "".join(sorted({hint[0] for hint in HINTS}))
_HINT = re.compile(f"(?=[{_INITIALS}])(?:{'|'.join(HINTS)})", re.IGNORECASE)
_NAME_START = re.compile(r"(?:\\n)?([\w.-]*)$")
_ELEMENT = r"(?:\s[^<>\n]{0,100})?>(?:<!\[CDATA\[)?\s*(?P<element>[^<>\n]{1,500}?)\s*(?:\]\]>)?</"
_QUOTE = r"""\\?["']?"""
# What may stand between a name and its value.
_LINKS = (
    rf"{_QUOTE}(?:</\w+>\s*<|(?:[\s,]|\\n){{1,40}}){_QUOTE}\w{{0,12}}[vV]alue{_QUOTE} ?[:=>] ?",
    rf"{_QUOTE}\]?[ \t]{{0,20}}(?::=|=>|[:=])[ \t]{{0,20}}",
    r"""["'], ?(?=["'])""",
    " is ",
    " +",
)
_NAMED = re.compile(rf"(?P<rest>[\w-]{{0,40}}+)(?:{_ELEMENT}|(?P<link>{'|'.join(_LINKS)}){_VALUE})")

# It starts at the equals sign, which is quick to find.
_ASSIGNED = re.compile(rf"=(?<=[A-Z\d]=){_VALUE}")

_CARD = re.compile(
    r"[2-6](?<![\w./=-].)\d{3}(?P<gap>[ -]?)\d{4,6}(?P=gap)\d{4,5}(?:(?P=gap)\d{4})?(?![\w-]|\.\d)"
)
_ISSUED = re.compile(
    r"(?:4\d|5[1-5]|2[2-7]|35|6[0245])\d{14}|3[47]\d{13}|3[068]\d{12}",
)
_AFTER_AN_ID = re.compile(
    r"(?:\b|_)(?:id|order|tracking|invoice|ticket)(?:.?number)?\W{1,5}$|Id\W+$"
)


def secret_spans(text: str) -> Iterator[Span]:
    lowered = text.lower()
    if present := {hint for hint in _ALL_HINTS if hint in lowered}:
        yield from _hinted_spans(text, present)
    for found in _ASSIGNED.finditer(text):
        start, end = _value_span(found)
        before = text[max(0, found.start() - 60) : found.start()]
        if _is_variable_with_password(before, text[start:end]):
            yield start, end
    for found in _CARD.finditer(text):
        before = text[max(0, found.start() - 30) : found.start()]
        if is_card_number(found[0]) and not _AFTER_AN_ID.search(before):
            yield found.span()


def _is_variable_with_password(before: str, value: str) -> bool:
    name = _NAME_START.search(before)
    return bool(name and name[1].isupper() and is_password_under_any_name(name[1], value))


def _hinted_spans(text: str, present: set[str]) -> Iterator[Span]:
    for hints, pattern in _SHAPES:
        if hints & present:
            yield from (f.span(1) for f in re.finditer(pattern, text) if not is_placeholder(f[1]))
    for hints, pattern in _COMMANDS:
        if hints & present:
            for found in re.finditer(pattern, text):
                start, end = _value_span(found)
                if end > start and not is_placeholder(text[start:end]) and text[start] != "-":
                    yield start, end
    if present.intersection(HINTS):
        yield from _named_spans(text)


def is_placeholder(value: str) -> bool:
    return bool(_PLACEHOLDER.match(value))


def is_secret_value(name: str, value: str) -> bool:
    """For a value whose limits are known, as in quotes or in a structure."""
    if not value[:1].strip() or is_placeholder(value):
        return False
    if certainty(name) == "sure":
        return not (_SENTENCE.match(value) or _TYPES_AND_STATES.fullmatch(value))
    return looks_random(value) if certainty(name) else is_password_by_shape(name, value)


def is_card_number(text: str) -> bool:
    """Whether it has an issuer's prefix and length, and its Luhn digit is right."""
    digits = re.sub("[ -]", "", text)
    if not _ISSUED.fullmatch(digits):
        return False
    doubled = (sum(divmod(2 * int(digit), 10)) for digit in digits[-2::-2])
    return (sum(doubled) + sum(map(int, digits[::-2]))) % 10 == 0


def _value_span(found: re.Match[str]) -> Span:
    groups = found.groupdict()
    kinds = ("element", "escaped", "double", "single", "bare")
    return next(found.span(kind) for kind in kinds if groups.get(kind) is not None)


def _named_spans(text: str) -> Iterator[Span]:
    name_end = 0
    for hint in _HINT.finditer(text):
        if hint.start() < name_end or not (found := _NAMED.match(text, hint.end())):
            continue
        name_end = found.end("rest")
        before = text[max(0, hint.start() - 60) : hint.start()]
        head = _NAME_START.search(before)
        assert head
        name = head[1] + text[hint.start() : name_end]
        start, end = _value_span(found)
        value = text[start:end]
        if found["bare"]:
            value = value.rstrip(",)}].")
        if not is_secret_value(name, value):
            continue
        if _is_assigned(before[: head.start(1)], name, found, value):
            yield start, start + len(value)


def _is_assigned(before: str, name: str, found: re.Match[str], value: str) -> bool:
    """Whether the text gives this name a value, and is not code or prose that mentions it."""
    link = found["link"]
    if link is None:
        return before.endswith(("<", ":"))
    if link.isspace():
        if name.startswith("-"):
            return not (value.startswith("-") or _PROSE_AFTER_A_FLAG.fullmatch(value))
        return is_mixed(value) and bool(re.search(r"(?:\bset|\bENV|\bconfig\b.*)[ :]\S*$", before))
    if link == " is ":
        return is_mixed(value) or not found["bare"]
    if re.fullmatch("[\"'], ?", link):
        is_call = bool(re.search(r"(?i:set\w*|put\w*|add\w*)\([\"']$", before))
        return name.startswith("--") or (is_call and is_mixed(value))
    if not found["bare"]:
        return not re.fullmatch(r"[\w .:-]*", value) or not _HINT.search(value) or is_mixed(value)
    if "alue" in link or (link == "=" and (name.isupper() or name.startswith("-"))):
        return not re.match(r"[\w.]+[(\[]", value)
    if _CODE.match(value):
        return False
    if is_mixed(value) or (value.isdigit() and len(value) > 2):
        return not _HINT.search(value) or found["bare"] == value
    return _is_setting(before, found) and not _HINT.search(value)


def _is_setting(before: str, found: re.Match[str]) -> bool:
    """Whether a plain word stands as in a YAML or INI file, a URL or a connection string."""
    after = found.string[found.end() : found.end() + 2]
    if found["link"] == "=" and before.endswith(("?", "&", ";")):
        return True
    starts_line = bool(re.search(r"(?:^|\n|\\n|→)[ \t-]*$", before))
    ends_line = after == "" or after.startswith(("\n", "\r", "\\n"))
    is_plain = found["link"] in (": ", "=") and found["bare"][-1] not in ",)}]"
    return starts_line and ends_line and is_plain
