"""A random base model of two narrow layers, in the files that the hub would give."""

import shutil
from dataclasses import replace
from hashlib import sha256

import numpy as np
from safetensors.numpy import save_file

from sieve_encoder import runtime
from sieve_encoder.settings import Base

SIZE = 160  # Wide enough for its matrices to be stored as int8.


def base(folder):
    """Write the two files, and give the settings of a network on them."""
    small, random = runtime.load("small"), np.random.default_rng(0)
    rows = {"word": small.settings.base.vocabulary, "position": 514, "token_type": 1}
    shapes = {f"embeddings.{name}_embeddings": (count, SIZE) for name, count in rows.items()}
    norms = ["embeddings"]
    for layer in "encoder.layer.0", "encoder.layer.1":
        for part in "self.query", "self.key", "self.value", "output.dense":
            shapes[f"{layer}.attention.{part}"] = SIZE, SIZE
        shapes[f"{layer}.intermediate.dense"] = 4 * SIZE, SIZE
        shapes[f"{layer}.output.dense"] = SIZE, 4 * SIZE
        norms += [f"{layer}.attention.output", f"{layer}.output"]
    weights = {f"{name}.weight": random.normal(0, 0.04, shape) for name, shape in shapes.items()}
    weights |= {f"{name}.bias": random.normal(0, 0.04, shape[0]) for name, shape in shapes.items()}
    for name in norms:
        weights |= {
            f"{name}.LayerNorm.weight": np.ones(SIZE),
            f"{name}.LayerNorm.bias": np.zeros(SIZE),
        }
    folder.mkdir()
    stored = {f"roberta.{name}": value.astype(np.float16) for name, value in weights.items()}
    save_file(stored, folder / "model.safetensors")
    shutil.copy(small.folder / "tokenizer.json", folder)
    hashes = {path.name: sha256(path.read_bytes()).hexdigest() for path in sorted(folder.iterdir())}
    described = Base("tests/tiny", "0" * 40, hashes, rows["word"], SIZE, 2)
    return replace(small.settings, name="tiny", base=described, layers=2, window=40)
