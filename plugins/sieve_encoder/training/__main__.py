"""Make the shipped encoders from the public corpora, by the stages of a recipe."""

import argparse
import sys
from itertools import chain
from pathlib import Path

from sieve_encoder.training import export, recipe
from sieve_encoder.training.checkpoint import Checkpoint
from sieve_encoder.training.corpora import READERS
from sieve_encoder.training.gender import Genders
from sieve_encoder.training.loop import Progress

REPORT_EVERY = 100


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser("python -m sieve_encoder.training", description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("work", type=Path, help="a folder for checkpoints and finished encoders")
    parser.add_argument("stages", nargs="*", help="by default, all that are not yet in WORK")
    parser.add_argument("--recipe", type=Path, default=recipe.SHIPPED)
    parser.add_argument("--base", type=Path, help="a folder with the base model's two files")
    return parser.parse_args()


def _report(own: Checkpoint, progress: Progress) -> None:
    if progress.steps % REPORT_EVERY == 0:
        print(f"{progress.pieces:,} pieces in {progress.seconds:,.0f} s", file=sys.stderr)


def main() -> None:
    """Write each stage as `WORK/STAGE.safetensors`, and as the encoder `WORK/STAGE/`."""
    arguments = _arguments()
    folder, stages = arguments.work, recipe.stages(arguments.recipe)
    work = recipe.Work(folder, arguments.base)
    folder.mkdir(parents=True, exist_ok=True)

    for name in arguments.stages or [name for name in stages if not (folder / name).exists()]:
        stage = stages[name]
        corpora = {n: list(READERS[n](arguments.corpora, "train")) for n in stage.corpora}
        genders = Genders(arguments.corpora / "lexicons", chain(*corpora.values()))
        print(f"Stage {name}", file=sys.stderr)
        corpora = recipe.prepared(stage, corpora, genders, work)
        export.write(recipe.train(stage, corpora, genders, work, _report), corpora, folder / name)


if __name__ == "__main__":
    main()
