"""What the Python API takes, and what it refuses."""

import io
from pathlib import Path

import pytest

import sieve as api
from conftest import texts
from sieve.io import limits

TEXT = "Ada lost her key."


@pytest.fixture(scope="module")
def resolver():
    return api.load()


@pytest.mark.parametrize(
    "given, cause",
    [
        ({"id": "a", "text": TEXT}, "found dict"),
        ([{"text": TEXT}], "found dict"),
        (TEXT.encode(), "found bytes"),
        ({"Ada", "left"}, "found set"),
        (None, "found NoneType"),
        (Path("a.txt"), "Path"),
        (io.StringIO(TEXT), "found StringIO"),
        ([["Ada", 7]], "found int"),
        ([TEXT, "Tom hurt his leg."], "`stream`"),
        (api.Document("a", TEXT.encode()), "must be a string"),
        (api.Document("a", TEXT, labels={"topic": "x"}), "`labels`"),
        (api.Document("a", "Ada", [(0, 3)], heads=[4], deps=["root"]), "a head must"),
    ],
)
def test_what_is_no_text_is_refused(resolver, given, cause):
    for call in resolver, resolver.rewrite, lambda one: list(resolver.stream([one])):
        with pytest.raises(api.SieveError, match=cause):
            call(given)


def test_words_come_in_any_ordered_collection(resolver):
    words = ["Ada", "lost", "her", "key", "in", "New York", "."]
    for given in words, tuple(words), iter(words), [tuple(words)], [[], words]:
        assert texts(resolver(given)) == [["Ada", "her"]]


@pytest.mark.parametrize("given", [TEXT, TEXT.encode(), {"a": TEXT}, api.Document("a", TEXT)])
def test_stream_refuses_a_lone_text_at_once(resolver, given):
    with pytest.raises(api.SieveError, match="takes a list"):
        resolver.stream(given)


def test_a_text_past_the_limit_is_refused(resolver):
    with pytest.raises(api.SieveError, match="limit of 5,000,000 characters"):
        resolver("a" * (limits.DOCUMENT_CHARACTERS + 1))


def test_rewriting_reports_another_language_that_has_no_cluster(resolver, caplog):
    text = "Das ist ein Haus."
    assert resolver.rewrite(text).text == text and "English" in caplog.text
