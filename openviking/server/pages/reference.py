"""The routes of the OpenAPI schema, as /docs lists them."""

import json
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, NamedTuple

# Only `ov import --url` has a use for these.
_UNLISTED = "imports"


class Field(NamedTuple):
    name: str
    kind: str
    description: str


class Route(NamedTuple):
    method: str
    path: str
    description: str
    fields: list[Field]


def grouped(api: dict[str, Any]) -> dict[str, list[Route]]:
    groups = defaultdict(list)
    for path, methods in api["paths"].items():
        for method, route in methods.items():
            if (tag := route["tags"][0]) != _UNLISTED:
                fields = list(_fields(api, route))
                groups[tag].append(Route(method.upper(), path, route["description"], fields))
    return groups


def _fields(api: dict[str, Any], route: dict[str, Any]) -> Iterator[Field]:
    for each in route.get("parameters", []):
        if each["in"] != "path":
            yield _field(each["name"], each["schema"], f"in the {each['in']}", each["required"])
    if "requestBody" in route:
        given = route["requestBody"]["content"]["application/json"]["schema"]
        name = given.get("anyOf", [given])[0]["$ref"].rpartition("/")[2]
        body = api["components"]["schemas"][name]
        for name, schema in body["properties"].items():
            if name != "telemetry":
                yield _field(name, schema, "", name in body.get("required", []))


def _field(name: str, schema: dict[str, Any], place: str, is_required: bool) -> Field:
    kinds = (_kind(each) for each in schema.get("anyOf", [schema]) if each.get("type") != "null")
    facts = [" or ".join(filter(None, kinds)), place, "required" * is_required]
    if schema.get("default") not in (None, []):
        facts.append(f"default {json.dumps(schema['default'])}")
    return Field(name, ", ".join(filter(None, facts)), schema.get("description", ""))


def _kind(schema: dict[str, Any]) -> str:
    if values := schema.get("enum") or ([schema["const"]] if "const" in schema else []):
        return " or ".join(map(json.dumps, values))
    return str(schema.get("type", "object" if "$ref" in schema else ""))
