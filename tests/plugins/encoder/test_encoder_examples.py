from random import Random

import pytest

from sieve import Document
from sieve_encoder.training.contrasts import cast, contrast
from sieve_encoder.training.examples import Builder
from sieve_encoder.training.gender import Genders, use_pronouns
from sieve_encoder.training.winogrande import problems


@pytest.fixture
def lexicons(write):
    write("lexicons/gendered-words/gendered_words.json", "[]")
    names = "name\tfemale\tmale\nAda\t9000\t1\nRita\t9000\t1\nHugh\t1\t9000\n"
    return write("lexicons/ssa-first-names.tsv", names).parent


def example(text, *chains):
    spans = [[(text.index(w), text.index(w) + len(w)) for w in chain] for chain in chains]
    return Builder(Document("", text)).add("ontonotes", "all", spans).example


def phrases(found):
    return [
        (" ".join(found.atoms.forms[m.start : m.end]), m.chain) for m in found.layers[0].mentions
    ]


def contrasts(real, genders):
    return contrast(cast(real, genders, Random(0)), genders, Random(0))


def test_contrasts_differ_in_the_pronoun_alone(lexicons):
    real = example("Ada Quill paid Rita when she was asked.", ["Ada Quill", "she"], ["Rita"])
    found = list(map(phrases, contrasts(real, Genders(lexicons, []))))
    assert [each[2] for each in found] == [("she", 0), ("he", 0), ("they", 0)]
    (first, _), (second, _), _ = found[0]
    assert first.startswith("The ") and second.startswith("the ")
    assert found[0][:2] == found[1][:2] == found[2][:2]


def test_no_they_is_made_where_it_would_be_ambiguous(lexicons):
    genders = Genders(lexicons, [])
    assert len(contrasts(example("Ada saw them, and she ran.", ["Ada"]), genders)) == 2
    assert len(contrasts(example("Ada saw him, and she ran.", ["Ada"]), genders)) == 2
    assert not cast(example("Ada ran.", ["Ada"]), genders, Random(0))


@pytest.mark.parametrize(
    "text, old, wanted",
    [
        ("She always carries her bag", "she", "They always carry their bag"),
        ("I told her that she was late", "she", "I told them that they were late"),
        ("he does his best and it is his", "he", "they do their best and it is theirs"),
    ],
)
def test_verbs_and_forms_follow_the_new_pronoun(text, old, wanted):
    use_pronouns(changed := example(text), old, "they")
    assert " ".join(changed.atoms.forms) == wanted


def test_dates_are_left_off_a_name_and_other_brackets_are_not():
    text = "Ada (1815-1852) wrote Notes (part 2)."
    found = example(text, ["Ada (1815-1852)"], ["Notes (part 2)"])
    assert phrases(found) == [("Ada", 0), ("Notes ( part 2 )", 1)]


def test_a_blank_becomes_the_pronoun_that_its_place_calls_for(lexicons, write):
    rows = [
        "0\tAda rang Rita, as Rita\t's oven broke.\t1\tAda\tRita",
        "0\tAda rang Rita, as Ada\t's oven broke.\t0\tAda\tRita",
        "1\tI put the nails in the tin. The nails\t were wet.\t1\tnails\ttin",
    ]
    write("winogrande/train/train.tsv", "\n".join(["header", *rows]))
    found = [(p.text, p.text[slice(*p.right[0])]) for p in problems(lexicons.parent, "train")]
    assert found == [
        ("Ada rang Rita, as her oven broke.", "Rita"),
        ("I put the nails in the tin. They were wet.", "the nails"),
    ]
