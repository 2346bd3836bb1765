"""Helpers for testing plugins and rulesets with pytest."""

import os
import re
from typing import Any

from sieve.data.document import Document, Span
from sieve.extension.registry import Registry, installed
from sieve.resolver import Resolver, load
from sieve.ruleset.examples import Example, examples
from sieve.ruleset.extending import Draft
from sieve.ruleset.loading import Ruleset

_WORD = re.compile(r"(\[*)(.+?)/([^/\]]+)(?:/(\d+)/([\w:]+))?((?:\](?:[a-z]+(?::[a-z]+)?)?)*)")


def annotated(*sentences: str) -> Document:
    """A document with fixed annotations, so that a test doesn't depend on the encoder.

    A word is `word/TAG` or `word/TAG/head/dep`, heads counting from 1 in their sentence. A mention
    stands in brackets, with its `type` or `type:gender` after them: `[Ada/NNP]person:female`.
    """
    words: list[list[str]] = []
    tags, heads, deps, opened = list[str](), list[int](), list[str](), list[int]()
    mentions: dict[Span, str] = {}
    for sentence in sentences:
        words.append([])
        first = len(tags)
        for item in sentence.split():
            if not (match := _WORD.fullmatch(item)):
                raise ValueError(f"expected word/TAG or word/TAG/head/dep, found {item!r}")
            opens, word, tag, head, dep, closes = match.groups()
            opened += [len(tags)] * len(opens)
            words[-1].append(word)
            tags.append(tag)
            heads.append(first + int(head) - 1 if head and int(head) else -1)
            deps.append(dep or "dep")
            mentions |= {(opened.pop(), len(tags)): label for label in closes.split("]")[1:]}
    document = Document.from_words(words)
    document.tags, document.spans = tags, sorted(mentions)
    if max(heads) >= 0:
        document.heads, document.deps = heads, deps
    labels = [mentions[span].partition(":") for span in document.spans]
    document.labels = {"type": [x[0] or None for x in labels], "gender": [x[2] for x in labels]}
    return document


def resolver(ruleset: dict[str, Any], **plugins: object) -> Resolver:
    """A resolver for a ruleset given as a dict; `plugins` are modules that aren't installed."""
    if "extends" in ruleset:
        return load(ruleset["extends"], plugins=plugins).changed(ruleset)
    registry = Registry(plugins) if plugins else installed()
    return Resolver(Ruleset.of(Draft("test"), registry).extended(ruleset, registry), registry)


def clusters(ruleset: dict[str, Any], text: str | Document, **plugins: object) -> list[list[str]]:
    """The text of each cluster's mentions."""
    result = resolver(ruleset, **plugins)(text)
    return [[mention.text for mention in cluster.mentions] for cluster in result.clusters]


def assert_resolves(used: Resolver, marked: str) -> None:
    """Fail unless the links are as marked: `[Ada]1 lost [her]1 key.`"""
    example = Example.parse(marked)
    if faults := example.faults(used(example.text)):
        raise AssertionError("\n".join([example.text, *faults]))


def assert_examples(ruleset: str | os.PathLike[str]) -> None:
    """Fail unless a ruleset has examples, and all of them hold."""
    used = load(ruleset)
    source = used.ruleset.sources[-1]
    if not examples(source):
        raise AssertionError(f"{ruleset} has no examples")
    for marked in source.data["examples"]:
        assert_resolves(used, marked)
