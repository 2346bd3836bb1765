"""`explain` takes and shows the offsets of the source."""

import pytest


def test_offsets_in_markdown(sieve, write):
    write("a.md", "# Prize\n\n**Ada** won. *She* called `a.b`.")
    assert "Ada @11" in sieve("explain", "a.md", "-m", "@23").out
    assert "[`a.b`].  @35" in sieve("explain", "a.md", "-m", "a.b").out


def test_a_row_by_its_id(sieve, write):
    write("a.csv", "key,body\nj,Bea lost her hat.\nk,Ada lost her key.")
    options = "--text-field", "body", "--id-field", "key", "--document", "k"
    assert "Ada @0" in sieve("explain", "a.csv", *options, "-m", "her").out


@pytest.mark.parametrize("mentions", [("-m", "she"), ("-m", "she", "-m", "Tom")])
def test_the_passes_that_skip_a_mention_are_folded_into_one_line(sieve, write, mentions):
    path = write("a.txt", "Tom thanked Ada, and she smiled.")
    brief, whole = (sieve("explain", path, *mentions, *more).out for more in ([], ["--all"]))
    assert "passes did not apply" in brief and "anaphor fails" not in brief
    assert "passes did not apply" not in whole and "anaphor fails" in whole
