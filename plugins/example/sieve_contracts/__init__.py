"""The defined terms of contracts: after `Acme Corp. (the "Company")`, the Company is Acme."""

import re
from collections.abc import Iterator
from pathlib import Path

from sieve.plugin import Functions, Mention, Mentions, hookimpl, points_to

DEFINITION = re.compile(r"""\((?:hereinafter,?\s+)?(?:the\s+)?["“]([^"”()]{1,60})["”]\)""")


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
    words = mention.document.words[mention.start : mention.end]
    term = " ".join(word for word in words if word not in ("the", "The", '"', "'s"))
    parties = mention.peers.shared(definitions).get(term, [])
    return [party for party in reversed(parties) if party.end <= mention.start]


def named_party(
    anaphor: Mention, candidates: Iterator[Mention], previous: Mention | None
) -> Mention:
    """The widest name among the candidates, or the widest of them if none is a name."""
    return max(candidates, key=lambda party: (party.kind == "proper", party.end - party.start))


@hookimpl
def sieve_matchers() -> Functions:
    return [defined_term]


@hookimpl
def sieve_selectors() -> Functions:
    return [named_party]


@hookimpl
def sieve_rulesets() -> list[Path]:
    return [Path(__file__).parent / "contracts.yaml"]
