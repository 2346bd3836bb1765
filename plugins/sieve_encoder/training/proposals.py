"""Have a network propose mentions, so that links are learned among the rivals met in real use."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch

from sieve.plugin import Span
from sieve_encoder import spans
from sieve_encoder.pairs import SCHEMES, core_head
from sieve_encoder.training import feed, losses
from sieve_encoder.training.batches import Batcher
from sieve_encoder.training.checkpoint import Checkpoint
from sieve_encoder.training.examples import Example, Layer

THRESHOLD = -1.5
"""In log-odds: a little below the annotator's own."""


@torch.no_grad()
def propose(own: Checkpoint, examples: Sequence[Example], atoms: int) -> None:
    """Fill in each layer's `proposed`, reading so many `atoms` at a time.

    Notes, if the examples have them, must be those of this network.
    """
    network, batcher = own.network, Batcher([own.reader])
    parts = list(feed.filled(([example] for example in examples), atoms))

    def bare(example: Example) -> list[Example]:
        layers = [Layer("ontonotes", [], "none")]
        return [Example(example.id, example.atoms, layers=layers, notes=example.notes)]

    batches = feed.feed(
        lambda n, step: (batcher([bare(group[0]) for group in part]) for part in parts[n::step])
    )
    for part, batch in zip(parts, batches, strict=True):
        with feed.precision():
            scores = network.span_scores(losses.teacher_atoms(network, batch), batch.grid)
        found = {
            scheme: (spans.scheme_scores(scores, scheme) > THRESHOLD).nonzero().cpu().numpy()
            for scheme in SCHEMES
        }
        start = 0
        for (example,) in part:
            end = start + len(example.atoms.forms)
            for layer in example.layers:
                firsts, extra = found[layer.scheme].T
                within = slice(*np.searchsorted(firsts, [start, end]))
                firsts = firsts[within] - start
                layer.proposed = list(
                    zip(firsts.tolist(), (firsts + extra[within] + 1).tolist(), strict=True)
                )
                if layer.mentions and not layer.complete:
                    adopt_boundaries(layer, example.atoms.forms)
            start = end


def head_of(forms: list[str], span: Span) -> int:
    """The atom that heads a span, by its words alone."""
    lower = [form.lower() for form in forms[span[0] : span[1]]]
    return span[0] + core_head(lower[:-1] if lower[1:] and lower[-1] == "'s" else lower)


def adopt_boundaries(layer: Layer, forms: list[str]) -> None:
    """A corpus of links has its own idea of a phrase, so move each to the proposal for its head."""
    proposed = set(layer.proposed)
    strays = [m for m in layer.mentions if (m.start, m.end) not in proposed]
    if not strays:
        return
    head = partial(head_of, forms)
    widest_first = sorted(proposed, key=lambda span: span[0] - span[1])
    by_head = {
        head(span): span for span in widest_first if "and" not in forms[span[0] : head(span)]
    }
    moved = {(m.start, m.end): m for m in layer.mentions if (m.start, m.end) in proposed}
    for mention in strays:
        span = mention.start, mention.end
        span = by_head.get(head(span), span)
        moved.setdefault(span, mention.at(span))
    layer.mentions = sorted(moved.values())
