"""Whether a lesson names anything of a repository or of its owner.

Two repositories of one client share that client's names, so it proves nothing that both have a
word. Each word must be known to be common, and neither repository may use it as a name.
"""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence

from openviking.domain.gaps import GAP
from openviking.domain.lessons import Lesson
from openviking.domain.messages import Message
from openviking.domain.personal.common import CODE, PROGRAMS, PUBLIC, WORDS
from openviking.domain.text import terms, words
from openviking.domain.triggers import Trigger

_LITERAL = re.compile(r"""`([^`]*)`|(?<!\w)['‘"]([^\s'’"]+)['’"](?!\w)""")
# It is a name even without quotes.
_SCRIPT = re.compile(r"\b[Rr]un (?:bun|just|make|mise|npm|pnpm|yarn) ((?:run )?\w+)")
_SENTENCE_END = re.compile(r"[.!?:;](?:\s|$)|[“”\"]")
_TOKEN = re.compile(rf"[^\s,(){GAP}—]+")
_SMALL_NUMBER = re.compile(r"\d{1,3}")
_SHORT_FLAGS = re.compile(r"-[A-Za-z]{1,2}|--?|[A-Za-z]")
_FILE_ENDING = re.compile(r"\.[a-z]{1,3}")
_INNER_WORD = re.compile(r"(?<=[a-z,] )[A-Za-z][a-z]+\b")
_ABSOLUTE_PATH = re.compile(r"(?<![\w.:/~-])(?:~|[A-Za-z]:)?((?:/[\w.@-]+){2,})")
# A host with the owner and the repository on it, and the scope of a package.
_HOST = re.compile(r"(?://|(?<=\w)@)([\w-]+(?:\.[\w-]+)+)(?:(?<=\.com|\.org)[:/]([\w-]+))?")
_PACKAGE_SCOPE = re.compile(r"(?<!\w)@([\w-]+)/")
# A folder that holds this share of a session's paths is the repository, or is above it.
_MOST_PATHS = 0.6


def uncommon_in(lesson: Lesson) -> list[str]:
    """Its words, paths and values that may be somebody's own."""
    trigger = lesson.trigger or Trigger()
    found = [each for each in trigger.editing.split() if not _FILE_ENDING.fullmatch(each)]
    found += _uncommon_in_code(trigger.call)
    for text in (lesson.text, trigger.error, trigger.words):
        for spanned, quoted in _LITERAL.findall(text):
            found += _uncommon_in_code(spanned or quoted)
        for script in _SCRIPT.findall(text):
            found += _uncommon_in_code(script)
        found += _uncommon_in_prose(_LITERAL.sub(" 0 ", text))
    return found


def words_of(lesson: Lesson) -> set[str]:
    return set(words(" ".join([lesson.text, *vars(lesson.trigger or Trigger()).values()])))


def names_in(messages: Sequence[Message], folders: Iterable[str], project: str) -> set[str]:
    """The words that a project uses as names. `folders` are those of its checkouts."""
    said = "\n".join(message.text for message in messages)
    tools = [part for message in messages for part in message.tools]
    typed = "\n".join(part.arguments for part in tools)
    whole = "\n".join([said, typed, *(part.output or "" for part in tools)])
    names = [*_capitalised(said), *_PACKAGE_SCOPE.findall(whole)]
    for host, owner in _HOST.findall(whole):
        names += [host.split(".")[-2], owner]
    # A program has a site and a capital of its own.
    found = _words_in(names) - _words_in(PROGRAMS)
    found |= _words_in([*folders, *_top_folders(typed, set(words(project)))])
    return found - PUBLIC | _words_in([project])


def _words_in(names: Iterable[str]) -> set[str]:
    """Without those such as "a" and "to", which name nothing."""
    return set(filter(terms, words(" ".join(names))))


def _uncommon_in_code(code: str) -> Iterator[str]:
    """A plain word is a name there. What a runner is to run is a script, unless it is a program."""
    tokens = code.split()
    for before, token in zip(["", *tokens], tokens, strict=False):
        is_code = token == GAP or (before != "run" and token.lower() in CODE)
        if not (is_code or token in PROGRAMS or _is_flag_or_number(token)):
            yield token


def _uncommon_in_prose(text: str) -> Iterator[str]:
    for sentence in _SENTENCE_END.split(text.replace("’", "'")):
        for place, token in enumerate(_TOKEN.findall(sentence)):
            token = token.removesuffix("'s").removesuffix("'")
            word = token.lower()
            is_public = word in PUBLIC or _is_flag_or_number(token)
            # Capitals inside a sentence make a name. A whole word in capitals may be a variable.
            is_plain = token == word or (place == 0 and token == word.capitalize())
            if not (is_public or (is_plain and _is_common(word))):
                yield token


def _is_flag_or_number(token: str) -> bool:
    if _SMALL_NUMBER.fullmatch(token) or _SHORT_FLAGS.fullmatch(token):
        return True
    parts = token.lstrip("-").split("-")
    return token.startswith("-") and all(map(_is_common, parts))


def _is_common(word: str) -> bool:
    forms = {word, re.sub(r"ie[sd]$", "y", word)}
    for ending in ("s", "es", "ed", "ing"):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            forms |= {stem, re.sub(r"(.)\1$", r"\1", stem)}
            forms |= {f"{stem}e"} if ending in ("ed", "ing") else set()
    return (
        any(form in known for form in forms for known in (WORDS, CODE, PUBLIC)) or word in PROGRAMS
    )


def _capitalised(text: str) -> list[str]:
    """Those that have a capital inside a sentence more often than not."""
    counts = Counter(_INNER_WORD.findall(text))
    return [word for word, times in counts.items() if times > counts[word.lower()]]


def _top_folders(text: str, project: Collection[str]) -> Iterator[str]:
    """Down to the one that the project is named after, if there is one."""
    paths = [each.split("/")[1:] for each in _ABSOLUTE_PATH.findall(re.sub(r"\\+", "/", text))]
    counts = Counter(tuple(path[:depth]) for path in paths for depth in range(1, len(path) + 1))
    for *above, name in (
        each for each, times in counts.items() if times > _MOST_PATHS * len(paths)
    ):
        if not any(set(words(each)).issubset(project) for each in above):
            yield name
