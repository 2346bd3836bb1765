"""From a type annotation to its JSON Schema, and from checked YAML to a value of that type."""

from collections.abc import Sequence
from dataclasses import MISSING, fields, is_dataclass
from functools import cache
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin, get_type_hints

from sieve.data.errors import SieveError
from sieve.extension.decorators import Attribute, Shape
from sieve.extension.functions import Call
from sieve.ruleset.filters import Filter
from sieve.ruleset.values import Key

Schema = dict[str, Any]
PLAIN = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}


def ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name.replace(' ', '_')}"}


def list_of(item: Schema, least: int = 0) -> Schema:
    return {"type": "array", "items": item, "minItems": least}


def either(type: str, then: Schema, otherwise: Schema) -> Schema:
    # Unlike anyOf, if/then leaves one error, at the place that is wrong.
    return {"if": {"type": type}, "then": then, "else": otherwise}


def one_of(title: str, names: Sequence[Any]) -> Schema:
    return {"title": title, "enum": list(names)}


def keyed(properties: Schema, *required: str, title: str = "key") -> Schema:
    closed = {"title": title, "type": "object", "additionalProperties": False}
    return closed | {"properties": properties, "required": list(required)}


def calls(kind: str, or_list: bool = False) -> Shape:
    """In `Annotated[Call, ...]`: the kind of rule that it calls, such as "matcher"."""
    return Shape(either("array", list_of(ref(kind)), ref(kind)) if or_list else ref(kind))


@cache
def keys_of(spec: type) -> dict[str, Any]:
    """Each field's type. None only stands for a key that is left out, so it is taken off."""
    hints = get_type_hints(spec, include_extras=True)
    return {each.name: _without_none(hints[each.name]) for each in fields(spec)}


def _without_none(hint: Any) -> Any:
    others = [argument for argument in get_args(hint) if argument is not NoneType]
    return others[0] if get_origin(hint) in (Union, UnionType) and len(others) == 1 else hint


def _is_spec(hint: Any) -> bool:
    return hint not in (Call, Key) and is_dataclass(hint)


def schema_of(hint: Any) -> Schema:
    """No key of a dataclass is required here, since a file may inherit it."""
    origin, arguments = get_origin(hint), get_args(hint)
    if origin is Annotated:
        added = (mark.schema for mark in arguments[1:] if isinstance(mark, Shape))
        return schema_of(arguments[0]) | {key: s[key] for s in added for key in s}
    if hint in (Attribute, Filter, Key):
        return ref(hint.__name__.lower())
    if origin is Literal:
        return one_of("value", arguments)
    if origin in (Union, UnionType):
        if all(argument in PLAIN for argument in arguments):
            return {"type": [PLAIN[argument] for argument in arguments]}
        return {"anyOf": list(map(schema_of, arguments))}
    if origin in (list, tuple, Sequence):
        return list_of(schema_of(arguments[0]))
    if _is_spec(hint):
        return keyed({name: schema_of(inner) for name, inner in keys_of(hint).items()})
    return {"type": PLAIN[hint]} if hint in PLAIN else {}


def inner_types(hint: Any, written: Any) -> dict[Any, Any]:
    """The type of each key or item of a value."""
    if get_origin(hint) is Annotated:
        return inner_types(get_args(hint)[0], written)
    if get_origin(hint) in (list, tuple, Sequence):
        return dict.fromkeys(range(len(written)), get_args(hint)[0])
    return {k: h for k, h in keys_of(hint).items() if k in written} if _is_spec(hint) else {}


def typed(hint: Any, written: Any, name: str = "it") -> Any:
    """The value for YAML that fits `schema_of(hint)`."""
    if get_origin(hint) is Annotated:
        return typed(get_args(hint)[0], written, name)
    if hint in (Call, Key, Filter):
        return Filter(written) if hint is Filter else hint.of(written)
    inner = {
        k: typed(h, written[k], f"item {k + 1} of {name}" if isinstance(k, int) else f"`{k}`")
        for k, h in inner_types(hint, written).items()
    }
    if get_origin(hint) in (list, tuple, Sequence):
        return (list if get_origin(hint) is list else tuple)(inner.values())
    if not _is_spec(hint):
        return written
    for each in fields(hint):
        if each.name not in inner and each.default is each.default_factory is MISSING:
            raise SieveError(f"{name} needs `{each.name}`")
    return hint(**inner)
