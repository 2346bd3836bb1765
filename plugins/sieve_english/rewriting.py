"""Replace pronouns by names, and keep the result grammatical."""

import logging
from collections.abc import Iterator

from sieve.plugin import Annotated, Mention, Replacement, Span
from sieve_english import lexicon
from sieve_english.agreement import PLURAL
from sieve_english.language import foreign_sentences
from sieve_english.names import name_tokens
from sieve_english.syntax import dependents, governor

_ASIDES = lexicon.words("appos acl acl:relcl parataxis advcl advcl:relcl dep")
_BREAKS = lexicon.words("( [ -- — – : who which whom whose where")
_EDGES = lexicon.words(", . ; : * _ 's -")
_CLITICS = {"'ll": "will", "'re": "are", "'ve": "have", "'s": "is", "'d": "would"}
_SINGULAR_VERBS = {"are": "is", "were": "was", "have": "has", "do": "does", "go": "goes"}
_AUXILIARIES = ("aux", "aux:pass", "cop")


def names(
    clusters: list[list[Mention]], descriptions: bool, document: Annotated
) -> Iterator[Replacement]:
    """Put each entity's best name in place of its third-person pronouns and its descriptions."""
    foreign = _not_english(document)
    best: dict[Mention, Mention] = {}
    for whole in clusters:
        cluster = [m for m in whole if m.sentence not in foreign or m.kind == "proper"]
        if not cluster:
            continue
        source = max(cluster, key=lambda mention: (mention.name_quality, not _in_capitals(mention)))
        if source.name_quality and source.definiteness not in ("quantified", "verb"):
            best |= dict.fromkeys(cluster, source)
    writer = _Writer(best)
    for mention, source in best.items():
        if _is_replaceable_pronoun(mention):
            yield from writer.pronoun(mention)
        elif descriptions and source.kind == "proper" and _is_description(mention):
            yield writer.replacement(mention, trimmed(mention), possessive=False)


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


def _in_capitals(mention: Mention) -> bool:
    """Whether it is in capitals because its text is, unlike "NASA" in "NASA agreed"."""
    if not mention.text.isupper():
        return False
    start, end = mention.document.sentences[mention.sentence]
    near = mention.document.words[max(mention.start - 2, start) : min(mention.end + 2, end)]
    return bool(mention.paradigm) or " ".join(near).isupper()


def _cased(text: str, like: str) -> str:
    """The text in capitals, or with a first capital, if what it replaces is so."""
    if like.isupper():
        return text.upper()
    return text[0].upper() + text[1:] if like[0].isupper() else text


def _is_replaceable_pronoun(mention: Mention) -> bool:
    """Reflexives and tag questions are grammatical only as pronouns."""
    if mention.paradigm not in lexicon.PRONOUNS or mention.person != "third" or mention.reflexive:
        return False
    before = mention.document.lower[max(mention.start - 3, 0) : mention.start]
    tagged = mention.next_word == "?" and "," in before[:-1]
    tagged = tagged and (before[-1] == "n't" or mention.previous_tag in ("MD", "VBZ", "VBD", "VBP"))
    return mention.end - mention.start == 1 and not tagged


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

    def name(self, source: Mention) -> str:
        """The name as it would stand in the middle of a sentence, its own pronouns replaced."""
        if source in self._names:
            return self._names[source]
        self._names[source] = ""
        document, (start, end) = source.document, trimmed(source)
        tokens, text = document.tokens, ""
        for token in range(start, end):
            word = document.text[slice(*tokens[token])]
            inner = self._pronouns.get(token)
            if inner and self.name(self.best[inner]):
                word = self._inflected(inner, _is_possessive(inner))
            elif token == start and word.lower() in ("a", "an") and source.kind != "proper":
                word = "the"
            elif (token == start and _capital_by_position(document, token)) or (
                _in_capitals(source) and not document.tags[token].startswith("NNP")
            ):
                word = word.lower()
            if token == start < source.head and source.first_tag == "CD" and source.plural:
                word = f"the {word}"
            text += " " * (token > start and tokens[token][0] > tokens[token - 1][1]) + word
        self._names[source] = text
        return text

    def _inflected(self, mention: Mention, possessive: bool) -> str:
        source = self.best[mention]
        name = self.name(source)
        plural = name.endswith(("s", "S")) and source.last_tag != "NNP" and source.plural
        return name + self.apostrophe + "s" * (not plural) if possessive else name

    def replacement(self, mention: Mention, tokens: Span, possessive: bool) -> Replacement:
        text = _cased(self._inflected(mention, possessive), mention.text)
        return Replacement(mention, *mention.document.character_span(tokens), text)

    def pronoun(self, mention: Mention) -> Iterator[Replacement]:
        document, source = mention.document, self.best[mention]
        start, end = trimmed(source)
        if start <= mention.start < end:
            return
        yield self.replacement(mention, (mention.start, mention.end), _is_possessive(mention))
        singular = mention.paradigm == "they" and source.number != PLURAL and not source.plural
        verbs = _finite_verbs(mention) if singular else []
        if mention.next_word in _CLITICS:
            verb = _expanded(document, mention.end)
            verb = _SINGULAR_VERBS.get(verb, verb) if singular else verb
            verb = _cased(verb, document.words[mention.end])
            yield Replacement(mention, *document.tokens[mention.end], " " + verb)
        for token in verbs:
            if document.lower[token] not in _CLITICS:
                verb = _cased(_third_singular(document.lower[token]), document.words[token])
                yield Replacement(mention, *document.tokens[token], verb)


def _capital_by_position(document: Annotated, token: int) -> bool:
    word, tag = document.words[token], document.tags[token]
    if word == "The":
        return token == 0 or not document.words[token - 1].isalnum()
    adjective_of_name = tag == "JJ" and (word.lower() in lexicon.DEMONYMS or word.endswith("an"))
    return word.istitle() and word != "I" and not tag.startswith("NNP") and not adjective_of_name


def _is_possessive(mention: Mention) -> bool:
    forms, word = lexicon.PRONOUNS[mention.head_word], mention.head_word
    if word in (forms.determiner, "zir", "xir") and (word == forms.object or word not in forms):
        return mention.head_tag == "PRP$" or mention.role == "possessor"
    return word in (forms.determiner, forms.possessive, "zirs", "xirs")


def _expanded(document: Annotated, clitic: int) -> str:
    word, tags = document.lower[clitic], document.tags
    after = (n for n in range(clitic + 1, min(clitic + 4, len(tags))) if tags[n] != "RB")
    verb = next(after, clitic)
    participle = tags[verb] in ("VBN", "VBD") and verb != clitic
    if word == "'d" and (participle or "better" in document.lower[clitic + 1 : clitic + 2]):
        return "had"
    passive = document.deps and document.deps[clitic] in ("aux:pass", "cop")
    perfect = document.lower[verb] in ("been", "got") or (participle and not passive)
    return "has" if word == "'s" and perfect else _CLITICS[word]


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
