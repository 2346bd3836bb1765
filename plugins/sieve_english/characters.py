"""Which mentions name a book's characters, and what they show of each."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property
from math import ceil, sqrt

from sieve.plugin import Cluster, Functions, Mention, Mentions, values
from sieve_english import lexicon
from sieve_english.agreement import PLURAL
from sieve_english.identity import Identity, title_gender
from sieve_english.lexicon import words
from sieve_english.names import TITLES, Name, name_tokens, parse_name
from sieve_english.utterances import Spoken, tagged_by, utterance, utterances

FORMS_OF_ADDRESS = words(
    """god lord heaven christ mamma mama papa ma pa mother father sir madam madame monsieur miss
    mademoiselle majesty ay aye hallo hullo ah oh man gentleman dear sire lad boy highness"""
)
_ADDRESS = words("dear dearest my good poor old little oh o ah you young")
_GENDERS = {"he": "male", "she": "female"}
_NOVEL = 10_000, 100
_LEADING = 8
"""Mentions from which a name is too well known for a single link to join it with another."""
_FOLLOWING = 25
"""Tokens after a name within which a pronoun is a vote on its bearer's gender."""


def _capitalised(mention: Mention) -> Name | None:
    """A name whatever its type, or a description with a capital: "the Coroner"."""
    document, head = mention.document, mention.head
    if mention.paradigm or not document.words[head].istitle() or mention.coordination:
        return None
    if mention.head_tag not in ("NN", "NNP") or mention.definiteness in ("indefinite", "possessed"):
        return None
    if mention.kind != "proper" and mention.first_word != "the":
        return None
    start, end = name_tokens(mention)
    found = parse_name(tuple(document.words[start:end]))
    if not found and mention.first_word == "the" and mention.head_word in TITLES:
        return Name((mention.head_word,), ())
    return found


def _stage_names(mentions: Mentions) -> dict[Mention, Name]:
    """A name is a character's if it is mostly taken for a person's, or if its bearer speaks."""
    speakers = set(mentions.shared(tagged_by))
    bearers: dict[Name, list[Mention]] = {}
    for mention in mentions:
        name = None if mention.paradigm else mention.name or _capitalised(mention)
        if name and not mention.paratext and (name.titles or str(name) not in FORMS_OF_ADDRESS):
            bearers.setdefault(name, []).append(mention)
    found = {}
    for name, group in bearers.items():
        people = sum(mention.likely_type == "person" for mention in group)
        if 2 * people > len(group) or 10 * len(speakers.intersection(group)) > len(group):
            found.update(dict.fromkeys(group, name))
    return found


def stage_name(mention: Mention) -> Name | None:
    """A character's name: a person's, a speaking animal's, or a description like "the Coroner"."""
    return mention.peers.shared(_stage_names).get(mention)


def _pronoun_after(mention: Mention) -> str | None:
    """The gender of the "he" or "she" that follows a subject before anyone else is named."""
    for other in mention.peers[mention.index + 1 : mention.index + 5]:
        if other.start > mention.end + _FOLLOWING or other.quoted != mention.quoted:
            break
        if other.paradigm in _GENDERS:
            return _GENDERS[other.paradigm] if other.role in ("subject", "possessor") else None
        if other.likely_type == "person":
            break
    return None


@dataclass
class Character(Identity):
    """An identity, with where the book names it."""

    narrated: int = 0
    mentions: list[Mention] = field(default_factory=list)
    sentences: set[tuple[int, Spoken | None]] = field(default_factory=set)

    @classmethod
    def of(cls, mentions: Iterable[Mention]) -> "Character":
        found, guesses = cls(), Counter[str]()
        for mention in mentions:
            if mention.paradigm in _GENDERS:
                found.genders[_GENDERS[mention.paradigm]] += 1
            if not (name := mention.stage_name):
                continue
            found.names[name] += 1
            found.mentions.append(mention)
            found.narrated += utterance(mention) is None
            found.sentences.add((mention.sentence, utterance(mention)))
            declared = mention.declared.keys() & {"gender", "pronouns"}
            if declared and len(mention.gender or ()) == 1:
                found.genders.update(dict.fromkeys(mention.gender, 100))
            guesses[mention.label("gender")] += 1
            if mention.role == "subject":
                found.genders[_pronoun_after(mention) or ""] += 1
        found.genders.update({gender: ceil(sqrt(count)) for gender, count in guesses.items()})
        return found

    @cached_property
    def says(self) -> set[Spoken]:
        """The utterances whose tags name it."""
        tagged = self.mentions[0].peers.shared(tagged_by) if self.mentions else {}
        return {tagged[mention] for mention in self.mentions if mention in tagged}

    @cached_property
    def formal(self) -> bool:
        """Whether it mostly goes by Mr., Mrs. or the like."""
        titled = sum(count for name, count in self.names.items() if title_gender(name.titles))
        return 2 * titled > self.names.total() and "miss" not in self.standings


def _known(_: Mentions) -> dict[Cluster, tuple[int, Character]]:
    return {}


def character(cluster: Cluster) -> Character:
    """Kept until the cluster grows."""
    known, size = cluster.mentions[0].peers.shared(_known), len(cluster.mentions)
    if cluster not in known or known[cluster][0] != size:
        known[cluster] = size, Character.of(cluster.mentions)
    return known[cluster][1]


def forms(mentions: Mentions) -> dict[Name, Character]:
    """Each name, as if it were a character of its own."""
    bearers: dict[Name, list[Mention]] = {}
    for mention, name in mentions.shared(_stage_names).items():
        bearers.setdefault(name, []).append(mention)
    return {name: Character.of(group) for name, group in bearers.items()}


def in_cast(mention: Mention) -> bool:
    """Whether it is a character's name, or the narrator's "I"."""
    return bool(mention.stage_name) or mention.stance == "narrator"


def _is_novel(mentions: Mentions) -> bool:
    long = len(mentions.document.words) >= _NOVEL[0]
    return long and sum(not spoken.turn for spoken in mentions.shared(utterances)) >= _NOVEL[1]


def in_novel(mention: Mention) -> bool:
    """Whether its text has at least 10,000 words and 100 quotations."""
    return mention.peers.shared(_is_novel)


def leading_name(mention: Mention) -> Name | None:
    """A character's name, if the text has it often."""
    name = mention.stage_name
    return name if name and len(mention.peers.shared(forms)[name].mentions) >= _LEADING else None


def distinct_characters(first: Cluster, second: Cluster, *, novels_only: bool = False) -> bool:
    """A name that the text has often joins no other character's name."""
    if novels_only and not first.first.in_novel:
        return True
    ours = first.union("stage_name")
    if not ours or not (theirs := second.union("stage_name")) or not ours.isdisjoint(theirs):
        return True
    return not (first.union("leading_name") or second.union("leading_name"))


def can_speak(mention: Mention) -> bool:
    """Whether it is one person, a character, or the subject of a speech tag."""
    if mention in mention.peers.shared(tagged_by):
        return True
    if mention.paradigm:
        return mention.paradigm in ("i", "you", "he", "she", *lexicon.NEOPRONOUNS)
    if mention.stage_name:
        return True
    return mention.likely_type == "person" and mention.number != PLURAL and not mention.paratext


@values("male", "female")
def known_gender(mention: Mention) -> str | None:
    """For a character's name, what its titles and the pronouns after it show in the whole text."""
    if mention.stage_name:
        return mention.peers.shared(forms)[mention.stage_name].gender
    found = mention.gender or ()
    return next(iter({"male", "female"}.intersection(found)), None) if len(found) == 1 else None


def is_vocative(mention: Mention) -> bool:
    """Whether it is a form of address in speech: set off by punctuation, and no apposition."""
    if mention.paradigm or not mention.can_speak or utterance(mention) is None:
        return False
    document, start = mention.document, mention.start
    lower = document.lower
    while start and lower[start - 1] in _ADDRESS:
        start -= 1
    if mention.next_word[0].isalnum() or mention.last_tag == "POS" or mention.length > 5:
        return False
    if mention.role == "vocative":
        return True
    if (start and lower[start - 1][0].isalnum()) or mention.first_word in lexicon.ARTICLES:
        return False
    named = mention.stage_name or mention.first_word in _ADDRESS or mention.length == 1
    return bool(named) and mention.role not in ("subject", "conjunct", "possessor")


ATTRIBUTES: Functions = [
    stage_name,
    leading_name,
    in_cast,
    in_novel,
    can_speak,
    known_gender,
    is_vocative,
]
