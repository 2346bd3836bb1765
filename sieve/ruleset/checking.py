"""Check a ruleset's data against the schema, and word the first fault for a person."""

from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from sieve.data.errors import SieveError
from sieve.extension.registry import Registry
from sieve.ruleset import advice, patterns, schema
from sieve.ruleset.source import Keys, Yaml

_TYPES = {
    "object": "keys with values", "array": "a list", "string": "text", "integer": "a whole number",
    "number": "a number", "boolean": "true or false", "null": "null",
}  # fmt: skip


def _pattern(_: Any, __: Any, found: Any, ___: Any) -> Iterator[ValidationError]:
    try:
        if isinstance(found, str):
            patterns.compiled(found)
    except SieveError as error:
        yield ValidationError(str(error))


def _value(_: Any, __: Any, found: Any, ___: Any) -> Iterator[ValidationError]:
    causes = map(advice.for_value, found if isinstance(found, list) else [found])
    return map(ValidationError, filter(None, causes))


@lru_cache(maxsize=4)
def _validator(registry: Registry) -> Any:
    checking = validators.extend(Draft202012Validator, {"x-pattern": _pattern, "x-value": _value})
    return checking(schema.build(registry))


def references(source: Yaml, registry: Registry) -> Iterator[tuple[Keys, str, str]]:
    """Where a checked file uses a condition, with its name and the kind that belongs there."""
    marking = {"x-condition": lambda *_: [ValidationError("")]}
    validator = validators.extend(Draft202012Validator, marking)(_validator(registry).schema)
    for mark in validator.iter_errors(source.data):
        if mark.validator == "x-condition":
            yield tuple(mark.absolute_path), mark.instance, mark.validator_value


def check(source: Yaml, registry: Registry) -> None:
    """Raise an error for the first fault in the file, if it has one."""
    validator, data = _validator(registry), source.data
    faults = [_describe(error, validator.schema, data) for error in validator.iter_errors(data)]
    if faults:
        raise source.error(*min(faults, key=lambda fault: source.lines.get(fault[0], 1 << 30)))


def _describe(error: ValidationError, root: advice.Schema, data: Any) -> tuple[Keys, str]:
    keys: Keys = tuple(error.absolute_path)
    found: Any = error.instance
    rules: Any = error.schema
    wanted: Any = error.validator_value
    name = next((f"{key!r}" for key in reversed(keys) if isinstance(key, str)), "a ruleset")
    if error.validator in ("enum", "type") and (bare := advice.for_condition(found, data)):
        return keys, bare
    match error.validator:
        case "additionalProperties":
            key = next(key for key in found if key not in rules["properties"])
            return (*keys, key), advice.unknown_key(key, rules, root)
        case "enum" if found in rules.get("x-needs-parameters", ()):
            return keys, f"{found!r} needs parameters, as in {{{found}: ...}}; see `sieve rules`"
        case "enum":
            choices = [*map(str, wanted), *rules.get("x-needs-parameters", ())]
            return keys, advice.unknown_name(rules["title"], found, choices)
        case "const":
            return keys, f"version {found!r} is not known; this Sieve reads version {wanted}"
        case "type":
            types = " or ".join(
                _TYPES[t] for t in ([wanted] if isinstance(wanted, str) else wanted)
            )
            quotable = wanted in ("string", ["string"]) and isinstance(found, int | float)
            hint = "; put it in quotes" if quotable else ""
            shown = "nothing" if found is None else f"{found!r:.60}"
            return keys, f"{name} takes {types}, not {shown}{hint}"
        case "maxProperties":
            return keys, f"one rule to an item, not {', '.join(found)}; list them one by one"
        case "not":
            hint = "; an entity's names go under `names`, and its display name under `called`"
            hint *= keys[-1] == "name"
            return keys, f"{name} is worked out from the text, and can't be declared{hint}"
        case "x-pattern" | "x-value":
            return keys, error.message
        case "minProperties" if "properties" in rules and len(rules["properties"]) < 8:
            return keys, f"{name} is empty; give any of {', '.join(rules['properties'])}"
        case "pattern":
            return keys, f"{name} must not be blank"
    return keys, f"in {name}: {error.message:.200}"
