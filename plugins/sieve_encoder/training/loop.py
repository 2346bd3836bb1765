"""The training loop. It runs to a budget of pieces or of time, and goes on after a kill."""

import gc
import json
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from random import Random

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save
from torch import Tensor, nn

from sieve.plugin import atomic
from sieve_encoder.training import feed, losses
from sieve_encoder.training.batches import Batch, Batcher
from sieve_encoder.training.checkpoint import Checkpoint
from sieve_encoder.training.examples import Example
from sieve_encoder.training.gender import Genders
from sieve_encoder.training.network import Network
from sieve_encoder.training.sampling import Corpora, Mix, draw

SAVE_EVERY = 60.0
"""Seconds of work that a kill can cost."""
WARM_UP, DECAY = 0.03, 0.78
"""The shares of a run in which the rate rises, and at its end falls."""


@dataclass(frozen=True)
class Plan:
    """How to train. The run ends when either budget is spent."""

    mix: Mix
    rate: float
    head_rate: float
    pieces: float = float("inf")
    seconds: float = float("inf")
    step: int = 900
    """Atoms in a step, at least."""
    window: int = 0
    """The size that windows vary around, if less than the network's own."""
    dropout: float = 0.1
    decay: float = 0.02
    labels: float = 1.0
    """The weight of the corpora's labels."""
    contrast: float = 1.0
    """The weight of agreeing with itself across contrasts, which needs a teacher's anchor."""
    lessons: dict[str, float] = field(default_factory=dict)
    """The weight of the teacher for each loss; `vectors` is for imitating its atoms' vectors."""
    seed: int = 0


@dataclass
class Progress:
    """How far a run has come."""

    steps: int = 0
    pieces: int = 0
    seconds: float = 0.0

    def share(self, plan: Plan) -> float:
        """The part of the budget that is spent."""
        return max(self.pieces / plan.pieces, self.seconds / plan.seconds)


class Trainer:
    """One run. `state` is the file from which it goes on, if that exists."""

    def __init__(
        self, own: Checkpoint, teacher: Checkpoint | None, plan: Plan, state: Path
    ) -> None:
        self.network, self.teacher = own.network, teacher.network if teacher else None
        self.readers = [each.reader for each in (own, teacher) if each]
        self.plan, self.state, self.progress = plan, state, Progress()
        sizes = [settings.base.size for _, settings in self.readers]
        self.bridge = nn.Linear(sizes[0], sizes[-1], device=feed.device())
        named = [*self.network.named_parameters(), *self.bridge.named_parameters("bridge")]
        self.trained = {name: parameter for name, parameter in named if parameter.requires_grad}
        groups = [
            {"params": [p for n, p in self.trained.items() if n.startswith("base.") == base]}
            for base in (True, False)
        ]
        self.optimizer = torch.optim.AdamW(
            groups, betas=(0.9, 0.98), weight_decay=plan.decay, fused=True
        )
        self.network.set_dropout(plan.dropout)
        if state.exists():
            self._resume()

    def run(
        self, corpora: Corpora, genders: Genders | None, report: Callable[[Progress], None]
    ) -> None:
        """Train on examples that have their proposals, and `report` after each step."""
        plan, progress = self.plan, self.progress
        (vocabulary, settings), *teacher = self.readers
        own = vocabulary, replace(settings, window=plan.window or settings.window)
        batcher = Batcher([own] if plan.mix.noted else [own, *teacher], genders)
        torch.manual_seed(plan.seed + progress.steps)
        seed = f"{plan.seed} {progress.steps}"

        def make(worker: int, workers: int) -> Iterator[Batch]:
            random = Random(f"{seed} {worker}")
            for groups in feed.filled(draw(corpora, plan.mix, genders, random), plan.step):
                yield batcher(groups, random)

        gc.freeze()  # The corpora are millions of objects, which no collection need look at.
        batches, saved = feed.feed(make), progress.seconds
        began = time.monotonic() - progress.seconds
        while progress.share(plan) < 1:
            self._step(batch := next(batches))
            progress.steps += 1
            progress.pieces += batch.size
            progress.seconds = time.monotonic() - began
            if progress.seconds - saved > SAVE_EVERY or progress.share(plan) >= 1:
                self._save()
                saved = progress.seconds
            report(progress)
        gc.unfreeze()
        self.network.eval()

    def _step(self, batch: Batch) -> None:
        plan, done = self.plan, self.progress.share(self.plan)
        scale = min((done + 0.001) / WARM_UP, 1.0, (1.01 - done) / DECAY)
        for group, rate in zip(
            self.optimizer.param_groups, (plan.rate, plan.head_rate), strict=True
        ):
            group["lr"] = rate * scale
        if not self.network.training:
            self.network.train()
        with feed.precision():
            taught = None
            if teacher := self.teacher:
                with torch.no_grad():
                    taught = losses.read(teacher, losses.teacher_atoms(teacher, batch), batch)
            own = losses.read(self.network, self.network.encode(batch.pieces[0]), batch, taught)
            parts = [(plan.labels, *loss) for loss in losses.from_labels(own, batch)]
            parts += [(plan.contrast, *loss) for loss in losses.from_contrasts(own, batch)]
            if taught:
                found = losses.from_teacher(own, taught, batch)
                parts += [(plan.lessons.get(name, 0.0), name, loss) for name, loss in found]
            total = torch.stack([loss * w * losses.WEIGHTS[n] for w, n, loss in parts if w]).sum()
            if taught and (weight := plan.lessons.get("vectors", 0.0) * (1 - done)):
                total = total + weight * self._imitation(own.atoms, taught.atoms)
        (total / plan.step).backward()
        nn.utils.clip_grad_norm_(self.trained.values(), 2.0, foreach=True)
        self.optimizer.step()
        self.optimizer.zero_grad()

    def _imitation(self, own: Tensor, taught: Tensor) -> Tensor:
        """Dimensions are standardised, since a few of a transformer's dwarf all the others."""
        target = taught - taught.mean(0)
        target /= target.square().mean(0).sqrt() + 1e-3
        return nn.functional.mse_loss(self.bridge(own).float(), target) * len(target)

    def _save(self) -> None:
        tensors = {name: parameter.data for name, parameter in self.trained.items()}
        for name, parameter in self.trained.items():
            tensors |= {
                f"{name}/{k}": v for k, v in self.optimizer.state.get(parameter, {}).items()
            }
        with atomic(self.state) as stream:
            stream.write(save(tensors, {"progress": json.dumps(asdict(self.progress))}))

    def _resume(self) -> None:
        with safe_open(self.state, "pt") as stored:
            self.progress = Progress(**json.loads(stored.metadata()["progress"]))
        for key, value in load_file(self.state, str(feed.device())).items():
            name, _, moment = key.partition("/")
            if moment:
                self.optimizer.state[self.trained[name]][moment] = value
            else:
                self.trained[name].data.copy_(value)


@torch.no_grad()
def measure(network: Network, batches: Sequence[Batch]) -> dict[str, float]:
    """F1 of the mentions, and of the links among those labelled or proposed: a quick guide."""
    counts = torch.zeros(2, 3, device=feed.device())
    network.eval()
    for batch in batches:
        with feed.precision():
            own = losses.read(network, network.encode(batch.pieces[0]), batch)
        gold, ranking = losses.span_targets(own, batch), batch.ranking
        found = (own.span > 0) & batch.words.channels[:, :, None]
        counts[0] += torch.stack([(found & gold).sum(), found.sum(), gold.sum()])
        best = torch.where(ranking.known, own.pair, -torch.inf).argmax(1)
        linked, judged = best > 0, ranking.weights > 0
        right = linked & ranking.right.gather(1, best[:, None])[:, 0]
        counts[1] += torch.stack(
            [(x & judged).sum() for x in (right, linked, ~ranking.right[:, 0])]
        )
    scores = zip(("mentions", "links"), counts.tolist(), strict=True)
    return {name: 2 * both / (found + gold) for name, (both, found, gold) in scores if gold}


def fixed_batches(own: Checkpoint, examples: Sequence[Example], atoms: int) -> list[Batch]:
    """The examples as they are, for `measure`."""
    batcher = Batcher([own.reader])
    parts = feed.filled(([example] for example in examples), atoms)
    return [feed.moved(batcher(part)) for part in parts]
