"""Clusters of like words. They are the same under every encoder, since models name them."""

import json
from functools import cache, lru_cache
from pathlib import Path

from sieve_encoder.runtime import load

FILE = Path(__file__).parent / "models" / "clusters.json"
"""A cluster for each piece of the small encoder's vocabulary."""


@cache
def _clusters() -> list[int]:
    return list(json.loads(FILE.read_bytes()))


@lru_cache(maxsize=50_000)
def cluster_of(word: str) -> int:
    """The cluster of a word's first piece."""
    text = word.encode(errors="replace").decode()
    pieces = load("small").tokenizer.encode(text, add_special_tokens=False).ids
    return _clusters()[pieces[0]] if pieces else 0
