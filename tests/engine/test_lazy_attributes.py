from sieve import Document
from sieve.data.document import Annotated
from sieve.data.mentions import Mentions, mention_class


def mentions(**attributes):
    document = Annotated.of(Document.from_words(["a", "b", "c"]), spans=[(0, 1), (1, 2), (2, 3)])
    return Mentions(document, mention_class(attributes), lambda _, start, end: start)


def test_an_attribute_is_worked_out_once_however_often_it_is_read():
    asked = []
    found = mentions(nothing=lambda mention: asked.append(mention.index))
    assert [m.nothing for _ in range(3) for m in found[:2]] == [None] * 6
    assert asked == [0, 1] and [found.knows(m, "nothing") for m in found] == [True, True, False]


def test_what_is_declared_beats_what_was_worked_out():
    first, second, _ = mentions(size=lambda mention: mention.end)
    assert first.size == 1
    first.declare({"size": 7})
    assert (first.size, second.size) == (7, 2)


def test_equal_sets_are_one_object():
    first, second, _ = mentions(colours=lambda mention: {"red"})
    assert first.colours == {"red"} and first.colours is second.colours
