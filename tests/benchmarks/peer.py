"""Resolve a text with xrenner on spaCy's small model: the fastest rule system that runs here."""

import sys
from pathlib import Path

import spacy
from xrenner import Xrenner


def table(parsed):
    """spaCy's parse in the ten columns that xrenner reads."""
    lines = []
    for sentence in parsed.sents:
        for token in sentence:
            head = 0 if token.head.i == token.i else token.head.i - sentence.start + 1
            word, tag = token.text.strip() or "_", token.tag_
            row = [token.i - sentence.start + 1, word, token.lemma_.strip() or "_", tag, tag]
            lines.append("\t".join(map(str, [*row, "_", head, token.dep_.lower(), "_", "_"])))
        lines.append("")
    return "\n".join(lines) + "\n"


def main():
    """A text a line. xrenner has no use for spaCy's named entities, so they are switched off."""
    nlp = spacy.load("en_core_web_sm", disable=["ner"])
    resolver = Xrenner(rule_based=True, no_seq=True)
    resolver.lex.filters["force_single_type_chains"] = False  # Else it crashes.
    for parsed in nlp.pipe(Path(sys.argv[1]).read_text("utf-8").splitlines(), batch_size=4):
        print(resolver.analyze(table(parsed), "conll"))


if __name__ == "__main__":
    main()
