"""What a ruleset declares wins over the annotator and the model."""

import json

import pytest

import sieve as api
from conftest import texts
from sieve.extension.registry import installed
from sieve.ruleset import knowledge
from sieve.testing import annotated, assert_resolves, resolver


def default(**declared):
    return resolver({"extends": "default", **declared})


def test_aliases_are_linked_and_entities_stay_apart():
    used = default(entities=[{"names": ["Norma Baker", "Marilyn"]}, {"names": ["Baker"]}])
    assert_resolves(
        used, "[Norma Baker]1 sang. [Baker]2 played the drums. Everyone loved [Marilyn]1."
    )


def test_declared_pronouns_overrule_the_annotator():
    assert_resolves(
        default(entities=[{"names": ["John"], "pronouns": "she"}]),
        "[John]1 met [Tom]2. [She]1 smiled.",
    )
    assert_resolves(
        default(entities=[{"names": ["Mary"], "pronouns": "they"}]),
        "[Mary]1 met [Tom]2. [They]1 smiled.",
    )
    assert_resolves(
        default(entities=[{"names": ["Alice"], "type": "object"}]),
        "We switched [Alice]1 off. [It]1 was hot.",
    )


def test_a_name_counts_where_the_annotator_missed_it():
    used = default(entities=[{"names": ["Quickly", "Nell"]}])
    assert texts(used("Nell poured the ale. Quickly ran upstairs.")) == [["Nell", "Quickly"]]


def test_never_merge_beats_the_model_and_can_pick_one_occurrence():
    text = "Ada lost her key. Then she found it."
    assert ["Ada", "her", "she"] in texts(default()(text))
    assert not any(
        "Ada" in c for c in texts(default(never_merge=[["Ada", "her"], ["Ada", "she"]])(text))
    )
    assert ["Ada", "her"] in texts(default(never_merge=[["Ada", "Then [she] found"]])(text))


def test_a_users_pass_comes_before_the_model():
    mine = {"name": "mine", "anaphor": {"form": "he"}, "antecedent": {"head_word": "tom"}}
    result = default(passes=[mine])("Tom thanked Bill because he had helped.")
    assert [(a.text, b.text, a.rule) for a, b in result.links()] == [("he", "Tom", "mine")]


def test_lists_and_entities_come_from_files_too(write):
    write("ships.txt", "# vessels\r\nbarge\r\nketch\r\n".encode("utf-16"))
    write("cast.yaml", "- names: [Zoë, the skipper]")
    ruleset = """
        entities: cast.yaml
        lists: {ships: {file: ships.txt, set: {gender: female}}}
        passes: [{name: ships, anaphor: {lists: ships}, match: [same_list: ships]}]
    """
    document = annotated("[a/DT ketch/NN] [Zoe\u0308/NNP] [the/DT barge/NN] [The/DT skipper/NN]")
    used = api.load(write("mine.yaml", ruleset))
    assert texts(used(document)) == [["a ketch", "the barge"], ["Zoe\u0308", "The skipper"]]
    assert used.begin(document).mentions[0].gender == {"female"}


def test_speakers_come_from_transcripts_and_json_turns(sieve, write):
    lines = ["Did you feed my cat?", "Yes, I fed your cat."]
    write("a.txt", f"Ada: {lines[0]}\nTom: {lines[1]}\n")
    turns = [{"speaker": "Ada", "text": lines[0]}, {"speaker": "Tom", "text": lines[1]}]
    write("b.jsonl", json.dumps({"turns": turns}))
    for result in sieve("resolve", "a.txt", "b.jsonl", "--format", "json").lines():
        found = [
            {m["text"] for m in cluster["mentions"]} - {"Ada", "Tom"}
            for cluster in result["clusters"]
        ]
        assert {"you", "I"} in found and {"my", "your"} in found


def test_a_declared_name_does_not_reach_into_a_longer_one():
    used = default(entities=[{"names": ["Bennet", "Lizzy"]}])
    assert texts(used("Lizzy smiled at Jane Bennet.")) == []


def test_a_missed_name_leaves_the_other_predictions_alone():
    text = "Quickly ran upstairs, and it was no use."
    plain, declared = (
        default().begin(text),
        default(entities=[{"names": ["ran upstairs"]}]).begin(text),
    )
    before, after = ({m.text: m.label("chained") for m in s.mentions} for s in (plain, declared))
    assert before.items() < after.items()


def test_a_child_adds_an_alias_to_its_parents_entity():
    parent = default(entities=[{"names": ["Elizabeth", "Lizzy"], "pronouns": "they"}])
    child = parent.changed({"entities": [{"names": ["Elizabeth", "Bess"], "type": "person"}]})
    assert_resolves(child, "[Lizzy]1 met [Tom]2. [Tom]2 thanked [Bess]1.")
    (entity,) = child.ruleset.knowledge.entities
    assert entity.phrases == ["Elizabeth", "Lizzy", "Bess"]
    assert entity.attributes == {"pronouns": {"they"}, "type": {"person"}}
    assert parent.ruleset.knowledge.entities[0].phrases == ["Elizabeth", "Lizzy"]


@pytest.mark.parametrize(
    "entity, cause",
    [
        ({"names": ["Lizzy", "Jane"]}, "inherited as two entities"),
        ({"names": ["Lizzy", "Kitty"]}, "may never merge"),
        ({"names": ["Lizzy", "Bess"], "pronouns": "he"}, "two values for 'pronouns'"),
    ],
)
def test_an_alias_may_not_contradict_the_parent(entity, cause):
    parent = default(
        entities=[{"names": ["Elizabeth", "Lizzy"], "pronouns": "she"}, {"names": ["Jane"]}],
        never_merge=[["Kitty", "Elizabeth"]],
    )
    with pytest.raises(api.SieveError, match=cause):
        parent.changed({"entities": [entity]})


def test_a_word_can_be_declared_as_several():
    used = default(entities=[{"names": ["Ada"], "role": ["subject", "object"]}])
    assert used.begin("Ada left.").mentions[0].role == {"subject", "object"}


def test_the_work_of_loading_grows_with_the_declarations(monkeypatch):
    calls, pattern = [], knowledge.pattern
    monkeypatch.setattr(knowledge, "pattern", lambda text: calls.append(text) or pattern(text))
    numbers = range(200)
    default(
        entities=[{"names": [f"A{n}"]} for n in numbers],
        never_merge=[[f"A{n}", f"B{n}"] for n in numbers],
    ).changed({"entities": [{"names": [f"B{n}"]} for n in numbers]})
    assert 800 <= len(calls) <= 2000


@pytest.mark.parametrize("name", sorted(installed().rules["attribute"]))
def test_whatever_can_be_declared_can_be_resolved(name):
    values = installed().rules["attribute"][name].marks.get("values") or ["ada", "he"]
    for value in (values[0], list(values[:2]), True, 3):
        try:
            used = default(entities=[{"names": ["Ada", "Miss Quill"], name: value}])
        except api.SieveError:
            continue
        text = "Ada met Tom Quill. He thanked Miss Quill, and she hid her key."
        assert any({"Ada", "Miss Quill"} <= set(cluster) for cluster in texts(used(text)))
        assert used(text).to_json() and used.rewrite(text).text


@pytest.mark.parametrize(
    "command",
    [
        "resolve a.jsonl",
        "resolve a.jsonl -j 2 -f json -o out",
        "rewrite a.jsonl",
        "explain a.txt -m her",
        "evaluate a.jsonlines",
        "errors a.jsonlines",
        "stats a.jsonlines",
        "features a.jsonlines",
        "train a.jsonlines --epochs 1 -o out",
        "ablate a.jsonlines",
        "sweep a.jsonlines --values 1,2",
        "compare a.jsonlines -r rules",
        "tune a.jsonlines --rounds 1",
    ],
)
def test_names_that_match_nothing_in_the_whole_run_are_reported(sieve, write, command):
    write("mine.yaml", "extends: default\nentities: [names: [Adda, Ada]]\nnever_merge: [[Tom, Bo]]")
    sentences = ["Ada lost her key .", "Tom hurt his leg ."]
    write("a.txt", " ".join(sentences))
    write("a.jsonl", "\n".join(json.dumps({"text": text}) for text in sentences))
    labelled = [{"sentences": [s.split()], "clusters": [[[0, 0], [2, 2]]]} for s in sentences]
    write("a.jsonlines", "\n".join(map(json.dumps, labelled)))
    ran = sieve(*command.split(), "-r", "mine.yaml")
    assert ran.status == 0 and ran.err.count("match nothing") == 1
    assert ran.err.endswith("sieve: declared names that match nothing: 'Adda', 'Bo'\n")
