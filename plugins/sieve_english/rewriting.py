"""Replace pronouns by names, and keep the result grammatical."""

import logging
from collections.abc import Iterator

from sieve.plugin import Annotated, Mention, Replacement, Span
from sieve_english import lexicon, parties
from sieve_english.agreement import PLURAL
from sieve_english.clitics import CLITICS, expanded
from sieve_english.language import foreign_sentences
from sieve_english.names import name_tokens
from sieve_english.speakers import as_said, voice_of
from sieve_english.syntax import dependents
from sieve_english.transcripts import new_turn
from sieve_english.verbs import IRREGULAR, finite_verbs, third_singular
from sieve_english.voices import Voice
from sieve_english.wording import (
    can_name,
    cased,
    defining_quotes,
    in_capitals,
    mid_sentence,
    quantifier,
)

_ASIDES = lexicon.words("appos acl acl:relcl parataxis advcl advcl:relcl dep")
_BREAKS = lexicon.words("( [ -- — – : who which whom whose where")
_EDGES = lexicon.words(", . ; : * _ 's -")


def names(
    clusters: list[list[Mention]],
    descriptions: bool,
    document: Annotated,
    *,
    speakers: bool = False,
) -> Iterator[Replacement]:
    """Put each entity's best name in place of its third-person pronouns and its descriptions.

    With `speakers`, also the parties' names in place of a transcript's "I" and "you".
    """
    writer = _Writer(_sources(clusters, document), document, speakers)
    for mention, name in _parties(clusters) if speakers else ():
        yield from writer.party(mention, name)
    for mention in writer.targets(descriptions):
        if mention.paradigm:
            yield from writer.pronoun(mention)
        else:
            yield writer.replacement(mention, trimmed(mention), possessive=False)


def annotations(
    clusters: list[list[Mention]],
    descriptions: bool,
    document: Annotated,
    *,
    speakers: bool = False,
) -> Iterator[Replacement]:
    """Keep the words that `names` would replace, and add the name: "she [Ada Quill]"."""
    writer = _Writer(_sources(clusters, document), document, speakers)
    for mention, name in _parties(clusters) if speakers else ():
        yield Replacement(mention, *_with_name(mention, name), None, name)
    for mention in writer.targets(descriptions):
        name = writer.name(writer.best[mention], mention)
        start, end, text = _with_name(mention, name.upper() if in_capitals(mention) else name)
        yield writer.proposal(mention, (start, end), text)


def _with_name(mention: Mention, name: str) -> tuple[int, int, str]:
    first, last = trimmed(mention)
    contracted = bool(mention.paradigm) and mention.next_word in CLITICS
    start, end = mention.document.character_span((first, last + contracted))
    return start, end, f"{mention.document.text[start:end]} [{name}]"


def _sources(clusters: list[list[Mention]], document: Annotated) -> dict[Mention, Mention]:
    """For each mention, the one whose words can name its entity there."""
    foreign = _not_english(document)
    best: dict[Mention, Mention] = {}
    for whole in clusters:
        if cluster := [m for m in whole if m.sentence not in foreign or m.kind == "proper"]:
            source = max(cluster, key=lambda m: (m.name_quality, not in_capitals(m)))
            called = source.cluster.called
            best |= {mention: source for mention in cluster if called or can_name(source, mention)}
    return best


def _not_english(document: Annotated) -> set[int]:
    """The sentences to leave alone, which are reported."""
    found, count = foreign_sentences(document), len(document.sentences)
    if (latest := new_turn(document)) is not None:
        if found and document.character_span(document.sentences[found[-1]])[0] >= latest:
            logging.getLogger("sieve").warning("a turn's sentences that are not English stay")
    elif found:
        subject = f"document {document.id!r}" if document.id else "the text"
        if len(found) == count:
            message = f"{subject} is not English, and is left as it is"
        else:
            start, _ = document.character_span(document.sentences[found[0]])
            line = document.text.count("\n", 0, start) + 1
            message = (
                f"{subject} is partly not English: {len(found)} of its {count} sentences "
                f"left as written, the first on line {line}"
            )
        logging.getLogger("sieve").warning(message)
    return set(found)


def _is_replaceable_pronoun(mention: Mention) -> bool:
    """Reflexives, tag questions and "he or she" are grammatical only as pronouns."""
    if mention.paradigm not in lexicon.PRONOUNS or mention.person != "third" or mention.reflexive:
        return False
    before = mention.document.lower[max(mention.start - 3, 0) : mention.start]
    tagged = mention.next_word == "?" and "," in before[:-1]
    tagged = tagged and (before[-1] == "n't" or mention.previous_tag in ("MD", "VBZ", "VBD", "VBP"))
    return mention.end - mention.start == 1 and not tagged and not _is_paired(mention)


def _is_paired(pronoun: Mention) -> bool:
    lower, at = pronoun.document.lower, pronoun.start
    for joiner, other in (at + 1, at + 2), (at - 1, at - 2):
        if 0 <= other < len(lower) and lower[joiner] in ("or", "/"):
            forms = lexicon.PRONOUNS.get(lower[other])
            if forms and {forms.subject, pronoun.paradigm} == {"he", "she"}:
                return True
    return False


def _identifies(pronoun: Mention) -> bool:
    """Whether it is the "it" of "It was Aunt Miriam", which stands for no phrase."""
    if pronoun.head_word != "it" or pronoun.next_word not in ("is", "was", "'s"):
        return False
    following = pronoun.peers[pronoun.index + 1 : pronoun.index + 4]
    after = pronoun.end + 1 + (pronoun.document.tags[pronoun.end + 1 : pronoun.end + 2] == ["RB"])
    return any(m.start == after and m.name and m.last_tag != "POS" for m in following)


def _is_description(mention: Mention) -> bool:
    standing = mention.role not in ("apposition", "predicate", "vocative", "compound")
    return standing and mention.definiteness in ("definite", "demonstrative")


def trimmed(mention: Mention) -> Span:
    """The mention's tokens without apposition, relative clause, parenthesis or `'s`."""
    document, start, end = mention.document, mention.start, mention.end
    lower = document.lower
    if mention.name:
        return name_tokens(mention)
    last = mention.head
    if mention.coordination:
        last = max([last, *(n for n in dependents(document, last, ("conj",)) if n < end)])
    for aside in dependents(document, last, _ASIDES):
        while document.children[aside] and last < document.children[aside][0] < aside:
            aside = document.children[aside][0]
        if aside > last:
            end = min(end, aside)
    end = next((n for n in range(last + 1, end) if lower[n] in _BREAKS or lower[n] == ","), end)
    unopened = "'" not in lower[start : end - 1]
    while end - 1 > last and (lower[end - 1] in _EDGES or (lower[end - 1] == "'" and unopened)):
        end -= 1
    return start, end


class _Writer:
    def __init__(self, best: dict[Mention, Mention], document: Annotated, speakers: bool) -> None:
        self.best, self._speakers = best, speakers
        self._pronouns = {m.start: m for m in best if _is_replaceable_pronoun(m)}
        self._names: dict[tuple[Mention, Voice], str] = {}
        text = document.text
        self.apostrophe = "’" if text.count("’") > text.count("'") else "'"

    def targets(self, descriptions: bool) -> Iterator[Mention]:
        """The mentions to replace. A pronoun inside its own entity's name is none."""
        for mention, source in self.best.items():
            if _is_replaceable_pronoun(mention):
                inside = mention.start in range(*trimmed(source)) and not source.cluster.called
                if not inside and not _identifies(mention):
                    yield mention
            elif descriptions and source.kind == "proper" and _is_description(mention):
                yield mention

    def name(self, source: Mention, at: Mention) -> str:
        """The name as it would stand in the middle of `at`'s sentence, its pronouns replaced."""
        if called := source.cluster.called:
            return called
        if (key := (source, voice_of(at))) in self._names:
            return self._names[key]
        self._names[key] = ""
        document, (start, end) = source.document, trimmed(source)
        tokens, skipped, unquoted = document.tokens, quantifier(source), defining_quotes(source)
        counted = start < source.head and source.first_tag == "CD" and source.plural
        text, gap = ("the", True) if skipped or counted else ("", False)
        for token in range(start + skipped, end):
            gap = gap or (bool(text) and tokens[token][0] > tokens[token - 1][1])
            inner = self._pronouns.get(token)
            if inner and self.name(self.best[inner], at):
                word = self._inflected(inner, _is_possessive(inner), at)
            elif turned := self._turned(source.peers.by_head.get(token), at):
                word = turned
            elif unquoted and document.words[token] == '"':
                continue
            else:
                word = mid_sentence(source, token, token == start)
            text, gap = text + " " * gap + word, False
        self._names[key] = text
        return text

    def _turned(self, inner: Mention | None, at: Mention) -> str | None:
        """In a transcript, one party's "my brother" is the other's "your brother"."""
        if not inner or inner.paradigm not in ("i", "you", "we") or inner.role == "subject":
            return None
        possessive, party = (
            _is_possessive(inner),
            parties.party_of(inner) if self._speakers else None,
        )
        party = party or parties.heard_as(inner, at)
        if party in ("i", "you") and not self._speakers:
            forms = lexicon.PRONOUNS[party]
            standing = forms.determiner if inner.head_tag == "PRP$" else forms.possessive
            return standing if possessive else forms.object
        if party in ("i", "you"):
            party = as_said(voice_of(at).name if party == "i" else voice_of(at).addressee)
        return party and parties.called(party, at) + f"{self.apostrophe}s" * possessive

    def _inflected(self, mention: Mention, possessive: bool, at: Mention) -> str:
        source = self.best[mention]
        name = self.name(source, at)
        plural = name.endswith(("s", "S")) and source.last_tag != "NNP" and source.plural
        return name + self.apostrophe + "s" * (not plural) if possessive else name

    def replacement(self, mention: Mention, tokens: Span, possessive: bool) -> Replacement:
        text = cased(self._inflected(mention, possessive, mention), mention.text)
        return self.proposal(mention, mention.document.character_span(tokens), text)

    def proposal(self, mention: Mention, characters: Span, text: str) -> Replacement:
        source = self.best[mention]
        name = source.cluster.called or source.alias or self.name(source, mention)
        return Replacement(mention, *characters, text, source, name)

    def pronoun(self, mention: Mention) -> Iterator[Replacement]:
        source = self.best[mention]
        made = self.replacement(mention, (mention.start, mention.end), _is_possessive(mention))
        singular = mention.paradigm == "they" and source.number != PLURAL and not source.plural
        yield made
        yield from _verbs(made, singular)

    def party(self, mention: Mention, name: str) -> Iterator[Replacement]:
        """A name in place of "I" or "you"."""
        text = name + f"{self.apostrophe}s" * _is_possessive(mention)
        if mention.reflexive:
            text = parties.reflexive_for(mention)
        start, _ = mention.document.sentences[mention.sentence]
        opens = not any(word.isalnum() for word in mention.document.words[start : mention.start])
        if opens and text.islower() and name.replace(" ", "").isalpha():
            text = text[0].upper() + text[1:]
        made = Replacement(mention, *mention.span, text, None, name)
        yield made
        yield from _verbs(made, not mention.reflexive)


def _verbs(subject: Replacement, singular: bool) -> Iterator[Replacement]:
    """Spell out the contraction after a replaced pronoun, and make its verbs `singular`."""
    mention = subject.mention
    document = mention.document

    def change(first: int, last: int, word: str, gap: str = "") -> Replacement:
        start, end = document.character_span((first, last + 1))
        return subject._replace(start=start, end=end, text=gap + cased(word, document.words[first]))

    if mention.next_word in CLITICS:
        verb = expanded(document, mention.end)
        yield change(mention.end, mention.end, IRREGULAR.get(verb, verb) if singular else verb, " ")
    for token in finite_verbs(mention) if singular else ():
        verb = document.lower[token]
        if document.lower[token : token + 2] == ["wan", "na"]:
            yield change(token, token + 1, "wants to")
        elif verb not in CLITICS and third_singular(verb) != verb:
            yield change(token, token, third_singular(verb))


def _parties(clusters: list[list[Mention]]) -> Iterator[tuple[Mention, str]]:
    """Each "I" and "you" of a transcript that stands for one party, with that party's name.

    A reflexive counts only after its subject: "Help yourself" has none.
    """
    mentions = clusters[0][0].peers if clusters else ()
    subjects: set[tuple[int, str]] = set()
    for mention in mentions:
        party = parties.party_of(mention) if mention.length == 1 else None
        if party and not parties.is_fixed(mention):
            if not mention.reflexive:
                subjects.add((mention.sentence, party))
            if (mention.sentence, party) in subjects:
                yield mention, mention.cluster.called or parties.called(party, mention)


def _is_possessive(mention: Mention) -> bool:
    forms, word = lexicon.PRONOUNS[mention.head_word], mention.head_word
    if word in (forms.determiner, "zir", "xir") and (word == forms.object or word not in forms):
        return mention.head_tag == "PRP$" or mention.role == "possessor"
    return word in (forms.determiner, forms.possessive, "zirs", "xirs")
