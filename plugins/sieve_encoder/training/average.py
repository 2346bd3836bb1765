"""Average the weights of checkpoints that were trained from one start."""

import argparse
from pathlib import Path

import torch

from sieve_encoder.training import checkpoint


def main() -> None:
    """Write the mean of the checkpoints."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("output", type=Path)
    parser.add_argument("checkpoints", type=Path, nargs="+")
    arguments = parser.parse_args()
    networks = [checkpoint.read(path) for path in arguments.checkpoints]
    states = [network.state_dict() for network in networks]
    mean = {name: torch.stack([state[name] for state in states]).mean(0) for name in states[0]}
    networks[0].load_state_dict(mean)
    checkpoint.write(networks[0], arguments.output)


if __name__ == "__main__":
    main()
