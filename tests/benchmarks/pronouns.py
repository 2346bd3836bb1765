"""Measure pronouns that only meaning or singular "they" makes hard. Prints a Markdown table.

Usage: python tests/benchmarks/pronouns.py CORPORA RULESET...
"""

import sys
from pathlib import Path

import sieve
from sieve.plugin import read_samples
from sieve_encoder.training.examples import Builder
from sieve_encoder.training.gender import use_pronouns
from sieve_encoder.training.winogrande import problems
from sieve_english.lexicon import PRONOUNS
from sieve_formats.gap import cluster_of, names


def with_they(sample):
    """A WinoBias sentence with "they" for "he" or "she", its pronoun, and its person."""
    question = sample.question
    builder = Builder(sample.document).add("", "", [[question.pronoun], [question.person]])
    example = builder.example
    for old in "he", "she":
        use_pronouns(example, old, "they")
    text, starts, ends = "", [], []
    for form, gap in zip(example.atoms.forms, example.atoms.gaps, strict=True):
        text += " " * bool(gap and text)
        starts.append(len(text))
        text += form
        ends.append(len(text))
    marked = sorted(example.layers[0].mentions, key=lambda mention: mention.chain)
    return text, *((starts[mention.start], ends[mention.end - 1]) for mention in marked)


def linked(resolver, text, pronoun, meant):
    """Whether the pronoun's cluster holds one of the spans `meant`, and no other phrase."""
    others = [m for m in cluster_of(resolver(text), pronoun) if m.text.lower() not in PRONOUNS]
    return bool(others) and all(any(names(m, span) for span in meant) for m in others)


def scores(corpora, ruleset):
    resolver, found = sieve.load(ruleset), []
    for kind in 1, 2:
        # The pro and anti sets differ only in their pronouns, so one of them is enough.
        path = corpora / f"winobias/dev/pro_stereotyped_type{kind}.txt.dev"
        changed = map(with_they, read_samples([path], "winobias"))
        found.append([linked(resolver, text, they, [person]) for text, they, person in changed])
    found.append([linked(resolver, p.text, p.pronoun, p.right) for p in problems(corpora, "dev")])
    return [f"{100 * sum(rights) / len(rights):.1f}" for rights in found]


if __name__ == "__main__":
    from speed import table

    rows = [(f"`{name}`", *scores(Path(sys.argv[1]), name)) for name in sys.argv[2:]]
    table(["Ruleset", "Type 1, they", "Type 2, they", "WinoGrande"], rows)
