"""Replace pronouns by names, and keep the result grammatical."""

import logging
from collections.abc import Iterator

from sieve.plugin import Annotated, Mention, Replacement, Span
from sieve_english import lexicon
from sieve_english.agreement import PLURAL
from sieve_english.clitics import CLITICS, expanded
from sieve_english.language import foreign_sentences
from sieve_english.names import name_tokens
from sieve_english.syntax import dependents, governor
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
_SINGULAR_VERBS = {"are": "is", "were": "was", "have": "has", "do": "does", "go": "goes"}
_AUXILIARIES = ("aux", "aux:pass", "cop")


def names(
    clusters: list[list[Mention]], descriptions: bool, document: Annotated
) -> Iterator[Replacement]:
    """Put each entity's best name in place of its third-person pronouns and its descriptions."""
    writer = _Writer(_sources(clusters, document))
    for mention in writer.targets(descriptions):
        if mention.paradigm:
            yield from writer.pronoun(mention)
        else:
            yield writer.replacement(mention, trimmed(mention), possessive=False)


def annotations(
    clusters: list[list[Mention]], descriptions: bool, document: Annotated
) -> Iterator[Replacement]:
    """Keep the words that `names` would replace, and add the name: "she [Ada Quill]"."""
    writer = _Writer(_sources(clusters, document))
    for mention in writer.targets(descriptions):
        first, last = trimmed(mention)
        contracted = bool(mention.paradigm) and mention.next_word in CLITICS
        start, end = document.character_span((first, last + contracted))
        name = writer.name(writer.best[mention])
        name = name.upper() if in_capitals(mention) else name
        yield writer.proposal(mention, (start, end), f"{document.text[start:end]} [{name}]")


def _sources(clusters: list[list[Mention]], document: Annotated) -> dict[Mention, Mention]:
    """For each mention, the one whose words can name its entity there."""
    foreign = _not_english(document)
    best: dict[Mention, Mention] = {}
    for whole in clusters:
        if cluster := [m for m in whole if m.sentence not in foreign or m.kind == "proper"]:
            source = max(cluster, key=lambda m: (m.name_quality, not in_capitals(m)))
            best |= {mention: source for mention in cluster if can_name(source, mention)}
    return best


def _not_english(document: Annotated) -> set[int]:
    """The sentences to leave alone, which are reported."""
    found, count = foreign_sentences(document), len(document.sentences)
    if found:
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
    def __init__(self, best: dict[Mention, Mention]) -> None:
        self.best = best
        self._pronouns = {m.start: m for m in best if _is_replaceable_pronoun(m)}
        self._names: dict[Mention, str] = {}
        text = next(iter(best)).document.text if best else ""
        self.apostrophe = "’" if text.count("’") > text.count("'") else "'"

    def targets(self, descriptions: bool) -> Iterator[Mention]:
        """The mentions to replace. A pronoun inside its own entity's name is none."""
        for mention, source in self.best.items():
            if _is_replaceable_pronoun(mention):
                if mention.start not in range(*trimmed(source)) and not _identifies(mention):
                    yield mention
            elif descriptions and source.kind == "proper" and _is_description(mention):
                yield mention

    def name(self, source: Mention) -> str:
        """The name as it would stand in the middle of a sentence, its own pronouns replaced."""
        if source in self._names:
            return self._names[source]
        self._names[source] = ""
        document, (start, end) = source.document, trimmed(source)
        tokens, skipped, unquoted = document.tokens, quantifier(source), defining_quotes(source)
        counted = start < source.head and source.first_tag == "CD" and source.plural
        text, gap = ("the", True) if skipped or counted else ("", False)
        for token in range(start + skipped, end):
            gap = gap or (bool(text) and tokens[token][0] > tokens[token - 1][1])
            inner = self._pronouns.get(token)
            if inner and self.name(self.best[inner]):
                word = self._inflected(inner, _is_possessive(inner))
            elif unquoted and document.words[token] == '"':
                continue
            else:
                word = mid_sentence(source, token, token == start)
            text, gap = text + " " * gap + word, False
        self._names[source] = text
        return text

    def _inflected(self, mention: Mention, possessive: bool) -> str:
        source = self.best[mention]
        name = self.name(source)
        plural = name.endswith(("s", "S")) and source.last_tag != "NNP" and source.plural
        return name + self.apostrophe + "s" * (not plural) if possessive else name

    def replacement(self, mention: Mention, tokens: Span, possessive: bool) -> Replacement:
        text = cased(self._inflected(mention, possessive), mention.text)
        return self.proposal(mention, mention.document.character_span(tokens), text)

    def proposal(self, mention: Mention, characters: Span, text: str) -> Replacement:
        source = self.best[mention]
        return Replacement(mention, *characters, text, source, source.alias or self.name(source))

    def pronoun(self, mention: Mention) -> Iterator[Replacement]:
        document, source = mention.document, self.best[mention]
        yield self.replacement(mention, (mention.start, mention.end), _is_possessive(mention))
        singular = mention.paradigm == "they" and source.number != PLURAL and not source.plural
        verbs = _finite_verbs(mention) if singular else []
        if mention.next_word in CLITICS:
            verb = expanded(document, mention.end)
            verb = _SINGULAR_VERBS.get(verb, verb) if singular else verb
            verb = cased(verb, document.words[mention.end])
            yield self.proposal(mention, document.tokens[mention.end], " " + verb)
        for token in verbs:
            if document.lower[token] not in CLITICS:
                verb = cased(_third_singular(document.lower[token]), document.words[token])
                yield self.proposal(mention, document.tokens[token], verb)


def _is_possessive(mention: Mention) -> bool:
    forms, word = lexicon.PRONOUNS[mention.head_word], mention.head_word
    if word in (forms.determiner, "zir", "xir") and (word == forms.object or word not in forms):
        return mention.head_tag == "PRP$" or mention.role == "possessor"
    return word in (forms.determiner, forms.possessive, "zirs", "xirs")


def _finite_verbs(subject: Mention) -> list[int]:
    """The verbs that agree with a subject."""
    document, head = subject.document, governor(subject)
    if subject.role != "subject" or head < 0:
        return []
    joined = dependents(document, head, ("conj",))
    clauses = [head, *(n for n in joined if not dependents(document, n, ("nsubj", "nsubj:pass")))]
    verbs = [(dependents(document, n, _AUXILIARIES) or [n])[0] for n in clauses]
    return [n for n in verbs if document.tags[n] == "VBP" or document.lower[n] == "were"]


def _third_singular(verb: str) -> str:
    if found := _SINGULAR_VERBS.get(verb):
        return found
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "x", "z", "ch", "sh")) else "s")
