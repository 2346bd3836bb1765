import pytest

import sieve as api
from sieve.testing import annotated, resolver

ADA = "[Ada/NNP]person:female left/VBD ./."
ALL = resolver({"passes": [{"name": "p", "anaphor": {"kind": "pronoun"}, "select": "first"}]})
EVERYTHING = {"name": "all", "match": []}


@pytest.mark.parametrize(
    "first, second, expected",
    [
        (ADA, "[Her/PRP$] cat/NN saw/VBD [her/PRP]", "Ada's cat saw Ada"),
        (ADA, "Take/VB [hers/PRP]", "Take Ada's"),
        (ADA, "[She/PRP] hurt/VBD [herself/PRP]", "Ada hurt herself"),
        (ADA, "Odd/JJ ,/, is/VBZ n't/RB [she/PRP] ?/.", "Odd , is n't she ?"),
        ("[The/DT cooks/NNS] left/VBD", "in/IN [their/PRP$] van/NN", "in the cooks' van"),
        ("[a/DT cook/NN] left/VBD", "[He/PRP] ran/VBD", "The cook ran"),
        ("[Ada/NNP 's/POS]person cat/NN", "[She/PRP] ran/VBD", "Ada ran"),
        ("[Leeds/NNP (/-LRB- UK/NNP )/-RRB-]place", "[It/PRP] grew/VBD", "Leeds grew"),
        ("[the/DT mill/NN ,/, which/WDT burned/VBD]", "[It/PRP] fell/VBD", "The mill fell"),
        ("[Sam/NNP]person", "[They/PRP/2/nsubj] try/VBP/0/root", "Sam tries"),
        ("[She/PRP] left/VBD", "[Her/PRP$] cat/NN", "Her cat"),
        ("[Nobody/NN] came/VBD", "in/IN [their/PRP$] van/NN", "in their van"),
        (ADA, "[I/PRP] ran/VBD", "I ran"),
        ("[ADA/NNP]person LOST/VBD", "[HER/PRP$] KEY/NN", "ADA'S KEY"),
        ("[MARY/NNP]person SAID/VBD", "[SHE/PRP] 'S/VBZ TIRED/JJ", "MARY  IS TIRED"),
        ("[THE/DT COOKS/NNS] LEFT/VBD", "IN/IN [THEIR/PRP$] VAN/NN", "IN THE COOKS' VAN"),
        ("[A/DT COOK/NN] LEFT/VBD", "[HE/PRP] RAN/VBD", "THE COOK RAN"),
        ("[SAM/NNP]person", "[THEY/PRP/2/nsubj] TRY/VBP/0/root", "SAM TRIES"),
        ("[SAM/NNP]person", "[THEY/PRP/2/nsubj] ARE/VBP/0/root", "SAM IS"),
        (ADA, "[SHE/PRP] RAN/VBD", "ADA RAN"),
        ("[THE/DT MAYOR/NN] RESIGNS/VBZ", "We/PRP miss/VBP [him/PRP]", "miss the mayor"),
        ("[NASA/NNP] lost/VBD", "[its/PRP$] probe/NN", "NASA's probe"),
        ("[only/RB one/CD kiln/NN] works/VBZ", "Use/VB [it/PRP]", "Use the kiln"),
        ("We/PRP own/VBP [a/DT single/JJ van/NN]", "Use/VB [it/PRP]", "Use the van"),
        ("[about/RB forty/CD cooks/NNS] came/VBD", "[They/PRP] ate/VBD", "The cooks ate"),
        ("[Six/CD cooks/NNS] came/VBD", "[They/PRP] ate/VBD", "The six cooks ate"),
        ("[Several/JJ cooks/NNS] came/VBD", "[They/PRP] ate/VBD", "The cooks ate"),
        ("Well/UH", "[many/JJ cooks/NNS] say/VBP [they/PRP] eat/VBP", "say they eat"),
        ("[Nearly/RB all/DT cooks/NNS] came/VBD", "[They/PRP] ate/VBD", "They ate"),
        ("[Someone/NN] came/VBD", "[They/PRP] ate/VBD", "They ate"),
        ("[Buyer/NN]person pays/VBZ", "for/IN [its/PRP$] goods/NNS", "for Buyer's goods"),
        ("[Cargo/NN] sinks/VBZ", "Insure/VB Cargo/NN and/CC ship/VB [it/PRP]", "ship Cargo"),
        ("[Water/NN]substance boils/VBZ", "Drink/VB [it/PRP]", "Drink water"),
        ('(/-LRB- [the/DT "/`` Lender/NNP "/``] )/-RRB-', "Pay/VB [it/PRP]", "Pay the Lender"),
        ("[eBay/NNP] grew/VBD", "[It/PRP] hired/VBD", "eBay hired"),
        ("[TOM/NNP REED/NNP]person QUITS/VBZ", "We/PRP miss/VBP [him/PRP]", "miss Tom Reed"),
        ("[A/DT user/NN] came/VBD", "[He/PRP] or/CC [she/PRP] ran/VBD", "He or she ran"),
        ("[The/DT bell/NN] rang/VBD", "[It/PRP] was/VBD [Tom/NNP]person", "It was Tom"),
        ("[the/DT TV/NN] broke/VBD", "We/PRP sold/VBD [it/PRP]", "sold the TV"),
    ],
)
def test_replacements_are_grammatical(first, second, expected):
    assert ALL.rewrite(annotated(first, second), min_confidence=0).text.endswith(" " + expected)


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Tom is here. He's tired.", "Tom is here. Tom is tired."),
        ("Tom left.  He’s taken his coat.\r\n", "Tom left.  Tom has taken Tom’s coat.\r\n"),
        ("Tom said he'd come.", "Tom said Tom would come."),
        ("ADA LOST HER KEY.", "ADA LOST ADA'S KEY."),
        ("MARY SAID SHE'S TIRED.", "MARY SAID MARY IS TIRED."),
    ],
)
def test_contractions_and_every_other_character(text, expected):
    assert api.load().rewrite(text).text == expected


@pytest.mark.parametrize(
    "rest, verb",
    [
        ("paid/VBN monthly/RB", "is"),
        ("paid/VBN the/DT rent/NN", "has"),
        ("paid/VBN every/DT week/NN", "is"),
        ("called/VBN Red/NNP", "is"),
        ("called/VBN us/PRP", "has"),
        ("followed/VBN by/IN fans/NNS", "is"),
        ("just/RB arrived/VBN", "has"),
        ("never/RB been/VBN late/JJ", "has"),
        ("expected/VBN to/TO win/VB", "is"),
        ("promised/VBN to/TO win/VB", "has"),
        ("running/VBG", "is"),
    ],
)
def test_s_is_is_or_has(rest, verb):
    made = ALL.rewrite(annotated(ADA, f"[She/PRP] 's/VBZ {rest}"), min_confidence=0)
    assert made.replacements[1][:2] == ("'s", f" {verb}")


def test_annotating_keeps_every_word():
    text = "Ada Quill won. She's proud of her prize."
    made = api.load().rewrite(text, style="annotate")
    assert made.text == "Ada Quill won. She's [Ada Quill] proud of her [Ada Quill] prize."
    assert [text[slice(*edit.old)] for edit in made.edits] == ["She's", "her"]


def test_each_edit_has_its_account():
    used, text = api.load(), "Tom Reed is here. He's tired."
    made, he = used.rewrite(text), used(text).clusters[0].mentions[1]
    account = "Tom Reed", he.rule, he.confidence
    assert made.replacements == [("He", "Tom Reed", *account), ("'s", " is", *account)]
    assert [made.text[slice(*edit.new)] for edit in made.edits] == ["Tom Reed", " is"]


@pytest.mark.parametrize(
    "options, cause",
    [
        ({"style": "anotate"}, "did you mean 'annotate'"),
        ({"min_confidence": 80}, "from 0 to 1"),
        ({"min_confidence": float("nan")}, "from 0 to 1"),
        ({"min_confidence": "high"}, "from 0 to 1"),
    ],
)
def test_bad_options(options, cause):
    with pytest.raises(api.SieveError, match=cause):
        ALL.rewrite("Ada left.", **options)


def test_options():
    used, text = api.load(), "Vera sailed to Lisbon. She adored the city, and she stayed."
    assert used.rewrite(text, descriptions=True, min_confidence=0.5).text.endswith(
        "Vera adored Lisbon, and Vera stayed."
    )
    assert used.rewrite(text, first_only=True).text.endswith(
        "Vera adored the city, and she stayed."
    )
    assert used.rewrite(text, min_margin=1000).text == text


def test_new_offsets_map_to_old():
    text = "Beatrice lost her key. She sighed."
    rewritten = api.load().rewrite(text)
    for new, old in ("Beatrice's", "her"), ("key", "key"), ("sighed", "sighed"), ("lost", "lost"):
        start = rewritten.text.index(new)
        assert text[slice(*rewritten.original(start, start + len(new)))] == old


def test_the_command_prints_plain_text_or_json_lines(sieve, write):
    long = "Ada lost her key, " + "and so on, " * 30 + "[bold]."
    assert sieve("rewrite", write("a.txt", long)).out == long.replace("her", "Ada's")
    write("b.jsonl", '{"id": 7, "text": "Ada lost her key."}')
    assert sieve("rewrite", "b.jsonl").json() == {
        "id": 7,
        "text": "Ada lost Ada's key.",
        "edits": [[[9, 12], [9, 14]]],
    }


def test_a_pronoun_inside_a_name_is_replaced_too():
    document = annotated(
        "[Al/NNP]person:male left/VBD",
        "[[He/PRP/0/root] and/CC/4/cc [[his/PRP$/4/nmod:poss] wife/NN/1/conj]person]person",
        "[They/PRP] ran/VBD",
    )
    passes = [{"name": "p", "anaphor": {"kind": "pronoun"}, "match": ["pronoun_agreement"]}]
    assert (
        resolver({"passes": passes})
        .rewrite(document, min_confidence=0)
        .text.endswith("Al and Al's wife ran")
    )


def test_a_name_is_not_taken_from_a_headline_in_capitals():
    document = annotated("[ADA/NNP] WINS/VBZ", "[Ada/NNP] said/VBD [she/PRP] ran/VBD")
    assert (
        resolver({"passes": [EVERYTHING]})
        .rewrite(document, min_confidence=0)
        .text.endswith("said Ada ran")
    )
