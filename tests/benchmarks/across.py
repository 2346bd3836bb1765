"""Entities across documents: accuracy on ECB+, and time and memory on a made-up collection.

python tests/benchmarks/across.py CORPORA [--split dev] [--ruleset default] [--results FILE]
python tests/benchmarks/across.py --scale 25000 100000
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from itertools import accumulate, combinations
from pathlib import Path

import sieve

SYLLABLES = [
    a + b for a in "b d f g h k l m n p r st t v w z".split() for b in "a e i o u ar en".split()
]
TEXTS = [
    "Alice Xaa, a surgeon at Xba Hospital, said that she had moved to Xca. Xaa treats xda, xdb, "
    "xdc and xdd there. The hospital said that it would study xde and xdf.",
    "Xba Motors hired Robert Xaa on Monday. He will lead its work on xda, xdb and xdc in Xca, "
    "said Susan Xab, who studies xdd, xde and xdf.",
    "Xaa scored twice in Xca as the team won. He thanked Peter Xab for the xda, the xdb and the "
    "xdc. Xab said that xdd, xde and xdf had helped.",
]
FIRST_NAMES = {
    "Alice": "Mary Linda Susan Karen Nancy Helen Laura Sarah Emma Anna Julia Clara Alice".split(),
    "Robert": "James John David Paul Mark Peter Henry Simon Oliver Thomas Robert Hugh".split(),
}


def labelled(corpora, splits):
    paths = [Path(corpora, "ecb-plus", split, f"{split}.jsonl") for split in splits]
    return [json.loads(line) for path in paths for line in path.read_text("utf-8").splitlines()]


def topic(id):
    return id.partition("_")[0]


def assigned(documents, collection):
    """Each labelled name as (document, gold entity, the entity's number, its sighting).

    A name belongs to the entity of the smallest mention that holds its last letter.
    """
    mentions = defaultdict(list)
    for number, entity in enumerate(collection):
        for sighting in entity.sightings:
            mentions[sighting.document] += [(*span, number, sighting) for span in sighting.spans]
    for document in documents:
        for start, end, gold in document["names"]:
            last = max(n for n in range(start, end) if document["text"][n].isalnum())
            holding = [m for m in mentions[document["id"]] if m[0] <= last < m[1]]
            best = min(holding, key=lambda m: m[1] - m[0], default=(None,) * 4)
            yield document["id"], gold, *best[2:]


def pairs(names):
    """Precision and recall over pairs of names in different documents of one topic."""
    counts, topics = Counter(), defaultdict(list)
    for name in names:
        topics[topic(name[0])].append(name)
    for a, b in (pair for own in topics.values() for pair in combinations(own, 2)):
        if a[0] != b[0]:
            counts[a[1] == b[1], a[2] is not None and a[2] == b[2]] += 1
    right = counts[True, True]
    return 100 * right / (right + counts[False, True]), 100 * right / (right + counts[True, False])


def judged(names, collection):
    """Each merge whose two sides hold labelled names, and whether they share a gold entity.

    Topics share no entity, so a merge of two topics counts as wrong.
    """
    gold = defaultdict(set)
    for document, entity, _, sighting in names:
        gold[id(sighting)].add((topic(document), entity))
    for merge in (merge for entity in collection for merge in entity.merges):
        ours, theirs = gold[id(merge.joined)], gold[id(merge.to)]
        if ours and theirs:
            yield merge, not ours.isdisjoint(theirs)
        theirs |= ours


def accuracy(documents, collection):
    names = list(assigned(documents, collection))
    print("precision {:.1f}, recall {:.1f}".format(*pairs(names)))
    tally = Counter((merge.rule, right) for merge, right in judged(names, collection))
    for rule in dict.fromkeys(rule for rule, _ in sorted(tally)):
        right, made = tally[rule, True], tally[rule, True] + tally[rule, False]
        print(f"  {rule:22}{right:5} of {made:<5} confidence {(right + 1) / (made + 2):.2f}")
    topics = defaultdict(set)
    for document, _, number, _ in names:
        if number is not None:
            topics[number].add(topic(document))
    spanning = [collection[number].name for number in sorted(topics) if len(topics[number]) > 1]
    print(f"of {len(topics)} entities with labelled names, {len(spanning)} span topics:", spanning)
    every = [e.name for e in collection if len({topic(s.document) for s in e.sightings}) > 1]
    print(f"of all {len(collection)}, {len(every)} do:", every)


def made_up(count, resolver):
    """Three resolved texts, filled with the names and words of stories that recur by Zipf's law."""
    chance = random.Random(0)
    lines = [resolver(text).to_json() for text in TEXTS]
    weights = list(accumulate(1 / (rank + 20) for rank in range(count)))

    def word(kind, chooser, among):
        rank = chooser.choices(
            range(among), cum_weights=weights[:among] if among < count else weights
        )
        return "".join(random.Random(f"{kind}{rank}").choices(SYLLABLES, k=3)) + "n"

    for number in range(count):
        story = random.Random(chance.randrange(count // 2))
        fill = {slot: word("a", story, count).title() for slot in ("Xaa", "Xab", "Xba", "Xca")}
        fill |= {slot: story.choice(names) for slot, names in FIRST_NAMES.items()}
        fill |= {f"xd{n}": word("d", story if n < "e" else chance, count) for n in "abcdef"}
        fill |= {slot.lower(): value.lower() for slot, value in fill.items()}
        line = re.sub(
            r"\b[Xx][a-d][a-f]\b|[Aa]lice|[Rr]obert", lambda m, f=fill: f[m[0]], lines[number % 3]
        )
        yield line.replace('"id": ""', f'"id": "d{number}"') + "\n"


def scale(count, resolver):
    with tempfile.TemporaryDirectory() as folder:
        source, target = Path(folder, "results.jsonl"), Path(folder, "entities.jsonl")
        with source.open("w") as stream:
            stream.writelines(made_up(count, resolver))
        command = [sys.executable, "-m", "sieve", "entities", "--across", source, "-f", "json"]
        _, status, used = os.wait4(subprocess.Popen([*command, "-o", target]).pid, 0)
        assert status == 0
        with target.open() as stream:
            entities = sum(1 for _ in stream)
        seconds, size = used.ru_utime + used.ru_stime, source.stat().st_size
    print(
        f"{count:,} results ({size >> 20} MB): {entities:,} entities, {seconds:.1f} s of CPU,",
        end="",
    )
    print(f" {used.ru_maxrss >> 10} MB")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", nargs="?")
    parser.add_argument("--split", nargs="+", default=["dev"])
    parser.add_argument("--ruleset", default="default")
    parser.add_argument("--results", type=Path, help="stored results, in place of the texts")
    parser.add_argument("--scale", type=int, nargs="+", default=[])
    options = parser.parse_args()
    resolver = sieve.load(options.ruleset)
    if options.corpora:
        documents = labelled(options.corpora, options.split)
        given = [sieve.Document(each["id"], each["text"]) for each in documents]
        if options.results:
            given = map(sieve.Result.from_json, options.results.read_text("utf-8").splitlines())
        accuracy(documents, resolver.across(given))
    for count in options.scale:
        scale(count, resolver)


if __name__ == "__main__":
    main()
