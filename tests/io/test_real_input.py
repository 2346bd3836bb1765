"""Files as people save them give the clean file's clusters."""

import json
import textwrap
import unicodedata

import pytest

import sieve as api
from sieve.data.document import plain
from sieve.io import limits

CLEAN = (
    "Renée Faure runs a café near the station, and she bakes her own bread there every morning. "
    "The café's oven is older than she is.\n\n"
    '"I can\'t replace it," Renée told her brother Paul. He promised to mend the oven in June.\n'
)
CURLY = CLEAN.replace("'", "’").replace('"I', "“I").replace('"', "”")
VARIANTS = {
    "bom.txt": CLEAN.encode("utf-8-sig"),
    "utf16.txt": CLEAN.encode("utf-16"),
    "windows.txt": CURLY.encode("cp1252"),
    "crlf.txt": CLEAN.replace("\n", "\r\n"),
    "wrapped.txt": "\n\n".join(textwrap.fill(part, 44) for part in CLEAN.split("\n\n")),
    "curly.txt": CURLY,
    "decomposed.txt": unicodedata.normalize("NFD", CLEAN),
    "no-break.txt": CLEAN.replace("e ", "e\u00a0"),
    "UPPER.JSONL": (json.dumps({"text": CLEAN}, ensure_ascii=False) + "\r\n\r\n").encode("utf-16"),
}


@pytest.mark.parametrize("name", VARIANTS)
def test_the_same_clusters(sieve, write, name):
    def clusters(path):
        found = sieve("resolve", path, "--format", "json").json()["clusters"]
        return [[" ".join(map(plain, m["text"].split())) for m in c["mentions"]] for c in found]

    expected = clusters(write("clean.txt", CLEAN))
    assert len(expected) >= 3 and clusters(write(name, VARIANTS[name])) == expected


def test_a_ruleset_saved_on_windows(write):
    path = write(
        "MINE.YAML",
        "extends:\u00a0rules\r\nentities:\r\n  - names: [Renée, the baker’s]\r\n".encode("cp1252"),
    )
    assert api.load(path).ruleset.knowledge.entities[0].phrases == ["Renée", "the baker’s"]


def test_headings_and_lists_are_sentences_of_their_own():
    text = "# Notes 😀\nAda came by\n- Tom mends **his** bike\n- Jo paints\n\n"
    text += "Minutes\nThe board met at noon and left at once."
    document = api.load().annotate(text)
    starts = {document.tokens[token][0] for token in document.sentence_starts}
    assert starts >= {text.index(word) for word in ("Ada", "- Tom", "- Jo", "Minutes", "The board")}
    assert (text.index("his"), text.index("his") + 3) in sum(api.load()(text).spans(), [])


def test_empty_text_gives_no_clusters(sieve, write):
    assert sieve("resolve", write("a.txt", ""), "--format", "json").json()["clusters"] == []


@pytest.mark.parametrize(
    "text", ["a" * 20_000, "he " * 2000, "word, " * 1500, '"' * 2000, "\ud800 he"], ids=range(5)
)
def test_degenerate_text_is_resolved(text):
    result = api.load()(text)
    assert all(text[m.start : m.end] == m.text for c in result.clusters for m in c.mentions)


def test_a_document_past_the_limit_is_refused():
    with pytest.raises(api.SieveError, match="longer than the limit"):
        api.load()("a" * (limits.DOCUMENT_CHARACTERS + 1))
