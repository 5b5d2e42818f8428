"""Makes the route of each operation that the client declares."""

import inspect
from collections.abc import Callable
from inspect import Parameter
from typing import Annotated, Any

from fastapi import APIRouter, Query, Response
from pydantic import Field, create_model

from openviking.client.declaration import Declaration, Fields, Route, declarations
from openviking.client.sync import Operations
from openviking.server.envelope import Caller, Consenting, CurrentCaller, StrictBody


def declared_router() -> APIRouter:
    router = APIRouter()
    for declared in declarations(Operations):
        route = declared.route
        if route and not route.handwritten:
            router.add_api_route(
                route.path,
                _endpoint(declared, route),
                methods=[route.method],
                tags=[route.group],
                name=declared.name,
                description=declared.summary,
            )
    return router


def _endpoint(declared: Declaration, route: Route) -> Callable[..., Response]:
    def by_query(caller: Caller, **fields: Any) -> Response:
        return caller.ok(_run(declared, route, caller, fields))

    def by_body(caller: Caller, body: StrictBody | None) -> Response:
        fields = dict(body or {})
        if route.needs_confirm:
            fields["dry_run"] = not isinstance(body, Consenting) or body.is_preview
        return caller.ok(_run(declared, route, caller, fields), body, declared.name)

    endpoint: Callable[..., Response]
    if route.method in ("GET", "DELETE"):
        endpoint = by_query
        parameters = _fields(declared, route, Query)
    else:
        endpoint = by_body
        parameters = [_body(declared, route)]
    # FastAPI reads from the signature what to check, and what to put in the OpenAPI schema.
    caller = Parameter("caller", Parameter.KEYWORD_ONLY, annotation=CurrentCaller)
    vars(endpoint)["__signature__"] = inspect.Signature([caller, *parameters])
    return endpoint


def _run(declared: Declaration, route: Route, caller: Caller, fields: Fields) -> object:
    if route.key == "root":
        caller.require_root()
    arguments = dict(route.defaults)
    for each in declared.parameters:
        if route.field_name(each.name) in fields:
            arguments[each.name] = fields[route.field_name(each.name)]
    result = declared.call(caller.ov, arguments)
    if not route.result_name:
        return result
    if result is None:
        return {route.result_name: True}
    return {route.result_name: result}


def _fields(declared: Declaration, route: Route, mark: Callable[..., Any]) -> list[Parameter]:
    """`mark` is `Query` or `Field`."""
    fields = []
    for each in declared.parameters:
        kind = route.types.get(each.name, each.annotation)
        described: Any = Annotated[kind, mark(description=declared.description_of(each.name))]
        default = route.defaults.get(each.name, each.default)
        name = route.field_name(each.name)
        fields.append(Parameter(name, each.KEYWORD_ONLY, default=default, annotation=described))
    return fields


def _body(declared: Declaration, route: Route) -> Parameter:
    fields: dict[str, Any] = {}
    for each in _fields(declared, route, Field):
        if each.default is each.empty:
            fields[each.name] = each.annotation
        else:
            fields[each.name] = (each.annotation, each.default)
    base: type[StrictBody] = StrictBody
    if route.needs_confirm:
        base = Consenting
        del fields["dry_run"]
    name = declared.name.title().replace("_", "")
    model = create_model(f"{name}Body", __base__=base, **fields)
    if route.needs_body:
        return Parameter("body", Parameter.KEYWORD_ONLY, annotation=model)
    return Parameter("body", Parameter.KEYWORD_ONLY, default=None, annotation=model | None)
