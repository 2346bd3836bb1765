"""Each constraint on two mentions, which it lets join or keeps apart."""

import pytest
from probing import document, name_of

from sieve.testing import clusters

HAT = "[a man who lost [his] hat]"
SAW = "[Tom/2/nsubj] saw/0/root [{}/2/obj]"

# A constraint, the documents whose mentions may join, and those whose mentions may not.
CASES = [
    ("binding",
     [SAW.format("himself"), "[Tom/2/nsubj] said/0/root [he/4/nsubj] ran/2/ccomp"],
     [SAW.format("him"), "[Tom/2/nsubj] came/0/root and/4/cc saw/2/conj [him/4/obj]"]),
    ("distinct_characters", ["[Ann]p [Mrs. Hale]p", "[Ann]p [Ann]p"], []),
    ("distinct_names",
     ["[Ann Hale]p [Hale]p", "[Emma]p [Miss Woodhouse]p", "[Ann]p [a cook]p"],
     ["[Ann Hale]p [Jane Hale]p", "[Mr. Hale]p [Mrs. Hale]p", "[Ann]p [Tom]p"]),
    ("distinct_ranks",
     ["[King Olaf]p [the King]p", "[Prince Olaf]p [King Olaf]p", "[Prince Olaf]p [the Colonel]p"],
     ["[Prince Olaf]p [the King]p", "[the Major]p [the Colonel]p", "[Lady Ann]p [the Queen]p"]),
    ("willing_agents",
     ["[cooks]p | [They/2/nsubj] paid/VBD/0/root", "[boxes]object | [They/2/nsubj] sat/0/root"],
     ["[boxes]object | [They/2/nsubj] paid/VBD/0/root"]),
    ("i_within_i", [HAT, "[his] [friend]"], ["[[his] friend]", "[the owner of [the mill]]"]),
    ({"no_conflict": ["number"]}, ["[a mill] [it]", "[a mill] [they]"], ["[a mill] [mills]"]),
    ({"no_conflict": ["type", "gender"]},
     ["[the aunt]p [she]"], ["[Paris]place [Hector]p", "[the aunt]p [he]"]),
    ("no_contrast",
     ["[the old mill] [the mill]", "[the old mill] | [the new mill]"],
     ["[the old mill] [the new mill]"]),
    ("no_overlap", ["[his] [friend]"], [HAT, "[[his] friend]"]),
    ("one_person_a_voice",
     ["[I] like [me]", "[I] left || [He] left", '" [I] win , " [he] said'],
     ["[I] like [you]", "[I] like [him]", '" [You] win , " [he] said']),
    ("shared_name_word",
     ["[Ann Hale]p [Jane Hale]p", "[Ann]p [a cook]p"], ["[Ann]p [Hale]p"]),
    ("unnamed_narrator",
     ["[I] am [Bob]p .", "[My] name is [Bob]p .", "Call/VB [me] [Bob]p .",
      "[Bob]p is [my] name .", "[I] , [Bob]p , win .", "[I] win , said [Bob]p .",
      "[Bob]p : [I] win .", "[I] win . || [Bob]p", "[I] win . || Yours , [Bob]p",
      '" I am [Bob]p , " [I] said .',
      '" [Bob]p , sit/VB . " || " No , " [I] said .',
      '[Bob]p sat . | " [I] win . "', "[The cook]p sat . | [I] win .", "[Bob]p sat . | [He] left"],
     ["[Bob]p sat . | [I] win .", "[I] met [Bob]p .", "[I] am [Bob 's]p son .",
      "[Bob]p said [I] win .", '" [Bob]p , sit/VB , " said Ann . | [I] win .',
      '" I am [Bob]p . " || [I] win .']),
]  # fmt: skip
ROWS = [
    pytest.param(spec, text, joins, id=name_of(spec))
    for spec, allowed, refused in CASES
    for joins, texts in ((True, allowed), (False, refused))
    for text in texts
]


@pytest.mark.parametrize("spec, text, joins", ROWS)
def test_two_mentions(spec, text, joins):
    everything = {"passes": [{"name": "all", "match": []}]}
    assert clusters(everything, document(text))
    assert bool(clusters(everything | {"constraints": [spec]}, document(text))) is joins


@pytest.mark.parametrize(
    "spec, text, expected",
    [
        ({"no_conflict": ["gender"]}, "[she] [I] [he]", [["she", "I"]]),
        ("distinct_characters", "[Ed]p " * 8 + "[he] [Mr. Roe]p", [["Ed"] * 8 + ["he"]]),
        ("distinct_names", "[Al Roe]p [Roe]p [Bo Roe]p", [["Al Roe", "Roe"]]),
        ("unnamed_narrator", "[Bob]p , [a cook]p , sat . | [I] win .", [["Bob", "a cook"]]),
        ("unnamed_narrator", "[I] am [Bob]p . | [Bob]p likes [me]", [["I", "Bob", "Bob", "me"]]),
    ],
)
def test_whole_clusters_count(spec, text, expected):
    ruleset = {"passes": [{"name": "all", "match": []}], "constraints": [spec]}
    assert clusters(ruleset, document(text)) == expected
