"""Declarations with a scope, and those about single mentions."""

import numpy as np
import pytest

import sieve as api
from conftest import texts
from sieve.engine.annotator import Annotator
from sieve.ruleset import tally
from sieve.ruleset.places import Places, Scope, document_pattern
from sieve.testing import annotated, assert_resolves, resolver

SAME = {"name": "same", "match": ["exact_match"]}


def default(**declared):
    return resolver({"extends": "default", **declared})


def story(words, id="story"):
    """Each word with a capital, and each "he" or "it", is a mention."""
    tagged = (
        f"[{w}/PRP]" if w in ("he", "it") else f"[{w}/NNP]" if w.istitle() else f"{w}/VBD"
        for w in words.split()
    )
    document = annotated(" ".join(tagged))
    document.id = id
    return document


def groups(words, id="story", **declared):
    """The clusters, as the numbers of their words."""
    state = resolver({"passes": [SAME], **declared}).run(story(words, id))
    return [[m.start for m in cluster] for cluster in state.clusters() if len(cluster) > 1]


def test_a_name_passes_from_one_entity_to_another():
    entities = [
        {"names": ["Jane", {"name": "Miss", "until": "wed"}]},
        {"names": ["Liz", {"name": "Miss", "from": "wed"}]},
    ]
    assert groups("Jane Liz Miss wed Miss", entities=entities) == [[0, 2], [1, 4]]


@pytest.mark.parametrize("names", [["Liz", "Miss"], ["Miss", "Liz"]])
def test_an_item_with_a_scope_is_more_about_a_wider_one(names):
    entities = [{"names": ["Jane", "Miss"]}, {"names": ["Liz"]}, {"names": names, "from": "wed"}]
    assert groups("Jane Liz Miss wed Miss Liz", entities=entities) == [[0, 2], [1, 4, 5]]


def test_attributes_change_from_a_place_on():
    entities = [{"names": ["Al"], "pronouns": "he"}]
    entities += [{"names": ["Al"], "pronouns": "they", "from": {"at": "ran", "nth": 2}}]
    state = resolver({"entities": entities}).run(story("ran Al ran Al"))
    assert [m.pronouns for m in state.mentions] == [{"he"}, {"they"}]
    assert len(state.clusters()) == 1


def test_every_declaration_can_hold_in_some_documents():
    entities = [{"names": ["Al", "Bo"], "in": "one"}, {"names": ["Al", "Cy"], "in": ["tw*"]}]
    assert groups("Al Bo Cy", "one", entities=entities) == [[0, 1]]
    assert groups("Al Bo Cy", "two", entities=entities) == [[0, 2]]
    apart = [{"names": ["Al [he]", "Bo [he]"], "in": "one"}]
    assert groups("Al he Bo he", "one", never_merge=apart) == []
    assert groups("Al he Bo he", "two", never_merge=apart) == [[1, 3]]
    used = resolver({"lists": {"ships": {"words": ["Al"], "in": "one", "until": "sank"}}})
    assert [m.lists for m in used.run(story("Al sank Al", "one")).mentions] == [{"ships"}, set()]
    said = {"words": "late", "nth": 2, "speaker": {"at": "he", "nth": 1}, "in": "one"}
    used = resolver({"quotations": [said]})
    ((token, speaker, _),) = used.run(story("he late he late", "one")).declared_speech
    assert (token, speaker.start) == (3, 0)
    assert not used.run(story("he late he late", "two")).declared_speech


@pytest.mark.parametrize(
    "typed, meant",
    [
        *((t, True) for t in ("emma", "Emma.TXT", "./books/emma.txt", "../books/emma", "books/")),
        *((t, True) for t in ("books\\emma.txt", "*.txt", "/home/**/emma.txt", "books/*")),
        *((t, False) for t in ("plays/emma.txt", "*.md", "plays/*", "books", "emm", ".")),
    ],
)
def test_a_document_is_named_however_its_path_is_typed(typed, meant):
    document = api.Document("emma", "", path="/home/al/books/emma.txt")
    assert Scope((typed,)).takes(document) == meant


def test_documents_with_one_id_are_told_apart_by_their_folders():
    ours, theirs = (api.Document("a[1]", "", path=f"/{top}/a[1].txt") for top in "xy")
    scope = Scope((document_pattern(ours, [ours, theirs]),))
    assert scope.takes(ours) and not scope.takes(theirs)


@pytest.mark.parametrize(
    "corrections, expected",
    [
        ([{"mention": "he", "nth": 2, "is": "Bo"}], [[2, 3, 4]]),
        ([{"mention": "[he] Bo", "is": "he [it]"}], [[1, 3, 4, 5]]),
        ([{"mention": "Bo [he]", "is_not": "Al [he]"}], [[3, 4]]),
        ([{"mention": "Bo [he]", "first": True}], [[3, 4]]),
        ([{"mention": "Bo [he]", "alone": True}], [[1, 4]]),
        ([{"remove": "Bo [he]"}], [[1, 4]]),
        ([{"remove": "Bo [he]"}, {"add": "Bo [he]"}], [[1, 3, 4]]),
        ([{"add": "[ran]", "is": "Al"}], [[0, 6], [1, 3, 4]]),
        ([{"add": "[ran]", "is": "Al"}, {"remove": "ran"}], [[1, 3, 4]]),
        ([{"mention": "it", "is": "Al"}, {"mention": "it", "is": "Bo"}], [[1, 3, 4], [2, 5]]),
        ([{"mention": "it", "is": "Al"}, {"mention": "it", "is_not": "Al"}], [[1, 3, 4]]),
        ([{"mention": "[Al]", "is": "[Bo]"}, {"mention": "Bo", "is": "[Al]"}], [[0, 2], [1, 3, 4]]),
        ([{"mention": "it", "is": "Al", "in": "other"}], [[1, 3, 4]]),
    ],
)
def test_corrections(corrections, expected):
    assert groups("Al he Bo he he it ran", corrections=corrections) == expected


@pytest.mark.parametrize(
    "said, expected",
    [({"is": "Bo"}, [[0, 3], [1, 2]]), ({"is_not": "Al"}, [[0, 3]]), ({"alone": True}, [[0, 3]])],
)
def test_a_correction_beats_general_declarations(said, expected):
    declared = {"entities": [{"names": ["Al"]}, {"names": ["Bo"]}], "never_merge": [["Al", "Bo"]]}
    corrections = [{"mention": "Bo [Al]", **said}]
    assert groups("Al Bo Al Al", corrections=corrections, **declared) == expected


def test_a_corrected_mention_is_sure_and_has_its_attributes():
    used = default(corrections=[{"mention": "[he] had", "is": "Ada", "set": {"number": "plural"}}])
    state = used.run("Ada thanked Tom because he had helped.")
    ((he, ada),) = used.result(state).links()
    assert (ada.text, he.rule, he.confidence) == ("Ada", "corrections", 1.0)
    assert state.mentions[-1].number == {"plural"}
    assert_resolves(used, "[Ada]1 thanked [Tom]2 because [he]1 had helped.")


def test_a_display_name_stands_in_results_and_rewrites():
    text = "Lizzy lost her key. An old man found it, and he smiled."
    used = default(
        entities=[{"names": ["Lizzy"], "called": "Elizabeth Bennet"}],
        corrections=[{"mention": "[An old man] found", "called": "the porter"}],
    )
    names = {entity.name: entity.aliases for entity in used(text).clusters}
    assert names["Elizabeth Bennet"] == ["Lizzy"] and names["the porter"] == []
    rewritten = used.rewrite(text, min_confidence=0).text
    assert "Elizabeth Bennet's key" in rewritten and "and the porter smiled" in rewritten


def test_a_kept_document_is_corrected_as_a_fresh_one_is(monkeypatch):
    text = "Ada bought a kite. " * 6 + "Then she ran home. It rained."
    plain = default()
    used = default(corrections=[{"add": "she [ran]"}, {"remove": "Then [she]"}])
    fresh, kept = used.annotate(text), plain.annotate(text)
    lengths, call = [], Annotator.__call__
    monkeypatch.setattr(
        Annotator, "__call__", lambda *given: lengths.append(len(given[1].text)) or call(*given)
    )
    corrected = used.annotate(used.annotate(kept))
    assert lengths == [len("Then she ran home.")]
    assert corrected.spans == fresh.spans != kept.spans
    assert all(np.array_equal(fresh.labels[k], column) for k, column in corrected.labels.items())
    assert (np.diff(corrected.labels["table"][:, 0]) >= 0).all()
    assert plain.annotate(corrected) is kept
    assert not any("she" in cluster for cluster in texts(used(corrected)))


def test_every_mention_can_be_named():
    used = resolver({})
    document = used.annotate(story("he ran [ and \\ he ] Al " + "he sat " * 12))
    places = Places(document)
    assert places.name(document.character_span((0, 1))) == "[he] ran \\["
    for mention in used.mentions(document):
        correction = places.item("mention", mention.span) | {"set": {"number": "plural"}}
        state = used.changed({"corrections": [correction]}).run(document)
        assert [m.span for m in state.mentions if m.declared] == [mention.span]


def test_only_what_should_have_matched_is_reported():
    corrections = [{"remove": "he", "in": "elsewhere"}, {"remove": "he", "nth": 2, "in": "story"}]
    with tally.kept(tally.Tally()) as kept:
        groups("Al he", corrections=[*corrections, {"remove": "Al", "until": "Bo"}])
    assert kept.unmatched() == ["Bo", "he (nth: 2)", "in: elsewhere"]


@pytest.mark.parametrize(
    "item, cause",
    [
        ("{mention: he}", "say what holds"),
        ("{is: Al}", "needs one of `mention`"),
        ("{remove: he, is: Al}", "takes no `is`"),
        ("{mention: he, is: Al, is_not: [Al]}", "both `is` and `is_not`"),
        ("{mention: he, is: Al, alone: true}", "not both"),
        ("{mention: he, is: Al, untill: x}", "did you mean 'until'"),
        ("{remove: he, nth: 0}", "nth"),
    ],
)
def test_a_wrong_correction_is_refused_at_its_line(write, item, cause):
    with pytest.raises(api.SieveError, match=f"mine.yaml:3: .*{cause}"):
        api.load(write("mine.yaml", f"extends: rules\ncorrections:\n  - {item}\n"))


def test_the_command_knows_a_document_by_its_path(sieve, write, tmp_path):
    for folder in "ab":
        (tmp_path / folder).mkdir()
        write(f"{folder}/one.txt", "Ada met Tom.")
    write("mine.yaml", "extends: rules\nentities: [{names: [Ada, Tom], in: ./b/one.txt}]")
    found = sieve("resolve", "a", "b", "-r", "mine.yaml", "--format", "json").lines()
    assert [len(result["clusters"]) for result in found] == [0, 1]
