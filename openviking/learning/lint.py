"""Reads the rules that some code broke from what linters and strict compilers print."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from openviking.domain.diagnostics import read_lines

_FILE = r"(?P<file>[\w@~./\\-]{0,200}\w\.[A-Za-z]\w{0,6})"
_AT = rf"(?<![\w@~./\\-]){_FILE}(?::\d+(?::\d+)?|\(\d+,\d+\)|:\[\d+(?:,\d+)?\]):? "
_LEVEL = r"(?:- )?(?:(?:error|warning|note)(?::|(?= [A-Z]+\d)) )?"
_MESSAGE = r"(?P<message>\S.*?)"
_FORMATS = (
    # RuboCop
    rf"{_AT}[CWE]: (?:\[\w+\] )?(?P<rule>\w+/\w+): {_MESSAGE}$",
    # golangci-lint, Pylint, SwiftLint, ktlint
    rf"{_AT}{_LEVEL}(?:[CRWE]\d{{4}}: )?{_MESSAGE} \((?P<rule>[a-z][a-z\d_:-]{{2,50}})\)$",
    # Ruff, Flake8, TypeScript, .NET analysers
    rf"{_AT}{_LEVEL}(?P<rule>[A-Z]{{1,5}}\d{{3,5}}):? (?:\[\*\] )?{_MESSAGE}(?: \[\S+proj\])?$",
    # mypy, clang-tidy, GCC, ShellCheck, Checkstyle
    rf"{_AT}{_LEVEL}{_MESSAGE} +\[(?P<rule>[\w=,./-]{{3,80}})\]$",
    # Ruff, in full
    rf"^(?P<rule>[A-Z]{{1,5}}\d{{3,4}}) (?:\[\*\] )?{_MESSAGE}\n--> {_FILE}",
    # Biome
    rf"{_AT}lint/\w+/(?P<rule>\w+) .*\n(?:.*:\n)?.*?[×!✖⚠i] {_MESSAGE}$",
    # Oxlint
    rf"[×x!⚠] [\w-]+\((?P<rule>[\w/-]+)\): {_MESSAGE}\n.*?\[{_FILE}:\d+",
    # Clippy
    rf"^(?:error|warning): {_MESSAGE}\n--> {_FILE}(?:(?!\n-->)[\s\S]){{0,2000}}?"
    r"clippy/\S+#(?P<rule>\w+)",
)
_PATTERNS = [re.compile(each, re.MULTILINE) for each in _FORMATS]
# ESLint names a file once, above its problems.
_ESLINT = re.compile(rf"\d+:\d+ +(?i:error|warning):? +{_MESSAGE} {{2,}}(?P<rule>[@\w/-]+)$")
_FILE_LINE = re.compile(rf"(?:\S+: )?{_FILE}")
# One linter's name may cover many rules, each with a code of its own.
_OWN_CODE = re.compile(r"([A-Z]{1,2}\d{3,4}|[a-z]+(?:[A-Z][a-z]+)+|[a-z]+(?:-[a-z]+)+|[a-z]+): ")
# Code that is only unfinished breaks these, whatever the project's rules are.
_UNFINISHED = re.compile(
    r"typecheck|syntax|undef|unused|ineffassign|no-member|import-error|F8[24]1|F401|E999|E902"
    r"|CS\d+",
    re.IGNORECASE,
)
# Of a type checker's errors, only these follow from how strict the project is.
_STRICTNESS = re.compile(
    r"no-untyped-\w+|no-any-\w+|type-arg|import-untyped|var-annotated|explicit-\w+|untyped-decorator"
    r"|TS(?:70\d\d|2532|1804[678]|1484|1205|283[45]|411[14]|237[59]|2412)"
)


@dataclass(frozen=True)
class Violation:
    file: str
    rule: str
    message: str


def violations(output: str) -> Iterator[Violation]:
    lines = [line.text for line in read_lines(output)]
    text = "\n".join(lines)
    taken: set[int] = set()
    for pattern in _PATTERNS:
        for found in pattern.finditer(text):
            if found.start() not in taken:
                taken.add(found.start())
                is_mypy = found["file"].endswith((".py", ".pyi")) and found[0].endswith("]")
                if not is_mypy or _STRICTNESS.fullmatch(found["rule"]):
                    yield from _kept(found["file"], found["rule"], found["message"])
    file = ""
    for line in lines:
        if named := _FILE_LINE.fullmatch(line):
            file = named["file"]
        elif file and (problem := _ESLINT.search(line)):
            yield from _kept(file, problem["rule"], problem["message"])


def _kept(file: str, rule: str, message: str) -> Iterator[Violation]:
    is_type_error = re.fullmatch(r"TS\d+", rule)
    # Go heads a package's compile errors with its name, and its test binary's in brackets.
    if message.lstrip(": ").startswith("# "):
        return
    if _UNFINISHED.search(rule) or (is_type_error and not _STRICTNESS.fullmatch(rule)):
        return
    if code := _OWN_CODE.match(message):
        rule, message = f"{rule} {code[1]}", message[code.end() :]
    yield Violation(file, rule, message)
