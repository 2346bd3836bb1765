"""Quotations and chapters, as the English outliner finds them."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

import sieve
from sieve_english import marks

PROSE = (
    "The road ran on between the hedges, and nobody came along it all that day or the next. " * 4
)


@pytest.fixture(scope="module")
def literary():
    return sieve.load("literary")


def paired(text):
    starts = [0] + [n + 2 for n in range(len(text)) if text[n : n + 2] == "\n\n"]
    spans = list(zip(starts, [start - 2 for start in starts[1:]] + [len(text)], strict=True))

    def shown(found):
        own = text[found.start : found.end]
        return [own, *map(shown, found.inner)] if found.inner else own

    return list(map(shown, marks.quoted(text, spans)))


@pytest.mark.parametrize(
    "text, expected",
    [
        ('"Go," he said, "now."', ['"Go,"', '"now."']),
        ("“Go,” he said. «Non.» ``Stay.''", ["“Go,”", "«Non.»", "``Stay.''"]),
        ("‘The boys’ hats aren’t here,’ she said.", ["‘The boys’ hats aren’t here,’"]),
        ("'I was goin' home,' he said. 'Tis late.", ["'I was goin' home,'"]),
        ("The dogs' bowls lay by 'em in the '90s.", []),
        ("\"He said 'Go' to me.\"", [["\"He said 'Go' to me.\"", "'Go'"]]),
        ("“He said “Go!” to me.”", [["“He said “Go!” to me.”", "“Go!”"]]),
        ('"But--" she began. "--no."', ['"But--"', '"--no."']),
        ('"One.\n\n"Two."', ['"One.', '"Two."']),
        ('"Sing:\n\nLa la\n\nand stop."', ['"Sing:\n\nLa la\n\nand stop."']),
        ('"A stray mark.\n\nNarration.\n\n"Yes."', ['"A stray mark.', '"Yes."']),
        ('A 12" record. "Play it."', ['"Play it."']),
    ],
)
def test_marks(text, expected):
    assert paired(text) == expected


@pytest.mark.parametrize("opens, closes", ['""', "“”", "‘’", "''"])
def test_any_marks_give_the_same_speakers(literary, opens, closes):
    text = "Ada met Tom.\n\n<I'm late,> said Ada, <and cold.>\n\n<You are early,> said Tom."
    result = literary(text.replace("<", opens).replace(">", closes))
    assert [
        (q.text[1:-1], result.clusters[q.speaker].name, q.continues) for q in result.quotations
    ] == [
        ("I'm late,", "Ada", False),
        ("and cold.", "Ada", True),
        ("You are early,", "Tom", False),
    ]


def test_speech_after_dashes(literary):
    result = literary("—Where is the key? asked Ada.\n\n—I lost it, said Tom. It fell in the well.")
    assert [(q.text, result.clusters[q.speaker].name) for q in result.quotations] == [
        ("—Where is the key?", "Ada"),
        ("—I lost it,", "Tom"),
        ("It fell in the well.", "Tom"),
    ]


def test_a_nested_quotation_has_its_own_speaker(literary):
    result = literary("\"Then Ben said, 'I will go,' and left me,\" said Ada.")
    outer, inner = result.quotations
    assert (outer.within, inner.within) == (None, 0)
    ada, ben = (result.clusters[q.speaker] for q in (outer, inner))
    assert [m.text for m in ada.mentions] == ["me", "Ada"]
    assert [m.text for m in ben.mentions] == ["Ben", "I"]


def test_a_speech_over_paragraphs_has_one_speaker(literary):
    result = literary('Ada said, "The mill is sold.\n\n"I am sorry."\n\n"So am I," said Tom.')
    assert [(result.clusters[q.speaker].name, q.continues) for q in result.quotations] == [
        ("Ada", False),
        ("Ada", True),
        ("Tom", False),
    ]


def test_the_owner_in_a_tag_is_not_its_speaker(literary):
    result = literary('"Sit down," said the miller\'s wife.')
    assert result.clusters[result.quotations[0].speaker].name.endswith("wife")


@pytest.mark.parametrize(
    "text",
    [
        'Ada was reading "Bleak House" in the garden.',
        'The so-called "experts" left, with their "plan" in ruins.',
        'She sang a song called "Take Me Home."',
        "Shopping:\n\n- Milk\n- Eggs",
    ],
)
def test_titles_and_scare_quotes_are_not_speech(literary, text):
    assert literary(text).quotations == []


def test_a_books_chapters_and_its_other_matter(literary):
    text = f"""The Project Gutenberg eBook of The Mill, by Vera Holt

*** START OF THE PROJECT GUTENBERG EBOOK THE MILL ***

THE MILL

By Vera Holt

CONTENTS

CHAPTER I. Hugh Dane Arrives

CHAPTER II. The Flood

CHAPTER I.

Hugh Dane Arrives

Ada Quill kept the mill. {PROSE}

Chapter two was her favourite. {PROSE}

CHAPTER II. The Flood

Ada slept. {PROSE}

*** END OF THE PROJECT GUTENBERG EBOOK THE MILL ***

Michael Hart said, "Please give."
"""
    result = literary(text, singletons=True)
    assert [c.title for c in result.chapters] == [
        "CHAPTER I. Hugh Dane Arrives",
        "CHAPTER II. The Flood",
    ]
    assert text[result.chapters[-1].end :].startswith("*** END")
    people = [c.name for c in result.clusters if c.type == "person" and c.name[0].isupper()]
    assert people == ["Ada Quill"] and not result.quotations


def test_a_short_text_has_no_front_matter(literary):
    result = literary(f"Ada Quill smiled.\n\n1\n\n{PROSE} Ada left.")
    assert [m.text for m in result.clusters[0].mentions][0] == "Ada Quill"


PIECES = [
    '"',
    "'",
    "“",
    "”",
    "‘",
    "’",
    "—",
    "\n\n",
    " ",
    ",",
    ".",
    "Ada",
    " said ",
    "I",
    "you",
    "A: ",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_quotations_nest_or_stand_apart(literary, text):
    result = literary(text)
    ends = {None: 0}
    for each in result.quotations:
        assert text[each.start : each.end] == each.text and 0 <= each.confidence <= 1
        assert each.start >= ends.get(each.within, 0)
        ends[each.within] = each.end
        assert all(n is None or result.clusters[n] for n in (each.speaker, each.addressee))
