import json
import os
import pickle
import subprocess

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sieve as api
from conftest import SIEVE, STORY, texts
from sieve.engine.logic import Compiler
from sieve.extension.functions import Call
from sieve.extension.registry import installed
from sieve.testing import annotated, clusters, resolver

CATS = annotated("[cat/NN] [dog/NN] [cat/NN] ./.", "[dog/NN] ./.", "[cat/NN] ./.")


def antecedents(spec, document=CATS, **rest):
    state = resolver({"passes": [{"name": "p", **spec}], **rest}).run(document)
    return {index: link.antecedent.index for index, link in state.links.items()}


@pytest.mark.parametrize(
    "spec, expected",
    [
        ({"match": ["same_head"]}, {2: 0, 3: 1, 4: 2}),
        ({"match": ["same_head"], "select": "first"}, {2: 0, 3: 1, 4: 0}),
        ({"match": ["same_head"], "window": {"mentions": 1}}, {}),
        ({"match": ["same_head"], "window": {"sentences": 1}}, {2: 0, 3: 1}),
        ({"match": ["same_head"], "anaphor": {"head_word": "dog"}}, {3: 1}),
        ({"antecedent": {"not": {"head_word": "cat"}}}, {2: 1, 3: 1, 4: 3}),
        ({"match": [{"not": "same_head"}, "same_sentence"]}, {1: 0, 2: 1}),
        ({"match": {"any": ["same_head", "same_sentence"]}}, {1: 0, 2: 1, 3: 1, 4: 2}),
    ],
)
def test_filters_windows_logic_and_selectors(spec, expected):
    assert antecedents(spec) == expected


def test_random_follows_its_seed():
    picks = [str(antecedents({"select": {"random": {"seed": seed}}})) for seed in (1, 1, 2, 3, 4)]
    assert picks[0] == picks[1] and len(set(picks)) > 1


def test_nearest_to_previous_match_stays_near_the_last_antecedent():
    document = annotated(
        "[Maureen/NNP Dowd/NNP]person [thinks/VBZ]event [that/DT snappy/JJ dialogue/NN]object",
        "[that/DT] [her/PRP] [that/DT]",
    )
    spec = {"anaphor": {"kind": "pronoun"}, "constraints": [{"no_conflict": ["type"]}]}
    assert antecedents(spec | {"select": "nearest_to_previous_match"}, document) == {
        3: 2,
        4: 0,
        5: 1,
    }
    assert antecedents(spec, document) == {3: 2, 4: 0, 5: 3}


def test_a_constraint_holds_between_whole_clusters():
    document = annotated("[Kim/NNP]person said/VBD [he/PRP] saw/VBD [her/PRP]")
    spec = {"anaphor": {"kind": "pronoun"}, "antecedent": {"kind": "proper"}}
    assert antecedents(spec, document) == {1: 0, 2: 0}
    assert antecedents(spec, document, constraints=[{"no_conflict": ["gender"]}]) == {1: 0}


def test_a_link_records_its_pass_and_reasons():
    spec = {"name": "heads", "match": ["same_head", {"not": "overlap"}]}
    first, second, _ = resolver({"passes": [spec]})(CATS).clusters[0].mentions
    assert (first.antecedent, first.rule) == (None, None)
    assert (second.antecedent, second.rule, second.reasons) == (
        0,
        "heads",
        ("same_head", "not(overlap)"),
    )


def test_results_are_plain_data():
    used = api.load()
    result = used("John phoned Mary about his boat. They met at noon.")
    assert result.clusters and result.split_antecedents
    assert pickle.loads(pickle.dumps(result)) == api.Result.from_json(result.to_json()) == result
    assert pickle.loads(pickle.dumps(used))("Ada lost her key.") == used("Ada lost her key.")


def test_the_api_takes_strings_words_sentences_and_streams():
    used = api.load("rules")
    inputs = [
        "Ada lost her key.",
        ["Ada", "lost", "her", "key", "."],
        [["Ada", "lost", "her", "key"]],
    ]
    results = list(used.stream(iter(inputs)))
    assert [texts(result) for result in results] == [[["Ada", "her"]]] * 3
    assert [result.id for result in results] == ["0", "1", "2"]
    assert used("").clusters == used([]).clusters == used(" \n").clusters == []


def test_singletons_come_only_when_asked_for():
    ruleset = {"passes": [{"name": "p", "match": ["same_head"], "anaphor": {"head_word": "dog"}}]}
    assert clusters(ruleset, CATS) == [["dog", "dog"]]
    assert len(resolver(ruleset)(CATS, singletons=True).clusters) == 4


def test_any_process_gives_the_same_output():
    command = [*SIEVE, "resolve", STORY, "--format", "json", "--no-cache"]
    first, second = (
        subprocess.check_output(command, env=os.environ | {"PYTHONHASHSEED": seed}) for seed in "12"
    )
    assert first == second and json.loads(first)["clusters"]


@pytest.mark.parametrize(
    "name",
    [
        name
        for name, rule in installed().rules["matcher"].items()
        if rule.plugin == "english" and all(p.default is not p.empty for p in rule.parameters)
    ],
)
def test_a_matcher_says_the_same_of_one_pair_of_arrays_and_by_index(name, story_state):
    state, pairs = story_state
    matcher = Compiler(installed()).matcher(Call.of(name))
    test = matcher.test(state.mentions)
    for (anaphor, antecedent), answer in zip(pairs, matcher.over(pairs), strict=True):
        if anaphor is not antecedent:
            assert bool(test(anaphor, antecedent)) == answer
            if answer and matcher.indexed:
                assert antecedent.index in matcher.index(state.mentions, 99)(anaphor)


@pytest.fixture(scope="module")
def story_state():
    used = resolver({"passes": [{"name": "p", "rank": {"features": ["new_entity"]}}]})
    state = used.begin(STORY.read_text())
    return state, next(used.passes[0].candidates(state))


WORDS = """Ada Tom Mr. Quill she he her his it they I you himself the a dog dogs mill and said saw
    of , . " ( ) 's é 😀 * \n \n\n \r\n \u00a0 \u200b""".split(" ")
TEXTS = st.one_of(st.lists(st.sampled_from(WORDS), max_size=60).map(" ".join), st.text(max_size=80))


@pytest.mark.parametrize("name", ["default", "rules", "literary"])
def test_offsets_partition_and_constraints(name):
    used = api.load(name)

    @given(TEXTS)
    def holds(text):
        state = used.run(text)
        result = used.result(state, singletons=True)
        spans = [span for cluster in result.spans() for span in cluster]
        assert len(spans) == len(set(spans))
        assert sorted(m.index for c in state.clusters() for m in c) == list(
            range(len(state.mentions))
        )
        for cluster in result.clusters:
            for place, mention in enumerate(cluster.mentions):
                assert text[mention.start : mention.end] == mention.text
                assert (
                    0 <= mention.antecedent < place and mention.reasons
                    if place
                    else not mention.rule
                )
        for cluster in state.clusters():
            indexes = {mention.index for mention in cluster}
            assert not any(
                indexes & (m.nested or set()) | indexes & (m.clause_mates or set()) for m in cluster
            )
            for attribute in "gender", "number":
                known = [getattr(m, attribute) for m in cluster if getattr(m, attribute)]
                assert not known or frozenset.intersection(*known)
        used.rewrite(text, descriptions=True)

    holds()


@pytest.mark.parametrize(
    "given", [{"tokens": [(0, 99)]}, {"tokens": [(0, 3)], "tags": []}, {"spans": [(0, 1)]}]
)
def test_annotations_that_do_not_fit_are_refused(given):
    with pytest.raises(api.SieveError):
        api.load()(api.Document("a", "Ada left.", **given))
