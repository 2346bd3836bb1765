"""A shipped rule needs a row in its kind's table of cases, or a test of its own name."""

from importlib import import_module

import pytest
from probing import name_of

SHIPPED = {"encoder", "english", "general", "nltk"}


@pytest.mark.parametrize(
    "kind",
    [
        "attribute",
        "matcher",
        "entity matcher",
        "constraint",
        "feature",
        "selector",
        "head finder",
        "cue",
    ],
)
def test_every_rule_has_a_case(sieve, kind):
    listed = sieve("rules", "--json").json()
    rules = {rule["name"] for rule in listed if rule["kind"] == kind and rule["plugin"] in SHIPPED}
    tests = import_module(f"test_{kind.replace(' ', '_')}s")
    tabled = {name_of(case[0]) for case in tests.CASES}
    assert rules and tabled <= rules
    both = {*vars(tests), *vars(import_module("test_cast"))}
    assert not {name for name in rules - tabled if f"test_{name}" not in both}
