"""Train the encoder, or the larger teacher that labels text for it."""

import argparse
import gc
import sys
import time
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random

import torch
from torch.optim.swa_utils import AveragedModel, get_ema_multi_avg_fn

from sieve_encoder.atoms import WINDOW, Vocabulary, Window
from sieve_encoder.training import checkpoint
from sieve_encoder.training.corpora import READERS
from sieve_encoder.training.examples import Example
from sieve_encoder.training.gender import Genders
from sieve_encoder.training.losses import WEIGHTS, losses
from sieve_encoder.training.network import Network
from sieve_encoder.training.reading import Reading
from sieve_encoder.training.sampling import draw

STEP = 1000
"""Pieces in a step, at least."""
Batch = list[tuple[Example, list[Window]]]


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("output", type=Path)
    parser.add_argument("--mix", required=True, help="shares, such as gum=3,ewt=1,FILE.jsonl=4")
    parser.add_argument("--pieces", type=int, required=True, help="word pieces to train on")
    parser.add_argument("--base", default="sentence-transformers/all-MiniLM-L6-v2")
    parser.add_argument("--start", type=Path, help="continue from this checkpoint")
    parser.add_argument("--frozen", type=int, default=0, help="lower layers to leave alone")
    parser.add_argument("--rate", type=float, default=2e-4)
    parser.add_argument("--head-rate", type=float, default=1e-3)
    parser.add_argument("--seed", type=int, default=0)
    return parser.parse_args()


def _batches(
    examples: Iterator[Example], vocabulary: Vocabulary, random: Random
) -> Iterator[Batch]:
    batch: Batch = []
    for example in examples:
        size = random.randint(WINDOW * 3 // 4, WINDOW + 10)
        batch.append((example, list(vocabulary.windows(example.atoms, example.sentences, size))))
        if sum(len(window.pieces) for _, windows in batch for window in windows) >= STEP:
            yield batch
            batch = []


def _step(network: Network, batch: Batch, genders: Genders) -> dict[str, torch.Tensor]:
    vectors = iter(network.encode([window for _, windows in batch for window in windows]))
    totals: dict[str, torch.Tensor] = {}
    for example, windows in batch:
        reading = Reading(network, example, windows, [next(vectors) for _ in windows])
        for name, loss in losses(reading, genders):
            totals[name] = totals.get(name, 0) + loss * WEIGHTS[name]
    return totals


def main() -> None:
    """Train, writing the running average of the weights every fifty steps."""
    from sieve_encoder.training.silver import read_silver

    arguments = _arguments()
    torch.manual_seed(arguments.seed)
    random = Random(arguments.seed)
    shares = {k: float(v) for k, v in (part.split("=") for part in arguments.mix.split(","))}
    corpora = {
        name: list(READERS[name](arguments.corpora, "train"))
        if name in READERS
        else read_silver(Path(name))
        for name in shares
    }
    examples = [example for corpus in corpora.values() for example in corpus]
    genders = Genders(arguments.corpora / "lexicons", examples)
    words = [word for example in examples for word in example.words.values()]
    tags, deps = sorted({word.tag for word in words}), sorted({word.dep for word in words})
    if arguments.start:
        network = checkpoint.read(arguments.start)
    else:
        network = Network(arguments.base, tags, deps, arguments.frozen)
    device = "cuda" if torch.cuda.is_available() else "cpu"
    network.to(device).train()
    average = AveragedModel(network, multi_avg_fn=get_ema_multi_avg_fn(0.9))
    trained = [(name, p) for name, p in network.named_parameters() if p.requires_grad]
    rates = {True: arguments.rate, False: arguments.head_rate}
    groups = [
        {"params": [p for name, p in trained if name.startswith("base.") == base], "peak": rate}
        for base, rate in rates.items()
    ]
    optimizer = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0.05, fused=True)
    vocabulary = Vocabulary(checkpoint.tokenizer(network))
    gc.freeze()
    seen, began, recent = 0, time.process_time(), Counter[str]()
    batches = _batches(draw(corpora, shares, genders, random), vocabulary, random)
    for step, batch in enumerate(batches, 1):
        seen += sum(len(window.pieces) for _, windows in batch for window in windows)
        done = seen / arguments.pieces
        for group in optimizer.param_groups:
            group["lr"] = group["peak"] * max(0.0, min(done / 0.04, 1.0, (1.02 - done) / 0.8))
        with torch.autocast(device, torch.bfloat16):
            totals = _step(network, batch, genders)
        if totals:
            (torch.stack(list(totals.values())).sum() / STEP).backward()
            torch.nn.utils.clip_grad_norm_([p for _, p in trained], 2.0, foreach=True)
            optimizer.step()
            optimizer.zero_grad()
            recent.update({name: round(loss.item()) for name, loss in totals.items()})
        if step % 10 == 0:
            average.update_parameters(network)
        if step % 50 == 0 or done >= 1:
            checkpoint.write(average.module, arguments.output)
            speed = seen / (time.process_time() - began)
            print(
                f"{done:.0%}, {speed:.0f} pieces/s", dict(sorted(recent.items())), file=sys.stderr
            )
            recent.clear()
        if done >= 1:
            return


if __name__ == "__main__":
    main()
