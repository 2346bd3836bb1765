"""Merge passes, and the names that entities get."""

import json
from types import SimpleNamespace

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sieve as api
from conftest import texts
from sieve.plugin import Profile, hookimpl, sharing
from sieve.testing import annotated, resolver

EQUAL = {"name": "equal", "merge": {"match": ["shared_name", "types_agree"]}}
PARTS = {"name": "parts", "merge": {"match": "name_part", "select": "only"}}


def people(*names):
    return annotated(*(f"[{' '.join(w + '/NNP' for w in n.split())}]person ran/VBD" for n in names))


def test_clusters_merge_into_an_entity_with_a_name_a_type_and_aliases():
    result = resolver({"passes": [EQUAL, PARTS]})(
        people("Ada", "Ada Quill", "Tom", "Ada", "Miss Quill")
    )
    (cluster,) = json.loads(result.to_json())["clusters"]
    assert (cluster["name"], cluster["type"]) == ("Ada Quill", "person")
    assert cluster["aliases"] == ["Ada", "Miss Quill"]
    assert [m["rule"] for m in cluster["mentions"]] == [None, "parts", "equal", "parts"]
    assert cluster["mentions"][2]["reasons"] == ["shared_name", "types_agree"]
    assert api.Result.from_json(result.to_json()) == result


@pytest.mark.parametrize(
    "select, expected",
    [
        ("only", [["Mr. Hale"] * 2]),
        ("largest", [["Mr. Hale", "Mr. Hale", "Hale"]]),
        ("nearest", [["Mr. Hale"] * 2, ["Mrs. Hale", "Hale"]]),
    ],
)
def test_a_short_name_never_bridges_two_people(select, expected):
    passes = [EQUAL, {"name": "parts", "merge": {"match": "name_part", "select": select}}]
    text = people("Mr. Hale", "Mr. Hale", "Mrs. Hale", "Hale")
    assert texts(resolver({"passes": passes})(text)) == expected


def test_declarations_and_constraints_bind_a_merge():
    text = people("Ada Quill", "Ada")
    assert texts(resolver({"passes": [PARTS]})(text))
    assert not texts(resolver({"passes": [PARTS], "never_merge": [["Quill", "[Ada] ran"]]})(text))
    apart = PARTS | {"constraints": [{"no_conflict": ["length"]}]}
    assert not texts(resolver({"passes": [apart]})(text))


@given(st.lists(st.sampled_from(["Ada", "Ada Quill", "Quill", "Tom", "Tom Quill"]), min_size=1))
def test_links_stay_a_tree_that_points_back(names):
    ahead = {"name": "ahead", "window": {"mentions": 0, "ahead": 1}, "match": [{"same": "length"}]}
    for cluster in resolver({"passes": [ahead, EQUAL, PARTS]})(people(*names)).clusters:
        assert all(m.antecedent < n for n, m in enumerate(cluster.mentions) if n)


def test_a_matcher_sees_what_a_stored_result_gives_and_few_pairs():
    seen = []

    @sharing(lambda entity: entity.names)
    def noting(entity, other):
        seen.append(entity)

    plugin = SimpleNamespace(sieve_entity_matchers=hookimpl(lambda: [noting]))
    used = resolver(
        {"passes": [{"name": "p", "merge": {"match": "noting", "per_key": 3}}]}, mine=plugin
    )
    stored = api.Result.from_json(used(people(*["Ada"] * 200), singletons=True).to_json())
    assert 200 < len(seen) <= 6 * 200
    assert repr(seen[0]) == repr(Profile.of(stored.clusters[0]))


@pytest.mark.parametrize(
    "passes, message",
    [
        ("{name: p, merge: {match: types_agree}}", "add an entity matcher with an index"),
        ("{name: p, merge: {match: same_head}}", ":1: unknown entity matcher 'same_head'"),
        ("{name: p, merge: {select: only}}", ":1: pass 'p': `merge` needs `match`"),
        (
            "{name: p, merge: {match: name_part}, window: {}}",
            "unknown key of a merge pass 'window'",
        ),
        ("{name: p, merg: {match: name_part}}", "did you mean 'merge'"),
    ],
)
def test_faults(sieve, write, passes, message):
    assert message in sieve("check", write("r.yaml", f"passes: [{passes}]")).refusal()


def test_a_new_merge_pass_goes_last_and_changes_key_by_key():
    used = api.load("rules").changed({"passes": [PARTS]})
    last = used.changed({"passes": [{"name": "parts", "merge": {"per_key": 2}}]}).passes[-1]
    assert (last.name, last.settings.select, last.settings.per_key) == ("parts", "only", 2)
    with pytest.raises(api.SieveError, match="a merge pass takes no `window`"):
        used.changed({"passes": [{"name": "parts", "window": {"mentions": 2}}]})


def test_the_commands_show_merge_passes(sieve, write):
    sentences = [[*name.split(), "left", "."] for name in ("Ada Quill", "Tom Roe", "Ada Quill")]
    record = {"doc_key": "a", "sentences": sentences, "clusters": [[[0, 1], [8, 9]], [[4, 5]]]}
    path = write("a.jsonlines", json.dumps(record))
    link = {"name": "pronouns", "anaphor": {"kind": "pronoun"}}
    options = path, "--gold-mentions", "-r", write("r.yaml", json.dumps({"passes": [link, EQUAL]}))
    passes = sieve("evaluate", *options, "--json").json()["passes"]
    assert passes["equal"] == {"kind": "merge", "links": 1, "correct": 1, "precision": 1}
    assert passes["pronouns"]["kind"] == "link"
    worth = {p["name"]: p["worth"] for p in sieve("ablate", *options, "--json").json()["parts"]}
    assert worth == {"pronouns": 0, "equal": 1}
    for mention in "Ada Quill#1", "Ada Quill#2":
        assert "chosen: shared_name" in sieve("explain", *options, "-m", mention).out
    assert (
        "failed shared_name" in sieve("explain", *options, "-m", "Ada Quill", "-m", "Tom Roe").out
    )
    assert len(sieve("sweep", *options, "--values", "1,2", "--json").json()) == 2
