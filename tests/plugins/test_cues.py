"""What each cue points to."""

import pytest
from probing import document, mentions

from sieve.extension.registry import installed
from sieve_english.utterances import outline

TOLD = '" [Bo]m , [I] like [you] and [him] , [sir]m , " [Ada/14/nsubj]f told/0/root [Bo/14/obj]m .'
SCENE = (
    "[Ed/2/nsubj]m sat/0/root . | [Ada/2/nsubj]f came/0/root ."
    ' || " No , " [he/6/nsubj] said/0/root .'
    ' || [Bo/2/nsubj]m nodded/VBD/0/root . || " Why/WRB , [Ed]m ? "'
)
EXCHANGE = '[Ed/2/nsubj]m woke/VBD/0/root [Bo/2/obj]m . | " Why/WRB ? " | " No . "'
TURNS = "[I] like [you] | [I] win"

# A cue, a text, and for each utterance the mentions that it points to.
CASES = [
    ("speech_tag", TOLD, ["Ada"]),
    ("speech_tag", '[Ada/2/nsubj]f sighed/VBD/0/root : || " No , [Bo]m . "', ["Ada"]),
    ("speech_tag", '" No . " | [Ada/2/nsubj]f left/0/root [Bo/2/obj]m .', [""]),
    ("plain_tag", '" No , " said [Ada]f . || " Yes , " [Bo]m slowly/RB said .', ["Ada", ""]),
    ("hearer", TOLD, ["Bo"]),
    ("vocative", TOLD, ["Bo sir"]),
    ("form_of_address", TOLD, ["sir"]),
    ("talked_of", TOLD, ["I you him"]),
    ("first_person", TOLD, ["I"]),
    ("second_person", TOLD, ["you"]),
    (
        "second_person",
        '" [Bo]m , [you] win . [Ed]m , [you] lost . " | " [You] two win . "',
        ["", ""],
    ),
    ("third_person", TOLD, ["him"]),
    (
        "tag_antecedent",
        SCENE.replace("Ada/2/nsubj]f came", "Mrs./NNP Roe/3/nsubj]f came"),
        ["Ed", ""],
    ),
    ("exchange_speaker", EXCHANGE, ["Ed", "Bo"]),
    ("exchange_addressee", EXCHANGE, ["Bo", "Ed"]),
    ("neighbours", SCENE, ["Ed", ""]),
    ("narration_before", SCENE, ["Ada Ed", "Bo"]),
    ("narration_after", SCENE, ["he Bo", ""]),
]


@pytest.mark.parametrize("name, text, expected", CASES, ids=[case[0] for case in CASES])
def test_cases(name, text, expected):
    cue = installed().rule("cue", name).function
    found = outline(mentions(document(text))).utterances
    assert [" ".join(dict.fromkeys(m.text for _, m in cue(each))) for each in found] == expected


def pointed(name, made):
    cue = installed().rule("cue", name).function
    return [list(cue(each)) for each in outline(mentions(made)).utterances]


def test_change_of_turn():
    first, second = pointed(
        "change_of_turn", document('" [Ed]m ? " || " No , " [Bo]m replied/VBD .')
    )
    assert not first and not any(mention for _, mention in second)
    assert {"next paragraph", "near, after ?", "answering", "opens with no"} <= {
        c[0] for c in second
    }


def test_turn_label():
    found = pointed("turn_label", document(TURNS, speakers=["Ada", "Tom"]))
    assert [cues[0][1].index for cues in found] == [0, 1]


def test_turn_addressee():
    found = pointed("turn_addressee", document(TURNS, speakers=["Ada", "Tom"]))
    assert [cues[0][1].index for cues in found] == [1, 0]
