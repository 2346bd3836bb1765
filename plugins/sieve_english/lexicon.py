"""Closed word lists. No occupation has a gender here."""

from functools import lru_cache
from typing import NamedTuple


@lru_cache(maxsize=2048)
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
NEOPRONOUNS = frozenset(p.subject for p in PARADIGMS if p.gender == "nonbinary")
QUANTIFIERS = words(
    """no every each any some many most much few several all both either neither another other
    none nobody nothing anybody anyone anything everybody everyone everything such various"""
)
COLLECTIVES = words(
    """family couple team group crew crowd staff army band class committee council government
    company audience jury public pair party police population community people majority"""
)
NAME_PARTICLES = words("von van de del della der den di da du la le al el bin ibn ter")
EPITHETS = words("old young little poor dear good big black fair honest")
NAME_SUFFIXES = words("jr sr esq phd")
COMPANY_SUFFIXES = words("inc corp corporation co company ltd limited llc plc gmbh ag group")
SPEECH_VERBS = words(
    """say says said saying ask asks asked asking tell tells told telling reply replies replied
    answer answers answered add adds added adding cry cries cried shout shouts shouted whisper
    whispers whispered mutter muttered murmured exclaimed explain explains explained continue
    continues continued observed remarked declared declares insisted insists admitted admits
    agreed argued argues began called yelled screamed sighed laughed snapped growled inquired
    enquired demanded protested suggested repeated returned rejoined responded retorted resumed
    pursued interrupted interposed announced stated states noted notes wrote writes warned warns
    recalled recalls thought commented concluded urged pleaded stammered gasped went"""
)
WEATHER = words(
    """rain rains rained raining snow snows snowed snowing hailing drizzling pouring sunny cloudy
    windy foggy rainy noon midnight"""
)
DEMONYMS = {
    adjective: place.replace("_", " ")
    for place, _, adjective in (
        pair.partition("/")
        for pair in """
        united_states/american britain/british
        england/english scotland/scottish wales/welsh ireland/irish france/french spain/spanish
        portugal/portuguese germany/german italy/italian greece/greek netherlands/dutch
        belgium/belgian switzerland/swiss denmark/danish sweden/swedish norway/norwegian
        finland/finnish poland/polish hungary/hungarian turkey/turkish ukraine/ukrainian
        china/chinese japan/japanese vietnam/vietnamese thailand/thai israel/israeli iraq/iraqi
        iran/iranian pakistan/pakistani egypt/egyptian canada/canadian mexico/mexican
        brazil/brazilian peru/peruvian chile/chilean europe/european
        """.split()
    )
}
"""The irregular ones; a place that ends in -a just adds -n."""
