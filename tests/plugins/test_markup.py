"""Only the prose of Markdown, HTML and subtitles is read and changed."""

import json
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sieve
from sieve import Document, SieveError
from sieve.data.prose import Change, applied
from sieve.extension.registry import installed
from sieve.io.prose import extracted


@pytest.fixture(scope="module")
def resolver():
    return sieve.load()


def prose_of(text, markup):
    return extracted(Document("", text, markup=markup), installed().formats).prose


def put(text, markup, old, new):
    """The source after the first `old` of its prose becomes `new`."""
    prose = prose_of(text, markup)
    start = prose.text.index(old)
    change = prose.place(Change(start, start + len(old), new))
    return applied(text, [change] if change else [])


@pytest.mark.parametrize(
    "markup, text, expected",
    [
        ("markdown", "---\ntitle: it\n---\n# É *b*\nc\\*d &amp; e", "É b|c*d & e"),
        ("markdown", "+++\na = 'it'\n+++\nb", "b"),
        ("markdown", "a\n\n---\nAda said: go\n\n---\nb", "a|Ada said: go|b"),
        ("markdown", "a\n```\nit\n```\n\n    it\n\n~~~\nit\n~~~\n$$it$$\n\nb", "a|b"),
        ("markdown", '[a](it "it") ![it](it)[b][it][^1]\n\n[it]: it\n\n[^1]: c', "a b|c"),
        ("markdown", "> a\r\n> b\r\n\r\n- [x] c\r\n- d", "a b|c|d"),
        ("markdown", "| a | b |\n|---|---|\n| c | d |", "a|b|c|d"),
        ("markdown", "a <b title=it>b</b> <code>it</code><!-- it -->", "a b ItX"),
        ("markdown", "> <div class=it>\n> a\n> <script>\n> it</script></div>", "a"),
        ("markdown", "`a.b` `a-b` `a.b` ABX", "ABXa ABXb ABXa ABX"),
        ("html", "<title>a</title><style>it</style><p id=it>b\n\n c<p>d<pre>it</pre>", "a|b c|d"),
        ("html", "<p>a < b & c > d, AT&T &eacute; &#8217;</p> e <", "a < b & c > d, AT&T é ’|e <"),
        ("html", "<P>Ada<SUP>1</SUP> <svg><svg/>it</svg>w<i>o</i>n<!-- it -->", "Ada won"),
        ("html", "<p>a <code>it<p>b", "a|b"),
        ("srt", "1\n0:0:1,0 --> 0:0:2,0\n<i>a\nb</i>\n\n2\n0:0:2,0 --> 0:0:3,0\n{\\an8}c", "a b c"),
        ("srt", "1\n0:0:1,0 --> 0:0:2,0\n- a\n- 42\n2\n0:0:2,0 --> 0:0:3,0\n[b]\nc", "a|42|[b]|c"),
        ("vtt", "WEBVTT it\nKind: it\n\nNOTE it\nit\n\nit\n0:1.0 --> 0:2.0 it\na &amp; b", "a & b"),
        (None, "a\n```\nit\n```\n`Go,' he said, `go'", "a|`Go,' he said, `go'"),
    ],
)
def test_what_is_prose(markup, text, expected):
    lines = prose_of(text, markup).text.replace(" " * 2, "").split("\n")
    assert "|".join(filter(None, map(str.strip, lines))) == expected


@pytest.mark.parametrize(
    "markup, text, old, new, expected",
    [
        ("markdown", "it won", "it", "M*A*S*H <1>", r"M\*A\*S\*H \<1> won"),
        ("markdown", "it won", "it", "_a_ PERSON_1 AT&T", r"\_a\_ PERSON_1 AT&T won"),
        ("markdown", "it won", "it", "# 1", r"\# 1 won"),
        ("markdown", "she won", "she", "she [Ada]", "she [Ada] won"),
        ("markdown", "she(1)", "she", "she [Ada]", r"she \[Ada\](1)"),
        ("markdown", "she\n\n[ada]: a", "she", "she [Ada]", "she \\[Ada\\]\n\n[ada]: a"),
        ("markdown", "a|\n-|\nit|\n\n`a|b`", "it", "ABX", "a|\n-|\n`a\\|b`|\n\n`a|b`"),
        ("markdown", "it ``a`b``", "it", "abx's", "`` a`b ``'s ``a`b``"),
        ("markdown", "<p>it</p>\n\n`a<b`", "it", "ABX", "<p><code>a&lt;b</code></p>\n\n`a<b`"),
        ("markdown", "Ada ***Quill*** won", "Ada Quill", "P", "P won"),
        ("markdown", "**Ada** Quill won", "Ada Quill", "P", "**P** won"),
        ("markdown", "Ada *Quill won*", "Ada Quill", "P", "*P won*"),
        ("markdown", "> Ada\n> Quill won", "Ada Quill", "P", "> P won"),
        ("markdown", "[her site](a)", "her", "Ada's", "[Ada's site](a)"),
        ("markdown", "[her site]\n\n[her site]: a", "her", "Ada's", None),
        ("markdown", "[[her site]]", "her", "Ada's", None),
        ("markdown", "See https://example.org/a_it/it/.", "it/.", "Ada", None),
        ("markdown", "{{ it }}", "it", "Ada", None),
        ("markdown", "the `a` flag", "the AX flag", "B", None),
        ("html", "<p>It won", "It", "A&B <c>", "<p>A&amp;B &lt;c&gt; won"),
        ("html", "&Eacute;lo é: she", "she", "Élo é", "&Eacute;lo é: &#201;lo é"),
        ("html", "<a href=a>Ada</a>&nbsp;Quill", "Ada\xa0Quill", "P", "<a href=a>P</a>"),
        ("vtt", "0:1.0 --> 0:2.0\nIt won", "It", "A&B", "0:1.0 --> 0:2.0\nA&amp;B won"),
        (
            "srt",
            "0:1 --> 0:2\nAda\n\n2\n0:2 --> 0:3\nQuill won",
            "Ada Quill",
            "P",
            "0:1 --> 0:2\nP\n\n2\n0:2 --> 0:3\n won",
        ),
    ],
)
def test_how_a_name_is_put_in(markup, text, old, new, expected):
    assert put(text, markup, old, new) == (expected or text)


BITS = "Ada|é😀| |\n|\n\n|\r|\t|*|**|_|`|```|\\|[|](a)|<|>|</b>|<code>|</code>|<p>|&amp;|- |$|:"


@given(
    st.lists(st.sampled_from([*BITS.split("|"), "|"]), max_size=25).map("".join),
    st.sampled_from(["markdown", "html", "text"]),
)
def test_the_map_keeps_its_order_and_its_words(text, markup):
    prose = prose_of(text, markup)
    edges = [edge for piece in prose.pieces for edge in (piece.start, piece.end)]
    assert [0, *edges, len(text)] == sorted([0, *edges, len(text)])
    if (start := prose.text.find(" Ada ")) >= 0:
        assert text[slice(*prose.span((start + 1, start + 4)))] == "Ada"


PAGE = """---
title: Why she won
---
# Résumé

**Ada Quill** won the prize.
She thanked [her editor](https://example.org/her "her").

```js
const her = it("she");
```
"""


def test_markdown_comes_back_with_only_its_prose_changed(sieve, write):
    expected = PAGE.replace("She thanked [her", "Ada Quill thanked [Ada Quill's")
    assert sieve("rewrite", write("a.md", PAGE), "--min-confidence", 0).out == expected


@pytest.mark.parametrize("markup", ["markdown", None])
def test_inline_code_is_an_antecedent(resolver, markup):
    text = "`os.walk` lists folders, but it is slow. Run `docker run -it a`."
    document = Document("", text, markup=markup)
    assert resolver.rewrite(document, min_confidence=0).text == text.replace(
        "but it", "but `os.walk`"
    )
    (cluster,) = resolver(document).clusters
    assert (cluster.name, [m.text for m in cluster.mentions]) == ("os.walk", ["`os.walk`", "it"])


def test_offsets_are_the_sources(sieve, write):
    write("a.md", PAGE)
    cluster = sieve("resolve", "a.md", "-f", "json").json()["clusters"][0]
    starts = [PAGE.index("Ada"), PAGE.index("She"), PAGE.index("her editor")]
    assert [m["start"] for m in cluster["mentions"]] == starts
    assert all(PAGE[m["start"] : m["end"]] == m["text"] for m in cluster["mentions"])
    edits = sieve("rewrite", "a.md", "-f", "json", "--min-confidence", 0).json()["edits"]
    assert [old[0] for old, _ in edits] == starts[1:]


def test_words_are_written_without_markup(sieve, write):
    write("a.html", "<p><b>Ada</b> lost <i>her</i> <code>a.b</code> &amp; ran.</p>")
    found = json.loads(sieve("resolve", "a.html", "-f", "jsonlines").out)
    assert found["sentences"] == [["Ada", "lost", "her", "a.b", "&", "ran", "."]]
    assert found["clusters"] == [[[0, 0], [2, 2]]]
    assert "<b>" not in sieve("resolve", "a.html").out


@pytest.mark.parametrize("name", ["a.html", "A.HTM", "page", "a.txt"])
def test_html_comes_back(sieve, write, name):
    page = '<!DOCTYPE html>\r\n<p title="she">Ada won.<p>She smiled.<script>she()</script>'
    assert sieve("rewrite", write(name, page)).out == page.replace("She", "Ada")


@pytest.mark.parametrize("ending, head, mark", [("srt", "", ","), ("vtt", "WEBVTT\r\n\r\n", ".")])
def test_subtitles_are_one_text(sieve, write, ending, head, mark):
    text = head + (
        "1\r\n00:00:01,000 --> 00:00:02,000\r\nAda lost\r\n\r\n"
        "2\r\n00:00:02,500 --> 00:00:04,000\r\n<i>her</i> key.\r\n"
    ).replace(",", mark)
    assert sieve("rewrite", write(f"a.{ending}", text)).out == text.replace("her", "Ada's")


def test_voices_are_speakers():
    text = "WEBVTT\n\n0:1.0 --> 0:2.0\n<v Ada>I won.\n\n0:2.0 --> 0:3.0\n<v.loud Tom>I lost.</v>"
    found = extracted(Document("", text, markup="vtt"), installed().formats)
    said = [(turn.speaker, found.text[turn.start : turn.end].strip()) for turn in found.turns]
    assert said == [("Ada", "I won."), ("Tom", "I lost.")]


@pytest.mark.parametrize(
    "text, cause",
    [("Ada won.", "no line has a cue's times"), ("1\n00:00:01,000 -> 0\nHi", "line 2 has broken")],
)
def test_broken_subtitles(sieve, write, text, cause):
    assert f"a.srt: {cause}" in sieve("rewrite", write("a.srt", text)).refusal()


def test_markup_in_python(resolver):
    document = Document("a", "<p>Ada lost <b>her</b> key.</p>", markup="html")
    rewritten = resolver.rewrite(pickle.loads(pickle.dumps(resolver.annotate(document))))
    assert rewritten.text == "<p>Ada lost <b>Ada's</b> key.</p>"
    assert rewritten.original(15, 20) == (15, 18)
    with pytest.raises(SieveError, match="did you mean 'markdown'"):
        resolver(Document("a", "Hi", markup="Markdown"))
    with pytest.raises(SieveError, match="can't have `tokens`"):
        resolver(Document("a", "Hi", [(0, 2)], markup="html"))


def test_cached_annotations_keep_their_map(sieve, write):
    text = "*Ada* lost her key. " + "Rain fell on the hills. " * 300
    write("a.md", text), write("b.md", text.replace("*", "**"))
    for name, start in ("a.md", 11), ("a.md", 11), ("b.md", 13):
        assert sieve("rewrite", name, "-f", "json").json()["edits"][0][0][0] == start


def test_inline_code_is_no_person(sieve, write):
    write("a.md", "Ada Quill met `tom.reed` and thanked `os.walk`.")
    found = sieve("resolve", "a.md", "-f", "json", "--singletons").json()["clusters"]
    types = {entity["name"]: entity["type"] for entity in found}
    assert types.pop("Ada Quill") == "person" and set(types.values()) == {None}


def test_colour_codes_are_no_part_of_a_name(sieve, write):
    write("a.txt", "\x1b[32mAda lost her key.\x1b[0m")
    assert sieve("rewrite", "a.txt").out == "\x1b[32mAda lost Ada's key.\x1b[0m"
