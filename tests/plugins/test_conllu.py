"""Our CoNLL-U, as UD's validator and udapi see it."""

import json
import subprocess
import sys
from pathlib import Path

import pytest
import udapi

from conftest import FIXTURES, STORY, read
from sieve import Document
from sieve.data.result import Entity, Excerpt, Phrase, Result, Split
from sieve.extension.registry import installed
from sieve.io.formats import Sample

ODD = (
    "# Notes 😀\n\nAda lost *her* key.\n\n***\n\nParis voted. It chose Ada.\n"
    "Rene\u0301e sat\u200bdown,\tand she\u00a0didn't\nleave | (yet)."
)


def validate(path):
    command = [Path(sys.executable).with_name("udvalidate"), "--lang", "en", "--level", "2"]
    done = subprocess.run([*command, "--coref", path], capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr


def entities(path):
    document = udapi.Document()
    document.from_conllu_string(Path(path).read_text("utf-8"))
    assert all(entity.mentions for entity in document.coref_entities)  # No dangling reference.
    return document.coref_entities


def words(mention):
    return "".join(word.form for word in mention.words if not word.is_empty())


def bridges(found):
    mentions = [mention for entity in found for mention in entity.mentions]
    return [(words(m), words(link.target.mentions[0])) for m in mentions for link in m.bridging]


def holds_the_results(sieve, *arguments):
    """Validates the output, and finds the JSON results' clusters and split antecedents in it."""
    assert sieve("resolve", *arguments, "-f", "conllu", "-o", "out.conllu").status == 0
    validate("out.conllu")
    found, results = entities("out.conllu"), sieve("resolve", *arguments, "-f", "json").lines()
    sizes = [len(cluster["mentions"]) for result in results for cluster in result["clusters"]]
    sizes = [size for size in sizes if size > 1]  # JSON lists lone speakers too.
    assert sizes and sorted(sizes) == sorted(len(e.mentions) for e in found if e.mentions[1:])
    return found, results


def test_raw_text(sieve, write):
    turns = [{"speaker": "Al B", "addressee": "Jo", "text": "I lost my key"}] * 2
    records = [{"id": id, "text": ODD} for id in ("news/2020/a", "a b", "a_b", "a_b", "", 7)]
    records += [{"text": " "}, {"turns": turns}]
    holds_the_results(sieve, STORY, write("a.jsonl", "\n".join(map(json.dumps, records))))


def test_raw_text_beside_a_file_with_enhanced_dependencies(sieve, write):
    rows = ["1 Rain _ NOUN NN _ 2 nsubj 2:nsubj _", "2 fell _ VERB VBD _ 0 root 0:root _"]
    lines = ["# sent_id = r-1", "# text = Rain fell", *(row.replace(" ", "\t") for row in rows)]
    holds_the_results(sieve, write("r.conllu", "\n".join(lines) + "\n\n"), STORY)


def test_a_document_without_a_parse_is_valid_and_is_read_without_one(write):
    document = Document.from_words([["Ada", "ran", "."], ["Yes"]], "a")
    path = write("a.conllu", installed().formats["conllu"].write(Sample(document), Result("a", [])))
    validate(path)
    assert read(path)[0].document.heads is None


def test_other_labelled_formats(sieve):
    holds_the_results(sieve, FIXTURES / "tiny.conll", FIXTURES / "tiny.ann", FIXTURES / "mmax")


def test_a_file_in_the_manner_of_gum_given_twice(sieve):
    holds_the_results(sieve, FIXTURES / "bridging.conllu", FIXTURES / "bridging.conllu")
    assert "salientEntities" not in Path("out.conllu").read_text("utf-8")


def test_gums_own_files(sieve, corpora):
    paths = [
        corpora / "gum" / "dev" / f"GUM_{name}.conllu" for name in ("bio_byron", "news_iodine")
    ]
    found, results = holds_the_results(sieve, *paths)
    written = Path("out.conllu").read_text("utf-8")
    cells = [item for line in written.splitlines() for item in line.split("\t")[-1].split("|")]
    assert len(bridges(found)) == sum(c.count("<") for c in cells if c.startswith("Bridge="))
    splits = sum(len(result["split_antecedents"]) for result in results)
    assert sum(bool(entity.split_ante) for entity in found) == splits


def phrase(document, text, **more):
    start = document.text.index(text)
    return Phrase(start, start + len(text), text, **more)


def test_bridging_follows_the_new_entities_and_split_antecedents_are_ours(write):
    (sample,) = read(FIXTURES / "bridging.conllu")
    ann, sue, mill, they, door = (
        phrase(sample.document, text) for text in ("Ann", "Sue", "a mill", "They", "the door")
    )
    split = Split(Excerpt(*they[:3]), [Excerpt(*ann[:3]), Excerpt(*sue[:3])], "groups")
    result = Result("mill", [Entity([door]), Entity([mill]), Entity([ann])], [split])
    path = write("out.conllu", installed().formats["conllu"].write(sample, result))
    validate(path)
    found = {words(entity.mentions[0]): entity for entity in entities(path)}
    assert bridges(found.values()) == [("thedoor", "amill")]
    assert set(found["They"].split_ante) == {found["Ann"], found["Sue"]}
    assert found["thedoor"].mentions[0].head.form == "door"
    path = write(
        "out.conllu", installed().formats["conllu"].write(sample, Result("", [Entity([door])]))
    )
    assert [words(entity.mentions[0]) for entity in entities(path)] == ["thedoor"]


def test_an_entity_has_one_type_and_words_have_universal_tags(write):
    document = Document.from_words([["Paris", "is", "not", "sure", "it", "voted", "."]], "d")
    document.tags = "NNP VBZ RB JJ PRP VBD .".split()
    document.heads, document.deps = (
        [3, 3, 3, -1, 5, 3, 3],
        "nsubj cop advmod root nsubj ccomp punct".split(),
    )
    mentions = [phrase(document, "Paris", type="place"), phrase(document, "it", type="object")]
    written = installed().formats["conllu"].write(Sample(document), Result("d", [Entity(mentions)]))
    rows = [line.split("\t") for line in written.splitlines() if "\t" in line]
    assert [row[3] for row in rows] == "PROPN AUX PART ADJ PRON VERB PUNCT".split()
    assert written.count("-place-") == 2


@pytest.mark.parametrize(
    "cells, head",
    [
        (["(e1-person-3", "", "e1)", ""], "b"),
        (["(e1[1/2]-person-2)", "", "", "(e1[2/2]-person-2)"], "c"),
    ],
)
def test_a_declared_head_counts_empty_nodes_and_no_gaps(write, cells, head):
    rows = [
        "\t".join([id, word, *"_______", f"Entity={cell}" if cell else "_"])
        for id, word, cell in zip(["1", "1.1", "2", "3"], "a0bc", cells, strict=True)
    ]
    (sample,) = read(write("a.conllu", "\n".join(["# global.Entity = eid-etype-head", *rows])))
    assert [sample.document.text[a:b] for a, b in sample.heads.values()] == [head]
