"""Who "I", "you" and "we" are, and the names that take their place."""

from functools import cache

import pytest

import sieve as api
from sieve import Document, Turn

load = cache(api.load)


def said(*texts, **options):
    """The last of some turns that Ann and Bo take, rewritten. Ann has the last."""
    texts, whole, turns = ["Good day.", *texts], "", []
    for number, text in enumerate(texts):
        speaker = "Ann" if (len(texts) - number) % 2 else "Bo"
        turns.append(Turn(len(whole), len(whole) + len(text), speaker))
        whole += text + "\n"
    return load().rewrite(Document("", whole, turns=turns), **options).text.splitlines()[-1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("I am late, and you are early.", "Ann is late, and Bo is early."),
        ("I'm sure that you've seen my car.", "Ann is sure that Bo has seen Ann's car."),
        ("I don't know what you want.", "Ann doesn't know what Bo wants."),
        ("Were you there? Have you got mine?", "Was Bo there? Has Bo got Ann's?"),
        ("I study French and teach music.", "Ann studies French and teaches music."),
        ("I'll call if you can wait.", "Ann will call if Bo can wait."),
        ("You like tea, don't you?", "Bo likes tea, doesn't Bo?"),
        ("Tom and I work here.", "Tom and Ann work here."),
        ("You and Tom work here.", "Bo and Tom work here."),
        ("Let me help you.", "Let Ann help Bo."),
        ("I wanna leave.", "Ann wants to leave."),
        ("I blame myself.", "Ann blames themself."),
        ("Thank you. Help yourself.", None),
        ("It is, you know, very late.", None),
        ("You two are late, and we are too.", None),
        ('The sign says "I love you".', None),
    ],
)
def test_names_for_i_and_you(text, expected):
    assert said(text, speakers=True) == (expected or text)
    assert said(text) == text


def test_annotating():
    assert said("I'm glad you came.", speakers=True, style="annotate") == (
        "I'm [Ann] glad you [Bo] came."
    )


def test_a_description_changes_person_with_the_speaker():
    turns = "My brother is ill.", "Where does he live?"
    assert said(*turns, min_confidence=0) == "Where does your brother live?"
    assert said(*turns, min_confidence=0, speakers=True) == "Where does Bo's brother live?"


def test_the_command(sieve, write):
    call = write("call.txt", "Agent: Hi Dana. I can help.\nCaller: I need a new card.\n")
    expected = "Agent: Hi Dana. Agent can help.\nCaller: Dana needs a new card.\n"
    assert sieve("rewrite", call, "--speakers").out == expected
    assert "choose one" in sieve("rewrite", call, "--speakers", "--style", "placeholders").refusal()


def test_whoever_gives_their_name_keeps_their_label_for_that_sentence():
    text = "S1: Who is there?\nS2: My name is Dana Reyes. I need help."
    expected = "S2: S2's name is Dana Reyes. Dana Reyes needs help."
    assert load().rewrite(text, speakers=True).text.endswith(expected)


def entities(text, ruleset="default"):
    """For each mention's words, the first cluster that has them."""
    result = load(ruleset)(text)
    found = sorted((m.start, m.text, n) for n, c in enumerate(result.clusters) for m in c.mentions)
    return {words: n for _, words, n in reversed(found)}


def together(text, first, second, ruleset="default"):
    found = entities(text, ruleset)
    return found.get(first, -1) == found.get(second, -2)


@pytest.mark.parametrize(
    ("one", "other"),
    [("speaker_0", "speaker_1"), ("s1", "Agent"), ("S1", "S2"), ("user", "assistant")],
)
def test_labels(one, other):
    text = f"{one}: Is your train late, Dana?\n{other}: I missed it.\n{one}: Call me."
    assert together(text, "your", other) and together(text, "Dana", other)
    assert together(text, "me", one) and not together(text, one, other)


@pytest.mark.parametrize("ruleset", ["default", "literary"])
def test_you_is_not_its_own_speaker(ruleset):
    text = 'Nina sighed, and then Nina said, "You ought to rest; I will stay up."'
    assert together(text, "I", "Nina", ruleset) and not together(text, "You", "Nina", ruleset)


@pytest.mark.parametrize("ruleset", ["default", "literary"])
def test_i_is_not_whom_it_speaks_of(ruleset):
    text = '"Has Ann written to Lucas?"\n\n"No, Lucas forbade it. He was angry, and I know why."'
    assert together(text, "He", "Lucas", ruleset) and not together(text, "I", "Lucas", ruleset)


@pytest.mark.parametrize("ruleset", ["default", "literary"])
@pytest.mark.parametrize(
    ("text", "speakers"),
    [
        ('Greta nudged Hilda. "Are you awake?" "I am now," she muttered.', "Greta Hilda"),
        ('Ruth turned to Edgar. "Where were you?" "At my club." "Again?"', "Ruth Edgar Ruth"),
        ('"Did you lock up, Owen?" "I did." "Then I can sleep," said Ida.', "Ida Owen Ida"),
    ],
)
def test_quotations_that_touch_are_two_speakers(ruleset, text, speakers):
    result = load(ruleset)(text)
    assert [result.clusters[q.speaker].name for q in result.quotations] == speakers.split()
    assert together(text, "you", speakers.split()[1], ruleset)


def test_a_firms_we():
    text = "At Corran Bank, we keep your savings safe. Ask us for a leaflet."
    assert together(text, "we", "Corran Bank") and together(text, "us", "Corran Bank")
    assert not together(text, "your", "Corran Bank")
    text = "We are late. Northgate Railways apologises for your delay."
    assert together(text, "We", "Northgate Railways")
    assert not together("Acme Ltd raised its prices. We left.", "We", "Acme Ltd")


@pytest.mark.parametrize(
    ("text", "addressed"),
    [
        ("I need your help today, Sam.", True),
        ("I will be your guide today, Sam.", False),
        ("Sam, Nora and I send you our love.", False),
    ],
)
def test_what_is_no_form_of_address(text, addressed):
    links = load()(text).links()
    assert any(m.rule == "addressee" for pair in links for m in pair) == addressed
