"""Count the English passages that `rewrite` would refuse as foreign. Prints a Markdown table.

Usage: python tests/benchmarks/language.py CORPORA
       python tests/benchmarks/language.py CORPORA --words > plugins/sieve_english/words.txt

The word list comes from unlabelled and training text, and the counts from the dev sets.
"""

import json
import lzma
import re
import sys
from collections import Counter
from itertools import pairwise
from pathlib import Path

from speed import table

from sieve import Document
from sieve.batch import inputs
from sieve.extension.registry import installed
from sieve_english.language import SHARED, foreign_sentences, stems

DEV = "gum/dev", "litbank/dev/conll", "wikicoref/dev", "ud-ewt/dev"


def print_words(corpora):
    """The words that three texts have in lower case, and short ones that ten have."""
    texts = [
        json.loads(line)["text"]
        for path in sorted(corpora.glob("raw-text/*.xz"))
        for line in lzma.decompress(path.read_bytes()).splitlines()
    ]
    texts += [path.read_text("utf-8") for path in corpora.glob("pdnc/train/**/*.txt")]
    counts = Counter(w for text in texts for w in set(re.findall(r"(?<![\w'’])[a-z]{2,}\b", text)))
    kept = {w for w, count in counts.items() if count >= (3 if len(w) > 4 else 10)} - SHARED
    print(*sorted(word for word in kept if kept.isdisjoint(stems(word))), sep="\n")


def row(corpora, folder):
    samples = inputs.samples(inputs.find([corpora / folder], installed()), installed())
    documents = [sample.document for sample in samples]
    alone, paragraphs, within = [], [], []
    for document in documents:
        sentences = [document.words[start:end] for start, end in document.sentences]
        alone += [bool(foreign_sentences(Document.from_words([s]))) for s in sentences]
        for start, end in pairwise([*document.paragraph_starts, len(document.words)]):
            part = sentences[document.sentence_of[start] : document.sentence_of[end - 1] + 1]
            paragraphs.append(bool(foreign_sentences(Document.from_words(part))))
        refused = set(foreign_sentences(document))
        within += [number in refused for number in range(len(sentences))]
    return folder, *(f"{sum(each)} of {len(each):,}" for each in (alone, paragraphs, within))


if __name__ == "__main__":
    root = Path(sys.argv[1])
    if "--words" in sys.argv:
        print_words(root)
    else:
        headers = ["Set", "Sentences alone", "Paragraphs alone", "Sentences in their text"]
        table(headers, [row(root, folder) for folder in DEV])
