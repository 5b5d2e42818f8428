"""A command as one line for an agent's shell."""

import re
import shlex

from openviking import InputError

_PLAIN = re.compile(r"[\w:/.-]+")
# Between double quotes, sh or PowerShell gives these a meaning. Between single ones, neither does.
_SPECIAL = re.compile(r'([$`"“”„\\]+)')


def command_line(words: list[str], platform: str) -> str:
    """On Windows, an agent may use Git Bash, PowerShell or cmd, so the line suits all three.

    Only cmd cannot take a word that needs single quotes.
    """
    if platform != "win32":
        return shlex.join(words)
    # In PowerShell, a line that starts with a quote is only a string. So the drive stays bare.
    drive, slash, rest = words[0].replace("\\", "/").partition("/")
    program = drive + slash + "".join(_pieces(rest))
    return " ".join([program, *map(_argument, words[1:])])


def _argument(word: str) -> str:
    if len(pieces := _pieces(word)) == 1:
        return pieces[0]
    # PowerShell joins quoted pieces only in a word that starts bare.
    if not re.match(r"[\w/]", word):
        raise InputError(f"{word!r} cannot be quoted for every shell on Windows. Use another.")
    return word[0] + "".join(_pieces(word[1:]))


def _pieces(text: str) -> list[str]:
    if _PLAIN.fullmatch(text):
        return [text]
    runs = filter(None, _SPECIAL.split(text))
    return [f"'{run}'" if _SPECIAL.match(run) else f'"{run}"' for run in runs]
