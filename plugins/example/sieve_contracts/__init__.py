"""Defined terms in Python, and what YAML can't say: references by the order of a list."""

import re
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from sieve.plugin import Functions, Mention, Mentions, hookimpl, points_to

DEFINITION = re.compile(r"""\((?:hereinafter,?\s+)?(?:the\s+)?["“]([^"”()]{1,60})["”]\)""")
LISTED = re.compile(r"\([^()]{0,200}\brespectively\b[^()]{0,200}\)")
TERM = re.compile(r"""["“]([^"“”]+?),?["”]""")
NEAR = 30


def term_of(mention: Mention) -> str:
    words = mention.document.words[mention.start : mention.end]
    return " ".join(word for word in words if word not in ("the", "The", '"', "'s"))


def definitions(mentions: Mentions) -> dict[str, list[Mention]]:
    """For each term, the mentions that end at its definition or run on into it."""
    document, found = mentions.document, dict[str, list[Mention]]()
    for match in DEFINITION.finditer(document.text):
        bracket = document.token_span(match.span())[0]
        before = (mentions.by_head.get(token) for token in range(max(bracket - 15, 0), bracket))
        parties = [mention for mention in before if mention and mention.end >= bracket]
        found.setdefault(" ".join(match[1].split()), []).extend(parties)
    return found


@points_to
def defined_term(mention: Mention) -> list[Mention]:
    """The anaphor is a term, with its capitals, that the contract defines as the antecedent."""
    parties = mention.peers.shared(definitions).get(term_of(mention), [])
    return [party for party in reversed(parties) if party.end <= mention.start]


def named_party(
    anaphor: Mention, candidates: Iterator[Mention], previous: Mention | None
) -> Mention:
    """The widest name among the candidates, or the widest of them if none is a name."""
    return max(candidates, key=lambda party: (party.kind == "proper", party.end - party.start))


def listed_definitions(mentions: Mentions) -> dict[str, Mention]:
    """Pair the terms in each bracket with as many names before it."""
    document, found = mentions.document, dict[str, Mention]()
    names = {m.head: m for m in reversed(mentions) if m.kind == "proper" and not m.coordination}
    for match in LISTED.finditer(document.text):
        bracket, terms = document.token_span(match.span())[0], TERM.findall(match[0])
        before = [names[token] for token in range(bracket - NEAR, bracket) if token in names]
        if len(before) >= len(terms):
            found |= zip(reversed(terms), reversed(before), strict=False)
    return found


@points_to
def respectively(mention: Mention) -> list[Mention]:
    """It is a term defined in order: `Acme and Birch (the "Buyer" and "Seller", respectively)`."""
    party = mention.peers.shared(listed_definitions).get(term_of(mention))
    return [party] if party and party.index < mention.index else []


def former_or_latter(
    anaphor: Mention, candidates: Iterator[Mention], previous: Mention | None
) -> Mention | None:
    """Of the two nearest candidates, the earlier for "the former", and otherwise the later."""
    two = list(islice(candidates, 2))
    return two["former" in anaphor.words] if len(two) == 2 else None


@hookimpl
def sieve_matchers() -> Functions:
    return [defined_term, respectively]


@hookimpl
def sieve_selectors() -> Functions:
    return [named_party, former_or_latter]


@hookimpl
def sieve_rulesets() -> list[Path]:
    return [Path(__file__).parent / "contracts.yaml"]
