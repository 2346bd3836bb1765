"""An encoder: a folder of graphs and settings, each file loaded only when it is needed."""

import os
from collections.abc import Iterable
from functools import cache, cached_property, lru_cache
from hashlib import file_digest, sha256
from pathlib import Path
from threading import Lock
from typing import Any

from numpy.typing import NDArray

from sieve.plugin import SieveError, at, cache_folder
from sieve_encoder.atoms import Vocabulary
from sieve_encoder.settings import SETTINGS, TOKENIZER, Settings

os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # onnxruntime reads it as it is imported.

DEFAULT = "small"
SHIPPED = Path(__file__).parent / "models"
_DECODING = ("annotation", "atoms", "naming", "pairs", "phrases", "settings", "spans", "vectors")


class Encoder:
    """The network in one folder. Get one with `load`."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self._sessions: dict[str, Any] = {}
        self._loading = Lock()
        try:
            self.settings = Settings.parse((folder / SETTINGS).read_text("utf-8"))
        except (OSError, ValueError, TypeError, KeyError) as error:
            raise at(folder / SETTINGS, None, f"not an encoder's settings: {error}") from None

    @cached_property
    def version(self) -> str:
        """Changes with the content of the folder, and with the code that decodes its output."""
        return self._content + _digest(Path(__file__).with_name(f"{n}.py") for n in _DECODING)

    @cached_property
    def _content(self) -> str:
        return _digest(_files(self.folder))

    @property
    def built(self) -> Path:
        """Where the graphs with their weights are, or will be once `prepare` has run."""
        return built_folder() / self._content if self.settings.rank else self.folder

    def prepare(self, base: Path | None = None) -> None:
        """Build an encoder of adapters if need be, with its base from this folder or the hub."""
        if not self.built.is_dir():
            from sieve_encoder.assembly import build

            build(self.settings, self.folder, self.built, base)

    @cached_property
    def tokenizer(self) -> Any:
        from tokenizers import Tokenizer

        return self._read(TOKENIZER, Tokenizer.from_file)

    @cached_property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.tokenizer)

    def files(self) -> list[Path]:
        """Those of its folder that make it up."""
        return _files(self.folder)

    def run(self, graph: str, **inputs: NDArray[Any]) -> list[NDArray[Any]]:
        """The outputs of one of the `GRAPHS`."""
        with self._loading:
            if graph not in self._sessions:
                self._sessions[graph] = self._read(f"{graph}.onnx", _session)
            session = self._sessions[graph]
        return session.run(None, inputs)

    def release(self) -> None:
        """Free the memory of the graphs and the tokenizer, until they are next used."""
        with self._loading:
            self._sessions.clear()
            for name in "vocabulary", "tokenizer":
                vars(self).pop(name, None)

    def _read(self, name: str, read: Any) -> Any:
        self.prepare()
        path = self.built / name
        try:
            return read(str(path))
        except Exception as error:  # Neither library has a class for its errors.
            raise at(path, None, f"missing or damaged: {error}") from None


def _session(path: str) -> Any:
    """One thread a session: callers run windows side by side, which wastes no CPU time."""
    import onnxruntime

    onnxruntime.disable_telemetry_events()  # Someone else may have imported it first.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])


def _digest(paths: Iterable[Path]) -> str:
    digest = sha256()
    for path in paths:
        with path.open("rb") as stream:
            digest.update(file_digest(stream, "sha256").digest())
    return digest.hexdigest()[:16]


def built_folder() -> Path:
    """Where encoders of adapters are kept once they are merged with their base."""
    return cache_folder() / "encoders"


def _files(folder: Path) -> list[Path]:
    return sorted(p for p in folder.iterdir() if p.suffix in (".json", ".onnx", ".safetensors"))


@cache
def shipped() -> list[str]:
    """The names of the encoders in the package."""
    return sorted(path.parent.name for path in SHIPPED.glob(f"*/{SETTINGS}"))


def load(model: str | Path) -> Encoder:
    """A shipped encoder by name, or a folder's, which is loaded again if its files change."""
    if model in shipped():
        return _shipped(str(model))
    folder = Path(model).resolve()
    if not folder.is_dir():
        raise SieveError(f"no encoder {str(model)!r}; name a folder, or {' or '.join(shipped())}")
    return _loaded(folder, tuple(path.stat().st_mtime_ns for path in _files(folder)))


@cache
def _shipped(name: str) -> Encoder:
    return Encoder(SHIPPED / name)


@lru_cache(maxsize=4)
def _loaded(folder: Path, stamps: tuple[int, ...]) -> Encoder:
    return Encoder(folder)
