"""Filters, matchers, named conditions, vetoes, weights and windows that need no plugin."""

import re
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest

import sieve as api
from conftest import texts
from sieve.data.divisions import numbering
from sieve.engine.logic import Compiler
from sieve.engine.pairs import Pairs
from sieve.engine.windows import reach
from sieve.extension.functions import Call
from sieve.testing import annotated, assert_resolves, clusters, resolver

SAME = {"name": "same", "match": ["same_last_token"]}
BOATS = annotated(
    "[[Al/NNP/3/nmod:poss 's/POS/1/case] boat/NN/4/nsubj] hit/VBD/0/root"
    " [[Bo/NNP/7/nmod:poss 's/POS/5/case] boat/NN/4/obj]",
    "[Al/NNP/2/nsubj] sold/VBD/0/root [[Al/NNP/5/nmod:poss 's/POS/3/case] boat/NN/2/obj]",
    "[Acme/NNP/2/compound Ltd/NNP/3/nsubj] bought/VBD/0/root [it/PRP/3/obj]",
)


def written(text, turns=()):
    """Words are parted by spaces, and those in brackets are mentions."""
    words = text.split()
    made = annotated(" ".join(re.sub(r"(\]?)$", r"/NN\1", word, count=1) for word in words))
    plain = re.sub(r"[\[\]]", "", text)
    tokens = [match.span() for match in re.finditer(r"\S+", plain)]
    return replace(made, text=plain, tokens=tokens, turns=list(turns))


@pytest.mark.parametrize(
    "wanted, expected",
    [
        ({"text": {"matches": r"^\p{Lu}\w+ (Ltd|Inc)$"}}, ["Acme Ltd"]),
        ({"text": ["it", "al"]}, ["it"]),
        ({"words": {"matches": "^bo 's b"}}, ["Bo 's boat"]),
        ({"pronouns": {"matches": "^i"}, "paradigm": {"known": True}}, ["it"]),
        ({"length": {"at_least": 2, "at_most": 2}, "role": "subject"}, ["Acme Ltd"]),
        ({"possessor": {"head_word": "bo"}}, ["Bo 's boat"]),
        ({"possessor": True, "role": "subject"}, ["Al 's boat"]),
        ({"possessor": False, "role": "object"}, ["it"]),
        ({"text_before": {"matches": "Ltd bought$"}}, ["it"]),
        ({"text_after": {"matches": "^sold Al"}}, ["Al"]),
    ],
)  # fmt: skip
def test_filters(wanted, expected):
    used = resolver({"mentions": {"singletons": wanted}})
    assert [text for (text,) in texts(used(BOATS, singletons=True))] == expected


def test_a_length_is_compared_whole():
    used = resolver({"mentions": {"singletons": {"length": {"at_least": 12}}}})
    document = written(f"[{'a ' * 10}a] [{'b ' * 11}b]")
    assert [text[0] for (text,) in texts(used(document, singletons=True))] == ["b"]


MATCHERS = [
    ({"parts": {"anaphor": "possessor", "antecedent": "possessor"}}, {(6, 1)}),
    ({"parts": {"anaphor": "possessor"}}, {(1, 0), (3, 2), (6, 0), (6, 4), (6, 5)}),
    ({"parts": {"antecedent": "possessor", "match": "same_head"}}, {(4, 1), (5, 1)}),
    ({"equal": {"anaphor": "text", "antecedent": {"text_before": r"^(\w+) 's boat hit$"}}},
     {(4, 2), (4, 3)}),
    ({"equal": {"anaphor": {"text": "^(A)c"}, "antecedent": {"head_word": "^a"},
                "ignore_case": True}}, {(7, 0), (7, 4), (7, 5)}),
    ([{"anaphor": {"text": "it"}}, {"within": {"sentences": 1}}, {"antecedent": {"length": 1}}],
     {(8, 4)}),
    ("same_entity", {(4, 0), (5, 0), (5, 4)}),
]  # fmt: skip


@pytest.mark.parametrize("call, expected", MATCHERS)
def test_a_matcher_answers_alike_by_pair_by_array_and_by_index(call, expected):
    used = resolver({"entities": [{"names": ["Al"]}]})
    state = used.run(BOATS)
    mentions, matcher = state.mentions, Compiler(used.registry).matcher(Call.of(call))
    every = [(a, b) for a in range(len(mentions)) for b in range(a)]
    test = matcher.test(mentions)
    assert {(a, b) for a, b in every if test(mentions[a], mentions[b])} == expected
    pairs = Pairs(mentions, *np.array(every).T, np.array([c.first.index for c in state.cluster]))
    assert {every[n] for n in np.flatnonzero(matcher.over(pairs))} == expected
    if matcher.indexed:
        index = matcher.index(mentions, 20)
        assert all(b in index(mentions[a]) for a, b in expected)


def test_a_childs_condition_changes_the_passes_that_it_inherits():
    conditions = {
        "thing": {"filter": {"head_word": "boat"}},
        "things": {"match": [{"anaphor": {"condition": "thing"}}, "same_head"]},
    }
    parent = resolver(
        {"conditions": conditions, "passes": [{"name": "a", "match": {"condition": "things"}}]}
    )
    assert texts(parent(BOATS)) == [["Al 's boat", "Bo 's boat", "Al 's boat"]]
    child = parent.changed({"conditions": {"thing": {"filter": {"head_word": "al"}}}})
    assert texts(child(BOATS)) == [["Al 's", "Al", "Al 's"]]


def test_a_condition_serves_a_merge_pass():
    ruleset = {
        "conditions": {"alike": {"merge": ["shared_name"]}},
        "passes": [{"name": "a", "merge": {"match": {"condition": "alike"}}}],
    }
    assert clusters(ruleset, annotated("[Ada/NNP] met/VBD [Ada/NNP]")) == [["Ada", "Ada"]]


@pytest.mark.parametrize(
    "veto, expected",
    [
        ({"link": {"anaphor": {"first_word": "b"}}}, [["b x", "c x", "a x"]]),
        ({"link": {"antecedent": {"first_word": "b"}}}, [["a x", "b x", "c x", "a x"]]),
        ({"link": {"match": {"within": {"mentions": 1}}}}, [["a x", "c x"], ["b x", "a x"]]),
        ({"cluster": {"holds": [{"first_word": "c"}, {"first_word": "a"}]}},
         [["a x", "b x", "a x"]]),
        ({"cluster": {"holds": [{"first_word": "a"}]}}, [["a x", "b x", "c x"]]),
        ({"cluster": {"holds": [{}], "differing": {"text": "^[ac]"}}}, [["a x", "b x", "a x"]]),
        ({"cluster": {"holds": [{}], "match": "exact_match"}}, [["a x", "b x", "c x"]]),
        ({"cluster": {"holds": [{}], "match": [], "window": {"mentions": 1}}},
         [["a x", "c x"], ["b x", "a x"]]),
    ],
)  # fmt: skip
def test_vetoes(veto, expected):
    ruleset = {"forbid": [{"name": "no", **veto}], "passes": [SAME]}
    assert clusters(ruleset, written("[a x] [b x] [c x] [a x]")) == expected


@pytest.mark.parametrize(
    "veto",
    [
        {"link": {"antecedent": {"text": "Ada"}}},
        {"cluster": {"holds": [{"text": "Ada"}, {}]}},
    ],
)
@pytest.mark.parametrize(
    "ruleset, text",
    [
        ({"extends": "rules"}, "Ada lost her key."),
        ({"extends": "default"}, "Ada lost her key."),
        ({"extends": "default"}, '"Look," said Ada, "I am late."'),
        ({"passes": [{"name": "a", "merge": {"match": "shared_name"}}]}, "Ada ran. Ada fell."),
    ],
)
def test_a_veto_binds_every_kind_of_pass_and_is_named_in_the_trace(veto, ruleset, text):
    assert any("Ada" in cluster for cluster in clusters(ruleset, text))
    used = resolver(ruleset | {"forbid": [{"name": "no", **veto}]})
    state = used.run(text, watched=range(len(used.begin(text).mentions)))
    assert all(len(m.cluster.mentions) == 1 for m in state.mentions if m.text == "Ada")
    assert ("vetoed", "forbid no") in {v[1:3] for step in state.trace for v in step.verdicts}


def test_a_veto_is_inherited_until_it_is_dropped():
    veto = {"name": "no", "link": {"anaphor": {"text": "x"}}}
    parent, document = resolver({"forbid": [veto], "passes": [SAME]}), written("[x] [x]")
    assert texts(parent.changed({})(document)) == []
    assert texts(parent.changed({"drop": "no"})(document)) == [["x", "x"]]


def test_hand_set_weights_add_to_the_learned_scores():
    def weighted(used, **weight):
        return used.changed({"passes": [{"name": "ranked", "rank": {"weights": [weight]}}]})

    def scores(used):
        state = used.run("The box hit the wall. It broke.", watched=[2])
        (step,) = (step for step in state.trace if step.rule == "ranked")
        return {v.candidate and v.candidate.text: v for v in step.verdicts}

    plain = resolver({"extends": "default"})
    walls = weighted(plain, name="walls", antecedent={"head_word": "wall"}, add=30)
    fresh = weighted(walls, name="fresh", anaphor={"text": "It"}, new_entity=True, add=90)
    before, after = scores(plain), scores(fresh)
    gains = {text: round(after[text].score - before[text].score) for text in before}
    assert gains == {"The box": 0, "the wall": 30, None: 90}
    assert after["the wall"].weights[0] == ("weight walls", 30)
    assert_resolves(walls, "[The box]1 hit [the wall]2. [It]2 broke.")
    assert_resolves(fresh, "[The box]1 hit [the wall]2. [It]3 broke.")
    assert (
        scores(weighted(walls, name="walls", add=0))["the wall"].score == before["the wall"].score
    )


LEASE = "1. Rent\n\nPay [x] .\n\nPay [x] .\n\nPART TWO\n\nKeys\n\n"
LEASE += "Al: Keep [x] .\n\nSo [x] .\n\nBo: [x] ."


@pytest.mark.parametrize(
    "window, linked",
    [
        ({"paragraphs": 0}, []),
        ({"paragraphs": 1}, [1, 3, 4]),
        ({"sections": 0}, [1, 3, 4]),
        ({"sections": 1}, [1, 2, 3, 4]),
        ({"turns": 0}, [1, 3]),
        ({"turns": 1, "sections": 0}, [1, 3, 4]),
    ],
)
@pytest.mark.parametrize("match", [[], "exact_match"])
def test_windows(window, linked, match):
    state = resolver({"passes": [{"name": "a", "match": match, "window": window}]}).run(
        written(LEASE)
    )
    assert sorted(state.links) == linked


def test_a_files_own_turns_count():
    turns = [api.Turn(0, 3, "Al"), api.Turn(4, 5, "Bo")]
    state = resolver({}).run(written("[x] [x] [x]", turns))
    assert numbering("turns")(state.mentions) == [1, 1, 2]


def test_a_ranked_pass_has_such_windows():
    used, text = resolver({"extends": "perceptron"}), "Ada ran home.\n\nShe was late."
    (name,) = (each.name for each in used.passes if each.kind == "rank")
    assert texts(used(text)) == [["Ada", "She"]]
    narrow = {"name": name, "window": {"paragraphs": 0}, "rank": {"reach": []}}
    assert texts(used.changed({"passes": [narrow]})(text)) == []


@pytest.mark.parametrize(
    "item, cause",
    [
        ("passes:\n - {name: a, anaphor: {text: {matches: '(a'}}}", "not a valid pattern: missing"),
        ("passes:\n - {name: a, anaphor: {text: {matches: 'a(?!b)'}}}", "no lookaround"),
        ("passes:\n - {name: a, anaphor: {length: {atmost: 3}}}", "did you mean 'at_most'"),
        ("passes:\n - {name: a, anaphor: {kind: {at_most: 3}}}", "unknown test of kind"),
        ("passes:\n - {name: a, anaphor: {possessor: {knd: proper}}}", "did you mean 'kind'"),
        ("passes:\n - {name: a, match: {parts: {anaphor: posessor}}}", "did you mean 'possessor'"),
        ("passes:\n - {name: a, match: {equal: {anaphor: text}}}", "antecedent"),
        ("passes:\n - {name: a, match: {within: {}}}", "give any of mentions"),
        ("passes:\n - {name: a, match: [], window: {paragraph: 1}}", "did you mean 'paragraphs'"),
        ("passes:\n - {name: ranked, rank: {weights: [{name: a}]}}", "needs `add`"),
        ("conditions: {party: {filter: {}}}\nmentions: {singletons: {condition: prty}}", "'party'"),
        ("conditions: {a: {filter: {}}}\npasses: [{name: a, match: {condition: a}}]",
         "write {anaphor"),
        ("conditions:\n a: {filter: {condition: b}}\n b: {filter: {condition: a}}", "a uses b"),
        ("conditions:\n a: {kind: proper}", "unknown kind of condition"),
        ("conditions:\n a: {filter: {lists: ships}}", "unknown list"),
        ("forbid:\n - {name: a}", "either `link` or `cluster`"),
        ("forbid:\n - {name: a, link: {}}", "is empty"),
        ("forbid:\n - {name: a, cluster: {holds: [{}], match: overlap}}", "give it a `window`"),
    ],
)  # fmt: skip
def test_a_fault_is_reported_with_its_line_and_advice(write, item, cause):
    with pytest.raises(api.SieveError, match=f"mine.yaml:3: .*{cause}"):
        api.load(write("mine.yaml", f"extends: default\n{item}"))


@pytest.mark.parametrize(
    "keys, expected",
    [
        ({"antecedent": {"head_word": "al"}}, [5, 4, 0]),
        ({"match": [{"antecedent": {"text": "Al"}}, {"within": {"sentences": 1}}]}, [4]),
        ({"match": {"not": {"within": {"sentences": 1}}}}, [7, 6, 5, 4, 3, 2, 1, 0]),
    ],
)
def test_a_pass_with_no_window_meets_only_those_that_may_fit(keys, expected):
    used = resolver({"passes": [{"name": "any", "anaphor": {"text": "it"}} | keys]})
    mentions, [own] = used.begin(BOATS).mentions, used.ruleset.passes
    match = Compiler(used.registry).matcher(own[1].match)
    assert list(reach(match, own[1].window, mentions, own[1].antecedent)(mentions[8])) == expected


def test_conditions_may_not_double_without_end():
    twice = {f"c{n}": {"filter": {"any": [{"condition": f"c{n + 1}"}] * 2}} for n in range(40)}
    with pytest.raises(api.SieveError, match="more than 50 conditions"):
        resolver({"conditions": twice | {"c40": {"filter": {}}}})


def test_patterns_are_loaded_only_where_they_are_used():
    code = "import sys, sieve; sieve.load('exact-match'); assert 're2' not in sys.modules"
    subprocess.run([sys.executable, "-c", code], check=True)
