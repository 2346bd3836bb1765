"""Users' rulesets and models name the passes and features of a release. Never shorten these."""

import pytest

import sieve as api

KEPT = """declared-pronouns participants quoted-speaker addressee acronym split-antecedents
    neopronouns same-owner""".split()
LOOSE = """same-speaker we-and-you same-name name-variant reflexive same-words same-head pronouns
    singular-they""".split()
MATCHERS = """declared_pronoun same_participant same_speaker quoted_speaker vocative
    quoted_addressee same_name same_core acronym name_variant short_name clause_subject
    pronoun_agreement no_new_modifiers singular_they same_possession""".split()
PASSES = {
    "rules": KEPT + LOOSE,
    "default": [*KEPT, "ranked"],
    "perceptron": [*KEPT, "ranked"],
    "literary": [*KEPT, "ranked", "narrator", "characters"],
}


@pytest.mark.parametrize("ruleset", PASSES)
def test_passes(ruleset):
    assert set(PASSES[ruleset]) <= {each.name for each in api.load(ruleset).passes}


@pytest.mark.parametrize("ruleset", ["default", "literary"])
def test_features(ruleset):
    (ranked,) = (each for each in api.load(ruleset).passes if each.name == "ranked")
    whole = set(KEPT + LOOSE) - {"participants", "split-antecedents"}
    assert {*MATCHERS, *(f"pass {name}" for name in whole)} <= ranked.features.from_rules
