"""Merging across documents, on results that are written out here and so need no encoder."""

import json
from functools import cache

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sieve
from conftest import FIXTURES
from sieve.data.result import Entity, Named, Phrase, Result
from sieve.testing import annotated

DENTISTRY, FOOTBALL = "clinic tooth patient", "goal cup penalty"


@cache
def default():
    return sieve.load()


def result(id, *entities, about=""):
    """An entity is `name|alias`, then after colons its type, pronouns and description."""
    clusters, named = [], []
    for number, written in enumerate(entities):
        names, type, pronouns, description, *_ = *written.split(":"), "", "", ""
        (name, *aliases), type = names.split("|"), type or "person"
        words = [(each, "proper") for each in (name, *aliases)]
        words += [(each, "pronoun") for each in pronouns.split()]
        starts = range(100 * number, 100 * number + 100, 10)
        mentions = [Phrase(n, n + 5, w, kind=k) for n, (w, k) in zip(starts, words, strict=False)]
        clusters.append(Entity(mentions, 0, name, type, aliases))
        named.append(Named(number, descriptions=(description,) * bool(description)))
    return Result(id, clusters, named=named, keywords=about.split())


def groups(*results, resolver=None, **options):
    found = (resolver or default()).across(results, **options)
    return sorted("".join(each.document for each in entity.sightings) for entity in found)


@pytest.mark.parametrize(
    "first, second, words, rule",
    [
        ("Ann Hale", "Dr. ANN HALE", "", "across-names"),
        ("Oslo:place", "Oslo:place", "", "across-names"),
        ("Ann Hale", "Ann B. Hale", "", "across-middle-names"),
        ("Liz Hale", "Elizabeth Hale", DENTISTRY, "across-name-forms"),
        ("Ann Reide", "Ann Reid", f"{DENTISTRY} drill", "across-spellings"),
        (
            "WHO:organization",
            "World Health Organization:organization",
            DENTISTRY,
            "across-acronyms",
        ),
        ("Hale", "Ann Hale", DENTISTRY, "across-surnames"),
        ("Ann", "Ann Hale", DENTISTRY, "across-first-names"),
        ("Acme:organization", "Acme Motors:organization", DENTISTRY, "across-short-names"),
        ("Sixers:organization", "76ers|Sixers:organization", FOOTBALL, "across-aliases"),
        ("Hale", "Mr. Hale", DENTISTRY, "across-bare-names"),
    ],
)
def test_each_pass_and_its_need_of_context(first, second, words, rule):
    [entity] = default().across([result("a", first, about=words), result("b", second, about=words)])
    [merge] = entity.merges
    assert (merge.rule, entity.documents) == (rule, 2) and 0.5 < merge.confidence < 1
    if words:
        assert groups(result("a", first, about=words), result("b", second, about="rose")) == [*"ab"]


@pytest.mark.parametrize(
    "first, second",
    [
        ("Ann Hale", "Jane Hale"),
        ("Ann B. Hale", "Ann C. Hale"),
        ("George W. Hale", "George H. W. Hale"),
        ("Tom Hale", "Tom Hale Jr."),
        ("Kim Hale::she", "Kim Hale::he"),
        ("Mrs. Hale", "Tom Hale::he"),
        ("Jordan", "Jordan:place"),
        ("Ann Hale:::dentist", "Ann Hale:::striker"),
        ("Paris:place::in texas", "Paris:place::in france"),
    ],
)
def test_namesakes_stay_apart(first, second):
    both = result("a", first, about="town mayor"), result("b", second, about="town mayor")
    assert groups(*both) == ["a", "b"]


def test_context_chooses_among_namesakes():
    assert groups(
        result("a", "Tom Hale:::dentist", about=DENTISTRY),
        result("b", "Tom Hale:::striker", about=FOOTBALL),
        result("c", "Tom Hale", about=FOOTBALL),
        result("d", "Hale", about=DENTISTRY),
        result("e", "Hale", about="rose"),
    ) == ["ad", "bc", "e"]


def test_a_surname_that_fits_two_joins_neither():
    names = zip("abc", ["Tom Hale", "Rob Hale", "Hale"], strict=True)
    assert groups(*(result(id, name, about=FOOTBALL) for id, name in names)) == [*"abc"]


def test_an_initial_or_a_shared_alias_is_no_bridge():
    names = zip("abc", ["John Hale|Hale", "J. Hale", "Jane Hale|Hale"], strict=True)
    found = groups(*(result(id, name, about=FOOTBALL) for id, name in names))
    assert not any({"a", "c"} <= set(group) for group in found)


def test_what_a_document_keeps_apart_stays_apart():
    assert groups(result("a", "Cathy Hale::she she", "Cathy::she she", about=FOOTBALL)) == [*"aa"]


def test_keywords_find_a_bearer_in_a_crowd():
    firsts = [a + b + "na" for a in "BDFGKLMN" for b in "aeiou"]
    crowd = [result(n, f"{n} Hale", about=f"{n}x {n}y {n}z") for n in firsts]
    assert "?Gina" in groups(*crowd, result("?", "Hale", about="Ginax Ginay"))


def test_min_confidence_leaves_out_passes():
    both = result("a", "Ann", about=DENTISTRY), result("b", "Ann Hale", about=DENTISTRY)
    assert (groups(*both), groups(*both, min_confidence=0.95)) == (["ab"], ["a", "b"])


def test_declared_entities_overrule():
    entities = [{"names": ["Mark Twain", "Sam Clemens"]}, {"names": ["Twain"], "called": "The dog"}]
    resolver = default().changed({"entities": entities})
    names = zip("abc", ["Sam Clemens", "Mr. Mark Twain", "Twain"], strict=True)
    twain, dog = resolver.across(result(id, name, about=FOOTBALL) for id, name in names)
    assert (twain.name, twain.documents, dog.name) == ("Mark Twain", 2, "The dog")
    assert (twain.merges[0].rule, twain.confidence) == ("entities", 1.0)


def test_scopes_part_namesakes():
    entities = [{"names": ["Tom Hale"], "in": "a*"}, {"names": ["Tom Hale"], "in": "b"}]
    results = (result(id, "Tom Hale") for id in ("a1", "a2", "b"))
    assert groups(*results, resolver=default().changed({"entities": entities})) == ["a1a2", "b"]


def test_never_merge_holds_through_a_third():
    resolver = default().changed({"never_merge": [["Ann B. Hale", "Hale"]]})
    names = zip("abc", ["Ann B. Hale", "Ann Hale", "Hale"], strict=True)
    found = resolver.across(result(id, name, about=FOOTBALL) for id, name in names)
    assert [entity.documents for entity in found] == [2, 1]
    assert found.apart(*found).causes[0][0] == "never_merge"


def test_a_phrase_with_context_is_kept_in_a_stored_result():
    resolver = sieve.load("rules").changed({"never_merge": [["[Ann Hale] sang", "[Ann Hale] ran"]]})
    texts = [annotated(f"[Ann/NNP Hale/NNP]person {verb}/VBD ./.") for verb in ("sang", "ran")]
    stored = [Result.from_json(resolver(text).to_json()) for text in texts]
    assert (len(default().across(stored)), len(resolver.across(stored))) == (1, 2)


def test_apart_names_what_fails():
    found = default().across([result("a", "Kim Hale::she"), result("b", "Kim Hale::he")])
    entities, [apart] = found.explain("kim hale")
    assert len(entities) == 2 and apart.causes[0] == ("across-names", "fails genders_agree")
    with pytest.raises(sieve.SieveError, match="Kim Hale"):
        found.explain("Kim Hail")


def test_explain_finds_the_namesakes_that_hold_a_name():
    found = default().across([result("a", "Dr. Kim Hale::she"), result("b", "Kim Hale::he")])
    assert [each.name for each in found.explain("Kim Hale")[0]] == ["Kim Hale", "Dr. Kim Hale"]
    assert len(found.explain("hale")[1]) == 1


@pytest.mark.parametrize(
    "veto, expected",
    [
        ({"cluster": {"holds": [{"text": {"matches": "B[.]"}}, {"text": "Hale"}]}}, 2),
        ({"cluster": {"holds": [{"condition": "named"}], "differing": "text"}}, 3),
        ({"link": {"anaphor": {"text": "Hale"}}}, 2),
        ({"cluster": {"holds": [{"text": "Hale"}]}}, 1),
        ({"cluster": {"holds": [{"not": {"role": "subject"}}]}}, 1),
    ],
)
def test_forbid_binds_the_passes(veto, expected):
    named = {"named": {"filter": {"kind": "proper"}}}
    resolver = default().changed({"conditions": named, "forbid": [{"name": "mine"} | veto]})
    names = zip("abc", ["Ann B. Hale", "Ann Hale", "Hale"], strict=True)
    found = resolver.across(result(id, name, about=FOOTBALL) for id, name in names)
    assert len(found) == expected
    if expected > 1:
        assert found.apart(*found[:2]).causes[0][0] == "forbid mine"


def test_dropped_passes_stay_dropped():
    names = [spec.name for _, spec in default().ruleset.passes if spec.name.startswith("across-")]
    both = result("a", "Ann Hale"), result("b", "Ann Hale")
    assert groups(*both, resolver=default().changed({"drop": names})) == ["a", "b"]


def test_a_pass_of_ones_own():
    merge = {"across": True, "match": ["shared_name"]}
    resolver = default().changed({"passes": [{"name": "loose", "merge": merge}]})
    [entity] = resolver.across([result("a", "Jordan"), result("b", "Jordan:place")])
    assert (entity.merges[0].rule, entity.confidence) == ("loose", None)
    assert "loose" not in [each.name for each in resolver.passes]


@pytest.mark.parametrize(
    "merge, message",
    [
        ({"select": "closest"}, "need `across: true`"),
        ({"across": True, "select": "nearest"}, "nearest"),
        ({"across": True, "among": {"kind": "proper"}}, "need a text"),
    ],
)
def test_keys_that_do_not_go_together(merge, message):
    with pytest.raises(sieve.SieveError, match=message):
        default().changed({"passes": [{"name": "x", "merge": {"match": ["shared_name"]} | merge}]})


def test_results_of_version_1():
    line = (FIXTURES / "stored" / "v1.jsonl").read_text("utf-8")
    old = [line.replace("Beatrice", "the dentist Bea Hale"), line.replace("Beatrice", "Bea Hale's")]
    [entity] = default().across(map(Result.from_json, old))
    assert (entity.name, entity.documents, entity.size) == ("Bea Hale", 2, 4)


def test_the_lines_of_a_stored_file_are_results_and_no_texts():
    both = result("a", "Ann Hale"), result("b", "Ann Hale")
    assert groups(*(each.to_json() + "\n" for each in both)) == ["ab"]


def test_a_result_keeps_lone_names_beside_its_clusters():
    text = annotated("[Mrs./NNP Hale/NNP]person mends/VBZ [violins/NNS]object ./.")
    data = json.loads(sieve.load("rules")(text).to_json())
    assert data["clusters"] == [] and "violin" in data["keywords"]
    assert data["named"] == [
        {"span": [0, 9], "name": "Mrs. Hale", "type": "person", "gender": "female"}
    ]


NAMES = "Hale,Tom Hale,T. Hale,Tom B. Hale,Thomas Hale|Hale,Ann Hale,Mrs. Hale,Tom,Acme".split(",")
ENTITY = st.builds(
    "{}:{}:{}:{}".format,
    st.sampled_from(NAMES),
    st.sampled_from(["", "", "organization"]),
    st.sampled_from(["", "he", "she", "he he"]),
    st.sampled_from(["", "dentist", "striker"]),
)
ABOUT = st.lists(st.sampled_from(f"{DENTISTRY} {FOOTBALL}".split()), unique=True).map(" ".join)
DOCUMENTS = st.lists(st.tuples(st.lists(ENTITY, max_size=3), ABOUT), min_size=4, max_size=25)


@given(DOCUMENTS, st.randoms())
def test_the_order_of_the_input_changes_nothing(documents, chance):
    results = [result(f"d{n % 20}", *own, about=about) for n, (own, about) in enumerate(documents)]
    found = list(default().across(results))
    assert list(default().across(chance.sample(results, len(results)))) == found
    assert sum(len(each.sightings) for each in found) == sum(len(own) for own, _ in documents)
    assert all(len(each.merges) == len(each.sightings) - 1 for each in found)


def test_a_display_name_does_not_hide_the_real_one():
    entities = [{"names": ["Ann Hale"], "called": "Chair", "in": "a"}]
    resolver = sieve.load("rules").changed({"entities": entities})
    text = "[Ann/NNP Hale/NNP]person cut/VBD [herself/PRP] ./."
    documents = [annotated(text), annotated(text)]
    documents[0].id, documents[1].id = "ab"
    [entity] = resolver.across(documents)
    assert (entity.name, entity.aliases, entity.documents) == ("Chair", ["Ann Hale"], 2)
