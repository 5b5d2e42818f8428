"""Whether the file, script or target that a lesson is about is gone from a checkout.

It takes evidence. A name that is merely not there may be a build's output, an example, a file that
the agent is to write, or another repository's.
"""

import json
import re
from collections.abc import Iterator
from fnmatch import fnmatchcase
from pathlib import Path, PurePosixPath

from openviking.domain.instructions.stances import Call, clauses_of, is_warning, stance
from openviking.domain.instructions.statements import sentences_of
from openviking.domain.trust.mentions import own_prose
from openviking.recall.checkout.tree import Tree

_PATH = re.compile(r"(?:\./)?((?:[\w@.-]+/)+[\w.-]*\w|[\w.-]*\w\.[A-Za-z]\w{0,7})(?:::\S+)?")
_ELSEWHERE = re.compile(r"(?<![\w.])(?:\.\.|~)/")
_INTERPRETER = re.compile(r"(?:ba|z)?sh|python[\d.]*|node|ruby|perl|tsx|source")
_TARGET = re.compile(r"[A-Za-z_][\w:-]*")
_MANIFESTS = {"make": ("makefile", "gnumakefile"), "just": ("justfile", ".justfile")}
_SCRIPT_RUNNERS = ("npm", "pnpm", "yarn", "bun")
_MOST_MANIFESTS = 200


def gone_from(tree: Tree, text: str, failed: str = "") -> str:
    """The name of what is gone: a command that it says to run, or else all that it names."""
    if _ELSEWHERE.search(text):
        return ""
    stances = [stance(each) for each in sentences_of(text)]
    ordered = {call for each in stances for call in each.ordered}
    named = [call for each in stances for call in each.named if " ".join(call) != failed]
    found: dict[str, bool] = {}
    for call in [*named, *_bare_paths(text)]:
        for name, is_gone in _things(tree, call, is_ordered=call in ordered):
            is_run = len(call) > 1 or name.endswith(".sh") or call[0].startswith("./")
            if is_gone and is_run and call in ordered:
                return name
            found[name] = is_gone
    # It may say what has taken the place of a thing that is gone.
    has_other_advice = any(not {*_things(tree, each, is_ordered=True)} for each in ordered)
    return next(iter(found)) if found and all(found.values()) and not has_other_advice else ""


def _bare_paths(text: str) -> Iterator[Call]:
    for sentence in sentences_of(own_prose(text)):
        for clause in (each for each in clauses_of(sentence) if not is_warning(each)):
            yield from ((word.rstrip(".,。"),) for word in clause.split() if "/" in word)


def _things(tree: Tree, call: Call, *, is_ordered: bool) -> Iterator[tuple[str, bool]]:
    """Each file or target that the checkout has or had, with whether it is gone."""
    if target := _target_of(call):
        if (is_gone := _is_target_gone(tree, call[0], target)) is not None:
            yield f"{call[0]} {'run ' if call[1] == 'run' else ''}{target}", is_gone
        return
    for place, word in enumerate(call):
        before = call[place - 1] if place else ""
        # What follows an option or a redirection may be written, and not read.
        if before.startswith(("-", ">")) or not (path := _PATH.fullmatch(word)):
            continue
        is_program = not place and (is_ordered or word.startswith("./") or word.endswith(".sh"))
        is_run = is_program or bool(_INTERPRETER.fullmatch(before))
        if (is_gone := _is_file_gone(tree, path[1], is_run=is_run)) is not None:
            yield path[1], is_gone


def _is_file_gone(tree: Tree, name: str, *, is_run: bool) -> bool | None:
    """None if nothing shows that it belongs here."""
    places = [tree.folder / name, tree.root / name]
    if any(map(tree.has, places)) or tree.find(name):
        return False
    path = PurePosixPath(name)
    is_script = is_run and "/" in name and bool(path.suffix) and tree.has(places[1].parent)
    if tree.is_known and (is_script or tree.had(name)) and not tree.is_ignored(places[1]):
        return True
    return None


def _target_of(call: Call) -> str:
    """Nothing, if an option may point to another folder or file."""
    program, *rest = call
    rest = rest[: rest.index("--")] if "--" in rest else rest
    if any(re.fullmatch(r"-(?!j\d*$|s$).*", word) for word in rest):
        return ""
    rest = [word for word in rest if _TARGET.fullmatch(word)]
    if program in _SCRIPT_RUNNERS and rest[:1] == ["run"]:
        rest = rest[1:]
        # These two also run a dependency's program, whose name has no colon.
        is_script = program in ("npm", "pnpm") or ":" in "".join(rest[:1])
    elif program in _SCRIPT_RUNNERS:
        is_script = ":" in "".join(rest[:1]) or (program, *rest) == ("npm", "test")
    else:
        is_script = program in _MANIFESTS
    return rest[0] if rest and is_script else ""


def _is_target_gone(tree: Tree, program: str, target: str) -> bool | None:
    """Any manifest of the checkout may have it, since a lesson need not say in which folder."""
    names = _MANIFESTS.get(program, ("package.json",))
    defines = {"make": _makes, "just": _has_recipe}.get(program, _has_script)
    spellings = [each for name in names for each in (name, name.capitalize())]
    near = [folder / each for folder in (tree.folder, tree.root) for each in spellings]
    near = list(filter(tree.has, near))
    if any(defines(tree, file, target) for file in near):
        return False
    every = near + [file for name in names for file in tree.find(name)]
    if not tree.is_known or len(every) > _MOST_MANIFESTS:
        return None
    if not every:
        return any(map(tree.had, names)) or None
    return not any(defines(tree, file, target) for file in every)


def _has_script(tree: Tree, file: Path, target: str) -> bool:
    try:
        return target in json.loads(tree.read(file)).get("scripts", {})
    except (ValueError, AttributeError, TypeError, RecursionError):
        return True


def _has_recipe(tree: Tree, file: Path, target: str) -> bool:
    text = tree.read(file)
    recipe = rf"(?m)^(?:@|alias +)?{re.escape(target)}(?![\w-])"
    return not text or bool(re.search(rf"{recipe}|^(?:import|mod|set fallback)\b", text))


def _makes(tree: Tree, file: Path, target: str, depth: int = 3) -> bool:
    """Also if it may: by a pattern, by a variable, or in a file that cannot be read."""
    text = tree.read(file).replace("\\\n", " ")
    heads = " ".join(re.findall(r"(?m)^([^\t#:=\n][^#:=\n]*):(?!:?=)", text)).split()
    if (
        not text
        or ".DEFAULT" in heads
        or any(fnmatchcase(target, e.replace("%", "*")) for e in heads)
    ):
        return True
    if "$(eval" in text or any("$" in each for each in heads):
        parts = re.split(r"[-_]", target)
        if "$(shell" in text or "$(wildcard" in text or all(each in text for each in parts):
            return True
    for optional, listed in re.findall(r"(?m)^ *([-s]?)include +([^#\n]+)", text):
        for name in listed.split():
            if not depth or re.search(r"[$*]", name):
                return True
            is_needed = not optional or tree.has(file.parent / name)
            if is_needed and _makes(tree, file.parent / name, target, depth - 1):
                return True
    return False
