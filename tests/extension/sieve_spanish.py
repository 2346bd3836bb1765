"""A small Spanish plugin, for parsed text."""

from dataclasses import replace

from sieve.plugin import hookimpl, values

GENDERS = {"él": "m", "lo": "m", "el": "m", "un": "m", "ella": "f", "la": "f", "una": "f"}


def treebank(document, scheme, threads):
    """Each noun with its article, each name and each pronoun."""
    spans = [
        (n - (tag == "NOUN" and document.deps[n - 1] == "det"), n + 1)
        for n, tag in enumerate(document.tags)
        if tag in ("NOUN", "PROPN", "PRON")
    ]
    return replace(document, spans=spans)


@values("pronoun", "proper", "nominal")
def kind(mention):
    return {"PRON": "pronoun", "PROPN": "proper"}.get(mention.head_tag, "nominal")


def gender(mention):
    return GENDERS.get(mention.first_word) or ("f" if mention.head_word.endswith("a") else "m")


def alias(mention):
    return mention.text if mention.kind == "proper" else None


@hookimpl
def sieve_annotators():
    return [treebank]


@hookimpl
def sieve_attributes():
    return [kind, gender, alias]
