"""Mentions that the wording settles."""

from sieve_encoder import phrases


def test_a_sample_is_no_part_of_what_was_tested():
    forms = "We tested two drugs in 90 men".split()
    assert phrases.without_samples([(2, 7), (5, 7)], forms) == [(2, 4), (5, 7)]
    forms[1] = "found"
    assert phrases.without_samples([(2, 7), (5, 7)], forms) == [(2, 7), (5, 7)]


def test_joined_subjects():
    forms, tags = "Al and cook Bo were out".split(), "NNP CC NN NNP VBD RB".split()
    parts, opens = [(0, 1), (2, 4)], [True] + [False] * 5
    assert list(phrases.joined_subjects(parts, forms, opens, tags)) == [(0, 4)]
    assert not list(phrases.joined_subjects([*parts, (0, 4)], forms, opens, tags))
    assert not list(phrases.joined_subjects(parts, forms, [False] * 6, tags))
