from sieve.testing import annotated, assert_examples, clusters

RULESET = {"passes": [{"name": "terms", "match": ["respectively"]}]}


def test_the_ruleset_holds_to_its_examples():
    assert_examples("contracts")


def test_an_undefined_term_is_left_alone():
    text = annotated("[Acme/NNP] pays/VBZ [the/DT Company/NNP] ./.")
    assert clusters(RULESET, text) == []
