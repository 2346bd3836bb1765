"""Each attribute's value for every mention of a small document."""

import pytest
from probing import document, mentions, split_settings, table

from sieve.plugin import Mention

WORDS = "Then/RB [The old mill] fell/VBD on/IN [Ada] | [It]"
SAW = "[Tom/2/nsubj]m saw/0/root [him/2/obj] | [He/2/nsubj] saw/0/root [himself/2/obj]"
SPEECH = '" [I] like [you] , " said [Ada]f . | [I] saw [him] .'
NESTED = "[[his] friend] met [a man who lost [her] hat] | [Ada]"
HALES = "[Dr. Ann Hale]f | [Ann]f | [Ed Roe]m | [Bo Roe]m | [Roe]p | [the mill]"
TURNS = "[I] like [you] | [Ada]f , [I] met [Cy]p"
SPEAKERS = {"document": {"speakers": ["Ada", "Tom"]}}
CONFIDENCE = {"document": {"confidence": [0.1, 0.49, 0.5, 0.7, 1.0]}}
FIVE = "[a] [b] [c] [d] [e]"
KINDS = "[Ada] [the mill] [her] [those] [the WHO/WP] [a mine]"
DECLARED = {"entities": [{"names": ["Ed"], "pronouns": "she"}, {"names": ["Bo"], "pronouns": "he"}]}

GAVE = (
    "[Ada/4/nsubj ,/3/punct [cook/1/appos]] gave/VBD/0/root [tea/4/obj] to/7/case [Tom/4/obl]"
    " | [He/3/nsubj] was/3/cop [king/0/root of/5/case [Rome/3/nmod]]"
)

# Values are parted by semicolons, and a set's members by spaces; "-" is unknown.
CASES = table(
    ("text_before", WORDS, "Then; Then The old mill fell on; Then The old mill fell on Ada"),
    ("text_after", "[Al] met [Bo] | [It] ran", "met Bo It ran; It ran; ran"),
    ("relation", GAVE, "nsubj; appos; obj; obl; nsubj; root; nmod"),
    ("governing_verb", GAVE, "gave; gave; gave; gave; was; was; was"),
    ("preposition", GAVE, "-; -; -; to; -; -; of"),
    ("governor", GAVE, "-; Ada , cook; -; -; king of Rome; -; king of Rome"),
    ("apposed", GAVE, "cook; Ada , cook; -; -; -; -; -"),
    ("subject", GAVE, "-; Ada , cook; Ada , cook; Ada , cook; -; He; He"),
    ("object", GAVE, "tea; tea; -; tea; -; -; -"),
    ("ambiguous_name", HALES, "False; False; False; False; True; False"),
    ("animacy", "[Ada]p [a mill]place [a firm]organization [a dog]animal [it] [he]",
     "animate; inanimate; -; -; inanimate; animate"),
    ("can_speak", '" No , " [they] said . | [She] saw [boys]p , [a cook]p and [it] .',
     "True; True; False; True; False"),
    ("in_cast", SPEECH, "False; False; True; True; False"),
    ("in_novel", SPEECH, "False; False; False; False; False"),
    ("in_novel", "[Ed] [Bo] || " + ('" No . " ' + "rain " * 100 + "|| ") * 100 + "End",
     "True; True"),
    ("is_vocative", '" [Ada]f , sit/VB , [sir]m . " | " [I] saw [Bo]m . " | [Ed]m , sit/VB .',
     "True; True; False; False; False"),
    ("known_gender", "[Mrs. Roe]p [he] [the aunt]p [a cook]p | "
     "[Kim/2/nsubj]p lost/0/root [her/4/nmod:poss] hat",
     "female; male; female; -; female; female"),
    ("leading_name", "[Ed]m " * 8 + "[Bo]m", "ed; " * 8 + "-"),
    ("paratext", "CHAPTER I || [Ada]f Arrives || [Ada]f " + "sat and " * 20, "True; False"),
    ("stage_name", '[Dr. Hale]p [the Colonel]p [Leeds]place . | " No , " said [the Hare]animal .',
     "dr hale; colonel; -; hare"),
    ("chained", FIVE, "never; unlikely; maybe; likely; surely",
     {"document": {"chained": [0.03, 0.04, 0.2, 0.5, 0.85]}}),
    ("clause_mates", SAW, "1; 0; -; -"),
    ("clause_mates", "[Ed/2/nsubj] ran/0/root to/4/case [him/2/obl] with/6/case [her/2/obl]",
     "1; 0; -"),
    ("confidence", FIVE, "0; 2; 2; 3; 4", CONFIDENCE),
    ("confident", FIVE, "False; False; True; True; True", CONFIDENCE),
    ("contrasted", "[the old mill] [the new mill] [the mill] | [the old mill]", "1; 0; -; -"),
    ("contrasted", "[Al Roe]m | [the other Al Roe]m | [the Bo in Leeds]m | [the Bo in York]m",
     "1; 0; 3; 2"),
    ("acts", "[They/2/nsubj] refused/VBD/0/root | [They/2/nsubj] broke/VBD/0/root", "True; False"),
    ("inert", "[boxes]object [cooks]p [Acme]object [it]", "True; False; False; False"),
    ("category", "[Peru]place [Ohio]place [Leeds]place [Acme]organization [Asia]place [Chad]m | "
     "[the nation] [a city] [the old firm]", "country; state; town; firm; -; -; country; -; -"),
    ("defines_acronym", "[the Bank of Peru (/LRB BP )/RRB] | [Big Pen] (/LRB BP | [Big Pen] , BP",
     "True; True; False"),
    ("idiomatic", "as/IN [it] relates/VBZ to | when/WRB [it] comes/VBZ to | [it] relates/VBZ to | "
     "[It] was [Ed]m | [It] was [a cook]p | [It] was [Leeds]place",
     "True; True; False; True; False; False; False; False; False"),
    ("likely_type", "[Zora/3/nsubj:pass]f was/3/aux founded/VBN/0/root | [Nora/2/nsubj]f go/0/root",
     "organization; person"),
    ("name", "[founder/0/root and/3/cc editor/1/conj Ann/1/conj Hale/4/flat]f | "
     "[cook/0/root and/3/cc Ann/1/conj Hale/3/flat]p", "ann hale; -"),
    ("rank", "[the Colonel]p [Col./NNP Hale]p [Dr. Hale]p [a colonel]p",
     "forces:colonel/col; forces:colonel/col; -; -"),
    ("coordination", "[Ed and Bo] [the mill]", "True; False"),
    ("coordination", "[Ed/0/root and/3/cc Bo/1/conj] | [old/4/amod and/3/cc new/1/conj ink/0/root]",
     "True; False"),
    ("core", "[The mill , a ruin] [Ada 's] [the man who left] [it]", "mill; ada; man; it"),
    ("core", "[the A/NN] [A/NN]", "a; a"),
    ("definiteness", "[the ox] [an ox] [this ox] [his ox] [Ed 's ox] [every ox] [oxen] [Ed] [it] "
     "[ran]", "definite; indefinite; demonstrative; possessed; possessed; quantified; bare; name; "
     "pronoun; verb"),
    ("first_tag", WORDS, "DT; NNP; PRP"),
    ("first_word", WORDS, "the; ada; it"),
    ("form", KINDS, "proper; nominal; she; those; proper; nominal"),
    ("full_name", HALES, "dr ann hale; dr ann hale; ed roe; bo roe; roe; -"),
    ("gender", "[he] [her] [xe] [the aunt]p [Mr. Hale]f [Ada]f [a mill]place [the nurse]f [I]",
     "male; female; nonbinary; female; male; female nonbinary; neuter; female male nonbinary; -"),
    ("gender", "[aunts]p [a dog]animal [Ed King]p [the King]p",
     "-; -; female male nonbinary; male"),
    ("gender", "[Ed]m [Bo]f", "female; male", DECLARED),
    ("head_tag", "[the owners of Leeds] [it]", "NNS; PRP"),
    ("head_word", "[the Owner of Leeds] [It]", "owner; it"),
    ("kind", KINDS, "proper; nominal; pronoun; pronoun; proper; nominal"),
    ("kind", "[the TV/NN] [what/WP]", "nominal; nominal"),
    ("last_tag", WORDS, "NN; NNP; PRP"),
    ("last_word", WORDS, "mill; ada; it"),
    ("length", "[it] [the old mill] [a b c d e f g h j k l]", "1; 3; 10"),
    ("likely_type", "[Paris]place [Paris]p [Paris]place [a cook]p [it]",
     "place; place; place; person; -"),
    ("likely_type", "[Ed]p [Bo]p", "object; person",
     {"entities": [{"names": ["Ed"], "type": "object"}]}),
    ("may_be_they", "[Sam]m [a cook]p [Mr. Hale]p [the cooks]p [a mill]place",
     "True; True; False; False; False"),
    ("modifiers", "[the same old stone mill , a ruin] [his two oxen] [it]", "old stone; his two; "),
    ("name", "[old Mr. Ed Roe]p [Ludwig van Berg]p [Leeds]place [a cook]p [Ed and Bo]p [he]p",
     "mr ed roe; ludwig berg; -; -; -; -"),
    ("name_quality", "[he] [this cook] [the cook] [Ed 's]p [Ed]p [Ed Roe]p", "0; 3; 5; 6; 7; 9"),
    ("name_quality", "[Leeds]place [the city]place", "7; 5"),
    ("namesake", "[Mr. Roe]p [Mrs. Roe]p [Roe]p [Mrs. Hale]p", "False; True; False; False",
     {"entities": [{"names": ["Roe"]}]}),
    ("narration", '[I] am [Ed]p . | [He] met [Bo]p in [a mill] . | " [I] win . "',
     "narrator; evidence name; -; name; -; -"),
    ("narration", "[Acme]organization [a cook]p", "name; -"),
    ("nested", NESTED, "1; 0; ; ; -"),
    ("next_tag", WORDS, "VBD; PRP; edge"),
    ("next_word", WORDS, "fell; it; <edge>"),
    ("not_spoken_as", "[I] met [Ed]", "1:third 1:you; -"),
    ("number", "[she] [we] [they] [a mill] [mills] [Ed and Bo]p [the team] [a firm]organization",
     "singular; plural; -; singular; plural; plural; -; -"),
    ("number", "[Ed]p [Leeds]place [the Roes/NNPS]p", "singular; -; -",
     {"entities": [{"names": ["Ed"]}, {"names": ["Leeds"]}, {"names": ["Roes"]}]}),
    ("number", "[the Roes/NNPS]p [the Alps/NNPS]place [Marks and Spencer]place [ox and cart]",
     "plural; -; -; plural"),
    ("overlapping", NESTED, "1; 0; 3; 2; -"),
    ("overruled", "[Ed]m [Bo]m [Cy]m", "True; False; False", DECLARED),
    ("paradigm", "[her] [themselves/PRP] [xem] [that] [that mill] [the mine]",
     "she; they; xe; that; -; -"),
    ("paradigm", "[you all/DT] [he and she] [those/DT two/JJ] [herself/NN] [those/DT of old]",
     "you; -; -; she; -"),
    ("paragraph", "[a] | [b] || [c]", "1; 1; 2"),
    ("participant", TURNS, "ada; tom; ada; tom; -", SPEAKERS),
    ("participant", TURNS, "-; -; -; -; -"),
    ("person", "[me] [we] [your] [she] [a mill]", "first; first; second; third; third"),
    ("close_apposition",
     "[her/2/nmod:poss brother/0/root [Tom/2/appos]] | [Al/0/root , [Bo/1/appos]]",
     "False; True; False; False"),
    ("pleonastic", "[It] rains/VBZ | [It] seems/VBZ that | [It] broke/VBD | [He] rains/VBZ",
     "True; True; False; False"),
    ("pleonastic", "[It] seems/VBZ to me that | [Its/PRP$] rain", "False; False"),
    ("pleonastic", "[It/3/expl] is/3/cop hard/JJ/0/root | [It/2/nsubj] broke/VBD/0/root",
     "True; False"),
    ("plural", "[mills] [the Roes/NNPS] [them] [a mill] [you]", "True; True; True; False; False"),
    ("possessor", "[[Ada/3/nmod:poss 's/1/case] bike/0/root]", "-; Ada 's"),
    ("previous_tag", "[Ed] saw [it]", "edge; VBD"),
    ("previous_word", "[Ed] Saw/VBD [it]", "<edge>; saw"),
    ("pronouns", "[him] [that] [mills] [a mill]place [the aunt]p [Ada]f [a cook]p",
     "he; it; they; it; she; ey fae she xe ze; ey fae he she they xe ze"),
    ("quoted", SPEECH, "True; True; False; False; False"),
    ("quoted", 'the so-called " [mill] " is [a ruin] .', "False; False"),
    ("reflexive", "[herself] [themselves/PRP] [her] [the self]", "True; True; False; False"),
    ("role", "[Ed/2/nsubj] saw/0/root [[his/4/nmod:poss] ox/2/obj] in/6/case [Leeds/2/obl] | "
     "[It/3/nsubj] is/3/cop [mine/0/root]",
     "subject; possessor; object; oblique; subject; predicate"),
    ("role", "[Ed] saw [his] share of [it] and [me]", "subject; possessor; modifier; other"),
    ("speaker_name", TURNS, "ada; -; -; tom; -", SPEAKERS),
    ("spoken_as", "[I] met [Ed] || [You] met [her]", "1:i; -; 2:you; 2:third"),
    ("stance", SPEECH + " | [Ed]m left", "-; -; -; narrator; narrated; narrated"),
    ("time_name", "[May]time [1901]time [the day]time [May Roe]p", "may; 1901; -; -"),
    ("type", "[Ada]p [he] [we] [they] [a mill]",
     "person; animal person; organization person; -; -"),
    ("type", "[a bank]place [it]",
     "organization place; abstract animal event object organization place plant substance time",
     {"document": {"types": ["place organization", None]}}),
    ("words", WORDS, "the old mill; ada; it"),
)  # fmt: skip


def shown(value, joiner=" "):
    if isinstance(value, set | frozenset):
        return " ".join(sorted(shown(member, ":") for member in value))
    if type(value) is tuple:
        return joiner.join(map(str, value))
    return "-" if value is None else value.text if isinstance(value, Mention) else str(value)


@pytest.mark.parametrize("name, text, expected, settings", CASES, ids=[c[0] for c in CASES])
def test_values(name, text, expected, settings):
    made, ruleset = split_settings(text, settings)
    found = mentions(made, **ruleset)
    assert "; ".join(shown(getattr(mention, name)) for mention in found) == expected


def test_word_cluster():
    words = "monday friday river money said green seven".split()
    made, _ = split_settings(" ".join(f"[{w}] [the {w.title()}]" for w in words), {})
    found = [mention.word_cluster for mention in mentions(made)]
    assert found[::2] == found[1::2] and len(set(found)) > 3


def test_alias():
    text = "[the World Bank]organization met [Dr./NNP Ada Quill 's]f [cook]p , [she] ."
    assert [m.alias for m in mentions(document(text))] == [
        "World Bank",
        "Dr. Ada Quill",
        None,
        None,
    ]


def test_al_is_a_given_name_except_before_a_hyphen():
    found = mentions(document("[Al Roe]m met [Omar Al -/HYPH Said/NNP]m and [Omar al Said/NNP]m"))
    assert [str(m.name) for m in found] == ["al roe", "omar said", "omar said"]
