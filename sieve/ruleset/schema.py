"""The JSON Schema of a ruleset, with every plugin rule's name and parameters."""

from collections.abc import Sequence
from types import NoneType, UnionType
from typing import Any, Literal, Union, get_args, get_origin

from sieve.extension.functions import Attribute, Rule
from sieve.extension.registry import Registry

VERSION = 1
LEARNERS = ("perceptron", "loglinear", "stumps")
Schema = dict[str, Any]

_TEXT: Schema = {"type": "string", "pattern": r"\S"}
_COUNT: Schema = {"type": "integer", "minimum": 0}
_NUMBER: Schema = {"type": "number"}
_WEIGHT: Schema = {"type": "number", "minimum": 0}
_FLAG: Schema = {"type": "boolean"}
_IN_RESULTS = ("kind", "likely_type")
"""A result shows one value of each. Other words can be declared as a list of what may be."""
_PLAIN = {bool: "boolean", int: "integer", float: "number", str: "string", NoneType: "null"}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/$defs/{name}"}


def _list(item: Schema, least: int = 0) -> Schema:
    return {"type": "array", "items": item, "minItems": least}


def _either(type: str, then: Schema, otherwise: Schema) -> Schema:
    # Unlike anyOf, if/then leaves one error, at the place that is wrong.
    return {"if": {"type": type}, "then": then, "else": otherwise}


def _some(item: Schema) -> Schema:
    return _either("array", _list(item, 1), item)


def _names(title: str, names: Sequence[Any]) -> Schema:
    return {"title": title, "enum": list(names)}


def _object(properties: Schema, *required: str, title: str = "key") -> Schema:
    closed = {"title": title, "type": "object", "additionalProperties": False}
    return closed | {"properties": properties, "required": list(required)}


def _annotation(hint: Any) -> Schema:
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is Attribute:
        return _ref("attribute")
    if origin is Literal:
        return _names("value", arguments)
    if origin in (Union, UnionType):
        return {"anyOf": [_annotation(argument) for argument in arguments]}
    if origin in (list, Sequence):
        return _list(_annotation(arguments[0]))
    return {"type": _PLAIN[hint]} if hint in _PLAIN else {}


def _parameters(rule: Rule) -> Schema:
    properties = {p.name: _annotation(p.annotation) for p in rule.parameters}
    required = [p.name for p in rule.parameters if p.default is p.empty]
    named = _object(properties, *required, title="parameter")
    first = next(iter(properties), None)
    if first and set(required) <= {first}:
        named = _either("object", named, properties[first])
    return named | {"description": rule.description}


def _call(title: str, rules: dict[str, Rule], words: Sequence[str] = (), **forms: Schema) -> Schema:
    """`name` or `{name: parameters}`."""
    bare = [
        n for n, rule in rules.items() if all(p.default is not p.empty for p in rule.parameters)
    ]
    named = _object({name: _parameters(rule) for name, rule in rules.items()} | forms, title=title)
    single = named | {"minProperties": 1, "maxProperties": 1}
    needy = {"x-needs-parameters": sorted(set(rules) - set(bare))}
    return _either("object", single, _names(title, [*bare, *words]) | needy)


def _value(rule: Rule) -> Schema:
    if rule.marks.get("values"):
        return _some(_names(rule.name, rule.marks["values"]))
    flag = rule.signature.return_annotation is bool
    return _FLAG if flag else _some({"type": ["string", "number", "boolean"]})


def _declarable(rule: Rule) -> Schema:
    """What a declaration may put in place of an attribute: a value of the same type."""
    if rule.marks.get("values"):
        one = _names(rule.name, rule.marks["values"])
    elif not rule.returns:
        return _value(rule)
    else:
        hints = rule.returns
        if rule.gives_sets:
            hints = [item for hint in hints for item in get_args(hint) or [str]]
        if not all(hint in _PLAIN for hint in hints):
            return {"not": {}, "description": "Worked out from the text; it can't be declared."}
        one = {"type": [_PLAIN[hint] for hint in hints]}
    several = rule.gives_sets or (str in (rule.returns or [str]) and rule.name not in _IN_RESULTS)
    return (_some(one) if several else one) | {"description": rule.description}


def _pass() -> Schema:
    losses = dict.fromkeys(("false_anaphor", "false_new", "wrong_link"), _WEIGHT)
    rank = {
        "features": _list(_ref("feature"), 1),
        "model": {"type": ["string", "null"]},
        "threshold": _NUMBER,
        "pooling": _WEIGHT,
        "reach": _list(_ref("matcher")),
        "learner": _names("learner", LEARNERS),
        "latent": _FLAG,
        "losses": _object(losses),
        "rate": _WEIGHT,
        "epochs": _COUNT | {"minimum": 1},
        "rare": _COUNT,
        "least_count": _COUNT,
    }
    window = dict.fromkeys(("mentions", "sentences", "ahead", "per_key"), _COUNT)
    properties = {
        "name": _TEXT,
        "description": _TEXT,
        "before": _TEXT,
        "after": _TEXT,
        "anaphor": _ref("filter"),
        "antecedent": _ref("filter"),
        "window": _object(window),
        "match": _either("array", _list(_ref("matcher")), _ref("matcher")),
        "constraints": _list(_ref("constraint")),
        "select": _ref("selector"),
        "members": _FLAG,
        "rank": _object(rank),
    }
    return _object(properties, "name")


def build(registry: Registry) -> Schema:
    """The schema for the plugins in `registry`."""
    rules = registry.rules
    attributes = {
        n: _value(r) | {"description": r.description} for n, r in rules["attribute"].items()
    }
    matchers, filters, features = (_ref(name) for name in ("matcher", "filter", "feature"))
    logic = {"all": _list(matchers, 1), "any": _list(matchers, 1), "not": matchers}
    selection = {"all": _list(filters, 1), "any": _list(filters, 1), "not": filters}
    templates = dict.fromkeys(("anaphor", "antecedent", "pair"), _some(_ref("attribute")))
    feature = _call(
        "feature",
        rules["matcher"] | rules["feature"],
        ("rules", "new_entity", "inherited"),
        product=_list(features, 2),
        **templates,
        **logic,
    )
    definitions = {
        "attribute": _names("attribute", list(attributes)),
        "filter": _object(attributes | selection | {"lists": _some(_TEXT)}, title="attribute"),
        "matcher": _call("matcher", rules["matcher"], (), **logic),
        "constraint": _call("constraint", rules["constraint"]),
        "selector": _call("selector", rules["selector"]),
        "feature": _either("array", _list(features, 1), feature),
    }
    mentions = {
        "annotator": _call("annotator", rules["annotator"]),
        "scheme": _TEXT,
        "head": _call("head finder", rules["head finder"]),
        "singletons": filters,
    }
    declared = {name: _declarable(rule) for name, rule in rules["attribute"].items()}
    words = {"words": _list(_TEXT), "file": _TEXT, "set": _object(declared, title="attribute")}
    properties = {
        "version": {"const": VERSION},
        "description": _TEXT,
        "extends": _TEXT,
        "drop": _some(_TEXT),
        "mentions": _object(mentions),
        "constraints": _list(_ref("constraint")),
        "entities": _either(
            "string", _TEXT, _list(_object({"names": _list(_TEXT, 1)} | declared, "names"))
        ),
        "never_merge": _either("string", _TEXT, _list(_list(_TEXT, 2))),
        "lists": {
            "type": "object",
            "additionalProperties": _either("array", _list(_TEXT), _object(words)),
        },
        "passes": _list(_pass()),
        "examples": _list(_TEXT),
    }
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | _object(properties) | {"$defs": definitions}
