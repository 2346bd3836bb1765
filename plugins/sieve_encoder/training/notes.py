"""Have a teacher read its texts once, ahead of a run, and keep its vector for each atom.

On a CPU the large encoder reads more slowly than the small one learns. Its heads are cheap, though,
so from these notes they can judge any crop of a text, in any number of epochs.
"""

import json
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path

import numpy as np

from sieve.plugin import atomic
from sieve_encoder.runtime import Encoder
from sieve_encoder.training.examples import Example


def place(example: Example, folder: Path) -> Path:
    """Where the notes on this text are kept."""
    text = json.dumps([example.atoms.forms, example.atoms.gaps])
    return folder / f"{sha256(text.encode()).hexdigest()[:24]}.npy"


def take(teacher: Encoder, examples: Iterable[Example], folder: Path) -> None:
    """Fill in each example's `notes`. What `folder` has is not read again."""
    folder.mkdir(exist_ok=True)
    for example in examples:
        if not (path := place(example, folder)).exists():
            with atomic(path) as stream:
                np.save(stream, _vectors(teacher, example))
        example.notes = np.load(path)


def _vectors(teacher: Encoder, example: Example) -> np.ndarray:
    parts = []
    size = teacher.settings.window
    for window in teacher.vocabulary.windows(example.atoms, size, example.sentences):
        undecided = np.full((window.end - window.start, 2), -1)
        parts.append(teacher.run("words", **window.inputs, given=undecided)[0])
    return np.concatenate(parts, dtype=np.float16)
