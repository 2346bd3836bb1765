"""Small annotated documents, and a plugin that shows what rules make of them."""

import gzip
import json
import re
import sys
from dataclasses import replace
from functools import cache

import numpy as np

from sieve import Turn
from sieve.plugin import hookimpl
from sieve.testing import annotated, resolver

_TAGS = {
    word: tag
    for tag, words in {
        "DT": "the a an this that those every no",
        "PRP": "i me we you he him she it they them xe xem himself herself",
        "PRP$": "my your his her their",
        "IN": "of in to at by with because",
        "JJ": "old new same",
        "CC": "and",
        "POS": "'s",
        "WP": "who",
        "CD": "two 1901",
        "VBD": "met saw said told left ran sat lost came was",
        "VBP": "am win like",
        "VBZ": "is",
        ",": ",",
        ".": ". ? !",
        ":": ":",
        "``": '"',
    }.items()
    for word in words.split()
}
_WORD = re.compile(r"(\[*)([^/\]]+)(/[A-Z$]+)?(/\d+/[\w:]+?)?((?:\].*)?)")
_SHORT = {"]p": "]person", "]m": "]person:male", "]f": "]person:female"}
_seen = []


def _spelt_out(item):
    opens, word, tag, parse, closes = _WORD.fullmatch(item).groups("")
    noun = "NNP" if word[0].isupper() else "NNS" if word[-1] == "s" else "NN"
    closes = re.sub(r"\][pmf]\b", lambda short: _SHORT[short[0]], closes)
    return f"{opens}{word}{tag or '/' + _TAGS.get(word.lower(), noun)}{parse}{closes}"


def document(text, speakers=(), trees=None, **labels):
    """`sieve.testing.annotated`, in brief.

    `|` ends a sentence, and `||` a paragraph. A plain tag may be left out. The labels `p`, `m` and
    `f` are a person, a man and a woman. `speakers` has one for each sentence.
    """
    parts = re.split(r" (\|\|?) ", text)
    made = annotated(*(" ".join(map(_spelt_out, part.split())) for part in parts[::2]))
    written, tokens = "", []
    for (start, end), gap in zip(made.sentences, ["", *parts[1::2]], strict=True):
        written += "\n\n" * (gap == "||")
        for word in made.words[start:end]:
            tokens.append((len(written), len(written) + len(word)))
            written += word + " "
    turns = [
        Turn(tokens[start][0], tokens[end - 1][1], speaker)
        for (start, end), speaker in zip(made.sentences, speakers, strict=False)
    ]
    changes = {"turns": turns, "trees": trees, "labels": made.labels | labels}
    return replace(made, text=written, tokens=tokens, **changes)


def each_mention(anaphor, antecedent):
    """Notes the document's mentions."""
    _seen.append(anaphor.peers)
    return False


def each_candidate(anaphor, candidates, previous):
    """Notes the candidates, and takes none."""
    _seen.extend((anaphor, candidate) for candidate in candidates)


def each_pair(pairs):
    """Notes the pairs."""
    _seen.append(pairs)
    return np.ones(len(pairs), bool)


@hookimpl
def sieve_matchers():
    return [each_mention]


@hookimpl
def sieve_selectors():
    return [each_candidate]


@hookimpl
def sieve_features():
    return [each_pair]


@cache
def _probing():
    return resolver({}, probing=sys.modules[__name__])


def _noted(text, last, passes=(), **ruleset):
    _seen.clear()
    _probing().changed({**ruleset, "passes": [*passes, {"name": "probe", **last}]})(text)
    return list(_seen)


def mentions(text, /, **ruleset):
    """The mentions, of which there must be two."""
    return _noted(text, {"match": ["each_mention"]}, **ruleset)[0]


def matches(matcher, text, **ruleset):
    """Every anaphor and antecedent of which a matcher holds."""
    return _noted(text, {"match": [matcher], "select": "each_candidate"}, **ruleset)


def model(folder, **weights):
    """The path of a model with one weight for each feature."""
    features = [{"atoms": [n], "values": [[0]], "weights": [w]} for n, w in weights.items()]
    atoms = {name: [""] for name in weights}
    data = {"format": "sieve-model", "version": 1, "atoms": atoms, "features": features}
    path = folder / "test.model"
    path.write_bytes(gzip.compress(json.dumps(data).encode()))
    return str(path)


def pairs(text, folder, **ruleset):
    """What a feature is given: each mention with those before it and those of its sentence."""
    rank = {"features": ["each_pair"], "model": model(folder, each_pair=0.5)}
    return _noted(text, {"rank": rank, "window": {"ahead": 0}}, **ruleset)[0]


def name_of(spec):
    """The rule that YAML calls for."""
    return spec if isinstance(spec, str) else next(iter(spec))


def table(*rows):
    """Rows of a rule, a text, what is expected and, if any, settings."""
    return [(*row, {})[:4] for row in rows]


def split_settings(text, settings):
    """A row's document, and the rest of its settings, which are a ruleset's."""
    given = dict(settings)
    return document(text, **given.pop("document", {})), given
