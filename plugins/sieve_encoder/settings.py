"""An encoder's files, and what its settings say: the network's shape and its labels."""

import json
from dataclasses import asdict, dataclass
from typing import Any

FORMAT = 1
SETTINGS, TOKENIZER, ADAPTERS = "settings.json", "tokenizer.json", "adapters.safetensors"
GRAPHS = ("words", "mentions", "pairs")
TYPES = tuple("person place organization object abstract event time substance animal plant".split())
GENDERS = ("unknown", "male", "female")
LIBRARIES = ("huggingface_hub", "onnx", "safetensors")
"""Those of the extra `large`."""
POSITIONS = 512
"""The most pieces that a window can hold, its two markers included."""


@dataclass(frozen=True)
class Base:
    """A pretrained BERT or RoBERTa model on the Hugging Face hub."""

    repository: str
    revision: str
    files: dict[str, str]
    """The SHA-256 of `model.safetensors` and of `tokenizer.json`."""
    vocabulary: int
    size: int
    heads: int


@dataclass(frozen=True)
class Settings:
    """All that is needed, beside the weights, to build a network."""

    name: str
    """What a trained ranker knows the encoder by. A new version of it keeps the name."""
    base: Base
    layers: int
    window: int
    """Pieces in a window, at most."""
    tags: list[str]
    deps: list[str]
    frozen: int = 0
    """Lower layers that stay as they are in the base."""
    rank: int = 0
    """Of the adapters. With adapters, an encoder stores none of the base's weights."""

    @classmethod
    def of(cls, fields: dict[str, Any]) -> "Settings":
        """Settings from plain data."""
        rest = {key: value for key, value in fields.items() if key != "base"}
        return cls(base=Base(**fields["base"]), **rest)

    @classmethod
    def parse(cls, text: str) -> "Settings":
        """Read what `dump` wrote."""
        fields = dict(json.loads(text))
        if (found := fields.pop("format", None)) != FORMAT:
            raise ValueError(f"it has format {found}, and this release reads format {FORMAT}")
        return cls.of(fields)

    def dump(self) -> str:
        """The settings as JSON."""
        return json.dumps({"format": FORMAT, **asdict(self)})
