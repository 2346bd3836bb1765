"""`placeholders` hides every name of a person or an organization."""

import pytest

import sieve as api
from sieve.testing import annotated, resolver

NO_PASS = resolver({"passes": []})


def hidden(*sentences, used=NO_PASS):
    return used.rewrite(annotated(*sentences), style="placeholders").text.strip()


def test_one_label_for_each_entity_and_a_key():
    text = "Ada Quill met Tom Reed in Lisbon. Quill works for Acme Tools Inc., and Acme pays her."
    made = api.load().rewrite(text, style="placeholders")
    assert made.text == (
        "PERSON_1 met PERSON_2 in Lisbon. PERSON_1 works for ORGANIZATION_1, "
        "and ORGANIZATION_1 pays her."
    )
    assert made.key == {
        "PERSON_1": ["Ada Quill", "Quill"],
        "PERSON_2": ["Tom Reed"],
        "ORGANIZATION_1": ["Acme Tools Inc.", "Acme"],
    }
    assert made.replacements[2][:3] == ("Quill", "PERSON_1", "Ada Quill")


def test_no_option_lets_a_name_through():
    text, used = "Ada Quill won, and Quill thanked Ada's coach.", api.load()
    strict = {"min_confidence": 1, "min_margin": 99, "first_only": True}
    assert used.rewrite(text, style="placeholders", **strict).text == (
        "PERSON_1 won, and PERSON_1 thanked PERSON_1's coach."
    )


def test_a_name_that_only_modifies_is_hidden():
    text = "We met a Microsoft engineer and an Obama adviser."
    made = api.load().rewrite(text, style="placeholders")
    assert sorted(name for names in made.key.values() for name in names) == ["Microsoft", "Obama"]


ELIZABETH = "[Dr./NNP Elizabeth/NNP Zorn/NNP]person left/VBD"


@pytest.mark.parametrize(
    "second, expected",
    [
        ("[Zorn/NNP]person ran/VBD", "PERSON_1 ran"),
        ("[Liz/NNP]person ran/VBD", "PERSON_1 ran"),
        ("[Tom/NNP Zorn/NNP]person ran/VBD", "PERSON_2 ran"),
        ("ask/VB zorn/NN", "ask PERSON_1"),
        ("a/DT pro-Zorn/JJ vote/NN", "a pro-PERSON_1 vote"),
        ("in/IN [Zorn/NNP Street/NNP]place", "in PERSON_1 Street"),
        ("in/IN [Leeds/NNP]place on/IN [Monday/NNP]time", "in Leeds on Monday"),
        ("Will/MD [Tanner/NNP]person ran/VBD", "PERSON_2 ran"),
        ("Will/MD [Tanner/NNP]person run/VB ?/.", "Will PERSON_2 run ?"),
        ("see/VB [Okafor/NNP]abstract et/FW al./FW", "see PERSON_2 et al."),
        ("[AT&T/IN]organization grew/VBD", "ORGANIZATION_1 grew"),
        ("[Zentrix/NN]organization grew/VBD", "ORGANIZATION_1 grew"),
        (
            '[Al/NNP]person "/`` [Red/NNP]person "/`` [Ng/NNP]person',
            'PERSON_2 " PERSON_2 " PERSON_2',
        ),
        ("[Mom/NNP]person ran/VBD", "Mom ran"),
        ("[Leeds/NNP University/NNP]place won/VBD", "ORGANIZATION_1 won"),
    ],
)
def test_names_that_no_pass_links(second, expected):
    assert hidden(ELIZABETH, second) == f"PERSON_1 left {expected}"


def test_a_mail_address_that_spells_a_name():
    text = "Ada Zorn wrote from azorn@example.org to help@example.org."
    made = api.load().rewrite(text, style="placeholders")
    assert made.text == "PERSON_1 wrote from PERSON_1 to help@example.org."


def test_initials_get_their_organizations_label():
    first = "[World/NNP Health/NNP Organization/NNP]organization spoke/VBD"
    assert hidden(first, "WHO/WP agreed/VBD") == "ORGANIZATION_1 spoke ORGANIZATION_1 agreed"


def test_a_label_that_the_text_has_already_is_not_given_again():
    assert hidden("PERSON_1/NN met/VBD [Ada/NNP]person") == "PERSON_1 met PERSON_2"


def test_declarations_decide():
    entities = [{"names": ["Ada", "Wren"]}, {"names": ["Marigold"], "type": "object"}]
    used = resolver({"entities": entities, "passes": []})
    text = "[Ada/NNP]person ,/, or/CC [Wren/NNP]person ,/, sailed/VBD [Marigold/NNP]person"
    assert hidden(text, used=used) == "PERSON_1 , or PERSON_1 , sailed Marigold"


def test_a_text_without_names():
    assert api.load().rewrite("", style="placeholders").key == {}
    assert hidden("[It/PRP] rains/VBZ") == "It rains"
