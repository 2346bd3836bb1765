"""Refit the shipped model of speakers, which rests on the encoder's output and on the cues."""

import argparse
from pathlib import Path

from sieve.plugin import Setting, fit_speakers, read_samples


def main() -> None:
    """Train on PDNC's training novels, and write the model where the ruleset names it."""
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("corpora", type=Path)
    parser.add_argument("rulesets", nargs="*", default=["literary"])
    arguments = parser.parse_args()
    samples = read_samples([arguments.corpora / "pdnc" / "train"])
    for name in arguments.rulesets:
        print(f"{name}: wrote {fit_speakers(name, samples, Setting(raw=True))}")


if __name__ == "__main__":
    main()
