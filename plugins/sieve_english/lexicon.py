"""Closed word lists. No occupation has a gender here."""

from typing import NamedTuple


def words(text: str) -> frozenset[str]:
    """The set of the words in a string."""
    return frozenset(text.split())


class Paradigm(NamedTuple):
    """One personal pronoun's forms and what it can stand for."""

    subject: str
    object: str
    determiner: str
    possessive: str
    reflexive: str
    person: int = 3
    number: str | None = "singular"
    gender: str | None = None


PARADIGMS = [
    Paradigm("i", "me", "my", "mine", "myself", 1),
    Paradigm("we", "us", "our", "ours", "ourselves", 1, "plural"),
    Paradigm("you", "you", "your", "yours", "yourself", 2, None),
    Paradigm("he", "him", "his", "his", "himself", gender="male"),
    Paradigm("she", "her", "her", "hers", "herself", gender="female"),
    Paradigm("it", "it", "its", "its", "itself", gender="neuter"),
    Paradigm("they", "them", "their", "theirs", "themselves", number=None),
    Paradigm("ze", "hir", "hir", "hirs", "hirself", gender="nonbinary"),
    Paradigm("xe", "xem", "xyr", "xyrs", "xemself", gender="nonbinary"),
    Paradigm("ey", "em", "eir", "eirs", "emself", gender="nonbinary"),
    Paradigm("fae", "faer", "faer", "faers", "faerself", gender="nonbinary"),
]
PRONOUNS = {form: paradigm for paradigm in PARADIGMS for form in paradigm[:5]}
PRONOUNS |= {
    form: PRONOUNS[like]
    for like, forms in {
        "you": "yourselves thou thee thy thine thyself ye ya y'all",
        "we": "ourself",
        "they": "themself 'em em",
        "ze": "zie sie zir zirs zirself zem",
        "xe": "xir xirs xirself xyrself",
    }.items()
    for form in forms.split()
}
DEMONSTRATIVES = words("this that these those")

GENDER_PAIRS = [
    (male, female)
    for male, _, female in (
        pair.partition("/")
        for pair in """
        man/woman men/women boy/girl boys/girls gentleman/lady gentlemen/ladies lad/lass guy/gal
        father/mother fathers/mothers dad/mom daddy/mommy papa/mamma pa/ma son/daughter
        sons/daughters brother/sister brothers/sisters husband/wife husbands/wives uncle/aunt
        nephew/niece grandfather/grandmother grandpa/grandma grandson/granddaughter
        stepfather/stepmother stepson/stepdaughter godfather/godmother boyfriend/girlfriend
        bridegroom/bride widower/widow fiancé/fiancée king/queen prince/princess duke/duchess
        emperor/empress baron/baroness earl/countess lord/lady sir/madam master/mistress monk/nun
        abbot/abbess mr/mrs mr/ms mr/miss mister/miss monsieur/madame monsieur/mademoiselle
        herr/frau señor/señora signor/signora schoolboy/schoolgirl businessman/businesswoman
        spokesman/spokeswoman policeman/policewoman englishman/englishwoman landlord/landlady
        dad/mum papa/mama grandad/granny uncle/auntie sir/dame actor/actress waiter/waitress
        hero/heroine host/hostess god/goddess
        """.split()
    )
]
MALE_WORDS = frozenset(male for male, _ in GENDER_PAIRS) - words(
    "actor waiter hero host god landlord master"
) | words("chap bloke")
FEMALE_WORDS = frozenset(female for _, female in GENDER_PAIRS) | words("mme mlle maiden")

TITLES = words(
    """mr mrs ms miss mx mister dr doctor prof professor sir dame lord lady madam madame monsieur
    mademoiselle mme mlle herr frau señor señora signor signora master mistress king queen prince
    princess duke duchess earl count countess baron baroness emperor empress sultan tsar pope
    bishop cardinal rev reverend rabbi imam father mother brother sister uncle aunt cousin saint
    president senator sen governor gov mayor judge justice chancellor minister secretary
    general gen colonel col major captain capt lieutenant lt sergeant sgt admiral officer
    inspector detective squire coach"""
)
PREPOSITIONS = words(
    """of in on at for with from by to about over under between among into onto near without
    within against through during after before behind across around toward towards as like than"""
)
RELATIVES = words("who whom whose which that where when")
ARTICLES = words("the a an")
