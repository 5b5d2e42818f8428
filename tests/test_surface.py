"""The public surface only grows. `python -m tests.test_surface` prints it as surface.txt has it."""

import dataclasses
import inspect
import typing
from contextlib import suppress
from tempfile import TemporaryDirectory

import pytest

import openviking
import openviking.testing
from openviking.config.loading import setting_names
from openviking.config.settings import Config
from openviking_cli.parser import build_parser
from tests.helpers import KEYWORD_ONLY, ROOT
from tests.serving import serving


def python():
    packages = (openviking, openviking.testing)
    queue, seen = [getattr(each, name) for each in packages for name in each.__all__], set()
    for thing in (each for each in queue if each not in seen):
        seen.add(thing)
        if not inspect.isclass(thing):
            yield thing.__name__, parameters(thing)
            continue
        is_record = dataclasses.is_dataclass(thing)
        yield thing.__name__, [each.name for each in dataclasses.fields(thing)] if is_record else []
        if is_record:
            queue += (each for hint in typing.get_type_hints(thing).values() for each in ours(hint))
        is_made_by_users = thing.__name__.endswith(("OpenViking", "Client", "Server"))
        for name, member in inspect.getmembers(thing):
            is_public = name[0] != "_" or (name == "__init__" and is_made_by_users)
            if is_public and (inspect.isfunction(member) or isinstance(member, property)):
                yield f"{thing.__name__}.{name}", parameters(member)


def ours(hint):
    """The records that a field holds."""
    inner = [each for part in typing.get_args(hint) for each in ours(part)]
    return [hint, *inner] if dataclasses.is_dataclass(hint) else inner


def parameters(function):
    with suppress(TypeError):
        given = (e for e in inspect.signature(function).parameters.values() if e.name != "self")
        return [
            e.name if e.kind is e.KEYWORD_ONLY else f"{n}:{e.name}" for n, e in enumerate(given, 1)
        ]
    return []


def commands():
    (found,) = (action.choices for action in build_parser()._actions if action.choices)
    for name, command in found.items():
        own = (a for group in command._action_groups[:2] for a in group._group_actions)
        words = (
            word for a in own if a.dest != "help" for word in a.option_strings or a.choices or ()
        )
        yield f"ov {name}", list(words)


def routes(api):
    schema = api.get(f"{api.url}/openapi.json").json()
    for path, methods in schema["paths"].items():
        for method, route in methods.items():
            names = [each["name"] for each in route.get("parameters", []) if each["in"] != "path"]
            if body := route.get("requestBody"):
                given = body["content"]["application/json"]["schema"]
                model = given.get("anyOf", [given])[0]["$ref"].rpartition("/")[2]
                names += schema["components"]["schemas"][model]["properties"]
            yield f"{method.upper()} {path}", names


def surface(api):
    return [*python(), *commands(), *routes(api), *((name, []) for name in setting_names(Config))]


def promises(lines):
    return {(name, part) for name, parts in lines for part in ("", *parts)}


@pytest.mark.slow
def test_nothing_public_goes_and_nothing_becomes_public_unnoticed(serve):
    lines = (
        line.partition(" = ") for line in (ROOT / "tests/surface.txt").read_text().splitlines()
    )
    recorded, now = (
        promises((name, parts.split()) for name, _, parts in lines),
        promises(surface(serve())),
    )
    assert recorded - now == set(), "programs rely on these"
    assert now - recorded == set(), "add these to surface.txt, if they are to stay for good"


if __name__ == "__main__":
    with TemporaryDirectory() as folder, serving(folder, KEYWORD_ONLY) as api:
        for name, parts in surface(api):
            print(f"{name} = {' '.join(parts)}" if parts else name)
