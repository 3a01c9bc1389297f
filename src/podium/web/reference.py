"""An OpenAPI document, arranged for its reference page."""

import json
from collections.abc import Iterator
from typing import Any, NamedTuple

Node = dict[str, Any]

_FIRST_SECTIONS = ("Matches", "Boards", "Players", "League", "Files", "Tournaments")


class Field(NamedTuple):
    name: str  # with the path to it, as in results[].player
    kind: str
    required: bool
    about: str


class Shape(NamedTuple):
    title: str
    kind: str
    about: str
    fields: list[Field]


class Operation(NamedTuple):
    id: str
    method: str
    path: str
    summary: str
    about: str
    role: str
    example: str
    shapes: list[Shape]


def sections(document: Node) -> dict[str, list[Operation]]:
    """The operations by their tag."""
    found: dict[str, list[Operation]] = {name: [] for name in _FIRST_SECTIONS}
    for path, methods in document["paths"].items():
        for method, given in methods.items():
            operation = _operation(document["components"]["schemas"], method, path, given)
            found.setdefault(given.get("tags", ["Other"])[0], []).append(operation)
    rest = sorted(found.keys() - _FIRST_SECTIONS, key=lambda name: (not name.startswith("Tournament"), name))
    return {name: found[name] for name in (*_FIRST_SECTIONS, *rest)}


def _operation(schemas: Node, method: str, path: str, given: Node) -> Operation:
    parameters = [
        Field(one["name"], _kind(schemas, one["schema"]), one["required"], one.get("description", ""))
        for one in given.get("parameters", ())
    ]
    shapes, example = [Shape("Parameters", "", "", parameters)] if parameters else [], ""
    for media_type, content in given.get("requestBody", {}).get("content", {}).items():
        shapes.append(_shape(schemas, f"Body ({media_type})", content["schema"]))
        example = "".join(json.dumps(one) for one in content["schema"].get("examples", ())[:1])
    status, answer = next(iter(given["responses"].items()))
    if schema := answer.get("content", {}).get("application/json", {}).get("schema"):
        shapes.append(_shape(schemas, f"Answer ({status})", schema))
    heading = given["operationId"], method.upper(), path, given["summary"], given.get("description", "")
    return Operation(*heading, given["x-role"], example, shapes)


def _shape(schemas: Node, title: str, schema: Node) -> Shape:
    about = _resolved(schemas, schema.get("items", schema)).get("description", "")
    return Shape(title, _kind(schemas, schema), about, list(_fields(schemas, schema, "")))


def _resolved(schemas: Node, schema: Node) -> Node:
    target: Node = schemas[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema
    return target


def _kind(schemas: Node, schema: Node) -> str:
    schema = _resolved(schemas, schema)
    if "anyOf" in schema:
        return " or ".join(_kind(schemas, option) for option in schema["anyOf"])
    if "enum" in schema:
        return ", ".join(map(str, schema["enum"]))
    if "items" in schema:
        return f"list of {_kind(schemas, schema['items'])}"
    return "file" if "contentMediaType" in schema else str(schema.get("type", "any"))


def _fields(schemas: Node, schema: Node, path: str) -> Iterator[Field]:
    schema = _resolved(schemas, schema)
    for option in schema.get("anyOf", ()):
        yield from _fields(schemas, option, path)
    if "items" in schema:
        yield from _fields(schemas, schema["items"], path and f"{path}[]")
    for name, inner in schema.get("properties", {}).items():
        full = f"{path}.{name}" if path else name
        yield Field(
            full, _kind(schemas, inner), name in schema.get("required", ()), inner.get("description", "")
        )
        yield from _fields(schemas, inner, full)
