"""Load the exported files, each once and only when it is needed."""

import json
import os
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from numpy.typing import NDArray

FOLDER = Path(os.environ.get("SIEVE_ENCODER") or Path(__file__).parent / "model")


@cache
def settings() -> dict[str, Any]:
    """The label lists and the version that were exported with the graphs."""
    return json.loads((FOLDER / "settings.json").read_text("utf-8"))


@cache
def version() -> str:
    """Changes with the weights, and with the code that decodes their output."""
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return " ".join([settings()["version"], *(str(path.stat().st_mtime) for path in sources)])


@cache
def tokenizer() -> Any:
    from tokenizers import Tokenizer

    return Tokenizer.from_file(str(FOLDER / "tokenizer.json"))


@cache
def session(graph: str) -> Any:
    """One thread a session: callers run windows side by side, which wastes no CPU time."""
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    path = str(FOLDER / f"{graph}.onnx")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def run(graph: str, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
    """The outputs of `words`, `mentions` or `pairs`."""
    return session(graph).run(None, inputs)


@lru_cache(maxsize=50_000)
def word_cluster(word: str) -> int:
    """The cluster of a word's first piece."""
    pieces = (
        tokenizer().encode(word.encode(errors="replace").decode(), add_special_tokens=False).ids
    )
    return int(settings()["clusters"][pieces[0]]) if pieces else 0
