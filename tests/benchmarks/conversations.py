"""Measure conversations: accuracy turn by turn against whole documents, CPU time and memory.

Usage: python tests/benchmarks/conversations.py CORPORA [accuracy | speed] [RULESET]
"""

import gc
import re
import sys
import time
import tracemalloc
from collections import Counter
from itertools import cycle, islice
from pathlib import Path
from statistics import mean, median, quantiles

from speed import table

import sieve
from sieve.cli import shared
from sieve.scoring import metrics
from sieve.scoring.setting import Setting
from sieve_english.lexicon import ARTICLES, PREPOSITIONS, PRONOUNS

SPOKEN = "conversation", "court", "interview", "podcast", "speech", "vlog"
WORD = re.compile(r"\w+")
EMPTY = {*ARTICLES, *PREPOSITIONS, *PRONOUNS, "and", "s", "this", "that"}
WORDS, TURNS, PROBES = 20, 1000, 50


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


def replaced(rewritten, offset=0):
    """The place of each replaced pronoun, and the words of its entity's name."""
    return [
        ((offset + edit.old[0], offset + edit.old[1]), set(WORD.findall(made.entity.lower())))
        for edit, made in zip(rewritten.edits, rewritten.replacements, strict=True)
        if made.old.lower() in PRONOUNS
    ]


def whole(resolver, document):
    state = resolver.run(document)
    return resolver.result(state).spans(), replaced(resolver.rewrite(state))


def right(made, key, text):
    """How many of the names share a word, articles aside, with the pronoun's gold chain."""
    chains = {span: chain for chain in key for span in chain}
    return sum(
        any((name & set(WORD.findall(text[a:b].lower()))) - EMPTY for a, b in chains.get(span, ()))
        for span, name in made
    )


def turn_by_turn(resolver, text, turns):
    """The clusters, and the replaced pronouns."""
    conversation, found, made = resolver.conversation(), [], []
    for start, end, speaker, _ in turns:
        turn = conversation.add(speaker, text[start:end])
        made += replaced(turn.rewritten, start)
        for mention in turn.mentions:
            found.append((mention.entity, (start + mention.start, start + mention.end)))
    clusters = {}
    for entity, span in found:
        clusters.setdefault(conversation.current(entity), []).append(span)
    return list(clusters.values()), made


def accuracy(resolver, samples):
    counts, rewrites, good = {}, Counter(), Counter()
    for sample in samples:
        text, turns = sample.document.text, turns_of(sample.document)
        responses = {
            "Whole, from the text alone": whole(resolver, text),
            "Whole, with the turns": whole(resolver, sieve.Document("", text, turns=turns)),
            "Turn by turn": turn_by_turn(resolver, text, turns),
            "A sentence at a time": turn_by_turn(
                resolver, text, by_sentence(sample.document, turns)
            ),
        }
        key = metrics.distinct(Setting().key(sample), False)
        for name, (clusters, made) in responses.items():
            count = metrics.count(key, metrics.distinct(clusters, False))
            counts[name] = counts.get(name, 0) + count
            rewrites[name] += len(made)
            good[name] += right(made, key, text)
    rows = [
        (name, f"{100 * metrics.scores(count)['conll']:.1f}", rewrites[name], good[name])
        for name, count in counts.items()
    ]
    table([f"{len(samples)} spoken documents", "CoNLL F1", "Pronouns replaced", "Rightly"], rows)


def milliseconds(function, *arguments):
    start = time.process_time()
    function(*arguments)
    return 1000 * (time.process_time() - start)


def speed(resolver, samples):
    """A young and an old conversation take the same new turns by turns, so load hits both alike."""
    words = [word for sample in samples for word in sample.document.text.split()]
    texts = [" ".join(words[n : n + WORDS]) for n in range(0, len(words) - WORDS, WORDS)]
    probes, texts = texts[-PROBES:], texts[:-PROBES]
    speakers, conversation, sizes = ("Agent", "Caller"), resolver.conversation(speakers=True), {}
    for speaker, text in islice(zip(cycle(speakers), cycle(texts)), TURNS):
        conversation.add(speaker, text)
        if conversation.turns in (10, TURNS):
            sizes[conversation.turns] = conversation.to_json()
    both = {10: resolver.resume(sizes[10]), TURNS: conversation}
    times, alone = {number: [] for number in both}, []
    for speaker, text in zip(cycle(speakers), probes):
        alone.append(milliseconds(resolver.rewrite, text))
        for number, each in both.items():
            times[number].append(milliseconds(each.add, speaker, text))
    print(f"`rewrite` of the same words with no context: {median(alone):.1f} ms\n")
    rows = []
    for number, saved in sizes.items():
        own = times[number]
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
