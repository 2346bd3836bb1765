"""NLTK as a plugin: an annotator with no neural model, and WordNet. NLTK loads on first use."""

from sieve.plugin import Functions, hookimpl
from sieve_nltk.annotator import nltk
from sieve_nltk.wordnet import hypernym, synonym


@hookimpl
def sieve_annotators() -> Functions:
    return [nltk]


@hookimpl
def sieve_matchers() -> Functions:
    return [synonym, hypernym]
