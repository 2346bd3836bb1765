"""Make a network from its base, and save and load one as safetensors."""

from dataclasses import dataclass
from pathlib import Path

import torch
from safetensors import safe_open
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from torch import Tensor

from sieve.plugin import atomic
from sieve_encoder import pretrained
from sieve_encoder.atoms import Vocabulary
from sieve_encoder.settings import Settings
from sieve_encoder.training import feed
from sieve_encoder.training.network import Network
from sieve_encoder.training.transformer import Adapted, is_pretrained


@dataclass
class Checkpoint:
    """A network and its tokenizer."""

    network: Network
    tokenizer: Tokenizer

    @classmethod
    def of(
        cls,
        settings: Settings,
        weights: dict[str, Tensor],
        tokenizer: Tokenizer | None = None,
        folder: Path | None = None,
    ) -> "Checkpoint":
        """What `weights` lacks comes from the base, found in `folder` or on the hub, or is new."""
        network = Network(settings)
        names = (f"base.{name}" for name in network.base.state_dict() if is_pretrained(name))
        if missing := [name for name in names if name not in weights]:
            path = pretrained.fetch(settings.base, pretrained.WEIGHTS, folder)
            for name in missing:
                network.get_parameter(name).data = torch.tensor(pretrained.weight(path, name))
        network.load_state_dict(weights, strict=False)
        if settings.rank and feed.half_precision():
            for module in network.modules():
                if isinstance(module, Adapted):
                    module.weight.data = module.weight.data.bfloat16()
                    module.bias.data = module.bias.data.bfloat16()
        if not tokenizer:
            tokenizer = pretrained.tokenizer(settings.base, folder)
        return cls(network.to(feed.device()).eval(), tokenizer)

    @classmethod
    def read(cls, path: Path, folder: Path | None = None) -> "Checkpoint":
        """What `write` stored."""
        with safe_open(path, "pt") as stored:
            settings = Settings.parse(stored.metadata()["settings"])
        return cls.of(settings, load_file(path), folder=folder)

    def write(self, path: Path, more: dict[str, Tensor] | None = None) -> None:
        """Store the network's own weights in half precision, with its settings."""
        weights = {name: value.half() for name, value in self.network.own_weights().items()}
        with atomic(path) as stream:
            stream.write(save(weights | (more or {}), {"settings": self.network.settings.dump()}))

    @property
    def reader(self) -> tuple[Vocabulary, Settings]:
        """What a `Batcher` needs to know of the network."""
        return Vocabulary(self.tokenizer), self.network.settings
