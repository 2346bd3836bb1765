"""Find a base model's files, check them, and read its weights under our names."""

import re
from hashlib import file_digest
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sieve.plugin import SieveError, at
from sieve_encoder.settings import POSITIONS, TOKENIZER, Base

WEIGHTS = "model.safetensors"
ADAPTER_SCALE = 2
_NAMES = {
    "words": "embeddings.word_embeddings",
    "positions": "embeddings.position_embeddings",
    "norm": "embeddings.LayerNorm",
    "query": "attention.self.query",
    "key": "attention.self.key",
    "value": "attention.self.value",
    "mix": "attention.output.dense",
    "mixed": "attention.output.LayerNorm",
    "widen": "intermediate.dense",
    "narrow": "output.dense",
    "narrowed": "output.LayerNorm",
}


class Unreachable(SieveError):
    """The hub gave no file."""


def fetch(base: Base, name: str, folder: Path | None = None) -> Path:
    """One of the base's files, from `folder` or else from the hub, with its hash checked."""
    path = folder / name if folder else _download(base, name)
    if not path.is_file():
        raise at(path, None, f"no such file; it is at {address(base, name)}")
    with path.open("rb") as stream:
        if file_digest(stream, "sha256").hexdigest() == base.files[name]:
            return path
    if not folder:
        path.resolve().unlink()
    raise at(path, None, f"damaged, or not the file at {address(base, name)}; fetch it again")


def address(base: Base, name: str) -> str:
    """Where a browser finds one of the base's files."""
    return f"https://huggingface.co/{base.repository}/resolve/{base.revision}/{name}"


def _download(base: Base, name: str) -> Path:
    from huggingface_hub import hf_hub_download

    try:
        return Path(hf_hub_download(base.repository, name, revision=base.revision))
    except Exception as error:  # The hub's client passes on whatever its HTTP library raises.
        wanted = " and ".join(address(base, file) for file in base.files)
        raise Unreachable(
            f"could not download {base.repository} ({type(error).__name__}). "
            f"Put {wanted} into one folder"
        ) from error


def weight(path: Path, name: str) -> NDArray[np.float32]:
    """The base's value for a weight of our transformer, such as `layers.3.query.bias`."""
    from safetensors import safe_open

    *_, part, kind = name.split(".")
    layer = re.search(r"layers\.(\d+)", name)
    with safe_open(path, "np") as stored:
        keys = {key.removeprefix("roberta."): key for key in stored.keys()}  # noqa: SIM118
        prefix = f"encoder.layer.{layer[1]}." if layer else ""
        found = stored.get_tensor(keys[f"{prefix}{_NAMES[part]}.{kind}"]).astype(np.float32)
        if part != "positions":
            return found
        # RoBERTa's first two rows are unused, and every piece is of the first token type.
        types = stored.get_tensor(keys["embeddings.token_type_embeddings.weight"])
        return found[-POSITIONS:] + types[0]


def tokenizer(base: Base, folder: Path | None = None) -> Any:
    """The base's tokenizer, with no padding or truncation."""
    from tokenizers import Tokenizer

    found = Tokenizer.from_file(str(fetch(base, TOKENIZER, folder)))
    found.no_padding()
    found.no_truncation()
    return found
