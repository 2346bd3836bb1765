"""Every pair of a small document for which a matcher holds. It must hold for no other."""

import re
from types import SimpleNamespace

import pytest
from probing import document, matches, name_of, split_settings, table

from sieve import Document
from sieve.testing import resolver

ABOVE = (
    "[Ed/2/nsubj] told/0/root [Bo/2/obj] [he/5/nsubj] saw/2/ccomp [it/5/obj] "
    "in/8/case [Leeds/5/obl]"
)
PILOT = (
    "[Ada/7/nsubj] ,/4/punct [my/4/nmod:poss aunt/1/appos] is/7/cop [a/7/det pilot/0/root] | "
    "[Ed/4/nsubj] is/4/cop in/4/case [Leeds/0/root]"
)
MILLS = "[the old mill] [the new mill] [the mill] [the old barn]"
TALK = (
    '[Ed/2/nsubj]m sat/0/root . || " [I] like [you] , " [Ada/8/nsubj]f told/0/root [Bo/8/obj]m . '
    '|| " Tell/VB [me] [your] name . " || " Ask/VB [my] aunt . "'
)
ED_AND_BO = "[Ed/2/nsubj]p met/0/root [Bo/2/obj]p"
THEY = " | [They/2/nsubj] left/0/root"
BIRDS = ED_AND_BO + " with/5/case [birds/2/obl]animal" + THEY
REFUSED = " | [They/2/nsubj] refused/VBD/0/root"
OILED = "Oil/VB/0/root [the/3/det hinge/1/obj]object "
WROTE = "{}/5/obl [Ada/5/nsubj]f wrote/VBD/0/root"
LEAD = "[The/2/det cook/4/nsubj]p has/VBZ/4/aux quit/VBN/0/root | "
BECAUSE = (
    "[Ed/2/nsubj]m {}/VBD/0/root [Bo/2/obj]m because/6/mark [he/6/nsubj] {}/VBD/2/advcl "
    "[his/8/nmod:poss] dog/6/obj"
)
TESTED = "We/2/nsubj tested/VBD/0/root [drugs/2/obj]object on/5/case [men/NNS/2/obl]p | "
SOLD = "[I/2/nsubj] sold/VBD/0/root [maps/2/obj] to/5/case [firms/2/obl] | "

# "b>a" says that it holds for the anaphor "b" and the antecedent "a".
CASES = table(
    ("acronym", "[the Bank of New Zealand] [BNZ] [BBC] [bnz]", "BNZ>the Bank of New Zealand"),
    ("acronym", "[BNZ] [the BNZ] [big new zoo]", ""),
    ({"agree": "number"}, "[oxen/NNS] [an ox] [they]", "they>an ox, they>oxen"),
    ("acting_body", "I wrote/VBD [notes]object to [Acme]organization" + REFUSED, "They>Acme"),
    ("acting_body", "I sent/VBD [cooks]p to [Acme]organization" + REFUSED, ""),
    ("affected_object", OILED + "so/7/mark [it/7/nsubj] never/7/advmod jams/VBZ/1/advcl",
     "it>the hinge"),
    ("affected_object", OILED + "until/6/mark [it/6/nsubj] shines/VBZ/1/advcl", "it>the hinge"),
    ("affected_object", OILED + "if/6/mark [it/6/nsubj] rains/VBZ/1/advcl", ""),
    ("last_job", "[owner/0/root and/3/cc [chef/1/conj Ada/3/flat Hale/4/flat]f]f",
     "chef Ada Hale>owner and chef Ada Hale"),
    ("last_job", "[Ed/0/root and/3/cc [chef/1/conj Ada/3/flat Hale/4/flat]f]p", ""),
    ("same_office", "[the Bishop] [the bishop] | [the Duke] left [the Duke]", "the Duke>the Duke"),
    ("thing_studied", TESTED + "[Their/2/nmod:poss] accuracy/0/root", "Their>drugs"),
    ("thing_studied", TESTED + "[Their/2/nmod:poss] age/0/root", ""),
    ("coming_subject", "In/IN/3/case [her/3/nmod:poss] " + WROTE.format("diary"), "her>Ada"),
    ("coming_subject", "In/IN/3/case [her/3/nmod:poss] " + WROTE.format("absence"), ""),
    ("opening_subject", "[Tom/NNP/2/nsubj] said/VBD/0/root [he/4/nsubj] won/VBD/2/ccomp", "he>Tom"),
    ("opening_subject", "[Tom/NNP/2/nsubj] told/0/root [Al/2/obj] [he/5/nsubj] won/2/ccomp", ""),
    ("described_in_lead", LEAD + "[Ann/3/nsubj Hale/1/flat]f left/0/root", "Ann Hale>The cook"),
    ("described_in_lead", LEAD + "[Ann/4/nsubj:pass Hale/1/flat]f was/4/aux fined/VBN/0/root", ""),
    ("firm_just_named", "[Ed]m left [the mill]place for/IN [Acme Ltd]organization . "
     "| [It/2/nsubj] grew/VBD/0/root", "It>Acme Ltd"),
    ("firm_just_named", "[Zed/2/nsubj]organization sued/VBD/0/root [Acme Ltd/2/obj]organization . "
     "| [It/2/nsubj] lost/0/root", ""),
    ("implied_cause", BECAUSE.format("thanked", "saved"), "he>Bo, his>Ed"),
    ("implied_cause", BECAUSE.format("annoyed", "walked"), "he>Ed"),
    ("implied_cause", BECAUSE.format("thanked", "loved"), ""),
    ("implied_cause", BECAUSE.format("met", "saved"), ""),
    ("known_as", "[Leeds/0/root]place ,/3/punct known/VBN/1/acl as/IN/6/case "
     "[the/6/det Mill/3/obl]place", "the Mill>Leeds"),
    ("named_category", "[Peru]place [Lima]place | [the nation] [the city] [the firm]",
     "the nation>Peru, the city>Lima"),
    ("named_category", "[Peru]place [Chile]place | [the nation]", ""),
    ("nearest_bearer", "[Ann Roe]f sat || [Ed Roe]m ran | [Roe]p left || [Roe]p sat", "Roe>Ed Roe"),
    ("parallel_object", SOLD + "[I/2/nsubj] lost/0/root [them/2/obj]", "them>maps"),
    ("parallel_object", SOLD + "[Ed/2/nsubj]m lost/0/root [them/2/obj]", ""),
    ("animacy_agreement", "[Ada]p [a mill]place [he] [it]", "he>Ada, it>a mill"),
    ("apposition", PILOT, "my aunt>Ada"),
    ("clause_subject", ABOVE, "it>he"),
    ("clause_subject", "[Ed/2/nsubj] came/0/root and/4/cc saw/2/conj [himself/4/obj] [Bo/4/obl]",
     "himself>Ed"),
    ("declared_pronoun", "[Ed]m met [Bo]m | [She] saw [him]", "She>Ed",
     {"entities": [{"names": ["Ed"], "pronouns": "she"}, {"names": ["Bo"], "pronouns": "he"}]}),
    ("declared_pronoun", "[Ed]m met [a cook]p | [She] met [Ann]f | [her] hat", "She>Ed",
     {"entities": [{"names": ["Ed"], "pronouns": "she"}]}),
    ("different_modifiers", MILLS, "the new mill>the old mill"),
    ("different_modifiers", "[the old mill] [the old stone mill] [the mill]", ""),
    ("exact_match", "[the mill] [the old mill] [The Mill]", "The Mill>the mill"),
    ("gender_agreement", "[the aunt]p [he] [her] [I]", "her>the aunt, I>her, I>he, I>the aunt"),
    ("head_inside", "[Mill Street] [the mill] [the street]", "the mill>Mill Street"),
    ("higher_object", ABOVE, "he>Bo, it>Bo"),
    ("higher_subject", ABOVE, "he>Ed, it>Ed"),
    ("likely_addressee", TALK, "your>Ada"),
    ("likely_speaker", TALK, "I>Ada, my>Ada"),
    ("likely_speaker", '[Ed/2/nsubj]m sat/0/root . | " [I] win . " || [Bo]m left .', "I>Ed"),
    ("name_variant", "[Dr. Elizabeth Hale]p [Liz]p [E. Hale]p [Jane Hale]p",
     "Liz>Dr. Elizabeth Hale, E. Hale>Dr. Elizabeth Hale"),
    ("name_variant", "[Mr. Hale]p [Mrs. Hale]p [Hale]p", "Hale>Mrs. Hale, Hale>Mr. Hale"),
    ("no_new_modifiers", MILLS, "the mill>the new mill, the mill>the old mill"),
    ("no_new_modifiers", "[the mill] [the old mill]", ""),
    ("number_agreement", "[a mill] [mills] [it] [we]", "it>a mill, we>mills"),
    ("overlap", "[[his] friend] [Ada]", "his friend>his"),
    ("predicate_nominal", PILOT, "a pilot>Ada"),
    ("pronoun_agreement", "[Ada]f [she] [he] [xem] [I]", "she>Ada, xem>Ada"),
    ("pronoun_agreement", "[the nurse]f [he] [they] [it]", "he>the nurse, they>the nurse"),
    ("pronoun_agreement", "[the uncle]p [the mills]place [it] [they]", "they>the mills"),
    ("pronoun_agreement", "[the firm]organization [it] [they]", "it>the firm, they>the firm"),
    ("quoted_addressee", TALK, "you>Bo"),
    ("quoted_speaker", TALK, "I>Ada"),
    ("quoted_speaker", '[Ed]m said , " [I] win . " | " [My] turn , " said [Bo]m .', "I>Ed, My>Bo"),
    ({"same": "likely_type"}, "[Ed]p [Leeds]place [it] [that] [Bo]p", "Bo>Ed"),
    ("same_clause", ABOVE, "Bo>Ed, it>he"),
    ("same_clause", "[Ed/2/nsubj] saw/0/root [himself/2/obj]", ""),
    ("same_content", MILLS + " [two mill]",
     "the new mill>the old mill, the mill>the new mill, the mill>the old mill"),
    ("same_core", "[Leeds , the city] [Leeds 's] [old Leeds] [it] [It]",
     "Leeds 's>Leeds , the city"),
    ("same_head", "[the owner of the mill] [the mill] [an Owner] [it] [It]",
     "an Owner>the owner of the mill"),
    ("same_last_token", "[the owner of the mill] [a Mill] [the owner]",
     "a Mill>the owner of the mill"),
    ({"same_list": "ships"}, "[a ketch] [a cart] [an ox] [the barge]", "the barge>a ketch",
     {"lists": {"ships": ["ketch", "barge"], "others": ["cart", "ox"]}}),
    ("same_name", "[Mr. Roe]p [Roe]p [Mrs. Roe]p [old Mr. Roe]p [a cook]p [an ox]",
     "old Mr. Roe>Mr. Roe"),
    ("same_paragraph", "[a] | [b] || [c]", "b>a"),
    ("same_participant", "[I] like [you] | [You] like [me] , [Ada]f",
     "me>you, You>I, Ada>You, Ada>I", {"document": {"speakers": ["Ada", "Tom"]}}),
    ("same_place", "[France] [French] [Russia] [Russian] [a pan] [the pan]",
     "French>France, Russian>Russia"),
    ("same_possession", "[[Ed/3/nmod:poss 's/1/case]m boat/0/root] | "
     "[[her/2/nmod:poss] boat/0/root] | [[his/2/nmod:poss] boat/0/root] | "
     "[[His/3/nmod:poss] new/3/amod boat/0/root]", "his boat>Ed 's boat",
     {"passes": [{"name": "he", "anaphor": {"form": "he"}, "antecedent": {"kind": "proper"}}]}),
    ("same_pronoun", "[she] [he] [her] [Ed] [Bo]", "her>she"),
    ("same_sentence", "[a] [b] | [c]", "b>a"),
    ("same_speaker", '[I] saw [you] . | " [We] like [my] ox , [me] , " [he] said to [Me] and [him]',
     "me>my, Me>I"),
    ("same_speaker", "[I] like [you] | Good/JJ | Yes/UH | [You] like [me]", "me>I",
     {"document": {"speakers": ["Ada", "Tom", "Cy", "Ada"]}}),
    ("short_name", "[Acme Tools Inc.] [Acme] [Acme Toys] [Ed Roe]p [Ed]p", "Acme>Acme Tools Inc."),
    ("singular_they", "[Sam]m [Mr. Roe]m [cooks]p [they] [he]", "they>Sam"),
    ("split_antecedents", ED_AND_BO + THEY, "They>Bo, They>Ed"),
    ("split_antecedents", "[Ed/2/nsubj]p met/0/root [Ed/2/obj Roe/3/flat]p" + THEY, ""),
    ("split_antecedents", ED_AND_BO + " at/6/case the/6/det [firm/2/obl]organization" + THEY, ""),
    ("split_antecedents", "[Ed/2/nsubj]p saw/0/root [Leeds/2/obj]place" + THEY, ""),
    ("split_antecedents", BIRDS, ""),
    ("split_antecedents",
     "[cook/2/nsubj]p paid/0/root [porter/2/obj]p as/6/mark [they/6/nsubj] ran/2/advcl", ""),
    ({"split_antecedents": {"despite_plurals": True}}, BIRDS, "They>Bo, They>Ed"),
    ("they_for_conjunct", "[Ed/4/nsubj]p and/3/cc [Bo/1/conj]p ran/0/root" + THEY, "They>Bo"),
    ("type_agreement", "[Paris]place [Hector]p [it] [he]", "it>Paris, he>Hector, he>it"),
    ("corporate_we", "At/IN [Acme]organization , [we] help/VBP [you] || [We] left", "we>Acme"),
    ("vocative", "[Priya]p , will/MD [you] call/VB [Colin]p for [me] ? | [You] left", "you>Priya"),
)  # fmt: skip


def found(matcher, text, **ruleset):
    return sorted(f"{a.text}>{b.text}" for a, b in matches(matcher, text, **ruleset))


@pytest.mark.parametrize(
    "spec, text, expected, settings", CASES, ids=[name_of(c[0]) for c in CASES]
)
def test_pairs(spec, text, expected, settings):
    made, ruleset = split_settings(text, settings)
    wanted = re.split(r"(?<! ), ", expected) if expected else []
    assert found(spec, made, **ruleset) == sorted(wanted)


def test_split_antecedents_are_listed_and_not_linked():
    result = resolver({"extends": "rules"})(document(ED_AND_BO + THEY))
    assert result.clusters == []
    assert [member.text for member in result.split_antecedents[0].members] == ["Ed", "Bo"]


def linked_by(matcher, source):
    passes = [{"name": "only", "match": [matcher]}]
    state = resolver({"passes": passes, "mentions": {"annotator": "encoder"}}).run(source)
    return [(state.mentions[n].text, link.antecedent.text) for n, link in state.links.items()]


@pytest.mark.parametrize(
    "text, linked",
    [
        ("`sum` takes a list, so using it twice is slow.", True),
        ("`sum` returns a number, so you can print it.", False),
        ("`wrap` returns a function, so you can call it later.", False),
    ],
)
def test_code_in_use(text, linked):
    assert len(linked_by("code_in_use", Document("", text, markup="markdown"))) == linked


@pytest.mark.parametrize(
    "asked, answer, then, links",
    [
        ("Where is the Louvre?", "In Paris.", "When did it open?", [("it", "the Louvre")]),
        ("Who is the mayor?", "Ann Hale.", "How old is she?", [("she", "Ann Hale")]),
        ("Who is the mayor?", "The mayor is Ann Hale.", "Is she old?", [("she", "Ann Hale")]),
        ("Why is my printer slow?", "You need a new driver.", "Where is it?", []),
        ("Who taught John Hale?", "Peter Roe.", "When did he die?", []),
        ("Where is the Louvre?", "In Paris.", "It is far away.", []),
    ],
)
def test_question_topic(asked, answer, then, links):
    text = f"user: {asked}\nassistant: {answer}\nuser: {then}"
    assert linked_by("question_topic", text) == links


@pytest.mark.parametrize(
    "first, second, links",
    [
        ("Norvik Systems hired us.", "Norvik pays well.", [("Norvik", "Norvik Systems")]),
        ("Norvik Systems sued Norvik Foods.", "Norvik pays well.", []),
        ("Texas Energy hired us.", "Texas is hot.", []),
    ],
)
def test_only_full_name(first, second, links):
    assert linked_by("only_full_name", f"user: {first}\nassistant: {second}") == links
    assert not linked_by("only_full_name", f"{first} {second}")


@pytest.fixture
def wordnet(monkeypatch):
    """Stands in for NLTK's data. Its words are made up, since senses are cached."""

    def sense(name, *above):
        return SimpleNamespace(
            name=lambda: name, hypernyms=lambda: list(above), instance_hypernyms=list
        )

    beast = sense("beast")
    hound = sense("hound", beast)
    senses = {"zog": [hound], "zug": [hound], "zeast": [beast], "zat": [sense("cat", beast)]}
    monkeypatch.setattr("nltk.corpus.wordnet", SimpleNamespace(synsets=lambda w, _: senses[w]))


def test_synonym(wordnet):
    assert found("synonym", document("[zog] [zat] [zug] [zeast] [a zat] [it]")) == ["zug>zog"]


def test_hypernym(wordnet):
    assert found("hypernym", document("[zog] [zug] [zeast] [zat] [it]")) == [
        "zeast>zog",
        "zeast>zug",
    ]
