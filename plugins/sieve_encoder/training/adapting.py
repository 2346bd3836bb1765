"""Fine-tune an encoder on a user's labelled documents."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from torch import Tensor

from sieve.plugin import Adaptation, Annotated, Sample
from sieve_encoder.runtime import Encoder
from sieve_encoder.training import export, feed
from sieve_encoder.training.checkpoint import Checkpoint
from sieve_encoder.training.examples import STRETCH, Builder, Example, Labelled
from sieve_encoder.training.loop import Plan, Progress, Trainer, fixed_batches, measure
from sieve_encoder.training.proposals import adopt_boundaries, head_of
from sieve_encoder.training.sampling import Mix

EPOCHS = 30
"""A run ends after about so many, whatever time is left: more would only overfit."""
CHECKS = 5
"""How often in a run the held-out documents are scored."""
CHECKED = 4000
"""Atoms of them that are scored: each check is paid for out of the time to train."""
SHARES = 1.0, 0.8, 0.6
SINGLETONS = 0.2
"""The share of lone mentions among its entities from which a corpus is taken to mark them all."""


def adapt(encoder: Encoder, job: Adaptation) -> None:
    """Train for the job's time, or the rest of it, and write the new encoder to its folder."""
    sizes = Counter(len(entity) == 1 for sample, _ in job.train for entity in sample.gold or ())
    singletons = sizes[True] >= SINGLETONS * sizes.total()
    train, held = (_examples(part, job.scheme, singletons) for part in (job.train, job.held_out))
    own = export.recover(encoder, job.base)
    own.network.settings = replace(encoder.settings, name=job.name)
    atoms = sum(len(example.atoms.forms) for example in train)
    on_gpu = feed.device().type == "cuda"
    plan = Plan(
        Mix({"own": 1}, crop=1100),
        rate=4e-4 if encoder.settings.rank else 1.5e-4,
        head_rate=4e-4,
        seconds=job.seconds,
        pieces=EPOCHS * atoms,
        step=min(3000 if on_gpu else 800, 1 + atoms // 3),
        seed=job.seed,
    )
    short = [example.crop(0, min(len(example.atoms.forms), 1000)) for example in held]
    checked = fixed_batches(own, [group[0] for group in next(feed.filled(zip(short), CHECKED))], 1)
    scores: dict[int, dict[str, float]] = {}

    def report(progress: Progress) -> None:
        share = min(progress.share(plan), 1.0)
        if (check := int(share * CHECKS)) not in scores:
            scores[check] = measure(own.network, checked)
        job.report(share, scores[check])

    origin = {name: weight.clone() for name, weight in own.network.own_weights().items()}
    Trainer(own, None, plan, job.state).run({"own": train}, None, report)
    _step_back(own, origin, next(feed.filled(zip(held), 4 * CHECKED)))
    export.write(own, {"own": train}, job.folder)


def _step_back(own: Checkpoint, origin: dict[str, Tensor], held: list[Sequence[Example]]) -> None:
    """Keep the share of the change that does best on held-out text. The whole of it overfits."""
    batches, scores = fixed_batches(own, [example for (example,) in held], 1), {}
    for before, share in pairwise((1, *SHARES)):
        own.network.stretch(origin, share / before)
        scores[share] = sum(measure(own.network, batches).values())
    own.network.stretch(origin, max(scores, key=scores.__getitem__) / SHARES[-1])


def _examples(
    documents: Sequence[tuple[Sample, Annotated]], scheme: str, singletons: bool
) -> list[Example]:
    """The gold chains, with the encoder's own answers for all else, so that it forgets nothing."""
    found: list[Example] = []
    for sample, document in documents:
        spans = list(map(document.character_span, document.spans))
        types = dict(zip(spans, document.labels["type"], strict=True))
        builder = Builder(document)
        coverage = "all" if sample.judged is None else "question"
        builder.add(scheme, coverage, sample.gold or [], types | sample.gold_types, sample.judged)
        builder.add(scheme, "all", [[span] for span in spans], types)
        example = builder.example
        predicted, (gold,) = example.layers.pop().mentions, example.layers
        genders = document.labels["gender"]
        sexes = {mention[:2]: genders[mention.chain] for mention in predicted}
        gold.proposed = list(sexes)
        if not gold.complete:
            adopt_boundaries(gold, example.atoms.forms)
        elif not singletons:
            gold.mentions = sorted(gold.mentions + _unlinked(example, predicted))
        gold.mentions = [m._replace(gender=sexes.get(m[:2])) for m in gold.mentions]
        found += example.stretches(STRETCH) if gold.complete else [example]
    return found


def _unlinked(example: Example, predicted: list[Labelled]) -> list[Labelled]:
    """The predicted mentions that are no rival of a gold one, each as an entity of its own."""
    forms, gold = example.atoms.forms, example.layers[0].mentions
    taken = {head_of(forms, mention[:2]) for mention in gold}
    covering: dict[int, list[Labelled]] = {}
    for mention in gold:
        for atom in range(mention.start, mention.end):
            covering.setdefault(atom, []).append(mention)

    def crosses(start: int, end: int) -> bool:
        near = *covering.get(start, ()), *covering.get(end - 1, ())
        return any(a < start < b < end or start < a < end < b for a, b, *_ in near)

    first = max((mention.chain for mention in gold), default=0) + 1
    return [
        m._replace(chain=first + m.chain)
        for m in predicted
        if head_of(forms, m[:2]) not in taken and not crosses(m.start, m.end)
    ]
