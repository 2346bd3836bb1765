"""Words, sentences, tags and noun phrases from NLTK's tokenizers, tagger and a chunk grammar."""

from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from itertools import pairwise
from typing import Any

from sieve.plugin import Document, Span, paragraph_offsets
from sieve_nltk.data import needing

GRAMMAR = r"""
BASE: {<PRP>}
      {<PDT>?<DT>?<CD|JJ.*|NN.*|HYPH>*<NN.*>}
OWNER: {<BASE><POS>}
       {<PRP\$>}
OWNED: {<OWNER><BASE>}
OF: {<BASE|OWNED><OF_WORD><BASE|OWNED>}
"""
_LONGEST = 200
"""Words in a sentence; the chunker's patterns are slow on more."""
_STRAIGHT = str.maketrans("‘’“”", "''\"\"")


@cache
def _tools() -> tuple[Any, Any, Any, Any]:
    from nltk import RegexpParser
    from nltk.tag import PerceptronTagger
    from nltk.tokenize import NLTKWordTokenizer, PunktTokenizer

    with needing("punkt_tab", "averaged_perceptron_tagger_eng"):
        return PunktTokenizer(), NLTKWordTokenizer(), PerceptronTagger(), RegexpParser(GRAMMAR)


def nltk(document: Document, scheme: str, threads: int) -> Document:
    """NLTK's tokenizers and tagger, and a chunk grammar. It gives no parse, types or genders."""
    sentences, words, tagger, chunker = _tools()
    if document.tokens is None:
        found = list(_sentences(document.text.translate(_STRAIGHT), sentences, words))
        tokens = [token for sentence in found for token in sentence]
        document = replace(document, tokens=tokens)
        starts = [document.token_span(sentence[0])[0] for sentence in found]
    else:
        starts = sorted({document.token_span(s)[0] for s in sentences.span_tokenize(document.text)})
    document = replace(document, sentence_starts=document.sentence_starts or starts)
    tagged = (tagger.tag(document.words[start:end]) for start, end in document.sentences)
    tags = document.tags or [tag for sentence in tagged for _, tag in sentence]
    spans, trees = set[Span](), []
    for start, end in document.sentences:
        leaves = [
            (n, "OF_WORD" if document.lower[n] == "of" else tags[n]) for n in range(start, end)
        ]
        parts = [chunker.parse(leaves[n : n + _LONGEST]) for n in range(0, len(leaves), _LONGEST)]
        nodes = [node for part in parts for node in part]
        spans.update(_mentions(nodes))
        trees.append(f"(S {' '.join(_brackets(node, tags) for node in nodes)})")
    chosen = sorted(spans) if document.spans is None else document.spans
    labels = {"confidence": [1.0] * len(chosen)}
    return replace(document, tags=tags, trees=document.trees or trees, spans=chosen, labels=labels)


def _sentences(text: str, sentences: Any, words: Any) -> Iterator[list[Span]]:
    for start, end in pairwise([*paragraph_offsets(text), len(text)]):
        for first, last in sentences.span_tokenize(text[start:end]):
            shift = start + first
            spans = words.span_tokenize(text[shift : start + last])
            if tokens := [(shift + a, shift + b) for a, b in spans]:
                yield tokens


def _mentions(nodes: list[Any]) -> Iterator[Span]:
    """Each phrase, its possessors and its "of" phrase."""
    for node in (node for node in nodes if not isinstance(node, tuple)):
        owners = node.subtrees(lambda tree: tree.label() == "OWNER")
        for phrase in [node, *owners, *(node[-1:] if node.label() == "OF" else [])]:
            yield phrase.leaves()[0][0], phrase.leaves()[-1][0] + 1


def _brackets(node: Any, tags: list[str]) -> str:
    if isinstance(node, tuple):
        return f"({tags[node[0]].replace('(', '-LRB-').replace(')', '-RRB-')} word)"
    children = [_brackets(child, tags) for child in node]
    return (
        f"(NP {children[0]} {children[1][4:-1]})"
        if node.label() == "OWNED"
        else f"(NP {' '.join(children)})"
    )
