"""`@operation`: one declaration on a method, from which every other way to call it is derived.

`aio.py` makes the coroutine, `remote/backend.py` the call to a server, `server/routes/declared.py`
the route and `server/mcp_tools.py` the tool.
"""

import inspect
import re
from collections.abc import Callable, Coroutine, Mapping
from dataclasses import dataclass, field
from functools import cached_property, wraps
from typing import Any, Concatenate, Literal, ParamSpec, Protocol, TypeVar, cast, overload

from openviking.domain.uris import Scope

P = ParamSpec("P")
R = TypeVar("R")

Fields = dict[str, Any]


class Awaited:
    """Marks the client on which every operation is a coroutine."""


class Method(Protocol[P, R]):
    """What a type checker sees of an operation. At run time it is a plain function."""

    @overload
    def __get__(
        self, client: None, owner: type[Awaited], /
    ) -> Callable[Concatenate[Any, P], Coroutine[None, None, R]]: ...
    @overload
    def __get__(self, client: None, owner: type, /) -> Callable[Concatenate[Any, P], R]: ...
    @overload
    def __get__(
        self, client: Awaited, owner: type | None = None, /
    ) -> Callable[P, Coroutine[None, None, R]]: ...
    @overload
    def __get__(self, client: object, owner: type | None = None, /) -> Callable[P, R]: ...


@dataclass(frozen=True)
class Tool:
    """How a method is offered over MCP. What is left out here is taken from the method."""

    name: str | None = None
    description: str | None = None
    # The parameters that a model may give, each with its description.
    takes: Mapping[str, str | None] | None = None
    # By parameter, where the tool differs from the method.
    types: Mapping[str, Any] = field(default_factory=dict)
    defaults: Mapping[str, Any] = field(default_factory=dict)
    # Arguments that every call has, and that a model cannot change.
    fixed: Mapping[str, Any] = field(default_factory=dict)
    # Makes the answer from the client and the method's result. It must have a return type.
    answer: Callable[[Any, Any], Any] | None = None
    effect: Literal["reads", "adds", "changes"] = "changes"


@dataclass(frozen=True)
class Route:
    """How a method is called over HTTP. Its parameters are the route's fields.

    An instance decorates the method: see `operation`.
    """

    # The HTTP method and the path under /api/v1, as "POST /pin".
    address: str
    # The heading under which /docs lists it.
    group: str
    # By parameter, where the field differs from it: its name, its type with any limits, and its
    # default.
    names: Mapping[str, str] = field(default_factory=dict)
    types: Mapping[str, Any] = field(default_factory=dict)
    defaults: Mapping[str, Any] = field(default_factory=dict)
    # The answer is an object, which has the method's result under this name.
    result_name: str | None = None
    # The weakest key that may call it: an agent's, any other issued key, or the root key.
    key: Literal["agent", "account", "root"] = "account"
    # Whether doing it twice has the effect of once, so that a client may send it again.
    repeatable: bool = False
    # Whether it may wait for a model or for the worker.
    long: bool = False
    # Whether it is a dry run unless the request says `confirm`.
    needs_confirm: bool = False
    needs_body: bool = True
    # What a remote client does to the fields before it sends them.
    prepare: Callable[[Fields, Scope], Fields] | None = None
    # What a remote client first does on its own machine.
    beforehand: Callable[[Any], None] | None = None
    # What a remote client then does on its own machine, given the arguments and the result.
    afterwards: Callable[[Any, Fields, Any], None] | None = None
    # Whether `server/routes/` has a function for it, as when several methods share one route.
    handwritten: bool = False
    tool: Tool | None = None

    def __post_init__(self) -> None:
        if self.tool and self.key == "root":
            raise TypeError(f"{self.address} needs the root key, which no MCP tool checks for.")

    def __call__(self, function: Callable[Concatenate[Any, P], R]) -> Method[P, R]:
        return cast(Method[P, R], _declare(function, self))

    @property
    def method(self) -> str:
        return self.address.partition(" ")[0]

    @property
    def path(self) -> str:
        return self.address.partition(" ")[2]

    def field_name(self, parameter: str) -> str:
        return self.names.get(parameter, parameter)


@dataclass(frozen=True)
class Declaration:
    function: Callable[..., Any]
    route: Route | None

    @property
    def name(self) -> str:
        return self.function.__name__.removeprefix("_")

    @cached_property
    def signature(self) -> inspect.Signature:
        """Without `self`."""
        whole = inspect.signature(self.function, eval_str=True)
        return whole.replace(parameters=list(whole.parameters.values())[1:])

    @property
    def parameters(self) -> list[inspect.Parameter]:
        """Those that another process can give, which a callback is not."""
        return [each for each in self.signature.parameters.values() if each.name != "progress"]

    @property
    def summary(self) -> str:
        """The docstring's first paragraph."""
        return (inspect.getdoc(self.function) or "").partition("\n\n")[0]

    def description_of(self, parameter: str) -> str | None:
        """What the docstring says of it under "Args:"."""
        listed = (inspect.getdoc(self.function) or "").partition("\nArgs:\n")[2]
        found = re.search(rf"^ {{4}}{parameter}: (.*(?:\n {{8}}.*)*)", listed, re.MULTILINE)
        if not found:
            return None
        return " ".join(found[1].split())

    def call(self, client: object, given: Mapping[str, Any]) -> Any:
        """Call the method with arguments by name. A `*parameter` takes a list, or one value."""
        bound = self.signature.bind_partial()
        bound.arguments.update(given)
        bound.apply_defaults()
        for each in self.parameters:
            if each.kind is each.VAR_POSITIONAL:
                bound.arguments[each.name] = _spread(given.get(each.name))
        return getattr(client, self.function.__name__)(*bound.args, **bound.kwargs)


def _spread(value: object) -> tuple[object, ...]:
    if value is None:
        return ()
    if isinstance(value, list):
        return tuple(value)
    return (value,)


# As in `@operation("POST /pin", "control", repeatable=True)`.
operation = Route


def in_client(function: Callable[Concatenate[Any, P], R]) -> Method[P, R]:
    """Declare an operation that has no route, such as one that reads this machine's files."""
    return cast(Method[P, R], _declare(function, None))


def _declare(function: Callable[..., Any], route: Route | None) -> object:
    declared = Declaration(function, route)

    @wraps(function)
    def method(self: Any, /, *args: Any, **kwargs: Any) -> Any:
        if not (route and self._remote):
            return function(self, *args, **kwargs)
        bound = declared.signature.bind(*args, **kwargs)
        bound.apply_defaults()
        if route.beforehand:
            route.beforehand(self)
        result = self._remote.call(route, bound.arguments, declared.signature.return_annotation)
        if route.afterwards:
            route.afterwards(self, bound.arguments, result)
        return result

    vars(method)["declaration"] = declared
    return method


def declarations(owner: type) -> list[Declaration]:
    """Those of a class's methods, its own first."""
    members = (each for base in owner.__mro__ for each in vars(base).values())
    return [each.declaration for each in members if hasattr(each, "declaration")]
