"""The JSON Schema of a ruleset, with every plugin rule's name and parameters."""

from collections.abc import Sequence
from typing import get_args

from sieve.extension.functions import Rule
from sieve.extension.registry import Registry
from sieve.ruleset.corrections import ACTIONS
from sieve.ruleset.shapes import PLAIN, Schema, either, keyed, list_of, one_of, ref, schema_of
from sieve.ruleset.specs import (
    LINK,
    ConfidenceSpec,
    Distance,
    EntityMatch,
    LinkSpec,
    Match,
    MentionsSpec,
    Text,
    Veto,
    spec_type,
)

VERSION = 1

_TEXT = schema_of(Text)
_FLAG: Schema = {"type": "boolean"}
_PATTERN: Schema = {"type": "string", "x-pattern": True}
_VALUE: Schema = {"x-value": True}
_SIDES = ("anaphor", "antecedent")
_OTHERWISE = (
    "attribute", "matcher", "entity matcher", "feature", "outliner", "rewriter", "pass kind",
)  # fmt: skip
"""Kinds of rule that YAML doesn't just call by name."""
_IN_RESULTS = ("kind", "likely_type", "alias")
"""A result shows one value of each. Other words can be declared as a list of what may be."""


def _some(item: Schema) -> Schema:
    return either("array", list_of(item, 1), item)


def _parameters(rule: Rule) -> Schema:
    properties = {p.name: schema_of(p.annotation) for p in rule.parameters}
    required = [p.name for p in rule.parameters if p.default is p.empty]
    named = keyed(properties, *required, title="parameter")
    first = next(iter(properties), None)
    if first and set(required) <= {first}:
        named = either("object", named, properties[first])
    return named | {"description": rule.description}


def _call(title: str, rules: dict[str, Rule], words: Sequence[str] = (), **forms: Schema) -> Schema:
    """`name` or `{name: parameters}`."""
    bare = [
        n for n, rule in rules.items() if all(p.default is not p.empty for p in rule.parameters)
    ]
    named = keyed(forms | {name: _parameters(rule) for name, rule in rules.items()}, title=title)
    single = named | {"minProperties": 1, "maxProperties": 1}
    needy = {"x-needs-parameters": sorted(set(rules) - set(bare))}
    return either("object", single, one_of(title, [*bare, *words]) | needy)


def _value(rule: Rule) -> Schema:
    if rule.marks.get("values"):
        return _some(one_of(rule.name, rule.marks["values"]))
    flag = rule.signature.return_annotation is bool
    return _FLAG if flag else _some({"type": ["string", "number", "boolean"]})


def _tested(rule: Rule) -> Schema:
    """What a filter may ask of an attribute."""
    if rule.gives_mention:
        return either("object", ref("filter"), _value(rule))
    tests = {"known": _FLAG} | ({} if rule.returns == [bool] else {"matches": _PATTERN})
    if {int, float}.issuperset(rule.returns):
        tests |= dict.fromkeys(("at_least", "at_most"), schema_of(float))
    named = keyed(tests, title=f"test of {rule.name}") | {"minProperties": 1}
    return either("object", named, _value(rule))


def _condition(kind: str) -> Schema:
    return {"condition": _TEXT | {"x-condition": kind}}


def _forms(registry: Registry) -> Schema:
    """The matchers that are made of filters, attributes and other matchers."""
    related = [name for name, rule in registry.rules["attribute"].items() if rule.gives_mention]
    parts = dict.fromkeys(_SIDES, _some(one_of("part", related))) | {"match": schema_of(Match)}
    keys = dict.fromkeys(_SIDES, ref("key")) | {"ignore_case": _FLAG}
    return _condition("match") | {
        "parts": keyed(parts) | {"minProperties": 1},
        "equal": keyed(keys, *_SIDES),
        "within": schema_of(Distance) | {"minProperties": 1},
    }


def _conditions() -> Schema:
    kinds = {"filter": ref("filter"), "match": schema_of(Match), "merge": schema_of(EntityMatch)}
    return {"type": "object", "additionalProperties": keyed(kinds, title="kind of condition")}


def _declarable(rule: Rule) -> Schema:
    """What a declaration may put in place of an attribute: a value of the same type."""
    if rule.marks.get("values"):
        one = one_of(rule.name, rule.marks["values"])
    elif not rule.returns:
        return _value(rule)
    else:
        hints = rule.returns
        if rule.gives_sets:
            hints = [item for hint in hints for item in get_args(hint) or [str]]
        if not all(hint in PLAIN for hint in hints):
            return {"not": {}, "description": "Worked out from the text; it can't be declared."}
        one = {"type": [PLAIN[hint] for hint in hints]}
    several = rule.gives_sets or (str in (rule.returns or [str]) and rule.name not in _IN_RESULTS)
    return (_some(one) if several else one) | {"description": rule.description}


def _pass(registry: Registry) -> Schema:
    """A pass with a kind's key has that kind's keys. One without may change a pass of any kind."""
    placing = {"before": _TEXT, "after": _TEXT}
    kinds = {
        name: schema_of(spec_type(rule))["properties"] | placing
        for name, rule in registry.rules["pass kind"].items()
    }
    of_any = {key: schema for keys in reversed(kinds.values()) for key, schema in keys.items()}
    schema = keyed(of_any | kinds.get(LINK, {}), "name")
    for name, keys in reversed(kinds.items()):
        if name != LINK:
            own = keyed(keys, "name", title=f"key of a {name} pass")
            schema = {"if": {"required": [name]}, "then": own, "else": schema}
    return schema


def _link_pass() -> Schema:
    return schema_of(LinkSpec) | {"required": ["name"]}


def _logic(kind: str) -> Schema:
    return {"all": list_of(ref(kind), 1), "any": list_of(ref(kind), 1), "not": ref(kind)}


def _declarations(registry: Registry) -> Schema:
    declared = {name: _declarable(rule) for name, rule in registry.rules["attribute"].items()}
    nth: Schema = {"nth": {"type": "integer", "minimum": 1}}
    place = either("object", keyed({"at": _TEXT} | nth, "at"), _TEXT)
    document: Schema = {"type": ["string", "integer"], "pattern": r"\S"}
    scope: Schema = {"in": _some(document), "from": place, "until": place}
    setting: Schema = {"set": keyed(declared, title="attribute")}
    names = list_of(either("object", keyed({"name": _TEXT} | scope, "name"), _TEXT), 1)
    entity = keyed({"names": names, "called": _TEXT} | declared | scope, "names")
    apart = either(
        "object", keyed({"names": list_of(_TEXT, 2)} | scope, "names"), list_of(_TEXT, 2)
    )
    quotation = {"words": _TEXT, "speaker": place, "addressee": place} | nth | scope
    words = {"words": list_of(_TEXT), "file": _TEXT} | setting | scope
    correction = dict.fromkeys((*ACTIONS, "called"), _TEXT) | nth | setting | scope
    correction |= {"is": place, "is_not": _some(place), "merge_with": place}
    correction |= {"alone": _FLAG, "first": _FLAG}
    return {
        "entities": either("string", _TEXT, list_of(entity)),
        "never_merge": either("string", _TEXT, list_of(apart)),
        "quotations": list_of(keyed(quotation, "words")),
        "lists": {
            "type": "object",
            "additionalProperties": either("array", list_of(_TEXT), keyed(words)),
        },
        "corrections": list_of(keyed(correction)),
    }


def build(registry: Registry) -> Schema:
    """The schema for the plugins in `registry`."""
    rules = registry.rules
    attributes = {
        n: _tested(r) | _VALUE | {"description": r.description}
        for n, r in rules["attribute"].items()
    }
    templates = dict.fromkeys(("anaphor", "antecedent", "pair"), _some(ref("attribute")))
    feature = _call(
        "feature",
        rules["matcher"] | rules["feature"],
        ("rules", "new_entity", "inherited"),
        product=list_of(ref("feature"), 2),
        **templates,
        **_forms(registry),
        **_logic("matcher"),
    )
    definitions = {
        kind.replace(" ", "_"): _call(kind, found)
        for kind, found in rules.items()
        if kind not in _OTHERWISE
    }
    text = either("object", keyed({"matches": _PATTERN}, "matches", title="test"), _some(_TEXT))
    parts = {"text": text | _VALUE, "lists": _some(_TEXT)} | _condition("filter") | _logic("filter")
    captured = keyed(dict.fromkeys([*attributes, "text"], _PATTERN), title="attribute")
    captured |= {"minProperties": 1, "maxProperties": 1}
    forms = _forms(registry) | dict.fromkeys(_SIDES, ref("filter")) | _logic("matcher")
    entity_forms = _condition("merge") | _logic("entity matcher")
    definitions |= {
        "attribute": one_of("attribute", list(attributes)),
        "key": either("object", captured, one_of("attribute", [*attributes, "text"])),
        "filter": keyed(parts | attributes, title="attribute"),
        "feature": either("array", list_of(ref("feature"), 1), feature),
        "matcher": _call("matcher", rules["matcher"], ("same_entity",), **forms),
        "entity_matcher": _call("entity matcher", rules["entity matcher"], (), **entity_forms),
    }
    properties = {
        "version": {"const": VERSION},
        "description": _TEXT,
        "extends": _TEXT,
        "drop": _some(either("object", {"minProperties": 1, "maxProperties": 1}, _TEXT)),
        "mentions": schema_of(MentionsSpec),
        "conditions": _conditions(),
        "constraints": list_of(ref("constraint")),
        "forbid": list_of(schema_of(Veto) | {"required": ["name"]}),
        **_declarations(registry),
        "passes": list_of(_pass(registry)),
        "rule_features": list_of(either("string", _TEXT, _link_pass())),
        "confidence": schema_of(ConfidenceSpec),
        "examples": list_of(_TEXT),
    }
    dialect = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
    return dialect | keyed(properties) | {"$defs": definitions}
