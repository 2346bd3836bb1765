"""Head finders."""

from functools import lru_cache
from typing import Any

from sieve.plugin import Annotated, SieveError

_NOMINAL = ("NN", "PRP", "CD")
_NEVER = frozenset("punct case det cc mark".split())
_PHRASE_HEADS = {
    "VP": ("VB", "VP", "MD"),
    "S": ("VP", "S"),
    "SBAR": ("S",),
    "PP": ("NP", "S"),
    "ADJP": ("JJ", "ADJP"),
}


def before_preposition(document: Annotated, start: int, end: int) -> int:
    """The last noun before the first preposition: "the *president* of the club"."""
    tags, head = document.tags, None
    for token in range(start, end):
        if head is not None and tags[token] in ("IN", "TO", ",", "WDT", "WP", "-LRB-"):
            break
        if tags[token].startswith(_NOMINAL):
            head = token
    return end - 1 if head is None else head


def dependency(document: Annotated, start: int, end: int) -> int:
    """The token whose own head lies outside the mention; `before_preposition` without a parse."""
    if end - start == 1:
        return start
    heads, deps = document.heads, document.deps
    if not heads or not deps:
        return before_preposition(document, start, end)
    tops = [n for n in range(start, end) if not start <= heads[n] < end and deps[n] not in _NEVER]
    if len(tops) == 1:
        return tops[0]
    tags = document.tags
    if len(tops) > 1 and tags[tops[1]] == "NNP" and tags[tops[0]][:2] == "NN":
        job, name = tops[:2]  # In "coach Al Roe", a parser may give both the same governor.
        if name == job + 1 and heads[job] == heads[name] >= 0:
            return name
    guess = before_preposition(document, start, end)
    return guess if guess in tops else next((n for n in tops if tags[n][:2] == "NN"), guess)


def tree_rules(document: Annotated, start: int, end: int) -> int:
    """Head rules over the lowest phrase that holds the mention, in the input's or NLTK's trees."""
    if not document.trees:
        raise SieveError("head finder tree_rules needs trees: give --trees, or use annotator nltk")
    sentence = document.sentence_of[start]
    offset, stop = document.sentences[sentence]
    node = _tree(document.trees[sentence])
    while not isinstance(node[0], str):
        parts = []
        for child in node:
            size = len(child.leaves())
            if offset < min(end, stop) and offset + size > start:
                parts.append((child.label().split("-")[0], child, offset))
            offset += size
        _, node, offset = parts[_head_child(node.label().split("-")[0], [p[0] for p in parts])]
    return int(offset)


@lru_cache(maxsize=64)
def _tree(brackets: str) -> Any:
    from nltk import Tree

    return Tree.fromstring(brackets)


def _head_child(parent: str, labels: list[str]) -> int:
    for wanted in _PHRASE_HEADS.get(parent, ()):
        for index, label in enumerate(labels):
            if label.startswith(wanted):
                return index
    first_conjunct = labels.index("CC") if "CC" in labels[1:] else len(labels)
    nouns = [n for n, label in enumerate(labels[:first_conjunct]) if label.startswith("NN")]
    phrases = [n for n, label in enumerate(labels) if label in ("NP", "NML", "NX")]
    others = [n for n, label in enumerate(labels) if label.isalpha() and label != "POS"]
    return (nouns[-1:] or phrases[:1] or others[-1:] or [len(labels) - 1])[0]
