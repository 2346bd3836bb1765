"""What to call the parties to a transcript, and which "I" and "you" can give way to that."""

import re

from sieve.plugin import Mention, Mentions
from sieve_english.lexicon import NEOPRONOUNS, PRONOUNS
from sieve_english.speakers import as_said, introduced, is_plural_you, voice_of
from sieve_english.transcripts import is_role, turns

_FIXED = re.compile(
    r"""thank\ \[you\] | bless\ \[you\] | (excuse|pardon|dear)\ \[me\]\ [^a-z]
    | \[you\]\ ('re|are)\ (very\ )?welcome\ [^a-z] | \[my\]\ (god|gosh|goodness|dear|pleasure)\b
    | [^a-z]\ (mind|see)\ \[you\] | \[(you|i)\]\ (know|mean|see)\ , | ,\ \[you\]\ (know|see)\ [^a-z]
    | \[your\]\ (honou?r|majesty|highness|excellency|grace)\ [^a-z]
    | do\ n't\ \[you\]\ (worry|dare|fret)\b | \[yours\]\ (truly|sincerely|faithfully)""",
    re.VERBOSE,
)


def _labels(mentions: Mentions) -> dict[str | None, str]:
    named = (label for turn in mentions.shared(turns) for label in (turn.addressee, turn.speaker))
    return {as_said(label): label for label in named if label}


def _names(mentions: Mentions) -> dict[str, Mention]:
    """For each party whose label is only a role or a number, the best name that they go by."""
    found: dict[str, Mention] = {}
    for mention in mentions:
        party = mention.participant
        named = isinstance(party, str) and is_role(party) and mention.name and mention.alias
        better = party not in found or mention.name_quality > found[party].name_quality
        if named and better and as_said(mention.alias) != party:
            found[party] = mention
    return found


def _introductions(mentions: Mentions) -> set[int]:
    return {m.sentence for m in mentions if m.participant and m.name and introduced(m)}


def party_of(pronoun: Mention) -> str | None:
    """The party for whom an "I" or "you" surely stands."""
    if pronoun.paradigm not in ("i", "you") or pronoun.quoted or is_plural_you(pronoun):
        return None
    voice, party = voice_of(pronoun), pronoun.participant
    guessed = pronoun.paradigm == "you" and not voice.sure and party == as_said(voice.addressee)
    return None if guessed and not _calls(pronoun, party) else party


def _calls(pronoun: Mention, party: str | None) -> bool:
    near = pronoun.peers[max(pronoun.index - 10, 0) : pronoun.index + 10]
    own = (m for m in near if m.sentence == pronoun.sentence and not m.paradigm)
    return any(m.participant == party and m.is_vocative for m in own)


def called(party: str, at: Mention) -> str:
    """A party's name. Where they give it themselves, their label: "Caller's name is Priya"."""
    name = at.peers.shared(_names).get(party)
    if name and at.sentence not in at.peers.shared(_introductions):
        return str(name.alias)
    return at.peers.shared(_labels).get(party) or party.title()


def is_fixed(pronoun: Mention) -> bool:
    """Whether it belongs to a set phrase, such as "thank you" or the filler "you know"."""
    document, at = pronoun.document, pronoun.start
    start, end = document.sentences[pronoun.sentence]
    before, after = (
        document.lower[max(at - 2, start) : at],
        document.lower[at + 1 : min(at + 5, end)],
    )
    return bool(_FIXED.search(" ".join([".", *before, f"[{document.lower[at]}]", *after, "."])))


def reflexive_for(pronoun: Mention) -> str:
    """What "myself" becomes. Unless the text or the ruleset shows a gender, "themself"."""
    named = [m for m in pronoun.cluster.mentions if m.paradigm not in ("i", "you", "we")]
    for mention in sorted(named, key=lambda m: (not m.declared, m.index)):
        forms = mention.pronouns if mention.declared else mention.pronouns - NEOPRONOUNS
        if len(forms) == 1 and (form := min(forms)) in PRONOUNS:
            return "themself" if form == "they" else PRONOUNS[form].reflexive
    return "themself"


def heard_as(pronoun: Mention, at: Mention) -> str | None:
    """The `i`, `you` or party that another speaker's "my" or "our" is, in the turn of `at`.

    None if it can stay as it is.
    """
    theirs, ours = voice_of(pronoun), voice_of(at)
    if (theirs.name, theirs.addressee) == (ours.name, ours.addressee) or not ours.name:
        return None
    party = as_said(theirs.name) if pronoun.paradigm == "we" else pronoun.participant
    if party == as_said(ours.name):
        return None if pronoun.paradigm == "we" else "i"
    return "you" if party and ours.sure and party == as_said(ours.addressee) else party
