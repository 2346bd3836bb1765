"""Measure conversations: accuracy turn by turn against whole documents, CPU time and memory.

Usage: python tests/benchmarks/conversations.py CORPORA [accuracy | speed] [RULESET]
"""

import gc
import sys
import time
import tracemalloc
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median, quantiles

from speed import table

import sieve
from sieve.cli import shared
from sieve.scoring import metrics
from sieve.scoring.setting import Setting

SPOKEN = "conversation", "court", "interview", "podcast", "speech", "vlog"
WORDS, TURNS = 20, 1000


def spoken(folder):
    samples = shared.bench([str(folder)], Setting()).samples
    return [sample for sample in samples if sample.document.id.split("_")[1] in SPOKEN]


def turns_of(document):
    """Its turns, with what lies between them as a narrator's. Nothing says who is addressed."""
    found, done = [], 0
    for start, end, speaker, _ in [*document.turns, (len(document.text), None, None, None)]:
        if document.text[done:start].strip():
            found.append(sieve.Turn(done, start, "Narrator"))
        if speaker:
            found.append(sieve.Turn(start, end, speaker))
        done = end
    return found


def by_sentence(document, turns):
    edges = [document.tokens[start][0] for start in document.sentence_starts]
    found = []
    for start, end, speaker, _ in turns:
        cuts = [start, *(edge for edge in edges if start < edge < end), end]
        found += [sieve.Turn(a, b, speaker) for a, b in zip(cuts, cuts[1:], strict=False)]
    return found


def turn_by_turn(resolver, text, turns):
    conversation, found = resolver.conversation(), []
    for start, end, speaker, _ in turns:
        for mention in conversation.add(speaker, text[start:end]).mentions:
            found.append((mention.entity, (start + mention.start, start + mention.end)))
    clusters = {}
    for entity, span in found:
        clusters.setdefault(conversation.current(entity), []).append(span)
    return list(clusters.values())


def accuracy(resolver, samples):
    counts = {}
    for sample in samples:
        text, turns = sample.document.text, turns_of(sample.document)
        responses = {
            "Whole, from the text alone": resolver(text).spans(),
            "Whole, with the turns": resolver(sieve.Document("", text, turns=turns)).spans(),
            "Turn by turn": turn_by_turn(resolver, text, turns),
            "A sentence at a time": turn_by_turn(
                resolver, text, by_sentence(sample.document, turns)
            ),
        }
        key = metrics.distinct(Setting().key(sample), False)
        for name, clusters in responses.items():
            count = metrics.count(key, metrics.distinct(clusters, False))
            counts[name] = counts.get(name, 0) + count
    rows = [(name, f"{100 * metrics.scores(count)['conll']:.1f}") for name, count in counts.items()]
    table([f"{len(samples)} spoken documents", "CoNLL F1"], rows)


def speed(resolver, samples):
    """The same words again and again, so that early and late turns can be compared."""
    words = [word for sample in samples for word in sample.document.text.split()]
    texts = [" ".join(words[n : n + WORDS]) for n in range(0, len(words) - WORDS, WORDS)]
    probes = [text for n in range(0, len(texts) - 5, len(texts) // 10) for text in texts[n : n + 5]]
    script = [*texts[-10:], *probes, *islice(cycle(texts), TURNS - 10 - len(probes)), *probes]
    conversation, times, sizes = resolver.conversation(speakers=True), [], {}
    for number, (speaker, text) in enumerate(zip(cycle(["Agent", "Caller"]), script)):
        start = time.process_time()
        conversation.add(speaker, text)
        times.append(1000 * (time.process_time() - start))
        if number in (10, TURNS):
            sizes[number] = conversation.to_json()
    rows = []
    for number, saved in sizes.items():
        own = times[number : number + len(probes)]
        gc.collect()
        tracemalloc.start()
        resumed = resolver.resume(saved)
        gc.collect()
        held = tracemalloc.get_traced_memory()[0]
        tracemalloc.stop()
        spent = (f"{each:.1f}" for each in (median(own), mean(own), quantiles(own, n=10)[-1]))
        size = f"{held / 1e6:.2f}", f"{len(saved) / 1e6:.2f}"
        rows.append((f"{number:,}", *spent, f"{len(resumed.entities):,}", *size))
    headers = ["From turn", "Median ms", "Mean", "90th percentile", "Entities", "MB", "MB saved"]
    table(headers, rows)


if __name__ == "__main__":
    corpora, part, ruleset = [*sys.argv[1:], None, None][:3]
    documents = spoken(Path(corpora) / "ontogum/dev")
    for measure in accuracy, speed:
        if part in (None, measure.__name__):
            measure(sieve.load(ruleset or "default"), documents)
