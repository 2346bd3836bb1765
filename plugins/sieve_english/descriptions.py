"""Names and the descriptions that stand for them."""

from collections.abc import Iterator
from itertools import chain, islice

from sieve.plugin import Functions, Mention, points_to, values
from sieve_english.agreement import SINGULAR
from sieve_english.discourse import before
from sieve_english.gazetteer import COUNTRIES, STATES
from sieve_english.lexicon import COMPANY_SUFFIXES, words
from sieve_english.syntax import governor, name_after_jobs, subject_of

_CATEGORIES = {
    noun: category
    for category, nouns in {
        "country": "country nation kingdom republic",
        "state": "state",
        "town": "city town village metropolis",
        "firm": "company firm corporation retailer manufacturer airline carmaker automaker insurer",
    }.items()
    for noun in nouns.split()
}
_NO_TOWN = words(
    """africa america antarctica asia europe earth oceania east west north south river lake sea
    ocean bay mount mountain mountains valley island street road avenue square park bridge hall
    county state states province coast station airport museum church university castle palace"""
)
_ALSO = words("also often sometimes popularly commonly affectionately once formerly ,")
_CALLED = words("nicknamed dubbed a.k.a. a.k.a aka alias")


@values("country", "state", "town", "firm")
def category(mention: Mention) -> str | None:
    """What a name seems to be the name of, or what a phrase such as "the nation" asks for."""
    core = mention.core
    if mention.kind == "nominal":
        plain = mention.first_word == "the" and len(core) == 1
        return _CATEGORIES.get(mention.head_word) if plain else None
    if mention.kind != "proper" or mention.name:
        return None
    if " ".join(core).replace(".", "") in COUNTRIES:
        return "country"
    if " ".join(core) in STATES and mention.likely_type != "person":
        return "state"
    if mention.likely_type == "place":
        return "town" if mention.first_word != "the" and _NO_TOWN.isdisjoint(core) else None
    return "firm" if mention.likely_type == "organization" else None


@points_to
def named_category(mention: Mention) -> list[Mention]:
    """The antecedent is the one name nearby of a thing of this kind: "Peru ... [the country]"."""
    if mention.kind != "nominal" or not mention.category:
        return []
    found: list[Mention] = []
    for other in before(mention, 2):
        if other.kind == "nominal" and other.head_word == mention.head_word:
            return []
        if other.kind == "proper" and other.category == mention.category:
            found += [] if _is_nickname(other) or other.end > mention.start else [other]
    return found[:1] if len({other.core[0] for other in found}) == 1 else []


def _is_nickname(mention: Mention) -> bool:
    if mention.kind != "proper":
        return False
    lower = mention.document.lower[max(mention.start - 5, 0) : mention.start]
    lead = [word for word in lower if word not in ('"', "'")]
    if lead[-1:] == ["as"]:
        return "known" in lead[-4:] or lead[-3:-1] == ["referred", "to"]
    return (lead[-1:] == ["called"] and not _ALSO.isdisjoint(lead[-2:])) or not _CALLED.isdisjoint(
        lead[-1:]
    )


def _bearers(mention: Mention) -> Iterator[int | None]:
    document, verb = mention.document, governor(mention)
    if verb >= 0:
        yield subject_of(document, verb)
        yield document.heads[verb]
        yield verb


@points_to
def known_as(mention: Mention) -> list[Mention]:
    """It is given as another name for the antecedent: "Paris, known as [the City of Light]"."""
    if not _is_nickname(mention):
        return []
    by_head = mention.peers.by_head
    found = (by_head[token] for token in _bearers(mention) if token in by_head)
    names = (o for o in chain(found, _before_aside(mention)) if o.kind == "proper")
    return [other for other in names if other.head < mention.start][:1]


def _before_aside(mention: Mention) -> Iterator[Mention]:
    """By the words, for a faulty parse: the "Rome" of "Rome, often known as"."""
    lower = mention.document.lower
    comma = next((n for n in range(mention.start - 1, 0, -1)[:4] if lower[n] == ","), None)
    return (other for other in before(mention, 0) if other.end == comma)


@points_to
def last_job(mention: Mention) -> list[Mention]:
    """It ends the antecedent, one person with two jobs: "owner and [chef Ada Hale]"."""
    if mention.paradigm or mention.previous_word != "and":
        return []
    wholes = (other for other in before(mention, 0) if other.end == mention.end)
    return [other for other in wholes if name_after_jobs(other) is not None][:1]


@points_to
def same_office(mention: Mention) -> list[Mention]:
    """Both are one title that stands alone with a capital, close together: "the Bishop"."""
    if mention.name or not mention.rank or not mention.document.words[mention.head].istitle():
        return []
    earlier = (other for other in before(mention, 5) if other.head_word == mention.head_word)
    return [other for other in islice(earlier, 1) if other.core == mention.core]


@points_to
def nearest_bearer(mention: Mention) -> list[Mention]:
    """Several people have this surname, and the paragraph has just named the antecedent in full."""
    if not mention.ambiguous_name or mention.name.titles or len(mention.name.words) > 1:
        return []
    bearers = [
        other
        for other in before(mention, 3)
        if other.paragraph == mention.paragraph and other.name
        if other.name.words[-1] == mention.name.words[0]
    ]
    if not bearers or len(bearers[0].name.words) < 2 or bearers[0].definiteness == "possessed":
        return []
    alone = all(other.name.words == bearers[0].name.words for other in bearers)
    return bearers[:1] if alone or bearers[0].role == "subject" else []


@points_to
def firm_just_named(mention: Mention) -> list[Mention]:
    """This "it" follows a sentence that ends by naming a firm: "Al joined Acme Ltd. [It] grew"."""
    if mention.paradigm != "it" or mention.role != "subject":
        return []
    earlier = [other for other in before(mention, 1) if "it" in other.pronouns]
    if not earlier or any(other.sentence == mention.sentence for other in earlier):
        return []
    firm = earlier[0]
    if firm.kind != "proper" or firm.core[-1].rstrip(".") not in COMPANY_SUFFIXES:
        return []
    rivals = (other for other in earlier[1:] if other.role == "subject" or other.paradigm)
    return [firm] if mention.start - firm.end <= 1 and not any(rivals) else []


def _is_main_subject(mention: Mention) -> bool:
    """Of the sentence, or of what it reports: "[Al] has left, police said"."""
    document, verb = mention.document, governor(mention)
    return mention.role == "subject" and (
        document.heads[verb] < 0 or document.deps[verb] == "ccomp"
    )


@points_to
def described_in_lead(mention: Mention) -> list[Mention]:
    """A report opens by describing a person, whom its second sentence names."""
    if not (0 < mention.sentence <= 2 and mention.name and mention.document.heads):
        return []
    if not _is_main_subject(mention) or (len(mention.name.words) < 2 and not mention.name.titles):
        return []
    people = [other for other in before(mention, 2) if other.likely_type == "person"]
    if mention.quoted or any(other.name or other.quoted for other in people):
        return []
    deps = mention.document.deps
    return [
        other
        for other in people
        if other.sentence == mention.sentence - 1
        and _is_main_subject(other)
        and other.definiteness in ("definite", "indefinite", "possessed")
        and other.number == SINGULAR
        and _is_news(other)
        # "The judge has ruled. Al Roe was fined": one who acts is not one who is acted on.
        and (
            deps[mention.head] != "nsubj:pass"
            or deps[other.head] == "nsubj:pass"
            or other.modifiers
        )
    ][:1]


def _is_news(subject: Mention) -> bool:
    """A story's "The doctor came in" is not followed by the doctor's name, as a report's is."""
    document, verb = subject.document, governor(subject)
    perfect = "has" in document.lower[subject.end : verb]
    return perfect or len(subject.modifiers) > (document.tags[verb] == "VBD" and subject.length < 3)


ATTRIBUTES: Functions = [category]
MATCHERS: Functions = [
    named_category, known_as, last_job, same_office, nearest_bearer, firm_just_named,
    described_in_lead,
]  # fmt: skip
