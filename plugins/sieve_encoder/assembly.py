"""Build an encoder that ships as adapters: merge them with the base, once, in the user's cache."""

import logging
import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import numpy as np

from sieve.plugin import SieveError, at
from sieve_encoder import pretrained
from sieve_encoder.settings import ADAPTERS, GRAPHS, LIBRARIES, SETTINGS, TOKENIZER, Settings


def build(settings: Settings, folder: Path, target: Path, base: Path | None = None) -> None:
    """Make `target` from the encoder in `folder`. It appears whole or not at all.

    The base model is taken from the folder `base`, or else from the hub.
    """
    from filelock import FileLock

    if not all(map(find_spec, LIBRARIES)):
        raise SieveError(f'the encoder {settings.name!r} needs `pip install "coref-sieve[large]"`')
    partial = target.with_name(f".{target.name}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(target.with_name(f".{target.name}.lock")):
            if target.is_dir():  # Another process built it while this one waited.
                return
            logging.getLogger("sieve").warning(
                f"building the encoder {settings.name!r} from {settings.base.repository}, "
                f"once, in {target}"
            )
            shutil.rmtree(partial, ignore_errors=True)
            partial.mkdir()
            try:
                _merge(settings, folder, partial, base)
                partial.rename(target)
            finally:
                shutil.rmtree(partial, ignore_errors=True)
    except pretrained.Unreachable as error:
        name = folder.name if folder.is_relative_to(Path(__file__).parent) else folder
        raise SieveError(f"{error}, then run `sieve models fetch {name} --from FOLDER`") from None
    except OSError as error:
        raise at(error.filename or target, None, error.strerror or str(error)) from None


def _merge(settings: Settings, folder: Path, target: Path, base: Path | None) -> None:
    from safetensors.numpy import load_file

    from sieve_encoder import graphs

    pretrained.tokenizer(settings.base, base).save(str(target / TOKENIZER), pretty=False)
    source = pretrained.fetch(settings.base, pretrained.WEIGHTS, base)
    own = {name: value.astype(np.float32) for name, value in load_file(folder / ADAPTERS).items()}

    def weight(name: str) -> Any:
        if name in own:
            return own[name]
        value, stem = pretrained.weight(source, name), name.removesuffix("weight")
        if f"{stem}a" in own:
            value += pretrained.ADAPTER_SCALE * own[f"{stem}b"] @ own[f"{stem}a"]
        return value

    shutil.copyfile(folder / SETTINGS, target / SETTINGS)
    for graph in GRAPHS:
        graphs.fill(folder / f"{graph}.onnx", weight, own, target / f"{graph}.onnx")
