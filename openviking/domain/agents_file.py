"""The marked block of AGENTS.md. It works on bytes, so that the rest of the file stays as it is."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from openviking.domain.digests import digest
from openviking.domain.text import one_line
from openviking.errors import InputError

BEGIN = b"<!-- BEGIN openviking memory: `ov publish --agents-md` keeps this block -->"
END = b"<!-- END openviking memory -->"
_MARKER = re.compile(rb"(?m)(?:^|(?<=\A\xef\xbb\xbf))<!-- (BEGIN|END) openviking memory\b.*?-->")
_FENCED = re.compile(rb"(?ms)^(`{3,}|~{3,})(?:(?!^\1).)*^\1")
_CONFLICT = re.compile(rb"(?m)^(?:<{7}|>{7})(?: |\r?$)")
# Outside a code span: what an agent takes for an import, and the start of HTML.
_ACTIVE = re.compile(r"(`+)(?:(?!\1).)+\1|(?<!\S)(@[^\s`]+)|(<)(?=[!/?a-zA-Z])")


class AgentsFile(NamedTuple):
    before: bytes
    # Each is a line that is no bullet, with the bullets under it.
    groups: list[tuple[str, list[str]]]
    after: bytes
    newline: bytes
    has_block: bool

    @property
    def lines(self) -> list[str]:
        return [line for _, own in self.groups for line in own]

    def with_lines(self, new: Mapping[str, Sequence[str]], removed: Sequence[str]) -> bytes:
        """`new` is by heading. A new line goes where its words put it, and no other line moves."""
        groups = [
            (head, [e for e in own if e not in removed], bool(own)) for head, own in self.groups
        ]
        for heading, lines in new.items():
            if not any(head == heading for head, *_ in groups):
                groups.append((heading, [], True))
            own = next(own for head, own, _ in groups if head == heading)
            for line in lines:
                own.insert(next((n for n, each in enumerate(own) if each > line), len(own)), line)
        parts = [
            "\n\n".join(filter(None, [head, "\n".join(own)]))
            for head, own, had_lines in groups
            if own or not had_lines
        ]
        body = "".join(f"{part}\n\n" for part in parts).encode(errors="surrogateescape")
        block = b"%s\n\n%s%s" % (BEGIN, body, END)
        if not self.has_block:
            gap = b"\n" if self.before.endswith(b"\n") else b"\n\n" if self.before else b""
            block = gap + block + b"\n"
        return self.before + block.replace(b"\n", self.newline) + self.after


def read_agents_file(data: bytes) -> AgentsFile:
    if b"\0" in data:
        raise InputError("it is not UTF-8 text")
    newline = b"\r\n" if b"\r\n" in data else b"\n"
    if not (markers := list(_MARKER.finditer(_FENCED.sub(lambda e: b" " * len(e[0]), data)))):
        return AgentsFile(data, [], b"", newline, has_block=False)
    if [each[1] for each in markers] != [b"BEGIN", b"END"]:
        raise InputError("it must have one line that begins the block, and then one that ends it")
    begin, end = markers
    inside = data[begin.end() : end.start()]
    if _CONFLICT.search(inside):
        raise InputError("its block has the markers of a merge conflict")
    groups: list[tuple[str, list[str]]] = []
    for line in filter(str.strip, re.split(r"\r?\n", inside.decode(errors="surrogateescape"))):
        if line[0].isspace() and groups and groups[-1][1]:
            groups[-1][1][-1] += f"\n{line}"
        elif not line.startswith(("- ", "* ", "+ ")):
            groups.append((line, []))
        elif groups:
            groups[-1][1].append(line)
        else:
            groups.append(("", [line]))
    return AgentsFile(data[: begin.start()], groups, data[end.end() :], newline, has_block=True)


def line_for(text: str, case: str = "") -> str:
    """`case` is the files or the topic that a rule is for."""

    def inert(found: re.Match[str]) -> str:
        if found[2]:
            return f"`{found[2]}`"
        return "&lt;" if found[3] else found[0]

    return "- " + _ACTIVE.sub(inert, one_line(f"{text} (for: {case})" if case else text))


def line_mark(line: str) -> str:
    """A formatter may change a line's bullet, break it or escape its signs."""
    return digest(" ".join(line[2:].replace("\\", "").split()))[:16]
