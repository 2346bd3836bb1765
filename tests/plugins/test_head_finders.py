"""The head that each finder gives to every mention."""

import pytest
from probing import mentions, split_settings, table

CLUB = "[the club president of Leeds] [the rich/JJ] [Ada , a cook]"
TREES = [
    "(ROOT (NP (NP (DT the) (NN club) (NN president)) (PP (IN of) (NP (NNP Leeds)))))",
    "(ROOT (S (NP-SBJ (NN ox) (CC and) (NN cart)) (VP (VBD left) (NP (NNP York)))))",
]
CASES = table(
    ("last_token", CLUB, "leeds rich cook"),
    ("before_preposition", CLUB, "president rich ada"),
    ("dependency", CLUB, "president rich ada"),
    ("dependency", "[old/3/amod mill/0/root ox/0/root ,/3/punct] | [rich/JJ/0/root of/3/case "
     "Leeds/1/nmod] | [ran/0/root ox/0/root cart/2/flat]", "ox rich ox"),
    ("dependency", "[Ada/0/root Hale/1/flat] | [the/2/det mill/0/root of/4/case Leeds/2/nmod]",
     "ada mill"),
    ("dependency", "[we/2/nsubj] fired/0/root [coach/2/obj Al/NNP/2/obj Roe/4/flat]", "we al"),
    ("tree_rules", "[the club president of [Leeds]] | [[ox and cart] left York]",
     "president leeds ox left", {"document": {"trees": TREES}}),
)  # fmt: skip


@pytest.mark.parametrize("name, text, expected, settings", CASES, ids=[c[0] for c in CASES])
def test_heads(name, text, expected, settings):
    made, _ = split_settings(text, settings)
    assert [m.head_word for m in mentions(made, mentions={"head": name})] == expected.split()
