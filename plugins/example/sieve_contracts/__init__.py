"""What the `legal` ruleset can't say in YAML: references that go by the order of a list."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from sieve.plugin import Functions, Mention, Mentions, hookimpl, points_to

DEFINITIONS = re.compile(r"\([^()]{0,200}\brespectively\b[^()]{0,200}\)")
TERM = re.compile(r"""["“]([^"“”]+?),?["”]""")
NEAR = 30


def definitions(mentions: Mentions) -> dict[str, Mention]:
    """Pair the terms in each bracket with as many names before it."""
    document, found = mentions.document, dict[str, Mention]()
    names = {m.head: m for m in reversed(mentions) if m.kind == "proper" and not m.coordination}
    for match in DEFINITIONS.finditer(document.text):
        bracket, terms = document.token_span(match.span())[0], TERM.findall(match[0])
        before = [names[token] for token in range(bracket - NEAR, bracket) if token in names]
        if len(before) >= len(terms):
            found |= zip(reversed(terms), reversed(before), strict=False)
    return found


@points_to
def respectively(mention: Mention) -> list[Mention]:
    """It is a term defined in order: `Acme and Birch (the "Buyer" and "Seller", respectively)`."""
    words = mention.document.words[mention.start : mention.end]
    term = " ".join(word for word in words if word not in ("the", "The", '"', "'s"))
    party = mention.peers.shared(definitions).get(term)
    return [party] if party and party.index < mention.index else []


def former_or_latter(
    anaphor: Mention, candidates: Iterator[Mention], previous: Mention | None
) -> Mention | None:
    """Of the two nearest candidates, the earlier for "the former", and otherwise the later."""
    two = list(islice(candidates, 2))
    return two["former" in anaphor.words] if len(two) == 2 else None


@hookimpl
def sieve_matchers() -> Functions:
    return [respectively]


@hookimpl
def sieve_selectors() -> Functions:
    return [former_or_latter]


@hookimpl
def sieve_rulesets() -> list[Path]:
    return [Path(__file__).parent / "contracts.yaml"]
