"""Save and load a network as safetensors."""

import json
from pathlib import Path

from safetensors import safe_open
from safetensors.torch import load_file, save
from tokenizers import Tokenizer
from transformers import AutoTokenizer

from sieve.plugin import atomic
from sieve_encoder.training.network import Network


def write(network: Network, path: Path) -> None:
    """Store the weights with the settings that rebuild the network."""
    with atomic(path) as stream:
        stream.write(save(network.state_dict(), {"settings": json.dumps(network.settings)}))


def read(path: Path) -> Network:
    """The network that `write` stored."""
    with safe_open(path, "pt") as stored:
        network = Network(**json.loads(stored.metadata()["settings"]))
    network.load_state_dict(load_file(path))
    return network


def tokenizer(network: Network) -> Tokenizer:
    """The tokenizer of the network's pretrained model, with no padding or truncation."""
    own = AutoTokenizer.from_pretrained(network.settings["base"]).backend_tokenizer
    plain = json.loads(own.to_str()) | {"padding": None, "truncation": None}
    return Tokenizer.from_str(json.dumps(plain))
