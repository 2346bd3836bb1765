"""Mentions that the wording settles."""

from sieve_encoder import phrases
from sieve_encoder.phrases import Parse


def test_a_sample_is_no_part_of_what_was_tested():
    forms = "We tested two drugs in 90 men".split()
    assert phrases.without_samples([(2, 7), (5, 7)], forms) == [(2, 4), (5, 7)]
    forms[1] = "found"
    assert phrases.without_samples([(2, 7), (5, 7)], forms) == [(2, 7), (5, 7)]


def parse(words, tags="", heads=(), deps=""):
    forms = words.split()
    opens = [True] + [False] * (len(forms) - 1)
    return Parse(forms, [True] * (len(forms) + 1), opens, tags.split(), heads, deps.split())


def test_joined_subjects():
    found, parts = parse("Al and cook Bo were out", "NNP CC NN NNP VBD RB"), [(0, 1), (2, 4)]
    assert list(phrases.joined_subjects(parts, found)) == [(0, 4)]
    assert not list(phrases.joined_subjects([*parts, (0, 4)], found))
    assert not list(phrases.joined_subjects(parts, found._replace(opens=[False] * 6)))


def test_a_description_takes_in_the_name_that_is_apposed_to_it():
    words, found = "her uncle Bert left", [(0, 1), (0, 2), (2, 3)]
    apposed = parse(words, heads=[1, 3, 1, 3], deps="nmod:poss nsubj appos root")
    assert [*phrases.with_names(found, apposed)] == [(0, 1), (0, 3), (2, 3)]
    apart = parse(words, heads=[1, 3, 3, 3], deps="nmod:poss obl nsubj root")
    assert [*phrases.with_names(found, apart)] == found


def test_a_name_that_the_network_missed_is_added_unless_a_mention_holds_it():
    found = parse("Old Bert saw xem", "JJ NNP VBD NN", [1, 2, 2, 2], "amod nsubj root obj")
    assert phrases.settled([], found, "litbank") == [(1, 2), (3, 4)]
    assert phrases.settled([(0, 2)], found, "litbank") == [(0, 2), (3, 4)]


def test_a_head_has_one_span_and_one_more_with_its_conjunct():
    found = parse("old men and boys ran", "", [1, 4, 3, 1, 4], "amod nsubj cc conj root")
    acceptable = phrases.one_for_a_head(found)
    assert [acceptable(*span) for span in [(0, 2), (1, 2), (0, 4), (1, 4)]] == [1, 0, 1, 0]
